//! Hands out the indices of handles. The last one freed is the next one used, on every machine.

use crate::error::{Error, Result};
use std::sync::Arc;

/// How many actors, and how many colliders, a world may hold.
pub(crate) const MAX_SLOTS: u32 = 1 << 28;

#[derive(Clone, Default)]
pub(crate) struct Slots {
    /// Every index below this has been used.
    pub end: u32,
    pub free: Arc<Vec<u32>>,
}

impl Slots {
    pub fn in_use(&self) -> u32 {
        self.end - self.free.len() as u32
    }

    pub fn check_room(&self, name: &'static str, more: usize) -> Result<()> {
        let count = u64::from(self.in_use()) + more as u64;
        if count > MAX_SLOTS.into() {
            return Err(Error::TooMany { name, count, limit: MAX_SLOTS.into() });
        }
        Ok(())
    }

    pub fn take(&mut self) -> u32 {
        if !self.free.is_empty()
            && let Some(index) = Arc::make_mut(&mut self.free).pop()
        {
            return index;
        }
        self.end += 1;
        self.end - 1
    }

    /// A slot that has run out of generations is retired, so that no handle ever comes round again.
    pub fn give_back(&mut self, index: u32, generation: u32) {
        if generation < u32::MAX {
            Arc::make_mut(&mut self.free).push(index);
        }
    }
}
