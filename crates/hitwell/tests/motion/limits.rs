//! Bad input is refused and changes nothing, and huge or odd input is dealt with.

use crate::bodies::any_move;
use crate::scene::{Frame, Scene, pick, seeds};
use hitwell::{Actor, ActorKind, Angle, Collider, Move, Shape, Tiles, Vec2, World};

#[test]
fn a_bad_move_names_the_value_and_changes_nothing() {
    let mut scene = Scene::new(Frame::PLAIN);
    let wall = scene.block([-20.0, -5.0], [-10.0, 5.0]);
    let hero = scene.mobile([100.0, 0.0], Collider::circle(4.0));
    let (before, world) = (scene.world.hash(), &mut scene.world);
    let refusals = [
        (world.move_by(hero, [f32::NAN, 0.0], Move::slide()), "displacement is NaN"),
        (world.move_by(hero, [1e9, 0.0], Move::slide()), "the end of the move"),
        (world.move_by(hero, [1.0, 0.0], Move::walk().step(-1.0)), "step is -1"),
        (world.move_by(hero, [1.0, 0.0], Move::walk().nudge(f32::INFINITY)), "nudge is inf"),
        (world.move_by(hero, [1.0, 0.0], Move::walk().max_slope(Angle::degrees(91.0))), "max_slope is 91"),
        (world.move_by(wall, [1.0, 0.0], Move::slide()), "fixed, but must be mobile"),
    ];
    for (result, words) in refusals {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(words)), "{result:?}");
    }
    assert!(world.move_platform(hero, [1.0, 0.0]).is_err());
    assert_eq!(world.hash(), before);
}

#[test]
fn the_longest_move_ends_flush() {
    for how in [Move::slide(), Move::walk(), Move::stop()] {
        let mut scene = Scene::new(Frame::PLAIN);
        scene.fixed(Collider::segment([100.0, -1e9], [100.0, 1e9]));
        let hero = scene.mobile([-9e8, 0.0], Collider::rect([12.0, 24.0]));
        assert_eq!(scene.go(hero, [1e9, 0.0], how).at(), Vec2::new(94.0, 0.0));
    }
}

#[test]
fn a_long_move_through_a_huge_grid_meets_only_what_is_on_its_way() {
    let mut world = World::new();
    let cells = (0..16_000).map(|column| ([column, 16_000], '#'));
    world
        .spawn(Actor::fixed([0.0, 0.0]).with(Collider::tiles(Tiles::from_cells([16.0, 16.0], [16_000, 16_001], cells))))
        .unwrap();
    let hero = world.spawn(Actor::mobile([8.0, 8.0]).with(Collider::rect([12.0, 24.0]))).unwrap();
    assert_eq!(
        world.move_by(hero, [250_000.0, 300_000.0], Move::slide()).unwrap().at(),
        Vec2::new(250_008.0, 255_988.0)
    );
    assert_eq!(world.move_by(hero, [-250_000.0, 1.0], Move::walk()).unwrap().at(), Vec2::new(8.0, 255_988.0));
}

#[test]
fn awkward_numbers_neither_panic_nor_hang_nor_pass_the_limit() {
    const SIZES: [f32; 8] = [0.0, 1e-40, 1e-6, 0.001, 1.0, 16.0, 1e5, 1e9];
    seeds(200, |rng| {
        let mut world = World::new();
        let number = |rng: &mut fastrand::Rng| pick(rng, &SIZES) * pick(rng, &[1.0, -1.0]);
        let mut actors = Vec::new();
        for kind in [ActorKind::Mobile, ActorKind::Mobile, ActorKind::Mobile, ActorKind::Platform, ActorKind::Fixed] {
            let size = [pick(rng, &SIZES), pick(rng, &SIZES)];
            let shape = pick(rng, &[Shape::circle(size[0]), Shape::rect(size), Shape::segment(size, [0.0, 0.0])]);
            let collider = Collider::new(shape).angle(Angle::degrees(pick(rng, &[0.0, 1e-5, 30.0])));
            let actor = Actor::new(kind, [number(rng), number(rng)]).with(collider.one_way(rng.u8(..4) == 0));
            actors.push(world.spawn(actor).unwrap());
        }
        for _ in 0..30 {
            let by = [number(rng), number(rng)];
            let frame = Frame { unit: pick(rng, &SIZES) / 4.0, ..Frame::PLAIN };
            let how = any_move(rng, &frame).shove(rng.u64(..2));
            let how = how.max_slope(Angle::degrees(pick(rng, &[0.0, 50.0, 90.0]))).drop(rng.bool());
            let result = match rng.usize(..4) {
                3 => world.move_platform(actors[3], by).map(|_| Vec2::ZERO),
                nth => world.move_by(actors[nth], by, how).map(|moved| moved.velocity()),
            };
            match result {
                Ok(velocity) => assert!(velocity.length().is_finite()),
                Err(error) => {
                    assert!(error.to_string().starts_with("the end of the move") && !error.to_string().contains("NaN"))
                }
            }
            assert!(world.actors().all(|actor| actor.at().x.abs() <= 1e9 && actor.at().y.abs() <= 1e9));
        }
    });
}

#[test]
fn a_move_that_could_go_on_for_ever_ends_where_it_may_be() {
    for how in [Move::slide(), Move::walk(), Move::walk().step(4.0), Move::bounce(), Move::bounce().nudge(3.0)] {
        let mut scene = Scene::new(Frame::PLAIN);
        let corner = |nth: u16| libm::sincosf(f32::from(nth % 2000) * std::f32::consts::TAU / 2000.0);
        scene.fixed(Collider::polyline((0..=2000).map(corner).map(|(sin, cos)| [cos * 900.0, sin * 900.0])));
        let ball = scene.mobile([-700.0, 300.0], Collider::circle(8.0));
        let moved = scene.go(ball, [3e8, 4e8], how);
        assert!(moved.at().length() < 893.0 && moved.hits().len() <= 1025, "{how:?}");
        scene.expect_free(ball);
    }
}

#[test]
fn one_move_follows_hundreds_of_surfaces() {
    let mut scene = Scene::new(Frame::PLAIN);
    scene.block([-100.0, -20.0], [5000.0, -10.0]);
    scene.block([-100.0, 10.0], [5000.0, 20.0]);
    let ball = scene.mobile([0.0, 0.0], Collider::circle(5.0));
    let moved = scene.go(ball, [3000.0, 3000.0], Move::bounce());
    assert_eq!(moved.hits().len(), 2, "each wall is listed once");
    scene.expect_at(ball, [3000.0, 0.0]);
}

#[test]
fn a_pass_from_the_middle_of_a_heap_lists_it_by_handle() {
    let mut scene = Scene::new(Frame::PLAIN);
    let heap: Vec<_> = (0..20_000).map(|_| scene.mobile([0.0, 0.0], Collider::circle(4.0))).collect();
    let moved = scene.go(heap[0], [1.0, 0.0], Move::pass());
    assert!(moved.hits().iter().map(|hit| hit.actor()).eq(heap[1..].iter().copied()));
}
