//! Platforms carry without drift, push without sinking in, and report whom they crush.

use crate::bodies::{clutter, convex, turned, walker};
use crate::scene::{Frame, Point, Scene, between, distance, pick, point, seeds};
use fastrand::Rng;
use hitwell::{ActorId, ActorKind, Angle, Carried, Collider, Move, Tiles};

fn shift(scene: &mut Scene, platform: ActorId, by: Point) -> Carried {
    scene.world.move_platform(platform, scene.frame.vector(by)).unwrap()
}

#[test]
fn a_stack_of_riders_keeps_its_place_without_walking() {
    seeds(30, |rng| {
        let mut scene = Scene::random(rng);
        let tilt = scene.frame.angle(pick(rng, &[0.0, 0.0, 20.0, -35.0]));
        let deck = scene.rect([200.0, 8.0]).one_way(rng.bool()).angle(tilt);
        let lift = scene.spawn(ActorKind::Platform, [0.0, 0.0], [deck]);
        let mut stack = Vec::new();
        for collider in [scene.rect([30.0, 10.0]), scene.rect([20.0, 10.0]), walker(rng, &scene.frame).0] {
            let rider = scene.mobile([between(rng, 30.0, 34.0), -200.0], collider);
            assert!(scene.go(rider, [0.0, 400.0], Move::walk()).on_floor());
            stack.push(rider);
        }
        let places: Vec<Point> = stack.iter().map(|&rider| scene.at(rider)).collect();
        scene.world.tick();
        let drift = point(rng, 4.0).map(|part| part * pick(rng, &[0.0, 0.013]));
        for _ in 0..300 {
            let scale = pick(rng, &[0.01, 0.1, 1.0]);
            let by = if drift == [0.0, 0.0] { point(rng, 60.0).map(|part| part * scale) } else { drift };
            assert_eq!(shift(&mut scene, lift, by).crushed(), []);
            let at = scene.at(lift);
            for (&rider, place) in stack.iter().zip(&places) {
                scene.expect_at(rider, [at[0] + place[0], at[1] + place[1]]);
            }
            assert!(scene.world.tick().is_empty());
        }
    });
}

#[test]
fn whoever_a_platform_meets_is_free_or_reported_as_crushed() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 8, convex);
        let shape = convex(rng, &scene.frame, 40.0);
        let ram = scene.spawn(ActorKind::Platform, [0.0, 0.0], [turned(rng, &scene.frame, shape)]);
        let mut crowd = Vec::new();
        for _ in 0..20 {
            let body = scene.mobile([0.0, 0.0], walker(rng, &scene.frame).0);
            assert!(scene.place_clear(rng, body, 130.0));
            crowd.push(body);
        }
        for _ in 0..60 {
            let (at, goal, haste) = (scene.at(ram), point(rng, 140.0), pick(rng, &[0.02, 0.1, 1.0]));
            let before: Vec<Point> = crowd.iter().map(|&body| scene.at(body)).collect();
            let carried = shift(&mut scene, ram, [0, 1].map(|axis| (goal[axis] - at[axis]) * haste));
            for (&body, from) in crowd.iter().zip(before) {
                let is_crushed = carried.crushed().contains(&body);
                let inside = scene.overlapped(body, true);
                assert!(inside.iter().all(|&other| other == ram && is_crushed), "{body:?} in {inside:?} {carried:?}");
                assert!(carried.moved().contains(&body) || distance(from, scene.at(body)) <= 2.0 * scene.tol);
                assert!(scene.at(body).iter().all(|part| part.abs() < 150.0));
            }
            crowd.retain(|&body| !(carried.crushed().contains(&body) && scene.world.despawn(body).unwrap()));
            crowd.iter().for_each(|&body| _ = scene.go(body, point(rng, 6.0), Move::walk()));
        }
    });
}

