//! Runs contenders on a workload, in turn, and keeps figures that they should agree on.

use crate::clock::Clock;
use crate::contenders::{Contender, Entry, Events, hitwell};
use crate::games;
use crate::workloads::Scene;

/// How one contender did.
pub struct Run {
    pub name: &'static str,
    pub ticks: Vec<f64>,
    pub counts: Vec<(&'static str, f64)>,
}

impl Run {
    pub fn mean(&self) -> f64 {
        self.ticks.iter().sum::<f64>() / self.ticks.len() as f64
    }

    pub fn worst(&self) -> f64 {
        self.ticks.iter().copied().fold(0.0, f64::max)
    }
}

/// Every round replays the same ticks on a fresh world. Each tick counts at its fastest over the rounds, which drops
/// noise but keeps periodic work such as rebuilds. Contenders that sit the workload out are left out.
pub fn in_turn<E>(entries: &[E], rounds: usize, play: impl Fn(&E) -> Option<Run>) -> Vec<Run> {
    let mut best: Vec<Option<Run>> = entries.iter().map(|_| None).collect();
    for _ in 0..rounds {
        for (entry, best) in entries.iter().zip(&mut best) {
            match (best, play(entry)) {
                (Some(best), Some(run)) => best.ticks.iter_mut().zip(run.ticks).for_each(|(b, t)| *b = b.min(t)),
                (best, run) => *best = run,
            }
        }
    }
    best.into_iter().flatten().collect()
}

/// For the workloads of boxes and circles.
pub fn race(workload: &str, entries: &[Entry], rounds: usize, clock: Clock) -> Vec<Run> {
    in_turn(entries, rounds, |&(name, new)| {
        let mut scene = Scene::new(workload).expect("a known workload");
        let contender = &mut *new(&scene)?;
        match workload {
            "rays" | "rays-rubble" => rays(name, &mut scene, contender, clock),
            "walkers" => walkers(name, &mut scene, contender, clock),
            "auras" => auras(name, &mut scene, contender, clock),
            _ => Some(overlaps(name, &mut scene, contender, clock)),
        }
    })
}

/// hitwell's run on any workload.
pub fn alone(workload: &str, in_metres: bool, rounds: usize, clock: Clock) -> Run {
    let mut runs = match games::NAMES.contains(&workload) {
        true => games::race(workload, &[if in_metres { games::METRES } else { games::PLAIN }], rounds, clock),
        false => race(workload, &[if in_metres { hitwell::METRES } else { hitwell::PLAIN }], rounds, clock),
    };
    runs.pop().expect("hitwell plays every workload")
}

/// `pairs` is the count after the last tick. `begins` and `ends` are totals over the measured ticks.
pub fn overlaps(name: &'static str, s: &mut Scene, c: &mut dyn Contender, clock: Clock) -> Run {
    let (warm_up, measured) = if s.movers >= 100_000 { (16, 32) } else { (20, 100) };
    let (mut events, mut ticks) = (Events::default(), Vec::new());
    let (mut pairs, mut begins, mut ends) = (0.0, 0.0, 0.0);
    for tick in 0..warm_up + measured {
        if tick > 0 {
            s.step();
        }
        events.begins.clear();
        events.ends.clear();
        let time = clock.time(|| c.tick(s, &mut events));
        pairs += events.begins.len() as f64 - events.ends.len() as f64;
        if tick >= warm_up {
            ticks.push(time);
            begins += events.begins.len() as f64;
            ends += events.ends.len() as f64;
        }
    }
    Run { name, ticks, counts: vec![("pairs", pairs), ("begins", begins), ("ends", ends)] }
}

/// A tick of overlaps, and then a region and a nearest query at each of many points.
fn auras(name: &'static str, s: &mut Scene, c: &mut dyn Contender, clock: Clock) -> Option<Run> {
    let (mut ticks, mut hits, mut distance) = (Vec::new(), 0, 0.0);
    for _ in 0..120 {
        s.step();
        let (points, mut found) = (s.watchers(), None);
        ticks.push(clock.time(|| {
            c.tick(s, &mut Events::default());
            found = c.look(s, &points);
        }));
        (hits, distance) = (hits + found?.0, distance + found?.1);
    }
    Some(Run { name, ticks: ticks.split_off(20), counts: vec![("hits", hits as f64), ("total distance", distance)] })
}

fn rays(name: &'static str, s: &mut Scene, c: &mut dyn Contender, clock: Clock) -> Option<Run> {
    let (rays, mut hits) = (s.rays(), Vec::new());
    c.tick(s, &mut Events::default());
    c.cast_rays(s, &rays, &mut hits).then_some(())?;
    let mut tick = || {
        hits.clear();
        clock.time(|| c.cast_rays(s, &rays, &mut hits))
    };
    let ticks = vec![tick(), tick()];
    let mean = hits.iter().copied().map(f64::from).sum::<f64>() / hits.len() as f64;
    Some(Run { name, ticks, counts: vec![("hits", hits.len() as f64), ("mean distance", mean)] })
}

/// `progress` is the horizontal distance covered over the distance asked for.
fn walkers(name: &'static str, s: &mut Scene, c: &mut dyn Contender, clock: Clock) -> Option<Run> {
    let (mut walkers, mut ticks) = (s.walkers(), Vec::new());
    c.tick(s, &mut Events::default());
    c.walk(&mut []).then_some(())?;
    let (mut asked, mut covered) = (0.0, 0.0);
    for tick in 0..120 {
        walkers.iter_mut().enumerate().for_each(|(i, w)| w.think(i, tick));
        let before: Vec<f32> = walkers.iter().map(|w| w.pos[0]).collect();
        ticks.push(clock.time(|| c.walk(&mut walkers)));
        for (w, x) in walkers.iter().zip(before) {
            asked += f64::from(w.vel[0].abs());
            covered += f64::from((w.pos[0] - x).abs());
        }
    }
    let sunk = walkers.iter().filter(|w| w.pos[1] < 11.0).count();
    Some(Run { name, ticks: ticks.split_off(20), counts: vec![("sunk", sunk as f64), ("progress", covered / asked)] })
}
