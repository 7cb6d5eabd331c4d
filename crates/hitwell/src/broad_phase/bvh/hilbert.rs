//! Puts boxes in the order of their centres along a Hilbert curve, by counting sorts.
//!
//! One sort serves where they are evenly spread. Those that share a cell with many others are sorted again within their
//! own bounds, so clusters and stragglers do no harm.

use crate::broad_phase::Aabb32;
use crate::broad_phase::aabb::whole;
use crate::broad_phase::aabb_x16::LANES;
use crate::math::Both;

/// A cell with no more than this is left in any order.
const CROWDED: usize = 2 * LANES;

/// The curve has this many bits for a column, and as many for a row.
const BITS: u32 = 6;
const SIDE: usize = 1 << BITS;

/// The number of each cell along the curve, by its row and column.
static CURVE: [[u16; SIDE]; SIDE] = {
    let (mut curve, mut cell) = ([[0; SIDE]; SIDE], 0);
    while cell < SIDE * SIDE {
        // Of a turn's two bits, one swaps the axes and the other reverses them.
        let (mut turn, mut number, mut bit) = (0, 0, BITS);
        while bit > 0 {
            bit -= 1;
            let (x, y) = ((cell >> bit ^ turn >> 1) & 1, (cell >> (BITS + bit) ^ turn >> 1) & 1);
            let (x, y) = if turn & 1 == 0 { (x, y) } else { (y, x) };
            number = number << 2 | (3 * x) ^ y;
            turn ^= (1 - y) * (1 + 2 * x);
        }
        curve[cell / SIDE][cell % SIDE] = number as u16;
        cell += 1;
    }
    curve
};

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
    pub fn order(&mut self, boxes: &[Aabb32]) -> &mut Vec<u32> {
        self.order.clear();
        self.order.extend(0..boxes.len() as u32);
        self.unsorted.extend((boxes.len() > LANES).then_some([0, boxes.len()]));
        while let Some(stretch) = self.unsorted.pop() {
            self.sort(boxes, stretch);
        }
        &mut self.order
    }

    fn sort(&mut self, boxes: &[Aabb32], [start, end]: [usize; 2]) {
        let order = &mut self.order[start..end];
        // It is twice the centre, which gives the same order.
        let center = |place: u32| [0, 1].both(|axis| boxes[place as usize].min[axis] + boxes[place as usize].max[axis]);
        let bounds = order.iter().fold(Aabb32::EMPTY, |all, &place| all.join(Aabb32::point(center(place))));
        let scale = (SIDE - 1) as f32 / bounds.longest_side();
        if !scale.is_finite() {
            return;
        }
        // From one to four boxes a cell.
        let bits = order.len().ilog2().min(2 * BITS) & !1;
        self.nexts.clear();
        self.nexts.resize(1 << bits, 0);
        self.cells.resize(self.cells.len().max(order.len()), (0, 0));
        let (nexts, cells) = (&mut self.nexts[..], &mut self.cells[..order.len()]);
        for (&place, slot) in order.iter().zip(&mut *cells) {
            let [x, y] = [0, 1].both(|axis| whole((center(place)[axis] - bounds.min[axis]) * scale) as usize % SIDE);
            *slot = (place, CURVE[y][x] >> (2 * BITS - bits));
            nexts[usize::from(slot.1)] += 1;
        }
        let mut sum = 0;
        for next in &mut *nexts {
            let count = std::mem::replace(next, sum as u32) as usize;
            if count > CROWDED {
                self.unsorted.push([start + sum, start + sum + count]);
            }
            sum += count;
        }
        for &(place, cell) in &*cells {
            let next = &mut nexts[usize::from(cell)];
            order[*next as usize] = place;
            *next += 1;
        }
    }
}

#[test]
fn the_curve_goes_through_every_cell_and_each_is_beside_the_last() {
    let mut cells = Vec::from_iter((0..SIDE * SIDE).map(|cell| [cell % SIDE, cell / SIDE]));
    cells.sort_by_key(|&[x, y]| CURVE[y][x]);
    assert!(cells.iter().zip(0..).all(|(&[x, y], number)| CURVE[y][x] == number));
    assert!(cells.windows(2).all(|two| two[0][0].abs_diff(two[1][0]) + two[0][1].abs_diff(two[1][1]) == 1));
}
