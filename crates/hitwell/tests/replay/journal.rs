//! The journal holds each change, in order, and nothing else. `hitwell-scene` tests that it is enough for a replay.

use hitwell::{Actor, Change, Collider, Filter, Journal, Move, Setting, World};
use std::sync::mpsc;
use std::thread;

/// The name of each change, with its slot if it has one.
fn taken(journal: &Journal) -> Vec<String> {
    let name = |change| match change {
        Change::Save { slot, .. } => format!("Save {slot}"),
        Change::Restore { slot, .. } => format!("Restore {slot}"),
        other => format!("{other:?}").split(' ').next().unwrap().to_owned(),
    };
    journal.take().into_iter().map(name).collect()
}

#[test]
fn it_opens_with_the_world_as_it_stood_and_holds_nothing_from_before() {
    let mut world = World::new();
    world.spawn(Actor::mobile([3.0, 4.0])).unwrap();
    let (then, journal) = (world.hash(), world.start_journal());
    world.spawn(Actor::mobile([5.0, 6.0])).unwrap();

    let [Change::Open { snapshot, .. }, Change::Spawn { .. }] = &journal.take()[..] else { panic!() };
    world.restore(snapshot);
    assert_eq!(world.hash(), then);
}

#[test]
fn queries_refusals_and_clones_leave_no_entry() {
    let mut world = World::new();
    let hero = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(1.0))).unwrap();
    let journal = world.start_journal();
    world.ray([0.0, 0.0], [9.0, 9.0], Filter::new()).unwrap();
    world.preview(hero, [1.0, 0.0], Move::slide()).unwrap();
    world.place(hero, [f32::NAN, 0.0]).unwrap_err();
    world.move_platform(hero, [1.0, 0.0]).unwrap_err();
    world.clone().despawn(hero).unwrap();
    world.despawn(hero).unwrap();
    world.despawn(hero).unwrap();
    assert_eq!(taken(&journal), ["Open", "Despawn"]);
}

#[test]
fn a_move_has_its_result_and_the_options_that_are_not_defaults() {
    let mut world = World::new();
    let hero = world.spawn(Actor::mobile([0.0, 0.0])).unwrap();
    let journal = world.start_journal();
    world.move_by(hero, [3.0, 0.0], Move::walk().step(4.0).snap(true)).unwrap();

    let [_, Change::MoveBy { settings, moved, .. }] = &journal.take()[..] else { panic!() };
    assert_eq!(*settings, [("mode", Setting::Word("walk")), ("step", Setting::Number(4.0))]);
    assert_eq!(moved.at().x, 3.0);
}

#[test]
fn a_snapshot_is_spelt_out_once_and_the_slot_of_a_dropped_one_is_used_again() {
    let mut world = World::new();
    let (early, journal) = (world.save(), world.start_journal());
    world.restore(&early);
    drop(world.save());
    let late = world.save();
    world.restore(&early);
    world.restore(&late);
    assert_eq!(taken(&journal), ["Open", "Open", "Save 0", "Save 1", "Save 1", "Restore 0", "Restore 1"]);
}

#[test]
fn it_ends_when_it_is_stopped_or_another_starts() {
    let mut world = World::new();
    let first = world.start_journal();
    let second = world.start_journal();
    world.tick();
    second.stop();
    world.tick();
    assert_eq!([taken(&first), taken(&second)], [vec!["Open"], vec!["Open", "Tick"]]);
    assert!(first.wait().is_none() && second.wait().is_none());
}

#[test]
fn a_reader_on_another_thread_has_every_change_by_the_time_the_world_is_dropped() {
    let mut world = World::new();
    let hero = world.spawn(Actor::mobile([0.0, 0.0])).unwrap();
    let (journal, (sender, heard)) = (world.start_journal(), mpsc::channel());
    thread::spawn(move || {
        while let Some(changes) = journal.wait() {
            sender.send(changes.len()).unwrap();
        }
    });
    assert_eq!(heard.recv(), Ok(1));
    (0..100_000).for_each(|x| world.place(hero, [x as f32, 0.0]).unwrap());
    drop(world);

    let piles: Vec<usize> = heard.try_iter().collect();
    assert_eq!(piles.iter().sum::<usize>(), 100_000);
    assert!(piles.iter().all(|&pile| pile <= 1 << 14));
}
