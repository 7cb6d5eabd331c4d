use crate::support::*;
use fastrand::Rng;
use hitwell::{Collider, Filter, Shape, Tiles, Vec2, World};

#[test]
fn region_and_nearest_find_what_a_look_at_every_collider_finds() {
    let mut rng = Rng::with_seed(10);
    for _ in 0..40 {
        let (solids, down, up) = clutter(&mut rng, 30, 150);
        let ids: Vec<_> = down.colliders().map(|collider| collider.id()).collect();
        for _ in 0..40 {
            let (probe, at) = (shape(&mut rng), pose(&mut rng, 200));
            let meeting =
                ids.iter().zip(&solids).filter(|(_, (shape, pose))| probe.overlaps(at, shape, *pose).unwrap());
            let want: Vec<_> = meeting.map(|(&id, _)| id).collect();
            assert_eq!(down.region(&probe, at, Filter::new()).unwrap(), want);
            assert_eq!(up.region(&flip_shape(&probe), flip_pose(at), Filter::new()).unwrap(), want);

            let distances = solids
                .iter()
                .map(|(shape, pose)| Shape::circle(0.0).contact(at.at(), shape, *pose).unwrap().distance());
            let least = distances.fold(f32::INFINITY, f32::min).max(0.0);
            let hit = down.nearest(at.at(), f32::INFINITY, Filter::new()).unwrap().unwrap();
            assert!((hit.distance() - least).abs() < 1e-4);
            assert_near(hit.point() + hit.normal() * least, at.at(), 1e-3);
            assert_eq!(down.nearest(at.at(), hit.distance(), Filter::new()).unwrap(), Some(hit));
        }
    }
}

#[test]
fn a_strict_point_is_inside_on_a_buried_seam_but_not_on_the_surface() {
    let (mut tiled, mut boxed, strict) = (World::new(), World::new(), Filter::new().strict(true));
    let map = add(&mut tiled, Tiles::from_rows([16.0, 16.0], ["##.", "###"]), [0.0, 0.0]);
    for at in [[8.0, 8.0], [24.0, 8.0], [8.0, 24.0], [24.0, 24.0], [40.0, 24.0]] {
        add(&mut boxed, Shape::rect([16.0, 16.0]), at);
    }
    for world in [&tiled, &boxed] {
        for (at, is_inside) in [
            ([16.0, 8.0], true),
            ([16.0, 16.0], true),
            ([16.0, 0.01], true),
            ([16.0, 0.0], false),
            ([32.0, 16.0], false),
        ] {
            assert_eq!(!world.point(at, strict).unwrap().is_empty(), is_inside, "{at:?}");
        }
        assert!(!world.region(&Shape::segment([4.0, 16.0], [20.0, 16.0]), [0.0, 0.0], strict).unwrap().is_empty());
        assert!(world.region(&Shape::segment([4.0, 0.0], [20.0, 0.0]), [0.0, 0.0], strict).unwrap().is_empty());
    }
    assert_eq!(tiled.cells(map, &Shape::circle(0.0), [16.0, 8.0], strict).unwrap(), [[0, 0], [1, 0]]);
}

#[test]
fn a_strict_point_is_inside_all_the_way_across_a_seam_between_colliders() {
    let (mut world, strict, dot) = (World::new(), Filter::new().strict(true), Shape::circle(0.0));
    for at in [[-8.0, -8.0], [8.0, -8.0], [-8.0, 8.0], [8.0, 8.0]] {
        add(&mut world, Shape::rect([16.0, 16.0]), at);
    }
    for aside in (-40..=40i8).map(|nth| f32::from(nth) * TOL / 32.0) {
        for at in [[aside, 4.0], [aside, aside]] {
            assert!(!world.point(at, strict).unwrap().is_empty(), "{at:?}");
            assert_eq!(world.free_spot(&dot, at, 4.0, strict), Ok(None));
        }
        assert_eq!(world.point([aside, 16.0], strict).unwrap(), []);
    }
}

#[test]
fn a_long_strict_line_has_the_tolerance_of_the_place_where_it_passes() {
    for (far, gap) in [(1e6, 0.01), (1e8, 1.0)] {
        let line = Shape::segment([0.0, 0.0], [far, 0.0]);
        let found = |world: &World| world.region(&line, [0.0, 0.0], Filter::new().strict(true)).unwrap().len();
        let mut world = World::new();
        let mut add_block = |at: [f32; 2]| {
            add(&mut world, Shape::rect([16.0, 16.0]), at);
            found(&world)
        };
        // It passes between two blocks, touches a third, touches a fourth farther on, and then lies in a seam.
        assert_eq!([add_block([20.0, -8.0 - gap]), add_block([20.0, 8.0 + gap])], [0, 0], "{far}");
        assert_eq!([add_block([40.0, -8.0]), add_block([58.0, 8.0])], [0, 0], "{far}");
        assert_eq!(add_block([50.0, -8.0]), 3, "{far}");
    }
}

