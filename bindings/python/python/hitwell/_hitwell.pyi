from collections.abc import Callable, Iterable
from importlib.resources.abc import Traversable
from os import PathLike
from typing import Any, Final, Literal, Self, TypeAlias, Unpack, final

from _typeshed import ReadableBuffer

from ._options import ActorKind, ColliderOptions, Filter, MapOptions, Move
from ._vec2 import Point, Vec2

# Any iterable of points, or an array of floats that is n by 2 or flat.
_Points: TypeAlias = Iterable[Point] | ReadableBuffer
_Legend: TypeAlias = dict[str, Any]

__version__: Final[str]
ALL_LAYERS: Final[int]
BACKGROUND: Final[tuple[int, int, int, int]]

def _angle_of(vector: Point) -> float: ...
def _rotate(vector: Point, angle: float) -> Vec2: ...

@final
class World:
    """One match or one room: actors, their colliders, and who overlaps whom. Angles are in degrees."""

    def __new__(cls, *, y_up: bool = False, tolerance: float | None = None) -> Self:
        """By default y points down, as on a screen, and the tolerance suits both pixels and metres."""
    @property
    def is_y_up(self) -> bool: ...
    @property
    def up(self) -> Vec2: ...
    @property
    def tolerance(self) -> float:
        """The small length that absorbs rounding."""
    def spawn(
        self,
        *colliders: Collider,
        at: Point = ...,
        kind: ActorKind = "mobile",
        angle: float = 0.0,
        tag: int = 0,
        owner: object = None,
    ) -> ActorId:
        """Adds an actor, by default at the origin. Events and hits give its `owner` back."""
    def despawn(self, actor: ActorId) -> bool:
        """Removes an actor, and says whether it was there. Its overlaps end at the next tick."""
    def attach(self, actor: ActorId, collider: Collider) -> ColliderId: ...
    def detach(self, collider: ColliderId) -> bool:
        """Removes a collider, and says whether it was there."""
    def set(self, collider: ColliderId, *, shape: Shape | None = None, **options: Unpack[ColliderOptions]) -> None:
        """Changes what is named of a collider, and keeps the rest."""
    def set_tile(self, collider: ColliderId, cell: tuple[int, int], to: str) -> None:
        """Changes a grid's cell to `#`, `.` or a character of its legend."""
    def fill(self, collider: ColliderId, shape: Shape, at: Point, to: str, *, angle: float = 0.0) -> int:
        """Changes each cell of a grid whose centre is in a shape, and says how many were different."""
    def set_kind(self, actor: ActorId, kind: ActorKind) -> None: ...
    def set_tag(self, actor: ActorId, tag: int) -> None: ...
    def set_owner(self, actor: ActorId, owner: object) -> None: ...
    def ignore(self, actor: ActorId, other: ActorId) -> None:
        """Keeps two actors from meeting. Queries still see both."""
    def unignore(self, actor: ActorId, other: ActorId) -> bool: ...
    def ignores(self, actor: ActorId, other: ActorId) -> bool: ...
    def place(self, actor: ActorId, at: Point) -> None:
        """Teleports an actor. Nothing blocks it, and it touches nothing on the way."""
    def place_all(self, actors: Iterable[ActorId], at: _Points) -> None:
        """Places many actors. A list with a bad entry is refused whole."""
    def set_angle(self, actor: ActorId, angle: float) -> None:
        """Turns an actor at once, as `place` moves it."""
    def shift(self, by: Point) -> None:
        """Moves everything, to bring play back near the origin."""
    def move_by(self, actor: ActorId, by: Point, **options: Unpack[Move]) -> Moved:
        """Moves a mobile actor, never through a solid. The next tick hears of all that it touched."""
    def preview(self, actor: ActorId, by: Point, **options: Unpack[Move]) -> Moved:
        """What `move_by` would give, with nothing changed."""
    def move_all(
        self, actors: Iterable[ActorId], by: _Points, moves: Iterable[Move] | None = None, **options: Unpack[Move]
    ) -> list[Moved]:
        """Moves many actors over one stretch of time. `moves` has each one's own options, which win over the rest."""
    def turn(self, actor: ActorId, by: float, **options: Unpack[Move]) -> Turned:
        """Turns a mobile actor among solids. Only `mode` and `mask` count."""
    def move_platform(self, platform: ActorId, by: Point) -> Carried:
        """Moves a platform, which carries and pushes others and is stopped by nothing."""
    def turn_platform(self, platform: ActorId, by: float) -> Carried: ...
    def ride(self, actor: ActorId, on: ActorId | None) -> None:
        """Makes a mobile actor go with another's moves, or with `None` lets it go."""
    def push_out(
        self, actor: ActorId, *, along: Point | Literal["centers"] | None = None, limit: float | None = None
    ) -> Pushed:
        """Frees an actor from solids, by default the shortest way and no further than its own diagonal."""
    def resize(self, collider: ColliderId, shape: Shape, keep: Point) -> Resized:
        """Gives a collider a new shape if there is room. The side toward `keep` stays where it is."""
    def tick(self) -> list[Event]:
        """The pairs of colliders that have begun or ceased to overlap since the last tick."""
    def tick_with(
        self,
        on_begin: Callable[[Side, Side], object] | None = None,
        on_end: Callable[[Side, Side], object] | None = None,
    ) -> None:
        """Ticks, and calls back with `(mine, other)` once for each side of each event.

        A callback may change the world. If one raises, the rest are still called, and then the first exception goes on.
        An interrupt or an exit goes before any other.
        """
    def actor(self, actor: ActorId) -> ActorRef: ...
    def collider(self, collider: ColliderId) -> ColliderRef: ...
    def actors(self) -> list[ActorRef]: ...
    def colliders(self) -> list[ColliderRef]: ...
    def actor_id(self, bits: int) -> ActorId:
        """This world's handle for a number from `to_bits`. One that names nothing is stale."""
    def collider_id(self, bits: int) -> ColliderId: ...
    def __contains__(self, handle: ActorId | ColliderId, /) -> bool: ...
    def ray(self, start: Point, end: Point, **options: Unpack[Filter]) -> Hit | None:
        """The first thing on the line between two points."""
    def rays(self, starts: _Points, ends: _Points, **options: Unpack[Filter]) -> list[Hit | None]: ...
    def ray_all(self, start: Point, end: Point, **options: Unpack[Filter]) -> list[Hit]:
        """Each collider's first hit, nearest first."""
    def cast(
        self, shape: Shape, start: Point, end: Point, *, angle: float = 0.0, **options: Unpack[Filter]
    ) -> Hit | None:
        """What would first stop a shape that is swept along a line."""
    def cast_all(
        self, shape: Shape, start: Point, end: Point, *, angle: float = 0.0, **options: Unpack[Filter]
    ) -> list[Hit]: ...
    def point(self, at: Point, **options: Unpack[Filter]) -> list[ColliderId]:
        """The colliders that a point is in or on."""
    def region(self, shape: Shape, at: Point, *, angle: float = 0.0, **options: Unpack[Filter]) -> list[ColliderId]:
        """The colliders that a shape overlaps."""
    def cells(
        self, grid: ColliderId, shape: Shape, at: Point, *, angle: float = 0.0, strict: bool = False
    ) -> list[tuple[int, int]]:
        """The cells of a grid whose tiles a shape overlaps."""
    def nearest(self, at: Point, within: float, **options: Unpack[Filter]) -> Hit | None:
        """The nearest point of any collider. `within` may be infinite."""
    def nearest_few(self, at: Point, count: int, within: float, **options: Unpack[Filter]) -> list[Hit]: ...
    def visible(self, at: Point, within: float, **options: Unpack[Filter]) -> list[Vec2]:
        """The polygon of all that rays from a point reach."""
    def visible_in_cone(
        self, at: Point, within: float, toward: float, spread: float, **options: Unpack[Filter]
    ) -> list[Vec2]:
        """The same in a cone, whose middle is at the angle `toward` and whose whole width is `spread`."""
    def free_spot(
        self, shape: Shape, at: Point, within: float, *, angle: float = 0.0, **options: Unpack[Filter]
    ) -> Vec2 | None:
        """The nearest position where a shape is in nothing."""
    def covered(self, shape: Shape, at: Point, *, angle: float = 0.0, **options: Unpack[Filter]) -> bool:
        """Whether a shape lies wholly within colliders, taken together."""
    def contact(self, a: ColliderId, b: ColliderId) -> Contact: ...
    def outlines(self, camera: Camera, *, layers: int = ..., contacts: bool = False) -> list[Outline]:
        """The lines that show the colliders that a camera sees, in pixels."""
    def save(self) -> Snapshot: ...
    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a saved state, with the handles and owners that it had."""
    def hash(self) -> int:
        """A number for the whole state, the same on every machine and in every language. Owners are no part of it."""
    def hash_without_tags(self) -> int:
        """What `hash` would be if every tag were 0."""
    def copy(self) -> World:
        """A world that goes its own way from here, with the same handles and the very same owners."""
    def __copy__(self) -> World: ...

@final
class ActorId:
    """Names an actor. Once that is gone, it never names a newer one."""

    def to_bits(self) -> int:
        """The handle as a number, the same in every language."""
    def __hash__(self) -> int: ...
    def __lt__(self, other: ActorId, /) -> bool: ...
    def __le__(self, other: ActorId, /) -> bool: ...
    def __gt__(self, other: ActorId, /) -> bool: ...
    def __ge__(self, other: ActorId, /) -> bool: ...

@final
class ColliderId:
    """Names a collider. Once that is gone, it never names a newer one."""

    def to_bits(self) -> int:
        """The handle as a number, the same in every language."""
    def __hash__(self) -> int: ...
    def __lt__(self, other: ColliderId, /) -> bool: ...
    def __le__(self, other: ColliderId, /) -> bool: ...
    def __gt__(self, other: ColliderId, /) -> bool: ...
    def __ge__(self, other: ColliderId, /) -> bool: ...

@final
class ActorRef:
    """An actor as it is now. Once it is despawned, all but `id` raise `StaleHandleError`."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def id(self) -> ActorId: ...
    @property
    def at(self) -> Vec2: ...
    @property
    def angle(self) -> float: ...
    @property
    def kind(self) -> ActorKind: ...
    @property
    def tag(self) -> int: ...
    @property
    def owner(self) -> Any: ...
    @property
    def colliders(self) -> list[ColliderId]:
        """In the order attached."""
    @property
    def overlaps(self) -> list[ColliderId]:
        """What it overlapped at the last tick."""
    def to_world(self, point: Point) -> Vec2:
        """Where a point of the actor is in the world."""

