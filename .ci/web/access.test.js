// The replay page with a keyboard alone, and against WCAG AA.

import assert from "node:assert/strict";
import axe from "axe-core";
import { DESKTOP, PHONES, crateScene, spawn, tick, viewing } from "./page.js";

async function tabTo(page, selector) {
  for (let presses = 0; presses < 30; presses++) {
    if (await page.evaluate((selector) => document.activeElement.matches(selector), selector)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${selector}`);
}

viewing("the keyboard reaches the lists and the card", crateScene, async (viewer, page) => {
  await tabTo(page, "#tab-events");
  await viewer.press("Space");
  assert.equal(await page.getAttribute("#play", "aria-pressed"), "false", "Space is the button's own");
  await tabTo(page, "#filter");
  await page.keyboard.type("player");
  await viewer.press("Enter", "End");
  assert.match(await viewer.text("[aria-selected=true]"), /^tick 4\send/);
  await viewer.press("ArrowUp");
  assert.match(await viewer.text("#where"), /^Tick 2/);
  await tabTo(page, "#follow");
  await viewer.press("Space");
  assert.deepEqual(await viewer.middle(), [150, 0]);
  await tabTo(page, "#facts button");
  await viewer.press("Enter");
  assert.equal(await viewer.text("#chosen-name"), "crate/0");
  await viewer.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.id), "world");
  await tabTo(page, ".keys");
  await viewer.press("Enter");
  assert.match(await viewer.text("#help:popover-open"), /pan/);
});

const room = [
  spawn("room", [0, 0], { tiles: { size: [16, 16], rows: ["#####", "#####", "#####"] } }, "fixed"),
  spawn("bat", [8, 8], { circle: 4 }),
  tick,
];

viewing("the keyboard pans, zooms and inspects", room, async (viewer, page) => {
  for (const [key, name] of [["c", "room/0"], ["c", "bat/0"], ["Shift+C", "room/0"]]) {
    await viewer.press(key);
    assert.equal(await viewer.text("#chosen-name"), name);
  }
  await tabTo(page, "#world");
  await viewer.press("Enter");
  assert.match(await viewer.text("#facts"), /cell\s\[2, 1\]/);
  await viewer.press("-", "-", "-", "=", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowUp", "Shift+ArrowUp");
  await viewer.press("Enter");
  assert.match(await viewer.text("#facts"), /cell\s\[3, 0\]/);
});

async function violations(page) {
  await page.evaluate(axe.source);
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations, passes } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), runOnly);
  assert.ok(passes.some(({ id }) => id === "color-contrast"));
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

for (const [name, screen] of Object.entries({ desktop: DESKTOP, ...PHONES })) {
  viewing(`${name}: axe finds no breach of WCAG AA`, [...crateScene, { op: "get" }], async (viewer, page) => {
    await viewer.press("p");
    assert.deepEqual(await violations(page), []);
    await page.click("#tab-events");
    await viewer.press("e", "e", "c");
    assert.deepEqual(await violations(page), []);
  }, screen);
}

viewing("text on the canvas has the contrast of WCAG AA", crateScene, async (viewer, page) => {
  await page.evaluate(() => {
    const context = document.getElementById("world").getContext("2d");
    window.inks = [];
    context.fillText = () => window.inks.push([context.fillStyle, context.strokeStyle]);
  });
  await viewer.press("f");
  await page.evaluate(axe.source);
  const ratios = await page.evaluate(() => {
    const { Color, getContrast } = window.axe.commons.color;
    return window.inks.map((pair) => getContrast(...pair.map((ink) => new Color().parseString(ink))));
  });
  assert.ok(ratios.length > 5 && Math.min(...ratios) >= 4.5, `${ratios}`);
});
