//! Turns the pairs that have begun or ceased to overlap into events, and keeps who overlaps whom.

mod event;
mod report;
#[cfg(test)]
mod tests;

pub use event::Event;

use crate::broad_phase::{Difference, Pair, PairFinder, PairSet, Scratch};
use crate::store::Store;
use std::sync::OnceLock;

/// Who overlapped at the last tick.
#[derive(Clone, Default)]
pub(crate) struct Overlaps {
    finder: PairFinder,
    /// Only kept up once somebody has asked for it.
    by_collider: OnceLock<PairSet>,
    difference: Scratch<Difference>,
}

impl Overlaps {
    /// For a store that has just been read.
    pub fn from_pairs(pairs: Vec<Pair>) -> Overlaps {
        Overlaps { finder: PairFinder::from_pairs(pairs), ..Overlaps::default() }
    }

    /// In order, each once. This is all that is saved or hashed.
    pub fn to_pairs(&self) -> Vec<Pair> {
        let mut pairs = self.finder.to_pairs();
        pairs.sort_unstable();
        pairs
    }

    /// The indices of the colliders that one overlapped, in order.
    pub fn of(&self, collider: u32) -> impl Iterator<Item = u32> {
        self.by_collider.get_or_init(|| PairSet::new(&self.finder.to_pairs())).of(collider)
    }

    pub fn tick(&mut self, store: &mut Store, events: &mut Vec<Event>) {
        if store.tidy_index() {
            (self.finder, self.difference) = (PairFinder::from_pairs(self.finder.to_pairs()), Scratch::default());
        }
        let difference = &mut self.difference.0;
        self.finder.update(&*store, difference);
        if let Some(by_collider) = self.by_collider.get_mut() {
            by_collider.apply(&difference.lost, &difference.found);
        }
        report::report(store, difference, |pair| self.finder.contains(&*store, pair), events);
        store.finish_tick();
    }
}
