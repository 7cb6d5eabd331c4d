//! Bounds in 32 bits, which is all that the index knows of a collider.

use crate::math::{Aabb, Both, V};
// Renamed, because `min` and `max` here are the corners of a box.
pub(crate) use crate::math::{max as larger, min as smaller};
use crate::shape::Piece;

/// Four times the step between two `f32`s, as a share of their size, at the least. It is also the share by which
/// the tolerance grows far from the origin.
pub(super) const ROUNDING: f32 = 1.0 / (1 << 21) as f32;

/// An upright box, as its centre and half size.
///
/// For circles, upright rectangles and upright capsules it is the whole shape. Two sign bits say which: that of the
/// half width means fully rounded, and that of the half height means that it only bounds something else.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub struct CenteredBox(pub [f32; 4]);

impl CenteredBox {
    /// Meets nothing.
    pub const ABSENT: CenteredBox = CenteredBox([f32::NAN; 4]);

    pub fn rounded_box([x, y]: [f32; 2], [width, height]: [f32; 2], round: bool) -> CenteredBox {
        CenteredBox([x, y, if round { -width.abs() } else { width.abs() }, height.abs()])
    }

    /// Bounds around some other shape.
    #[inline]
    pub(crate) fn around(Aabb { min, max }: Aabb) -> CenteredBox {
        let (min, max) = ([min.x, min.y], [max.x, max.y]);
        let center = [0, 1].both(|axis| ((min[axis] + max[axis]) * 0.5) as f32);
        let half = [0, 1].both(|axis| {
            let half = ((max[axis] - min[axis]) * 0.5).max(0.0) as f32;
            (half + (half + center[axis].abs()) * ROUNDING).abs()
        });
        CenteredBox([center[0], center[1], half[0], -half[1]])
    }

    #[inline]
    pub(crate) fn of_piece(piece: &Piece) -> CenteredBox {
        let (bounds, V { x, y }) = (piece.bounds(), piece.core.half());
        if !piece.corners.is_empty() || piece.radius > 0.0 && x > 0.0 && y > 0.0 {
            return CenteredBox::around(bounds);
        }
        CenteredBox::rounded_box(bounds.center().round().into(), bounds.half().round().into(), piece.radius > 0.0)
    }

    #[inline]
    pub fn is_absent(self) -> bool {
        self.0[0].is_nan()
    }

    #[inline]
    pub fn center(self) -> [f32; 2] {
        [self.0[0], self.0[1]]
    }

    #[inline]
    pub fn half(self) -> [f32; 2] {
        [self.0[2].abs(), self.0[3].abs()]
    }

    /// How round its corners are, unless it only bounds some other shape.
    #[inline]
    pub fn radius(self) -> Option<f32> {
        self.0[3].is_sign_positive().then(|| smaller(larger(-self.0[2], 0.0), self.0[3]))
    }

    #[inline]
    pub fn shifted(self, by: [f32; 2]) -> CenteredBox {
        let [x, y, width, height] = self.0;
        CenteredBox([x + by[0], y + by[1], width, height])
    }

    /// The most that any edge is from the same edge of another.
    pub fn farthest_edge_from(self, other: CenteredBox) -> f32 {
        let apart = |axis: usize| (self.0[axis] - other.0[axis]).abs() + (self.half()[axis] - other.half()[axis]).abs();
        larger(apart(0), apart(1))
    }

    /// The box, with room for the tolerance and for rounding.
    #[inline]
    pub fn rect(self, slack: f32) -> Aabb32 {
        self.tight().padded(slack)
    }

    #[inline]
    pub fn tight(self) -> Aabb32 {
        let ([x, y], [width, height]) = (self.center(), self.half());
        Aabb32 { min: [x - width, y - height], max: [x + width, y + height] }
    }
}

