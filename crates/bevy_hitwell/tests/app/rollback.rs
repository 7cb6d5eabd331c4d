//! A game that is rolled back as `bevy_ggrs` does it must play as one that never is.

use crate::{Game, body, with_mover};
use bevy_app::{App, Last, Update};
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_hitwell::hitwell::{Angle, Move, Shape, Tiles};
use bevy_hitwell::{Actor, Checkpoint, Collider, Mover, Overlap, Overlapping};
use bevy_transform::prelude::*;
use std::collections::BTreeMap;

/// Names an entity on every machine.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Id(u64);

/// Stands for `RollbackDespawned`: despawned, until the frame is confirmed or rolled back.
#[derive(Component, Clone)]
struct Dead;

#[derive(Resource, Clone, Copy)]
struct Input {
    frame: u64,
    keys: u64,
}

type Rolled = (Transform, Option<Actor>, Option<Collider>, Option<ChildOf>, Option<Dead>, bool);

/// Where an entity is, and whom it overlaps.
type Seen = (Transform, Vec<Option<Id>>);

struct Frame {
    checkpoint: Checkpoint,
    entities: BTreeMap<Id, (Entity, Rolled)>,
}

fn game(other_entities: usize) -> Game {
    let mut game = Game::new();
    game.0.register_disabling_component::<Dead>();
    game.0.add_systems(Update, (steer, play).chain()).add_systems(Last, nudge);
    (0..other_entities).for_each(|_| _ = game.spawn([0.0, 0.0], ()));
    game.spawn([-100.0, 0.0], (Id(0), Collider::tiles(Tiles::from_fn([10.0, 10.0], [20, 9], |_| '#'))));
    game.spawn([0.0, 30.0], (Id(1), Collider::rect([90.0, 4.0]).one_way(true)));
    game.spawn([-40.0, 10.0], (Id(2), Actor::Platform, Collider::rect([40.0, 4.0])));
    game.spawn([40.0, 10.0], (Id(3), Actor::Platform, Collider::rect([40.0, 4.0])));
    game
}

fn in_order<T>(items: impl IntoIterator<Item = (Id, T)>) -> Vec<T> {
    BTreeMap::from_iter(items).into_values().collect()
}

fn steer(input: Res<Input>, mut actors: Query<(&Id, &Actor, &mut Transform, &mut Collider)>) {
    for (id, actor, mut transform, mut collider) in &mut actors {
        let mut random = fastrand::Rng::with_seed(input.keys ^ id.0);
        match (actor, random.u8(..12)) {
            (Actor::Platform, 0..6) => transform.translation.x += random.f32() * 8.0 - 4.0,
            (Actor::Platform, _) | (_, 0) => transform.rotate_z(random.f32() * 0.2 - 0.1),
            (_, 1) => collider.set(|it| it.shape(Shape::rect([8.0, 8.0 + 4.0 * random.f32()]))),
            _ => {}
        }
    }
}

fn play(input: Res<Input>, all: Query<(&Id, Entity, Option<&Actor>)>, mut mover: Mover, mut commands: Commands) {
    let mut random = fastrand::Rng::with_seed(input.keys);
    let ground = all.iter().find(|it| *it.0 == Id(0)).unwrap().1;
    mover.set_tile(ground, [random.u32(..20), 0], ['#', '.'][random.usize(..2)]).unwrap();
    let mobile = in_order(all.iter().filter(|it| it.2 == Some(&Actor::Mobile)).map(|it| (*it.0, it.1)));
    for &entity in &mobile {
        mover.move_by(entity, [random.f32() * 6.0 - 3.0, -5.0], Move::walk().shove(1)).unwrap();
        match random.u8(..60) {
            0 | 1 => commands.entity(entity).despawn(),
            2 => _ = commands.entity(entity).insert(Dead),
            3 => _ = mover.turn(entity, Angle::degrees(20.0), Move::slide()).unwrap(),
            4 => _ = mover.ride(entity, Some(mobile[0])),
            5 => _ = mover.ignore(entity, mobile[0]),
            _ => {}
        }
    }
    let (id, at) = (10 + 2 * input.frame, Transform::from_xyz(random.f32() * 140.0 - 70.0, 50.0, 0.0));
    let sword = (Id(id + 1), Collider::circle(5.0).sensor(true), Transform::from_xyz(6.0, 0.0, 0.0));
    commands.spawn((Id(id), body(), at, Overlapping::default())).with_child(sword);
}

