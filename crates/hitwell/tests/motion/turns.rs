//! A turn passes through nothing, misses nothing, and stops only where it must.

use crate::bodies::{any_shape, clutter, convex, turned};
use crate::scene::{Frame, Scene, between, distance, pick, point, seeds, seeds_and};
use fastrand::Rng;
use hitwell::{
    Actor, ActorId, ActorKind, Angle, Collider, Error, Filter, Move, Pose, Push, Shape, Tile, Tiles, Vec2, World,
};

/// No corner of [`any_body`] is farther from its position.
const REACH: f32 = 50.0;

fn degrees(degrees: f32) -> Angle {
    Angle::degrees(degrees)
}

fn any_turn(rng: &mut Rng) -> Angle {
    degrees(pick(rng, &[0.01, 3.0, 40.0, 400.0]) * between(rng, -1.0, 1.0))
}

/// A cluttered room, and in it a long body or one of several concave colliders.
fn any_body(rng: &mut Rng, sensor: bool) -> (Scene, ActorId) {
    let mut scene = Scene::random(rng);
    clutter(rng, &mut scene, 30, any_shape);
    let (frame, count) = (scene.frame, pick(rng, &[1, 1, 1, 3]));
    let collider = |_| {
        let long = frame.size([40.0, pick(rng, &[0.0, 8.0, 24.0])]);
        let shapes = [Shape::rect(long), Shape::capsule(long), convex(rng, &frame, 16.0), any_shape(rng, &frame, 12.0)];
        let shape = pick(rng, &shapes);
        turned(rng, &frame, shape).offset(frame.vector(point(rng, 12.0))).sensor(sensor)
    };
    let colliders: Vec<Collider> = (0..count).map(collider).collect();
    let body = scene.spawn(ActorKind::Mobile, [0.0, 0.0], colliders);
    assert!(scene.place_clear(rng, body, 110.0));
    (scene, body)
}

/// Sets the actor at each degree or less of a turn, and then puts it back.
fn at_each_angle(scene: &mut Scene, body: ActorId, from: Angle, by: Angle, mut visit: impl FnMut(&Scene)) {
    let (end, count) = (scene.world.actor(body).unwrap().angle(), by.to_degrees().abs().ceil().max(4.0));
    for nth in 0..=count as u32 {
        scene.world.set_angle(body, from + degrees(by.to_degrees() * (nth as f32 / count))).unwrap();
        visit(scene);
    }
    scene.world.set_angle(body, end).unwrap();
}

#[test]
fn a_stop_is_clear_all_the_way_and_ends_touching() {
    seeds(60, |rng| {
        let (mut scene, body) = any_body(rng, false);
        for _ in 0..30 {
            let at = scene.go(body, point(rng, 40.0), Move::slide()).at();
            let (from, by) = (scene.world.actor(body).unwrap().angle(), any_turn(rng));
            let turned = scene.world.turn(body, by, Move::stop()).unwrap();
            assert_eq!((turned.at(), turned.is_stuck()), (at, false));
            assert_eq!(turned.hits().is_empty(), turned.by() == by);
            scene.expect_free(body);
            assert!(turned.hits().iter().all(|hit| scene.overlapped(body, false).contains(&hit.actor())));
            at_each_angle(&mut scene, body, from, turned.by(), |scene| scene.expect_free(body));
        }
    });
}

#[test]
fn a_slide_stays_out_of_everything_and_ends_early_only_for_want_of_room() {
    seeds_and(100, &[382, 384], |rng| {
        let (mut scene, body) = any_body(rng, false);
        for _ in 0..40 {
            let moved = scene.go(body, point(rng, 40.0), Move::slide());
            assert!(!moved.is_stuck());
            let by = any_turn(rng);
            let turned = scene.world.turn(body, by, Move::slide()).unwrap();
            scene.expect_free(body);
            assert!(scene.at(body).iter().all(|part| part.abs() < 190.0), "it left the room");
            assert!(turned.at() == moved.at() || !turned.hits().is_empty(), "it gave way to nothing");
            if turned.by() != by {
                assert!(!turned.hits().is_empty());
                assert!(jams(&scene, body, by.to_degrees().signum()), "asked for {by:?}: {turned:?}");
            }
        }
    });
}

