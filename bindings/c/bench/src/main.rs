//! `cargo run --release --package hitwell-c-bench -- [WORKLOAD...]` plays the main benchmark's workloads from C++ and
//! from Rust in turn, on one build of the library. It exits with 1 where C++ is too slow, or gets other answers.

// The workloads, the clock and the Rust contender are the main benchmark's own files, of which only some is used here.
#![allow(dead_code, unexpected_cfgs)]

#[path = "../../../../bench/src/clock.rs"]
mod clock;
#[path = "../../../../bench/src/contenders/mod.rs"]
mod contenders;
mod cpp;
#[path = "../../../../bench/src/finding.rs"]
mod finding;
#[path = "../../../../bench/src/games/mod.rs"]
mod games;
#[path = "../../../../bench/src/race.rs"]
mod race;
#[path = "../../../../bench/src/workloads.rs"]
mod workloads;

use clock::Clock;
use finding::{Finding, Target};
use games::horde::Chaser;
use games::level::Level;
use race::Run;
use std::process::ExitCode;

const ROUNDS: usize = 9;
const WORKLOADS: &str = "swarm-1k swarm-10k swarm-100k level mixed bullets clustered idle churn jumpy steering auras rays \
                         walkers hills slopes sight tile-sight shots horde";

fn main() -> ExitCode {
    let (asked, known): (Vec<_>, Vec<_>) = (std::env::args().skip(1).collect(), WORKLOADS.split(' ').collect());
    if let Some(name) = asked.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("there is no workload {name}. There are: {WORKLOADS}");
        return ExitCode::from(2);
    }
    let mut holds = true;
    for name in known.into_iter().filter(|name| asked.is_empty() || asked.iter().any(|asked| asked == name)) {
        let on_levels = [cpp::ON_LEVELS, games::PLAIN];
        let runs = clock::on_one_core(|| match name {
            "horde" => race::in_turn(&on_levels, ROUNDS, |entry| Some(horde(entry))),
            _ if games::NAMES.contains(&name) => games::race(name, &on_levels, ROUNDS, Clock::Thread),
            _ => race::race(name, &[cpp::ON_SCENES, contenders::hitwell::PLAIN], ROUNDS, Clock::Thread),
        });
        assert_eq!(runs[0].counts, runs[1].counts, "C++ and Rust disagree on {name}");
        let finding =
            Finding::ratio(format!("{name}: C++ over Rust"), [runs[0].mean(), runs[1].mean()], Target::AtMost(1.2));
        println!("{finding}");
        holds &= finding.holds();
    }
    ExitCode::from(u8::from(!holds))
}

/// 5,000 circles that pack round a point.
fn horde(&(name, new): &games::Entry) -> Run {
    let (rng, mut engine) = (&mut workloads::Rng::seeded(), new(&Level::space()));
    let chaser =
        |_| Chaser { pos: [0; 2].map(|_| rng.range(-600.0, 600.0)), vel: [0.0; 2], radius: rng.range(6.0, 8.0) };
    let mut chasers: Vec<Chaser> = (0..5_000).map(chaser).collect();
    let tick = |_| {
        for Chaser { pos, vel, .. } in &mut chasers {
            *vel = pos.map(|part| -part / pos[0].hypot(pos[1]).max(1.0));
        }
        Clock::Thread.time(|| engine.chase(&mut chasers))
    };
    let ticks = Vec::from_iter((0..200).map(tick)).split_off(100);
    Run { name, ticks, counts: vec![("sum of x", chasers.iter().map(|chaser| f64::from(chaser.pos[0])).sum())] }
}
