"""A refused call raises with the cause in words, and changes nothing."""

import math
import pickle
import re

import numpy as np
import pytest

from hitwell import (
    Camera,
    Collider,
    Error,
    Map,
    MapError,
    SaveError,
    Shape,
    Silhouette,
    Snapshot,
    StaleHandleError,
    Tiles,
    World,
)

DOT = Shape.circle(1)


def fail(*_):
    raise ZeroDivisionError("the game's own")


REFUSALS = [
    (lambda w, a: w.place(a, (math.nan, 0)), Error, "at is NaN, but must be from -1e9 to 1e9"),
    (lambda w, a: w.place(a, (1e300, 0)), Error, "at is inf"),
    (lambda w, a: w.place(a, (1, 2, 3)), Error, "a point is a pair of numbers, but this has 3"),
    (lambda w, a: w.place(a, None), TypeError, "a point is a pair of numbers, not 'NoneType'"),
    (lambda w, a: w.place(a, {"x": 1, "y": 2}), TypeError, "a point is a pair of numbers, not 'dict'"),
    (lambda w, a: w.place(a, "12"), TypeError, "real number"),
    (lambda w, a: w.place(1, (0, 0)), TypeError, "ActorId"),
    (lambda w, a: w.place(w.actor(a).colliders[0], (0, 0)), TypeError, "ActorId"),
    (lambda w, a: w.place_all([a, w.actors()[0].id], np.zeros((1, 2))), Error, "there are 2 actors, but 1 positions"),
    (lambda w, a: w.place_all([a], np.zeros((2, 2))), Error, "there are 1 actors, but 2 positions"),
    (lambda w, a: w.place_all([a], np.zeros((1, 3))), Error, "not [1, 3]"),
    (lambda w, a: w.place_all([a], np.zeros(3)), Error, "not [3]"),
    (lambda w, a: w.place_all([a, a], [(1, 1), (2, 2)]), Error, "entry 1 of the list: the actor is already in entry 0"),
    (lambda w, a: w.place_all([a, None], [(1, 1), (2, 2)]), TypeError, "entry 1"),
    (lambda w, a: w.place_all([a], map(fail, [0])), ZeroDivisionError, "the game's own"),
    (lambda w, a: w.move_all([a], []), Error, "there are 1 actors, but 0 displacements"),
    (lambda w, a: w.move_all([a], [(1, 0)], []), Error, "there are 1 actors, but 0 moves"),
    (lambda w, a: w.rays([(0, 0)], []), Error, "there are 1 starts, but 0 ends"),
    (lambda w, a: w.move_by(a, (1, 0), mode="fly"), Error, 'mode is "fly", but must be one of ["slide", "walk"'),
    (lambda w, a: w.move_by(a, (1, 0), stpe=4), TypeError, "unexpected keyword argument 'stpe'"),
    (lambda w, a: w.move_by(a, (1, 0), step="4"), TypeError, "'step'"),
    (lambda w, a: w.move_by(a, (1, 0), step=-1), Error, "step is -1.0"),
    (lambda w, a: w.move_by(a, (1, 0), mask=1 << 64), Error, "must be within 64 bits"),
    (lambda w, a: w.move_by(a, (1, 0), mask=~(1 << 64)), Error, "must be within 64 bits"),
    (lambda w, a: w.move_by(a, (1, 0), mask=1.0), TypeError, "integer"),
    (lambda w, a: w.move_platform(a, (1, 0)), Error, "the actor's kind is mobile, but must be platform"),
    (lambda w, a: w.push_out(a, along="up"), Error, 'along is "up"'),
    (lambda w, a: w.spawn(kind="static"), Error, 'kind is "static"'),
    (lambda w, a: w.spawn(DOT), TypeError, "Collider"),
    (lambda w, a: w.spawn(tag=-1), Error, "a tag is -1, but must be from 0 to 2**64 - 1"),
    (lambda w, a: w.nearest_few((0, 0), -1, 10), Error, "the count is -1"),
    (lambda w, a: w.actor_id(-1), Error, "a handle's number is -1"),
    (lambda w, a: w.set_tag(a, 1 << 200), Error, "must be from 0 to 2**64 - 1"),
    (lambda w, a: w.set(w.actor(a).colliders[0], tag=5, offset=(math.inf, 0)), Error, "offset is inf"),
    (lambda w, a: w.set_tile(w.actor(a).colliders[0], (0, 0), "#"), Error, "not a grid"),
    (lambda w, a: w.set_tile(w.actor(a).colliders[0], (0, -1), "#"), Error, "the row is -1"),
    (lambda w, a: w.outlines(Camera((0, 0), (9, 9), zoom=0)), Error, "zoom is 0.0"),
    (lambda w, a: w.tick_with(on_begin=3), TypeError, "not callable"),
    (lambda w, a: w.point((0, 88), only=fail), ZeroDivisionError, "the game's own"),
    (lambda w, a: w.point((0, 88), only=lambda _: w.despawn(a)), RuntimeError, "cannot be changed while a query"),
    (lambda w, a: Map.load(w, "nowhere.tmx", guess=True), MapError, "nowhere.tmx"),
    (lambda w, a: World(tolerance=0), Error, "tolerance is 0.0"),
    (lambda w, a: Collider.circle(-1), Error, "radius is -1.0"),
    (lambda w, a: Shape.polygon([(0, 0), (9, 9), (9, 0), (0, 9)]), Error, "crosses itself"),
    (lambda w, a: Tiles((8, 8), ["#?"]), Error, "tile '?' in cell [1, 0] is not in the legend"),
    (lambda w, a: Tiles((8, 8), "##\n##"), TypeError, "rows is one string"),
    (lambda w, a: Tiles.from_fn((8, 8), (1 << 20, 1 << 20), fail), Error, "cells are too many"),
    (lambda w, a: Tiles.from_fn((8, 8), (2, 2), fail), ZeroDivisionError, "the game's own"),
    (lambda w, a: Silhouette.trace((2, 2), 0, fail), ZeroDivisionError, "the game's own"),
    (lambda w, a: Snapshot.from_bytes(b"hello"), SaveError, "this is not a saved world"),
    (lambda w, a: Snapshot.from_bytes(w.save().to_bytes()[:-1]), SaveError, "damaged"),
]


