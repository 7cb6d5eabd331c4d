//! Chasers that pack round a player, and keep off each other.

use super::level::Rock;
use super::*;
use crate::clock::middle;
use crate::finding::{Finding, Target};

const CHASERS: usize = 5_000;
/// The side of the arena for so many.
const ARENA: f32 = 1600.0;
const MEASURED: usize = 100;

/// A round enemy, and where it wants to go this tick.
pub struct Chaser {
    pub pos: Point,
    pub vel: Point,
    pub radius: f32,
}

fn apart(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Chasers among rocks, as densely as ever, after a player who strolls in a circle.
struct Horde {
    level: Level,
    side: f32,
    chasers: Vec<Chaser>,
    engine: Box<dyn Engine>,
    tick: usize,
    /// The step that each last took, and the sum of how far those are from the steps before.
    steps: Vec<Point>,
    shake: f32,
}

impl Horde {
    /// So many chasers, once most of them have arrived.
    fn settled((_, new): Entry, count: usize) -> Horde {
        let (rng, side) = (&mut Rng::seeded(), ARENA * (count as f32 / CHASERS as f32).sqrt());
        let rock = |_| {
            let ([x, y], [w, h]) = ([0; 2].map(|_| rng.range(0.0, side)), [0; 2].map(|_| rng.range(16.0, 64.0)));
            Rock::Convex(vec![[x, y], [x + w, y], [x + w, y + h], [x, y + h]])
        };
        let level = Level::of_rocks((0..60 * count / CHASERS).map(rock).collect(), side);
        let chaser = |_| Chaser { pos: level.free_point(rng, 9.0), vel: [0.0; 2], radius: rng.range(6.0, 8.0) };
        let (chasers, engine, steps) = ((0..count).map(chaser).collect(), new(&level), vec![[0.0; 2]; count]);
        let mut horde = Horde { level, side, chasers, engine, tick: 0, steps, shake: 0.0 };
        // In a larger arena it takes longer for as large a share of them to arrive.
        horde.play((400.0 * side / ARENA) as usize, Clock::Thread);
        Horde { shake: 0.0, ..horde }
    }

    fn player(&self) -> Point {
        let (sin, cos) = (self.tick as f32 / 150.0).sin_cos();
        [cos, sin].map(|part| self.side / 2.0 + 150.0 * part)
    }

    /// Plays so many ticks, and gives their times.
    fn play(&mut self, ticks: usize, clock: Clock) -> Vec<f64> {
        let mut times = Vec::new();
        for _ in 0..ticks {
            let player = self.player();
            for chaser in &mut self.chasers {
                let pace = 1.0 / apart(player, chaser.pos).max(1.0);
                chaser.vel = [0, 1].map(|axis| (player[axis] - chaser.pos[axis]) * pace);
            }
            let before: Vec<Point> = self.chasers.iter().map(|chaser| chaser.pos).collect();
            timed(clock, &mut times, || self.engine.chase(&mut self.chasers)).expect("an engine with crowds");
            for ((chaser, from), last) in self.chasers.iter().zip(before).zip(&mut self.steps) {
                let step = [0, 1].map(|axis| chaser.pos[axis] - from[axis]);
                self.shake += apart(step, std::mem::replace(last, step));
            }
            self.tick += 1;
        }
        times
    }
}

/// `shake` is the mean change of a chaser's step from one tick to the next, and `distance` its mean distance from the
/// player, in pixels.
fn play(entry: Entry, clock: Clock) -> (Run, Vec<Chaser>) {
    let mut horde = Horde::settled(entry, CHASERS);
    let ticks = horde.play(MEASURED, clock);
    let distance: f32 = horde.chasers.iter().map(|chaser| apart(chaser.pos, horde.player())).sum();
    let sunk = horde.chasers.iter().filter(|chaser| horde.level.clearance(chaser.pos) < chaser.radius - 0.05).count();
    let sums = [("shake", horde.shake / MEASURED as f32), ("distance", distance)];
    let means = sums.map(|(name, sum)| (name, f64::from(sum) / CHASERS as f64));
    (Run { name: entry.0, ticks, counts: means.into_iter().chain([("sunk", sunk as f64)]).collect() }, horde.chasers)
}

/// The time of a tick of hitwell's horde.
pub fn alone(clock: Clock) -> f64 {
    play(PLAIN, clock).0.mean()
}

/// Beside Box2D, with a crowd that is at rest, close to the player and never in a wall.
#[cfg(feature = "peers")]
pub fn horde() -> Vec<Finding> {
    let runs = in_turn(&[PLAIN, ("box2d", box2d::new)], 3, |&entry| Some(play(entry, Clock::Thread).0));
    let ([ours, peer], chasers) = ([&runs[0], &runs[1]], play(PLAIN, Clock::Thread).1);
    let deepest = |a: &Chaser| {
        let others = chasers.iter().filter(|b| !std::ptr::eq(a, *b));
        others.map(|b| 1.0 - apart(a.pos, b.pos) / (a.radius + b.radius)).fold(0.0, f32::max)
    };
    let overlap = ("overlap", f64::from(chasers.iter().map(deepest).sum::<f32>()) / CHASERS as f64);
    let figures = ours.counts.iter().chain([&overlap]).zip([0.15, 400.0, 0.0, 0.2]);
    let figure =
        |(&(name, figure), most)| Finding::new(format!("horde: {name}"), figure, Target::AtMost(most), "".into());
    let speed = Finding::ratio("horde: times faster than box2d", [peer.mean(), ours.mean()], Target::AtLeast(3.0));
    let pile = Finding::ratio("horde: worst tick of a pile, in box2d's", [pile(), peer.mean()], Target::AtMost(1.0));
    [speed, pile].into_iter().chain(figures.map(figure)).collect()
}

/// The slowest tick of 1,000 that are spawned on one spot.
fn pile() -> f64 {
    let runs = in_turn(&[PLAIN], 3, |&(name, new)| {
        let (mut engine, mut ticks) = (new(&Level::space()), Vec::new());
        let mut chasers = Vec::from_iter((0..1000).map(|_| Chaser { pos: [500.0; 2], vel: [0.0; 2], radius: 7.0 }));
        (0..300).try_for_each(|_| timed(Clock::Thread, &mut ticks, || engine.chase(&mut chasers)))?;
        Some(Run { name, ticks, counts: Vec::new() })
    });
    runs[0].worst()
}

pub fn growth() -> Vec<Finding> {
    let mut hordes = [10 * CHASERS, CHASERS].map(|count| Horde::settled(PLAIN, count));
    // The first ticks of each turn only win the cache back from the other horde.
    let turn = |horde: &mut Horde| horde.play(5, Clock::Thread)[2..].iter().sum::<f64>() / 3.0;
    let times = middle((0..21).map(|_| hordes.each_mut().map(turn)));
    vec![Finding::ratio("horde-growth: 50,000 over 5,000", times, Target::AtMost(12.0))]
}
