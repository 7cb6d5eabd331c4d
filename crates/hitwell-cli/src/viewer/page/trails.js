// Draws what a move, a turn or a query did.

import { colour } from "./dom.js";
import { drawable } from "./grid.js";
import { arrowhead, dot, line } from "./pen.js";
import { onScreen, pathsOf } from "./picking.js";
import { boxAround, cornersOf, frameAt, movedBox, transformed } from "./shapes.js";

/** @import { Point, Trail } from "./types.js" */
/** @import { Camera } from "./camera.js" */

const [PATH, HIT, FAINT] = ["path", "hit", "faint"].map(colour);
const NORMAL_PIXELS = 22;
/** A shorter path would be hidden by its arrowhead. */
const ARROW_PIXELS = 11;

/**
 * @param {Trail[]} trails
 * @param {boolean} isYUp
 */
export function boxOfTrails(trails, isYUp) {
  return boxAround(trails.flatMap((trail) => [
    ...trail.path,
    ...(trail.hits ?? []).map(([point]) => point),
    ...shapesOf(trail).flatMap(({ shape, frame }) => cornersOf(movedBox(shape.bounds(isYUp), frame))),
  ]));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Trail} trail
 * @param {boolean} isCurrent
 */
export function paintTrail(context, camera, trail, isCurrent) {
  const [view, width] = [camera.frame(), isCurrent ? 2.5 : 1.5];
  for (const { shape, frame } of shapesOf(trail)) {
    const toScreen = onScreen(frame, view);
    context.save();
    context.transform(toScreen.a, toScreen.b, toScreen.c, toScreen.d, toScreen.e, toScreen.f);
    Object.assign(context, { lineWidth: (width - 0.5) / camera.zoom, strokeStyle: PATH, fillStyle: PATH });
    for (const { area, edge } of pathsOf({ shape, toScreen }, camera, 0, camera.screen())) {
      context.globalAlpha = 1;
      context.stroke(edge);
      context.globalAlpha = 0.08;
      if (area) context.fill(area);
    }
    context.restore();
  }

  const [wanted, path] = [trail.wanted ?? [], trail.path].map((points) => points.map((at) => transformed(at, view)));
  line(context, wanted, 1, FAINT);
  line(context, path, width, PATH);
  dot(context, path[0], 2.5, PATH);
  const [end] = path.slice(-1);
  const before = path.filter(([x, y]) => Math.hypot(end[0] - x, end[1] - y) > ARROW_PIXELS).at(-1);
  if (before) arrowhead(context, before, end, PATH);
  for (const [point, [x, y]] of trail.hits ?? []) {
    const at = transformed(point, view);
    /** @type {Point} */
    const tip = [at[0] + x * NORMAL_PIXELS, at[1] + y * Math.sign(view.d) * NORMAL_PIXELS];
    line(context, [at, tip], 1.5, HIT);
    arrowhead(context, at, tip, HIT);
    dot(context, at, 3.5, HIT);
  }
}

/** @param {Trail} trail */
function shapesOf({ shape: data, places = [], angle = 0 }) {
  const shape = data && drawable(data);
  return shape ? places.map((at) => ({ shape, frame: frameAt(at, angle) })) : [];
}
