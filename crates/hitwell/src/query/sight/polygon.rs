//! Turns an envelope into the corners of a polygon, with no light through a seam and no corner in a flat wall.

use super::envelope::{Bearing, Envelope, FULL_TURN};
use crate::Vec2;
use crate::collide::nearest_on_segment;
use crate::math::{Both, Tolerance, V, max, min};

#[derive(Clone, Copy)]
struct Corner {
    /// Relative to the eye.
    at: V,
    way: V,
    turn: f64,
    distance: f64,
}

/// A cone starts at its `apex`, and a sight that goes all round at its nearest corner. `ray` says how far
/// along a step from the eye a ray is stopped.
pub(super) fn polygon(
    envelope: &Envelope,
    eye: V,
    apex: Option<V>,
    tolerance: Tolerance,
    ray: impl Fn(V) -> Option<f64>,
) -> Vec<Vec2> {
    let mut corners = corners(envelope);
    if let (Some(apex), &[first, .., last]) = (apex, &corners[..]) {
        let apex = |side| Corner { at: apex - eye, distance: 0.0, ..side };
        corners.push(apex(last));
        corners.insert(0, apex(first));
    } else if let Some(nearest) =
        (0..corners.len()).min_by(|&a, &b| corners[a].distance.total_cmp(&corners[b].distance))
    {
        // The nearest corner is in no crack, so none is cut in two by starting and ending there.
        corners.insert(nearest, corners[nearest]);
        corners[..=nearest].iter_mut().for_each(|corner| corner.turn += FULL_TURN);
        corners.rotate_left(nearest + 1);
    }
    close_cracks(&mut corners, |corner| tolerance.at(eye + corner.at), ray);

    let noise = eye.largest() * Tolerance::ASKEW;
    let in_world = |at: V| {
        let plain = |sum: f64| if sum.abs() <= noise { 0.0 } else { sum };
        V::new(plain(eye.x + at.x), plain(eye.y + at.y)).round()
    };
    let straight = straightened(&corners, tolerance.base * Tolerance::EXACT + noise, apex.is_some());
    let mut points: Vec<Vec2> = straight.into_iter().map(in_world).collect();
    points.dedup();
    points.pop();
    if points.len() < 3 { Vec::new() } else { points }
}

/// Both ends of each span. One too thin to tell its ends apart is left out.
fn corners(envelope: &Envelope) -> Vec<Corner> {
    let mut corners = Vec::with_capacity(2 * envelope.spans().size_hint().0 + 2);
    let mut spans = envelope.spans();
    let Some(mut last) = spans.next() else { return corners };
    for next in spans {
        let span = std::mem::replace(&mut last, next);
        if next.start.turn - span.start.turn > Tolerance::ASKEW {
            corners.extend([span.start, next.start].both(|Bearing { turn, way }| {
                let at = way / span.line.dot(way);
                Corner { at, way, turn, distance: at.length() }
            }));
        }
    }
    corners
}

/// Leaves out what is seen only through a gap that is too narrow for a ray.
///
/// ```text
///          |  |
///   _______|  |_______   ->   __________________
/// ```
fn close_cracks(corners: &mut Vec<Corner>, tol: impl Fn(&Corner) -> f64, ray: impl Fn(V) -> Option<f64>) {
    let mut kept = 0;
    for nth in 0..corners.len() {
        let corner = corners[nth];
        let (near, mut nearest_between) = (tol(&corner) * Tolerance::CORNER, f64::INFINITY);
        for (place, earlier) in corners[..kept].iter().enumerate().rev() {
            let (turn, mouth) = (corner.turn - earlier.turn, max(earlier.distance, corner.distance));
            if nearest_between <= corner.distance + near || turn * corner.distance > near || turn > FULL_TURN / 4.0 {
                break;
            }
            // The side of a cone is no surface, so it makes no crack with one that is right by the eye.
            let is_by_apex = min(earlier.distance, corner.distance) == 0.0 && mouth < near * Tolerance::NEARBY;
            if place + 1 < kept && !is_by_apex && mouth + near < nearest_between && turn * mouth <= near {
                let middle = earlier.way / earlier.way.length() + corner.way / corner.way.length();
                if ray(middle * ((mouth + near) / middle.length())).is_some_and(|far| far <= mouth + near * 0.5) {
                    kept = place + 1;
                }
            }
            nearest_between = min(nearest_between, earlier.distance);
        }
        corners[kept] = corner;
        kept += 1;
    }
    corners.truncate(kept);
}

/// A closed chain without the corners that are within `flat` of the line past them.
fn straightened(corners: &[Corner], flat: f64, keeps_first: bool) -> Vec<V> {
    let is_flat = |a: V, b: V, c: V| {
        let (along, aside) = (c - a, (c - a).cross(b - a));
        aside * aside <= flat * flat * along.dot(along) && (nearest_on_segment(a, c, b) - b).largest() <= flat
    };
    let mut chain: Vec<V> = Vec::with_capacity(corners.len());
    for corner in corners {
        while matches!(chain[..], [.., a, b] if is_flat(a, b, corner.at)) {
            chain.pop();
        }
        chain.push(corner.at);
    }
    if let [first, second, .., before, _] = chain[..]
        && !keeps_first
        && is_flat(before, first, second)
    {
        chain.pop();
        chain[0] = before;
    }
    chain
}
