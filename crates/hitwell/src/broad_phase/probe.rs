//! Searches that go nearest first: along a segment, or around a point.

use super::Aabb32;
use super::aabb::{ROUNDING, larger, smaller};
use super::aabb_x16::{Aabb32x16, Ranking};
use super::simd::Simd;
use crate::math::{Both, V};

/// Something that boxes are nearer to or farther from.
pub(super) trait Probe {
    /// A little more than the rank of what is at a limit.
    fn rank_of(&self, limit: f64) -> f32;
    /// How far off a box is, or `None` if it is past the limit.
    fn rank(&self, rect: Aabb32, limit: f32) -> Option<f32>;
    fn ranking<S: Simd>(&self, simd: S, boxes: &Aabb32x16, filled: u16, limit: f32) -> Ranking<S>;
}

/// A box moving in a straight line.
pub struct SweptBox {
    /// The box at the start, with room for rounding anywhere on the way.
    pub(super) start: Aabb32,
    /// One over its displacement, but finite.
    pub(super) per: [f32; 2],
}

impl SweptBox {
    #[inline]
    pub(crate) fn along(line: [V; 3]) -> SweptBox {
        let [from, by, pad] = line.map(|v| [v.x as f32, v.y as f32]);
        let half = [0, 1].both(|axis| pad[axis] + (from[axis].abs() + by[axis].abs() + pad[axis]) * ROUNDING);
        SweptBox {
            start: Aabb32 {
                min: [0, 1].both(|axis| from[axis] - half[axis]),
                max: [0, 1].both(|axis| from[axis] + half[axis]),
            },
            per: by.both(|by| (1.0 / larger(by.abs(), 1e-25)).copysign(by)),
        }
    }

    /// Whether it enters a box by this share of its length.
    #[inline]
    pub fn enters(&self, rect: Aabb32, limit: f64) -> bool {
        self.rank(rect, self.rank_of(limit)).is_some()
    }

    /// The shares of its length between which it is inside a span of an axis.
    #[inline]
    fn inside(&self, axis: usize, min: f32, max: f32) -> [f32; 2] {
        let (low, high) =
            ((min - self.start.max[axis]) * self.per[axis], (max - self.start.min[axis]) * self.per[axis]);
        [smaller(low, high), larger(low, high)]
    }
}

impl Probe for SweptBox {
    #[inline]
    fn rank_of(&self, limit: f64) -> f32 {
        rounded_up(limit)
    }

    #[inline]
    fn rank(&self, rect: Aabb32, limit: f32) -> Option<f32> {
        let [x, y] = [0, 1].both(|axis| self.inside(axis, rect.min[axis], rect.max[axis]));
        let enters = larger(larger(x[0], y[0]), 0.0);
        (enters <= smaller(smaller(x[1], y[1]), limit)).then_some(enters)
    }

    #[inline(always)]
    fn ranking<S: Simd>(&self, simd: S, boxes: &Aabb32x16, filled: u16, limit: f32) -> Ranking<S> {
        boxes.crossed(simd, filled, self, limit)
    }
}

/// A point, with room for rounding. Its ranks are the squares of distances.
pub(super) struct Point(pub Aabb32);

impl Point {
    #[inline]
    pub fn new(at: V) -> Point {
        Point(Aabb32::point([at.x as f32, at.y as f32]).padded(0.0))
    }
}

impl Probe for Point {
    #[inline]
    fn rank_of(&self, limit: f64) -> f32 {
        larger(rounded_up(limit) * rounded_up(limit), f32::MIN_POSITIVE)
    }

    #[inline]
    fn rank(&self, rect: Aabb32, limit: f32) -> Option<f32> {
        let Aabb32 { min, max } = self.0;
        let [x, y] = [0, 1].both(|axis| larger(larger(rect.min[axis] - max[axis], min[axis] - rect.max[axis]), 0.0));
        Some(x * x + y * y).filter(|&squared| squared <= limit)
    }

    #[inline(always)]
    fn ranking<S: Simd>(&self, simd: S, boxes: &Aabb32x16, filled: u16, _: f32) -> Ranking<S> {
        boxes.by_distance(simd, filled, self.0)
    }
}

/// A search in progress, whose visitor may lower its limit.
pub(super) struct NearestFirst<'a, P> {
    pub probe: &'a P,
    pub exact_limit: f64,
    /// The same as a rank.
    pub limit: f32,
    visit: &'a mut dyn FnMut(u32) -> f64,
}

impl<'a, P: Probe> NearestFirst<'a, P> {
    #[inline]
    pub fn new(probe: &'a P, limit: f64, visit: &'a mut dyn FnMut(u32) -> f64) -> Self {
        NearestFirst { probe, exact_limit: limit, limit: probe.rank_of(limit), visit }
    }

    #[inline]
    pub fn visit_box(&mut self, id: u32) {
        self.exact_limit = smaller((self.visit)(id), self.exact_limit);
        self.limit = self.probe.rank_of(self.exact_limit);
    }
}

#[inline]
fn rounded_up(limit: f64) -> f32 {
    larger(limit as f32, 0.0) * (1.0 + ROUNDING)
}
