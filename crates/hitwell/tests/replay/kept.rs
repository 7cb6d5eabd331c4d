//! A saved world of each version. Every later release must open them, so a released file is never made again.

use hitwell::{Actor, ActorId, Angle, Collider, Error, Move, Shape, Snapshot, Tile, Tiles, World};

const VERSION_1: &[u8] = include_bytes!("version-1.world");
pub const VERSION_2: &[u8] = include_bytes!("version-2.world");
const EXTRA: &[u8] = b"score: 12";

/// The calls that made the first. They fill every list that it has, with numbers that no correction to rounding can change.
fn first() -> Result<World, Error> {
    let mut world = World::y_up().with_tolerance(1.0 / 256.0)?;
    let ramp = Shape::polygon([[-8.0, -8.0], [8.0, -8.0], [8.0, 8.0]]);
    let tiles = Tiles::from_rows([16.0, 16.0], ["..語..............=", "##/###############"])
        .legend('/', ramp.clone())
        .legend('=', Tile::new(Shape::rect([16.0, 4.0])).offset([0.0, 6.0]).one_way(true))
        .legend('語', Shape::circle(2.0))
        .legend('語', Shape::segment([-8.0, 0.0], [8.0, 0.0]));
    let level = Actor::fixed([0.0, -500.0])
        .with(Collider::new(Shape::tiles(tiles)))
        .with(Collider::new(ramp).offset([-40.0, 0.0]).angle(Angle::degrees(30.0)).show_debug(false))
        .with(Collider::new(Shape::polyline([[0.0, 50.0], [9.0, 60.0], [20.0, 50.0]])).one_way(true))
        .with(Collider::capsule([4.0, 9.0]).enabled(false).strict(true).tag(u64::MAX).mask(0b110).blocked_by(0b10));
    world.spawn(level)?;
    let gone = world.spawn(Actor::mobile([0.0, 0.0]).with(Collider::circle(1.0)))?;
    world.spawn(Actor::platform([0.0, -4.0]).with(Collider::rect([64.0, 8.0])))?;
    let hero = world.spawn(Actor::mobile([0.0, 20.0]).tag(1).with(Collider::rect([12.0, 24.0])))?;
    let zone = world.spawn(Actor::fixed([0.0, 24.0]).angle(Angle::degrees(90.0)))?;
    let zone = world.attach(zone, Collider::rect([4.0, 8.0]).sensor(true).layers(0b100))?;
    let coin = world.spawn(Actor::fixed([16.0, 12.0]).tag(2).with(Collider::circle(2.0).sensor(true).tag(3)))?;
    world.despawn(gone)?;
    world.move_by(hero, [0.0, -20.0], Move::walk())?;
    world.tick();

    world.move_by(hero, [28.0, -1.0], Move::walk())?;
    world.despawn(coin)?;
    world.set(zone, |zone| zone.layers(0b1000))?;
    Ok(world)
}

/// The calls that made the second, which use all that version 2 has added.
fn second() -> Result<World, Error> {
    let mut world = first()?;
    let lift = world.spawn(Actor::platform([500.0, -4.0]).with(Collider::rect([64.0, 8.0]).one_way(true)))?;
    let mut spawn = |at: [f32; 2]| world.spawn(Actor::mobile(at).with(Collider::rect([8.0, 8.0]).offset([1.0, 0.0])));
    let [dropper, walker, rider, tank] =
        [spawn([480.0, 4.0])?, spawn([520.0, 4.0])?, spawn([500.0, 90.0])?, spawn([600.0, 0.0])?];
    world.move_by(dropper, [0.0, -1.0], Move::walk().drop(true))?;
    world.move_by(walker, [0.0, -1.0], Move::walk().up([0.0, 2.0]))?;
    world.ride(rider, Some(lift))?;
    world.ignore(rider, tank)?;
    world.set_angle(tank, Angle::degrees(90.0))?;
    world.attach(rider, Collider::circle(1.0).offset([20.0, 0.0]))?;
    Ok(world)
}

/// All that a game can learn of a world, and of what it will do next.
fn story(mut world: World) -> Result<Vec<String>, Error> {
    let mut story = vec![format!("{} {}", world.is_y_up(), world.tolerance())];
    for actor in world.actors() {
        let [colliders, overlaps] = [actor.colliders().collect::<Vec<_>>(), actor.overlaps().collect()];
        story.push(format!("{actor:?} {:?} {colliders:?} {overlaps:?}", actor.angle()));
    }
    story.push(format!("{:?}", world.tick()));
    story.push(format!("{:?}", world.move_platform(ActorId::from_bits(1 << 32 | 2), [5.0, 5.0])?));
    for _ in 0..3 {
        let actor = world.spawn(Actor::mobile([0.0, 0.0]))?;
        story.push(format!("{actor:?} {:?}", world.attach(actor, Collider::circle(1.0))?));
    }
    Ok(story)
}

fn assert_opens_as(bytes: &[u8], original: World) -> Result<(), Error> {
    let (snapshot, mut opened) = (Snapshot::from_bytes(bytes)?, World::new());
    opened.restore(&snapshot);
    assert_eq!(snapshot.extra(), EXTRA);
    let colliders = |world: &World| Vec::from_iter(world.colliders().map(|own| (own.id(), own.to_collider())));
    assert_eq!(colliders(&opened), colliders(&original));
    assert_eq!(story(opened)?, story(original)?);
    Ok(())
}

#[test]
fn a_world_of_version_1_is_the_world_that_was_saved() -> Result<(), Error> {
    assert_opens_as(VERSION_1, first()?)
}

#[test]
fn a_world_of_version_2_is_the_world_that_was_saved() -> Result<(), Error> {
    assert_opens_as(VERSION_2, second()?)
}

/// Until version 2 is released: `cargo test -p hitwell --test replay write_version_2 -- --ignored`.
#[test]
#[ignore = "it writes the kept file"]
fn write_version_2() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replay/version-2.world");
    std::fs::write(path, second().unwrap().save().with_extra(EXTRA).to_bytes()).unwrap();
}

/// A release that writes other bytes must give them a new version, and keep a file of that beside these.
#[test]
fn this_release_writes_version_2() {
    assert_eq!(Snapshot::from_bytes(VERSION_2).unwrap().to_bytes(), VERSION_2);
}
