//! Guesses selectors from the names and properties that people tend to use.
//!
//! Each thing is judged by itself, and gives the plainest selector that says why. Where such a selector
//! would pick more than was meant, it gains the exceptions that make it exact.

use super::term::{self, Field, Term, reads_as};
use super::{Rules, Sort, Thing, things};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Draft, Label, Layer, composed};
use crate::options::{Role, Selector};
use std::collections::{BTreeMap, BTreeSet};

const SOLID_PROPERTIES: [&str; 8] =
    ["solid", "collides", "collide", "collidable", "collision", "collider", "blocked", "blocking"];
const SOLID_LAYERS: [&str; 7] = ["collision", "collider", "solid", "blocking", "blocked", "wall", "obstacle"];
const SOLID_CLASSES: [&str; 6] = ["wall", "solid", "platform", "ground", "collision", "collider"];
/// In a top-down map these are what one walks on, so they count only if nothing else is solid.
const GROUND_LAYERS: [&str; 4] = ["platform", "ground", "terrain", "main"];
const SCENERY_LAYERS: [&str; 7] = ["background", "foreground", "decoration", "decor", "deco", "detail", "non"];
const SENSORS: [&str; 10] = ["trigger", "sensor", "zone", "ladder", "water", "spike", "hazard", "coin", "door", "exit"];

/// How far down the list of signs the guess has to go to find anything solid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Marked,
    Ground,
    LastResort,
}

/// A selector's first term, and the reason for it.
#[derive(Clone)]
struct Clue {
    term: Term,
    reason: String,
}

/// What a layer's name and those of its groups say.
#[derive(Clone, Default)]
struct LayerClues {
    sensor: Option<Clue>,
    one_way: Option<Clue>,
    solid: Option<Clue>,
    ground: Option<Clue>,
    /// The layer or group that makes it scenery.
    scenery: Option<Term>,
}

pub(super) fn add_rules(rules: &mut Rules, draft: &Draft, budget: &mut Budget) -> Result<()> {
    let mut layers: Vec<LayerClues> = Vec::new();
    for (layer, _) in &draft.layers {
        budget.spend_points(4 + layer.lineage().map(|layer| layer.name().len()).sum::<usize>() / 32)?;
        let inherited = layer.group().map(|group| layers[group.0.index].clone()).unwrap_or_default();
        layers.push(read_layer(layer, inherited));
    }
    let things =
        || things(draft).filter(|thing| thing.sort != Sort::Point).map(|thing| (&layers[thing.layer.0.index], thing));

    let mut surest = Sign::LastResort;
    for (layer, thing) in things() {
        budget.spend_steps(
            16 * thing.cost() + thing.labels().map(|label| label.properties.entries().count()).sum::<usize>(),
        )?;
        let true_names = thing.labels().flat_map(|label| true_properties(label).map(str::len));
        budget.spend_steps(true_names.sum())?;
        if let (Some((sign, _)), None) = (solid(&thing, layer), sensor(&thing, layer)) {
            surest = surest.min(sign);
        }
    }
    let judge = |thing: &Thing, layer: &LayerClues| {
        let solid = || solid(thing, layer).filter(|(sign, _)| *sign == surest).map(|(_, clue)| (Role::Solid, clue));
        let one_way = || one_way(thing, layer).map(|clue| (Role::OneWay, clue));
        sensor(thing, layer).map(|clue| (Role::Sensor, clue)).or_else(one_way).or_else(solid)
    };

    let (mut plain, mut clues, mut known, mut roles) = (Rules::default(), Vec::new(), BTreeSet::new(), Vec::new());
    for (layer, thing) in things() {
        let verdict = judge(&thing, layer);
        roles.push(verdict.as_ref().map(|(role, _)| *role));
        if let Some((role, clue)) =
            verdict.filter(|(role, clue)| known.insert((*role, clue.term.field, clue.term.key.clone())))
        {
            plain.add(role, vec![clue.term.clone()], Selector::new(""), None);
            clues.push((role, clue, BTreeMap::new()));
        }
    }
    for ((layer, thing), meant) in things().zip(roles) {
        budget.spend_steps(plain.cost(&thing))?;
        for index in plain.matching(&thing) {
            let (role, _, exceptions) = &mut clues[index];
            if Some(*role) > meant {
                let exception = exception(&thing, layer);
                exceptions.entry((exception.field, exception.key.clone())).or_insert(exception.negated());
            }
        }
    }
    clues.sort_by_key(|(role, ..)| *role);
    for (role, clue, exceptions) in clues {
        let terms: Vec<Term> = std::iter::once(clue.term).chain(exceptions.into_values()).collect();
        let selector = Selector::new(term::write(&terms));
        rules.add(role, terms, selector, Some(clue.reason));
    }
    Ok(())
}

fn read_layer(layer: &Layer, group: LayerClues) -> LayerClues {
    let (words, term) = (words(layer.name()), Term::new(Field::Layer, layer.name()));
    let clue = |word: Option<&str>, more: &str| {
        word.map(|word| Clue { term: term.clone(), reason: format!("its name has the word \"{word}\"{more}") })
    };
    let is_scenery = layer.0.has_parallax || find(&words, &SCENERY_LAYERS).is_some();
    LayerClues {
        sensor: group.sensor.or(clue(find(&words, &SENSORS), "")),
        one_way: group.one_way.or(clue(says_one_way(&words).then_some("one way"), "")),
        solid: group.solid.or(clue(find(&words, &SOLID_LAYERS), "")),
        ground: group.ground.or(clue(find(&words, &GROUND_LAYERS), ", and nothing else is marked solid")),
        scenery: group.scenery.or(is_scenery.then(|| term.clone())),
    }
}

