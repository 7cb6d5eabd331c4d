//! Each of the library's verbs reaches the components.

use crate::{Game, body, lift_and_rider, with_mover};
use bevy_ecs::prelude::*;
use bevy_hitwell::hitwell::{Angle, Filter, Move, Shape, ShapeView, Tiles};
use bevy_hitwell::{Actor, Collider, Crushed, Error, HitEntities};
use bevy_math::{Quat, Vec2, Vec3};
use bevy_transform::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI};

fn drawn(game: &mut Game, entity: Entity) -> GlobalTransform {
    game.frame();
    *game.entity(entity).get().unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<Vec2>, expected: [f32; 2]) {
    let found = found.into();
    assert!(found.distance(expected.into()) < 1e-2, "{found} is not {expected:?}");
}

#[test]
fn a_turn_reaches_the_transform_under_any_parent_and_keeps_a_flip() {
    let rooms = [Transform::IDENTITY, Transform::from_scale(Vec3::new(-2.0, 3.0, 1.0))];
    let flips = [Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)), Transform::from_rotation(Quat::from_rotation_y(PI))];
    for (room, own) in rooms.into_iter().flat_map(|room| flips.map(|own| (room, own))) {
        let mut game = Game::new();
        let room = game.0.world_mut().spawn(room).id();
        let tank = game.0.world_mut().spawn((body(), own, ChildOf(room))).id();
        let handedness = drawn(&mut game, tank).affine().matrix3.determinant();
        for _ in 0..125 {
            with_mover(&mut game, move |mover| mover.turn(tank, Angle::degrees(6.0), Move::slide())).unwrap();
            game.frame();
        }
        let drawn = drawn(&mut game, tank).affine().matrix3;
        assert_eq!(game.pose(tank).angle(), Angle::degrees(30.0));
        assert_near(drawn.y_axis.truncate().normalize(), [-0.5, 0.866]);
        assert!((drawn.determinant() - handedness).abs() < 1e-3);
    }
}

#[test]
fn a_turn_takes_along_children_and_riders() {
    let mut game = Game::new();
    let (tank, gunner) = (game.spawn([0.0, 0.0], body()), game.spawn([20.0, 0.0], body()));
    let drone = game.spawn([50.0, 0.0], (body(), ChildOf(tank)));
    with_mover(&mut game, move |mover| {
        mover.ride(gunner, Some(tank)).and_then(|()| mover.turn(tank, Angle::degrees(90.0), Move::slide())).unwrap();
    });
    assert_near(game.at(gunner), [0.0, 20.0]);
    assert_eq!(game.found_at([0.0, 50.0]), [drone]);

    with_mover(&mut game, move |mover| {
        mover.ride(gunner, None).and_then(|()| mover.move_by(tank, [9.0, 0.0], Move::slide())).unwrap();
    });
    assert_near(game.at(gunner), [0.0, 20.0]);
}

#[test]
fn a_platforms_rotation_carries_its_rider_the_shorter_way_round() {
    let mut game = Game::new();
    let disc = game.spawn([0.0, 0.0], (Actor::Platform, Collider::circle(100.0)));
    let rider = game.spawn([0.0, 101.0], (Actor::Mobile, Collider::circle(1.0)));
    game.transform(disc).rotate_z(PI - 0.1);
    game.frame();
    assert!(with_mover(&mut game, move |mover| mover.move_by(rider, [0.0, -1.0], Move::walk())).unwrap().on_floor());
    game.transform(disc).rotate_z(0.2);
    game.transform(disc).translation.x += 30.0;
    game.frame();
    assert_near(game.at(rider), [30.0 - 101.0 * 0.2_f32.sin(), 101.0 * 0.2_f32.cos()]);
}

#[test]
fn a_platform_moves_and_turns_by_call_too() {
    let mut game = Game::new();
    let (lift, rider) = lift_and_rider(&mut game);
    with_mover(&mut game, move |mover| mover.move_platform(lift, [10.0, 20.0])).unwrap();
    assert_eq!([game.at(lift), game.at(rider)], [[10.0, 15.0], [10.0, 25.0]]);
    with_mover(&mut game, move |mover| mover.turn_platform(lift, Angle::degrees(30.0))).unwrap();
    assert_near(drawn(&mut game, lift).up().truncate(), [-0.5, 0.866]);
    assert!(game.at(rider)[0] < 9.0 && game.pose(rider).at() == game.at(rider).into());

    with_mover(&mut game, move |mover| mover.turn_platform(lift, Angle::degrees(-30.0))).unwrap();
    game.spawn([0.0, 50.0], Collider::rect([500.0, 10.0]));
    with_mover(&mut game, move |mover| mover.move_platform(lift, [0.0, 20.0])).unwrap();
    game.frame();
    assert_eq!(game.messages::<Crushed>().iter().map(|it| it.entity).collect::<Vec<_>>(), [rider]);
}

#[test]
fn an_actor_that_is_kept_on_a_one_way_floor_takes_its_transform_along() {
    type Change = fn(&mut Game, Entity, Entity);
    let changes: [(Change, f32); 7] = [
        (|game, hero, _| game.set(hero, |hero| hero.shape(Shape::rect([10.0, 30.0]))), 15.0),
        (|game, hero, _| _ = game.spawn([0.0, -5.0], (Collider::rect([4.0, 4.0]), ChildOf(hero))), 7.0),
        (|game, hero, _| game.transform(hero).rotate_z(FRAC_PI_2), 6.0),
        (|game, hero, _| with_mover(game, move |mover| mover.set_angle(hero, Angle::degrees(90.0)).unwrap()), 6.0),
        (|game, _, shelf| game.set(shelf, |shelf| shelf.shape(Shape::rect([100.0, 16.0]))), 8.0),
        (|game, _, shelf| game.transform(shelf).rotate_z(0.1), 5.6271),
        (|game, _, shelf| with_mover(game, move |mover| mover.set_angle(shelf, Angle::radians(0.1)).unwrap()), 5.6271),
    ];
    for (change, height) in changes {
        let mut game = Game::new();
        let shelf = game.spawn([0.0, -5.0], Collider::rect([100.0, 10.0]).one_way(true));
        let hero = game.spawn([0.0, 5.0], (Actor::Mobile, Collider::rect([12.0, 10.0])));
        game.frame();
        change(&mut game, hero, shelf);
        assert_near(drawn(&mut game, hero).translation().truncate(), [0.0, height]);
        assert_eq!(game.pose(hero).at(), game.at(hero).into());
    }
}

