// Which part of the world is on screen.

import { boxAround, cornersOf, inverse, movedBox } from "./shapes.js";

/** @import { Box, Frame, Point } from "./types.js" */

const ZOOM_RANGE = [1e-7, 1e6];
const FIT_SHARE = 0.84;

export class Camera {
  /** @type {Point} */
  at = [0, 0];
  zoom = 1;
  isYUp = false;
  /** What was last fitted, until the view is moved. @type {Box | undefined} */
  #fitted;
  /** The view before `reveal` zoomed out. @type {{at: Point, zoom: number, fitted: Box | undefined} | undefined} */
  #home;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** @returns {Box} */
  screen() {
    return [0, 0, this.canvas.clientWidth, this.canvas.clientHeight];
  }

  /** @returns {Point} */
  middle() {
    return [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
  }

  /**
   * From the world to CSS pixels.
   * @returns {Frame}
   */
  frame() {
    const [a, d] = [this.zoom, this.isYUp ? -this.zoom : this.zoom];
    const [e, f] = [this.canvas.clientWidth / 2 - this.at[0] * a, this.canvas.clientHeight / 2 - this.at[1] * d];
    return { a, b: 0, c: 0, d, e, f };
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toWorld([x, y]) {
    const { a, d, e, f } = this.frame();
    return [(x - e) / a, (y - f) / d];
  }

  /** @param {Box} box */
  fit(box) {
    this.#frameBox(box);
    [this.#fitted, this.#home] = [box, undefined];
  }

  /** After the canvas has changed size, fits again what was fitted, unless the view has been moved since. */
  refit() {
    if (this.#fitted) this.#frameBox(this.#fitted);
  }

  /** @param {Point} at */
  follow(at) {
    [this.at, this.#fitted] = [at, undefined];
  }

  /**
   * Brings a box into view. If that takes zooming out, as for a very long ray, it lasts only until `comeBack`.
   * @param {Box} box
   */
  reveal(box) {
    const view = movedBox(this.screen(), inverse(this.frame()));
    if ([0, 1].every((axis) => box[axis] >= view[axis] && box[axis + 2] <= view[axis + 2])) return;
    this.#home ??= { at: this.at, zoom: this.zoom, fitted: this.#fitted };
    const { zoom, fitted } = this.#home;
    // A view of everything stays one, so that the box is seen in its place.
    this.#frameBox(fitted ? boxAround([...cornersOf(fitted), ...cornersOf(box)]) : box);
    this.#fitted = undefined;
    if (this.zoom >= zoom) [this.zoom, this.#home] = [zoom, undefined];
  }

  comeBack() {
    if (this.#home) ({ at: this.at, zoom: this.zoom, fitted: this.#fitted } = this.#home);
    this.#home = undefined;
  }

  /**
   * Zooms, and brings what was at the pixel `from` to the pixel `to`.
   * @param {number} factor
   * @param {Point} [from]
   * @param {Point} [to]
   */
  shift(factor, from = this.middle(), to = from) {
    const held = this.toWorld(from);
    this.#setZoom(this.zoom * factor);
    const now = this.toWorld(to);
    this.at = [this.at[0] + held[0] - now[0], this.at[1] + held[1] - now[1]];
    this.#fitted = this.#home = undefined;
  }

  /** @param {Box} box */
  #frameBox([left, low, right, high]) {
    this.at = [(left + right) / 2, (low + high) / 2];
    const zoom = Math.min(this.canvas.clientWidth / (right - left), this.canvas.clientHeight / (high - low));
    this.#setZoom(Number.isFinite(zoom) ? zoom * FIT_SHARE : this.zoom);
  }

  /** @param {number} zoom */
  #setZoom(zoom) {
    this.zoom = Math.min(Math.max(zoom, ZOOM_RANGE[0]), ZOOM_RANGE[1]);
  }
}
