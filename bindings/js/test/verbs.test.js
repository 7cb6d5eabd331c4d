// Each argument must reach the library as what it is, and each result come back under its own name.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  World,
  angleOf,
  checkShape,
  contact,
  direction,
  init,
  overlaps,
  rotate,
  silhouettes,
  transform,
} from "hitwell";
import { near, room, same, xy } from "./common.js";

await init();
const ALL = 2n ** 64n - 1n;

test("a world has an up and a tolerance", () => {
  const [plain, other] = [new World(), new World({ yUp: true, tolerance: 0.25 })];
  assert.deepEqual([plain.isYUp, xy(plain.up), plain.tolerance], [false, [0, -1], 1 / 512]);
  assert.deepEqual([other.isYUp, xy(other.up), other.clone().tolerance], [true, [0, 1], 0.25]);
});

test("an actor reads back as it was made and changed", () => {
  const world = new World();
  const actor = world.spawn({ kind: "platform", at: Float32Array.of(1, 2), angle: { radians: Math.PI }, tag: 2 ** 40 });
  const read = () => (({ kind, at, angle, tag }) => [kind, xy(at), angle, tag])(world.actor(actor));
  assert.deepEqual(read(), ["platform", [1, 2], 180, 2 ** 40]);
  world.setKind(actor, "fixed");
  world.place(actor, { x: 3, y: 4, z: 5 });
  world.setAngle(actor, 30);
  world.setTag(actor, 2n ** 53n);
  assert.deepEqual(read(), ["fixed", [3, 4], 30, 2n ** 53n]);
  assert.deepEqual([...world.positions([actor, actor])], [3, 4, 3, 4]);
  assert.deepEqual([...world.positions([actor], new Float64Array(2))], [3, 4]);
});

test("each option of a collider changes that and nothing else", () => {
  const { world, body, hero } = room();
  const options = (collider) => ({ ...world.collider(collider), id: null, pose: null });
  const changes = {
    offset: { x: 1, y: 2 },
    angle: 3,
    tag: 4,
    layers: 5,
    mask: 1n << 63n,
    blockedBy: 7,
    sensor: true,
    strict: true,
    oneWay: true,
    enabled: false,
    showDebug: false,
  };
  for (const [key, value] of Object.entries(changes)) {
    const before = options(body);
    world.set(body, { [key]: value });
    assert.deepEqual(options(body), { ...before, [key]: value });
  }
  assert.deepEqual(options(world.attach(hero, { circle: 1, ...changes })), options(body));
  assert.deepEqual([world.detach(body), world.detach(body), world.colliders().length], [true, false, 2]);
});

test("layers come back as a number where the operators of numbers work on them", () => {
  const { world, body } = room();
  const cases = [
    [5n, 5],
    [5n | (1n << 63n), 5n | (1n << 63n)],
    [~2, ~2],
    [~2n, ~2],
    [2 ** 31, 1n << 31n],
    [~(1n << 30n), ALL - (1n << 30n)],
    [2 ** 40, 1n << 40n],
    [0, 0],
  ];
  for (const [mask, bits] of cases) {
    world.set(body, { mask });
    assert.equal(world.collider(body).mask, bits);
  }
});

test("each shape reads back, in a form that makes it again", () => {
  const { world, body } = room();
  const [a, b, c] = [
    { x: 1, y: 2 },
    { x: 30, y: 4 },
    { x: 5, y: 60 },
  ];
  const legend = {
    "🌲": [
      { circle: 1, offset: a, oneWay: true },
      { rect: a, offset: b, oneWay: false },
    ],
  };
  const tiles = { size: b, extent: [3, 1], cells: [[[2, 0], "🌲"]], legend };
  const shapes = [{ circle: 3 }, { rect: a }, { capsule: b }, { segment: [a, b] }, { polygon: [a, b, c] }];
  for (const shape of [...shapes, { polyline: [c, b, a] }, { tiles }]) {
    world.set(body, shape);
    assert.deepEqual(world.shape(body), shape);
  }
  world.set(body, { tiles: { size: b, rows: [". 🌲"], legend } });
  assert.deepEqual(world.shape(body), { tiles });
  world.set(body, { polygon: Int16Array.of(1, 2, 30, 4, 5, 60) });
  assert.deepEqual(world.shape(body), shapes[4]);

  const holds = (shape, points) => points.map((point) => overlaps(shape, [0, 0], { circle: 0 }, point));
  assert.deepEqual(
    holds({ roundedRect: { size: [20, 10], radius: 4 } }, [
      [9.9, 0],
      [9.9, 4.9],
    ]),
    [true, false],
  );
  assert.deepEqual(
    holds({ sector: { radius: 10, spread: 90 } }, [
      [7, 6],
      [6, 7],
      [11, 0],
    ]),
    [true, false, false],
  );
});

