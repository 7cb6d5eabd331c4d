//! `hitwell map`, and the `load` and `unload` steps.

use crate::{Folder, assert_has};
use serde_json::{Value, json};
use std::fs;

const YARD: &str = r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2"><tile id="1" type="Water"/></tileset>
 <layer name="Ground" width="4" height="2"><data encoding="csv">0,0,0,2,1,1,1,1</data></layer>
 <objectgroup name="Things">
  <object id="1" name="Start" x="8" y="4"><properties><property name="lives" type="int" value="3"/></properties><point/></object>
  <object id="2" name="Bob's &lt;door&gt;/east" x="32" y="0" width="8" height="16"/>
 </objectgroup>
</map>"#;

fn yard(scene: &str) -> Folder {
    let folder = Folder::with(scene);
    fs::write(folder.path("yard.tmx"), YARD).unwrap();
    folder
}

#[test]
fn a_guess_is_printed_with_its_reasons_as_flags_to_paste() {
    let ran = yard("").hitwell("map yard.tmx");
    assert_eq!(ran.status, 0);
    assert_has(&ran.out, "4 cells  (guessed: its name has the word \"ground\"");
    assert_has(&ran.out, r"--solid layer:Ground --sensor class:Water --sensor 'name:Bob'\''s <door>/east'");
    assert_has(&ran.out, "Start at [8, 4]");
}

#[test]
fn json_has_the_picks_and_the_markers_where_the_options_put_them() {
    let ran =
        yard("").hitwell("map yard.tmx --solid layer:Ground --one-way class:water --at -100,10 --scale 0.5 --json");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(
        report["picks"][1],
        json!({"role": "one_way", "selector": "class:water", "reason": null, "cells": 1, "objects": 0})
    );
    assert_eq!(report["markers"][0]["at"], json!([-96, 12]));
    assert_eq!(report["markers"][0]["properties"], json!({"lives": 3}));
}

#[test]
fn the_picture_names_its_colliders_as_text() {
    let folder = yard("");
    assert_eq!(folder.hitwell("map yard.tmx --out yard.svg").status, 0);
    let svg = fs::read_to_string(folder.path("yard.svg")).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|node| node.text() == Some("Things Bob's <door>/east #2")));
}

#[test]
fn a_map_with_nothing_solid_exits_2_and_offers_a_selector() {
    let folder = yard("");
    fs::write(folder.path("plain.tmx"), YARD.replace("Ground", "Tiles")).unwrap();
    let ran = folder.hitwell("map plain.tmx --json");
    assert_eq!(ran.status, 2);
    assert_has(&ran.err, "such as \"layer:Tiles\"");
    assert_has(serde_json::from_str::<Value>(&ran.out).unwrap()["error"].as_str().unwrap(), "marked solid");
}

#[test]
fn a_weak_guess_says_so_and_shows_what_else_might_be_meant() {
    let folder = yard("");
    let outlines =
        format!("<objectgroup name=\"Lines\">{}</objectgroup></map>", r#"<object width="8" height="8"/>"#.repeat(3));
    fs::write(folder.path("plain.tmx"), YARD.replace("Ground", "Tiles").replace("</map>", &outlines)).unwrap();
    let ran = folder.hitwell("map plain.tmx");
    assert_has(&ran.out, "3 objects  (guessed: weak: ");
    assert_has(&ran.out, "might be meant instead, or as well:\n  --solid layer:Tiles  4 cells");
    let report: Value = serde_json::from_str(&folder.hitwell("map plain.tmx --json").out).unwrap();
    assert_eq!(report["alternatives"][0]["selector"], "layer:Tiles");
}

#[test]
fn a_project_can_be_named() {
    let folder = yard(r#"{"op":"load","file":"yard.tmx","project":"types.json","solid":"property:deep"}"#);
    let water = json!({"name": "Water", "type": "class", "members": [{"name": "deep", "type": "bool", "value": true}]});
    fs::write(folder.path("types.json"), json!({"propertyTypes": [water]}).to_string()).unwrap();
    assert_eq!(folder.hitwell("map yard.tmx --solid property:deep").status, 2);
    assert_has(&folder.hitwell("map yard.tmx --solid property:deep --project types.json").out, "1 cell");
    assert_eq!(folder.hitwell("run scene.jsonl").status, 0);
}

#[test]
fn a_scene_loads_names_changes_and_unloads_a_level() {
    let scene = r#"
{"op":"load","file":"yard.tmx","expect":{"actors":["yard:Bob's <door>_east#2","yard:Ground"],"markers":[{"name":"Start","at":[8,4]}],"warnings":[]}}
{"op":"point","at":[56,16],"sensors":true,"expect":{"colliders":["yard:Ground/Water","yard:Ground/solid"]}}
{"op":"set_tile","collider":"yard:Ground/solid","cell":[1,1],"to":"."}
{"op":"point","at":[24,24],"expect":{"colliders":[]}}
{"op":"load","file":"yard.tmx","solid":"layer:Ground","at":[100,0],"expect":{"actors":["yard:Ground~2"]}}
{"op":"load","file":"yard.tmx","solid":[{"selector":"layer:Ground","layers":[3]}],"at":[200,0],"name":"east"}
{"op":"load","file":"yard.tmx","solid":["layer:Sky"],"expect":{"error":true}}
{"op":"save","name":"all"}
{"op":"unload","name":"yard","expect":{"actors":["yard:Bob's <door>_east#2","yard:Ground","yard:Ground~2"]}}
{"op":"unload","name":"yard","expect":{"error":true}}
{"op":"ray","from":[-10,24],"to":[300,24],"mask":[0,3],"expect":{"hit":{"collider":"east:Ground/solid","cell":[0,1]}}}
{"op":"ray","from":[-10,24],"to":[300,24],"mask":[0],"expect":{"hit":null}}
{"op":"restore","name":"all"}
{"op":"point","at":[8,24],"expect":{"colliders":["yard:Ground/solid"]}}
"#;
    let ran = yard(scene).hitwell("run scene.jsonl");
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
    assert_has(&ran.out, "10 expectations held");
}
