//! `hitwell run`: what it prints, where, and with what exit status.

use crate::{Folder, assert_has};
use std::fs;
use std::io::{BufRead, BufReader, Write};

const TICK: &str = r#"{"op":"tick"}"#;
const FAILING: &str = r#"{"op":"tick","expect":{"events":[{}]}}"#;
const BAD: &str = r#"{"op":"tock"}"#;

#[test]
fn with_no_arguments_it_tells_the_built_in_story() {
    let ran = Folder::with("").hitwell("");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    for heard in ["begin", "end"] {
        assert_eq!(ran.out.matches(&format!("crate/0 hears {heard}: overlap with player/0")).count(), 1);
        assert_eq!(ran.out.matches(&format!("player/0 hears {heard}: overlap with crate/0")).count(), 1);
    }
    assert_has(&ran.out, "push player out by (0, -30) to (120, 150)");
}

#[test]
fn a_step_is_told_from_its_keys_and_its_reply() {
    let scene = r#"{"op":"spawn","actor":"wall","kind":"fixed","at":[30,0],"colliders":[{"rect":[20,90]}]}
        {"op":"spawn","actor":"ball","colliders":[{"circle":5}]}
        {"op":"move","actor":"ball","mode":"stop","by":[50,0],"expect":{"wall":true}}
        {"op":"point","at":[0,99],"sensors":true}"#;
    let out = Folder::with(scene).hitwell("run scene.jsonl").out;
    assert_has(&out, "spawn wall at (30, 0), kind fixed\n");
    assert_has(&out, "move ball by (50, 0), mode stop: at (15, 0); ");
    assert_has(&out, "; wall; wall_hit wall/0, point (20, 0), ");
    assert_has(&out, "; hits wall/0, point (20, 0), normal (-1, 0)\n");
    assert_has(&out, "point at (0, 99), sensors: nothing\n");
}

#[test]
fn all_that_it_says_to_try_next_works() {
    let folder = Folder::with("");
    let out = folder.hitwell("run").out;
    for idea in out.split_once("Try next:\n").unwrap().1.lines() {
        let command = idea.trim().strip_prefix("hitwell ").unwrap().split('#').next().unwrap();
        let (arguments, into) = command.split_once('>').unwrap_or((command, "out.txt"));
        // A window needs a display, and `.ci/window` has one.
        let ran = folder.hitwell(if arguments.starts_with("play") { "play --help" } else { arguments });
        assert_eq!(ran.status, 0, "{idea}: {}", ran.err);
        fs::write(folder.path(into.trim()), ran.out).unwrap();
    }
    assert!(folder.path("scene.png").exists() && folder.path("scene.html").exists());
}

#[test]
fn a_failed_expectation_is_status_1_and_the_run_goes_on() {
    let ran = Folder::with(&format!("{FAILING}\n{TICK}")).hitwell("run scene.jsonl");
    assert_eq!(ran.status, 1);
    assert_has(&ran.out, "scene.jsonl:1: expectation failed: events: expected [{}], got []");
    assert_has(&ran.out, "2 steps, 2 ticks. 1 of 1 expectation failed, first on line 1.");
}

#[test]
fn a_bad_step_is_status_2_and_ends_the_run_unless_it_keeps_going() {
    let folder = Folder::with(&format!("{FAILING}\n{BAD}\n{TICK}"));
    for (flag, goes_on) in [("", false), ("--keep-going", true)] {
        let ran = folder.hitwell(&format!("run scene.jsonl {flag}"));
        assert_eq!(ran.status, 2);
        assert_eq!(ran.err, "scene.jsonl:2: unknown op \"tock\"; did you mean \"tick\"?\n");
        assert_eq!(ran.out.contains("tick 2"), goes_on);
    }
}

#[test]
fn json_is_one_object_a_step_and_nothing_else() {
    let folder = Folder::with(&format!("{TICK}\n\n{FAILING}\n{BAD}"));
    let lines = [
        r#"{"line":1,"events":[]}"#,
        r#"{"line":3,"events":[],"failed":"events: expected [{}], got [] (a list of 0, not 1)"}"#,
        r#"{"line":4,"error":"unknown op \"tock\"; did you mean \"tick\"?"}"#,
    ];
    let ran = folder.hitwell("run scene.jsonl --json");
    assert_eq!((ran.status, ran.out.lines().collect(), ran.err.as_str()), (2, lines.to_vec(), ""));
    assert_eq!(folder.hitwell("run scene.jsonl --json --quiet").out.lines().collect::<Vec<_>>(), lines[1..]);
}

