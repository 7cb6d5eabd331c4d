import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { Snapshot, World, init } from "hitwell";
import { loadMap } from "hitwell/maps";
import { maps, refusal, room, xy } from "./common.js";

await init();
const cave = join(maps, "cave.tmx");

test("a Tiled map gives its colliders, objects and sources", async () => {
  const world = new World();
  const sensor = ["class:Spike", { selector: "class:Exit", layers: 4, mask: 2 }];
  const map = await loadMap(world, pathToFileURL(cave), { solid: "layer:Ground", sensor });
  assert.deepEqual(
    map.levels.map(({ name, center, size }) => [name, xy(center), xy(size)]),
    [["cave", [112, 48], [224, 96]]],
  );
  assert.deepEqual(
    map.markers.map(({ name }) => name),
    ["Start", "Bat route"],
  );
  assert.deepEqual(map.marker("bat route").points.map(xy), [
    [48, 16],
    [80, 24],
    [112, 16],
  ]);
  assert.deepEqual(
    map.picks.map(({ role, objects }) => [role, objects]),
    [
      ["solid", 0],
      ["sensor", 0],
      ["sensor", 1],
    ],
  );

  const exit = map.object("Exit");
  assert.deepEqual(
    [exit.id, xy(exit.at), xy(exit.size), exit.properties],
    ["2", [200, 64], [16, 32], { "leads to": "meadow.tmx" }],
  );
  const { id, layers, mask, sensor: isSensor } = world.collider(world.actor(exit.actor).colliders[0]);
  assert.deepEqual([layers, mask, isSensor], [4, 2, true]);
  assert.equal(map.source(id).object, exit);
  assert.equal(map.actorSource(exit.actor).layer, map.layer("things"));

  const ground = map.layer("Ground");
  const below = map.hitSource(world.ray([24, 40], [24, 200]));
  assert.deepEqual([below.cell, below.tile, below.class, below.properties.friction], [[1, 5], 1, "Rock", 0.8]);
  const clone = world.clone();
  map.setTile(ground, [1, 5], 0, clone);
  assert.deepEqual(
    [world, clone].map((one) => one.point(map.centerOf(ground, [1, 5])).length),
    [1, 0],
  );

  assert.equal(map.source(world.attach(world.spawn({}), { circle: 1 })), null);
  map.unload();
  assert.deepEqual(
    map.actors.map((actor) => world.has(actor)),
    [false, false],
  );
});

test("an LDtk level is found in its own file, placed and scaled", async () => {
  const world = new World();
  const map = await loadMap(world, join(maps, "rooms.ldtk"), { guess: true, level: "Cellar", at: [100, 0], scale: 2 });
  const [{ name, center, size }] = map.levels;
  assert.deepEqual([name, xy(center)], ["Cellar", [100 + size.x / 2, size.y / 2]]);
  assert.equal(typeof map.picks[0].reason, "string");
  assert.ok(world.region({ rect: size }, center).length > 0);
});

test("files that come later give the same world as the disk", async () => {
  for (const path of ["cave.tmx", "rooms.ldtk", "yard/yard.tmx"]) {
    const [atOnce, later, asked] = [room().world, room().world, []];
    await loadMap(atOnce, join(maps, path), { guess: true });
    const read = (file) => (asked.push(file), readFile(join(maps, file), "utf8").catch(() => null));
    await loadMap(later, path, { guess: true, files: { read, list: (folder) => readdir(join(maps, folder)) } });
    assert.equal(later.hash(), atOnce.hash(), path);
    assert.deepEqual(asked, [...new Set(asked)]);
  }
});

test("a file may be a promise and a buffer of another realm", async () => {
  const promise = runInNewContext("async (bytes) => Uint8Array.from(await bytes).buffer");
  const map = await loadMap(new World(), cave, { guess: true, files: { read: (file) => promise(readFile(file)) } });
  assert.equal(map.marker("Start").name, "Start");
});

test("a load that fails says why, and changes nothing", async () => {
  const { world } = room();
  const hash = world.hash();
  for (const key of ["files", "solid", "level", "project", "at", "scale"]) {
    await assert.rejects(loadMap(world, cave, { guess: true, [key]: null }), {
      name: "TypeError",
      message: RegExp(key),
    });
  }
  const from = (read) => loadMap(world, "a.tmx", { guess: true, files: { read } });
  await assert.rejects(
    from(() => null),
    { code: "Unreadable", file: "a.tmx", message: /no such file/ },
  );
  await assert.rejects(
    from(() => Promise.reject(new Error("offline"))),
    refusal("Unreadable", /offline/),
  );
  await assert.rejects(
    from(() => world.actors()),
    refusal("Unreadable", /cannot be read from inside a callback/),
  );
  await assert.rejects(
    from(() => "<map"),
    refusal("BadFile"),
  );
  await assert.rejects(loadMap(world, cave, { solid: "layer:Gruond" }), refusal("BadOption", /Ground/));
  await assert.rejects(loadMap(world, cave, { solids: "layer:Ground" }), /no key "solids"/);
  assert.equal(world.hash(), hash);

  const map = await loadMap(new World(), cave, { guess: true });
  assert.throws(() => map.marker("Finish"), refusal("NotFound", /"Start"/));
  assert.throws(() => map.unload(world), refusal("WrongWorld"));
  assert.throws(() => map.source(world.colliders()[0].id), refusal("WrongWorld"));
  map.free();
  assert.throws(() => map.layer("Ground"), refusal("Freed"));
});

test("a map's actors do not take over the handles of a lost future", async () => {
  const world = new World();
  const empty = Snapshot.fromBytes(world.save().toBytes());
  const hero = world.spawn({ data: "hero", colliders: [{ circle: 1, data: "body" }] });
  world.restore(empty);
  await loadMap(world, cave, { solid: "layer:Ground" });
  assert.deepEqual([world.actors()[0].id.data, world.colliders()[0].id.data], [undefined, undefined]);
  assert.throws(() => world.despawn(hero), refusal("WrongWorld"));
});
