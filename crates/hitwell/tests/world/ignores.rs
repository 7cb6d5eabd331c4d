//! Two actors that ignore each other do not meet, and everybody else still does.

use crate::{ball, tick};
use hitwell::{Actor, ActorId, ActorKind, Angle, Collider, Filter, Move, Push, Shape, Snapshot, World};
use std::collections::BTreeSet;

#[test]
fn an_overlap_ends_and_begins_again() {
    let mut world = World::new();
    let [(a, _), (b, _), _] = [1, 2, 3].map(|tag| ball(&mut world, tag, 0.0));
    assert_eq!(tick(&mut world), "+12 +13 +23");
    world.ignore(b, a).unwrap();
    assert_eq!(tick(&mut world), "x12");
    assert_eq!((world.unignore(a, b), world.unignore(a, b)), (Ok(true), Ok(false)));
    assert_eq!(tick(&mut world), "+12");
}

#[test]
fn a_newer_actor_in_the_same_slot_is_not_ignored() {
    let mut world = World::new();
    let [(a, _), (b, _)] = [1, 2].map(|tag| ball(&mut world, tag, 0.0));
    world.ignore(a, b).unwrap();
    world.despawn(b).unwrap();
    ball(&mut world, 3, 0.0);
    assert_eq!(tick(&mut world), "+13");
    assert!(world.ignore(a, b).is_err() && !world.ignores(a, b));
}

#[test]
fn neither_blocks_pushes_or_carries_the_other_but_a_query_sees_both() {
    for kind in [ActorKind::Mobile, ActorKind::Fixed, ActorKind::Platform] {
        let mut world = World::new();
        let slab = world.spawn(Actor::new(kind, [0.0, 20.0]).with(Collider::rect([200.0, 20.0]))).unwrap();
        let ghost = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::rect([40.0, 10.0]))).unwrap();
        assert!(world.move_by(ghost, [0.0, 10.0], Move::walk()).unwrap().on_floor());
        world.tick();
        world.ignore(ghost, slab).unwrap();
        world.tick();
        assert!(
            world.cast(&Shape::circle(1.0), [0.0, 0.0], [0.0, 50.0], Filter::new().exclude(ghost)).unwrap().is_some()
        );
        if kind == ActorKind::Platform {
            assert_eq!(world.move_platform(slab, [5.0, -5.0]).unwrap().moved(), []);
        }
        assert_eq!(world.turn(ghost, Angle::degrees(180.0), Move::stop()).unwrap().hits(), []);
        for how in [Move::walk(), Move::slide(), Move::stop(), Move::pass(), Move::slide().shove(1)] {
            let moved = world.move_by(ghost, [0.0, 3.0], how).unwrap();
            assert!(moved.hits().is_empty() && moved.shoved().is_empty() && !moved.on_floor());
        }
        assert_eq!(world.push_out(ghost, Push::shortest()).unwrap().at().y, 20.0);
        assert!(world.tick().is_empty());
    }
}

#[test]
fn every_tick_agrees_with_a_plain_list_however_many_move() {
    for seed in 0..6 {
        let (mut rng, mut world) = (fastrand::Rng::with_seed(seed), World::new());
        let place = |rng: &mut fastrand::Rng| [rng.u8(..40), rng.u8(..40)].map(|part| f32::from(part) * 3.0);
        let kind = |nth: usize| if nth.is_multiple_of(4) { ActorKind::Fixed } else { ActorKind::Mobile };
        let mut spawn = |nth| world.spawn(Actor::new(kind(nth), place(&mut rng)).with(Collider::rect([20.0, 20.0])));
        let actors: Vec<ActorId> = (0..100).map(|nth| spawn(nth).unwrap()).collect();
        let (mut ignored, mut overlapping) = (BTreeSet::new(), BTreeSet::new());
        for round in 0..120 {
            let any = |rng: &mut fastrand::Rng, pairs: &BTreeSet<_>| rng.choice(pairs.iter().copied());
            if let Some((a, b)) = any(&mut rng, &overlapping).filter(|_| rng.bool()) {
                world.ignore(a, b).unwrap();
                ignored.insert((a, b));
            } else if let Some((a, b)) = any(&mut rng, &ignored) {
                assert!(world.unignore(b, a).unwrap() && ignored.remove(&(a, b)));
            }
            for (_, &actor) in actors.iter().enumerate().filter(|&(nth, _)| nth % 4 != 0 && round / 30 % 2 == 0) {
                let by = [rng.i8(-1..=1), rng.i8(-1..=1)].map(|part| f32::from(part) * 3.0);
                world.place(actor, world.actor(actor).unwrap().at() + by).unwrap();
            }
            if round % 50 == 49 {
                let hash = world.hash();
                world.restore(&Snapshot::from_bytes(&world.save().to_bytes()).unwrap());
                assert_eq!(world.hash(), hash);
            }
            for event in world.tick() {
                let pair = (event.a().actor().min(event.b().actor()), event.a().actor().max(event.b().actor()));
                assert!(if event.is_begin() { overlapping.insert(pair) } else { overlapping.remove(&pair) });
            }
            for (i, j) in (0..100).flat_map(|j| (0..j).map(move |i| (i, j))) {
                let apart = world.actor(actors[i]).unwrap().at() - world.actor(actors[j]).unwrap().at();
                let meet = apart.x.abs().max(apart.y.abs()) < 20.0 && (i % 4 != 0 || j % 4 != 0);
                let pair = (actors[i], actors[j]);
                assert_eq!(overlapping.contains(&pair), meet && !ignored.contains(&pair), "{seed} {round}");
            }
        }
    }
}

#[test]
fn it_is_part_of_the_hash() {
    let mut world = World::new();
    let [(a, _), (b, _)] = [1, 2].map(|tag| ball(&mut world, tag, 0.0));
    let before = world.hash();
    world.ignore(a, b).unwrap();
    assert_ne!(world.hash(), before);
    world.unignore(a, b).unwrap();
    assert_eq!(world.hash(), before);
}
