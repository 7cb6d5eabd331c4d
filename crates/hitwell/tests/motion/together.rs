//! Moves made at the same time.

use crate::bodies::{any_displacement, any_move, any_shape, clutter, convex, turned};
use crate::scene::{Frame, Point, Scene, between, distance, pick, point, seeds};
use hitwell::{Actor, ActorId, ActorKind, Collider, Error, Filter, Move, Moved, Pose, Shape, Snapshot, World};

const SHOTS: u64 = 0b10;

pub fn go_all(scene: &mut Scene, moves: &[(ActorId, Point, Move)]) -> Vec<Moved> {
    let frame = scene.frame;
    scene.world.move_all(moves.iter().map(|&(actor, by, how)| (actor, frame.vector(by), how))).unwrap()
}

/// The pairs of actors that begin to overlap, in order.
fn begins(scene: &mut Scene) -> Vec<[ActorId; 2]> {
    let begins = scene.world.tick().into_iter().filter(|event| event.is_begin());
    begins.map(|event| sorted([event.a().actor(), event.b().actor()])).collect()
}

fn sorted(mut pair: [ActorId; 2]) -> [ActorId; 2] {
    pair.sort();
    pair
}

fn struck(moved: &Moved) -> Vec<ActorId> {
    moved.hits().iter().map(|hit| hit.actor()).collect()
}

#[test]
fn slides_walks_and_bounces_end_as_they_would_one_by_one() {
    seeds(150, |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 8, any_shape);
        let (mask, mut actors) = (pick(rng, &[1, !0, !0]), Vec::new());
        for _ in 0..12 {
            let shape = any_shape(rng, &scene.frame, 16.0);
            let body = turned(rng, &scene.frame, shape).layers(pick(rng, &[2, 4])).mask(pick(rng, &[1, mask]));
            actors.push(scene.mobile(point(rng, 120.0), body));
        }
        let mut twin = scene.world.clone();
        for _ in 0..5 {
            rng.shuffle(&mut actors);
            let mut moves = Vec::new();
            for &actor in &actors {
                let how = pick(rng, &[Move::slide(), Move::walk(), Move::bounce()]).shove(pick(rng, &[0, 0, 0, 2]));
                moves.push((actor, any_displacement(rng), how));
            }
            let singly = |&(actor, by, how)| twin.move_by(actor, scene.frame.vector(by), how).unwrap();
            let expected: Vec<Moved> = moves.iter().map(singly).collect();
            assert_eq!(go_all(&mut scene, &moves), expected);
            assert!(actors.iter().all(|&it| scene.world.actor(it).unwrap().at() == twin.actor(it).unwrap().at()));
        }
    });
}

#[test]
fn those_that_cannot_meet_each_other_cause_the_events_of_single_moves() {
    seeds(150, |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 12, any_shape);
        let mut moves = Vec::new();
        for _ in 0..8 {
            let shape = any_shape(rng, &scene.frame, 16.0);
            let actor = scene.mobile(point(rng, 120.0), Collider::new(shape).layers(2).mask(1));
            let how = if rng.u8(..5) == 0 { Move::pass() } else { any_move(rng, &scene.frame) };
            moves.push((actor, any_displacement(rng), how));
        }
        let mut twin = Scene { world: scene.world.clone(), ..scene };
        let expected: Vec<Moved> = moves.iter().map(|&(actor, by, how)| twin.go(actor, by, how)).collect();
        assert_eq!(go_all(&mut scene, &moves), expected);
        let [mut together, mut singly] = [&mut scene, &mut twin].map(begins);
        together.sort();
        singly.sort();
        assert_eq!(together, singly);
    });
}

/// A mover's shape, with where it starts and how far it goes, in the world's units.
struct Course(Shape, Pose, Point);

impl Course {
    fn at(&self, moment: f32) -> Pose {
        Pose::new(self.1.at() + self.2.map(|part| part * moment)).with_angle(self.1.angle())
    }

    fn gap(&self, moment: f32, other: &Course, its_moment: f32) -> f32 {
        self.0.contact(self.at(moment), &other.0, other.at(its_moment)).unwrap().distance()
    }

