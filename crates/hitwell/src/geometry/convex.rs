//! The one kind of thing that every shape is made of.

use super::{Bounds, Core, V, max};
use crate::util::Each;
use smallvec::SmallVec;

pub(super) type Points = SmallVec<[V; 8]>;

/// Everything within `radius` of a core: a point, a segment or a convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Convex {
    /// No point repeats, and a polygon's turn from +x toward +y.
    pub points: Points,
    pub radius: f64,
}

impl Convex {
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::of_list(&self.points).padded(self.radius)
    }

    /// Makes it at least twice `half` thick, and no longer than it was unless it is that small both ways.
    pub fn widen(&mut self, half: f64) {
        let (own, along) = half_width(&self.points);
        if own + self.radius >= half {
            return;
        }
        let origin = self.points[0];
        let turned =
            Bounds::of(self.points.iter().map(|&point| V::new(along.dot(point - origin), along.cross(point - origin))));
        let (center, size) = (turned.center(), (turned.half() + V::splat(self.radius)).max(V::splat(half)));
        if size.x == half {
            *self = Convex {
                points: Points::from_slice(&[origin + along * center.x + along.perp() * center.y]),
                radius: half,
            };
            return;
        }
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let corner = |(x, y)| origin + along * (center.x + size.x * x) + along.perp() * (center.y + size.y * y);
        *self = Convex { points: Points::from_slice(&corners.each(corner)), radius: 0.0 };
    }
}

/// Half the least width of a core, and the unit vector along the side that it is measured from.
#[inline(never)]
pub(super) fn half_width(points: &[V]) -> (f64, V) {
    let sides = Core { points, radius: 0.0 }.sides().filter(|&(a, b)| (b - a).length() > 0.0).map(|(a, b)| {
        let along = (b - a) / (b - a).length();
        (points.iter().fold(0.0, |width, &point| max(width, along.cross(point - a))) * 0.5, along)
    });
    sides.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, V::new(1.0, 0.0)))
}
