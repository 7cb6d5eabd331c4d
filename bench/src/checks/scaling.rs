//! No cliffs: how the cost grows with the number of colliders.

use super::builds::figures_from;
use crate::clock::{Clock, middle, on_one_core};
use crate::contenders::hitwell::Hitwell;
use crate::contenders::{Contender, Events};
use crate::finding::{Finding, Target};
use crate::workloads::Scene;
use hitwell::{Actor, Collider, Filter, Move, Shape};
use std::hint::black_box;

/// Ten times the colliders may cost this many times as much.
const TENFOLD: f64 = 15.0;
const ROUNDS: usize = 21;
const TICKS: usize = 24;

/// Times some kinds of work on a swarm, and on one ten times as large.
///
/// Each timing has a process of its own, or the small swarm would reuse memory that the large one has to ask the system
/// for.
fn tenfold(work: &str, names: &[&str], small: usize) -> Vec<Finding> {
    let program = std::env::current_exe().expect("this program's path");
    let run = |count: usize| figures_from(&program, &["--swarm", work, &count.to_string()]);
    let rounds = on_one_core(|| [(); ROUNDS].map(|()| [10 * small, small].map(run)));
    let finding = |(nth, name): (usize, _)| {
        let what = format!("{name}: {} over {small}", 10 * small);
        Finding::ratio(
            what,
            middle(rounds.iter().map(|[large, small]| [large[nth], small[nth]])),
            Target::AtMost(TENFOLD),
        )
    };
    names.iter().enumerate().map(finding).collect()
}

/// The times of one kind of work on a swarm of this size.
pub fn on_swarm(work: &str, count: usize) -> Option<Vec<f64>> {
    let scene = Scene::swarm_of(count);
    match work {
        "lifetime" => Some(time_lifetime(scene).into()),
        "sliding" => Some(vec![time_sliding(scene)]),
        "interleaved" => Some(vec![time_interleaved(scene)]),
        "huge-sensor" => Some(vec![time_huge_sensor(scene)]),
        _ => None,
    }
}

/// The mean time of a frame, after a few to settle.
fn frames(scene: &mut Scene, mut frame: impl FnMut(&Scene)) -> f64 {
    let times = (0..8 + TICKS).map(|_| {
        scene.step();
        Clock::Thread.time(|| frame(scene))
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

fn time_lifetime(mut scene: Scene) -> [f64; 3] {
    let mut game = None;
    let spawning = Clock::Thread.time(|| game = Some(Hitwell::<1>::new(&scene)));
    let mut game = game.expect("just made");
    let ticking = frames(&mut scene, |scene| game.tick(scene, &mut Events::default()));
    let despawning = Clock::Thread.time(|| {
        game.actors.iter().for_each(|&actor| _ = game.world.despawn(actor));
        game.world.tick()
    });
    [spawning, ticking, despawning]
}

/// Mobile actors that each slide among the others.
pub fn sliding() -> Vec<Finding> {
    tenfold("sliding", &["sliding"], 1_000)
}

fn time_sliding(mut scene: Scene) -> f64 {
    let Hitwell { mut world, actors, .. } = Hitwell::<1>::new(&scene);
    frames(&mut scene, |scene| {
        for (&actor, &by) in actors.iter().zip(&scene.vel) {
            black_box(world.move_by(actor, by, Move::slide()).unwrap());
        }
        black_box(world.tick());
    })
}

/// A query between every two `place` calls.
pub fn interleaved() -> Vec<Finding> {
    tenfold("interleaved", &["interleaved"], 1_000)
}

fn time_interleaved(mut scene: Scene) -> f64 {
    let (Hitwell { mut world, actors, .. }, probe) = (Hitwell::<1>::new(&scene), Shape::circle(12.0));
    frames(&mut scene, |scene| {
        for (&actor, &at) in actors.iter().zip(&scene.pos) {
            world.place(actor, at).unwrap();
            black_box(world.region(&probe, at, Filter::new()).unwrap());
        }
        black_box(world.tick());
    })
}

/// One sensor over everything.
pub fn huge_sensor() -> Vec<Finding> {
    tenfold("huge-sensor", &["huge-sensor"], 10_000)
}

fn time_huge_sensor(mut scene: Scene) -> f64 {
    let mut game = Hitwell::<1>::new(&scene);
    game.world.spawn(Actor::mobile([0.0; 2]).with(Collider::rect([1e6; 2]).sensor(true))).unwrap();
    frames(&mut scene, |scene| game.tick(scene, &mut Events::default()))
}
