//! The overlaps of the last tick as a plain list, which is all of them that is saved or hashed.

use super::{Overlaps, PairSet, sort};
use crate::store::Pair;
use std::sync::OnceLock;

impl Overlaps {
    pub fn from_pairs(pairs: &[Pair]) -> Overlaps {
        Overlaps { pair_set: OnceLock::from(PairSet::new(pairs)), ..Overlaps::default() }
    }

    /// In order, each once.
    pub fn to_pairs(&self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        // Asking for the pair set would make every later tick keep it up.
        let Some(finder) = &self.finder else {
            self.pair_set().list(&mut pairs);
            return pairs;
        };
        finder.list_overlapping(&mut pairs);
        sort::sort(&mut pairs, &mut Vec::new());
        pairs.dedup();
        pairs
    }
}
