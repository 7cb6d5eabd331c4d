// Finds the colliders on screen, and those under a pixel.

import { Grid } from "./grid.js";
import { inverse, movedBox, transformed } from "./shapes.js";

/** @import { Box, Frame, Point } from "./types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Choice, Film, Placed } from "./film.js" */
/** @import { Paths } from "./shapes.js" */
/** @typedef {Placed & {box: Box, toScreen: Frame}} Seen A collider on screen, with its bounds in pixels. */

/** A shape smaller than this on screen is drawn as a dot. */
const DOT_PIXELS = 3;

/**
 * The colliders within `reach` pixels of a pixel, smallest first, each with its cell there if it is a grid.
 * @param {Film} film
 * @param {Camera} camera
 * @param {number} step
 * @param {Point} pixel
 * @param {number} reach
 * @returns {Choice[]}
 */
export function pick(film, camera, step, [x, y], reach) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context) return [];
  context.lineWidth = (2 * reach) / camera.zoom;
  /** @type {Box} */
  const near = [x - reach, y - reach, x + reach, y + reach];
  const extent = (/** @type {Seen} */ { box }) => box[2] - box[0] + box[3] - box[1];
  return see(film, camera, step, near).sort((a, b) => extent(a) - extent(b)).flatMap((seen) => {
    const [{ collider, shape }, own] = [seen, transformed([x, y], inverse(seen.toScreen))];
    const isIn = (/** @type {Paths} */ { area }) => area !== undefined && context.isPointInPath(area, ...own);
    const isNear = (/** @type {Paths} */ paths) => isIn(paths) || context.isPointInStroke(paths.edge, ...own);
    if (!isDot(seen.box) && !pathsOf(seen, camera, step, near).some(isNear)) return [];
    if (!(shape instanceof Grid)) return [{ collider }];
    const cellThat = (/** @type {(paths: Paths) => boolean} */ test) =>
      shape.cellsAround(own, camera.isYUp).find((cell) => test(shape.cellPaths(step, cell, camera.isYUp)));
    return [{ collider, cell: cellThat(isIn) ?? cellThat(isNear) }];
  });
}

/**
 * The colliders that are drawn, and whose bounds meet a part of the screen.
 * @param {Film} film
 * @param {Camera} camera
 * @param {number} step
 * @param {Box} part
 */
export function see(film, camera, step, part) {
  const view = camera.frame();
  /** @type {Seen[]} */
  const seen = [];
  for (const placed of film.world(step)) {
    if (placed.looks.flags?.some((flag) => flag === "disabled" || flag === "hidden")) continue;
    const toScreen = onScreen(placed.frame, view);
    const box = movedBox(placed.shape.bounds(camera.isYUp), toScreen);
    const meets = box[0] <= part[2] && box[2] >= part[0] && box[1] <= part[3] && box[3] >= part[1];
    if (meets) seen.push({ ...placed, box, toScreen });
  }
  return seen;
}

/**
 * From a shape's own coordinates to CSS pixels, given the camera's frame.
 * @type {(toWorld: Frame, view: Frame) => Frame}
 */
export function onScreen({ a, b, c, d, e, f }, view) {
  return { a: a * view.a, b: b * view.d, c: c * view.a, d: d * view.d, e: e * view.a + view.e, f: f * view.d + view.f };
}

/**
 * @param {Pick<Seen, "shape" | "toScreen">} seen
 * @param {Camera} camera
 * @param {number} step
 * @param {Box} part Of the screen.
 */
export function pathsOf({ shape, toScreen }, { zoom, isYUp }, step, part) {
  return shape.paths({ step, isYUp, zoom, box: movedBox(part, inverse(toScreen)) });
}

/** @param {Box} box */
export function isDot(box) {
  return box[2] - box[0] < DOT_PIXELS && box[3] - box[1] < DOT_PIXELS;
}
