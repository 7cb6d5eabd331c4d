//! Times a frame of 10,000 moving circles through the Bevy plugin, beside the bare library and Avian's sensors.
//!
//! All get the same motion, and must report the same overlaps. Each takes its turn in every round, on one thread. It
//! exits with 1 if a target is missed.

mod contenders;
mod swarm;

use contenders::{Contender, Motion};
use std::process::ExitCode;

const ROUNDS: usize = 15;
const FRAMES: u32 = 20;
const SPRITES: usize = 100_000;

/// Avian tests shapes in another way, so a pair that only grazes may count for one and not the other.
const BEGINS_MAY_DIFFER: f64 = 0.01;

/// For each, the microseconds of a frame in its best round, and how many overlaps began in all.
fn race<const N: usize>(mut contenders: [Contender; N]) -> [(f64, usize); N] {
    let mut results = [(f64::INFINITY, 0); N];
    for _ in 0..ROUNDS {
        for (frame, (best, begins)) in contenders.iter_mut().zip(&mut results) {
            let (time, heard) = (0..FRAMES).map(|_| frame()).fold((0.0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            (*best, *begins) = (best.min(time / f64::from(FRAMES)), *begins + heard);
        }
    }
    results
}

fn main() -> ExitCode {
    let mut holds = true;
    println!("| 10,000 circles | Library | Plugin | Times the library | Avian | Times as fast |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for (name, motion, spacing) in [
        ("`Transform` written, sparse", Motion::Placed, 100.0),
        ("`Transform` written, dense", Motion::Placed, 30.0),
        ("`Mover::move_by`, sparse", Motion::Swept, 100.0),
        ("`Mover::move_by`, dense", Motion::Swept, 30.0),
    ] {
        let swarm = swarm::Swarm::new(spacing);
        let [(library, expected), (plugin, begins), (avian, avian_begins)] = race([
            contenders::library(&swarm, motion),
            contenders::plugin(&swarm, motion, 0),
            contenders::avian(&swarm),
        ]);
        assert_eq!(begins, expected, "the plugin and the library disagree");
        // A sweep also hears of what it passes on the way.
        let differs = (avian_begins as f64 / expected as f64 - 1.0).abs() > BEGINS_MAY_DIFFER;
        assert!(motion == Motion::Swept || !differs, "Avian had {avian_begins} overlaps begin, not {expected}");
        let (cost, lead) = (plugin / library, avian / plugin);
        println!("| {name} | {library:.0} µs | {plugin:.0} µs | {cost:.1} | {avian:.0} µs | {lead:.1} |");
        // Avian's circles are only ever placed, which is less work than a sweep.
        holds &= cost <= 3.0 && (lead >= 5.0 || motion == Motion::Swept);
    }

    let swarm = swarm::Swarm::new(100.0);
    let [(alone, _), (among, _)] =
        race([0, SPRITES].map(|sprites| contenders::plugin(&swarm, Motion::Placed, sprites)));
    println!(
        "\n{SPRITES} moving entities with no collider change the first row's time by {:+.0}%.",
        (among / alone - 1.0) * 100.0
    );
    ExitCode::from(u8::from(!holds || among > 1.1 * alone))
}
