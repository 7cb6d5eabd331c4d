//! Bouncing: the rest of the move is reflected by each surface met.

use super::frame::project;
use super::moved::Deflection;
use super::mover::{MAX_SURFACES, Mover};
use super::nudge::advance_nudging;
use crate::math::{Both, Tolerance, V};

pub(super) fn bounce(mover: &mut Mover<'_, '_>, by: V) {
    let (mut rest, mut axes) = (by, Deflection::UNCHANGED);
    let mut last = V::ZERO;
    for _ in 0..MAX_SURFACES {
        let Some(stop) = advance_nudging(mover, &mut rest) else { return };
        let normal = stop.surface.normal;
        let reflect = |v: V| v - normal * (2.0 * v.dot(normal));
        mover.note(&stop.surface);
        // In a gap exactly as wide as the actor it would rattle for ever and get nowhere, so it runs along it.
        let is_gripped = normal.dot(last) <= Tolerance::ALIKE - 1.0
            && -stop.distance * rest.dot(normal) <= mover.tol() * rest.length();
        rest = if is_gripped { project(rest, normal) } else { reflect(rest) };
        (axes, last) = (axes.both(reflect), normal);
        mover.moved.deflection = Deflection::Linear(axes);
    }
}
