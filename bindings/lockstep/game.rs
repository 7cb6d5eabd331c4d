//! One scripted game, which the test of each binding plays again in its own language.
//!
//! `cargo run --package hitwell --example lockstep -- SAVE` plays [`play`] and writes the saved world to `SAVE`. It
//! prints two hashes, a line each, as 16 hex digits: the world's as saved, and the world's after [`play_on`].
//!
//! Every number is exact in an `f32`, and the script does no arithmetic on results, so a language whose numbers are
//! doubles makes the very same calls.

use hitwell::{
    Actor, ActorId, ActorKind, Angle, Collider, Error, Filter, Move, Push, Shape, Snapshot, Tile, Tiles, World,
};

const GROUND: u64 = 1;
const HEROES: u64 = 2;
const CRATES: u64 = 4;
/// Past what a double holds.
const SWARM: u64 = 1 << 63;
const HERO_TAG: u64 = 7;

fn play() -> Result<World, Error> {
    let mut world = World::new();
    let rows = ["#..........#", "#....--....#", "#........./#", "############"];
    let ramp = Shape::polygon([[-8.0, 8.0], [8.0, 8.0], [8.0, -8.0]]);
    let plank = Tile::new(Shape::rect([16.0, 4.0])).offset([0.0, -6.0]).one_way(true);
    let tiles = Tiles::from_rows([16.0, 16.0], rows).legend('/', ramp).legend('-', plank);
    let level = world.spawn(Actor::fixed([0.0, 0.0]).tag(1))?;
    let grid = world.attach(level, Collider::tiles(tiles).layers(GROUND))?;
    world.attach(level, Collider::polyline([[0.0, -64.0], [96.0, -80.0], [192.0, -64.0]]).layers(GROUND))?;
    world.attach(level, Collider::segment([0.0, -64.0], [0.0, 0.0]).layers(GROUND))?;

    let hero = world.spawn(Actor::mobile([32.0, 24.0]).tag(HERO_TAG))?;
    let body = world.attach(hero, Collider::capsule([8.0, 16.0]).layers(HEROES).tag(70))?;
    world.attach(hero, Collider::circle(12.0).offset([4.0, 0.0]).sensor(true).mask(CRATES | SWARM))?;
    let chest = world.spawn(Actor::mobile([56.0, 43.0]).tag(2).with(Collider::rect([10.0, 10.0]).layers(CRATES)))?;
    let lift = world.spawn(Actor::platform([128.0, -16.0]).tag(3).with(Collider::rect([32.0, 4.0])))?;
    let bar = Collider::rect([16.0, 4.0]).angle(Angle::degrees(15.0));
    let tank = world.spawn(Actor::mobile([128.0, -32.0]).angle(Angle::degrees(30.0)).tag(4).with(bar))?;
    let ball = world.spawn(Actor::mobile([64.0, -32.0]).tag(u64::MAX).with(Collider::circle(2.5)))?;
    let mut swarm = Vec::new();
    for i in 0..4u8 {
        let at = [24.0 + 5.0 * f32::from(i), -16.0];
        swarm.push(world.spawn(Actor::mobile(at).with(Collider::circle(3.0).layers(SWARM)))?);
    }
    world.ignore(ball, hero)?;

    for _ in 0..30 {
        world.move_by(hero, [1.5, 4.0], Move::walk().step(4.0).max_slope(Angle::degrees(50.0)).shove(CRATES))?;
        world.move_by(ball, [-7.0, -3.25], Move::bounce())?;
        world.move_by(tank, [0.0, 1.0], Move::stop())?;
        world.turn(tank, Angle::degrees(2.0), Move::slide())?;
        world.move_platform(lift, [0.25, -0.5])?;
        world.move_all(swarm.iter().map(|&one| (one, [0.5, 1.25], Move::slide().crowd(SWARM))))?;
        world.tick();
    }

    world.turn_platform(lift, Angle::degrees(-10.0))?;
    world.set_tile(grid, [2, 1], '#')?;
    world.fill(grid, &Shape::circle(6.0), [152.0, 56.0], '.')?;
    world.resize(body, Shape::capsule([8.0, 12.0]), [0.0, 1.0])?;
    world.set(body, |body| body.blocked_by(GROUND).tag(71))?;
    world.place(ball, [100.0, 49.0])?;
    world.push_out(ball, Push::shortest())?;
    world.place_all([(swarm[0], [120.0, 8.0]), (swarm[1], [124.0, 8.0])])?;
    world.set_angle(tank, Angle::degrees(90.0))?;
    world.set_kind(chest, ActorKind::Fixed)?;
    world.despawn(swarm[3])?;
    // A query's answer goes back into the world, so that the hash covers it too.
    if let Some(hit) = world.ray([136.0, 8.0], [140.0, 200.0], Filter::new().mask(GROUND))? {
        world.spawn(Actor::mobile(hit.point()).tag(hit.tag()).with(Collider::circle(1.0).sensor(true)))?;
    }
    world.shift([-16.0, 8.0])?;
    world.tick();
    Ok(world)
}

/// Goes on with a world that was opened from bytes, so it finds the hero by its tag.
fn play_on(world: &mut World) -> Result<(), Error> {
    let heroes: Vec<ActorId> = world.actors().filter(|actor| actor.tag() == HERO_TAG).map(|actor| actor.id()).collect();
    for _ in 0..10 {
        world.move_by(heroes[0], [-2.5, 3.0], Move::walk())?;
        world.tick();
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of the save to write")?;
    let world = play()?;
    let bytes = world.save().to_bytes();
    std::fs::write(path, &bytes)?;
    println!("{:016x}", world.hash());

    let mut opened = World::new();
    opened.restore(&Snapshot::from_bytes(&bytes)?);
    play_on(&mut opened)?;
    println!("{:016x}", opened.hash());
    Ok(())
}
