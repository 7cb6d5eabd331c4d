// Drives pages that `hitwell view` wrote, with a real mouse and keyboard, in headless Chromium.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { folder, hitwell } from "./hitwell.js";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
after(() => browser.close());

const spawn = (actor, at, collider, kind = "mobile") => ({ op: "spawn", actor, at, kind, colliders: [collider] });
const tick = { op: "tick" };
const crateScene = [
  spawn("player", [0, 0], { circle: 20, layers: [0, 3] }),
  spawn("crate", [200, 0], { rect: [100, 100] }, "fixed"),
  tick,
  { op: "place", actor: "player", at: [150, 0] },
  tick,
  { op: "get", actor: "player", expect: { at: [1, 2] } },
  tick,
  { op: "despawn", actor: "player" },
  tick,
];

/** A page, as someone at it would use it. */
class Viewer {
  constructor(page) {
    this.page = page;
  }

  /** Waits until what was last done has been drawn. */
  drawn() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async text(selector) {
    await this.drawn();
    return this.page.innerText(selector);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.drawn();
  }

  /** The world's point under a pixel, as the page reports it. */
  async pointAt(x, y) {
    await this.page.mouse.move(x, y);
    return (await this.text("#pointer")).split(", ").map(Number);
  }

  async pixelOf(point) {
    await this.drawn();
    const [near, far] = [await this.pointAt(400, 120), await this.pointAt(800, 620)];
    return [0, 1].map((i) => [400, 120][i] + ((point[i] - near[i]) / (far[i] - near[i])) * [400, 500][i]);
  }

  /** Clicks a point of the world, and gives the name of what is chosen then. */
  async choose(point) {
    await this.page.mouse.click(...(await this.pixelOf(point)));
    await this.drawn();
    return (await this.page.isVisible("#chosen")) ? this.text("#chosen-name") : null;
  }

  /** Whether one of the style sheet's colours is drawn within a few pixels of a point of the world. */
  async hasInk(name, point) {
    return this.page.evaluate(([name, x, y]) => {
      const canvas = document.getElementById("world");
      const { top } = canvas.getBoundingClientRect();
      const { data } = canvas.getContext("2d").getImageData(x - 4, y - top - 4, 9, 9);
      const hex = getComputedStyle(canvas).getPropertyValue(`--${name}`);
      const ink = hex.match(/\w\w/g).map((part) => parseInt(part, 16));
      const isInk = (at) => data[at + 3] > 150 && ink.every((part, i) => Math.abs(data[at + i] - part) < 30);
      return data.some((_, at) => at % 4 === 0 && isInk(at));
    }, [name, ...(await this.pixelOf(point))]);
  }
}

