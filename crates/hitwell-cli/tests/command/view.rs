//! What `hitwell view` writes. The page itself is driven in a browser by `.ci/viewer`.

use crate::{Folder, assert_has};
use serde_json::{Value, json};
use std::fs;

/// The exit status, and the steps in the page's data.
fn view(scene: &str) -> (i32, Vec<Value>) {
    let folder = Folder::with(scene);
    let status = folder.hitwell("view scene.jsonl --out page.html").status;
    let page = fs::read_to_string(folder.path("page.html")).unwrap();
    let data = page.split_once(r#"type="application/json">"#).unwrap().1.split_once('<').unwrap().0;
    (status, serde_json::from_str::<Value>(data).unwrap()["steps"].as_array().unwrap().clone())
}

#[test]
fn a_step_holds_only_what_it_changed() {
    let (status, steps) = view(
        r#"{"op":"spawn","actor":"map","kind":"fixed","colliders":[{"tiles":{"size":[8,8],"rows":[".##"]}}]}
        {"op":"spawn","actor":"<!--","colliders":[{"circle":1}]}
        {"op":"save","name":"start"}
        {"op":"place","actor":"<!--","at":[12,4]}
        {"op":"tick"}
        {"op":"restore","name":"start"}
        {"op":"set_tile","collider":"map/0","cell":[1,0],"to":"."}
        {"op":"set_tag","actor":"map","tag":7}
        {"op":"despawn","actor":"map"}"#,
    );
    assert_eq!(status, 0);
    assert_eq!(steps[0]["changes"][2][2]["runs"], json!([[0, 1, 3, 35]]));
    let changes: Value = steps[2..].iter().map(|step| step["changes"].clone()).collect();
    let wanted = json!([
        null,
        [["pose", "<!--", 12, 4, 0]],
        [["pair", "<!--/0", "map/0", true]],
        [["pose", "<!--", 0, 0, 0], ["pair", "<!--/0", "map/0", false]],
        [["tile", "map/0", [1, 0], 46]],
        [["actor", "map", {"kind": "fixed", "tag": "7"}]],
        [["collider", "map/0", null]],
    ]);
    assert_eq!(changes, wanted);
}

#[test]
fn a_rider_is_shown_where_a_push_out_a_turn_or_a_list_takes_it() {
    let (_, steps) = view(
        r#"{"op":"spawn","actor":"wall","kind":"fixed","colliders":[{"rect":[40,40]}]}
        {"op":"spawn","actor":"horse","at":[20,0],"colliders":[{"circle":5}]}
        {"op":"spawn","actor":"knight","at":[60,0]}
        {"op":"ride","actor":"knight","on":"horse"}
        {"op":"push_out","actor":"horse"}
        {"op":"turn","actor":"horse","by":90}
        {"op":"move_all","moves":[{"actor":"horse","by":[7,0]}]}"#,
    );
    let knight: Value = steps[4..].iter().map(|step| step["changes"][1].clone()).collect();
    assert_eq!(
        knight,
        json!([["pose", "knight", 65, 0, 0], ["pose", "knight", 25, 40, 0], ["pose", "knight", 32, 40, 0]])
    );
}

#[test]
fn a_scene_with_faults_still_gets_its_page() {
    let (status, steps) = view(r#"{"op":"tick","expect":{"events":null}}"#);
    assert_eq!((status, &steps[0]["problem"]), (1, &json!("events: expected null, got []")));
    let (status, steps) = view(r#"{"op":"tick"} {"op":"get"} {"op":"tick"}"#);
    assert_eq!((status, steps.len(), &steps[1]["problem"]), (2, 2, &json!(r#"the key "actor" is missing"#)));
}

#[test]
fn the_page_never_replaces_its_own_scene() {
    let folder = Folder::with("# mine");
    let ran = folder.hitwell("view scene.jsonl --out ./scene.jsonl");
    assert_eq!(ran.status, 2);
    assert_has(&ran.err, "the scene itself");
    assert_eq!(fs::read_to_string(folder.path("scene.jsonl")).unwrap(), "# mine");
}
