use crate::support::*;
use fastrand::Rng;
use hitwell::{Actor, Collider, Filter, Pose, Push, Pushed, Shape, Tile, Tiles, Vec2, World};

fn push(world: &World, body: &Shape, pose: impl Into<Pose>, push: Push) -> Pushed {
    let (mut world, pose) = (world.clone(), pose.into());
    let actor = world.spawn(Actor::mobile(pose.at()).angle(pose.angle()).with(Collider::new(body.clone()))).unwrap();
    let pushed = world.push_out(actor, push).unwrap();
    assert_eq!(world.actor(actor).unwrap().at(), pushed.at());
    pushed
}

/// The centre of a shape's bounds, found by how far it is from four distant walls.
fn middle_of(body: &Shape, pose: Pose) -> Vec2 {
    let gap = |x: f32, y: f32| {
        let wall = Shape::segment([x + y, y + x], [x - y, y - x]);
        body.contact(pose, &wall, [0.0, 0.0]).unwrap().distance()
    };
    Vec2::new(gap(-500.0, 0.0) - gap(500.0, 0.0), gap(0.0, -500.0) - gap(0.0, 500.0)) * 0.5
}

fn tiled(rows: &[&str]) -> World {
    let mut world = World::new();
    add(&mut world, Tiles::from_rows([16.0, 16.0], rows), [0.0, 0.0]);
    world
}

#[test]
fn in_clutter_a_push_is_the_shortest_that_goes_through_nothing_and_mirrors_on_a_y_up_world() {
    let (mut rng, strict, mut freed) = (Rng::with_seed(11), Filter::new().strict(true), 0);
    for round in 0..1500 {
        let mut world = World::new();
        (0..25).for_each(|_| _ = add(&mut world, convex(&mut rng), pose(&mut rng, 70)));
        let (body, start) = (shape(&mut rng), pose(&mut rng, 60));
        let at = |by: Vec2| Pose::new(start.at() + by).with_angle(start.angle());
        let sunk_in = world.region(&body, start, strict).unwrap();
        let meets_new = |by: Vec2, filter: Filter| {
            let step = |step: u8| world.region(&body, at(by * (f32::from(step) / 200.0)), filter).unwrap();
            (0..=200).flat_map(step).any(|solid| !sunk_in.contains(&solid))
        };
        let middle_crosses = |by: Vec2| {
            let middle = middle_of(&body, start);
            let around = world.point(middle, strict).unwrap();
            let passed = world.region(&Shape::segment([0.0, 0.0], by), middle, Filter::new()).unwrap();
            passed.iter().any(|solid| !around.contains(solid))
        };
        let pushed = push(&world, &body, start, Push::shortest().limit(40.0));
        if !pushed.is_stuck() && !sunk_in.is_empty() {
            freed += 1;
            assert!(
                !world.region(&body, at(pushed.by()), Filter::new()).unwrap().is_empty(),
                "round {round}: {body:?} {pushed:?}"
            );
            assert!(world.region(&body, at(pushed.by()), strict).unwrap().is_empty(), "round {round}");
            assert!(!meets_new(pushed.by(), strict), "round {round}: {body:?} at {start:?}, {pushed:?}");
        }
        let shorter = if pushed.is_stuck() { 39.0 } else { pushed.by().length() - 0.5 };
        for way in ring(if shorter > 0.0 { 48 } else { 0 }, |_| shorter) {
            let is_free = world.region(&body, at(way.into()), Filter::new()).unwrap().is_empty();
            let is_barred = || meets_new(way.into(), Filter::new()) || middle_crosses(way.into());
            assert!(!is_free || is_barred(), "round {round}: {way:?} beats {pushed:?}");
        }
    }
    assert!(freed > 500);
}

#[test]
fn a_push_mirrors_on_a_y_up_world() {
    let mut rng = Rng::with_seed(12);
    for round in 0..300 {
        let (_, down, up) = clutter(&mut rng, 15, 70);
        let (body, start) = (shape(&mut rng), pose(&mut rng, 60));
        for (how, mirrored) in
            [(Push::shortest(), Push::shortest()), (Push::along([1.0, -2.0]), Push::along([1.0, 2.0]))]
        {
            let (one, other) =
                (push(&down, &body, start, how), push(&up, &flip_shape(&body), flip_pose(start), mirrored));
            assert_eq!(one.is_stuck(), other.is_stuck(), "round {round}");
            assert!((one.by() - flip(other.by())).length() < 0.01, "round {round}: {one:?} and {other:?}");
        }
    }
}