@final
class ColliderRef:
    """A collider as it is now. Once it is detached, all but `id` raise `StaleHandleError`."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    @property
    def id(self) -> ColliderId: ...
    @property
    def actor(self) -> ActorId: ...
    @property
    def owner(self) -> Any:
        """Its actor's owner, or `None`."""
    @property
    def shape(self) -> Shape: ...
    @property
    def offset(self) -> Vec2: ...
    @property
    def angle(self) -> float:
        """Its own angle, without its actor's."""
    @property
    def at(self) -> Vec2:
        """Where its shape is in the world."""
    @property
    def world_angle(self) -> float:
        """Its own angle and its actor's together."""
    @property
    def tag(self) -> int: ...
    @property
    def actor_tag(self) -> int: ...
    @property
    def layers(self) -> int: ...
    @property
    def mask(self) -> int: ...
    @property
    def blocked_by(self) -> int: ...
    @property
    def is_sensor(self) -> bool: ...
    @property
    def is_strict(self) -> bool: ...
    @property
    def is_one_way(self) -> bool: ...
    @property
    def is_enabled(self) -> bool: ...
    @property
    def shows_debug(self) -> bool: ...
    @property
    def overlaps(self) -> list[ColliderId]:
        """What it overlapped at the last tick."""
    def to_world(self, point: Point) -> Vec2:
        """Where a point of its shape is in the world."""
    def to_collider(self) -> Collider:
        """The description that would attach one just like it."""

