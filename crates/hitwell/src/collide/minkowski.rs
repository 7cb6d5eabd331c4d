//! An obstacle grown by the mirrored body (their Minkowski difference).
//!
//! A point of this space is a displacement of the body, and the origin is where the body is now. The body, so moved,
//! meets the obstacle exactly when the point is in the grown shape. That turns every question about two convex pieces
//! into one about a point or a line and a single rounded polygon.

use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::Convex;
use smallvec::SmallVec;

/// Everything within `radius` of a convex core.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Minkowski {
    /// They turn from +x toward +y. A segment has two, back to back, and a point has one of no length.
    pub edges: SmallVec<[Edge; 16]>,
    pub radius: f64,
    /// Of the core, without the radius.
    pub core: Aabb,
}

/// One side of a core.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub from: V,
    /// A unit vector, pointing out.
    pub normal: V,
    pub length: f64,
}

/// How far a point is from a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gap {
    /// Negative inside.
    pub distance: f64,
    /// The unit vector out of the surface at its nearest point: the way that the body must go to get away.
    pub normal: V,
}

impl Edge {
    /// The unit vector from its start to its end.
    #[inline]
    pub fn along(&self) -> V {
        self.normal.perp()
    }
}

impl Minkowski {
    /// Merges the two outlines' edges in order of their direction.
    pub fn new(obstacle: &Convex, body: &Convex) -> Minkowski {
        let mut ours = Outline::new(&obstacle.points, 1.0);
        let mut theirs = Outline::new(&body.points, -1.0);
        let mut edges = SmallVec::<[Edge; 16]>::new();
        loop {
            let from = ours.corner() + theirs.corner();
            let step = match (ours.edge(), theirs.edge()) {
                (Some(a), Some(b)) if comes_before(a, b) => ours.pass(a),
                (Some(a), Some(b)) if comes_before(b, a) => theirs.pass(b),
                (Some(a), Some(b)) => ours.pass(a) + theirs.pass(b),
                (Some(a), None) => ours.pass(a),
                (None, Some(b)) => theirs.pass(b),
                (None, None) if edges.is_empty() => {
                    edges.push(Edge { from, normal: V::new(0.0, -1.0), length: 0.0 });
                    break;
                }
                (None, None) => break,
            };
            // Sides that only rounding keeps from being parallel are one face.
            let is_in_line = |last: &Edge| last.normal.dot(step).abs() <= last.along().dot(step) * Tolerance::ASKEW;
            let (from, step) = match edges.last().copied().filter(is_in_line) {
                Some(last) => {
                    edges.pop();
                    (last.from, last.along() * last.length + step)
                }
                None => (from, step),
            };
            let length = step.length();
            if length > 0.0 {
                edges.push(Edge { from, normal: -step.perp() / length, length });
            }
        }
        let core = Aabb::of(edges.iter().map(|edge| edge.from));
        Minkowski { edges, radius: obstacle.radius + body.radius, core }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.core.padded(self.radius)
    }

    /// The signed distance between the two pieces once the body has moved by `point`.
    pub fn gap(&self, point: V) -> Gap {
        let nearest = gap_to_core(&self.edges, self.core, point);
        Gap { distance: nearest.distance - self.radius, ..nearest }
    }
}

/// The signed distance of a point from the core that has these edges and bounds.
pub(super) fn gap_to_core(edges: &[Edge], bounds: Aabb, point: V) -> Gap {
    let height = |edge: &Edge| (point - edge.from).dot(edge.normal);
    let mut nearest = Gap { distance: f64::NEG_INFINITY, normal: V::ZERO };
    for edge in edges {
        if height(edge) > nearest.distance {
            nearest = Gap { distance: height(edge), normal: edge.normal };
        }
    }
    let highest = nearest.normal;
    // A point in line with a thin core is behind all its edges too, but outside its bounds.
    if nearest.distance > 0.0 || !bounds.meets(Aabb { min: point, max: point }) {
        let facing = min(nearest.distance, 0.0);
        nearest.distance = f64::INFINITY;
        for edge in edges.iter().filter(|edge| height(edge) >= facing) {
            let gap = gap_to_edge(edge, point);
            if gap.distance < nearest.distance {
                nearest = gap;
            }
        }
        // So short a step from a corner has no direction to rely on.
        if nearest.distance <= max(point.largest(), (bounds.max - bounds.min).largest()) * Tolerance::ASKEW {
            nearest.normal = highest;
        }
    }
    nearest
}

fn gap_to_edge(edge: &Edge, point: V) -> Gap {
    let offset = point - edge.from;
    let (across, along) = (offset.dot(edge.normal), offset.dot(edge.along()));
    let beyond = along - max(0.0, min(along, edge.length));
    let distance = V::new(across, beyond).length();
    if distance == 0.0 {
        return Gap { distance, normal: edge.normal };
    }
    Gap { distance, normal: edge.normal * (across / distance) + edge.along() * (beyond / distance) }
}

