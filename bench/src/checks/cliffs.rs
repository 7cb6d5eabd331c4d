//! hitwell against itself: pairs of worlds that do about the same work, one laid out plainly and one awkwardly.

use crate::clock::{Clock, fastest};
use crate::finding::{Finding, Target};
use crate::workloads::Rng;
use hitwell::{Actor, ActorId, Angle, Collider, Filter, Move, Pose, Shape, Tiles, World};
use std::hint::black_box;

type Frame = Box<dyn FnMut()>;

/// Takes whether to be awkward.
type Layout = fn(bool) -> Frame;

/// An awkward layout may cost this many times the plain one.
const STEEPEST: f64 = 4.0;

/// A plain frame counts as at least so many milliseconds, since a multiple of less troubles no game.
const LEAST_FRAME: f64 = 0.02;

const CLIFFS: [(&str, Layout); 15] = [
    ("lasers at 45°", lasers),
    ("long walls at 45°", long_walls),
    ("a beam at 45°", beam),
    ("one actor of many colliders", ship),
    ("detaching from it", shedding),
    ("specks beside fast giants", specks),
    ("a tile map under a swarm", |awkward| tile_map(awkward, 10_000, false)),
    ("one tile set a frame", |awkward| tile_map(true, 10, awkward)),
    ("one ray a frame", one_ray),
    ("after a burst", after_a_burst),
    ("restoring a save never ticked", cold_save),
    ("nearest among sensors", among_sensors),
    ("a 17th kind of layers", many_kinds),
    ("wide sensors over tiles", guards),
    ("lifts made of tiles", lifts),
];

/// Actors that drift about a square.
struct Swarm(Vec<(ActorId, [f32; 2], [f32; 2])>);

impl Swarm {
    fn new(world: &mut World, count: usize, side: f32, speed: f32, collider: Collider) -> Swarm {
        let mut rng = Rng::seeded();
        let spawn = |_| {
            let at = [0; 2].map(|_| side + rng.range(0.0, side));
            (world.spawn(Actor::mobile(at).with(collider.clone())).unwrap(), at, rng.direction().map(|d| d * speed))
        };
        Swarm((0..count).map(spawn).collect())
    }

    fn plain(world: &mut World, count: usize) -> Swarm {
        Swarm::new(world, count, 32.0 * (count as f32).sqrt(), 1.5, Collider::circle(8.0))
    }

    fn step(&mut self, world: &mut World) {
        for (actor, at, by) in &mut self.0 {
            *at = [at[0] + by[0], at[1] + by[1]];
            world.place(*actor, *at).unwrap();
        }
        black_box(world.tick());
    }
}

fn slant(awkward: bool) -> Angle {
    Angle::degrees(if awkward { 45.0 } else { 0.0 })
}

/// Bars as long as a plain swarm of 10,000 is wide, about its middle.
fn bars(world: &mut World, count: usize, awkward: bool, sensor: bool) {
    for i in 0..count {
        let bar = Collider::rect([3200.0, 2.0]).offset([0.0, 30.0 * (i as f32 - count as f32 / 2.0)]).sensor(sensor);
        world.spawn(Actor::fixed([4800.0; 2]).angle(slant(awkward)).with(bar)).unwrap();
    }
}

fn lasers(awkward: bool) -> Frame {
    let mut world = World::new();
    let mut swarm = Swarm::plain(&mut world, 10_000);
    bars(&mut world, 10, awkward, true);
    Box::new(move || swarm.step(&mut world))
}

fn long_walls(awkward: bool) -> Frame {
    let mut world = World::new();
    let swarm = Swarm::new(&mut world, 1000, 3200.0, 1.5, Collider::circle(8.0).layers(2).mask(1));
    bars(&mut world, 100, awkward, false);
    Box::new(move || swarm.0.iter().for_each(|&(actor, _, by)| _ = world.move_by(actor, by, Move::slide()).unwrap()))
}

fn beam(awkward: bool) -> Frame {
    let mut world = World::new();
    Swarm::plain(&mut world, 10_000);
    let (beam, pose) = (Shape::rect([3200.0, 4.0]), Pose::from([4800.0; 2]).with_angle(slant(awkward)));
    Box::new(move || (0..10).for_each(|_| _ = black_box(world.region(&beam, pose, Filter::new()).unwrap())))
}

