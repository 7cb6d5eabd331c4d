//! Sliding: the rest of the move is projected onto each surface met, and it settles in any corner.

use super::frame::project;
use super::moved::Deflection;
use super::mover::{Corner, MAX_SURFACES, Mover};
use super::nudge::advance_nudging;
use super::shove::would_give;
use crate::math::{Both, Tolerance, V};
use crate::shape_cast::Surface;

pub(super) fn slide(mover: &mut Mover<'_, '_>, by: V) {
    let (mut rest, mut axes) = (by, Deflection::UNCHANGED);
    // Every surface at one spot projects the move as it arrived there, so their order does not matter.
    let mut arriving = (rest, axes);
    let (mut corner, mut is_on_curve, mut along) = (Corner::none(), false, None);
    for _ in 0..MAX_SURFACES {
        let leg = rest;
        let Some(stop) = advance_nudging(mover, &mut rest) else {
            // A leg that was nudged has left the surface.
            let along = along.filter(|_| rest == leg);
            if let Some(normal) = along.and_then(|along| keep_to_curve(mover, &along, rest, arriving.0)) {
                mover.moved.deflection = Deflection::Linear(arriving.1.both(|axis| project(axis, normal)));
            }
            return;
        };
        let normal = stop.surface.normal;
        mover.note(&stop.surface);
        if corner.is_left(mover.at, mover.tol()) {
            arriving = (rest, axes);
        } else {
            arriving.0 = arriving.0 * stop.left;
        }
        (rest, axes) = (project(arriving.0, normal), arriving.1.both(|axis| project(axis, normal)));
        mover.moved.deflection = Deflection::Linear(axes);
        if rest.largest() <= arriving.0.largest() * Tolerance::ASKEW {
            return;
        }
        // A curve's tangent may close on a wall though the curve does not, as at the mouth of a gap that the actor just
        // fits. Then only the next sweep can tell.
        let was_on_curve = std::mem::replace(&mut is_on_curve, !stop.surface.is_flat());
        let is_sharp = corner.closes(&stop, mover.tol()) || arriving.0.dot(normal) >= 0.0 && !was_on_curve;
        // The second test settles wide corners.
        if is_sharp || rest.dot(by) <= 0.0 {
            mover.moved.deflection = Deflection::HALT;
            return;
        }
        along = Some(stop.surface);
    }
}

/// For an actor that has gone by `leg` along a surface, in place of `asked`. Where the surface has bent away and the move
/// still presses on it, this brings the actor back, which would otherwise leave it and meet it again in every frame.
/// Returns the normal there.
pub(super) fn keep_to_curve(mover: &mut Mover<'_, '_>, along: &Surface, leg: V, asked: V) -> Option<V> {
    // The share of the leg that is past the end of a face. On a curve that is all of it.
    let past = 1.0 - along.reach(leg) / leg.length();
    let stop = if past > 0.0 { mover.caster.sweep(mover.at, (asked - leg) * past)? } else { return None };
    let normal = stop.surface.normal;
    let bends_away = normal.dot(leg) > Tolerance::PARALLEL * leg.length();
    if !bends_away || normal.dot(mover.moved.by.into()) >= 0.0 || would_give(mover, &stop.surface) {
        return None;
    }
    mover.go(stop.at);
    mover.note(&stop.surface);
    Some(normal)
}
