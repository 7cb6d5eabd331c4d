//! hitwell beside the other libraries. A fast wrong answer does not count.

use crate::clock::Clock;
use crate::contenders::{Entry, hitwell, peers};
use crate::finding::{Finding, Target};
use crate::games;
use crate::race::{Run, race};

const ROUNDS: usize = 5;
/// How many times faster than the peer's worst tick the worst tick of a swarm must be. Others must only be no slower.
const WORST_SWARM_TICK: f64 = 2.0;

/// hitwell's run, then those of the peers that are ever the fastest. With `all`, the others follow, for one round.
pub fn runs(workload: &str, all: bool) -> Vec<Run> {
    match games::NAMES.contains(&workload) {
        true => games::race(workload, &[&[games::PLAIN], games::PEERS].concat(), ROUNDS, Clock::Thread),
        false => runs_of(workload, hitwell::PLAIN, all),
    }
}

fn runs_of(workload: &str, ours: Entry, all: bool) -> Vec<Run> {
    let fastest: &[&str] = match workload {
        "walkers" => &["box2d/sensor-teleport", "rapier/16px"],
        "jumpy" => &["broccoli"],
        _ => &["parry-inline", "broccoli"],
    };
    let (fast, slow): (Vec<Entry>, Vec<Entry>) =
        peers::ALL.iter().partition(|(name, _)| fastest.iter().any(|start| name.starts_with(start)));
    let mut runs = race(workload, &[&[ours], &fast[..]].concat(), ROUNDS, Clock::Thread);
    // Those that keep a tree take minutes over jumpy.
    if all && workload != "jumpy" {
        runs.extend(race(workload, &slow, 1, Clock::Thread));
    }
    runs
}

pub fn judge(workload: &str, target: f64, runs: &[Run]) -> Vec<Finding> {
    let (ours, peer) = (&runs[0], fastest_peer(runs));
    let worst = Target::AtLeast(if workload.starts_with("swarm") { WORST_SWARM_TICK } else { 1.0 });
    let mut findings = vec![
        faster(workload, runs, target),
        Finding::ratio(format!("{workload}: worst tick, times faster"), [peer.worst(), ours.worst()], worst),
    ];
    // Far from the origin the tolerance admits a few more pairs.
    let share = if workload == "clustered" { 0.06 } else { 0.01 };
    for (&(count, ours), &(_, theirs)) in ours.counts.iter().zip(&peer.counts) {
        let (off, target) = match count {
            "sunk" => (ours, Target::AtMost(0.0)),
            "progress" => (theirs.min(1.0) - ours, Target::AtMost(0.01)),
            _ => ((ours - theirs).abs(), Target::AtMost(share * theirs + 2.0)),
        };
        let finding =
            Finding::new(format!("{workload}: {count} wrong by"), off, target, format!("{ours} for {theirs}"));
        findings.extend(Some(finding).filter(|finding| !finding.holds()));
    }
    findings
}

fn fastest_peer(runs: &[Run]) -> &Run {
    runs[1..].iter().min_by(|a, b| a.mean().total_cmp(&b.mean())).expect("a peer for every workload")
}

fn faster(workload: &str, runs: &[Run], target: f64) -> Finding {
    let peer = fastest_peer(runs);
    let what = format!("{workload}: times faster than {}", peer.name);
    Finding::ratio(what, [peer.mean(), runs[0].mean()], Target::AtLeast(target))
}

/// 10,000 polygons and capsules, all moving and turning.
pub fn spinning() -> Vec<Finding> {
    judge("spinning", 2.0, &race("swarm-10k", &[&[hitwell::SPINNING], peers::SPINNING].concat(), ROUNDS, Clock::Thread))
}

/// 20,000 bullets swept along their paths, beside peers that only place them.
pub fn swept() -> Vec<Finding> {
    vec![faster("swept", &runs_of("bullets", hitwell::SWEPT, false), 1.0)]
}
