//! Platforms that turn, riding by choice, mobile actors that carry, and staying on or dropping through one-way floors.

use crate::bodies::{any_move, clutter, convex, turned, walker};
use crate::scene::{Frame, Scene, between, distance, pick, point, seeds, seeds_and};
use hitwell::{ActorKind, Angle, Collider, Error, Move, Shape, Snapshot, Tile, Tiles, Vec2, World};

const CRATES: u64 = 1 << 5;

#[test]
fn a_rider_and_its_rider_keep_their_places_on_a_see_saw_without_walking() {
    seeds(30, |rng| {
        let mut scene = Scene::random(rng);
        let deck = scene.spawn(ActorKind::Platform, [0.0, 0.0], [scene.rect([400.0, 8.0]).one_way(rng.bool())]);
        let x = between(rng, -150.0, 150.0);
        let stack = [scene.rect([20.0, 30.0]), walker(rng, &scene.frame).0].map(|collider| {
            let rider = scene.mobile([x, -200.0], collider);
            scene.go(rider, [0.0, 400.0], Move::walk());
            (rider, scene.at(rider))
        });
        scene.world.tick();
        let mut angle = 0.0;
        for frame in 0..=40 {
            let next = (angle + pick(rng, &[0.25, -0.25, 3.0, -3.0, 30.0, -30.0_f32])).clamp(-40.0, 40.0);
            let by = if frame == 40 { -angle } else { next - angle };
            angle += by;
            assert_eq!(scene.world.turn_platform(deck, scene.frame.angle(by)).unwrap().crushed(), []);
            assert!(scene.world.tick().is_empty());
        }
        stack.into_iter().for_each(|(rider, at)| scene.expect_at(rider, at));
    });
}

#[test]
fn a_paddle_that_spins_in_the_open_crushes_nobody_and_is_heard_by_all_that_it_hits() {
    seeds(30, |rng| {
        let mut scene = Scene::random(rng);
        let blade = scene.rect([160.0, pick(rng, &[0.0, 6.0])]);
        let paddle = scene.spawn(ActorKind::Platform, [0.0, 0.0], [blade]);
        let crowd: Vec<_> = (0..5).map(|_| scene.mobile([900.0, 0.0], walker(rng, &scene.frame).0)).collect();
        assert!(crowd.iter().all(|&body| scene.place_clear(rng, body, 50.0)));
        let carried = scene.world.turn_platform(paddle, Angle::degrees(pick(rng, &[200.0, -400.0]))).unwrap();
        assert_eq!((carried.moved(), carried.crushed()), (&crowd[..], &[][..]));
        crowd.iter().for_each(|&body| scene.expect_free(body));
        assert!(scene.world.tick().iter().any(|event| event.is_begin() && event.a().actor() == paddle));
    });
}

#[test]
fn a_turning_sensor_touches_what_it_passes() {
    let mut scene = Scene::new(Frame::PLAIN);
    let beam = scene.spawn(ActorKind::Platform, [0.0, 0.0], [Collider::segment([0.0, 0.0], [100.0, 0.0]).sensor(true)]);
    scene.mobile([0.0, 50.0], Collider::circle(1.0));
    assert_eq!(scene.world.turn_platform(beam, Angle::degrees(180.0)).unwrap().moved(), []);
    assert_eq!(Vec::from_iter(scene.world.tick().iter().map(|event| event.is_begin())), [true, false]);
}

#[test]
fn a_press_that_goes_right_through_a_pinned_actor_has_crushed_it() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-100.0, 0.0], [100.0, 10.0]);
    let hero = scene.mobile([0.0, -12.0], Collider::rect([12.0, 24.0]));
    let blade = scene.spawn(ActorKind::Platform, [0.0, -50.0], [Collider::rect([64.0, 2.0])]);
    assert_eq!(scene.world.move_platform(blade, [0.0, 500.0]).unwrap().crushed(), [hero]);
    assert_eq!(scene.at(hero), [0.0, -12.0]);
}