/// Leaves changes that have not been followed when the frame is saved.
fn nudge(input: Res<Input>, mut actors: Query<(&Id, &mut Transform), With<Actor>>) {
    actors.iter_mut().filter(|it| it.0.0 % 7 == input.keys % 7).for_each(|mut it| it.1.translation.x += 0.25);
}

fn living(app: &mut App) -> BTreeMap<Id, (Entity, Rolled)> {
    let world = app.world_mut();
    let mut query = world.query::<(&Id, EntityRef, Has<Dead>)>();
    let rolled = |it: EntityRef| {
        let transform = *it.get().unwrap();
        (
            transform,
            it.get().cloned(),
            it.get().cloned(),
            it.get().cloned(),
            it.get().cloned(),
            it.contains::<Overlapping>(),
        )
    };
    query.iter(world).map(|(&id, entity, _)| (id, (entity.id(), rolled(entity)))).collect()
}

fn save(game: &mut Game) -> Frame {
    Frame { checkpoint: Checkpoint::save(game.0.world_mut()), entities: living(&mut game.0) }
}

/// Entities, then components, then the mapping, and each in no useful order. Returns how many were spawned anew.
fn load(game: &mut Game, frame: &Frame) -> usize {
    let (present, mut map) = (living(&mut game.0), EntityHashMap::default());
    for (_, (entity, _)) in present.iter().filter(|(id, _)| !frame.entities.contains_key(id)) {
        _ = game.0.world_mut().try_despawn(*entity);
    }
    for (id, (old, _)) in frame.entities.iter().rev() {
        map.insert(*old, present.get(id).map_or_else(|| game.0.world_mut().spawn(*id).id(), |it| it.0));
    }
    for (old, (transform, actor, collider, parent, dead, has_list)) in
        frame.entities.values().rev().cloned().map(|it| (it.0, it.1))
    {
        let mut entity = game.entity(map[&old]);
        entity.remove::<Dead>().insert(transform);
        collider.map(|it| entity.insert(it).id());
        actor.map(|it| entity.insert(it).id());
        parent.map(|it| entity.insert(ChildOf(map[&it.0])).id());
        dead.map(|it| entity.insert(it).id());
        has_list.then(|| entity.insert_if_new(Overlapping::default()).id());
    }
    let mut checkpoint = frame.checkpoint.clone();
    checkpoint.map_entities(&mut map);
    checkpoint.restore(game.0.world_mut());
    frame.entities.keys().filter(|id| !present.contains_key(id)).count()
}

/// The hash, and all that the game can see, with ids for entities.
fn state(game: &mut Game) -> (u64, Vec<Seen>) {
    let (entities, world) = (living(&mut game.0), game.0.world());
    let list = |entity| world.get::<Overlapping>(entity).map_or(&[][..], Overlapping::colliders).iter();
    let seen = entities.values().map(|(entity, it)| (it.0, list(*entity).map(|&it| world.get(it).copied()).collect()));
    (game.collisions().hash(), seen.collect())
}

fn advance(game: &mut Game, frame: u64, keys: u64) -> Vec<(bool, [Option<Id>; 2])> {
    game.0.insert_resource(Input { frame, keys });
    let overlaps = game.frame();
    let ids = |it: &Overlap| [it.a().actor(), it.b().collider()].map(|entity| game.0.world().get(entity).copied());
    overlaps.iter().map(|overlap| (overlap.is_begin(), ids(overlap))).collect()
}