@final
class Collider:
    """The description of a collider, for any number of actors. It never changes."""

    def __new__(cls, shape: Shape, **options: Unpack[ColliderOptions]) -> Self: ...
    @staticmethod
    def circle(radius: float, **options: Unpack[ColliderOptions]) -> Collider: ...
    @staticmethod
    def rect(size: Point, **options: Unpack[ColliderOptions]) -> Collider:
        """A rectangle of this width and height, centred on the origin."""
    @staticmethod
    def capsule(size: Point, **options: Unpack[ColliderOptions]) -> Collider:
        """A capsule whose bounds have this width and height, centred on the origin."""
    @staticmethod
    def segment(start: Point, end: Point, **options: Unpack[ColliderOptions]) -> Collider: ...
    @staticmethod
    def polygon(points: _Points, **options: Unpack[ColliderOptions]) -> Collider:
        """A filled outline, convex or concave, that does not cross itself."""
    @staticmethod
    def polyline(points: _Points, **options: Unpack[ColliderOptions]) -> Collider:
        """A chain of segments, solid from both sides."""
    @staticmethod
    def tiles(tiles: Tiles, **options: Unpack[ColliderOptions]) -> Collider:
        """A grid, with its top-left corner at the origin."""
    def replace(self, *, shape: Shape | None = None, **options: Unpack[ColliderOptions]) -> Collider:
        """A copy that differs in what is named."""

