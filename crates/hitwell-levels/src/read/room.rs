//! Limits the trees of one load. A value takes many times the room of its text, so a file's size is not limit enough.

use std::cell::Cell;

const MAX_VALUES: usize = 1 << 22;
/// An element or a JSON object may become a layer, a tile or an object, so it counts as this many values.
pub(super) const OBJECT: usize = 4;

/// How many values have been read.
#[derive(Clone, Default)]
pub(super) struct Room(Cell<usize>);

impl Room {
    pub fn take(&self, values: usize) -> Result<(), String> {
        if self.0.get() + values > MAX_VALUES {
            return Err(format!(
                "the map has too much in it: the limit is {MAX_VALUES} (2^22) values besides its cells"
            ));
        }
        self.0.set(self.0.get() + values);
        Ok(())
    }

    pub fn give_back(&self, values: usize) {
        self.0.set(self.0.get() - values);
    }

    /// Gives back all that was taken since `earlier` was cloned from it.
    pub fn rewind(&self, earlier: &Room) {
        self.0.set(earlier.0.get());
    }
}
