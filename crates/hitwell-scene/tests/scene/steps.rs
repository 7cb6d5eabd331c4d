//! What the scene format adds to the library: names, repeats, saves and traced paths.

use crate::{holds, replies};
use hitwell_scene::{Outcome, Run};

#[test]
fn a_collider_with_no_name_takes_the_count_of_those_before_it() {
    holds(
        r#"{"op":"spawn","actor":"a","colliders":[{"circle":1,"name":"x/y"},{"circle":1}]}
        {"op":"detach","collider":"a/1"}
        {"op":"save","name":"then"}
        {"op":"attach","actor":"a","collider":{"circle":1}}
        {"op":"restore","name":"then"}
        {"op":"attach","actor":"a","collider":{"circle":1}}
        {"op":"point","at":[0,0],"expect":{"colliders":["a/2","a/x/y"]}}"#,
    );
}

#[test]
fn what_is_gone_keeps_its_name_until_its_end_is_reported() {
    holds(
        r#"{"op":"spawn","actor":"z","colliders":[{"circle":1}]}
        {"op":"spawn","actor":"é","colliders":[{"circle":1}]}
        {"op":"tick","expect":{"events":[{"type":"begin","a":"z/0","b":"é/0"}]}}
        {"op":"despawn","actor":"z"}
        {"op":"despawn","actor":"é"}
        {"op":"save","name":"then"}
        {"op":"tick","expect":{"events":[{"type":"end","a":"z/0","b":"é/0"}]}}
        {"op":"restore","name":"then"}
        {"op":"tick","expect":{"events":[{"type":"end","a":"z/0","b":"é/0"}]}}"#,
    );
}

#[test]
fn a_bullet_that_is_removed_between_its_move_and_the_tick_is_still_named() {
    holds(
        r#"{"op":"spawn","actor":"wire","kind":"fixed","at":[25,0],"colliders":[{"rect":[4,100],"sensor":true}]}
        {"op":"spawn","actor":"shot","colliders":[{"circle":1}]}
        {"op":"move","actor":"shot","by":[50,0]}
        {"op":"despawn","actor":"shot"}
        {"op":"tick","expect":{"events":[{"type":"begin","a":"shot/0"},{"type":"end","a":"shot/0"}]}}"#,
    );
}

#[test]
fn a_save_brings_back_its_axis_even_after_a_new_world() {
    holds(
        r##"{"op":"world","y_axis":"up"}
        {"op":"spawn","actor":"map","colliders":[{"tiles":{"size":[10,10],"rows":["#"]}}]}
        {"op":"save","name":"up"}
        {"op":"world"}
        {"op":"get","actor":"map","expect":{"error":true}}
        {"op":"restore","name":"up"}
        {"op":"point","at":[5,-5],"expect":{"colliders":["map/0"]}}"##,
    );
}

#[test]
fn tags_keep_all_64_bits() {
    let scene = r#"{"op":"spawn","actor":"a","tag":9007199254740993,"colliders":[{"circle":1,"tag":"9007199254740995"}]}
        {"op":"get","actor":"a","expect":{"tag":9007199254740993}}
        {"op":"set_tag","actor":"a","tag":18446744073709551615}
        {"op":"set","collider":"a/0","sensor":true}
        {"op":"get","actor":"a","expect":{"tag":18446744073709551615}}"#;
    holds(scene);
    let mut run = Run::new(scene.as_bytes());
    run.by_ref().for_each(drop);
    assert_eq!(run.world().colliders().next().unwrap().tag(), 9007199254740995);
}

#[test]
fn one_character_of_a_legend_can_hold_several_shapes() {
    holds(
        r#"{"op":"spawn","actor":"map","colliders":[{"tiles":{"size":[16,16],"rows":[".門"],
            "legend":{"門":[{"rect":[4,16],"offset":[-6,0]},{"rect":[4,16],"offset":[6,0]}]}}}]}
        {"op":"point","at":[18,8],"expect":{"colliders":["map/0"]}}
        {"op":"point","at":[24,8],"expect":{"colliders":[]}}
        {"op":"cells","collider":"map/0","circle":1,"at":[30,8],"expect":{"cells":[[1,0]]}}"#,
    );
}

#[test]
fn each_step_of_a_repeat_answers_in_turn_with_the_repeats_line() {
    let replies = replies(
        r#"
        {"op":"repeat","times":2,"steps":[
          {"op":"spawn","actor":"a"},
          {"op":"repeat","times":2,"steps":[{"op":"tick"},{"op":"repeat","times":0,"steps":[{"op":"world"}]}]},
          {"op":"despawn","actor":"a","typo":1,"expect":{"error":true}}]}"#,
    );
    let ops: Vec<_> = replies.iter().map(|reply| reply.op().unwrap()).collect();
    assert_eq!(ops, ["spawn", "tick", "tick", "despawn"].repeat(2));
    assert!(replies.iter().all(|reply| reply.line() == 2));
    let refused: Vec<_> = (0..8).filter(|&index| replies[index].outcome() != Outcome::Done).collect();
    assert_eq!(refused, [4]);
}

#[test]
fn a_traced_move_gives_the_corners_of_its_path() {
    let scene = r#"{"op":"spawn","actor":"wall","kind":"fixed","at":[60,0],"colliders":[{"rect":[20,900]}]}
        {"op":"spawn","actor":"ball","colliders":[{"circle":10}]}
        {"op":"move","actor":"ball","by":[30,40],"preview":true,"expect":{"path":[[0,0],[30,40]]}}
        {"op":"move","actor":"ball","by":[90,90],"preview":true,"expect":{"path":[[0,0],[40,40],[40,90]]},"expect_within":0.5}
        {"op":"move","actor":"ball","by":[90,0],"mode":"bounce","expect":{"path":[[0,0],[40,0],[-10,0]]},"expect_within":0.5}"#;
    for reply in Run::new(scene.as_bytes()).trace_moves(true) {
        assert_eq!(reply.outcome(), Outcome::Done, "{reply}");
    }
    assert!(replies(scene)[2].answer().get("path").is_none());
}

#[test]
fn a_reply_gives_back_the_keys_of_its_step_unless_they_are_huge() {
    let step = format!(r#"{{"op":"place","actor":"\"]","at":[{}1],"angle":90}}"#, "1,".repeat(1 << 20));
    let asked = crate::replies(step)[0].asked(&["angle", "at", "by", "actor"]);
    assert_eq!(asked.to_string(), r#"{"angle":90,"actor":"\"]"}"#);
}