test("a grid can be changed and asked about", () => {
  const { world, add, first } = room();
  const grid = first(add([200, 0], { tiles: { size: [10, 10], rows: ["...", "###"] } }));
  world.setTile(grid, [2, 0], "#");
  assert.deepEqual(
    [
      [2, 0],
      [0, 0],
      [3, 0],
    ].map((cell) => world.tile(grid, cell)),
    ["#", ".", null],
  );
  assert.equal(world.fill(grid, { rect: [2, 14] }, { at: [210, 15], angle: 90 }, "."), 2);
  assert.deepEqual(world.cells(grid, { rect: [30, 10] }, [215, 5]), [
    [2, 0],
    [2, 1],
  ]);
  assert.deepEqual(world.cells(grid, { rect: [30, 10] }, [215, 5], { strict: true }), [[2, 0]]);
  const hit = world.ray([200, 15], [300, 15]);
  assert.deepEqual([hit.cell, hit.tile], [[2, 1], "#"]);
});

test("each mode meets a wall in its own way", () => {
  const { world, add, hero, floor } = room();
  const wall = add([60, 0], { rect: [20, 200] });
  const end = (mode) => xy(world.preview(hero, [80, -40], { mode }).at);
  assert.deepEqual([undefined, "stop", "bounce", "pass"].map(end), [
    [40, 50],
    [40, 70],
    [0, 50],
    [80, 50],
  ]);
  const moved = world.moveBy(hero, [80, 5], { mode: "walk" });
  assert.deepEqual([moved.onFloor, moved.onWall, moved.onCeiling, moved.isStuck], [true, true, false, false]);
  same([moved.floor.actor, moved.wall.actor, moved.hits[0].actor], [floor, wall, wall]);
  assert.deepEqual([moved.wallNormal, moved.velocity, moved.deflect([-3, 9])].map(xy), [
    [-1, 0],
    [0, 0],
    [-3, 0],
  ]);
  const roof = add([0, 40], { rect: [100, 20] });
  assert.equal(world.moveBy(hero, [0, -50]).ceiling.actor, roof);
});

test("each option of a move has its effect", () => {
  const walk = { mode: "walk" };
  const ramp = [
    [10, 100],
    {
      polygon: [
        [0, 0],
        [300, -150],
        [300, 0],
      ],
    },
  ];
  const block = [[50, 98], { rect: [40, 4], layers: 2 }];
  const crate = [[30, 90], { rect: [20, 20], layers: 2 }, "mobile"];
  const cases = [
    [{ step: 5 }, walk, block, [0, 90], [50, 0], [50, 86]],
    [{ mask: 1 }, walk, block, [0, 90], [50, 0], [50, 90]],
    [{ nudge: 5 }, {}, block, [0, 89], [50, 0], [50, 86]],
    [{ ledge: 5 }, walk, block, [0, 88], [50, 0], [50, 86]],
    [{ maxSlope: 10 }, walk, ramp, [0, 90], [50, 0], [0, 90]],
    [{ follow: true }, walk, ramp, [20, 80], [Math.hypot(20, 10), 0], [40, 70]],
    [{ snap: false }, walk, ramp, [40, 70], [-20, 0], [20, 70]],
    [{ up: [0, 1] }, walk, ramp, [40, 70], [-20, 0], [20, 70]],
    [{ drop: true }, walk, [[0, 50], { rect: [40, 4], oneWay: true }], [0, 38], [0, 10], [0, 48]],
    [{ shove: 2 }, {}, crate, [0, 90], [30, 0], [30, 90]],
  ];
  for (const [option, how, thing, from, by, end] of cases) {
    const { world, add, hero } = room();
    add(...thing);
    world.place(hero, from);
    const [plain, changed] = [how, { ...how, ...option }].map((given) => world.preview(hero, by, given).at);
    near(changed, end);
    assert.notDeepEqual(changed, plain, JSON.stringify(option));
  }

  const { world, add, hero } = room();
  const other = add([0, 70], { rect: [20, 20], layers: 2 }, "mobile");
  world.moveBy(other, [0, 1], walk);
  same(world.moveBy(hero, [5, 0], { carry: true }).shoved, [other]);
  assert.deepEqual(
    [{}, { crowd: 2 }].map((how) => world.preview(hero, [0, -1], how).hits.length),
    [1, 0],
  );
});