#[test]
fn in_the_open_nobody_is_crushed() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        let shape = convex(rng, &scene.frame, 40.0);
        let ram = scene.spawn(ActorKind::Platform, [0.0, 0.0], [turned(rng, &scene.frame, shape)]);
        let crowd: Vec<_> = (0..15).map(|_| scene.mobile([900.0, 0.0], walker(rng, &scene.frame).0)).collect();
        assert!(crowd.iter().all(|&body| scene.place_clear(rng, body, 110.0)));
        for _ in 0..30 {
            let scale = pick(rng, &[0.01, 0.1, 1.0]);
            assert_eq!(shift(&mut scene, ram, point(rng, 50.0).map(|part| part * scale)).crushed(), []);
            crowd.iter().for_each(|&body| scene.expect_free(body));
        }
    });
}

#[test]
fn a_lift_crushes_the_rider_between_it_and_what_the_ceiling_stops() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-100.0, -70.0], [100.0, -60.0]);
    let lift = scene.spawn(ActorKind::Platform, [0.0, 4.0], [Collider::rect([64.0, 8.0])]);
    let [under, over] = [-8.0, -24.0].map(|y| scene.mobile([0.0, y], Collider::rect([16.0, 16.0])));
    [under, over].into_iter().for_each(|rider| _ = scene.go(rider, [0.0, 1.0], Move::walk()));
    assert_eq!(shift(&mut scene, lift, [5.0, -28.0]).crushed(), []);
    assert_eq!(shift(&mut scene, lift, [5.0, -2.0]).crushed(), [under]);
    assert_eq!([scene.at(under), scene.at(over)], [[10.0, -36.0], [10.0, -52.0]]);
}

#[test]
fn a_rider_that_is_scraped_off_holds_back_its_own_rider() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([18.0, -10.0], [30.0, -6.0]);
    let raft = scene.spawn(ActorKind::Platform, [0.0, 4.0], [Collider::rect([200.0, 8.0])]);
    let [under, over] = [-8.0, -24.0].map(|y| scene.mobile([0.0, y], Collider::rect([16.0, 16.0])));
    [under, over].into_iter().for_each(|rider| _ = scene.go(rider, [0.0, 1.0], Move::walk()));
    assert_eq!(shift(&mut scene, raft, [50.0, -2.0]).crushed(), []);
    assert_eq!([scene.at(under), scene.at(over)], [[10.0, -10.0], [10.0, -26.0]]);
}

#[test]
fn riders_that_are_scraped_off_at_once_leave_the_others_on() {
    let mut scene = Scene::new(Frame::PLAIN);
    let lift = scene.spawn(ActorKind::Platform, [0.0, 4.0], [Collider::rect([4000.0, 8.0])]);
    let places = Vec::from_iter((-40..40).map(|nth| (nth as f32 * 40.0, nth % 3 == 0)));
    let riders = Vec::from_iter(places.iter().map(|&(x, is_held)| {
        let rider = scene.mobile([x, -8.0], Collider::rect([16.0, 16.0]));
        scene.go(rider, [0.0, 1.0], Move::walk());
        if is_held {
            scene.block([x + 4.0, 0.0], [x + 8.0, 4.0]);
        }
        rider
    }));
    shift(&mut scene, lift, [0.0, 30.0]);
    for (rider, (x, is_held)) in riders.into_iter().zip(places) {
        assert_eq!(scene.at(rider), [x, if is_held { -8.0 } else { 22.0 }]);
    }
}

#[test]
fn a_wedge_squeezes_an_actor_out_rather_than_crush_it() {
    seeds(30, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-500.0, 0.0], [500.0, 50.0]);
        let wedge = scene.frame.polygon(&[[-40.0, -40.0], [40.0, -40.0], [-40.0, 0.0]]);
        let press = scene.spawn(ActorKind::Platform, [0.0, -50.0], [Collider::new(wedge)]);
        let (collider, sole) = walker(rng, &scene.frame);
        let body = scene.mobile([-20.0, -sole], collider);
        let frames = pick(rng, &[1, 7, 100]);
        for _ in 0..frames {
            assert_eq!(shift(&mut scene, press, [0.0, 50.0 / frames as f32]).crushed(), []);
            scene.expect_free(body);
        }
        assert!((-15.0..20.0).contains(&scene.at(body)[0]));
    });
}

