//! The quick answer for upright rectangles and circles, when the ray is well clear of every doubtful case.

use super::Ray;
use super::crossing::{Crossing, Sides};
use crate::math::{Tolerance, V, min};
use crate::store::ColliderView;

pub(super) enum Glance {
    Miss,
    Hit(Crossing),
    Unsure,
}

impl Ray<'_> {
    #[inline]
    pub(super) fn glance(&self, collider: ColliderView<'_>) -> Glance {
        let placed = collider.placed();
        match placed.rounded_box() {
            Some((half, radius)) if !collider.is_one_way() => {
                self.glance_at(collider.id().index, placed.at, half, radius)
            }
            _ => Glance::Unsure,
        }
    }

    #[inline(always)]
    fn glance_at(&self, collider: u32, at: V, half: V, radius: f64) -> Glance {
        let (way, center) = (self.line.way, at - self.line.from);
        let tol = self.tol.at(at.abs() + half);
        let margin = tol * Tolerance::CORNER;
        let is_circle = half == V::splat(radius);
        let aside = way.cross(center);
        let width = if is_circle { radius } else { way.y.abs() * half.x + way.x.abs() * half.y };
        if aside.abs() > width + tol {
            return Glance::Miss;
        }
        if aside.abs() > width - tol || radius > 0.0 && !is_circle {
            return Glance::Unsure;
        }
        let (enter, leave, normal, on_face, to_corner);
        if is_circle {
            let chord = ((radius - aside) * (radius + aside)).sqrt();
            (enter, leave) = (way.dot(center) - chord, way.dot(center) + chord);
            normal = (way * enter - center) / radius;
            (on_face, to_corner) = (at + normal * radius, f64::INFINITY);
        } else {
            let ahead = V::new(half.x.copysign(way.x), half.y.copysign(way.y));
            let (near, far) = (center - ahead, center + ahead);
            let (across_x, across_y) = (near.x * self.per.x, near.y * self.per.y);
            let is_side = across_x > across_y;
            enter = if is_side { across_x } else { across_y };
            leave = min(far.x * self.per.x, far.y * self.per.y);
            normal = if is_side { V::new(-way.x.signum(), 0.0) } else { V::new(0.0, -way.y.signum()) };
            let room = half - (way * enter - center).abs();
            (on_face, to_corner) = (at - ahead, if is_side { room.y } else { room.x });
        }
        if leave < 0.0 || (self.length - enter) * normal.dot(way) > tol {
            return Glance::Miss;
        }
        if !(to_corner > tol * Tolerance::EXACT && enter > margin && enter <= self.length) {
            return Glance::Unsure;
        }
        Glance::Hit(Crossing {
            collider,
            piece: [0; 4],
            cell: None,
            sides: Sides::BOTH,
            enter,
            leave,
            normal,
            on_face: Some(on_face),
            tol: self.tol.at(self.line.at(enter)),
            is_clean: to_corner > margin,
            is_inside: false,
        })
    }
}
