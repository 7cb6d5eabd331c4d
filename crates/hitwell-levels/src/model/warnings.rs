//! What was odd in a load, in words for people.

use std::collections::BTreeSet;

const MAX_WARNINGS: usize = 1000;

/// Each different warning once, in the order in which they came.
#[derive(Default)]
pub(crate) struct Warnings {
    pub list: Vec<String>,
    known: BTreeSet<String>,
}

impl Warnings {
    pub fn add(&mut self, warning: String) {
        let warning =
            if self.list.len() < MAX_WARNINGS { warning } else { "there are more warnings than are listed".into() };
        if self.known.insert(warning.clone()) {
            self.list.push(warning);
        }
    }
}