test("many actors are moved and placed at once", () => {
  const { world, add, hero } = room();
  const shot = add([100, 50], { circle: 2 }, "mobile");
  const moved = world.moveAll([hero, shot], [[5, 0], { x: 10, y: 96 }], [{ mode: "walk" }, { mode: "stop" }]);
  assert.deepEqual(
    moved.map((one) => [xy(one.at), xy(one.deflect([1, 1]))]),
    [
      [
        [5, 90],
        [1, 0],
      ],
      [
        [105, 98],
        [0, 0],
      ],
    ],
  );
  for (const at of [[1, 2, 3, 4], Float64Array.of(5, 6, 7, 8)]) {
    world.placeAll([shot, hero], at);
    assert.deepEqual([...world.positions([shot, hero])], [...at]);
  }
  assert.deepEqual(world.moveAll([], []), []);
});

test("platforms carry and crush, and actors turn, ride and ignore", () => {
  const { world, add, hero, floor } = room();
  const lift = add([0, 60], { rect: [100, 10] }, "platform");
  const rider = add([300, 0], { circle: 1 }, "mobile");
  world.ride(rider, lift);
  const down = world.movePlatform(lift, [0, 20]);
  assert.deepEqual(xy(down.at), [0, 80]);
  same(down.crushed, [hero]);
  assert.ok(down.moved.includes(rider));
  world.ride(rider, null);
  world.place(lift, [0, -500]);
  const spun = world.turnPlatform(lift, 30);
  assert.deepEqual([spun.angle, spun.moved], [30, []]);

  world.place(hero, [0, 88]);
  world.setAngle(hero, 1);
  const turned = world.turn(hero, 45, { mode: "stop" });
  near(turned.angle, 13.05);
  near(turned.by, 12.05);
  same(
    turned.hits.map((hit) => hit.actor),
    [floor],
  );

  world.ignore(hero, floor);
  assert.deepEqual([world.ignores(floor, hero), world.preview(hero, [0, 50]).at.y], [true, 138]);
  assert.deepEqual([world.unignore(hero, floor), world.ignores(floor, hero)], [true, false]);
  world.shift([7, 1]);
  assert.deepEqual(xy(world.actor(floor).at), [7, 111]);
});

test("an actor is pushed out and resized", () => {
  const { world, hero, body } = room();
  const push = (how) => (world.place(hero, [10, 94]), world.pushOut(hero, how));
  assert.deepEqual(push(), { at: { x: 10, y: 90 }, by: { x: 0, y: -4 }, isStuck: false });
  near(push({ along: [1, -1] }).at, [14, 90]);
  near(push({ along: "centers" }).at, [12.5, 90]);
  assert.equal(push({ limit: 1 }).isStuck, true);
  world.place(hero, [0, 90]);
  assert.deepEqual(world.resize(body, { rect: [20, 10] }, [0, 1]), { at: { x: 0, y: 95 }, fits: true });
});

function row() {
  const world = new World();
  const add = (x, more) => world.spawn({ at: [x, 0], tag: x, colliders: [{ rect: [20, 20], tag: x + 1, ...more }] });
  return { world, actors: [add(50, { sensor: true }), add(100, { layers: 2 }), add(200), add(300)] };
}

