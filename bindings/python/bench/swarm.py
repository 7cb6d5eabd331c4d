"""Times overlap events among moving circles and squares, beside other libraries. Exits 1 if short of a target.

A contender takes the scene and gives a tick, which writes the positions and counts the begins and ends.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import pygame
import pymunk
import pymunk.batch
import shapely
from scipy.spatial import cKDTree

from hitwell import Collider, World

Array: TypeAlias = npt.NDArray[Any]
Tick: TypeAlias = Callable[[Array], tuple[int, int]]

WARM_UP, TICKS, ROUNDS, SECONDS = 20, 200, 3, 1.0
TARGETS = {"place_all": 15, "place": 3}


class Scene:
    """About one overlap for every two movers."""

    def __init__(self, count: int) -> None:
        seed = 1
        draws = np.array([(seed := seed * 48271 % 2147483647) / 2147483647 for _ in range(5 * count)]).reshape(-1, 5)
        self.side = (540 * count) ** 0.5
        self.is_round, self.half = np.arange(count) % 2 == 0, 4 + 4 * draws[:, 0]
        self.start, self.speed = draws[:, 1:3] * self.side, (2 * draws[:, 3:5] - 1) * 2**0.5

    def frame(self, tick: int) -> Array:
        folded = self.side - abs(self.side - abs(self.start + self.speed * tick) % (2 * self.side))
        return np.asarray(folded, np.float32).astype(float)


def hitwell_world(scene: Scene, one_by_one: bool) -> Tick:
    world = World()
    actors = [
        world.spawn(Collider.circle(half) if is_round else Collider.rect((2 * half, 2 * half)), at=at)
        for is_round, half, at in zip(scene.is_round, scene.half, scene.frame(0), strict=True)
    ]

    def tick(xy: Array) -> tuple[int, int]:
        if one_by_one:
            for actor, at in zip(actors, xy.tolist(), strict=True):
                world.place(actor, at)
        else:
            world.place_all(actors, xy)
        begun = [event.is_begin for event in world.tick()]
        return sum(begun), len(begun) - sum(begun)

    return tick


def diffed(scene: Scene, candidates: Callable[[Array], Any]) -> Tick:
    """Makes a tick out of a function that gives index arrays i < j, by an exact test and a diff in numpy."""
    radii, flats, before = scene.half * scene.is_round, scene.half * ~scene.is_round, np.empty(0, np.int64)

    def tick(xy: Array) -> tuple[int, int]:
        nonlocal before
        i, j = candidates(xy)
        flat = flats[i] + flats[j]
        dx, dy = (np.maximum(abs(axis[i] - axis[j]) - flat, 0) for axis in xy.T)
        now = (i * len(xy) + j)[dx * dx + dy * dy <= (radii[i] + radii[j]) ** 2]
        begins, ends = np.setdiff1d(now, before, assume_unique=True), np.setdiff1d(before, now, assume_unique=True)
        before = now
        return len(begins), len(ends)

    return tick


def scipy_kdtree(scene: Scene) -> Tick:
    def candidates(xy: Array) -> Any:
        tree = cKDTree(xy, balanced_tree=False, compact_nodes=False)
        return tree.query_pairs(2 * scene.half.max(), p=np.inf, output_type="ndarray").T

    return diffed(scene, candidates)


def shapely_strtree(scene: Scene) -> Tick:
    def candidates(xy: Array) -> Any:
        half = scene.half[:, None]
        diagonals = shapely.linestrings(np.stack([xy - half, xy + half], axis=1))  # only their bounds count
        pairs = shapely.STRtree(diagonals).query(diagonals)
        return pairs[:, pairs[0] < pairs[1]]

    return diffed(scene, candidates)


def pygame_rects(scene: Scene) -> Tick:
    rects = [pygame.FRect(0, 0, 2 * half, 2 * half) for half in scene.half]

    def candidates(xy: Array) -> Array:
        pairs: list[tuple[int, int]] = []
        earlier: list[pygame.FRect] = []
        for j, (rect, at) in enumerate(zip(rects, xy.tolist(), strict=True)):
            rect.center = at
            pairs += [(i, j) for i in rect.collidelistall(earlier)]
            earlier.append(rect)
        return np.array(pairs).T

    return diffed(scene, candidates)


def pymunk_sensors(scene: Scene) -> Tick:
    """Writes positions with the batch module, and hears events through callbacks."""
    space, buffer, counts = pymunk.Space(), pymunk.batch.Buffer(), [0, 0]
    for is_round, half, at in zip(scene.is_round, scene.half, scene.frame(0).tolist(), strict=True):
        body = pymunk.Body(1, 1)
        body.position = at
        shape = pymunk.Circle(body, half) if is_round else pymunk.Poly.create_box(body, (2 * half, 2 * half))
        shape.sensor = True
        space.add(body, shape)

    def count(_arbiter: object, _space: object, kind: int) -> None:
        counts[kind] += 1

    space.on_collision(begin=count, data=0)
    space.on_collision(separate=count, data=1)

    def tick(xy: Array) -> tuple[int, int]:
        counts[:] = 0, 0
        buffer.set_float_buf(xy.ravel())
        pymunk.batch.set_space_bodies(space, pymunk.batch.BodyFields.POSITION, buffer)
        space.step(1 / 60)
        return counts[0], counts[1]

    return tick


CONTENDERS: dict[str, Callable[[Scene], Tick]] = {
    "place_all": partial(hitwell_world, one_by_one=False),
    "place": partial(hitwell_world, one_by_one=True),
    "scipy": scipy_kdtree,
    "shapely": shapely_strtree,
    "pymunk": pymunk_sensors,
    "pygame": pygame_rects,
}


def measure(scene: Scene, tick: Tick) -> tuple[float, int]:
    """The median CPU time of a tick in milliseconds, and how many events the warm-up had."""
    events = sum(sum(tick(scene.frame(number))) for number in range(WARM_UP))
    times: list[float] = []
    while len(times) < TICKS and (sum(times) < SECONDS or len(times) < 5):
        xy, start = scene.frame(WARM_UP + len(times)), time.thread_time()
        tick(xy)
        times.append(time.thread_time() - start)
    return 1000 * statistics.median(times), events


def main() -> bool:
    is_short = False
    for count in (1000, 10000):
        scene = Scene(count)
        rounds = [{name: measure(scene, make(scene)) for name, make in CONTENDERS.items()} for _ in range(ROUNDS)]
        best = {name: min(results[name] for results in rounds) for name in CONTENDERS}
        peer_time, peer_events = min(result for name, result in best.items() if name not in TARGETS)
        for name, (milliseconds, events) in best.items():
            ratio = peer_time / milliseconds
            print(f"{count:6} {name:10} {milliseconds:9.3f} ms {ratio:6.2f} times the fastest peer, {events} events")
            # A fast wrong answer does not count.
            is_short |= name in TARGETS and (ratio < TARGETS[name] or abs(events - peer_events) > peer_events / 100)
    return is_short


if __name__ == "__main__":
    sys.exit(main())
