//! Passing: nothing blocks, and the solids that would have are listed.

use super::mover::Mover;
use crate::Hit;
use crate::math::V;
use crate::shape_cast::Cursor;
use crate::sort::Sort;

pub(super) fn pass(mover: &mut Mover<'_, '_>, by: V) {
    mover.moved.met = mover.caster.hits_from_inside(mover.at, by);
    mover.caster.ignore(mover.moved.met.iter().map(Hit::collider));
    let mut cursor = Cursor::default();
    // Each round leaves out one more collider.
    while let Some(stop) = mover.caster.sweep_on(mover.at, by, &mut cursor) {
        if !mover.caster.only_reaches(by, &stop) {
            mover.caster.add_hit(&stop.surface, stop.at, stop.distance, &mut mover.moved.met);
        }
        mover.caster.ignore([stop.surface.key.collider]);
    }
    mover.moved.met.order_by(|a, b| a.distance().total_cmp(&b.distance()));
    mover.go(mover.at + by);
}