test("each query answers", () => {
  const { world, actors } = row();
  const { actor, collider, tag, colliderTag, layers, point, normal, distance, cell } = world.ray([0, 1], [500, 1]);
  same([actor, collider.actor], [actors[1], actors[1]]);
  assert.deepEqual(
    [tag, colliderTag, layers, xy(point), xy(normal), distance, cell],
    [100, 101, 2, [90, 1], [-1, 0], 90, null],
  );
  const distances = (hits) => hits.map((hit) => hit?.distance);
  assert.deepEqual(distances(world.rayAll([0, 0], [250, 0])), [90, 190]);
  assert.deepEqual(
    distances(
      world.rays(
        [0, 0, 0, 50],
        [
          [500, 0],
          [500, 50],
        ],
      ),
    ),
    [90, undefined],
  );
  assert.equal(world.cast({ rect: [2, 10] }, { at: [0, 0], angle: 90 }, [500, 0]).distance, 85);
  assert.deepEqual(distances(world.castAll({ circle: 5 }, [0, 0], [250, 0])), [85, 185]);
  assert.deepEqual(distances([world.nearest([0, 0]), world.nearest([0, 0], 80)]), [90, undefined]);
  assert.deepEqual(distances(world.nearestFew([0, 0], 2, 999)), [90, 190]);
  same(world.point([110, 0]), [collider]);
  same(world.point([110, 0], { strict: true }), []);
  same(
    world.region({ circle: 45 }, [250, 0]).map((found) => found.actor),
    actors.slice(2),
  );
  assert.deepEqual(
    [5, 15].map((circle) => world.covered({ circle }, [100, 0])),
    [true, false],
  );
  assert.deepEqual(xy(world.freeSpot({ circle: 5 }, [104, 0], 20)), [115, 0]);
  assert.equal(world.freeSpot({ circle: 5 }, [104, 0], 2), null);
  near(Math.min(...world.visible([0, 0], 95).map(({ x }) => x)), -95);
  const cone = world.visibleInCone([0, 0], 50, 90, 60);
  near(cone[1], [25, 43.3]);
  const between = world.contact(collider, world.actor(actors[2]).colliders[0]);
  assert.deepEqual(
    [between.distance, ...[between.normal, between.onA, between.onB].map(xy)],
    [80, [-1, 0], [110, 0], [190, 0]],
  );
});

test("each key of a filter has its effect", () => {
  const { world, actors } = row();
  const seen = (filter) => world.rayAll([0, 0], [500, 0], filter).map((hit) => hit.tag);
  assert.deepEqual(seen({ sensors: true }), [50, 100, 200, 300]);
  assert.deepEqual(seen({ mask: 2 }), [100]);
  assert.deepEqual(seen({ exclude: actors[2] }), [100, 300]);
  assert.deepEqual(seen({ exclude: actors.slice(1, 3), mask: undefined }), [300]);
  assert.deepEqual(seen({ exclude: [] }), [100, 200, 300]);
  const hasNeighbour = ({ actor }) =>
    world.nearest(world.actor(actor).at, 45, { sensors: true, only: (it) => it.actor !== actor });
  assert.deepEqual(seen({ only: hasNeighbour }), [100]);
});

test("outlines are in a camera's pixels", () => {
  const { world, actors } = row();
  const camera = { center: [100, 0], size: [60, 40], zoom: 1.5 };
  const [{ collider, role, color, isClosed, points }, ...others] = world.outlines(camera);
  assert.deepEqual([collider.actor, role, isClosed, others], [actors[1], "solid", true, []]);
  assert.match(color, /^#[0-9a-f]{6}ff$/);
  assert.deepEqual(points.map(xy).sort(), [
    [15, 35],
    [15, 5],
    [45, 35],
    [45, 5],
  ]);
  assert.deepEqual([world.toPixel(camera, [110, 0]), world.toWorld(camera, [45, 20])].map(xy), [
    [45, 20],
    [110, 0],
  ]);
  world.set(collider, { oneWay: true });
  world.place(actors[3], [205, 0]);
  const roles = (drawing) => [
    ...new Set(world.outlines(world.fitCamera([800, 600]), drawing).map((line) => line.role)),
  ];
  assert.deepEqual(roles({ layers: 2 }), ["oneWay"]);
  assert.deepEqual(roles({ contacts: true }), ["sensor", "oneWay", "overlapping", "contact"]);
});

test("geometry needs no world", () => {
  assert.equal(contact({ circle: 1 }, [0, 0], { rect: [2, 8] }, { at: [10, 0], angle: 90 }).distance, 5);
  assert.deepEqual([direction(90), rotate([2, 0], -90), transform({ at: [1, 1], angle: 90 }, [2, 0])].map(xy), [
    [0, 1],
    [0, -2],
    [1, 3],
  ]);
  assert.equal(angleOf([-1, 1]), 135);
  const [ring, ...others] = silhouettes([4, 3], (column, row) => column < 3 && !(column === 1 && row === 1), {
    pixel: [10, 10],
  });
  assert.deepEqual([ring.outline.length, ring.holes.length, others], [4, 1, []]);
  checkShape(ring.shape);
  assert.deepEqual(
    [
      [25, 15],
      [15, 15],
    ].map((at) => overlaps(ring.shape, [0, 0], { circle: 1 }, at)),
    [true, false],
  );
});
