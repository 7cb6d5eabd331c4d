//! How eight pairs of upright rounded boxes stand to each other.
//!
//! It works in 32 bits, so it gives three answers: surely, surely not, and ask the geometry. It is never the one to decide
//! a close call, and so results cannot depend on the vector width.

use super::aabb::{ROUNDING, larger};
use super::simd::{Simd, f32x8, i32x8, mask32x8};
use crate::math::{Both, Tolerance};

/// How far apart two shapes may be and still overlap.
#[derive(Clone, Copy)]
pub struct Reach {
    near_origin: f32,
    /// As a share of the largest coordinate, where that is more.
    relative: f32,
}

/// Each centre was rounded once, which goes by how far out it is.
const ERROR_BY_PLACE: f32 = 0.375 * ROUNDING;
/// All other rounding, and the way from a centre to the contact, goes by size.
const ERROR_BY_SIZE: f32 = 4.0 * ROUNDING;

impl Reach {
    #[inline]
    pub fn new(tolerance: Tolerance) -> Reach {
        let [near_origin, relative] = [tolerance.base, Tolerance::RELATIVE].both(|tol| (tol * Tolerance::TOUCH) as f32);
        Reach { near_origin, relative }
    }

    /// The reach at a centre, and how far off a distance may be there between shapes of this size together.
    #[inline]
    pub(super) fn limit_and_error(self, [x, y]: [f32; 2], size: f32) -> (f32, f32) {
        let far = larger(x.abs(), y.abs());
        (
            larger(far * self.relative, self.near_origin),
            far * ERROR_BY_PLACE + (size + self.near_origin) * ERROR_BY_SIZE,
        )
    }
}

/// Eight of [`CenteredBox`](super::CenteredBox).
pub(super) struct Eight<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
    width: f32x8<S>,
    height: f32x8<S>,
    radius: f32x8<S>,
    /// Negative where the box only bounds another shape.
    only_bounds: i32x8<S>,
}

impl<S: Simd> Eight<S> {
    #[inline(always)]
    pub fn new([x, y, signed_width, signed_height]: [f32x8<S>; 4]) -> Eight<S> {
        let (width, height) = (signed_width.abs(), signed_height.abs());
        let radius = (-signed_width).max(0.0).min(height);
        Eight { x, y, width, height, radius, only_bounds: signed_height.bitcast() }
    }
}

/// Eight pairs, each as a point beside one rounded box: the sum of the two.
pub(super) struct Gaps<S: Simd> {
    /// From the second centre to the first.
    apart: [f32x8<S>; 2],
    /// How far the point is beyond the box's core along each axis, which is negative within it.
    beyond: [f32x8<S>; 2],
    /// The square of its distance from the core.
    squared: f32x8<S>,
    /// Up to the first of these distances the two surely overlap, and past the second they surely do not.
    least: f32x8<S>,
    most: f32x8<S>,
    error: f32x8<S>,
    inside: mask32x8<S>,
}

impl<S: Simd> Gaps<S> {
    #[inline(always)]
    pub fn new(a: &Eight<S>, b: &Eight<S>, reach: Reach) -> Gaps<S> {
        let (width, height, radius) = (a.width + b.width, a.height + b.height, a.radius + b.radius);
        let apart = [a.x - b.x, a.y - b.y];
        let (x, y) = (apart[0].abs() - width + radius, apart[1].abs() - height + radius);
        let (out_x, out_y) = (x.max(0.0), y.max(0.0));
        let squared = out_x * out_x + out_y * out_y;
        let far = a.x.abs().max(a.y.abs());
        let limit = radius + (far * reach.relative).max(reach.near_origin);
        let error = far * ERROR_BY_PLACE + (width + height + reach.near_origin) * ERROR_BY_SIZE;
        let (most, least) = (limit + error, limit - error);
        let exact = (a.only_bounds | b.only_bounds).simd_gt(-1);
        // The tests of x and y serve where the limit is negative, and turn away what is absent.
        let inside = squared.simd_le(least * least) & x.simd_le(least) & y.simd_le(least) & exact;
        Gaps { apart, beyond: [x, y], squared, least, most, error, inside }
    }

    /// A bit for each pair that surely overlaps, and one for each in doubt.
    #[inline(always)]
    pub fn answers(&self) -> [u8; 2] {
        let near = self.squared.simd_le(self.most * self.most) & self.beyond[0].simd_le(self.most);
        [self.inside.to_bitmask(), (near & !self.inside).to_bitmask()]
    }

    /// How far the first of each pair can go toward -x, -y, +x and +y with no change to a sure answer.
    ///
    /// A point inside stays in a box whose corners are inside. One that is outside stays beyond a side of the rounded box
    /// or, if it is near a corner, beyond that corner along both axes. It may go any other way for ever.
    #[inline(always)]
    pub fn rooms(&self, simd: S) -> [f32x8<S>; 4] {
        let Gaps { apart, beyond: [x, y], squared, least, most, error, inside } = *self;
        let (out_x, out_y, for_ever) = (x.max(0.0), y.max(0.0), f32x8::splat(simd, f32::INFINITY));
        // With no root: at most 1 - most / distance outside, and at most (distance - least) / √2 inside.
        let edge = inside.select(least, most);
        let share = (squared - edge * edge) / inside.select(least * 3.0, squared * 2.0);
        let is_by_a_side = (x.max(y) - most).simd_ge(share * out_x.min(out_y));
        let (spare, is_by_x) = ((-share).min(least), x.simd_ge(y));
        let [[left, right], [top, bottom]] = [(apart[0], x, out_x, is_by_x), (apart[1], y, out_y, !is_by_x)].both(
            #[inline(always)]
            |(apart, beyond, out, is_by_it)| {
                let outward = inside.select(out - beyond + spare, for_ever);
                let to_it = is_by_a_side.select(is_by_it.select(beyond - most, for_ever), share * out);
                let (inward, is_past) = (inside.select(outward + apart.abs() * 2.0, to_it), apart.simd_gt(0.0));
                [is_past.select(inward, outward) * 0.875 - error, is_past.select(outward, inward) * 0.875 - error]
            },
        );
        [left, top, right, bottom]
    }
}
