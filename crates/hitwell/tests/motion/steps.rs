//! Ledges no higher than the step are walked over at any speed, and higher ones never are.

use crate::bodies::walker;
use crate::scene::{Frame, Scene, between, pick, seeds, seeds_and};
use hitwell::{ActorId, ActorKind, Angle, Collider, Move};

/// Walks to `goal` at full pace, on the floor all the way.
fn cross(scene: &mut Scene, body: ActorId, goal: f32, speed: f32, how: Move) {
    let speed = speed.copysign(goal - scene.at(body)[0]);
    while (goal - scene.at(body)[0]) * speed > 0.0 {
        let from = scene.at(body);
        let moved = scene.go(body, [speed, 0.5], how);
        let story = || format!("from {from:?} by {speed} to {:?}: {moved:?} in {:?}", scene.at(body), scene.frame);
        assert!((scene.at(body)[0] - from[0] - speed).abs() <= 1.5 * scene.tol, "pace {}", story());
        assert!(moved.on_floor() && moved.hits().is_empty(), "footing {}", story());
    }
    scene.expect_free(body);
}

#[test]
fn stairs_are_walked_up_and_down_at_any_speed() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let step = pick(rng, &[2.0, 4.0, 4.0, 10.0]);
        let (tread, lean) = (pick(rng, &[4.0, 7.3, 16.0]), pick(rng, &[0.0, 0.0, 0.3]));
        let mut line = vec![[-500.0, 0.0]];
        for x in (0..5).map(|index| index as f32 * tread) {
            let (height, any) = (line[line.len() - 1][1], between(rng, 1.0, step));
            let rise = pick(rng, &[step, any]);
            line.extend([[x, height], [x + rise * lean, height - rise]]);
        }
        let top = line[line.len() - 1][1];
        line.push([600.0, top]);
        match rng.u8(..3) {
            0 => _ = scene.fixed(Collider::new(scene.frame.polyline(&line))),
            1 => {
                _ = scene
                    .fixed(Collider::new(scene.frame.polygon(&[&line[..], &[[600.0, 50.0], [-500.0, 50.0]]].concat())))
            }
            _ => line.chunks(2).for_each(|tread| _ = scene.block(tread[0], [600.0, 50.0])),
        }
        let (collider, sole) = walker(rng, &scene.frame);
        let body = scene.mobile([-20.0, -sole], collider);
        let (how, speed) = (Move::walk().step(step * scene.frame.unit), pick(rng, &[0.25, 1.0, 1.7, 5.0, 30.0, 200.0]));
        cross(&mut scene, body, 90.0, speed, how);
        scene.expect_at(body, [scene.at(body)[0], top - sole]);
        cross(&mut scene, body, -20.0, speed, how);
        scene.expect_at(body, [scene.at(body)[0], -sole]);
    });
}

#[test]
fn a_ledge_higher_than_the_step_is_a_wall() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let height = between(rng, 4.5, 30.0);
        scene.block([-500.0, 0.0], [500.0, 50.0]);
        match rng.u8(..3) {
            0 => _ = scene.block([0.0, -height], [100.0, 0.0]),
            1 => _ = scene.fixed(Collider::new(scene.frame.polyline(&[[0.0, 0.0], [0.0, -height]]))),
            _ => (0..3).for_each(|row| {
                _ = scene.block([0.0, -height * (row + 1) as f32 / 3.0], [100.0, -height * row as f32 / 3.0])
            }),
        }
        let (collider, sole) = walker(rng, &scene.frame);
        let body = scene.mobile([-12.0, -sole], collider);
        let (how, speed) = (Move::walk().step(4.0 * scene.frame.unit), pick(rng, &[0.25, 1.0, 5.0, 200.0]));
        let moved = (0..80).map(|_| scene.go(body, [speed, 0.5], how)).last().unwrap();
        assert!(moved.on_wall() && moved.on_floor() && scene.at(body)[0] < 0.0, "{height} {moved:?}");
        scene.expect_at(body, [scene.at(body)[0], -sole]);
    });
}

#[test]
fn a_step_needs_only_the_headroom_of_the_ledge() {
    seeds_and(40, &[55], |rng| {
        let mut scene = Scene::random(rng);
        let (collider, sole) = walker(rng, &scene.frame);
        scene.block([-500.0, 0.0], [500.0, 50.0]);
        scene.block([0.0, -3.0], [100.0, 0.0]);
        scene.block([0.0, -100.0], [100.0, -3.0 - 2.0 * sole]);
        let body = scene.mobile([-20.0, -sole], collider);
        let (how, speed) = (Move::walk().step(8.0 * scene.frame.unit), pick(rng, &[0.25, 1.0, 5.0, 30.0]));
        cross(&mut scene, body, 50.0, speed, how);
        cross(&mut scene, body, -20.0, speed, how);
    });
}

