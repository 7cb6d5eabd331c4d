//! Writes to components and calls to a `Mover` count in the order made.

use crate::{Game, body, lift_and_rider, with_mover};
use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_hitwell::hitwell::{Move, Shape};
use bevy_hitwell::{Actor, BeginOverlap, Collider, Mover};
use bevy_transform::prelude::*;
use std::f32::consts::FRAC_PI_2;

fn teleport(mut transform: Single<&mut Transform, With<Actor>>) {
    transform.translation.y = 100.0;
}

fn walk(player: Single<Entity, With<Actor>>, mut mover: Mover) -> Result {
    mover.move_by(*player, [7.0, 7.0], Move::slide())?;
    Ok(())
}

fn after_a_frame(add: impl FnOnce(&mut bevy_app::App) -> &mut bevy_app::App) -> [f32; 2] {
    let mut game = Game::new();
    let player = game.spawn([0.0, 0.0], body());
    game.frame();
    add(&mut game.0);
    game.frame();
    assert_eq!(game.pose(player).at(), game.at(player).into());
    game.at(player)
}

#[test]
fn systems_count_in_the_order_that_they_run() {
    assert_eq!(after_a_frame(|app| app.add_systems(Update, (teleport, walk).chain())), [7.0, 107.0]);
    assert_eq!(after_a_frame(|app| app.add_systems(Update, (walk, teleport).chain())), [7.0, 100.0]);
    assert_eq!(after_a_frame(|app| app.add_systems(Update, (walk, teleport, walk).chain())), [14.0, 107.0]);
}

#[test]
fn a_systems_own_write_is_its_last_change() {
    let both = |mut mover: Mover, mut player: Single<(Entity, &mut Transform)>| {
        mover.move_by(player.0, [7.0, 7.0], Move::slide()).unwrap();
        player.1.translation.y = 100.0;
    };
    assert_eq!(after_a_frame(|app| app.add_systems(Update, both)), [0.0, 100.0]);
    assert_eq!(after_a_frame(|app| app.add_systems(Update, (both, walk).chain())), [7.0, 107.0]);
}

#[test]
fn a_param_set_keeps_the_order_within_a_system() {
    let both = |player: Single<Entity, With<Actor>>, mut set: ParamSet<(Query<&mut Transform>, Mover)>| {
        set.p1().move_by(*player, [50.0, 50.0], Move::slide()).unwrap();
        set.p0().get_mut(*player).unwrap().translation.y = 100.0;
        set.p1().move_by(*player, [7.0, 7.0], Move::slide()).unwrap();
    };
    assert_eq!(after_a_frame(|app| app.add_systems(Update, both)), [7.0, 107.0]);
}

#[test]
fn a_move_has_the_angle_and_the_shape_just_written() {
    let mut game = Game::new();
    game.spawn([105.0, 0.0], Collider::rect([10.0, 500.0]));
    let pole = game.spawn([0.0, 0.0], (Actor::Mobile, Collider::rect([2.0, 40.0])));
    let charge = |game: &mut Game| with_mover(game, move |mover| mover.move_by(pole, [500.0, 0.0], Move::stop()));
    game.transform(pole).rotate_z(FRAC_PI_2);
    assert_eq!(charge(&mut game).unwrap().at().x, 80.0);
    game.set(pole, |pole| pole.shape(Shape::circle(3.0)));
    assert_eq!(charge(&mut game).unwrap().at().x, 97.0);
}

#[test]
fn a_rider_walks_from_where_its_platform_has_just_taken_it() {
    let mut game = Game::new();
    let (lift, rider) = lift_and_rider(&mut game);
    game.transform(lift).translation.y -= 100.0;
    assert!(with_mover(&mut game, move |mover| mover.move_by(rider, [3.0, -1.0], Move::walk())).unwrap().on_floor());
    game.frame();
    assert_eq!(game.at(rider), [3.0, -95.0]);
}

#[test]
fn observers_may_write_and_move() {
    let mut game = Game::new();
    let player = game.spawn([0.0, 0.0], body());
    let portal = game.spawn([0.0, 0.0], Collider::circle(1.0).sensor(true));
    game.entity(player).observe(|_: On<BeginOverlap>, player: Single<&mut Transform, With<Actor>>| teleport(player));
    game.entity(portal).observe(|on: On<BeginOverlap>, mut mover: Mover| {
        mover.move_by(on.other.actor(), [7.0, 7.0], Move::slide()).unwrap();
    });
    game.frame();
    assert_eq!(game.at(player), [7.0, 107.0]);
}

#[test]
fn an_arrow_that_stops_being_an_actor_stays_where_it_struck() {
    let mut game = Game::new();
    game.spawn([105.0, 0.0], Collider::rect([10.0, 500.0]));
    let arrow = game.spawn([0.0, 0.0], body());
    game.0.add_systems(Update, move |mut commands: Commands, mut mover: Mover| {
        mover.move_by(arrow, [500.0, 0.0], Move::stop()).unwrap();
        commands.entity(arrow).remove::<(Actor, Collider)>();
    });
    game.frame();
    assert_eq!(game.at(arrow), [95.0, 0.0]);
}

#[test]
fn an_observers_move_reaches_the_transform_before_the_next_overlap_is_heard() {
    let mut game = Game::new();
    let player = game.spawn([0.0, 0.0], body());
    let [portal, spring] = [(); 2].map(|()| game.spawn([0.0, 0.0], Collider::circle(1.0).sensor(true)));
    game.entity(portal).observe(move |_: On<BeginOverlap>, mut it: Mover| it.place(player, [500.0, 0.0]).unwrap());
    game.entity(spring).observe(|_: On<BeginOverlap>, player: Single<&mut Transform, With<Actor>>| teleport(player));
    game.frame();
    assert_eq!(game.at(player), [500.0, 100.0]);
}

#[test]
fn a_new_shape_outlasts_a_setting_that_is_changed_between_two_turns() {
    let mut game = Game::new();
    let player = game.spawn([0.0, 0.0], body());
    game.0.add_systems(Update, move |mut set: ParamSet<(Query<&mut Collider>, Mover)>| {
        set.p1().resize(player, Shape::rect([40.0, 10.0]), [0.0, -1.0]).unwrap();
        set.p0().get_mut(player).unwrap().set(|it| it.layers(3));
        set.p1().move_by(player, [1.0, 0.0], Move::slide()).unwrap();
    });
    game.frame();
    assert_eq!(game.found_at([19.0, 0.0]), [player]);
}