/** A test of a scene's page. Any error in the page fails it, and so does any request beyond the page itself. */
function viewing(title, steps, check) {
  test(title, async () => {
    const { stdout, stderr } = hitwell(["view", "-", "--out", "page.html"], steps);
    assert.match(stdout, /Wrote page.html/, stderr);
    const url = pathToFileURL(join(folder, "page.html")).href;
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, offline: true });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url() !== url && faults.push(request.url()));
    try {
      await page.goto(url);
      await check(new Viewer(page), page);
      if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${title.slice(0, 24)}.png`) });
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

viewing("it steps, scrubs and plays through the ticks", crateScene, async (viewer, page) => {
  assert.equal(await viewer.text("#where"), "Tick 1 of 4 · step 3 of 9");
  assert.ok(await viewer.hasInk("solid", [-20, 0]));
  await page.click("#forward");
  assert.equal(await viewer.text("#where"), "Tick 2 of 4 · step 5 of 9");
  assert.ok(await viewer.hasInk("overlapping", [130, 0]));
  assert.ok(!(await viewer.hasInk("solid", [-20, 0])));
  await viewer.press("ArrowUp");
  assert.match(await viewer.text("#step"), /place player at \(150, 0\)/);
  const slider = await page.locator("#scrub").boundingBox();
  await page.mouse.click(slider.x + slider.width - 3, slider.y + slider.height / 2);
  assert.match(await viewer.text("#where"), /^Tick 4/);
  await viewer.press("ArrowLeft");
  assert.match(await viewer.text("#where"), /^Tick 3/);
  await viewer.press("Home", "Space");
  await page.getByText("Tick 4 of 4").waitFor();
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
});

viewing("it pans with a drag and zooms about the pointer", crateScene, async (viewer, page) => {
  await viewer.drawn();
  const [held, beside] = [await viewer.pointAt(300, 300), await viewer.pointAt(400, 300)];
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(500, 400, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await viewer.pointAt(500, 400), held);
  await page.mouse.wheel(0, -400);
  await viewer.drawn();
  assert.ok(Math.abs((await viewer.pointAt(700, 400))[0] - beside[0]) < 0.2);
  assert.ok(Math.abs((await viewer.pointAt(500, 400))[0] - held[0]) < 0.2);
  await page.click("#fit");
  assert.deepEqual(await viewer.pointAt(300, 300), held);
});

viewing("a click says what a collider is and overlaps", crateScene, async (viewer, page) => {
  await viewer.press("ArrowRight");
  assert.equal(await viewer.choose([133, 17]), null, "the corner of its bounds is not the circle");
  assert.equal(await viewer.choose([160, 0]), "player/0");
  assert.match(await viewer.text("#facts"), /circle, radius 20.*mobile, at \(150, 0\)/s);
  assert.match(await viewer.text("#facts"), /layers\s0, 3.*overlaps\scrate\/0/s);
  assert.equal(await viewer.choose([160, 0]), "crate/0", "a second click goes on to what is beneath");
  await page.click("#facts button");
  await viewer.press("End");
  assert.match(await viewer.text("#chosen"), /player\/0.*not in the world/s);
});

viewing("it jumps to any event or failed expectation", crateScene, async (viewer, page) => {
  await page.click("#next-problem");
  assert.match(await viewer.text("#step"), /Line 6.*Expectation failed: at: expected \[1,2\], got \[150,0\]/s);
  await page.click("#next-event");
  assert.match(await viewer.text("#step"), /tick 4.*end crate\/0 and player\/0/s);
  await page.click("#tab-events");
  await page.click("#rows >> text=begin");
  assert.match(await viewer.text("#where"), /^Tick 2/);
  await page.click("#tab-problems");
  await page.click("#rows >> text=expected");
  assert.match(await viewer.text("#where"), /step 6 of/);
});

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

const legend = { "-": { rect: [16, 4], offset: [0, 6], one_way: true } };
const dug = [
  { op: "world", y_axis: "up" },
  spawn("map", [0, 0], { tiles: { size: [16, 16], rows: ["-...", "####"], legend } }, "fixed"),
  { ...spawn("arm", [32, 10], { rect: [20, 2], offset: [10, 0], sensor: true }, "fixed"), angle: 90 },
  { op: "save", name: "whole" },
  tick,
  { op: "set_tile", collider: "map/0", cell: [1, 1], to: "." },
  tick,
  { op: "restore", name: "whole" },
  tick,
];

viewing("a grid is drawn as it was at each step, with up at the top", dug, async (viewer) => {
  assert.ok((await viewer.pixelOf([0, 10]))[1] < (await viewer.pixelOf([0, 0]))[1]);
  assert.ok(await viewer.hasInk("one-way", [8, 0]));
  assert.ok(await viewer.hasInk("sensor", [32, 30]));
  for (const isWhole of [true, false, true]) {
    assert.equal(await viewer.choose([24, -24]), isWhole ? "map/0" : null);
    assert.equal(await viewer.hasInk("solid", [16, -24]), !isWhole);
    await viewer.press("Escape", "ArrowRight");
  }
});

const awkward = ["<img src=x onerror=document.write(1)>", "<!--<script>", "__proto__", "$& `${1}` \u2028 猫 \"'"];
const named = [
  ...awkward.map((name, index) => spawn(name, [index * 15, 0], { circle: 10, name: "</script>/*data*/" })),
  { ...tick, note: "<b>bold</b>", expect: { "<i>": "</i>" } },
];

viewing("names stay text", named, async (viewer, page) => {
  for (const [index, name] of awkward.entries()) {
    await viewer.choose([index * 15, 0]);
    assert.equal(await page.textContent("#chosen-name"), `${name}/</script>/*data*/`);
  }
  assert.match(await viewer.text("#step"), /<b>bold<\/b>.*<i>: expected "<\/i>".*<img src=x/s);
  assert.equal(await page.locator("img, b, i").count(), 0);
  assert.equal(await page.locator("script").count(), 2);
});

viewing("a scene with no steps says so", [], async (viewer) => {
  await viewer.press("Space", "e", "p", "End", "f");
  assert.match(await viewer.text("#step"), /no steps/);
});

const place = (actor, at) => ({ op: "place", actor, at });
const long = [
  spawn("gate", [0, 0], { rect: [20, 200], sensor: true }, "fixed"),
  ...["a", "b", "c"].map((name) => spawn(name, [0, 0], { circle: 5 })),
  ...Array.from({ length: 10_000 }, (_, time) => [
    ...["a", "b", "c"].map((name, row) => place(name, [((time + row * 30) % 100) - 50, row * 40 - 40])),
    time === 7776 ? { ...tick, expect: { events: null } } : tick,
  ]).flat(),
];

viewing("10,000 ticks are as light as a few", long, async (viewer, page) => {
  await viewer.press("p");
  assert.match(await viewer.text("#where"), /^Tick 7777 of 10000/);
  assert.match(await viewer.text(".row.current"), /tick 7777/);
  assert.equal(await viewer.choose([26, -40]), "a/0");
  await viewer.press("End");
  assert.match(await viewer.text(".row.current"), /tick 10000/);
  assert.match(await viewer.text("#facts"), /at \(49, -40\)/);
  assert.ok((await page.locator("*").count()) < 300, "only the rows in sight are in the page");
  await page.fill("#filter", "tick 1234");
  await page.click("#rows >> text=tick 1234");
  assert.match(await viewer.text("#where"), /^Tick 1234 of/);
});
