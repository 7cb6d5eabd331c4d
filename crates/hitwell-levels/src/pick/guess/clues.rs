//! What the file says about each thing: its properties, tags, class and name, and then those of its layer and groups.

use super::words::{self, Meaning, Reading};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Label, Layer, Properties, Value};
use crate::pick::term::{Field, Term};
use crate::pick::{Sort, Thing};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

/// Properties whose value says what a thing is.
const KIND_PROPERTIES: [&str; 8] = ["type", "kind", "class", "tag", "tags", "category", "tiletype", "tile_type"];
/// A property such as `collision_layer` or `colliderWidth` sets up collision, and does not turn it on.
const SETTINGS: [&str; 8] = ["layer", "mask", "group", "width", "height", "offset", "radius", "size"];
const PASSABLE_SENSORS: [&str; 4] = ["sensor", "trigger", "ladder", "climb"];
const MAX_PROPERTY_CLUES: usize = 16;
const MAX_VALUE_BYTES: usize = 64;

/// One thing that the file says, and the selector's term that picks what it is said of.
pub(super) struct Clue {
    pub meaning: Meaning,
    pub origin: Origin,
    pub term: Term,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Property,
    /// A property with no value, which some engines take for true.
    BlankProperty,
    /// The thing's own tag, class, name or identifier.
    Own,
    /// The name or class of its layer or of a group.
    Layer,
}

/// Reads what many things share only once.
#[derive(Default)]
pub(super) struct Reader {
    properties: BTreeMap<usize, Vec<Rc<Clue>>>,
    layers: BTreeMap<usize, Option<Rc<Clue>>>,
}

impl Reader {
    /// The most specific first.
    pub fn clues(&mut self, thing: &Thing, budget: &mut Budget) -> Result<Vec<Rc<Clue>>> {
        budget.spend_steps(16 * thing.cost())?;
        let mut clues = Vec::new();
        for label in thing.shape.map(|(_, label)| label).into_iter().chain([thing.label]) {
            self.add_properties(label, thing, &mut clues, budget)?;
            clues.extend(own_clues(label, thing.sort).map(Rc::new));
        }
        for layer in thing.layer.lineage() {
            self.add_properties(&layer.0.label, thing, &mut clues, budget)?;
            clues.extend(self.layers.entry(layer.0.index).or_insert_with(|| layer_clue(layer).map(Rc::new)).clone());
        }
        Ok(clues)
    }

    fn add_properties(
        &mut self,
        label: &Label,
        thing: &Thing,
        clues: &mut Vec<Rc<Clue>>,
        budget: &mut Budget,
    ) -> Result<()> {
        for (identity, table) in label.properties.tables() {
            let found = match self.properties.entry(identity) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(property_clues(&table, budget)?),
            };
            for clue in found {
                budget.spend_steps(clue.term.cost(thing))?;
                // A nearer property of the same name may override it.
                if clue.term.holds(thing) {
                    clues.push(clue.clone());
                }
            }
        }
        Ok(())
    }
}

fn property_clues(table: &Properties, budget: &mut Budget) -> Result<Vec<Rc<Clue>>> {
    let leaves = table.leaves();
    budget.spend_steps(table.weight() + leaves.iter().map(|(path, _)| path.len()).sum::<usize>())?;
    let found = leaves.iter().filter_map(|(path, value)| property_clue(path, value));
    let mut found: Vec<_> = found.take(MAX_PROPERTY_CLUES).map(Rc::new).collect();
    // Of one thing's properties, one that makes it solid counts for the most.
    found.sort_by_key(|clue| clue.meaning != Meaning::Collision);
    Ok(found)
}