@pytest.mark.parametrize(("call", "exception", "words"), REFUSALS, ids=[words for *_, words in REFUSALS])
def test_bad_input_is_refused_and_the_world_goes_on(world, hero, call, exception, words):
    before = world.hash()
    with pytest.raises(exception, match=re.escape(words)) as refusal:
        call(world, hero)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)
    assert world.hash() == before
    assert world.move_by(hero, (5, 5)).at == (5, 88)


@pytest.mark.parametrize("exception", [KeyboardInterrupt, MemoryError, ZeroDivisionError])
def test_an_exception_while_an_argument_is_read_comes_through(world, hero, exception):
    class Interrupted:
        """It raises only once, as an interrupt does."""

        has_raised = False

        def __len__(self):
            if self.has_raised:
                return 2
            self.has_raised = True
            raise exception

        __index__ = __len__

    for call in [
        lambda it: world.place(hero, it),
        lambda it: world.place_all([hero], [it]),
        lambda it: world.point((0, 0), mask=it),
    ]:
        with pytest.raises(exception):
            call(Interrupted())


# Each is given a good actor, and then an actor and a collider that are not.
NEED_THEM_THERE = [
    lambda w, good, a, c: w.actor(a),
    lambda w, good, a, c: w.attach(a, Collider(DOT)),
    lambda w, good, a, c: w.set_kind(a, "fixed"),
    lambda w, good, a, c: w.set_tag(a, 1),
    lambda w, good, a, c: w.set_owner(a, 1),
    lambda w, good, a, c: w.set_angle(a, 1),
    lambda w, good, a, c: w.ignore(good, a),
    lambda w, good, a, c: w.ignore(a, good),
    lambda w, good, a, c: w.place(a, (1, 1)),
    lambda w, good, a, c: w.place_all([good, a], [(1, 1)] * 2),
    lambda w, good, a, c: w.move_by(a, (1, 1)),
    lambda w, good, a, c: w.preview(a, (1, 1)),
    lambda w, good, a, c: w.move_all([good, a], [(1, 1)] * 2),
    lambda w, good, a, c: w.turn(a, 1),
    lambda w, good, a, c: w.move_platform(a, (1, 1)),
    lambda w, good, a, c: w.turn_platform(a, 1),
    lambda w, good, a, c: w.ride(a, good),
    lambda w, good, a, c: w.ride(good, a),
    lambda w, good, a, c: w.push_out(a),
    lambda w, good, a, c: w.collider(c),
    lambda w, good, a, c: w.set(c, tag=1),
    lambda w, good, a, c: w.set_tile(c, (0, 0), "#"),
    lambda w, good, a, c: w.fill(c, DOT, (0, 0), "#"),
    lambda w, good, a, c: w.resize(c, DOT, (0, 1)),
    lambda w, good, a, c: w.cells(c, DOT, (0, 0)),
    lambda w, good, a, c: w.contact(c, w.actor(good).colliders[0]),
    lambda w, good, a, c: w.contact(w.actor(good).colliders[0], c),
]
ALLOW_THEM_GONE = [
    lambda w, good, a, c: w.despawn(a),
    lambda w, good, a, c: w.detach(c),
    lambda w, good, a, c: w.ignores(good, a),
    lambda w, good, a, c: w.unignore(a, good),
    lambda w, good, a, c: w.point((0, 0), exclude=a),
    lambda w, good, a, c: w.point((0, 0), exclude=[a]),
]


def test_a_stale_handle_is_refused(world, hero):
    gone = world.actor(world.spawn(Collider(DOT)))
    handles = hero, gone.id, gone.colliders[0]
    world.despawn(gone.id)
    world.spawn(Collider(DOT), at=(50, 50))
    before = world.hash()
    for call in [*NEED_THEM_THERE, lambda *_: gone.at]:
        with pytest.raises(StaleHandleError, match=r"Id\(.*\) is not in the world"):
            call(world, *handles)
    assert not any(call(world, *handles) for call in ALLOW_THEM_GONE)
    assert world.hash() == before


def test_a_handle_of_another_world_is_refused(world, ground, hero):
    other = World()
    stranger = other.spawn(Collider(DOT))
    assert stranger.to_bits() == ground.to_bits()
    assert stranger != ground
    assert stranger not in world
    before = world.hash()
    for call in NEED_THEM_THERE + ALLOW_THEM_GONE:
        with pytest.raises(Error, match="is of another world"):
            call(world, hero, stranger, other.colliders()[0].id)
    assert world.hash() == before
