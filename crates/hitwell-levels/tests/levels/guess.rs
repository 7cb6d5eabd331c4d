//! What is guessed when no selector is given.

use crate::help::*;
use hitwell_levels::{ErrorKind, Options, Role};

fn guess() -> Options {
    Options::new().guess(true)
}

/// Tile 1 is plain, 2 has a shape, 3 is marked solid and 4 is marked not to be, 5 is water and 6 is one-way.
fn tileset() -> String {
    format!(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>
        <tile id="2">{}</tile><tile id="3">{}</tile><tile id="4" type="DeepWater"/><tile id="5">{}</tile><tile id="6" type="Platform"/></tileset>"#,
        flag("Collides", true),
        flag("collides", false),
        flag("game:isOneWayPlatform", true),
    )
}

/// A layer for each name, with that tile in a column of its own.
fn columns(layers: &[(&str, u32)]) -> Folder {
    let one = |(column, (name, tile)): (usize, &(&str, u32))| {
        layer(name, column + 1, &[vec![0; column], vec![*tile]].concat())
    };
    map(SQUARES, &(tileset() + &layers.iter().enumerate().map(one).collect::<String>()))
}

#[track_caller]
fn assert_guess(layers: &[(&str, u32)], expected: &str) {
    assert_eq!(row(&columns(layers).load(&guess()).0, 0, layers.len()), expected);
}

#[test]
fn properties_walls_and_shapes_are_solid_and_ground_only_if_nothing_else_is() {
    assert_guess(&[("Stuff", 3), ("Walls", 1), ("Ground", 1), ("Stuff", 2)], "##.#");
    assert_guess(&[("Stuff", 1), ("Ground", 1)], ".#");
    assert_guess(&[("Stuff", 1), ("Decoration", 2), ("Background", 2), ("Items", 2)], ".#..");
    assert_guess(&[("Stuff", 1), ("Background", 2)], ".#");
}

#[test]
fn the_most_telling_word_of_a_name_decides() {
    for name in [
        "Collide",
        "blockers",
        "Colisiones",
        "collisionlayer",
        "WaterCollision",
        "fg_walls",
        "NotWalkable",
        "Boundaries",
    ] {
        assert_guess(&[(name, 1)], "#");
    }
    for name in ["bg_walls", "Wall shadows", "NoCollision", "noncollidable", "EnemyWalls", "Back Ground", "fake walls"]
    {
        assert_guess(&[("Solid", 1), (name, 1)], "#.");
    }
}

