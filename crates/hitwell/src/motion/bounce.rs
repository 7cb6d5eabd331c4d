//! Bouncing: the rest of the move is reflected by each surface met.

use super::moved::Deflection;
use super::mover::{MAX_SURFACES, Mover};
use super::slope::project;
use crate::math::{Tolerance, V};

impl Mover<'_, '_> {
    pub(super) fn bounce(&mut self, by: V) {
        let (mut rest, mut axes) = (by, Deflection::UNCHANGED);
        let mut last = V::ZERO;
        for _ in 0..MAX_SURFACES {
            let Some(stop) = self.advance_nudging(&mut rest) else { return };
            let normal = stop.surface.normal;
            let reflect = |v: V| v - normal * (2.0 * v.dot(normal));
            self.note(&stop.surface);
            // In a gap exactly as wide as the actor it would rattle for ever and get nowhere, so it runs along it.
            let is_gripped = normal.dot(last) <= Tolerance::ALIKE - 1.0
                && -stop.distance * rest.dot(normal) <= self.tol() * rest.length();
            rest = if is_gripped { project(rest, normal) } else { reflect(rest) };
            (axes, last) = (axes.map(reflect), normal);
            self.moved.deflection = Deflection::Linear(axes);
        }
    }
}
