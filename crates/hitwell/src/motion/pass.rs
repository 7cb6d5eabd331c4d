//! Passing: nothing blocks, and the solids that would have are listed.

use super::mover::Mover;
use crate::Hit;
use crate::field::Cursor;
use crate::geometry::V;
use crate::util::Arrange;

impl Mover<'_, '_> {
    pub(super) fn pass(&mut self, by: V) {
        self.moved.hits = self.field.hits_from_inside(self.at, by);
        self.field.ignore(self.moved.hits.iter().map(Hit::collider));
        let mut cursor = Cursor::default();
        // Each round leaves out one more collider.
        while let Some(stop) = self.field.sweep_on(self.at, by, &mut cursor) {
            self.moved.hits.push(self.field.hit(&stop.surface, stop.at, stop.distance));
            self.field.ignore([stop.surface.key.collider]);
        }
        self.moved.hits.arrange_by(|a, b| a.distance().total_cmp(&b.distance()));
        self.go(self.at + by);
    }
}
