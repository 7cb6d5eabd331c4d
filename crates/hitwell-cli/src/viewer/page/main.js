// Reads the page's data, and wires the controls to it.

import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { Film } from "./film.js";
import { MOUSE_REACH, listenToGestures } from "./gestures.js";
import { showChoice, showStep } from "./inspector.js";
import { bind } from "./keys.js";
import { List } from "./list.js";
import { paint } from "./paint.js";
import { pick, see } from "./picking.js";
import { movedBox } from "./shapes.js";
import { Timeline } from "./timeline.js";
import { boxOfTrails } from "./trails.js";

/** @import { Choice } from "./film.js" */
/** @import { Row } from "./list.js" */
/** @import { Data, Point } from "./types.js" */

const PAN_PIXELS = 24;

/** @type {Data} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);
document.title = `${data.title} – hitwell`;
byId("title", HTMLElement).textContent = data.title;
byId("summary", HTMLElement).textContent = data.summary;
if (data.is_cut_short) {
  const text = `Line ${data.steps.at(-1)?.line} was refused, so no step after it was run. To go on, use --keep-going.`;
  Object.assign(byId("cut-short", HTMLElement), { hidden: false, textContent: text });
}

const film = new Film(data.steps.length > 0 ? data.steps : [{ line: 1, text: "The scene has no steps." }]);
const camera = new Camera(byId("world", HTMLCanvasElement));
const timeline = new Timeline(film, redraw);
const list = new List(film, openRow);
const [follow, fold] = [byId("follow", HTMLInputElement), byId("fold", HTMLButtonElement)];

/** @type {Choice | undefined} */
let chosen;
/** What the panels and the camera were last set for. @type {{step: number, world: number, chosen?: Choice}} */
let shown = { step: -1, world: -1 };
let [isRedrawDue, mustRevealChoice] = [false, false];

function redraw() {
  if (!isRedrawDue) requestAnimationFrame(draw);
  isRedrawDue = true;
}

function draw() {
  isRedrawDue = false;
  const wasPlaying = timeline.isPlaying();
  timeline.advance();
  if (timeline.isPlaying()) redraw();
  const { step } = timeline;
  const [world] = film.worldAround(step);
  if (step !== shown.step) showStep(film.steps[step]);
  if (step !== shown.step || chosen !== shown.chosen) {
    showChoice(chosen, step, (collider) => choose({ collider }));
    list.show(step);
  }
  timeline.show();
  camera.isYUp = film.isYUp.at(step) ?? false;
  if (world !== shown.world) camera.fit(film.bounds(step));
  aim(step, wasPlaying);
  paint(film, camera, step, chosen);
  shown = { step, world, chosen };
}

/**
 * Keeps the followed actor in the middle, or else brings into view what has just been asked for.
 * @param {number} step
 * @param {boolean} isPlaying
 */
function aim(step, isPlaying) {
  const [placed, { trails }, isNewStep] = [chosen?.collider.at(step), film.steps[step], step !== shown.step];
  if (isNewStep) camera.comeBack();
  if (follow.checked) {
    if (placed) camera.follow([placed.pose[0], placed.pose[1]]);
  } else if (mustRevealChoice && placed) {
    camera.reveal(movedBox(placed.shape.bounds(camera.isYUp), placed.frame));
  } else if (isNewStep && trails && !isPlaying) {
    camera.reveal(boxOfTrails(trails, camera.isYUp));
  }
  mustRevealChoice = false;
}

/**
 * @param {Choice | undefined} choice
 * @param {boolean} [opensCard]
 */
function choose(choice, opensCard = true) {
  if (choice?.collider.actor !== chosen?.collider.actor) follow.checked = false;
  chosen = choice;
  fold.ariaExpanded = `${opensCard}`;
  redraw();
}

/**
 * Goes on to the next or the previous of some choices, so that a second click reaches what is beneath.
 * @param {Choice[]} choices
 * @param {1 | -1} way
 */
function chooseAmong(choices, way) {
  const index = choices.findIndex(({ collider, cell }) =>
    collider === chosen?.collider && (!cell || `${cell}` === `${chosen.cell}`));
  const first = way > 0 ? 0 : -1;
  choose(choices.at(index < 0 ? first : (index + way) % choices.length));
}

