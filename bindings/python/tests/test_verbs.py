"""Each argument and option reaches the library, and each result comes back. The geometry is tested there."""

import array
import ctypes
import math
from typing import get_type_hints

import numpy as np
import pygame
import pytest

from hitwell import ALL_LAYERS, Collider, ColliderOptions, Move, Shape, Silhouette, Tile, Tiles, Vec2, World

RAMP = Shape.polygon([(-8, 8), (8, 8), (8, -8)])


def block(world, size, at, kind="fixed", **options):
    return world.spawn(Collider.rect(size, **options), at=at, kind=kind)


def test_a_world_has_an_axis_and_a_tolerance():
    world = World(y_up=True, tolerance=0.25)
    assert (world.is_y_up, world.up, world.tolerance) == (True, (0, 1), 0.25)
    assert (World().is_y_up, World().up) == (False, (0, -1))


@pytest.mark.parametrize(
    "point",
    [(3, 4), [3.0, 4.0], Vec2(3, 4), pygame.Vector2(3, 4), np.array([3, 4]), np.float32([3, 4]), range(3, 5)],
)
def test_any_pair_of_numbers_is_a_point(world, point):
    assert world.actor(world.spawn(at=point)).at == (3, 4)
    assert Vec2(1, 1) + point == (4, 5)


@pytest.mark.parametrize(
    "points",
    [
        [(1, 2), pygame.Vector2(3, 4)],
        *(np.array([[1, 2], [3, 4]], dtype) for dtype in ("f2", "f4", "f8", ">f4", ">f8", "i4", "u1", "O")),
        np.array([[1.0, 3.0], [2.0, 4.0]]).T,
        np.array([[1.0, 9, 2], [9, 9, 9], [3, 9, 4]])[::2, ::2],
        np.array([[4.0, 3], [2, 1]])[::-1, ::-1],
        np.array([(0, (1, 2)), (0, (3, 4))], [("flag", "u1"), ("at", "f8", 2)])["at"],
        np.frombuffer(b"\0" + np.float64([1, 2, 3, 4]).tobytes(), offset=1).reshape(2, 2),
        array.array("f", [1, 2, 3, 4]),
        *(np.array([1, 2, 3, 4], dtype) for dtype in ("<f4", "<f8", ">f4", ">f8")),
        memoryview(b"\0" + np.float64([1, 2, 3, 4]).tobytes())[1:].cast("d"),
        *((number * 4)(1, 2, 3, 4) for number in (ctypes.c_float, ctypes.c_double)),
        *((number * 2 * 2)((1, 2), (3, 4)) for number in (ctypes.c_float, ctypes.c_double, ctypes.c_int)),
    ],
)
def test_arrays_of_any_type_and_layout_are_read_right(world, points):
    actors = [world.spawn(), world.spawn()]
    world.place_all(actors, points)
    assert [actor.at for actor in world.actors()] == [(1, 2), (3, 4)]


def test_a_list_may_be_empty_or_read_the_world_as_it_goes(world, hero):
    world.place_all([], np.empty((0, 2)))
    assert world.move_all([], []) == world.move_all([], array.array("f")) == []
    world.place_all((actor.id for actor in world.actors()), (actor.at + Vec2(5, 0) for actor in world.actors()))
    assert world.actor(hero).at == (5, 88)


def test_a_vec2_does_arithmetic():
    v = Vec2(3, 4)
    assert [sum([v, v], (1, 1)), (1, 1) - v, v * 2, 2 * v, v / 2, -v] == [
        (7, 9),
        (-2, -3),
        (6, 8),
        (6, 8),
        (1.5, 2),
        (-3, -4),
    ]
    assert (v.length(), v.distance((3, 0)), v.dot((1, 2))) == (5, 4, 11)
    assert (v.normalize(), Vec2(0, 0).normalize()) == ((0.6, 0.8), (0, 0))
    assert v.perp() == v.rotate(90) == (-4, 3)
    assert (Vec2.from_angle(90), Vec2(0, 5).angle()) == ((0, 1), 90)


