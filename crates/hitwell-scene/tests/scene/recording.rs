//! A recorded game replays exactly, from whatever moment it was started and up to wherever it was cut.

use crate::{problems, replies};
use hitwell::{Actor, ActorId, ActorKind, Angle, Collider, Error, Move, Push, Shape, Tile, Tiles, World};
use hitwell_scene::{Outcome, Recording, Run};
use std::{fs, io};
use tempfile::TempDir;

const FRAMES: u32 = 24;

struct Game {
    world: World,
    hero: ActorId,
    lift: ActorId,
    level: ActorId,
}

impl Game {
    fn new() -> Result<Game, Error> {
        let mut world = World::new();
        let level = world.spawn(Actor::fixed([-64.0, -16.0]).with(Collider::new(room())))?;
        let lift = world.spawn(Actor::platform([-20.1, 8.0]).with(Collider::rect([40.0, 4.0])))?;
        let hero = world.spawn(Actor::mobile([-9.3, -7.0]).tag(u64::MAX).with(Collider::capsule([12.0, 24.0])))?;
        Ok(Game { world, hero, lift, level })
    }

    /// Over six frames it makes every call that a journal knows.
    fn frame(&mut self, nth: u32) -> Result<(), Error> {
        let Game { world, hero, lift, level } = self;
        world.move_by(*hero, [if nth < 8 { 0.0 } else { 3.1 }, 5.0], Move::walk().step(4.0).shove(0b10))?;
        world.move_platform(*lift, [0.1, -0.3])?;
        world.turn(
            *hero,
            Angle::degrees(if nth.is_multiple_of(2) { 20.0 } else { -20.0 }),
            Move::walk().step(4.0).mask(!0b100),
        )?;
        let body = world.actor(*hero)?.colliders().next().unwrap();
        world.resize(body, Shape::capsule([12.0, 20.0 + nth as f32 % 3.0]), [0.0, 1.0])?;
        world.ignore(*hero, *lift)?;
        world.unignore(*lift, *hero)?;
        let shot = Actor::mobile([-40.0, -10.0]).with(Collider::circle(1.0).blocked_by(1).layers(0b100));
        match nth % 6 {
            0 => {
                let shot = world.spawn(shot.angle(Angle::radians(1.0)))?;
                world.move_by(shot, [170.0, 31.0], if nth < 12 { Move::pass() } else { Move::bounce() })?;
                world.despawn(shot)?;
            }
            1 => {
                let saved = world.save();
                world.place(*hero, [40.0, 22.5])?;
                world.push_out(*hero, Push::along([0.0, -1.0]).limit(f32::INFINITY))?;
                world.tick();
                world.restore(&saved);
            }
            2 => {
                let sword = world.attach(*hero, Collider::segment([0.0, 0.0], [30.0, 30.0]).sensor(true))?;
                world.set(sword, |sword| sword.shape(Shape::polyline([[0.0, 0.0], [9.0, 40.0]])).strict(true))?;
                world.tick();
                world.detach(sword)?;
            }
            3 => {
                let door = world.spawn(Actor::fixed([0.0, -90.0]).with(Collider::new(room()).show_debug(false)))?;
                world.set_kind(door, ActorKind::Platform)?;
                world.set_tag(door, nth.into())?;
                world.shift([0.3, -0.7])?;
                world.set_angle(door, Angle::degrees(180.0))?;
            }
            4 => {
                let grid = world.actor(*level)?.colliders().next().unwrap();
                world.set_tile(grid, [nth / 6, 0], '語')?;
                let brush = hitwell::Pose::new([40.0, 8.0]).with_angle(Angle::degrees(30.0));
                world.fill(grid, &Shape::rect([40.0, 20.0]), brush, '語')?;
            }
            _ => return Ok(()),
        }
        world.tick();
        Ok(())
    }
}

fn room() -> Shape {
    let tiles = Tiles::from_rows([16.0, 16.0], ["........#", "", "......./#", "#########"])
        .legend('/', Shape::polygon([[-8.0, 8.0], [8.0, -8.0], [8.0, 8.0]]))
        .legend('語', Tile::new(Shape::rect([16.0, 2.0])).offset([0.0, -7.0]).one_way(true))
        .legend('語', Shape::circle(1.0));
    Shape::tiles(tiles)
}

/// The recording, and the hash of the world as the game left it.
fn recorded_from(first: u32) -> (String, u64) {
    let (mut game, folder) = (Game::new().unwrap(), TempDir::new().unwrap());
    let path = folder.path().join("game.jsonl");
    for nth in 0..FRAMES {
        if nth == first {
            Recording::start(&mut game.world, &path).unwrap();
        }
        game.frame(nth).unwrap();
    }
    let hash = game.world.hash();
    drop(game);
    (fs::read_to_string(path).unwrap(), hash)
}

