//! Eight boxes at a time, a coordinate to a vector.

use super::blob::{ROUNDING, SHIFTER};
use super::{Blob, Rect};
use fearless_simd::{f32x4, f32x8, i32x8, prelude::*, u32x8};

/// Something stored as four numbers.
pub(super) trait Quad: Copy {
    fn numbers(&self) -> [f32; 4];
}

impl Quad for Blob {
    #[inline(always)]
    fn numbers(&self) -> [f32; 4] {
        self.0
    }
}

impl Quad for Rect {
    #[inline(always)]
    fn numbers(&self) -> [f32; 4] {
        [self.min[0], self.min[1], self.max[0], self.max[1]]
    }
}

/// Eight items from `at` on. Where fewer are left, the rest are what `spare` holds.
#[inline(always)]
pub(super) fn eight<'a, T: Copy>(items: &'a [T], at: usize, spare: &'a mut [T; 8]) -> &'a [T; 8] {
    let rest = &items[at..];
    rest.first_chunk().unwrap_or_else(|| {
        spare[..rest.len()].copy_from_slice(rest);
        spare
    })
}

/// The first numbers of eight items, their second numbers, and so on.
#[inline(always)]
pub(super) fn columns<S: Simd>(simd: S, items: &[impl Quad; 8]) -> [f32x8<S>; 4] {
    let mut rows = [f32x8::splat(simd, 0.0); 4];
    for (nth, row) in rows.iter_mut().enumerate() {
        *row = f32x4::load_array(simd, items[nth].numbers()).combine(f32x4::load_array(simd, items[nth + 4].numbers()));
    }
    transposed(simd, rows)
}

/// Items, and indices into them that have been checked in bulk.
pub(super) struct Picks<'a, T> {
    items: &'a [T],
    which: &'a [[u32; 8]],
}

impl<'a, T: Quad> Picks<'a, T> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, items: &'a [T], which: &'a [[u32; 8]]) -> Picks<'a, T> {
        let mut most = u32x8::splat(simd, 0);
        for eight in which {
            most = most.max(u32x8::load_array_ref(simd, eight));
        }
        assert!(which.is_empty() || most.simd_lt(items.len() as u32).all_true());
        Picks { items, which }
    }

    /// [`columns`] of the items that the nth eight indices pick.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn columns<S: Simd>(&self, simd: S, nth: usize) -> [f32x8<S>; 4] {
        let which = &self.which[nth];
        // SAFETY: `new` has checked every index against the length.
        let item = |lane: usize| unsafe { *self.items.get_unchecked(which[lane] as usize) };
        columns(simd, &[item(0), item(1), item(2), item(3), item(4), item(5), item(6), item(7)])
    }
}

/// Transposes the low halves of four vectors, and their high halves.
#[inline(always)]
fn transposed<S: Simd>(simd: S, rows: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let [a, b, c, d] = transposed_avx2(avx2, [rows[0].into(), rows[1].into(), rows[2].into(), rows[3].into()]);
        return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
    }
    let ((ac0, ac1), (bd0, bd1)) = (interleaved(simd, rows[0], rows[2]), interleaved(simd, rows[1], rows[3]));
    let ((first, second), (third, fourth)) = (interleaved(simd, ac0, bd0), interleaved(simd, ac1, bd1));
    [first, second, third, fourth]
}

#[inline(always)]
fn interleaved<S: Simd>(simd: S, a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    let (a, b) = (simd.split_f32x8(a), simd.split_f32x8(b));
    let (low, high) = (a.0.interleave(b.0), a.1.interleave(b.1));
    (low.0.combine(high.0), low.1.combine(high.1))
}

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256, _mm256_unpackhi_ps as high, _mm256_unpacklo_ps as low};

// The compiler does not see that both halves can be done in one instruction.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn transposed_avx2(_avx2: Avx2, rows: [__m256; 4]) -> [__m256; 4] {
        let [a, b, c, d] = rows;
        let (ac0, ac1, bd0, bd1) = (low(a, c), high(a, c), low(b, d), high(b, d));
        [low(ac0, bd0), high(ac0, bd0), low(ac1, bd1), high(ac1, bd1)]
    }
);

/// [`super::blob::whole`] of each.
#[inline(always)]
pub(super) fn whole<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    (values + SHIFTER).bitcast::<i32x8<S>>() - SHIFTER.to_bits() as i32
}

#[derive(Clone, Copy)]
pub(super) struct Rects<S: Simd> {
    pub min: [f32x8<S>; 2],
    pub max: [f32x8<S>; 2],
}

impl<S: Simd> Rects<S> {
    #[inline(always)]
    pub fn new([min_x, min_y, max_x, max_y]: [f32x8<S>; 4]) -> Rects<S> {
        Rects { min: [min_x, min_y], max: [max_x, max_y] }
    }

    /// [`Rect::padded`] of each.
    #[inline(always)]
    pub fn padded(self, slack: f32) -> Rects<S> {
        let Rects { min, max } = self;
        let pad = (-min[0].min(min[1])).max(max[0].max(max[1])) * (2.0 * ROUNDING) + slack;
        Rects { min: [min[0] - pad, min[1] - pad], max: [max[0] + pad, max[1] + pad] }
    }

    #[inline(always)]
    pub fn size(self, axis: usize) -> f32x8<S> {
        self.max[axis] - self.min[axis]
    }

    #[inline(always)]
    pub fn to_array(self, simd: S) -> [Rect; 8] {
        let mut rects = [Rect::EMPTY; 8];
        for (nth, row) in transposed(simd, [self.min[0], self.min[1], self.max[0], self.max[1]]).iter().enumerate() {
            let [a, b, c, d, e, f, g, h] = row.to_array();
            (rects[nth], rects[nth + 4]) = (Rect { min: [a, b], max: [c, d] }, Rect { min: [e, f], max: [g, h] });
        }
        rects
    }
}
