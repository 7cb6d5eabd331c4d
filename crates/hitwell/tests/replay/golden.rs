//! The one hash of the long scenario. `.ci/determinism` holds other builds and targets to the same file.

#[test]
fn the_scenario_has_its_golden_hash() {
    assert_eq!(
        format!("{:016x}", crate::scenario::run()),
        include_str!("golden.txt").trim(),
        "results have changed: if that is meant, run `.ci/determinism --bless`"
    );
}
