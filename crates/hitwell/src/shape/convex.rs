//! The one kind of thing that every shape is made of.

use crate::list::List;
use crate::math::{Aabb, V, max, min};

pub(crate) type Points = List<V, 8>;

/// Everything within `radius` of a core: a point, a segment or a convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Convex {
    /// No point repeats, and a polygon's turn from +x toward +y.
    pub points: Points,
    pub radius: f64,
}

/// A convex piece that borrows its points.
#[derive(Clone, Copy)]
pub(crate) struct Core<'a> {
    pub points: &'a [V],
    pub radius: f64,
}

impl<'a> Core<'a> {
    pub fn point(point: &'a V) -> Core<'a> {
        Core { points: std::slice::from_ref(point), radius: 0.0 }
    }

    /// Whether it has no inside: a segment or a point, with no radius.
    #[inline]
    pub fn is_line(self) -> bool {
        self.points.len() < 3 && self.radius == 0.0
    }

    /// Its bounds, if it is an upright box. One with no width or height counts.
    #[inline]
    pub fn upright(self) -> Option<Aabb> {
        let lined_up = |a: V, b: V| a.x == b.x || a.y == b.y;
        match *self.points {
            [a] => Some(Aabb { min: a, max: a }),
            [a, c] if lined_up(a, c) => Some(Aabb { min: a.min(c), max: a.max(c) }),
            [a, b, c, d] if lined_up(a, b) && lined_up(b, c) && lined_up(c, d) && lined_up(d, a) => {
                Some(Aabb { min: a.min(c), max: a.max(c) })
            }
            _ => None,
        }
    }

    /// The corner that is farthest in a direction. Of several it is the first.
    pub fn support(self, way: V) -> V {
        let (mut best, mut most) = (&self.points[0], 0.0);
        for corner in &self.points[1..] {
            let height = (*corner - self.points[0]).dot(way);
            (best, most) = (std::hint::select_unpredictable(height > most, corner, best), max(height, most));
        }
        *best
    }

    /// The least that the core reaches from a point in a direction.
    #[inline]
    pub fn least(self, from: V, way: V) -> f64 {
        self.points.iter().fold(f64::INFINITY, |least, &point| min(least, (point - from).dot(way)))
    }

    /// The start and the extent of a line along its longest edge, and a distance from that which covers it.
    pub fn spine(self) -> (V, V, f64) {
        let longest = self.sides().map(|(a, b)| b - a).max_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        let along = longest.filter(|edge| edge.length() > 0.0).map_or(V::new(1.0, 0.0), |edge| edge / edge.length());
        let origin = self.points[0];
        let span = Aabb::of(self.points.iter().map(|&at| V::new(along.dot(at - origin), along.cross(at - origin))));
        let from = origin + along * span.min.x + along.perp() * span.center().y;
        (from, along * (span.max.x - span.min.x), span.half().y + self.radius)
    }

    /// A radius that surely fits inside: at least half of the largest that does.
    pub fn half_thickness(self) -> f64 {
        if self.points.len() < 3 {
            return self.radius;
        }
        let (mut area, mut perimeter) = (0.0, 0.0);
        for (a, b) in self.sides() {
            area += (a - self.points[0]).cross(b - self.points[0]) * 0.5;
            perimeter += (b - a).length();
        }
        self.radius + if area > 0.0 { area / perimeter } else { 0.0 }
    }

    /// Each edge's ends, with the outside to the right. A segment has one edge for each side, and a point one of no
    /// length.
    #[inline]
    pub fn sides(self) -> impl Iterator<Item = (V, V)> + 'a {
        let (mut last, mut points) = (self.points[self.points.len() - 1], self.points.iter());
        std::iter::from_fn(move || points.next().map(|&point| (std::mem::replace(&mut last, point), point)))
    }
}

impl Convex {
    #[inline]
    pub fn core(&self) -> Core<'_> {
        Core { points: &self.points, radius: self.radius }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::of_list(&self.points).padded(self.radius)
    }

    /// How thick it is where it is thinnest.
    pub fn width(&self) -> f64 {
        2.0 * (half_width(&self.points).0 + self.radius)
    }

    /// Makes it at least twice `half` thick, and no longer than it was unless it is that small both ways.
    pub fn widen(&mut self, half: f64) {
        let (own, along) = half_width(&self.points);
        if own + self.radius >= half {
            return;
        }
        let origin = self.points[0];
        let turned =
            Aabb::of(self.points.iter().map(|&point| V::new(along.dot(point - origin), along.cross(point - origin))));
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
        *self = Convex { points: Points::from_slice(&corners.map(corner)), radius: 0.0 };
    }
}

/// Half the least width of a core, and the unit vector along the side that it is measured from.
pub(super) fn half_width(points: &[V]) -> (f64, V) {
    let sides = Core { points, radius: 0.0 }.sides().filter(|&(a, b)| (b - a).length() > 0.0).map(|(a, b)| {
        let along = (b - a) / (b - a).length();
        (points.iter().fold(0.0, |width, &point| max(width, along.cross(point - a))) * 0.5, along)
    });
    sides.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, V::new(1.0, 0.0)))
}
