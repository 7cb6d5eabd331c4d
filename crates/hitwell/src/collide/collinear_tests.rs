//! Cores with sides that are almost in line, which rounding cannot rank, against a plain scan of all their sides.

use super::{Hull, Minkowski, nearest_on_segment};
use crate::math::{Rot, V};
use crate::shape::Convex;
use fastrand::Rng;

/// A number of any order of magnitude between two powers of ten, or now and then zero.
fn any_size(rng: &mut Rng, low: f64, high: f64) -> f64 {
    if rng.u8(..8) == 0 { 0.0 } else { libm::pow(10.0, low + (high - low) * rng.f64()) }
}

/// A roof that bends ever so little at two corners, a point above it near one of those, and the way up.
fn roof(rng: &mut Rng) -> (Minkowski, V, V) {
    let (rot, at) = (Rot::radians(rng.f64() * 7.0), V::new(any_size(rng, 0.0, 5.0), any_size(rng, 0.0, 5.0)));
    let [left, right] = [(); 2].map(|()| 8.0 * any_size(rng, -17.0, -5.0));
    let place = |(x, y)| at + rot.apply(V::new(x, y));
    let points = [(-12.0, left), (-4.0, 0.0), (4.0, 0.0), (12.0, right), (0.0, 9.0)].map(place).into_iter().collect();
    let dot = Convex { points: [V::ZERO].into_iter().collect(), radius: 0.0 };
    let aside = [-4.0, 4.0][rng.usize(..2)] + any_size(rng, -12.0, 0.8) * [-1.0, 1.0][rng.usize(..2)];
    let point = place((aside, -any_size(rng, -12.0, 0.5)));
    (Minkowski::new(&Convex { points, radius: 0.0 }, &dot), point, rot.apply(V::UP))
}

fn distance(sum: &Minkowski, point: V) -> f64 {
    let to_side = |(a, b)| (point - nearest_on_segment(a, b, point)).length();
    sum.to_convex().core().sides().map(to_side).fold(f64::INFINITY, f64::min)
}

#[test]
fn the_nearest_tangent_is_as_near_as_any_side_and_has_the_whole_core_behind_it() {
    let mut rng = Rng::with_seed(1);
    for round in 0..200_000 {
        let (sum, point, _) = roof(&mut rng);
        let (found, tangent) = Hull { bounds: sum.core, edges: &sum.edges }.nearest(point);
        assert!((found - distance(&sum, point)).abs() < 1e-6, "round {round}");
        assert!(sum.edges.iter().all(|edge| tangent.locate(edge.from).0 < 1e-6), "round {round}");
    }
}

#[test]
fn a_line_enters_a_rounded_core_where_it_comes_within_the_radius() {
    let mut rng = Rng::with_seed(1);
    for round in 0..200_000 {
        let ((sum, point, up), radius) = (roof(&mut rng), 1e-3 + any_size(&mut rng, -3.0, 1.0));
        let (from, way) = (point + up * (radius + 0.1), Rot::radians(rng.f64() - 0.5).apply(-up));
        let entry = Hull { bounds: sum.core, edges: &sum.edges }.enter(from, way, radius);
        if (point - sum.edges[2].from).length() < 8.0 {
            let entry = entry.unwrap_or_else(|| panic!("round {round}"));
            assert!((distance(&sum, from + way * entry.distance) - radius).abs() < 1e-6, "round {round}");
        }
    }
}
