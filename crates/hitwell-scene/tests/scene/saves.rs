//! Saved worlds in files: their names come back, and a bad file is refused by name.

use hitwell::{Actor, Collider, Snapshot, World};
use hitwell_scene::Run;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

/// Saved by the first release, and never made again: `мяч` overlapped `coin`, which has since been despawned.
const KEPT: &[u8] = include_bytes!("../kept/version-1.world");
const RESTORE: &str = r#"{"op":"restore","file":"slot.world"}"#;
const SAVE: &str = r#"{"op":"save","file":"slot.world"}"#;

fn holding(bytes: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("slot.world"), bytes).unwrap();
    folder
}

fn problems_in(folder: impl AsRef<Path>, steps: &[&str]) -> Vec<String> {
    let scene = steps.concat();
    Run::new(scene.as_bytes()).folder(folder.as_ref()).filter_map(|reply| reply.problem().map(String::from)).collect()
}

#[test]
fn a_file_saved_by_the_first_release_brings_back_its_names_and_so_does_one_saved_over_it() {
    let checks = r#"
        {"op":"tick","expect":{"events":[{"type":"end","a":"coin/0","b":"мяч/球"}]}}
        {"op":"attach","actor":"мяч","collider":{"circle":1}}
        {"op":"point","at":[3,4],"expect":{"colliders":["мяч/2","мяч/球"]}}"#;
    let folder = holding(KEPT);
    assert_eq!(problems_in(&folder, &[RESTORE, SAVE, checks, RESTORE, checks]), [""; 0]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_world_saved_by_a_game_is_named_after_its_handles() {
    let mut world = World::new();
    world.spawn(Actor::mobile([3.0, 4.0]).tag(5).with(Collider::circle(1.0))).unwrap();
    let folder = holding(&world.save().with_extra(b"the game's own").to_bytes());
    let point = r#"{"op":"point","at":[3,4],"expect":{"colliders":["a0/c0"]}}"#;
    let hash = format!(r#"{{"op":"hash","expect":{{"hash":"{:016x}"}}}}"#, world.hash());
    let untagged = format!(r#"{{"op":"hash","tags":false,"expect":{{"hash":"{:016x}"}}}}"#, world.hash_without_tags());
    assert_ne!(world.hash_without_tags(), world.hash());
    assert_eq!(problems_in(&folder, &[RESTORE, point, &hash, &untagged]), [""; 0]);
}

#[test]
fn a_bad_file_is_refused_by_name_and_the_world_stays() {
    let mut altered = KEPT.to_vec();
    altered[40] ^= 1;
    for (bytes, cause) in [(&KEPT[..50], "cut short"), (&altered, "checksum"), (b"hello", "not a saved world")] {
        let steps = [r#"{"op":"spawn","actor":"a"}"#, RESTORE, r#"{"op":"get","actor":"a"}"#];
        let [problem] = &problems_in(holding(bytes), &steps)[..] else { panic!("{cause}") };
        assert!(problem.contains("cannot restore \"slot.world\"") && problem.contains(cause), "{problem}");
    }
}

#[test]
fn a_folder_is_not_saved_over() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("slot.world")).unwrap();
    assert_eq!(problems_in(&folder, &[SAVE]), ["file: cannot write \"slot.world\": it is a folder"]);
}

#[test]
fn a_scene_that_never_ticks_does_not_hoard_the_names_of_the_departed() {
    let shoot = r#"{"op":"repeat","times":70000,"steps":[{"op":"spawn","actor":"shot","colliders":[{"circle":1}]},
        {"op":"move","actor":"shot","by":[1,0]},{"op":"despawn","actor":"shot"}]}"#;
    let folder = holding(b"");
    assert_eq!(problems_in(&folder, &[shoot, shoot, SAVE]), [""; 0]);
    let saved = Snapshot::from_bytes(&fs::read(folder.path().join("slot.world")).unwrap()).unwrap();
    assert!(str::from_utf8(saved.extra()).unwrap().matches("shot/0").count() < 70_000);
}
