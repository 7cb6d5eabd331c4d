//! Shifting an actor round a corner that it only clips.

use super::mover::Mover;
use crate::math::{Tolerance, V};
use crate::shape_cast::Stop;

/// A corner may be made of several pieces, each of which takes a shift of its own.
const MAX_PIECES: usize = 8;

impl Mover<'_, '_> {
    /// Tries to shift the actor, square to `ahead`, until it can go on that way. The shorter side is tried first.
    pub(super) fn nudge_round(&mut self, stop: &Stop, ahead: V) -> bool {
        let ahead = ahead / ahead.length();
        let mut sides =
            [ahead.perp(), -ahead.perp()].map(|side| (self.caster.clearance(&stop.surface, self.at, side), side));
        if sides[1].0 < sides[0].0 {
            sides.reverse();
        }
        let start = self.mark();
        sides.into_iter().any(|(shift, side)| {
            let is_clear = self.shift_clear(shift, side, ahead);
            match is_clear {
                true => self.nudge -= (self.at - start.at).length(),
                false => self.go_back(start),
            }
            is_clear
        })
    }

    fn shift_clear(&mut self, mut shift: f64, side: V, ahead: V) -> bool {
        let graze = Tolerance::GRAZE * self.tol();
        let mut allowance = self.nudge + graze;
        for _ in 0..MAX_PIECES {
            if !(graze..=allowance).contains(&shift) || self.travel(side * shift).is_some() {
                return false;
            }
            allowance -= shift;
            // A round corner has a next tile some way behind it, which must be clear too.
            let Some(stop) = self.caster.sweep(self.at, ahead * self.stride(None)) else { return true };
            shift = self.caster.clearance(&stop.surface, stop.at, side);
        }
        false
    }
}
