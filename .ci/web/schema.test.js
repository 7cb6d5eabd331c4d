// The schema and the command must agree on what a step is.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { hitwell } from "./hitwell.js";

const crate = new URL("../../crates/hitwell-scene/", import.meta.url);
const schema = JSON.parse(readFileSync(new URL("scene.schema.json", crate), "utf8"));
const ajv = new Ajv({ strictTypes: false });
const isValid = ajv.compile(schema);

test("every step of the worked scenes that is meant to run is valid", () => {
  const scenes = new URL("tests/scenes/", crate);
  const lines = readdirSync(scenes).flatMap((file) => readFileSync(new URL(file, scenes), "utf8").split("\n"));
  const steps = lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  assert.ok(steps.length > 100);
  assert.deepEqual(steps.filter((step) => !step.expect?.error && !isValid(step)), []);
});

const legend = { "/": [{ circle: 1, offset: [1, 1], one_way: true }] };
const tiles = { size: [8, 8], rows: ["#/"], columns: 3, legend };
const options = {
  ...{ tag: 1, offset: [1, 1], angle: 1, layers: [1], mask: [1], blocked_by: [1] },
  ...{ sensor: false, strict: false, one_way: false, enabled: true, show_debug: true },
};
const filter = { mask: [0], exclude: "hero", sensors: true, strict: true };
const triangle = [[0, 0], [9, 0], [0, 9]];
const setting = [
  { op: "world" },
  { op: "spawn", actor: "hero", colliders: [{ circle: 1 }] },
  { op: "spawn", actor: "lift", kind: "platform", at: [50, 50], colliders: [{ tiles }] },
  { op: "save", name: "start" },
];
const samples = [
  { op: "world", version: 1, y_axis: "up", tolerance: 0.001, note: "", expect: {}, expect_within: 1 },
  { op: "spawn", actor: "a", at: [1, 1], angle: 1, kind: "fixed", tag: "1" },
  { op: "spawn", actor: "a", colliders: [{ tiles, name: "own", ...options }] },
  { op: "set_kind", actor: "hero", kind: "fixed" },
  { op: "set_tag", actor: "hero", tag: 1 },
  { op: "despawn", actor: "hero" },
  { op: "attach", actor: "hero", collider: { segment: triangle.slice(1) } },
  { op: "detach", collider: "hero/0" },
  { op: "set", collider: "hero/0", capsule: [1, 2], ...options },
  { op: "fill", collider: "lift/0", circle: 4, at: [0, 0], angle: 30, to: "." },
  { op: "set_tile", collider: "lift/0", cell: [0, 0], to: "/" },
  { op: "place", actor: "hero", at: [1, 1], angle: 1 },
  { op: "shift", by: [1, 1] },
  { op: "get", actor: "hero" },
  { op: "move", actor: "hero", by: [1, 1], mode: "walk", max_slope: 45, step: 1, snap: true, nudge: 1 },
  { op: "move", actor: "hero", by: [1, 1], drop: true, mask: [0], shove: [0], preview: true },
  { op: "move_all", moves: [{ actor: "hero", by: [1, 1], mode: "walk", crowd: [1] }] },
  { op: "move_all", moves: [{ actor: "hero", by: [1, 1], up: [0, 1], preview: false }] },
  { op: "place_all", places: [{ actor: "hero", at: [1, 1] }] },
  { op: "move_platform", actor: "lift", by: [1, 1] },
  { op: "turn_platform", actor: "lift", by: 5 },
  { op: "ride", actor: "hero", on: "lift" },
  { op: "ride", actor: "hero", on: null },
  { op: "turn", actor: "hero", by: 1, mode: "stop", mask: [0] },
  { op: "resize", collider: "hero/0", rect: [1, 2], keep: [0, 1] },
  { op: "ignore", actor: "hero", other: "lift", undo: true },
  { op: "push_out", actor: "hero", along: [0, 1], limit: 1 },
  { op: "push_out", actor: "hero", along: "centers" },
  { op: "ray", from: [0, 0], to: [1, 1], all: true, ...filter },
  { op: "cast", from: [0, 0], to: [1, 1], angle: 1, rect: [1, 1], all: true, ...filter },
  { op: "point", at: [0, 0], ...filter },
  { op: "region", at: [0, 0], angle: 1, polygon: triangle, ...filter },
  { op: "cells", collider: "lift/0", at: [0, 0], angle: 1, polyline: triangle, ...filter },
  { op: "nearest", at: [0, 0], within: 1, count: 2, ...filter },
  { op: "visible", at: [0, 0], within: 9, toward: 1, spread: 90, ...filter, exclude: ["hero", "lift"] },
  { op: "free_spot", at: [0, 0], within: 9, angle: 1, circle: 1, ...filter },
  { op: "covered", at: [0, 0], angle: 1, circle: 1, ...filter },
  { op: "contact", a: "hero/0", b: "lift/0" },
  { op: "draw", to: "a.svg", camera: [0, 0], size: [9, 9], zoom: 1, contacts: true, layers: [0] },
  { op: "save", file: "world.bin" },
  { op: "restore", file: "world.bin" },
  { op: "restore", name: "start" },
  { op: "hash" },
  { op: "hash", tags: false },
];