/// Blocks in rows of 30, on one actor or on one each.
fn blocks(world: &mut World, count: usize, together: bool) -> Vec<ActorId> {
    let parts = (0..count).map(|i| Collider::rect([8.0; 2]).offset([i % 30, i / 30].map(|c| 16.0 * c as f32)));
    if together {
        return vec![world.spawn(parts.fold(Actor::mobile([0.0; 2]), Actor::with)).unwrap()];
    }
    parts.map(|part| world.spawn(Actor::mobile([0.0; 2]).with(part)).unwrap()).collect()
}

fn ship(awkward: bool) -> Frame {
    let mut world = World::new();
    let actors = blocks(&mut world, 900, awkward);
    Box::new(move || actors.iter().for_each(|&actor| _ = world.move_by(actor, [1.0, 0.5], Move::slide()).unwrap()))
}

fn shedding(awkward: bool) -> Frame {
    let mut world = World::new();
    blocks(&mut world, 60_000, awkward);
    let mut parts: Vec<_> = world.colliders().map(|collider| collider.id()).collect();
    Box::new(move || (0..200).for_each(|_| _ = world.detach(parts.pop().unwrap()).unwrap()))
}

/// In one world, or in one each.
fn specks(awkward: bool) -> Frame {
    let mut worlds = [World::new(), World::new()];
    let mut specks = Swarm::new(&mut worlds[0], 10_000, 40.0, 0.02, Collider::circle(0.1));
    let mut giants = Swarm::new(&mut worlds[usize::from(!awkward)], 20_000, 3e5, 50.0, Collider::circle(200.0));
    specks.0.extend(giants.0.drain(..if awkward { giants.0.len() } else { 0 }));
    Box::new(move || {
        specks.step(&mut worlds[0]);
        giants.step(&mut worlds[1]);
    })
}

fn tile_map(present: bool, moving: usize, edited: bool) -> Frame {
    let (mut world, mut column) = (World::new(), 0);
    let tiles = Tiles::from_fn([16.0; 2], [512; 2], |[_, row]| if row % 16 == 0 { '#' } else { '.' });
    world.spawn(Actor::fixed([0.0; 2]).with(Collider::tiles(tiles).enabled(present))).unwrap();
    let map = world.colliders().next().unwrap().id();
    let mut swarm = Swarm::plain(&mut world, 10_000);
    swarm.0.truncate(moving);
    Box::new(move || {
        if edited {
            column += 1;
            world.set_tile(map, [200 + column, 300], '#').unwrap();
        }
        swarm.step(&mut world)
    })
}

fn one_ray(awkward: bool) -> Frame {
    let mut world = World::new();
    let mut swarm = Swarm::plain(&mut world, 100_000);
    Box::new(move || {
        swarm.step(&mut world);
        black_box(awkward.then(|| world.ray([15e3; 2], [15.5e3; 2], Filter::new()).unwrap()));
    })
}

fn after_a_burst(awkward: bool) -> Frame {
    let mut world = World::new();
    let mut swarm = Swarm::plain(&mut world, 1000);
    let burst = Swarm::plain(&mut world, if awkward { 100_000 } else { 0 });
    world.tick();
    burst.0.iter().for_each(|sparks| _ = world.despawn(sparks.0).unwrap());
    Box::new(move || {
        swarm.step(&mut world);
        world.restore(&world.save());
    })
}

fn cold_save(awkward: bool) -> Frame {
    let mut world = World::new();
    for i in 0..100_000 {
        world
            .spawn(Actor::fixed([i % 1000, i / 1000 * 4].map(|c| 16.0 * c as f32)).with(Collider::rect([16.0; 2])))
            .unwrap();
    }
    let hero = world.spawn(Actor::mobile([100.0, 44.0]).with(Collider::capsule([12.0, 24.0]))).unwrap();
    let play = move |world: &mut World| {
        (0..100).for_each(|_| _ = world.move_by(hero, [1.0, 2.0], Move::walk()).unwrap());
        world.tick();
    };
    if !awkward {
        play(&mut world);
    }
    let then = world.save();
    Box::new(move || {
        world.restore(&then);
        play(&mut world);
    })
}