#[test]
fn a_recording_started_at_any_moment_replays_to_the_same_world() {
    for first in 0..FRAMES {
        let (scene, hash) = recorded_from(first);
        let mut run = Run::new(scene.as_bytes());
        run.by_ref().for_each(|reply| assert_eq!(reply.outcome(), Outcome::Done, "from frame {first}: {reply}"));
        assert_eq!(run.world().hash(), hash, "from frame {first}");
    }
}

#[test]
fn a_grid_with_no_cells_keeps_its_size() {
    for size in [[0, 0], [0, 5], [5, 0], [1 << 28, 0]] {
        let (mut world, folder) = (World::new(), TempDir::new().unwrap());
        let path = folder.path().join("game.jsonl");
        let recording = Recording::start(&mut world, &path).unwrap();
        world.spawn(Actor::fixed([0.0, 0.0]).with(Collider::new(Tiles::empty([8.0, 8.0], size).into()))).unwrap();
        recording.finish().unwrap();
        let scene = fs::read(path).unwrap();
        let mut run = Run::new(&scene[..]);
        run.by_ref().for_each(|reply| assert_eq!(reply.outcome(), Outcome::Done, "{size:?}: {reply}"));
        assert_eq!(run.world().hash(), world.hash(), "{size:?}");
    }
}

#[test]
fn a_replay_points_at_the_first_step_that_differs_by_however_little() {
    let (scene, _) = recorded_from(0);
    let (before, after) = scene.split_once(r#""by":[3.1,5]"#).unwrap();
    let altered = format!(r#"{before}"by":[3.10001,5]{after}"#);
    let (line, message) = &problems(altered)[0];
    assert_eq!(*line, before.lines().count() as u64);
    assert!(message.starts_with("at: expected"), "{message}");
}

#[test]
fn a_recording_cut_anywhere_plays_up_to_the_cut() {
    let (scene, _) = recorded_from(FRAMES - 4);
    for end in (0..scene.len()).step_by(13) {
        let whole_steps = scene.as_bytes()[..=end].iter().filter(|&&byte| byte == b'\n').count().saturating_sub(1);
        let replies = replies(&scene.as_bytes()[..end]);
        let (played, rest) = replies.split_at(whole_steps);
        assert!(played.iter().all(|reply| reply.outcome() == Outcome::Done));
        assert!(rest.len() <= 1 && rest.iter().all(|reply| reply.problem().unwrap().contains("ends in the middle")));
    }
}

#[test]
fn what_follows_finish_is_not_recorded_and_a_second_recording_replaces_the_first() {
    let (mut world, folder) = (World::y_up(), TempDir::new().unwrap());
    let path = folder.path().join("game.jsonl");
    Recording::start(&mut world, &path).unwrap();
    (0..1000).for_each(|_| drop(world.tick()));
    let recording = Recording::start(&mut world, &path).unwrap();
    world.tick();
    recording.finish().unwrap();
    world.tick();
    let steps = [
        r#"{"op":"world","version":1,"y_axis":"up","tolerance":0.001953125}"#,
        r#"{"op":"tick","expect":{"events":[]}}"#,
    ];
    assert_eq!(fs::read_to_string(path).unwrap().lines().skip(1).collect::<Vec<_>>(), steps);
}

#[test]
fn a_game_that_panics_is_recorded_to_its_last_call() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.jsonl");
    let crash = || {
        let mut world = World::new();
        Recording::start(&mut world, &path).unwrap();
        (0..5000).for_each(|_| drop(world.tick()));
        panic!("the game's own bug");
    };
    assert!(std::panic::catch_unwind(crash).is_err());
    assert_eq!(replies(fs::read(path).unwrap()).len(), 1 + 5000);
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    let mut world = World::new();
    let recording = Recording::start_to(&mut world, io::Cursor::new([0; 1000])).unwrap();
    (0..100_000).for_each(|_| drop(world.tick()));
    assert_eq!(recording.finish().unwrap_err().kind(), io::ErrorKind::WriteZero);
}

#[test]
fn a_file_that_cannot_be_written_is_named_at_the_start() {
    let error = Recording::start(&mut World::new(), "no such folder/game.jsonl").unwrap_err();
    assert!(error.to_string().starts_with("cannot record to no such folder/game.jsonl: "), "{error}");
}

/// The file is never made again. The last bits of a result are promised only within a release, so here they may differ.
#[test]
fn a_recording_by_the_first_release_still_plays() {
    let scene = include_str!("../kept/version-1.jsonl").replace(r#""expect_within":0}"#, r#""expect_within":0.01}"#);
    crate::holds(&scene);
}