@final
class Shape:
    """The form of a collider or a query. It never changes."""

    @staticmethod
    def circle(radius: float) -> Shape: ...
    @staticmethod
    def rect(size: Point) -> Shape:
        """A rectangle of this width and height, centred on the origin."""
    @staticmethod
    def capsule(size: Point) -> Shape:
        """A capsule whose bounds have this width and height, centred on the origin."""
    @staticmethod
    def segment(start: Point, end: Point) -> Shape: ...
    @staticmethod
    def polygon(points: _Points) -> Shape:
        """A filled outline, convex or concave, that does not cross itself."""
    @staticmethod
    def polyline(points: _Points) -> Shape:
        """A chain of segments, solid from both sides."""
    @staticmethod
    def tiles(tiles: Tiles) -> Shape:
        """A grid, with its top-left corner at the origin."""
    @staticmethod
    def rounded_rect(size: Point, radius: float) -> Shape: ...
    @staticmethod
    def sector(radius: float, spread: float) -> Shape:
        """A slice of a circle, `spread` degrees wide, whose middle points along +x."""
    def overlaps(
        self, at: Point, other: Shape, other_at: Point, *, angle: float = 0.0, other_angle: float = 0.0
    ) -> bool:
        """Whether two shapes touch or intersect, with no world."""
    def contact(
        self, at: Point, other: Shape, other_at: Point, *, angle: float = 0.0, other_angle: float = 0.0
    ) -> Contact: ...
    @property
    def kind(self) -> str:
        """`circle`, `rect`, `capsule`, `segment`, `polygon`, `polyline` or `tiles`."""
    @property
    def radius(self) -> float | None:
        """Of a circle."""
    @property
    def size(self) -> Vec2 | None:
        """Of a rectangle or a capsule."""
    @property
    def points(self) -> list[Vec2] | None:
        """Of a segment, a polygon or a polyline."""
    @property
    def grid(self) -> Tiles | None: ...

@final
class Tiles:
    """A grid, whose cells are `(column, row)`. `#` is a full cell, and `.` and space are empty.

    The legend gives each other character a `Shape`, a `Tile`, or a list of them.
    """

    def __new__(cls, cell_size: Point, rows: Iterable[str], legend: _Legend | None = None) -> Self: ...
    @staticmethod
    def from_cells(
        cell_size: Point, size: tuple[int, int], cells: dict[tuple[int, int], str], legend: _Legend | None = None
    ) -> Tiles:
        """A grid of so many columns and rows that is empty but for these cells."""
    @staticmethod
    def from_fn(
        cell_size: Point, size: tuple[int, int], symbol: Callable[[tuple[int, int]], str], legend: _Legend | None = None
    ) -> Tiles: ...
    def get(self, cell: tuple[int, int]) -> str | None:
        """A cell's character, or `None` outside the grid."""
    def filled(self) -> dict[tuple[int, int], str]: ...
    @property
    def cell_size(self) -> Vec2: ...
    @property
    def columns(self) -> int: ...
    @property
    def rows(self) -> int: ...
    @property
    def legend(self) -> dict[str, list[Tile]]: ...