/// An upright box, as its corners.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub struct Aabb32 {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Aabb32 {
    pub const EMPTY: Aabb32 = Aabb32 { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] };

    pub const EVERYWHERE: Aabb32 = Aabb32 { min: Aabb32::EMPTY.max, max: Aabb32::EMPTY.min };

    #[inline]
    pub fn point(at: [f32; 2]) -> Aabb32 {
        Aabb32 { min: at, max: at }
    }

    /// Adds room for the tolerance and for rounding.
    ///
    /// That leaves no box smaller than 2^-19 of its distance from the origin, so that cells as large as the boxes in
    /// them can be numbered in 20 bits.
    #[inline]
    pub fn padded(self, slack: f32) -> Aabb32 {
        let pad = slack + self.magnitude() * (2.0 * ROUNDING);
        Aabb32 { min: self.min.both(|v| v - pad), max: self.max.both(|v| v + pad) }
    }

    /// The largest coordinate, ignoring signs.
    #[inline]
    pub fn magnitude(self) -> f32 {
        larger(larger(-self.min[0], self.max[0]), larger(-self.min[1], self.max[1]))
    }

    #[inline]
    pub fn size(self) -> [f32; 2] {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    #[inline]
    pub fn longest_side(self) -> f32 {
        larger(self.size()[0], self.size()[1])
    }

    #[inline]
    pub fn join(self, other: Aabb32) -> Aabb32 {
        Aabb32 {
            min: [smaller(self.min[0], other.min[0]), smaller(self.min[1], other.min[1])],
            max: [larger(self.max[0], other.max[0]), larger(self.max[1], other.max[1])],
        }
    }

    /// Swept along a displacement, and then grown by a margin on every side.
    #[inline]
    pub fn stretched(self, by: [f32; 2], margin: f32) -> Aabb32 {
        Aabb32 {
            min: [0, 1].both(|axis| self.min[axis] + smaller(by[axis], 0.0) - margin),
            max: [0, 1].both(|axis| self.max[axis] + larger(by[axis], 0.0) + margin),
        }
    }

    #[inline]
    pub fn holds(self, other: Aabb32) -> bool {
        (self.min[0] <= other.min[0])
            & (other.max[0] <= self.max[0])
            & (self.min[1] <= other.min[1])
            & (other.max[1] <= self.max[1])
    }

    #[inline]
    pub fn meets(self, other: Aabb32) -> bool {
        (self.min[0] <= other.max[0])
            & (other.min[0] <= self.max[0])
            & (self.min[1] <= other.max[1])
            & (other.min[1] <= self.max[1])
    }
}

impl From<Aabb32> for Aabb {
    #[inline]
    fn from(rect: Aabb32) -> Aabb {
        Aabb { min: rect.min.into(), max: rect.max.into() }
    }
}

/// A box to search with. Rounding it is safe: it cannot carry an edge past another `f32`.
impl From<Aabb> for Aabb32 {
    #[inline]
    fn from(Aabb { min, max }: Aabb) -> Aabb32 {
        Aabb32 { min: [min.x as f32, min.y as f32], max: [max.x as f32, max.y as f32] }
    }
}

/// The nearest whole number to a value under 2^22, with no branch or conversion: adding a large number leaves it in
/// the low bits.
#[inline(always)]
pub(super) fn whole(value: f32) -> i32 {
    (value + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits()) as i32
}

pub(super) const SHIFTER: f32 = (3 << 22) as f32;

/// The middle value of a few dozen picked evenly from `count`, or `None` if `value` gave none.
pub(super) fn typical(count: usize, value: impl Fn(usize) -> Option<f32>) -> Option<f32> {
    percentile(50, count, &value)
}

/// A percentile of the same sample. Ranking each by counting the smaller ones is quicker than sorting.
pub(super) fn percentile(percent: usize, count: usize, value: &dyn Fn(usize) -> Option<f32>) -> Option<f32> {
    let (mut values, mut given) = ([f32::INFINITY; SAMPLES + 1], 0);
    for value in sample(count).filter_map(value) {
        values[given] = value;
        given += 1;
    }
    let lesser = |value: f32| values.iter().map(|&other| u32::from(other < value)).sum::<u32>() as usize;
    values[..given].iter().copied().filter(|&value| lesser(value) <= given * percent / 100).reduce(larger)
}

pub(super) const SAMPLES: usize = 63;

/// A few dozen indices, spread evenly below `count`.
pub(super) fn sample(count: usize) -> impl Iterator<Item = usize> {
    (0..count).step_by(count.div_ceil(SAMPLES) | 1)
}
