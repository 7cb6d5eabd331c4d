//! What an `expect` accepts, and what it says when it fails.

use crate::{is_refused, replies};
use hitwell_scene::Outcome;

/// How the expectation fails on an actor that overlaps two others, if it does.
fn failure(expectation: &str) -> Option<String> {
    let scene = format!(
        r#"{{"op":"spawn","actor":"a","at":[0.1,2],"tag":18446744073709551615,"colliders":[{{"circle":9}}]}}
        {{"op":"spawn","actor":"b","colliders":[{{"circle":9}},{{"circle":9}}]}}
        {{"op":"tick"}}
        {{"op":"get","actor":"a","expect":{expectation}}}"#
    );
    let reply = replies(scene).pop().unwrap();
    assert_ne!(reply.outcome(), Outcome::Refused, "{reply}");
    assert!(reply.to_string().contains(r#""at":[0.1,2]"#), "a failed step keeps its reply");
    reply.problem().map(String::from)
}

#[test]
fn only_the_keys_given_must_match_and_numbers_only_nearly() {
    for expectation in [
        "{}",
        r#"{"at":[0.109,1.991],"overlaps":["b/0","b/1"],"line":4,"error":false}"#,
        r#"{"at":[0.1,2]},"expect_within":0"#,
        r#"{"at":[5,5]},"expect_within":5"#,
        r#"{"tag":18446744073709551615}"#,
        r#"{"tag":"18446744073709551615"}"#,
    ] {
        assert_eq!(failure(expectation), None, "{expectation}");
    }
}

#[test]
fn a_mismatch_says_where_what_was_expected_and_what_came() {
    for (expectation, message) in [
        (r#"{"at":[0.111,2]}"#, "at: expected [0.111,2], got [0.1,2]"),
        (r#"{"at":[0.1,2.0000002]},"expect_within":0"#, "at: expected [0.1,2.0000002], got [0.1,2]"),
        (r#"{"overlaps":["b/1","b/0"]}"#, r#"overlaps[0]: expected "b/1", got "b/0""#),
        (r#"{"overlaps":["b/0"]}"#, r#"overlaps: expected ["b/0"], got ["b/0","b/1"] (a list of 2, not 1)"#),
        (r#"{"angle":false}"#, "angle: expected false, got 0"),
        (r#"{"angle":"0"}"#, r#"angle: expected "0", got 0"#),
        (r#"{"angle":null}"#, "angle: expected null, got 0"),
        (r#"{"angle":1e99}"#, "angle: expected 1e99, got 0"),
        (r#"{"angel":0}"#, r#"angel: expected 0, but the reply has no such key; did you mean "angle"?"#),
        (r#"{"tag":18446744073709551614}"#, "tag: expected 18446744073709551614, got 18446744073709551615"),
        (r#"{"error":true}"#, "expected the step to be refused, but it ran"),
    ] {
        assert_eq!(failure(expectation).as_deref(), Some(message));
    }
}

#[test]
fn an_expected_refusal_is_no_problem_but_still_says_why() {
    let replies = replies(
        r#"{"op":"fly","expect":{"error":true}}
        {"op":"get","actor":"a","expect":{"error":"no actor"}}
        {"op":"get","actor":"a","expect":{"error":"too heavy"}}"#,
    );
    let outcomes: Vec<_> = replies.iter().map(|reply| reply.outcome()).collect();
    assert_eq!(outcomes, [Outcome::Done, Outcome::Done, Outcome::Failed]);
    assert_eq!(replies[1].to_string(), r#"{"line":2,"error":"actor: there is no actor called \"a\""}"#);
}

#[test]
fn a_refusal_that_was_not_expected_is_bad_input() {
    is_refused(r#"{"op":"get","actor":"a","expect":{"at":[0,0]}}"#, 1, &["no actor"]);
}
