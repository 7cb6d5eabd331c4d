//! A bad step's message names the key or value at fault, and the step changes nothing.

use crate::{holds, is_refused};

const HERO: &str = r#"{"op":"spawn","actor":"hero","colliders":[{"circle":5},{"tiles":{"size":[1,1],"rows":["."]}}]}"#;

fn after_hero(step: &str, parts: &[&str]) {
    is_refused(format!("{HERO}\n{step}"), 2, parts);
}

#[test]
fn a_misspelt_word_gets_the_nearest_known_one() {
    let slips = [
        (r#"{"op":"spwan"}"#, "spwan", "spawn"),
        (r#"{"op":"TICK"}"#, "TICK", "tick"),
        (r#"{"op":"place","actor":"hero","angel":5}"#, "angel", "angle"),
        (r#"{"op":"spawn","actor":"b","kind":"fixd"}"#, "fixd", "fixed"),
        (r#"{"op":"spawn","actor":"b","colliders":[{"circle":1,"sensr":true}]}"#, "sensr", "sensor"),
        (r#"{"op":"move","actor":"hero","by":[0,0],"mode":"wlak"}"#, "wlak", "walk"),
        (r#"{"op":"push_out","actor":"hero","along":"centres"}"#, "centres", "centers"),
        (r#"{"op":"get","actor":"hreo"}"#, "hreo", "hero"),
        (r#"{"op":"detach","collider":"hero"}"#, "hero", "hero/0"),
        (r#"{"op":"repeat","time":1,"steps":[]}"#, "time", "times"),
    ];
    for (step, wrong, right) in slips {
        after_hero(step, &[&format!("\"{wrong}\""), &format!("did you mean \"{right}\"?")]);
    }
    after_hero(r#"{"op":"set_kind","actor":"hero","kind":"static"}"#, &["mobile, fixed, platform"]);
}

#[test]
fn a_bad_value_is_named_with_the_path_to_it() {
    let colliders = [
        (r#"{"circle":"5"}"#, r#"colliders[1].circle: expected a number, found "5""#),
        (r#"{"circle":-1}"#, "colliders[1].circle: radius is -1"),
        (r#"{"rect":[1,2,3]}"#, "colliders[1].rect: expected [width, height], found [1,2,3]"),
        (r#"{"polygon":[[0,0],[1,null]]}"#, "colliders[1].polygon[1][1]: expected a number, found null"),
        (r#"{"circle":1,"layers":[0,64]}"#, "colliders[1].layers[1]: expected a whole number from 0 to 63, found 64"),
        (r#"{"circle":1,"mask":3}"#, "colliders[1].mask: expected a list of layers"),
        (r#"{"circle":1,"tag":-1}"#, "colliders[1].tag: expected a whole number"),
        (r#"{"circle":1,"tag":18446744073709551616}"#, "found 18446744073709551616"),
        (r#"{"circle":1,"sensor":1}"#, "colliders[1].sensor: expected true or false, found 1"),
        (r#"{"circle":1,"offset":[1e39,0]}"#, "colliders[1].offset[0]: 1e39 is too large"),
        (r#"{"circle":1,"rect":[1,1]}"#, r#"both "circle" and "rect""#),
        (r#"{"sensor":true}"#, "colliders[1]: a shape is missing"),
        (r#"{"circle":1,"name":"0"}"#, r#"two colliders are called "b/0""#),
        (r#"{"tiles":{"size":[1,1],"rows":[],"legend":{"ab":{"circle":1}}}}"#, r#""ab" is not one character"#),
    ];
    for (collider, message) in colliders {
        after_hero(&format!(r#"{{"op":"spawn","actor":"b","colliders":[{{"circle":1}},{collider}]}}"#), &[message]);
    }
    after_hero(r#"{"op":"get"}"#, &[r#""actor" is missing"#]);
    after_hero(r#"{"Op":"tick"}"#, &[r#""op" is missing"#, r#""Op""#]);
    after_hero(r#"{"op":"spawn","actor":"a/b"}"#, &["a/b"]);
    after_hero(r#"{"op":"spawn","actor":"hero"}"#, &["already", "hero"]);
    after_hero(r#"{"op":"world","version":2}"#, &["version 2"]);
    after_hero(r#"{"op":"set_tile","collider":"hero/1","cell":[0,0],"to":".."}"#, &["to: expected one character"]);
    after_hero(r#"{"op":"set_tile","collider":"hero/1","cell":[0.5,0],"to":"."}"#, &["cell[0]", "0.5"]);
}

#[test]
fn a_refused_step_uses_up_no_name_and_changes_no_world() {
    holds(
        r#"{"op":"spawn","actor":"a","at":[1,2]}
        {"op":"attach","actor":"a","collider":{"circle":1,"offset":[2e9,0]},"expect":{"error":true}}
        {"op":"attach","actor":"a","collider":{"circle":1}}
        {"op":"attach","actor":"a","collider":{"circle":1,"name":"0"},"expect":{"error":"already"}}
        {"op":"place","actor":"a","at":[5,5],"angle":"half","expect":{"error":true}}
        {"op":"world","tolerance":-1,"expect":{"error":true}}
        {"op":"point","at":[1,2],"expect":{"colliders":["a/0"]}}"#,
    );
}

#[test]
fn a_step_whose_expectation_is_malformed_does_not_run() {
    for bad in [r#""expect":[]"#, r#""expect":{"error":1}"#, r#""expect":{},"expect_within":-1"#] {
        is_refused(format!("{{\"op\":\"spawn\",\"actor\":\"hero\",{bad}}}\n{HERO}"), 1, &["expect"]);
    }
}

#[test]
fn a_message_quotes_only_the_start_of_a_long_value() {
    let long = "é".repeat(100_000);
    for step in [format!(r#"{{"op":"{long}"}}"#), format!(r#"{{"op":"get","actor":"{long}"}}"#), long] {
        let problems = crate::problems(step);
        assert!(problems[0].1.contains("ééé") && problems[0].1.len() < 600, "{}", problems[0].1.len());
    }
}

#[test]
fn files_are_out_of_reach_until_a_folder_is_given() {
    is_refused(r#"{"op":"draw","to":"a.png"}"#, 1, &["may not use files"]);
}

#[test]
fn only_a_list_of_two_is_a_point() {
    for value in [r#""here""#, r#""1,2""#, r#"{"1":2}"#, "12", "null", "[]", "[1,2,3]"] {
        is_refused(format!(r#"{{"op":"point","at":{value}}}"#), 1, &["at: expected [x, y], found", value]);
    }
}
