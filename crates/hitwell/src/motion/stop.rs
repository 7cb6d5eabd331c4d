//! Stopping: the move ends at the first solid.

use super::moved::Deflection;
use super::mover::Mover;
use super::nudge::advance_nudging;
use crate::math::V;

pub(super) fn stop(mover: &mut Mover<'_, '_>, mut by: V) {
    if let Some(stop) = &advance_nudging(mover, &mut by) {
        mover.note(&stop.surface);
        mover.moved.deflection = Deflection::HALT;
    }
}
