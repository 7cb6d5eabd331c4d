//! Odd files that their editor opens: they load, with a warning that names the oddity.

use crate::help::*;
use hitwell_levels::{ErrorKind, Value};

#[test]
fn a_tile_past_its_tilesets_count_is_a_plain_tile() {
    let (world, map) = map(SQUARES, &format!("{PLAIN}{}", layer("L", 4, &[8, 9, 0, 12]))).load(&solid("layer:L"));
    assert_eq!(row(&world, 0, 4), "##.#");
    assert_warns(&map, &["layer \"L\"", "tile id 9", "\"plain\"", "1 more"]);
    let object = format!("{PLAIN}{}", objects(r#"<object gid="9" y="16"/>"#));
    let (world, map) = crate::help::map(SQUARES, &object).load(&solid("layer:L"));
    assert_covers(&world, [0.0, 0.0, 16.0, 16.0]);
    assert_warns(&map, &["tile id 9"]);
}

#[test]
fn a_world_does_without_a_bad_map_or_pattern() {
    let room = |more: &str| map_text(SQUARES, &format!("{PLAIN}{}{more}", layer("L", 1, &[1])));
    let packed =
        r#"<layer name="Late" width="1" height="1"><data encoding="base64" compression="zlib">AAAA</data></layer>"#;
    let world = |entry: &str, patterns: &str| {
        let maps = format!(r#"{{"fileName":"a"}},{entry},{{"fileName":"a","x":32}}"#);
        let world = Folder::new("w.world", format!(r#"{{"maps":[{maps}],"patterns":[{patterns}]}}"#));
        world
            .with("a", room(""))
            .with("short", room(&layer("Late", 2, &[1, 1]).replace("1,1", "1")))
            .with("packed", room(packed))
    };
    for (entry, cause) in [
        (r#"{"fileName":"lost","x":16}"#, "lost: there is no such file"),
        (r#"{"fileName":"short","x":16}"#, "short: layer \"Late\": the data ends"),
        (r#"{"fileName":"packed","x":16}"#, "packed: layer \"Late\": the zlib data"),
        (r#"{"fileName":"a","x":"far"}"#, "x is \"far\""),
        (r#"{"x":16}"#, "fileName is missing"),
    ] {
        let (world, map) = world(entry, "").load(&solid("layer:L").guess(true));
        assert_eq!((row(&world, 0, 3).as_str(), map.levels().len(), map.layers().len()), ("#.#", 2, 2), "{entry}");
        assert_warns(&map, &["a map is left out", cause]);
    }
    let (_, map) = world(r#"{"fileName":"a"}"#, r#"{"regexp":"a(\\d+)"}"#).load(&solid("layer:L"));
    assert_warns(&map, &["a pattern is left out", "must capture two numbers"]);
    let named = world(r#"{"fileName":"lost"}"#, "").refusal(&solid("layer:L").level("lost"));
    assert_eq!(named.kind(), ErrorKind::Unreadable);
}

#[test]
fn a_tile_with_no_stored_size_takes_it_from_its_image() {
    let tileset = r#"<tileset firstgid="1" tilewidth="64" tileheight="64"><tile id="0"><image source="art/a.gif"/></tile></tileset>"#;
    let folder = map(SQUARES, &format!("{tileset}{}", objects(r#"<object gid="1" y="64"/>"#)));
    let (world, map) = folder.clone().with("art/a.gif", *b"GIF89a\x10\0\x18\0\0\0\0\0").load(&solid("layer:L"));
    assert_covers(&world, [0.0, 40.0, 16.0, 64.0]);
    assert!(map.warnings().is_empty());
    for folder in [folder.clone(), folder.with("art/a.gif", "<svg>not a known image</svg>")] {
        let (world, map) = folder.load(&solid("layer:L"));
        assert_covers(&world, [0.0, 0.0, 64.0, 64.0]);
        assert_warns(&map, &["tile id 1", "size is not stored", "art/a.gif"]);
    }
}

#[test]
fn the_old_x_and_y_of_a_tile_layer_move_it_by_whole_cells() {
    for grid in ["orthogonal", "isometric", "staggered"] {
        let on_grid = |body: String| map(&SQUARES.replace("orthogonal", grid), &format!("{PLAIN}{body}")).world();
        let (moved, placed) =
            (on_grid(layer("L", 1, &[1]).replace("<layer", r#"<layer x="2" y="1""#)), on_grid(one_tile([2, 1], 1)));
        assert!(
            [[-99.0, 0.0], [0.0, -99.0]]
                .iter()
                .all(|from| (distance(&moved, *from) - distance(&placed, *from)).abs() < 1e-3),
            "{grid}"
        );
    }
}

#[test]
fn a_list_in_a_class_reads_alike_from_xml_and_json() {
    let xml = r#"<object name="G"><properties><property name="patrol" type="class"><properties><property name="waits" type="list">
        <item type="int" value="1"/><item type="list"><item value="a"/></item></property></properties></property></properties></object>"#;
    let json = r#"{"tilewidth":8,"tileheight":8,"layers":[{"type":"objectgroup","name":"L","objects":[{"name":"G","properties":[
        {"name":"patrol","type":"class","value":{"waits":[{"type":"int","value":1},{"type":"list","value":[{"type":"string","value":"a"}]}]}}]}]}]}"#;
    let waits = Value::List(vec![Value::Number(1.0), Value::List(vec![Value::Text("a".into())])]);
    for folder in [map(SQUARES, &objects(xml)), Folder::new("map.tmj", json)] {
        let (_, map) = folder.load(&solid("property:patrol.waits=a"));
        assert_eq!(map.marker("G").unwrap().property("patrol").unwrap().member("waits"), Some(&waits));
    }
}
