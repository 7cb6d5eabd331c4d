// Reads the page's data, and wires the controls to it.

import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { Film } from "./film.js";
import { showCollider, showStep } from "./inspector.js";
import { List } from "./list.js";
import { paint, pick } from "./paint.js";
import { Timeline } from "./timeline.js";

/** @import { Collider } from "./film.js" */
/** @import { Data } from "./types.js" */

/** @type {Data} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);
document.title = `${data.title} – hitwell`;
byId("title", HTMLElement).textContent = data.title;
byId("summary", HTMLElement).textContent = data.summary;

const film = new Film(data.steps.length > 0 ? data.steps : [{ line: 1, text: "The scene has no steps." }]);
const camera = new Camera(byId("world", HTMLCanvasElement));
const timeline = new Timeline(film, redraw);
const follow = byId("follow", HTMLInputElement);
const list = new List(film, ({ step, collider }) => {
  timeline.go(step);
  if (collider !== undefined) choose(film.colliders.get(collider));
});

/** @type {Collider | undefined} */
let chosen;
/** What the panels and the camera were last set for. @type {{step: number, world: number, chosen?: Collider}} */
let shown = { step: -1, world: -1 };
let isRedrawDue = false;

function redraw() {
  if (!isRedrawDue) requestAnimationFrame(draw);
  isRedrawDue = true;
}

function draw() {
  isRedrawDue = false;
  if (timeline.advance()) redraw();
  const { step } = timeline;
  const [world] = film.worldAround(step);
  camera.isYUp = film.isYUp.at(step) ?? false;
  if (world !== shown.world) camera.fit(film.bounds(step));
  const followed = follow.checked && chosen?.at(step)?.pose;
  if (followed) camera.at = [followed[0], followed[1]];
  paint(film, camera, step, chosen);
  timeline.show();
  if (step !== shown.step || chosen !== shown.chosen) {
    showStep(film.steps[step]);
    showCollider(chosen, step, choose);
    list.show(step);
  }
  shown = { step, world, chosen };
}

/** @param {Collider | undefined} collider */
function choose(collider) {
  chosen = collider;
  redraw();
}

/**
 * Goes to the next or previous marked step, round the ends if need be.
 * @param {number[]} steps
 * @param {1 | -1} way
 */
function cycle(steps, way) {
  const before = timeline.step;
  timeline.jump(steps, way);
  if (timeline.step === before) timeline.go(steps.at(way > 0 ? 0 : -1));
}

/**
 * Each action's key, the button that does the same if there is one, and what they do.
 * @type {[string, string, () => void][]}
 */
const actions = [
  [" ", "play", () => timeline.togglePlay()],
  ["ArrowLeft", "back", () => timeline.jump(film.frames, -1)],
  ["ArrowRight", "forward", () => timeline.jump(film.frames, 1)],
  ["ArrowUp", "", () => timeline.go(timeline.step - 1)],
  ["ArrowDown", "", () => timeline.go(timeline.step + 1)],
  ["Home", "", () => timeline.go(film.frames[0])],
  ["End", "", () => timeline.go(film.frames.at(-1))],
  ["e", "next-event", () => cycle(film.marks.events, 1)],
  ["E", "", () => cycle(film.marks.events, -1)],
  ["p", "next-problem", () => cycle(film.marks.problems, 1)],
  ["P", "", () => cycle(film.marks.problems, -1)],
  ["f", "fit", () => camera.fit(film.bounds(timeline.step))],
  ["+", "zoom-in", () => camera.shift(1.5)],
  ["-", "zoom-out", () => camera.shift(1 / 1.5)],
  ["Escape", "unchoose", () => choose(undefined)],
];

for (const [, id, act] of actions.filter(([, id]) => id)) {
  byId(id, HTMLButtonElement).addEventListener("click", () => {
    act();
    redraw();
  });
}
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("select, [type=search]");
  const action = actions.find(([key]) => key === event.key);
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action[2]();
  redraw();
});
byId("next-event", HTMLButtonElement).disabled = film.marks.events.length === 0;
byId("next-problem", HTMLButtonElement).disabled = film.marks.problems.length === 0;
follow.addEventListener("change", redraw);

camera.listen({
  moved: redraw,
  clicked(pixel) {
    // Clicking again goes on to the next collider under the same pixel.
    const under = pick(film, camera, timeline.step, pixel);
    choose(under[(under.findIndex((collider) => collider === chosen) + 1) % under.length]);
  },
  hovered(pixel) {
    const digits = Math.min(Math.max(Math.ceil(Math.log10(camera.zoom)), 0), 8);
    // Rounding first keeps -0.01 from reading "-0.0".
    const rounded = camera.toWorld(pixel).map((part) => Number(part.toFixed(digits)));
    byId("pointer", HTMLElement).textContent = rounded.map((part) => part.toFixed(digits)).join(", ");
  },
});
new ResizeObserver(redraw).observe(camera.canvas);
