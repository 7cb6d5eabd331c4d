//! Isometric, staggered, hexagonal and oblique maps.

use crate::help::*;
use hitwell::{Filter, World};

const ISOMETRIC: &str = r#"orientation="isometric" width="5" height="3" tilewidth="32" tileheight="16""#;
const OBLIQUE: &str = r#"orientation="oblique" width="4" height="4" tilewidth="16" tileheight="8" skewx="4" skewy="2""#;

fn staggered(axis: &str, index: &str) -> String {
    format!(r#"orientation="staggered" tilewidth="32" tileheight="16" staggeraxis="{axis}" staggerindex="{index}""#)
}

fn hexagonal(axis: &str, index: &str) -> String {
    format!(
        r#"orientation="hexagonal" tilewidth="32" tileheight="32" hexsidelength="16" staggeraxis="{axis}" staggerindex="{index}""#
    )
}

fn cell(grid: &str, at: [i32; 2]) -> World {
    map(grid, &format!("{PLAIN}{}", one_tile(at, 1))).world()
}

#[test]
fn an_isometric_tile_fills_its_diamond() {
    let world = cell(ISOMETRIC, [2, 1]);
    assert_covers(&world, [48.0, 24.0, 80.0, 40.0]);
    assert!(is_solid(&world, [57.0, 29.0]) && !is_solid(&world, [55.0, 27.0]));
}

#[test]
fn staggered_lines_shift_by_their_axis_and_index() {
    assert_covers(&cell(&staggered("y", "odd"), [1, 1]), [48.0, 8.0, 80.0, 24.0]);
    assert_covers(&cell(&staggered("y", "even"), [1, 1]), [32.0, 8.0, 64.0, 24.0]);
    assert_covers(&cell(&staggered("x", "odd"), [1, 1]), [16.0, 24.0, 48.0, 40.0]);
    assert_covers(&cell(&staggered("x", "even"), [1, 1]), [16.0, 16.0, 48.0, 32.0]);
    assert_covers(&cell(&staggered("y", "odd"), [0, -1]), [16.0, -8.0, 48.0, 8.0]);
}

#[test]
fn a_hexagonal_tile_fills_its_hexagon() {
    let pointy = cell(&hexagonal("y", "odd"), [1, 1]);
    assert_covers(&pointy, [48.0, 24.0, 80.0, 56.0]);
    assert!(is_solid(&pointy, [49.0, 33.0]) && !is_solid(&pointy, [49.0, 30.0]));
    let flat = cell(&hexagonal("x", "even"), [2, 0]);
    assert_covers(&flat, [48.0, 16.0, 80.0, 48.0]);
    assert!(is_solid(&flat, [57.0, 17.0]) && !is_solid(&flat, [54.0, 17.0]));
}

#[test]
fn hexagonal_tiles_turn_by_sixths_after_their_flips() {
    // A dot 10 to the right of the picture's centre.
    let dot = shaped(
        r#"tilewidth="32" tileheight="32""#,
        "",
        r#"<object x="25" y="15" width="2" height="2"><ellipse/></object>"#,
    );
    for (bits, degrees) in
        [(0, 0.0_f32), (DIAGONAL, 60.0), (TURN_120, 120.0), (DIAGONAL | TURN_120, 180.0), (FLIP_X | DIAGONAL, 240.0)]
    {
        let world = map(&hexagonal("y", "odd"), &format!("{dot}{}", one_tile([0, 0], 1 | bits))).world();
        let [x, y] = [degrees.to_radians().cos(), degrees.to_radians().sin()].map(|share| 16.0 + 10.0 * share);
        assert_covers(&world, [x - 1.0, y - 1.0, x + 1.0, y + 1.0]);
    }
}

#[test]
fn a_picture_sits_on_the_bottom_left_of_its_diamonds_box() {
    let tall = shaped(r#"tilewidth="32" tileheight="40""#, "", r#"<object width="32" height="40"/>"#);
    assert_covers(&map(ISOMETRIC, &format!("{tall}{}", one_tile([2, 1], 1))).world(), [48.0, 0.0, 80.0, 40.0]);
}

#[test]
fn an_isometric_object_is_projected_and_then_turned() {
    let plain = map(ISOMETRIC, &objects(r#"<object x="32" y="16" width="16" height="16"/>"#)).world();
    assert_covers(&plain, [48.0, 24.0, 80.0, 40.0]);
    let turned = map(ISOMETRIC, &objects(r#"<object x="32" y="16" width="16" height="16" rotation="90"/>"#)).world();
    assert_covers(&turned, [48.0, 8.0, 64.0, 40.0]);
}

#[test]
fn an_isometric_tile_object_stands_on_its_bottom_centre_unprojected() {
    let world =
        map(ISOMETRIC, &format!("{PLAIN}{}", objects(r#"<object gid="1" x="32" y="16" width="20" height="10"/>"#)))
            .world();
    assert_covers(&world, [54.0, 14.0, 74.0, 24.0]);
    assert!(is_solid(&world, [54.5, 14.5]));
}

#[test]
fn an_oblique_map_shears_cells_and_objects_alike() {
    let object = map(OBLIQUE, &objects(r#"<object x="32" y="8" width="16" height="8"/>"#)).world();
    for world in [cell(OBLIQUE, [2, 1]), object] {
        assert_covers(&world, [36.0, 12.0, 56.0, 22.0]);
        assert!(is_solid(&world, [46.0, 17.0]) && !is_solid(&world, [37.0, 19.0]));
    }
    let whole = shaped(r#"tilewidth="16" tileheight="8""#, "", r#"<object width="16" height="8"/>"#);
    assert_covers(&map(OBLIQUE, &format!("{whole}{}", one_tile([2, 1], 1))).world(), [40.0, 12.0, 56.0, 20.0]);
}

#[test]
fn on_every_grid_a_hit_names_the_editors_cell_and_tiles_can_be_changed() {
    let mut grids = vec![SQUARES.to_owned(), ISOMETRIC.to_owned(), OBLIQUE.to_owned()];
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        grids.extend([staggered(axis, index), hexagonal(axis, index)]);
    }
    let chunk = r#"<layer name="L"><data encoding="csv"><chunk x="-2" y="-1" width="3" height="3">1,2,3,4,5,6,7,8,1</chunk></data></layer>"#;
    for (grid, mut world) in grids.iter().flat_map(|grid| [(grid, World::new()), (grid, World::y_up())]) {
        let map = map(grid, &format!("{PLAIN}{chunk}")).load_into(&mut world, &solid("layer:L")).unwrap();
        let layer = map.layer("L").unwrap();
        for index in 0..9 {
            let cell = [index % 3 - 2, index / 3 - 1];
            let hit = world.nearest(layer.center_of(cell), 0.0, Filter::new()).unwrap().unwrap();
            let source = map.hit_source(&world, &hit).unwrap();
            assert_eq!((source.cell(), source.tile()), (Some(cell), Some(index as u32 % 8 + 1)), "{grid}");
            map.set_tile(&mut world, layer, cell, 0).unwrap();
            assert!(!is_solid(&world, layer.center_of(cell).into()), "{grid}");
        }
    }
}
