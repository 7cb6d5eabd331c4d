//! Shifting an actor round a corner that it only clips.

use super::frame::project;
use super::mover::{MAX_SURFACES, Mover};
use super::options::Mode;
use crate::math::{Both, Tolerance, V, max};
use crate::shape_cast::{Stop, Surface};

/// A corner may be made of several pieces, each of which takes a shift of its own.
const MAX_PIECES: usize = 8;

/// Advances, going round the corners that it only clips. What is left of `rest` is written back.
#[inline(always)]
pub(super) fn advance_nudging(mover: &mut Mover<'_, '_>, rest: &mut V) -> Option<Stop> {
    let stop = mover.advance(*rest).filter(|stop| !mover.caster.only_reaches(*rest, stop))?;
    *rest = *rest * stop.left;
    if mover.nudge > 0.0 { go_round(mover, stop, rest) } else { Some(stop) }
}

fn go_round(mover: &mut Mover<'_, '_>, mut stop: Stop, rest: &mut V) -> Option<Stop> {
    let slides = mover.how.mode == Mode::Slide;
    // Each nudge spends some of the allowance.
    for _ in 0..MAX_SURFACES {
        let start = mover.mark();
        if mover.nudge <= 0.0 || slides && runs_along(mover, &stop, *rest) {
            break;
        }
        // A stick is seldom square to a wall. If no shift across the move works, one along the face may.
        let surface = &stop.surface;
        let is_head_on = slides && surface.is_flat() && lean(&stop, *rest) < 1.0 - Tolerance::PARALLEL;
        if !(nudge_round(mover, surface, *rest) || is_head_on && nudge_round(mover, surface, -surface.normal)) {
            break;
        } else if slides && would_slide_back(mover, *rest) {
            mover.go_back(start);
            break;
        }
        stop = mover.advance(*rest)?;
        *rest = *rest * stop.left;
    }
    Some(stop)
}

/// Whether an actor is sliding already, and goes more along a surface than into it. A nudge would throw it off that.
fn runs_along(mover: &Mover<'_, '_>, stop: &Stop, by: V) -> bool {
    (stop.distance <= mover.tol() || !mover.moved.met.is_empty()) && lean(stop, by) > 1.0 + Tolerance::PARALLEL
}

/// How far a displacement goes along the surface that stopped it, for each unit that it goes into that.
fn lean(stop: &Stop, by: V) -> f64 {
    by.cross(stop.surface.normal).abs() / max(-by.dot(stop.surface.normal), f64::MIN_POSITIVE)
}

/// Whether an actor that has been nudged, and goes on by `rest`, would be pressed back into its corner by more of the same
/// move. It would shake there for ever.
fn would_slide_back(mover: &mut Mover<'_, '_>, rest: V) -> bool {
    let (by, far) = (V::from(mover.moved.by), 2.0 * mover.girth() + f64::from(mover.how.nudge));
    let end = mover.caster.sweep(mover.at, rest).map_or(mover.at + rest, |stop| stop.at);
    let next = mover.caster.sweep(end, by * (far / by.length()));
    next.is_some_and(|next| project(by, next.surface.normal).dot(rest) < -Tolerance::PARALLEL * rest.dot(by))
}

/// Tries to shift the actor, square to `ahead`, until it can go on that way. The shorter side is tried first.
pub(super) fn nudge_round(mover: &mut Mover<'_, '_>, surface: &Surface, ahead: V) -> bool {
    let ahead = ahead / ahead.length();
    let mut sides =
        [ahead.perp(), -ahead.perp()].both(|side| (mover.caster.clearance(surface, mover.at, side, side), side));
    if sides[1].0 < sides[0].0 {
        sides.reverse();
    }
    let start = mover.mark();
    sides.into_iter().any(|(_, side)| {
        let is_clear = shift_clear(mover, surface, [side, ahead], mover.nudge) && mover.at != start.at;
        match is_clear {
            true => mover.nudge -= (mover.at - start.at).length(),
            false => mover.go_back(start),
        }
        is_clear
    })
}

/// Shifts the actor, which is at a surface, to one side by no more than `most`, until the way ahead is clear. Says
/// whether it is.
pub(super) fn shift_clear(mover: &mut Mover<'_, '_>, surface: &Surface, [side, ahead]: [V; 2], most: f64) -> bool {
    let graze = Tolerance::GRAZE * mover.tol();
    let (mut surface, mut at, mut allowance) = (*surface, mover.at, most + graze);
    for _ in 0..MAX_PIECES {
        let shift = mover.caster.clearance(&surface, at, side, side);
        if !(graze..=allowance).contains(&shift) {
            return false;
        }
        // The way must be clear to beyond the piece's corner, which may be only a seam.
        let corner = (at - mover.at).dot(ahead) + mover.caster.run_up(&surface, at, side * shift, ahead);
        // A wall that is met at a slant and ends far ahead is not clipped.
        if corner > 2.0 * mover.girth() + most
            || mover.travel(side * shift).is_some_and(|stop| stop.left * shift > graze)
        {
            return false;
        }
        let Some(stop) = mover.caster.sweep(mover.at, ahead * (corner + mover.stride(None))) else { return true };
        (surface, at, allowance) = (stop.surface, stop.at, allowance - shift);
    }
    false
}
