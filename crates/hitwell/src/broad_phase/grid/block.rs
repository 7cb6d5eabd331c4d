//! The unit in which a grid keeps its boxes.

use super::{Aabb32, Key, NONE};
use crate::broad_phase::aabb_x16::{Aabb32x16, LANES};
use crate::broad_phase::set_bits;
use crate::broad_phase::simd::baseline;

/// Either a patch, with a lane for each of its 4 × 4 cells, or some of the boxes of one cell.
#[derive(Clone, Default)]
#[repr(C)]
pub(super) struct Block {
    pub boxes: Aabb32x16,
    /// The lanes in use, a bit each.
    pub filled: u16,
    /// The lanes of a patch whose cells hold several boxes. Their ids are blocks, and their boxes bound all in them.
    pub links: u16,
    /// The next block of the same cell.
    pub next: u32,
    /// The spot in a patch that stands for its cell, or `NONE` if it is a patch itself.
    pub seat: u32,
    pub key: Key,
    pub ids: [u32; LANES],
}

impl Block {
    pub fn reset(&mut self, key: Key, seat: u32, next: u32) {
        (self.filled, self.links, self.key, self.seat, self.next) = (0, 0, key, seat, next);
    }

    pub fn is_patch(&self) -> bool {
        self.seat == NONE
    }

    #[inline]
    pub fn set(&mut self, lane: usize, id: u32, rect: Aabb32) {
        self.boxes.set(lane, rect);
        self.ids[lane] = id;
    }

    #[inline]
    pub fn rect(&self, lane: usize) -> Aabb32 {
        self.boxes.rect(lane)
    }

    #[inline]
    pub fn widen(&mut self, lane: usize, rect: Aabb32) {
        self.set(lane, self.ids[lane], self.rect(lane).join(rect));
    }

    pub fn bounds(&self) -> Aabb32 {
        set_bits(self.filled).fold(Aabb32::EMPTY, |all, lane| all.join(self.rect(lane)))
    }

    /// The lanes whose boxes meet this one. That is too little work to be worth choosing instructions at run time.
    #[inline]
    pub fn meeting(&self, rect: Aabb32) -> u16 {
        self.boxes.meeting(baseline(), self.filled, rect)
    }
}