#[test]
fn a_lift_leaves_its_rider_on_the_floor_that_it_sinks_through() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-100.0, 20.0], [100.0, 30.0]);
    let lift = scene.spawn(ActorKind::Platform, [0.0, 4.0], [Collider::rect([64.0, 8.0])]);
    let rider = scene.mobile([0.0, -8.0], Collider::circle(8.0));
    scene.go(rider, [0.0, 1.0], Move::walk());
    assert_eq!(shift(&mut scene, lift, [0.0, 50.0]).crushed(), []);
    assert_eq!(scene.at(rider), [0.0, 12.0]);
    assert_eq!(shift(&mut scene, lift, [10.0, 0.0]).moved(), []);
}

#[test]
fn a_walker_on_a_crate_on_a_lift_keeps_its_pace_and_its_floor() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        let deck = scene.rect([200.0, 8.0]).one_way(rng.bool());
        let lift = scene.spawn(ActorKind::Platform, [0.0, 4.0], [deck]);
        // The top one has the lower handle, and half the time it walks first.
        let (collider, sole) = walker(rng, &scene.frame);
        let hero = scene.mobile([0.0, -16.0 - sole], collider);
        let load = scene.mobile([0.0, -8.0], scene.rect([80.0, 16.0]));
        let mut order = [(hero, 1.0), (load, 0.0)];
        rng.shuffle(&mut order);
        for frame in 0..200 {
            let speed = if (frame + 10) / 20 % 2 == 0 { 1.5 } else { -1.5 };
            for (actor, share) in order {
                let from = scene.at(actor);
                let moved = scene.go(actor, [speed * share, 0.5], Move::walk());
                assert_eq!(moved.floor().map(|floor| floor.actor()), Some(if actor == hero { load } else { lift }));
                scene.expect_at(actor, [from[0] + speed * share, from[1]]);
            }
            assert_eq!(scene.world.tick().len(), if frame == 0 { 2 } else { 0 });
            let scale = pick(rng, &[0.01, 0.1, 1.0]);
            assert_eq!(shift(&mut scene, lift, point(rng, 60.0).map(|part| part * scale)).crushed(), []);
            let at = scene.at(lift);
            scene.expect_at(load, [at[0], at[1] - 12.0]);
            scene.expect_at(hero, [scene.at(hero)[0], at[1] - 20.0 - sole]);
        }
    });
}

#[test]
fn a_one_way_lift_picks_up_only_what_it_meets_from_below() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-500.0, 0.0], [500.0, 10.0]);
        let (collider, sole) = walker(rng, &scene.frame);
        let hero = scene.mobile([between(rng, -20.0, 20.0), -sole], collider);
        let lift = scene.spawn(ActorKind::Platform, [-100.0, -10.0], [scene.rect([64.0, 8.0]).one_way(true)]);
        let (start, frames) = (scene.at(hero), pick(rng, &[1, 7, 60]));
        for (by, is_lifted) in
            [([100.0, 0.0], false), ([0.0, -60.0], false), ([0.0, 100.0], false), ([0.0, -80.0], true)]
        {
            for _ in 0..frames {
                assert_eq!(shift(&mut scene, lift, by.map(|part| part / frames as f32)).crushed(), []);
                assert!(scene.go(hero, [0.0, 0.5], Move::walk()).on_floor());
            }
            scene.expect_at(hero, if is_lifted { [start[0], scene.at(lift)[1] - 4.0 - sole] } else { start });
        }
    });
}

