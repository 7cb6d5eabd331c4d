use crate::support::*;
use fastrand::Rng;
use hitwell::{Actor, Angle, Collider, Filter, Move, Pose, Push, Shape, ShapeView, Tile, Tiles, Vec2, World};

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

#[test]
fn a_long_plank_comes_out_of_a_slope_however_many_pixels_are_in_its_bounds() {
    let is_filled = |x: u32, y: u32| y > x && (y < x + 4 || (x + y).is_multiple_of(2));
    let slope = Tiles::from_fn([1.0, 1.0], [3000, 3000], |[x, y]| if is_filled(x, y) { '#' } else { '.' });
    let mut world = World::new();
    add(&mut world, slope.clone(), [0.0, 0.0]);
    let plank = Collider::new(Shape::polygon([[0.0, 0.0], [0.0, -4.0], [2900.0, 2896.0], [2900.0, 2900.0]]));
    let plank = world.spawn(Actor::mobile([10.0, 10.5]).with(plank)).unwrap();
    assert_near(world.push_out(plank, Push::along([0.0, -1.0])).unwrap().at(), [10.0, 10.0], TOL);

    // With the slope turned level, it is an upright plank that lies slanted across the cells.
    let mut world = World::new();
    world
        .spawn(Actor::fixed([0.0, 0.0]).angle(Angle::degrees(-45.0)).with(Collider::new(Shape::tiles(slope))))
        .unwrap();
    let plank = world.spawn(Actor::mobile([2100.0, 0.5]).with(Collider::rect([4000.0, 2.0]))).unwrap();
    assert_near(world.push_out(plank, Push::along([0.0, -1.0])).unwrap().at(), [2100.0, -1.0], TOL);
}

#[test]
fn a_fill_sets_the_cells_whose_centres_the_shape_overlaps() {
    let (mut rng, mut total) = (Rng::with_seed(5), 0);
    for round in 0..150 {
        let (mut world, down) = if rng.bool() { (World::new(), 1.0) } else { (World::y_up(), -1.0) };
        let (size, cell_size) = ([[90, 40], [3, 200], [200, 2]][round % 3], [[1.0, 0.5], [2.0, 3.0]][rng.usize(..2)]);
        let before =
            Tiles::from_fn(cell_size, size, |_| ['.', '#', 'o'][rng.usize(..3)]).legend('o', Shape::circle(9.0));
        let (frame, mut brushed) = (pose(&mut rng, 20), world.clone());
        let map = add(&mut world, before.clone(), frame);
        let (brush, to, turn) = (shape(&mut rng), ['.', '#', 'o'][rng.usize(..3)], pose(&mut rng, 0).angle());
        let at = Pose::new(frame.to_world([rng.f32() * 20.0, rng.f32() * 20.0 * down])).with_angle(turn);
        add(&mut brushed, brush.clone(), at);

        let (mut by_cells, hash_before) = (world.clone(), world.hash());
        let changed = world.fill(map, &brush, at, to).unwrap();
        let ShapeView::Tiles(after) = world.collider(map).unwrap().shape().view() else { panic!("not a grid") };
        let mut expected = 0;
        for cell in (0..size[1]).flat_map(|row| (0..size[0]).map(move |column| [column, row])) {
            let center = [(cell[0] as f32 + 0.5) * cell_size[0], (cell[1] as f32 + 0.5) * cell_size[1] * down];
            let gap = brushed.nearest(frame.to_world(center), 1.0, Filter::new()).unwrap().map(|hit| hit.distance());
            // At the very end of touching, rounding the centre to 32 bits may decide.
            let is_in = match gap.unwrap_or(1.0) / world.tolerance() {
                0.85..0.9 => after.get(cell) == Some(to),
                gap => gap < 0.85,
            };
            if is_in && before.get(cell) != Some(to) {
                by_cells.set_tile(map, cell, to).unwrap();
                expected += 1;
            }
        }
        assert_eq!((changed, world.hash()), (expected, by_cells.hash()), "round {round}");
        assert_eq!(world.hash() == hash_before, changed == 0, "round {round}");
        total += changed;
    }
    assert!(total > 3_000, "{total}");
}

