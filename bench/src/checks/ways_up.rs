//! Walkers on hills, beside the same walkers with the whole world turned and each move told which way is up.

use crate::clock::{Clock, middle};
use crate::finding::{Finding, Target};
use crate::games::level::{Level, WIDTH};
use crate::workloads::{Rng, Walker};
use hitwell::{Actor, Angle, Collider, Move, Pose, World};
use std::hint::black_box;

const ROUNDS: usize = 7;

fn walking(level: &Level, degrees: f32) -> f64 {
    let (mut world, mut rng) = (World::y_up(), Rng::seeded());
    let turn = Pose::default().with_angle(Angle::degrees(degrees));
    for ring in level.outlines() {
        world.spawn(Actor::fixed([0.0; 2]).angle(turn.angle()).with(Collider::polygon(ring))).unwrap();
    }
    let new = |nth: usize| {
        let pos = level.above_ground(nth, rng.range(400.0, WIDTH - 400.0), 20.0);
        let body = Collider::capsule([12.0, 24.0]).layers(2).mask(1);
        let actor = world.spawn(Actor::mobile(turn.to_world(pos)).angle(turn.angle()).with(body)).unwrap();
        (actor, Walker { pos, vel: [rng.range(1.0, 3.0), 0.0], grounded: false })
    };
    let mut walkers: Vec<_> = (0..1000).map(new).collect();
    let (right, up) = (turn.to_world([1.0, 0.0]), turn.to_world([0.0, 1.0]));
    let how = if degrees == 0.0 { Move::walk() } else { Move::walk().up(up) };
    world.tick();
    Clock::Thread.time(|| {
        for tick in 0..60 {
            for (nth, (actor, walker)) in walkers.iter_mut().enumerate() {
                walker.think(nth, tick);
                let by = right * walker.vel[0] + up * walker.vel[1];
                walker.grounded = world.move_by(*actor, by, how).unwrap().on_floor();
            }
            black_box(world.tick());
        }
    })
}

pub fn ways_up() -> Vec<Finding> {
    let level = Level::hills(&mut Rng::seeded());
    let finding = |degrees: f32| {
        let times = middle((0..ROUNDS).map(|_| [walking(&level, degrees), walking(&level, 0.0)]));
        Finding::ratio(format!("ways-up: a walk turned by {degrees}° over the usual one"), times, Target::AtMost(1.3))
    };
    [180.0, 90.0, 33.0].map(finding).into()
}
