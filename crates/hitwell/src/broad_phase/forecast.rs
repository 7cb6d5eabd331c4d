//! Guesses where each mover will stay for the next few ticks, and for how many ticks it pays to guess.
//!
//! Larger homes last longer but make more neighbours. The balance is struck afresh each time from sizes, speeds and
//! the last count of neighbours, so there is nothing to tune and the unit of length does not matter. A wrong guess
//! only costs time.

use super::blob::{larger, percentile, sample, typical};
use super::lanes::{Rects, columns, eight};
use super::simd::{Simd, dispatch, f32x8};
use super::{Blob, Rect};

/// The work of listing a mover, of listing a pair and of testing a pair once, in proportion.
const LISTING_A_MOVER: f32 = 16.0;
const LISTING_A_PAIR: f32 = 2.0;
const TESTING_A_PAIR: f32 = 1.2;

const HORIZONS: [f32; 13] = [0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0];
const LEAST_WANDER: f32 = 1.0 / 64.0;
/// A mover that has strayed by more than this has jumped, or is another mover in the same row.
const MOST_WANDER: f32 = 1.0;

#[derive(Clone, Default)]
pub struct Forecast {
    /// For how many ticks ahead.
    horizon: f32,
    /// How far a mover may stray to either side, as a share of how far it goes.
    wander: f32,
    /// Faster than this, and than half its size a tick, a mover is more likely jumping than travelling.
    wild_speed: f32,
    usual_speed: f32,
    /// The size of a typical home.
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

/// How the last forecast turned out.
pub struct Outcome {
    pub ticks: u32,
    pub pairs_a_mover: f32,
}

impl Forecast {
    /// `step` gives how far a mover went in the last tick.
    pub fn renew(&mut self, outcome: Option<Outcome>, blobs: &[Blob], step: &dyn Fn(usize) -> [f32; 2]) {
        let missed = outcome.as_ref().and_then(|outcome| self.missed_by(blobs, outcome.ticks as f32));
        self.wander = larger(0.5 * (self.wander + missed.unwrap_or(self.wander)), LEAST_WANDER);
        let present = |row: usize| Some(blobs[row]).filter(|blob| !blob.is_absent());
        let size = percentile(80, blobs.len(), &|row| Some(present(row)?.tight().longest_side())).unwrap_or(0.0);
        self.wild_speed = 4.0 * typical(blobs.len(), |row| present(row).map(|_| speed(step(row)))).unwrap_or(0.0);
        let is_tame = |row: usize| speed(step(row)) <= larger(self.wild_speed, speed(blobs[row].half()));
        let tame = sample(blobs.len()).filter(|&row| present(row).is_some() && is_tame(row));
        self.watched = tame.map(|row| Course { row, from: blobs[row].center(), step: step(row) }).collect();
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

    /// How far all but a few of the watched movers have strayed from their courses, as a share of how far they went.
    fn missed_by(&self, blobs: &[Blob], ticks: f32) -> Option<f32> {
        let missed = |Course { row, from, step }: &Course| {
            let off = [0, 1].map(|axis| blobs[*row].center()[axis] - from[axis] - step[axis] * ticks);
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
    pub fn homes(&self, blobs: &[Blob], step: impl Fn(usize) -> [f32; 2], wobbles: &[f32], homes: &mut Vec<Rect>) {
        let mut spare = ([Blob::ABSENT; 8], [0.0; 8]);
        homes.resize(blobs.len().next_multiple_of(8), Rect::EMPTY);
        dispatch!(simd => {
            for (at, homes) in (0..).step_by(8).zip(homes.as_chunks_mut().0) {
                let (mut across, mut down) = ([0.0; 8], [0.0; 8]);
                for lane in 0..8 {
                    [across[lane], down[lane]] = step((at + lane).min(blobs.len() - 1));
                }
                let steps = [f32x8::from_array(simd, across), f32x8::from_array(simd, down)];
                let wobbles = if at < wobbles.len() { *eight(wobbles, at, &mut spare.1) } else { [0.0; 8] };
                let blobs = columns(simd, eight(blobs, at, &mut spare.0));
                *homes = self.eight_homes(simd, blobs, steps, f32x8::from_array(simd, wobbles)).to_array();
            }
        });
        homes.truncate(blobs.len());
    }

    #[inline(always)]
    fn eight_homes<S: Simd>(&self, simd: S, blobs: [f32x8<S>; 4], step: [f32x8<S>; 2], wobble: f32x8<S>) -> Rects<S> {
        let (center, half) = ([blobs[0], blobs[1]], [blobs[2].abs(), blobs[3].abs()]);
        let (speed, size) = (step[0].abs().max(step[1].abs()), half[0].max(half[1]));
        let wild = speed.simd_gt(size.max(self.wild_speed));
        let stray = wild.select(f32x8::splat(simd, 0.5 * self.usual_speed), (speed + self.usual_speed) * self.wander);
        let margin = stray * self.horizon + (wobble * self.horizon).min(size * 0.5);
        let ticks_ahead = wild.select(f32x8::splat(simd, 0.0), f32x8::splat(simd, self.horizon));
        let mut homes = Rects { min: center, max: center };
        for axis in 0..2 {
            let ahead = step[axis] * ticks_ahead;
            homes.min[axis] = center[axis] - half[axis] - margin + ahead.min(0.0);
            homes.max[axis] = center[axis] + half[axis] + margin + ahead.max(0.0);
        }
        homes
    }
}

#[inline]
fn speed([x, y]: [f32; 2]) -> f32 {
    larger(x.abs(), y.abs())
}
