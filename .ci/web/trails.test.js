// What the replay page draws for moves, turns and queries.

import assert from "node:assert/strict";
import { spawn, tick, viewing } from "./page.js";

const bounce = [
  spawn("wall", [110, 50], { rect: [20, 300] }, "fixed"),
  spawn("ball", [0, 0], { circle: 10 }),
  { op: "move", actor: "ball", by: [180, 120], mode: "bounce" },
  tick,
];

viewing("a move shows its path and its hits", bounce, async (viewer) => {
  for (const point of [[45, 30], [90, 60], [45, 90]]) assert.ok(await viewer.hasInk("path", point), `${point}`);
  assert.ok(!(await viewer.hasInk("path", [0, 60])));
  assert.ok(await viewer.hasInk("hit", [100, 60]));
});

const wall = spawn("wall", [110, 0], { rect: [20, 200] }, "fixed");
const post = spawn("post", [-100, 0], { circle: 4 }, "fixed");
const polar = (radius, degrees) => [Math.cos, Math.sin].map((part) => radius * part((degrees * Math.PI) / 180));
const bar = { segment: [[0, 0], [60, 0]] };
const pair = [spawn("a", [0, 0], { circle: 10 }), spawn("b", [0, -80], { circle: 10 })];

/** Each has its steps, points that the last draws a line through, and one that it does not. */
const drawings = {
  "a region": [[{ op: "region", rect: [80, 20], at: [0, 0], angle: 90 }], [[10, 30], [0, 40]], [40, 0]],
  "a region far away": [[{ op: "region", circle: 300, at: [2000, 0] }], [[2300, 0], [2000, 300]], [2150, 0]],
  "a cast": [[{ op: "cast", circle: 20, from: [0, 0], to: [200, 0] }], [[0, 20], [80, 20]], [200, 20]],
  "a failed ray": [[{ op: "ray", from: [0, 900], to: [500, 900], expect: { hit: {} } }], [[490, 900]], [250, 700]],
  "a free spot": [[{ op: "free_spot", circle: 20, at: [105, 0], within: 99 }], [[60, 0]], [30, 0]],
  "the nearest few": [[{ op: "nearest", at: [0, 0], count: 2 }], [[50, 0], [-50, 0]], [0, 50]],
  "sight": [[{ op: "visible", at: [0, 0], within: 200 }], [[0, 200], polar(170, 45)], [200, 0]],
  "a turn": [
    [spawn("sword", [0, 0], bar), { op: "turn", actor: "sword", by: 270, mode: "pass" }],
    [polar(60, 45), polar(60, 200)],
    polar(60, 315),
  ],
  "a turn that is stopped": [
    [{ ...spawn("lever", [70, 0], bar), angle: 180 }, { op: "turn", actor: "lever", by: -170, mode: "stop" }],
    [[70, 60]],
    [70, -60],
  ],
  "a platform's turn": [
    [spawn("door", [0, 0], bar, "platform"), { op: "turn_platform", actor: "door", by: -90 }],
    [polar(60, -45)],
    polar(60, 45),
  ],
  "moves made together": [
    [...pair, { op: "move_all", moves: [{ actor: "a", by: [140, 70] }, { actor: "b", by: [60, 0] }] }],
    [[90, 45], [90, 60], [30, -80]],
    [45, 35],
  ],
};

for (const [name, [steps, drawn, blank]] of Object.entries(drawings)) {
  viewing(`${name} is drawn, in view`, [wall, post, tick, ...steps], async (viewer) => {
    await viewer.press("End");
    for (const point of drawn) {
      assert.ok((await viewer.shows(point)) && (await viewer.hasInk("path", point)), `${point}`);
    }
    assert.ok(!(await viewer.hasInk("path", blank)));
  });
}

viewing("the view comes back after a very long ray", [wall, tick, { op: "ray", from: [0, 0], to: [0, 1e6] }, tick],
  async (viewer) => {
    const before = await viewer.middle();
    await viewer.press("ArrowDown");
    assert.ok(await viewer.shows([0, 1e6]));
    await viewer.press("ArrowDown");
    assert.deepEqual(await viewer.middle(), before);
  });

const crater = [
  spawn("ground", [0, 0], { tiles: { size: [10, 10], rows: Array(9).fill("#########") } }, "fixed"),
  tick,
  { op: "fill", collider: "ground/0", circle: 24, at: [45, 45], to: "." },
  tick,
];

viewing("a fill shows its shape, and what it dug", crater, async (viewer) => {
  assert.equal(await viewer.choose([45, 45]), "ground/0");
  assert.match(await viewer.text("#facts"), /cell\s\[4, 4\]\stile\s#\sshape\srect, 10 × 10/);
  await viewer.press("ArrowRight");
  assert.match(await viewer.text("#facts"), /shape\sempty/);
  assert.ok((await viewer.hasInk("path", [45, 21])) && (await viewer.hasInk("solid", [20, 35])));
  assert.equal(await viewer.choose([5, 45]), "ground/0");
});
