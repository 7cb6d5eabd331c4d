//! A point or a line against the core of a grown piece.
//!
//! Most cores are upright boxes, which need no list of edges. They get the same answers as the polygon would.

use super::minkowski::{nearest_on_core, settle};
use super::{Edge, Gap};
use crate::math::{Aabb, V, max, min};
use std::hint::select_unpredictable;

const BOX_NORMALS: [V; 4] = [V::new(0.0, -1.0), V::new(0.0, 1.0), V::new(-1.0, 0.0), V::new(1.0, 0.0)];

/// A convex core: a polygon or, if it has no edges, the box of its bounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull<'a> {
    pub bounds: Aabb,
    pub edges: &'a [Edge],
}

/// Where a line goes in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub distance: f64,
    pub normal: V,
}

impl<'a> Hull<'a> {
    #[inline]
    pub fn upright(bounds: Aabb) -> Hull<'a> {
        Hull { bounds, edges: &[] }
    }

    /// The signed distance of a point from the core.
    #[inline]
    pub fn gap(self, point: V) -> Gap {
        let (distance, Edge { normal, .. }) = self.nearest(point);
        Gap { distance, normal }
    }

    /// That distance, and the tangent where the core is nearest: one of its faces, unless that is at a corner.
    #[inline(always)]
    pub fn nearest(self, point: V) -> (f64, Edge) {
        if !self.edges.is_empty() {
            return nearest_on_core(self.edges, self.bounds, point);
        }
        let Aabb { min, max } = self.bounds;
        let (below, above, size) = (min - point, point - max, max - min);
        let out = below.max(above);
        if out.x > 0.0 && out.y > 0.0 {
            let (corner, distance) = (point.max(min).min(max), out.length());
            if distance > 0.0 {
                return (distance, Edge::at_corner(corner, (point - corner) / distance));
            }
        }
        let (distance, from, normal, length) = match out.x > out.y {
            true if above.x > below.x => (out.x, V::new(max.x, min.y), V::new(1.0, 0.0), size.y),
            true => (out.x, V::new(min.x, max.y), V::new(-1.0, 0.0), size.y),
            false if above.y > below.y => (out.y, max, V::new(0.0, 1.0), size.x),
            false => (out.y, min, V::new(0.0, -1.0), size.x),
        };
        (distance, if length > 0.0 { Edge { from, normal, length } } else { Edge::at_corner(from, normal) })
    }

    /// Where a line enters the core grown by `offset`, or shrunk if that is negative.
    ///
    /// `way` is a unit vector that leads nearer to the core. The line has no end, and a start inside is at distance 0.
    pub fn enter(self, from: V, way: V, offset: f64) -> Option<Entry> {
        let entry = match self.edges {
            [] => enter_box(self.bounds, from, way, offset),
            edges if offset > 0.0 => enter_rounded(edges, from, way, offset),
            edges => enter_sharp(edges, from, way, offset),
        };
        entry.map(|entry| Entry { distance: max(entry.distance, 0.0), ..entry })
    }

    /// How far a line goes before it is within `offset` of the core. `way` is a unit vector, or zero.
    #[inline]
    pub fn reached(self, from: V, way: V, offset: f64) -> Option<f64> {
        match self.gap(from) {
            gap if gap.distance <= offset => Some(0.0),
            gap if gap.normal.dot(way) >= 0.0 => None,
            _ => self.enter(from, way, offset).map(|entry| entry.distance),
        }
    }

    /// The edges that have a length.
    pub fn faces(self) -> impl Iterator<Item = Edge> + 'a {
        let count = if self.edges.is_empty() { BOX_NORMALS.len() } else { self.edges.len() };
        (0..count).filter_map(move |nth| self.edges.get(nth).copied().or_else(|| self.face(BOX_NORMALS[nth])))
    }

    /// The edge with exactly this normal. Any other normal comes from a corner.
    #[inline]
    pub fn face(self, normal: V) -> Option<Edge> {
        if !self.edges.is_empty() {
            return self.edges.iter().find(|edge| edge.normal == normal).copied();
        }
        let size = self.bounds.max - self.bounds.min;
        let length = match normal {
            V { x: 0.0, .. } => size.x,
            V { y: 0.0, .. } => size.y,
            _ => return None,
        };
        (length > 0.0).then(|| Edge { from: self.support(normal - normal.perp()), normal, length })
    }

    /// The corner that is farthest in a direction.
    #[inline]
    pub fn support(self, way: V) -> V {
        let Aabb { min, max } = self.bounds;
        let of_box = V::new(if way.x > 0.0 { max.x } else { min.x }, if way.y > 0.0 { max.y } else { min.y });
        if self.edges.is_empty() { of_box } else { support_of_polygon(self.edges, way) }
    }
}

fn support_of_polygon(edges: &[Edge], way: V) -> V {
    edges.iter().fold(edges[0].from, |best, edge| if (edge.from - best).dot(way) > 0.0 { edge.from } else { best })
}