    fn of(scene: &Scene, actor: ActorId, by: Point) -> Course {
        let collider = scene.world.actor(actor).unwrap().colliders().next().unwrap();
        let collider = scene.world.collider(collider).unwrap();
        Course(collider.shape().clone(), collider.pose(), by)
    }
}

#[test]
fn two_of_any_shape_touch_if_and_only_if_they_are_in_one_place_at_one_moment() {
    let counts = std::sync::Mutex::new([0; 2]);
    seeds(200, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        let moves = [[-40.0, 0.0], [40.0, 0.0]].map(|at: Point| {
            let shape = any_shape(rng, &scene.frame, 16.0);
            let actor = scene.mobile(at, turned(rng, &Frame::PLAIN, shape).sensor(true));
            let by = [-at[0] * between(rng, 1.0, 3.0), between(rng, -50.0, 50.0)];
            (actor, by, pick(rng, &[Move::slide(), Move::walk(), Move::stop(), Move::pass()]))
        });
        let [a, b] = moves.map(|(actor, by, _)| Course::of(&scene, actor, by));
        let (mut moment, mut least) = (0.0, f32::MAX);
        // They close at less than 300, so no step of this search skips more than 0.05.
        while moment <= 1.0 && least > 0.0 {
            let gap = a.gap(moment, &b, moment);
            (least, moment) = (least.min(gap), moment + gap.max(0.05) / 300.0);
        }
        go_all(&mut scene, &moves);
        let has_met = !begins(&mut scene).is_empty();
        assert!(if has_met { least < 0.1 } else { least > 0.0 }, "{has_met}, {least} apart");
        counts.lock().unwrap()[usize::from(has_met)] += 1;
    });
    assert!(counts.into_inner().unwrap().iter().all(|&count| count > 20) || std::env::var("HITWELL_SEED").is_ok());
}

#[test]
fn stops_that_block_each_other_end_touching_what_they_hit_and_are_never_in_anything_before() {
    seeds(40, |rng| {
        let (mut scene, mut moves) = (Scene::new(Frame::PLAIN), Vec::new());
        for _ in 0..10 {
            let shape = convex(rng, &scene.frame, 12.0);
            let actor = scene.mobile([0.0, 0.0], turned(rng, &Frame::PLAIN, shape));
            assert!(scene.place_clear(rng, actor, 70.0));
            moves.push((actor, [between(rng, -90.0, 90.0), between(rng, -90.0, 90.0)], Move::stop()));
        }
        let courses: Vec<Course> = moves.iter().map(|&(actor, by, _)| Course::of(&scene, actor, by)).collect();
        scene.world.tick();
        let mut twin = Scene { world: scene.world.clone(), ..scene };
        let moved = go_all(&mut scene, &moves);
        let end = |nth: usize| moved[nth].at().distance(courses[nth].1.at()) / distance(courses[nth].2, [0.0; 2]);
        for (nth, course) in courses.iter().enumerate() {
            assert!(moved[nth].hits().len() == 1 || (end(nth) - 1.0).abs() < 1e-4);
            for (other, theirs) in courses.iter().enumerate().filter(|&(other, _)| other != nth) {
                let gap = |moment: f32| course.gap(moment, theirs, moment.min(end(other)));
                assert!((0..=20).all(|step| gap(end(nth) * step as f32 / 20.0) > -0.01));
                assert!(struck(&moved[nth]) != [moves[other].0] || gap(end(nth)) < 0.01);
            }
        }
        moves.reverse();
        assert!(go_all(&mut twin, &moves).iter().rev().eq(&moved));
        assert_eq!(twin.world.hash(), scene.world.hash());
    });
}

