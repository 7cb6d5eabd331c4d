//! A resize keeps one side of the actor in place, and never leaves it in a solid.

use crate::bodies::{any_shape, clutter, convex, walker};
use crate::scene::{Frame, Scene, between, pick, point, seeds};
use hitwell::{Collider, Move, Shape, Tile, Tiles, Vec2};

#[test]
fn it_stands_up_under_one_way_tiles_but_not_under_solid_ones() {
    let mut scene = Scene::new(Frame::PLAIN);
    let shelf = Tile::new(Shape::rect([16.0, 16.0])).one_way(true);
    scene.fixed(Collider::tiles(Tiles::from_rows([16.0, 16.0], ["#-", "..", "##"]).legend('-', shelf)));
    for (x, fits, y) in [(8.0, false, 26.0), (24.0, true, 20.0)] {
        let hero = scene.mobile([x, 26.0], Collider::rect([12.0, 12.0]));
        let body = scene.world.actor(hero).unwrap().colliders().next().unwrap();
        let resized = scene.world.resize(body, Shape::rect([12.0, 24.0]), [0.0, 5.0]).unwrap();
        assert_eq!((resized.fits(), resized.at()), (fits, Vec2::new(x, y)));
        let error = scene.world.resize(body, Shape::circle(1.0), [0.0, 0.0]).unwrap_err();
        assert!(error.to_string().contains("keep"), "{error}");
    }
}

#[test]
fn it_fits_and_is_free_or_changes_nothing() {
    seeds(100, |rng| {
        let mut scene = Scene::random(rng);
        clutter(rng, &mut scene, 30, any_shape);
        let hero = scene.mobile([0.0, 0.0], Collider::new(convex(rng, &scene.frame, 12.0)));
        let body = scene.world.actor(hero).unwrap().colliders().next().unwrap();
        assert!(scene.place_clear(rng, hero, 120.0));
        for _ in 0..20 {
            scene.go(hero, point(rng, 60.0), Move::slide());
            let (before, keep) = (scene.world.hash(), pick(rng, &[[0.0, 1.0], [-1.0, 0.0], [3.0, -4.0]]));
            let shape = any_shape(rng, &scene.frame, 16.0);
            match scene.world.resize(body, shape, keep).unwrap().fits() {
                true => scene.expect_free(hero),
                false => assert_eq!(scene.world.hash(), before),
            }
        }
    });
}

#[test]
fn it_stays_on_a_one_way_floor_of_any_slope() {
    seeds(200, |rng| {
        let mut scene = Scene::random(rng);
        let slope = if rng.bool() { 0.0 } else { between(rng, -40.0, 40.0) };
        scene.fixed(scene.rect([400.0, 4.0]).angle(scene.frame.angle(slope)).one_way(true));
        let hero = scene.mobile([0.0, -50.0], walker(rng, &scene.frame).0);
        let body = scene.world.actor(hero).unwrap().colliders().next().unwrap();
        for _ in 0..5 {
            assert!(scene.go(hero, [0.0, 100.0], Move::walk()).on_floor(), "on a slope of {slope}");
            let shape = convex(rng, &scene.frame, 16.0);
            assert!(scene.world.resize(body, shape, -scene.world.up()).unwrap().fits());
        }
    });
}

#[test]
fn a_sloping_one_way_floor_never_lifts_it_into_a_roof() {
    seeds(200, |rng| {
        let mut scene = Scene::random(rng);
        let angle = scene.frame.angle(between(rng, -40.0, 40.0));
        scene.fixed(scene.rect([400.0, 4.0]).angle(angle).one_way(true));
        let hero = scene.mobile([0.0, -50.0], scene.rect([4.0, 12.0]));
        let body = scene.world.actor(hero).unwrap().colliders().next().unwrap();
        assert!(scene.go(hero, [0.0, 100.0], Move::walk()).on_floor());
        let head = scene.at(hero)[1] - 6.0;
        scene.block([-50.0, head - 30.0], [50.0, head - between(rng, 1.0, 8.0)]);
        let (before, wider) = (scene.world.hash(), Shape::rect(scene.frame.size([24.0, 12.0])));
        match scene.world.resize(body, wider, -scene.world.up()).unwrap().fits() {
            true => scene.expect_free(hero),
            false => assert_eq!(scene.world.hash(), before),
        }
    });
}

#[test]
fn a_crouch_on_a_one_way_stair_does_not_lift_it_onto_the_deck_that_it_is_passing() {
    let stair = Tile::new(Shape::polygon([[-8.0, -8.0], [8.0, 8.0], [-8.0, 8.0]])).one_way(true);
    let deck = Tile::new(Shape::rect([16.0, 4.0])).offset([0.0, -6.0]).one_way(true);
    let tiles = Tiles::from_rows([16.0; 2], ["L....", "=L===", "..L.."]).legend('L', stair).legend('=', deck);
    for x in (24_u8..50).map(f32::from) {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.fixed(Collider::tiles(tiles.clone()));
        let hero = scene.mobile([x, x - 18.1], Collider::rect([12.0, 24.0]));
        assert!(scene.go(hero, [0.0, 0.2], Move::walk()).on_floor());
        let body = scene.world.actor(hero).unwrap().colliders().next().unwrap();
        assert!(scene.world.resize(body, Shape::rect([12.0, 16.0]), [0.0, 1.0]).unwrap().fits());
        scene.expect_at(hero, [x, x - 14.0]);
    }
}
