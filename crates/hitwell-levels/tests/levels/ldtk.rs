//! LDtk projects.

use crate::help::*;
use hitwell_levels::{Options, Value};

const ROOMS: &str = include_str!("../maps/rooms.ldtk");
const CELLAR: &str = include_str!("../maps/rooms/Cellar.ldtkl");
const TAGS: &str = include_str!("../maps/tags.ldtk");

pub fn rooms() -> Folder {
    changed(str::to_owned)
}

fn changed(change: impl Fn(&str) -> String) -> Folder {
    Folder::new("rooms.ldtk", change(ROOMS)).with("rooms/Cellar.ldtkl", CELLAR)
}

/// A level that is one full cell.
fn block(name: &str, [x, y]: [i32; 2], depth: i32) -> String {
    let layer = r#"{"__identifier":"L","__type":"IntGrid","layerDefUid":1,"__gridSize":16,"__cWid":1,"__cHei":1,"intGridCsv":[1]}"#;
    format!(
        r#"{{"identifier":"{name}","worldX":{x},"worldY":{y},"worldDepth":{depth},"pxWid":16,"pxHei":16,"layerInstances":[{layer}]}}"#
    )
}

fn project(body: &str) -> Folder {
    Folder::new("game.ldtk", format!(r#"{{"defs":{{"layers":[{{"uid":1}}]}},{body}}}"#))
}

#[test]
fn linear_levels_follow_each_other_edge_to_edge() {
    let (across, map) = rooms().load(&solid("layer:Collisions"));
    assert_eq!([row(&across, 0, 7), row(&across, 1, 7)], ["..##...", "######."]);
    assert_eq!((map.levels()[1].center(), map.levels()[1].size()), ([80.0, 16.0].into(), [32.0, 32.0].into()));
    let (down, _) = changed(|text| text.replace("LinearHorizontal", "LinearVertical")).load(&solid("layer:Collisions"));
    assert_eq!([row(&down, 1, 5), row(&down, 2, 5), row(&down, 3, 5)], ["####.", ".....", "##..."]);
}

#[test]
fn values_are_found_by_identifier_or_number_and_not_by_position() {
    let (world, _) = rooms().load(&solid("value:7").one_way("value:Spikes").sensor("value:3"));
    assert_eq!([row(&world, 0, 4), row(&world, 1, 4)], ["..~-", "..#."]);
}

#[test]
fn an_entity_hangs_from_its_pivot_and_takes_its_layers_offset_once() {
    assert_covers(&rooms().load(&solid("class:Player")).0, [4.0, 4.0, 12.0, 16.0]);
    let shifted =
        changed(|text| text.replace(r#""__pxTotalOffsetX": 0,"#, r#""__pxTotalOffsetX": 5, "pxOffsetX": 5,"#));
    assert_covers(&shifted.load(&solid("value:water")).0, [37.0, 0.0, 53.0, 16.0]);
}

#[test]
fn fields_of_entities_and_levels_are_properties() {
    let (_, map) = rooms().load(&solid("value:dirt"));
    assert_eq!(map.levels()[0].property("music").and_then(Value::as_text), Some("drip.ogg"));
    let player = map.marker("Player").unwrap();
    let stop = &player.property("patrol").unwrap().as_list().unwrap()[0];
    let cell = ["cx", "cy"].map(|name| stop.member(name).and_then(Value::as_number).unwrap() as i32);
    assert_eq!(
        (player.id(), player.at(), player.layer().center_of(cell)),
        ("player-1", [8.0, 10.0].into(), [30.0, 11.0].into())
    );
}

#[test]
fn tile_and_auto_layers_are_not_picked_by_name() {
    assert_says(&rooms().refusal(&solid("layer:Walls")), &["picks nothing", "\"value:dirt\"", "\"value:7\""]);
}

#[test]
fn tags_pick_groups_of_values_tiles_in_any_place_of_a_stack_and_entities() {
    let folder = Folder::new("tags.ldtk", TAGS);
    for (selector, expected) in [
        ("tag:Walls", ["#....", ".....", "....."]),
        ("tag:solid", [".....", "#.#..", "#...."]),
        ("layer:Paint & tile:Set/1", [".....", "###..", "....."]),
        ("tile:9", ["....#", ".....", "....."]),
        ("!tag:solid", ["##...", ".....", ".#..."]),
    ] {
        let (world, map) = folder.load(&solid(selector));
        assert_eq!([0, 1, 2].map(|index| row(&world, index, 5)), expected, "{selector}");
        assert_eq!(map.layers().len(), 3);
    }
    assert_says(&folder.refusal(&solid("tag:lava")), &["\"tag:walls\", \"tag:Solid\""]);
}

#[test]
fn each_tag_of_sensor_has_its_own_grid_and_tiles_can_be_changed() {
    let (mut world, map) = Folder::new("tags.ldtk", TAGS).load(&Options::new().guess(true));
    let classes: Vec<_> = world
        .colliders()
        .filter(|collider| collider.is_sensor())
        .map(|collider| map.source(collider.id()).unwrap().class())
        .collect();
    assert_eq!(classes, ["Water", "Spikes"]);
    map.set_tile(&mut world, map.layer("Paint").unwrap(), [1, 1], 4).unwrap();
    assert_eq!(row(&world, 1, 5), "#~#~~");
    assert!(map.object("Ball").unwrap().tags().eq(["solid"]));
}

#[test]
fn the_numbers_of_tiles_may_have_a_point_or_quotes() {
    for form in ["2.0", "\"2\""] {
        let text = TAGS.replace("[0, 2]", &format!("[0, {form}]")).replace(r#""t": 2"#, &format!(r#""t": {form}"#));
        assert_eq!(row(&Folder::new("tags.ldtk", text).load(&solid("tag:solid")).0, 1, 3), "#.#");
    }
    let damaged = Folder::new("tags.ldtk", TAGS.replace(r#""t": 2"#, r#""t": -2"#));
    assert_says(&damaged.refusal(&solid("tag:solid")), &["layer \"Paint\": gridTiles: t is"]);
}

#[test]
fn an_entity_is_an_ellipse_where_the_editor_draws_one() {
    let corner_is_solid =
        |text: String| is_solid(&Folder::new("tags.ldtk", text).load(&solid("class:Ball")).0, [1.0, 33.0]);
    assert!(!corner_is_solid(TAGS.into()));
    assert!(corner_is_solid(TAGS.replace(r#""__tile": null"#, r#""__tile": {"tilesetUid": 30}"#)));
}

#[test]
fn only_depth_zero_loads_unless_a_level_is_named() {
    let levels = [block("A", [16, 0], 0), block("Attic", [32, 0], 1), block("B", [48, 0], 0)].join(",");
    for layout in ["Free", "GridVania"] {
        let project = project(&format!(r#""worldLayout":"{layout}","levels":[{levels}]"#));
        assert_eq!(row(&project.world(), 0, 4), ".#.#");
        assert_warns(&project.load(&solid("layer:L")).1, &["depth 0", "\"Attic\""]);
        assert!(project.load(&solid("layer:L").level("A")).1.warnings().is_empty());
        assert_eq!(row(&project.load(&solid("layer:L").level("attic")).0, 0, 4), "#...");
    }
}

#[test]
fn of_several_worlds_the_first_loads_and_any_level_can_be_named() {
    let world = |name: &str, levels: [String; 2]| {
        format!(r#"{{"identifier":"{name}","worldLayout":"Free","levels":[{}]}}"#, levels.join(","))
    };
    let moon = world("Moon", [block("A", [0, 0], 0).replace("[1]", "[2]"), block("Crater", [99, 99], 0)]);
    let earth = world("Earth", [block("A", [16, 0], 0), block("B", [32, 0], 0)]);
    let project = project(&format!(r#""worldLayout":null,"levels":[],"worlds":[{earth},{moon}]"#));
    assert_eq!(row(&project.world(), 0, 4), ".##.");
    assert_warns(&project.load(&solid("layer:L")).1, &["first world", "\"Moon\""]);
    assert_eq!(row(&project.load(&solid("layer:L").level("Crater")).0, 0, 4), "#...");
    assert_eq!(row(&project.load(&solid("value:2").level("Moon/A")).0, 0, 4), "#...");
    assert_says(&project.refusal(&solid("layer:L").level("C")), &["\"A\", \"B\", \"Crater\""]);
}

#[test]
fn the_guess_makes_sensors_of_water_and_falls_back_on_every_int_grid() {
    for folder in [
        rooms(),
        changed(|text| text.replace("Collisions", "Stuff"))
            .with("rooms/Cellar.ldtkl", CELLAR.replace("Collisions", "Stuff")),
    ] {
        let (world, _) = folder.load(&Options::new().guess(true));
        assert_eq!([row(&world, 0, 6), row(&world, 1, 6)], ["..~~..", "######"]);
    }
}

#[test]
fn faults_name_their_level_and_layer() {
    let options = solid("value:dirt");
    assert_says(
        &Folder::new("rooms.ldtk", ROOMS).refusal(&options),
        &["level \"Cellar\"", "Cellar.ldtkl", "no such file"],
    );
    let short = changed(|text| text.replace("1,1,7,1", "1"));
    assert_says(&short.refusal(&options), &["rooms.ldtk", "level \"Hall\"", "layer \"Collisions\"", "5 of 8"]);
    let nameless = changed(|text| text.replace(r#""__identifier": "Collisions","#, ""));
    assert_says(&nameless.refusal(&options), &["level \"Hall\"", "__identifier is missing"]);
    let not_a_number = changed(|text| text.replace("[6, 17]", "[NaN, 17]"));
    assert_says(&not_a_number.refusal(&options), &["layer \"Entities\"", "\"Player\"", "px is \"NaN\""]);
    assert_says(&Folder::new("Cellar.ldtkl", CELLAR).refusal(&options), &["load the .ldtk file"]);
}
