//! A map's grid, its groups and its layers.

use super::{object, project, properties, tileset};
use crate::budget::MAX_GROUP_DEPTH;
use crate::error::{Error, Result, named};
use crate::model::{Catalog, Content, Label, Layer, LayerData, Level, Patch, fold};
use crate::plane::{Lattice, Layout, Point};
use crate::read::cells::{Encoded, EncodedPatch, describe_chunk};
use crate::read::data::Compression;
use crate::read::tree::{Node, TEXT, missing, too_many_groups, wrong};
use crate::read::{Reading, stem};
use std::sync::Arc;

const LAYER_KEYS: [&str; 5] = ["layers", "layer", "objectgroup", "imagelayer", "group"];

/// What all the layers of a map share.
struct Frame {
    level: Level,
    origin: Point,
    size: [u32; 2],
    is_infinite: bool,
    lattice: Lattice,
    catalog: Arc<Catalog>,
}

#[derive(Clone, Copy)]
enum LayerKind {
    Tiles,
    Objects,
    Image,
    Group,
}

pub(in crate::read) fn read_map(reading: &mut Reading, root: &Node, origin: Point) -> Result<()> {
    let size = [root.whole("width")?.unwrap_or(0), root.whole("height")?.unwrap_or(0)];
    let lattice = read_lattice(root, size)?;
    project::use_project(reading)?;
    let label = Label { name: stem(reading.file()).into(), ..read_label(reading, root, "map")? };
    let (corner, extent) = lattice.extent(size);
    let corner = [0, 1].map(|axis| origin[axis] + corner[axis]);
    let level = Level::new(reading.draft.levels.len(), label, reading.file(), corner, extent, &reading.placement);
    reading.draft.levels.push(level.clone());
    let catalog = tileset::read_catalog(reading, root)?;
    let is_infinite = matches!(root.get("infinite"), Some(Node::Bool(true))) || root.text("infinite") == Some("1");
    read_layers(reading, root, &Frame { level, origin, size, is_infinite, lattice, catalog }, None)
}

fn read_lattice(root: &Node, size: [u32; 2]) -> Result<Lattice> {
    let cell = root.required_pair(["tilewidth", "tileheight"])?;
    let orientations = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"].map(|word| (word, word));
    let layout = match root.choice("orientation", &orientations)?.unwrap_or("orthogonal") {
        "orthogonal" => Layout::Orthogonal,
        "isometric" => Layout::Isometric { rows: size[1].into() },
        "oblique" => match root.pair(["skewx", "skewy"], [0.0; 2])? {
            [0.0, 0.0] => Layout::Orthogonal,
            skew => Layout::Oblique { skew },
        },
        staggered => {
            let axis = root.choice("staggeraxis", &[("x", 0), ("y", 1)])?.unwrap_or(1);
            let shifts_even = root.choice("staggerindex", &[("odd", false), ("even", true)])?.unwrap_or(false);
            let is_hexagonal = staggered == "hexagonal";
            let side = if is_hexagonal { root.number("hexsidelength")?.unwrap_or(0.0) } else { 0.0 };
            if side < 0.0 {
                return Err(wrong("hexsidelength", &Node::Number(side), "0 or more"));
            }
            Layout::Staggered { axis, shifts_even, side, is_hexagonal }
        }
    };
    let lattice = Lattice { layout, cell };
    if !(cell.iter().all(|side| *side >= 1.0) && lattice.step().iter().all(|side| *side > 0.0)) {
        return Err(Error::bad_file(format!("tiles of {} × {} pixels are too small for a grid", cell[0], cell[1])));
    }
    Ok(lattice)
}

/// Of a map or a layer, whose `type` says what it is and is never a class.
fn read_label(reading: &mut Reading, node: &Node, usage: &str) -> Result<Label> {
    let (name, class) = (node.name("name")?.unwrap_or_default(), node.name("class")?.unwrap_or_default());
    let mut properties = properties::read(reading, node)?;
    reading.tiled.types.add_defaults(&mut properties, &class, usage);
    Ok(Label { name, class, properties, tags: Vec::new() })
}

fn read_layers(reading: &mut Reading, parent: &Node, frame: &Frame, group: Option<&Layer>) -> Result<()> {
    for (key, node) in parent.children(&LAYER_KEYS)? {
        let place = || named("layer", node.text("name").unwrap_or_default());
        let (layer, kind) = read_layer(reading, key, node, frame, group).map_err(|error| error.within(place()))?;
        if let LayerKind::Group = kind {
            read_layers(reading, node, frame, Some(&layer))?;
        }
    }
    Ok(())
}