#[test]
fn a_rider_that_has_just_stood_up_into_its_lift_is_not_crushed() {
    let mut scene = Scene::new(Frame::PLAIN);
    let lift = scene.spawn(ActorKind::Platform, [0.0, 4.0], [Collider::rect([64.0, 8.0])]);
    let hero = scene.mobile([0.0, -6.0], Collider::rect([12.0, 12.0]));
    let body = scene.world.actor(hero).unwrap().colliders().next().unwrap();
    scene.world.set(body, |body| body.shape(Shape::rect([12.0, 24.0]))).unwrap();
    assert_eq!(scene.world.move_platform(lift, [0.0, 1.0]).unwrap().crushed(), []);
    assert_eq!(scene.at(hero), [0.0, -11.0]);
}

#[test]
fn a_rider_across_two_lifts_that_move_alike_goes_with_them_once() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        let deck = scene.rect([64.0, 8.0]).one_way(rng.bool());
        let mut lifts = [-32.0, 32.0].map(|x| scene.spawn(ActorKind::Platform, [x, 4.0], [deck.clone()]));
        let (first, hero) = (lifts[0], scene.mobile([0.0, -8.0], scene.rect([24.0, 16.0])));
        for _ in 0..20 {
            assert!(scene.go(hero, [0.0, 0.25], Move::walk()).on_floor());
            let by = scene.frame.vector([pick(rng, &[0.0, 2.0, -3.0]), pick(rng, &[0.0, 3.0, -3.0])]);
            rng.shuffle(&mut lifts);
            lifts.into_iter().for_each(|lift| assert_eq!(scene.world.move_platform(lift, by).unwrap().crushed(), []));
            let [x, y] = scene.at(first);
            scene.expect_at(hero, [x + 32.0, y - 12.0]);
        }
    });
}

#[test]
fn a_rider_by_choice_goes_with_a_mobile_actor_and_with_no_platform() -> Result<(), Error> {
    let mut scene = Scene::new(Frame::PLAIN);
    let lift = scene.spawn(ActorKind::Platform, [20.0, 9.0], [Collider::rect([8.0, 8.0])]);
    let tank = scene.mobile([0.0, 0.0], Collider::circle(5.0));
    let drone = scene.mobile([20.0, 0.0], Collider::circle(5.0));
    assert!(scene.go(drone, [0.0, 1.0], Move::walk()).on_floor());
    scene.world.ride(drone, Some(tank))?;
    assert_eq!(scene.world.move_platform(lift, [0.0, 500.0])?.moved(), []);
    assert_eq!(scene.go(tank, [100.0, 0.0], Move::slide()).shoved(), [drone]);
    scene.world.turn(tank, Angle::degrees(90.0), Move::slide())?;
    assert_eq!([scene.at(tank), scene.at(drone)], [[100.0, 0.0], [100.0, 20.0]]);

    // A wall holds the rider back, and then the rider stops its carrier.
    scene.block([0.0, 55.0], [200.0, 60.0]);
    scene.go(tank, [0.0, 45.0], Move::slide());
    assert_eq!([scene.at(tank), scene.at(drone)], [[100.0, 40.0], [100.0, 50.0]]);
    scene.world.ignore(tank, drone)?;
    assert_eq!(scene.go(tank, [0.0, -10.0], Move::slide()).shoved(), []);
    Ok(())
}

#[test]
fn a_ride_in_a_circle_or_an_endless_turn_is_refused_and_changes_nothing() -> Result<(), Error> {
    let mut scene = Scene::new(Frame::PLAIN);
    let wheel = scene.spawn(ActorKind::Platform, [0.0, 0.0], [Collider::circle(500.0).sensor(true)]);
    let actors: Vec<_> = (0..40).map(|nth| scene.mobile([nth as f32 * 10.0, 0.0], Collider::circle(1.0))).collect();
    actors.iter().skip(3).try_for_each(|&actor| scene.world.ride(actor, Some(wheel)))?;
    scene.world.ride(actors[0], Some(actors[1]))?;
    scene.world.ride(actors[1], Some(actors[2]))?;
    let (world, before) = (&mut scene.world.clone(), scene.world.hash());
    assert!(world.ride(actors[2], Some(actors[0])).unwrap_err().to_string().contains("circle"));
    assert!(matches!(world.ride(actors[2], Some(actors[2])), Err(Error::RideInCircle { .. })));
    assert!(matches!(world.ride(wheel, Some(actors[0])), Err(Error::WrongKind { .. })));
    for degrees in [f32::NAN, 1e9, 36_000.0] {
        assert!(world.turn_platform(wheel, Angle::degrees(degrees)).unwrap_err().to_string().contains("turn"));
    }
    assert_eq!(world.hash(), before);
    world.despawn(actors[1])?;
    world.ride(actors[2], Some(actors[0]))
}

