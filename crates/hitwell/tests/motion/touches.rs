//! A tick hears of all that a move touched on its way, in order, and of nothing else.

use crate::bodies::{any_shape, turned, walker};
use crate::hills::hills;
use crate::scene::{Frame, Point, Scene, between, distance, pick, point, seeds};
use fastrand::Rng;
use hitwell::{ActorId, ActorKind, Angle, Collider, Event, Move, Tiles};

fn begun_with(events: &[Event], me: ActorId) -> Vec<ActorId> {
    let pairs = events.iter().filter(|event| event.is_begin()).map(|event| [event.a().actor(), event.b().actor()]);
    pairs.filter(|pair| pair.contains(&me)).map(|[a, b]| if a == me { b } else { a }).collect()
}

#[test]
fn a_bullet_never_skips_a_thin_trigger() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        let wire =
            scene.spawn(ActorKind::Fixed, [200.0, 0.0], [scene.rect([4.0, 400.0]).sensor(true).strict(rng.bool())]);
        let bullet = scene.mobile([between(rng, 0.0, 50.0), 0.0], Collider::circle(scene.frame.unit));
        let (by, how) = ([between(rng, 5.0, 90.0), between(rng, -2.0, 2.0)], pick(rng, &[Move::pass(), Move::slide()]));
        let mut events = Vec::new();
        while scene.at(bullet)[0] < 300.0 {
            scene.go(bullet, by, how);
            events.extend(scene.world.tick());
        }
        assert_eq!((begun_with(&events, bullet), events.len()), (vec![wire], 2));
    });
}

#[test]
fn a_pass_touches_what_many_small_steps_would_in_their_order() {
    seeds(30, |rng| {
        let mut scene = Scene::random(rng);
        for _ in 0..25 {
            let shape = any_shape(rng, &scene.frame, 24.0);
            scene.spawn(ActorKind::Fixed, point(rng, 120.0), [turned(rng, &scene.frame, shape)]);
        }
        let shape = any_shape(rng, &scene.frame, 10.0);
        let shot = scene.mobile([0.0, 0.0], turned(rng, &scene.frame, shape));
        assert!(scene.place_clear(rng, shot, 120.0));
        scene.world.tick();
        let from = scene.world.actor(shot).unwrap().at();
        let to = scene.go(shot, point(rng, 150.0), Move::pass()).at();
        let begun = begun_with(&scene.world.tick(), shot);
        let mut latest = 0;
        for share in (0..=200).map(|step| step as f32 / 200.0) {
            scene.world.place(shot, from + (to - from) * share).unwrap();
            for other in scene.overlapped(shot, true) {
                latest = latest.max(1 + begun.iter().position(|&actor| actor == other).expect("it was skipped"));
            }
            for &earlier in &begun[..latest] {
                let collider = |actor| scene.world.actor(actor).unwrap().colliders().next().unwrap();
                let apart = scene.world.contact(collider(shot), collider(earlier)).unwrap().distance();
                assert!(apart <= (to - from).length() * share + scene.tol, "it cannot have been touched yet");
            }
        }
    });
}

#[test]
fn a_step_that_is_tried_and_given_up_touches_nothing() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-100.0, 0.0], [100.0, 10.0]);
    scene.block([10.0, -50.0], [20.0, 0.0]);
    let lamp = scene.spawn(ActorKind::Fixed, [0.0, -27.0], [Collider::rect([40.0, 2.0]).sensor(true)]);
    let hero = scene.mobile([0.0, -12.0], Collider::rect([12.0, 24.0]));
    scene.go(hero, [20.0, 1.0], Move::walk().step(4.0));
    assert!(!begun_with(&scene.world.tick(), hero).contains(&lamp));
}

#[test]
fn a_rider_and_its_platform_touch_what_they_are_taken_through() {
    let mut scene = Scene::new(Frame::PLAIN);
    let beam = scene.spawn(ActorKind::Fixed, [0.0, -200.0], [Collider::rect([400.0, 1.0]).sensor(true)]);
    let lift = scene.spawn(ActorKind::Platform, [0.0, 4.0], [Collider::rect([64.0, 8.0])]);
    let rider = scene.mobile([0.0, -8.0], Collider::circle(8.0));
    scene.go(rider, [0.0, 1.0], Move::walk());
    scene.world.tick();
    scene.world.move_platform(lift, [0.0, -500.0]).unwrap();
    let events = scene.world.tick();
    assert_eq!((begun_with(&events, beam), events.len()), (vec![lift, rider], 4));
}

