//! What a map does have, written as selectors, for when a selector or the guess finds nothing.

use super::{Sort, Thing, things, things_in};
use crate::error::listed;
use crate::model::{Content, Draft, Layer, Value};
use std::collections::{BTreeMap, BTreeSet};

/// A listing is a help, so it does not go through more things than a person could use.
const MAX_THINGS: usize = 10_000;
const MAX_PROPERTIES: usize = 200;

pub(super) fn of(draft: &Draft) -> String {
    let is_pickable = |(layer, content): &&(Layer, Content)| {
        things_in(layer, content).next().is_some_and(|(_, thing)| thing.sort != Sort::Art)
    };
    let with_things: BTreeSet<usize> = draft
        .layers
        .iter()
        .filter(is_pickable)
        .flat_map(|(layer, _)| layer.lineage())
        .map(|layer| layer.0.index)
        .collect();
    let layers = |filled: bool| {
        let with_things = &with_things;
        draft.layers.iter().map(|(layer, _)| layer).filter(move |layer| with_things.contains(&layer.0.index) == filled)
    };
    let some = || things(draft).take(MAX_THINGS);
    let classes = some().filter(|thing| !matches!(thing.sort, Sort::Value(_) | Sort::Art));
    let classes = classes
        .flat_map(|thing| [thing.label].into_iter().chain(thing.shape.map(|(_, label)| label)))
        .filter(|label| !label.class.is_empty());
    let names = some().filter(|thing| thing.sort == Sort::Object && !thing.name.is_empty());
    let lines = [
        ("layers", listed(layers(true).map(layer_selector))),
        ("classes", listed(classes.map(|label| format!("class:{}", label.class)))),
        ("named objects", listed(names.map(|thing| format!("name:{}", thing.label.name)))),
        ("true properties", listed(some().flat_map(|thing| property_selectors(&thing)))),
        ("IntGrid values", listed(some().filter_map(|thing| value_selector(&thing)))),
        ("tags", listed(some().flat_map(|thing| &thing.label.tags).map(|tag| format!("tag:{tag}")))),
        ("tiles", listed(tile_selectors(some()))),
        ("tiles with collision shapes", listed(some().find(|thing| thing.has_shapes()).map(|_| "shapes"))),
        ("layers with nothing that layer: picks", listed(layers(false).map(Layer::name))),
    ];
    let lines = lines.iter().filter(|(_, list)| list != "none").map(|(what, list)| format!("\n  {what}: {list}"));
    match lines.collect::<String>() {
        lines if lines.is_empty() => "It has no layers.".to_owned(),
        lines => format!("It has:{lines}"),
    }
}

/// The first layer of cells that has any, or else the first with an object that could be solid, or else LDtk's tiles.
pub(super) fn likely_selector(draft: &Draft) -> Option<String> {
    let usable = draft.layers.iter().filter(|(layer, content)| {
        things_in(layer, content).any(|(_, thing)| !matches!(thing.sort, Sort::Point | Sort::Art))
    });
    let likely = usable.min_by_key(|(layer, content)| (layer.0.has_parallax, !matches!(content, Content::Cells(..))));
    likely.map(|(layer, _)| layer_selector(layer)).or_else(|| tile_selectors(things(draft).take(MAX_THINGS)).next())
}

fn layer_selector(layer: &Layer) -> String {
    format!("layer:{}", layer.name())
}

/// For each tileset, from the lowest id in use to the highest.
fn tile_selectors<'a>(things: impl Iterator<Item = Thing<'a>>) -> impl Iterator<Item = String> {
    let mut ranges = BTreeMap::new();
    for (tile, (tileset, _)) in things.filter_map(|thing| thing.tile.zip(thing.tile?.art)) {
        let [low, high] = ranges.entry(tileset.name.clone()).or_insert([tile.id; 2]);
        (*low, *high) = (tile.id.min(*low), tile.id.max(*high));
    }
    ranges.into_iter().map(|(name, [low, high])| format!("tile:{name}/{low}-{high}"))
}

fn property_selectors<'a>(thing: &Thing<'a>) -> impl Iterator<Item = String> + use<'a> {
    let small = thing.labels().filter(|label| {
        label.properties.all().take(MAX_PROPERTIES).count() + label.properties.weight() / 16 < MAX_PROPERTIES
    });
    let is_true = |(_, value): &(String, &Value)| value.as_bool() == Some(true);
    small.flat_map(|label| label.properties.leaves()).filter(is_true).map(|(path, _)| format!("property:{path}"))
}

fn value_selector(thing: &Thing) -> Option<String> {
    let Sort::Value(number) = thing.sort else { return None };
    Some(if thing.class.is_empty() { format!("value:{number}") } else { format!("value:{}", thing.label.class) })
}
