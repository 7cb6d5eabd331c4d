"""The keyword options that several calls share. Each class makes a plain `dict`, to keep and pass with `**`."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Literal, TypeAlias, TypedDict

from ._hitwell import ActorId, ColliderRef, Selector
from ._vec2 import Point

ActorKind: TypeAlias = Literal["mobile", "fixed", "platform"]


class ColliderOptions(TypedDict, total=False):
    """All that describes a collider but its shape."""

    offset: Point
    """Where the shape sits on its actor."""
    angle: float
    """How it is turned on its actor, in degrees."""
    layers: int
    """The layers that it is on, as bits. The default is 1."""
    mask: int
    """The layers that it meets. The default is all."""
    blocked_by: int
    """Of those, the layers that stop it. The default is all."""
    sensor: bool
    """It overlaps, but neither blocks nor is blocked."""
    strict: bool
    """It leaves out mere touches."""
    one_way: bool
    """It blocks only from above."""
    enabled: bool
    """If false, nothing meets or finds it."""
    show_debug: bool
    """If false, it has no outline."""
    tag: int
    """A number of the game's own, from 0 to 2**64 - 1."""


class Move(TypedDict, total=False):
    """What a move does when it meets a solid."""

    mode: Literal["slide", "walk", "stop", "bounce", "pass"]
    """The default is to slide. A walk follows a platformer's rules."""
    max_slope: float
    """The steepest floor, in degrees. The default is 50."""
    step: float
    """The highest ledge that a walk goes up and down without leaving the floor."""
    nudge: float
    """A move that clips a corner by no more than this is shifted round it."""
    ledge: float
    """A walk through the air that clips the top of a ledge by no more than this is lifted onto it."""
    snap: bool
    """If false, a walk flies off ramps and crests."""
    drop: bool
    """Pass through the one-way colliders that the actor starts on."""
    carry: bool
    """Take along the actors that stand on this one."""
    follow: bool
    """The sideways part of a walk is a length along the floor."""
    mask: int
    """Only solids on these layers block the move."""
    shove: int
    """Mobile actors on these layers are pushed ahead."""
    crowd: int
    """Mobile actors on these layers do not block: the actor yields to them instead."""
    up: Point
    """Which way is up for this move, in place of the world's."""


class Filter(TypedDict, total=False):
    """What a query sees. The default is the solids on all layers."""

    mask: int
    """Only colliders on these layers."""
    sensors: bool
    """Sensors too."""
    strict: bool
    """A point or a region leaves out what it only touches."""
    exclude: ActorId | Iterable[ActorId] | None
    """Not this actor, or these."""
    only: Callable[[ColliderRef], object] | None
    """Only colliders for which this is true. It may read the world, but not change it."""


class MapOptions(TypedDict, total=False):
    """How to load a map. It needs a selector, such as `"layer:Ground"`, or `guess`."""

    solid: str | Selector | Iterable[str | Selector]
    one_way: str | Selector | Iterable[str | Selector]
    sensor: str | Selector | Iterable[str | Selector]
    guess: bool
    """Guess more selectors. `Map.picks` has them."""
    level: str
    """Only this level of an LDtk project or a Tiled world, put at the origin."""
    project: str | PathLike[str]
    """The Tiled project whose classes give default properties."""
    at: Point
    """Where the map's origin lands."""
    scale: float
    """The world's units to a pixel."""