fn own_clues(label: &Label, sort: Sort) -> impl Iterator<Item = Clue> {
    let class = match sort {
        Sort::Art => None,
        Sort::Value(_) => Some((Field::Value, "identifier", &label.class)),
        _ => Some((Field::Class, "class", &label.class)),
    };
    let tags =
        label.tags.iter().map(move |tag| (Field::Tag, if let Sort::Value(_) = sort { "group" } else { "tag" }, tag));
    // A value is more specific than its group, but an entity's tags are there to say what its name does not.
    let (first, last) = if let Sort::Value(_) = sort { (class, None) } else { (None, class) };
    let names = first.into_iter().chain(tags).chain(last).chain([(Field::Name, "name", &label.name)]);
    names.filter_map(move |(field, what, text)| {
        let is_object = matches!(sort, Sort::Object | Sort::Point) && field != Field::Tag;
        let Reading { meaning, word } = if is_object { words::read_object(text) } else { words::read(text) }?;
        let reason = format!("its {what} has the word \"{word}\"");
        Some(Clue { meaning, origin: Origin::Own, term: Term::new(field, text), reason })
    })
}

fn layer_clue(layer: &Layer) -> Option<Clue> {
    let clue =
        |meaning, reason| Clue { meaning, origin: Origin::Layer, term: Term::new(Field::Layer, layer.name()), reason };
    if layer.0.has_parallax {
        return Some(clue(Meaning::Backdrop, "it has parallax".to_owned()));
    }
    [("class", layer.class()), ("name", layer.name())].into_iter().find_map(|(what, text)| {
        words::read(text).map(|Reading { meaning, word }| clue(meaning, format!("its {what} has the word \"{word}\"")))
    })
}

fn property_clue(path: &str, value: &Value) -> Option<Clue> {
    let name = path.rsplit('.').next().unwrap_or(path);
    let (named, name) = (words::read(name).map(|reading| reading.meaning), name.to_lowercase());
    let text = match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        _ => value.as_text().filter(|text| text.len() <= MAX_VALUE_BYTES)?.trim().to_owned(),
    };
    let is_switch = matches!(named, Some(Meaning::Collision | Meaning::Passable | Meaning::OneWay))
        && !SETTINGS.iter().any(|setting| name.ends_with(setting));
    let (meaning, origin) = match text.to_lowercase().as_str() {
        // Spikes that are also marked solid both block and hurt.
        "true" if named? == Meaning::Sensor && !PASSABLE_SENSORS.iter().any(|word| name.contains(word)) => {
            (Meaning::Region, Origin::Property)
        }
        "true" => (when_true(named?)?, Origin::Property),
        "false" => (when_false(named?, &name)?, Origin::Property),
        "1" | "yes" | "full" | "all" if is_switch => (named?, Origin::Property),
        "0" | "no" | "none" if is_switch => (when_false(named?, &name)?, Origin::Property),
        "" if is_switch && named == Some(Meaning::Collision) => (Meaning::Collision, Origin::BlankProperty),
        "static" if name.starts_with("body") || is_switch => (Meaning::Collision, Origin::Property),
        // The game must make what moves.
        "dynamic" if name.starts_with("body") => (Meaning::Passable, Origin::Property),
        _ if is_switch || KIND_PROPERTIES.contains(&name.as_str()) => {
            (when_true(words::read(&text)?.meaning)?, Origin::Property)
        }
        _ => return None,
    };
    let what = match meaning {
        Meaning::Passable => "not solid",
        Meaning::OneWay => "one-way",
        Meaning::Sensor | Meaning::Region => "a sensor",
        Meaning::Platform => "a platform",
        Meaning::Ground => "ground",
        _ => "solid",
    };
    let written = if value.as_bool() == Some(true) { path.to_owned() } else { format!("{path}={text}") };
    Some(Clue {
        meaning,
        origin,
        term: Term::new(Field::Property, &written),
        reason: format!("the property marks it {what}"),
    })
}

fn when_true(meaning: Meaning) -> Option<Meaning> {
    use Meaning::{Collision, Ground, OneWay, Passable, Platform, Region, Sensor, Wall};
    match meaning {
        Wall => Some(Collision),
        Passable | OneWay | Sensor | Collision | Platform | Region | Ground => Some(meaning),
        _ => None,
    }
}

/// What is not walkable is solid, but what is not `fake` or `noCollision` may be anything.
fn when_false(meaning: Meaning, name: &str) -> Option<Meaning> {
    match meaning {
        Meaning::Collision => Some(Meaning::Passable),
        Meaning::Passable if name.ends_with("able") && !name.contains("colli") => Some(Meaning::Collision),
        _ => None,
    }
}
