import math

import numpy as np
import pygame
import pytest

from hitwell import Camera, Collider, Shape, Tiles, World
from hitwell.pygame import draw_outlines

DOT, BAR = Shape.circle(1), Shape.rect((40, 2))

# Each is true while it sees the hero, and false with only the ground to see.
SEES_THE_HERO = {
    "ray": lambda world, **seen: world.ray((-50, 88), (50, 88), **seen),
    "rays": lambda world, **seen: world.rays([(-50, 88)], np.array([[50.0, 88]]), **seen)[0],
    "ray_all": lambda world, **seen: world.ray_all((-50, 88), (50, 88), **seen),
    "cast": lambda world, **seen: world.cast(BAR, (-50, 60), (50, 60), angle=90, **seen),
    "cast_all": lambda world, **seen: world.cast_all(BAR, (-50, 60), (50, 60), angle=90, **seen),
    "point": lambda world, **seen: world.point((0, 88), **seen),
    "region": lambda world, **seen: world.region(BAR, (0, 60), angle=90, **seen),
    "nearest": lambda world, **seen: world.nearest((0, 60), 20, **seen),
    "nearest_few": lambda world, **seen: world.nearest_few((0, 60), 2, 20, **seen),
    "visible": lambda world, **seen: not world.visible((0, 88), 5, **seen),
    "visible_in_cone": lambda world, **seen: (
        max(corner.y for corner in world.visible_in_cone((0, 60), 30, 90, 10, **seen)) < 80
    ),
    "free_spot": lambda world, **seen: world.free_spot(BAR, (0, 60), 50, angle=90, **seen) != (0, 60),
    "covered": lambda world, **seen: world.covered(Shape.rect((20, 2)), (0, 88), angle=90, **seen),
}


@pytest.mark.parametrize("sees", SEES_THE_HERO.values(), ids=SEES_THE_HERO)
def test_each_query_takes_each_filter(world, ground, hero, sees):
    for seen in [{}, {"mask": 2}, {"exclude": ground}, {"exclude": []}, {"exclude": None, "only": None}]:
        assert sees(world, **seen)
    assert sees(world, exclude={ground}, only=lambda collider: collider.owner == "hero")
    for seen in [{"mask": ~2}, {"exclude": hero}, {"exclude": [hero, ground]}, {"only": lambda it: it.tag == 11}]:
        assert not sees(world, **seen)
    world.set(world.actor(hero).colliders[0], sensor=True)
    assert sees(world, sensors=True)
    assert not sees(world)


def test_a_hit_says_where_and_who(world):
    level = world.spawn(kind="fixed", tag=3, owner="level")
    grid = world.attach(level, Collider.tiles(Tiles((16, 16), ["...", "..#"]), layers=4, tag=5))
    hit = world.ray((0, 20), (100, 20))
    assert (hit.actor, hit.collider, hit.owner, hit.tag, hit.collider_tag, hit.layers) == (
        level,
        grid,
        "level",
        3,
        5,
        4,
    )
    assert (hit.point, hit.normal, hit.distance, hit.cell, hit.tile) == ((32, 20), (-1, 0), 32, (2, 1), "#")
    assert world.rays([(0, 0), (0, 20)], [(1, 0), (100, 20)]) == [None, hit]
    assert "distance=32.0" in repr(hit)

    assert (world.point((32, 20)), world.point((32, 20), strict=True)) == ([grid], [])
    assert world.cells(grid, BAR, (31, 0), angle=90) == [(2, 1)]
    assert world.cells(grid, BAR, (31, 0), angle=90, strict=True) == []
    contact = world.contact(world.attach(world.spawn(at=(20, 20)), Collider(DOT)), grid)
    assert (contact.distance, contact.normal) == (11, (-1, 0))
    assert [len(world.nearest_few((0, 0), count, math.inf)) for count in (1, 2**60)] == [1, 2]


def test_outlines_are_in_pixels(world, ground, hero):
    camera = Camera((0, 88), (100, 100), zoom=2)
    assert (camera.center, camera.size, camera.zoom) == ((0, 88), (100, 100), 2)
    assert (camera.to_pixel(world, (6, 100)), camera.to_world(world, (62, 74))) == ((62, 74), (6, 100))
    (box,) = world.outlines(camera, layers=2)
    assert (box.is_closed, box.role, world.collider(box.collider).actor) == (True, "overlapping", hero)
    assert set(box.points) == {start for start, _ in box.segments} == {(38, 26), (62, 26), (62, 74), (38, 74)}
    assert "contact" in {outline.role for outline in world.outlines(camera, contacts=True)}
    assert Camera.fit(world, (100, 100)).center == (0, 98)


@pytest.mark.parametrize(("y_up", "row"), [(False, 10), (True, 90)])
def test_the_pygame_helper_needs_no_camera(y_up, row):
    world, surface = World(y_up=y_up), pygame.Surface((100, 100))
    world.spawn(Collider.segment((20, 10), (40, 10)))
    draw_outlines(surface, world)
    assert tuple(surface.get_at((30, row))) == world.outlines(Camera.fit(world, (9, 9)))[0].color
    assert tuple(surface.get_at((30, 100 - row))) == (0, 0, 0, 255)