/** @param {Row} row */
function openRow({ step, colliders = [] }) {
  timeline.go(step);
  const sides = colliders.flatMap((name) => film.colliders.get(name)?.at(step)?.collider ?? []);
  const collider = sides.find(({ actor }) => actor.looks.at(step)?.kind === "mobile") ?? sides[0];
  if (!collider || follow.checked) return;
  // On a phone, the open card would take the place of the list that is being read.
  choose({ collider }, !getComputedStyle(fold).getPropertyValue("--is-compact"));
  mustRevealChoice = true;
}

/** @type {(from: Point, to: Point) => void} */
function pan(from, to) {
  follow.checked = false;
  camera.shift(1, from, to);
  redraw();
}

function fitAll() {
  const { trails } = film.steps[timeline.step];
  follow.checked = false;
  camera.fit(film.bounds(timeline.step));
  if (trails) camera.reveal(boxOfTrails(trails, camera.isYUp));
}

/** @type {(pixel: Point, reach: number) => void} */
const inspect = (pixel, reach) => chooseAmong(pick(film, camera, timeline.step, pixel, reach), 1);
const inView = () => see(film, camera, timeline.step, camera.screen()).map(({ collider }) => ({ collider }));

bind([
  [" ", "play", () => timeline.togglePlay()],
  ["ArrowLeft", "back", () => timeline.jump(film.frames, -1)],
  ["ArrowRight", "forward", () => timeline.jump(film.frames, 1)],
  ["ArrowUp", "", () => timeline.go(timeline.step - 1)],
  ["ArrowDown", "", () => timeline.go(timeline.step + 1)],
  ["Home", "", () => timeline.go(film.frames[0])],
  ["End", "", () => timeline.go(film.frames.at(-1))],
  ["e", "next-event", () => timeline.cycle(list.tabs.events.steps, 1)],
  ["Shift e", "", () => timeline.cycle(list.tabs.events.steps, -1)],
  ["p", "next-problem", () => timeline.cycle(list.tabs.problems.steps, 1)],
  ["Shift p", "", () => timeline.cycle(list.tabs.problems.steps, -1)],
  ["c", "", () => chooseAmong(inView(), 1)],
  ["Shift c", "", () => chooseAmong(inView(), -1)],
  ["Enter", "", () => inspect(camera.middle(), MOUSE_REACH)],
  ["Escape", "unchoose", () => choose(undefined)],
  ["Shift ArrowLeft", "", () => pan([0, 0], [PAN_PIXELS, 0])],
  ["Shift ArrowRight", "", () => pan([PAN_PIXELS, 0], [0, 0])],
  ["Shift ArrowUp", "", () => pan([0, 0], [0, PAN_PIXELS])],
  ["Shift ArrowDown", "", () => pan([0, PAN_PIXELS], [0, 0])],
  ["f", "fit", fitAll],
  ["+", "zoom-in", () => camera.shift(1.5)],
  ["=", "", () => camera.shift(1.5)],
  ["-", "zoom-out", () => camera.shift(1 / 1.5)],
], redraw);
byId("next-event", HTMLButtonElement).disabled = film.marks.events.length === 0;
byId("next-problem", HTMLButtonElement).disabled = film.marks.problems.length === 0;
follow.addEventListener("change", redraw);
fold.addEventListener("click", () => (fold.ariaExpanded = `${fold.ariaExpanded !== "true"}`));

listenToGestures(camera.canvas, {
  dragged: pan,
  clicked: inspect,
  zoomed(factor, about) {
    camera.shift(factor, about);
    redraw();
  },
  hovered(pixel) {
    const digits = Math.min(Math.max(Math.ceil(Math.log10(camera.zoom)), 0), 8);
    // Rounding first keeps -0.01 from reading "-0.0".
    const rounded = camera.toWorld(pixel).map((part) => Number(part.toFixed(digits)));
    byId("pointer", HTMLElement).textContent = rounded.map((part) => part.toFixed(digits)).join(", ");
  },
});
new ResizeObserver(() => {
  camera.refit();
  redraw();
}).observe(camera.canvas);
