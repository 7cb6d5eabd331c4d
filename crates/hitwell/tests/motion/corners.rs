//! Seams are not felt, corners are come to rest in, and exact gaps are passed.

use crate::bodies::{convex, turned, walker};
use crate::scene::{Frame, Scene, between, distance, pick, seeds, seeds_and};
use hitwell::{ActorKind, Angle, Collider, Move, Tiles, Vec2};

#[test]
fn a_body_pressed_into_a_corner_of_any_angle_stops_dead() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let (half, heading) = (between(rng, 4.0, 85.0).to_radians(), between(rng, -3.2, 3.2));
        let heading = if rng.bool() { heading } else { half };
        let ray = |turn: f32, length: f32| [libm::cosf(heading + turn) * length, libm::sinf(heading + turn) * length];
        scene.fixed(Collider::new(scene.frame.polyline(&[ray(-half, 900.0), [0.0, 0.0], ray(half, 900.0)])));
        let shape = convex(rng, &scene.frame, 12.0);
        let body = scene.mobile(ray(0.0, 400.0), turned(rng, &scene.frame, shape));
        let turn = between(rng, -0.9, 0.9) * (std::f32::consts::FRAC_PI_2 - half).min(1.0);
        for _ in 0..4 {
            scene.go(body, ray(turn, -50_000.0), Move::slide());
        }
        let (rest, by) = (scene.world.actor(body).unwrap().at(), ray(turn, -pick(rng, &[0.5, 5.0, 500.0])));
        for _ in 0..20 {
            let moved = scene.go(body, by, Move::slide());
            assert_eq!((moved.at(), moved.velocity()), (rest, Vec2::ZERO));
        }
        scene.expect_free(body);
    });
}

#[test]
fn a_turned_grid_is_one_smooth_wall() {
    seeds_and(60, &[768, 1105, 2006], |rng| {
        let mut scene = Scene::new(Frame { signs: [1.0, 1.0], ..Frame::random(rng) });
        let any = between(rng, -180.0, 180.0);
        let degrees = pick(rng, &[0.0, 90.0, 45.0, any, any]);
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        let turn = |[x, y]: [f32; 2]| [cos * x - sin * y, sin * x + cos * y];
        let tiles = Tiles::from_fn(scene.frame.size([16.0, 16.0]), [100, 2], |_| '#');
        scene.fixed(Collider::tiles(tiles).angle(Angle::degrees(degrees)));
        let shape = convex(rng, &scene.frame, 12.0);
        let body = scene.mobile(turn([800.0, -40.0]), turned(rng, &scene.frame, shape));
        scene.go(body, turn([0.0, 100.0]), Move::stop());
        scene.world.tick();
        for _ in 0..100 {
            let (from, along) = (scene.at(body), pick(rng, &[0.3, 1.0, 4.0, 7.0]) * pick(rng, &[1.0, -1.0]));
            let moved = scene.go(body, turn([along, pick(rng, &[0.5, 1.0, 4.0])]), Move::slide());
            scene.expect_at(body, [from[0] + cos * along, from[1] + sin * along]);
            assert!(
                moved.hits().iter().all(|hit| distance(hit.normal().into(), turn([0.0, -1.0])) < 1e-3),
                "{moved:?}"
            );
            assert!(scene.world.tick().is_empty());
        }
    });
}

#[test]
fn a_bounce_off_a_seam_is_a_bounce_off_the_wall() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        for x in (-8..8).map(|index| index as f32 * 16.0) {
            scene.block([x, 0.0], [x + 16.0, 16.0]);
        }
        let (collider, sole) = walker(rng, &scene.frame);
        let body = scene.mobile([0.0, 0.0], collider);
        for _ in 0..50 {
            let (x, dx) =
                (rng.i32(-10..10) as f32 * 2.0 + pick(rng, &[0.0, 0.001, -0.02]), rng.i32(-4..=4) as f32 * 8.0);
            scene.world.place(body, scene.frame.point([x, -sole - 8.0])).unwrap();
            let moved = scene.go(body, [dx, 16.0], Move::bounce());
            // Boxes whose edges were rounded apart have a real crack between them.
            if scene.frame.origin[1] == 0.0 {
                assert_eq!(moved.velocity(), scene.frame.vector([dx, -16.0]).into(), "{x} {moved:?}");
                scene.expect_at(body, [x + dx, -sole - 8.0]);
            }
            assert!(scene.at(body)[1] < -sole - 4.0);
        }
    });
}

