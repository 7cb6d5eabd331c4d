//! One level: its IntGrid cells, tiles and entities.

use super::definitions::Definitions;
use super::tiles::read_tiles;
use crate::error::{Error, Result, named};
use crate::model::{
    Catalog, Content, DraftObject, Label, Layer, LayerData, Level, Patch, Properties, Property, Value, describe_object,
    fold,
};
use crate::plane::{Affine, Figure, Lattice, Layout, Part, Point};
use crate::read::Reading;
use crate::read::cells::{Encoded, EncodedPatch};
use crate::read::tree::{Node, checked_name, missing, wrong};
use std::sync::Arc;

pub(super) fn read_level(reading: &mut Reading, level: &Node, at: Point, definitions: &Definitions) -> Result<()> {
    if !matches!(level.get("layerInstances"), Some(Node::List(_))) {
        return Err(missing("layerInstances"));
    }
    let name = level.name("identifier")?.unwrap_or_default();
    let label = Label { name, properties: read_fields(level)?, ..Label::default() };
    let made = Level::new(
        reading.draft.levels.len(),
        label,
        reading.file(),
        at,
        level.required_pair(["pxWid", "pxHei"])?,
        &reading.placement,
    );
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
    let definition = definitions.layers.get(&uid);
    let kinds = ["IntGrid", "Entities", "Tiles", "AutoLayer"].map(|word| (word, word));
    let content = match node.choice("__type", &kinds)?.ok_or_else(|| missing("__type"))? {
        "IntGrid" => {
            let undefined = || Error::bad_file(format!("the project does not define a layer with uid {uid}"));
            read_int_grid(reading, node, &definition.ok_or_else(undefined)?.values, lattice)?
        }
        "Entities" => {
            let entities = node.children(&["entityInstances"])?.into_iter().map(|(_, entity)| {
                let [id, class] = ["iid", "__identifier"].map(|key| entity.text(key).unwrap_or_default());
                read_entity(entity, definitions).map_err(|error| error.within(describe_object(id, class)))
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
        is_hidden: matches!(node.get("visible"), Some(Node::Bool(false))),
        lattice,
        placement: reading.placement,
    };
    let layer = Layer(Arc::new(layer));
    let tileset = definitions.tileset_of(node).filter(|_| reading.wants_art);
    let tiles = tileset.map(|tileset| read_tiles(node, tileset, &lattice, reading.budget)).transpose()?.flatten();
    if !(matches!(content, Content::Nothing) && tiles.is_some()) {
        reading.draft.layers.push((layer.clone(), content));
    }
    reading.draft.layers.extend(tiles.map(|tiles| (layer, tiles)));
    Ok(())
}

fn read_int_grid(reading: &mut Reading, layer: &Node, values: &Arc<Catalog>, lattice: Lattice) -> Result<Content> {
    let size = [layer.required_whole("__cWid")?, layer.required_whole("__cHei")?];
    let Some(Node::Cells(text)) = layer.get("intGridCsv") else { return Err(missing("intGridCsv")) };
    let patches = vec![EncodedPatch { patch: Patch { corner: [0; 2], size }, text: (*text).into(), is_base64: false }];
    reading.take_cells(Encoded { patches, compression: None, is_chunked: false, catalog: values.clone(), lattice })
}

fn read_entity(entity: &Node, definitions: &Definitions) -> Result<DraftObject> {
    let point = |key: &str| match entity.get(key) {
        Some(Node::List(pair)) if pair.len() == 2 => Ok([pair[0].as_number(key)?, pair[1].as_number(key)?]),
        Some(other) => Err(wrong(key, other, "two numbers")),
        None => Err(missing(key)),
    };
    let (at, pivot, size) = (point("px")?, point("__pivot")?, entity.required_pair(["width", "height"])?);
    let corner = [0, 1].map(|axis| at[axis] - pivot[axis] * size[axis]);
    let class = checked_name(entity.required_text("__identifier")?)?.into();
    // An entity that shows a tile is drawn as that tile, whatever its definition says.
    let shows_tile = matches!(entity.get("__tile"), Some(Node::Fields(_)));
    let is_ellipse =
        !shows_tile && entity.whole("defUid").ok().flatten().is_some_and(|uid| definitions.ellipses.contains(&uid));
    let figure = if is_ellipse { Figure::Ellipse(size) } else { Figure::Rect(size) };
    Ok(DraftObject {
        id: entity.name("iid")?.unwrap_or_default().to_string(),
        label: Label { name: Arc::default(), class, properties: read_fields(entity)?, tags: entity.names("__tags")? },
        outline: Part { figure, transform: Affine::shift(corner) },
        rotation: 0.0,
        tile: None,
    })
}

fn read_fields(owner: &Node) -> Result<Properties> {
    let fields = owner.children(&["fieldInstances"])?.into_iter().map(|(_, field)| {
        let name = checked_name(field.required_text("__identifier")?)?;
        Ok(Property::plain(name, field.get("__value").map_or(Value::Null, Node::to_value)))
    });
    Ok(Properties::new(fields.collect::<Result<_>>()?))
}
