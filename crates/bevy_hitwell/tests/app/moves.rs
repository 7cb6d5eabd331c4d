use crate::{Game, body, lift_and_rider, with_mover};
use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_hitwell::hitwell::{Filter, Move, Push};
use bevy_hitwell::{Actor, Collider, Collisions, Crushed, Error, Mover};
use bevy_math::Vec3;
use bevy_transform::prelude::*;

#[test]
fn a_move_stops_flush_and_reaches_the_transform() {
    let mut game = Game::new();
    let wall = game.spawn([50.0, 0.0], Collider::rect([10.0, 100.0]));
    let player = game.spawn([0.0, 0.0], body());
    game.transform(player).translation.z = 3.0;
    let moved = with_mover(&mut game, move |mover| mover.move_by(player, [500.0, 0.0], Move::slide())).unwrap();
    assert_eq!(game.collisions().actor_entity(moved.hits()[0].actor()), Ok(wall));
    assert!(game.frame()[0].is_begin());
    assert_eq!(game.entity(player).get::<GlobalTransform>().unwrap().translation(), Vec3::new(40.0, 0.0, 3.0));
}

#[test]
fn what_is_spawned_can_be_moved_and_found_in_the_same_frame() {
    let mut game = Game::new();
    let fire = |mut commands: Commands| _ = commands.spawn(body()).insert(Transform::from_xyz(10.0, 0.0, 0.0));
    let fly = |bullet: Single<(Entity, &Transform), With<Actor>>, mut mover: Mover| {
        mover.move_by(bullet.0, [bullet.1.translation.x, 0.0], Move::stop()).unwrap();
    };
    let look = |collisions: Res<Collisions>| {
        assert_eq!(collisions.ray([0.0, 0.0], [99.0, 0.0], Filter::new()).unwrap().unwrap().distance(), 15.0);
    };
    game.0.add_systems(Update, (fire, fly, look).chain());
    game.frame();
    assert_eq!(game.found_at([20.0, 0.0]).len(), 1);
}

#[test]
fn a_move_under_a_turned_and_scaled_parent_is_exact_and_stays() {
    let mut game = Game::new();
    let room = game.spawn([13.0, 7.0], ());
    game.transform(room).rotate_z(0.7);
    game.transform(room).scale = Vec3::splat(3.0);
    let player = game.spawn([0.0, 0.0], (body(), ChildOf(room)));
    for _ in 0..100 {
        with_mover(&mut game, move |mover| mover.move_by(player, [1.0, 0.0], Move::slide())).unwrap();
        game.frame();
    }
    let actor = game.collisions().actor(game.collisions().actor_id(player).unwrap()).unwrap();
    assert_eq!(actor.at(), [113.0, 7.0].into());
    assert!(
        game.entity(player).get::<GlobalTransform>().unwrap().translation().distance(Vec3::new(113.0, 7.0, 0.0)) < 1e-3
    );
}

#[test]
fn shoves_and_push_outs_reach_the_transforms() {
    let mut game = Game::new();
    let (player, chest) = (game.spawn([0.0, 0.0], body()), game.spawn([10.0, 0.0], body()));
    with_mover(&mut game, move |mover| mover.move_by(player, [5.0, 0.0], Move::slide().shove(1))).unwrap();
    assert_eq!((game.at(player), game.at(chest)), ([5.0, 0.0], [15.0, 0.0]));

    game.spawn([15.0, -8.0], Collider::rect([6.0, 10.0]));
    with_mover(&mut game, move |mover| mover.push_out(chest, Push::shortest())).unwrap();
    assert_eq!(game.at(chest), [15.0, 2.0]);
}

#[test]
fn a_platforms_transform_carries_its_rider_in_the_same_frame() {
    let mut game = Game::new();
    let (lift, rider) = lift_and_rider(&mut game);
    let drone = game.spawn([0.0, 50.0], (Actor::Mobile, Collider::circle(1.0), ChildOf(rider)));
    game.transform(lift).translation += Vec3::new(30.0, -100.0, 0.0);
    assert_eq!(game.frame(), []);
    assert_eq!(game.entity(rider).get::<GlobalTransform>().unwrap().translation(), Vec3::new(30.0, -95.0, 0.0));
    assert_eq!(game.found_at([30.0, -45.0]), [drone]);
}

#[test]
fn a_placed_platform_leaves_its_rider() {
    let mut game = Game::new();
    let (lift, rider) = lift_and_rider(&mut game);
    with_mover(&mut game, move |mover| mover.place(lift, [0.0, 200.0])).unwrap();
    game.frame();
    assert_eq!((game.at(lift), game.at(rider)), ([0.0, 200.0], [0.0, 5.0]));
}

#[test]
fn a_new_platform_does_not_sweep_to_its_place() {
    let mut game = Game::new();
    let bystander = game.spawn([50.0, 0.0], body());
    let lift = game.spawn([0.0, 0.0], (Actor::Platform, Collider::rect([10.0, 10.0])));
    game.entity(lift).insert(Transform::from_xyz(100.0, 0.0, 0.0));
    game.frame();
    assert_eq!((game.at(bystander), game.found_at([100.0, 0.0])), ([50.0, 0.0], vec![lift]));
}

#[test]
fn a_crush_is_reported() {
    let mut game = Game::new();
    let (lift, rider) = lift_and_rider(&mut game);
    game.spawn([0.0, 25.0], Collider::rect([100.0, 10.0]));
    game.entity(rider).observe(|on: On<Crushed>, mut commands: Commands| commands.entity(on.entity).despawn());
    game.transform(lift).translation.y += 15.0;
    game.frame();
    let [crushed] = game.messages::<Crushed>()[..] else { panic!("one message") };
    assert_eq!((crushed.entity, crushed.platform), (rider, lift));
    assert_eq!(game.collisions().actor_id(rider), Err(Error::NoActor(rider)));
}

#[test]
fn a_bad_move_is_an_error() {
    let mut game = Game::new();
    let (sprite, player) = (game.spawn([0.0, 0.0], ()), game.spawn([0.0, 0.0], body()));
    let mut refusal =
        |entity, x| with_mover(&mut game, move |mover| mover.move_by(entity, [x, 0.0], Move::slide()).err());
    assert_eq!(refusal(sprite, 1.0), Some(Error::NoActor(sprite)));
    assert!(refusal(player, f32::NAN).unwrap().to_string().contains("NaN"));
}
