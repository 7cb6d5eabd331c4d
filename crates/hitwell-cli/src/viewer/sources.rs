//! What a map's editor says of the colliders and tiles that came from it.

use super::data::{list, object};
use super::looks::runs;
use crate::map::property_json;
use crate::source::Scene;
use hitwell::{ColliderId, ShapeView, World};
use hitwell_levels::{Map, Source};
use hitwell_scene::for_cli::{Value, last_map};
use std::collections::{BTreeMap, BTreeSet};

/// Tiled keeps a tile's flips in the top four bits of its id.
const TILE_ID: u32 = u32::MAX >> 4;

/// By name and handle, since a `restore` may bring a collider back after another has had its name.
#[derive(Default)]
pub struct Sources(BTreeMap<String, BTreeMap<ColliderId, Value>>);

impl Sources {
    /// Notes the map that the scene has just loaded, unless that takes more than `room` bytes: objects that share a
    /// template could repeat its properties far beyond the size of the file.
    pub fn add(&mut self, scene: &Scene, mut room: usize) -> Option<()> {
        let (world, map) = (scene.world(), last_map(scene)?);
        let mut facts = |source: Source| {
            let facts = facts(source);
            room = room.checked_sub(facts.to_string().len())?;
            Some(facts)
        };
        for id in map.actors().filter_map(|actor| world.actor(actor).ok()).flat_map(|actor| actor.colliders()) {
            let runs = match world.collider(id).ok()?.shape().view() {
                ShapeView::Tiles(tiles) => runs(tiles),
                _ => Vec::new(),
            };
            let mut codes = BTreeSet::new();
            let samples = runs.iter().filter(|run| codes.insert(run[3]));
            let tiles = samples
                .filter_map(|&[row, column, _, code]| Some((code, map.cell_source(world, id, [column, row])?)))
                .map(|(code, source)| Some(list([code.into(), facts(source)?])))
                .collect::<Option<_>>()?;
            let source = object([
                ("facts", facts(map.source(id)?)?),
                ("tiles", Value::List(tiles)),
                ("renumbered", renumbered(map, world, id, &runs)),
            ]);
            self.0.entry(scene.collider_name(id)?.into()).or_default().insert(id, source);
        }
        Some(())
    }

    /// What to tell the page when a collider takes a name, if that name has ever been a map's.
    pub fn change(&self, label: &str, id: ColliderId) -> Option<Value> {
        Some(list(["source".into(), label.into(), Value::from(self.0.get(label)?.get(&id).cloned())]))
    }
}

/// Each as a heading and its text.
fn facts(source: Source) -> Value {
    let flipped = |tile: u32| if tile > TILE_ID { ", flipped" } else { "" };
    let own = [
        ("map layer", source.layer().name().to_owned()),
        ("name", source.name().to_owned()),
        ("class", source.class().to_owned()),
        ("tile id", source.tile().map(|tile| format!("{}{}", tile & TILE_ID, flipped(tile))).unwrap_or_default()),
        ("map tags", source.tags().collect::<Vec<_>>().join(", ")),
        (
            "properties",
            Vec::from_iter(source.properties().map(|(name, value)| format!("{name} = {}", property_json(value))))
                .join("\n"),
        ),
    ];
    list(own.into_iter().filter(|(_, text)| !text.is_empty()).map(|(heading, text)| list([heading.to_owned(), text])))
}

/// The stretches of cells that the editor numbers otherwise, as on an infinite or isometric map: the row, the first
/// column and the one past the last, and the editor's cell for the first.
fn renumbered(map: &Map, world: &World, grid: ColliderId, runs: &[[u32; 4]]) -> Value {
    let mut stretches: Vec<[i32; 5]> = Vec::new();
    for cell in runs.iter().flat_map(|&[row, start, end, _]| (start..end).map(move |column| [column, row])) {
        let [column, row] = cell.map(|part| part as i32);
        let theirs = map.cell_source(world, grid, cell).and_then(|source| source.cell());
        let Some([x, y]) = theirs.filter(|&theirs| theirs != [column, row]) else { continue };
        match stretches.last_mut() {
            Some(last) if *last == [row, last[1], column, x - (column - last[1]), y] => last[2] += 1,
            _ => stretches.push([row, column, column + 1, x, y]),
        }
    }
    list(stretches.into_iter().map(|stretch| list(stretch.map(|part| part as f32))))
}
