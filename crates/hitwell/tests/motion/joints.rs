//! Platforms that adjoin, and are moved one after another.

use crate::bodies::walker;
use crate::scene::{Frame, Scene, between, pick, point, seeds, seeds_and};
use fastrand::Rng;
use hitwell::{ActorId, ActorKind, Collider, Move, Snapshot, World};

/// A level or tilted deck of planks, or a level one with a wall at each end.
fn parts(rng: &mut Rng, scene: &Scene) -> Vec<Collider> {
    let (width, tilt, one_way) = (pick(rng, &[8.0, 32.0]), pick(rng, &[0.0, 0.0, 0.25]), rng.u8(..4) == 0);
    let plank = |nth: u8| {
        let [left, right] = [nth, nth + 1].map(|nth| f32::from(nth) * width - 64.0);
        let ring = [[left, left * tilt], [right, right * tilt], [right, 40.0], [left, 40.0]];
        Collider::new(scene.frame.polygon(&ring)).one_way(one_way)
    };
    let walls = [-28.0, 28.0].map(|x| scene.rect([8.0, 80.0]).offset(scene.frame.vector([x, -40.0])));
    (0..(128.0 / width) as u8).map(plank).chain(walls.into_iter().filter(|_| tilt == 0.0)).collect()
}

#[test]
fn a_walker_goes_with_those_that_move_alike_as_with_one() {
    seeds_and(60, &[1169], |rng| {
        let frame = Frame::random(rng);
        let (mut apart, mut whole) = (Scene::new(frame), Scene::new(frame));
        let (parts, body, x) = (parts(rng, &apart), walker(rng, &frame).0, between(rng, -8.0, 8.0));
        let [hero, _] = [&mut apart, &mut whole].map(|scene| scene.mobile([x, -50.0], body.clone()));
        let spawn = |part: &Collider| apart.spawn(ActorKind::Platform, [0.0, 0.0], [part.clone()]);
        let mut lifts: Vec<ActorId> = parts.iter().map(spawn).collect();
        let lift = whole.spawn(ActorKind::Platform, [0.0, 0.0], parts);
        let mut walk = [0.0, 100.0];
        for _ in 0..4 {
            let (by, pace) = (frame.vector(point(rng, 4.0)), pick(rng, &[0.0, 1.3, -1.3]));
            for _ in 0..8 {
                for scene in [&mut apart, &mut whole] {
                    assert!(scene.go(hero, walk, Move::walk()).on_floor());
                }
                rng.shuffle(&mut lifts);
                lifts.iter().for_each(|&lift| drop(apart.world.move_platform(lift, by).unwrap()));
                whole.world.move_platform(lift, by).unwrap();
                apart.expect_at(hero, whole.at(hero));
                walk = [pace, 0.5];
            }
        }
    });
}

/// Two lifts, and a ball on the first, just short of the joint.
fn ball_by_a_joint() -> (Scene, [ActorId; 2], ActorId) {
    let mut scene = Scene::new(Frame::PLAIN);
    let lifts = [-32.0, 32.0].map(|x| scene.spawn(ActorKind::Platform, [x, 4.0], [Collider::rect([64.0, 8.0])]));
    let ball = scene.mobile([-2.0, -8.0], Collider::circle(8.0));
    assert!(scene.go(ball, [0.0, 1.0], Move::walk()).on_floor());
    (scene, lifts, ball)
}

#[test]
fn a_world_that_is_saved_between_the_two_moves_goes_on_the_same() {
    let (mut scene, [first, second], ball) = ball_by_a_joint();
    scene.world.move_platform(first, [0.0, 3.0]).unwrap();
    assert!(scene.at(ball)[0] < -2.1);
    let mut loaded = World::new();
    loaded.restore(&Snapshot::from_bytes(&scene.world.save().to_bytes()).unwrap());
    assert_eq!(loaded.hash(), scene.world.hash());
    assert_eq!(loaded.move_platform(second, [0.0, 3.0]).unwrap().moved(), [ball]);
    assert_eq!(<[f32; 2]>::from(loaded.actor(ball).unwrap().at()), [-2.0, -5.0]);
}

#[test]
fn a_slip_stands_if_the_second_moves_otherwise_or_the_rider_has_moved() {
    for (by, is_placed) in [([0.0, 2.0], false), ([0.0, 3.0], true)] {
        let (mut scene, [first, second], ball) = ball_by_a_joint();
        scene.world.move_platform(first, [0.0, 3.0]).unwrap();
        if is_placed {
            scene.world.place(ball, [-9.0, -5.0]).unwrap();
        }
        scene.world.move_platform(second, by).unwrap();
        assert!(scene.at(ball)[0] < -2.1);
    }
}

/// A deck and a wall, and a crate that touches both and has yet to walk.
fn crate_by_a_wall(deck_width: f32) -> (Scene, [ActorId; 2], ActorId) {
    let mut scene = Scene::new(Frame::PLAIN);
    let deck = scene.spawn(ActorKind::Platform, [0.0, 4.0], [Collider::rect([deck_width, 8.0])]);
    let wall = scene.spawn(ActorKind::Platform, [-9.0, -20.0], [Collider::rect([2.0, 40.0])]);
    let load = scene.mobile([0.0, -8.0], Collider::rect([16.0, 16.0]));
    (scene, [deck, wall], load)
}

