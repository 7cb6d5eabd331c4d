//! The overlaps of the last tick as a plain list, which is all of them that is saved or hashed.

use super::{Overlaps, sort};
use crate::store::Pair;
use std::sync::OnceLock;

impl Overlaps {
    pub fn from_pairs(pairs: Vec<Pair>) -> Overlaps {
        Overlaps { ledger: OnceLock::from(pairs.into_iter().collect::<super::Ledger>()), ..Overlaps::default() }
    }

    /// In order, each once.
    pub fn to_pairs(&self) -> Vec<Pair> {
        // Asking for the ledger would make every later tick keep it up.
        let Some(crowd) = &self.crowd else { return self.ledger().pairs().collect() };
        let mut pairs = Vec::new();
        crowd.list_overlapping(&mut pairs);
        sort::sort(&mut pairs, &mut Vec::new());
        pairs.dedup();
        pairs
    }
}