#[test]
fn a_body_fits_a_shaft_of_its_own_width() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        for y in (0..20).map(|index| index as f32 * 16.0) {
            scene.block([-24.0, y], [-8.0, y + 16.0]);
            scene.block([8.0, y], [24.0, y + 16.0]);
        }
        let size = scene.frame.size([16.0, 16.0]);
        let body = scene.mobile([0.0, -8.0], pick(rng, &[Collider::rect(size), Collider::capsule(size)]));
        let how = pick(rng, &[Move::slide(), Move::walk(), Move::stop()]);
        assert!(!scene.go(body, [0.0, 0.0], how).on_floor());
        for frame in 0..40 {
            let from = scene.at(body);
            let press = if frame > 4 && how != Move::stop() { between(rng, -2.0, 2.0) } else { 0.0 };
            let moved = scene.go(body, [press, 7.0], how);
            assert!(!moved.on_floor() && !moved.on_ceiling());
            scene.expect_at(body, [0.0, from[1] + 7.0]);
        }
    });
}

#[test]
fn a_ball_that_slides_at_a_slant_enters_a_corridor_of_its_own_width() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([0.0, -24.0], [400.0, -8.0]);
        scene.block([pick(rng, &[-64.0, 0.0]), 8.0], [400.0, 24.0]);
        let ball = scene.mobile([0.0, 0.0], Collider::circle(8.0 * scene.frame.unit));
        for _ in 0..20 {
            // So near the mouth, the ball already touches the corner.
            let from = [-between(rng, 0.0, 3.0) * scene.tol.sqrt(), 0.0];
            scene.world.place(ball, scene.frame.point(from)).unwrap();
            let by = [between(rng, 1.0, 4.0), -between(rng, 0.2, 1.0)];
            (0..10).for_each(|_| drop(scene.go(ball, by, Move::slide())));
            assert!(scene.at(ball)[0] > 8.0 * by[0], "from {from:?} by {by:?} to {:?}", scene.at(ball));
            scene.expect_free(ball);
        }
    });
}

#[test]
fn a_ball_in_a_gap_of_its_own_width_bounces_on_along_it() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-500.0, -20.0], [500.0, -8.0]);
    scene.block([-500.0, 8.0], [500.0, 20.0]);
    let ball = scene.mobile([0.0, 0.0], Collider::circle(8.0));
    assert_eq!(scene.go(ball, [30.0, 5.0], Move::bounce()).at(), Vec2::new(30.0, 0.0));
}

#[test]
fn a_clipped_corner_is_gone_round_only_within_the_nudge_and_if_there_is_room() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let (clip, is_cramped) = (pick(rng, &[0.5, 2.0, 4.0, 4.5, 9.0]), rng.u8(..4) == 0);
        for [x, y] in [[0.0, -56.0], [16.0, -56.0], [0.0, -72.0]] {
            scene.block([x, y], [x + 16.0, y + 16.0]);
        }
        if is_cramped {
            scene.block([-30.0, -100.0], [clip / 2.0 - 12.0, 100.0]);
        }
        let body = scene.mobile([clip - 6.0, 0.0], scene.rect([12.0, 24.0]));
        let how = pick(rng, &[Move::slide(), Move::walk(), Move::stop()]).nudge(4.0 * scene.frame.unit);
        let moved = scene.go(body, [0.0, -60.0], how);
        let is_nudged = clip <= 4.0 && !is_cramped;
        scene.expect_at(body, if is_nudged { [-6.0, -60.0] } else { [clip - 6.0, -28.0] });
        assert_eq!(moved.hits().is_empty(), is_nudged);
    });
}

#[test]
fn a_pass_lists_each_solid_that_it_crosses_once_and_in_order() {
    let mut scene = Scene::new(Frame::PLAIN);
    let map =
        scene.spawn(ActorKind::Fixed, [200.0, -8.0], [Collider::tiles(Tiles::from_rows([16.0, 16.0], ["##.##"]))]);
    let near = scene.block([100.0, -5.0], [101.0, 5.0]);
    let around = scene.block([-10.0, -10.0], [10.0, 10.0]);
    let shot = scene.mobile([0.0, 0.0], Collider::circle(2.0));
    let moved = scene.go(shot, [1000.0, 0.0], Move::pass());
    let hits: Vec<_> = moved.hits().iter().map(|hit| (hit.actor(), hit.distance())).collect();
    assert_eq!(hits, [(around, 0.0), (near, 98.0), (map, 198.0)]);
    assert_eq!((moved.at(), moved.velocity()), (Vec2::new(1000.0, 0.0), Vec2::new(1000.0, 0.0)));
}

#[test]
fn in_a_shaft_the_wall_is_the_one_pressed_on() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-30.0, -100.0], [-10.0, 100.0]);
    scene.block([10.0, -100.0], [30.0, 100.0]);
    let body = scene.mobile([0.0, 0.0], Collider::rect([20.0, 20.0]));
    assert_eq!(scene.go(body, [3.0, 1.0], Move::walk()).wall_normal(), Some(Vec2::new(-1.0, 0.0)));
    assert_eq!(scene.go(body, [-3.0, 1.0], Move::walk()).wall_normal(), Some(Vec2::new(1.0, 0.0)));
    assert_eq!(scene.go(body, [0.0, 500.0], Move::walk()).wall_normal(), None);
}

