//! An obstacle grown by the mirrored body (their Minkowski difference).
//!
//! A point of this space is a displacement of the body, and the origin is where the body is now. The body, so moved,
//! meets the obstacle exactly when the point is in the grown shape. That turns every question about two convex pieces
//! into one about a point or a line and a single rounded polygon.

use crate::list::List;
use crate::math::{Aabb, Tolerance, V, max, min};
use crate::shape::{Convex, Core};

pub(crate) type Edges = List<Edge, 16>;

/// Everything within `radius` of a convex core.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Minkowski {
    /// They turn from +x toward +y. A segment has two, back to back, and a point has one of no length.
    pub edges: Edges,
    pub radius: f64,
    /// Of the core, without the radius.
    pub core: Aabb,
}

/// One side of a core.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Edge {
    pub from: V,
    /// A unit vector, pointing out.
    pub normal: V,
    pub length: f64,
}

/// How far a point is from a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gap {
    /// Negative inside.
    pub distance: f64,
    /// The unit vector out of the surface at its nearest point: the way that the body must go to get away.
    pub normal: V,
}

impl Edge {
    /// The edge that goes by a step, or one of no length for a point.
    #[inline]
    fn new(from: V, step: V) -> Edge {
        let length = step.length();
        Edge { from, normal: if length > 0.0 { -step.perp() / length } else { V::UP }, length }
    }

    /// A tangent that touches only a corner. No point is along it.
    #[inline]
    pub fn at_corner(from: V, normal: V) -> Edge {
        Edge { from, normal, length: f64::NEG_INFINITY }
    }

    /// The unit vector from its start to its end.
    #[inline]
    pub fn along(&self) -> V {
        self.normal.perp()
    }

    /// Its end if the number is positive, or else its start.
    #[inline]
    pub fn end_toward(&self, way: f64) -> V {
        self.from + self.along() * if way > 0.0 { self.length } else { 0.0 }
    }

    /// How high a point is above it, and how far along it from its start.
    #[inline]
    pub fn locate(&self, point: V) -> (f64, f64) {
        ((point - self.from).dot(self.normal), (point - self.from).dot(self.along()))
    }
}

impl Minkowski {
    pub fn new(obstacle: &Convex, body: &Convex) -> Minkowski {
        let (mut mirrored, mut edges) = (Edges::new(), Edges::new());
        add_mirrored(body.core(), &mut mirrored);
        list_sum(obstacle.core(), &mirrored, &mut edges);
        let core = Aabb::of(edges.iter().map(|edge| edge.from));
        Minkowski { edges, radius: obstacle.radius + body.radius, core }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.core.padded(self.radius)
    }

    pub fn to_convex(&self) -> Convex {
        Convex { points: self.edges.iter().map(|edge| edge.from).collect(), radius: self.radius }
    }

    /// The signed distance between the two pieces once the body has moved by `point`.
    pub fn gap(&self, point: V) -> Gap {
        let (distance, Edge { normal, .. }) = nearest_on_core(&self.edges, self.core, point);
        Gap { distance: distance - self.radius, normal }
    }
}

/// Adds the edges of a core that is mirrored through the origin.
pub(crate) fn add_mirrored(core: Core, edges: &mut Edges) {
    core.sides().for_each(|(a, b)| edges.push(Edge::new(-a, a - b)));
}

/// Adds the edges of the sum of a core and a mirrored body: the edges of both, merged in the order of their normals.
#[inline(always)]
pub(crate) fn add_sum(core: Core, body: &[Edge], mut add: impl FnMut(Edge)) {
    if let [point] = *core.points {
        return body.iter().for_each(|edge| add(Edge { from: edge.from + point, ..*edge }));
    } else if let [point] = *body {
        return core.sides().for_each(|(a, b)| add(Edge::new(point.from + a, b - a)));
    }
    let next = |place: usize| if place + 1 == body.len() { 0 } else { place + 1 };
    // The body's next edge, and how many are still to come.
    let (mut place, mut left) = (0, body.len());
    for (nth, (a, b)) in core.sides().enumerate() {
        let Edge { normal, mut length, .. } = Edge::new(a, b - a);
        // Sides that only rounding keeps from being parallel are one face.
        let is_before = |edge: &Edge| edge.normal.cross(normal) > Tolerance::ASKEW;
        let is_level = |edge: &Edge| edge.normal.cross(normal).abs() <= Tolerance::ASKEW;
        if nth == 0 {
            let is_behind = |edge: &Edge| is_before(edge) | (is_level(edge) & (edge.normal.dot(normal) < 0.0));
            let starts = |&place: &usize| is_behind(&body[place]) & !is_behind(&body[next(place)]);
            place = (0..body.len()).find(starts).map_or(0, next);
        }
        while left > 0 && is_before(&body[place]) {
            add(Edge { from: body[place].from + a, ..body[place] });
            (place, left) = (next(place), left - 1);
        }
        let from = body[place].from + a;
        if left > 0 && is_level(&body[place]) && body[place].normal.dot(normal) > 0.0 {
            length += body[place].length;
            (place, left) = (next(place), left - 1);
        }
        add(Edge { from, normal, length });
    }
    for _ in 0..left {
        add(Edge { from: body[place].from + core.points[core.points.len() - 1], ..body[place] });
        place = next(place);
    }
}

