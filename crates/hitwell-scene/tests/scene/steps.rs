//! What the scene format adds to the library: names, repeats and saves.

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
fn a_grid_is_as_wide_as_its_columns_or_its_longest_row() {
    holds(
        r#"{"op":"spawn","actor":"map","colliders":[{"tiles":{"size":[8,8],"rows":[".."],"columns":5}}]}
        {"op":"set_tile","collider":"map/0","cell":[5,0],"to":".","expect":{"error":"has 5 columns"}}
        {"op":"set","collider":"map/0","tiles":{"size":[8,8],"rows":[".."],"columns":1}}
        {"op":"set_tile","collider":"map/0","cell":[5,0],"to":".","expect":{"error":"has 2 columns"}}
        {"op":"set","collider":"map/0","tiles":{"size":[8,8],"rows":["",""],"columns":2e8},"expect":{"error":"too many"}}"#,
    );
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
fn the_steps_around_a_repeat_inside_a_repeat_keep_their_order() {
    let nothing = r#"{"op":"repeat","times":0,"steps":[{"op":"world"}]}"#;
    let inner = r#"{"steps":[{"op":"tick"} , {"op":"hash"}],"times":2,"op":"repeat"}"#;
    let steps = format!(r#"{{"op":"hash"}},{nothing},{{"op":"tick"}},{inner},{{"op":"world"}}"#);
    let replies = replies(format!(r#"{{"op":"repeat","times":2,"steps":[{steps}]}}"#));
    let ops: Vec<_> = replies.iter().map(|reply| reply.op().unwrap()).collect();
    assert_eq!(ops, ["hash", "tick", "tick", "hash", "tick", "hash", "world"].repeat(2));
}

#[test]
fn names_lead_to_handles_and_back_while_their_owners_last() {
    let scene =
        r#"{"op":"spawn","actor":"hero","colliders":[{"circle":1,"name":"head"}]} {"op":"despawn","actor":"hero"}"#;
    let mut run = Run::new(scene.as_bytes());
    run.next();
    let (hero, head) = (run.actor("hero").unwrap(), run.collider("hero/head").unwrap());
    assert_eq!((run.actor_name(hero), run.collider_name(head)), (Some("hero"), Some("hero/head")));
    run.next();
    assert_eq!((run.actor("hero"), run.collider("hero/head")), (None, None));
    assert_eq!((run.actor_name(hero), run.collider_name(head)), (None, None));
}
