// Plays the game of bindings/lockstep/game.rs, and holds it to what that program gives.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Snapshot, World, init } from "hitwell";
import { root } from "./common.js";

await init();
const [GROUND, HEROES, CRATES, SWARM, HERO_TAG] = [1n, 2n, 4n, 1n << 63n, 7];

function play() {
  const world = new World();
  const rows = ["#..........#", "#....--....#", "#........./#", "############"];
  const legend = {
    "/": {
      polygon: [
        [-8, 8],
        [8, 8],
        [8, -8],
      ],
    },
    "-": { rect: [16, 4], offset: [0, -6], oneWay: true },
  };
  const level = world.spawn({ kind: "fixed", tag: 1 });
  const grid = world.attach(level, { tiles: { size: [16, 16], rows, legend }, layers: GROUND });
  world.attach(level, {
    polyline: [
      [0, -64],
      [96, -80],
      [192, -64],
    ],
    layers: GROUND,
  });
  world.attach(level, {
    segment: [
      [0, -64],
      [0, 0],
    ],
    layers: GROUND,
  });

  const hero = world.spawn({ at: [32, 24], tag: HERO_TAG });
  const body = world.attach(hero, { capsule: [8, 16], layers: HEROES, tag: 70 });
  world.attach(hero, { circle: 12, offset: [4, 0], sensor: true, mask: CRATES | SWARM });
  const chest = world.spawn({ at: [56, 43], tag: 2, colliders: [{ rect: [10, 10], layers: CRATES }] });
  const lift = world.spawn({ kind: "platform", at: [128, -16], tag: 3, colliders: [{ rect: [32, 4] }] });
  const tank = world.spawn({ at: [128, -32], angle: 30, tag: 4, colliders: [{ rect: [16, 4], angle: 15 }] });
  const ball = world.spawn({ at: [64, -32], tag: 2n ** 64n - 1n, colliders: [{ circle: 2.5 }] });
  const swarm = [0, 1, 2, 3].map((i) =>
    world.spawn({ at: [24 + 5 * i, -16], colliders: [{ circle: 3, layers: SWARM }] }),
  );
  world.ignore(ball, hero);

  for (let frame = 0; frame < 30; frame++) {
    world.moveBy(hero, [1.5, 4], { mode: "walk", step: 4, maxSlope: 50, shove: CRATES });
    world.moveBy(ball, [-7, -3.25], { mode: "bounce" });
    world.moveBy(tank, [0, 1], { mode: "stop" });
    world.turn(tank, 2);
    world.movePlatform(lift, [0.25, -0.5]);
    world.moveAll(
      swarm,
      swarm.map(() => [0.5, 1.25]),
      { crowd: SWARM },
    );
    world.tick();
  }

  world.turnPlatform(lift, -10);
  world.setTile(grid, [2, 1], "#");
  world.fill(grid, { circle: 6 }, [152, 56], ".");
  world.resize(body, { capsule: [8, 12] }, [0, 1]);
  world.set(body, { blockedBy: GROUND, tag: 71 });
  world.place(ball, [100, 49]);
  world.pushOut(ball);
  world.placeAll(swarm.slice(0, 2), [120, 8, 124, 8]);
  world.setAngle(tank, 90);
  world.setKind(chest, "fixed");
  world.despawn(swarm[3]);
  const hit = world.ray([136, 8], [140, 200], { mask: GROUND });
  if (hit) world.spawn({ at: hit.point, tag: hit.tag, colliders: [{ circle: 1, sensor: true }] });
  world.shift([-16, 8]);
  world.tick();
  return world;
}

const folder = mkdtempSync(join(tmpdir(), "hitwell-"));
const save = join(folder, "save");
const command = ["run", "--quiet", "--locked", "--release", "-p", "hitwell", "--example", "lockstep", "--", save];
const printed = execFileSync("cargo", command, { cwd: root, encoding: "utf8" });
const [savedHash, laterHash] = printed
  .trim()
  .split("\n")
  .map((hash) => BigInt(`0x${hash}`));
const bytes = new Uint8Array(readFileSync(save));
rmSync(folder, { recursive: true });

test("the game gives Rust's hash and Rust's bytes", () => {
  const world = play();
  assert.equal(world.hash(), savedHash);
  assert.deepEqual(world.save().toBytes(), bytes);
  const untagged = world.hashWithoutTags();
  world.setTag(world.actors()[0].id, 99);
  assert.notEqual(world.hash(), savedHash);
  assert.equal(world.hashWithoutTags(), untagged);
});

test("a world that Rust saved plays on as it does there", () => {
  const world = new World();
  world.restore(Snapshot.fromBytes(bytes));
  const hero = world.actors().find((actor) => actor.tag === HERO_TAG).id;
  for (let frame = 0; frame < 10; frame++) {
    world.moveBy(hero, [-2.5, 3], { mode: "walk" });
    world.tick();
  }
  assert.equal(world.hash(), laterHash);
});
