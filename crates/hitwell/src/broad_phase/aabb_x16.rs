//! Sixteen boxes side by side, tested at once. Each test is told which lanes are in use, a bit each.

use super::lanes::Aabb32x8;
use super::simd::{Simd, f32x8, u32x8};
use super::{Aabb32, SweptBox, larger};

pub(super) const LANES: usize = 16;

#[derive(Clone, Default)]
#[repr(C, align(32))]
pub(super) struct Aabb32x16 {
    min: [[f32; LANES]; 2],
    max: [[f32; LANES]; 2],
}

impl Aabb32x16 {
    #[inline(always)]
    pub fn new<S: Simd>([low, high]: [Aabb32x8<S>; 2]) -> Aabb32x16 {
        let join = |low: f32x8<S>, high: f32x8<S>| bytemuck::must_cast([low.to_array(), high.to_array()]);
        Aabb32x16 {
            min: [join(low.min[0], high.min[0]), join(low.min[1], high.min[1])],
            max: [join(low.max[0], high.max[0]), join(low.max[1], high.max[1])],
        }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, rect: Aabb32) {
        for axis in 0..2 {
            (self.min[axis][lane], self.max[axis][lane]) = (rect.min[axis], rect.max[axis]);
        }
    }

    #[inline]
    pub fn rect(&self, lane: usize) -> Aabb32 {
        Aabb32 { min: [self.min[0][lane], self.min[1][lane]], max: [self.max[0][lane], self.max[1][lane]] }
    }

    /// The bounds of all the lanes.
    #[inline(always)]
    pub fn bounds(&self, simd: impl Simd) -> Aabb32 {
        let (low, high) = (self.eight(simd, 0), self.eight(simd, 8));
        Aabb32 {
            min: [low.min[0].min(high.min[0]).reduce_min(), low.min[1].min(high.min[1]).reduce_min()],
            max: [low.max[0].max(high.max[0]).reduce_max(), low.max[1].max(high.max[1]).reduce_max()],
        }
    }

    /// The lanes whose boxes meet this one.
    #[inline(always)]
    pub fn meeting(&self, simd: impl Simd, filled: u16, rect: Aabb32) -> u16 {
        filled & u16::from_le_bytes([self.eight_meeting(simd, 0, rect), self.eight_meeting(simd, 8, rect)])
    }

    #[inline(always)]
    fn eight_meeting(&self, simd: impl Simd, at: usize, rect: Aabb32) -> u8 {
        let Aabb32x8 { min, max } = self.eight(simd, at);
        let x = min[0].simd_le(rect.max[0]) & max[0].simd_ge(rect.min[0]);
        (x & min[1].simd_le(rect.max[1]) & max[1].simd_ge(rect.min[1])).to_bitmask()
    }

    /// The boxes that a segment enters by `limit`, ranked by the share of its length at which it does.
    #[inline(always)]
    pub fn crossed<S: Simd>(&self, simd: S, filled: u16, segment: &SweptBox, limit: f32) -> Ranking<S> {
        let (low, high) = (self.eight_crossed(simd, 0, segment, limit), self.eight_crossed(simd, 8, segment, limit));
        Ranking::new(simd, [low.0, high.0], u16::from_le_bytes([low.1, high.1]) & filled)
    }

    #[inline(always)]
    fn eight_crossed<S: Simd>(&self, simd: S, at: usize, segment: &SweptBox, limit: f32) -> (f32x8<S>, u8) {
        let Aabb32x8 { min, max } = self.eight(simd, at);
        let (mut enters, mut leaves) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
        for axis in 0..2 {
            let low = (min[axis] - segment.start.max[axis]) * segment.per[axis];
            let high = (max[axis] - segment.start.min[axis]) * segment.per[axis];
            (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high)));
        }
        (enters, enters.simd_le(leaves).to_bitmask())
    }

    /// The boxes ranked by the square of their distance from another.
    #[inline(always)]
    pub fn by_distance<S: Simd>(&self, simd: S, filled: u16, rect: Aabb32) -> Ranking<S> {
        Ranking::new(simd, [self.eight_squared(simd, 0, rect), self.eight_squared(simd, 8, rect)], filled)
    }

    #[inline(always)]
    fn eight_squared<S: Simd>(&self, simd: S, at: usize, rect: Aabb32) -> f32x8<S> {
        let Aabb32x8 { min, max } = self.eight(simd, at);
        let x = (min[0] - rect.max[0]).max(-max[0] + rect.min[0]).max(0.0);
        let y = (min[1] - rect.max[1]).max(-max[1] + rect.min[1]).max(0.0);
        x * x + y * y
    }

    #[inline(always)]
    fn eight<S: Simd>(&self, simd: S, at: usize) -> Aabb32x8<S> {
        Aabb32x8::from_columns(simd, [&self.min[0], &self.min[1], &self.max[0], &self.max[1]], at)
    }
}

/// Some lanes, to be visited nearest first, so that the first visit may spare the others.
pub(super) struct Ranking<S: Simd> {
    /// Each lane's rank with its number in the last four bits, so that the least also says whose it is. Infinite for
    /// those that are not left.
    keys: [f32x8<S>; 2],
    left: u16,
}

const LANE_BITS: u32 = LANES as u32 - 1;

impl<S: Simd> Ranking<S> {
    #[inline(always)]
    fn new(simd: S, [low, high]: [f32x8<S>; 2], left: u16) -> Ranking<S> {
        Ranking { keys: [Self::keys(simd, low, 0, left), Self::keys(simd, high, 8, left)], left }
    }

    #[inline(always)]
    fn keys(simd: S, ranks: f32x8<S>, first: u32, left: u16) -> f32x8<S> {
        // A processor may be set to take subnormal numbers for zero, which would lose the lane.
        let ranks = ranks.max(f32::MIN_POSITIVE).min(f32::MAX).bitcast::<u32>() & !LANE_BITS;
        let keys = ranks + u32x8::from_fn(simd, |lane| first + lane as u32);
        let is_out = (u32x8::from_fn(simd, |lane| 1 << (first + lane as u32)) & u32::from(left)).simd_eq(0);
        is_out.select(f32::INFINITY, keys.bitcast())
    }

    /// Takes the nearest lane, unless it is past the limit.
    #[inline(always)]
    pub fn take(&mut self, limit: f32) -> Option<usize> {
        if self.left == 0 {
            return None;
        }
        let [low, high] = self.keys;
        let least = low.min(high).reduce_min();
        self.keys = [low.simd_eq(least).select(f32::INFINITY, low), high.simd_eq(least).select(f32::INFINITY, high)];
        let (rank, lane) = (f32::from_bits(least.to_bits() & !LANE_BITS), least.to_bits() & LANE_BITS);
        self.left &= !(1 << lane);
        (rank <= larger(limit, f32::MIN_POSITIVE)).then_some(lane as usize)
    }
}
