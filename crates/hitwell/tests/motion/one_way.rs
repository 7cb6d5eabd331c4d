//! One-way rows and slopes let an actor up and along, catch it from above, and drop it one level.

use crate::bodies::walker;
use crate::scene::{Frame, Point, Scene, between, pick, seeds};
use hitwell::{Actor, ActorKind, Collider, Filter, Move, Push, Shape, Snapshot, Tile, Tiles, World};

/// Rows of one-way tiles from x = 0 to 320, with their tops at y = 0 and y = 64.
fn shelves(scene: &mut Scene, as_grid: bool) {
    let size = scene.frame.size([16.0, 16.0]);
    if as_grid {
        let tiles = Tiles::from_fn(size, [20, 5], |[_, row]| if row % 4 == 0 { '-' } else { '.' });
        let tiles = tiles.legend('-', Tile::new(Shape::rect(size)).one_way(true));
        let left = if scene.frame.signs[0] < 0.0 { 320.0 } else { 0.0 };
        scene.spawn(ActorKind::Fixed, [left, 0.0], [Collider::tiles(tiles)]);
        return;
    }
    for (column, y) in (0..20).flat_map(|column| [(column, 8.0), (column, 72.0)]) {
        scene.spawn(ActorKind::Fixed, [column as f32 * 16.0 + 8.0, y], [Collider::rect(size).one_way(true)]);
    }
}

#[test]
fn part_way_up_through_a_row_nothing_catches() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        shelves(&mut scene, rng.bool());
        let (collider, sole) = walker(rng, &scene.frame);
        let body = scene.mobile([between(rng, 140.0, 180.0), 64.0 - sole], collider);
        let how = pick(rng, &[Move::walk(), Move::slide(), Move::stop()]);
        let sunk = pick(rng, &[0.5, 1.0, 3.0, 8.0]);
        assert!(scene.go(body, [0.0, sunk - 64.0], how).hits().is_empty());
        let speed = pick(rng, &[0.7, 3.0, -3.0]);
        for _ in 0..30 {
            let moved = scene.go(body, [speed, 0.01], how);
            assert!(moved.hits().is_empty() && !moved.on_floor() && !moved.on_wall(), "{sunk} {moved:?}");
        }
        assert!(scene.go(body, [0.0, 200.0], how).on_floor());
        scene.expect_at(body, [scene.at(body)[0], 64.0 - sole]);
    });
}

#[test]
fn a_drop_goes_down_one_level_from_anywhere_along_a_row() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        shelves(&mut scene, rng.bool());
        let (collider, sole) = walker(rng, &scene.frame);
        let (any, near) = (between(rng, -8.0, 8.0), between(rng, -0.3, 0.3));
        let x = 160.0 + pick(rng, &[0.0, 6.0, 8.0, any, near]);
        let body = scene.mobile([x, -50.0], collider);
        assert!(scene.go(body, [0.0, 100.0], Move::walk()).on_floor());
        scene.expect_at(body, [x, -sole]);
        assert!(!scene.go(body, [0.0, pick(rng, &[0.001, 0.5, 30.0])], Move::walk().drop(true)).on_floor());
        for _ in 0..20 {
            scene.go(body, [0.0, 7.0], Move::walk());
        }
        scene.expect_at(body, [x, 64.0 - sole]);
    });
}

#[test]
fn a_one_way_slope_is_jumped_up_through_and_landed_on() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        let rise = between(rng, -16.0, 16.0);
        let line: Vec<_> = (-8..=8).map(|index| [index as f32 * 16.0, index as f32 * rise]).collect();
        for ends in line.windows(if rng.bool() { 2 } else { line.len() }) {
            scene.fixed(Collider::new(scene.frame.polyline(ends)).one_way(true));
        }
        let body = scene.mobile([between(rng, -8.0, 8.0), 60.0], walker(rng, &scene.frame).0);
        for _ in 0..40 {
            assert!(scene.go(body, [0.1, -3.0], Move::walk()).hits().is_empty());
        }
        let moved = scene.go(body, [0.0, 200.0], Move::walk());
        assert!(moved.on_floor() && scene.at(body)[1] < 20.0);
    });
}

#[test]
fn a_concave_one_way_polygon_is_passed_as_a_whole() {
    let mut scene = Scene::new(Frame::PLAIN);
    let stairs = [[0.0, 0.0], [40.0, 0.0], [40.0, 20.0], [80.0, 20.0], [80.0, 40.0], [0.0, 40.0]];
    scene.fixed(Collider::polygon(stairs).one_way(true));
    let body = scene.mobile([42.0, -2.0], Collider::rect([12.0, 24.0]));
    assert!(scene.go(body, [0.0, 100.0], Move::walk()).hits().is_empty());
}

