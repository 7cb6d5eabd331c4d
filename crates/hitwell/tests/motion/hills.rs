//! A walker keeps its pace and its footing over any ground, however that is built.

use crate::bodies::walker;
use crate::scene::{Frame, Point, Scene, between, pick, seeds, seeds_and};
use fastrand::Rng;
use hitwell::{ActorId, Angle, Collider, Move, Shape, Tiles, Vec2};

/// The corners of the ground from x = 0 to 960, no steeper than 45°.
pub fn skyline(rng: &mut Rng) -> Vec<Point> {
    let mut line = vec![[0.0, 0.0]];
    for column in 1..=60 {
        let (height, any) = (line[column - 1][1], between(rng, -16.0, 16.0));
        let next: f32 = height + pick(rng, &[0.0, 0.0, 16.0, -16.0, any, any / 50.0]);
        line.push([column as f32 * 16.0, if next.abs() <= 64.0 { next } else { height }]);
    }
    line
}

/// Rolling ground from x = 0 to 960, no steeper than 45°. Says whether it is all one collider.
pub fn hills(rng: &mut Rng, scene: &mut Scene, one_way: bool) -> bool {
    let (line, frame) = (skyline(rng), scene.frame);
    let under = |top: &[Point]| frame.polygon(&[top, &[[top[top.len() - 1][0], 96.0], [top[0][0], 96.0]]].concat());
    let shapes: Vec<Shape> = match rng.u8(..4) {
        0 => vec![frame.polyline(&line)],
        1 => vec![under(&line)],
        2 => line.windows(2).map(|top| frame.polyline(top)).collect(),
        _ => line.windows(2).map(under).collect(),
    };
    shapes.iter().for_each(|shape| _ = scene.fixed(Collider::new(shape.clone()).one_way(one_way)));
    shapes.len() == 1
}

/// Walks to and fro between two values of x, at every speed and under any gravity.
pub fn patrol(rng: &mut Rng, scene: &mut Scene, body: ActorId, how: Move, [low, high]: Point, is_one_collider: bool) {
    scene.world.tick();
    for _ in 0..20 {
        let mut speed = pick(rng, &[0.0, 0.05, 0.25, 1.0, 1.3, 2.75, 16.0, 50.0]) * pick(rng, &[1.0, -1.0]);
        let gravity = pick(rng, &[0.0, 0.25, 5.0, 100.0]);
        for frame in 0..15 {
            let from = scene.at(body);
            if !(low..high).contains(&(from[0] + speed)) {
                speed = -speed;
            }
            let moved = scene.go(body, [speed, gravity], how);
            let story = || format!("from {from:?} by {speed} to {:?}: {moved:?} in {:?}", scene.at(body), scene.frame);
            assert!((scene.at(body)[0] - from[0] - speed).abs() <= scene.tol, "pace {}", story());
            assert!(moved.on_floor() && !moved.on_wall() && moved.hits().is_empty(), "footing {}", story());
            assert!(speed != 0.0 || frame == 0 || scene.at(body) == from, "creep {}", story());
            assert_eq!(moved.velocity(), scene.frame.vector([speed, 0.0]).into());
            assert!(scene.world.tick().is_empty() || !is_one_collider, "the overlap flickered");
        }
        scene.expect_free(body);
        assert!(!scene.overlapped(body, false).is_empty(), "it hovers");
    }
}

#[test]
fn a_walker_crosses_hills_at_full_pace() {
    seeds_and(60, &[215, 390, 520, 5626, 8364, 13501, 17018, 55524], |rng| {
        let mut scene = Scene::random(rng);
        let one_way = rng.u8(..3) == 0;
        let is_one_collider = hills(rng, &mut scene, one_way);
        let body = scene.mobile([480.0, -200.0], walker(rng, &scene.frame).0);
        let x = scene.at(body)[0];
        assert!(scene.go(body, [0.0, 400.0], Move::walk()).on_floor());
        assert_eq!(scene.at(body)[0], x);
        let how = Move::walk().step(pick(rng, &[0.0, 4.0 * scene.frame.unit]));
        patrol(rng, &mut scene, body, how, [40.0, 920.0], is_one_collider);
    });
}

