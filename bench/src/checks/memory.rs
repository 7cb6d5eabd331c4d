//! Peak resident memory, each figure from a process of its own. Linux only.

use super::builds::figures_from;
use crate::clock::Clock;
use crate::contenders::hitwell::Hitwell;
use crate::finding::{Finding, Target};
use crate::race;
use crate::workloads::Scene;
use hitwell::{Actor, Collider, Tiles, World};

pub fn memory() -> Vec<Finding> {
    let this = std::env::current_exe().expect("a path to this program");
    let each = |what: &str, most: f64| {
        let bytes = figures_from(&this, &["--bytes-each", what])[0];
        Finding::new(format!("memory: bytes a {what}"), bytes, Target::AtMost(most), "at the peak".into())
    };
    vec![each("collider", 300.0), each("tile", 2.0)]
}

fn resident(field: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("Linux");
    let line = status.lines().find_map(|line| line.strip_prefix(field)).expect("a known field");
    1024.0 * line.trim().trim_end_matches(" kB").parse::<f64>().expect("a number")
}

/// For a collider of swarm-100k, or a cell of a 4,000 × 4,000 grid.
pub fn bytes_each(what: &str) -> f64 {
    let mut scene = Scene::swarm_of(if what == "tile" { 0 } else { 100_000 });
    let before = resident("VmRSS:");
    let count = if what == "tile" {
        let tiles = Tiles::from_fn([16.0; 2], [4000; 2], |[x, y]| if (x * 7 + y * 3) % 5 < 2 { '#' } else { '.' });
        World::new().spawn(Actor::fixed([0.0; 2]).with(Collider::tiles(tiles))).expect("a good grid");
        4000 * 4000
    } else {
        let mut contender = Hitwell::<1>::new(&scene);
        race::overlaps("hitwell", &mut scene, &mut contender, Clock::Thread);
        scene.bodies.len()
    };
    (resident("VmHWM:") - before) / count as f64
}
