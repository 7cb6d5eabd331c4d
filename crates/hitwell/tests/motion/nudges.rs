//! Corners and ledges are forgiven, and seams are neither.

use crate::bodies::walker;
use crate::scene::{Frame, Point, Scene, between, distance, pick, seeds};
use hitwell::{Angle, Collider, Move, Vec2};

/// The same slab whole and in 40 pieces. Its top goes through the origin, and it is turned.
fn slabs(frame: Frame, turn: Angle) -> [Scene; 2] {
    [640, 16].map(|length| {
        let mut scene = Scene::new(frame);
        for left in (-320..320).step_by(length).map(|left| left as f32) {
            let right = left + length as f32;
            let corners = [[left, 0.0], [right, 0.0], [right, 16.0], [left, 16.0]];
            scene.fixed(Collider::new(frame.polygon(&corners.map(|it| Vec2::from(it).rotate(turn).into()))));
        }
        scene
    })
}

#[test]
fn a_seam_is_no_corner_to_be_nudged_round_or_lifted_onto() {
    seeds(150, |rng| {
        let frame = Frame::random(rng);
        let (how, degrees) = pick(
            rng,
            &[
                (Move::slide().nudge(4.0 * frame.unit), [0.0, 90.0, 45.0, 26.5]),
                (Move::walk().nudge(4.0 * frame.unit), [180.0, 135.0, 225.0, 206.5]),
                (Move::walk().ledge(4.0 * frame.unit), [-51.0, -52.0, -55.0, -63.5]),
            ],
        );
        let (turn, collider) = (Angle::degrees(pick(rng, &degrees)), walker(rng, &frame).0);
        let [from, by]: [Point; 2] = [Vec2::new(between(rng, 0.0, 16.0), -16.0), Vec2::new(rng.f32() * 2.0, 1.0)]
            .map(|it| it.rotate(turn).into());
        let mut scenes = slabs(frame, turn);
        let bodies = scenes.each_mut().map(|scene| scene.mobile(from, collider.clone()));
        for _ in 0..60 {
            let [whole, cut] = [0, 1].map(|nth| scenes[nth].go(bodies[nth], by, how).at());
            let apart = distance(frame.back(whole), frame.back(cut));
            assert!(apart <= 8.0 * scenes[0].tol, "{whole:?} {cut:?} {how:?} {turn:?} {frame:?}");
            scenes[1].world.place(bodies[1], whole).unwrap();
        }
    });
}

#[test]
fn an_actor_is_nudged_into_a_door_of_its_own_width_beside_a_wall() {
    seeds(100, |rng| {
        let (mut scene, x) = (Scene::random(rng), 16.0 * f32::from(rng.u8(..30)));
        scene.block([x - 24.0, -50.0], [x - 8.0, 50.0]);
        scene.block([x + 8.0, 0.0], [x + 24.0, 50.0]);
        let body = scene.mobile([x + between(rng, 0.5, 3.5), -8.0], scene.rect([16.0, 16.0]));
        scene.go(body, [0.0, 20.0], Move::slide().nudge(4.0 * scene.frame.unit));
        scene.expect_at(body, [x, 12.0]);
    });
}

#[test]
fn a_falling_actor_that_is_lifted_onto_a_thin_ledge_under_a_one_way_box_lands_on_it() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polygon(&[[0.0, 0.0], [16.0, 0.0], [0.0, 3.0]])));
        scene.fixed(
            Collider::new(scene.frame.polygon(&[[0.0, 0.0], [16.0, 0.0], [16.0, -16.0], [0.0, -16.0]])).one_way(true),
        );
        let body = scene.mobile([-6.0, -6.0], scene.rect([12.0, 16.0]));
        let moved = scene.go(body, [4.0, between(rng, 1.0, 40.0)], Move::walk().ledge(4.0 * scene.frame.unit));
        assert!(moved.on_floor());
        scene.expect_at(body, [-2.0, -8.0]);
    });
}

#[test]
fn a_rising_actor_that_is_lifted_to_a_gap_of_its_own_height_goes_in() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([0.0, 0.0], [100.0, 100.0]);
        scene.block([0.0, -100.0], [100.0, -16.0]);
        let body = scene.mobile([-6.0, between(rng, -7.0, -4.5)], scene.rect([12.0, 16.0]));
        let (by, unit) = ([between(rng, 1.0, 3.0), between(rng, -5.0, -0.5)], scene.frame.unit);
        assert!(scene.go(body, by, Move::walk().ledge(4.0 * unit).nudge(pick(rng, &[0.0, 3.0 * unit]))).on_floor());
        scene.expect_at(body, [by[0] - 6.0, -8.0]);
    });
}

#[test]
fn a_round_foot_that_clips_a_ledge_gets_onto_it_however_fast_it_falls() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([0.0, 0.0], [100.0, 100.0]);
        let body = scene.mobile([-20.0, -9.0], Collider::capsule(scene.frame.size([12.0, 24.0])));
        scene.go(body, [30.0, 0.0], Move::stop());
        let (by, how) = ([between(rng, 0.5, 2.0), between(rng, 0.5, 8.0)], Move::walk().ledge(4.0 * scene.frame.unit));
        (0..20).for_each(|_| _ = scene.go(body, by, how));
        scene.expect_at(body, [scene.at(body)[0], -12.0]);
    });
}