fn among_sensors(awkward: bool) -> Frame {
    let mut world = World::new();
    Swarm::new(&mut world, 10_000, 3200.0, 0.0, Collider::circle(8.0).sensor(true).layers(2 - u64::from(awkward)));
    world.spawn(Actor::fixed([0.0; 2]).with(Collider::circle(8.0))).unwrap();
    Box::new(move || {
        (0..10).for_each(|_| _ = black_box(world.nearest([4800.0; 2], 1e4, Filter::new().mask(1)).unwrap()))
    })
}

fn many_kinds(awkward: bool) -> Frame {
    let mut world = World::new();
    for i in 0..if awkward { 20 } else { 10 } {
        world.spawn(Actor::mobile([-100.0 * i as f32, 0.0]).with(Collider::circle(8.0).layers(4 << i))).unwrap();
    }
    Swarm::new(&mut world, 200, 1000.0, 0.0, Collider::circle(8.0).mask(2));
    let mut bullets = Swarm::new(&mut world, 20_000, 1000.0, 4.0, Collider::circle(3.0).layers(2).mask(1));
    Box::new(move || bullets.step(&mut world))
}

/// They walk and turn, each with a sensor that reaches a few tiles of the ground, or hundreds.
fn guards(awkward: bool) -> Frame {
    let mut world = World::new();
    world.spawn(Actor::fixed([0.0; 2]).with(Collider::tiles(Tiles::from_fn([16.0; 2], [512, 32], |_| '#')))).unwrap();
    let sight = Collider::circle(if awkward { 200.0 } else { 16.0 }).sensor(true);
    let guard = |nth: u16| {
        let parts = [Collider::circle(8.0), sight.clone()].map(|part| part.layers(2).mask(1));
        world.spawn(parts.into_iter().fold(Actor::mobile([500.0 + 14.0 * f32::from(nth), -8.0]), Actor::with)).unwrap()
    };
    let guards: Vec<ActorId> = (0..500).map(guard).collect();
    Box::new(move || {
        for &guard in &guards {
            world.move_by(guard, [2.0, 1.0], Move::walk()).unwrap();
            world.turn(guard, Angle::degrees(2.0), Move::slide()).unwrap();
        }
        black_box(world.tick());
    })
}

/// Each has a rider, and is one rectangle or a grid of the same size.
fn lifts(awkward: bool) -> Frame {
    let mut world = World::new();
    let deck = match awkward {
        true => Collider::tiles(Tiles::from_fn([8.0; 2], [20, 12], |_| '#')),
        false => Collider::rect([160.0, 96.0]).offset([80.0, 48.0]),
    };
    let lift = |nth: u16| {
        let x = 300.0 * f32::from(nth);
        let lift = world.spawn(Actor::platform([x, 0.0]).with(deck.clone())).unwrap();
        let rider = world.spawn(Actor::mobile([x + 50.0, -20.0]).with(Collider::capsule([12.0, 24.0]))).unwrap();
        world.move_by(rider, [0.0, 20.0], Move::walk()).unwrap();
        lift
    };
    let lifts: Vec<ActorId> = (0..100).map(lift).collect();
    Box::new(move || {
        lifts.iter().for_each(|&lift| assert_eq!(world.move_platform(lift, [1.0, -0.5]).unwrap().moved().len(), 1));
        black_box(world.tick());
    })
}

/// The mean of 40 frames after 10.
fn time(mut frame: Frame) -> f64 {
    (0..10).for_each(|_| frame());
    Clock::Thread.time(|| (0..40).for_each(|_| frame())) / 40.0
}

pub fn cliffs() -> Vec<Finding> {
    let each = |(name, new): (&str, Layout)| {
        let [awkward, plain] = fastest(3, || [true, false].map(|awkward| time(new(awkward))));
        Finding::ratio(format!("cliff: {name}"), [awkward, plain.max(LEAST_FRAME)], Target::AtMost(STEEPEST))
    };
    CLIFFS.map(each).into()
}