#[test]
fn a_peer_that_guesses_wrong_and_rolls_back_keeps_the_same_hash() {
    let (mut respawned, mut overlaps) = (0, 0);
    for seed in 0..4 {
        let (mut random, mut sure, mut guessing) = (fastrand::Rng::with_seed(seed), game(0), game(17));
        for frame in 0..60 {
            let saved = save(&mut guessing);
            for _ in 0..random.u8(1..3) {
                (0..random.u64(1..4)).for_each(|ahead| _ = advance(&mut guessing, frame + ahead, random.u64(..)));
                respawned += load(&mut guessing, &saved);
                assert_eq!(state(&mut guessing), state(&mut sure), "seed {seed}, back at frame {frame}");
            }
            let keys = random.u64(..);
            let heard = advance(&mut sure, frame, keys);
            assert_eq!(advance(&mut guessing, frame, keys), heard, "seed {seed}, frame {frame}");
            assert_eq!(state(&mut guessing), state(&mut sure), "seed {seed}, frame {frame}");
            overlaps += heard.len();
        }
        advance(&mut sure, 60, 1);
        advance(&mut guessing, 60, 2);
        assert_ne!(guessing.collisions().hash(), sure.collisions().hash());
    }
    assert!(respawned > 100 && overlaps > 100, "{respawned} entities were spawned anew, in {overlaps} overlaps");
}

#[test]
fn a_restore_alone_puts_back_components_and_minds_who_has_come_and_gone() {
    let mut game = Game::new();
    let ground = game.spawn([0.0, 0.0], Collider::tiles(Tiles::from_rows([10.0, 10.0], ["#"])));
    let (hero, gone) = (game.spawn([50.0, 0.0], body()), game.spawn([100.0, 0.0], body()));
    let then = Checkpoint::save(game.0.world_mut());
    with_mover(&mut game, move |it| it.set_tile(ground, [0, 0], '.').and(it.place(hero, [0.0, 99.0]))).unwrap();
    game.entity(gone).despawn();
    let new = game.spawn([150.0, 0.0], body());
    then.restore(game.0.world_mut());
    for _ in 0..2 {
        let found = [5.0, 50.0, 100.0, 150.0].map(|x| game.found_at([x, -2.0]));
        assert_eq!((found, game.at(hero)), ([vec![ground], vec![hero], vec![], vec![new]], [50.0, 0.0]));
        game.frame();
    }
}

#[cfg(feature = "record")]
#[test]
fn a_recording_replays_to_the_same_hash() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("bevy.jsonl");
    let mut game = game(0);
    let recording = game.0.world_mut().resource_mut::<bevy_hitwell::Collisions>().record(&path).unwrap();
    for frame in 0..30 {
        let saved = save(&mut game);
        advance(&mut game, frame, frame + 100);
        load(&mut game, &saved);
        advance(&mut game, frame, frame);
    }
    recording.finish().unwrap();
    let scene = std::fs::read(path).unwrap();
    let mut run = hitwell_scene::Run::new(&scene[..]);
    assert!(run.by_ref().inspect(|reply| assert_eq!(reply.problem(), None)).count() > 500);
    assert_eq!(run.world().hash_without_tags(), game.collisions().hash());
}

#[test]
fn a_restore_puts_back_a_pivot() {
    let mut game = Game::new();
    let knight = game.spawn([0.0, 0.0], Actor::Mobile);
    let arm = game.spawn([0.0, 0.0], ChildOf(knight));
    let sword = game.spawn([20.0, 0.0], (Collider::circle(1.0), ChildOf(arm)));
    let then = Checkpoint::save(game.0.world_mut());
    game.transform(arm).rotate_z(1.0);
    game.frame();
    then.restore(game.0.world_mut());
    game.frame();
    assert_eq!(game.found_at([20.0, 0.0]), [sword]);
}
