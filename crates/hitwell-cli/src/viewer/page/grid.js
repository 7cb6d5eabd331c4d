// A tile grid through time. Only the rows on screen are traced, and full cells that abut share one outline.

import { Track, entry } from "./history.js";
import { Figure } from "./shapes.js";

/** @import { Box, PlainShape, Point, RowRun, TilesShape } from "./types.js" */
/** @import { Paths } from "./shapes.js" */
/** @typedef {[start: number, end: number, code: number]} Run */
/** @typedef {{figure: Figure, offset: Point, isOneWay: boolean}} Tile */

/**
 * What is on screen, and when.
 * @typedef {object} Sight
 * @property {number} step
 * @property {boolean} isYUp
 * @property {Box} box In the shape's own coordinates.
 * @property {number} zoom
 */

const FULL = "#".charCodeAt(0);
/** In cells of fewer pixels than this, every tile is drawn as full. */
const DETAIL_PIXELS = 4;

export class Grid {
  /** @type {Map<number, Track<Run[]>>} */
  #rows = new Map();
  /** @type {Map<number, Tile[]>} */
  #legend = new Map();
  /** The codes of tiles that just fill their cell. */
  #full = new Set([FULL]);

  /** @param {TilesShape} shape */
  constructor(shape) {
    this.size = shape.size;
    this.cells = shape.cells;
    for (const { code, shape: own, offset, one_way: isOneWay } of shape.legend ?? []) {
      const count = entry(this.#legend, code, () => []).push({ figure: new Figure(own), offset, isOneWay });
      const fills = own.kind === "rect" && own.size.every((side, i) => side === this.size[i] && offset[i] === 0);
      if (fills && !isOneWay && count === 1) this.#full.add(code);
      else this.#full.delete(code);
    }
    for (const [row, ...run] of shape.runs ?? []) this.#row(row).values[0].push(run);
  }

  /**
   * @param {number} step
   * @param {Point} cell
   * @param {number} code
   */
  setTile(step, [column, row], code) {
    const track = this.#row(row);
    /** @type {Run[]} */
    const runs = [[column, column + 1, code]];
    for (const [start, end, old] of track.at(step) ?? []) {
      runs.push([start, Math.min(end, column), old], [Math.max(start, column + 1), end, old]);
    }
    const shown = runs.filter(([start, end, own]) => start < end && (this.#full.has(own) || this.#legend.has(own)));
    track.set(step, shown.sort((a, b) => a[0] - b[0]));
  }

  /**
   * @param {number} step
   * @param {number[]} rows
   * @param {RowRun[]} runs All that are now in those rows.
   */
  setRows(step, rows, runs) {
    for (const row of rows) this.#row(row).set(step, []);
    for (const [row, ...run] of runs) this.#row(row).at(step)?.push(run);
  }

  /**
   * What is in a cell just after a step, unless it is empty.
   * @param {number} step
   * @param {Point} cell
   */
  tileAt(step, [column, row]) {
    const code = this.#rows.get(row)?.at(step)?.find(([start, end]) => start <= column && column < end)?.[2];
    if (code === undefined) return undefined;
    /** @type {Tile} */
    const whole = { figure: new Figure({ kind: "rect", size: this.size }), offset: [0, 0], isOneWay: false };
    return { code, parts: this.#legend.get(code) ?? [whole] };
  }

  /**
   * The cell that a point is in and its neighbours, whose tiles may stick out into it. The nearest comes first.
   * @param {Point} point In the grid's own coordinates.
   * @param {boolean} isYUp
   */
  cellsAround([x, y], isYUp) {
    const [column, row] = [x / this.size[0], (isYUp ? -y : y) / this.size[1]];
    /** @type {Point[]} */
    const cells = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map(
      /** @returns {Point} */ (dy) => [Math.floor(column) + dx, Math.floor(row) + dy]));
    const distance = (/** @type {Point} */ cell) => Math.hypot(cell[0] + 0.5 - column, cell[1] + 0.5 - row);
    return cells.sort((a, b) => distance(a) - distance(b));
  }

  /**
   * The shapes in one cell.
   * @param {number} step
   * @param {Point} cell
   * @param {boolean} isYUp
   */
  cellPaths(step, cell, isYUp) {
    const paths = { area: new Path2D(), edge: new Path2D() };
    /** @type {Point} */
    const centre = [(cell[0] + 0.5) * this.size[0], (cell[1] + 0.5) * (isYUp ? -this.size[1] : this.size[1])];
    addTile(this.tileAt(step, cell)?.parts ?? [], centre, paths, paths);
    return paths;
  }

  /**
   * @param {boolean} isYUp
   * @returns {Box}
   */
  bounds(isYUp) {
    const [width, height] = [this.size[0] * this.cells[0], this.size[1] * this.cells[1]];
    return isYUp ? [0, -height, width, 0] : [0, 0, width, height];
  }

  describe() {
    return `tiles, ${this.cells.join(" × ")} cells of ${this.size.join(" × ")}`;
  }

  /**
   * @param {Sight} sight
   * @returns {Paths[]}
   */
  paths({ step, isYUp, box, zoom }) {
    const [width, height] = [this.size[0], isYUp ? -this.size[1] : this.size[1]];
    // A margin of one cell shows tiles that stick out of theirs.
    const within = (/** @type {number[]} */ ends, /** @type {number} */ count) =>
      [Math.max(0, Math.floor(Math.min(...ends)) - 1), Math.min(count, Math.ceil(Math.max(...ends)) + 1)];
    const [left, right] = within([box[0] / width, box[2] / width], this.cells[0]);
    const [top, bottom] = within([box[1] / height, box[3] / height], this.cells[1]);
    const hasDetail = Math.min(...this.size) * zoom >= DETAIL_PIXELS;
    const stride = Math.max(1, Math.floor(2 / (this.size[1] * zoom)));
    const smallestGap = 1 / (width * zoom);
    const [solid, oneWay] = [false, true].map((isOneWay) => ({ area: new Path2D(), edge: new Path2D(), isOneWay }));

    /** @type {number[]} */
    let above = [];
    for (let row = top; row < bottom + stride; row += stride) {
      /** The columns at which full stretches start and end. @type {number[]} */
      const ends = [];
      for (const [start, end, code] of (row < bottom && this.#rows.get(row)?.at(step)) || []) {
        const [from, to] = [Math.max(start, left), Math.min(end, right)];
        if (from >= to) continue;
        if (hasDetail && !this.#full.has(code)) {
          for (let column = from; column < to; column++) {
            addTile(this.#legend.get(code) ?? [], [(column + 0.5) * width, (row + 0.5) * height], solid, oneWay);
          }
        } else if (ends.length > 0 && from - ends[ends.length - 1] < smallestGap) {
          ends[ends.length - 1] = to;
        } else {
          ends.push(from, to);
        }
      }
      addStrip(solid, ends, above, width, row * height, stride * height);
      above = ends;
    }
    return [solid, oneWay];
  }

  /** @param {number} row */
  #row(row) {
    return entry(this.#rows, row, () => {
      /** @type {Track<Run[]>} */
      const track = new Track();
      track.set(-1, []);
      return track;
    });
  }
}

/**
 * @param {PlainShape | TilesShape} shape
 * @returns {Figure | Grid}
 */
export function drawable(shape) {
  return shape.kind === "tiles" ? new Grid(shape) : new Figure(shape);
}

/**
 * @param {Tile[]} parts
 * @param {Point} centre
 * @param {Paths} solid
 * @param {Paths} oneWay
 */
function addTile(parts, [x, y], solid, oneWay) {
  for (const { figure, offset, isOneWay } of parts) {
    const [into, [own], shift] = [isOneWay ? oneWay : solid, figure.paths(), { e: x + offset[0], f: y + offset[1] }];
    into.edge.addPath(own.edge, shift);
    if (own.area) into.area?.addPath(own.area, shift);
  }
}

/**
 * Adds one row's full stretches. Its top edge is drawn where just one of it and the row above is full.
 * @param {Paths} into
 * @param {number[]} ends
 * @param {number[]} above
 * @param {number} width
 * @param {number} y
 * @param {number} height
 */
function addStrip({ area, edge }, ends, above, width, y, height) {
  for (const [index, column] of ends.entries()) {
    edge.moveTo(column * width, y);
    edge.lineTo(column * width, y + height);
    if (index % 2 === 0) area?.rect(column * width, y, (ends[index + 1] - column) * width, height);
  }
  const turns = [...ends, ...above].sort((a, b) => a - b);
  for (let index = 0; index < turns.length; index += 2) {
    if (turns[index] === turns[index + 1]) continue;
    edge.moveTo(turns[index] * width, y);
    edge.lineTo(turns[index + 1] * width, y);
  }
}
