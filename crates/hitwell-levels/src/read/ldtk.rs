//! An LDtk project: its worlds, where their levels lie, and each level's IntGrid cells and entities.

use super::cells::{Encoded, EncodedPatch};
use super::tree::{Node, checked_name, missing, wrong};
use super::{Kind, Reading, no_such_level};
use crate::error::{Error, Result, listed, named};
use crate::model::{
    Catalog, Content, DraftObject, Label, Layer, LayerData, Level, Patch, Properties, Value, describe_object, fold,
    same_name,
};
use crate::plane::{Affine, Figure, Lattice, Layout, Part, Point};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a project says about a layer once, for all its levels.
struct Definition {
    values: Arc<Catalog>,
    has_parallax: bool,
}

type Definitions = BTreeMap<u32, Definition>;

pub(super) fn read_project(reading: &mut Reading, root: &Node, level: Option<&str>) -> Result<()> {
    let definitions = read_definitions(root).map_err(|error| error.within("defs"))?;
    let mut worlds: Vec<&Node> = root.children(&["worlds"])?.into_iter().map(|(_, world)| world).collect();
    if worlds.is_empty() {
        worlds.push(root);
    }
    let chosen = match level {
        Some(name) => vec![(find_level(&worlds, name)?, [0.0; 2])],
        None => lay_out(worlds[0])?,
    };
    for (node, at) in chosen {
        let read = match (node.get("layerInstances"), node.text("externalRelPath")) {
            (None | Some(Node::Null), Some(source)) => reading.resolve(source).and_then(|path| {
                reading.inside(&path, |reading, kind, root| {
                    kind.must_be(Kind::LdtkLevel)?;
                    read_level(reading, root, at, &definitions)
                })
            }),
            _ => read_level(reading, node, at, &definitions),
        };
        read.map_err(|error| in_level(error, node))?;
    }
    Ok(())
}

fn identifier<'n>(node: &'n Node) -> &'n str {
    node.text("identifier").unwrap_or_default()
}

fn in_level(error: Error, level: &Node) -> Error {
    error.within(named("level", identifier(level)))
}

fn read_definitions(root: &Node) -> Result<Definitions> {
    let mut definitions = Definitions::new();
    for (_, layer) in root.get("defs").map_or(Ok(Vec::new()), |defs| defs.children(&["layers"]))? {
        let mut labels = BTreeMap::new();
        for (_, value) in layer.children(&["intGridValues"])? {
            let class = value.name("identifier")?.unwrap_or_default();
            labels.insert(value.required_whole("value")?, Label { class, ..Label::default() });
        }
        let values = Arc::new(Catalog::Values { named: labels, unnamed: Label::default() });
        let has_parallax = layer.pair(["parallaxFactorX", "parallaxFactorY"], [0.0; 2])? != [0.0; 2];
        definitions.insert(layer.required_whole("uid")?, Definition { values, has_parallax });
    }
    Ok(definitions)
}

/// By identifier, by `World/Level` where worlds share one, or by the iid that references use.
fn find_level<'n, 'a>(worlds: &[&'n Node<'a>], name: &str) -> Result<&'n Node<'a>> {
    let mut names = Vec::new();
    for world in worlds {
        let in_this_world = name.split_once('/').filter(|(first, _)| same_name(first, identifier(world)));
        let wanted = in_this_world.map_or(name, |(_, level)| level);
        for (_, level) in world.children(&["levels"])? {
            if same_name(wanted, identifier(level)) || level.text("iid") == Some(name) {
                return Ok(level);
            }
            names.push(identifier(level));
        }
    }
    Err(no_such_level(name, names))
}

/// The levels at depth 0, each with its top-left corner.
fn lay_out<'n, 'a>(world: &'n Node<'a>) -> Result<Vec<(&'n Node<'a>, Point)>> {
    let layouts = [("Free", None), ("GridVania", None), ("LinearHorizontal", Some(0)), ("LinearVertical", Some(1))];
    let line = world.choice("worldLayout", &layouts)?.flatten();
    let levels = world.children(&["levels"])?;
    let (mut laid, mut next) = (Vec::new(), [0.0; 2]);
    for (_, level) in &levels {
        let mut lay = || {
            let at = if line.is_some() { next } else { level.required_pair(["worldX", "worldY"])? };
            if let Some(axis) = line {
                next[axis] += level.required_pair(["pxWid", "pxHei"])?[axis];
            }
            Ok((level.number("worldDepth")?.unwrap_or(0.0) == 0.0).then_some((*level, at)))
        };
        laid.extend(lay().map_err(|error| in_level(error, level))?);
    }
    if laid.is_empty() {
        let names = listed(levels.iter().map(|(_, level)| identifier(level)));
        return Err(Error::bad_option(format!(
            "its first world has no level at depth 0, so name one. Its levels: {names}"
        )));
    }
    Ok(laid)
}

