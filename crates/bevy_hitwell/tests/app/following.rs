use crate::Game;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_hitwell::hitwell::{ActorKind, Angle, Shape};
use bevy_hitwell::{Actor, Collider, Error, HitwellPlugin};
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI};

#[test]
fn a_collider_counts_at_once_and_follows_its_transform() {
    let mut game = Game::new();
    let wall = game.spawn([100.0, 0.0], Collider::rect([40.0, 2.0]));
    assert_eq!(game.found_at([119.0, 0.0]), [wall]);

    *game.transform(wall) = Transform::from_xyz(0.0, 50.0, 9.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    game.frame();
    assert_eq!(game.found_at([119.0, 0.0]), []);
    assert_eq!(game.found_at([0.0, 69.0]), [wall]);
    let actor = game.collisions().actor(game.collisions().actor_id(wall).unwrap()).unwrap();
    assert_eq!((actor.kind(), actor.angle()), (ActorKind::Fixed, Angle::degrees(90.0)));
}

#[test]
fn a_grandchild_is_a_collider_of_the_actor_above_it() {
    let mut game = Game::new();
    let knight = game.spawn([100.0, 0.0], Actor::Mobile);
    let arm = game.spawn([10.0, 0.0], ChildOf(knight));
    let sword = game.spawn([20.0, 0.0], (Collider::circle(1.0).offset([5.0, 0.0]), ChildOf(arm)));
    assert_eq!(game.found_at([135.0, 0.0]), [sword]);
    assert_eq!(game.collisions().actors().count(), 1);

    game.transform(arm).rotate_z(FRAC_PI_2);
    game.frame();
    assert_eq!(game.found_at([110.0, 25.0]), [sword]);
    game.transform(knight).rotate_z(FRAC_PI_2);
    game.frame();
    assert_eq!(game.found_at([75.0, 10.0]), [sword]);
}

#[test]
fn scale_moves_children_but_resizes_nothing() {
    let mut game = Game::new();
    let giant = game.spawn([0.0, 0.0], (Actor::Mobile, Collider::circle(5.0)));
    let fist = game.spawn([10.0, 0.0], (Collider::circle(1.0), ChildOf(giant)));
    game.transform(giant).scale = Vec3::splat(4.0);
    game.frame();
    assert_eq!(game.found_at([40.0, 0.0]), [fist]);
    assert_eq!((game.found_at([6.0, 0.0]), game.found_at([42.0, 0.0])), (vec![], vec![]));
}

#[test]
fn facing_left_flips_children_and_keeps_the_actor_upright() {
    for flip in [Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)), Transform::from_rotation(Quat::from_rotation_y(PI))]
    {
        let mut game = Game::new();
        let knight = game.spawn([0.0, 0.0], (Actor::Mobile, Collider::circle(1.0).offset([0.0, 20.0])));
        let sword = game.spawn([30.0, 0.0], (Collider::rect([30.0, 1.0]), ChildOf(knight)));
        game.transform(sword).rotate_z(PI / 4.0);
        *game.transform(knight) = flip;
        game.frame();
        assert_eq!(game.found_at([-40.0, 10.0]), [sword]);
        assert_eq!(game.found_at([0.0, 20.0]), [knight]);
    }
}

#[test]
fn a_collider_changes_hands_with_its_parent() {
    let mut game = Game::new();
    let knight = game.spawn([100.0, 0.0], Actor::Mobile);
    let sword = game.spawn([10.0, 0.0], Collider::circle(1.0));
    game.entity(knight).add_child(sword);
    assert_eq!(game.found_at([110.0, 0.0]), [sword]);
    assert_eq!(game.collisions().actor_id(sword), Err(Error::NoActor(sword)));

    game.entity(sword).remove::<ChildOf>();
    assert_eq!(game.found_at([10.0, 0.0]), [sword]);
    assert!(game.collisions().actor_id(sword).is_ok());
}

#[test]
fn nothing_is_left_behind() {
    let mut game = Game::new();
    let knight = game.spawn([0.0, 0.0], (Actor::Mobile, Collider::circle(1.0), children![Collider::circle(2.0)]));
    let wall = game.spawn([50.0, 0.0], Collider::circle(1.0));
    assert_eq!((game.collisions().actors().count(), game.collisions().colliders().count()), (2, 3));
    game.entity(knight).despawn();
    game.entity(wall).remove::<Collider>();
    assert_eq!((game.collisions().actors().count(), game.collisions().colliders().count()), (0, 0));
}

#[test]
fn a_disabled_entity_is_not_there() {
    let mut game = Game::new();
    let wall = game.spawn([0.0, 0.0], Collider::circle(1.0));
    game.entity(wall).insert(Disabled);
    assert_eq!(game.found_at([0.0, 0.0]), []);
    game.entity(wall).remove::<Disabled>();
    assert_eq!(game.found_at([0.0, 0.0]), [wall]);
}