#[test]
fn a_shot_leads_its_target_and_a_wall_in_between_saves_it() {
    seeds(20, |rng| {
        for (wall, end) in [(200.0, 60.0), (42.0, 40.0)] {
            let mut scene = Scene::random(rng);
            let wall = scene.block([wall, -5.0], [wall + 1.0, 5.0]);
            let enemy = scene.mobile([70.0, -50.0], scene.rect([16.0, 16.0]).blocked_by(0));
            let shot = scene.mobile([0.0, 0.0], Collider::circle(2.0 * scene.frame.unit).layers(SHOTS));
            let moved = go_all(&mut scene, &[(shot, [120.0, 0.0], Move::stop()), (enemy, [0.0, 100.0], Move::slide())]);
            scene.expect_at(shot, [end, 0.0]);
            let (hit, victim) = (moved[0].hits()[0], if end == 60.0 { enemy } else { wall });
            assert_eq!((struck(&moved[0]), moved[0].velocity().length()), (vec![victim], 0.0));
            assert!(distance(scene.frame.back(hit.point()), [end + 2.0, 0.0]) <= 3.0 * scene.tol);
            assert!((hit.distance() / scene.frame.unit - end).abs() <= 3.0 * scene.tol);
            assert_eq!(begins(&mut scene), [sorted([victim, shot])]);
        }
    });
}

#[test]
fn a_pass_meets_what_stands_and_what_moves_in_the_order_of_time() {
    let mut scene = Scene::new(Frame::PLAIN);
    let far = scene.block([80.0, -5.0], [90.0, 5.0]);
    let crossing = scene.mobile([50.0, -50.0], Collider::circle(4.0).blocked_by(0));
    let leaving = scene.mobile([65.0, 0.0], Collider::circle(4.0).blocked_by(0));
    let near = scene.block([20.0, -5.0], [30.0, 5.0]);
    let shot = scene.mobile([0.0, 0.0], Collider::circle(1.0));
    let runners = [crossing, leaving].map(|runner| (runner, [0.0, 100.0], Move::slide()));
    let moved = go_all(&mut scene, &[runners[0], (shot, [100.0, 0.0], Move::pass()), runners[1]]);
    assert_eq!(struck(&moved[1]), [near, crossing, far]);
    assert_eq!(begins(&mut scene), [near, crossing, far].map(|other| [other, shot]));
}

#[test]
fn a_runner_that_a_wall_stops_waits_there() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([25.0, -5.0], [35.0, 5.0]);
    let runner = scene.mobile([0.0, 0.0], Collider::circle(5.0).blocked_by(1));
    let shot = scene.mobile([20.0, -36.0], Collider::circle(1.0).layers(SHOTS));
    let moved = go_all(&mut scene, &[(runner, [100.0, 0.0], Move::slide()), (shot, [0.0, 100.0], Move::stop())]);
    assert_eq!((struck(&moved[1]), scene.at(shot)), (vec![runner], [20.0, -6.0]));
}

#[test]
fn fighters_who_step_the_same_way_never_meet_whichever_is_on_the_ground() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-500.0, 30.0], [500.0, 40.0]);
    let bodies = [[0.0, 0.0], [31.0, -25.0]].map(|at| {
        let hurtbox = Collider::rect([30.0, 50.0]).sensor(true).layers(4).mask(4);
        scene.spawn(ActorKind::Mobile, at, [Collider::rect([10.0, 60.0]).layers(2).mask(1), hurtbox])
    });
    for _ in 0..5 {
        go_all(&mut scene, &bodies.map(|body| (body, [9.0, 8.0], Move::walk())));
        assert!(!begins(&mut scene).contains(&bodies));
    }
}

#[test]
fn a_stop_shoves_a_crate_until_it_meets_another_of_the_list() {
    let mut scene = Scene::new(Frame::PLAIN);
    let ram = scene.mobile([0.0, 0.0], Collider::rect([10.0, 40.0]));
    let load = scene.mobile([20.0, 15.0], Collider::rect([10.0, 10.0]).layers(4));
    let foe = scene.mobile([160.0, -15.0], Collider::rect([10.0, 10.0]).blocked_by(0));
    let moved = go_all(&mut scene, &[(ram, [200.0, 0.0], Move::stop().shove(4)), (foe, [-100.0, 0.0], Move::slide())]);
    assert_eq!((struck(&moved[0]), moved[0].shoved()), (vec![foe], &[load][..]));
    assert_eq!([ram, load].map(|actor| scene.at(actor)[0]), [100.0, 110.0]);
}