#[test]
fn a_walker_crosses_a_chain_of_one_way_logs() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let (frame, radius) = (scene.frame, 2.0 * scene.frame.unit);
        for ends in skyline(rng).windows(2) {
            let [a, b] = [ends[0], ends[1]].map(|end| Vec2::from(frame.vector(end)));
            let log = Collider::capsule([a.distance(b) + 2.0 * radius, 2.0 * radius]).one_way(true);
            scene.fixed(log.angle(Angle::of((b - a) * frame.signs[0])).offset((a + b) * 0.5));
        }
        let body = scene.mobile([480.0, -200.0], walker(rng, &frame).0);
        let how = Move::walk().max_slope(Angle::degrees(55.0));
        assert!(scene.go(body, [0.0, 400.0], how).on_floor());
        patrol(rng, &mut scene, body, how, [40.0, 920.0], false);
    });
}

#[test]
fn a_walker_goes_over_the_top_of_a_planet() {
    seeds(20, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::circle(200.0 * scene.frame.unit));
        let body = scene.mobile([0.0, -300.0], walker(rng, &scene.frame).0);
        scene.go(body, [0.0, 400.0], Move::walk());
        patrol(rng, &mut scene, body, Move::walk(), [-130.0, 130.0], true);
    });
}

#[test]
fn ten_thousand_frames_on_separate_boxes_are_all_alike() {
    seeds(5, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        for x in (-2..1600).map(|index| index as f32 * 16.0) {
            scene.block([x, 100.0], [x + 16.0, 116.0]);
        }
        let (collider, sole) = walker(rng, &scene.frame);
        let body = scene.mobile([0.0, 0.3], collider);
        let (mut at, speed) = (scene.go(body, [0.0, 500.0], Move::walk()).at(), between(rng, 0.5, 2.5));
        for _ in 0..10_000 {
            let moved = scene.go(body, [speed, 0.5], Move::walk());
            assert_eq!(moved.at(), Vec2::new(at.x + speed, 100.0 - sole));
            assert_eq!(moved.floor().map(|floor| floor.normal()), Some(Vec2::new(0.0, -1.0)));
            at = moved.at();
        }
    });
}

#[test]
fn ten_thousand_frames_on_the_steepest_floor_do_not_creep() {
    seeds(5, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polyline(&[[-100.0, 100.0], [100.0, -100.0]])));
        let body = scene.mobile([between(rng, -9.0, 9.0), -80.0], walker(rng, &scene.frame).0);
        let how = Move::walk().max_slope(Angle::degrees(45.0));
        let rest = scene.go(body, [0.0, 500.0], how).at();
        assert!((0..10_000).all(|_| scene.go(body, [0.0, 9.8], how).at() == rest));
    });
}

#[test]
fn a_steep_slope_gives_no_height_and_is_slid_down() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        let run = between(rng, 5.0, 150.0);
        let line = [[-300.0, 0.0], [0.0, 0.0], [run / 2.0, -100.0], [run, -200.0]];
        scene.fixed(Collider::new(scene.frame.polyline(&line)));
        let (collider, sole) = walker(rng, &scene.frame);
        let body = scene.mobile([run * 0.9 - 8.0, -250.0], collider);
        let (how, press) = (Move::walk().step(pick(rng, &[0.0, 4.0 * scene.frame.unit])), pick(rng, &[0.0, 0.3, 9.0]));
        for frame in 0..120 {
            let from = scene.at(body);
            let moved = scene.go(body, [if from[1] < -190.0 { 0.0 } else { press }, 3.0], how);
            assert!((scene.at(body)[1] - (from[1] + 3.0).min(-sole)).abs() <= 3.0 * scene.tol, "{frame} {moved:?}");
        }
    });
}

