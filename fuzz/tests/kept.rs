//! Runs the inputs in `kept/`: those that once showed a fault, and those that the fuzzer starts from.

use hitwell_fuzz::{calls, level, saved, scene};
use std::fs;
use std::path::Path;

fn run(target: &str, check: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("kept").join(target);
    let inputs: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        let bytes = fs::read(&input).unwrap();
        assert!(std::panic::catch_unwind(|| check(&bytes)).is_ok(), "{}", input.display());
    }
}

#[test]
fn scenes() {
    run("scene", scene::check);
}

#[test]
fn saved_worlds() {
    run("saved", saved::check);
}

#[test]
fn tiled_levels() {
    run("tiled", level::check);
}

#[test]
fn ldtk_levels() {
    run("ldtk", level::check);
}

#[test]
fn sequences_of_calls() {
    run("calls", calls::check);
}
