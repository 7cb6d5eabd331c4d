//! Stopping: the move ends at the first solid.

use super::moved::Deflection;
use super::mover::Mover;
use crate::math::V;

impl Mover<'_, '_> {
    pub(super) fn stop(&mut self, mut by: V) {
        if let Some(stop) = self.advance_nudging(&mut by) {
            self.note(&stop.surface);
            self.moved.deflection = Deflection::HALT;
        }
    }
}