#[test]
fn a_resize_reaches_the_collider_and_the_transform() {
    let mut game = Game::new();
    let hero = game.spawn([0.0, 5.0], body());
    assert!(with_mover(&mut game, move |it| it.resize(hero, Shape::rect([10.0, 30.0]), -it.up())).unwrap().fits());
    game.frame();
    assert_eq!((game.at(hero), game.entity(hero).get()), ([0.0, 15.0], Some(&Collider::rect([10.0, 30.0]))));
}

#[test]
fn edits_of_a_grid_reach_its_component_and_outlast_other_changes() {
    let mut game = Game::new();
    let ground = game.spawn([0.0, 0.0], Collider::tiles(Tiles::from_rows([10.0, 10.0], ["####"])));
    with_mover(&mut game, move |mover| {
        mover.set_tile(ground, [0, 0], '.').unwrap();
        assert_eq!(mover.fill(ground, &Shape::circle(6.0), [30.0, -5.0], '.'), Ok(2));
        assert!(mover.set_tile(ground, [9, 0], '.').is_err());
    });
    game.set(ground, |ground| ground.layers(0b11));
    game.frame();
    assert_eq!([5.0, 15.0, 25.0, 35.0].map(|x| game.found_at([x, -5.0]).len()), [0, 1, 0, 0]);
    let shape = game.entity(ground).get::<Collider>().unwrap().parts().shape;
    assert_eq!(shape.view(), ShapeView::Tiles(&Tiles::from_rows([10.0, 10.0], [".#.."])));
}

#[test]
fn a_list_moves_together_or_is_refused_whole() {
    let mut game = Game::new();
    let enemy = game.spawn([100.0, 0.0], (Actor::Mobile, Collider::rect([16.0, 16.0]).blocked_by(1)));
    let shot = game.spawn([0.0, 0.0], (Actor::Mobile, Collider::circle(2.0).layers(0b10)));
    let moves = [(shot, [120.0, 0.0], Move::stop()), (enemy, [-60.0, 0.0], Move::slide())];
    let moved = with_mover(&mut game, move |mover| mover.move_all(moves)).unwrap();
    assert_eq!((moved[0].hits()[0].actor_entity(), game.at(shot), game.at(enemy)), (enemy, [60.0, 0.0], [40.0, 0.0]));

    let sprite = game.spawn([0.0, 0.0], ());
    let refused = with_mover(&mut game, move |mover| mover.place_all([(shot, [1.0, 2.0]), (sprite, [3.0, 4.0])]));
    assert_eq!((refused, game.at(shot)), (Err(Error::NoActor(sprite)), [60.0, 0.0]));
    with_mover(&mut game, move |mover| mover.place_all([(shot, [1.0, 2.0]), (enemy, [3.0, 4.0])])).unwrap();
    assert_eq!([game.at(shot), game.at(enemy)], [[1.0, 2.0], [3.0, 4.0]]);
}

#[test]
fn two_actors_can_ignore_each_other() {
    let mut game = Game::new();
    let [owner, shot] = [(); 2].map(|()| game.spawn([0.0, 0.0], body()));
    with_mover(&mut game, move |mover| mover.ignore(shot, owner)).unwrap();
    assert_eq!(game.frame(), []);
    assert_eq!(with_mover(&mut game, move |mover| mover.unignore(shot, owner)), Ok(true));
    assert_eq!(game.frame().len(), 1);
}

#[test]
fn a_shift_moves_each_actor_once() {
    let mut game = Game::new();
    let (lift, rider) = lift_and_rider(&mut game);
    let room = game.spawn([100.0, 0.0], ());
    let wall = game.spawn([0.0, 0.0], (Collider::circle(1.0), ChildOf(room)));
    let drone = game.spawn([0.0, 50.0], (body(), ChildOf(rider)));
    with_mover(&mut game, |mover| mover.shift([-1000.0, 0.0])).unwrap();
    assert_eq!(game.frame(), []);
    for (entity, at) in
        [(lift, [-1000.0, -5.0]), (rider, [-1000.0, 5.0]), (drone, [-1000.0, 55.0]), (wall, [-900.0, 0.0])]
    {
        assert_eq!((drawn(&mut game, entity).translation().truncate(), game.pose(entity).at()), (at.into(), at.into()));
    }
}

#[test]
fn queries_answer_with_entities() {
    let mut game = Game::new();
    let (archer, knight) = (game.spawn([0.0, 0.0], body()), game.spawn([100.0, 0.0], body()));
    let shield = game.spawn([-20.0, 0.0], (Collider::circle(4.0), ChildOf(knight)));
    let collisions = game.collisions();
    let hit = collisions.ray([-50.0, 0.0], [500.0, 0.0], collisions.excluding(archer).unwrap()).unwrap().unwrap();
    assert_eq!((hit.actor_entity(), hit.collider_entity()), (knight, shield));
    assert_eq!(collisions.entities_in(&Shape::circle(80.0), [0.0, 0.0], Filter::new()), Ok(vec![archer, shield]));
}
