//! Finds the pairs of colliders that have begun or ceased to overlap, at a cost that follows what has changed.
//!
//! A mover and a fixed collider are the business of [`FixedPairs`]. For two movers there are two ways. While few move,
//! each that did searches the index for its neighbours. While many do, [`MovingPairs`] tests them all in a vector pass.

mod fixed;
mod moving;
mod pair;
mod pair_set;
mod proxies;
mod sort;

pub(crate) use pair::{Difference, Pair};
pub(crate) use pair_set::PairSet;

use crate::store::Store;
use fixed::FixedPairs;
use moving::MovingPairs;

/// A pair list is dear to set up, so it is only let go after this many ticks in a row with few changes.
const PATIENCE: u32 = 16;

/// Who overlapped at the last tick.
#[derive(Clone, Default)]
pub(crate) struct PairFinder {
    fixed: FixedPairs,
    /// The pairs of movers are in one of these two.
    many: Option<Box<MovingPairs>>,
    few: PairSet,
    calm_ticks: u32,
    /// Pairs of any kind that are known to have overlapped, but that none of the above has looked at yet.
    inherited: Vec<Pair>,
}

impl PairFinder {
    /// For a store in which every mover counts as new.
    pub fn from_pairs(inherited: Vec<Pair>) -> PairFinder {
        PairFinder { inherited, ..PairFinder::default() }
    }

    /// Each once, in no order.
    pub fn to_pairs(&self) -> Vec<Pair> {
        let mut pairs = self.inherited.clone();
        self.fixed.list_overlapping(&mut pairs);
        self.many.iter().for_each(|many| many.list_overlapping(&mut pairs));
        self.few.list(&mut pairs);
        pairs
    }

    /// Catches up with the store, and sets `difference` to the pairs that have ended and begun, each in order.
    pub fn update(&mut self, store: &Store, difference: &mut Difference) {
        difference.lost.clear();
        difference.found.clear();
        difference.lost.extend(std::mem::take(&mut self.inherited));
        if store.changes().any() {
            self.update_moving(store, difference);
            self.fixed.update(store, difference);
        }
        difference.settle();
    }

    /// Whether a pair overlaps, once the finder has caught up with the store.
    #[inline]
    pub fn contains(&self, store: &Store, pair: Pair) -> bool {
        let [a, b] = pair.indices().map(|index| store.collider_at(index));
        match (a.row(), b.row()) {
            (Some(row), None) | (None, Some(row)) => self.fixed.contains(row, pair),
            _ => a.can_meet(b) && a.overlaps(b),
        }
    }

    fn update_moving(&mut self, store: &Store, difference: &mut Difference) {
        let any_meet = store.moving_groups().meets(store.moving_groups()) != 0;
        let is_busy = any_meet && store.changes().many;
        self.calm_ticks = if is_busy { 0 } else { self.calm_ticks.saturating_add(1) };
        if let Some(many) = self.many.take_if(|_| !any_meet || self.calm_ticks > PATIENCE) {
            let mut pairs = Vec::new();
            many.list_overlapping(&mut pairs);
            self.few = PairSet::new(&pairs);
        }
        if is_busy || !any_meet {
            std::mem::take(&mut self.few).list(&mut difference.lost);
        }
        if is_busy || self.many.is_some() {
            self.many.get_or_insert_default().update(store, difference);
        } else if any_meet {
            self.update_few(store, difference);
        }
    }

    fn update_few(&mut self, store: &Store, difference: &mut Difference) {
        let mut changed = store.changes().colliders.clone();
        let moved = store.changes().actors.iter().flat_map(|&actor| store.actor_at(actor).colliders());
        changed.extend(moved.map(|collider| collider.id().index));
        changed.sort_unstable();
        changed.dedup();
        let mut own = Difference::default();
        for index in changed {
            own.lost.extend(self.few.of(index).map(|other| Pair::new(index, other)));
            let collider = store.collider_at(index);
            if let Some(row) = collider.row() {
                store.movers_near(store.movers().aabb(row).rect(0.0), collider.wanted(), |other| {
                    if collider.can_meet(other) && collider.overlaps(other) {
                        own.found.push(Pair::new(index, other.id().index));
                    }
                });
            }
        }
        own.settle();
        self.few.apply(&own.lost, &own.found);
        difference.lost.extend(own.lost);
        difference.found.extend(own.found);
    }
}
