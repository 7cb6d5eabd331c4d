//! What the index is told of a collider: its bounds and, for a small convex mover, its hull.

use super::ColliderView;
use crate::broad_phase::{Blob, Hull};
use crate::math::{Aabb, V};
use crate::shape::Placed;

impl ColliderView<'_> {
    /// Its bounds in the world.
    pub fn blob(self) -> Blob {
        let placed = self.placed();
        self.exact_blob(&placed).unwrap_or_else(|| blob_around(placed.bounds()))
    }

    /// Its bounds as seen from its actor's position, and its hull if they are not the whole of it.
    pub(super) fn sketch(self) -> (Blob, Option<Hull>) {
        let placed = self.placed_at(V::ZERO);
        if let Some(blob) = self.exact_blob(&placed) {
            return (blob, None);
        }
        let Some((corners, radius)) = placed.eight_corners() else { return (blob_around(placed.bounds()), None) };
        let blob = blob_around(Aabb::of(corners).padded(radius));
        let corners = corners.map(|corner| (corner - blob.center().into()).round().into());
        (blob, (!self.is_strict()).then(|| Hull::new(corners, radius as f32)))
    }

    #[inline]
    fn exact_blob(self, placed: &Placed<'_>) -> Option<Blob> {
        let (center, (half, radius)) = (placed.at.round(), placed.rounded_box()?);
        let is_exact = !self.is_strict() && V::from(center) == placed.at;
        is_exact.then(|| Blob::rounded_box(center.into(), half.round().into(), radius > 0.0))
    }
}

#[inline]
fn blob_around(Aabb { min, max }: Aabb) -> Blob {
    Blob::around([min.x, min.y], [max.x, max.y])
}
