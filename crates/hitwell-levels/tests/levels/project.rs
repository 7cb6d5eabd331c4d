//! The defaults of classes, from Tiled's project file.

use crate::help::*;
use hitwell::{Filter, World};
use hitwell_levels::{ErrorKind, Map, Value};

const YARD: &str = include_str!("../maps/yard/yard.tmx");
const PROJECT: &str = include_str!("../maps/yard/game.tiled-project");

fn yard() -> Folder {
    Folder::new("game/maps/yard.tmx", YARD).with("game/game.tiled-project", PROJECT)
}

#[test]
fn a_class_gives_its_defaults_to_what_it_can_be_used_for_unless_they_are_overridden() {
    for (selector, expected) in [
        ("property:solid", "#....."),
        ("property:body.solid", "...#.."),
        ("property:Body.Surface=hard", "...#.."),
        ("property:body.surface=Wet", "....#."),
        ("property:body.surface=6", "....#."),
    ] {
        assert_eq!(row(&yard().load(&solid(selector)).0, 0, 6), expected, "{selector}");
    }
    let (_, map) = yard().load(&solid("shapes"));
    let body = map.objects().nth(1).unwrap().property("body").unwrap();
    assert_eq!(
        *body,
        Value::Members(vec![("solid".into(), Value::Bool(false)), ("surface".into(), Value::Number(6.0))])
    );
}

#[test]
fn what_a_layer_states_comes_before_the_default_of_a_tiles_class() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0" type="Rock"/></tileset>"#;
    for stated in [true, false] {
        let project = PROJECT.replace(r#""bool", "value": true"#, &format!(r#""bool", "value": {}"#, !stated));
        let walls = layer("L", 2, &[1, 2]).replace("<data", &(flag("solid", stated) + "<data"));
        let folder = map(SQUARES, &(tileset.to_owned() + &walls)).with("game.tiled-project", project);
        let (world, map) = folder.load(&solid(&format!("property:solid={stated}")));
        assert_eq!(row(&world, 0, 2), "##");
        let hit = world.ray([8.0, -8.0], [8.0, 8.0], Filter::new()).unwrap().unwrap();
        assert_eq!(map.hit_source(&world, &hit).unwrap().property("solid"), Some(&Value::Bool(stated)));
    }
}

#[test]
fn object_types_are_never_passed_over_in_silence() {
    let folder = yard().with("objecttypes.xml", "<objecttypes/>");
    assert_says(&folder.refusal(&solid("shapes").project("objecttypes.xml")), &["not a Tiled project"]);
    let folder = folder.with("game/game.tiled-project", r#"{"folders":["."],"objectTypesFile":"../objecttypes.xml"}"#);
    assert_warns(&folder.load(&solid("shapes")).1, &["objecttypes.xml", "are left out"]);
}

#[test]
fn the_nearest_project_counts_unless_one_is_named() {
    let soft = PROJECT.replace(r#""bool", "value": true"#, r#""bool", "value": false"#);
    let both = yard().with("game/maps/soft.tiled-project", soft);
    assert_eq!(row(&both.load(&solid("property:solid=false")).0, 0, 2), "##");
    assert_eq!(row(&both.load(&solid("property:solid=false").project("game/game.tiled-project")).0, 0, 2), ".#");
    let missing = both.refusal(&solid("shapes").project("lost.tiled-project"));
    assert_says(&missing, &["project: lost.tiled-project: there is no such file"]);
    assert_says(&both.refusal(&solid("shapes").project("game/maps/yard.tmx")), &["project: "]);
}

#[test]
fn on_a_disk_the_project_is_found_from_a_relative_path() {
    let mut world = World::new();
    Map::load(&mut world, "tests/maps/rooms/../yard/yard.tmx", &solid("property:solid")).unwrap();
    assert_eq!(row(&world, 0, 2), "#.");
}

#[test]
fn each_map_of_a_world_has_its_own_project() {
    let world = Folder::new("all.world", r#"{"maps":[{"fileName":"a/m.tmx"},{"fileName":"b/m.tmx","x":16}]}"#);
    let room = map_text(SQUARES, &format!(r#"<tileset firstgid="1" source="../set.tsx"/>{}"#, layer("L", 1, &[1])));
    let world = world.with("a/m.tmx", room.clone()).with("b/m.tmx", room).with("b/game.tiled-project", PROJECT);
    let world =
        world.with("set.tsx", r#"<tileset tilewidth="16" tileheight="16"><tile id="0" type="Rock"/></tileset>"#);
    assert_eq!(row(&world.load(&solid("property:solid")).0, 0, 2), ".#");
    assert_eq!(row(&world.load(&solid("property:solid").level("B/M")).0, 0, 2), "#.");
    assert_says(&world.refusal(&solid("property:solid").level("a/m")), &["picks nothing"]);
}

#[test]
fn a_damaged_or_second_project_is_a_warning() {
    let (_, map) = yard().with("game/game.tiled-project", "{").load(&solid("shapes"));
    assert_warns(&map, &["defaults of classes are left out", "game.tiled-project", "JSON is damaged"]);
    let (_, map) = yard().with("game/other.tiled-project", "{}").load(&solid("property:solid"));
    assert_warns(&map, &["from \"game.tiled-project\"", "\"other.tiled-project\""]);
}

#[test]
fn classes_that_hold_each_other_neither_loop_nor_multiply() {
    let project = |count: usize, copies: usize| {
        let class = |index: usize| {
            let member = |name: usize| {
                format!(r#"{{"name":"{name}","type":"class","propertyType":"{}","value":{{}}}}"#, (index + 1) % count)
            };
            format!(
                r#"{{"name":"{index}","type":"class","members":[{}]}}"#,
                (0..copies).map(member).collect::<Vec<_>>().join(",")
            )
        };
        let types = format!(r#"{{"propertyTypes":[{}]}}"#, (0..count).map(class).collect::<Vec<_>>().join(","));
        Folder::new("yard.tmx", YARD).with("types", types)
    };
    let options = solid("shapes").project("types");
    assert!(project(2, 2).load(&options).1.warnings().is_empty());
    assert_eq!(project(40, 4).refusal(&options).kind(), ErrorKind::TooLarge);
    assert_eq!(project(1000, 1).refusal(&options).kind(), ErrorKind::TooLarge);
}