#[test]
fn any_body_sunk_in_a_tiled_floor_comes_straight_up() {
    let (world, mut rng) = (tiled(&["########"; 6]), Rng::with_seed(13));
    for (body, half) in
        [(Shape::circle(8.0), 8.0), (Shape::capsule([12.0, 24.0]), 12.0), (Shape::rect([12.0, 24.0]), 12.0)]
    {
        for _ in 0..500 {
            let x = 64.0 + between(&mut rng, -1.0, 1.0) * [0.0, 0.1, 16.0][rng.usize(..3)];
            let start = [x, between(&mut rng, 0.01, 45.0) - half];
            assert_eq!(push(&world, &body, start, Push::shortest().limit(50.0)).at(), Vec2::new(x, -half));
            assert_eq!(push(&world, &body, start, Push::along([0.0, -1.0]).limit(50.0)).at(), Vec2::new(x, -half));
        }
    }
}

#[test]
fn a_point_on_a_buried_seam_comes_out() {
    let pushed = push(&tiled(&["##"]), &Shape::circle(0.0), [16.0, 3.0], Push::shortest().limit(10.0));
    assert_near(pushed.at(), [16.0, 0.0], 2.0 * TOL);
    let line = Shape::segment([0.0, -6.0], [0.0, 6.0]);
    let pushed = push(&tiled(&["####"; 3]), &line, [32.0, 23.0], Push::along([0.0, -1.0]).limit(40.0));
    assert_near(pushed.at(), [32.0, -6.0], 2.0 * TOL);
}

#[test]
fn a_box_is_pushed_into_a_shaft_of_its_own_width() {
    let world = tiled(&["##.##"; 9]);
    assert_eq!(push(&world, &Shape::rect([16.0, 16.0]), [43.0, 70.0], Push::shortest()).at(), Vec2::new(40.0, 70.0));
    assert_eq!(push(&world, &Shape::circle(8.0), [43.0, 70.0], Push::shortest()).at(), Vec2::new(40.0, 70.0));
}

#[test]
fn a_body_sunk_in_the_floor_of_a_grid_is_not_pushed_through_its_wall() {
    let (world, body) = (tiled(&["...#", "####"]), Shape::rect([12.0, 24.0]));
    assert!(push(&world, &body, [42.0, 6.0], Push::along([1.0, 0.0]).limit(100.0)).is_stuck());
    assert_eq!(push(&world, &body, [42.0, 6.0], Push::along([-1.0, 0.0]).limit(100.0)).at(), Vec2::new(-6.0, 6.0));
}

#[test]
fn a_body_deep_in_a_dense_grid_finds_the_nearest_side() {
    let mut world = World::new();
    add(&mut world, Tiles::from_fn([16.0, 16.0], [200, 200], |_| '#'), [0.0, 0.0]);
    for body in [Shape::rect([12.0, 12.0]), Shape::circle(6.0)] {
        assert!(push(&world, &body, [800.0, 1600.0], Push::shortest()).is_stuck());
        assert_eq!(
            push(&world, &body, [800.0, 1600.0], Push::shortest().limit(f32::INFINITY)).at(),
            Vec2::new(-6.0, 1600.0)
        );
    }
    assert_eq!(push(&world, &Shape::circle(400.0), [100.0, 1600.0], Push::shortest()).at(), Vec2::new(-400.0, 1600.0));
}

#[test]
fn a_body_in_a_heap_of_thousands_comes_out_of_them_all() {
    let (mut world, mut rng, body) = (World::new(), Rng::with_seed(14), Shape::circle(10.0));
    (0..3000).for_each(|_| _ = add(&mut world, Shape::circle(10.0), point(&mut rng, 12)));
    let pushed = push(&world, &body, [0.0, 0.0], Push::shortest().limit(100.0));
    assert!(!pushed.is_stuck() && world.region(&body, pushed.at(), Filter::new().strict(true)).unwrap().is_empty());
}

#[test]
fn only_solids_that_block_push() {
    let (mut world, size) = (World::new(), [16.0, 16.0]);
    add_collider(&mut world, Collider::rect(size).sensor(true), [0.0, 0.0]);
    add_collider(&mut world, Collider::rect(size).one_way(true), [0.0, 0.0]);
    add_collider(&mut world, Collider::rect(size).mask(0b10), [0.0, 0.0]);
    add(&mut world, Tiles::from_rows(size, ["="]).legend('=', Tile::new(Shape::rect(size)).one_way(true)), [0.0, 0.0]);
    let pushed = push(&world, &Shape::rect(size), [1.0, 1.0], Push::shortest());
    assert_eq!((pushed.by(), pushed.is_stuck()), (Vec2::ZERO, false));
}