#[test]
fn a_wall_that_goes_on_alone_pushes_a_crate_that_never_walks() {
    let (mut scene, [deck, wall], load) = crate_by_a_wall(400.0);
    scene.go(load, [0.0, 1.0], Move::walk());
    for platform in [wall, deck].into_iter().chain([wall; 10]) {
        assert_eq!(scene.world.move_platform(platform, [3.0, 0.0]).unwrap().crushed(), []);
    }
    assert_eq!(scene.at(load), [33.0, -8.0]);
}

#[test]
fn a_slip_ends_with_the_tick() {
    let (mut scene, [first, second], ball) = ball_by_a_joint();
    scene.world.move_platform(first, [0.0, 3.0]).unwrap();
    scene.world.tick();
    scene.world.move_platform(second, [0.0, 3.0]).unwrap();
    assert!(scene.at(ball)[0] < -2.1);
}

#[test]
fn a_wall_of_blocks_pushes_a_ball_straight() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let block = scene.rect([16.0, 16.0]);
        let mut blocks = [-16.0, 0.0, 16.0].map(|y| scene.spawn(ActorKind::Platform, [-8.0, y], [block.clone()]));
        let (y, speed) = (between(rng, -12.0, 12.0), between(rng, 0.5, 4.0));
        let ball = scene.mobile([8.0, y], Collider::circle(8.0 * scene.frame.unit));
        let halo = scene.mobile([8.0, y], scene.rect([4.0, 4.0]).sensor(true));
        scene.world.ride(halo, Some(ball)).unwrap();
        for _ in 0..20 {
            rng.shuffle(&mut blocks);
            for block in blocks {
                scene.world.move_platform(block, scene.frame.vector([speed, 0.0])).unwrap();
            }
            scene.expect_at(ball, [scene.at(blocks[0])[0] + 16.0, y]);
            assert!((scene.at(halo)[1] - y).abs() <= 3.0 * scene.tol);
            scene.world.tick();
        }
    });
}

#[test]
fn a_rider_goes_down_with_the_slower_of_two_lifts() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let (plank, (body, half)) = (scene.rect([64.0, 8.0]).one_way(true), walker(rng, &scene.frame));
        let mut lifts = [(4.0, between(rng, 2.5, 4.0)), (9.0, between(rng, 0.5, 2.0))]
            .map(|(y, speed)| (scene.spawn(ActorKind::Platform, [0.0, y], [plank.clone()]), speed));
        let (slow, hero) = (lifts[1].0, scene.mobile([0.0, -half], body));
        for _ in 0..30 {
            assert!(scene.go(hero, [0.0, 0.3], Move::walk()).on_floor());
            rng.shuffle(&mut lifts);
            for (lift, speed) in lifts {
                scene.world.move_platform(lift, scene.frame.vector([0.0, speed])).unwrap();
            }
        }
        scene.expect_at(hero, [0.0, scene.at(slow)[1] - 4.0 - half]);
    });
}

#[test]
fn a_capsule_keeps_its_floor_on_a_bridge_that_bobs() {
    seeds(30, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        let (height, lag) = (between(rng, 8.0, 16.0), between(rng, 0.05, 0.15));
        let y = |nth: usize, frame: u8| 8.0 + height * libm::sinf(f32::from(frame) * 0.05 + nth as f32 * lag);
        let plank =
            |nth| scene.spawn(ActorKind::Platform, [nth as f32 * 32.0, y(nth, 0)], [Collider::rect([32.0, 16.0])]);
        let planks: Vec<ActorId> = (0..9).map(plank).collect();
        let hero = scene.mobile([between(rng, -8.0, 8.0), -40.0], Collider::capsule([12.0, 24.0]));
        scene.go(hero, [0.0, 100.0], Move::walk());
        for frame in 1..240 {
            for (nth, &plank) in planks.iter().enumerate() {
                scene.world.move_platform(plank, [0.0, y(nth, frame) - scene.at(plank)[1]]).unwrap();
            }
            assert!(scene.go(hero, [1.0, 0.3], Move::walk().step(4.0)).on_floor(), "frame {frame}");
        }
    });
}

#[test]
fn a_rider_is_put_right_by_a_move_that_has_several_stages() {
    let (mut scene, [deck, wall], load) = crate_by_a_wall(80.0);
    let ball = scene.mobile([45.0, 10.0], Collider::circle(4.0));
    scene.go(load, [0.0, 1.0], Move::walk());
    scene.world.move_platform(wall, [8.0, 0.0]).unwrap();
    assert_eq!(scene.world.move_platform(deck, [8.0, 0.0]).unwrap().moved(), [ball]);
    assert_eq!(scene.at(load), [8.0, -8.0]);
}