@final
class Tile:
    """A shape in a grid's legend, placed from the centre of its cell."""

    def __new__(cls, shape: Shape, *, offset: Point = ..., one_way: bool = False) -> Self: ...
    @property
    def shape(self) -> Shape: ...
    @property
    def offset(self) -> Vec2: ...
    @property
    def is_one_way(self) -> bool: ...

@final
class Silhouette:
    """One connected patch of a picture's solid pixels."""

    @staticmethod
    def trace(size: tuple[int, int], within: float, is_solid: Callable[[tuple[int, int]], object]) -> list[Silhouette]:
        """The patches of a picture, whose outlines stay `within` so many pixels of the true ones."""
    def to_shape(self, pixel: Point = ...) -> Shape:
        """A polygon with its holes. `pixel` is a pixel's size in the world, by default `(1, 1)`."""
    @property
    def outline(self) -> list[Vec2]: ...
    @property
    def holes(self) -> list[list[Vec2]]: ...

@final
class Event:
    """Two colliders have begun or ceased to overlap. For any pair the two alternate."""

    @property
    def is_begin(self) -> bool: ...
    @property
    def is_end(self) -> bool: ...
    @property
    def parted(self) -> bool:
        """Whether it is an end because they moved apart, and not because one was removed or filtered out."""
    @property
    def a(self) -> Side: ...
    @property
    def b(self) -> Side: ...
    def of(self, actor: ActorId) -> tuple[Side, Side] | None:
        """This actor's side and the other, if it is one of the two."""
    def between(self, first: int, second: int) -> tuple[Side, Side] | None:
        """The side on the `first` layers and the side on the `second`, if it is such a pair."""

@final
class Side:
    """One of the two colliders in an event. It says who they were even if they are gone."""

    @property
    def actor(self) -> ActorId: ...
    @property
    def collider(self) -> ColliderId: ...
    @property
    def owner(self) -> Any:
        """The actor's owner, or `None`."""
    @property
    def tag(self) -> int:
        """The actor's tag."""
    @property
    def collider_tag(self) -> int: ...
    @property
    def layers(self) -> int: ...
    @property
    def parted(self) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Hit:
    """Where a ray, a cast or a move met a collider."""

    @property
    def actor(self) -> ActorId: ...
    @property
    def collider(self) -> ColliderId: ...
    @property
    def owner(self) -> Any:
        """The actor's owner, or `None`."""
    @property
    def tag(self) -> int:
        """The actor's tag."""
    @property
    def collider_tag(self) -> int: ...
    @property
    def layers(self) -> int: ...
    @property
    def point(self) -> Vec2: ...
    @property
    def normal(self) -> Vec2:
        """The unit vector out of the surface."""
    @property
    def distance(self) -> float: ...
    @property
    def cell(self) -> tuple[int, int] | None:
        """The column and row, if the collider is a grid."""
    @property
    def tile(self) -> str | None: ...

@final
class Moved:
    """The result of a move: where the actor is, what it met, and what it is against."""

    @property
    def at(self) -> Vec2: ...
    @property
    def velocity(self) -> Vec2:
        """The displacement that was asked for, deflected."""
    @property
    def on_floor(self) -> bool: ...
    @property
    def on_wall(self) -> bool: ...
    @property
    def on_ceiling(self) -> bool: ...
    @property
    def floor(self) -> Hit | None: ...
    @property
    def wall(self) -> Hit | None: ...
    @property
    def ceiling(self) -> Hit | None: ...
    @property
    def wall_normal(self) -> Vec2 | None: ...
    @property
    def is_stuck(self) -> bool:
        """Whether it started inside a solid with no way out."""
    @property
    def hits(self) -> list[Hit]:
        """The surfaces that stopped or turned it, in order."""
    @property
    def shoved(self) -> list[ActorId]: ...
    def deflect(self, velocity: Point) -> Vec2:
        """Passes your own velocity, in any unit, through the surfaces that the move met."""

