//! Puts boxes in the order of their centres along a Hilbert curve, by counting sorts.
//!
//! One sort serves where they are evenly spread. Those that share a cell with many others are sorted again within their
//! own bounds, so clusters and stragglers do no harm.

use crate::broad_phase::aabb::whole;
use crate::broad_phase::aabb_x16::LANES;
use crate::broad_phase::{Aabb32, CenteredBox};
use crate::math::Both;

/// A cell with no more than this is left in any order.
const CROWDED: usize = 2 * LANES;

/// The curve through 16 × 16 cells. It is looked up by how it is turned there, the row and the column, and gives how it
/// is turned in that cell and the cell's number. Of a turn's two bits, one swaps the axes and the other reverses them.
static CURVE: [u16; 1024] = {
    let (mut curve, mut entry) = ([0; 1024], 0);
    while entry < curve.len() {
        let (mut turn, mut number, mut bit) = (entry >> 8, 0, 4);
        while bit > 0 {
            bit -= 1;
            let (x, y) = ((entry >> bit ^ turn >> 1) & 1, (entry >> (4 + bit) ^ turn >> 1) & 1);
            let (x, y) = if turn & 1 == 0 { (x, y) } else { (y, x) };
            number = number << 2 | (3 * x) ^ y;
            turn ^= (1 - y) * (1 + 2 * x);
        }
        curve[entry] = (turn << 8 | number) as u16;
        entry += 1;
    }
    curve
};

/// The number of one of 256 × 256 cells.
#[inline(always)]
fn along_curve([x, y]: [u8; 2]) -> u16 {
    let coarse = CURVE[usize::from(y & 0xF0 | x >> 4)];
    coarse << 8 | CURVE[usize::from(coarse & 0x300 | u16::from(y << 4 | x & 0xF))] & 0xFF
}

#[derive(Default)]
pub(super) struct Sorter {
    order: Vec<u32>,
    /// The boxes being sorted: the place of each, and its cell.
    cells: Vec<(u32, u16)>,
    nexts: Vec<u32>,
    /// The stretches of the order that are still to be sorted.
    unsorted: Vec<[usize; 2]>,
}

impl Sorter {
    /// The places of the boxes, in order.
    pub fn order(&mut self, boxes: &[CenteredBox]) -> &mut Vec<u32> {
        self.order.clear();
        self.order.extend(0..boxes.len() as u32);
        self.unsorted.extend((boxes.len() > LANES).then_some([0, boxes.len()]));
        while let Some(stretch) = self.unsorted.pop() {
            self.sort(boxes, stretch);
        }
        &mut self.order
    }

    fn sort(&mut self, boxes: &[CenteredBox], [start, end]: [usize; 2]) {
        let (order, center) = (&mut self.order[start..end], |place: u32| boxes[place as usize].center());
        let bounds = order.iter().fold(Aabb32::EMPTY, |all, &place| all.join(Aabb32::point(center(place))));
        let scale = 255.0 / bounds.longest_side();
        if !scale.is_finite() {
            return;
        }
        // From one to four boxes a cell.
        let bits = order.len().ilog2().min(16) & !1;
        self.nexts.clear();
        self.nexts.resize(1 << bits, 0);
        self.cells.clear();
        let nexts = &mut self.nexts[..];
        self.cells.extend(order.iter().map(|&place| {
            let cell = [0, 1].both(|axis| whole((center(place)[axis] - bounds.min[axis]) * scale) as u8);
            let cell = along_curve(cell) >> (16 - bits);
            nexts[usize::from(cell)] += 1;
            (place, cell)
        }));
        let mut sum = 0;
        for next in &mut *nexts {
            let count = std::mem::replace(next, sum as u32) as usize;
            if count > CROWDED {
                self.unsorted.push([start + sum, start + sum + count]);
            }
            sum += count;
        }
        for &(place, cell) in &self.cells {
            let next = &mut nexts[usize::from(cell)];
            order[*next as usize] = place;
            *next += 1;
        }
    }
}

#[test]
fn the_curve_goes_through_every_cell_and_each_is_beside_the_last() {
    let mut cells: Vec<[u8; 2]> = (0..=u16::MAX).map(u16::to_le_bytes).collect();
    cells.sort_by_key(|&cell| along_curve(cell));
    assert!(cells.iter().zip(0..=u16::MAX).all(|(&cell, number)| along_curve(cell) == number));
    assert!(cells.windows(2).all(|two| two[0][0].abs_diff(two[1][0]) + two[0][1].abs_diff(two[1][1]) == 1));
}
