//! The cells of one sheet: boxes of about one size, which all meet the same groups.
//!
//! Cells are numbered strip by strip. Where the boxes are too scattered for every cell to have a number of its own,
//! the numbers wrap round, and far-off boxes that share one are told apart by the test that follows.

use crate::index::blob::whole;
use crate::index::{Rect, larger, smaller};

/// Strips are this much higher than the tallest box, so that rounding never puts neighbours two strips apart.
const HEADROOM: f32 = 1.07;
/// How many cells the widest box spans.
const CELLS_A_BOX: f32 = 4.0;
/// Enough that, when wrapped, no run of a box's strip shares a number with a run of the two strips next to it.
const FEWEST_WRAPPED: u32 = 128;

#[derive(Clone)]
pub(super) struct Sheet {
    /// One of its groups.
    group: usize,
    /// The groups that it meets, a bit each.
    meets: u16,
    pub count: u32,
    /// Where its boxes start in the atlas.
    pub first_box: u32,
    /// The size of the largest box.
    pub reach: [f32; 2],
    pub extent: Rect,
    pub per_cell: [f32; 2],
    pub first_cell: u32,
    pub cells: u32,
    stride: u32,
    origin: u32,
    wrap: u32,
}

impl Sheet {
    pub fn new(group: usize, meets: u16) -> Sheet {
        Sheet {
            group,
            meets,
            count: 0,
            first_box: 0,
            reach: [0.0; 2],
            extent: Rect::EMPTY,
            per_cell: [0.0; 2],
            first_cell: 0,
            cells: 0,
            stride: 0,
            origin: 0,
            wrap: 0,
        }
    }

    #[inline]
    pub fn admit(&mut self, rect: Rect) {
        self.count += 1;
        self.reach = [larger(self.reach[0], rect.size()[0]), larger(self.reach[1], rect.size()[1])];
        self.extent = self.extent.join(rect);
    }

    /// Sizes the cells, once every box is admitted. Takes and returns how many cells and boxes the atlas has so far.
    pub fn lay_out(&mut self, cells: u32, boxes: u32) -> (u32, u32) {
        self.per_cell = [CELLS_A_BOX / self.reach[0], 1.0 / (HEADROOM * self.reach[1])];
        let Rect { min, max } = self.extent;
        let columns = (self.column(max[0]) - self.column(min[0]) + 1) as u32;
        let strips = (self.strip(max[1]) - self.strip(min[1]) + 2) as u32;
        let room = (2 * self.count).next_power_of_two().max(FEWEST_WRAPPED);
        (self.cells, self.stride, self.wrap) = match columns.checked_mul(strips) {
            Some(all) if all <= room => (all, columns, u32::MAX),
            // The golden ratio spreads strips most evenly. Twice an odd number also spreads a diagonal line.
            _ => (room, (f64::from(room) * 0.618) as u32 & !3 | 2, room - 1),
        };
        self.origin = (self.strip(min[1]) as u32).wrapping_mul(self.stride).wrapping_add(self.column(min[0]) as u32);
        (self.first_cell, self.first_box) = (cells, boxes);
        (cells + self.cells, boxes + self.count)
    }

    pub fn meets(&self, other: &Sheet) -> bool {
        self.meets >> other.group & 1 != 0
    }

    #[inline(always)]
    pub fn column(&self, x: f32) -> i32 {
        whole(x * self.per_cell[0])
    }

    #[inline(always)]
    pub fn strip(&self, y: f32) -> i32 {
        whole(y * self.per_cell[1])
    }

    /// The nearest coordinate that is within the sheet.
    #[inline(always)]
    pub fn clamp(&self, axis: usize, value: f32) -> f32 {
        smaller(larger(value, self.extent.min[axis]), self.extent.max[axis])
    }

    /// A cell's number within the sheet.
    #[inline(always)]
    pub fn number(&self, strip: i32, column: i32) -> u32 {
        (strip as u32).wrapping_mul(self.stride).wrapping_add(column as u32).wrapping_sub(self.origin) & self.wrap
    }

    /// The cell, in the atlas, of one of its own boxes.
    #[inline]
    pub fn cell_of(&self, rect: Rect) -> u32 {
        self.first_cell + self.number(self.strip(rect.min[1]), self.column(rect.min[0]))
    }

    pub fn boxes(&self) -> std::ops::Range<usize> {
        self.first_box as usize..(self.first_box + self.count) as usize
    }

    /// About how many runs it takes to look for all its boxes on another sheet.
    pub fn cost_of_searching(&self, other: &Sheet) -> f32 {
        self.count as f32 * smaller(2.0 + self.reach[1] * other.per_cell[1], 1.0 + other.count as f32 / 8.0)
    }
}
