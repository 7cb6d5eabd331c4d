//! Times hitwell beside its peers, and exits with 1 where it is short of a target.

// The workloads also describe what only the peers need to be told.
#![cfg_attr(not(feature = "peers"), allow(dead_code))]

#[cfg(feature = "peers")]
mod chart;
mod checks;
mod clock;
mod contenders;
mod finding;
mod race;
mod workloads;

use checks::{OTHERS, WORKLOADS};
use clock::Clock;
use contenders::Entry;
use contenders::hitwell::{METRES, PLAIN, SPINNING, SWEPT};
use finding::Finding;
use std::process::ExitCode;

const USAGE: &str = "\
usage: cargo run --release -- [NAME...]       check the targets: all, or those named
       cargo run --release -- --chart FILE    race every peer, print the table and draw it as SVG
       cargo run --release -- --alone NAME    time hitwell alone on a workload, for a profiler
       cargo run --release -- --metres NAME   the same, with the scene in metres";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let known: Vec<&str> = WORKLOADS.iter().map(|known| known.0).chain(OTHERS.iter().map(|known| known.0)).collect();
    let understood = match args[..] {
        ["--alone", name] => alone(name, PLAIN, Clock::Thread),
        ["--metres", name] => alone(name, METRES, Clock::Thread),
        ["--wall", name] => alone(name, PLAIN, Clock::Wall),
        ["--bytes-each", what] => Some(checks::memory::bytes_each(what).to_string()),
        ["--swarm", work, count] => {
            let times = count.parse().ok().and_then(|count| checks::scaling::on_swarm(work, count));
            times.map(|times| times.iter().map(|time| format!("{time} ")).collect())
        }
        #[cfg(feature = "peers")]
        ["--chart", file] => {
            let rows = WORKLOADS.map(|(name, _)| chart::Row::new(name, &checks::peers::runs(name, PLAIN, true)));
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

fn alone(name: &str, entry: Entry, clock: Clock) -> Option<String> {
    let (workload, entry) = match name {
        "ray-batch" => return Some(checks::builds::ray_batch(clock).to_string()),
        "spinning" => ("swarm-10k", SPINNING),
        "swept" => ("bullets", SWEPT),
        _ => (WORKLOADS.iter().find(|known| known.0 == name)?.0, entry),
    };
    let rounds = std::env::var("BENCH_ROUNDS").map_or(Some(5), |rounds| rounds.parse().ok())?;
    let run = race::race(workload, &[entry], rounds, clock).pop()?;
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
        return checks::peers::judge(name, target, &checks::peers::runs(name, PLAIN, false));
    }
    OTHERS.iter().find(|known| known.0 == name).expect("a build with the peers").1()
}