#[test]
fn a_scene_that_cannot_be_opened_is_named() {
    for (file, message) in [("missing.jsonl", "cannot read missing.jsonl"), (".", "cannot read .")] {
        let ran = Folder::with("").hitwell(&format!("run {file}"));
        assert_eq!((ran.status, ran.out.as_str()), (2, ""));
        assert_has(&ran.err, message);
    }
}

#[test]
fn on_standard_input_each_step_is_answered_before_the_next_is_sent() {
    let folder = Folder::with("");
    let mut child = folder.command("run - --json --keep-going").spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, step) in (1..).zip([TICK, BAD, "nonsense", TICK]) {
        writeln!(input, "{step}").unwrap();
        assert_has(&output.next().unwrap().unwrap(), &format!("{{\"line\":{line},"));
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::with(&format!(r#"{{"op":"repeat","times":1e8,"steps":[{TICK}]}}"#));
    for arguments in ["run scene.jsonl", "run scene.jsonl --json"] {
        let mut child = folder.command(arguments).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_list_of_steps_on_one_line_runs_in_constant_memory() {
    let folder = Folder::with("");
    let mut child = folder.command("run - --json --quiet").spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    input.write_all(b"[").unwrap();
    let mut peak_after = |rounds: usize| -> u64 {
        let round =
            r#"{"op":"spawn","actor":"a","colliders":[{"circle":1}]},{"op":"despawn","actor":"a"},{"op":"tick"},"#;
        write!(input, "{}{FAILING},", round.repeat(rounds)).unwrap();
        assert_has(&output.next().unwrap().unwrap(), "failed");
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    };
    let (early, late) = (peak_after(5_000), peak_after(100_000));
    assert!(late < early + 512, "{early} KiB grew to {late} KiB");
    input.write_all(b"]").unwrap();
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_or_is_killed_halfway_leaves_the_old_file() {
    let crowd: String = (0..500).map(|nth| format!(r#"{{"op":"spawn","actor":"{nth}"}}"#)).collect();
    let folder = Folder::with(&(crowd + r#"{"op":"save","file":"slot.world"}"#));
    fs::write(folder.path("slot.world"), "old").unwrap();
    // Past the limit on a file's size a write fails if the signal is ignored, and else kills the process.
    for (signal, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
        let script = format!("{signal} ulimit -c 0; ulimit -f 2; exec \"$0\" run scene.jsonl --quiet");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_hitwell")]).current_dir(folder.path(""));
        assert_eq!(shell.output().unwrap().status.code(), status);
        assert_eq!(fs::read(folder.path("slot.world")).unwrap(), b"old");
        assert!(status.is_none() || fs::read_dir(folder.path("")).unwrap().count() == 2, "a draft is left");
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let ran = Folder::with(r#"{"op":"spawn","actor":"\u001b[2J\nмяч"}"#).hitwell("run scene.jsonl");
    assert_has(&ran.out, r"spawn \u{1b}[2J\nмяч");
}

#[test]
fn it_has_a_version_and_help_with_examples() {
    let folder = Folder::with("");
    assert_eq!(folder.hitwell("--version").out, format!("hitwell {}\n", env!("CARGO_PKG_VERSION")));
    for command in ["", "run", "view", "map", "play", "example"] {
        assert_has(&folder.hitwell(&format!("{command} --help")).out, "Examples:\n  hitwell ");
    }
    assert_eq!(folder.hitwell("run --jsno").status, 2);
}

#[test]
fn a_map_that_is_given_for_a_scene_is_pointed_to_the_right_command() {
    for command in ["run scene.jsonl", "view scene.jsonl --out page.html"] {
        let ran = Folder::with(r#"<map width="1" height="1"/>"#).hitwell(command);
        assert_eq!(ran.status, 2);
        assert_has(&ran.err, "Try: hitwell map scene.jsonl");
        assert!(!Folder::with(BAD).hitwell(command).err.contains("hitwell map"));
    }
}
