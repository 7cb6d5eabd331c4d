//! Sliding: the rest of the move is projected onto each surface met, and it settles in any corner.

use super::moved::Deflection;
use super::mover::{Corner, MAX_SURFACES, Mover};
use super::slope::project;
use crate::math::{Tolerance, V};

impl Mover<'_, '_> {
    pub(super) fn slide(&mut self, by: V) {
        let (mut rest, mut axes) = (by, Deflection::UNCHANGED);
        // Every surface at one spot projects the move as it arrived there, so their order does not matter.
        let mut arriving = (rest, axes);
        let mut corner = Corner::none();
        for _ in 0..MAX_SURFACES {
            let Some(stop) = self.advance_nudging(&mut rest) else { return };
            let normal = stop.surface.normal;
            self.note(&stop.surface);
            if corner.is_left(self.at, self.tol()) {
                arriving = (rest, axes);
            } else {
                arriving.0 = arriving.0 * stop.left;
            }
            (rest, axes) = (project(arriving.0, normal), arriving.1.map(|axis| project(axis, normal)));
            self.moved.deflection = Deflection::Linear(axes);
            if rest.largest() <= arriving.0.largest() * Tolerance::ASKEW {
                return;
            }
            // The first two settle sharp corners, and the last settles wide ones.
            if corner.closes(&stop, self.tol()) || arriving.0.dot(normal) >= 0.0 || rest.dot(by) <= 0.0 {
                self.moved.deflection = Deflection::HALT;
                return;
            }
        }
    }
}
