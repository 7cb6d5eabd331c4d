//! After a restore the same calls give the same results, handles and events as the first time.

use crate::calls::{self, through_bytes};
use crate::random_bytes;
use crate::scenario::Game;
use hitwell::{Actor, ActorId, ActorKind, Angle, Collider, ColliderId, Move, Shape, ShapeView, Tiles, World};

#[test]
fn random_calls_give_the_same_in_a_twin_made_from_bytes() {
    for seed in 0..300 {
        let bytes = random_bytes(seed, 3000);
        assert!(std::panic::catch_unwind(|| calls::check(&bytes)).is_ok(), "seed {seed}");
    }
}

#[test]
fn a_game_that_is_wound_back_plays_the_same_again() {
    let mut game = Game::new(World::new());
    for _ in 0..6 {
        let (then, saved) = (game.clone(), game.world.save());
        let play = |game: &mut Game| (0..20).map(|_| game.frame()).collect::<Vec<_>>();
        let first = play(&mut game);
        assert!(first.concat().contains("Begin"));

        let mut used = game.world.clone();
        used.restore(&saved);
        for world in [through_bytes(&used), used] {
            let mut again = then.clone();
            again.world = world;
            assert!(play(&mut again) == first);
            assert_eq!(again.world.hash(), game.world.hash());
        }
    }
}

#[test]
fn what_a_move_touched_before_the_save_is_heard_after_each_restore() {
    let mut world = World::new();
    let coin = world.spawn(Actor::fixed([50.0, 0.0]).tag(7).with(Collider::circle(2.0).sensor(true))).unwrap();
    let bullet = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(1.0))).unwrap();
    world.move_by(bullet, [100.0, 0.0], Move::pass()).unwrap();
    world.despawn(coin).unwrap();
    let (saved, mut other) = (world.save(), through_bytes(&world));

    let events = world.tick();
    assert_eq!(Vec::from_iter(events.iter().map(|event| (event.is_begin(), event.a().tag()))), [(true, 7), (false, 7)]);
    world.restore(&saved);
    assert_eq!((world.tick(), other.tick()), (events.clone(), events));
}

#[test]
fn a_restored_world_shares_its_grid_and_a_later_change_does_not_reach_the_save() {
    let mut world = World::new();
    let level = world.spawn(Actor::fixed([0.0, 0.0])).unwrap();
    let tiles = Tiles::from_fn([16.0, 16.0], [300, 300], |[column, row]| if column % 3 < row % 4 { '#' } else { '.' });
    let grid = world.attach(level, Collider::new(Shape::tiles(tiles))).unwrap();
    let read = |world: &World| match world.collider(grid).unwrap().shape().view() {
        ShapeView::Tiles(tiles) => (std::ptr::from_ref(tiles).addr(), tiles.get([0, 0])),
        _ => unreachable!(),
    };
    let (saved, before) = (world.save(), read(&world));

    world.set_tile(grid, [0, 0], '#').unwrap();
    assert_eq!(read(&world).1, Some('#'));
    world.restore(&saved);
    assert_eq!(read(&world), before);
}

#[test]
fn the_hash_notices_any_one_change_and_forgets_it_on_a_restore() {
    let changes: [fn(&mut World, ActorId, ColliderId) -> bool; 14] = [
        |world, actor, _| world.place(actor, [1e-30, 0.0]).is_ok(),
        |world, actor, _| world.set_angle(actor, Angle::degrees(1.0)).is_ok(),
        |world, actor, _| world.set_tag(actor, 1 << 63).is_ok(),
        |world, actor, _| world.set_kind(actor, ActorKind::Platform).is_ok(),
        |world, actor, _| world.despawn(actor).is_ok(),
        |world, _, grid| world.detach(grid).is_ok(),
        |world, _, grid| world.set_tile(grid, [1, 0], '#').is_ok(),
        |world, _, grid| world.set(grid, |grid| grid.mask(1)).is_ok(),
        |world, _, grid| world.set(grid, |grid| grid.blocked_by(1)).is_ok(),
        |world, _, grid| world.set(grid, |grid| grid.one_way(true)).is_ok(),
        |world, _, grid| world.set(grid, |grid| grid.offset([0.0, 1.0])).is_ok(),
        |world, _, grid| world.set(grid, |grid| grid.shape(Shape::circle(1.0))).is_ok(),
        |world, _, _| world.tick().len() == 1,
        // Only the next handle differs.
        |world, _, _| world.spawn(Actor::mobile([0.0, 0.0])).and_then(|actor| world.despawn(actor)).is_ok(),
    ];
    let mut world = World::new();
    let level = world.spawn(Actor::fixed([0.0, 0.0])).unwrap();
    let grid = world.attach(level, Collider::new(Shape::tiles(Tiles::from_rows([8.0, 8.0], ["#."])))).unwrap();
    world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(2.0))).unwrap();

    let (saved, mut seen) = (world.save(), vec![world.hash()]);
    for (nth, change) in changes.into_iter().enumerate() {
        assert!(change(&mut world, level, grid));
        assert!(!seen.contains(&world.hash()), "change {nth}");
        seen.push(world.hash());
        world.restore(&saved);
        assert_eq!(world.hash(), seen[0]);
    }
}

#[test]
fn a_new_tag_changes_nothing_else() {
    let mut world = World::new();
    let tank = world.spawn(Actor::mobile([0.0, 0.0])).unwrap();
    let barrel = world.attach(tank, Collider::rect([20.0, 4.0]).offset([10.0, 0.0])).unwrap();
    world.set_angle(tank, Angle::degrees(30.0)).unwrap();
    let before = world.hash();
    world.set(barrel, |it| it.tag(7)).unwrap();
    world.set_tag(tank, 8).unwrap();
    assert_ne!(world.hash(), before);
    assert_eq!(world.hash_without_tags(), before);
}
