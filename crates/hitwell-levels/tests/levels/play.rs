//! A game on a loaded level: walking, events, changing tiles and unloading.

use crate::help::*;
use hitwell::{Actor, ActorId, Collider, Filter, Move, World};
use hitwell_levels::{ErrorKind, Map, Options, Value};

fn cave(world: &mut World, options: &Options) -> Map {
    Map::load(world, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/maps/cave.tmx"), options).unwrap()
}

fn guess() -> Options {
    Options::new().guess(true)
}

fn bodies() -> [Collider; 3] {
    [Collider::rect([8.0, 12.0]), Collider::capsule([8.0, 12.0]), Collider::circle(6.0)]
}

/// Walks under gravity, and gives the heights passed through. Each step must keep its pace and its floor.
#[track_caller]
fn walk(world: &mut World, body: ActorId, pace: f32, steps: usize) -> Vec<f32> {
    let down = -world.up().y;
    let step = |_| {
        let from = world.actor(body).unwrap().at();
        let moved = world.move_by(body, [pace, 0.5 * down], Move::walk()).unwrap();
        assert!(
            (moved.at().x - from.x - pace).abs() < 1e-3 && moved.on_floor() && !moved.on_wall(),
            "it snagged after {from:?}"
        );
        moved.at().y * down
    };
    (0..steps).map(step).collect()
}

#[test]
fn a_body_walks_over_flipped_shaped_and_plain_tiles_without_a_snag() {
    // Plain tiles, tiles of two halves, slopes turned so that their flat side is up, and planks.
    let floor = [1, 6, 6 | FLIP_X, 2 | FLIP_Y, 2 | FLIP_X | FLIP_Y, 6 | DIAGONAL, 5, 1 | FLIP_X, 5 | FLIP_X, 1];
    let folder = map(SQUARES, &format!(r#"<tileset firstgid="1" source="rock.tsx"/>{}"#, layer("Ground", 10, &floor)))
        .with("rock.tsx", include_str!("../maps/rock.tsx"));
    for (body, mut world) in bodies().into_iter().flat_map(|body| [(body.clone(), World::new()), (body, World::y_up())])
    {
        folder.load_into(&mut world, &guess()).unwrap();
        let body = world.spawn(Actor::mobile([8.0, 6.0 * world.up().y]).with(body)).unwrap();
        let heights = [walk(&mut world, body, 0.75, 192), walk(&mut world, body, -3.0, 48)].concat();
        assert!(heights.iter().all(|y| (y + 6.0).abs() < 0.01), "{heights:?}");
    }
}

#[test]
fn a_body_walks_over_a_hill_of_a_slope_and_its_mirror() {
    for body in bodies() {
        let mut world = World::new();
        cave(&mut world, &guess());
        let body = world.spawn(Actor::mobile([24.0, 74.0]).with(body)).unwrap();
        let heights = walk(&mut world, body, 1.0, 96);
        assert!((heights[47] - 58.0).abs() < 0.01 && (heights[95] - 74.0).abs() < 0.01, "{heights:?}");
    }
}

#[test]
fn a_body_walks_from_one_ldtk_level_into_the_next() {
    for body in bodies() {
        let (mut world, map) = crate::ldtk::rooms().load(&guess());
        let body = world.spawn(Actor::mobile(map.marker("Player").unwrap().at()).with(body)).unwrap();
        let heights = [walk(&mut world, body, 1.25, 64), walk(&mut world, body, -4.0, 20)].concat();
        assert!(heights.iter().all(|y| (y - 10.0).abs() < 0.01), "{heights:?}");
    }
}

#[test]
fn wading_from_water_onto_spikes_is_an_event() {
    let mut world = World::new();
    let map = cave(&mut world, &guess());
    let body = world.spawn(Actor::mobile([110.0, 76.0]).with(Collider::circle(2.0))).unwrap();
    let mut heard = Vec::new();
    for x in [136.0, 152.0, 168.0, 200.0] {
        world.place(body, [x, 76.0]).unwrap();
        for event in world.tick() {
            let source = [event.a(), event.b()].into_iter().find_map(|side| map.source(side.collider())).unwrap();
            heard.push(format!("{}{}", if event.is_begin() { '+' } else { '-' }, source.class()));
        }
    }
    assert_eq!(heard, ["+Water", "-Water", "+Spike", "-Spike", "+Exit"]);
}

#[test]
fn a_hit_leads_back_to_its_cell_or_object() {
    let mut world = World::new();
    let map = cave(&mut world, &solid("layer:Ground").solid("class:Exit"));
    let hit = world.ray([88.0, 0.0], [88.0, 100.0], Filter::new()).unwrap().unwrap();
    let slope = map.hit_source(&world, &hit).unwrap();
    assert_eq!(
        (slope.layer().name(), slope.class(), slope.cell(), slope.tile()),
        ("Ground", "Slope", Some([5, 4]), Some(2 | FLIP_X))
    );

    let hit = world.ray([200.0, 0.0], [200.0, 100.0], Filter::new()).unwrap().unwrap();
    for exit in [map.hit_source(&world, &hit).unwrap(), map.actor_source(hit.actor()).unwrap()] {
        assert_eq!((exit.layer().name(), exit.name(), exit.cell()), ("Things", "Way out", None));
        assert_eq!(exit.property("leads to").and_then(Value::as_text), Some("meadow.tmx"));
        assert_eq!(exit.object().unwrap().actor(), Some(hit.actor()));
    }
}

#[test]
fn a_changed_tile_becomes_what_the_selectors_make_of_it_and_rolls_back() {
    let mut world = World::new();
    let map = cave(&mut world, &guess());
    let (ground, before) = (map.layer("Ground").unwrap(), world.save());
    let tile_at = |world: &World| {
        let hit = world.nearest([40.0, 24.0], 0.0, Filter::new().sensors(true)).unwrap()?;
        map.hit_source(world, &hit)?.tile()
    };
    // The layer had no tile 8, and no slope flipped this way.
    for (tile, expected) in [(1, "#.#"), (4, "#.~"), (8, "#.#"), (2 | FLIP_Y | DIAGONAL, "#.#"), (0, "#.."), (4, "#.~")]
    {
        map.set_tile(&mut world, ground, [2, 1], tile).unwrap();
        assert_eq!((row(&world, 1, 3).as_str(), tile_at(&world).unwrap_or(0)), (expected, tile));
    }
    world.restore(&before);
    assert_eq!(tile_at(&world), None);
    map.set_tile(&mut world, ground, [2, 1], 8).unwrap();
    assert_eq!(tile_at(&world), Some(8));
}

#[test]
fn a_tile_that_cannot_be_set_changes_nothing() {
    let folder = map(
        SQUARES,
        &format!(
            r#"<tileset firstgid="1" source="rock.tsx"/>{}{}"#,
            layer("Ground", 2, &[1, 3]),
            layer("Art", 1, &[1])
        ),
    )
    .with("rock.tsx", include_str!("../maps/rock.tsx"));
    let (mut world, map) = folder.load(&solid("layer:Ground & !class:Spike").sensor("layer:Ground & !class:Rock"));
    let mut refusal =
        |layer: &str, cell, tile| map.set_tile(&mut world, map.layer(layer).unwrap(), cell, tile).unwrap_err();
    assert_says(&refusal("Ground", [2, 0], 1), &["layer \"Ground\"", "cell [2, 0] is outside"]);
    assert_says(&refusal("Ground", [0, 0], 99), &["tile id 99"]);
    assert_says(&refusal("Ground", [0, 0], 4), &["no collider for tile id 4"]);
    assert_says(&refusal("Art", [0, 0], 1), &["layer \"Art\"", "no grid collider"]);
    assert_eq!(row(&world, 0, 2), "#~");
    assert_eq!(map.layer("Sky").unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn levels_lie_side_by_side_and_unload_one_at_a_time() {
    let mut world = World::new();
    let (west, east) = (cave(&mut world, &guess()), cave(&mut world, &guess().at([224.0, 0.0])));
    world.spawn(Actor::mobile([24.0, 80.0]).with(Collider::circle(2.0))).unwrap();
    assert_eq!(world.tick().len(), 1);
    west.unload(&mut world).unwrap();
    west.unload(&mut world).unwrap();
    assert_covers(&world, [22.0, 0.0, 448.0, 96.0]);

    let end = world.tick()[0];
    let sides = [end.a().collider(), end.b().collider()];
    assert!(end.is_end() && sides.iter().any(|side| west.source(*side).is_some()));
    assert!(sides.iter().all(|side| east.source(*side).is_none()));
}

#[test]
fn a_level_can_be_shared_between_threads() {
    let mut world = World::new();
    let map = cave(&mut world, &guess());
    let start = std::thread::scope(|scope| scope.spawn(|| map.marker("Start").unwrap().at()).join().unwrap());
    assert_eq!(start, [32.0, 48.0].into());
}
