//! The quick answer for upright rectangles and circles, when the ray is well clear of every doubtful case.

use super::Ray;
use super::crossing::{Crossing, Sides};
use crate::geometry::{Tolerance, V, min};
use crate::store::Body;

pub(super) enum Glance {
    Miss,
    Hit(Crossing),
    Unsure,
}

impl Ray<'_> {
    #[inline]
    pub(super) fn glance(&self, body: Body<'_>) -> Glance {
        let placed = body.placed();
        let Some((half, radius)) = placed.rounded_box() else { return Glance::Unsure };
        let (way, center) = (self.line.way, placed.at - self.line.from);
        let tol = self.tol.at(placed.at.abs() + half);
        let margin = tol * Tolerance::CORNER;
        let is_circle = half == V::splat(radius);
        let aside = way.cross(center);
        let width = if is_circle { radius } else { way.y.abs() * half.x + way.x.abs() * half.y };
        if aside.abs() > width + tol {
            return Glance::Miss;
        }
        if aside.abs() > width - margin || radius > 0.0 && !is_circle || body.is_one_way() {
            return Glance::Unsure;
        }
        let (enter, leave, normal, on_face, is_clean);
        if is_circle {
            let chord = ((radius - aside) * (radius + aside)).sqrt();
            (enter, leave) = (way.dot(center) - chord, way.dot(center) + chord);
            normal = (way * enter - center) / radius;
            (on_face, is_clean) = (placed.at + normal * radius, true);
        } else {
            let ahead = V::new(half.x.copysign(way.x), half.y.copysign(way.y));
            let (near, far) = (center - ahead, center + ahead);
            let (across_x, across_y) = (near.x * self.per.x, near.y * self.per.y);
            let is_side = across_x > across_y;
            enter = if is_side { across_x } else { across_y };
            leave = min(far.x * self.per.x, far.y * self.per.y);
            normal = if is_side { V::new(-way.x.signum(), 0.0) } else { V::new(0.0, -way.y.signum()) };
            let room = half - (way * enter - center).abs();
            (on_face, is_clean) = (placed.at - ahead, if is_side { room.y } else { room.x } > margin);
        }
        if leave < 0.0 || (self.length - enter) * normal.dot(way) > tol {
            return Glance::Miss;
        }
        if !(is_clean && enter > margin && enter <= self.length) {
            return Glance::Unsure;
        }
        Glance::Hit(Crossing {
            collider: body.id(),
            piece: [0; 4],
            cell: None,
            sides: Sides::BOTH,
            enter,
            leave,
            normal,
            on_face: Some(on_face),
            tol: self.tol.at(self.line.at(enter)),
            is_clean,
            is_inside: false,
        })
    }
}