#[test]
fn a_pebble_is_a_step_and_a_boulder_is_not() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-500.0, 0.0], [500.0, 50.0]);
        let radius = pick(rng, &[3.0, 40.0]);
        scene.fixed(Collider::circle(radius * scene.frame.unit));
        let (collider, sole) = walker(rng, &scene.frame);
        let body = scene.mobile([-60.0, -sole], collider);
        let (how, speed) = (Move::walk().step(4.0 * scene.frame.unit), pick(rng, &[0.25, 1.0, 5.0, 30.0]));
        if radius < 4.0 {
            return cross(&mut scene, body, 20.0, speed, how);
        }
        for _ in 0..100 {
            scene.go(body, [speed, 0.5], how);
            scene.expect_at(body, [scene.at(body)[0], -sole]);
        }
    });
}

#[test]
fn nothing_level_with_a_ledge_that_the_actor_is_not_on_makes_it_a_step() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let radius = pick(rng, &[8.0, 11.0, 16.0]);
        scene.block([-500.0, 0.0], [500.0, 50.0]);
        scene.block([0.0, -16.0], [100.0, 0.0]);
        if rng.bool() {
            scene.block([-100.0, -16.0], [-2.0 * radius, 0.0]);
        } else {
            let shelf = scene.rect([48.0, 4.0]).one_way(true);
            scene.spawn(ActorKind::Fixed, [-24.0, -14.0], [shelf]);
        }
        let body = scene.mobile([-radius, -16.0], Collider::capsule(scene.frame.size([2.0 * radius, 32.0])));
        let (how, speed) = (Move::walk().step(pick(rng, &[4.0, 9.0, 15.0]) * scene.frame.unit), between(rng, 0.2, 5.0));
        for _ in 0..20 {
            scene.go(body, [speed, 0.5], how);
            scene.expect_at(body, [-radius, -16.0]);
        }
    });
}

#[test]
fn a_ledge_at_the_foot_of_a_slope_is_a_step_at_any_speed() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polygon(&[[-40.0, -40.0], [0.0, 0.0], [-40.0, 0.0]])));
        scene.block([0.0, -16.0], [100.0, 0.0]);
        let body = scene.mobile([-25.0, -60.0], Collider::capsule(scene.frame.size([12.0, 24.0])));
        scene.go(body, [0.0, 100.0], Move::walk());
        // In the notch its sole is 7.5 below the top.
        let how = Move::walk().step(8.0 * scene.frame.unit);
        cross(&mut scene, body, 20.0, pick(rng, &[0.25, 1.0, 2.0, 5.0]), how);
    });
}

#[test]
fn a_steep_hill_is_a_wall_though_a_bridge_leaves_its_top() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-200.0, 0.0], [200.0, 16.0]);
        scene.fixed(Collider::new(scene.frame.polygon(&[[0.0, 0.0], [48.0, -96.0], [150.0, -96.0], [150.0, 0.0]])));
        scene.spawn(ActorKind::Fixed, [0.0, -94.0], [scene.rect([96.0, 4.0]).one_way(rng.bool())]);
        let (collider, sole) = walker(rng, &scene.frame);
        let (body, how) = (scene.mobile([-20.0, -sole], collider), Move::walk().step(4.0 * scene.frame.unit));
        (0..40).for_each(|_| _ = scene.go(body, [1.0, 0.25], how));
        scene.expect_at(body, [scene.at(body)[0], -sole]);
    });
}

#[test]
fn a_kerb_whose_top_goes_on_rising_needs_only_the_headroom_of_its_edge() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-100.0, 0.0], [100.0, 9.0]);
        scene.block([0.0, -60.0], [2.0, -27.0]);
        scene.fixed(Collider::new(scene.frame.polygon(&[[0.0, 0.0], [0.0, -2.0], [64.0, -6.0], [64.0, 0.0]])));
        let (body, how) =
            (scene.mobile([-20.0, -12.0], scene.rect([12.0, 24.0])), Move::walk().step(4.0 * scene.frame.unit));
        cross(&mut scene, body, 20.0, pick(rng, &[0.25, 1.0, 5.0]), how);
    });
}

