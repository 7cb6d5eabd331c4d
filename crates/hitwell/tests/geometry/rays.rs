use crate::support::*;
use fastrand::Rng;
use hitwell::{Angle, Collider, Filter, Hit, Pose, Shape, Tile, Tiles, Vec2, World};

fn ray(world: &World, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Hit> {
    world.ray(from, to, Filter::new()).unwrap()
}

/// The block from [0, 0] to [64, 32], in each way that a game might build it.
fn blocks(turn: Angle) -> Vec<World> {
    let pose = Pose::new([0.0, 0.0]).with_angle(turn);
    let mut worlds = vec![World::new(); 5];
    add_collider(&mut worlds[0], Collider::rect([64.0, 32.0]).offset([32.0, 16.0]), pose);
    add(&mut worlds[1], Tiles::from_rows([16.0, 16.0], ["####", "####"]), pose);
    let halves = [[[-8.0, 8.0], [8.0, -8.0], [8.0, 8.0]], [[-8.0, 8.0], [8.0, -8.0], [-8.0, -8.0]]].map(Shape::polygon);
    let split = Tiles::from_rows([16.0, 16.0], ["xxxx", "xxxx"]);
    add(&mut worlds[2], halves.iter().fold(split, |tiles, half| tiles.legend('x', half.clone())), pose);
    for cell in 0..8u8 {
        let center = [f32::from(cell % 4) * 16.0 + 8.0, f32::from(cell / 4) * 16.0 + 8.0];
        add_collider(&mut worlds[3], Collider::rect([16.0, 16.0]).offset(center), pose);
        halves
            .iter()
            .for_each(|half| _ = add_collider(&mut worlds[4], Collider::new(half.clone()).offset(center), pose));
    }
    worlds
}

#[test]
fn a_ray_cannot_tell_how_a_block_was_built() {
    let mut rng = Rng::with_seed(7);
    for degrees in [0.0f32, 90.0, 30.0] {
        let worlds = blocks(Angle::degrees(degrees));
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turned = |[x, y]: [f32; 2]| Vec2::new(cos * x - sin * y, sin * x + cos * y);
        for _ in 0..8000 {
            let [from, to] = [(); 2].map(|()| [f32::from(rng.i8(-2..11)) * 8.0, f32::from(rng.i8(-2..7)) * 8.0]);
            let want = ray(&worlds[0], turned(from), turned(to));
            let corners = [[0.0, 0.0], [64.0, 0.0], [0.0, 32.0], [64.0, 32.0]];
            let is_at_corner =
                want.is_some_and(|hit| corners.iter().any(|&at| (hit.point() - turned(at)).length() < 0.1));
            for (index, world) in worlds.iter().enumerate() {
                let got = ray(world, turned(from), turned(to));
                let same = got.zip(want).map_or(got.is_some() == want.is_some(), |(got, want)| {
                    (got.distance() - want.distance()).abs() < 0.02
                        && (is_at_corner || (got.normal() - want.normal()).length() < 1e-4)
                });
                assert!(same, "world {index} at {degrees}, {from:?} to {to:?}: {got:?}, not {want:?}");
                let first = world.ray_all(turned(from), turned(to), Filter::new()).unwrap().first().map(Hit::distance);
                assert_eq!(first.is_some(), got.is_some(), "world {index} at {degrees}, {from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn a_ray_that_starts_just_beside_a_buried_seam_starts_inside() {
    for (index, world) in blocks(Angle::degrees(0.0)).iter().enumerate() {
        for (aside, degrees) in (0..12u8).flat_map(|nth| (0..24u8).map(move |turn| (nth, f32::from(turn) * 15.0))) {
            let from = Vec2::new(32.0 - f32::from(aside) * TOL / 8.0, 11.0);
            let way = Angle::degrees(degrees).direction();
            let hit = ray(world, from, from + way * 100.0).unwrap();
            assert!(hit.distance() == 0.0 && hit.normal().dot(way) < -0.999, "world {index}, {way:?}: {hit:?}");
        }
    }
}

#[test]
fn no_ray_leaves_a_closed_polyline_by_a_corner_or_along_a_side() {
    let corners = [[-8, -8], [0, -8], [0, -4], [8, -4], [8, 0], [4, 0], [4, 8], [0, 4], [-8, 8], [-4, 0], [-8, -8]];
    let mut world = World::new();
    add(&mut world, Shape::polyline(corners.map(|point: [i8; 2]| point.map(f32::from))), [0.0, 0.0]);
    for from in [[0.0, 0.0], [-2.0, -4.0], [2.0, 2.0], [4.0, -2.0]] {
        for (x, y) in (-8..=8i8).flat_map(|x| (-8..=8i8).map(move |y| (x, y))).filter(|&way| way != (0, 0)) {
            let way = Vec2::new(x.into(), y.into());
            let hit = ray(&world, from, way * 30.0 + from).unwrap_or_else(|| panic!("{from:?} along {way:?}"));
            assert!(hit.normal().dot(way) < 0.0);
        }
    }
}

#[test]
fn a_ray_stops_at_the_first_solid_and_mirrors_on_a_y_up_world() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..100 {
        let (_, down, up) = clutter(&mut rng, 25, 150);
        for _ in 0..100 {
            let (from, to) = (point(&mut rng, 170), point(&mut rng, 170));
            let (hit, mirrored) = (ray(&down, from, to), ray(&up, flip(from), flip(to)));
            let reach = |hit: Option<Hit>| hit.map_or((to - from).length(), |hit| hit.distance());
            assert!((reach(hit) - reach(mirrored)).abs() < 0.01, "{from:?} to {to:?}: {hit:?} and {mirrored:?}");
            if let Some(hit) = hit {
                assert!(
                    down.region(&Shape::circle(2.0 * TOL), hit.point(), Filter::new())
                        .unwrap()
                        .contains(&hit.collider())
                );
            }
            if reach(hit) > 0.1 {
                let clear = Shape::segment(from, from + (to - from) * ((reach(hit) - 0.05) / (to - from).length()));
                let through = down.region(&clear, [0.0, 0.0], Filter::new().strict(true)).unwrap();
                assert!(through.is_empty(), "{from:?} to {to:?} went through {through:?} to {hit:?}");
            }
        }
    }
}

#[test]
fn a_ray_can_leave_the_point_where_another_ended() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..3000 {
        let mut world = World::new();
        let target = if rng.bool() { convex(&mut rng) } else { Shape::segment([-30.0, 0.0], [30.0, 1.0]) };
        add(&mut world, target, pose(&mut rng, 8));
        let from = point(&mut rng, 40) + [100.0, 0.0];
        if let Some(hit) = ray(&world, from, [0.0, 0.0]).filter(|hit| hit.normal().dot(from) > 10.0) {
            assert_eq!(ray(&world, hit.point(), hit.point() + hit.normal() * 50.0), None);
            assert!(ray(&world, from, hit.point()).is_some(), "{hit:?}");
        }
    }
}

#[test]
fn a_long_ray_is_as_exact_as_a_short_one() {
    let mut world = World::new();
    add(&mut world, Tiles::from_rows([16.0, 16.0], ["#.#"]), [100.0, 0.0]);
    assert_eq!(ray(&world, [0.0, 8.0], [1e9, 8.0]).unwrap().distance(), 100.0);
    assert_eq!(ray(&world, [1e9, 8.0], [-1e9, 8.0]).unwrap().point(), Vec2::new(148.0, 8.0));
    assert_eq!(ray(&world, [0.0, -0.01], [1e9, -0.01]), None);
    assert!(world.ray([0.0, 0.0], [f32::NAN, 0.0], Filter::new()).unwrap_err().to_string().starts_with("to is NaN"));
}

#[test]
fn one_way_tiles_stop_only_what_comes_from_above() {
    let plank = Tile::new(Shape::rect([16.0, 16.0])).one_way(true);
    let mut world = World::new();
    add(&mut world, Tiles::from_rows([16.0, 16.0], ["==", "=="]).legend('=', plank), [0.0, 0.0]);
    let distance = |from: [f32; 2], to: [f32; 2]| ray(&world, from, to).map(|hit| hit.distance());
    assert_eq!(distance([8.0, -10.0], [8.0, 50.0]), Some(10.0));
    assert_eq!(distance([16.0, -10.0], [16.0, 50.0]), Some(10.0));
    assert_eq!(distance([8.0, -6.0], [24.0, 6.0]), Some(10.0));
    assert_eq!(distance([8.0, 0.0], [8.0, 50.0]), Some(0.0));
    assert_eq!(distance([8.0, 4.0], [8.0, 50.0]), Some(12.0));
    assert_eq!(distance([16.0, 4.0], [16.0, 50.0]), Some(12.0));
    assert_eq!(distance([16.0, 50.0], [16.0, -10.0]), None);
    assert_eq!(distance([-10.0, 16.0], [50.0, 16.0]), None);
}

#[test]
fn a_ray_down_a_seam_lists_both_sides_and_one_through_a_dot_hits_it() {
    let mut world = World::new();
    let sides = [8.0, 24.0].map(|x| add(&mut world, Shape::rect([16.0, 16.0]), [x, 108.0]));
    let dot = add(&mut world, Shape::circle(0.0), [16.0, 50.0]);
    let hits = world.ray_all([16.0, 0.0], [16.0, 300.0], Filter::new()).unwrap();
    let listed: Vec<_> = hits.iter().map(|hit| (hit.collider(), hit.distance(), hit.normal().y)).collect();
    assert_eq!(listed, [(dot, 50.0, -1.0), (sides[0], 100.0, -1.0), (sides[1], 100.0, -1.0)]);
}

#[test]
fn a_shallow_ray_hits_tiles_where_it_crosses_their_top() {
    let mut world = World::new();
    add(&mut world, Tiles::from_rows([16.0, 16.0], ["#".repeat(100)]), [0.0, 0.0]);
    let hit = ray(&world, [-0.5, -1.0], [1599.5, 1.0]).unwrap();
    assert_eq!((hit.point(), hit.normal(), hit.cell()), (Vec2::new(799.5, 0.0), Vec2::new(0.0, -1.0), Some([49, 0])));
}
