// Whatever is wrong with a call, it throws an error that names the cause, and the world goes on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Snapshot, World, checkShape, init, silhouettes } from "hitwell";
import { refusal, room } from "./common.js";

const typeError = (message) => ({ name: "TypeError", message });

/** The module's memory, which only the one who instantiates it can see. */
let memory;

test("nothing works before init, which takes only this release's module", async (t) => {
  assert.throws(() => new World(), refusal("NotLoaded", /await init\(\)/));
  await assert.rejects(init(null), typeError(/the module is null/));
  await assert.rejects(init("hitwell.wasm"), typeError(/must be a WebAssembly.Module or its bytes/));
  await assert.rejects(init(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)), refusal("NotLoaded", /not that of hitwell/));
  const instantiate = t.mock.method(WebAssembly, "instantiate");
  await init(new WebAssembly.Module(readFileSync(new URL(import.meta.resolve("hitwell/hitwell.wasm")))));
  memory = (await instantiate.mock.calls[0].result).exports.memory;

  const { loadMap } = await import("hitwell/maps");
  await assert.rejects(loadMap(new World(), "a.tmx", {}), refusal("NotLoaded", /import "hitwell\/maps" before/));
});

test("bad input names its cause and changes nothing", () => {
  const { world, floor, hero, body } = room();
  const gone = world.spawn({});
  world.despawn(gone);
  const stranger = room();
  const spawn = (collider) => world.spawn({ colliders: [{ circle: 1 }, collider] });
  const cases = [
    [() => spawn({ circle: -1 }), refusal("BadNumber", /^radius is -1.0, but must be from 0 to 1e9$/)],
    [() => spawn({ polygon: [0, 0, 9, 9, 9, 0, 0, 9] }), refusal("SelfCrossing")],
    [() => spawn({ polygon: [0, 0, 9, 9, 9] }), refusal("TooFew", /numbers in polygon: 5, but it takes 6/)],
    [() => spawn({ segment: [[0, 0]] }), refusal("TooFew", /points in segment/)],
    [() => spawn({ tiles: { size: [1, 1], rows: ["?"] } }), refusal("UnknownTile", /'\?' in cell \[0, 0\]/)],
    [() => spawn({ tiles: { size: [1, 1], extent: [1e6, 1e6] } }), refusal("TooMany")],
    [() => spawn({ circle: 1, oneway: true }), typeError(/a collider has no key "oneway".*oneWay/)],
    [() => spawn({ cirlce: 1 }), typeError(/is \{ cirlce \}, but must be .* one of circle/)],
    [() => spawn({ circle: 1, rect: [1, 1] }), typeError(/exactly one/)],
    [() => spawn({ circle: "1" }), typeError(/^circle is "1", but must be a number$/)],
    [() => spawn({ circle: 1, layers: 0.5 }), typeError(/^layers is 0.5/)],
    [() => spawn({ circle: 1, mask: [2, 4] }), typeError(/mask is a list of 2, but must be bits/)],
    [() => spawn({ circle: 1, layers: 1 << 31 }), typeError(/must be a bigint/)],
    [() => spawn({ rect: { x: 1, y: 2, width: 30, height: 40 } }), typeError(/must be a size/)],
    [() => world.region({ circle: 1 }, { x: 0, y: 0, angle: 90 }), typeError(/a point alone/)],
    [() => world.tick({ onBeginOverlap() {} }), typeError(/tickWith/)],
    [() => spawn({ circle: 1, tag: 2n ** 64n }), typeError(/^tag is/)],
    [() => spawn({ circle: 1, sensor: 1 }), typeError(/^sensor is 1/)],
    [() => world.spawn({ position: [0, 0] }), typeError(/an actor has no key "position"/)],
    [() => world.moveBy(hero, [1, 0], { mode: "run" }), typeError(/^mode is "run", but must be one of slide/)],
    [() => world.moveBy(hero, [1, 0], "walk"), typeError(/a move is "walk"/)],
    [() => world.moveBy(hero, [1, 0], { max_slope: 3 }), typeError(/no key "max_slope".*maxSlope/)],
    [() => world.moveBy(floor, [1, 0]), refusal("WrongKind", /kind is fixed, but must be mobile/)],
    [() => world.cast({ circle: 1 }, { at: [0, 0], angel: 3 }, [1, 1]), typeError(/no key "angel"/)],
    [() => world.place(hero, [NaN, 0]), refusal("BadNumber", /^at is NaN/)],
    [() => world.place(hero, 1, 2), typeError(/^at is 1, but must be a point/)],
    [() => world.place(hero, [1]), typeError(/^at is a list of 1/)],
    [() => world.place(body, [1, 1]), typeError(/an instance of ColliderId, but must be an ActorId/)],
    [() => world.place(gone, [1, 1]), refusal("StaleActor", /^ActorId\(2v\d\) is not in the world$/)],
    [() => world.place(stranger.hero, [1, 1]), refusal("WrongWorld")],
    [() => world.detach(stranger.body), refusal("WrongWorld")],
    [() => world.point([0, 0], { exclude: stranger.hero }), refusal("WrongWorld")],
    [() => world.placeAll([hero, floor], new Float32Array(3)), refusal("TooFew", /3, but it takes 4/)],
    [() => world.placeAll([hero], new Float32Array(3)), refusal("TooMany")],
    [
      () => world.placeAll([hero, gone], [1, 2, 3, 4]),
      { code: "StaleActor", entry: 1, message: /^entry 1 of the list/ },
    ],
    [() => world.moveAll([hero], [1, 2], []), refusal("TooFew", /moves/)],
    [() => world.positions([hero], new Float32Array(1)), refusal("TooFew")],
    [() => world.setTile(body, [0, 0], "#"), refusal("NotAGrid")],
    [() => world.setTile(body, [-1, 0], "#"), typeError(/the column of cell is -1/)],
    [() => world.tickWith({ onBegin() {} }), typeError(/onBeginOverlap/)],
    [() => world.restore(Snapshot.fromBytes(new Uint8Array(99))), refusal("NotASave")],
    [() => Snapshot.fromBytes(world.save().toBytes().subarray(0, 60)), refusal("DamagedSave")],
    [() => world.point([0, 90], { only: () => world.despawn(hero) }), refusal("Busy")],
    [() => world.point([0, 90], { only: () => world.free() }), refusal("Busy")],
    [() => world.point([0, 90], { only: () => null.mine }), typeError(/mine/)],
    [() => silhouettes([1e5, 1e5], () => true), refusal("TooMany")],
    [() => checkShape({ rect: [1, Infinity] }), refusal("BadNumber")],
    [() => new World({ tolerance: 0 }), refusal("BadNumber", /tolerance/)],
  ];
  const hash = world.hash();
  for (const [call, expected] of cases) {
    assert.throws(call, expected, String(call));
    assert.equal(world.hash(), hash, String(call));
  }
  assert.equal(world.moveBy(hero, [5, 5]).at.x, 5);
});

