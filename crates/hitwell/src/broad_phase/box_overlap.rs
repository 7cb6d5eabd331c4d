//! Tests a list of pairs for overlap, eight at a time.
//!
//! It works in 32 bits and knows only upright rounded boxes, so it gives three answers: surely, surely not, and ask the
//! geometry. It is never the one to decide a close call, and so results cannot depend on the vector width.

use super::aabb::{ROUNDING, larger};
use super::lanes::{Picks, columns};
use super::simd::{Simd, dispatch, f32x8, i32x8};
use super::{CenteredBox, PairList, set_bits, threads};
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

/// Tests eight pairs. Returns a bit for each that surely overlaps, and one for each in doubt. Also says
/// how far each can go along both axes before its answer may change.
#[inline(always)]
fn test_eight<S: Simd>(a: &Eight<S>, b: &Eight<S>, reach: Reach) -> ([u8; 2], f32x8<S>) {
    let (width, height, radius) = (a.width + b.width, a.height + b.height, a.radius + b.radius);
    // The difference of the centres, from the corner of the sum of the boxes' cores.
    let (x, y) = ((a.x - b.x).abs() - width + radius, (a.y - b.y).abs() - height + radius);
    let (out_x, out_y) = (x.max(0.0), y.max(0.0));
    let squared = out_x * out_x + out_y * out_y;
    let far = a.x.abs().max(a.y.abs());
    let limit = radius + (far * reach.relative).max(reach.near_origin);
    let error = far * ERROR_BY_PLACE + (width + height + reach.near_origin) * ERROR_BY_SIZE;
    let (most, least) = (limit + error, limit - error);
    // The tests of x and y serve where the limit is negative, and turn away what is absent.
    let near = squared.simd_le(most * most) & x.simd_le(most);
    let exact = (a.only_bounds | b.only_bounds).simd_gt(-1);
    let inside = squared.simd_le(least * least) & x.simd_le(least) & y.simd_le(least) & exact;
    // A distance is at least the larger of its two parts, and at most that or their sum.
    let room = inside.select((least - x.max(y)).min((least - x - y) * 0.5), x.max(y) - most);
    ([inside.to_bitmask(), (near & !inside).to_bitmask()], room * 0.875 - error)
}

/// The same for one box against up to 32 others, in whole eights.
#[inline]
pub fn test_against(one: CenteredBox, others: &[CenteredBox], reach: Reach) -> ([u32; 2], f32) {
    dispatch!(simd => {
        let [x, y, width, height] = one.0;
        let one = Eight::new([f32x8::splat(simd, x), f32x8::splat(simd, y), f32x8::splat(simd, width), f32x8::splat(simd, height)]);
        let (mut bits, mut least_room) = ([0; 2], f32x8::splat(simd, f32::INFINITY));
        for (nth, others) in others.as_chunks().0.iter().enumerate() {
            let ([sure, unsure], room) = test_eight(&one, &Eight::new(columns(simd, others)), reach);
            // What is absent gives NaN, which this order passes over.
            least_room = room.min(least_room);
            bits = [bits[0] | u32::from(sure) << (8 * nth), bits[1] | u32::from(unsure) << (8 * nth)];
        }
        (bits, least_room.reduce_min())
    })
}

/// The same for up to 64 listed pairs.
#[inline(always)]
fn test_word<S: Simd>(simd: S, boxes: &[CenteredBox], first: &[u32], second: &[u32], reach: Reach) -> [u64; 2] {
    let (mut bits, count) = ([0; 2], first.len() / 8);
    let first = Picks::new(simd, boxes, &first.as_chunks().0[..count]);
    let second = Picks::new(simd, boxes, &second.as_chunks().0[..count]);
    for nth in 0..count {
        let (a, b) = (Eight::new(first.columns(simd, nth)), Eight::new(second.columns(simd, nth)));
        let ([sure, unsure], _) = test_eight(&a, &b, reach);
        bits = [bits[0] | u64::from(sure) << (8 * nth), bits[1] | u64::from(unsure) << (8 * nth)];
    }
    bits
}

/// Sets a bit of `overlapping` for each pair that overlaps, asking `decide` about those in doubt.
pub fn test_boxes(
    boxes: &[CenteredBox],
    pairs: &PairList,
    reach: Reach,
    overlapping: &mut [u64],
    decide: &(dyn Fn(u32, u32) -> bool + Sync),
) {
    let [first, second] = pairs.in_eights();
    let part = threads::part(first.len(), 1).next_multiple_of(64);
    let parts = first.chunks(part).zip(second.chunks(part)).zip(overlapping.chunks_mut(part / 64));
    threads::spread(
        parts,
        &mut (),
        |_, _| (),
        |((first, second), overlapping), ()| {
            dispatch!(simd => {
                for ((first, second), word) in first.chunks(64).zip(second.chunks(64)).zip(overlapping) {
                    let [sure, unsure] = test_word(simd, boxes, first, second, reach);
                    *word = sure;
                    for bit in set_bits(unsure) {
                        *word |= u64::from(decide(first[bit], second[bit])) << bit;
                    }
                }
            });
        },
    );
    if let Some(last) = overlapping.get_mut(pairs.len() / 64) {
        *last &= (1 << (pairs.len() % 64)) - 1;
    }
}

struct Eight<S: Simd> {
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
    fn new([x, y, signed_width, signed_height]: [f32x8<S>; 4]) -> Eight<S> {
        let (width, height) = (signed_width.abs(), signed_height.abs());
        let radius = (-signed_width).max(0.0).min(height);
        Eight { x, y, width, height, radius, only_bounds: signed_height.bitcast() }
    }
}
