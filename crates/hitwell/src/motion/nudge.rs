//! Shifting an actor round a corner that it only clips.

use super::mover::{MAX_SURFACES, Mover};
use crate::math::{Both, Tolerance, V};
use crate::shape_cast::{Stop, Surface};

/// A corner may be made of several pieces, each of which takes a shift of its own.
const MAX_PIECES: usize = 8;

/// Advances, going round the corners that it only clips. What is left of `rest` is written back.
#[inline(always)]
pub(super) fn advance_nudging(mover: &mut Mover<'_, '_>, rest: &mut V) -> Option<Stop> {
    let stop = mover.advance(*rest)?;
    *rest = *rest * stop.left;
    if mover.nudge > 0.0 { go_round(mover, stop, rest) } else { Some(stop) }
}

fn go_round(mover: &mut Mover<'_, '_>, mut stop: Stop, rest: &mut V) -> Option<Stop> {
    // Each nudge spends some of the allowance.
    for _ in 0..MAX_SURFACES {
        if mover.nudge <= 0.0 || !nudge_round(mover, &stop.surface, *rest) {
            break;
        }
        stop = mover.advance(*rest)?;
        *rest = *rest * stop.left;
    }
    Some(stop)
}

/// Tries to shift the actor, square to `ahead`, until it can go on that way. The shorter side is tried first.
pub(super) fn nudge_round(mover: &mut Mover<'_, '_>, surface: &Surface, ahead: V) -> bool {
    let ahead = ahead / ahead.length();
    let mut sides = [ahead.perp(), -ahead.perp()].both(|side| (mover.caster.clearance(surface, mover.at, side), side));
    if sides[1].0 < sides[0].0 {
        sides.reverse();
    }
    let start = mover.mark();
    sides.into_iter().any(|(shift, side)| {
        let is_clear = shift_clear(mover, shift, [side, ahead], mover.nudge);
        match is_clear {
            true => mover.nudge -= (mover.at - start.at).length(),
            false => mover.go_back(start),
        }
        is_clear
    })
}

/// Shifts the actor to one side, first by `shift` and by no more than `most` in all, until the way ahead is clear.
/// Says whether it is.
pub(super) fn shift_clear(mover: &mut Mover<'_, '_>, mut shift: f64, [side, ahead]: [V; 2], most: f64) -> bool {
    let graze = Tolerance::GRAZE * mover.tol();
    let mut allowance = most + graze;
    for _ in 0..MAX_PIECES {
        if !(graze..=allowance).contains(&shift) || mover.travel(side * shift).is_some() {
            return false;
        }
        allowance -= shift;
        // A round corner has a next tile some way behind it, which must be clear too.
        let Some(stop) = mover.caster.sweep(mover.at, ahead * mover.stride(None)) else { return true };
        shift = mover.caster.clearance(&stop.surface, stop.at, side);
    }
    false
}
