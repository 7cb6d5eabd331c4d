//! Sliding: the rest of the move is projected onto each surface met, and it settles in any corner.

use super::frame::project;
use super::moved::Deflection;
use super::mover::{Corner, MAX_SURFACES, Mover};
use super::nudge::advance_nudging;
use crate::math::{Both, Tolerance, V};
use crate::shape_cast::Surface;

pub(super) fn slide(mover: &mut Mover<'_, '_>, by: V) {
    let (mut rest, mut axes) = (by, Deflection::UNCHANGED);
    // Every surface at one spot projects the move as it arrived there, so their order does not matter.
    let mut arriving = (rest, axes);
    let (mut corner, mut is_on_curve, mut along) = (Corner::none(), false, None);
    for _ in 0..MAX_SURFACES {
        let Some(stop) = advance_nudging(mover, &mut rest) else {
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

/// For an actor that has gone along a surface by `leg`, in place of `asked`. If that took it past the end of a face or along
/// a tangent, it comes back to where the surface bends away, so long as the move still presses on that. It would otherwise
/// leave the surface and meet it again in every frame. Gives the normal there.
pub(super) fn keep_to_curve(mover: &mut Mover<'_, '_>, along: &Surface, leg: V, asked: V) -> Option<V> {
    let (past, by) = (1.0 - along.reach(leg) / leg.length(), V::from(mover.moved.by));
    let stop = (past > 0.0).then(|| mover.caster.sweep(mover.at, (asked - leg) * past))??;
    let normal = stop.surface.normal;
    (normal.dot(by) < 0.0 && normal.dot(leg) > Tolerance::PARALLEL * leg.length()).then(|| {
        mover.go(stop.at);
        mover.note(&stop.surface);
        normal
    })
}