#[test]
fn a_corner_is_a_floor_beside_a_one_way_tip_that_does_not_hold() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        scene.block([0.0, 0.0], [16.0, 16.0]);
        for top in [0.0, -16.0] {
            let slope = scene.frame.polygon(&[[-16.0, top + 16.0], [0.0, top], [0.0, top + 16.0]]);
            scene.fixed(Collider::new(slope).one_way(true));
        }
        let body = scene.mobile([between(rng, -4.0, -0.5), -9.0], Collider::circle(8.0 * scene.frame.unit));
        assert!((0..5).all(|_| scene.go(body, [0.0, 3.0], Move::walk()).on_floor()), "{:?}", scene.frame);
    });
}

#[test]
fn a_corner_does_not_hang_on_a_steep_bend() {
    seeds(20, |rng| {
        let mut scene = Scene::random(rng);
        scene.fixed(Collider::new(scene.frame.polyline(&[[-8.0, 20.0], [0.0, 0.0], [4.0, -20.0]])).one_way(true));
        let body = scene.mobile([-6.0, -70.0], scene.rect([12.0, 24.0]));
        assert!(scene.go(body, [0.0, 150.0], Move::walk()).hits().is_empty(), "{:?}", scene.frame);
    });
}

/// A one-way slope that rises by 16 to the right of its foot.
fn stair(scene: &mut Scene, [x, y]: Point) {
    scene.fixed(Collider::new(scene.frame.polygon(&[[x, y], [x + 16.0, y - 16.0], [x + 16.0, y]])).one_way(true));
}

#[test]
fn stairs_are_walked_down_from_a_landing_that_they_go_on_past() {
    seeds(60, |rng| {
        let (mut scene, speed) = (Scene::random(rng), pick(rng, &[0.5, 1.0, 2.0, 5.0]));
        [-48.0, -32.0, -16.0, 0.0].into_iter().for_each(|x| stair(&mut scene, [x, -x]));
        scene.spawn(ActorKind::Fixed, [32.0, 8.0], [scene.rect([64.0, 16.0]).one_way(true)]);
        let body = scene.mobile([40.0, -12.0], Collider::capsule(scene.frame.size([12.0, 24.0])));
        while scene.at(body)[0] > -30.0 {
            assert!(scene.go(body, [-speed, 0.25], Move::walk()).on_floor(), "{:?} {:?}", scene.at(body), scene.frame);
        }
    });
}

#[test]
fn an_actor_that_grows_wider_on_stairs_of_many_pieces_stays_on_them() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        (0..8).map(|nth| nth as f32 * 16.0).for_each(|x| stair(&mut scene, [x, -x]));
        let hero = scene.mobile([between(rng, 30.0, 46.0), -100.0], scene.rect([12.0, 24.0]));
        scene.go(hero, [0.0, 200.0], Move::walk());
        let body = scene.world.actor(hero).unwrap().colliders().next().unwrap();
        scene.world.resize(body, Shape::rect(scene.frame.size([24.0, 12.0])), scene.frame.vector([0.0, 1.0])).unwrap();
        assert!((0..40).all(|_| scene.go(hero, [1.0, 2.0], Move::walk()).on_floor()), "{:?}", scene.frame);
    });
}

#[test]
fn an_actor_that_hangs_under_a_fixed_shelf_stays_on_it_as_it_thickens() {
    let (mut scene, how) = (Scene::new(Frame::PLAIN), Move::walk().up([0.0, 1.0]));
    let shelf = scene.fixed(Collider::rect([100.0, 4.0]).one_way(true).angle(scene.frame.angle(180.0)));
    let hero = scene.mobile([0.0, 20.0], Collider::rect([12.0, 24.0]));
    scene.go(hero, [0.0, -10.0], how);
    let plank = scene.world.actor(shelf).unwrap().colliders().next().unwrap();
    scene.world.set(plank, |plank| plank.shape(Shape::rect([100.0, 8.0]))).unwrap();
    scene.expect_at(hero, [0.0, 16.0]);
}

#[test]
fn a_drop_at_a_run_is_not_caught_by_the_next_tile() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        shelves(&mut scene, rng.bool());
        let body = scene.mobile([154.0 - between(rng, 0.0, 8.0) * scene.tol, -12.0], scene.rect([12.0, 24.0]));
        for frame in 0..5 {
            let by = [2.0, 8.0 * scene.tol];
            assert!(!scene.go(body, by, Move::walk().drop(frame == 0)).on_floor(), "{:?}", scene.frame);
        }
    });
}

#[test]
fn a_drop_from_a_sinking_lift_outlasts_a_crouch_a_shove_and_a_turn() {
    for what in 0..3 {
        let mut scene = Scene::new(Frame::PLAIN);
        let lift = scene.spawn(ActorKind::Platform, [0.0, 14.0], [Collider::rect([100.0, 4.0]).one_way(true)]);
        let hero = scene.mobile([0.0, 0.0], Collider::rect([12.0, 24.0]));
        let other = scene.mobile([-10.0, -4.0], Collider::rect([8.0, 8.0]));
        let body = scene.world.actor(hero).unwrap().colliders().next().unwrap();
        scene.go(hero, [0.0, 0.25], Move::walk().drop(true));
        scene.world.move_platform(lift, [0.0, 10.0]).unwrap();
        match what {
            0 => _ = scene.world.resize(body, Shape::rect([12.0, 12.0]), [0.0, 1.0]).unwrap(),
            1 => _ = scene.go(other, [1.0, 0.0], Move::slide().shove(1)),
            _ => _ = scene.world.turn(hero, scene.frame.angle(-30.0), Move::slide()).unwrap(),
        }
        assert!(!scene.go(hero, [0.0, 50.0], Move::walk()).on_floor(), "{what}");
    }
}

