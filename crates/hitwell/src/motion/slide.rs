//! Sliding: the rest of the move is projected onto each surface met, and it settles in any corner.

use super::frame::project;
use super::moved::Deflection;
use super::mover::{Corner, MAX_SURFACES, Mover};
use super::nudge::advance_nudging;
use crate::math::{Both, Tolerance, V};
use crate::shape_cast::Stop;

pub(super) fn slide(mover: &mut Mover<'_, '_>, by: V) {
    let (mut rest, mut axes) = (by, Deflection::UNCHANGED);
    // Every surface at one spot projects the move as it arrived there, so their order does not matter.
    let mut arriving = (rest, axes);
    let (mut corner, mut is_on_curve, mut pivot) = (Corner::none(), false, None);
    for _ in 0..MAX_SURFACES {
        let Some(stop) = advance_nudging(mover, &mut rest) else {
            return pivot.into_iter().for_each(|pivot| keep_to_curve(mover, pivot, by));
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
        pivot = Pivot::ahead(&stop, rest, mover.tol());
    }
}

/// The arc that a slide's last leg leaves along a tangent.
#[derive(Clone, Copy)]
struct Pivot {
    center: V,
    radius: f64,
}

impl Pivot {
    /// That of a curve, or of the round end of a face that `rest` goes past.
    fn ahead(Stop { at, surface, .. }: &Stop, rest: V, tol: f64) -> Option<Pivot> {
        let (share, radius) = (|| surface.reach(rest) / rest.length(), surface.radius);
        (radius > tol && share() < 1.0)
            .then(|| Pivot { center: *at + rest * share() - surface.normal * (radius + surface.gap), radius })
    }
}

/// Brings an actor back to a curve that the move still presses it on, or it would leave that and meet it in every frame.
fn keep_to_curve(mover: &mut Mover<'_, '_>, Pivot { center, radius }: Pivot, by: V) {
    let inward = center - mover.at;
    let gap = inward.length() - radius;
    if inward.dot(by) > 0.0
        && gap > Tolerance::SETTLED * mover.tol()
        && let Some(stop) = mover.caster.sweep(mover.at, inward * (2.0 * gap / inward.length()))
        && stop.surface.normal.dot(by) < 0.0
    {
        mover.go(stop.at);
    }
}