#[test]
fn a_carrier_takes_along_a_rider_that_walks_in_the_same_list() {
    let mut scene = Scene::new(Frame::PLAIN);
    let cart = scene.mobile([0.0, 0.0], Collider::rect([60.0, 10.0]));
    let rider = scene.mobile([0.0, -10.0], Collider::rect([10.0, 10.0]));
    scene.go(rider, [0.0, 1.0], Move::walk());
    let shot = scene.mobile([55.0, -66.0], Collider::circle(1.0));
    let (carry, walk) = (Move::slide().carry(true), Move::walk());
    let moved = go_all(
        &mut scene,
        &[(cart, [100.0, 0.0], carry), (rider, [10.0, 1.0], walk), (shot, [0.0, 100.0], Move::stop())],
    );
    assert_eq!((scene.at(rider), struck(&moved[2])), ([110.0, -10.0], vec![rider]));
    scene.expect_at(shot, [55.0, -16.0]);
}

#[test]
fn a_bad_entry_is_named_and_nobody_moves() {
    let mut world = World::new();
    let [a, b, gone] =
        [0.0, 9e8, 0.0].map(|x| world.spawn(Actor::mobile([x, 0.0]).with(Collider::circle(1.0))).unwrap());
    let rock = world.spawn(Actor::fixed([0.0, 50.0])).unwrap();
    world.despawn(gone).unwrap();
    let (before, step, slide) = (world.hash(), [1.0, 0.0], Move::slide());
    for (entry, why) in [
        ((a, step, slide), "the actor is already in entry 0"),
        ((rock, step, slide), "the actor's kind is fixed"),
        ((gone, step, slide), "is not in the world"),
        ((b, [f32::NAN, 0.0], slide), "displacement is NaN"),
        ((b, step, slide.step(-1.0)), "step is -1.0"),
        ((b, [9e8, 0.0], slide), "the end of the move"),
        ((b, [9e8, 0.0], Move::stop().shove(1)), "the end of the move"),
    ] {
        let error = world.move_all([(a, step, slide), entry]).unwrap_err();
        assert!(matches!(error, Error::BadEntry { index: 1, .. }) && error.to_string().contains(why), "{error}");
        assert_eq!(world.hash(), before);
    }
    for entry in [(a, step), (gone, step), (b, [2e9, 0.0])] {
        assert!(matches!(world.place_all([(a, step), entry]), Err(Error::BadEntry { index: 1, .. })));
        assert_eq!(world.hash(), before);
    }
    world.place_all([(rock, step), (a, [5.0, 6.0])]).unwrap();
    assert_eq!(world.move_all([(a, step, slide)]).unwrap()[0].at(), [6.0, 6.0].into());
    assert_eq!(world.actor(rock).unwrap().at(), step.into());
}

#[test]
fn actors_that_differ_in_one_thing_each_move_as_they_would_alone() {
    seeds(30, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        let floors = [1, 2].map(|layer: u8| {
            let floor = Collider::rect([900.0, 4.0]).layers(layer.into()).mask(0b100);
            scene.spawn(ActorKind::Fixed, [0.0, 20.0 * f32::from(layer)], [floor])
        });
        let mut moves = Vec::new();
        for _ in 0..70 {
            let usual = Collider::capsule([8.0, 12.0]).layers(0b100).mask(0b11);
            let mut any = || match rng.u8(..16) {
                0 => usual.clone().shape(Shape::rect([8.0, 14.0])),
                1 => usual.clone().layers(0b1000),
                2 => usual.clone().mask(0b10),
                3 => usual.clone().blocked_by(0b10),
                4 => usual.clone().offset([0.0, 3.0]),
                5 => usual.clone().sensor(true),
                6 => usual.clone().enabled(false),
                _ => usual.clone(),
            };
            let colliders = [any(), any()].into_iter().take(1 + usize::from(rng.u8(..4) == 0));
            let actor = scene.spawn(ActorKind::Mobile, [between(rng, -400.0, 400.0), 0.0], colliders);
            if rng.u8(..8) == 0 {
                scene.world.ignore(actor, floors[0]).unwrap();
            }
            moves.push((actor, [3.0, 60.0], Move::walk().mask(pick(rng, &[!0, !0, !0, 0b10]))));
        }
        let mut alone = scene.world.clone();
        let singly: Vec<_> = moves.iter().map(|&(actor, by, how)| alone.move_by(actor, by, how).unwrap()).collect();
        assert_eq!(scene.world.move_all(moves).unwrap(), singly);
        let (ours, theirs) = (scene.world.tick(), alone.tick());
        assert!(ours.len() == theirs.len() && ours.iter().all(|event| theirs.contains(event)));
    });
}