fn read_layer(
    reading: &mut Reading,
    key: &str,
    node: &Node,
    frame: &Frame,
    group: Option<&Layer>,
) -> Result<(Layer, LayerKind)> {
    use LayerKind::{Group, Image, Objects, Tiles};
    let kinds = [("tilelayer", Tiles), ("objectgroup", Objects), ("imagelayer", Image), ("group", Group)];
    let kind = match key {
        "layers" => node.choice("type", &kinds)?.ok_or_else(|| missing("type"))?,
        _ => kinds.iter().find(|(tag, _)| *tag == key).map_or(Tiles, |(_, kind)| *kind),
    };
    let content = match kind {
        Tiles => reading.take_cells(find_cells(node, frame)?)?,
        Objects => Content::Objects(object::read_objects(reading, node, &frame.catalog, &frame.lattice)?),
        Group if group.map_or(0, |group| group.lineage().count()) == MAX_GROUP_DEPTH => {
            return Err(too_many_groups());
        }
        Group | Image => Content::Nothing,
    };
    let (base, own) =
        (group.map_or(frame.origin, |group| group.0.offset), node.pair(["offsetx", "offsety"], [0.0; 2])?);
    let label = read_label(reading, node, "layer")?;
    let layer = Layer(Arc::new(LayerData {
        index: reading.draft.layers.len(),
        key: fold(&label.name),
        label,
        level: frame.level.clone(),
        group: group.cloned(),
        offset: [base[0] + own[0], base[1] + own[1]],
        has_parallax: node.pair(["parallaxx", "parallaxy"], [1.0; 2])? != [1.0; 2],
        is_hidden: matches!(node.get("visible"), Some(Node::Bool(false))) || node.text("visible") == Some("0"),
        lattice: frame.lattice,
        placement: reading.placement,
    }));
    reading.draft.layers.push((layer.clone(), content));
    Ok((layer, kind))
}

fn find_cells<'n>(layer: &'n Node, frame: &Frame) -> Result<Encoded<'n>> {
    // XML keeps the encoding and the chunks in a <data> element. JSON keeps them in the layer.
    let holder = layer.get("data").filter(|data| matches!(data, Node::Fields(_))).unwrap_or(layer);
    let is_base64 = holder.choice("encoding", &[("csv", false), ("base64", true)])?.unwrap_or(false);
    let compressions = [("zlib", Compression::Zlib), ("gzip", Compression::Gzip), ("zstd", Compression::Zstd)];
    let compression = holder.choice("compression", &compressions)?;

    // Old versions could move a tile layer by whole cells, and Tiled still draws it there.
    let shift =
        ["x", "y"].map(|key| layer.number(key).ok().flatten().filter(|cells| cells.fract() == 0.0).unwrap_or(0.0));

    let patch_in = |node: &'n Node, corner: Point, size: [u32; 2]| {
        let [x, y] = [0, 1].map(|axis| Node::Number(corner[axis] + shift[axis]).as_number(["x", "y"][axis]));
        let patch = Patch { corner: [x? as i32, y? as i32], size };
        let (text, is_base64) = match node.get("data").or(node.get(TEXT)) {
            Some(Node::Text(text)) => (text.as_ref(), is_base64),
            Some(Node::Cells(text)) => (*text, false),
            _ => ("", false),
        };
        Ok::<_, Error>(EncodedPatch { patch, text: text.into(), is_base64 })
    };
    let mut patches = Vec::new();
    for (_, chunk) in holder.children(&["chunk", "chunks"])? {
        let corner = chunk.required_pair(["x", "y"])?;
        let size = [chunk.required_whole("width")?, chunk.required_whole("height")?];
        if corner.map(f64::fract) != [0.0; 2] {
            return Err(Error::bad_file("it must start on a whole cell").within(describe_chunk(corner)));
        }
        patches.push(patch_in(chunk, corner, size)?);
    }
    let is_chunked = !patches.is_empty();
    let is_blank = holder.get("data").is_none() && holder.text(TEXT).is_none_or(|text| text.trim().is_empty());
    if !(is_chunked || is_blank && frame.is_infinite) {
        let [width, height] = [layer.whole("width")?, layer.whole("height")?];
        let size = [width.unwrap_or(frame.size[0]), height.unwrap_or(frame.size[1])];
        patches.push(patch_in(holder, [0.0; 2], size)?);
    }
    Ok(Encoded { patches, compression, is_chunked, catalog: frame.catalog.clone(), lattice: frame.lattice })
}
