"""The game's objects: in events and callbacks, in saves, and under the garbage collector."""

import copy
import gc
import pickle
import weakref
from pathlib import Path

import pytest

from hitwell import Camera, Collider, Error, Map, Shape, Snapshot, Tile, Tiles, Vec2, World


class Ball:
    def __init__(self, world, at=(0, 0)):
        self.world = world
        self.actor = world.spawn(Collider.circle(5), at=at, owner=self)


def test_an_owner_lasts_until_the_tick_after_its_despawn(world):
    Ball(world)
    ball = weakref.ref(Ball(world))
    world.tick()
    world.despawn(ball().actor)
    gc.collect()
    (end,) = world.tick()
    assert end.b.owner is ball() is not None
    del end
    assert ball() is None
    assert world.actor(world.spawn()).owner is None


def test_an_owner_can_be_changed_and_is_let_go(world):
    ball = weakref.ref(Ball(world))
    actor = ball().actor
    world.set_owner(actor, None)
    assert ball() is world.actor(actor).owner is None


@pytest.mark.parametrize(
    "keep",
    [
        lambda world, root: None,
        lambda world, root: world.tick(),
        lambda world, root: world.tick()[0].a,
        lambda world, root: world.ray((-50, 0), (0, 0)),
        lambda world, root: world.move_by(world.actors()[1].id, (-50, 0)),
        lambda world, root: world.turn(world.spawn(Collider.rect((2, 40)), at=(-15, 0)), 90),
        lambda world, root: world.save(),
        lambda world, root: world.copy(),
        lambda world, root: (world.actors(), world.colliders()),
        lambda world, root: world.despawn(world.actors()[0].id),
        lambda world, root: Map.load(world, root / "bindings/python/examples/hill.tmx", guess=True),
    ],
)
def test_a_cycle_through_an_owner_is_collected(root, keep):
    world = World()
    ball, _ = Ball(world), Ball(world, (10, 0))
    ball.kept = keep(world, root)
    watched = weakref.ref(ball), weakref.ref(world)
    del world, ball, _
    gc.collect()
    assert [ref() for ref in watched] == [None, None]


def test_an_owner_may_call_the_world_as_it_dies(world):
    class Mortal:
        def __del__(self):
            heirs.append(world.spawn())

    heirs, empty = [], world.save()
    world.spawn(owner=Mortal())
    world.restore(empty)
    world.despawn(world.spawn(owner=Mortal()))
    world.tick()
    world.set_owner(world.spawn(owner=Mortal()), None)
    assert [heir in world for heir in heirs] == [True] * 3


def test_both_owners_hear_though_the_first_despawns_the_second_and_raises(world):
    first, second, heard = Ball(world), Ball(world), []

    def hear(mine, other):
        heard.append((mine.owner, other.owner))
        world.despawn(other.actor)
        raise LookupError(len(heard))

    with pytest.raises(LookupError, match="1"):
        world.tick_with(on_begin=hear, on_end=pytest.fail)
    world.tick_with(on_begin=pytest.fail, on_end=lambda mine, other: heard.append((mine.owner, other.owner)))
    assert heard == [(first, second), (second, first)] * 2


def test_an_interrupt_in_a_callback_is_not_lost_behind_an_earlier_exception(world):
    Ball(world), Ball(world)
    errors = iter([LookupError, KeyboardInterrupt])

    def hear(_mine, _other):
        raise next(errors)

    with pytest.raises(KeyboardInterrupt):
        world.tick_with(on_begin=hear)


def test_a_rollback_brings_owners_back_and_forgets_later_ones(world):
    ball = Ball(world)
    then, before = world.save(), world.hash()
    later = Ball(world).actor
    world.despawn(ball.actor)
    world.tick()
    for restored in (world, World()):
        restored.restore(then)
        assert (restored.hash(), restored.actor(ball.actor).owner) == (before, ball)
        assert restored.spawn() == later
        assert restored.actor(later).owner is None


@pytest.mark.parametrize("duplicate", [World.copy, copy.copy])
def test_a_copy_has_the_same_handles_and_owners_and_goes_its_own_way(world, duplicate):
    ball = Ball(world)
    twin = duplicate(world)
    assert twin.actor(ball.actor).owner is ball
    twin.despawn(ball.actor)
    twin.tick()
    assert world.actor(ball.actor).owner is ball


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, *(lambda it, p=p: pickle.loads(pickle.dumps(it, p)) for p in (0, 5))]
)
def test_a_game_pickles_whole_from_any_of_its_parts(world, duplicate):
    ball = Ball(world)
    ball.history = [world.save()]
    restored = World()
    restored.restore(duplicate(ball.history[0]))
    for twin in (duplicate(world), duplicate(ball).world):
        owner = twin.actor(ball.actor).owner
        assert (twin.hash(), owner.actor, owner.world) == (world.hash(), ball.actor, twin)
        twin.restore(owner.history[0])
        assert twin.actor(ball.actor).owner is owner
    assert restored.actor(ball.actor).owner.actor == ball.actor


def test_descriptions_pickle(world):
    tile = Tile(Shape.polygon([(0, 0), (4, 0), (0, 4)]), offset=(1, 2), one_way=True)
    grid = Tiles((8, 8), ["#/"], {"/": tile})
    collider = Collider.tiles(grid, angle=400, mask=6, enabled=False)
    parts = [
        tile,
        tile.shape,
        grid,
        collider,
        world.attach(world.spawn(), collider),
        Camera((1, 2), (3, 4), 5),
        Vec2(1, 2),
    ]
    assert pickle.loads(pickle.dumps(parts)) == parts


def test_a_pickle_from_the_first_release_opens():
    world, hero, body, snapshot, *parts = pickle.loads(Path(__file__).with_name("first.pickle").read_bytes())
    world.restore(snapshot)
    assert (world.actor(hero).at, world.collider(body).owner) == ((3, 4), "Ada")
    tile = Tile(Shape.circle(2))
    grid = Tiles((8, 8), ["o"], {"o": tile})
    assert parts == [Collider.circle(8), grid, tile, tile.shape, Camera((1, 2), (3, 4)), Vec2(1, 2)]


def test_extra_may_be_a_buffer_of_any_type(world):
    speeds = memoryview(bytes(range(16))).cast("f")[::2]
    assert world.save().with_extra(speeds).extra == speeds.tobytes()


def test_bytes_hold_no_owners_and_handles_cross_as_numbers(world):
    ball = Ball(world, (3, 4))
    (body,) = world.actor(ball.actor).colliders
    opened = Snapshot.from_bytes(memoryview(world.save().with_extra(bytearray(b"score")).to_bytes()))
    assert opened.extra == b"score"

    other = World()
    other.restore(opened)
    with pytest.raises(Error, match="another world"):
        other.actor(ball.actor)
    twin = other.actor(other.actor_id(ball.actor.to_bits()))
    assert (twin.at, twin.owner, twin.colliders) == ((3, 4), None, [other.collider_id(body.to_bits())])
    world.restore(opened)
    assert world.actor(ball.actor).owner is None


def test_handles_sort_and_are_keys(world):
    actors = [world.spawn() for _ in range(3)]
    assert sorted({actor.id for actor in world.actors()} | set(actors)) == actors
