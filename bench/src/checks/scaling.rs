//! No cliffs: how the cost grows with the number of colliders.

use super::builds::figures_from;
use crate::clock::{Clock, middle, on_one_core};
use crate::contenders::hitwell::Hitwell;
use crate::contenders::{Contender, Events};
use crate::finding::{Finding, Target};
use crate::workloads::Scene;
use hitwell::{Actor, Collider, Filter, Move, Shape};
use std::hint::black_box;

/// One large world may cost this many times as much as ten that are a tenth of its size.
const GROWTH: f64 = 1.5;
const ROUNDS: usize = 21;
const TICKS: usize = 24;

/// A world with its scene.
type Game = (Hitwell, Scene);

/// Times some kinds of work on one large swarm, and on ten small ones that take turns.
///
/// Both then use as much memory. Beside a single small world, the figure would mostly tell the size of the processor's
/// cache. Each timing has a process of its own, so that neither reuses memory that the other had to ask the system for.
fn tenfold(work: &str, names: &[&str], small: usize) -> Vec<Finding> {
    let program = std::env::current_exe().expect("this program's path");
    let run = |(worlds, count): (&str, usize)| figures_from(&program, &["--swarms", work, worlds, &count.to_string()]);
    let rounds = on_one_core(|| [(); ROUNDS].map(|()| [("1", 10 * small), ("10", small)].map(run)));
    let finding = |(nth, name): (usize, _)| {
        let times = middle(rounds.iter().map(|[large, small]| [large[nth], small[nth]]));
        Finding::ratio(format!("{name}: {} over 10 × {small}", 10 * small), times, Target::AtMost(GROWTH))
    };
    names.iter().enumerate().map(finding).collect()
}

/// The times of one kind of work on so many swarms of this size.
pub fn on_swarms(work: &str, worlds: usize, count: usize) -> Option<Vec<f64>> {
    let scenes: Vec<Scene> = (0..worlds).map(|_| Scene::swarm_of(count)).collect();
    let mut games: Vec<Game> = Vec::new();
    let spawning = Clock::Thread.time(|| games.extend(scenes.into_iter().map(|scene| (Hitwell::new(&scene), scene))));
    match work {
        "lifetime" => Some(vec![spawning, frames(&mut games, tick), Clock::Thread.time(|| despawn(&mut games))]),
        "sliding" => Some(vec![frames(&mut games, slide)]),
        "interleaved" => Some(vec![frames(&mut games, place_and_ask)]),
        "huge-sensor" => {
            let sensor = Actor::mobile([0.0; 2]).with(Collider::rect([1e6; 2]).sensor(true));
            games.iter_mut().for_each(|(game, _)| _ = game.world.spawn(sensor.clone()).unwrap());
            Some(vec![frames(&mut games, tick)])
        }
        _ => None,
    }
}

/// The mean time of a frame of all the games, after a few to settle.
fn frames(games: &mut [Game], frame: fn(&mut Game)) -> f64 {
    let times = (0..8 + TICKS).map(|_| {
        games.iter_mut().for_each(|(_, scene)| scene.step());
        Clock::Thread.time(|| games.iter_mut().for_each(frame))
    });
    times.collect::<Vec<_>>()[8..].iter().sum::<f64>() / TICKS as f64
}

/// A tick in which nothing changed.
pub fn still() -> Vec<Finding> {
    let mut worlds = [1_000_000, 1_000].map(|count| Hitwell::<1>::new(&Scene::swarm_of(count)).world);
    worlds.iter_mut().for_each(|world| _ = world.tick());
    // So short a time depends on where the world lies in memory, so each is timed in the same place.
    let mut time_next = |()| {
        let time = Clock::Thread.time(|| (0..100_000).for_each(|_| _ = black_box(worlds[0].tick())));
        worlds.swap(0, 1);
        time
    };
    let times = middle((0..ROUNDS).map(|_| [(); 2].map(&mut time_next)));
    vec![Finding::ratio("still: 100,000 ticks, 1,000,000 over 1,000", times, Target::AtMost(1.1))]
}

pub fn lifetime() -> Vec<Finding> {
    tenfold("lifetime", &["spawning", "ticking", "despawning"], 10_000)
}

fn tick((game, scene): &mut Game) {
    game.tick(scene, &mut Events::default());
}

fn despawn(games: &mut [Game]) {
    for (Hitwell { world, actors, .. }, _) in games {
        actors.iter().for_each(|&actor| _ = world.despawn(actor));
        black_box(world.tick());
    }
}

/// Mobile actors that each slide among the others.
pub fn sliding() -> Vec<Finding> {
    tenfold("sliding", &["sliding"], 1_000)
}

fn slide((Hitwell { world, actors, .. }, scene): &mut Game) {
    for (&actor, &by) in actors.iter().zip(&scene.vel) {
        black_box(world.move_by(actor, by, Move::slide()).unwrap());
    }
    black_box(world.tick());
}

/// A query between every two `place` calls.
pub fn interleaved() -> Vec<Finding> {
    tenfold("interleaved", &["interleaved"], 1_000)
}

fn place_and_ask((Hitwell { world, actors, .. }, scene): &mut Game) {
    let probe = Shape::circle(12.0);
    for (&actor, &at) in actors.iter().zip(&scene.pos) {
        world.place(actor, at).unwrap();
        black_box(world.region(&probe, at, Filter::new()).unwrap());
    }
    black_box(world.tick());
}

/// One sensor over everything.
pub fn huge_sensor() -> Vec<Finding> {
    tenfold("huge-sensor", &["huge-sensor"], 10_000)
}