#[test]
fn a_round_foot_that_drifts_onto_a_ledge_does_not_hop_on_its_corner() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([0.0, 0.0], [100.0, 100.0]);
    let body = scene.mobile([-20.0, -9.0], Collider::capsule([12.0, 24.0]));
    scene.go(body, [30.0, 0.0], Move::stop());
    let path = Vec::from_iter((0..60).map(|_| scene.go(body, [0.1, 0.5], Move::walk().ledge(4.0)).at()));
    assert!(path.is_sorted_by(|a, b| b.y <= a.y) && path[59].y == -12.0, "{path:?}");
}

#[test]
fn the_far_end_of_a_wall_is_not_a_corner_that_a_slide_along_it_clips() {
    let [mut scene, _] = slabs(Frame::PLAIN, Angle::ZERO);
    let body = scene.mobile([200.0, -6.0], Collider::rect([12.0, 12.0]));
    assert_eq!(scene.go(body, [2.0, 0.02], Move::slide().nudge(4.0)).at(), Vec2::new(202.0, -6.0));
}

#[test]
fn a_slide_along_a_wall_is_not_thrown_off_it_near_its_end() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-100.0, 0.0], [10.0, 100.0]);
    let body = scene.mobile([0.0, -6.0], Collider::rect([12.0, 12.0]));
    assert_eq!(scene.go(body, [1.0, 0.2], Move::slide().nudge(4.0)).at(), Vec2::new(1.0, -6.0));
    // One that comes at it from afar clips its corner.
    scene.world.place(body, [-10.0, -10.0]).unwrap();
    assert_eq!(scene.go(body, [50.0, 10.0], Move::slide().nudge(4.0)).hits(), []);
}

#[test]
fn a_slide_that_is_pressed_at_a_bump_gets_past_it_or_rests() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-100.0, 0.0], [2000.0, 100.0]);
        scene.block([10.0, -between(rng, 0.5, 3.0)], [30.0, 0.0]);
        let (is_round, size) = (rng.bool(), scene.frame.size([12.0, 12.0]));
        let body = scene.mobile([0.0, -6.0], if is_round { Collider::capsule(size) } else { Collider::rect(size) });
        let (by, how) = ([between(rng, 0.3, 2.0), between(rng, 0.3, 3.0)], Move::slide().nudge(3.5 * scene.frame.unit));
        let path = Vec::from_iter((0..300).map(|_| scene.go(body, by, how).at()));
        let (is_past, rests) = (scene.at(body)[0] > 20.0, path[290..].iter().all(|&at| at == path[290]));
        assert!(is_past || rests && is_round && by[1] > by[0] * 0.5, "{by:?} {:?}", &path[290..]);
    });
}

#[test]
fn a_box_that_slides_along_a_wall_goes_in_at_a_door_that_it_is_pressed_toward() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-100.0, 0.0], [48.0, 16.0]);
        scene.block([64.0, 0.0], [200.0, 16.0]);
        let body = scene.mobile([between(rng, 10.0, 20.0), 22.0], scene.rect([12.0, 12.0]));
        let (speed, how) = (between(rng, 1.0, 2.5), Move::slide().nudge(pick(rng, &[0.0, 4.0]) * scene.frame.unit));
        (0..80).for_each(|_| _ = scene.go(body, [speed, -speed], how));
        assert!(scene.at(body)[1] < 0.0, "{:?}", scene.at(body));
    });
}

#[test]
fn a_box_is_nudged_into_a_door_whichever_way_the_stick_leans() {
    seeds(200, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-100.0, -16.0], [-8.0, 0.0]);
        scene.block([8.0, -16.0], [100.0, 0.0]);
        let width = pick(rng, &[10.0, 12.0, 16.0]);
        let x = pick(rng, &[-1.0, 1.0]) * (8.0 - width / 2.0 + between(rng, 0.5, 3.0));
        let body = scene.mobile([x, 6.0], scene.rect([width, 12.0]));
        let (by, how) = ([between(rng, -0.5, 0.5), -1.5], Move::slide().nudge(4.0 * scene.frame.unit));
        (0..20).for_each(|_| drop(scene.go(body, by, how)));
        assert!(scene.at(body)[1] < -22.0, "{width} wide, from {x} by {by:?} to {:?}", scene.at(body));
    });
}

#[test]
fn a_slide_round_a_rock_is_not_thrown_off_it() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::circle(24.0));
    let body = scene.mobile([-40.0, 4.0], Collider::circle(8.0));
    for _ in 0..100 {
        let from = scene.at(body);
        scene.go(body, [1.0, 0.05], Move::slide().nudge(4.0));
        assert!(distance(from, scene.at(body)) < 1.01, "from {from:?} to {:?}", scene.at(body));
    }
}

#[test]
fn a_jump_that_is_pressed_under_a_round_rock_does_not_shake() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::circle(32.0));
    let body = scene.mobile([-38.0, 22.0], Collider::capsule([12.0, 24.0]));
    let places: Vec<f32> = (0..12).map(|_| scene.go(body, [1.0, -1.5], Move::walk().nudge(3.0)).at().x).collect();
    assert!(places[1..].is_sorted_by(|a, b| a >= b), "{places:?}");
    assert_eq!(scene.at(body)[1], 4.0);
}
