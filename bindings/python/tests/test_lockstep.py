"""Plays the game of `bindings/lockstep/game.rs`, and compares with what that program gives."""

import subprocess

from hitwell import Collider, Shape, Snapshot, Tile, Tiles, World

GROUND, HEROES, CRATES, SWARM = 1, 2, 4, 1 << 63
HERO_TAG = 7


def play():
    world = World()
    rows = ["#..........#", "#....--....#", "#........./#", "############"]
    ramp = Shape.polygon([(-8, 8), (8, 8), (8, -8)])
    plank = Tile(Shape.rect((16, 4)), offset=(0, -6), one_way=True)
    level = world.spawn(kind="fixed", tag=1)
    grid = world.attach(level, Collider.tiles(Tiles((16, 16), rows, {"/": ramp, "-": plank}), layers=GROUND))
    world.attach(level, Collider.polyline([(0, -64), (96, -80), (192, -64)], layers=GROUND))
    world.attach(level, Collider.segment((0, -64), (0, 0), layers=GROUND))

    hero = world.spawn(at=(32, 24), tag=HERO_TAG)
    body = world.attach(hero, Collider.capsule((8, 16), layers=HEROES, tag=70))
    world.attach(hero, Collider.circle(12, offset=(4, 0), sensor=True, mask=CRATES | SWARM))
    chest = world.spawn(Collider.rect((10, 10), layers=CRATES), at=(56, 43), tag=2)
    lift = world.spawn(Collider.rect((32, 4)), at=(128, -16), kind="platform", tag=3)
    tank = world.spawn(Collider.rect((16, 4), angle=15), at=(128, -32), angle=30, tag=4)
    ball = world.spawn(Collider.circle(2.5), at=(64, -32), tag=2**64 - 1)
    swarm = [world.spawn(Collider.circle(3, layers=SWARM), at=(24 + 5 * i, -16)) for i in range(4)]
    world.ignore(ball, hero)

    for _ in range(30):
        world.move_by(hero, (1.5, 4), mode="walk", step=4, max_slope=50, shove=CRATES)
        world.move_by(ball, (-7, -3.25), mode="bounce")
        world.move_by(tank, (0, 1), mode="stop")
        world.turn(tank, 2)
        world.move_platform(lift, (0.25, -0.5))
        world.move_all(swarm, [(0.5, 1.25)] * 4, crowd=SWARM)
        world.tick()

    world.turn_platform(lift, -10)
    world.set_tile(grid, (2, 1), "#")
    world.fill(grid, Shape.circle(6), (152, 56), ".")
    world.resize(body, Shape.capsule((8, 12)), (0, 1))
    world.set(body, blocked_by=GROUND, tag=71)
    world.place(ball, (100, 49))
    world.push_out(ball)
    world.place_all(swarm[:2], [(120, 8), (124, 8)])
    world.set_angle(tank, 90)
    world.set_kind(chest, "fixed")
    world.despawn(swarm[3])
    if hit := world.ray((136, 8), (140, 200), mask=GROUND):
        world.spawn(Collider.circle(1, sensor=True), at=hit.point, tag=hit.tag)
    world.shift((-16, 8))
    world.tick()
    return world


def play_on(world):
    hero = next(actor.id for actor in world.actors() if actor.tag == HERO_TAG)
    for _ in range(10):
        world.move_by(hero, (-2.5, 3), mode="walk")
        world.tick()


def test_python_and_rust_play_the_same_game(root, tmp_path):
    save = tmp_path / "save"
    command = ["cargo", "run", "--quiet", "--locked", "--release", "-p", "hitwell", "--example", "lockstep", "--", save]
    as_saved, played_on = subprocess.check_output(command, cwd=root, text=True).split()

    world = play()
    assert f"{world.hash():016x}" == as_saved
    assert world.save().to_bytes() == save.read_bytes()

    opened = World()
    opened.restore(Snapshot.from_bytes(save.read_bytes()))
    play_on(opened)
    assert f"{opened.hash():016x}" == played_on
