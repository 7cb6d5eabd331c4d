//! Files that must be refused with their cause, and files that ask for far more than their size.

use crate::help::*;
use hitwell::World;
use hitwell_levels::{ErrorKind, Map, Options};
use std::path::Path;

#[track_caller]
fn assert_refused(folder: Folder, kind: ErrorKind, words: &[&str]) {
    let error = folder.refusal(&solid("layer:L"));
    assert_says(&error, words);
    assert_eq!(error.kind(), kind, "{error}");
}

fn with_data(side: u64, attributes: &str, data: &str) -> Folder {
    map(
        SQUARES,
        &format!(r#"{PLAIN}<layer name="L" width="{side}" height="{side}"><data {attributes}>{data}</data></layer>"#),
    )
}

fn with_packed(side: u64, compression: &str, data: &str) -> Folder {
    with_data(side, &format!(r#"encoding="base64" compression="{compression}""#), data)
}

#[test]
fn a_missing_file_is_named_with_what_asked_for_it() {
    let no_tileset = map(SQUARES, r#"<tileset firstgid="1" source="sets/rock.tsx"/>"#);
    assert_eq!(no_tileset.refusal(&solid("layer:L")).file(), Some(Path::new("sets/rock.tsx")));
    assert_refused(no_tileset, ErrorKind::Unreadable, &["map.tmx: tileset: sets", "rock.tsx: there is no such file"]);
    let no_template = map(SQUARES, &objects(r#"<object id="4" template="crate.tx"/>"#));
    assert_refused(no_template, ErrorKind::Unreadable, &["map.tmx: layer \"L\": object 4: template: crate.tx"]);
    let folder = Map::load(&mut World::new(), env!("CARGO_MANIFEST_DIR"), &solid("layer:L")).unwrap_err();
    assert_says(&folder, &["not an ordinary file"]);
}

#[test]
fn a_template_that_includes_itself_is_refused() {
    let include = |name: &str| format!(r#"<template><object template="./{name}"/></template>"#);
    let folder = map(SQUARES, &objects(r#"<object id="4" template="a.tx"/>"#));
    assert_refused(
        folder.clone().with("a.tx", include("a.tx")),
        ErrorKind::BadFile,
        &["object 4", "a.tx: it includes itself"],
    );
    assert_refused(
        folder.with("a.tx", include("b.tx")).with("b.tx", include("a.tx")),
        ErrorKind::BadFile,
        &["b.tx", "includes itself"],
    );
    assert_refused(
        Folder::new("w.world", r#"{"maps":[{"fileName":"w.world"}]}"#),
        ErrorKind::BadFile,
        &["includes itself"],
    );
}

#[test]
fn short_long_and_undecodable_data_are_refused() {
    let refused =
        |folder: Folder, cause: &str| assert_refused(folder, ErrorKind::BadFile, &["map.tmx: layer \"L\"", cause]);
    refused(with_data(2, r#"encoding="csv""#, "1,1,1"), "ends after 3 of 4 cells");
    refused(with_data(2, r#"encoding="csv""#, ""), "ends after 0 of 4 cells");
    refused(with_data(2, r#"encoding="csv""#, "1,1,1,1,1"), "past the 4 cells");
    for bad in ["x", "", "-1", "1.5", "4294967296", "00000000000000000001x"] {
        refused(
            with_data(2, r#"encoding="csv""#, &format!("1,{bad},1,1")),
            &format!("number 2 of the data is \"{bad}\""),
        );
    }
    refused(with_data(2, r#"encoding="hex""#, "01"), "encoding is \"hex\"");
    refused(with_packed(2, "lzma", "AAAA"), "compression is \"lzma\"");
    refused(with_packed(2, "", "!!!!"), "base64 data cannot be decoded");
    for compression in ["", "zlib", "gzip", "zstd"] {
        refused(with_packed(2, compression, &packed(compression, &[1; 3])), "ends after 3 of 4 cells");
        refused(with_packed(2, compression, &packed(compression, &vec![1; 100_000])), "past the 4 cells");
    }
    for compression in ["zlib", "gzip", "zstd"] {
        let cause = format!("{compression} data cannot be decoded");
        refused(with_packed(2, compression, &packed("", &[1; 4])), &cause);
        let mut wrong_checksum = compress(compression, &[0; 16]);
        *wrong_checksum.last_mut().unwrap() ^= 1;
        refused(with_packed(2, compression, &base64(&wrong_checksum)), &cause);
    }
}

#[test]
fn a_tile_id_outside_every_tileset_is_refused() {
    assert_refused(
        map(SQUARES, &(PLAIN.replace("firstgid=\"1\"", "firstgid=\"10\"") + &layer("L", 2, &[10, 10, 10, 9]))),
        ErrorKind::BadFile,
        &["layer \"L\": cell [1, 1]: tile id 9 is outside"],
    );
    assert_refused(
        map(SQUARES, &objects(r#"<object id="2" gid="1"/>"#)),
        ErrorKind::BadFile,
        &["object 2: tile id 1 is outside"],
    );
}

#[test]
fn a_number_that_is_not_one_is_refused() {
    for (object, cause) in [
        (r#"x="nan"/>"#, "x is \"nan\""),
        (r#"width="1e99"/>"#, "width is \"1e99\""),
        (r#"rotation="inf"/>"#, "rotation is \"inf\""),
        (r#"y="1,5"/>"#, "y is \"1,5\""),
        (r#"><polygon points="0,0 NaN,1 2,2"/></object>"#, "polygon: x is \"NaN\""),
    ] {
        let folder = map(SQUARES, &objects(&format!(r#"<object id="3" name="Rock" {object}"#)));
        assert_refused(folder, ErrorKind::BadFile, &["map.tmx: layer \"L\": object 3 \"Rock\"", cause]);
    }
    for word in ["NaN", "null", "-Infinity"] {
        let json = format!(
            r#"{{"tilewidth":8,"tileheight":8,"layers":[{{"type":"objectgroup","name":"L","objects":[{{"id":3,"x":{word}}}]}}]}}"#
        );
        assert_refused(Folder::new("map.tmj", json), ErrorKind::BadFile, &["layer \"L\": object 3: x is", word]);
    }
    assert_refused(map(r#"tilewidth="0" tileheight="8""#, ""), ErrorKind::BadFile, &["0 × 8 pixels"]);
}

#[test]
fn a_file_that_is_no_level_says_what_it_is() {
    for (text, cause) in [
        ("", "it is empty"),
        ("hello", "neither XML nor a JSON object"),
        ("<tileset/>", "it is a Tiled tileset, not a Tiled map"),
        ("<map>\n<layer>", "line 2: the XML is damaged"),
        ("{\n\"layers\": [}", "the JSON is damaged: expected value at line 2"),
        ("version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (r#"<!DOCTYPE map [<!ENTITY a "aaaa">]><map name="&a;"/>"#, "the XML is damaged"),
    ] {
        assert_refused(Folder::new("map.tmx", text), ErrorKind::BadFile, &["map.tmx", cause]);
    }
}

#[test]
fn a_fault_found_while_spawning_takes_back_what_was_spawned() {
    let folder =
        map(SQUARES, &objects(r#"<object width="8" height="8"/><object id="2" x="1e9" width="8" height="8"/>"#));
    let error = folder.refusal(&solid("layer:L").scale(2.0));
    assert_says(&error, &["map.tmx: layer \"L\": object 2", "1e9"]);
    assert_eq!(error.kind(), ErrorKind::Refused);
}

#[test]
fn groups_nest_64_deep_and_no_deeper() {
    let xml = |depth: usize| {
        map(
            SQUARES,
            &("<group>".repeat(depth) + &objects(r#"<object width="1" height="1"/>"#) + &"</group>".repeat(depth)),
        )
    };
    let json = |depth: usize| {
        let inner =
            r#"{"type":"objectgroup","name":"L","objects":[{"polygon":[{"x":0,"y":0},{"x":1,"y":0},{"x":0,"y":1}]}]}"#;
        let groups = r#"{"type":"group","layers":["#.repeat(depth) + inner + &"]}".repeat(depth);
        Folder::new("map.tmj", format!(r#"{{"tilewidth":8,"tileheight":8,"layers":[{groups}]}}"#))
    };
    for nested in [&xml as &dyn Fn(usize) -> Folder, &json] {
        assert_covers(&nested(64).world(), [0.0, 0.0, 1.0, 1.0]);
        assert_refused(nested(65), ErrorKind::TooLarge, &["64 levels of groups"]);
        assert_refused(nested(100_000), ErrorKind::TooLarge, &["64 levels of groups"]);
    }
}

#[test]
fn json_past_a_limit_names_that_limit() {
    let json = |value: String| format!(r#"{{"tilewidth":8,"tileheight":8,"layers":[],"x":[NaN,{value}]}}"#);
    let deep = json("[".repeat(200) + &"]".repeat(200));
    assert!(!Folder::new("map", deep.clone()).refusal(&solid("layer:L")).to_string().contains("groups"));
    for (text, limit) in [(deep, "the limit is 160 levels"), (json("{},".repeat(1 << 20) + "0"), "2^22")] {
        // Otherwise `hitwell play` would take it for a scene, and name a limit of scenes.
        assert!(hitwell_levels::is_map(text.as_bytes()) && hitwell_levels::is_map(&text.as_bytes()[..60]));
        assert_refused(Folder::new("map", text), ErrorKind::TooLarge, &[limit]);
    }
}

#[test]
fn a_declared_count_is_not_an_allocation() {
    assert_refused(with_data(4_000_000_000, r#"encoding="csv""#, "1"), ErrorKind::TooLarge, &["layer \"L\"", "2^28"]);
    assert_refused(
        with_packed(16_384, "zlib", &packed("zlib", &[1])),
        ErrorKind::BadFile,
        &["ends after 1 of 268435456"],
    );
    let many_tiles = PLAIN.replace("\"8\"", "\"4000000000\"") + &layer("L", 1, &[200_000_000]);
    assert_covers(&map(SQUARES, &many_tiles).world(), [0.0, 0.0, 16.0, 16.0]);
}

#[test]
fn a_limit_is_met_before_any_cells_are_inflated() {
    // The data is damaged, which only inflating it would show.
    let half =
        r#"<layer name="L" width="16384" height="8192"><data encoding="base64" compression="zlib">AAAA</data></layer>"#;
    assert_refused(map(SQUARES, &half.repeat(2)), ErrorKind::BadFile, &["map.tmx: layer \"L\": the zlib data"]);
    assert_refused(map(SQUARES, &half.repeat(3)), ErrorKind::TooLarge, &["2^28"]);
    let world = Folder::new("w.world", r#"{"maps":[{"fileName":"a"},{"fileName":"b"}]}"#);
    let world = world.with("a", map_text(SQUARES, &half.repeat(2))).with("b", map_text(SQUARES, half));
    assert_refused(world, ErrorKind::TooLarge, &["w.world: b: layer \"L\"", "2^28"]);
}

#[test]
fn the_values_of_all_a_loads_files_have_one_limit_that_cells_do_not_count_toward() {
    let json = |list: String| format!(r#"{{"type":"map","tilewidth":1,"tileheight":1,"layers":[],"x":[{list}0]}}"#);
    let outline =
        format!(r#"<objectgroup><object><polyline points="{}"/></object></objectgroup>"#, "0,0 ".repeat(1 << 16));
    for text in [
        json("0,".repeat(1 << 22)),
        json("{},".repeat(1 << 20)),
        map_text(SQUARES, &"<a/>".repeat(1 << 20)),
        map_text(SQUARES, &format!("<a {}/>", r#"b="" "#.repeat(1 << 22))),
        map_text(SQUARES, &outline.repeat(1 << 6)),
    ] {
        assert_refused(Folder::new("map", text), ErrorKind::TooLarge, &["2^22"]);
    }

    // The NaN has it read twice, which must count once.
    let most = json("0,".repeat(3 << 20) + "NaN,");
    assert_eq!(Folder::new("a", most.clone()).refusal(&solid("layer:L")).kind(), ErrorKind::BadOption);
    let world = Folder::new("w.world", r#"{"maps":[{"fileName":"a"},{"fileName":"b"}]}"#);
    assert_refused(world.with("a", most.clone()).with("b", most), ErrorKind::TooLarge, &["w.world: b", "2^22"]);

    assert_eq!(with_data(1024, "", &r#"<tile gid="1"/>"#.repeat(1 << 20)).world().actors().count(), 1);
}

#[test]
fn a_fault_in_a_chunk_names_the_chunk() {
    let chunk = |data: &str| format!(r#"<chunk x="-16" y="32" width="2" height="1">{data}</chunk>"#);
    let words = ["map.tmx: layer \"L\": chunk at [-16, 32]: the data ends after 1 of 2"];
    assert_refused(with_data(4, r#"encoding="csv""#, &chunk("1")), ErrorKind::BadFile, &words);
    assert_refused(with_packed(4, "zlib", &chunk(&packed("zlib", &[1]))), ErrorKind::BadFile, &words);
}

#[test]
fn too_many_shapes_are_refused_before_the_first_is_made() {
    // At this scale the first object is too wide, which only making its shape would show.
    let wide = r#"<object id="1" width="1e9" height="1"/>"#;
    let refusal = |ellipses: usize| {
        let ellipses = r#"<object width="9e7" height="5e7"><ellipse/></object>"#.repeat(ellipses);
        map(SQUARES, &objects(&(wide.to_owned() + &ellipses))).refusal(&solid("layer:L").scale(2.0)).kind()
    };
    assert_eq!((refusal(1), refusal(200)), (ErrorKind::Refused, ErrorKind::TooLarge));
}

#[test]
fn a_world_pays_for_all_that_a_repeated_map_holds() {
    let room =
        map_text(SQUARES, &objects(&(r#"<object width="1" height="1"/>"#.to_owned() + &"<object/>".repeat(999))));
    let world = |copies: usize| {
        let maps = vec![r#"{"fileName":"m"}"#; copies].join(",");
        Folder::new("w.world", format!(r#"{{"maps":[{maps}]}}"#)).with("m", room.clone())
    };
    assert_eq!(world(100).world().actors().count(), 100);
    assert_refused(
        world(1000),
        ErrorKind::TooLarge,
        &["w.world: m: it is repeated too often", "for a file of its size"],
    );
}

#[test]
fn a_file_past_256_mib_is_refused() {
    let mut huge = |_: &Path| Ok(vec![0; (256 << 20) + 1]);
    assert_says(&Map::load_with(&mut World::new(), "map.tmx", &solid("layer:L"), &mut huge).unwrap_err(), &["256 MiB"]);
}

#[test]
fn a_small_file_cannot_ask_for_a_vast_level() {
    let points: String = (0..4000).map(|index| format!("{index},{} ", index % 2)).collect();
    let template = format!(r#"<template><object><polyline points="{points}"/></object></template>"#);
    let instances = map(SQUARES, &objects(&r#"<object template="t.tx"/>"#.repeat(4000))).with("t.tx", template);
    assert_refused(instances, ErrorKind::TooLarge, &["for a file of its size"]);

    let mut dice = fastrand::Rng::with_seed(4);
    let scribble: String = (0..20_000).map(|_| format!("{},{} ", dice.usize(..9999), dice.usize(..9999))).collect();
    let scribble = map(SQUARES, &objects(&format!(r#"<object id="1"><polygon points="{scribble}"/></object>"#)));
    assert_refused(scribble, ErrorKind::TooLarge, &["object 1", "for a file of its size"]);

    let world = format!(r#"{{"maps":[{}]}}"#, vec![r#"{"fileName":"m"}"#; 10_000].join(","));
    let repeated = Folder::new("w.world", world).with("m", map_text(SQUARES, &" ".repeat(1 << 20)));
    assert_refused(repeated, ErrorKind::TooLarge, &["for a file of its size"]);
}

#[test]
fn damage_anywhere_loads_or_is_refused_without_a_panic() {
    let files = [
        ("cave.tmx", include_str!("../maps/cave.tmx")),
        ("rock.tsx", include_str!("../maps/rock.tsx")),
        ("rooms.ldtk", include_str!("../maps/rooms.ldtk")),
        ("rooms/Cellar.ldtkl", include_str!("../maps/rooms/Cellar.ldtkl")),
        ("yard/yard.tmx", include_str!("../maps/yard/yard.tmx")),
        ("yard/game.tiled-project", include_str!("../maps/yard/game.tiled-project")),
        ("tags.ldtk", include_str!("../maps/tags.ldtk")),
    ];
    let numbers = ["0", "-1", "1e9", "-1e9", "1e-30", "0.5", "4294967295", "268435456", "16", "3221225474"];
    let grids =
        ["orthogonal", "isometric", "staggered", "hexagonal\" hexsidelength=\"6", "oblique\" skewx=\"16\" skewy=\"16"];
    let (mut dice, mut loaded) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..3000 {
        let victim = dice.usize(..files.len());
        let mut text = files[victim].1.replacen("orthogonal", dice.choice(grids).unwrap(), 1);
        for _ in 0..=dice.usize(..3) {
            let digits: Vec<usize> =
                text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
            let (at, anywhere) = (digits[dice.usize(..digits.len())], dice.usize(..text.len()));
            match dice.usize(..6) {
                0 => drop(text.remove(anywhere)),
                _ => text.replace_range(at..=at, dice.choice(numbers).unwrap()),
            }
        }
        let all =
            files.iter().fold(Folder::new(files[victim & !1].0, ""), |folder, (name, text)| folder.with(name, *text));
        let mut world = World::new();
        let result = all.with(files[victim].0, text).load_into(&mut world, &Options::new().guess(true));
        assert_eq!(result.is_ok(), world.actors().count() > 0);
        loaded += usize::from(result.is_ok());
    }
    assert!((500..2500).contains(&loaded), "{loaded}");
}

#[test]
fn a_merge_conflict_is_named_but_a_text_may_look_like_one() {
    let conflict = |ours: &str, theirs: &str| format!("\n<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> theirs\n");
    let things = conflict(r#"<object x="1"/>"#, r#"<object x="2"/>"#);
    for folder in [
        map(SQUARES, &objects(&things)),
        map(SQUARES, &objects(&things.replace("<<<<<<< HEAD", ""))),
        Folder::new("m.tmj", format!("{{{}}}", conflict(r#""width":1"#, r#""width":2"#))),
    ] {
        assert_says(&folder.refusal(&solid("layer:L")), &["line ", "merge conflict"]);
    }
    let credits = "<object><text>CREDITS\n=======\nMe</text></object><object width=\"16\" height=\"16\"/>";
    assert_covers(&map(SQUARES, &objects(credits)).load(&solid("layer:L")).0, [0.0, 0.0, 16.0, 16.0]);
}