test("null is no way to leave an option out", () => {
  const { world, hero, body } = room();
  const camera = { center: [0, 0], size: [9, 9] };
  const cases = {
    "yUp tolerance": (option) => new World(option),
    "kind at angle tag colliders": (option) => world.spawn(option),
    "offset angle tag layers mask blockedBy sensor oneWay circle": (option) => world.set(body, option),
    "mode maxSlope step snap up mask": (option) => world.moveBy(hero, [1, 0], option),
    "along limit": (option) => world.pushOut(hero, option),
    "mask sensors strict only exclude": (option) => world.point([0, 0], option),
    "layers contacts": (option) => world.outlines(camera, option),
    "within pixel": (option) => silhouettes([1, 1], () => true, option),
    "extent cells legend": (option) => checkShape({ tiles: { size: [1, 1], rows: ["#"], ...option } }),
    "rows cells": (option) => checkShape({ tiles: { size: [1, 1], extent: [1, 1], ...option } }),
    "offset oneWay": (option) =>
      checkShape({ tiles: { size: [1, 1], rows: ["o"], legend: { o: { circle: 1, ...option } } } }),
    zoom: (option) => world.outlines({ ...camera, ...option }),
    angle: (option) => world.region({ circle: 1 }, { at: [0, 0], ...option }),
  };
  for (const [keys, call] of Object.entries(cases)) {
    for (const key of keys.split(" ")) {
      call({ [key]: undefined });
      assert.throws(() => call({ [key]: null }), typeError(new RegExp(key)), key);
    }
  }
});