#[test]
fn a_wide_sensor_that_is_moved_or_turned_hears_of_the_ground_as_one_that_is_placed_does() {
    seeds(40, |rng| {
        let mut scene = Scene::random(rng);
        let side = pick(rng, &[1, 8]);
        let cell = |[column, row]: [u32; 2]| if column * side % 300 < 140 && row > column % 3 { '#' } else { '.' };
        let islands = Tiles::from_fn(scene.frame.size([side as f32; 2]), [4000 / side, 9], cell);
        match rng.bool() {
            true => _ = scene.fixed(Collider::tiles(islands).offset([-2000.0 * scene.frame.unit, 0.0])),
            false => _ = hills(rng, &mut scene, false),
        }
        let shape = any_shape(rng, &scene.frame, 60.0);
        let parts = [Collider::circle(6.0 * scene.frame.unit), Collider::new(shape).sensor(true).strict(rng.bool())];
        let guard = scene.spawn(ActorKind::Mobile, [20.0, -130.0], parts);
        let (mut twin, mut changes) = (scene.world.clone(), 0);
        let (by, how) = ([between(rng, 0.5, 6.0), 0.0], pick(rng, &[Move::slide(), Move::pass()]));
        for frame in 0..400 {
            match frame % 4 {
                0 => _ = scene.world.turn(guard, Angle::degrees(between(rng, 0.0, 9.0)), how).unwrap(),
                _ => _ = scene.go(guard, [by[0], if frame % 200 < 130 { 4.0 } else { -6.0 }], how),
            }
            let now = scene.world.actor(guard).unwrap();
            twin.place(guard, now.at()).unwrap();
            twin.set_angle(guard, now.angle()).unwrap();
            // A pair that was only passed has both its events here, and none in the twin.
            let mut heard = scene.world.tick();
            let all = heard.clone();
            let sides = |event: &Event| (event.a().collider(), event.b().collider());
            heard.retain(|event| all.iter().filter(|other| sides(other) == sides(event)).count() == 1);
            let expected = twin.tick();
            assert!(heard.len() == expected.len() && heard.iter().all(|event| expected.contains(event)), "{frame}");
            changes += heard.len();
        }
        assert!(changes > 0);
    });
}

/// A round rock, or one of many sides.
fn rock(rng: &mut Rng, frame: &Frame, radius: f32) -> Collider {
    let corner = |nth: u8| (Angle::degrees(11.25 * f32::from(nth)).direction() * radius).into();
    let corners: Vec<Point> = (0..32).map(corner).collect();
    if rng.bool() { Collider::circle(radius * frame.unit) } else { Collider::new(frame.polygon(&corners)) }
}

#[test]
fn a_slide_round_a_rock_is_one_overlap() {
    seeds(200, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(rock(rng, &scene.frame, 24.0));
        let body = scene.mobile([-44.0, between(rng, 1.0, 12.0)], walker(rng, &scene.frame).0);
        let by = [between(rng, 0.5, 3.0), between(rng, 0.05, 0.15)];
        let mut begins = 0;
        while scene.at(body)[0] < 44.0 {
            let from = scene.at(body);
            scene.go(body, by, Move::slide());
            scene.expect_free(body);
            assert!(distance(from, scene.at(body)) <= distance([0.0; 2], by) + 2.0 * scene.tol);
            begins += begun_with(&scene.world.tick(), body).len();
        }
        assert_eq!(begins, 1, "by {by:?}");
    });
}

#[test]
fn a_walker_that_slides_down_a_rock_stays_on_its_wall() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(rock(rng, &scene.frame, 60.0));
        let body = scene.mobile([-100.0, -35.0], walker(rng, &scene.frame).0);
        scene.go(body, [100.0, 0.0], Move::stop());
        let by = [between(rng, 0.0, 2.0), between(rng, 0.5, 3.0)];
        while scene.at(body)[1] < -20.0 {
            assert!(scene.go(body, by, Move::walk()).on_wall(), "at {:?} by {by:?}", scene.at(body));
        }
    });
}
