//! One level in all the forms that it can be saved in, and worlds of several maps.

use crate::help::*;
use hitwell_levels::{Options, is_map};

const CELLS: [u32; 8] = [1, 0, 2 | FLIP_X, 0, 0, 3, 0, 4];
const CAVE: &str = include_str!("../maps/cave.tmx");
const ROCK: &str = include_str!("../maps/rock.tsx");

fn json_map(layer: &str) -> Folder {
    let tileset = r#"{"firstgid":1,"tilewidth":16,"tileheight":16,"tilecount":8}"#;
    let layer = format!(r#"{{"type":"tilelayer","name":"L","width":4,"height":2,{layer}}}"#);
    Folder::new("map.dat", format!(r#"{{"tilewidth":16,"tileheight":16,"tilesets":[{tileset}],"layers":[{layer}]}}"#))
}

fn xml_map(data: &str) -> Folder {
    map(SQUARES, &format!(r#"{PLAIN}<layer name="L" width="4" height="2">{data}</layer>"#))
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let elements: String = CELLS
        .iter()
        .map(|gid| if *gid == 0 { "<tile/>\n".into() } else { format!("<tile gid=\"{gid}\"/>\n") })
        .collect();
    let mut forms = vec![
        xml_map(&format!("<data>\n{elements}</data>")),
        xml_map(&format!("<data encoding=\"csv\">\r\n{},\r\n</data>", csv(&CELLS).replace(',', " , "))),
        json_map(&format!(r#""data":[{}]"#, csv(&CELLS))),
        json_map(&format!(r#""data":[{}]"#, csv(&CELLS).replace(',', ".0,\n"))),
        json_map(&format!(r#""chunks":[{{"x":0,"y":0,"width":4,"height":2,"data":[{}]}}]"#, csv(&CELLS))),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &CELLS);
        let wrapped = format!("\n   {}\n   {}\n", &data[..10], &data[10..]);
        forms.push(xml_map(&format!(r#"<data encoding="base64" compression="{compression}">{wrapped}</data>"#)));
        let escaped = data.replace('/', "\\/");
        forms.push(json_map(&format!(r#""data":"{escaped}","compression":"{compression}","encoding":"base64""#)));
    }
    for form in forms {
        let world = form.world();
        assert_eq!([row(&world, 0, 4), row(&world, 1, 4)], ["#.#.", ".#.#"]);
    }
}

#[test]
fn old_json_has_properties_and_tiles_as_objects() {
    let old = r#"{"version":1,"tilewidth":16,"tileheight":16,"tilesets":[{"firstgid":1,"source":"set.json"}],"layers":[
        {"type":"tilelayer","name":"A","width":4,"height":1,"data":[1,2,3,0]},
        {"type":"objectgroup","name":"B","properties":{"hard":"true"},"objects":[{"x":48,"y":0,"width":16,"height":16}]}]}"#;
    let set = r#"{"tilewidth":16,"tileheight":16,"image":"x.png","imagewidth":48,"imageheight":16,
        "tiles":{"2":{"type":"Lava"}},"tileproperties":{"1":{"hard":true}}}"#;
    let (world, _) =
        Folder::new("old.json", old).with("set.json", set).load(&solid("property:hard").sensor("class:Lava"));
    assert_eq!(row(&world, 0, 4), ".#~#");
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let picture = |folder: Folder| {
        let (world, map) = folder.load(&Options::new().guess(true));
        let shapes: Vec<_> =
            world.colliders().map(|collider| (collider.shape().clone(), collider.pose().at())).collect();
        (shapes, map.marker("Start").unwrap().at())
    };
    let clean = picture(Folder::new("cave.tmx", CAVE).with("rock.tsx", ROCK));
    let saves: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('"', "'").into(),
        |text| text.replace(r#"tilewidth="16" tileheight="16""#, "tileheight = \"16\"\n tilewidth=\"16\"").into(),
        |text| text.replace("\n1,1,1,", "<!-- floor -->\n1,1,1,").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in saves {
        assert_eq!(picture(Folder::new("cave.tmx", save(CAVE)).with("rock.tsx", save(ROCK))), clean);
    }
    let far = CAVE.replace("rock.tsx", r"..\タイル\.\岩.tsx");
    assert_eq!(picture(Folder::new("игра/уровни/пещера.tmx", far).with("игра/タイル/岩.tsx", ROCK)), clean);
}

#[test]
fn names_match_in_any_script_and_declared_encoding() {
    let text = map_text(SQUARES, &format!("{PLAIN}{}{}", layer("Стены", 1, &[1]), layer("Mur épais", 2, &[0, 1])));
    assert_eq!(row(&Folder::new("map.tmx", text.clone()).load(&solid("layer:СТЕНЫ")).0, 0, 2), "#.");
    assert_eq!(row(&Folder::new("map.tmx", text.clone()).load(&solid("layer:Mur e\u{301}pais")).0, 0, 2), ".#");
    let latin: Vec<u8> =
        text.replace("UTF-8", "ISO-8859-1").replace("Стены", "").chars().map(|letter| letter as u8).collect();
    assert_eq!(row(&Folder::new("map.tmx", latin).load(&solid("layer:mur Épais")).0, 0, 2), ".#");
}

#[test]
fn a_world_places_its_maps_and_one_can_be_loaded_alone() {
    let world = r#"{"maps":[{"fileName":"rooms/a.tmx","x":16,"y":0},{"fileName":"rooms\\b.json","x":48,"y":16}]}"#;
    let json = r#"{"tilewidth":16,"tileheight":16,"layers":[{"type":"objectgroup","name":"L","objects":[{"width":16,"height":16}]}]}"#;
    let folder = Folder::new("all.world", world)
        .with("rooms/a.tmx", map_text(SQUARES, &format!("{PLAIN}{}", layer("L", 1, &[1]))))
        .with("rooms/b.json", json);
    let (both, map) = folder.load(&solid("layer:L"));
    assert_eq!([row(&both, 0, 4), row(&both, 1, 4)], [".#..", "...#"]);
    assert_eq!((map.levels()[0].name(), map.levels()[0].center()), ("a", [48.0, 32.0].into()));
    assert_covers(&folder.load(&solid("layer:L").level("B")).0, [0.0, 0.0, 16.0, 16.0]);
    assert_says(&folder.refusal(&solid("layer:L").level("c")), &["all.world", "no level \"c\"", "\"a\", \"b\""]);
}

#[test]
fn a_world_finds_maps_by_pattern() {
    let world =
        r#"{"patterns":[{"regexp":"room_(-?\\d+)_(\\d+)\\.tmx","multiplierX":32,"multiplierY":16,"offsetX":32}]}"#;
    let room = map_text(SQUARES, &format!("{PLAIN}{}", layer("L", 1, &[1])));
    let folder = Folder::new("w/all.world", world).with("w/room_-1_0.tmx", room.clone()).with("w/room_0_1.tmx", room);
    assert_eq!([row(&folder.world(), 0, 4), row(&folder.world(), 1, 4)], ["#...", "..#."]);
}

#[test]
fn a_map_is_told_from_a_scene_by_its_content() {
    for map in [CAVE, r#"{"tilewidth":8,"layers":[]}"#, r#"{"maps":[]}"#, "\u{feff}{\"jsonVersion\":\"1.5.3\"}"] {
        assert!(is_map(map.as_bytes()), "{map}");
    }
    for scene in ["", "# A scene\n", r#"{"op":"tick"}"#, "{\"op\":\"world\"}\n{\"op\":\"tick\"}", r#"[{"op":"tick"}]"#]
    {
        assert!(!is_map(scene.as_bytes()), "{scene}");
    }
}
