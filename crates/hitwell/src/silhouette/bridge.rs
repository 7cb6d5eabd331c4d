//! Joins holes to their outline by cuts of no width, so that one polygon holds them all (Eberly's method).

use crate::Vec2;
use crate::math::{V, max, min};
use crate::sort::Sort;

pub(super) fn joined<'a>(outline: &[Vec2], holes: impl Iterator<Item = &'a [Vec2]>) -> Vec<V> {
    let leftward = |a: &V, b: &V| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    let from_leftmost = |hole: &[Vec2]| {
        let mut hole: Vec<V> = hole.iter().map(|&point| point.into()).collect();
        let leftmost = (0..hole.len()).min_by(|&a, &b| leftward(&hole[a], &hole[b]));
        hole.rotate_left(leftmost.unwrap_or(0));
        hole
    };
    // From left to right, so that a cut to the left can meet only what has been joined already.
    let mut holes: Vec<Vec<V>> = holes.map(from_leftmost).collect();
    holes.order_by(|a, b| leftward(&a[0], &b[0]));
    let mut ring: Vec<V> = outline.iter().map(|&point| point.into()).collect();
    for hole in holes {
        let end = ring.iter().position(|&point| point == hole[0]).or_else(|| seen_to_the_left(&ring, hole[0]));
        let end = end.unwrap_or(0);
        ring = [&ring[..=end], &hole, &hole[..1], &ring[end..]].concat();
    }
    ring
}

/// A corner of a ring that can be seen from a point inside it.
fn seen_to_the_left(ring: &[V], eye: V) -> Option<usize> {
    let sides = (0..ring.len()).map(|nth| (ring[nth] - eye, ring[(nth + 1) % ring.len()] - eye));
    let level = sides.filter(|(a, b)| a.y != b.y && min(a.y, b.y) <= 0.0 && max(a.y, b.y) >= 0.0);
    let hits = level.map(|(a, b)| (a.cross(b) / (b.y - a.y), a, b)).filter(|hit| hit.0 < 0.0);
    let (_, a, b) = hits.max_by(|one, other| one.0.total_cmp(&other.0))?;
    // The left end of the side that is met may be hidden. What hides it has a corner that is more nearly level.
    let end = if a.x < b.x { a } else { b };
    let is_in_front = |at: &V| at.x < 0.0 && at.y * end.y >= 0.0 && (b - a).cross(*at - a) * a.cross(b) >= 0.0;
    let steepness = |at: V| (at.y / at.x).abs();
    let corners = ring.iter().map(|&point| point - eye).enumerate().filter(|(_, at)| is_in_front(at));
    let best = corners.min_by(|(_, a), (_, b)| steepness(*a).total_cmp(&steepness(*b)).then(b.x.total_cmp(&a.x)));
    best.map(|(index, _)| index)
}
