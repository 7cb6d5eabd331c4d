// Fails when the Rust library has a call, an option or a result that this package lacks.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as hitwell from "hitwell";
import { loadMap } from "hitwell/maps";
import { maps, room, root } from "./common.js";

await hitwell.init();
const { world, add, floor, hero, body } = room();
const lift = add([500, 0], { circle: 1 }, "platform");
const cave = join(maps, "cave.tmx");
const map = await loadMap(new hitwell.World(), cave, { solid: "layer:Ground" });

/** The keys that an object may have, as the message about an unknown one lists them. */
async function keys(use) {
  const error = await (async () => use({ unknown: 1 }))().catch((thrown) => thrown);
  return Object.fromEntries(
    error.message
      .split("Its keys: ")[1]
      .split(", ")
      .map((key) => [key, true]),
  );
}

/** The words that a choice may be. */
function choices(use) {
  try {
    use("unknown");
  } catch (error) {
    return Object.fromEntries(
      error.message
        .split("one of ")[1]
        .split(", ")
        .map((key) => [key, true]),
    );
  }
}

const kinds = choices((kind) => world.spawn({ kind }));
const shapes = await keys(hitwell.checkShape);
const filter = await keys((given) => world.point([0, 0], given));
const [event] = world.tick();

/** For each Rust type, the objects that between them must have its members. */
const holders = {
  hitwell: {
    World: [world, filter, await keys((given) => new hitwell.World(given))],
    Subset: [world],
    Actor: [kinds, await keys((given) => world.spawn(given))],
    ActorKind: [kinds],
    ActorId: [hero, world],
    ColliderId: [body, world],
    ActorRef: [world.actor(floor)],
    ColliderRef: [world.collider(body), world],
    Collider: [await keys((given) => world.set(body, given))],
    Shape: [shapes, hitwell],
    ShapeView: [shapes],
    Tiles: [world, await keys((tiles) => hitwell.checkShape({ tiles }))],
    Tile: [await keys((tile) => hitwell.checkShape({ tiles: { size: [1, 1], rows: [], legend: { a: tile } } }))],
    Move: [choices((mode) => world.preview(hero, [0, 0], { mode })), await keys((how) => world.turn(hero, 0, how))],
    Push: [await keys((given) => world.pushOut(hero, given))],
    Filter: [filter],
    Camera: [world, world.fitCamera([9, 9])],
    Drawing: [await keys((given) => world.outlines(world.fitCamera([9, 9]), given))],
    Outline: [world.outlines(world.fitCamera([99, 99]))[0]],
    Event: [event],
    Side: [event.a],
    Hit: [world.ray([50, 0], [50, 200])],
    Moved: [world.preview(hero, [0, 0])],
    Turned: [world.turn(hero, 0)],
    Carried: [world.movePlatform(lift, [0, 0])],
    Pushed: [world.pushOut(hero)],
    Resized: [world.resize(body, { rect: [20, 20] }, [0, 1])],
    Contact: [world.contact(body, event.a.collider)],
    Snapshot: [world.save(), hitwell.Snapshot],
    Silhouette: [hitwell, hitwell.silhouettes([1, 1], () => true)[0]],
    Angle: [hitwell],
    Pose: [hitwell, world.actor(hero).pose],
  },
  hitwell_levels: {
    Map: [map, { loadMap }],
    Options: [await keys((given) => loadMap(world, cave, given))],
    Selector: [await keys((given) => loadMap(world, cave, { solid: { selector: "shapes", ...given } }))],
    Level: [map.levels[0]],
    Layer: [map.layers[0], map],
    Object: [map.objects[0]],
    Source: [map.actorSource(map.actors[0])],
    Pick: [map.picks[0]],
  },
};

/** Members that go by another name here. */
const renamed = {
  "World::tick_into": "tick",
  "World::move_all_into": "moveAll",
  "World::outlines_with": "outlines",
  "World::outlines_into": "outlines",
  "World::without": "exclude",
  "World::with_tolerance": "tolerance",
  "World::clone_from": "restore",
  "Actor::with": "colliders",
  "ActorId::from_bits": "actorFromBits",
  "ColliderId::from_bits": "colliderFromBits",
  "ColliderRef::is_enabled": "enabled",
  "ColliderRef::is_one_way": "oneWay",
  "ColliderRef::is_sensor": "sensor",
  "ColliderRef::is_strict": "strict",
  "ColliderRef::shows_debug": "showDebug",
  "Shape::check": "checkShape",
  "Tiles::cell_size": "size",
  "Tiles::columns": "extent",
  "Tiles::empty": "extent",
  "Tiles::filled": "cells",
  "Tiles::from_cells": "cells",
  "Tiles::from_fn": "cells",
  "Tiles::from_rows": "rows",
  "Tiles::get": "tile",
  "Tiles::legend_entries": "legend",
  "Tile::is_one_way": "oneWay",
  "Tile::shape_offset": "offset",
  "Push::along_centers": "along",
  "Camera::fit": "fitCamera",
  "Camera::zoom_factor": "zoom",
  "Outline::segments": "points",
  "Silhouette::trace": "silhouettes",
  "Silhouette::to_shape": "shape",
  "Angle::of": "angleOf",
  "Pose::to_world": "transform",
  "Pose::with_angle": "angle",
  "Map::load": "loadMap",
  "Map::load_with": "loadMap",
};

const leftOut = [
  // What Rust's traits and constructors give.
  /::(new|clone|default|eq|cmp|partial_cmp|fmt|from|drop)$/,
  /^(?!World::).*::hash$/,
  // What is plain data here.
  /^(Vec2|Value|Role|Error|ErrorKind|Handler|Files|F)::/,
  /::property$/,
  /^(Collider|Tile)::shape$/,
  /^Shape::view$/,
  /^Angle::((to_)?(degrees|radians)|add|sub|neg)$/,
  /^Push::shortest$/,
  /^ColliderRef::to_collider$/,
  /^Collider::into_parts$/,
  // The journal serves the recorder of scenes, which is for Rust alone.
  /^(Journal|Change|Setting)::/,
  /^World::start_journal$/,
];

const camel = (name) => name[0].toLowerCase() + name.slice(1).replace(/_(.)/g, (_, letter) => letter.toUpperCase());

function lacking(crate, listing) {
  const members = /^pub (?:(?:const )?fn \w+::(\w+)(?:<.*?>)?::(\w+)[(<]|\w+::(\w+)::([A-Z]\w+)(?:\(.*)?$)/gm;
  const all = [...listing.matchAll(members)].map((found) => found.slice(1).filter(Boolean));
  return all
    .filter(([type, member]) => {
      const [path, name] = [`${type}::${member}`, renamed[`${type}::${member}`] ?? camel(member)];
      return !leftOut.some((pattern) => pattern.test(path)) && !holders[crate][type]?.some((holder) => name in holder);
    })
    .map((path) => path.join("::"));
}

const listing = (crate) => readFileSync(join(root, `.ci/api/${crate}.txt`), "utf8");

for (const crate in holders) {
  test(`all of ${crate} is bound`, () => assert.deepEqual(lacking(crate, listing(crate)), []));
}

test("a new verb, option or shape would be noticed", () => {
  const grown = listing("hitwell")
    .replace("World::despawn(", "World::melt(")
    .replace("Move::nudge(", "Move::hop(")
    .replace("ShapeView::Circle", "ShapeView::Star")
    .replace("::visible_in_cone(", "::peek(");
  assert.deepEqual(lacking("hitwell", grown), ["ShapeView::Star", "Move::hop", "Subset::peek", "World::melt"]);
});
