//! What has changed since the last tick, so that the next one can skip the rest.
//!
//! The lists are capped. Past the cap it is quicker to look at every mover anyway, and a game that never ticks does
//! not leak.

/// Changes are listed while they are fewer than the movers divided by this.
const FEW: usize = 32;
/// In a run of ticks with many changes, only one in so many checks that they are still many.
const CHECK_EVERY: u32 = 16;

#[derive(Clone, Default)]
pub(crate) struct Changes {
    /// Actors that were placed or turned, with repeats.
    pub actors: Vec<u32>,
    /// Colliders that were added, changed or removed, with repeats.
    pub colliders: Vec<u32>,
    /// The two lists above are incomplete.
    pub many: bool,
    /// Mover rows that went to another collider, or to the same one with other layers.
    pub renewed: Vec<u32>,
    /// A fixed collider changed, or `renewed` is incomplete: no earlier search for neighbours can be trusted.
    pub unsettled: bool,
    cap: usize,
    /// How many ticks in a row have had many.
    busy_ticks: u32,
}

impl Changes {
    pub fn any(&self) -> bool {
        self.many || !self.actors.is_empty() || !self.colliders.is_empty()
    }

    #[inline]
    pub(super) fn actor(&mut self, index: u32) {
        if !self.many {
            let is_taken_for_busy = self.busy_ticks % CHECK_EVERY > 1;
            self.many = is_taken_for_busy || note(&mut self.actors, index, self.cap);
        }
    }

    #[inline]
    pub(super) fn collider(&mut self, index: u32) {
        if !self.many {
            self.many = note(&mut self.colliders, index, self.cap);
        }
    }

    pub(super) fn renew(&mut self, row: u32, rows: usize) {
        self.cap = rows / FEW;
        if self.renewed.len() <= rows / 4 {
            self.renewed.push(row);
        } else {
            self.unsettled = true;
        }
    }

    pub(super) fn clear(&mut self) {
        self.actors.clear();
        self.colliders.clear();
        self.renewed.clear();
        self.busy_ticks = if self.many { self.busy_ticks.wrapping_add(1) } else { 0 };
        (self.many, self.unsettled) = (false, false);
    }
}

/// Returns whether the list is past its cap.
#[cold]
fn note(list: &mut Vec<u32>, index: u32, cap: usize) -> bool {
    list.push(index);
    list.len() > cap
}
