//! Lists the pairs of boxes that meet, within one atlas or between two. Each pair comes once.

use super::scanner::{ANY_STRIP, Probes, Scanner};
use super::{Atlas, Candidates, Sheet};
use crate::broad_phase::lanes::Rects;
use crate::broad_phase::simd::{Simd, dispatch, i32x8, u32x8};
use crate::broad_phase::threads;
use std::ops::Range;

/// More boxes than this do not stay in the cache.
const MANY: u32 = 4096;
const LOPSIDED: u32 = 8;

impl Atlas {
    pub fn pairs_within(&self, out: &mut Candidates) {
        for (nth, sheet) in self.sheets.iter().enumerate() {
            if sheet.meets(sheet) {
                threads::spread(parts(sheet), out, Candidates::append, |boxes, out| {
                    dispatch!(simd => self.pairs_on(simd, sheet, boxes, out));
                });
            }
            for other in &self.sheets[..nth] {
                let start = out.len();
                pairs_across((self, sheet), (self, other), out);
                // The few stay in the cache anyway. In this order the many are read straight through at each test.
                let (few, many) = (sheet.count.min(other.count), sheet.count.max(other.count));
                if many > MANY.max(LOPSIDED * few) && out.len() - start > many as usize / LOPSIDED as usize {
                    out.order_by_second(start, self.end_id as usize);
                }
            }
        }
    }

    pub fn pairs_with(&self, other: &Atlas, out: &mut Candidates) {
        for sheet in &self.sheets {
            for theirs in &other.sheets {
                pairs_across((self, sheet), (other, theirs), out);
            }
        }
    }

    /// Pairs some of a sheet's boxes with those that come after them in their own strip, and those in the next.
    #[inline(always)]
    fn pairs_on<S: Simd>(&self, simd: S, sheet: &Sheet, boxes: Range<usize>, out: &mut Candidates) {
        let mut scanner = Scanner::new(simd, self, (self, sheet), out);
        for at in boxes.clone().step_by(8) {
            let Rects { min, max } = self.rects(simd, at);
            let (strip, own, last) = (sheet.strip(min[1]), sheet.column(min[0]), sheet.column(max[0]));
            let first = sheet.column(sheet.clamp(0, min[0] - sheet.reach[0]));
            let probes = probes(simd, at..boxes.end);
            let (own_cell, next_cell) = (sheet.number(strip, own), sheet.number(strip + 1, first));
            scanner.cells(probes, probes.places + 1, own_cell + (last - own + 1).bitcast::<u32>());
            let probes = Probes { picked: probes.picked & sheet.strip(max[1]).simd_gt(strip), ..probes };
            scanner.cells(probes, scanner.starts(next_cell), next_cell + (last - first + 1).bitcast::<u32>());
        }
        scanner.flush();
    }

    /// Pairs some of its boxes with those on a sheet that they are not on.
    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, boxes: Range<usize>, on: (&Atlas, &Sheet), out: &mut Candidates) {
        let (mut scanner, sheet) = (Scanner::new(simd, self, on, out), on.1);
        for at in boxes.clone().step_by(8) {
            let Rects { min, max } = self.rects(simd, at);
            let first = sheet.column(sheet.clamp(0, min[0] - sheet.reach[0]));
            let top = sheet.strip(sheet.clamp(1, min[1] - sheet.reach[1]));
            let (last, bottom) = (sheet.column(sheet.clamp(0, max[0])), sheet.strip(sheet.clamp(1, max[1])));
            let (mut probes, cells) = (probes(simd, at..boxes.end), (last - first + 1).bitcast::<u32>());
            let vast =
                probes.picked & (cells.simd_gt(sheet.cells / 2) | (bottom - top).simd_gt(sheet.count as i32 / 16 - 1));
            if vast.any() {
                let (start, end) = (u32x8::splat(simd, sheet.first_box), u32x8::splat(simd, sheet.boxes().end as u32));
                scanner.rare_runs(Probes { picked: vast, ..probes }, start, end);
            }
            // Two wrapped strips may share cells, so each run must keep to its own.
            (probes.picked, probes.strips) = (probes.picked & !vast, top);
            while probes.picked.any() {
                let cell = sheet.number(probes.strips, first);
                scanner.cells(probes, scanner.starts(cell), cell + cells);
                probes.picked = probes.picked & probes.strips.simd_lt(bottom);
                probes.strips = probes.strips + 1;
            }
        }
        scanner.flush();
    }

    #[inline(always)]
    fn rects<S: Simd>(&self, simd: S, at: usize) -> Rects<S> {
        Rects::from_columns(simd, [&self.min[0], &self.min[1], &self.max[0], &self.max[1]], at)
    }
}

/// The first eight of some boxes, or all of them if they are fewer.
#[inline(always)]
fn probes<S: Simd>(simd: S, boxes: Range<usize>) -> Probes<S> {
    let places = u32x8::from_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + boxes.start as u32;
    Probes { places, picked: places.simd_lt(boxes.end as u32), strips: i32x8::splat(simd, ANY_STRIP) }
}

/// Looks for the boxes of one sheet on the other, whichever way round is less work.
fn pairs_across(a: (&Atlas, &Sheet), b: (&Atlas, &Sheet), out: &mut Candidates) {
    if !a.1.meets(b.1) || !a.1.extent.meets(b.1.extent) {
        return;
    }
    let (few, many) = if a.1.cost_of_searching(b.1) < b.1.cost_of_searching(a.1) { (a, b) } else { (b, a) };
    threads::spread(parts(few.1), out, Candidates::append, |boxes, out| {
        dispatch!(simd => few.0.search(simd, boxes, many, out));
    });
}

/// A sheet's boxes, in parts for threads.
fn parts(sheet: &Sheet) -> impl ExactSizeIterator<Item = Range<usize>> {
    let (end, part) = (sheet.boxes().end, threads::part(sheet.boxes().len(), 5));
    sheet.boxes().step_by(part).map(move |start| start..end.min(start + part))
}