/// The same, into a list.
pub(crate) fn list_sum(core: Core, body: &[Edge], edges: &mut Edges) {
    add_sum(core, body, |edge| edges.push(edge));
}

/// The signed distance of a point from the core that has these edges and bounds, and the tangent where it is nearest.
///
/// The nearest part of a convex polygon is the edge that the point is highest above, or one of its ends.
#[inline(always)]
pub(crate) fn nearest_on_core(edges: &[Edge], bounds: Aabb, point: V) -> (f64, Edge) {
    let (mut height, mut edge) = (f64::NEG_INFINITY, &edges[0]);
    for other in edges {
        let own = (point - other.from).dot(other.normal);
        edge = std::hint::select_unpredictable(own > height, other, edge);
        height = max(own, height);
    }
    let along = (point - edge.from).dot(edge.along());
    // A point in line with a thin core is behind all its edges too, but outside its bounds.
    if (0.0..=edge.length).contains(&along) && edges.len() > 1
        || height <= 0.0 && bounds.meets(Aabb { min: point, max: point })
    {
        return (height, *edge);
    }
    let (edge, beyond) = settle(edges, edge, along, |edge| Some(point - edge.from));
    let height = edge.locate(point).0;
    let distance = V::new(height, beyond).length();
    // So short a step from a corner has no direction to rely on.
    if beyond == 0.0 && edges.len() > 1
        || distance <= max(point.largest(), (bounds.max - bounds.min).largest()) * Tolerance::ASKEW
    {
        return (distance, *edge);
    }
    let share = V::new(height, beyond) / distance;
    (distance, Edge::at_corner(edge.end_toward(beyond), edge.normal * share.x + edge.along() * share.y))
}

/// The edge that a point outside a core is really above or at an end of, and how far beyond that end it is. It was found
/// so far `along` another, past an end. `place` gives the point as seen from the start of an edge, unless it rules that out.
///
/// Rounding cannot rank edges that are almost in line, so the one found may be a neighbour of the right one.
///
/// ```text
///                  . point
///     +--------+--------+
///       found    right
/// ```
#[inline(always)]
pub(super) fn settle<'a>(
    edges: &'a [Edge],
    mut edge: &'a Edge,
    along: f64,
    place: impl Fn(&Edge) -> Option<V>,
) -> (&'a Edge, f64) {
    let (is_onward, count) = (along > 0.0, edges.len());
    let beyond = |edge: &Edge, along: f64| if is_onward { max(along - edge.length, 0.0) } else { min(along, 0.0) };
    let (mut nth, mut past) = (edges.element_offset(edge).unwrap_or(0), beyond(edge, along));
    for _ in 1..count {
        nth += if is_onward { 1 } else { count - 1 };
        nth -= if nth < count { 0 } else { count };
        let (next, height) = (&edges[nth], place(edge).map_or(0.0, |point| point.dot(edge.normal)));
        let leans_over = (edge.normal * height + edge.along() * past).dot(next.along()) * past > 0.0;
        let Some(point) = Some(next).filter(|_| leans_over).and_then(&place) else { break };
        (edge, past) = (next, beyond(next, point.dot(next.along())));
    }
    (edge, past)
}

/// The nearest or deepest points of the body, moved by `by`, and of the obstacle, in that order. `normal` points out
/// of the obstacle. Faces that are parallel to within `flat` meet in the middle of the span that they share.
pub(crate) fn witnesses(obstacle: Core, body: Core, by: V, normal: V, flat: f64) -> (V, V) {
    // Measured from a nearby point, so that being far from the origin costs no precision.
    let origin = body.points[0] + by;
    let side = normal.perp();
    let face = |convex: Core, shift: V, out: f64| {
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
        assert_eq!(witnesses(obstacle.core(), body.core(), V::ZERO, up, 1e-6), (V::new(2.0, 5.0), V::new(2.0, 15.0)));
    }

    #[test]
    fn a_sum_is_as_far_from_the_origin_as_its_two_pieces_are_from_each_other() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut any = || {
            let (count, at) = (rng.usize(1..7), V::new(rng.f64() - 0.5, rng.f64() - 0.5) * 30.0);
            let (turn, size) = (f32::from(rng.u8(..24)) * 15.0, 1.0 + rng.f64() * 9.0);
            let corner = |nth: usize| crate::math::Rot::new(crate::Angle::degrees(turn + (360 / count * nth) as f32));
            Convex { points: (0..count).map(|nth| corner(nth).apply(V::new(size, 0.0)) + at).collect(), radius: 1.0 }
        };
        for _ in 0..50_000 {
            let (obstacle, body) = (any(), any());
            let (sum, plain) =
                (Minkowski::new(&obstacle, &body), super::super::gap(body.core(), obstacle.core(), V::UP));
            assert!((sum.gap(V::ZERO).distance - plain.distance).abs() < 1e-9, "{obstacle:?} {body:?}");
            for (edge, next) in sum.edges.iter().zip(sum.edges.iter().cycle().skip(1)) {
                assert!((edge.from + edge.along() * edge.length - next.from).length() < 1e-9, "{obstacle:?} {body:?}");
            }
        }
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
