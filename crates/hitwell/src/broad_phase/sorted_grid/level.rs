//! The cells of one level: boxes of about one size, which all meet the same groups.
//!
//! Cells are numbered strip by strip. Where the boxes are too scattered for every cell to have a number of its own,
//! the numbers wrap round, and far-off boxes that share one are told apart by the test that follows.

use crate::broad_phase::aabb::{self, larger, smaller};
use crate::broad_phase::lanes::{Aabb32x8, whole};
use crate::broad_phase::simd::{Simd, f32x8, i32x8, mask32x8, u32x8};
use crate::broad_phase::{Aabb32, CollisionMatrix};

/// Strips are this much higher than the tallest box, so that rounding never puts neighbours two strips apart.
const HEADROOM: f32 = 1.07;
/// How many cells the widest box spans: the first of these at which every cell has a number of its own, or else the last.
const CELLS_A_BOX: [f32; 2] = [4.0, 2.0];
/// Enough that, when wrapped, no run of a box's strip shares a number with a run of the two strips next to it.
const FEWEST_WRAPPED: u32 = 128;

#[derive(Clone, Default)]
pub(super) struct Level {
    /// One of its groups.
    group: usize,
    /// The groups that it meets, a bit each.
    meets: u16,
    pub count: u32,
    /// Where its boxes start in the sorted grid.
    pub first_box: u32,
    /// The size of the largest box.
    pub reach: [f32; 2],
    pub extent: Aabb32,
    pub per_cell: [f32; 2],
    pub first_cell: u32,
    pub cells: u32,
    stride: u32,
    origin: u32,
    /// A mask for cell numbers.
    wrap: u32,
}

/// A level while boxes are being sorted into it.
pub(super) struct Tally<S: Simd> {
    group: usize,
    count: u32,
    reach: [f32x8<S>; 2],
    extent: Aabb32x8<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn new(simd: S, group: usize) -> Tally<S> {
        let far = f32x8::splat(simd, f32::INFINITY);
        Tally { group, count: 0, reach: [-far; 2], extent: Aabb32x8 { min: [far; 2], max: [-far; 2] } }
    }

    #[inline(always)]
    pub fn add(&mut self, rects: Aabb32x8<S>, picked: mask32x8<S>) {
        let Tally { reach, extent: Aabb32x8 { min, max }, .. } = self;
        for axis in 0..2 {
            reach[axis] = picked.select(reach[axis].max(rects.size(axis)), reach[axis]);
            min[axis] = picked.select(min[axis].min(rects.min[axis]), min[axis]);
            max[axis] = picked.select(max[axis].max(rects.max[axis]), max[axis]);
        }
        self.count += picked.to_bitmask().count_ones();
    }

    /// Sizes the cells, and puts them after those of the level before.
    #[inline(always)]
    pub fn lay_out(&self, matrix: &CollisionMatrix, before: Option<&Level>) -> Level {
        let (Tally { group, count, reach, extent }, mut level) = (self, Level::default());
        level.reach = [reach[0].reduce_max(), reach[1].reduce_max()];
        level.extent.min = [extent.min[0].reduce_min(), extent.min[1].reduce_min()];
        level.extent.max = [extent.max[0].reduce_max(), extent.max[1].reduce_max()];
        (level.group, level.meets, level.count) = (*group, matrix[*group], *count);
        (level.first_cell, level.first_box) =
            before.map_or((0, 0), |it| (it.first_cell + it.cells, it.first_box + it.count));
        level.cut();
        level
    }
}

impl Level {
    fn cut(&mut self) {
        let room = (4 * self.count).next_power_of_two().max(FEWEST_WRAPPED);
        let mut first = [0; 2];
        for cells_a_box in CELLS_A_BOX {
            self.per_cell = [cells_a_box / self.reach[0], 1.0 / (HEADROOM * self.reach[1])];
            let cell = |at: [f32; 2]| [aabb::whole(at[0] * self.per_cell[0]), aabb::whole(at[1] * self.per_cell[1])];
            let last = cell(self.extent.max);
            first = cell(self.extent.min);
            let (columns, strips) = ((last[0] - first[0] + 1) as u32, (last[1] - first[1] + 2) as u32);
            if let Some(all) = columns.checked_mul(strips).filter(|&all| all <= room) {
                (self.cells, self.stride, self.wrap) = (all, columns, u32::MAX);
                break;
            }
            // The golden ratio spreads strips most evenly. Twice an odd number also spreads a diagonal line.
            (self.cells, self.stride, self.wrap) = (room, (f64::from(room) * 0.618) as u32 & !3 | 2, room - 1);
        }
        self.origin = (first[1] as u32).wrapping_mul(self.stride).wrapping_add(first[0] as u32);
    }

    pub fn is_wrapped(&self) -> bool {
        self.wrap != u32::MAX
    }

    pub fn meets(&self, other: &Level) -> bool {
        self.meets >> other.group & 1 != 0
    }

    #[inline(always)]
    pub fn column<S: Simd>(&self, x: f32x8<S>) -> i32x8<S> {
        whole(x * self.per_cell[0])
    }

    #[inline(always)]
    pub fn strip<S: Simd>(&self, y: f32x8<S>) -> i32x8<S> {
        whole(y * self.per_cell[1])
    }

    /// The nearest coordinates that are within the level.
    #[inline(always)]
    pub fn clamp<S: Simd>(&self, axis: usize, values: f32x8<S>) -> f32x8<S> {
        values.max(self.extent.min[axis]).min(self.extent.max[axis])
    }

    /// Cells' numbers within the level.
    #[inline(always)]
    pub fn number<S: Simd>(&self, strip: i32x8<S>, column: i32x8<S>) -> u32x8<S> {
        (strip.bitcast::<u32>() * self.stride + column.bitcast::<u32>() - self.origin) & self.wrap
    }

    #[inline(always)]
    pub fn number_of(&self, strip: i32, column: i32) -> u32 {
        (strip as u32).wrapping_mul(self.stride).wrapping_add(column as u32).wrapping_sub(self.origin) & self.wrap
    }

    /// The first column and strip whose boxes can reach this one, and the last.
    #[inline(always)]
    pub fn cells_reaching(&self, Aabb32 { min, max }: Aabb32) -> ([i32; 2], [i32; 2]) {
        let Level { extent, per_cell, reach, .. } = self;
        let cell =
            |axis: usize, at| aabb::whole(smaller(larger(at, extent.min[axis]), extent.max[axis]) * per_cell[axis]);
        ([cell(0, min[0] - reach[0]), cell(1, min[1] - reach[1])], [cell(0, max[0]), cell(1, max[1])])
    }

    pub fn boxes(&self) -> std::ops::Range<usize> {
        self.first_box as usize..(self.first_box + self.count) as usize
    }

    /// About how many runs it takes to look for all its boxes on another level.
    pub fn cost_of_searching(&self, other: &Level) -> f32 {
        self.count as f32 * smaller(2.0 + self.reach[1] * other.per_cell[1], 1.0 + other.count as f32 / 8.0)
    }
}
