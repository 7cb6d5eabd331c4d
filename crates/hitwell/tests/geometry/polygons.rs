use crate::support::*;
use fastrand::Rng;
use hitwell::{Filter, Shape, World};

fn holds(shape: &Shape, point: [f32; 2]) -> bool {
    shape.overlaps([0.0, 0.0], &Shape::circle(0.0), point).unwrap()
}

fn side(a: [f32; 2], b: [f32; 2], point: [f32; 2]) -> f32 {
    (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
}

fn edges(points: &[[f32; 2]]) -> impl Iterator<Item = ([f32; 2], [f32; 2])> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn winding(points: &[[f32; 2]], at: [f32; 2]) -> i32 {
    let crossed = |(a, b): ([f32; 2], [f32; 2])| {
        i32::from(a[1] <= at[1] && b[1] > at[1] && side(a, b, at) > 0.0)
            - i32::from(b[1] <= at[1] && a[1] > at[1] && side(a, b, at) < 0.0)
    };
    edges(points).map(crossed).sum()
}

#[test]
fn any_outline_on_a_small_lattice_is_refused_if_it_crosses_itself_and_otherwise_holds_what_it_winds_round() {
    let mut rng = Rng::with_seed(1);
    let probes: Vec<[f32; 2]> = (0..1600).map(|i| [(i % 40) as f32 + 0.31, (i / 40) as f32 + 0.57]).collect();
    let mut accepted = 0;
    for _ in 0..4000 {
        let points: Vec<[f32; 2]> =
            (0..rng.usize(3..9)).map(|_| [(); 2].map(|()| f32::from(rng.u8(..5)) * 10.0)).collect();
        let parts = |(a, b), (c, d)| side(a, b, c) * side(a, b, d) < 0.0;
        let crosses = edges(&points).any(|one| edges(&points).any(|other| parts(one, other) && parts(other, one)));
        let windings: Vec<i32> = probes.iter().map(|&at| winding(&points, at)).collect();
        let spread = windings.iter().max().unwrap().max(&0) - windings.iter().min().unwrap().min(&0);
        let polygon = Shape::polygon(points.clone());
        assert_eq!(polygon.check().is_err(), crosses || spread > 1, "{points:?}");
        if polygon.check().is_ok() {
            accepted += 1;
            for (&at, &winding) in probes.iter().zip(&windings).skip(rng.usize(..7)).step_by(7) {
                assert_eq!(holds(&polygon, at), winding != 0, "{points:?} at {at:?}");
            }
            let on_edge = |(a, b): ([f32; 2], [f32; 2])| holds(&polygon, [(a[0] + b[0]) / 2.0, (a[1] + b[1]) / 2.0]);
            assert!(edges(&points).all(on_edge), "{points:?}");
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn a_bad_outline_is_refused_with_its_cause() {
    let bow_tie = [[0.0, 0.0], [10.0, 10.0], [10.0, 0.0], [0.0, 10.0]];
    assert_eq!(refusal(Shape::polygon(bow_tie)), "the polygon crosses itself near [5, 5]");
    assert_eq!(refusal(Shape::polygon([[0.0, 0.0]; 2])), "too few points in a polygon: 2, but it takes 3");
    assert_eq!(refusal(Shape::polyline([[0.0f32; 2]; 0])), "too few points in a polyline: 0, but it takes 2");
    assert!(refusal(Shape::polyline([[0.0, 0.0], [f32::NAN, 1.0]])).contains("NaN"));
    assert!(refusal(Shape::segment([0.0, 0.0], [2e9, 1.0])).contains("2000000000"));
    assert!(refusal(Shape::polygon(ring(70_000, |_| 9.0))).starts_with("70000 points in a polygon are too many"));
    assert!(refusal(Shape::polyline(std::iter::repeat([0.0, 0.0]))).contains("the limit is 65536"));
    assert_eq!(refusal(Shape::capsule([1.0, -2.0])), "height is -2.0, but must be from 0 to 1e9");
}

#[test]
fn a_ring_whose_last_point_misses_the_first_by_rounding_is_closed() {
    for miss in [-1e-6, 1e-6, 1e-15] {
        let mut points = ring(12, |_| 10.0);
        points.push([10.0, miss]);
        assert!(holds(&Shape::polygon(points), [9.9, 0.0]));
    }
}

#[test]
fn shapes_of_no_size_are_points_and_lines() {
    let dot = [[3.0, 4.0]; 3];
    for shape in [Shape::polygon(dot), Shape::polyline(dot), Shape::segment(dot[0], dot[1])] {
        assert!(holds(&shape, [3.0, 4.0]) && !holds(&shape, [3.0, 4.01]));
    }
    for shape in
        [Shape::rect([0.0, 10.0]), Shape::capsule([0.0, 10.0]), Shape::polygon([[0.0, -5.0], [0.0, 5.0], [0.0, 1.0]])]
    {
        assert!(holds(&shape, [0.0, 5.0]) && !holds(&shape, [0.0, 5.01]) && !holds(&shape, [0.01, 0.0]));
    }
    assert_eq!(size_of::<Shape>(), 16);
}

#[test]
fn the_largest_outlines_are_cut_and_searched() {
    let count = 65_536;
    let star = ring(count, |index| if index % 2 == 0 { 100_000.0 } else { 50_000.0 });
    let tooth = |index: usize| [if index % 4 == 1 || index % 4 == 2 { 9000.0 } else { 1.0 }, (index / 2) as f32];
    let comb: Vec<_> = (0..count - 4).map(tooth).chain([[0.0, 32_765.0], [0.0, 0.0]]).collect();
    let turn = |index: usize, out: f32| {
        let (angle, radius) = (index as f32 * 0.1, 100.0 + index as f32 + out);
        [radius * angle.cos(), radius * angle.sin()]
    };
    let spiral = (0..count / 2).map(|i| turn(i, 0.0)).chain((0..count / 2).rev().map(|i| turn(i, 5.0))).collect();
    let mut rng = Rng::with_seed(2);
    for points in [star, comb, spiral, ring(count, |_| 20_000.0)] {
        let mut world = World::new();
        add(&mut world, Shape::polygon(points.clone()), [0.0, 0.0]);
        for _ in 0..30 {
            let at = [between(&mut rng, 0.0, 30_000.0), between(&mut rng, 0.0, 30_000.0)];
            let distance = world.nearest(at, f32::INFINITY, Filter::new()).unwrap().unwrap().distance();
            assert_eq!(distance == 0.0, winding(&points, at) != 0, "{at:?} is {distance} away");
        }
    }
}

#[test]
fn two_huge_outlines_one_within_the_other_do_not_meet() {
    let (inner, outer) = (Shape::polygon(ring(65_536, |_| 10_000.0)), Shape::polyline(ring(65_536, |_| 10_010.0)));
    assert!(!inner.overlaps([0.0, 0.0], &outer, [0.0, 0.0]).unwrap());
    assert!(inner.overlaps([0.0, 10.5], &outer, [0.0, 0.0]).unwrap());
    assert!((inner.contact([0.0, 4.0], &outer, [0.0, 0.0]).unwrap().distance() - 6.0).abs() < 0.01);
}
