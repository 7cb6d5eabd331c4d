//! A cast stops where a `stop` move would.

use crate::bodies::{any_shape, clutter};
use crate::scene::{Frame, Scene, between, pick, point, seeds};
use hitwell::{Actor, Collider, Filter, Move, Shape, Tiles, Vec2, World};

#[test]
fn a_cast_agrees_with_a_stop() {
    seeds(30, |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 25, any_shape);
        let shape = any_shape(rng, &scene.frame, 12.0);
        let body = scene.mobile([0.0, 0.0], Collider::new(shape.clone()));
        for _ in 0..20 {
            assert!(scene.place_clear(rng, body, 120.0));
            let (from, to) = (scene.world.actor(body).unwrap().at(), scene.frame.point(point(rng, 170.0)));
            let hit = scene.world.cast(&shape, from, to, Filter::new().exclude(body)).unwrap();
            let moved = scene.world.move_by(body, -(from - to), Move::stop()).unwrap();
            assert_eq!(hit.is_some(), !moved.hits().is_empty());
            let went = hit.map_or((from - to).length(), |hit| hit.distance());
            assert!((went - (moved.at() - from).length()).abs() <= 3.0 * scene.tol * scene.frame.unit);
        }
    });
}

#[test]
fn a_point_that_starts_in_a_seam_starts_inside() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-16.0, 0.0], [0.0, 16.0]);
    scene.block([0.0, 0.0], [16.0, 16.0]);
    let cast = |y| scene.world.cast(&Shape::circle(0.0), [0.0, y], [0.0, -50.0], Filter::new()).unwrap();
    assert_eq!(cast(8.0).map(|hit| hit.distance()), Some(0.0));
    assert_eq!(cast(0.0), None);
}

#[test]
fn a_pass_that_enters_at_a_seam_lists_each_block_where_a_cast_meets_it() {
    seeds(1000, |rng| {
        let mut scene = Scene::new(Frame::PLAIN);
        for (x, y) in (-4..4).flat_map(|x| (0..3).map(move |y| (x as f32 * 16.0, y as f32 * 16.0))) {
            scene.block([x, y + between(rng, -0.001, 0.001)], [x + 16.0, y + 16.0]);
        }
        let (shape, reach) = pick(rng, &[(Shape::rect([8.0, 8.0]), 4.0), (Shape::circle(0.0), 0.0)]);
        let by = [pick(rng, &[-256.0, -64.0, -8.0, 8.0, 64.0, 256.0]), 64.0];
        let seam = pick(rng, &[-reach, reach]) + between(rng, -0.01, 0.01);
        let from = [seam - by[0] / 4.0, -reach - by[1] / 4.0];
        let cast = scene.world.cast_all(&shape, from, [from[0] + by[0], from[1] + by[1]], Filter::new()).unwrap();
        let ghost = scene.mobile(from, Collider::new(shape));
        let moved = scene.go(ghost, by, Move::pass());
        for hit in cast {
            let listed = moved.hits().iter().find(|listed| listed.collider() == hit.collider());
            assert!(listed.is_some_and(|it| (it.distance() - hit.distance()).abs() < 0.2), "{hit:?}: {listed:?}");
        }
    });
}

#[test]
fn a_thin_shape_that_is_cast_along_a_floor_meets_no_seam() {
    seeds(60, |rng| {
        let mut scene = Scene::random(rng);
        (-4..4).map(|nth| nth as f32 * 16.0).for_each(|x| _ = scene.block([x, 0.0], [x + 16.0, 16.0]));
        let (wall, frame) = (scene.block([48.0, -50.0], [64.0, 0.0]), scene.frame);
        let [width, height] = pick(rng, &[[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]]);
        let [from, to] = [between(rng, -56.0, 0.0), 60.0].map(|x| frame.point([x, -height / 2.0]));
        let hit = scene.world.cast(&Shape::rect(frame.size([width, height])), from, to, Filter::new()).unwrap();
        assert_eq!(hit.map(|hit| hit.actor()), Some(wall));
    });
}

#[test]
fn a_step_into_a_free_cell_beside_a_wall_hits_nothing_whatever_the_size_of_a_cell() {
    seeds(100, |rng| {
        let (mut world, size, free) = (World::new(), pick(rng, &[0.1, 0.16, 0.3, 1.28, 16.0]), rng.u8(2..99));
        let row = ".".repeat(free.into()) + "#";
        let floor = pick(rng, &[".", "#"]).repeat(row.len());
        let tiles = Collider::tiles(Tiles::from_rows([size; 2], [row, floor]));
        let level = world.spawn(Actor::mobile([0.0; 2]).with(tiles)).unwrap();
        let [from, to, wall] = [-1.5, -0.5, 0.5].map(|place| Vec2::new(f32::from(free) + place, 0.5) * size);
        let body = Shape::rect([size; 2]);
        assert_eq!(world.cast(&body, from, to, Filter::new()), Ok(None));
        assert!(world.cast(&body, to, wall, Filter::new()).unwrap().is_some());
        let actor = world.spawn(Actor::mobile(from).with(body.into())).unwrap();
        for how in [Move::stop(), Move::slide(), Move::bounce(), Move::pass(), Move::walk()] {
            assert_eq!(world.preview(actor, [size, 0.0], how).unwrap().hits(), []);
            let listed = world.clone().move_all([(actor, [size, 0.0], how), (level, [0.0; 2], Move::slide())]);
            assert_eq!(listed.unwrap()[0].hits(), []);
            assert_eq!(world.preview(actor, [size + 0.002, 0.0], how).unwrap().hits().len(), 1);
        }
    });
}

#[test]
fn a_point_that_starts_where_many_seams_meet_starts_inside() {
    let corners = [[-8.0, -8.0], [8.0, -8.0], [8.0, 8.0], [-8.0, 8.0]];
    let [mut squares, mut triangles] = [(); 2].map(|()| Scene::new(Frame::PLAIN));
    squares.fixed(Collider::tiles(Tiles::from_rows([16.0; 2], ["##"; 2])).offset([-16.0; 2]));
    for [x, y] in corners {
        triangles.fixed(Collider::polygon([[0.0, 0.0], [x, y], [x, 0.0]]));
        triangles.fixed(Collider::polygon([[0.0, 0.0], [x, y], [0.0, y]]));
    }
    for scene in [squares, triangles] {
        for to in [[32.0, 0.0], [-32.0, 0.0], [0.0, 32.0], [0.0, -32.0], [2.0, 1.0]] {
            let hit = scene.world.cast(&Shape::circle(0.0), [0.0, 0.0], to, Filter::new()).unwrap();
            assert_eq!(hit.map(|hit| hit.distance()), Some(0.0));
        }
    }
}
