//! Runs contenders on a workload, in turn, and keeps figures that they should agree on.

use crate::clock::Clock;
use crate::contenders::{Contender, Entry, Events};
use crate::workloads::Scene;

/// How one contender did.
pub struct Run {
    pub name: &'static str,
    ticks: Vec<f64>,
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
pub fn race(workload: &str, entries: &[Entry], rounds: usize, clock: Clock) -> Vec<Run> {
    let mut best: Vec<Option<Run>> = entries.iter().map(|_| None).collect();
    for _ in 0..rounds {
        for (&(name, new), best) in entries.iter().zip(&mut best) {
            let mut scene = Scene::new(workload).expect("a known workload");
            let run = new(&scene).and_then(|mut contender| match workload {
                "rays" | "rays-rubble" => rays(name, &mut scene, &mut *contender, clock),
                "walkers" => walkers(name, &mut scene, &mut *contender, clock),
                _ => Some(overlaps(name, &mut scene, &mut *contender, clock)),
            });
            match (best, run) {
                (Some(best), Some(run)) => best.ticks.iter_mut().zip(run.ticks).for_each(|(b, t)| *b = b.min(t)),
                (best, run) => *best = run,
            }
        }
    }
    best.into_iter().flatten().collect()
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
