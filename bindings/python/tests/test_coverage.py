"""Holds the package against the listings of the Rust API, so that a new verb or option fails here until it is bound."""

import inspect
import re
from typing import get_args, get_type_hints

import hitwell

# Where in the package to look for each Rust type's names, if not only in the class of the same name.
HOMES = {
    "Actor": "World.spawn ActorKind",
    "Collider": "Collider ColliderOptions Collider.replace",
    "Drawing": "World.outlines",
    "Error": "MapError",
    "Object": "MapObject",
    "Options": "MapOptions",
    "Push": "World.push_out",
    "Selector": "Selector.__new__",
    "Subset": "World",
    "World": "World World.__new__",
}
RENAMED = {
    "Actor.with": "World.spawn:colliders",
    "ActorId.from_bits": "World:actor_id",
    "ActorRef.pose": "ActorRef:to_world",
    "Angle.direction": "Vec2:from_angle",
    "Angle.of": "Vec2:angle",
    "Camera.zoom_factor": "Camera:zoom",
    "ColliderId.from_bits": "World:collider_id",
    "ColliderRef.pose": "ColliderRef:world_angle",
    "Map.load_with": "Map.load:root",
    "Push.along_centers": "World.push_out:along",
    "Push.shortest": "World.push_out:along",
    "Role.color": "Outline:color",
    "Role.name": "Outline:role",
    "Shape.view": "Shape:kind",
    "Tile.one_way": "Tile.__new__:one_way",
    "Tile.shape_offset": "Tile:offset",
    "Tiles.empty": "Tiles:from_cells",
    "Tiles.from_rows": "Tiles.__new__:rows",
    "Tiles.legend_entries": "Tiles:legend",
    "World.move_all_into": "World:move_all",
    "World.only": "Filter:only",
    "World.outlines_into": "World:outlines",
    "World.outlines_with": "World:outlines",
    "World.tick_into": "World:tick",
    "World.with_tolerance": "World.__new__:tolerance",
    "World.without": "Filter:exclude",
}
SPELLINGS = {"class": "class_", "property": "properties"}
# Angles are degrees, a pose is two arguments, values are Python's own, and a shape is checked when it is made.
NOT_NEEDED = r"Angle\.(to_)?(degrees|radians)|(Pose|Value)\..*|Shape\.check|Collider\.into_parts|Vec2\.to|.*\.new"
NOT_BOUND = r"World\.start_journal|Journal\..*"


def methods(listing):
    """`Type.name` for each method that is not of a trait."""
    is_inherent = False
    for line in listing.splitlines():
        if line.startswith(("impl", "pub trait")):
            is_inherent = line.startswith("impl") and " for " not in line
        elif is_inherent and (found := re.match(r"pub (?:const )?fn \w+::(\w+)(?:<.*?>)?::(\w+)", line)):
            yield ".".join(found.groups())


def names_in(home):
    found = hitwell
    for part in home.split("."):
        owner, found = found, getattr(found, part, None)
    if "." in home:
        return set(inspect.signature(owner if part == "__new__" else found).parameters)
    if not isinstance(found, type):
        return set(get_args(found))
    hints = get_type_hints(found)
    words = {word for hint in hints.values() for word in get_args(hint) if isinstance(word, str)}
    return words | set(hints) | (set() if issubclass(found, dict) else set(dir(found)))


def is_bound(method):
    kind, name = method.split(".")
    homes, name = RENAMED[method].split(":") if method in RENAMED else (HOMES.get(kind, kind), name)
    return any(SPELLINGS.get(name, name) in names_in(home) for home in homes.split())


def missing(listing):
    return [
        name for name in methods(listing) if not re.fullmatch(f"{NOT_NEEDED}|{NOT_BOUND}", name) and not is_bound(name)
    ]


def listing(root):
    return "".join((root / f".ci/api/{crate}.txt").read_text() for crate in ("hitwell", "hitwell_levels"))


def test_every_method_of_the_library_is_bound(root):
    assert missing(listing(root)) == []
    assert set(RENAMED) <= set(methods(listing(root)))


def test_a_new_verb_option_or_type_would_be_noticed():
    added = ["World.fly", "Move.glide", "Rope.cut"]
    lines = [f"impl hitwell::{name.split('.')[0]}\npub fn hitwell::{name.replace('.', '::')}(&self)" for name in added]
    assert missing("\n".join(lines)) == added


def test_every_kind_of_actor_and_shape_is_bound(root):
    def variants(enum):
        return {name.lower() for name in re.findall(rf"^pub hitwell::{enum}::(\w+)", listing(root), re.MULTILINE)}

    assert variants("ActorKind") == set(get_args(hitwell.ActorKind))
    assert {"circle"} < variants("ShapeView") < set(dir(hitwell.Shape))
