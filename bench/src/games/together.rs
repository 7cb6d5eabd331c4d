//! `move_all` beside the same moves made singly. Either way the results go into a buffer, and a tick follows.

use super::hitwell::{BODIES, GROUND, HAZARDS, world_of};
use super::*;
use crate::clock::middle;
use crate::finding::{Finding, Target};
use ::hitwell::{Actor, ActorId, Collider, Move, Moved, World};

struct Game {
    world: World,
    is_together: bool,
    moves: Vec<(ActorId, Point, Move)>,
    moved: Vec<Moved>,
}

impl Game {
    fn new(world: World, is_together: bool) -> Game {
        Game { world, is_together, moves: Vec::new(), moved: Vec::new() }
    }

    fn add(&mut self, at: Point, body: Collider, by: Point, how: Move) {
        self.moves.push((self.world.spawn(Actor::mobile(at).with(body)).unwrap(), by, how));
    }

    fn frame(&mut self) {
        let Game { world, moves, moved, .. } = self;
        if self.is_together {
            world.move_all_into(moves.iter().copied(), moved).unwrap();
        } else {
            moved.clear();
            moved.extend(moves.iter().map(|&(actor, by, how)| world.move_by(actor, by, how).unwrap()));
        }
        std::hint::black_box(world.tick());
    }
}

impl Engine for Game {
    fn walk(&mut self, walkers: &mut [Walker]) -> Option<()> {
        for walker in &walkers[self.moves.len()..] {
            self.add(walker.pos, Collider::capsule([12.0, 24.0]).layers(BODIES).mask(GROUND), [0.0; 2], Move::walk());
        }
        self.moves.iter_mut().zip(&*walkers).for_each(|(entry, walker)| entry.1 = walker.vel);
        self.frame();
        for (walker, moved) in walkers.iter_mut().zip(&self.moved) {
            (walker.pos, walker.grounded) = (moved.at().into(), moved.on_floor());
        }
        Some(())
    }
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// The time of a frame of the walkers of `hills`.
pub fn hills(is_together: bool, clock: Clock) -> f64 {
    let rng = &mut Rng::seeded();
    let level = Level::hills(rng);
    mean(&walkers(&level, &mut Game::new(world_of::<1>(&level), is_together), rng, clock).expect("it walks").0)
}

/// 5,000 shots among 500 fast targets and some rocks. Each goes back to its start after a hit, or half a second.
fn firefight(is_together: bool) -> f64 {
    let rng = &mut Rng::seeded();
    let rocks = (0..200).map(|_| level::Rock::Circle([0; 2].map(|_| rng.range(0.0, 2000.0)), 16.0));
    let level = Level::of_rocks(rocks.collect(), 2000.0);
    let (mut game, mut starts) = (Game::new(world_of::<1>(&level), is_together), Vec::new());
    for nth in 0..5_500 {
        let (body, speed, how) = match nth < 500 {
            true => {
                (Collider::circle(10.0).layers(BODIES).mask(GROUND | HAZARDS).blocked_by(GROUND), 15.0, Move::slide())
            }
            false => (Collider::circle(SHOT_RADIUS).layers(HAZARDS).mask(GROUND | BODIES), 40.0, Move::stop()),
        };
        let (at, speed) = (level.free_point(rng, 11.0), speed * rng.range(0.5, 1.0));
        game.add(at, body, rng.direction().map(|part| part * speed), how);
        starts.push(at);
    }
    let times = (0..80).map(|tick| {
        let time = Clock::Thread.time(|| game.frame());
        for (nth, moved) in game.moved.iter().enumerate() {
            if !moved.hits().is_empty() || (tick + nth) % 30 == 0 {
                game.world.place(game.moves[nth].0, starts[nth]).unwrap();
            }
        }
        time
    });
    mean(&times.collect::<Vec<_>>()[20..])
}

pub fn together() -> Vec<Finding> {
    let ratio = |what: &str, time: fn(bool) -> f64, most| {
        let times = middle((0..9).map(|_| [true, false].map(time)));
        Finding::ratio(format!("together over singly: {what}"), times, Target::AtMost(most))
    };
    vec![ratio("walkers", |is_together| hills(is_together, Clock::Thread), 1.0), ratio("shots", firefight, 2.0)]
}
