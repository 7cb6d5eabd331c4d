//! Eight boxes at a time, a coordinate to a vector.

use super::aabb::{ROUNDING, SHIFTER};
use super::simd::{Simd, f32x8, i32x8, u32x8};
use super::{Aabb32, CenteredBox};

/// Something stored as four numbers.
pub(super) trait Quad: Copy {
    fn numbers(&self) -> [f32; 4];
}

impl Quad for CenteredBox {
    #[inline(always)]
    fn numbers(&self) -> [f32; 4] {
        self.0
    }
}

impl Quad for Aabb32 {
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
    transposed([
        f32x8::from_halves(simd, items[0].numbers(), items[4].numbers()),
        f32x8::from_halves(simd, items[1].numbers(), items[5].numbers()),
        f32x8::from_halves(simd, items[2].numbers(), items[6].numbers()),
        f32x8::from_halves(simd, items[3].numbers(), items[7].numbers()),
    ])
}

/// Items, and indices into them that have been checked in bulk.
pub(super) struct Picks<'a, T> {
    items: &'a [T],
    which: &'a [[u32; 8]],
}

impl<'a, T: Quad> Picks<'a, T> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, items: &'a [T], which: &'a [[u32; 8]]) -> Picks<'a, T> {
        let mut all_inside = u32x8::splat(simd, 0).simd_eq(0);
        for &eight in which {
            all_inside = all_inside & u32x8::from_array(simd, eight).simd_lt(items.len() as u32);
        }
        assert!(all_inside.to_bitmask() == u8::MAX);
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
pub(super) fn transposed<S: Simd>(rows: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let (ac0, ac1) = (rows[0].zip_low(rows[2]), rows[0].zip_high(rows[2]));
    let (bd0, bd1) = (rows[1].zip_low(rows[3]), rows[1].zip_high(rows[3]));
    [ac0.zip_low(bd0), ac0.zip_high(bd0), ac1.zip_low(bd1), ac1.zip_high(bd1)]
}

/// [`super::aabb::whole`] of each.
#[inline(always)]
pub(super) fn whole<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    (values + SHIFTER).bitcast::<i32>() - SHIFTER.to_bits() as i32
}

#[derive(Clone, Copy)]
pub(super) struct Aabb32x8<S: Simd> {
    pub min: [f32x8<S>; 2],
    pub max: [f32x8<S>; 2],
}

impl<S: Simd> Aabb32x8<S> {
    #[inline(always)]
    pub fn new([min_x, min_y, max_x, max_y]: [f32x8<S>; 4]) -> Aabb32x8<S> {
        Aabb32x8 { min: [min_x, min_y], max: [max_x, max_y] }
    }

    /// The eight from `at` on, of boxes that are kept a coordinate to a slice.
    #[inline(always)]
    pub fn from_columns(simd: S, [min_x, min_y, max_x, max_y]: [&[f32]; 4], at: usize) -> Aabb32x8<S> {
        let min = [f32x8::from_slice(simd, min_x, at), f32x8::from_slice(simd, min_y, at)];
        Aabb32x8 { min, max: [f32x8::from_slice(simd, max_x, at), f32x8::from_slice(simd, max_y, at)] }
    }

    /// [`Aabb32::padded`] of each.
    #[inline(always)]
    pub fn padded(self, slack: f32) -> Aabb32x8<S> {
        let Aabb32x8 { min, max } = self;
        let pad = (-min[0].min(min[1])).max(max[0].max(max[1])) * (2.0 * ROUNDING) + slack;
        Aabb32x8 { min: [min[0] - pad, min[1] - pad], max: [max[0] + pad, max[1] + pad] }
    }

    #[inline(always)]
    pub fn size(self, axis: usize) -> f32x8<S> {
        self.max[axis] - self.min[axis]
    }

    #[inline(always)]
    pub fn to_array(self) -> [Aabb32; 8] {
        let mut rects = [Aabb32::EMPTY; 8];
        for (nth, row) in transposed([self.min[0], self.min[1], self.max[0], self.max[1]]).iter().enumerate() {
            let [a, b, c, d, e, f, g, h] = row.to_array();
            (rects[nth], rects[nth + 4]) = (Aabb32 { min: [a, b], max: [c, d] }, Aabb32 { min: [e, f], max: [g, h] });
        }
        rects
    }
}
