//! Lists the pairs of boxes that meet, within one atlas or between two. Each pair comes once.

use super::{Atlas, Candidates, Rect, Sheet};
use crate::index::blob::SHIFTER;
use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*, u32x8};
use std::ops::Range;

impl Atlas {
    pub fn pairs_within(&self, out: &mut Candidates) {
        for (nth, sheet) in self.sheets.iter().enumerate() {
            if sheet.meets(sheet) {
                dispatch!(Level::new(), simd => self.pairs_on(simd, sheet, sheet.boxes(), out));
            }
            for other in &self.sheets[..nth] {
                pairs_across((self, sheet), (self, other), out);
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
        for nth in boxes {
            let probe = Probe { rect: self.rect(nth), id: self.ids[nth], only_strip: None };
            let Rect { min, max } = probe.rect;
            let (strip, own, last) = (sheet.strip(min[1]), sheet.column(min[0]), sheet.column(max[0]));
            let first = sheet.column(sheet.clamp(0, min[0] - sheet.reach[0]));
            let [run, wrapped] = self.runs(sheet, strip, own, last);
            self.scan(simd, &probe, nth + 1..run.end, out);
            self.scan(simd, &probe, wrapped, out);
            for run in self.runs(sheet, strip + 1, first, last) {
                self.scan(simd, &probe, run, out);
            }
        }
    }

    /// Pairs a box from elsewhere with those on a sheet.
    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, sheet: &Sheet, rect: Rect, id: u32, out: &mut Candidates) {
        let span = |axis: usize| [rect.min[axis] - sheet.reach[axis], rect.max[axis]].map(|at| sheet.clamp(axis, at));
        let ([first, last], [top, bottom]) = (span(0).map(|x| sheet.column(x)), span(1).map(|y| sheet.strip(y)));
        if (last - first) as u32 >= sheet.cells / 2 || (bottom - top) as u32 >= sheet.count / 16 {
            return self.scan(simd, &Probe { rect, id, only_strip: None }, sheet.boxes(), out);
        }
        for strip in top..bottom + 1 {
            // Two wrapped strips may share cells.
            let probe = Probe { rect, id, only_strip: Some((sheet.per_cell[1], strip as f32 + SHIFTER)) };
            for run in self.runs(sheet, strip, first, last) {
                self.scan(simd, &probe, run, out);
            }
        }
    }

    /// The boxes in some cells of a strip: one run, and seldom a second where the numbers wrap.
    #[inline(always)]
    fn runs(&self, sheet: &Sheet, strip: i32, first: i32, last: i32) -> [Range<usize>; 2] {
        let start = |cell: u32| self.starts[(sheet.first_cell + cell) as usize] as usize;
        let from = sheet.number(strip, first);
        let to = from + (last - first) as u32 + 1;
        if to <= sheet.cells {
            return [start(from)..start(to), 0..0];
        }
        [start(from)..sheet.boxes().end, sheet.boxes().start..start(to - sheet.cells)]
    }

    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, probe: &Probe, run: Range<usize>, out: &mut Candidates) {
        let mut at = run.start;
        while at < run.end {
            let eight = |column: &[f32]| f32x8::from_slice(simd, &column[at..][..8]);
            let min_y = eight(&self.min[1]);
            let mut met = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt((run.end - at) as i32)
                & eight(&self.min[0]).simd_le(probe.rect.max[0])
                & eight(&self.max[0]).simd_ge(probe.rect.min[0])
                & min_y.simd_le(probe.rect.max[1])
                & eight(&self.max[1]).simd_ge(probe.rect.min[1]);
            if let Some((per_strip, strip)) = probe.only_strip {
                met &= (min_y * per_strip + SHIFTER).simd_eq(strip);
            }
            out.push_picked(simd, probe.id, u32x8::from_slice(simd, &self.ids[at..][..8]), met);
            at += 8;
        }
    }
}

struct Probe {
    rect: Rect,
    id: u32,
    only_strip: Option<(f32, f32)>,
}

/// Looks for the boxes of one sheet on the other, whichever way round is less work.
fn pairs_across(a: (&Atlas, &Sheet), b: (&Atlas, &Sheet), out: &mut Candidates) {
    if !a.1.meets(b.1) || !a.1.extent.meets(b.1.extent) {
        return;
    }
    let ((from, few), (atlas, sheet)) =
        if a.1.cost_of_searching(b.1) < b.1.cost_of_searching(a.1) { (a, b) } else { (b, a) };
    dispatch!(Level::new(), simd => {
        for nth in few.boxes() {
            atlas.search(simd, sheet, from.rect(nth), from.ids[nth], out);
        }
    });
}
