//! A table that answers a small search with one look-up, for a grid that is searched far more often than it is written.
//!
//! Thousands of shots each look for the same few targets. So each box is listed under every cell in which the least
//! corner of a search that meets it can lie, and a search reads only the list of its own corner. Cells share a fixed
//! number of lists, so the table is as small for a wide world as for a pair findered one.

use super::{Found, Rect};
use crate::broad_phase::aabb::{larger, smaller, whole};
use crate::broad_phase::set_bits;
use crate::broad_phase::simd::{baseline, f32x8};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A table of more boxes would not stay in the cache, and would be no quicker than the grid.
const MAX_BOXES: usize = 2048;

/// Building costs about as much as one search for each box, so it waits for this many.
const SEARCHES_A_BOX: usize = 2;

const LISTS_A_BOX: usize = 16;

/// Boxes that are very unlike in size would pass this. The grid suits them better.
const MAX_ENTRIES_A_BOX: usize = 64;

const SLOTS: usize = 4;

/// A list that has overflowed, and names no box. The grid answers for its cells.
const FULL: [u16; SLOTS] = [u16::MAX; SLOTS];

const MAX_CELL: f32 = (1 << 21) as f32;

/// A search is small if it is no more than this many times the size of a typical box.
const SMALL: f32 = 4.0;

/// Counts the searches since the last write, and has the table once they have paid for it.
#[derive(Default)]
pub(super) struct Demand {
    table: OnceLock<Option<Table>>,
    searches: AtomicU32,
    /// The bits of the longest side of any small one.
    widest: AtomicU32,
}

/// A grid is only cloned to be written.
impl Clone for Demand {
    fn clone(&self) -> Demand {
        Demand::default()
    }
}

impl Demand {
    #[inline]
    pub fn forget(&mut self) {
        if std::mem::take(self.searches.get_mut()) > 0 {
            *self = Demand::default();
        }
    }

    /// The table, if there is one that can answer this search.
    #[inline(always)]
    pub fn table_for(&self, rect: &Rect) -> Option<&Table> {
        let (table, Rect { min, max }) = (self.table.get()?.as_ref()?, rect);
        ((max[0] - min[0] <= table.reach) & (max[1] - min[1] <= table.reach)).then_some(table)
    }

    /// Notes a search that the grid had to answer. Threads may lose each other's counts, which only delays the table.
    #[inline]
    pub fn note(&self, rect: Rect, count: usize, typical: f32, boxes: impl FnOnce() -> Vec<(u32, Rect)>) {
        if count > MAX_BOXES || rect.longest_side() > SMALL * typical || self.table.get().is_some() {
            return;
        }
        let (searches, widest) = (self.searches.load(Relaxed) + 1, self.widest.load(Relaxed));
        let widest = widest.max(rect.longest_side().abs().to_bits());
        self.searches.store(searches, Relaxed);
        self.widest.store(widest, Relaxed);
        if searches as usize > SEARCHES_A_BOX * count + 32 {
            self.table.get_or_init(|| Table::new(&boxes(), f32::from_bits(widest) * 1.25, typical));
        }
    }
}

pub(super) struct Table {
    /// The longest side of a search that it can answer.
    reach: f32,
    per_cell: f32,
    /// How many lists on from a cell's is that of the cell below.
    stride: u32,
    /// Places in `boxes`, the latest first. There are a power of two of them.
    lists: Vec<[u16; SLOTS]>,
    /// The least corner, and then the greatest with its signs changed. The first meets nothing, and fills unused slots.
    boxes: Vec<[f32; 4]>,
    ids: Vec<u32>,
}

impl Table {
    #[cold]
    fn new(boxes: &[(u32, Rect)], reach: f32, typical: f32) -> Option<Table> {
        let lists = vec![[0; SLOTS]; (LISTS_A_BOX * boxes.len()).next_power_of_two()];
        let (per_cell, stride) = (2.0 / (reach + typical), lists.len().isqrt() as u32 | 1);
        let mut table = Table { reach, per_cell, stride, lists, boxes: vec![[f32::INFINITY; 4]], ids: vec![0] };
        let mut work = 0;
        for (&(id, rect), place) in boxes.iter().zip(1..) {
            table.boxes.push([rect.min[0], rect.min[1], -rect.max[0], -rect.max[1]]);
            table.ids.push(id);
            work += table.enter(place, rect);
            if work > MAX_ENTRIES_A_BOX * boxes.len() {
                return None;
            }
        }
        Some(table)
    }

