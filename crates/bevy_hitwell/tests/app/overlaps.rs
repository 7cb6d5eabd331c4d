use crate::Game;
use bevy_app::{App, FixedPostUpdate};
use bevy_ecs::prelude::*;
use bevy_hitwell::hitwell::Shape;
use bevy_hitwell::{Actor, BeginOverlap, Collider, EndOverlap, HitwellPlugin, Overlap, Overlapping};

/// What happened, who was told, and the other's collider.
#[derive(Resource, Default)]
struct Heard(Vec<(&'static str, Entity, Entity)>);

fn listen(game: &mut Game, entity: Entity) {
    game.0.init_resource::<Heard>();
    game.entity(entity)
        .observe(|on: On<BeginOverlap>, mut heard: ResMut<Heard>| {
            heard.0.push(("begin", on.entity, on.other.collider()))
        })
        .observe(|on: On<EndOverlap>, mut heard: ResMut<Heard>| {
            heard.0.push((if on.parted { "parted" } else { "gone" }, on.entity, on.other.collider()));
        });
}

fn hear(game: &mut Game) -> Vec<(&'static str, Entity, Entity)> {
    game.frame();
    std::mem::take(&mut game.0.world_mut().resource_mut::<Heard>().0)
}

#[test]
fn an_overlap_is_one_begin_and_one_end() {
    let mut game = Game::new();
    let coin = game.spawn([20.0, 0.0], Collider::circle(4.0).layers(0b10).sensor(true));
    let player = game.spawn([0.0, 0.0], (Actor::Mobile, Collider::circle(8.0)));
    assert_eq!(game.frame(), []);

    game.transform(player).translation.x = 10.0;
    let [begin] = game.frame()[..] else { panic!("one message") };
    let (first, second) = begin.between(0b01, 0b10).unwrap();
    assert_eq!((begin.is_begin(), first.actor(), second.actor(), second.layers()), (true, player, coin, 0b10));
    assert_eq!([begin.of(coin), begin.of(player)], [Some((second, first)), Some((first, second))]);
    assert_eq!(begin.of(Entity::PLACEHOLDER), None);

    game.entity(player).get_mut::<Collider>().unwrap().set(|body| body.shape(Shape::rect([20.0, 20.0])));
    game.entity(player).insert(Actor::Platform);
    assert_eq!(game.frame(), []);

    game.transform(player).translation.x = -50.0;
    let [end] = game.frame()[..] else { panic!("one message") };
    assert!(end.is_end() && end.parted());
}

#[test]
fn both_entities_hear_and_so_does_the_actor_above_a_child() {
    let mut game = Game::new();
    let knight = game.spawn([0.0, 0.0], Actor::Mobile);
    let sword = game.spawn([20.0, 0.0], (Collider::circle(4.0), ChildOf(knight)));
    let slime = game.spawn([25.0, 0.0], Collider::circle(4.0));
    [knight, sword, slime].into_iter().for_each(|entity| listen(&mut game, entity));
    assert_eq!(hear(&mut game), [("begin", sword, slime), ("begin", knight, slime), ("begin", slime, sword)]);

    game.transform(sword).translation.x = 0.0;
    assert_eq!(hear(&mut game), [("parted", sword, slime), ("parted", knight, slime), ("parted", slime, sword)]);
}

#[test]
fn despawning_ends_overlaps_and_the_end_says_who_it_was() {
    let mut game = Game::new();
    let knight = game.spawn([0.0, 0.0], Actor::Mobile);
    let sword = game.spawn([0.0, 0.0], (Collider::circle(4.0), ChildOf(knight)));
    game.spawn([0.0, 0.0], Collider::circle(4.0));
    game.frame();
    game.entity(knight).despawn();
    let [end] = game.frame()[..] else { panic!("one message") };
    assert_eq!((end.is_end(), end.parted(), end.a().actor(), end.a().collider()), (true, false, knight, sword));
}

#[test]
fn an_entity_hears_even_if_the_other_has_just_despawned_it() {
    let mut game = Game::new();
    let bullet = game.spawn([0.0, 0.0], (Actor::Mobile, Collider::circle(1.0)));
    let slime = game.spawn([0.0, 0.0], Collider::circle(4.0));
    [bullet, slime].into_iter().for_each(|entity| listen(&mut game, entity));
    game.entity(bullet)
        .observe(|on: On<BeginOverlap>, mut commands: Commands| commands.entity(on.other.actor()).despawn());
    assert_eq!(hear(&mut game), [("begin", bullet, slime), ("begin", slime, bullet)]);
    assert_eq!(hear(&mut game), [("gone", bullet, slime)]);
}

#[test]
fn the_tick_can_be_in_another_schedule() {
    let mut game = Game(App::new());
    game.0.add_plugins(HitwellPlugin::new().schedule(FixedPostUpdate));
    game.spawn([0.0, 0.0], (Actor::Mobile, Collider::circle(1.0)));
    game.spawn([0.0, 0.0], Collider::circle(1.0));
    assert_eq!(game.frame(), []);
    game.0.world_mut().run_schedule(FixedPostUpdate);
    assert_eq!(game.messages::<Overlap>().len(), 1);
}

#[test]
fn a_component_lists_whom_an_entity_overlaps() {
    let mut game = Game::new();
    let knight = game.spawn([0.0, 0.0], (Actor::Mobile, Collider::circle(4.0), Overlapping::default()));
    let sword = game.spawn([20.0, 0.0], (Collider::circle(4.0), ChildOf(knight), Overlapping::default()));
    let pool = game.spawn([0.0, 0.0], Collider::circle(50.0));
    let coin = game.spawn([0.0, 0.0], Collider::circle(1.0));
    let list = |game: &Game, entity| game.0.world().get::<Overlapping>(entity).unwrap().clone();
    game.frame();
    assert_eq!([list(&game, knight).actors(), list(&game, sword).actors()], [&[pool, coin][..], &[pool]]);

    game.entity(pool).insert(Overlapping::default());
    game.entity(coin).despawn();
    game.frame();
    assert_eq!([list(&game, pool).actors(), list(&game, pool).colliders()], [&[knight][..], &[knight, sword]]);
    assert!(list(&game, knight).contains(pool) && !list(&game, knight).contains(coin));

    game.transform(knight).translation.x = 500.0;
    game.frame();
    assert!([knight, sword, pool].iter().all(|&entity| list(&game, entity).is_empty()));
}

#[test]
fn begins_and_ends_alternate_when_a_collider_is_made_anew_after_a_move() {
    let mut game = Game::new();
    let player = game.spawn([0.0, 0.0], crate::body());
    game.spawn([50.0, 0.0], Collider::circle(5.0).sensor(true));
    crate::with_mover(&mut game, move |it| it.move_by(player, [50.0, 0.0], crate::Move::slide())).unwrap();
    game.entity(player).remove::<Collider>().insert(Collider::rect([10.0, 6.0]));
    assert_eq!(Vec::from_iter(game.frame().iter().map(|it| it.is_begin())), [true, false, true]);
}
