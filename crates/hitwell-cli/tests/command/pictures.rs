//! The `draw` step and `--draw`.

use crate::{Folder, assert_has};
use std::fs;
use tiny_skia::Pixmap;

fn drawn(scene: &str) -> Folder {
    let folder = Folder::with(scene);
    let ran = folder.hitwell("run scene.jsonl");
    assert_eq!(ran.status, 0, "{}", ran.err);
    folder
}

fn is_inked(picture: &Pixmap, x: u32, y: u32) -> bool {
    picture.pixel(x, y).unwrap() != picture.pixel(0, 0).unwrap()
}

#[test]
fn an_outline_is_hollow_and_lies_where_the_camera_puts_it_with_up_at_the_top() {
    for (axis, y) in [("down", 980), ("up", 1020)] {
        let folder = drawn(&format!(
            r#"{{"op":"world","y_axis":"{axis}"}}
            {{"op":"spawn","actor":"box","at":[510,{y}],"colliders":[{{"rect":[40,20]}}]}}
            {{"op":"spawn","actor":"dot","at":[450,1000],"colliders":[{{"circle":0}}]}}
            {{"op":"draw","to":"a.png","camera":[500,1000],"zoom":2,"size":[400,200]}}"#
        ));
        let picture = Pixmap::load_png(folder.path("a.png")).unwrap();
        assert_eq!((picture.width(), picture.height()), (400, 200));
        for (x, y) in [(180, 60), (260, 60), (220, 40), (220, 80), (100, 100)] {
            assert!(is_inked(&picture, x, y), "nothing at {x}, {y} with y {axis}");
        }
        assert!(!is_inked(&picture, 220, 60) && !is_inked(&picture, 220, 140));
    }
}

#[test]
fn with_no_camera_everything_is_in_the_picture() {
    let folder = drawn(
        r#"{"op":"spawn","actor":"west","at":[-9000,70000],"colliders":[{"circle":500}]}
        {"op":"spawn","actor":"east","at":[9000,70000],"colliders":[{"circle":500}]}
        {"op":"draw","to":"a.PNG"}"#,
    );
    let picture = Pixmap::load_png(folder.path("a.PNG")).unwrap();
    assert_eq!((picture.width(), picture.height()), (800, 600));
    let row: Vec<_> = (0..800).map(|x| is_inked(&picture, x, 300)).collect();
    assert_eq!(row.windows(2).filter(|pair| *pair == [true, false]).count(), 4);
}

#[test]
fn in_an_svg_kinds_differ_in_colour_and_names_stay_text() {
    let folder = drawn(
        r#"{"op":"spawn","actor":"<script>&amp;\u0000猫","colliders":[{"rect":[20,20],"name":"</title>"}]}
        {"op":"spawn","actor":"zone","at":[50,0],"colliders":[{"circle":5,"sensor":true}]}
        {"op":"draw","to":"a.svg","camera":[0,0]}"#,
    );
    let text = fs::read_to_string(folder.path("a.svg")).unwrap();
    let svg = roxmltree::Document::parse(&text).unwrap();
    let paths: Vec<_> = svg.descendants().filter(|node| node.has_tag_name("path")).collect();
    let titles: Vec<_> = paths.iter().map(|path| path.first_child().unwrap().text().unwrap()).collect();
    assert_eq!(titles, ["<script>&amp;\u{fffd}猫/</title>", "zone/0"]);
    assert_ne!(paths[0].attribute("stroke"), paths[1].attribute("stroke"));
    assert_has(paths[0].attribute("d").unwrap(), "390,290");
}

#[test]
fn paths_start_from_the_scenes_folder() {
    let folder = Folder::with("");
    fs::create_dir_all(folder.path("scenes/out")).unwrap();
    fs::write(folder.path("scenes/a.jsonl"), r#"{"op":"draw","to":"out\\a.svg"}"#).unwrap();
    assert_eq!(folder.hitwell("run scenes/a.jsonl --draw b.svg").status, 0);
    assert!(folder.path("scenes/out/a.svg").exists() && folder.path("b.svg").exists());
}

#[test]
fn a_picture_that_cannot_be_drawn_is_refused_by_cause() {
    for (keys, cause) in [
        (r#""to":"a.jpg""#, ".png or .svg"),
        (r#""to":"a.png","size":[100000,100000]"#, "8192"),
        (r#""to":"a.svg","size":[8193,1]"#, "8192"),
        (r#""to":"a.png","size":[0,10]"#, "size[0]"),
        (r#""to":"a.png","zoom":0"#, "zoom"),
        (r#""to":"nowhere/a.png""#, "cannot write nowhere/a.png"),
    ] {
        let folder = Folder::with(&format!(r#"{{"op":"draw",{keys}}}"#));
        let ran = folder.hitwell("run scene.jsonl");
        assert_eq!(ran.status, 2);
        assert_has(&ran.err, cause);
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1, "{keys} left a file");
    }
}

#[test]
fn a_size_that_cannot_be_drawn_is_refused_before_the_map_is_read() {
    for (size, cause) in [("8193,10", "8192"), ("0,10", "whole number"), ("640.5,360", "whole number")] {
        let ran = Folder::with("").hitwell(&format!("map missing.tmx --out a.png --size {size}"));
        assert_eq!(ran.status, 2);
        assert_has(&ran.err, cause);
    }
}
