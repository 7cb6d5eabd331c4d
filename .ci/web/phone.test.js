// The replay page by touch, upright and on its side.

import assert from "node:assert/strict";
import { PHONES, crateScene, place, spawn, tick, viewing } from "./page.js";

const busy = [
  spawn("gate", [0, 0], { rect: [20, 20], sensor: true }, "fixed"),
  spawn("bat", [50, 0], { circle: 5 }),
  ...Array.from({ length: 100 }, (_, time) => [place("bat", [(time % 2) * 50, 0]), tick]).flat(),
];
const corners = [[-100, -100], [100, -100], [-100, 100], [100, 100]];
const spread = [...corners.map((at, index) => spawn(`box${index}`, at, { rect: [40, 40] })), tick];
const failing = [spawn("bat", [0, 0], { circle: 5 }), tick, {
  op: "move", actor: "bat", by: [3, 4], note: "A long note. ".repeat(20), expect: { at: [30, 40] },
}];

/** Whether all of an element is on screen, and neither covered nor scrolled away. */
const isInSight = (element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
  return edges.every((pixel) => element.contains(document.elementFromPoint(...pixel)));
};

for (const [way, screen] of Object.entries(PHONES)) {
  viewing(`${way}: the controls and lists are in sight`, crateScene, async (viewer, page) => {
    await viewer.drawn();
    const controls = page.locator("button:visible, input:visible, select, #where, .row:nth-child(3)");
    for (const control of await controls.all()) {
      assert.ok(await control.evaluate(isInSight), await control.evaluate((element) => element.outerHTML));
    }
    assert.ok((await page.locator("#world").boundingBox()).height > 220);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width);
  }, screen);

  viewing(`${way}: a card covers nothing, and takes its taps`, spread, async (viewer, page) => {
    for (const [index, at] of corners.entries()) {
      const pixel = await viewer.pixelOf([at[0] - 8, at[1] + 12]);
      await viewer.touch([pixel], [[pixel[0] + 6, pixel[1]]]);
      await page.tap("#facts dd");
      assert.equal(await viewer.text("#chosen-name"), `box${index}/0`);
      assert.deepEqual(await viewer.pixelOf([at[0] - 8, at[1] + 12]), pixel);
      assert.ok(await viewer.shows([at[0] - 8, at[1] + 12]));
    }
    await page.tap("#follow");
    await page.tap("#fold");
    assert.deepEqual([await page.isVisible("#list"), await viewer.middle()], [true, [100, 100]]);
    await page.tap("#fold");
  }, screen);

  viewing(`${way}: a swipe scrolls a list, and a tap goes to a row`, busy, async (viewer, page) => {
    await page.tap("#tab-events");
    const { x, y, height } = await page.locator("#list").boundingBox();
    await viewer.touch(...[0.9, 0.7, 0.5, 0.3, 0.1, 0.1, 0.1].map((share) => [[x + 100, y + height * share]]));
    await page.waitForFunction(() => document.getElementById("list").scrollTop > 60);
    assert.match(await viewer.text("#where"), /^Tick 1 of/);
    await page.fill("#filter", "tick 7");
    await page.tap(".row");
    assert.match(await viewer.text("#where"), /^Tick 7 of/);
    assert.deepEqual([await page.isVisible("#list"), await viewer.text("#chosen-name")], [true, "bat/0"]);
  }, screen);

  viewing(`${way}: a failure's text is in sight`, failing, async (viewer, page) => {
    await page.tap("#next-problem");
    assert.match(await viewer.text("#step .is-problem"), /expected \[30,40\], got \[3,4\]/);
    assert.ok(await page.locator("#step .is-problem").evaluate(isInSight));
  }, screen);
}

viewing("a finger pans, two zoom, and a turned phone still shows everything", spread, async (viewer, page) => {
  await page.setViewportSize(PHONES.landscape.viewport);
  for (const corner of corners) assert.ok(await viewer.shows(corner), `${corner}`);
  const [x, y] = await viewer.pixelOf([0, 0]);
  const reach = (await viewer.pixelOf([100, 0]))[0] - x;
  await viewer.touch([[x, y]], [[x - 20, y]], [[x - reach, y]]);
  assert.ok(Math.abs((await viewer.middle())[0] - 100) < 3);
  await viewer.touch([[x, y], [x + 50, y]], [[x, y], [x + 75, y]], [[x, y], [x + 100, y]]);
  assert.ok(Math.abs((await viewer.pixelOf([200, 0]))[0] - x - 2 * reach) < 8);
  assert.ok(await page.isHidden("#chosen"));
}, PHONES.portrait);
