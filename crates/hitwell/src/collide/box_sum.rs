//! The Minkowski sum of a core and an upright box, which most bodies are once their radius is set aside.
//!
//! Which corner of the box a side of the core takes shows in the signs of its step.

use super::{Edge, Hull};
use crate::math::{Aabb, Tolerance, V};
use crate::shape::Core;

/// The corners of the box that a side starts and ends at. They differ if it is parallel to one of the box's, or if only
/// rounding keeps it from that.
#[inline(always)]
fn ends(body: Aabb, step: V) -> [V; 2] {
    let (out, lean) = (-step.perp(), step * Tolerance::ASKEW);
    [Hull::upright(body).support(out - lean), Hull::upright(body).support(out + lean)]
}

/// Adds the edges of the sum. The box is already mirrored, and the core has at least two points.
#[inline(always)]
pub(crate) fn add_box_sum(core: Core, body: Aabb, mut add: impl FnMut(Edge)) {
    let [.., before, last] = *core.points else { return };
    let (mut earlier, [_, mut reached]) = (last - before, ends(body, last - before));
    for (a, b) in core.sides() {
        let (step, [start, end]) = (b - a, ends(body, b - a));
        // One or two of the box's own sides come between, unless rounding has made the core turn back.
        if start != reached && (earlier.cross(step) > 0.0 || earlier.dot(step) < 0.0) {
            let way = start - reached;
            let middle = if way.x * way.y > 0.0 { V::new(start.x, reached.y) } else { V::new(reached.x, start.y) };
            for (from, own) in [(reached, middle - reached), (middle, start - middle)] {
                if own != V::ZERO {
                    add(Edge { from: a + from, normal: own.perp() / -own.largest(), length: own.largest() });
                }
            }
        }
        let length = step.length();
        add(Edge { from: a + start, normal: step.perp() / -length, length: length + (end - start).largest() });
        (earlier, reached) = (step, end);
    }
}

#[test]
fn it_is_the_sum_that_any_other_body_would_give() {
    use super::Minkowski;
    use crate::shape::{Convex, Piece};
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..50_000 {
        let (count, size, turn) = (rng.usize(2..7), 1.0 + rng.f64() * 9.0, f32::from(rng.u8(..24)) * 15.0);
        let corner = |nth: usize| crate::math::Rot::new(crate::Angle::degrees(turn + (360 / count * nth) as f32));
        let piece =
            Convex { points: (0..count).map(|nth| corner(nth).apply(V::new(size, 0.0))).collect(), radius: 0.0 };
        let mut half = || if rng.bool() { rng.f64() * 5.0 } else { 0.0 };
        let body = Aabb::around(V::new(half(), half()), V::new(half(), half()));
        let whole = Minkowski::new(&piece, &Piece::new(body, &[], 0.0, 0).convex());
        let (mirrored, mut edges) = (Aabb { min: -body.max, max: -body.min }, Vec::new());
        add_box_sum(piece.core(), mirrored, |edge| edges.push(edge));
        let is_same = |a: &Edge, b: &Edge| {
            (a.from - b.from).length() + (a.normal - b.normal).length() + (a.length - b.length).abs() < 1e-9
        };
        assert_eq!(edges.len(), whole.edges.len(), "{piece:?} {body:?}");
        assert!(edges.iter().all(|edge| whole.edges.iter().any(|other| is_same(edge, other))), "{piece:?} {body:?}");
    }
}