    /// Adds a box to each list that it belongs in, once, and says how many those are.
    fn enter(&mut self, place: u16, rect: Rect) -> usize {
        let add =
            |list: &mut [u16; SLOTS]| *list = if list[3] == 0 { [place, list[0], list[1], list[2]] } else { FULL };
        // The margin is for rounding in the size of a search.
        let (first, last) =
            (rect.min.map(|min| self.cell_of(min - self.reach * 1.001)), rect.max.map(|max| self.cell_of(max)));
        let [columns, rows] = [0, 1].map(|axis| u64::from(last[axis].abs_diff(first[axis])) + 1);
        if columns > self.stride.into() || rows * u64::from(self.stride) > self.lists.len() as u64 {
            self.lists.iter_mut().for_each(add);
            return self.lists.len();
        }
        for y in first[1]..=last[1] {
            for x in first[0]..=last[0] {
                let list = self.list_of(x, y);
                add(&mut self.lists[list]);
            }
        }
        (columns * rows) as usize
    }

    /// All that matters is that a greater coordinate never has a lesser cell.
    #[inline(always)]
    fn cell_of(&self, coordinate: f32) -> i32 {
        whole(smaller(larger(coordinate * self.per_cell, -MAX_CELL), MAX_CELL))
    }

    #[inline(always)]
    fn list_of(&self, x: i32, y: i32) -> usize {
        (y as u32).wrapping_mul(self.stride).wrapping_add(x as u32) as usize & (self.lists.len() - 1)
    }

    /// Adds the boxes that meet this one, unless there are too many thereabouts. Says whether it has.
    #[inline(always)]
    pub fn near(&self, rect: Rect, found: &mut Found) -> bool {
        let Some((list, met)) = self.look_up(rect) else { return false };
        set_bits(met).for_each(|bit| found.push(self.ids[usize::from(list[bit / 4 % SLOTS])]));
        true
    }

    /// Whether it can tell that no box meets this one.
    #[inline(always)]
    pub fn is_clear(&self, rect: Rect) -> bool {
        self.look_up(rect).is_some_and(|(_, met)| met == 0)
    }

    /// The list for a box, unless it is full, and a bit in every four for the slots that the box meets.
    ///
    /// It tests every slot, used or not, so that a search that finds nothing takes no branch that could surprise.
    #[inline(always)]
    fn look_up(&self, rect: Rect) -> Option<([u16; SLOTS], u16)> {
        let list = *self.lists.get(self.list_of(self.cell_of(rect.min[0]), self.cell_of(rect.min[1])))?;
        let (simd, limits) = (baseline(), [rect.max[0], rect.max[1], -rect.min[0], -rect.min[1]]);
        let two = |slot: usize| {
            let (one, other) = (self.boxes.get(usize::from(list[slot]))?, self.boxes.get(usize::from(list[slot + 1]))?);
            Some(f32x8::from_halves(simd, *one, *other).simd_le(f32x8::from_halves(simd, limits, limits)).to_bitmask())
        };
        // Four bits for each slot, one for each side.
        let sides = u16::from_le_bytes([two(0)?, two(2)?]);
        let halves = sides & sides >> 2;
        Some((list, halves & halves >> 1 & 0x1111))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Grid;
    use super::*;

    #[test]
    fn a_much_searched_grid_finds_what_a_scan_does_before_and_after_each_write() {
        let mut answered = 0;
        for seed in 0..60 {
            let rng = &mut fastrand::Rng::with_seed(seed);
            let (origin, spread) = ([0.0, -3e4, 1e7][rng.usize(..3)], [100.0, 2000.0, 1e5][rng.usize(..3)]);
            let mut any = |size: f32| {
                let min = [(); 2].map(|()| origin + (rng.f32() - 0.5) * spread);
                let size = if rng.u8(..50) == 0 { spread } else { size };
                Rect { min, max: min.map(|min| min + rng.f32() * size) }.padded(0.002)
            };
            let mut boxes: Vec<_> = (0..1 + seed as u32 * 3).map(|id| (id, any(60.0))).collect();
            let mut grid = Grid::new(&boxes);
            for search in 0..3000 {
                if search % 1000 == 999 {
                    boxes[0].1 = any(60.0);
                    grid.update(0, boxes[0].1);
                }
                let (rect, mut found) = (any(30.0), Found::new());
                answered +=
                    usize::from(grid.demand.table_for(&rect).is_some_and(|table| table.near(rect, &mut Found::new())));
                grid.near(rect, &mut found);
                assert!(found.is_empty() || !grid.is_known_clear(rect));
                found.sort_unstable();
                assert!(found.into_iter().eq(boxes.iter().filter(|(_, other)| other.meets(rect)).map(|&(id, _)| id)));
            }
        }
        assert!(answered > 60_000, "{answered}");
    }
}