#[test]
fn a_fill_costs_what_its_shape_does_and_a_bad_one_changes_nothing() {
    for size in [[1 << 14, 1 << 14], [1 << 28, 1], [1, 1 << 28]] {
        let mut world = World::new();
        let (map, ball) = (add(&mut world, Tiles::empty([1.0; 2], size), [0.0; 2]), Shape::circle(1.0));
        let empty = world.hash();
        assert_eq!(world.fill(map, &ball, [0.0, 0.0], '?').unwrap_err().to_string(), "tile '?' is not in the legend");
        assert!(world.fill(map, &ball, [f32::NAN, 0.0], '#').is_err());
        assert!(world.fill(map, &Shape::circle(-1.0), [0.0, 0.0], '#').is_err());
        assert_eq!((world.fill(map, &ball, [-50.0, 0.0], '#').unwrap(), world.hash()), (0, empty));
        assert_eq!(world.fill(map, &ball, [0.0, 0.0], '#').unwrap(), 1);
        assert_eq!((world.fill(map, &Shape::circle(1e9), [0.0, 0.0], ' ').unwrap(), world.hash()), (1, empty));
        let rock = add(&mut world, ball.clone(), [0.0; 2]);
        assert!(world.fill(rock, &ball, [0.0, 0.0], '#').unwrap_err().to_string().contains("not a grid"));
    }
}

/// Rough ground of single pixels, with a round stone here and there. Unless `in_runs`, each is a square of its own.
fn pixel_ground(seed: u64, in_runs: bool) -> Tiles {
    let (mut rng, square) = (Rng::with_seed(seed), [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]);
    let (slope, stones) = (rng.f32() - 0.5, [0, 30][rng.usize(..2)]);
    let heights: Vec<f32> = (0..200u8).map(|x| 60.0 + slope * (f32::from(x) - 100.0) + 2.0 * rng.f32()).collect();
    let tiles = Tiles::from_fn([1.0; 2], [200, 130], |[column, row]| match rng.u32(..1000) {
        _ if (row as f32) < heights[column as usize] => '.',
        roll if roll < stones => 'o',
        _ => '#',
    });
    let tiles = if stones > 0 { tiles.legend('o', Shape::circle(1.5)) } else { tiles };
    if in_runs { tiles } else { tiles.legend('#', Shape::polygon(square)) }
}

#[test]
fn a_body_is_as_deep_in_runs_of_pixels_as_in_the_squares_that_they_stand_for() {
    let (mut rng, mut sunk) = (Rng::with_seed(6), 0);
    for seed in 0..12 {
        let grounds = [true, false].map(|in_runs| Shape::tiles(pixel_ground(seed, in_runs)));
        let frame = Pose::new([3.0, -7.0]).with_angle(Angle::degrees([0.0, 90.0, 20.0][seed as usize % 3]));
        for _ in 0..10 {
            let body = [Shape::capsule([6.0, 10.0]), Shape::rect([7.0, 5.0])][rng.usize(..2)].clone();
            let at = frame.to_world([90.0 + 50.0 * rng.f32(), 52.0 + 12.0 * rng.f32()]);
            let [runs, squares] = grounds.each_ref().map(|ground| body.contact(at, ground, frame).unwrap().distance());
            assert!((runs - squares).abs() < 0.002, "seed {seed} at {at:?}: {runs}, not {squares}");
            sunk += usize::from(runs < 0.0);
        }
    }
    assert!(sunk > 30, "{sunk}");
}