fn read_level(reading: &mut Reading, level: &Node, at: Point, definitions: &Definitions) -> Result<()> {
    if !matches!(level.get("layerInstances"), Some(Node::List(_))) {
        return Err(missing("layerInstances"));
    }
    let name = level.name("identifier")?.unwrap_or_default();
    let label = Label { name, class: Arc::default(), properties: read_fields(level)? };
    let made = Level::new(label, reading.file(), at, level.required_pair(["pxWid", "pxHei"])?, &reading.placement);
    reading.draft.levels.push(made.clone());
    for (_, layer) in level.children(&["layerInstances"])? {
        read_layer(reading, layer, &made, at, definitions)
            .map_err(|error| error.within(named("layer", layer.text("__identifier").unwrap_or_default())))?;
    }
    Ok(())
}

fn read_layer(reading: &mut Reading, node: &Node, level: &Level, at: Point, definitions: &Definitions) -> Result<()> {
    let cell = node.required_pair(["__gridSize"; 2])?;
    if cell[0] < 1.0 {
        return Err(wrong("__gridSize", &Node::Number(cell[0]), "1 or more"));
    }
    let lattice = Lattice { layout: Layout::Orthogonal, cell };
    let uid = node.required_whole("layerDefUid")?;
    let definition = definitions.get(&uid);
    let kinds = ["IntGrid", "Entities", "Tiles", "AutoLayer"].map(|word| (word, word));
    let content = match node.choice("__type", &kinds)?.ok_or_else(|| missing("__type"))? {
        "IntGrid" => {
            let undefined = || Error::bad_file(format!("the project does not define a layer with uid {uid}"));
            read_int_grid(reading, node, &definition.ok_or_else(undefined)?.values, lattice)?
        }
        "Entities" => {
            let entities = node.children(&["entityInstances"])?.into_iter().map(|(_, entity)| {
                let [id, class] = ["iid", "__identifier"].map(|key| entity.text(key).unwrap_or_default());
                read_entity(entity).map_err(|error| error.within(describe_object(id, class)))
            });
            Content::Objects(entities.collect::<Result<_>>()?)
        }
        _ => Content::Nothing,
    };
    // The total includes the layer's own offset and that of its definition.
    let offset = node.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], [0.0; 2])?;
    let name: Arc<str> = checked_name(node.required_text("__identifier")?)?.into();
    let layer = LayerData {
        index: reading.draft.layers.len(),
        key: fold(&name),
        label: Label { name, ..Label::default() },
        level: level.clone(),
        group: None,
        offset: [at[0] + offset[0], at[1] + offset[1]],
        has_parallax: definition.is_some_and(|definition| definition.has_parallax),
        lattice,
        placement: reading.placement,
    };
    reading.draft.layers.push((Layer(Arc::new(layer)), content));
    Ok(())
}

fn read_int_grid(reading: &mut Reading, layer: &Node, values: &Arc<Catalog>, lattice: Lattice) -> Result<Content> {
    let size = [layer.required_whole("__cWid")?, layer.required_whole("__cHei")?];
    let Some(Node::Cells(text)) = layer.get("intGridCsv") else { return Err(missing("intGridCsv")) };
    let patches = vec![EncodedPatch { patch: Patch { corner: [0; 2], size }, text: (*text).into(), is_base64: false }];
    reading.take_cells(Encoded { patches, compression: None, is_chunked: false, catalog: values.clone(), lattice })
}

fn read_entity(entity: &Node) -> Result<DraftObject> {
    let point = |key: &str| match entity.get(key) {
        Some(Node::List(pair)) if pair.len() == 2 => Ok([pair[0].as_number(key)?, pair[1].as_number(key)?]),
        Some(other) => Err(wrong(key, other, "two numbers")),
        None => Err(missing(key)),
    };
    let (at, pivot, size) = (point("px")?, point("__pivot")?, entity.required_pair(["width", "height"])?);
    let corner = [0, 1].map(|axis| at[axis] - pivot[axis] * size[axis]);
    let class = checked_name(entity.required_text("__identifier")?)?.into();
    Ok(DraftObject {
        id: entity.name("iid")?.unwrap_or_default().to_string(),
        label: Label { name: Arc::default(), class, properties: read_fields(entity)? },
        outline: Part { figure: Figure::Rect(size), transform: Affine::shift(corner) },
        rotation: 0.0,
        shapes: None,
        tile: None,
    })
}

fn read_fields(owner: &Node) -> Result<Properties> {
    let fields = owner.children(&["fieldInstances"])?.into_iter().map(|(_, field)| {
        let name = checked_name(field.required_text("__identifier")?)?;
        Ok((name.to_owned(), field.get("__value").map_or(Value::Null, Node::to_value)))
    });
    Ok(Properties::new(fields.collect::<Result<_>>()?))
}
