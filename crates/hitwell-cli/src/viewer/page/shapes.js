// Every shape but a grid, as a path in its own coordinates, and the transforms that place it.

/** @import { Box, Frame, PlainShape, Point } from "./types.js" */

const MOST_POINTS_TOLD = 4;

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

/** @type {(point: Point, by: Frame) => Point} */
export function transformed([x, y], { a, b, c, d, e, f }) {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** @type {(frame: Frame) => Frame} */
export function inverse({ a, b, c, d, e, f }) {
  const area = a * d - b * c;
  return { a: d / area, b: -b / area, c: -c / area, d: a / area, e: (c * f - d * e) / area, f: (b * e - a * f) / area };
}

/**
 * From a shape's coordinates to the world's.
 * @type {(at: Point, degrees: number) => Frame}
 */
export function frameAt([e, f], degrees) {
  const turn = ((degrees % 360) * Math.PI) / 180;
  return { a: Math.cos(turn), b: Math.sin(turn), c: -Math.sin(turn), d: Math.cos(turn), e, f };
}

/**
 * The two corners that `boxAround` needs of a box.
 * @type {(box: Box) => Point[]}
 */
export function cornersOf([left, low, right, high]) {
  return [[left, low], [right, high]];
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
    if (shape.points.length > MOST_POINTS_TOLD) return `${shape.kind}, ${shape.points.length} points`;
    return `${shape.kind}, ${shape.points.map((point) => `(${point.join(", ")})`).join(" ")}`;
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
