//! What a project says once, for all its levels: its layers, entities and tilesets.

use crate::budget::Budget;
use crate::error::{Result, named};
use crate::model::{Catalog, Label, TileKind, Tileset, fold};
use crate::read::Reading;
use crate::read::tree::Node;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Each by its uid.
#[derive(Default)]
pub(super) struct Definitions {
    pub layers: BTreeMap<u32, LayerDefinition>,
    /// The entities that are drawn as ellipses.
    pub ellipses: BTreeSet<u32>,
    tilesets: BTreeMap<u32, Arc<Catalog>>,
}

pub(super) struct LayerDefinition {
    pub values: Arc<Catalog>,
    pub has_parallax: bool,
}

impl Definitions {
    pub fn read(root: &Node, reading: &mut Reading) -> Result<Definitions> {
        let (all, mut definitions) = (root.get("defs").unwrap_or(&Node::Null), Definitions::default());
        for (_, layer) in all.children(&["layers"])? {
            definitions.layers.insert(layer.required_whole("uid")?, read_layer(layer)?);
        }
        for (_, entity) in all.children(&["entities"])? {
            if entity.text("renderMode") == Some("Ellipse") {
                definitions.ellipses.insert(entity.required_whole("uid")?);
            }
        }
        for (_, node) in all.children(&["tilesets"])?.into_iter().filter(|_| reading.wants_art) {
            let name = node.name("identifier")?.unwrap_or_default();
            let tileset =
                read_tileset(node, &name, reading.budget).map_err(|error| error.within(named("tileset", &name)))?;
            // As in Tiled, 0 is the empty cell, so a cell holds its tile's id plus 1.
            definitions
                .tilesets
                .insert(node.required_whole("uid")?, Arc::new(Catalog::Tilesets(vec![(1, tileset.into())])));
        }
        Ok(definitions)
    }

    pub fn tileset_of(&self, layer: &Node) -> Option<&Arc<Catalog>> {
        self.tilesets.get(&layer.whole("__tilesetDefUid").ok()??)
    }
}

fn read_layer(layer: &Node) -> Result<LayerDefinition> {
    let mut groups = BTreeMap::new();
    for (_, group) in layer.children(&["intGridValuesGroups"])? {
        groups.insert(group.required_whole("uid")?, group.name("identifier")?);
    }
    let mut named = BTreeMap::new();
    for (_, value) in layer.children(&["intGridValues"])? {
        let class = value.name("identifier")?.unwrap_or_default();
        let group = value.whole("groupUid").ok().flatten().and_then(|uid| groups.get(&uid)?.clone());
        named.insert(
            value.required_whole("value")?,
            Label { class, tags: group.into_iter().collect(), ..Label::default() },
        );
    }
    Ok(LayerDefinition {
        values: Arc::new(Catalog::Values { named, unnamed: Label::default() }),
        has_parallax: layer.pair(["parallaxFactorX", "parallaxFactorY"], [0.0; 2])? != [0.0; 2],
    })
}

fn read_tileset(node: &Node, name: &str, budget: &mut Budget) -> Result<Tileset> {
    let mut described: BTreeMap<u32, TileKind> = BTreeMap::new();
    for (_, tag) in node.children(&["enumTags"])? {
        let (Some(name), Some(Node::Cells(ids))) = (tag.name("enumValueId")?, tag.get("tileIds")) else { continue };
        for id in ids.split(',').filter(|id| !id.trim().is_empty()) {
            budget.spend_values(1)?;
            let id = Node::of_raw(id).as_whole("a tile's id").map_err(|error| error.within(named("tag", &name)))?;
            described.entry(id).or_default().label.tags.push(name.clone());
        }
    }
    // Its tags stand as a tile's class, so that each sort of sensor gets a grid of its own.
    for TileKind { label, .. } in described.values_mut() {
        budget.spend_points(8 + label.tags.iter().map(|tag| tag.len() / 16).sum::<usize>())?;
        label.class = label.tags.join(",").into();
    }
    Ok(Tileset {
        name: name.to_owned(),
        key: fold(name),
        count: u32::MAX,
        described,
        is_art: true,
        ..Tileset::default()
    })
}
