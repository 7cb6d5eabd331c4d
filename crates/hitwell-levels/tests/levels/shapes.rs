//! The class and properties of a tile's own shapes, and of their group.

use crate::help::*;
use hitwell::{Filter, World};
use hitwell_levels::{Map, Options, Value};

/// The top half of the first tile is a spike that does 3 damage, and the bottom half is plain.
fn trap(class: &str, body: &str) -> Folder {
    let shapes = r#"<object y="8" width="16" height="8"/>
        <object type="Spike" width="16" height="6"><properties><property name="damage" type="int" value="3"/></properties></object>"#;
    let tileset = shaped(r#"tilewidth="16" tileheight="16""#, "", shapes);
    map(SQUARES, &(tileset.replace(r#"id="0""#, &format!(r#"id="0" type="{class}""#)) + body))
}

fn both_ways() -> [String; 2] {
    [layer("L", 2, &[1, 0]), objects(r#"<object gid="1" y="16"/>"#)]
}

/// Whether it is a sensor, its class and its damage.
fn met(world: &World, map: &Map, at: [f32; 2]) -> Option<(bool, String, Option<f64>)> {
    let collider = *world.point(at, Filter::new().sensors(true)).unwrap().first()?;
    let source = map.cell_source(world, collider, [at[0] as u32 / 16, 0]).or(map.source(collider)).unwrap();
    let damage = source.property("damage").and_then(Value::as_number);
    Some((world.collider(collider).unwrap().is_sensor(), source.class().to_owned(), damage))
}

#[test]
fn one_shape_can_be_a_sensor_while_another_is_solid() {
    for body in both_ways() {
        for selector in ["class:Spike", "property:damage=3"] {
            let (world, map) = trap("Trap", &body).load(&solid("layer:L").sensor(selector));
            assert_eq!(met(&world, &map, [8.0, 3.0]), Some((true, "Spike".into(), Some(3.0))));
            assert_eq!(met(&world, &map, [8.0, 12.0]), Some((false, "Trap".into(), None)));
            assert!(map.picks().iter().all(|pick| pick.cells() + pick.objects() == 1));
        }
    }
}

#[test]
fn a_tiles_class_still_picks_and_names_all_its_shapes() {
    for body in both_ways() {
        let (world, map) = trap("Trap", &body).load(&Options::new().sensor("class:Trap"));
        assert_eq!([3.0, 12.0].map(|y| met(&world, &map, [8.0, y]).unwrap().1), ["Trap", "Trap"]);
        let (world, _) = trap("Trap", &body).load(&solid("class:Spike"));
        assert_covers(&world, [0.0, 0.0, 16.0, 6.0]);
    }
}

#[test]
fn a_shapes_class_makes_a_grid_of_its_own_only_when_it_is_picked_apart() {
    let (folder, whole) = (trap("", &layer("L", 2, &[1, 0])), Options::new().sensor("layer:L"));
    for (options, expected) in [(whole.clone(), &[""][..]), (whole.sensor("class:Spike"), &["", "Spike"])] {
        let (world, map) = folder.load(&options);
        let grids = world.actor(map.actors().next().unwrap()).unwrap().colliders();
        assert_eq!(grids.map(|grid| map.source(grid).unwrap().class()).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_tile_of_mixed_shapes_can_be_set_and_cleared_in_play() {
    let (mut world, map) = trap("", &layer("L", 2, &[1, 0])).load(&solid("layer:L").sensor("class:Spike"));
    let layer = map.layer("L").unwrap();
    map.set_tile(&mut world, layer, [1, 0], 1 | FLIP_Y).unwrap();
    assert_eq!([3.0, 12.0].map(|y| met(&world, &map, [24.0, y]).unwrap().0), [false, true]);
    map.set_tile(&mut world, layer, [0, 0], 0).unwrap();
    assert_eq!([3.0, 12.0].map(|y| met(&world, &map, [8.0, y])), [None, None]);
}

#[test]
fn a_shape_overrides_its_tile_and_that_its_group() {
    let tile = |id: usize, own: &str, group: &str, shape: &str| {
        format!(
            r#"<tile id="{id}">{own}<objectgroup class="Hull">{group}<object width="16" height="16">{shape}</object></objectgroup></tile>"#
        )
    };
    let (yes, no) = (&flag("hard", true), &flag("hard", false));
    let tiles = [tile(0, "", yes, ""), tile(1, no, yes, ""), tile(2, no, "", yes), tile(3, yes, "", no)].concat();
    let folder = map(
        SQUARES,
        &format!(
            r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tiles}</tileset>{}"#,
            layer("L", 4, &[1, 2, 3, 4])
        ),
    );
    assert_eq!(row(&folder.load(&solid("property:hard")).0, 0, 4), "#.#.");
    assert_eq!(row(&folder.load(&solid("class:Hull")).0, 0, 4), "####");
}
