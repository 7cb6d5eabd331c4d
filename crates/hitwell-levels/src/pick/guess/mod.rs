//! Guesses selectors by weighing the evidence in a file, the most specific first.
//!
//! `clues` gathers what is said of each thing, in the vocabulary of `words`. What is said outright decides at once.
//! Names that only suggest something are tried against the `layout` in `weigh`, and `fallback` has what is left to go
//! by if nothing is solid even then. `write` turns the outcome into selectors.

mod clues;
mod fallback;
mod layout;
mod scales;
mod weigh;
mod words;
mod write;

use super::term::Term;
use super::{Pick, Rules, Sort, Thing, things_in};
use crate::budget::Budget;
use crate::error::{Result, listed};
use crate::model::{Content, Draft};
use crate::options::Role;
use clues::{Clue, Origin, Reader};
use scales::Scales;
use std::rc::Rc;
use words::Meaning;

/// What a thing takes while it is weighed, besides its clues, in points of shapes.
const ITEM_POINTS: usize = 4;

/// A thing, with what is said of it and what has been made of that.
struct Item<'a> {
    thing: Thing<'a>,
    /// The place of its layer in the draft, and its own place in that layer's palette or among its objects.
    content: usize,
    place: usize,
    /// How many cells hold it. An object has none.
    cells: u64,
    clues: Vec<Rc<Clue>>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Undecided,
    /// It gets no collider.
    Open,
    /// It is picked by the [`Choice`] at this place.
    Chosen(usize),
}

/// A selector that was weighed, before it is narrowed to just the things that it is meant for.
struct Choice {
    role: Role,
    terms: Vec<Term>,
    reason: String,
    strength: Strength,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// A property, or a word such as "collision", says so outright.
    Stated,
    Likely,
    Weak,
    /// There was nothing else to go by.
    LastResort,
}

/// Adds the guessed selectors to the given ones, and returns those that were weighed and left out.
pub(super) fn add_rules(rules: &mut Rules, draft: &mut Draft, budget: &mut Budget) -> Result<Vec<Pick>> {
    let mut scales = Scales::new(draft, gather(draft, budget)?);
    scales.weigh();
    if !rules.picks().iter().any(|pick| pick.role() == Role::Solid) {
        scales.fall_back();
    }
    let (picks, alternatives) = (write::picks(&scales.items, &scales.choices, budget)?, scales.alternatives());
    if scales.choices.iter().any(|choice| choice.strength == Strength::LastResort) {
        let chosen = listed(picks.iter().filter(|pick| pick.is_weak()).map(Pick::selector));
        let others = listed(alternatives.iter().map(Pick::selector));
        let others =
            if alternatives.is_empty() { String::new() } else { format!(". Others that might be meant: {others}") };
        draft.warnings.add(format!("no walls or ground are marked solid, so {chosen} is a weak guess{others}"));
    }
    picks.into_iter().for_each(|pick| rules.add(pick));
    Ok(alternatives)
}

fn gather<'a>(draft: &'a Draft, budget: &mut Budget) -> Result<Vec<Item<'a>>> {
    let (mut reader, mut items) = (Reader::default(), Vec::new());
    for (index, (layer, content)) in draft.layers.iter().enumerate() {
        for (place, thing) in things_in(layer, content) {
            let clues = reader.clues(&thing, budget)?;
            budget.spend_points(ITEM_POINTS + clues.len() / 2 + thing.cost() / 8)?;
            let cells = if let Content::Cells(cells, _) = content { cells.palette[place].1 } else { 0 };
            let state = if thing.sort == Sort::Point { State::Open } else { State::Undecided };
            items.push(Item { thing, content: index, place, cells, clues, state });
        }
    }
    Ok(items)
}

impl Item<'_> {
    /// The most specific clue with one of these meanings.
    fn clue(&self, meanings: &[Meaning]) -> Option<&Rc<Clue>> {
        // The name of a layer of LDtk's tiles says what they are a picture of.
        let counts = |clue: &&Rc<Clue>| self.thing.sort != Sort::Art || clue.origin == Origin::Own;
        self.clues.iter().filter(counts).find(|clue| meanings.contains(&clue.meaning))
    }

    fn own_meaning(&self) -> Option<Meaning> {
        self.clues.iter().find(|clue| clue.origin != Origin::Layer).map(|clue| clue.meaning)
    }

    fn layer_says(&self, meanings: &[Meaning]) -> bool {
        self.clues.iter().any(|clue| clue.origin == Origin::Layer && meanings.contains(&clue.meaning))
    }

    /// Whether it is an outline or an entity, which unlike a tile is not there to be looked at.
    fn is_outline(&self) -> bool {
        self.thing.sort == Sort::Object && self.thing.tile.is_none()
    }

    fn is_value(&self) -> bool {
        matches!(self.thing.sort, Sort::Value(_))
    }

    fn is_nameless(&self) -> bool {
        self.thing.name.is_empty() && self.thing.class.is_empty()
    }

    /// How much of its layer it is: its cells, or one object.
    fn weight(&self) -> u64 {
        self.cells.max(1)
    }
}