def test_an_actor_reads_back_as_it_now_is(world):
    actor = world.spawn(Collider.circle(1, offset=(10, 0), angle=5), at=(1, 2), kind="platform", angle=90, tag=7)
    seen, body = world.actor(actor), world.colliders()[0]
    assert (seen.id, seen.at, seen.kind, seen.angle, seen.tag) == (actor, (1, 2), "platform", 90, 7)
    assert (body.actor, body.actor_tag, body.at, body.world_angle, seen.colliders) == (actor, 7, (1, 12), 95, [body.id])
    assert seen.to_world((10, 0)) == body.to_world((0, 0)) == (1, 12)
    world.set_kind(actor, "fixed")
    world.set_tag(actor, 8)
    world.set_angle(actor, 45)
    world.shift((1, 1))
    assert (seen.at, seen.kind, seen.angle, seen.tag) == ((2, 3), "fixed", 45, 8)
    assert [body.id in world, world.detach(body.id), world.detach(body.id), body.id in world] == [1, 1, 0, 0]
    assert [actor in world, world.despawn(actor), world.despawn(actor), actor in world] == [1, 1, 0, 0]


COLLIDER_OPTIONS = {
    "offset": ("offset", (1, 2)),
    "angle": ("angle", 30),
    "layers": ("layers", 1 << 63),
    "mask": ("mask", 6),
    "blocked_by": ("blocked_by", 4),
    "sensor": ("is_sensor", True),
    "strict": ("is_strict", True),
    "one_way": ("is_one_way", True),
    "enabled": ("is_enabled", False),
    "show_debug": ("shows_debug", False),
    "tag": ("tag", 2**64 - 1),
}


@pytest.mark.parametrize("option", get_type_hints(ColliderOptions))
def test_each_option_of_a_collider_changes_that_alone(world, option):
    body = world.collider(world.attach(world.spawn(), Collider.circle(1)))
    expected = {name: getattr(body, name) for name, _ in COLLIDER_OPTIONS.values()}
    name, value = COLLIDER_OPTIONS[option]
    assert expected[name] != value
    world.set(body.id, shape=RAMP, **{option: value})
    assert {name: getattr(body, name) for name in expected} == expected | {name: value}
    assert body.to_collider() == Collider(RAMP, **{option: value})
    assert body.to_collider() == Collider.circle(1, **{option: value}).replace(shape=RAMP)


@pytest.mark.parametrize("layers", [0, 2, 1 << 63, ALL_LAYERS])
def test_a_tilde_means_all_other_layers(layers):
    assert Collider.circle(1, mask=~layers) == Collider.circle(1, mask=ALL_LAYERS ^ layers)


def test_shapes_say_what_they_were_made_from():
    corners, grid = [(0, 0), (4, 0), (0, 4)], Tiles((1, 1), ["#"])
    for kind, arguments, part, value in [
        ("circle", [3], "radius", 3),
        ("rect", [(3, 4)], "size", (3, 4)),
        ("capsule", [(3, 4)], "size", (3, 4)),
        ("segment", corners[:2], "points", corners[:2]),
        ("polygon", [corners], "points", corners),
        ("polyline", [corners], "points", corners),
        ("tiles", [grid], "grid", grid),
    ]:
        shape = getattr(Shape, kind)(*arguments)
        assert (shape.kind, getattr(shape, part)) == (kind, value)
        assert getattr(Collider, kind)(*arguments, tag=1) == Collider(shape, tag=1)
    assert Shape.rounded_rect((4, 8), 2) == Shape.capsule((4, 8))
    assert Shape.sector(5, 360) == Shape.circle(5)


def test_shapes_meet_with_no_world():
    bar, dot = Shape.rect((20, 2)), Shape.circle(1)
    assert not bar.overlaps((0, 0), dot, (0, 8))
    assert bar.overlaps((0, 0), dot, (0, 8), angle=90)
    contact = dot.contact((0, 15), bar, (0, 0), other_angle=90)
    assert (contact.distance, contact.normal, contact.on_a, contact.on_b) == (4, (0, 1), (0, 14), (0, 10))


def test_a_grid_is_the_same_however_it_is_made(world):
    plank = Tile(Shape.rect((16, 4)), offset=(0, -6), one_way=True)
    cells, legend = {(1, 0): "/", (0, 1): "#", (2, 1): "#"}, {"/": [RAMP, plank]}
    grid = Tiles((16, 16), ["./", "#.#"], legend)
    assert grid == Tiles.from_cells((16, 16), (3, 2), cells, legend)
    assert grid == Tiles.from_fn((16, 16), (3, 2), lambda cell: cells.get(cell, "."), legend)
    assert (grid.cell_size, grid.columns, grid.rows, grid.filled()) == ((16, 16), 3, 2, cells)
    assert [grid.get(cell) for cell in [(1, 0), (0, 0), (3, 0), (-1, 0)]] == ["/", ".", None, None]
    assert grid.legend == {"/": [Tile(RAMP), plank]}
    assert (plank.shape.size, plank.offset, plank.is_one_way) == ((16, 4), (0, -6), True)

    collider = world.attach(world.spawn(kind="fixed"), Collider.tiles(grid))
    world.set_tile(collider, (0, 0), "#")
    assert world.fill(collider, Shape.rect((2, 48)), (24, 24), ".", angle=90) == 2
    assert world.collider(collider).shape.grid.filled() == {(0, 0): "#", (1, 0): "/"}