#[test]
fn properties_are_read_however_they_are_put() {
    let guessed = |layer: &str, property: &str| {
        let object =
            |x: u32, properties: &str| format!(r#"<object x="{x}" width="16" height="16" {properties}</object>"#);
        let both = object(0, r#"type="Collider">"#)
            + &object(16, &format!("><properties><property {property}</property></properties>"));
        let folder = map(SQUARES, &format!(r#"<objectgroup name="{layer}">{both}</objectgroup>"#));
        row(&folder.load(&guess()).0, 0, 2).remove(1)
    };
    for (layer, property, expected) in [
        ("L", r#"name="isSolid" value="true">"#, '#'),
        ("L", r#"name="collides" type="int" value="1">"#, '#'),
        ("L", r#"name="blocked" value="">"#, '#'),
        ("L", r#"name="walkable" value="false">"#, '#'),
        ("L", r#"name="type" value="wall">"#, '#'),
        ("L", r#"name="body" type="class"><properties><property name="solid" value="true"/></properties>"#, '#'),
        ("L", r#"name="collision" value="one_way">"#, '-'),
        ("L", r#"name="collision_layer" value="1">"#, '.'),
        ("L", r#"name="noCollision" value="false">"#, '.'),
        ("Collision", r#"name="passable" value="true">"#, '.'),
        ("Collision", r#"name="isSensor" value="true">"#, '~'),
    ] {
        assert_eq!(guessed(layer, property), expected, "{property}");
    }
}

#[test]
fn spawn_points_and_strays_among_walls_are_not_solid() {
    let guessed = |names: &[&str]| {
        let object = |(column, name)| format!(r#"<object name="{name}" x="{}" width="16" height="16"/>"#, 16 * column);
        let layer = format!(
            r#"<objectgroup name="Obstacles">{}</objectgroup>"#,
            names.iter().enumerate().map(object).collect::<String>()
        );
        row(&map(SQUARES, &layer).load(&guess()).0, 0, names.len())
    };
    assert_eq!(guessed(&["wall", "player", "zombie", "", "WallTorch"]), "#..#.");
    assert_eq!(guessed(&["wall", "table", "PlayerSpawn"]), "#..");
    assert_eq!(guessed(&["table", "", "PlayerSpawn"]), "##.");
    let spawns: Vec<String> = (0..30).map(|index| format!("spawn {index}")).collect();
    let many: Vec<&str> = ["", "table"].into_iter().chain(spawns.iter().map(String::as_str)).collect();
    assert_eq!(guessed(&many), "##".to_owned() + &".".repeat(30));
}

#[test]
fn names_are_split_into_whole_words() {
    assert_guess(
        &[
            ("innerWalls", 1),
            ("BGCollision2", 1),
            ("a_blocking", 1),
            ("WALL1", 1),
            ("nonblocking", 1),
            ("Wallpaper", 1),
        ],
        "####..",
    );
}

#[test]
fn scenery_is_skipped_unless_a_property_marks_it() {
    assert_guess(&[("Walls", 1), ("Wall decorations", 1), ("non-solid", 1), ("Background", 3)], "#..#");
    let parallax = layer("Far walls", 2, &[0, 1]).replace("<layer", r#"<layer parallaxx="0.5""#);
    let (world, _) = map(SQUARES, &format!("{}{}{parallax}", tileset(), layer("Ground", 1, &[1]))).load(&guess());
    assert_eq!(row(&world, 0, 2), "#.");
}

#[test]
fn only_false_opts_out() {
    assert_guess(&[("Walls", 1), ("Walls", 4)], "#.");
    let blank = r#"<object width="16" height="16" type="wall"><properties><property name="collider" value=""/></properties></object>"#;
    assert_eq!(row(&map(SQUARES, &objects(blank)).load(&guess()).0, 0, 1), "#");
}

#[test]
fn sensors_are_found_inside_solid_layers_and_do_not_count_as_solid() {
    assert_guess(&[("Walls", 5), ("Ground", 1), ("Coins", 2), ("Ground", 6), ("one_way", 1)], "~#~--");
}

#[test]
fn objects_are_guessed_by_class_name_and_body_type() {
    let object =
        |column: usize, more: &str| format!(r#"<object x="{}" width="16" height="16" {more}</object>"#, 16 * column);
    let body = |kind: &str| format!(r#"><properties><property name="bodyType" value="{kind}"/></properties>"#);
    let all =
        [r#"type="Platform">"#, r#"type="PlatformSwitch">"#, r#"name="KillZone">"#, &body("static"), &body("dynamic")];
    let objects = objects(&all.iter().enumerate().map(|(column, more)| object(column, more)).collect::<String>());
    let (world, map) =
        map(SQUARES, &format!("{}{objects}{}", tileset(), layer("Background", 6, &[0, 0, 0, 0, 0, 7]))).load(&guess());
    assert_eq!(row(&world, 0, 6), "#.~#..");
    let selectors: Vec<_> = map.picks().iter().map(|pick| pick.selector()).collect();
    assert_eq!(selectors, ["property:bodyType=static", "class:Platform & !layer:Background", "name:KillZone"]);
    assert!(map.picks()[2].reason().unwrap().contains("\"kill\""));
}

#[test]
fn with_nothing_solid_the_error_shows_a_selector_that_works() {
    let folder = columns(&[("Coins", 0), ("Tile Layer 1", 1), ("Ladders", 1)]);
    let error = folder.refusal(&guess());
    assert_eq!(error.kind(), ErrorKind::NothingSolid);
    assert_says(&error, &["nothing in it is marked solid", "such as \"layer:Tile Layer 1\"", "\"layer:Ladders\""]);
    assert_eq!(row(&folder.load(&guess().solid("layer:Tile Layer 1")).0, 0, 3), ".#~");
}

#[test]
fn pasting_the_guessed_selectors_gives_the_same_level() {
    let names = ["Walls", "Ground", "Background", "Wall details", "Stuff", "Water", "One way", "Rocks & Walls"];
    let (mut dice, mut compared) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..300 {
        let layers: Vec<_> =
            (0..1 + dice.usize(..6)).map(|_| (dice.choice(names).unwrap(), 1 + dice.usize(..7) as u32)).collect();
        let mut guessed = hitwell::World::new();
        let Ok(map) = columns(&layers).load_into(&mut guessed, &guess()) else { continue };
        let pasted = map.picks().iter().fold(Options::new(), |options, pick| match pick.role() {
            Role::Solid => options.solid(pick.selector()),
            Role::OneWay => options.one_way(pick.selector()),
            _ => options.sensor(pick.selector()),
        });
        assert_eq!(row(&columns(&layers).load(&pasted).0, 0, 6), row(&guessed, 0, 6), "{layers:?}");
        compared += 1;
    }
    assert!(compared > 100);
}
