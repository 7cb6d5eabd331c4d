// Every shape but a grid, as a path in its own coordinates.

/** @import { Box, Frame, PlainShape, Point } from "./types.js" */

/**
 * What a shape adds itself to, to be drawn or picked.
 * @typedef {object} Paths
 * @property {Path2D} [area] What is inside.
 * @property {Path2D} edge
 * @property {boolean} [isOneWay]
 */

/**
 * @param {Point[]} points
 * @returns {Box}
 */
export function boxAround(points) {
  /** @type {Box} */
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], y);
    box[2] = Math.max(box[2], x);
    box[3] = Math.max(box[3], y);
  }
  return box;
}

/**
 * The bounds of a box after a transform.
 * @param {Box} box
 * @param {Frame} by
 */
export function movedBox([left, low, right, high], { a, b, c, d, e, f }) {
  const corners = [[left, low], [right, low], [right, high], [left, high]];
  return boxAround(corners.map(([x, y]) => [a * x + c * y + e, b * x + d * y + f]));
}

export class Figure {
  /** @type {Paths | undefined} */
  #paths;

  /** @param {PlainShape} shape */
  constructor(shape) {
    this.shape = shape;
    if ("points" in shape) {
      this.box = boxAround(shape.points);
    } else {
      const [x, y] = "size" in shape ? [shape.size[0] / 2, shape.size[1] / 2] : [shape.radius, shape.radius];
      this.box = boxAround([[-x, -y], [x, y]]);
    }
  }

  bounds() {
    return this.box;
  }

  describe() {
    const { shape } = this;
    if ("radius" in shape) return `circle, radius ${shape.radius}`;
    if ("size" in shape) return `${shape.kind}, ${shape.size.join(" × ")}`;
    return `${shape.kind}, ${shape.points.length} points`;
  }

  /** @returns {Paths[]} */
  paths() {
    this.#paths ??= this.#trace();
    return [this.#paths];
  }

  /** @returns {Paths} */
  #trace() {
    const { shape } = this;
    const edge = new Path2D();
    if ("points" in shape) {
      for (const [x, y] of shape.points) edge.lineTo(x, y);
      if (shape.kind !== "polygon") return { edge };
      edge.closePath();
    } else {
      const [left, low, right, high] = this.box;
      edge.roundRect(left, low, right - left, high - low, shape.kind === "rect" ? 0 : Math.min(right, high));
    }
    return { area: edge, edge };
  }
}