#[test]
fn a_round_foot_falls_past_the_lip_of_a_shaft_that_it_just_fits() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-24.0, pick(rng, &[-100.0, 0.0])], [-8.0, 100.0]);
        scene.block([8.0, 0.0], [24.0, 100.0]);
        let body = scene.mobile([0.0, between(rng, -9.0, -8.0)], Collider::capsule(scene.frame.size([16.0, 32.0])));
        assert!((0..30).all(|_| !scene.go(body, [0.0, 0.1], Move::walk()).on_floor()), "{:?}", scene.frame);
    });
}

#[test]
fn a_box_that_a_steep_slope_holds_on_the_very_corner_of_a_ledge_is_on_a_floor() {
    for (one_way, side) in [(false, 1.0), (false, -1.0), (true, 1.0), (true, -1.0)] {
        let mut scene = Scene::new(Frame { signs: [side, 1.0], ..Frame::PLAIN });
        scene.spawn(ActorKind::Fixed, [-16.0, 8.0], [Collider::rect([16.0, 16.0]).one_way(one_way)]);
        scene.fixed(Collider::new(scene.frame.polygon(&[[-8.0, 32.0], [24.0, -32.0], [24.0, 32.0]])));
        let (hero, mut is_on_floor) = (scene.mobile([8.0, -32.0], Collider::rect([16.0, 24.0])), false);
        (0..60).for_each(|_| is_on_floor = scene.go(hero, [2.0, 1.0], Move::walk()).on_floor());
        scene.expect_at(hero, [0.0, -12.0]);
        assert!(is_on_floor, "one way: {one_way}, side: {side}");
    }
}

#[test]
fn a_box_at_the_foot_of_a_steep_slope_falls_into_a_shaft_that_it_just_fits() {
    for side in [1.0, -1.0] {
        let mut scene = Scene::new(Frame { signs: [side, 1.0], ..Frame::PLAIN });
        scene.fixed(Collider::new(scene.frame.polygon(&[[-16.0, -32.0], [0.0, 0.0], [-16.0, 0.0]])));
        scene.block([-32.0, 0.0], [0.0, 32.0]);
        scene.block([16.0, 0.0], [48.0, 32.0]);
        let hero = scene.mobile([8.0, -8.0], Collider::rect([16.0, 16.0]));
        assert!(!scene.go(hero, [0.0, 4.0], Move::walk()).on_floor());
        scene.expect_at(hero, [8.0, -4.0]);
    }
}

#[test]
fn a_corner_that_only_meets_the_corner_of_a_box_on_a_peak_is_no_wall_or_ceiling() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::new(scene.frame.polygon(&[[-16.0, 8.0], [0.0, 0.0], [0.0, 8.0]])));
    scene.block([0.0, -40.0], [16.0, -24.0]);
    let hero = scene.mobile([-4.0, -12.0], Collider::rect([8.0, 24.0]));
    let moved = scene.go(hero, [0.0, 1.0], Move::walk());
    assert_eq!((moved.on_floor(), moved.on_wall(), moved.on_ceiling()), (true, false, false));
}

#[test]
fn the_lower_end_of_a_slope_is_no_floor_over_a_shaft_that_the_body_just_fits() {
    seeds(40, |rng| {
        let (mut scene, top) = (Scene::random(rng), pick(rng, &[-16.0, -8.0]));
        scene.fixed(Collider::new(scene.frame.polygon(&[[-16.0, top], [0.0, 0.0], [-16.0, 0.0]])));
        scene.block([-16.0, 0.0], [0.0, 64.0]);
        scene.block([16.0, -64.0], [32.0, 64.0]);
        let body = scene.mobile([8.0, -8.0], scene.rect([16.0, 16.0]));
        assert!(!scene.go(body, [0.0, 0.0], Move::walk()).on_floor());
        scene.go(body, [pick(rng, &[0.0, 2.0]), 4.0], Move::walk());
        scene.expect_at(body, [8.0, -4.0]);
    });
}

#[test]
fn a_bounce_lists_each_brick_of_a_grid_that_turns_it() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::tiles(Tiles::from_rows([16.0, 8.0], ["#.#"; 8])));
    let ball = scene.mobile([21.0, 50.0], Collider::circle(4.0));
    let moved = scene.go(ball, [-20.0, -20.0], Move::bounce());
    let cells: Vec<_> = moved.hits().iter().filter_map(|hit| hit.cell()).collect();
    assert_eq!(cells, [[0, 6], [2, 5], [0, 4]]);
}
