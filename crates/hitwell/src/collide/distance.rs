//! How far apart, or how deep in each other, two convex pieces are.
//!
//! The separating axis test gives the depth of cores that intersect. Cores that do not are nearest at a corner of one.

use super::Gap;
use crate::math::{Tolerance, V, max, min};
use crate::shape::Core;

impl Core<'_> {
    /// Visits a point and an outward normal, of any length, for each line that bounds the core, until `visit` is true.
    #[inline]
    fn any_axis(self, mut visit: impl FnMut(V, V) -> bool) -> bool {
        match *self.points {
            [_] => false,
            [a, b] => visit(a, (a - b).perp()) || visit(a, (b - a).perp()) || visit(a, a - b) || visit(b, b - a),
            _ => self.sides().any(|(a, b)| visit(a, (a - b).perp())),
        }
    }

    /// The shortest step from the core's edge to a corner of the other core.
    fn step_to_corner(self, other: Core) -> V {
        let mut best = (f64::INFINITY, V::ZERO);
        for (a, b) in self.sides().take(if self.points.len() == 2 { 1 } else { usize::MAX }) {
            for &corner in other.points {
                let step = corner - nearest_on_segment(a, b, corner);
                if step.dot(step) < best.0 {
                    best = (step.dot(step), step);
                }
            }
        }
        best.1
    }
}

#[inline]
pub(crate) fn nearest_on_segment(a: V, b: V, point: V) -> V {
    let (way, along) = (b - a, (point - a).dot(b - a));
    match way.dot(way) {
        _ if along <= 0.0 => a,
        squared if along >= squared => b,
        squared => a + way * (along / squared),
    }
}

/// The shortest step from `b`'s core to `a`'s, if they do not intersect.
fn step_between(a: Core, b: Core) -> V {
    let (to_a, to_b) = (b.step_to_corner(a), a.step_to_corner(b));
    if to_a.dot(to_a) <= to_b.dot(to_b) { to_a } else { -to_b }
}

/// The distance between two pieces, or something at most zero if they overlap, or `None` if it is more than `reach`.
/// It takes one square root at most, and gives the same bits for either order.
pub(crate) fn distance_within(a: Core, b: Core, reach: f64) -> Option<f64> {
    let radii = a.radius + b.radius;
    let squared = (radii + reach) * (radii + reach);
    let mut are_apart = a.points.len() + b.points.len() == 2;
    for (one, other) in [(a, b), (b, a)] {
        let is_beyond_reach = one.any_axis(|from, normal| {
            let clear = max(other.least(from, normal), 0.0);
            are_apart |= clear > 0.0;
            clear * clear > squared * normal.dot(normal)
        });
        if is_beyond_reach {
            return None;
        }
    }
    let distance = if are_apart { step_between(a, b).length() - radii } else { -radii };
    (distance <= reach).then_some(distance)
}

/// The signed distance and the way out. Of ways that are equally good, it takes the one most like `up`.
pub(crate) fn gap(a: Core, b: Core, up: V) -> Gap {
    let noise = min(a.points[0].largest(), b.points[0].largest()) * Tolerance::ROUNDING;
    let mut best = Gap { distance: f64::NEG_INFINITY, normal: up };
    for (one, other, sign) in [(a, b, -1.0), (b, a, 1.0)] {
        one.any_axis(|from, normal| {
            let normal = normal / normal.length();
            let new = Gap { distance: other.least(from, normal), normal: normal * sign };
            let is_tie = (new.distance - best.distance).abs() <= noise;
            if if is_tie { is_more_like(up, new.normal, best.normal) } else { new.distance > best.distance } {
                best = new;
            }
            false
        });
    }
    if best.distance == f64::NEG_INFINITY || (best.distance > 0.0 && !are_opposite(a, b, best.normal)) {
        let step = step_between(a, b);
        let distance = step.length();
        // Where a face is nearest, its own normal is more exact than that of a short step.
        if distance > max(best.distance, 0.0) * (1.0 + Tolerance::ROUNDING) + noise {
            best.normal = step / distance;
        }
        best.distance = distance;
    }
    Gap { distance: best.distance - (a.radius + b.radius), ..best }
}

/// The face of either piece that parts the two the most, or the first that parts them by more than `enough`. They are at
/// least that far apart, and exactly so unless it is corners that are nearest.
pub(crate) fn separating_axis(a: Core, b: Core, enough: f64) -> Gap {
    let radii = a.radius + b.radius;
    // Signed squares, so that only the best axis takes a root.
    let (mut best, enough) = ((f64::NEG_INFINITY, V::ZERO), (enough + radii) * (enough + radii));
    _ = [(a, b, -1.0), (b, a, 1.0)].into_iter().any(|(one, other, sign)| {
        one.any_axis(|from, normal| {
            let clear = other.least(from, normal);
            let squared = clear * clear.abs() / normal.dot(normal);
            if squared > best.0 {
                best = (squared, normal * sign);
            }
            squared > enough
        })
    });
    if best.1 == V::ZERO {
        return gap(a, b, V::UP);
    }
    Gap { distance: best.0.abs().sqrt().copysign(best.0) - radii, normal: best.1 / best.1.length() }
}

/// Whether the part of `a` that is lowest along a unit vector is straight above the part of `b` that is highest. If it
/// parts the cores, that vector is then the normal of their gap.
pub(crate) fn are_opposite(a: Core, b: Core, normal: V) -> bool {
    let origin = a.points[0];
    let span = |core: Core, way: V| {
        let level = core.least(origin, way) + origin.largest() * Tolerance::ASKEW;
        let ends = core.points.iter().map(|&point| point - origin).filter(|point| point.dot(way) <= level);
        ends.map(|end| normal.cross(end))
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), end| (min(low, end), max(high, end)))
    };
    let (ours, theirs) = (span(a, normal), span(b, -normal));
    ours.0 <= theirs.1 && theirs.0 <= ours.1
}

/// Breaks a tie between two directions: upward first, and then rightward.
#[inline]
pub(crate) fn is_more_like(up: V, new: V, old: V) -> bool {
    (new.dot(up), new.x) > (old.dot(up), old.x)
}