#[test]
fn placing_a_list_is_placing_each_and_a_fault_anywhere_in_it_is_named() {
    seeds(40, |rng| {
        let (mut scene, count) = (Scene::new(Frame::PLAIN), pick(rng, &[3, 200]));
        let mut any = |_| {
            let kind = pick(rng, &[ActorKind::Fixed, ActorKind::Platform, ActorKind::Mobile, ActorKind::Mobile]);
            scene.spawn(kind, point(rng, 200.0), [Collider::circle(8.0)])
        };
        let mut actors: Vec<ActorId> = (0..count).map(&mut any).collect();
        let mut twin = scene.world.clone();
        for _ in 0..6 {
            rng.shuffle(&mut actors);
            let places: Vec<_> = actors.iter().map(|&actor| (actor, point(rng, 200.0))).collect();
            let (mut bad, at_fault) = (places.clone(), rng.usize(1..count));
            bad[at_fault] = pick(rng, &[places[0], (places[at_fault].0, [0.0, f32::NAN])]);
            assert!(matches!(scene.world.place_all(bad), Err(Error::BadEntry { index, .. }) if index == at_fault));
            assert_eq!(scene.world.hash(), twin.hash());

            scene.world.place_all(places.iter().copied()).unwrap();
            places.iter().for_each(|&(actor, at)| twin.place(actor, at).unwrap());
            if rng.bool() {
                assert_eq!(scene.world.point(places[0].1, Filter::new()), twin.point(places[0].1, Filter::new()));
            }
            assert_eq!((scene.world.tick(), scene.world.hash()), (twin.tick(), twin.hash()));
        }
    });
}

#[test]
fn a_shot_meets_a_rider_on_its_way_if_that_is_listed() {
    let mut scene = Scene::new(Frame::PLAIN);
    let [ship, turret] = [-60.0, -30.0].map(|y| scene.mobile([200.0, y], Collider::circle(8.0)));
    let shot = scene.mobile([0.0, 0.0], Collider::circle(2.0));
    scene.world.ride(turret, Some(ship)).unwrap();
    let list = [(shot, [400.0, 0.0], Move::stop()), (ship, [0.0, 60.0], Move::slide())];
    let moved = scene.world.move_all(list.into_iter().chain([(turret, [0.0, 0.0], Move::slide())])).unwrap();
    assert_eq!(moved[0].hits()[0].actor(), turret);
}

#[test]
fn a_shot_that_drops_ends_alike_however_the_walls_came_to_be_there() {
    seeds(20, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.block([-500.0, 490.0], [500.0, 510.0]);
        let ship = scene.mobile([100.0, 100.0], Collider::circle(8.0));
        let shot = scene.mobile([100.0, 80.0], Collider::circle(2.0));
        scene.world.tick();
        scene.fixed(Collider::polyline([[10.0, 10.0], [190.0, 10.0], [190.0, 190.0]]));
        let mut loaded = World::new();
        loaded.restore(&Snapshot::from_bytes(&scene.world.save().to_bytes()).unwrap());
        let list =
            [(ship, [1.0, 0.0], Move::slide()), (shot, [0.0, between(rng, 14.0, 15.0)], Move::stop().drop(true))];
        assert_eq!(scene.world.move_all(list), loaded.move_all(list));
    });
}
