//! Guesses selectors from the names and properties that people tend to use.
//!
//! Each thing is judged by itself, and gives the plainest selector that says why. Where such a selector
//! would pick more than was meant, it gains the exceptions that make it exact.

use super::term::{self, Field, Term, reads_as};
use super::words::{find, is_form_of, says_one_way, words};
use super::{Rules, Sort, Thing, things};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Draft, Label, Layer};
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

/// A guessed selector: what it makes of things, its first term, and the terms that keep it from picking too much.
struct Guess {
    role: Role,
    clue: Clue,
    exceptions: BTreeMap<(Field, String), Term>,
}

/// A map, with what the name of each of its layers says.
struct Survey<'a> {
    draft: &'a Draft,
    layers: Vec<LayerClues>,
}

pub(super) fn add_rules(rules: &mut Rules, draft: &Draft, budget: &mut Budget) -> Result<()> {
    let survey = Survey::new(draft, budget)?;
    let (mut guesses, meant) = survey.plain_guesses(survey.surest_sign(budget)?);
    survey.add_exceptions(&mut guesses, &meant, budget)?;
    guesses.sort_by_key(|guess| guess.role);
    for Guess { role, clue, exceptions } in guesses {
        let terms: Vec<Term> = std::iter::once(clue.term).chain(exceptions.into_values()).collect();
        let selector = Selector::new(term::write(&terms));
        rules.add(role, terms, selector, Some(clue.reason));
    }
    Ok(())
}

impl<'a> Survey<'a> {
    fn new(draft: &'a Draft, budget: &mut Budget) -> Result<Survey<'a>> {
        let mut layers: Vec<LayerClues> = Vec::new();
        for (layer, _) in &draft.layers {
            budget.spend_points(4 + layer.lineage().map(|layer| layer.name().len()).sum::<usize>() / 32)?;
            let inherited = layer.group().map(|group| layers[group.0.index].clone()).unwrap_or_default();
            layers.push(read_layer(layer, inherited));
        }
        Ok(Survey { draft, layers })
    }

    /// All that could have a collider.
    fn things(&self) -> impl Iterator<Item = (&LayerClues, Thing<'a>)> {
        let sized = things(self.draft).filter(|thing| thing.sort != Sort::Point);
        sized.map(|thing| (&self.layers[thing.layer.0.index], thing))
    }

    fn surest_sign(&self, budget: &mut Budget) -> Result<Sign> {
        let mut surest = Sign::LastResort;
        for (layer, thing) in self.things() {
            let properties: usize = thing.labels().map(|label| label.properties.entries().count()).sum();
            budget.spend_steps(16 * thing.cost() + properties)?;
            budget.spend_steps(thing.labels().flat_map(true_properties).map(str::len).sum())?;
            if let (Some((sign, _)), None) = (solid(&thing, layer), sensor(&thing, layer)) {
                surest = surest.min(sign);
            }
        }
        Ok(surest)
    }

    /// A guess for each different clue, and the role that each thing is meant to have.
    fn plain_guesses(&self, surest: Sign) -> (Vec<Guess>, Vec<Option<Role>>) {
        let (mut guesses, mut meant, mut known) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (layer, thing) in self.things() {
            let verdict = judge(&thing, layer, surest);
            meant.push(verdict.as_ref().map(|(role, _)| *role));
            if let Some((role, clue)) = verdict
                && known.insert((role, clue.term.field, clue.term.key.clone()))
            {
                guesses.push(Guess { role, clue, exceptions: BTreeMap::new() });
            }
        }
        (guesses, meant)
    }

    fn add_exceptions(&self, guesses: &mut [Guess], meant: &[Option<Role>], budget: &mut Budget) -> Result<()> {
        let mut plain = Rules::default();
        for guess in &*guesses {
            plain.add(guess.role, vec![guess.clue.term.clone()], Selector::new(""), None);
        }
        for ((layer, thing), meant) in self.things().zip(meant) {
            budget.spend_steps(plain.cost(&thing))?;
            for index in plain.matching(&thing) {
                let guess = &mut guesses[index];
                if Some(guess.role) > *meant {
                    let exception = exception(&thing, layer);
                    guess.exceptions.entry((exception.field, exception.key.clone())).or_insert(exception.negated());
                }
            }
        }
        Ok(())
    }
}

fn judge(thing: &Thing, layer: &LayerClues, surest: Sign) -> Option<(Role, Clue)> {
    let solid = || solid(thing, layer).filter(|(sign, _)| *sign == surest).map(|(_, clue)| (Role::Solid, clue));
    let one_way = || one_way(thing, layer).map(|clue| (Role::OneWay, clue));
    sensor(thing, layer).map(|clue| (Role::Sensor, clue)).or_else(one_way).or_else(solid)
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
