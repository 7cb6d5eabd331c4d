// The marks that everything is drawn with, in CSS pixels.

import { colour } from "./dom.js";

/** @import { Point } from "./types.js" */

const GROUND = colour("ground");

/** @type {(context: CanvasRenderingContext2D, points: Point[], width: number, ink: string) => void} */
export function line(context, points, width, ink) {
  context.lineWidth = width;
  context.strokeStyle = ink;
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.stroke();
}

/** @type {(context: CanvasRenderingContext2D, at: Point, radius: number, ink: string) => void} */
export function dot(context, [x, y], radius, ink) {
  context.fillStyle = ink;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** @type {(context: CanvasRenderingContext2D, from: Point, to: Point, ink: string) => void} */
export function arrowhead(context, from, to, ink) {
  const back = Math.atan2(from[1] - to[1], from[0] - to[0]);
  /** @type {(turn: number) => Point} */
  const barb = (turn) => [to[0] + 7 * Math.cos(back + turn), to[1] + 7 * Math.sin(back + turn)];
  line(context, [barb(-0.5), to, barb(0.5)], 1.5, ink);
}

/**
 * Text on a rim of the background, so that it reads the same over any shape.
 * @type {(context: CanvasRenderingContext2D, text: string, at: Point, ink: string) => void}
 */
export function lettering(context, text, [x, y], ink) {
  Object.assign(context, { lineWidth: 4, strokeStyle: GROUND, fillStyle: ink });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}