#[test]
fn a_door_pushes_a_walker_along_the_floor_and_crushes_it_only_at_the_wall() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        (-5..8).map(|column| column as f32 * 16.0).for_each(|x| _ = scene.block([x, 0.0], [x + 16.0, 16.0]));
        scene.block([100.0, -100.0], [120.0, 0.0]);
        let door = scene.spawn(ActorKind::Platform, [-30.0, -40.0], [scene.rect([20.0, 80.0])]);
        let shape = pick(rng, &[Collider::rect(scene.frame.size([16.0; 2])), Collider::circle(8.0 * scene.frame.unit)]);
        let hero = scene.mobile([0.0, -8.0], shape);
        let (speed, press) = (pick(rng, &[0.37, 3.1, 45.0]), pick(rng, &[0.0, -2.0]));
        while scene.at(door)[0] < 80.0 {
            let is_crushed = shift(&mut scene, door, [speed, 0.0]).crushed() == [hero];
            let squeeze = scene.at(door)[0] + 26.0 - 100.0;
            assert!(is_crushed == (squeeze > 0.0) || squeeze.abs() <= 2.0 * scene.tol, "{squeeze}");
            if is_crushed {
                return scene.expect_at(hero, [92.0, -8.0]);
            }
            assert!(scene.go(hero, [press, 0.5], Move::walk()).on_floor());
            scene.expect_at(hero, [scene.at(hero)[0], -8.0]);
            scene.expect_free(hero);
        }
        panic!("it was never crushed");
    });
}

#[test]
fn a_walker_crosses_between_the_ground_and_a_lift_that_is_level_with_it() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([-200.0, 0.0], [0.0, 16.0]);
        let lift = scene.spawn(ActorKind::Platform, [32.0, 4.0], [scene.rect([64.0, 8.0]).one_way(rng.bool())]);
        let (collider, sole) = walker(rng, &scene.frame);
        let hero = scene.mobile([-30.0, -sole], collider);
        for (speed, is_aboard) in [(2.0, true), (-2.0, false)] {
            for _ in 0..30 {
                let (from, moved) = (scene.at(hero), scene.go(hero, [speed, 0.5], Move::walk()));
                assert!(moved.on_floor() && moved.hits().is_empty());
                scene.expect_at(hero, [from[0] + speed, -sole]);
            }
            for rise in [-50.0, 50.0] {
                assert_eq!(shift(&mut scene, lift, [0.0, rise]).moved() == [hero], is_aboard);
            }
        }
    });
}

#[test]
fn a_turn_moves_nobody_who_is_out_of_its_reach() {
    seeds(200, |rng| {
        let mut scene = Scene::random(rng);
        let door = scene.spawn(ActorKind::Platform, [0.0, 0.0], [scene.rect([16.0, 56.0])]);
        let at = Angle::degrees(between(rng, 0.0, 360.0)).direction() * between(rng, 38.0, 60.0);
        scene.mobile(at.into(), Collider::circle(8.0 * scene.frame.unit));
        let by = scene.frame.angle(pick(rng, &[30.0, 90.0, -135.0, 180.0]));
        let turned = scene.world.turn_platform(door, by).unwrap();
        assert_eq!((turned.angle(), turned.moved(), turned.crushed()), (by, &[][..], &[][..]));
    });
}

#[test]
fn a_rider_at_a_crest_is_carried_level() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let hill = scene.frame.polygon(&[[-32.0, 0.0], [0.0, 0.0], [16.0, 16.0], [-32.0, 16.0]]);
        let platform = scene.spawn(ActorKind::Platform, [0.0, 0.0], [Collider::new(hill)]);
        let rider = scene.mobile([6.0 - between(rng, 0.5, 2.0) * scene.tol, -13.0], scene.rect([12.0, 24.0]));
        scene.go(rider, [0.0, 4.0], Move::walk());
        let height = scene.at(rider)[1];
        scene.world.move_platform(platform, scene.frame.vector([1.5, 0.0])).unwrap();
        assert!((scene.at(rider)[1] - height).abs() <= 0.25 * scene.tol, "{:?}", scene.frame);
        assert!(scene.go(rider, [2.0, 0.25], Move::walk()).on_floor());
    });
}

