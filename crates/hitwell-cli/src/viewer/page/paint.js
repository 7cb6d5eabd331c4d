// Draws the world after one step.

import { cleared, colour } from "./dom.js";
import { Grid } from "./grid.js";
import { dot, lettering, line } from "./pen.js";
import { isDot, pathsOf, see } from "./picking.js";
import { inverse, movedBox, transformed } from "./shapes.js";
import { paintTrail } from "./trails.js";

/** @import { Box } from "./types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Choice, Film } from "./film.js" */
/** @import { Seen } from "./picking.js" */

const [SOLID, SENSOR, ONE_WAY, OVERLAPPING, TEXT, HINT, RULE] =
  ["solid", "sensor", "one-way", "overlapping", "text", "hint", "rule"].map(colour);
/** With more colliders than this on screen, only the chosen one is named. */
const MOST_LABELS = 30;
const LABEL_LENGTH = 32;

/**
 * @param {Film} film
 * @param {Camera} camera
 * @param {number} step
 * @param {Choice | undefined} choice
 */
export function paint(film, camera, step, choice) {
  const [context, chosen] = [cleared(camera.canvas), choice?.collider];
  Object.assign(context, { lineJoin: "round", lineCap: "round", font: "12px system-ui, sans-serif" });
  paintRules(context, camera);
  const seen = see(film, camera, step, camera.screen());
  for (const each of seen) paintCollider(context, camera, step, each, each.collider === chosen ? choice : undefined);

  for (let index = (film.frames[film.frameOf(step) - 1] ?? -1) + 1; index <= step; index++) {
    for (const trail of film.steps[index].trails ?? []) paintTrail(context, camera, trail, index === step);
  }
  const named = seen.filter(({ collider }) => seen.length <= MOST_LABELS || collider === chosen);
  paintLabels(context, named.sort((a, b) => Number(b.collider === chosen) - Number(a.collider === chosen)));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number} step
 * @param {Seen} seen
 * @param {Choice | undefined} choice Given only if it is of this collider.
 */
function paintCollider(context, camera, step, seen, choice) {
  const isChosen = choice && !choice.cell;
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
  if (choice?.cell && seen.shape instanceof Grid) {
    const { area, edge } = seen.shape.cellPaths(step, choice.cell, camera.isYUp);
    Object.assign(context, { lineWidth: 2.5 / camera.zoom, strokeStyle: TEXT, fillStyle: TEXT });
    context.stroke(edge);
    context.globalAlpha = 0.3;
    context.fill(area);
  }
  context.restore();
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
  for (const { collider: { actor }, box } of seen) {
    const text = actor.name.length > LABEL_LENGTH ? `${actor.name.slice(0, LABEL_LENGTH)}…` : actor.name;
    const [x, y, width] = [Math.max(box[0], 4), Math.max(box[1] - 6, 14), context.measureText(text).width];
    const isFree = taken.every((other) => x > other[2] || x + width < other[0] || y - 12 > other[3] || y < other[1]);
    if (!isFree || named.has(actor)) continue;
    named.add(actor);
    taken.push([x, y - 12, x + width, y]);
    lettering(context, text, [x, y], TEXT);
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
  for (const axis of [0, 1]) {
    for (let count = 0; count < size[axis] / 80 + 1; count++) {
      const value = Number(((Math.ceil(box[axis] / gap) + count) * gap).toPrecision(14));
      const at = Math.round(transformed([value, value], view)[axis]) + 0.5;
      line(context, axis === 0 ? [[at, 0], [at, size[1]]] : [[0, at], [size[0], at]], 1, RULE);
      if (axis === 0) lettering(context, String(value), [at + 4, size[1] - 6], HINT);
      else if (at < size[1] - 20) lettering(context, String(value), [4, at - 4], HINT);
    }
  }
}
