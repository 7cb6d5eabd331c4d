"""The points that calls take and give."""

from __future__ import annotations

import math
from typing import Any, NamedTuple, Protocol

from . import _hitwell


class Point(Protocol):
    """Any pair of numbers: a tuple, a list, a `Vec2`, a `pygame.Vector2` or a row of a numpy array."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...


class Vec2(NamedTuple):
    """A point or a vector. It is a tuple whose `+` and `*` do arithmetic, with the same results on every machine."""

    x: float
    y: float

    @staticmethod
    def from_angle(angle: float) -> Vec2:
        """The unit vector at so many degrees from +x toward +y."""
        return _hitwell._rotate((1, 0), angle)

    def angle(self) -> float:
        """The degrees from +x to this vector, from -180 to 180."""
        return _hitwell._angle_of(self)

    def rotate(self, angle: float) -> Vec2:
        """Turned by so many degrees, +x toward +y."""
        return _hitwell._rotate(self, angle)

    def perp(self) -> Vec2:
        """Turned by 90 degrees."""
        return Vec2(-self.y, self.x)

    def dot(self, other: Point) -> float:
        x, y = _pair(other)
        return self.x * x + self.y * y

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def distance(self, other: Point) -> float:
        return (self - other).length()

    def normalize(self) -> Vec2:
        """The unit vector in this direction. Zero stays zero."""
        return self / (self.length() or 1)

    def __add__(self, other: Point) -> Vec2:
        if _is_table(other):
            return NotImplemented
        x, y = _pair(other)
        return Vec2(self.x + x, self.y + y)

    def __radd__(self, other: Point) -> Vec2:
        return self + other

    def __sub__(self, other: Point) -> Vec2:
        if _is_table(other):
            return NotImplemented
        x, y = _pair(other)
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Point) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(float(self.x * factor), float(self.y * factor))

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(float(self.x / divisor), float(self.y / divisor))

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __bool__(self) -> bool:
        return self.x != 0 or self.y != 0


# Pickles name the module, and this one is private.
Vec2.__module__ = "hitwell"


def _is_table(operand: Point) -> bool:
    """numpy applies a point to each row of an array."""
    return getattr(operand, "ndim", 1) > 1


def _pair(point: Point) -> tuple[float, float]:
    if len(point) != 2:
        raise ValueError(f"a point is a pair of numbers, but this has {len(point)}")
    return float(point[0]), float(point[1])
