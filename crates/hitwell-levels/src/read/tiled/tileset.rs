//! Tilesets: which ids exist, and each tile's size, class, properties and collision shapes.

use super::properties;
use super::template::{each_object, read_class, read_written};
use crate::error::{Error, Result, named, quoted};
use crate::model::{Catalog, Label, TileKind, TileShape, Tileset, fold};
use crate::plane::{Affine, Point};
use crate::read::tree::{Node, checked_name};
use crate::read::{Kind, Reading};
use std::collections::BTreeMap;
use std::sync::Arc;

const ANCHORS: [(&str, Option<Point>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

/// The tilesets of a map or a template.
pub(super) fn read_catalog(reading: &mut Reading, owner: &Node) -> Result<Arc<Catalog>> {
    let mut tilesets = Vec::new();
    for (_, node) in owner.children(&["tileset", "tilesets"])? {
        let first = node.required_whole("firstgid").map_err(|error| error.within("tileset"))?;
        let tileset = match node.text("source") {
            Some(source) => read_external(reading, source).map_err(|error| error.within("tileset"))?,
            None => read_tileset(reading, node)
                .map_err(|error| error.within(named("tileset", node.text("name").unwrap_or_default())))?,
        };
        tilesets.push((first, tileset));
    }
    tilesets.sort_by_key(|(first, _)| *first);
    Ok(Arc::new(Catalog::Tilesets(tilesets)))
}

fn read_external(reading: &mut Reading, source: &str) -> Result<Arc<Tileset>> {
    // The tiles that Tiled has built in, for automapping rules. They have no file and no shapes.
    if source.ends_with(":/automap-tiles.tsx") {
        return read_tileset(reading, &Node::Null);
    }
    let path = reading.resolve(source)?;
    if let Some(tileset) = reading.tiled.tilesets.get(&path) {
        return Ok(tileset.clone());
    }
    let tileset = reading.inside(&path, |reading, kind, root| {
        kind.must_be(Kind::Tileset)?;
        read_tileset(reading, root)
    })?;
    reading.tiled.tilesets.insert(path, tileset.clone());
    Ok(tileset)
}

fn read_tileset(reading: &mut Reading, node: &Node) -> Result<Arc<Tileset>> {
    let size = node.pair(["tilewidth", "tileheight"], [0.0; 2])?;
    let isometric = isometric_grid(node)?;
    let mut described = BTreeMap::new();
    let mut is_collection = false;
    for (id, tile) in tiles(node)? {
        is_collection |= tile.get("image").is_some();
        let kind = read_tile(reading, tile, size, isometric).map_err(|error| error.within(format!("tile {id}")))?;
        described.insert(id, kind);
    }
    let plain = || TileKind { size, ..TileKind::default() };
    for (id, table) in node.get("tileproperties").into_iter().flat_map(Node::fields) {
        let kind = described.entry(id_in_key(id)?).or_insert_with(plain);
        let mut own = properties::read_table(reading, table)?;
        kind.own_properties = own.clone();
        own.inherit(&kind.label.properties);
        kind.label.properties = own;
    }
    let name = checked_name(node.text("name").unwrap_or_default())?;
    Ok(Arc::new(Tileset {
        name: name.to_owned(),
        key: fold(name),
        // A collection's ids have gaps and go above its count, so only the tiles that it lists count.
        count: if is_collection && node.get("image").is_none() { 0 } else { count_tiles(node, size)? },
        described,
        plain: plain(),
        offset: node.get("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.pair(["x", "y"], [0.0; 2]))?,
        anchor: node.choice("objectalignment", &ANCHORS)?.flatten(),
        fits_grid: node.choice("tilerendersize", &[("tile", false), ("grid", true)])?.unwrap_or(false),
        keeps_aspect: node.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?.unwrap_or(false),
        is_art: false,
    }))
}

fn tiles<'n, 'a>(tileset: &'n Node<'a>) -> Result<Vec<(u32, &'n Node<'a>)>> {
    match tileset.get("tiles") {
        // Old JSON has each tile under its id.
        Some(by_id @ Node::Fields(_)) => by_id.fields().map(|(id, tile)| Ok((id_in_key(id)?, tile))).collect(),
        _ => (tileset.children(&["tile", "tiles"])?.into_iter())
            .map(|(_, tile)| Ok((tile.required_whole("id").map_err(|error| error.within("tile"))?, tile)))
            .collect(),
    }
}

fn id_in_key(key: &str) -> Result<u32> {
    Node::Text(key.into()).as_whole("a tile's id")
}

fn isometric_grid(tileset: &Node) -> Result<Option<Point>> {
    let Some(grid) = tileset.get("grid").filter(|grid| grid.text("orientation") == Some("isometric")) else {
        return Ok(None);
    };
    match grid.required_pair(["width", "height"]).map_err(|error| error.within("grid"))? {
        size if size[0] >= 1.0 && size[1] >= 1.0 => Ok(Some(size)),
        [width, height] => Err(Error::bad_file(format!("its grid of {width} × {height} pixels is too small"))),
    }
}

fn read_tile(reading: &mut Reading, tile: &Node, usual_size: Point, isometric: Option<Point>) -> Result<TileKind> {
    let measured = picture_size(reading, tile)?;
    let unknown_size =
        measured.as_ref().err().map(|cause| format!("its size is not stored, and {cause}, so its tileset's is used"));
    // A tile of a collection may be only a part of its image.
    let size = tile.pair(["width", "height"], measured.ok().flatten().unwrap_or(usual_size))?;
    let projection =
        isometric.map_or(Affine::SAME, |grid| Affine::isometric(grid, 1.0).shifted([0.0, size[1] - grid[1]]));

    // What is said of the group of a tile's shapes is said of the tile, unless the tile says otherwise.
    let group = tile.get("objectgroup").unwrap_or(&Node::Null);
    let (own_class, group_class) = (read_class(tile)?, group.name("class")?);
    let shapes = read_shapes(reading, group, projection, group_class.as_ref().filter(|_| own_class.is_some()))?;
    let mut own_properties = properties::read(reading, tile)?;
    own_properties.inherit(&properties::read(reading, group)?);
    let mut properties = own_properties.clone();
    for (class, usage) in [(&own_class, "tile"), (&group_class, "layer")] {
        reading.tiled.types.add_defaults(&mut properties, class.as_deref().unwrap_or_default(), usage);
    }
    let label = Label { class: own_class.or(group_class).unwrap_or_default(), properties, ..Label::default() };
    let has_labelled_shapes =
        shapes.iter().any(|shape| !(shape.label.class.is_empty() && shape.label.properties.is_empty()));
    Ok(TileKind { label, own_properties, size, unknown_size, shapes, has_labelled_shapes })
}

/// Points and text in a tile's object group are no shapes.
fn read_shapes(
    reading: &mut Reading,
    group: &Node,
    projection: Affine,
    usual_class: Option<&Arc<str>>,
) -> Result<Vec<TileShape>> {
    let mut shapes = each_object(group, |_, node| {
        let written = read_written(reading, node, None)?;
        let part = written.plain_outline(node.pair(["x", "y"], [0.0; 2])?, projection);
        let class = written.class.or(usual_class.cloned()).unwrap_or_default();
        let mut label = Label { class, properties: written.properties, ..Label::default() };
        reading.tiled.types.add_defaults(&mut label.properties, &label.class, "object");
        Ok(TileShape { part, label })
    })?;
    shapes.retain(|shape| shape.part.figure.has_size());
    Ok(shapes)
}

/// The size of a tile's own image, if it has one and needs it, or else why that cannot be found.
fn picture_size(reading: &mut Reading, tile: &Node) -> Result<std::result::Result<Option<Point>, String>> {
    let stored = image_size(tile)?;
    let is_sized = stored.is_some() || tile.get("width").and(tile.get("height")).is_some();
    let Some(image) = tile.get("image").filter(|_| !is_sized) else { return Ok(Ok(stored)) };
    let source = image.as_text().or(image.text("source")).unwrap_or_default();
    let path = reading.resolve(source).ok().filter(|_| !source.is_empty());
    let Some(path) = path else { return Ok(Err("its image has no file".to_owned())) };
    if !reading.tiled.images.contains_key(&path) {
        let bytes = reading.fetch(&path);
        reading.budget.spend_steps(bytes.as_ref().map_or(0, Vec::len) / 64)?;
        let header = bytes
            .map_err(|error| error.to_string())
            .and_then(|bytes| imagesize::blob_size(&bytes).map_err(|error| error.to_string()));
        let size = header.map(|size| [size.width as f64, size.height as f64]);
        let size = size.map_err(|cause| format!("the image {} does not tell it ({cause})", quoted(source)));
        reading.tiled.images.insert(path.clone(), size);
    }
    Ok(reading.tiled.images[&path].clone().map(Some))
}

fn image_size(owner: &Node) -> Result<Option<Point>> {
    let size = match owner.get("image") {
        Some(image @ Node::Fields(_)) => image.pair(["width", "height"], [0.0; 2])?,
        _ => owner.pair(["imagewidth", "imageheight"], [0.0; 2])?,
    };
    Ok(Some(size).filter(|size| size[0] > 0.0 && size[1] > 0.0))
}

/// Old tilesets give no count, and the oldest not even the size of their image.
fn count_tiles(tileset: &Node, size: Point) -> Result<u32> {
    let [margin, spacing] = tileset.pair(["margin", "spacing"], [0.0; 2])?;
    let in_image = image_size(tileset)?.map(|image| {
        let [columns, rows] = [0, 1].map(|axis| ((image[axis] - margin + spacing) / (size[axis] + spacing)) as u32);
        columns.saturating_mul(rows)
    });
    Ok(tileset.whole("tilecount")?.max(in_image).unwrap_or(u32::MAX))
}