/// The nearest or deepest points of the body, moved by `by`, and of the obstacle, in that order. `normal` points out
/// of the obstacle. Faces that are parallel to within `flat` meet in the middle of the span that they share.
pub(crate) fn witnesses(obstacle: &Convex, body: &Convex, by: V, normal: V, flat: f64) -> (V, V) {
    // Measured from a nearby point, so that being far from the origin costs no precision.
    let origin = body.points[0] + by;
    let side = normal.perp();
    let face = |convex: &Convex, shift: V, out: f64| {
        let points = convex.points.iter().map(|&point| point + shift - origin);
        let top = points.clone().fold(f64::NEG_INFINITY, |top, point| max(top, point.dot(normal) * out));
        let spots = points.filter(|point| point.dot(normal) * out >= top - flat).map(|point| point.dot(side));
        let (low, high) = spots.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), s| (min(low, s), max(high, s)));
        ((top + convex.radius) * out, low, high)
    };
    let (ours, theirs) = (face(body, by, -1.0), face(obstacle, V::ZERO, 1.0));
    let middle = (max(ours.1, theirs.1) + min(ours.2, theirs.2)) * 0.5;
    let on = |(height, low, high): (f64, f64, f64)| origin + normal * height + side * max(low, min(middle, high));
    (on(ours), on(theirs))
}

/// Goes once round a core, or round its mirror image, from the corner where the edges' directions start.
struct Outline<'a> {
    points: &'a [V],
    sign: f64,
    at: usize,
    left: usize,
}

impl<'a> Outline<'a> {
    fn new(points: &'a [V], sign: f64) -> Outline<'a> {
        let key = |index: usize| (points[index].y * sign, points[index].x * sign);
        let at = (1..points.len()).fold(0, |best, index| if key(index) < key(best) { index } else { best });
        Outline { points, sign, at, left: if points.len() > 1 { points.len() } else { 0 } }
    }

    fn corner(&self) -> V {
        self.points[self.at] * self.sign
    }

    fn following(&self) -> usize {
        if self.at + 1 == self.points.len() { 0 } else { self.at + 1 }
    }

    fn edge(&self) -> Option<V> {
        (self.left > 0).then(|| self.points[self.following()] * self.sign - self.corner())
    }

    fn pass(&mut self, edge: V) -> V {
        self.at = self.following();
        self.left -= 1;
        edge
    }
}

/// Whether, turning from +x toward +y, direction `a` is reached before `b`.
fn comes_before(a: V, b: V) -> bool {
    let late = |v: V| v.y < 0.0 || (v.y == 0.0 && v.x < 0.0);
    if late(a) == late(b) { a.cross(b) > 0.0 } else { late(b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convex(points: &[[f32; 2]], radius: f64) -> Convex {
        Convex { points: points.iter().map(|&point| point.into()).collect(), radius }
    }

    fn square(x: f32, y: f32) -> Convex {
        convex(&[[x - 5.0, y - 5.0], [x + 5.0, y - 5.0], [x + 5.0, y + 5.0], [x - 5.0, y + 5.0]], 0.0)
    }

    #[test]
    fn two_squares_grow_into_one_and_meet_in_the_middle_of_what_they_share() {
        let (obstacle, body) = (square(0.0, 20.0), square(4.0, 0.0));
        let sum = Minkowski::new(&obstacle, &body);
        let up = V::new(0.0, -1.0);
        assert_eq!(sum.edges.len(), 4);
        assert_eq!(sum.gap(V::ZERO), Gap { distance: 10.0, normal: up });
        assert_eq!(sum.gap(V::new(0.0, 12.0)), Gap { distance: -2.0, normal: up });
        assert_eq!(witnesses(&obstacle, &body, V::ZERO, up, 1e-6), (V::new(2.0, 5.0), V::new(2.0, 15.0)));
    }

    #[test]
    fn two_circles_grow_into_one() {
        let sum = Minkowski::new(&convex(&[[3.0, 4.0]], 1.0), &convex(&[[0.0, 0.0]], 2.0));
        assert_eq!(sum.gap(V::ZERO), Gap { distance: 2.0, normal: V::new(-0.6, -0.8) });
        assert_eq!(sum.gap(V::new(3.0, 4.0)).distance, -3.0);
    }

    #[test]
    fn a_point_in_line_with_a_segment_is_outside_it() {
        let sum = Minkowski::new(&convex(&[[3.0, 4.0], [6.0, 8.0]], 0.0), &convex(&[[0.0, 0.0]], 0.0));
        assert!((sum.gap(V::ZERO).distance - 5.0).abs() < 1e-12);
    }
}