/** The value with one part left out, added, or swapped for one of another type. */
function* damaged(value) {
  const type = (of) => (Array.isArray(of) ? "list" : typeof of);
  // The word is the name of an actor, since only the command can know whether a name is in use.
  yield* [null, true, 3, "lift", [[[]]], { what: 1 }].filter((other) => other === null || type(other) !== type(value));
  if (typeof value !== "object" || value === null) return;
  for (const [key, part] of Object.entries(value)) {
    const rest = Object.entries(value).filter(([own]) => own !== key);
    yield Array.isArray(value) ? rest.map(([, item]) => item) : Object.fromEntries(rest);
    for (const other of damaged(part)) yield Object.assign(structuredClone(value), { [key]: other });
  }
  if (!Array.isArray(value)) yield { ...value, extra: 1 };
}

/** Steps whose values all have the right type, but which no world would take. */
const senseless = [
  { op: "set", collider: "hero/0", circle: 1, rect: [1, 1] },
  { op: "set", collider: "hero/0", tiles: { size: [8, 8], rows: [], legend: { ".": { circle: 1 } } } },
  { op: "set", collider: "hero/0", tiles: { size: [8, 8], rows: [], legend: { " ": { circle: 1 } } } },
  { op: "set", collider: "hero/0", tiles: { size: [8, 8], rows: [], columns: 2 ** 28 + 1 } },
  { op: "move_all", moves: [{ actor: "hero", by: [1, 1], preview: true }] },
  { op: "move", actor: "hero", by: [1, 1], up: [0, 0] },
  { op: "resize", collider: "hero/0", circle: 1, keep: [0, 0] },
  { op: "push_out", actor: "hero", along: [0, 0] },
  { op: "push_out", actor: "hero", along: [2e9, 0] },
  { op: "push_out", actor: "hero", limit: 2e9 },
  { op: "turn", actor: "hero", by: 36001 },
  { op: "turn_platform", actor: "lift", by: -36001 },
  { op: "place", actor: "hero", angle: -1e39 },
  { op: "tick", expect_within: 1e39 },
  { op: "set_tag", actor: "hero", tag: 1e20 },
  { op: "set_tile", collider: "lift/0", cell: [2 ** 32, 0], to: "#" },
  { op: "nearest", at: [0, 0], count: 2 ** 32 },
  { op: "draw", to: ".png" },
  { op: "load", file: "a.tmx", scale: 2e9 },
];

test("a damaged step is refused by the command just when the schema refuses it", () => {
  const isStep = (step) => step?.op !== undefined;
  // Only the command can know that a row uses a character which the legend has lost.
  const keepsLegend = (step) => !JSON.stringify(step).includes('"#/"') || JSON.stringify(step).includes('"/":');
  const damagedSamples = samples.flatMap((sample) => [...damaged(sample)]);
  const steps = [...samples, ...senseless, ...damagedSamples].filter(isStep).filter(keepsLegend);
  const { stdout } = hitwell(["run", "-", "--json", "--keep-going"], steps.flatMap((step) => [...setting, step]));
  const replies = stdout.trim().split("\n").filter((_, index) => (index + 1) % (setting.length + 1) === 0);
  assert.equal(replies.length, steps.length);
  assert.ok(samples.every((sample) => isValid(sample)));
  const disputes = steps.flatMap((step, index) =>
    isValid(step) === "error" in JSON.parse(replies[index]) ? [`${JSON.stringify(step)} ${replies[index]}`] : []);
  assert.deepEqual(disputes, []);
});

test("the manual lists every step, and its example holds", () => {
  const manual = readFileSync(new URL("../../docs/scenes.md", import.meta.url), "utf8");
  const listed = manual.match(/^\|[^|]*/gm).join("");
  const ops = Object.values(schema.$defs).flatMap((part) => part.properties?.op?.const ?? []);
  assert.deepEqual(ops.filter((op) => !listed.includes(`\`${op}\``)), []);
  const example = manual.match(/^\{"op".*/gm).map((line) => JSON.parse(line));
  assert.match(hitwell(["run", "-", "--quiet"], example).stdout, /expectations held/);
});
