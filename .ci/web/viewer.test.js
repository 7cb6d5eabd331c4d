// The replay page on a desktop: time, the camera, the card and the lists.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { crateScene, place, spawn, tick, viewing } from "./page.js";

viewing("it steps, scrubs and plays through the ticks", crateScene, async (viewer, page) => {
  assert.equal(await viewer.text("#where"), "Tick 1 of 4 · step 3 of 9");
  assert.ok(await page.isHidden("#cut-short"));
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

const cave = fileURLToPath(new URL("../../crates/hitwell-levels/tests/maps/cave.tmx", import.meta.url));
const caveScene = [
  { op: "load", file: cave, solid: "layer:Ground", sensor: ["class:Water", "class:Exit"] },
  { op: "save", name: "whole" },
  tick,
  { op: "unload", name: "cave" },
  { op: "restore", name: "whole" },
  tick,
];

viewing("a map's tile says its cell, shape, class and properties", caveScene, async (viewer) => {
  assert.match((await viewer.rows())[0], /cave.tmx: 2 actors and 2 markers; layer:Ground is solid \(\d+ cells\); /);
  for (let time = 0; time < 2; time++) {
    assert.equal(await viewer.choose([24, 88]), "cave:Ground/solid");
    assert.match(await viewer.text("#facts"), /cell\s\[1, 5\]\sshape\srect, 16 × 16.*class\sRock.*friction = 0.8/s);
    await viewer.choose([60, 76]);
    assert.match(await viewer.text("#facts"), /cell\s\[3, 4\]\sshape\spolygon, \(/);
    await viewer.choose([200, 60]);
    assert.match(await viewer.text("#facts"), /name\sWay out\sclass\sExit\sproperties\sleads to = "meadow.tmx"/);
    await viewer.press("Escape", "End");
  }
});

const reborn = [
  spawn("zone", [0, 0], { rect: [40, 40], sensor: true }, "fixed"),
  spawn("shot", [0, 0], { circle: 5 }),
  tick,
  { op: "despawn", actor: "shot" },
  spawn("shot", [-100, 0], { circle: 5 }),
  tick,
  { op: "move", actor: "shot", by: [200, 0] },
  { op: "despawn", actor: "shot" },
  spawn("shot", [0, 0], { circle: 5 }),
  tick,
];

viewing("an actor that takes another's name has its own overlaps", reborn, async (viewer) => {
  assert.equal(await viewer.choose([0, 0]), "shot/0");
  assert.match(await viewer.text("#facts"), /overlaps\szone\/0/);
  await viewer.press("ArrowDown", "ArrowDown");
  assert.match(await viewer.text("#facts"), /at \(-100, 0\).*overlaps\snothing/s);
  await viewer.press("End");
  assert.match(await viewer.text("#facts"), /overlaps\szone\/0/, "the end of the last one's overlap comes later");
  assert.ok(await viewer.hasInk("overlapping", [5, 0]));
});

viewing("a refused step says that the rest did not run", [tick, { op: "get" }, tick], async (viewer) => {
  assert.match(await viewer.text("#cut-short"), /^Line 2 was refused, so no step after it was run/);
  await viewer.press("p");
  assert.match(await viewer.text("#step"), /Refused: the key "actor" is missing/);
});

const visitors = ["a1", "a12", "friend", "고양이", "(big) Bat", "a1"];
const visits = [
  spawn("gate", [0, 0], { rect: [20, 20], sensor: true }, "fixed"),
  ...visitors.flatMap((name) => [spawn(name, [0, 0], { circle: 5 }), tick, { op: "despawn", actor: name }, tick]),
];

viewing("each list has a filter, of whole words however typed", visits, async (viewer, page) => {
  const ticksOf = async (filter) => {
    await page.fill("#filter", filter);
    return (await viewer.rows()).map((row) => Number(row.match(/^tick (\d+): (begin|end) /)[1]));
  };
  await page.click("#tab-events");
  assert.deepEqual(await ticksOf("a1 "), [1, 2, 11, 12]);
  assert.deepEqual(await ticksOf("end"), [2, 4, 6, 8, 10, 12]);
  assert.deepEqual(await ticksOf("고양이".normalize("NFD")), [7, 8]);
  assert.deepEqual(await ticksOf(" (BIG)  bat"), [9, 10]);
  assert.deepEqual(await ticksOf("tick 1"), [1]);
  assert.deepEqual(await ticksOf("fri"), [5, 6]);
  assert.deepEqual(await ticksOf("gate begin a12"), [3]);
  assert.deepEqual(await ticksOf("riend"), []);
  assert.equal(await viewer.text("#none"), "No events to show.");

  await page.fill("#filter", "begin a1");
  await page.click("#tab-steps");
  assert.equal(await page.inputValue("#filter"), "");
  assert.match((await viewer.rows())[0], /^1: spawn gate/);
  await page.click("#tab-events");
  assert.equal(await page.inputValue("#filter"), "begin a1");
  for (const [key, wanted] of [["e", 11], ["e", 1], ["Shift+E", 11]]) {
    await viewer.press(key);
    assert.match(await viewer.text("#where"), new RegExp(`^Tick ${wanted} of`));
  }
});

const chase = [
  ...crateScene.slice(0, 3),
  spawn("bat", [200, 0], { circle: 5 }),
  place("player", [-40, 30]),
  tick,
];

viewing("following outlasts an event, and gives way to a pan or a fit", chase, async (viewer, page) => {
  const fitted = await viewer.middle();
  await viewer.choose([0, 0]);
  await page.check("#follow");
  await page.click("#tab-events");
  await page.click("#rows >> text=bat");
  assert.deepEqual([await viewer.text("#chosen-name"), await viewer.middle()], ["player/0", [-40, 30]]);
  await page.mouse.down();
  await page.mouse.move(100, 100, { steps: 2 });
  await page.mouse.up();
  assert.ok((await viewer.middle())[0] > 0 && !(await page.isChecked("#follow")));
  await page.check("#follow");
  await page.click("#fit");
  assert.deepEqual([await viewer.middle(), await page.isChecked("#follow")], [fitted, false]);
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
  assert.match(await viewer.text("#step"), /<i>: expected "<\/i>".*<b>bold<\/b>.*<img src=x/s);
  assert.equal(await page.locator("img, b, i").count(), 0);
  assert.equal(await page.locator("script").count(), 2);
});

viewing("a scene with no steps says so", [], async (viewer) => {
  await viewer.press("Space", "e", "p", "End", "f");
  assert.match(await viewer.text("#step"), /no steps/);
});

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
