//! Scenes run through the public API: the worked scenes, how files are read, and what steps and expectations do.

mod expectations;
mod for_cli;
mod limits;
mod reading;
mod recording;
mod refusals;
mod saves;
mod steps;
mod worked;

use hitwell_scene::{Outcome, Reply, Run};

fn replies(scene: impl AsRef<[u8]>) -> Vec<Reply> {
    Run::new(scene.as_ref()).collect()
}

/// The line and message of each step that was refused or failed.
fn problems(scene: impl AsRef<[u8]>) -> Vec<(u64, String)> {
    replies(scene).iter().filter_map(|reply| Some((reply.line(), reply.problem()?.to_owned()))).collect()
}

/// Every step runs, and there is at least one expectation.
#[track_caller]
fn holds(scene: &str) {
    assert_eq!(problems(scene), []);
    assert!(replies(scene).iter().any(Reply::has_expectation));
}

/// The scene's one problem is a refusal on this line, whose message has all of these parts.
#[track_caller]
fn is_refused(scene: impl AsRef<[u8]>, line: u64, parts: &[&str]) {
    let bad: Vec<_> = replies(scene).into_iter().filter(|reply| reply.outcome() != Outcome::Done).collect();
    let [reply] = &bad[..] else { panic!("wanted one refusal with {parts:?}, got {}", bad.len()) };
    assert_eq!((reply.outcome(), reply.line()), (Outcome::Refused, line), "{reply}");
    for part in parts {
        assert!(reply.problem().unwrap().contains(part), "{part:?} is not in {reply}");
    }
}