def test_a_pygame_mask_becomes_a_shape():
    mask = pygame.Mask((5, 3), fill=True)
    mask.set_at((1, 1), 0)
    (patch,) = Silhouette.trace(mask.get_size(), 0, mask.get_at)
    assert set(patch.outline) == {(0, 0), (5, 0), (5, 3), (0, 3)}
    assert set(patch.holes[0]) == {(1, 1), (2, 1), (2, 2), (1, 2)}
    assert (max(patch.to_shape().points), max(patch.to_shape((2, 2)).points)) == ((5, 3), (10, 6))


@pytest.mark.parametrize(
    ("mode", "end"),
    [("slide", (20, 88)), ("walk", (20, 88)), ("stop", (10, 88)), ("bounce", (20, 78)), ("pass", (20, 98))],
)
def test_each_mode_meets_the_ground_in_its_own_way(world, hero, mode, end):
    world.place(hero, (0, 78))
    preview = world.preview(hero, (20, 20), mode=mode)
    assert world.actor(hero).at == (0, 78)
    assert world.move_by(hero, (20, 20), mode=mode) == preview
    assert preview.at == end


def test_a_move_says_what_it_is_against(world, ground, hero):
    wall, roof = block(world, (10, 100), (25, 50)), block(world, (100, 10), (0, 71))
    moved = world.move_by(hero, (30, 1), mode="walk")
    assert (moved.at, moved.velocity, moved.deflect((-5, 5)), moved.wall_normal) == ((14, 88), (0, 0), (-5, 0), (-1, 0))
    assert (moved.on_floor, moved.on_wall, moved.on_ceiling, moved.is_stuck) == (True, True, True, False)
    assert (moved.floor.actor, moved.wall.actor, moved.ceiling.actor) == (ground, wall, roof)
    assert (moved.floor.owner, moved.wall.owner, [hit.actor for hit in moved.hits]) == ("ground", None, [wall])


# For each option: a value, where the hero starts, how it moves, and the blocks that make the option matter.
MOVE_OPTIONS = {
    "mode": ("stop", (0, 80), (20, 20), []),
    "max_slope": (10, (0, 88), (30, 1), [((60, 4), (30, 100), {"angle": -30})]),
    "step": (4, (0, 88), (30, 1), [((20, 6), (30, 100), {})]),
    "nudge": (3, (0, 88), (0, -30), [((20, 10), (14, 60), {})]),
    "ledge": (3, (0, 50), (30, 0), [((20, 20), (30, 70), {})]),
    "snap": (False, (0, 38), (30, 0), [((20, 20), (0, 60), {}), ((80, 4), (40, 63), {"angle": 20})]),
    "drop": (True, (0, 38), (0, 10), [((40, 4), (0, 52), {"one_way": True})]),
    "carry": (True, (0, 88), (0, -10), [((8, 8), (0, 72), {"kind": "mobile"})]),
    "follow": (True, (0, 88), (30, 1), [((60, 4), (30, 100), {"angle": -30})]),
    "mask": (2, (0, 88), (0, 10), []),
    "shove": (4, (0, 88), (30, 1), [((8, 8), (20, 96), {"kind": "mobile", "layers": 4})]),
    "crowd": (4, (0, 88), (1, 1), [((8, 8), (6, 96), {"kind": "mobile", "layers": 4})]),
    "up": ((0, 1), (0, 88), (0, 1), []),
}


@pytest.mark.parametrize("option", get_type_hints(Move))
def test_each_option_of_a_move_has_an_effect(world, hero, option):
    value, start, by, blocks = MOVE_OPTIONS[option]
    world.place(hero, start)
    for size, at, options in blocks:
        other = block(world, size, at, **options)
        if option == "carry":
            world.move_by(other, (0, 1), mode="walk")
    plain, changed = (world.preview(hero, by, **{"mode": "walk", **extra}) for extra in ({}, {option: value}))
    assert (plain.at, plain.on_floor) != (changed.at, changed.on_floor)


