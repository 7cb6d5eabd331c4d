// A small platformer: run up a ramp, ride a lift and collect the coins.

/* global addEventListener, document, requestAnimationFrame */
import { World, init } from "hitwell";

const [GROUND, PLAYER, COINS] = [0b001, 0b010, 0b100];
const [FRAME_MS, GRAVITY, RUN, JUMP] = [1000 / 60, 0.35, 2.5, 6.5];
const LEVEL = [
  "#.......................#",
  "#.......................#",
  "#..o....................#",
  "#.----.........o........#",
  "#.......o.....###.......#",
  "#......----.............#",
  "#.......................#",
  "#............o..........#",
  "#.........../##\\........#",
  "#.....o..../####\\.......#",
  "#########################",
];

await init();
const world = new World();

world.spawn({
  kind: "fixed",
  colliders: [
    {
      layers: GROUND,
      tiles: {
        size: [16, 16],
        rows: LEVEL.map((row) => row.replaceAll("o", ".")),
        legend: {
          "/": {
            polygon: [
              [-8, 8],
              [8, 8],
              [8, -8],
            ],
          },
          "\\": {
            polygon: [
              [-8, -8],
              [-8, 8],
              [8, 8],
            ],
          },
          "-": { rect: [16, 4], offset: [0, -6], oneWay: true },
        },
      },
    },
  ],
});

class Coin {
  /** @param {number[]} at */
  constructor(at) {
    const colliders = [{ circle: 4, sensor: true, layers: COINS, mask: PLAYER }];
    this.actor = world.spawn({ kind: "fixed", at, colliders, data: this });
  }

  collect() {
    world.despawn(this.actor);
    collected++;
  }
}

const coins = LEVEL.flatMap((row, y) =>
  [...row.matchAll(/o/g)].map(({ index }) => new Coin([16 * index + 8, 16 * y + 8])),
);
const lift = world.spawn({ kind: "platform", at: [340, 156], colliders: [{ rect: [40, 4], oneWay: true }] });
const player = world.spawn({ at: [32, 140], colliders: [{ capsule: [10, 20], layers: PLAYER }] });
let [frame, collected, fall, onFloor] = [0, 0, 0, false];

/** @type {Set<string>} */
const held = new Set();
addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());

function update() {
  world.movePlatform(lift, [0, frame++ % 320 < 160 ? -0.5 : 0.5]);

  const run = RUN * (Number(held.has("ArrowRight")) - Number(held.has("ArrowLeft")));
  fall = onFloor && held.has("Space") ? -JUMP : fall + GRAVITY;
  const moved = world.moveBy(player, [run, fall], { mode: "walk", step: 4, drop: held.has("ArrowDown") });
  [fall, onFloor] = [moved.velocity.y, moved.onFloor];

  for (const event of world.tick()) {
    if (event.isBegin) event.between(COINS, PLAYER)?.[0].actor.data.collect();
  }
}

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const score = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const camera = world.fitCamera([canvas.width, canvas.height]);

function draw() {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.lineWidth = 2;
  for (const { points, isClosed, color } of world.outlines(camera)) {
    pen.beginPath();
    for (const { x, y } of points) pen.lineTo(x, y);
    if (isClosed) pen.closePath();
    pen.strokeStyle = color;
    pen.stroke();
  }
  score.value = `Coins: ${collected} of ${coins.length}`;
}

// The game runs at one pace on any screen, and does not try to catch up after a pause.
let clock = 0;
requestAnimationFrame(function loop(now) {
  for (clock = Math.max(clock, now - 100); clock < now; clock += FRAME_MS) update();
  draw();
  requestAnimationFrame(loop);
});