/// The slow twin of a slide: whether tiny teleports, each with a short push-out, soon get stuck.
fn jams(scene: &Scene, body: ActorId, sign: f32) -> bool {
    let (mut world, step) = (scene.world.clone(), 2.0 * scene.tol / REACH);
    let push = Push::shortest().limit(16.0 * scene.tol * scene.frame.unit);
    (0..400).any(|_| {
        world.set_angle(body, world.actor(body).unwrap().angle() + Angle::radians(step * sign)).unwrap();
        world.push_out(body, push).unwrap().is_stuck()
    })
}

#[test]
fn a_floor_of_tiles_gives_the_same_way_as_one_slab() {
    seeds(100, |rng| {
        let shape = pick(rng, &[Shape::rect([32.0, 16.0]), Shape::capsule([40.0, 8.0]), Shape::rect([32.0, 0.0])]);
        let shape = if rng.bool() { shape } else { convex(rng, &Frame::PLAIN, 16.0) };
        let (start, by) = ([point(rng, 16.0)[0], -40.0], any_turn(rng));
        let tiles = Collider::tiles(Tiles::from_rows([8.0, 8.0], ["#".repeat(32)])).offset([-128.0, 0.0]);
        let [on_tiles, on_slab] = [tiles, Collider::rect([256.0, 8.0]).offset([0.0, 4.0])].map(|floor| {
            let mut scene = Scene::new(Frame::PLAIN);
            scene.fixed(floor);
            let body = scene.mobile(start, Collider::new(shape.clone()));
            scene.go(body, [0.0, 50.0], Move::stop());
            scene.world.turn(body, by, Move::slide()).unwrap()
        });
        assert_eq!((on_tiles.by(), on_slab.by(), on_slab.at().x), (by, by, start[0]));
        assert!(distance(on_tiles.at().into(), on_slab.at().into()) < 0.01, "{on_tiles:?} {on_slab:?}");
        let normals: Vec<Vec2> = on_tiles.hits().iter().map(|hit| hit.normal()).collect();
        assert!(normals.is_empty() || normals == [Vec2::new(0.0, -1.0)], "{shape:?} {on_tiles:?}");
    });
}

#[test]
fn a_sword_meets_all_in_its_arc() {
    seeds(150, |rng| {
        let sensor = rng.bool();
        let (mut scene, sword) = any_body(rng, sensor);
        let by = degrees(between(rng, -400.0, 400.0));
        let turned = scene.world.turn(sword, by, Move::pass()).unwrap();
        assert_eq!(turned.by(), by);
        let begins = scene.world.tick().into_iter().filter(|event| event.is_begin());
        let met: Vec<ActorId> = begins.flat_map(|event| [event.a().actor(), event.b().actor()]).collect();
        assert!(turned.hits().iter().all(|hit| !sensor && met.contains(&hit.actor())));
        at_each_angle(&mut scene, sword, Angle::ZERO, by, |scene| {
            for other in scene.overlapped(sword, true) {
                assert!(met.contains(&other) && (sensor || turned.hits().iter().any(|hit| hit.actor() == other)));
            }
        });
    });
}

#[test]
fn a_box_cannot_turn_round_in_a_corridor_a_hair_narrower_than_its_diagonal() {
    for (width, can) in [(49.99, false), (50.0, true)] {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.block([-200.0, -20.0], [200.0, 0.0]);
        scene.block([-200.0, width], [200.0, 70.0]);
        let tank = scene.mobile([0.0, 15.0], Collider::rect([40.0, 30.0]));
        let turned = scene.world.turn(tank, degrees(90.0), Move::slide()).unwrap();
        assert_eq!(turned.by() == degrees(90.0), can, "{turned:?}");
        assert_eq!(scene.go(tank, [50.0, 0.0], Move::slide()).hits(), []);
    }
}

#[test]
fn small_turns_do_not_creep_into_a_wall() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-200.0, 5.0], [200.0, 50.0]);
    let bar = scene.mobile([0.0, 0.0], Collider::rect([100.0, 10.0]));
    for _ in 0..2000 {
        scene.world.turn(bar, degrees(1e-5), Move::stop()).unwrap();
    }
    scene.expect_free(bar);
}