#[test]
fn a_crate_at_the_edge_of_a_ledge_is_shoved_on_only_if_that_is_a_step() {
    seeds(60, |rng| {
        let (mut scene, height) = (Scene::random(rng), pick(rng, &[4.0, 9.0]));
        scene.block([-200.0, 0.0], [200.0, 16.0]);
        scene.block([0.0, -height], [200.0, 0.0]);
        let load = scene.mobile([pick(rng, &[8.0, 5.0]), -height - 8.0], scene.rect([16.0, 16.0]).layers(2));
        let hero = scene.mobile([-20.0, -12.0], scene.rect([12.0, 24.0]));
        let how = Move::walk().step(4.0 * scene.frame.unit).shove(2);
        (0..30).for_each(|_| _ = scene.go(hero, [2.0, 0.25], how));
        assert_eq!(scene.at(hero)[0] > 39.0, height == 4.0);
        scene.expect_at(load, [scene.at(hero)[0] + 14.0, -height - 8.0]);
    });
}

#[test]
fn a_falling_box_mounts_a_ledge_whose_top_is_a_ramp() {
    seeds(50, |rng| {
        let (mut scene, slope) = (Scene::random(rng), between(rng, 0.1, 0.9));
        let cliff = scene.frame.polygon(&[[0.0, 0.0], [100.0, -100.0 * slope], [100.0, 200.0], [0.0, 200.0]]);
        scene.fixed(Collider::new(cliff));
        let hero = scene.mobile([-6.5, -10.0], scene.rect([12.0, 24.0]));
        assert!(scene.go(hero, [2.0, between(rng, 0.0, 6.0)], Move::walk().ledge(4.0)).on_floor());
        scene.expect_at(hero, [-4.5, -12.0 - 1.5 * slope]);
    });
}

#[test]
fn a_wall_whose_faces_are_almost_in_line_stops_it_at_once() {
    seeds(200, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        let (askew, ledge) = (between(rng, -0.002, 0.002), pick(rng, &[1.0, 16.0]));
        scene.block([-200.0, 0.0], [200.0, 20.0]);
        scene.block([12.0, -ledge], [28.0, 0.0]);
        scene.block([12.0 + askew, -40.0], [28.0, -ledge.max(14.0)]);
        let body = scene.mobile([6.0, -7.0], Collider::rect([12.0, 14.0]));
        let moved = scene.go(body, [1.5, 0.3], Move::walk().step(4.0));
        // It may have got onto the low ledge by a hair.
        scene.expect_at(body, [6.0, scene.at(body)[1].clamp(-8.0, -7.0)]);
        assert!(moved.hits().first().is_some_and(|hit| hit.distance() < 8.0), "{askew}: {moved:?}");
    });
}

#[test]
fn a_walk_that_goes_round_between_a_steep_floor_and_a_lintel_gives_up() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.spawn(ActorKind::Fixed, [23.996721, -13.0], [Collider::rect([1.0, 4.0]).offset([0.5, 2.0])]);
    let slope = Collider::polygon([[0.0, 16.0], [4.0, -0.0027833732], [4.0, 16.0]]);
    scene.spawn(ActorKind::Fixed, [19.99811, -1.0], [slope]);
    let body = scene.mobile([21.996721, -4.997228], Collider::rect([4.0, 8.0]));
    let moved = scene.go(body, [1.5, 0.3], Move::walk().max_slope(Angle::degrees(80.0)).step(4.0).snap(false));
    scene.expect_at(body, [21.996721, -4.997228]);
    // That is the length of its whole path.
    assert!(moved.floor().is_some_and(|floor| floor.distance() < 1.0), "{moved:?}");
}

/// The tiles of a slope that was drawn by hand do not quite meet, and the corner of the one beneath sticks out.
#[test]
fn a_round_foot_steps_over_a_lip_in_a_slope_at_any_speed() {
    for (speed, side) in [0.5, 2.0, 5.0, 9.0].into_iter().flat_map(|speed| [(speed, 1.0), (speed, -1.0)]) {
        let mut scene = Scene::new(Frame { signs: [side, 1.0], ..Frame::PLAIN });
        scene.block([-100.0, 0.0], [100.0, 20.0]);
        scene.fixed(Collider::new(scene.frame.polygon(&[[0.0, 0.0], [16.0, -16.0], [16.0, 0.0]])));
        scene.block([16.0, -16.25], [100.0, 0.0]);
        scene.fixed(Collider::new(scene.frame.polygon(&[[16.0, -16.0], [64.0, -64.0], [64.0, -16.0]])));
        let hero = scene.mobile([-20.0, -8.0], Collider::circle(8.0));
        cross(&mut scene, hero, 40.0, speed, Move::walk().step(4.0));
    }
}
