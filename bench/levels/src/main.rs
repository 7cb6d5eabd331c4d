//! Times loading a 2,000 × 2,000 map into a world, beside the `tiled` crate only parsing the same bytes.
//!
//! Exits 1 if hitwell is not the faster, or if its time or memory grows faster than the map.

mod heap;
mod maps;

use cpu_time::ThreadTime;
use hitwell::World;
use hitwell_levels::{Map, Options};
use maps::{Encoding, Terrain};
use std::io::{self, Cursor};
use std::path::Path;
use std::process::ExitCode;

const SIDE: usize = 2000;
const ROUNDS: usize = 9;
/// Four times the cells may take this many times the time and memory. The margin is for caches.
const MOST_GROWTH: f64 = 6.0;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    peak_bytes: usize,
}

/// The time is this thread's alone, so that other programs on the machine count for little.
fn measure<T>(work: impl FnOnce() -> T) -> (Cost, T) {
    let (before, start) = (heap::restart_peak(), ThreadTime::now());
    let result = work();
    (Cost { seconds: start.elapsed().as_secs_f64(), peak_bytes: heap::peak() - before }, result)
}

fn load(map: &maps::Map) -> Cost {
    let options = Options::new().solid("layer:Ground").one_way("class:Plank").sensor("class:Water");
    let mut world = World::new();
    let mut files = |_: &Path| Ok(map.text.clone().into_bytes());
    let (cost, loaded) =
        measure(|| Map::load_with(&mut world, "map.tmx", &options, &mut files).expect("hitwell loads it"));
    assert_eq!(loaded.picks().iter().map(|pick| pick.cells()).sum::<u64>(), map.filled);
    cost
}

fn parse(map: &maps::Map) -> Cost {
    let bytes: std::sync::Arc<[u8]> = map.text.as_bytes().into();
    let mut loader = tiled::Loader::with_reader(move |_: &Path| io::Result::Ok(Cursor::new(bytes.clone())));
    let (cost, parsed) = measure(|| loader.load_tmx_map("map.tmx").expect("tiled parses it"));
    assert_eq!(parsed.layers().len(), 1);
    cost
}

fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs[costs.len() / 2]
}

fn main() -> ExitCode {
    let seed = std::env::args().nth(1).map_or(1, |seed| seed.parse().expect("the argument is a seed"));
    println!(
        "terrain  data    file MB  hitwell ms  tiled ms  times faster  hitwell MB  tiled MB  growth: time  memory"
    );
    let mut is_short = false;
    for terrain in [Terrain::Caves, Terrain::Noise] {
        for encoding in [Encoding::Csv, Encoding::Base64, Encoding::Zlib] {
            let [map, quarter] = [SIDE, SIDE / 2].map(|side| maps::make(side, terrain, encoding, seed));
            let rounds: Vec<[Cost; 3]> = (0..ROUNDS).map(|_| [load(&map), parse(&map), load(&quarter)]).collect();
            let [ours, theirs, small] =
                [0, 1, 2].map(|which| median(rounds.iter().map(|round| round[which]).collect()));
            let ratio = theirs.seconds / ours.seconds;
            let growth = [ours.seconds / small.seconds, ours.peak_bytes as f64 / small.peak_bytes as f64];
            let is_met = ratio > 1.0 && growth.iter().all(|growth| *growth <= MOST_GROWTH);
            is_short |= !is_met;
            println!(
                "{:<8} {:<7} {:>7.1} {:>11.1} {:>9.1} {ratio:>13.2} {:>11.1} {:>9.1} {:>13.1} {:>7.1}{}",
                format!("{terrain:?}"),
                format!("{encoding:?}"),
                map.text.len() as f64 / 1e6,
                ours.seconds * 1e3,
                theirs.seconds * 1e3,
                ours.peak_bytes as f64 / 1e6,
                theirs.peak_bytes as f64 / 1e6,
                growth[0],
                growth[1],
                if is_met { "" } else { "  SHORT" },
            );
        }
    }
    ExitCode::from(u8::from(is_short))
}