/// A world of one row of cells, 32 wide and high, each with the same two tiles.
fn two_to_a_cell(tiles: [Tile; 2]) -> World {
    let mut world = World::new();
    let grid = tiles.into_iter().fold(Tiles::from_rows([32.0, 32.0], ["HHH"]), |grid, tile| grid.legend('H', tile));
    world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::tiles(grid))).unwrap();
    world
}

fn beam(top: f32, height: f32) -> Tile {
    Tile::new(Shape::rect([32.0, height])).offset([0.0, top + height / 2.0 - 16.0])
}

#[test]
fn two_rungs_in_one_cell_are_two_floors() {
    let mut world = two_to_a_cell([0.0, 8.0].map(|top| beam(top, 2.0).one_way(true)));
    let hero = world.spawn(Actor::mobile([48.0, -12.0]).with(Collider::rect([8.0, 24.0]))).unwrap();
    for _ in 0..2 {
        assert_eq!(world.move_by(hero, [0.0, 40.0], Move::walk().drop(true)).unwrap().at().y, -4.0);
        assert_eq!(world.move_by(hero, [0.0, 40.0], Move::walk()).unwrap().at().y, -4.0);
        world.place(hero, [48.0, -12.0]).unwrap();
    }
    world.place(hero, [48.0, -4.0]).unwrap();
    world.move_by(hero, [0.0, 0.0], Move::walk().drop(true)).unwrap();
    world.restore(&Snapshot::from_bytes(&world.save().to_bytes()).unwrap());
    assert_eq!(world.move_by(hero, [0.0, 40.0], Move::walk()).unwrap().at().y, 36.0);
}

#[test]
fn a_resize_on_the_lower_of_two_rungs_stays_on_it_across_two_cells() {
    for height in [16.0, 26.0] {
        let mut world = two_to_a_cell([0.0, 8.0].map(|top| beam(top, 2.0).one_way(true)));
        let hero = world.spawn(Actor::mobile([62.0, -4.0]).with(Collider::rect([8.0, 24.0]))).unwrap();
        let body = world.actor(hero).unwrap().colliders().next().unwrap();
        world.resize(body, Shape::rect([8.0, height]), [0.0, 1.0]).unwrap();
        assert_eq!(world.actor(hero).unwrap().at().y, 8.0 - height / 2.0);
    }
}

#[test]
fn a_push_out_of_a_beam_does_not_go_through_a_plank_of_the_same_cell() {
    let mut world = two_to_a_cell([beam(0.0, 8.0), beam(19.0, 2.0).one_way(true)]);
    let hero = world.spawn(Actor::mobile([48.0, 12.0]).with(Collider::rect([8.0, 14.0]))).unwrap();
    assert!(world.push_out(hero, Push::shortest()).unwrap().is_stuck());
}

#[test]
fn a_cast_along_a_row_of_planks_that_it_is_in_hits_none_of_them() {
    let (mut world, ball) = (World::new(), Shape::circle(8.0));
    let tiles = Tiles::from_rows([32.0, 32.0], ["H"]).legend('H', beam(0.0, 4.0).one_way(true));
    world.spawn(Actor::fixed([16.0, 2.0]).with(Collider::rect([32.0, 4.0]).one_way(true))).unwrap();
    world.spawn(Actor::fixed([32.0, 0.0]).with(Collider::tiles(tiles))).unwrap();
    assert_eq!(world.cast_all(&ball, [48.0, -6.0], [4.0, -6.0], Filter::new()).unwrap(), []);
    assert_eq!(world.cast_all(&ball, [16.0, -6.0], [60.0, -6.0], Filter::new()).unwrap(), []);
    assert_eq!(world.cast_all(&ball, [32.0, -20.0], [32.0, 0.0], Filter::new()).unwrap().len(), 2);
}

#[test]
fn a_platform_does_not_put_an_actor_that_is_sunk_in_it_out_through_its_own_one_way_floor() {
    let mut world = World::new();
    let shelf = Tile::new(Shape::rect([16.0, 16.0])).one_way(true);
    let tiles = Tiles::from_rows([16.0, 16.0], [".#.", "==="]).legend('=', shelf);
    let lift = world.spawn(Actor::platform([0.0, -16.0]).with(Collider::tiles(tiles))).unwrap();
    let hero = world.spawn(Actor::mobile([24.0, -6.0]).with(Collider::circle(6.0))).unwrap();
    assert_eq!(world.move_platform(lift, [0.5, 0.0]).unwrap().crushed(), [hero]);
    let moved = world.move_by(hero, [0.0, 1.0], Move::walk()).unwrap();
    assert!(moved.on_floor() && moved.at().y == -6.0, "{moved:?}");
}
