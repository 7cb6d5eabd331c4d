//! The selectors of a load, filed by name so that a thing is tried only against those that could pick it.

use super::term::{Field, Term};
use super::{Sort, Thing};
use crate::options::{Role, Selector};
use std::collections::BTreeMap;

/// A selector that was given or guessed, and how much it decided.
#[derive(Clone, Debug)]
pub struct Pick {
    role: Role,
    selector: Selector,
    reason: Option<String>,
    terms: Vec<Term>,
    cells: u64,
    objects: u64,
}

impl Pick {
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

    /// How many cells it decided. A cell that several selectors pick counts for only one.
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

    pub(super) fn add(&mut self, role: Role, terms: Vec<Term>, selector: Selector, reason: Option<String>) {
        match terms.iter().find(|term| term.is_wanted && !matches!(term.field, Field::Property | Field::Shapes)) {
            Some(term) => self.filed.entry(term.key.clone()).or_default().push(self.picks.len()),
            None => self.unfiled.push(self.picks.len()),
        }
        self.picks.push(Pick { role, selector, reason, terms, cells: 0, objects: 0 });
    }

    /// The highest role wins. Within it, the last selector that sets layers or a mask decides those.
    pub fn judge(&self, thing: &Thing) -> Option<Verdict> {
        let mut matching = self.matching(thing);
        let role = matching.iter().map(|index| self.picks[*index].role).max()?;
        matching.retain(|index| self.picks[*index].role == role);
        let latest_first = || matching.iter().rev().map(|index| (*index, &self.picks[*index].selector));
        let sets_something = latest_first().find(|(_, selector)| selector.layers.or(selector.mask).is_some());
        Some(Verdict {
            role,
            layers: latest_first().find_map(|(_, selector)| selector.layers),
            mask: latest_first().find_map(|(_, selector)| selector.mask),
            pick: sets_something.map_or(matching[0], |(index, _)| index),
        })
    }

    pub fn credit(&mut self, verdict: Verdict, cells: u64, objects: u64) {
        self.picks[verdict.pick].cells += cells;
        self.picks[verdict.pick].objects += objects;
    }

    /// About how many steps it takes to judge a thing.
    pub fn cost(&self, thing: &Thing) -> usize {
        (1 + self.candidates(thing).iter().map(|index| self.picks[*index].terms.len()).sum::<usize>()) * thing.cost()
    }

    /// In the order in which they were added.
    pub(super) fn matching(&self, thing: &Thing) -> Vec<usize> {
        let mut found = self.candidates(thing);
        found.retain(|index| self.picks[*index].terms.iter().all(|term| term.holds(thing)));
        found.sort_unstable();
        found.dedup();
        found
    }

    fn candidates(&self, thing: &Thing) -> Vec<usize> {
        let number = if let Sort::Value(number) = thing.sort { Some(number.to_string()) } else { None };
        let keys = thing.layer.lineage().map(|layer| &layer.0.key).chain([&thing.name, &thing.class]).chain(&number);
        keys.filter_map(|key| self.filed.get(key)).flatten().chain(&self.unfiled).copied().collect()
    }
}
