//! Times hitwell beside its peers, and exits with 1 where it is short of a target.

// The workloads also describe what only the peers need to be told.
#![cfg_attr(not(feature = "peers"), allow(dead_code))]

#[cfg(feature = "peers")]
mod chart;
mod checks;
mod clock;
mod contenders;
mod finding;
mod games;
mod race;
mod workloads;

use checks::{OTHERS, WORKLOADS};
use clock::Clock;
use contenders::hitwell::{SPINNING, SWEPT};
use finding::Finding;
use std::process::ExitCode;

const USAGE: &str = "\
usage: cargo run --release -- [NAME...]       check the targets: all, or those named
       cargo run --release -- --chart FILE    race every peer, print the table and draw it as SVG
       cargo run --release -- --alone NAME    time hitwell alone on a workload, for a profiler
       cargo run --release -- --metres NAME   the same, with the scene in metres: every workload has one";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let known: Vec<&str> = WORKLOADS.iter().map(|known| known.0).chain(OTHERS.iter().map(|known| known.0)).collect();
    let understood = match args[..] {
        ["--alone", name] => alone(name, false, Clock::Thread),
        ["--metres", name] if WORKLOADS.iter().any(|known| known.0 == name) => alone(name, true, Clock::Thread),
        ["--metres", name] => {
            eprintln!("{name} has no scene in metres. These do: {}", WORKLOADS.map(|known| known.0).join(" "));
            return ExitCode::from(2);
        }
        ["--wall", name] => alone(name, false, Clock::Wall),
        ["--bytes-each", what] => Some(checks::memory::bytes_each(what).to_string()),
        ["--swarms", work, worlds, count] => {
            let sizes = worlds.parse().ok().zip(count.parse().ok());
            let times = sizes.and_then(|(worlds, count)| checks::scaling::on_swarms(work, worlds, count));
            times.map(|times| times.iter().map(|time| format!("{time} ")).collect())
        }
        #[cfg(feature = "peers")]
        ["--chart", file] => {
            let rows = WORKLOADS.map(|(name, _)| chart::Row::new(name, &checks::peers::runs(name, true)));
            if let Err(error) = std::fs::write(file, chart::svg(&rows)) {
                eprintln!("cannot write {file}: {error}");
            }
            Some(chart::table(&rows))
        }
        [] => return check(&known),
        _ if args.iter().all(|name| known.contains(name)) => return check(&args),
        _ => None,
    };
    let Some(text) = understood else {
        eprintln!("{USAGE}\nnames: {}", known.join(" "));
        return ExitCode::from(2);
    };
    println!("{text}");
    ExitCode::SUCCESS
}

fn alone(name: &str, in_metres: bool, clock: Clock) -> Option<String> {
    let rounds = std::env::var("BENCH_ROUNDS").map_or(Some(5), |rounds| rounds.parse().ok().filter(|&it| it > 0))?;
    let run = match name {
        "ray-batch" => return Some(checks::builds::ray_batch(clock).to_string()),
        "horde" => return Some(games::horde::alone(clock).to_string()),
        "hills-together" => return Some(games::together::hills(true, clock).to_string()),
        "spinning" => race::race("swarm-10k", &[SPINNING], rounds, clock).pop()?,
        "swept" => race::race("bullets", &[SWEPT], rounds, clock).pop()?,
        _ => race::alone(WORKLOADS.iter().find(|known| known.0 == name)?.0, in_metres, rounds, clock),
    };
    Some(format!("{:.5} ms a tick, {:.5} at worst, {:?}", run.mean(), run.worst(), run.counts))
}

fn check(names: &[&str]) -> ExitCode {
    let mut short = 0;
    for finding in names.iter().flat_map(|name| findings(name)) {
        println!("{finding}");
        short += usize::from(!finding.holds());
    }
    println!("{}", if short == 0 { "every target met".into() } else { format!("{short} short of the target") });
    ExitCode::from(u8::from(short > 0))
}

fn findings(name: &str) -> Vec<Finding> {
    #[cfg(feature = "peers")]
    if let Some(&(_, target)) = WORKLOADS.iter().find(|known| known.0 == name) {
        return checks::peers::judge(name, target, &checks::peers::runs(name, false));
    }
    OTHERS.iter().find(|known| known.0 == name).expect("a build with the peers").1()
}
