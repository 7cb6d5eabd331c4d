//! What the next tick must still report: pairs that moves touched, and who removed colliders were.
//!
//! A removed collider keeps its slot until that tick. So an index names one collider from tick to tick, and a pair is
//! just two indices.

use super::Store;
use crate::ColliderId;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// How many colliders may be both added and removed between two ticks before their touches are forgotten.
const MAX_FLEETING: usize = 1 << 16;

/// Two colliders' indices, the lower first. Pairs sort as their handles do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pair(pub u64);

impl Pair {
    #[inline]
    pub fn new(a: u32, b: u32) -> Pair {
        Pair(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
    }

    #[inline]
    pub fn indices(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32]
    }
}

#[derive(Clone, Default)]
pub(crate) struct Pending {
    /// Each pair once, in the order first touched.
    pub touches: Vec<Pair>,
    /// Where each is in that list.
    touched: FxHashMap<u64, usize>,
    /// In the order removed.
    pub removed: Vec<u32>,
    /// The layers at the last tick, where they have changed. An end reports these, so it matches its begin.
    pub former_layers: BTreeMap<u32, u64>,
    /// How many collider slots were in use after the last tick.
    pub colliders_at_tick: u32,
}

impl Pending {
    #[inline]
    pub fn touch(&mut self, pair: Pair) {
        if *self.touched.entry(pair.0).or_insert(self.touches.len()) == self.touches.len() {
            self.touches.push(pair);
        }
    }

    #[inline]
    pub fn place_of_touch(&self, pair: Pair) -> Option<usize> {
        self.touched.get(&pair.0).copied()
    }
}

impl Store {
    /// Notes that a move touched this pair. Call it in the order touched.
    #[inline]
    pub fn touch(&mut self, a: ColliderId, b: ColliderId) {
        self.pending.touch(Pair::new(a.index, b.index));
    }

    /// Forgets all that the tick has just reported.
    pub fn finish_tick(&mut self) {
        self.changes.clear();
        self.watch();
        let mut removed = std::mem::take(&mut self.pending.removed);
        removed.drain(..).for_each(|index| self.release(index));
        let pending = &mut self.pending;
        pending.removed = removed;
        if !pending.touches.is_empty() {
            // Clearing costs as much as the table is big, so one busy spell must not leave it big for good.
            pending.touched.clear();
            pending.touched.shrink_to(8 * pending.touches.len().max(64));
            pending.touches.clear();
        }
        pending.former_layers.clear();
        pending.colliders_at_tick = self.collider_slots.in_use();
    }

    /// Whether a game that does not tick has removed so many colliders that they should be let go.
    pub fn holds_too_many_removed(&self) -> bool {
        self.pending.removed.len() > self.pending.colliders_at_tick as usize + MAX_FLEETING
    }

    /// Frees the removed colliders that no end is owed for, and drops their touches.
    pub fn forget_removed(&mut self, is_owed_an_end: impl Fn(u32) -> bool) {
        let (kept, mut forgotten): (Vec<u32>, Vec<u32>) =
            self.pending.removed.iter().partition(|&&index| is_owed_an_end(index));
        self.pending.removed = kept;
        for &index in &forgotten {
            self.pending.former_layers.remove(&index);
            self.release(index);
        }
        forgotten.sort_unstable();
        self.pending.touched.clear();
        for pair in std::mem::take(&mut self.pending.touches) {
            if pair.indices().iter().all(|index| forgotten.binary_search(index).is_err()) {
                self.pending.touch(pair);
            }
        }
    }

    fn release(&mut self, index: u32) {
        self.collider_slots.give_back(index, self.colliders[index].generation);
    }
}