#[test]
fn a_crate_that_carries_a_cat_up_to_a_roof_stops_there() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-100.0, -50.0], [100.0, -40.0]);
    let load = scene.mobile([0.0, 0.0], Collider::rect([40.0, 20.0]));
    let cat = scene.mobile([0.0, -14.0], Collider::rect([8.0, 8.0]));
    scene.go(cat, [0.0, 1.0], Move::walk());
    let moved = scene.go(load, [10.0, -30.0], Move::walk().carry(true));
    assert!(moved.on_ceiling() || moved.hits().len() == 1);
    assert_eq!([scene.at(load), scene.at(cat)], [[10.0, -22.0], [10.0, -36.0]]);
}

#[test]
fn a_shoved_crate_takes_its_rider_up_a_ramp() {
    seeds(20, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polyline(&[[-100.0, 0.0], [50.0, 0.0], [450.0, -100.0]])));
        let load = scene.mobile([20.0, -16.0], scene.rect([16.0, 32.0]).layers(CRATES));
        let cat = scene.mobile([20.0, -36.0], scene.rect([8.0, 8.0]));
        let hero = scene.mobile([0.0, -12.0], scene.rect([12.0, 24.0]));
        for _ in 0..60 {
            assert!(scene.go(cat, [0.0, 0.5], Move::walk()).on_floor());
            scene.go(hero, [2.0, 0.5], Move::walk().shove(CRATES).carry(true));
            scene.expect_at(cat, [scene.at(load)[0], scene.at(load)[1] - 20.0]);
        }
        assert!(scene.at(load)[0] > 130.0);
    });
}

#[test]
fn carrying_in_clutter_leaves_everyone_free_and_a_preview_moves_nobody() {
    seeds_and(30, &[207], |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 10, convex);
        let mut actors = Vec::new();
        for _ in 0..8 {
            let shape = convex(rng, &scene.frame, 16.0);
            let actor = scene.mobile([0.0, 0.0], turned(rng, &scene.frame, shape).layers(CRATES));
            assert!(scene.place_clear(rng, actor, 110.0));
            let carrier = actors.last().copied().filter(|_| rng.u8(..3) == 0);
            scene.world.ride(actor, carrier).unwrap();
            actors.push(actor);
        }
        for _ in 0..60 {
            let (actor, by) = (pick(rng, &actors), point(rng, 60.0));
            let how = any_move(rng, &scene.frame).carry(rng.bool()).shove(pick(rng, &[0, CRATES]));
            let (before, preview) =
                (scene.world.hash(), scene.world.preview(actor, scene.frame.vector(by), how).unwrap());
            assert_eq!(scene.world.hash(), before);
            assert_eq!(scene.go(actor, by, how), preview);
            actors.iter().for_each(|&actor| scene.expect_free(actor));
        }
    });
}