def test_moves_made_together_have_shared_options_and_their_own(world, hero):
    shot = world.spawn(Collider.circle(2), at=(-100, 78))
    crate = block(world, (8, 8), (20, 96), "mobile", layers=4)
    walked, flown = world.move_all([hero, shot], [(30, 1), (40, 40)], [{}, Move(mode="stop")], mode="walk", shove=4)
    assert (walked.at, walked.shoved, flown.at) == ((30, 88), [crate], (-80, 98))


def test_a_turn_stops_at_the_ground(world, ground):
    bar = world.spawn(Collider.segment((0, 0), (100, 0)), at=(0, 50), angle=10)
    turned = world.turn(bar, 80, mode="stop")
    assert (turned.angle, turned.by) == pytest.approx((30, 20), abs=0.01)
    assert (turned.at, turned.is_stuck, turned.hits[0].owner) == ((0, 50), False, "ground")


def test_a_platform_carries_and_crushes(world, hero):
    press = block(world, (40, 10), (0, 50), "platform")
    world.ride(hero, press)
    carried = world.move_platform(press, (10, 0))
    assert (carried.at, carried.moved, carried.crushed) == ((10, 50), [hero], [])
    world.ride(hero, None)
    assert world.move_platform(press, (0, 30)).crushed == [hero]
    assert world.turn_platform(press, 15).angle == 15


def test_each_way_to_push_out(world, hero):
    def pushed(**how):
        world.place(hero, (20, 98))
        return world.push_out(hero, **how)

    assert (pushed().at, pushed().by, pushed().is_stuck) == ((20, 88), (0, -10), False)
    assert pushed(along=(1, -1)).at == (30, 88)
    assert pushed(along="centers").at == pytest.approx((20 + 50 / 3, 88))
    assert pushed(limit=5).is_stuck
    assert pushed(along=(0, 1), limit=math.inf).at == (20, 132)


def test_a_hero_crouches_and_cannot_stand_under_a_roof(world, hero):
    (body,) = world.actor(hero).colliders
    crouched = world.resize(body, Shape.rect((12, 12)), (0, 1))
    assert (crouched.fits, crouched.at) == (True, (0, 94))
    block(world, (40, 10), (0, 80))
    assert not world.resize(body, Shape.rect((12, 24)), (0, 1)).fits


def test_events_say_who_met_and_why_they_ended(world, ground, hero):
    (begin,) = world.tick()
    floor = begin.a
    assert (begin.is_begin, begin.is_end, begin.b.actor) == (True, False, hero)
    assert (floor.actor, floor.tag, floor.collider_tag, floor.layers) == (ground, 1, 11, 1)
    assert begin.of(hero) == begin.between(2, 1) == (begin.b, floor)
    assert begin.between(2, 4) is begin.of(world.spawn()) is None
    assert world.actor(hero).overlaps == world.collider(begin.b.collider).overlaps == [floor.collider]

    world.ignore(hero, ground)
    (end,) = world.tick()
    assert (end.is_end, end.parted, end.a in {floor}) == (True, False, True)
    assert [world.ignores(ground, hero), world.unignore(hero, ground), world.ignores(hero, ground)] == [1, 1, 0]
    world.tick()
    world.place(hero, (0, 0))
    assert [(end.parted, end.a.parted) for end in world.tick()] == [(True, True)]


def test_a_hash_can_leave_out_the_tags():
    plain, tagged = World(), World()
    plain.spawn(Collider.circle(1), at=(0, 0))
    tagged.spawn(Collider.circle(1), at=(0, 0), tag=7)
    assert tagged.hash_without_tags() == plain.hash() != tagged.hash()


def test_results_compare_and_count_as_python_expects(world, hero):
    (body,) = world.actor(hero).colliders
    assert world.actor(hero) in world.actors()
    assert {world.collider(body)} < set(world.colliders())
    assert world.actor(hero) != world.copy().actor(hero)
    assert world.resize(body, Shape.rect((12, 12)), (0, 1))
    world.spawn(Collider.rect((800, 4)), at=(0, 80), kind="fixed")
    assert not world.resize(body, Shape.rect((12, 40)), (0, 1))
    assert [bool(Vec2(0, 0)), bool(Vec2(0, 1))] == [False, True]
    assert np.array_equal(Vec2(5, 5) - np.array([(1, 2), (3, 4)]), [(4, 3), (2, 1)])
    with pytest.raises(TypeError, match="not a set of layers"):
        world.move_by(hero, (1, 0), shove=True)
