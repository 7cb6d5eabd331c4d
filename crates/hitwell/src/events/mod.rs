//! Turns "who overlaps now" into begin and end events.
//!
//! A tick costs what has changed. With nothing changed it is over at once. With little, each changed collider looks
//! for its neighbours in the index. With much, the [`PairFinder`] tests every pair of neighbours in one vector pass. Either
//! way the outcome is a list of pairs lost and a list of pairs found, and all else follows from those.

mod event;
mod pair_set;
mod report;
mod saved;
mod sort;
#[cfg(test)]
mod tests;

pub use event::Event;

use crate::broad_phase::{Difference, PairFinder, Scratch};
use crate::store::{Pair, Store};
use pair_set::PairSet;
use std::sync::OnceLock;

/// The pair finder is dear to set up, so it is only let go after this many ticks in a row with few changes.
const PATIENCE: u32 = 16;

/// So many overlaps can be listed in the time that it takes to test one pair afresh.
const LISTED_FOR_A_TEST: usize = 6;

/// Who overlapped at the last tick.
#[derive(Clone, Default)]
pub(crate) struct Overlaps {
    finder: Option<Box<PairFinder>>,
    /// The only record while there is no pair finder. Beside a pair finder it is only kept if somebody has asked for it.
    pair_set: OnceLock<PairSet>,
    calm_ticks: u32,
    difference: Scratch<Difference>,
}

impl Overlaps {
    /// The indices of the colliders that one overlapped, in order.
    pub fn of(&self, collider: u32) -> impl Iterator<Item = u32> {
        self.pair_set().of(collider)
    }

    pub fn tick(&mut self, store: &mut Store, events: &mut Vec<Event>) {
        let mut difference = std::mem::take(&mut self.difference.0);
        difference.lost.clear();
        difference.found.clear();
        if store.changes().any() {
            self.compare(store, &mut difference);
            difference.settle();
            if let Some(pair_set) = self.pair_set.get_mut() {
                pair_set.apply(&difference.lost, &difference.found);
            }
        }
        let Difference { lost, found, spare } = &mut difference;
        let touches = store.pending().touches.len();
        let finder = self.finder.as_ref().filter(|finder| touches > 0 && finder.count() < LISTED_FOR_A_TEST * touches);
        let overlapping = finder.map(|finder| {
            spare.clear();
            finder.list_overlapping(spare);
            &spare[..]
        });
        report::report(store, lost, found, overlapping, events);
        store.finish_tick();
        self.difference.0 = difference;
    }

    fn compare(&mut self, store: &Store, difference: &mut Difference) {
        let many = store.changes().many;
        self.calm_ticks = if many { 0 } else { self.calm_ticks.saturating_add(1) };
        if self.calm_ticks > PATIENCE {
            self.pair_set();
            self.finder = None;
        }
        if many && self.finder.is_none() {
            self.pair_set.take().inspect(|pair_set| pair_set.list(&mut difference.lost));
            self.finder = Some(Box::default());
        }
        match &mut self.finder {
            Some(finder) => finder.compare(store, difference),
            None => self.compare_changed(store, difference),
        }
    }

    fn compare_changed(&self, store: &Store, difference: &mut Difference) {
        let mut changed = store.changes().colliders.clone();
        changed.extend(store.changes().actors.iter().flat_map(|&actor| store.actor_at(actor).collider_indices()));
        changed.sort_unstable();
        changed.dedup();
        for index in changed {
            difference.lost.extend(self.of(index).map(|other| Pair::new(index, other)));
            let collider = store.collider_at(index);
            if collider.is_enabled() {
                store.near_collider(collider, |other| {
                    if collider.can_meet(other) && collider.overlaps(other) {
                        difference.found.push(Pair::new(index, other.id().index));
                    }
                });
            }
        }
    }

    fn pair_set(&self) -> &PairSet {
        self.pair_set.get_or_init(|| {
            let mut pairs = Vec::new();
            self.finder.iter().for_each(|finder| finder.list_overlapping(&mut pairs));
            PairSet::new(&pairs)
        })
    }
}

impl Difference {
    /// Sorts both lists, and leaves only the pairs that are in just one.
    fn settle(&mut self) {
        let Difference { lost, found, spare } = self;
        for pairs in [&mut *lost, &mut *found] {
            sort::sort(pairs, spare);
            pairs.dedup();
        }
        let (mut read, mut kept) = ([0, 0], [0, 0]);
        while read[0] < lost.len() && read[1] < found.len() {
            let (old, new) = (lost[read[0]], found[read[1]]);
            (lost[kept[0]], found[kept[1]]) = (old, new);
            kept = [kept[0] + usize::from(old < new), kept[1] + usize::from(new < old)];
            read = [read[0] + usize::from(old <= new), read[1] + usize::from(new <= old)];
        }
        lost.drain(kept[0]..read[0]);
        found.drain(kept[1]..read[1]);
    }
}
