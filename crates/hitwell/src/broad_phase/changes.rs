//! What has changed since the last tick, so that the next one can skip the rest.
//!
//! The lists are capped. Past the cap it is quicker to look at every mover anyway, and a game that never ticks does
//! not leak.

use super::known_overlaps::KnownOverlaps;
use super::{Aabb32, Scratch};
use fixedbitset::FixedBitSet;

/// Changes are listed while they are fewer than the movers divided by this.
const FEW: usize = 32;
/// In a run of ticks with many changes, only one in so many checks that they are still many.
const CHECK_EVERY: u32 = 16;
/// The bounds of more edits to what is fixed are joined into one.
const MAX_FIXED: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct Changes {
    /// Actors that were placed or turned, with repeats.
    pub actors: Vec<u32>,
    /// Colliders of movers that were added, changed or removed, with repeats.
    pub colliders: Vec<u32>,
    /// The two lists above are incomplete.
    pub many: bool,
    /// Mover rows that went to another collider, or to the same one with other layers.
    pub renewed: FixedBitSet,
    /// Those rows, and the rows whose shape was turned or edited.
    pub reshaped: FixedBitSet,
    /// Where something fixed has come, gone or changed.
    pub fixed: Vec<Aabb32>,
    pub known_overlaps: Scratch<KnownOverlaps>,
    cap: usize,
    /// How many ticks in a row have had many.
    busy_ticks: u32,
}

impl Changes {
    pub fn any(&self) -> bool {
        self.many || !self.actors.is_empty() || !self.colliders.is_empty() || !self.fixed.is_empty()
    }

    #[inline]
    pub fn actor(&mut self, index: u32) {
        if !self.many {
            let is_taken_for_busy = self.busy_ticks % CHECK_EVERY > 1;
            self.many = is_taken_for_busy || note(&mut self.actors, index, self.cap);
        }
    }

    /// Notes a mover's collider whose shape has changed.
    #[inline]
    pub fn reshape(&mut self, index: u32, row: u32) {
        self.reshaped.grow_and_insert(row as usize);
        if !self.many {
            self.many = note(&mut self.colliders, index, self.cap);
        }
    }

    /// Notes a mover's collider that has taken or left one of so many rows.
    pub fn renew(&mut self, index: u32, row: u32, rows: usize) {
        self.cap = rows / FEW;
        self.renewed.grow_and_insert(row as usize);
        self.reshape(index, row);
    }

    pub fn edit_fixed(&mut self, rect: Aabb32) {
        if self.fixed.len() == MAX_FIXED {
            let all = self.fixed.drain(..).fold(rect, Aabb32::join);
            self.fixed.push(all);
        }
        self.fixed.push(rect);
    }

    pub fn clear(&mut self) {
        if self.any() {
            self.renewed.clear();
            self.reshaped.clear();
        }
        self.actors.clear();
        self.colliders.clear();
        self.fixed.clear();
        self.known_overlaps.0.clear();
        self.busy_ticks = if self.many { self.busy_ticks.wrapping_add(1) } else { 0 };
        self.many = false;
    }
}

/// Returns whether the list is past its cap.
#[cold]
fn note(list: &mut Vec<u32>, index: u32, cap: usize) -> bool {
    list.push(index);
    list.len() > cap
}
