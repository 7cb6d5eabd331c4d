//! Turns "who overlaps now" into begin and end events.
//!
//! A tick costs what has changed. With nothing changed it is over at once. With little, each changed collider looks
//! for its neighbours in the index. With much, the [`Crowd`] tests every pair of neighbours in one vector pass. Either
//! way the outcome is a list of pairs lost and a list of pairs found, and all else follows from those.

mod cast;
mod crowd;
mod event;
mod ledger;
mod report;
mod saved;
mod sort;
#[cfg(test)]
mod tests;

pub use event::Event;

use crate::broad_phase::Scratch;
use crate::store::{Pair, Store};
use crowd::Crowd;
use ledger::Ledger;
use std::sync::OnceLock;

/// The crowd is dear to set up, so it is only let go after this many ticks in a row with few changes.
const PATIENCE: u32 = 16;

/// So many overlaps can be listed in the time that it takes to test one pair afresh.
const LISTED_FOR_A_TEST: usize = 6;

/// Who overlapped at the last tick.
#[derive(Clone, Default)]
pub(crate) struct Overlaps {
    crowd: Option<Box<Crowd>>,
    /// The only record while there is no crowd. Beside a crowd it is only kept if somebody has asked for it.
    ledger: OnceLock<Ledger>,
    calm_ticks: u32,
    difference: Scratch<Difference>,
}

/// Pairs that overlapped and pairs that do. A pair may be in both, and more than once, until they are settled.
#[derive(Default)]
struct Difference {
    lost: Vec<Pair>,
    found: Vec<Pair>,
    spare: Vec<Pair>,
}

impl Overlaps {
    /// The indices of the colliders that one overlapped, in order.
    pub fn of(&self, collider: u32) -> impl Iterator<Item = u32> {
        self.ledger().of(collider)
    }

    pub fn tick(&mut self, store: &mut Store, events: &mut Vec<Event>) {
        let mut difference = std::mem::take(&mut self.difference.0);
        difference.lost.clear();
        difference.found.clear();
        if store.changes().any() {
            self.compare(store, &mut difference);
            difference.settle();
            if let Some(ledger) = self.ledger.get_mut() {
                ledger.apply(&difference.lost, &difference.found);
            }
        }
        let Difference { lost, found, spare } = &mut difference;
        let touches = store.pending().touches.len();
        let crowd = self.crowd.as_ref().filter(|crowd| touches > 0 && crowd.count() < LISTED_FOR_A_TEST * touches);
        let overlapping = crowd.map(|crowd| {
            spare.clear();
            crowd.list_overlapping(spare);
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
            self.ledger();
            self.crowd = None;
        }
        if many && self.crowd.is_none() {
            self.ledger.take().inspect(|ledger| ledger.list(&mut difference.lost));
            self.crowd = Some(Box::default());
        }
        match &mut self.crowd {
            Some(crowd) => crowd.compare(store, difference),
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

    fn ledger(&self) -> &Ledger {
        self.ledger.get_or_init(|| {
            let mut pairs = Vec::new();
            self.crowd.iter().for_each(|crowd| crowd.list_overlapping(&mut pairs));
            Ledger::new(&pairs)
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