#[test]
fn an_actor_stays_on_a_one_way_floor_when_either_is_changed() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        let plank = scene.rect([200.0, pick(rng, &[0.0, 8.0])]).one_way(true);
        let plank = scene.spawn(pick(rng, &[ActorKind::Fixed, ActorKind::Platform]), [0.0, 0.0], [plank]);
        let x = between(rng, -60.0, 60.0);
        let hero = scene.mobile([x, -50.0], walker(rng, &scene.frame).0);
        let [board, body] = [plank, hero].map(|actor| scene.world.actor(actor).unwrap().colliders().next().unwrap());
        for _ in 0..10 {
            assert!(scene.go(hero, [0.0, 500.0], Move::walk()).on_floor());
            let (angle, size) = (Angle::degrees(between(rng, -25.0, 25.0)), between(rng, 8.0, 40.0));
            match rng.u8(..4) {
                0 => scene.world.set_angle(plank, angle),
                1 => scene.world.set_angle(hero, angle),
                2 => scene.world.set(board, |it| it.shape(Shape::rect(scene.frame.size([200.0, size])))),
                _ => scene.world.set(body, |it| it.shape(Shape::rect(scene.frame.size([12.0, size])))),
            }
            .unwrap();
        }
        assert!(scene.go(hero, [0.0, 500.0], Move::walk()).on_floor());
    });
}

#[test]
fn a_drop_outlasts_a_save_or_a_shift_and_ends_with_a_jump_or_a_teleport() -> Result<(), Error> {
    let mut scene = Scene::new(Frame::PLAIN);
    let lift = scene.spawn(ActorKind::Platform, [0.0, 4.0], [Collider::rect([64.0, 8.0]).one_way(true)]);
    let hero = scene.mobile([0.0, -12.0], Collider::rect([12.0, 24.0]));
    scene.go(hero, [0.0, 0.5], Move::walk().drop(true));
    scene.world.move_platform(lift, [0.0, 5.0])?;
    let mut opened = World::new();
    opened.restore(&Snapshot::from_bytes(&scene.world.save().to_bytes())?);
    assert_eq!(opened.hash(), scene.world.hash());
    let fall = |mut world: World| world.move_by(hero, [0.0, 100.0], Move::walk()).map(|moved| moved.at());
    assert_eq!(fall(opened.clone())?, Vec2::new(0.0, 88.5));
    let mut shifted = opened.clone();
    shifted.shift([64.0, 0.0])?;
    assert_eq!(fall(shifted)?, Vec2::new(64.0, 88.5));
    opened.place(hero, [0.0, -50.0])?;
    assert_eq!(fall(opened)?, Vec2::new(0.0, -7.0));
    scene.go(hero, [0.0, -1.0], Move::walk());
    assert_eq!(fall(scene.world)?, Vec2::new(0.0, -7.0));
    Ok(())
}

#[test]
fn a_rider_of_a_rider_that_the_platform_turns_into_is_pushed_and_not_flung() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        let plank = scene.spawn(ActorKind::Platform, [0.0, 0.0], [scene.rect([48.0, 8.0])]);
        let lower = scene.mobile([between(rng, -8.0, 8.0), -8.0], scene.rect([pick(rng, &[16.0, 24.0]), 8.0]));
        let upper = scene.mobile([between(rng, -8.0, 8.0), -30.0], scene.rect([24.0, pick(rng, &[8.0, 16.0])]));
        scene.world.ride(lower, Some(plank)).unwrap();
        assert!(scene.go(upper, [0.0, 30.0], Move::walk()).on_floor());
        let by = scene.frame.angle(between(rng, 90.0, 150.0) * pick(rng, &[1.0, -1.0]));
        scene.world.turn_platform(plank, by).unwrap();
        assert!(distance(scene.at(upper), [0.0, 0.0]) < 70.0, "{:?}", scene.at(upper));
    });
}

#[test]
fn a_rider_that_its_carrier_turns_into_takes_its_own_rider_along() {
    let mut scene = Scene::new(Frame::PLAIN);
    let raft = scene.mobile([0.0, 0.0], Collider::rect([40.0, 10.0]));
    let tall = scene.mobile([0.0, -25.0], Collider::rect([4.0, 40.0]));
    let wide = scene.mobile([0.0, 7.0], Collider::rect([40.0, 4.0]));
    let hat = scene.mobile([0.0, 60.0], Collider::circle(2.0));
    [(tall, raft), (wide, raft), (hat, wide)]
        .iter()
        .for_each(|&(rider, on)| scene.world.ride(rider, Some(on)).unwrap());
    scene.world.turn(raft, Angle::degrees(90.0), Move::stop()).unwrap();
    [tall, wide].iter().for_each(|&rider| scene.expect_free(rider));
    assert!(distance(scene.at(wide), [-7.0, 0.0]) > 10.0);
    scene.expect_at(hat, [scene.at(wide)[0], scene.at(wide)[1] + 53.0]);
}

