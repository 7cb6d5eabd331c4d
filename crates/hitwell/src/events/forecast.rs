//! Guesses where each mover will stay for the next few ticks, and for how many ticks it pays to guess.
//!
//! Larger homes last longer but make more neighbours. The balance is struck afresh each time from sizes, speeds and
//! the last count of neighbours, so there is nothing to tune and the unit of length does not matter. A wrong guess
//! only costs time.

use crate::index::{Blob, Rect, larger, sample, smaller, typical};

/// The work of listing a mover, of listing a pair and of testing a pair once, in proportion.
const LISTING_A_MOVER: f32 = 24.0;
const LISTING_A_PAIR: f32 = 2.0;
const TESTING_A_PAIR: f32 = 1.2;

const HORIZONS: [f32; 13] = [0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0];
const LEAST_WANDER: f32 = 1.0 / 16.0;

#[derive(Clone, Default)]
pub(super) struct Forecast {
    /// For how many ticks ahead.
    horizon: f32,
    /// How far a mover may stray to either side, as a share of how far it goes.
    wander: f32,
    /// Faster than this, and than half its size a tick, a mover is more likely jumping than travelling.
    wild_speed: f32,
    usual_speed: f32,
    /// The size of a typical home.
    width: f32,
}

/// How the last forecast turned out.
pub(super) struct Outcome {
    pub ticks: u32,
    pub pairs_a_mover: f32,
}

impl Forecast {
    /// `step` gives how far a mover went in the last tick.
    pub fn renew(&mut self, outcome: Option<Outcome>, blobs: &[Blob], step: impl Fn(usize) -> [f32; 2]) {
        let present = |row: usize| Some(row).filter(|&row| !blobs[row].is_absent());
        let size = typical(blobs.len(), |row| Some(blobs[present(row)?].tight().longest_side())).unwrap_or(0.0);
        self.wild_speed = 4.0 * typical(blobs.len(), |row| Some(speed(step(present(row)?)))).unwrap_or(0.0);
        let tame = sample(blobs.len()).filter_map(present).filter(|&row| !self.is_wild(blobs[row], step(row)));
        let (sum, count) = tame.fold((0.0, 0.0), |(sum, count), row| (sum + speed(step(row)), count + 1.0));
        self.usual_speed = sum / larger(count, 1.0);

        let Some(outcome) = outcome else {
            (self.horizon, self.wander, self.width) = (0.0, LEAST_WANDER, size);
            return;
        };
        let cut_short = (outcome.ticks as f32) < self.horizon / 2.0;
        self.wander = (self.wander * if cut_short { 2.0 } else { 0.75 }).clamp(LEAST_WANDER, 0.5);
        let longest = if cut_short { 2.0 * outcome.ticks as f32 + 2.0 } else { f32::INFINITY };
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

    /// Where a mover is expected to stay. `wobble` is how far its bounds shift in a tick by turning.
    #[inline]
    pub fn home(&self, blob: Blob, step: [f32; 2], wobble: f32) -> Rect {
        let wild = self.is_wild(blob, step);
        let ahead = step.map(|step| if wild { 0.0 } else { step * self.horizon });
        let stray = if wild { 0.5 * self.usual_speed } else { self.wander * (speed(step) + self.usual_speed) };
        let Rect { min, max } = blob.tight();
        let margin = stray * self.horizon + smaller(wobble * self.horizon, speed(blob.half()) * 0.5);
        Rect {
            min: [0, 1].map(|axis| min[axis] - margin + smaller(ahead[axis], 0.0)),
            max: [0, 1].map(|axis| max[axis] + margin + larger(ahead[axis], 0.0)),
        }
    }

    #[inline]
    fn is_wild(&self, blob: Blob, step: [f32; 2]) -> bool {
        speed(step) > larger(self.wild_speed, speed(blob.half()))
    }
}

#[inline]
fn speed([x, y]: [f32; 2]) -> f32 {
    larger(x.abs(), y.abs())
}
