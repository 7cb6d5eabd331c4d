//! Tests boxes against runs of a level.
//!
//! Runs are short and of every length, which a processor cannot predict. So they are first cut into eights and queued
//! without a branch, and then the queue is worked through without one.

use super::{Level, PairList, SortedGrid};
use crate::broad_phase::lanes::Aabb32x8;
use crate::broad_phase::simd::{Simd, i32x8, mask32x8, u32x8};

const QUEUE: usize = 128;
/// For a run that need not keep to one strip.
pub(super) const ANY_STRIP: i32 = i32::MIN;

/// Eight boxes to look for, by their places in their sorted grid.
#[derive(Clone, Copy)]
pub(super) struct Probes<S: Simd> {
    pub places: u32x8<S>,
    pub picked: mask32x8<S>,
    /// The one strip in which each may find something.
    pub strips: i32x8<S>,
}

pub(super) struct Scanner<'a, S: Simd> {
    simd: S,
    probes: &'a SortedGrid,
    grid: &'a SortedGrid,
    level: &'a Level,
    /// Where each of the level's cells starts, and where the last one ends.
    starts: &'a [u32],
    out: &'a mut PairList,
    /// Each job is one box against up to eight: its place, where they start, how many are left, and its strip.
    jobs: [[u32; QUEUE + 8]; 4],
    queued: usize,
}

impl<'a, S: Simd> Scanner<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        probes: &'a SortedGrid,
        (grid, level): (&'a SortedGrid, &'a Level),
        out: &'a mut PairList,
    ) -> Self {
        let starts = &grid.starts[level.first_cell as usize..][..=level.cells as usize];
        Scanner { simd, probes, grid, level, starts, out, jobs: [[0; QUEUE + 8]; 4], queued: 0 }
    }

    /// Where some cells start. Any number past the last cell gives the end of the level.
    #[inline(always)]
    pub fn starts(&self, cells: u32x8<S>) -> u32x8<S> {
        let (cells, last) = (cells.to_array(), self.starts.len() - 1);
        u32x8::from_fn(self.simd, |lane| self.starts[(cells[lane] as usize).min(last)])
    }

    /// Tests each probe against the boxes from its `start` up to those of its `end_cell`, round the wrap if need be.
    #[inline(always)]
    pub fn cells(&mut self, probes: Probes<S>, start: u32x8<S>, end_cell: u32x8<S>) {
        self.runs(probes, start, self.starts(end_cell));
        let picked = probes.picked & end_cell.simd_gt(self.level.cells);
        if picked.any() {
            let start = u32x8::splat(self.simd, self.level.first_box);
            self.rare_runs(Probes { picked, ..probes }, start, self.starts(end_cell - self.level.cells));
        }
    }

    /// One copy of [`runs`](Self::runs) serves all that seldom need it.
    #[inline(never)]
    pub fn rare_runs(&mut self, probes: Probes<S>, start: u32x8<S>, end: u32x8<S>) {
        self.simd.run(
            #[inline(always)]
            || self.runs(probes, start, end),
        );
    }

    #[inline(always)]
    fn runs(&mut self, probes: Probes<S>, mut start: u32x8<S>, end: u32x8<S>) {
        loop {
            let (left, at) = ((end - start).bitcast::<i32>(), self.queued % QUEUE);
            let picked = probes.picked & left.simd_gt(0);
            let parts = [probes.places, start, left.bitcast::<u32>(), probes.strips.bitcast::<u32>()];
            for (column, part) in self.jobs.iter_mut().zip(parts) {
                part.compress_into(picked.to_bitmask(), column, at);
            }
            self.queued += picked.to_bitmask().count_ones() as usize;
            if self.queued >= QUEUE {
                self.flush();
            }
            if !(picked & left.simd_gt(8)).any() {
                return;
            }
            start = start + 8;
        }
    }

    #[inline(never)]
    pub fn flush(&mut self) {
        self.simd.run(
            #[inline(always)]
            || self.work(),
        );
    }

    #[inline(always)]
    fn work(&mut self) {
        let (simd, level, count) = (self.simd, self.level.clone(), std::mem::take(&mut self.queued).min(QUEUE + 8));
        let (mine, theirs) = (Columns::of(self.probes), Columns::of(self.grid));
        let mut writer = self.out.writer(8 * count);
        for job in 0..count {
            let [probe, start, left, strip] =
                [self.jobs[0][job], self.jobs[1][job], self.jobs[2][job], self.jobs[3][job]];
            let (probe, start) = (probe as usize, start as usize);
            let Aabb32x8 { min, max } =
                Aabb32x8::from_columns(simd, [theirs.min[0], theirs.min[1], theirs.max[0], theirs.max[1]], start);
            let strip = i32x8::splat(simd, strip as i32);
            let met = i32x8::from_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(left as i32)
                & min[0].simd_le(mine.max[0][probe])
                & max[0].simd_ge(mine.min[0][probe])
                & min[1].simd_le(mine.max[1][probe])
                & max[1].simd_ge(mine.min[1][probe])
                & (level.strip(min[1]).simd_eq(strip) | strip.simd_eq(ANY_STRIP));
            writer.push_picked(mine.ids[probe], u32x8::from_slice(simd, theirs.ids, start), met);
        }
    }
}

/// A sorted grid's boxes in slices that are plainly of one length, so that one check of an index serves them all.
struct Columns<'a> {
    min: [&'a [f32]; 2],
    max: [&'a [f32]; 2],
    ids: &'a [u32],
}

impl Columns<'_> {
    #[inline(always)]
    fn of(SortedGrid { min, max, ids, .. }: &SortedGrid) -> Columns<'_> {
        let len = ids.len();
        Columns { min: [&min[0][..len], &min[1][..len]], max: [&max[0][..len], &max[1][..len]], ids }
    }
}
