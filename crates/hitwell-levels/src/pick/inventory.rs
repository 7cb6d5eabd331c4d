//! What a map does have, written as selectors, for when a selector or the guess finds nothing.

use super::{Sort, Thing, things, things_in};
use crate::error::listed;
use crate::model::{Content, Draft, Layer};

/// A listing is a help, so it does not go through more things than a person could use.
const MAX_THINGS: usize = 10_000;
const MAX_PROPERTIES: usize = 50;

pub(super) fn of(draft: &Draft) -> String {
    let mut is_filled = vec![false; draft.layers.len()];
    for (layer, _) in draft.layers.iter().filter(|(layer, content)| things_in(layer, content).next().is_some()) {
        layer.lineage().for_each(|layer| is_filled[layer.0.index] = true);
    }
    let layers = |filled: bool| {
        draft.layers.iter().map(|(layer, _)| layer).zip(&is_filled).filter(move |(_, is)| **is == filled)
    };
    let some = || things(draft).take(MAX_THINGS);
    let classes = some().filter(|thing| !matches!(thing.sort, Sort::Value(_)) && !thing.class.is_empty());
    let names = some().filter(|thing| thing.sort == Sort::Object && !thing.name.is_empty());
    let lines = [
        ("layers", listed(layers(true).map(|(layer, _)| layer_selector(layer)))),
        ("classes", listed(classes.map(|thing| format!("class:{}", thing.label.class)))),
        ("named objects", listed(names.map(|thing| format!("name:{}", thing.label.name)))),
        ("true properties", listed(some().flat_map(|thing| property_selectors(&thing)))),
        ("IntGrid values", listed(some().filter_map(|thing| value_selector(&thing)))),
        ("tiles with collision shapes", listed(some().find(|thing| thing.has_shapes).map(|_| "shapes"))),
        ("layers with nothing to pick", listed(layers(false).map(|(layer, _)| layer.name()))),
    ];
    let lines = lines.iter().filter(|(_, list)| list != "none").map(|(what, list)| format!("\n  {what}: {list}"));
    match lines.collect::<String>() {
        lines if lines.is_empty() => "It has no layers.".to_owned(),
        lines => format!("It has:{lines}"),
    }
}

/// The first layer of cells that has any, or else the first with an object that could be solid.
pub(super) fn likely_selector(draft: &Draft) -> Option<String> {
    let usable =
        draft.layers.iter().filter(|(layer, content)| things_in(layer, content).any(|thing| thing.sort != Sort::Point));
    let likely = usable.min_by_key(|(layer, content)| (layer.0.has_parallax, !matches!(content, Content::Cells(..))));
    likely.map(|(layer, _)| layer_selector(layer))
}

fn layer_selector(layer: &Layer) -> String {
    format!("layer:{}", layer.name())
}

fn property_selectors<'a>(thing: &Thing<'a>) -> impl Iterator<Item = String> + use<'a> {
    let properties = thing.labels().flat_map(|label| label.properties.entries()).take(MAX_PROPERTIES);
    properties.filter(|(_, value)| value.as_bool() == Some(true)).map(|(name, _)| format!("property:{name}"))
}

fn value_selector(thing: &Thing) -> Option<String> {
    let Sort::Value(number) = thing.sort else { return None };
    Some(if thing.class.is_empty() { format!("value:{number}") } else { format!("value:{}", thing.label.class) })
}
