//! Eight boxes side by side, tested at once.
//!
//! One block is too little work to be worth choosing instructions at run time, so these use the vectors that the build
//! may count on.

use super::{Key, Rect, Segment};
use fearless_simd::{Level, dispatch, f32x8, prelude::*};

pub(super) const LANES: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Block {
    min: [[f32; LANES]; 2],
    max: [[f32; LANES]; 2],
    pub ids: [u32; LANES],
    pub key: Key,
    pub next: u32,
    len: u32,
}

impl Block {
    pub fn new(key: Key, next: u32) -> Block {
        Block { key, next, ..Block::default() }
    }

    pub fn is_full(&self) -> bool {
        self.len as usize == LANES
    }

    #[inline]
    pub fn set(&mut self, lane: usize, id: u32, rect: Rect) {
        for axis in 0..2 {
            (self.min[axis][lane], self.max[axis][lane]) = (rect.min[axis], rect.max[axis]);
        }
        self.ids[lane] = id;
    }

    /// Returns the lane.
    pub fn push(&mut self, id: u32, rect: Rect) -> u32 {
        self.set(self.len as usize, id, rect);
        self.len += 1;
        self.len - 1
    }

    /// Returns the lane, and what was in it.
    pub fn pop(&mut self) -> (u32, u32, Rect) {
        self.len -= 1;
        (self.len, self.ids[self.len as usize], self.rect(self.len as usize))
    }

    pub fn rect(&self, lane: usize) -> Rect {
        Rect { min: [self.min[0][lane], self.min[1][lane]], max: [self.max[0][lane], self.max[1][lane]] }
    }

    /// The lanes in use, a bit each.
    #[inline]
    pub fn filled(&self) -> u32 {
        (1 << self.len) - 1
    }

    /// The lanes whose boxes meet this one.
    #[inline]
    pub fn meeting(&self, rect: Rect) -> u32 {
        self.filled()
            & dispatch!(Level::baseline(), simd => {
                let [x, y] = [0, 1].map(
                    #[inline(always)]
                    |axis| {
                        f32x8::load_array_ref(simd, &self.min[axis]).simd_le(rect.max[axis])
                            & f32x8::load_array_ref(simd, &self.max[axis]).simd_ge(rect.min[axis])
                    },
                );
                (x & y).to_bitmask() as u32
            })
    }

    /// The lanes whose boxes a segment enters by `limit`, and for each the share of its length at which it does.
    #[inline]
    pub fn crossed(&self, segment: &Segment, limit: f32) -> (u32, [f32; LANES]) {
        dispatch!(Level::baseline(), simd => {
            let (mut enters, mut leaves) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
            for axis in 0..2 {
                let low = (f32x8::load_array_ref(simd, &self.min[axis]) - segment.start.max[axis]) * segment.per[axis];
                let high = (f32x8::load_array_ref(simd, &self.max[axis]) - segment.start.min[axis]) * segment.per[axis];
                (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high)));
            }
            (enters.simd_le(leaves).to_bitmask() as u32 & self.filled(), enters.to_array())
        })
    }
}
