//! Tilesets: which ids exist, and each tile's size, class, properties and collision shapes.

use super::{object, properties};
use crate::error::{Error, Result, named};
use crate::model::{Catalog, Label, Properties, TileKind, Tileset};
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
    let plain = || TileKind { label: Label::default(), size, shapes: Arc::default() };
    for (id, table) in node.get("tileproperties").into_iter().flat_map(Node::fields) {
        let kind = described.entry(id_in_key(id)?).or_insert_with(plain);
        kind.label.properties = Properties::new(properties::read_table(table)?);
    }
    Ok(Arc::new(Tileset {
        name: checked_name(node.text("name").unwrap_or_default())?.to_owned(),
        // A collection's ids have gaps and go above its count, so only the tiles that it lists exist.
        count: if is_collection && node.get("image").is_none() { 0 } else { count_tiles(node, size)? },
        described,
        plain: plain(),
        offset: node.get("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.pair(["x", "y"], [0.0; 2]))?,
        anchor: node.choice("objectalignment", &ANCHORS)?.flatten(),
        fits_grid: node.choice("tilerendersize", &[("tile", false), ("grid", true)])?.unwrap_or(false),
        keeps_aspect: node.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?.unwrap_or(false),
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
    // A tile of a collection may be only a part of its image.
    let size = tile.pair(["width", "height"], image_size(tile)?.unwrap_or(usual_size))?;
    let projection =
        isometric.map_or(Affine::SAME, |grid| Affine::isometric(grid, 1.0).shifted([0.0, size[1] - grid[1]]));
    let shapes = match tile.get("objectgroup") {
        Some(group) => object::read_tile_shapes(reading, group, projection)?.into(),
        None => Arc::default(),
    };
    let class = object::read_class(tile)?.unwrap_or_default();
    Ok(TileKind { label: Label { name: Arc::default(), class, properties: properties::read(tile)? }, size, shapes })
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
