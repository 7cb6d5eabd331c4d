//! Guesses where each mover will stay for the next few ticks, and for how many ticks it pays to guess.
//!
//! Larger fat AABBs last longer but make more neighbours. The balance is struck afresh each time from sizes, speeds and
//! the last count of neighbours, so there is nothing to tune and the unit of length does not matter. A wrong guess
//! only costs time.

use super::aabb::{larger, percentile, sample, typical};
use super::lanes::{Aabb32x8, columns, eight};
use super::simd::{Simd, dispatch, f32x8};
use super::{Aabb32, CenteredBox};
use crate::math::Both;

/// The work of listing a mover, of listing a pair and of testing a pair once, in proportion.
const LISTING_A_MOVER: f32 = 16.0;
const LISTING_A_PAIR: f32 = 2.0;
const TESTING_A_PAIR: f32 = 1.2;

const HORIZONS: [f32; 13] = [0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0];
const LEAST_WANDER: f32 = 1.0 / 64.0;
/// A mover that has drifted by more than this has jumped, or is another mover in the same row.
const MOST_WANDER: f32 = 1.0;

#[derive(Clone, Default)]
pub struct Margins {
    /// For how many ticks ahead.
    horizon: f32,
    /// How far a mover may drift to either side, as a share of how far it goes.
    wander: f32,
    /// Faster than this, and than half its size a tick, a mover is more likely jumping than travelling.
    wild_speed: f32,
    usual_speed: f32,
    /// The size of a typical fat AABB.
    width: f32,
    /// A few of the movers, to see how well they keep their course.
    watched: Vec<Course>,
}

#[derive(Clone)]
struct Course {
    row: usize,
    from: [f32; 2],
    step: [f32; 2],
}

/// How the last prediction turned out.
pub struct Outcome {
    pub ticks: u32,
    pub pairs_a_mover: f32,
}