#[test]
fn a_line_is_stopped_by_a_point() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.fixed(Collider::circle(0.0).offset([20.0, 20.0]));
    let line = scene.mobile([0.0, 0.0], Collider::segment([0.0, 0.0], [50.0, 0.0]));
    let turned = scene.world.turn(line, degrees(3600.0), Move::stop()).unwrap();
    assert!((turned.by().to_degrees() - 45.0).abs() < 0.01, "{turned:?}");
}

#[test]
fn a_one_way_shelf_holds_a_turn_from_above_and_not_from_below() {
    let plank = Tile::new(Shape::rect([8.0, 4.0])).offset([0.0, -2.0]).one_way(true);
    let row = Collider::tiles(Tiles::from_rows([8.0, 8.0], ["-".repeat(32)]).legend('-', plank)).offset([-128.0, 0.0]);
    for shelf in [row, Collider::rect([256.0, 4.0]).offset([0.0, 2.0]).one_way(true)] {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.fixed(shelf);
        let above = scene.mobile([-50.0, -5.0], Collider::capsule([60.0, 10.0]));
        assert_eq!(scene.world.turn(above, degrees(90.0), Move::walk()).unwrap().at(), Vec2::new(-50.0, -30.0));
        let below = scene.mobile([50.0, 12.0], Collider::capsule([60.0, 10.0]));
        assert_eq!(scene.world.turn(below, degrees(720.0), Move::stop()).unwrap().hits(), []);
    }
}

#[test]
fn a_sunk_actor_is_pushed_out_first_or_is_stuck() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-200.0, 0.0], [200.0, 400.0]);
    let [sunk, buried] = [-2.0, 200.0].map(|y| scene.mobile([0.0, y], Collider::circle(5.0)));
    assert_eq!(scene.world.turn(sunk, degrees(10.0), Move::stop()).unwrap().at(), Vec2::new(0.0, -5.0));
    let turned = scene.world.turn(buried, degrees(10.0), Move::slide()).unwrap();
    assert!(turned.is_stuck() && turned.by() == Angle::ZERO);
}

#[test]
fn a_turn_that_would_hang_is_refused_and_changes_nothing() {
    let mut world = World::new();
    let pixels = Tiles::from_rows([1.0, 1.0], vec!["#.".repeat(100); 200]);
    world.spawn(Actor::fixed([-100.0, -100.0]).with(Collider::tiles(pixels))).unwrap();
    let fan = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::rect([150.0, 150.0]).sensor(true))).unwrap();
    let before = world.hash();
    for by in [36_001.0, -1e30, f32::INFINITY, f32::NAN] {
        let error = world.turn(fan, degrees(by), Move::pass()).unwrap_err();
        assert!(error.to_string().starts_with("the turn is"), "{error}");
    }
    assert!(matches!(world.turn(fan, degrees(36_000.0), Move::pass()), Err(Error::TooMany { .. })));
    assert_eq!(world.hash(), before);
}

#[test]
fn a_corner_that_slides_into_the_foot_of_a_one_way_ramp_goes_up_it() {
    for step in 0..40 {
        let mut world = World::new();
        let ramp = Collider::polygon([[-16.0, -16.0], [0.0, 0.0], [-16.0, 0.0]]).one_way(true);
        world
            .spawn(Actor::fixed([0.0, 0.0]).with(Collider::rect([200.0, 16.0]).offset([0.0, 8.0])).with(ramp))
            .unwrap();
        let start = Actor::mobile([step as f32 * 0.1 - 1.0, -50.0]).angle(Angle::degrees(140.0));
        let plank = world.spawn(start.with(Collider::rect([12.0, 30.0]))).unwrap();
        world.move_by(plank, [0.0, 100.0], Move::stop()).unwrap();
        world.turn(plank, Angle::degrees(34.0), Move::slide()).unwrap();
        let pose = Pose::new(world.actor(plank).unwrap().at()).with_angle(Angle::degrees(174.0));
        let strict = Filter::new().strict(true);
        assert_eq!(world.region(&Shape::rect([12.0, 30.0]), pose, strict).unwrap().len(), 1, "{step}");
    }
}