#[test]
fn the_sensors_of_a_platform_and_of_an_actor_that_it_knocks_aside_are_heard() {
    let mut scene = Scene::new(Frame::PLAIN);
    let haloed = |radius: f32| [Collider::circle(radius), Collider::circle(radius + 1.0).sensor(true)];
    let boulder = scene.spawn(ActorKind::Platform, [0.0, 0.0], haloed(8.0));
    scene.spawn(ActorKind::Mobile, [14.0, 12.0], haloed(6.0));
    shift(&mut scene, boulder, [26.0, 0.0]);
    assert_eq!(scene.world.tick().iter().filter(|event| event.is_begin()).count(), 4);
}

#[test]
fn a_platform_of_many_colliders_acts_as_the_few_that_are_near() {
    seeds(40, |rng| {
        let seed = rng.u64(..);
        let [few, many] = [0_u8, 30].map(|more| {
            let rng = &mut Rng::with_seed(seed);
            let mut scene = Scene::random(rng);
            scene.room(70.0);
            let far = (0..more).map(|nth| Collider::circle(0.0).offset(scene.frame.vector([300.0, nth.into()])));
            let near = [[80.0, 4.0], [4.0, 40.0]].map(|size| scene.rect(size));
            let ship = scene.spawn(ActorKind::Platform, [0.0, 0.0], Vec::from_iter(near.into_iter().chain(far)));
            let crew = [(); 6].map(|()| {
                let (collider, _) = walker(rng, &scene.frame);
                let body = scene.mobile([0.0, 0.0], collider);
                assert!(scene.place_clear(rng, body, 50.0));
                body
            });
            Vec::from_iter((0..12).map(|_| {
                crew.iter().for_each(|&body| _ = scene.go(body, [0.0, 20.0], Move::walk()));
                let carried = scene.world.move_platform(ship, scene.frame.vector(point(rng, 12.0))).unwrap();
                (carried, crew.map(|body| scene.at(body)), scene.world.tick().len())
            }))
        });
        assert_eq!(few, many);
    });
}

#[test]
fn a_door_squeezes_an_actor_round_its_jamb_and_no_farther() {
    for frames in [5, 30, 300] {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.block([60.0, -5.0], [260.0, 5.0]);
        let door = scene.spawn(ActorKind::Platform, [0.0, 0.0], [Collider::rect([60.0, 6.0]).offset([30.0, 0.0])]);
        scene.world.set_angle(door, Angle::degrees(42.0)).unwrap();
        let body = scene.mobile([56.0, 15.0], Collider::capsule([12.0, 14.0]));
        (0..frames).for_each(|_| _ = scene.world.turn_platform(door, Angle::degrees(-30.0 / frames as f32)).unwrap());
        scene.expect_free(body);
        scene.expect_at(body, [54.0, 1.277]);
    }
}

#[test]
fn a_fast_thin_wedge_squeezes_an_actor_as_far_along_small_tiles_as_along_a_slab() {
    seeds(30, |rng| {
        let (body, tile) = (walker(rng, &Frame::PLAIN), pick(rng, &[1.0, 4.0, 16.0]));
        let (height, drop) = (between(rng, 170.0, 400.0), between(rng, 10.0, 150.0));
        let tiles = Tiles::from_rows([tile, tile], ["#".repeat((2000.0 / tile) as usize)]);
        let floors = [Collider::tiles(tiles).offset([-200.0, 0.0]), Collider::rect([4000.0, 8.0]).offset([0.0, 4.0])];
        let [on_tiles, on_slab] = floors.map(|floor| {
            let mut scene = Scene::new(Frame::PLAIN);
            scene.fixed(floor);
            let wedge = Collider::polygon([[-100.0, -height], [1500.0, -height], [-100.0, 0.0]]);
            let press = scene.spawn(ActorKind::Platform, [0.0, -50.0], [wedge]);
            let body = scene.mobile([0.0, -body.1], body.0.clone());
            assert_eq!(shift(&mut scene, press, [0.0, 50.0 + drop]).crushed(), []);
            scene.at(body)
        });
        assert!(distance(on_tiles, on_slab) < 0.05, "{on_tiles:?} {on_slab:?}");
    });
}