/// The slab method, and then the one corner that the line may meet.
#[inline]
fn enter_box(core: Aabb, from: V, way: V, offset: f64) -> Option<Entry> {
    let outer = core.padded(offset);
    let slab = |low: f64, high: f64, from: f64, way: f64| match way {
        0.0 => (low < from && from < high).then_some((f64::NEG_INFINITY, f64::INFINITY)),
        _ if way > 0.0 => Some(((low - from) / way, (high - from) / way)),
        _ => Some(((high - from) / way, (low - from) / way)),
    };
    let (x_in, x_out) = slab(outer.min.x, outer.max.x, from.x, way.x)?;
    let (y_in, y_out) = slab(outer.min.y, outer.max.y, from.y, way.y)?;
    let distance = max(x_in, y_in);
    if min(x_out, y_out) <= max(distance, 0.0) {
        return None;
    }
    let point = from + way * distance;
    let corner = point.max(core.min).min(core.max);
    let (normal, is_on_face) = match x_in > y_in {
        true => (V::new(-way.x.signum(), 0.0), corner.y == point.y),
        false => (V::new(0.0, -way.y.signum()), corner.x == point.x),
    };
    if is_on_face || offset <= 0.0 { Some(Entry { distance, normal }) } else { enter_circle(corner, from, way, offset) }
}

#[inline]
fn enter_circle(center: V, from: V, way: V, radius: f64) -> Option<Entry> {
    // Measured across the line, which keeps its precision however far away the start is.
    let (ahead, aside) = ((center - from).dot(way), way.cross(center - from));
    let half_chord = ((radius - aside) * (radius + aside)).sqrt();
    let normal = || (way * half_chord + way.perp() * aside) / -radius;
    (half_chord > 0.0 && ahead + half_chord > 0.0).then(|| Entry { distance: ahead - half_chord, normal: normal() })
}

/// As for a box: the last side that the line comes behind is the one that it enters, or else an end of that side is.
fn enter_rounded(edges: &[Edge], from: V, way: V, radius: f64) -> Option<Entry> {
    let crossing = |edge: &Edge| {
        let closing = -way.dot(edge.normal);
        (closing > 0.0, ((from - edge.from).dot(edge.normal) - radius) / closing)
    };
    let (mut distance, mut last) = (f64::NEG_INFINITY, None);
    for edge in edges {
        let (closes, own) = crossing(edge);
        (distance, last) = select_unpredictable(closes & (own > distance), (own, Some(edge)), (distance, last));
    }
    let Some(edge) = last else { return enter_circle(support_of_polygon(edges, -way), from, way, radius) };
    let along = (from - edge.from + way * distance).dot(edge.along());
    if (0.0..=edge.length).contains(&along) {
        return Some(Entry { distance, normal: edge.normal });
    }
    let place = |edge: &Edge| Some(crossing(edge)).filter(|it| it.0).map(|it| from - edge.from + way * it.1);
    match settle(edges, edge, along, place) {
        (edge, 0.0) => Some(Entry { distance: crossing(edge).1, normal: edge.normal }),
        (edge, beyond) => enter_circle(edge.end_toward(beyond), from, way, radius),
    }
}

/// Cyrus–Beck clipping.
fn enter_sharp(edges: &[Edge], from: V, way: V, offset: f64) -> Option<Entry> {
    let (mut entry, mut exit) = (Entry { distance: f64::NEG_INFINITY, normal: -way }, f64::INFINITY);
    for edge in edges {
        let (height, closing) = ((from - edge.from).dot(edge.normal) - offset, -way.dot(edge.normal));
        if closing > 0.0 && height / closing > entry.distance {
            entry = Entry { distance: height / closing, normal: edge.normal };
        } else if closing < 0.0 {
            exit = min(exit, height / closing);
        } else if closing == 0.0 && height >= 0.0 {
            return None;
        }
    }
    (max(entry.distance, 0.0) < exit).then_some(entry)
}

#[cfg(test)]
mod tests {
    use super::super::Minkowski;
    use super::*;
    use crate::shape::Convex;

    #[test]
    fn a_box_gives_the_answers_of_its_polygon() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut random = |reach: f64| (rng.f64() * 2.0 - 1.0) * reach;
        let mut entries = 0;
        for _ in 0..20_000 {
            let Aabb { min, max } = Aabb::around(V::ZERO, V::new(random(4.0) + 5.0, random(4.0) + 5.0));
            let points = [min, V::new(max.x, min.y), max, V::new(min.x, max.y)].into_iter().collect();
            let dot = Convex { points: [V::ZERO].into_iter().collect(), radius: 0.0 };
            let sum = Minkowski::new(&Convex { points, radius: 0.0 }, &dot);
            let (quick, plain) = (Hull::upright(sum.core), Hull { bounds: sum.core, edges: &sum.edges });
            let (from, way, offset) =
                (V::new(random(20.0), random(20.0)), V::new(random(1.0), random(1.0)), random(3.0) + 2.5);
            let (way, gap) = (way / way.length(), plain.gap(from));
            assert!((quick.gap(from).distance - gap.distance).abs() < 1e-9);
            assert!((quick.gap(from).normal - gap.normal).length() < 1e-9);
            assert_eq!(quick.face(gap.normal), plain.face(gap.normal));
            assert_eq!(quick.support(way), plain.support(way));
            if gap.distance <= offset || way.dot(gap.normal) >= 0.0 {
                continue;
            }
            let (a, b) = (quick.enter(from, way, offset), plain.enter(from, way, offset));
            assert_eq!(a.is_some(), b.is_some());
            if let Some((a, b)) = a.zip(b) {
                assert!((a.distance - b.distance).abs() < 1e-9 && (a.normal - b.normal).length() < 1e-9);
                assert!((plain.gap(from + way * a.distance).distance - offset).abs() < 1e-9);
                entries += 1;
            }
        }
        assert!(entries > 1000);
    }
}