#[test]
fn riders_that_stand_shoulder_to_shoulder_stay_on_a_see_saw() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        let deck = scene.spawn(ActorKind::Platform, [0.0, 0.0], [scene.rect([600.0, 8.0]).one_way(rng.bool())]);
        let (start, mut places) = (between(rng, -100.0, 100.0), Vec::from_iter(0..rng.u8(2..6)));
        rng.shuffle(&mut places);
        let spawn = |place: u8| {
            let size = scene.frame.size([12.0, 24.0]);
            let body = pick(rng, &[Collider::rect(size), Collider::capsule(size)]);
            let rider = scene.mobile([start + 12.0 * f32::from(place), -16.0], body);
            assert!(scene.go(rider, [0.0, 1.0], Move::walk()).on_floor());
            rider
        };
        let (riders, mut angle) = (Vec::from_iter(places.into_iter().map(spawn)), 0.0);
        for _ in 0..30 {
            let by = (angle + pick(rng, &[0.5, -0.5, 2.0, -2.0, 9.0, -9.0_f32])).clamp(-25.0, 25.0) - angle;
            angle += by;
            assert_eq!(scene.world.turn_platform(deck, scene.frame.angle(by)).unwrap().crushed(), []);
            for &rider in &riders {
                scene.expect_free(rider);
                assert!(scene.overlapped(rider, false).contains(&deck), "it is off the deck at {angle}");
            }
        }
    });
}

#[test]
fn a_climber_keeps_hold_of_a_mobile_wall_that_turns_as_it_does_of_a_platform() {
    seeds(30, |rng| {
        let (frame, from) = (Frame::random(rng), between(rng, -20.0, 20.0));
        let turns: Vec<f32> = (0..20).map(|_| pick(rng, &[0.3, 4.0]) * between(rng, -1.0, 1.0)).collect();
        let [(on_mobile, climber), (on_platform, _)] = [ActorKind::Mobile, ActorKind::Platform].map(|kind| {
            let mut scene = Scene::new(frame);
            let wall = scene.spawn(kind, [0.0, 0.0], [scene.rect([20.0, 400.0]).angle(frame.angle(from))]);
            let climber = scene.mobile([-99.0, 50.0], scene.rect([12.0, 24.0]));
            scene.go(climber, [200.0, 0.0], Move::stop());
            scene.world.ride(climber, Some(wall)).unwrap();
            for by in turns.iter().map(|&by| frame.angle(by)) {
                match kind {
                    ActorKind::Mobile => drop(scene.world.turn(wall, by, Move::slide()).unwrap()),
                    _ => drop(scene.world.turn_platform(wall, by).unwrap()),
                }
                assert_eq!(scene.overlapped(climber, false), [wall]);
            }
            (scene, climber)
        });
        on_mobile.expect_at(climber, on_platform.at(climber));
    });
}

#[test]
fn an_actor_stays_on_a_row_of_one_way_tiles_that_is_tilted() {
    seeds(60, |rng| {
        let (mut scene, plank) = (Scene::new(Frame::PLAIN), Tile::new(Shape::rect([16.0, 4.0])).one_way(true));
        let row = Tiles::from_rows([16.0, 4.0], ["======"]).legend('=', plank);
        let deck = scene.spawn(ActorKind::Platform, [0.0, 0.0], [Collider::tiles(row).offset([-48.0, 0.0])]);
        let hero = scene.mobile([between(rng, -30.0, 30.0), -40.0], walker(rng, &Frame::PLAIN).0);
        scene.go(hero, [0.0, 99.0], Move::walk());
        scene.world.set_angle(deck, Angle::degrees(between(rng, -15.0, 15.0))).unwrap();
        assert!(scene.go(hero, [0.0, 60.0], Move::walk()).on_floor());
    });
}
