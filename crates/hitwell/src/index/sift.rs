//! Tests a list of pairs for overlap, eight at a time.
//!
//! It works in 32 bits and knows only upright rounded boxes, so it gives three answers: surely, surely not, and ask the
//! geometry. It is never the one to decide a close call, and so results cannot depend on the vector width.

use super::Blob;
use super::blob::ROUNDING;
use fearless_simd::{Level, dispatch, f32x4, f32x8, i32x8, prelude::*};

/// How far apart two shapes near the origin may be and still overlap.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub surely: f32,
    pub at_most: f32,
}

/// Tests up to 64 pairs, in whole eights. Returns a bit for each that surely overlaps, and one for each in doubt.
#[inline(always)]
fn sift_word<S: Simd>(simd: S, blobs: &[Blob], first: &[u32], second: &[u32], reach: Reach) -> [u64; 2] {
    let (mut sure, mut unsure) = (0, 0);
    for (nth, (first, second)) in first.as_chunks().0.iter().zip(second.as_chunks().0).enumerate() {
        let (a, b) = (Eight::gather(simd, blobs, first), Eight::gather(simd, blobs, second));
        let (width, height, radius) = (a.width + b.width, a.height + b.height, a.radius + b.radius);
        // The signed distance from the difference of the centres to the sum of the boxes.
        let (x, y) = ((a.x - b.x).abs() - width + radius, (a.y - b.y).abs() - height + radius);
        let (out_x, out_y) = (x.max(0.0), y.max(0.0));
        let gap = (out_x * out_x + out_y * out_y).sqrt() + x.max(y).min(0.0) - radius;
        let error = (a.x.abs().max(a.y.abs()) + width + height) * ROUNDING;
        let near = gap.simd_le(error + error + reach.at_most) & x.simd_eq(x);
        let exact = (a.only_bounds | b.only_bounds).simd_ge(0);
        let inside = (gap + error).simd_le(reach.surely) & exact & near;
        sure |= inside.to_bitmask() << (8 * nth);
        unsure |= (near ^ inside).to_bitmask() << (8 * nth);
    }
    [sure, unsure]
}

/// Sets a bit of `overlapping` for each pair that overlaps, asking `decide` about those in doubt.
///
/// The lists of pairs must be a whole number of eights long.
pub(crate) fn sift(
    blobs: &[Blob],
    [first, second]: [&[u32]; 2],
    reach: Reach,
    overlapping: &mut [u64],
    decide: &dyn Fn(u32, u32) -> bool,
) {
    dispatch!(Level::new(), simd => {
        for ((first, second), word) in first.chunks(64).zip(second.chunks(64)).zip(overlapping) {
            let [sure, unsure] = sift_word(simd, blobs, first, second, reach);
            *word = sure;
            for bit in super::set_bits(unsure) {
                *word |= u64::from(decide(first[bit], second[bit])) << bit;
            }
        }
    });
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
    fn gather(simd: S, blobs: &[Blob], which: &[u32; 8]) -> Eight<S> {
        let (low, high) = (transposed(simd, blobs, &which[..4]), transposed(simd, blobs, &which[4..]));
        let (signed_width, signed_height) = (low[2].combine(high[2]), low[3].combine(high[3]));
        let (width, height) = (signed_width.abs(), signed_height.abs());
        Eight {
            x: low[0].combine(high[0]),
            y: low[1].combine(high[1]),
            width,
            height,
            radius: (-signed_width).max(0.0).min(height),
            only_bounds: signed_height.bitcast(),
        }
    }
}

#[inline(always)]
fn transposed<S: Simd>(simd: S, blobs: &[Blob], which: &[u32]) -> [f32x4<S>; 4] {
    let (xy02, size02) = load(simd, blobs, which[0]).interleave(load(simd, blobs, which[2]));
    let (xy13, size13) = load(simd, blobs, which[1]).interleave(load(simd, blobs, which[3]));
    let ((x, y), (width, height)) = (xy02.interleave(xy13), size02.interleave(size13));
    [x, y, width, height]
}

#[inline(always)]
fn load<S: Simd>(simd: S, blobs: &[Blob], index: u32) -> f32x4<S> {
    f32x4::load_array_ref(simd, &blobs[index as usize].0)
}
