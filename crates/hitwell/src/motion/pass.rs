//! Passing: nothing blocks, and the solids that would have are listed.

use super::mover::Mover;
use crate::Hit;
use crate::math::V;
use crate::shape_cast::Cursor;

impl Mover<'_, '_> {
    pub(super) fn pass(&mut self, by: V) {
        self.moved.hits = self.caster.hits_from_inside(self.at, by);
        self.caster.ignore(self.moved.hits.iter().map(Hit::collider));
        let mut cursor = Cursor::default();
        // Each round leaves out one more collider.
        while let Some(stop) = self.caster.sweep_on(self.at, by, &mut cursor) {
            self.moved.hits.push(self.caster.hit(&stop.surface, stop.at, stop.distance));
            self.caster.ignore([stop.surface.key.collider]);
        }
        self.moved.hits.sort_by(|a, b| a.distance().total_cmp(&b.distance()));
        self.go(self.at + by);
    }
}