fn sensor(thing: &Thing, layer: &LayerClues) -> Option<Clue> {
    layer.sensor.clone().or_else(|| own_word(thing, |words| find(words, &SENSORS)))
}

fn one_way(thing: &Thing, layer: &LayerClues) -> Option<Clue> {
    let by_property = || {
        let mut terms = (thing.labels().flat_map(true_properties))
            .filter(|name| says_one_way(&words(name)))
            .map(|name| Term::new(Field::Property, name));
        terms.find(|term| term.holds(thing)).map(|term| Clue { term, reason: "the property says \"one way\"".into() })
    };
    let by_word = || own_word(thing, |words| says_one_way(words).then_some("one way"));
    layer.one_way.clone().or_else(by_word).or_else(by_property)
}

fn solid(thing: &Thing, layer: &LayerClues) -> Option<(Sign, Clue)> {
    let clue = |field: Field, name: &str, reason: &str| Clue { term: Term::new(field, name), reason: reason.into() };
    match marking(thing) {
        Some((term, true)) => return Some((Sign::Marked, Clue { term, reason: "the property marks it solid".into() })),
        Some((_, false)) => return None,
        None if layer.scenery.is_some() => return None,
        None => {}
    }
    let has_solid_class = thing.sort == Sort::Object && SOLID_CLASSES.iter().any(|word| is_form_of(&thing.class, word));
    let by_class =
        || has_solid_class.then(|| clue(Field::Class, &thing.label.class, "objects of this class are usually solid"));
    let last_resort = || match thing.sort {
        Sort::Value(_) => {
            Some(clue(Field::Layer, thing.layer.name(), "it is an IntGrid layer, and nothing is marked solid"))
        }
        _ => {
            thing.has_shapes.then(|| clue(Field::Shapes, "", "they have collision shapes, and nothing is marked solid"))
        }
    };
    (layer.solid.clone().or_else(by_class).map(|clue| (Sign::Marked, clue)))
        .or_else(|| layer.ground.clone().map(|clue| (Sign::Ground, clue)))
        .or_else(|| last_resort().map(|clue| (Sign::LastResort, clue)))
}

/// The nearest property that says whether a thing is solid, and what it says.
fn marking(thing: &Thing) -> Option<(Term, bool)> {
    thing.labels().find_map(|label| {
        let saying = |wanted: bool| {
            let mut found = SOLID_PROPERTIES.iter().filter_map(|key| label.properties.find(key));
            found.find(|(_, value)| value.as_bool() == Some(wanted)).map(|(name, _)| name)
        };
        let is_static = label.properties.find("bodytype").filter(|(_, value)| reads_as(value, "static"));
        let said = [
            saying(true).map(|name| (name.to_owned(), true)),
            is_static.map(|(name, _)| (format!("{name}=static"), true)),
            saying(false).map(|name| (format!("{name}=false"), false)),
        ];
        let mut terms =
            said.into_iter().flatten().map(|(text, is_solid)| (Term::new(Field::Property, &text), is_solid));
        terms.find(|(term, _)| term.holds(thing))
    })
}

/// Why a thing is not what a selector that picks it would make it.
fn exception(thing: &Thing, layer: &LayerClues) -> Term {
    match marking(thing) {
        Some((term, false)) => term,
        _ => layer.scenery.clone().unwrap_or_else(|| Term::new(Field::Layer, thing.layer.name())),
    }
}

/// A word in the thing's own class, identifier or name.
fn own_word(thing: &Thing, find: impl Fn(&[String]) -> Option<&'static str>) -> Option<Clue> {
    let class = if let Sort::Value(_) = thing.sort { (Field::Value, "identifier") } else { (Field::Class, "class") };
    [(class, &thing.label.class), ((Field::Name, "name"), &thing.label.name)].into_iter().find_map(
        |((field, what), text)| {
            let word = find(&words(text))?;
            Some(Clue { term: Term::new(field, text), reason: format!("its {what} has the word \"{word}\"") })
        },
    )
}

fn true_properties(label: &Label) -> impl Iterator<Item = &str> {
    label.properties.entries().filter(|(_, value)| value.as_bool() == Some(true)).map(|(name, _)| name)
}

/// Splits at separators, digits and changes of case: `BGWalls_2x` is bg, walls and x.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = composed(name).chars().collect();
    let mut words: Vec<String> = Vec::new();
    for (index, letter) in letters.iter().enumerate().filter(|(_, letter)| letter.is_alphabetic()) {
        let before = index.checked_sub(1).map_or(' ', |index| letters[index]);
        let is_followed_by_lower = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        let starts_word =
            !before.is_alphabetic() || letter.is_uppercase() && (!before.is_uppercase() || is_followed_by_lower);
        match words.last_mut() {
            Some(word) if !starts_word => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}

fn find(words: &[String], wanted: &[&'static str]) -> Option<&'static str> {
    wanted.iter().copied().find(|wanted| words.iter().any(|word| is_form_of(word, wanted)))
}

fn is_form_of(word: &str, singular: &str) -> bool {
    matches!(word.strip_prefix(singular), Some("" | "s"))
}

fn says_one_way(words: &[String]) -> bool {
    find(words, &["oneway"]).is_some() || words.windows(2).any(|pair| pair[0] == "one" && is_form_of(&pair[1], "way"))
}