@final
class Turned:
    """The result of a turn."""

    @property
    def at(self) -> Vec2: ...
    @property
    def angle(self) -> float: ...
    @property
    def by(self) -> float:
        """How far it turned."""
    @property
    def hits(self) -> list[Hit]: ...
    @property
    def is_stuck(self) -> bool: ...

@final
class Carried:
    """The result of moving or turning a platform."""

    @property
    def at(self) -> Vec2: ...
    @property
    def angle(self) -> float: ...
    @property
    def moved(self) -> list[ActorId]:
        """The actors that it carried or pushed."""
    @property
    def crushed(self) -> list[ActorId]:
        """The actors that could not get out of its way."""

@final
class Pushed:
    """The result of `push_out`."""

    @property
    def at(self) -> Vec2: ...
    @property
    def by(self) -> Vec2: ...
    @property
    def is_stuck(self) -> bool: ...

@final
class Resized:
    """The result of `resize`."""

    @property
    def at(self) -> Vec2: ...
    @property
    def fits(self) -> bool:
        """If false, nothing has changed."""
    def __bool__(self) -> bool:
        """Whether it fits."""

@final
class Contact:
    """How two shapes lie to each other."""

    @property
    def distance(self) -> float:
        """Negative if they overlap."""
    @property
    def normal(self) -> Vec2:
        """The way that the first must go to get away from the second."""
    @property
    def on_a(self) -> Vec2: ...
    @property
    def on_b(self) -> Vec2: ...

@final
class Snapshot:
    """A world as it was when saved."""

    def to_bytes(self) -> bytes:
        """Bytes that open in every language and every later release. They hold no owners."""
    @staticmethod
    def from_bytes(data: ReadableBuffer) -> Snapshot: ...
    def with_extra(self, extra: ReadableBuffer) -> Snapshot:
        """A copy that also holds bytes of the game's own."""
    @property
    def extra(self) -> bytes: ...

@final
class Camera:
    """Which part of the world a picture shows."""

    def __new__(cls, center: Point, size: Point, zoom: float = 1.0) -> Self:
        """A picture of `size` pixels, with `zoom` of them to a unit of the world."""
    @staticmethod
    def fit(world: World, size: Point) -> Camera:
        """A picture that shows every collider."""
    def to_pixel(self, world: World, point: Point) -> Vec2: ...
    def to_world(self, world: World, pixel: Point) -> Vec2: ...
    @property
    def center(self) -> Vec2: ...
    @property
    def size(self) -> Vec2: ...
    @property
    def zoom(self) -> float: ...

@final
class Outline:
    """A chain of lines to draw, in pixels."""

    @property
    def points(self) -> list[Vec2]: ...
    @property
    def segments(self) -> list[tuple[Vec2, Vec2]]: ...
    @property
    def is_closed(self) -> bool: ...
    @property
    def collider(self) -> ColliderId: ...
    @property
    def role(self) -> str:
        """`solid`, `sensor`, `one-way`, `overlapping` or `contact`."""
    @property
    def color(self) -> tuple[int, int, int, int]:
        """Red, green, blue and alpha, chosen to show on `BACKGROUND`."""