test("any value in any argument of any call is taken or refused", () => {
  const methods = [World.prototype, Object.getPrototypeOf(World.prototype)]
    .flatMap((holder) => Object.entries(Object.getOwnPropertyDescriptors(holder)))
    .filter(([name, { value }]) => value && !["constructor", "free", "ask"].includes(name));
  let [seed, taken] = [1, 0];
  const pick = (all) => all[(seed = (seed * 48271) % 2147483647) % all.length];
  for (const [name] of methods) {
    const { world, hero, floor, body } = room();
    const values = [
      undefined,
      null,
      true,
      -1,
      3,
      NaN,
      1e30,
      5n,
      "#",
      Symbol(),
      {},
      [],
      [3, 4],
      [3, 4],
      [NaN, 1e9],
      [null, "a"],
      hero,
      hero,
      floor,
      body,
      [hero],
      { circle: 4 },
      { circle: null },
      { tiles: {} },
      new BigInt64Array(2),
      () => {},
    ];
    for (let round = 0; round < 1000; round++) {
      try {
        world[name](...[0, 1, 2, 3].slice(0, pick([1, 2, 2, 3, 4])).map(() => pick(values)));
        taken++;
      } catch (error) {
        assert.notEqual(error.code, "Stopped", name);
        assert.ok(error.code || /must be|has no key/.test(error.message), `${name}: ${error.stack}`);
      }
    }
  }
  assert.ok(taken > methods.length, `only ${taken} calls were taken`);
});

test("only an actor's last move deflects", () => {
  const { world, hero } = room();
  const moved = world.moveBy(hero, [1, 1]);
  world.preview(hero, [0, -1]);
  assert.deepEqual(moved.deflect([2, 2]), { x: 2, y: 0 });
  world.moveBy(hero, [0, -1]);
  assert.throws(() => moved.deflect([2, 2]), refusal("StaleMove"));
});

test("what has been freed says so, and may be freed again", () => {
  const { world, hero } = room();
  const [snapshot, clone, moved] = [world.save(), world.clone(), world.moveBy(hero, [1, 0])];
  [world, world, snapshot, snapshot].forEach((owner) => owner.free());
  for (const use of [
    () => world.tick(),
    () => world.place(hero, [0, 0]),
    () => world.actor(hero),
    () => moved.deflect([0, 0]),
  ]) {
    assert.throws(use, refusal("Freed", /the world has been freed/));
  }
  assert.throws(() => clone.restore(snapshot), refusal("Freed", /the snapshot has been freed/));
  assert.equal(clone.tick().length, 1);
});

test("memory is given back by free, and by the collector", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const extra = new Uint8Array(1 << 20);
  const play = () => {
    const { world, hero } = room();
    world.moveBy(hero, [1, 1]);
    const bare = world.save();
    const big = bare.withExtra(extra);
    world.spawn({ colliders: [{ tiles: { size: [1, 1], rows: Array(512).fill("#.".repeat(256)) } }] });
    return [world, bare, big];
  };
  for (const finish of [(owners) => owners.forEach((owner) => owner.free()), () => setTimeout(1).then(collect)]) {
    const before = memory.buffer.byteLength;
    for (let round = 0; round < 50; round++) await finish(play());
    assert.ok(
      memory.buffer.byteLength - before < 10 * extra.length,
      `it grew from ${before} to ${memory.buffer.byteLength}`,
    );
  }
});