impl Margins {
    /// `step` gives how far a mover went in the last tick.
    pub fn renew(&mut self, outcome: Option<Outcome>, boxes: &[CenteredBox], step: &dyn Fn(usize) -> [f32; 2]) {
        let missed = outcome.as_ref().and_then(|outcome| self.missed_by(boxes, outcome.ticks as f32));
        self.wander = larger(0.5 * (self.wander + missed.unwrap_or(self.wander)), LEAST_WANDER);
        let present = |row: usize| Some(boxes[row]).filter(|aabb| !aabb.is_absent());
        let size = percentile(80, boxes.len(), &|row| Some(present(row)?.tight().longest_side())).unwrap_or(0.0);
        self.wild_speed = 4.0 * typical(boxes.len(), |row| present(row).map(|_| speed(step(row)))).unwrap_or(0.0);
        let is_tame = |row: usize| speed(step(row)) <= larger(self.wild_speed, speed(boxes[row].half()));
        let tame = sample(boxes.len()).filter(|&row| present(row).is_some() && is_tame(row));
        self.watched = tame.map(|row| Course { row, from: boxes[row].center(), step: step(row) }).collect();
        self.usual_speed = self.watched.iter().map(|it| speed(it.step)).sum::<f32>() / self.watched.len().max(1) as f32;

        let Some(outcome) = outcome else {
            (self.horizon, self.width) = (0.0, size);
            return;
        };
        let ticks = outcome.ticks as f32;
        let longest = if ticks < self.horizon { 1.34 * ticks } else { 2.0 * ticks + 4.0 };
        let width = |horizon: f32| size + self.usual_speed * horizon * (0.75 + 4.0 * self.wander);
        let cost = |horizon: f32| {
            let growth = width(horizon) / larger(self.width, f32::MIN_POSITIVE);
            let pairs = larger(outcome.pairs_a_mover, 0.01) * growth * growth;
            (LISTING_A_MOVER + LISTING_A_PAIR * pairs) / (horizon + 1.0) + TESTING_A_PAIR * pairs
        };
        let horizons = HORIZONS.into_iter().filter(|&horizon| horizon <= longest);
        let best = horizons.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0.0);
        (self.horizon, self.width) = (best, width(best));
    }

    /// How far all but a few of the watched movers have drifted from their courses, as a share of how far they went.
    fn missed_by(&self, boxes: &[CenteredBox], ticks: f32) -> Option<f32> {
        let missed = |Course { row, from, step }: &Course| {
            let off = [0, 1].both(|axis| boxes[*row].center()[axis] - from[axis] - step[axis] * ticks);
            speed(off) / ((speed(*step) + self.usual_speed) * ticks)
        };
        percentile(85, self.watched.len(), &|nth| {
            Some(missed(&self.watched[nth])).filter(|&share| share <= MOST_WANDER)
        })
    }

    pub fn has_run_out(&self, ticks: u32) -> bool {
        ticks as f32 >= self.horizon
    }

    /// Lists where each mover is expected to stay. `wobbles` says how far bounds shift in a tick by turning.
    pub fn fat_aabbs(
        &self,
        boxes: &[CenteredBox],
        step: impl Fn(usize) -> [f32; 2],
        wobbles: &[f32],
        fat_aabbs: &mut Vec<Aabb32>,
    ) {
        let mut spare = ([CenteredBox::ABSENT; 8], [0.0; 8]);
        fat_aabbs.resize(boxes.len().next_multiple_of(8), Aabb32::EMPTY);
        dispatch!(simd => {
            for (at, fat_aabbs) in (0..).step_by(8).zip(fat_aabbs.as_chunks_mut().0) {
                let (mut across, mut down) = ([0.0; 8], [0.0; 8]);
                for lane in 0..8 {
                    [across[lane], down[lane]] = step((at + lane).min(boxes.len() - 1));
                }
                let steps = [f32x8::from_array(simd, across), f32x8::from_array(simd, down)];
                let wobbles = if at < wobbles.len() { *eight(wobbles, at, &mut spare.1) } else { [0.0; 8] };
                let boxes = columns(simd, eight(boxes, at, &mut spare.0));
                *fat_aabbs = self.eight_fat_aabbs(simd, boxes, steps, f32x8::from_array(simd, wobbles)).to_array();
            }
        });
        fat_aabbs.truncate(boxes.len());
    }

    #[inline(always)]
    fn eight_fat_aabbs<S: Simd>(
        &self,
        simd: S,
        boxes: [f32x8<S>; 4],
        step: [f32x8<S>; 2],
        wobble: f32x8<S>,
    ) -> Aabb32x8<S> {
        let (center, half) = ([boxes[0], boxes[1]], [boxes[2].abs(), boxes[3].abs()]);
        let (speed, size) = (step[0].abs().max(step[1].abs()), half[0].max(half[1]));
        let wild = speed.simd_gt(size.max(self.wild_speed));
        // A slow mover may reach the usual speed. That is capped by its size, or a tiny one would get a huge margin.
        let usual = wild.select(size, speed.max(size * 0.5)).min(self.usual_speed);
        let drift = wild.select(usual * 0.5, (speed + usual) * self.wander);
        let margin = drift * self.horizon + (wobble * self.horizon).min(size * 0.5);
        let ticks_ahead = wild.select(f32x8::splat(simd, 0.0), f32x8::splat(simd, self.horizon));
        let mut fat_aabbs = Aabb32x8 { min: center, max: center };
        for axis in 0..2 {
            let ahead = step[axis] * ticks_ahead;
            fat_aabbs.min[axis] = center[axis] - half[axis] - margin + ahead.min(0.0);
            fat_aabbs.max[axis] = center[axis] + half[axis] + margin + ahead.max(0.0);
        }
        fat_aabbs
    }
}

#[inline]
fn speed([x, y]: [f32; 2]) -> f32 {
    larger(x.abs(), y.abs())
}
