//! What is guessed where names alone would mislead, on levels that are drawn here as text.

use crate::help::*;
use hitwell_levels::{Map, Options};

const SIDE: &str = "
    ............
    ............
    .....---....
    ............
    ..@......**.
    ######..####
    ######..####";
const ABOVE: &str = "
    ............
    .********...
    .*######*...
    .*######*...
    .*##@###*...
    .********...
    ............";

fn letters(picture: &str) -> Vec<char> {
    picture.split_whitespace().flat_map(str::chars).collect()
}

/// A layer with tile 1 at each of these letters.
fn drawn(name: &str, picture: &str, wanted: &str) -> String {
    layer(name, 12, &letters(picture).iter().map(|letter| u32::from(wanted.contains(*letter))).collect::<Vec<_>>())
}

fn player(picture: &str) -> String {
    let place = letters(picture).iter().position(|letter| *letter == '@').unwrap();
    format!(
        r#"<objectgroup name="Objects"><object name="Player" x="{}" y="{}"/></objectgroup>"#,
        place % 12 * 16 + 8,
        place / 12 * 16 + 16
    )
}

fn guessed(body: &[String]) -> Map {
    map(SQUARES, &(PLAIN.to_owned() + &body.concat())).load(&Options::new().guess(true)).1
}

#[track_caller]
fn assert_picks(map: &Map, expected: &[&str]) {
    let picks: Vec<_> = map.picks().iter().map(|pick| format!("{:?} {}", pick.role(), pick.selector())).collect();
    assert_eq!(picks, expected);
}

#[test]
fn ground_beside_walls_is_solid_from_the_side_and_a_floor_from_above() {
    let level = |picture: &str, ground: &str| [drawn("Ground", picture, ground), drawn("Walls", picture, "*")];
    assert_picks(&guessed(&level(SIDE, "#")), &["Solid layer:Walls", "Solid layer:Ground"]);
    let from_above = guessed(&level(ABOVE, "#@"));
    assert_picks(&from_above, &["Solid layer:Walls"]);
    let other = &from_above.alternatives()[0];
    assert_eq!((other.selector(), other.cells()), ("layer:Ground", 18));
    assert!(other.reason().unwrap().contains("floor seen from above"));
}

#[test]
fn ground_that_the_player_starts_in_is_a_floor() {
    let map = guessed(&[drawn("Ground", ABOVE, "#@"), drawn("Trees", ABOVE, "*"), player(ABOVE)]);
    assert_picks(&map, &["Solid layer:Trees"]);
    assert_picks(
        &guessed(&[drawn("Ground", SIDE, "#"), drawn("Trees", SIDE, "*"), player(SIDE)]),
        &["Solid layer:Ground"],
    );
}

#[test]
fn thin_platforms_beside_other_ground_are_one_way() {
    assert_picks(
        &guessed(&[drawn("Terrain", SIDE, "#"), drawn("Platforms", SIDE, "-")]),
        &["Solid layer:Terrain", "OneWay layer:Platforms"],
    );
    assert_picks(&guessed(&[drawn("Platforms", SIDE, "#-")]), &["Solid layer:Platforms"]);
}

#[test]
fn tiles_that_a_collision_layer_traces_are_its_art() {
    let boxes = r#"<objectgroup name="Collision"><object y="84" width="96" height="28"/></objectgroup>"#.to_owned();
    assert_picks(
        &guessed(&[drawn("Walls", SIDE, "#"), drawn("Crates", SIDE, "*"), boxes]),
        &["Solid layer:Collision", "Solid layer:Crates"],
    );
}

#[test]
fn a_crate_does_not_stop_the_search_for_ground() {
    let object = r#"<objectgroup><object type="Crate" y="64" width="16" height="16"/></objectgroup>"#.to_owned();
    assert_picks(&guessed(&[drawn("Tiles", SIDE, "#"), object]), &["Solid class:Crate", "Solid layer:Tiles"]);
}

#[test]
fn a_layers_name_counts_for_more_than_its_groups() {
    let group =
        format!(r#"<group name="Water zone">{}{}</group>"#, drawn("Walls", SIDE, "#"), drawn("Pool", SIDE, "*"));
    assert_picks(&guessed(&[group]), &["Solid layer:Walls", "Sensor layer:Water zone & !layer:Walls"]);
}

#[test]
fn a_full_layer_has_a_tile_that_stands_for_nothing() {
    let cells: Vec<u32> = letters(SIDE).iter().map(|letter| if *letter == '#' { 2 } else { 1 }).collect();
    for name in ["Collision", "Tile Layer 1"] {
        assert_picks(&guessed(&[layer(name, 12, &cells)]), &[&format!("Solid layer:{name} & !tile:plain/0")]);
    }
}

#[test]
fn with_no_names_to_go_by_the_guess_is_weak_and_offers_the_rest() {
    let map = guessed(&[drawn("One", SIDE, ".@-*#"), drawn("Two", SIDE, "#-"), drawn("Three", SIDE, "*")]);
    assert_picks(&map, &["Solid layer:Two"]);
    assert!(map.picks()[0].is_weak());
    assert_warns(&map, &["\"layer:Two\" is a weak guess", "\"layer:One\", \"layer:Three\""]);
    assert!(!guessed(&[drawn("Walls", SIDE, "#")]).picks()[0].is_weak());
}

#[test]
fn int_grid_values_that_are_walked_over_are_not_solid() {
    let level = |picture: &str, [first, second]: [&str; 2]| {
        let value = |letter: &char| {
            if *letter == '*' { 2 } else { u32::from(*letter == '#' || *letter == '@' && picture == ABOVE) }
        };
        let place = letters(picture).iter().position(|letter| *letter == '@').unwrap();
        let text = format!(
            r#"{{"defs":{{"layers":[{{"uid":1,"intGridValues":[{{"value":1,"identifier":"{first}"}},{{"value":2,"identifier":"{second}"}}]}}]}},
            "levels":[{{"worldX":0,"worldY":0,"pxWid":192,"pxHei":112,"layerInstances":[
            {{"__identifier":"Cells","__type":"IntGrid","layerDefUid":1,"__gridSize":16,"__cWid":12,"__cHei":7,"intGridCsv":[{}]}},
            {{"__identifier":"Things","__type":"Entities","layerDefUid":2,"__gridSize":16,"entityInstances":[
            {{"__identifier":"Hero","px":[{},{}],"__pivot":[0,0],"width":16,"height":16}}]}}]}}]}}"#,
            csv(&letters(picture).iter().map(value).collect::<Vec<_>>()),
            place % 12 * 16,
            place / 12 * 16,
        );
        let (_, map) = Folder::new("game.ldtk", text).load(&Options::new().guess(true));
        map.picks().iter().map(|pick| pick.cells()).sum::<u64>()
    };
    for names in [["floor", "wall"], ["grass", "stone_wall"], ["a", "b"]] {
        assert_eq!(level(ABOVE, names), 22, "{names:?}");
    }
    assert_eq!([["floor", "wall"], ["grass", "stone"], ["dirt", "sky"]].map(|names| level(SIDE, names)), [22, 22, 20]);
}