#[test]
fn a_body_stops_on_runs_of_pixels_where_it_does_on_their_squares_and_names_the_cell_at_the_hit() {
    let (mut rng, mut hits) = (Rng::with_seed(7), 0);
    for seed in 0..12 {
        let frame = Pose::new([3.0, -7.0]).with_angle(Angle::degrees([0.0, 90.0, 20.0][seed as usize % 3]));
        let mut worlds = [World::new(), World::new()];
        let map = add(&mut worlds[0], pixel_ground(seed, true), frame);
        add(&mut worlds[1], pixel_ground(seed, false), frame);
        for _ in 0..20 {
            let body = [Shape::capsule([8.0, 14.0]), Shape::rect([9.0, 5.0])][rng.usize(..2)].clone();
            let from = frame.to_world([80.0 + 40.0 * rng.f32(), 30.0]);
            let by = (frame.to_world([200.0 * rng.f32(), 90.0]) - from) * [0.5, 1.0, 20.0][rng.usize(..3)];
            let [runs, squares] = worlds.each_ref().map(|world| world.cast(&body, from, by, Filter::new()).unwrap());
            assert_eq!(runs.is_some(), squares.is_some(), "seed {seed}");
            let Some((hit, plain)) = runs.zip(squares) else { continue };
            assert!((hit.distance() - plain.distance()).abs() < 0.01, "seed {seed}: {hit:?}, not {plain:?}");
            let cells = worlds[0].cells(map, &Shape::circle(0.01), hit.point(), Filter::new()).unwrap();
            assert!(cells.contains(&hit.cell().unwrap()), "seed {seed}: {hit:?} is at {cells:?}");
            hits += 1;
        }
    }
    assert!(hits > 120, "{hits}");
}

#[test]
fn a_body_turns_on_runs_of_pixels_as_on_their_squares_and_names_the_cell_at_the_hit() {
    let (mut rng, mut hits) = (Rng::with_seed(8), 0);
    for seed in 0..60 {
        let frame = Pose::new([3.0, -7.0]).with_angle(Angle::degrees([0.0, 90.0, 20.0][seed as usize % 3]));
        let shape = [Shape::capsule([24.0, 8.0]), Shape::rect([19.0, 5.0])][rng.usize(..2)].clone();
        let (x, by) = (80.0 + 40.0 * rng.f32(), Angle::degrees(120.0 * rng.f32() - 60.0));
        let [runs, squares] = [true, false].map(|in_runs| {
            let mut world = World::new();
            let map = add(&mut world, pixel_ground(seed, in_runs), frame);
            let body = Actor::mobile(frame.to_world([x, 20.0])).angle(frame.angle()).with(Collider::new(shape.clone()));
            let (body, down) = (world.spawn(body).unwrap(), Vec2::new(0.0, 1.0).rotate(frame.angle()));
            world.move_by(body, down * 100.0, Move::stop()).unwrap();
            world.move_by(body, down * -1.0, Move::stop()).unwrap();
            let turned = world.turn(body, by, Move::stop()).unwrap();
            for hit in turned.hits() {
                let cells = world.cells(map, &Shape::circle(0.01), hit.point(), Filter::new()).unwrap();
                assert!(cells.contains(&hit.cell().unwrap()), "seed {seed}: {hit:?} is at {cells:?}");
                hits += 1;
            }
            turned.by().to_degrees()
        });
        assert!((runs - squares).abs() < 0.05, "seed {seed}: {runs}, not {squares}");
    }
    assert!(hits > 60, "{hits}");
}

#[test]
fn a_walker_crosses_a_hill_of_pixels_without_leaving_it_or_sinking_in() {
    let height = |x: f32| 80.0 + 25.0 * (x / 45.0).sin();
    let hill = Tiles::from_fn([1.0; 2], [400, 120], |[x, y]| if y as f32 >= height(x as f32) { '#' } else { '.' });
    for body in [Shape::capsule([12.0, 24.0]), Shape::rect([12.0, 24.0])] {
        let mut world = World::new();
        add(&mut world, hill.clone(), [0.0, 0.0]);
        let worm = world.spawn(Actor::mobile([20.0, 20.0]).with(Collider::new(body.clone()))).unwrap();
        world.move_by(worm, [0.0, 100.0], Move::walk()).unwrap();
        for _ in 0..170 {
            let moved = world.move_by(worm, [2.0, 0.5], Move::walk().step(4.0)).unwrap();
            assert!(moved.on_floor() && (moved.at().y + 12.0 - height(moved.at().x)).abs() < 5.0, "{moved:?}");
            let sunk_in = world.region(&body, moved.at(), Filter::new().exclude(worm).strict(true));
            assert_eq!(sunk_in.unwrap(), []);
        }
        assert!(world.actor(worm).unwrap().at().x > 320.0);
    }
}
