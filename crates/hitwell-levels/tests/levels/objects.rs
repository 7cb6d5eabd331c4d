//! Objects, templates, markers and properties.

use crate::help::*;
use hitwell::{ShapeView, Vec2, World};
use hitwell_levels::{Object, Value};

fn with_object(object: &str) -> World {
    map(SQUARES, &objects(object)).world()
}

#[test]
fn an_object_turns_clockwise_about_its_top_left_corner() {
    assert_covers(&with_object(r#"<object x="10" y="20" width="30" height="8"/>"#), [10.0, 20.0, 40.0, 28.0]);
    assert_covers(
        &with_object(r#"<object x="10" y="20" width="30" height="8" rotation="90"/>"#),
        [2.0, 20.0, 10.0, 50.0],
    );
    let circle = r#"<object x="10" y="20" width="8" height="8" rotation="180"><ellipse/></object>"#;
    assert_covers(&with_object(circle), [2.0, 12.0, 10.0, 20.0]);
    let triangle = r#"<object x="10" y="20" rotation="90"><polygon points="0,0 30,0 0,8"/></object>"#;
    assert_covers(&with_object(triangle), [2.0, 20.0, 10.0, 50.0]);
}

#[test]
fn turned_rectangles_circles_and_capsules_stay_exact() {
    let world = with_object(
        r#"<object width="30" height="8" rotation="17"/><object width="8" height="8" rotation="17"><ellipse/></object>
        <object width="8" height="30" rotation="17"><capsule/></object>"#,
    );
    let shapes: Vec<_> = world.colliders().map(|collider| collider.shape().clone()).collect();
    assert!(matches!(shapes[0].view(), ShapeView::Rect(Vec2 { x: 30.0, y: 8.0 })));
    assert!(matches!(shapes[1].view(), ShapeView::Circle(4.0)));
    assert!(matches!(shapes[2].view(), ShapeView::Capsule(Vec2 { x: 8.0, y: 30.0 })));
    assert_eq!(world.actors().count(), 3);
}

#[test]
fn an_ellipse_is_within_a_quarter_pixel_of_its_curve() {
    for [a, b] in [[3.0_f32, 1.0], [50.0, 20.0], [40.0, 2000.0]] {
        let ellipse =
            format!(r#"<object x="{}" y="{}" width="{}" height="{}"><ellipse/></object>"#, -a, -b, 2.0 * a, 2.0 * b);
        let world = with_object(&ellipse);
        for (sin, cos) in (0..1000).map(|step| (step as f32 * 0.0063).sin_cos()) {
            assert!(distance(&world, [a * cos, b * sin]) <= 0.25);
            let outward = Vec2::from([b * cos, a * sin]);
            assert!(!is_solid(&world, (outward / outward.length() * 0.25 + [a * cos, b * sin]).into()));
        }
    }
}

#[test]
fn a_closed_polyline_is_hollow_and_a_flat_rectangle_is_a_segment() {
    assert_eq!(
        distance(&with_object(r#"<object><polyline points="0,0 20,0 20,20 0,20 0,0"/></object>"#), [10.0, 10.0]),
        10.0
    );
    let flat = with_object(r#"<object x="5" y="7" width="20" height="0"/>"#);
    assert_covers(&flat, [5.0, 7.0, 25.0, 7.0]);
    assert!(matches!(flat.colliders().next().unwrap().shape().view(), ShapeView::Segment(_)));
}

#[test]
fn a_tile_object_stands_on_its_bottom_left_unless_its_tileset_says_otherwise() {
    let object = objects(r#"<object gid="1" x="100" y="100" width="32" height="8"/>"#);
    for (alignment, [left, top]) in [
        ("unspecified", [100.0, 92.0]),
        ("topleft", [100.0, 100.0]),
        ("center", [84.0, 96.0]),
        ("bottom", [84.0, 92.0]),
        ("right", [68.0, 96.0]),
    ] {
        let tileset = PLAIN.replace("name=", &format!(r#"objectalignment="{alignment}" name="#));
        assert_covers(&map(SQUARES, &format!("{tileset}{object}")).world(), [left, top, left + 32.0, top + 8.0]);
    }
    let sizeless = objects(r#"<object gid="1" x="100" y="100" rotation="90"/>"#);
    assert_covers(&map(SQUARES, &format!("{PLAIN}{sizeless}")).world(), [100.0, 100.0, 116.0, 116.0]);
}

#[test]
fn a_tile_objects_shapes_and_offset_scale_with_it_and_flip_inside_its_box() {
    let chip = r#"<object x="1" y="2" width="6" height="2"/>"#;
    let tileset = shaped(r#"tilewidth="16" tileheight="16""#, r#"<tileoffset x="10" y="1"/>"#, chip);
    let with = |gid: u32| {
        let object = objects(&format!(r#"<object gid="{gid}" x="0" y="48" width="32" height="48"/>"#));
        map(SQUARES, &format!("{tileset}{object}")).world()
    };
    assert_covers(&with(1), [22.0, 9.0, 34.0, 15.0]);
    assert_covers(&with(1 | FLIP_X | FLIP_Y), [38.0, 39.0, 50.0, 45.0]);
    assert_covers(&with(2), [20.0, 3.0, 52.0, 51.0]);
}

#[test]
fn a_class_is_type_or_class_and_a_tile_object_inherits_from_its_tile() {
    let tileset = format!(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0" class="Crate">{}</tile></tileset>"#,
        flag("heavy", true)
    );
    let things = format!(
        r#"<object type="Old"/><object class="New"/><object gid="1"/><object gid="1" type="Own">{}</object>"#,
        flag("heavy", false)
    );
    let (_, map) = map(SQUARES, &format!("{tileset}{}", objects(&things))).load(&solid("layer:L"));
    let seen: Vec<_> =
        map.objects().map(|object| (object.class(), object.property("Heavy").and_then(Value::as_bool))).collect();
    assert_eq!(seen, [("Old", None), ("New", None), ("Crate", Some(true)), ("Own", Some(false))]);
    assert_eq!(map.objects().last().unwrap().properties().collect::<Vec<_>>(), [("heavy", &Value::Bool(false))]);
}

#[test]
fn an_instance_overrides_its_template_whose_ids_and_paths_are_its_own() {
    let template = r#"<template><tileset firstgid="7" source="../sets/big.tsx"/><object name="Crate" type="Box" gid="7" width="20" height="10">
        <properties><property name="mass" type="int" value="5"/><property name="loot" value="gold"/></properties></object></template>"#;
    let instances = r#"<object template="things/crate.tx" x="0" y="10"/>
        <object template="things/crate.tx" name="Big" x="100" y="10" width="40"><properties><property name="mass" type="int" value="9"/></properties></object>"#;
    let big = r#"<tileset tilewidth="20" tileheight="10"><tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile></tileset>"#;
    let folder = map(SQUARES, &format!("{PLAIN}{}", objects(instances)))
        .with("things/crate.tx", template)
        .with("sets/big.tsx", big);
    let (world, map) = folder.load(&solid("class:Box"));
    assert_covers(&world, [0.0, 0.0, 120.0, 10.0]);
    let describe = |object: &Object| {
        format!("{} {:?} {:?}", object.name(), object.property("mass").unwrap(), object.property("loot").unwrap())
    };
    let seen: Vec<_> = map.objects().map(describe).collect();
    assert_eq!(seen, [r#"Crate Number(5.0) Text("gold")"#, r#"Big Number(9.0) Text("gold")"#]);
}

#[test]
fn points_text_and_what_is_not_picked_are_markers() {
    let picked = objects(
        r#"<object name="wall" width="4" height="4"/><object name="point" x="3" y="4"><point/></object>
        <object name="text" width="50" height="10"><text>Hello</text></object><object name="nothing" x="9" y="9"/>"#,
    );
    let other = r#"<objectgroup name="Other" offsetx="100"><object id="7" type="Route" x="10" y="10"><polyline points="0,0 20,10"/></object></objectgroup>"#;
    let mut world = World::y_up();
    let map = map(SQUARES, &format!("{picked}{other}")).load_into(&mut world, &solid("layer:L")).unwrap();
    assert_eq!(map.markers().map(Object::name).collect::<Vec<_>>(), ["point", "text", "nothing", ""]);
    assert_eq!(map.marker("POINT").unwrap().at(), [3.0, -4.0].into());
    assert!(map.marker("wall").is_err() && map.object("wall").unwrap().actor().is_some());
    let route = map.marker("route").unwrap();
    assert_eq!((route.id(), route.points()), ("7", &[[110.0, -10.0].into(), [130.0, -20.0].into()][..]));
    assert_eq!((route.at(), route.size()), ([120.0, -15.0].into(), [20.0, 10.0].into()));
    assert_says(&map.marker("spawn").unwrap_err(), &["\"spawn\"", "\"point\"", "\"Route\""]);
}

#[test]
fn crossed_and_flat_polygons_are_repaired_with_a_warning() {
    let odd = objects(
        r#"<object id="1" name="Bow"><polygon points="0,0 20,20 20,0 0,20"/></object>
        <object id="2" y="50"><polygon points="0,0 30,0 10,0"/></object>"#,
    );
    let (world, map) = map(SQUARES, &odd).load(&solid("layer:L"));
    assert!(is_solid(&world, [2.0, 10.0]) && is_solid(&world, [18.0, 10.0]) && !is_solid(&world, [10.0, 2.0]));
    assert_eq!(distance(&world, [30.0, 53.0]), 3.0);
    let [crossed, flat] = map.warnings() else { panic!("{:?}", map.warnings()) };
    assert!(crossed.contains("object 1 \"Bow\"") && crossed.contains("crosses itself"), "{crossed}");
    assert!(flat.contains("object 2") && flat.contains("flat"), "{flat}");
}

#[test]
fn any_scribble_covers_what_the_even_odd_rule_shades() {
    let mut dice = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let points: Vec<[f32; 2]> =
            (0..3 + dice.usize(..8)).map(|_| [dice.usize(..7), dice.usize(..7)].map(|at| at as f32 * 10.0)).collect();
        let text: Vec<String> = points.iter().map(|[x, y]| format!("{x},{y}")).collect();
        let with = |tag: &str, last: &str| {
            with_object(&format!(r#"<object><{tag} points="{} {last}"/></object>"#, text.join(" ")))
        };
        let (world, outline) = (with("polygon", ""), with("polyline", &text[0]));
        for _ in 0..30 {
            let [x, y] = [dice.usize(..600), dice.usize(..600)].map(|at| at as f32 / 10.0 + 0.03);
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let crossings = edges
                .filter(|(a, b)| (a[1] > y) != (b[1] > y) && x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]));
            if distance(&outline, [x, y]) > 0.01 {
                assert_eq!(is_solid(&world, [x, y]), crossings.count() % 2 == 1, "{text:?} at {x}, {y}");
            }
        }
    }
}

#[test]
fn properties_of_every_type_read_the_same_from_xml_and_json() {
    let xml = r#"<object width="1" height="1"><properties>
        <property name="count" type="int" value="3"/><property name="on" type="bool" value="true"/>
        <property name="poem">a &amp; b
c</property>
        <property name="stats" type="class"><properties><property name="data" type="float" value="1.5"/></properties></property>
        <property name="drops" type="list"><item type="int" value="1"/><item value="key"/></property>
    </properties></object>"#;
    let json = r#"{"tilewidth":16,"tileheight":16,"layers":[{"type":"objectgroup","name":"L","objects":[{"width":1,"height":1,"properties":[
        {"name":"count","type":"int","value":3},{"name":"on","type":"bool","value":true},{"name":"poem","type":"string","value":"a & b\nc"},
        {"name":"stats","type":"class","value":{"data":1.5}},
        {"name":"drops","type":"list","value":[{"type":"int","value":1},{"type":"string","value":"key"}]}]}]}]}"#;
    for folder in [map(SQUARES, &objects(xml)), Folder::new("map.tmj", json)] {
        let (_, map) = folder.load(&solid("layer:L"));
        let get = |name: &str| map.objects().next().unwrap().property(name).unwrap();
        assert_eq!(
            (get("count"), get("on"), get("poem").as_text()),
            (&Value::Number(3.0), &Value::Bool(true), Some("a & b\nc"))
        );
        assert_eq!(get("stats").member("data"), Some(&Value::Number(1.5)));
        assert_eq!(get("drops").as_list().unwrap(), [Value::Number(1.0), Value::Text("key".into())]);
    }
}