#[test]
fn a_jump_loses_no_height_to_a_wall_and_no_distance_to_a_ceiling() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        for along in (0..12).map(|index| index as f32 * 16.0) {
            scene.block([16.0, -along - 16.0], [32.0, -along]);
            scene.block([-along, -208.0], [16.0 - along, -192.0]);
        }
        let (collider, sole) = walker(rng, &scene.frame);
        let body = scene.mobile([0.0, -30.0], collider);
        for _ in 0..30 {
            let (from, rise) = (scene.at(body), between(rng, 0.1, 4.0));
            let moved = scene.go(body, [12.0, -rise], Move::walk());
            assert!(moved.on_wall() && !moved.on_ceiling() && !moved.on_floor());
            assert!((scene.at(body)[1] - from[1] + rise).abs() <= scene.tol, "{moved:?}");
        }
        for _ in 0..30 {
            let (from, run) = (scene.at(body), between(rng, 0.1, 4.0));
            let moved = scene.go(body, [-run, -200.0], Move::walk());
            assert_eq!(moved.velocity(), scene.frame.vector([-run, 0.0]).into());
            scene.expect_at(body, [from[0] - run, sole - 192.0]);
        }
    });
}

#[test]
fn without_snapping_a_walker_flies_off_a_ramp_and_keeps_its_height() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polyline(&[[-100.0, 0.0], [0.0, 0.0], [200.0, 100.0]])));
        let (collider, sole) = walker(rng, &scene.frame);
        let body = scene.mobile([-20.0, -sole], collider);
        assert!(!scene.go(body, [60.0, 0.5], Move::walk().snap(false)).on_floor());
        scene.expect_at(body, [40.0, -sole]);
    });
}

#[test]
fn a_walker_crosses_a_turned_grid_as_one_slope() {
    seeds(40, |rng| {
        let mut scene = Scene::new(Frame { signs: [1.0, 1.0], ..Frame::random(rng) });
        let tiles = Tiles::from_fn(scene.frame.size([16.0, 16.0]), [60, 2], |_| '#');
        scene.fixed(Collider::tiles(tiles).angle(Angle::degrees(between(rng, -48.0, 48.0))).one_way(rng.bool()));
        let body = scene.mobile([300.0, -600.0], walker(rng, &scene.frame).0);
        assert!(scene.go(body, [0.0, 1200.0], Move::walk()).on_floor());
        patrol(rng, &mut scene, body, Move::walk(), [60.0, 560.0], true);
    });
}

#[test]
fn a_dash_that_is_stopped_above_a_steep_slope_goes_no_farther_than_was_asked() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::new(scene.frame.polygon(&[[-40.0, 0.0], [0.0, 0.0], [16.0, 24.0], [-40.0, 24.0]])));
    scene.block([-40.0, 24.0], [100.0, 40.0]);
    scene.block([14.0, -20.0], [40.0, -6.0]);
    let hero = scene.mobile([-2.0, -4.0], Collider::rect([8.0, 8.0]));
    scene.go(hero, [15.0, 0.5], Move::walk().step(8.0));
    assert!(scene.at(hero)[0] <= 13.0, "at {:?}", scene.at(hero));
}

#[test]
fn a_dash_down_a_steep_bank_under_a_lintel_stays_on_the_floor() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::new(scene.frame.polygon(&[[-40.0, 0.0], [0.0, 0.0], [16.0, 24.0], [-40.0, 24.0]])));
    scene.block([-40.0, 24.0], [100.0, 40.0]);
    scene.block([14.0, -20.0], [40.0, -6.0]);
    let hero = scene.mobile([-2.0, -4.0], Collider::rect([8.0, 8.0]));
    assert!(scene.go(hero, [30.0, 0.5], Move::walk()).on_floor());
    scene.expect_at(hero, [28.0, 20.0]);
}
