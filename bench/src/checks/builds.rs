//! The same work in other units, and in other builds of this program.

use super::WORKLOADS;
use crate::clock::{Clock, fastest, middle, on_one_core};
use crate::contenders::hitwell::Hitwell;
use crate::finding::{Finding, Target};
use crate::race::alone;
use crate::workloads::Scene;
use hitwell::Filter;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROUNDS: usize = 21;
const NATIVE: &str = "-C target-cpu=native";

/// Builds this program without the peers, in a folder of its own.
fn build(name: &str, rustflags: &str, features: &str) -> PathBuf {
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = home.join("target").join(name);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--no-default-features", "--features", features, "--target-dir"]);
    let status = cargo.arg(&folder).env("RUSTFLAGS", rustflags).current_dir(home).status();
    assert!(status.is_ok_and(|status| status.success()), "the {name} build failed");
    folder.join("release").join(env!("CARGO_PKG_NAME"))
}

/// The numbers that a run of this program starts by printing.
pub fn figures_from(program: &Path, args: &[&str]) -> Vec<f64> {
    let output = Command::new(program).args(args).env("BENCH_ROUNDS", "1").output().expect("the program runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).split_whitespace().map_while(|word| word.parse().ok()).collect()
}

fn compare(what: &str, programs: [&Path; 2], args: [&str; 2], target: Target) -> Finding {
    let time = |nth: usize| figures_from(programs[nth], &args)[0];
    // Each goes both first and second.
    let round = |_| {
        let [first, second, third, fourth] = [0, 1, 1, 0].map(time);
        [first.min(fourth), second.min(third)]
    };
    let times = middle((0..ROUNDS).map(round));
    Finding::ratio(format!("{what}: {}", args[1]), times, target)
}

pub fn metres() -> Vec<Finding> {
    let each = WORKLOADS.map(|(workload, _)| {
        let round = |_| [true, false].map(|in_metres| alone(workload, in_metres, 1, Clock::Thread).mean());
        Finding::ratio(format!("metres over pixels: {workload}"), middle((0..ROUNDS).map(round)), Target::AtMost(1.2))
    });
    each.into()
}

pub fn portable() -> Vec<Finding> {
    let programs = [&*build("portable", "", ""), &*build("native", NATIVE, "")];
    let each = |(name, _)| compare("portable over native", programs, ["--alone", name], Target::AtMost(1.2));
    on_one_core(|| WORKLOADS.map(each)).into()
}

pub fn parallel() -> Vec<Finding> {
    let programs = [&*build("parallel", NATIVE, "parallel"), &*build("native", NATIVE, "")];
    // A small world takes the same path in both builds. Its target only leaves room for noise.
    let targets = [
        ("swarm-100k", 0.9),
        ("ray-batch", 0.9),
        ("horde", 0.65),
        ("hills-together", 0.65),
        ("swarm-10k", 1.05),
        ("swarm-1k", 1.05),
        ("idle", 1.05),
    ];
    targets.map(|(name, most)| compare("threads over one", programs, ["--wall", name], Target::AtMost(most))).into()
}

/// The `rays` workload in one call.
pub fn ray_batch(clock: Clock) -> f64 {
    let mut scene = Scene::new("rays").expect("a known workload");
    let rays: Vec<_> = scene.rays().iter().map(|ray| (ray.origin, ray.end())).collect();
    let world = Hitwell::<1>::new(&scene).world;
    fastest(5, || [clock.time(|| world.rays(rays.iter().copied(), Filter::new()))])[0]
}
