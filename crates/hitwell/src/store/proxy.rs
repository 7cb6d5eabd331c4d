//! What the index is told of a collider: its bounds and, for a small convex mover, its hull.

use super::ColliderView;
use crate::broad_phase::{CenteredBox, Hull, Kind, Proxy};
use crate::math::{Aabb, V};
use crate::shape::Placed;

impl ColliderView<'_> {
    #[inline]
    pub(super) fn group_kind(self) -> Kind {
        Kind { layers: self.layers(), mask: self.mask(), is_solid: !self.is_sensor(), is_strict: self.is_strict() }
    }

    /// Its bounds in the world.
    pub fn aabb(self) -> CenteredBox {
        let placed = self.placed();
        self.exact_aabb(&placed).unwrap_or_else(|| CenteredBox::around(placed.bounds()))
    }

    pub(super) fn proxy(self) -> Proxy {
        let placed = self.placed_at(V::ZERO);
        if let Some(aabb) = self.exact_aabb(&placed) {
            return (aabb, None);
        }
        let Some((corners, radius)) = placed.eight_corners() else {
            return (CenteredBox::around(placed.bounds()), None);
        };
        let aabb = CenteredBox::around(Aabb::of(corners).padded(radius));
        let corners = corners.map(|corner| (corner - aabb.center().into()).round().into());
        (aabb, (!self.is_strict()).then(|| Hull::new(corners, radius as f32)))
    }

    #[inline]
    fn exact_aabb(self, placed: &Placed<'_>) -> Option<CenteredBox> {
        let (center, (half, radius)) = (placed.at.round(), placed.rounded_box()?);
        let is_exact = !self.is_strict() && V::from(center) == placed.at;
        is_exact.then(|| CenteredBox::rounded_box(center.into(), half.round().into(), radius > 0.0))
    }
}
