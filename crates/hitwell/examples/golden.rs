//! Prints the hash of the long scenario, with the vector instructions and the threads that it ran on.
//!
//! `.ci/determinism` runs this in each build and on each target. To try a machine of your own, compare the hash with
//! `tests/replay/golden.txt`.

#[path = "../tests/replay/calls.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod calls;
#[path = "../tests/replay/scenario.rs"]
mod scenario;

fn main() {
    let hash = golden();
    let threads = std::fs::read_dir("/proc/self/task").map_or("unknown".into(), |tasks| tasks.count().to_string());
    println!("{hash:016x} vectors={} threads={threads}", vectors());
}

/// The widest that the processor has, of those that the library uses.
fn vectors() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    return if is_x86_feature_detected!("avx2") { "AVX2" } else { "SSE2" };
    #[cfg(not(target_arch = "x86_64"))]
    if cfg!(target_feature = "neon") { "NEON" } else { "other" }
}

/// WebAssembly has nowhere to print, so its host calls this.
#[allow(unsafe_code, reason = "nothing else in the program has this name")]
#[unsafe(no_mangle)]
extern "C" fn golden() -> u64 {
    scenario::run()
}
