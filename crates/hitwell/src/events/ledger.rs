//! Overlapping pairs, kept so that one collider's can be listed without looking at the others.

use crate::store::Pair;
use std::collections::BTreeSet;

/// Holds each pair both ways round.
#[derive(Clone, Default)]
pub(super) struct Ledger(BTreeSet<u64>);

fn both_ways(pair: Pair) -> [u64; 2] {
    [pair.0, pair.0.rotate_left(32)]
}

impl Ledger {
    pub fn of(&self, collider: u32) -> impl Iterator<Item = u32> {
        let first = u64::from(collider) << 32;
        self.0.range(first..first + (1 << 32)).map(|&entry| entry as u32)
    }

    /// In order.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.0.iter().filter(|&&entry| entry < entry.rotate_left(32)).map(|&entry| Pair(entry))
    }

    pub fn apply(&mut self, ended: &[Pair], begun: &[Pair]) {
        for entry in ended.iter().copied().flat_map(both_ways) {
            self.0.remove(&entry);
        }
        self.0.extend(begun.iter().copied().flat_map(both_ways));
    }
}

impl FromIterator<Pair> for Ledger {
    fn from_iter<I: IntoIterator<Item = Pair>>(pairs: I) -> Ledger {
        Ledger(pairs.into_iter().flat_map(both_ways).collect())
    }
}
