//! Sixteen boxes side by side, tested at once.

use super::{Key, NONE, Rect, Segment};
use crate::broad_phase::lanes::Rects;
use crate::broad_phase::set_bits;
use crate::broad_phase::simd::{Simd, baseline, f32x8, prefetch};

pub(super) const LANES: usize = 16;

/// Either a patch, with a lane for each of its 4 × 4 cells, or some of the boxes of one cell.
#[derive(Clone, Default)]
#[repr(C, align(32))]
pub(super) struct Block {
    min: [[f32; LANES]; 2],
    max: [[f32; LANES]; 2],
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
    pub fn set(&mut self, lane: usize, id: u32, rect: Rect) {
        for axis in 0..2 {
            (self.min[axis][lane], self.max[axis][lane]) = (rect.min[axis], rect.max[axis]);
        }
        self.ids[lane] = id;
    }

    #[inline]
    pub fn rect(&self, lane: usize) -> Rect {
        Rect { min: [self.min[0][lane], self.min[1][lane]], max: [self.max[0][lane], self.max[1][lane]] }
    }

    #[inline]
    pub fn widen(&mut self, lane: usize, rect: Rect) {
        self.set(lane, self.ids[lane], self.rect(lane).join(rect));
    }

    pub fn bounds(&self) -> Rect {
        set_bits(self.filled).fold(Rect::EMPTY, |all, lane| all.join(self.rect(lane)))
    }

    /// The lanes whose boxes meet this one. That is too little work to be worth choosing instructions at run time.
    #[inline]
    pub fn meeting(&self, rect: Rect) -> u16 {
        self.filled & u16::from_le_bytes([self.eight_meeting(0, rect), self.eight_meeting(8, rect)])
    }

    #[inline(always)]
    fn eight_meeting(&self, at: usize, rect: Rect) -> u8 {
        let Rects { min, max } = self.eight(baseline(), at);
        let x = min[0].simd_le(rect.max[0]) & max[0].simd_ge(rect.min[0]);
        (x & min[1].simd_le(rect.max[1]) & max[1].simd_ge(rect.min[1])).to_bitmask()
    }

    /// The boxes that a segment enters by `limit`, ranked by the share of its length at which it does.
    #[inline(always)]
    pub fn crossed(&self, simd: impl Simd, segment: &Segment, limit: f32) -> Ranking {
        // They lie past the boxes, and are wanted next.
        prefetch(&self.ids[LANES - 1]);
        let (low, high) = (self.eight_crossed(simd, 0, segment, limit), self.eight_crossed(simd, 8, segment, limit));
        Ranking { ranks: bytemuck::must_cast([low.0, high.0]), left: u16::from_le_bytes([low.1, high.1]) & self.filled }
    }

    #[inline(always)]
    fn eight_crossed(&self, simd: impl Simd, at: usize, segment: &Segment, limit: f32) -> ([f32; 8], u8) {
        let Rects { min, max } = self.eight(simd, at);
        let (mut enters, mut leaves) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
        for axis in 0..2 {
            let low = (min[axis] - segment.start.max[axis]) * segment.per[axis];
            let high = (max[axis] - segment.start.min[axis]) * segment.per[axis];
            (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high)));
        }
        (enters.to_array(), enters.simd_le(leaves).to_bitmask())
    }

    /// The boxes within `limit` of another, ranked by their distance from it.
    #[inline(always)]
    pub fn within(&self, simd: impl Simd, rect: Rect, limit: f32) -> Ranking {
        let (mut ranks, mut left) = ([[0.0; 8]; 2], [0; 2]);
        for half in 0..2 {
            let Rects { min, max } = self.eight(simd, 8 * half);
            let x = (min[0] - rect.max[0]).max(-max[0] + rect.min[0]).max(0.0);
            let y = (min[1] - rect.max[1]).max(-max[1] + rect.min[1]).max(0.0);
            ranks[half] = (x * x + y * y).to_array();
            ranks[half].iter_mut().for_each(|squared| *squared = squared.sqrt());
            left[half] = f32x8::from_array(simd, ranks[half]).simd_le(limit).to_bitmask();
        }
        Ranking { ranks: bytemuck::must_cast(ranks), left: u16::from_le_bytes(left) & self.filled }
    }

    #[inline(always)]
    fn eight<S: Simd>(&self, simd: S, at: usize) -> Rects<S> {
        Rects::from_columns(simd, [&self.min[0], &self.min[1], &self.max[0], &self.max[1]], at)
    }
}

/// Some lanes of a block, to be visited nearest first, so that the first visit may spare the others.
pub(super) struct Ranking {
    /// None is negative.
    pub ranks: [f32; LANES],
    pub left: u16,
}

impl Ranking {
    /// Those of some lanes that have a rank.
    pub fn of(lanes: u16, rank: impl Fn(usize) -> Option<f32>) -> Ranking {
        let mut ranking = Ranking { ranks: [0.0; LANES], left: 0 };
        for lane in set_bits(lanes) {
            if let Some(rank) = rank(lane) {
                (ranking.ranks[lane % LANES], ranking.left) = (rank, ranking.left | 1 << lane);
            }
        }
        ranking
    }

    /// Takes the nearest lane, unless it is past the limit.
    #[inline(always)]
    pub fn take(&mut self, limit: f32) -> Option<usize> {
        // Such floats sort as their bits do.
        let keys =
            set_bits(self.left).map(|lane| u64::from(self.ranks[lane % LANES].abs().to_bits()) << 4 | lane as u64);
        let lane = keys.min()? as usize % LANES;
        self.left &= !(1 << lane);
        (self.ranks[lane] <= limit).then_some(lane)
    }
}
