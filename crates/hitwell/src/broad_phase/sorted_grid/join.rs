//! Lists the pairs of boxes that meet, within one sorted grid or between two. Each pair comes once.

use super::scanner::{ANY_STRIP, Probes, Scanner};
use super::{Level, PairList, SortedGrid};
use crate::broad_phase::lanes::Aabb32x8;
use crate::broad_phase::simd::{Simd, dispatch, i32x8, u32x8};
use crate::broad_phase::threads;
use std::ops::Range;

/// More boxes than this do not stay in the cache.
const MANY: u32 = 4096;
const LOPSIDED: u32 = 8;

impl SortedGrid {
    pub fn pairs_within(&self, out: &mut PairList) {
        for (nth, level) in self.levels.iter().enumerate() {
            if level.meets(level) {
                threads::spread(parts(level), out, PairList::append, |boxes, out| {
                    dispatch!(simd => self.pairs_on(simd, level, boxes, out));
                });
            }
            for other in &self.levels[..nth] {
                let start = out.len();
                pairs_across((self, level), (self, other), out);
                // The few stay in the cache anyway. In this order the many are read straight through at each test.
                let (few, many) = (level.count.min(other.count), level.count.max(other.count));
                if many > MANY.max(LOPSIDED * few) && out.len() - start > many as usize / LOPSIDED as usize {
                    out.order_by_second(start, self.end_id as usize);
                }
            }
        }
    }

    pub fn pairs_with(&self, other: &SortedGrid, out: &mut PairList) {
        for level in &self.levels {
            for theirs in &other.levels {
                pairs_across((self, level), (other, theirs), out);
            }
        }
    }

    /// Pairs some of a level's boxes with those that come after them in their own strip, and those in the next.
    #[inline(always)]
    fn pairs_on<S: Simd>(&self, simd: S, level: &Level, boxes: Range<usize>, out: &mut PairList) {
        let mut scanner = Scanner::new(simd, self, (self, level), out);
        for at in boxes.clone().step_by(8) {
            let Aabb32x8 { min, max } = self.rects(simd, at);
            let (strip, own, last) = (level.strip(min[1]), level.column(min[0]), level.column(max[0]));
            let first = level.column(level.clamp(0, min[0] - level.reach[0]));
            let probes = probes(simd, at..boxes.end);
            let (own_cell, next_cell) = (level.number(strip, own), level.number(strip + 1, first));
            scanner.cells(probes, probes.places + 1, own_cell + (last - own + 1).bitcast::<u32>());
            let probes = Probes { picked: probes.picked & level.strip(max[1]).simd_gt(strip), ..probes };
            scanner.cells(probes, scanner.starts(next_cell), next_cell + (last - first + 1).bitcast::<u32>());
        }
        scanner.flush();
    }

    /// Pairs some of its boxes with those on a level that they are not on.
    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, boxes: Range<usize>, on: (&SortedGrid, &Level), out: &mut PairList) {
        let (mut scanner, level) = (Scanner::new(simd, self, on, out), on.1);
        for at in boxes.clone().step_by(8) {
            let Aabb32x8 { min, max } = self.rects(simd, at);
            let first = level.column(level.clamp(0, min[0] - level.reach[0]));
            let top = level.strip(level.clamp(1, min[1] - level.reach[1]));
            let (last, bottom) = (level.column(level.clamp(0, max[0])), level.strip(level.clamp(1, max[1])));
            let (mut probes, cells) = (probes(simd, at..boxes.end), (last - first + 1).bitcast::<u32>());
            let vast =
                probes.picked & (cells.simd_gt(level.cells / 2) | (bottom - top).simd_gt(level.count as i32 / 16 - 1));
            if vast.any() {
                let (start, end) = (u32x8::splat(simd, level.first_box), u32x8::splat(simd, level.boxes().end as u32));
                scanner.rare_runs(Probes { picked: vast, ..probes }, start, end);
            }
            // Two wrapped strips may share cells, so each run must keep to its own.
            (probes.picked, probes.strips) = (probes.picked & !vast, top);
            while probes.picked.any() {
                let cell = level.number(probes.strips, first);
                scanner.cells(probes, scanner.starts(cell), cell + cells);
                probes.picked = probes.picked & probes.strips.simd_lt(bottom);
                probes.strips = probes.strips + 1;
            }
        }
        scanner.flush();
    }

    #[inline(always)]
    pub(super) fn rects<S: Simd>(&self, simd: S, at: usize) -> Aabb32x8<S> {
        Aabb32x8::from_columns(simd, [&self.min[0], &self.min[1], &self.max[0], &self.max[1]], at)
    }
}

/// The first eight of some boxes, or all of them if they are fewer.
#[inline(always)]
fn probes<S: Simd>(simd: S, boxes: Range<usize>) -> Probes<S> {
    let places = u32x8::from_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + boxes.start as u32;
    Probes { places, picked: places.simd_lt(boxes.end as u32), strips: i32x8::splat(simd, ANY_STRIP) }
}

/// Looks for the boxes of one level on the other, whichever way round is less work.
fn pairs_across(a: (&SortedGrid, &Level), b: (&SortedGrid, &Level), out: &mut PairList) {
    if !a.1.meets(b.1) || !a.1.extent.meets(b.1.extent) {
        return;
    }
    let (few, many) = if a.1.cost_of_searching(b.1) < b.1.cost_of_searching(a.1) { (a, b) } else { (b, a) };
    threads::spread(parts(few.1), out, PairList::append, |boxes, out| {
        dispatch!(simd => few.0.search(simd, boxes, many, out));
    });
}

/// A level's boxes, in parts for threads.
fn parts(level: &Level) -> impl ExactSizeIterator<Item = Range<usize>> {
    let (end, part) = (level.boxes().end, threads::part(level.boxes().len(), 5).next_multiple_of(8));
    level.boxes().step_by(part).map(move |start| start..end.min(start + part))
}