#[test]
fn every_collider_of_an_actor_is_freed_even_far_from_the_origin() {
    for x in [0.0, 1e6] {
        let mut world = World::new();
        add(&mut world, Shape::rect([400.0, 100.0]), [x, 150.0]);
        add(&mut world, Shape::rect([100.0, 400.0]), [x + 150.0, 0.0]);
        let (foot, hand) = (Collider::circle(5.0).offset([0.0, 20.0]), Collider::circle(5.0).offset([20.0, 0.0]));
        let actor = world.spawn(Actor::mobile([x + 78.0, 79.0]).with(foot).with(hand)).unwrap();
        assert_eq!(world.push_out(actor, Push::shortest()).unwrap().by(), Vec2::new(-3.0, -4.0));
    }
}

#[test]
fn a_long_body_has_the_tolerance_of_the_place_where_it_is_sunk() {
    let world = tiled(&["####", "####"]);
    for (far, depth) in [(1e5, 0.01), (1e8, 7.0), (1e9, 7.0)] {
        let hook = Shape::polyline([[-10.0, -10.0], [0.0, 0.0], [10.0, -10.0], [far, -far]]);
        let pole = Shape::polygon([[0.0, 0.0], [0.0, -far], [10.0, -far], [10.0, 0.0]]);
        for body in [hook, pole] {
            assert_near(push(&world, &body, [30.0, depth], Push::shortest()).at(), [30.0, 0.0], TOL);
            let spot = world.free_spot(&body, [30.0, depth], 50.0, Filter::new()).unwrap();
            assert_near(spot.unwrap(), [30.0, 0.0], TOL);
        }
    }
    // At its far end the same depth is only a touch.
    let mut world = World::new();
    add(&mut world, Shape::rect([100.0, 100.0]), [1e5, 50.0]);
    let plank = Shape::polygon([[0.0, 0.0], [0.0, -10.0], [1e5, -10.0], [1e5, 0.0]]);
    assert_eq!(push(&world, &plank, [0.0, 0.01], Push::shortest()).at(), Vec2::new(0.0, 0.01));
}

#[test]
fn a_long_body_that_only_touches_at_each_end_is_not_sunk() {
    let plank = Shape::polygon([[0.0, 0.0], [0.0, -10.0], [1e5, -10.0], [1e5, 0.0]]);
    for depth in [0.01, 0.04] {
        let mut world = World::new();
        add(&mut world, Shape::rect([100.0, 100.0]), [0.0, -60.0]);
        add(&mut world, Shape::rect([100.0, 100.0]), [1e5, 50.0 - depth]);
        assert_eq!(world.region(&plank, [0.0, 0.0], Filter::new().strict(true)).unwrap(), []);
        let pushed = push(&world, &plank, [0.0, 0.0], Push::shortest());
        assert_eq!((pushed.by(), pushed.is_stuck()), (Vec2::ZERO, false), "{depth}");
    }
}

#[test]
fn a_bad_push_is_refused_with_its_cause() {
    let mut world = World::new();
    let actor = world.spawn(Actor::mobile([0.0, 0.0])).unwrap();
    let mut refusal = |push| world.push_out(actor, push).unwrap_err().to_string();
    assert!(refusal(Push::along([0.0, 0.0])).starts_with("the direction's length is 0"));
    assert!(refusal(Push::along([f32::NAN, 0.0])).starts_with("direction is NaN"));
    assert!(refusal(Push::shortest().limit(-1.0)).starts_with("limit is -1"));
    let wall = world.spawn(Actor::fixed([0.0, 0.0])).unwrap();
    assert!(matches!(world.push_out(wall, Push::shortest()), Err(hitwell::Error::WrongKind { .. })));
}

#[test]
fn a_body_whose_middle_is_on_an_inner_corner_of_loose_tiles_comes_out_diagonally() {
    for (column, row) in (0..30_u8).flat_map(|column| (0..30_u8).map(move |row| (column, row))) {
        let at = |x: f32, y: f32| Vec2::new(f32::from(column) + x, f32::from(row) + y) * 1.6 - [190.79662; 2];
        let mut world = World::new();
        for middle in [at(0.5, 0.5), at(0.5, 1.5), at(1.5, 1.5)] {
            world.spawn(Actor::fixed(middle).with(Collider::rect([1.6; 2]))).unwrap();
        }
        let pushed = push(&world, &Shape::rect([0.4; 2]), at(1.0, 1.0), Push::shortest());
        assert!(pushed.by().distance([0.2, -0.2]) < 0.002, "{pushed:?}");
    }
}
