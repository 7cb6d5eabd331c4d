use crate::support::*;
use fastrand::Rng;
use hitwell::{Angle, Filter, Pose, Shape, Tile, Tiles, World};

#[test]
fn a_grid_reads_back_the_same_however_it_was_made() {
    let mut rng = Rng::with_seed(3);
    for size in [[1, 3000], [3000, 1], [70, 45], [0, 0], [5, 0]] {
        let symbols: Vec<char> = ".....#".chars().chain((0..400).filter_map(|i| char::from_u32(0x400 + i))).collect();
        let mut symbol = || symbols[if rng.bool() { rng.usize(..6) } else { rng.usize(..symbols.len()) }];
        let rows: Vec<Vec<char>> = (0..size[1]).map(|_| (0..size[0]).map(|_| symbol()).collect()).collect();
        let at = |[column, row]: [u32; 2]| rows[row as usize][column as usize];
        let cells: Vec<[u32; 2]> = (0..size[1]).flat_map(|row| (0..size[0]).map(move |column| [column, row])).collect();

        let tiles = Tiles::from_fn([8.0, 8.0], size, at);
        assert!(cells.iter().all(|&cell| tiles.get(cell) == Some(at(cell))));
        assert_eq!((tiles.get([size[0], 0]), tiles.get([0, size[1]])), (None, None));
        assert_eq!(tiles.filled().count(), cells.iter().filter(|&&cell| at(cell) != '.').count());
        assert_eq!(tiles, Tiles::from_cells([8.0, 8.0], size, cells.iter().rev().map(|&cell| (cell, at(cell)))));
        if !cells.is_empty() {
            assert_eq!(tiles, Tiles::from_rows([8.0, 8.0], rows.iter().map(String::from_iter)));
            assert_ne!(tiles, Tiles::from_cells([8.0, 8.0], size, tiles.filled().chain([([0, 0], 'x')])));
        }
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_cause() {
    let size = [16.0, 16.0];
    assert_eq!(refusal(Tiles::from_rows(size, ["#", "#?"])), "tile '?' in cell [1, 1] is not in the legend");
    let huge = Tiles::from_fn(size, [1 << 15, 1 << 14], |_| panic!("asked for a cell"));
    assert_eq!(refusal(huge), "536870912 cells are too many: the limit is 268435456");
    assert!(refusal(Tiles::empty(size, [u32::MAX, u32::MAX])).contains("too many"));
    assert!(refusal(Tiles::from_rows([-1.0, 1.0], ["#"])).contains("width is -1"));
    assert!(refusal(Tiles::from_cells(size, [2, 2], [([2, 0], '#')])).starts_with("cell [2, 0] is outside"));
    assert!(refusal(Tiles::empty(size, [1, 1]).legend('.', Shape::circle(1.0))).contains("empty cell"));
    assert!(refusal(Tiles::empty(size, [1, 1]).legend('g', Shape::tiles(Tiles::empty(size, [1, 1])))).contains("grid"));
    assert!(refusal(Tiles::empty(size, [1, 1]).legend('o', Shape::circle(f32::NAN))).contains("radius is NaN"));
    let many = Tiles::from_fn(size, [70_000, 1], |[column, _]| char::from_u32(0x10000 + column).unwrap());
    assert!(refusal(many).contains("the limit is 65535"));
}

#[test]
fn digging_changes_one_world_and_not_its_clone() {
    let mut world = World::new();
    let map = add(&mut world, Tiles::from_fn([16.0, 16.0], [100, 100], |_| '#'), [0.0, 0.0]);
    let before = world.clone();
    world.set_tile(map, [50, 50], ' ').unwrap();
    assert!(world.point([808.0, 808.0], Filter::new()).unwrap().is_empty());
    assert_eq!(before.point([808.0, 808.0], Filter::new()).unwrap(), [map]);
    assert!(world.set_tile(map, [100, 0], '#').is_err() && world.set_tile(map, [0, 0], '?').is_err());
}

#[test]
fn the_largest_grid_costs_only_what_is_in_it() {
    for size in [[1 << 14, 1 << 14], [1 << 28, 1], [1, 1 << 28]] {
        let (mut world, last) = (World::new(), size.map(|side| side - 1));
        let map = add(&mut world, Tiles::empty([1.0 / 16.0; 2], size), [0.0, 0.0]);
        world.set_tile(map, last, '#').unwrap();
        for _ in 0..1000 {
            assert_eq!(world.cells(map, &Shape::circle(1e9), [0.0, 0.0], Filter::new()).unwrap(), [last]);
            assert_eq!(world.nearest([0.0, 0.0], f32::INFINITY, Filter::new()).unwrap().unwrap().cell(), Some(last));
            assert!(world.ray([0.0, 0.0], size.map(|side| side as f32 / 17.0), Filter::new()).unwrap().is_none());
        }
    }
}

#[test]
fn the_first_row_is_on_top_on_either_axis_and_a_tile_may_stick_out() {
    let lamp = Tile::new(Shape::circle(2.0)).offset([40.0, 0.0]);
    let tiles = Tiles::from_rows([16.0, 16.0], ["#", "o"]).legend('o', Shape::circle(2.0)).legend('o', lamp);
    for (mut world, down) in [(World::new(), 1.0), (World::y_up(), -1.0)] {
        let map = add(&mut world, tiles.clone(), [0.0, 0.0]);
        let cells = |x: f32, y: f32| world.cells(map, &Shape::circle(0.0), [x, y * down], Filter::new()).unwrap();
        assert_eq!(cells(1.0, 1.0), [[0, 0]]);
        assert_eq!((cells(8.0, 24.0), cells(48.0, 24.0)), (vec![[0, 1]], vec![[0, 1]]));
        assert!(cells(1.0, 17.0).is_empty());
    }
}

#[test]
fn the_cells_that_a_shape_overlaps_are_those_whose_boxes_it_overlaps() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..100 {
        let tiles = Tiles::from_fn([8.0, 4.0], [40, 30], |_| if rng.bool() { '#' } else { '.' });
        let (mut world, turn) = (World::new(), pose(&mut rng, 0).angle());
        let map = add(&mut world, tiles.clone(), Pose::new([0.0, 0.0]).with_angle(turn));
        let (probe, at) = (shape(&mut rng), pose(&mut rng, 100));
        let meets = |&[column, row]: &[u32; 2]| {
            let [x, y] = [column as f32 * 8.0, row as f32 * 4.0];
            let cell = Shape::polygon([[x, y], [x + 8.0, y], [x + 8.0, y + 4.0], [x, y + 4.0]]);
            cell.overlaps(Pose::new([0.0, 0.0]).with_angle(turn), &probe, at).unwrap()
        };
        let mut want: Vec<_> = tiles.filled().map(|(cell, _)| cell).filter(meets).collect();
        want.sort_by_key(|&[column, row]| (row, column));
        assert_eq!(world.cells(map, &probe, at, Filter::new()).unwrap(), want);
    }
}

#[test]
fn two_big_grids_side_by_side_on_a_slant_do_not_meet() {
    let grid = Shape::tiles(Tiles::from_fn([1.0, 1.0], [1500, 1500], |_| '#'));
    let at = |x: f32| Pose::new([x, x]).with_angle(Angle::degrees(45.0));
    assert!(!grid.overlaps(at(0.0), &grid, at(1061.0)).unwrap());
    assert!(grid.overlaps(at(0.0), &grid, at(1060.0)).unwrap());
}
