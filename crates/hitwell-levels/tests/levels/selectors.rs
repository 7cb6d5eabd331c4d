//! What each selector picks.

use crate::help::*;
use hitwell::Filter;
use hitwell_levels::{ErrorKind, Options, Selector};

/// In the top row: a plain tile, one that collides, one that says it does not, ice with a shape, and an object.
fn sampler() -> Folder {
    let tileset = format!(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="1">{}</tile><tile id="2">{}</tile>
        <tile id="3" type="Ice"><objectgroup><object x="4" y="4" width="8" height="8"/></objectgroup></tile></tileset>"#,
        flag("collides", true),
        flag("collides", false)
    );
    let gate = r#"<objectgroup name="Walls &amp; Gates"><object name="Gate" x="64" width="16" height="16"><properties>
        <property name="collides" value="true"/><property name="kind" value="Iron"/></properties></object></objectgroup>"#;
    let tiles = layer("Tiles", 4, &[1, 2, 3, 4]);
    map(
        SQUARES,
        &format!(
            r#"{tileset}<group name="All">{}{tiles}{gate}</group><objectgroup name="Empty"/>"#,
            flag("indoors", true)
        ),
    )
}

#[test]
fn each_selector_picks_its_own() {
    for (selector, expected) in [
        ("layer:tiles", "####."),
        ("Layer: ALL ", "#####"),
        ("layer:Walls & Gates", "....#"),
        ("class:ice", "...#."),
        ("name:gate", "....#"),
        ("property:Collides", ".#..#"),
        ("property:indoors", "#####"),
        ("property:kind=iron", "....#"),
        ("property:collides=false", "..#.."),
        ("shapes", "...#."),
        ("tile:1", ".#..."),
        ("tile:/0,2-3", "#.##."),
        ("layer:Tiles & !shapes & !property:collides=false", "##..."),
    ] {
        assert_eq!(row(&sampler().load(&solid(selector)).0, 0, 5), expected, "{selector}");
    }
}

#[test]
fn tiles_are_picked_by_their_id_within_a_tileset_flipped_or_not() {
    let other = PLAIN.replace("\"1\"", "\"9\"").replace("plain", "Art/Rocks");
    let body = layer("L", 4, &[2, 3 | FLIP_X, 10, 11]) + &objects(r#"<object gid="10" x="64" y="16"/>"#);
    let folder = map(SQUARES, &format!("{PLAIN}{other}{body}"));
    for (selector, expected) in [("tile:1", "#.#.#"), ("tile:Plain/1-2", "##..."), ("tile:art/rocks/2", "...#.")] {
        assert_eq!(row(&folder.load(&solid(selector)).0, 0, 5), expected, "{selector}");
    }
    assert_says(&folder.refusal(&solid("tile:plain/7")), &["picks nothing", "\"tile:plain/1-2\""]);
    for selector in ["tile:plain", "tile:2-1", "tile:"] {
        assert_says(&folder.refusal(&solid(selector)), &["not a selector"]);
    }
}

#[test]
fn flags_list_items_and_members_can_be_picked() {
    let properties = [
        r#"<property name="kind" propertytype="Kind" value="Hard,Icy"/>"#,
        r#"<property name="kind" value="Hard,Icy"/>"#,
        r#"<property name="kind" type="list"><item value="wet"/><item value="icy"/></property>"#,
        r#"<property name="a.b" type="class"><properties><property name="solid" type="bool" value="true"/></properties></property>"#,
    ];
    let object = |(column, property)| {
        format!(r#"<object x="{}" width="16" height="16"><properties>{property}</properties></object>"#, 16 * column)
    };
    let folder = map(SQUARES, &objects(&properties.into_iter().enumerate().map(object).collect::<String>()));
    for (selector, expected) in [("kind=icy", "#.#."), ("kind=Hard,Icy", "##.."), ("A.b.Solid", "...#")] {
        assert_eq!(row(&folder.load(&solid(&format!("property:{selector}"))).0, 0, 4), expected, "{selector}");
    }
    assert_says(&folder.refusal(&solid("property:solid")), &["picks nothing", "\"property:a.b.solid\""]);
}

#[test]
fn a_sensor_wins_over_one_way_and_that_over_solid() {
    let options = Options::new().sensor("name:Gate").one_way("property:collides").solid("layer:All");
    let (world, map) = sampler().load(&options);
    assert_eq!(row(&world, 0, 5), "#-##~");
    assert_eq!(
        map.picks().iter().map(|pick| (pick.cells(), pick.objects())).collect::<Vec<_>>(),
        [(0, 1), (1, 0), (3, 0)]
    );
    assert_eq!(row(&sampler().load(&Options::new().one_way("name:Gate")).0, 0, 5), "....-");
}

#[test]
fn a_selector_sets_the_layers_and_mask_of_what_it_picks() {
    let options =
        Options::new().solid(Selector::new("layer:All").mask(0b1)).solid(Selector::new("class:Ice").layers(0b100));
    let (world, _) = sampler().load(&options);
    let bits = |x: f32| {
        let collider = world.collider(world.point([x, 8.0], Filter::new()).unwrap()[0]).unwrap();
        (collider.layers(), collider.mask())
    };
    assert_eq!([bits(8.0), bits(56.0), bits(72.0)], [(1, 1), (0b100, 1), (1, 1)]);
}

#[test]
fn a_selector_that_picks_nothing_lists_what_there_is() {
    for selector in ["layer:Til", "layer:Empty", "class:Tiles", "value:1", "property:kind"] {
        let error = sampler().refusal(&solid("shapes").sensor(selector));
        assert_eq!(error.kind(), ErrorKind::BadOption);
        assert_says(
            &error,
            &["map.tmx", selector, "\"layer:Tiles\"", "\"class:Ice\"", "\"property:collides\"", "\"Empty\""],
        );
    }
}

#[test]
fn a_selector_that_makes_no_collider_is_warned_of() {
    let (_, map) = map(SQUARES, &objects("<object><point/></object>")).load(&solid("layer:L"));
    assert!(map.warnings()[0].contains("\"layer:L\" made no collider"));
}

#[test]
fn bad_options_are_named() {
    assert_says(&sampler().refusal(&solid("Tiles")), &["not a selector", "\"layer:Tiles\""]);
    assert_says(&sampler().refusal(&solid("shapes:all")), &["not a selector"]);
    assert_says(&sampler().refusal(&solid("shapes").scale(0.0)), &["scale is 0"]);
    assert_says(&sampler().refusal(&solid("shapes").at([f32::NAN, 0.0])), &["at is [NaN"]);
    assert_says(&sampler().refusal(&solid("shapes").level("other")), &["no level \"other\"", "\"map\""]);
    assert_eq!(sampler().refusal(&Options::new()).kind(), ErrorKind::NothingSolid);
}