@final
class Map:
    """A Tiled map or world, or an LDtk project, as one load put it into a world."""

    @staticmethod
    def load(
        world: World, path: str | PathLike[str], *, root: Traversable | None = None, **options: Unpack[MapOptions]
    ) -> Map:
        """Spawns a map's fixed actors. With `root`, such as a `zipfile.Path`, every file is read from under that."""
    def unload(self) -> None: ...
    def with_world(self, world: World) -> Map:
        """The same map, for a copy of its world or one restored from its `Snapshot`, though not by way of bytes."""
    def marker(self, name: str) -> MapObject:
        """The first object without a collider that has this name, or else this class."""
    def object(self, name: str) -> MapObject: ...
    def layer(self, name: str) -> Layer: ...
    def source(self, collider: ColliderId) -> Source | None:
        """What a collider was made from. It still answers after a despawn."""
    def actor_source(self, actor: ActorId) -> Source | None: ...
    def hit_source(self, hit: Hit) -> Source | None:
        """The object or the cell that was hit."""
    def cell_source(self, collider: ColliderId, cell: tuple[int, int]) -> Source | None:
        """What is now in a cell, as `World.cells` counts them."""
    def set_tile(self, layer: Layer, cell: tuple[int, int], tile: int) -> None:
        """Gives one of the editor's cells a tile id or an IntGrid value. 0 empties it."""
    @property
    def actors(self) -> list[ActorId]: ...
    @property
    def levels(self) -> list[Level]: ...
    @property
    def layers(self) -> list[Layer]: ...
    @property
    def objects(self) -> list[MapObject]: ...
    @property
    def markers(self) -> list[MapObject]: ...
    @property
    def picks(self) -> list[Pick]:
        """The selectors that were given or guessed."""
    @property
    def alternatives(self) -> list[Pick]:
        """What else the guess weighed."""
    @property
    def warnings(self) -> list[str]: ...

@final
class Selector:
    """A selector that also sets the layers or the mask of what it picks."""

    def __new__(cls, text: str, *, layers: int | None = None, mask: int | None = None) -> Self: ...

@final
class MapObject:
    """A Tiled object or an LDtk entity, as it was loaded."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def class_(self) -> str: ...
    @property
    def tags(self) -> list[str]: ...
    @property
    def layer(self) -> Layer: ...
    @property
    def at(self) -> Vec2:
        """The centre of its box."""
    @property
    def size(self) -> Vec2: ...
    @property
    def angle(self) -> float: ...
    @property
    def points(self) -> list[Vec2]:
        """Of a polygon or a polyline, in the world."""
    @property
    def tile(self) -> int | None: ...
    @property
    def actor(self) -> ActorId | None:
        """`None` for a marker."""
    @property
    def properties(self) -> dict[str, Any]: ...

@final
class Layer:
    """A layer or a group of the editor's."""

    @property
    def name(self) -> str: ...
    @property
    def class_(self) -> str: ...
    @property
    def group(self) -> Layer | None: ...
    @property
    def level(self) -> Level: ...
    @property
    def properties(self) -> dict[str, Any]: ...
    def center_of(self, cell: tuple[int, int]) -> Vec2: ...

@final
class Level:
    """An LDtk level or a Tiled map."""

    @property
    def name(self) -> str: ...
    @property
    def class_(self) -> str: ...
    @property
    def center(self) -> Vec2: ...
    @property
    def size(self) -> Vec2: ...
    @property
    def properties(self) -> dict[str, Any]: ...

@final
class Source:
    """What an actor, a collider or a cell was made from."""

    @property
    def layer(self) -> Layer: ...
    @property
    def object(self) -> MapObject | None: ...
    @property
    def cell(self) -> tuple[int, int] | None:
        """As the editor counts it."""
    @property
    def tile(self) -> int | None: ...
    @property
    def name(self) -> str: ...
    @property
    def class_(self) -> str: ...
    @property
    def tags(self) -> list[str]: ...
    @property
    def properties(self) -> dict[str, Any]:
        """With those of its layer and groups."""

@final
class Pick:
    """A selector, and what it decided."""

    @property
    def role(self) -> str:
        """`solid`, `one-way` or `sensor`."""
    @property
    def selector(self) -> str: ...
    @property
    def reason(self) -> str | None:
        """Why it was guessed, or `None` if it was given."""
    @property
    def is_weak(self) -> bool: ...
    @property
    def cells(self) -> int: ...
    @property
    def objects(self) -> int: ...
