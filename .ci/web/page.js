// Opens pages that `hitwell view` wrote in headless Chromium, and uses them with a real mouse, keyboard and touch.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { folder, hitwell } from "./hitwell.js";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
after(() => browser.close());

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONES = { portrait: phone(390, 844), landscape: phone(844, 390) };

export const spawn = (actor, at, collider, kind = "mobile") =>
  ({ op: "spawn", actor, at, kind, colliders: [collider] });
export const place = (actor, at) => ({ op: "place", actor, at });
export const tick = { op: "tick" };
export const crateScene = [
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
    const { x, y, width, height } = await this.page.locator("#world").boundingBox();
    const [from, to] = [[x + 2, y + 2], [x + width - 2, y + height - 2]].map((pixel) => pixel.map(Math.round));
    const [near, far] = [await this.pointAt(...from), await this.pointAt(...to)];
    return [0, 1].map((i) => from[i] + ((point[i] - near[i]) / (far[i] - near[i])) * (to[i] - from[i]));
  }

  /** Whether a point of the world is on screen, with nothing over it. */
  async shows(point) {
    const pixel = await this.pixelOf(point);
    return this.page.evaluate((pixel) => document.elementFromPoint(...pixel)?.id === "world", pixel);
  }

  /** The world's point in the middle of the view, to the nearest unit. */
  async middle() {
    await this.drawn();
    const { x, y, width, height } = await this.page.locator("#world").boundingBox();
    return (await this.pointAt(x + width / 2, y + height / 2)).map((part) => Math.round(part) + 0);
  }

  async rows() {
    await this.drawn();
    return (await this.page.locator(".row").allInnerTexts()).map((row) => row.replace("\n", ": "));
  }

  /** Puts fingers down at the first list of pixels, takes them through the others, and lifts them. */
  async touch(...moments) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, fingers] of [...moments, []].entries()) {
      const type = index === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.drawn();
    }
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
export function viewing(title, steps, check, screen = DESKTOP) {
  test(title, async () => {
    const { stdout, stderr } = hitwell(["view", "-", "--out", "page.html"], steps);
    assert.match(stdout, /Wrote page.html/, stderr);
    const url = pathToFileURL(join(folder, "page.html")).href;
    const page = await browser.newPage({ ...screen, offline: true });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url() !== url && faults.push(request.url()));
    try {
      await page.goto(url);
      await check(new Viewer(page), page);
    } finally {
      if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${title.slice(0, 40)}.png`) });
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}
