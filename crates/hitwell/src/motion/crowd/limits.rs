//! The half planes that an actor's step must keep to, and the step nearest to its wish that does.

use crate::math::{Tolerance, V, max};
use smallvec::SmallVec;
use std::hint::select_unpredictable;

/// The actor may go no farther than `room` against `normal`.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub normal: V,
    pub room: f64,
}

impl Limit {
    #[inline]
    pub fn bars(self, step: V) -> bool {
        -step.dot(self.normal) > self.room
    }

    /// How much of a step keeps to it.
    pub fn share_allowed(self, step: V) -> f64 {
        if self.bars(step) { self.room / -step.dot(self.normal) } else { 1.0 }
    }
}

pub(super) type Limits = SmallVec<[Limit; 16]>;

/// The point nearest to `wish` that is within every limit, by Seidel's incremental method. Standing still always is.
#[inline]
pub(super) fn nearest_allowed(wish: V, limits: &mut [Limit]) -> V {
    let mut step = wish;
    for nth in 0..limits.len() {
        let Some(worst) = most_exceeded(step, &limits[nth..]) else { break };
        let limit = limits[nth + worst];
        (limits[nth + worst], limits[nth]) = (limits[nth], limit);
        // The answer is now on this limit's line, in the stretch that the earlier ones leave.
        let (foot, along) = (limit.normal * -limit.room, limit.normal.perp());
        let mut place = wish.dot(along);
        for earlier in &limits[..nth] {
            let (slope, spare) = (along.dot(earlier.normal), earlier.room + foot.dot(earlier.normal));
            let is_past = (slope.abs() > Tolerance::PARALLEL) & (place * slope < -spare);
            place = select_unpredictable(is_past, -spare / slope, place);
        }
        step = foot + along * place;
    }
    // No true answer is longer than the wish, but rounding between limits that are nearly parallel could make one so.
    if step.dot(step) <= wish.dot(wish) { step } else { V::ZERO }
}

/// The limit that a step goes farthest beyond, if any. Ties go by the limits themselves, and not by their order.
#[inline]
fn most_exceeded(step: V, limits: &[Limit]) -> Option<usize> {
    let (mut worst, mut most) = (0, f64::MIN_POSITIVE);
    for (nth, limit) in limits.iter().enumerate() {
        let excess = -step.dot(limit.normal) - limit.room;
        let rank = |limit: &Limit| (limit.normal.x, limit.normal.y, limit.room);
        if excess == most && rank(limit) > rank(&limits[worst]) {
            worst = nth;
        }
        (worst, most) = (select_unpredictable(excess > most, nth, worst), max(excess, most));
    }
    (most > f64::MIN_POSITIVE).then_some(worst)
}