#[test]
fn any_disabling_component_hides_an_entity() {
    #[derive(Component)]
    struct Early;
    #[derive(Component)]
    struct Late;

    let mut game = Game(bevy_app::App::new());
    game.0.register_disabling_component::<Early>();
    game.0.add_plugins(HitwellPlugin::new()).register_disabling_component::<Late>();
    game.spawn([0.0, 0.0], (Collider::circle(1.0), Late));
    let [first, second] = [(); 2].map(|()| game.spawn([0.0, 0.0], Collider::circle(1.0)));
    game.entity(first).insert(Early);
    assert_eq!(game.found_at([0.0, 0.0]), [second]);
    game.entity(second).insert(Late);
    game.frame();
    assert_eq!(game.found_at([0.0, 0.0]), []);

    game.entity(second).insert(Early).remove::<Late>();
    assert_eq!(game.found_at([0.0, 0.0]), []);
    game.transform(second).translation.x = 50.0;
    game.entity(second).remove::<Early>();
    assert_eq!(game.found_at([50.0, 0.0]), [second]);
    game.entity(second).insert(Late);
    assert_eq!(game.found_at([50.0, 0.0]), []);
}

/// The plugin's short cuts, against multiplying every transform.
#[test]
fn colliders_are_where_their_transforms_say_whatever_befalls_the_hierarchy() {
    for seed in 0..40 {
        let (mut random, mut game) = (fastrand::Rng::with_seed(seed), Game::new());
        let mut all: Vec<_> = (0..8).map(|_| game.spawn([0.0, 0.0], ())).collect();
        for _ in 0..100 {
            for _ in 0..random.usize(1..4) {
                let (nth, number) = (random.usize(..all.len()), random.f32() * 6.0 - 3.0);
                let entity = all[nth];
                match random.u8(..13) {
                    0 | 1 => game.transform(entity).translation.x += number,
                    2 => game.transform(entity).rotate_z(number),
                    3 => game.transform(entity).scale.x *= -1.0,
                    4 | 5 => _ = game.entity(entity).insert(Collider::circle(1.0).sensor(true)),
                    6 => _ = game.entity(entity).insert([Actor::Mobile, Actor::Fixed, Actor::Platform][nth % 3]),
                    7 => _ = game.entity(entity).remove::<Actor>(),
                    8 => _ = game.entity(entity).remove::<Collider>(),
                    9 | 10 if nth > 0 => _ = game.entity(entity).insert(ChildOf(all[random.usize(..nth)])),
                    11 => _ = game.entity(entity).remove::<ChildOf>(),
                    _ => {
                        game.entity(entity).detach_all_children();
                        game.entity(entity).despawn();
                        all[nth] = game.spawn([number, 1.0], ());
                    }
                }
            }
            game.frame();
            for &entity in &all {
                let (world, collisions) = (game.0.world(), game.collisions());
                let line = std::iter::successors(Some(entity), |&it| world.get::<ChildOf>(it).map(ChildOf::parent));
                let drawn = line.fold(Vec3::ZERO, |point, it| *world.get::<Transform>(it).unwrap() * point);
                let id = collisions.collider_id(entity).ok();
                assert_eq!(id.is_some(), world.get::<Collider>(entity).is_some(), "seed {seed}");
                let at = id.map(|id| collisions.collider(id).unwrap().pose().at());
                assert!(at.is_none_or(|at| at.distance(drawn.truncate()) < 1e-2), "seed {seed}: {at:?}, {drawn}");
            }
        }
    }
}

#[test]
fn bad_values_are_left_out_until_they_are_mended() {
    let mut game = Game::new();
    let wall = game.spawn([0.0, 0.0], Collider::circle(-1.0));
    game.frame();
    assert_eq!(game.collisions().collider_id(wall), Err(Error::NoCollider(wall)));
    for (radius, found) in [(1.0, vec![wall]), (f32::NAN, vec![]), (2.0, vec![wall])] {
        game.entity(wall).get_mut::<Collider>().unwrap().set(|wall| wall.shape(Shape::circle(radius)));
        game.frame();
        assert_eq!(game.found_at([0.0, 0.0]), found);
    }
    for (x, found_at) in [(f32::NAN, 0.0), (30.0, 30.0)] {
        game.transform(wall).translation.x = x;
        game.frame();
        assert_eq!(game.found_at([found_at, 0.0]), [wall]);
    }
}

#[test]
fn the_tolerance_can_be_set() {
    for (asked, got) in [(0.25, 0.25), (-1.0, 1.0 / 512.0)] {
        let mut game = Game(bevy_app::App::new());
        game.0.add_plugins(HitwellPlugin::new().tolerance(asked));
        assert_eq!(game.collisions().tolerance(), got);
    }
}

#[test]
fn an_actor_whose_rotation_is_not_valid_keeps_its_parts() {
    let mut game = Game::new();
    let knight = game.spawn([0.0, 0.0], Actor::Mobile);
    let sword = game.spawn([20.0, 0.0], (Collider::circle(1.0), ChildOf(knight)));
    game.transform(knight).rotation = Quat::from_rotation_z(f32::NAN);
    game.frame();
    assert_eq!(game.found_at([20.0, 0.0]), [sword]);
}
