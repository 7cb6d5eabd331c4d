// Draws the world after one step, and finds what is under a pixel.

import { cleared, colour } from "./dom.js";
import { Grid } from "./grid.js";
import { movedBox } from "./shapes.js";

/** @import { Box, Frame, Point, Trail } from "./types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Collider, Film, Placed } from "./film.js" */

const [SOLID, SENSOR, ONE_WAY, OVERLAPPING, PATH, HIT, TEXT, FAINT, RULE] =
  ["solid", "sensor", "one-way", "overlapping", "path", "hit", "text", "faint", "rule"].map(colour);
/** With more colliders than this on screen, only the chosen one is named. */
const MOST_LABELS = 30;
const LABEL_LENGTH = 32;
/** How near a click must be to an outline, and how long a normal is drawn, in pixels. */
const PICK_PIXELS = 5;
const NORMAL_PIXELS = 22;
/** A shape smaller than this on screen is drawn as a dot. */
const DOT_PIXELS = 3;

/** @typedef {Placed & {box: Box, toScreen: Frame}} Seen A collider on screen, with its bounds in pixels. */

/**
 * @param {Film} film
 * @param {Camera} camera
 * @param {number} step
 * @param {Collider | undefined} chosen
 */
export function paint(film, camera, step, chosen) {
  const context = cleared(camera.canvas);
  Object.assign(context, { lineJoin: "round", lineCap: "round", font: "12px system-ui, sans-serif" });
  paintRules(context, camera);
  const seen = see(film, camera, step, camera.screen());
  for (const each of seen) paintCollider(context, camera, step, each, each.collider === chosen);

  const view = camera.frame();
  for (let index = (film.frames[film.frameOf(step) - 1] ?? -1) + 1; index <= step; index++) {
    const { trail } = film.steps[index];
    if (trail) paintTrail(context, view, trail, index === step);
  }
  const named = seen.filter(({ collider }) => seen.length <= MOST_LABELS || collider === chosen);
  paintLabels(context, named.sort((a, b) => Number(b.collider === chosen) - Number(a.collider === chosen)));
}

/**
 * The colliders under a pixel, smallest first.
 * @param {Film} film
 * @param {Camera} camera
 * @param {number} step
 * @param {Point} pixel
 */
export function pick(film, camera, step, [x, y]) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context) return [];
  context.lineWidth = (2 * PICK_PIXELS) / camera.zoom;
  /** @type {Box} */
  const near = [x - PICK_PIXELS, y - PICK_PIXELS, x + PICK_PIXELS, y + PICK_PIXELS];
  const extent = (/** @type {Seen} */ { box }) => box[2] - box[0] + box[3] - box[1];
  const isUnder = (/** @type {Seen} */ seen) => {
    const [ownX, ownY] = transformed([x, y], inverse(seen.toScreen));
    return isDot(seen.box) || pathsOf(seen, camera, step, near).some(({ area, edge }) =>
      (area && context.isPointInPath(area, ownX, ownY)) || context.isPointInStroke(edge, ownX, ownY));
  };
  const under = see(film, camera, step, near).filter(isUnder);
  return under.sort((a, b) => extent(a) - extent(b)).map(({ collider }) => collider);
}

/**
 * The colliders that are drawn, and whose bounds meet a part of the screen.
 * @param {Film} film
 * @param {Camera} camera
 * @param {number} step
 * @param {Box} part
 */
function see(film, camera, step, part) {
  const view = camera.frame();
  /** @type {Seen[]} */
  const seen = [];
  for (const placed of film.world(step)) {
    if (placed.looks.flags?.some((flag) => flag === "disabled" || flag === "hidden")) continue;
    const { a, b, c, d, e, f } = placed.frame;
    const toScreen =
      { a: a * view.a, b: b * view.d, c: c * view.a, d: d * view.d, e: e * view.a + view.e, f: f * view.d + view.f };
    const box = movedBox(placed.shape.bounds(camera.isYUp), toScreen);
    const meets = box[0] <= part[2] && box[2] >= part[0] && box[1] <= part[3] && box[3] >= part[1];
    if (meets) seen.push({ ...placed, box, toScreen });
  }
  return seen;
}

/**
 * @param {Seen} seen
 * @param {Camera} camera
 * @param {number} step
 * @param {Box} part Of the screen.
 */
function pathsOf({ shape, toScreen }, { zoom, isYUp }, step, part) {
  return shape.paths({ step, isYUp, zoom, box: movedBox(part, inverse(toScreen)) });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number} step
 * @param {Seen} seen
 * @param {boolean} isChosen
 */
