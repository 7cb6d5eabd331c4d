//! The selectors of a load, filed by name so that a thing is tried only against those that could pick it.

use super::term::{self, Field, Term};
use super::{Sort, Thing};
use crate::model::Tile;
use crate::options::{Role, Selector};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A selector that was given or guessed, and how much it decided.
#[derive(Clone, Debug)]
pub struct Pick {
    role: Role,
    selector: Selector,
    reason: Option<String>,
    is_weak: bool,
    terms: Vec<Term>,
    cells: u64,
    objects: u64,
}

impl Pick {
    pub(super) fn given(role: Role, terms: Vec<Term>, selector: Selector) -> Pick {
        Pick { role, selector, reason: None, is_weak: false, terms, cells: 0, objects: 0 }
    }

    pub(super) fn guessed(role: Role, terms: Vec<Term>, reason: String, is_weak: bool) -> Pick {
        let selector = Selector::new(term::write(&terms));
        Pick { reason: Some(reason), is_weak, ..Pick::given(role, terms, selector) }
    }

    pub(super) fn counting(self, cells: u64, objects: u64) -> Pick {
        Pick { cells, objects, ..self }
    }

    fn can_pick_art(&self) -> bool {
        self.terms.iter().any(|term| term.is_wanted && matches!(term.field, Field::Tag | Field::Tile))
    }

    /// What it makes of what it picks.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Its text, ready to pass to [`Options`](crate::Options).
    pub fn selector(&self) -> &str {
        &self.selector.text
    }

    /// Why the guess chose it, in words for people. `None` if it was given.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// Whether it was guessed from little evidence. [`Map::alternatives`](crate::Map::alternatives) has what else
    /// might be meant.
    pub fn is_weak(&self) -> bool {
        self.is_weak
    }

    /// How many cells it decided. A cell that several selectors pick counts for only one, unless they pick different
    /// shapes of it.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// How many objects it gave a collider.
    pub fn objects(&self) -> u64 {
        self.objects
    }
}

/// What a thing becomes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub role: Role,
    pub layers: Option<u64>,
    pub mask: Option<u64>,
    /// The pick that decided it.
    pub pick: usize,
    /// The one shape of a tile that it is about.
    pub shape: Option<PickedShape>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PickedShape {
    pub index: usize,
    /// Whether it has a class and was picked apart from its tile, so that its class stands for the tile's.
    pub gives_class: bool,
}

impl Verdict {
    pub fn class_of<'a>(&self, tile: Tile<'a>) -> &'a Arc<str> {
        let shape = self.shape.filter(|shape| shape.gives_class);
        shape.map_or(&tile.label.class, |shape| &tile.shapes()[shape.index].label.class)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    picks: Vec<Pick>,
    /// By a name that one of their terms asks for.
    filed: BTreeMap<String, Vec<usize>>,
    /// Those that no name leads to.
    unfiled: Vec<usize>,
}

impl Rules {
    pub fn picks(&self) -> &[Pick] {
        &self.picks
    }

    pub fn can_pick_art(&self) -> bool {
        self.picks.iter().any(Pick::can_pick_art)
    }

    pub(super) fn add(&mut self, pick: Pick) {
        // Selectors tend to go from the general to the particular, so the last name is shared by the fewest things.
        let is_name =
            |term: &&Term| term.is_wanted && !matches!(term.field, Field::Property | Field::Shapes | Field::Tile);
        match pick.terms.iter().rfind(is_name) {
            Some(term) => self.filed.entry(term.key.clone()).or_default().push(self.picks.len()),
            None => self.unfiled.push(self.picks.len()),
        }
        self.picks.push(pick);
    }

    /// What becomes of each piece of a thing that is picked.
    pub fn judge_pieces(&self, whole: &Thing) -> Vec<Verdict> {
        let is_in_pieces = whole.tile.is_some_and(|tile| tile.has_labelled_shapes());
        if !is_in_pieces {
            return self.judge(whole).into_iter().collect();
        }
        let as_whole = self.matching(whole);
        let judge = |piece: Thing| {
            let matching = self.matching(&piece);
            let gives_class = !piece.shape_class.is_empty() && matching.iter().any(|it| !as_whole.contains(it));
            let (verdict, (index, _)) = (self.decide(matching)?, piece.shape?);
            Some(Verdict { shape: Some(PickedShape { index, gives_class }), ..verdict })
        };
        whole.pieces().filter_map(judge).collect()
    }

    pub(super) fn judge(&self, thing: &Thing) -> Option<Verdict> {
        self.decide(self.matching(thing))
    }

    /// The highest role wins. Within it, the last selector that sets layers or a mask decides those.
    fn decide(&self, mut matching: Vec<usize>) -> Option<Verdict> {
        let role = matching.iter().map(|index| self.picks[*index].role).max()?;
        matching.retain(|index| self.picks[*index].role == role);
        let latest_first = || matching.iter().rev().map(|index| (*index, &self.picks[*index].selector));
        let sets_something = latest_first().find(|(_, selector)| selector.layers.or(selector.mask).is_some());
        Some(Verdict {
            role,
            layers: latest_first().find_map(|(_, selector)| selector.layers),
            mask: latest_first().find_map(|(_, selector)| selector.mask),
            pick: sets_something.map_or(matching[0], |(index, _)| index),
            shape: None,
        })
    }

    /// Counts a tile or an object once for each pick that decided any of it.
    pub fn credit(&mut self, verdicts: impl Iterator<Item = Verdict>, cells: u64, objects: u64) {
        for pick in verdicts.map(|verdict| verdict.pick).collect::<BTreeSet<_>>() {
            self.picks[pick].cells += cells;
            self.picks[pick].objects += objects;
        }
    }

    /// About how many steps it takes to judge a thing.
    pub fn cost(&self, thing: &Thing) -> usize {
        let terms = self.candidates(thing).into_iter().flat_map(|index| &self.picks[index].terms);
        thing.cost() + terms.map(|term| term.cost(thing)).sum::<usize>()
    }

    /// In the order in which they were added.
    pub(super) fn matching(&self, thing: &Thing) -> Vec<usize> {
        let mut found = self.candidates(thing);
        found.retain(|index| thing.sort != Sort::Art || self.picks[*index].can_pick_art());
        found.retain(|index| self.picks[*index].terms.iter().all(|term| term.holds(thing)));
        found.sort_unstable();
        found.dedup();
        found
    }

    fn candidates(&self, thing: &Thing) -> Vec<usize> {
        let number = if let Sort::Value(number) = thing.sort { Some(number.to_string()) } else { None };
        let keys = thing.layer.lineage().map(|layer| &layer.0.key).chain([&thing.name, &thing.class]).chain(&number);
        let keys = keys.chain(&thing.tags).chain(thing.shape.map(|_| &thing.shape_class));
        keys.filter_map(|key| self.filed.get(key)).flatten().chain(&self.unfiled).copied().collect()
    }
}