#[test]
fn a_walled_in_cell_is_free_for_a_strict_shape_of_its_own_size() {
    let (mut world, strict) = (World::new(), Filter::new().strict(true));
    let map = add(&mut world, Tiles::from_rows([0.1, 0.1], ["###", "#.#", "###"]), [0.0, 0.0]);
    for shape in [Shape::rect([0.1, 0.1]), Shape::circle(0.05), Shape::rect([0.1, 0.0])] {
        assert!(world.region(&shape, [0.15, 0.15], strict).unwrap().is_empty());
        assert_eq!(world.region(&shape, [0.15, 0.15], Filter::new()).unwrap(), [map]);
    }
    assert_eq!(world.cells(map, &Shape::rect([0.1, 0.1]), [0.25, 0.15], strict).unwrap(), [[2, 1]]);
}

#[test]
fn a_line_that_is_held_at_two_places_only_touches_and_one_in_a_seam_is_inside() {
    let outline = Shape::polyline([[16.0, 0.0], [32.0, 0.0], [32.0, 48.0], [16.0, 48.0], [16.0, 0.0]]);
    let [long, short] = [48.0, 20.0].map(|end| Shape::segment([16.0, 0.0], [16.0, end]));
    for (rows, probe, is_inside) in [
        (["#.#", "#.#", "#.#"], &outline, false),
        (["#..", "...", ".#."], &long, false),
        (["#..", ".#.", "..."], &long, true),
        (["#..", "##.", "#.."], &long, true),
        (["...", "##.", "..."], &short, true),
        (["#.#", "###", "#.#"], &outline, true),
    ] {
        let tiles = Tiles::from_rows([16.0, 16.0], rows);
        let (mut grid, mut blocks) = (World::new(), World::new());
        for ([column, row], _) in tiles.filled() {
            add(&mut blocks, Shape::rect([16.0, 16.0]), [column, row].map(|nth| nth as f32 * 16.0 + 8.0));
        }
        let id = add(&mut grid, Shape::tiles(tiles), [0.0, 0.0]);
        for world in [&grid, &blocks] {
            let found = world.region(probe, [0.0, 0.0], Filter::new().strict(true)).unwrap();
            assert_eq!(!found.is_empty(), is_inside, "{rows:?} {probe:?}");
        }
        let contact = probe.contact([0.0, 0.0], grid.collider(id).unwrap().shape(), [0.0, 0.0]).unwrap();
        assert_eq!(contact.distance() < 0.0, is_inside, "{rows:?} {contact:?}");
    }
}

#[test]
fn a_filter_chooses_layers_and_sensors() {
    let mut world = World::new();
    let wall = add_collider(&mut world, Collider::circle(5.0).layers(0b10), [0.0, 0.0]);
    let fog = add_collider(&mut world, Collider::circle(5.0).sensor(true), [0.0, 0.0]);
    add_collider(&mut world, Collider::circle(5.0).enabled(false), [0.0, 0.0]);
    let found = |filter| world.point([0.0, 0.0], filter).unwrap();
    assert_eq!(found(Filter::new()), [wall]);
    assert_eq!(found(Filter::new().sensors(true)), [wall, fog]);
    assert_eq!(found(Filter::new().sensors(true).mask(1)), [fog]);
}

#[test]
fn the_nearest_point_on_a_seam_has_the_normal_of_the_surface() {
    let mut world = World::new();
    add(&mut world, Tiles::from_rows([16.0, 16.0], ["##"]), [0.0, 0.0]);
    for y in [16.0, 20.0] {
        assert_eq!(world.nearest([16.0, y], 10.0, Filter::new()).unwrap().unwrap().normal(), Vec2::new(0.0, 1.0));
    }
}

#[test]
fn bad_queries_are_refused_with_their_cause() {
    let mut world = World::new();
    let (ball, filter) = (add(&mut world, Shape::circle(1.0), [0.0, 0.0]), Filter::new());
    assert!(world.nearest([0.0, 0.0], -1.0, filter).unwrap_err().to_string().starts_with("within is -1"));
    assert!(world.nearest([0.0, 0.0], f32::NAN, filter).unwrap_err().to_string().starts_with("within is NaN"));
    assert!(world.point([f32::INFINITY, 0.0], filter).unwrap_err().to_string().starts_with("position is inf"));
    assert!(world.region(&Shape::circle(-1.0), [0.0, 0.0], filter).unwrap_err().to_string().starts_with("radius"));
    assert!(world.cells(ball, &Shape::circle(1.0), [0.0, 0.0], filter).unwrap_err().to_string().contains("not a grid"));
    world.detach(ball).unwrap();
    assert!(world.contact(ball, ball).unwrap_err().to_string().contains("not in the world"));
}
