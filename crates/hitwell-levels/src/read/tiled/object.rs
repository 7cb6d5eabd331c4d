//! The objects of a map: what they take from their tiles and classes, and where Tiled draws them.

use super::properties::Types;
use super::template::{TileSource, Written, each_object, read_written};
use super::tileset::read_catalog;
use crate::error::Result;
use crate::model::{Catalog, DraftObject, Label};
use crate::plane::{Figure, Lattice, Layout, Part, Point};
use crate::read::Reading;
use crate::read::tree::Node;
use std::sync::Arc;

pub(super) fn read_objects(
    reading: &mut Reading,
    group: &Node,
    catalog: &Arc<Catalog>,
    lattice: &Lattice,
) -> Result<Vec<DraftObject>> {
    each_object(group, |id, node| {
        let written = read_written(reading, node, Some(TileSource { catalog, read_catalog }))?;
        place(written, id, node.pair(["x", "y"], [0.0; 2])?, lattice, &reading.tiled.types)
    })
}

fn place(written: Written, id: &str, at: Point, lattice: &Lattice, types: &Types) -> Result<DraftObject> {
    let rotation = written.rotation.unwrap_or(0.0);
    let mut outline = written.plain_outline(at, lattice.projection());
    let (name, class) = (written.name.unwrap_or_default(), written.class.unwrap_or_default());
    let mut label = Label { name, class, properties: written.properties, tags: Vec::new() };
    let tile = written.tile.map(|(code, catalog)| (catalog.tidy(code, lattice), catalog));

    if let Some((code, catalog)) = &tile
        && let Some((tileset, kind)) = catalog.tile(*code)?.art
    {
        if label.class.is_empty() {
            label.class = kind.label.class.clone();
        }
        let has_tiles_class = label.class == kind.label.class;
        label.properties.inherit(if has_tiles_class { &kind.label.properties } else { &kind.own_properties });

        // The picture is put at the projected position, but is not itself projected.
        let size = [0, 1].map(|axis| written.size[axis].filter(|side| *side != 0.0).unwrap_or(kind.size[axis]));
        let is_isometric = matches!(lattice.layout, Layout::Isometric { .. });
        let anchor = tileset.anchor.unwrap_or([if is_isometric { 0.5 } else { 0.0 }, 1.0]);
        let anchored =
            tileset.draw(kind, *code, size, lattice).shifted_back([anchor[0] * size[0], anchor[1] * size[1]]);
        let transform = anchored.turned(rotation).shifted(lattice.projection().point(at));
        outline = Part { figure: Figure::Rect(if kind.size == [0.0; 2] { size } else { kind.size }), transform };
    }
    types.add_defaults(&mut label.properties, &label.class, "object");
    Ok(DraftObject { id: id.to_owned(), label, outline, rotation, tile })
}