function paintCollider(context, camera, step, seen, isChosen) {
  const { collider, looks, box, toScreen: { a, b, c, d, e, f } } = seen;
  const plain = looks.flags?.includes("sensor") ? SENSOR : looks.flags?.includes("one-way") ? ONE_WAY : SOLID;
  // A whole level would flash at every landing. What stands on it shows the overlap.
  const isLevel = seen.shape instanceof Grid && plain !== SENSOR;
  const ink = collider.overlapCount.at(step) && !isLevel ? OVERLAPPING : plain;
  if (isDot(box)) {
    dot(context, [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2], isChosen ? 4 : 2, ink);
    return;
  }
  context.save();
  context.transform(a, b, c, d, e, f);
  context.lineWidth = (isChosen ? 2.5 : 1.5) / camera.zoom;
  for (const { area, edge, isOneWay } of pathsOf(seen, camera, step, camera.screen())) {
    // The inside keeps its kind's colour, so that an overlapping sensor still reads as one.
    context.fillStyle = isOneWay && plain === SOLID ? ONE_WAY : plain;
    context.strokeStyle = isOneWay && plain === SOLID ? ONE_WAY : ink;
    context.globalAlpha = isChosen ? 0.3 : 0.14;
    if (area) context.fill(area);
    context.globalAlpha = 1;
    context.stroke(edge);
  }
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} view
 * @param {Trail} trail
 * @param {boolean} isCurrent
 */
function paintTrail(context, view, { path, by, hits }, isCurrent) {
  const points = path.map((point) => transformed(point, view));
  if (by) line(context, [points[0], transformed([path[0][0] + by[0], path[0][1] + by[1]], view)], 1, FAINT);
  line(context, points, isCurrent ? 2.5 : 1.5, PATH);
  dot(context, points[0], 2.5, PATH);
  const [from, to] = points.slice(-2);
  if (to && Math.hypot(to[0] - from[0], to[1] - from[1]) > NORMAL_PIXELS / 2) arrowhead(context, from, to, PATH);
  for (const [point, [x, y]] of hits ?? []) {
    const at = transformed(point, view);
    /** @type {Point} */
    const tip = [at[0] + x * NORMAL_PIXELS, at[1] + y * Math.sign(view.d) * NORMAL_PIXELS];
    line(context, [at, tip], 1.5, HIT);
    arrowhead(context, at, tip, HIT);
    dot(context, at, 3.5, HIT);
  }
}

/**
 * Names each actor once, above its collider, where no earlier name is in the way.
 * @param {CanvasRenderingContext2D} context
 * @param {Seen[]} seen
 */
function paintLabels(context, seen) {
  /** @type {Box[]} */
  const taken = [];
  const named = new Set();
  context.fillStyle = TEXT;
  for (const { collider: { actor }, box } of seen) {
    const text = actor.name.length > LABEL_LENGTH ? `${actor.name.slice(0, LABEL_LENGTH)}…` : actor.name;
    const [x, y, width] = [Math.max(box[0], 4), Math.max(box[1] - 6, 14), context.measureText(text).width];
    const isFree = taken.every((other) => x > other[2] || x + width < other[0] || y - 12 > other[3] || y < other[1]);
    if (!isFree || named.has(actor)) continue;
    named.add(actor);
    taken.push([x, y - 12, x + width, y]);
    context.fillText(text, x, y);
  }
}

/**
 * Faint lines at round coordinates.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
function paintRules(context, camera) {
  const [view, size] = [camera.frame(), [camera.canvas.clientWidth, camera.canvas.clientHeight]];
  const box = movedBox(camera.screen(), inverse(view));
  const decade = 10 ** Math.floor(Math.log10(80 / camera.zoom));
  const gap = decade * ([1, 2, 5].find((times) => times * decade * camera.zoom >= 80) ?? 10);
  context.fillStyle = FAINT;
  for (const axis of [0, 1]) {
    for (let count = 0; count < size[axis] / 80 + 1; count++) {
      const value = Number(((Math.ceil(box[axis] / gap) + count) * gap).toPrecision(14));
      const at = Math.round(transformed([value, value], view)[axis]) + 0.5;
      line(context, axis === 0 ? [[at, 0], [at, size[1]]] : [[0, at], [size[0], at]], 1, RULE);
      if (axis === 0) context.fillText(String(value), at + 4, size[1] - 6);
      else if (at < size[1] - 20) context.fillText(String(value), 4, at - 4);
    }
  }
}

/** @param {Box} box */
function isDot(box) {
  return box[2] - box[0] < DOT_PIXELS && box[3] - box[1] < DOT_PIXELS;
}

/** @type {(context: CanvasRenderingContext2D, points: Point[], width: number, ink: string) => void} */
function line(context, points, width, ink) {
  context.lineWidth = width;
  context.strokeStyle = ink;
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.stroke();
}

/** @type {(context: CanvasRenderingContext2D, at: Point, radius: number, ink: string) => void} */
function dot(context, [x, y], radius, ink) {
  context.fillStyle = ink;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** @type {(context: CanvasRenderingContext2D, from: Point, to: Point, ink: string) => void} */
function arrowhead(context, from, to, ink) {
  const back = Math.atan2(from[1] - to[1], from[0] - to[0]);
  /** @type {(turn: number) => Point} */
  const barb = (turn) => [to[0] + 7 * Math.cos(back + turn), to[1] + 7 * Math.sin(back + turn)];
  line(context, [barb(-0.5), to, barb(0.5)], 1.5, ink);
}

/** @type {(point: Point, by: Frame) => Point} */
function transformed([x, y], { a, b, c, d, e, f }) {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** @type {(frame: Frame) => Frame} */
function inverse({ a, b, c, d, e, f }) {
  const area = a * d - b * c;
  return { a: d / area, b: -b / area, c: -c / area, d: a / area, e: (c * f - d * e) / area, f: (b * e - a * f) / area };
}
