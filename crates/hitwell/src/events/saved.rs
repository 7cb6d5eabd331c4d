//! The overlaps of the last tick as a plain list, which is all of them that is saved or hashed.

use super::{Ledger, Overlaps, sort};
use crate::store::Pair;
use std::sync::OnceLock;

impl Overlaps {
    pub fn from_pairs(pairs: &[Pair]) -> Overlaps {
        Overlaps { ledger: OnceLock::from(Ledger::new(pairs)), ..Overlaps::default() }
    }

    /// In order, each once.
    pub fn to_pairs(&self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        // Asking for the ledger would make every later tick keep it up.
        let Some(crowd) = &self.crowd else {
            self.ledger().list(&mut pairs);
            return pairs;
        };
        crowd.list_overlapping(&mut pairs);
        sort::sort(&mut pairs, &mut Vec::new());
        pairs.dedup();
        pairs
    }
}
