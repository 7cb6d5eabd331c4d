// Which part of the world is on screen, and the gestures that change it.

/** @import { Box, Frame, Point } from "./types.js" */

const ZOOM_RANGE = [1e-7, 1e6];
/** A press that moves fewer pixels than this is a click. */
const CLICK_PIXELS = 4;
const FIT_SHARE = 0.84;

export class Camera {
  /** @type {Point} */
  at = [0, 0];
  zoom = 1;
  isYUp = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** @returns {Box} */
  screen() {
    return [0, 0, this.canvas.clientWidth, this.canvas.clientHeight];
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
  fit([left, low, right, high]) {
    this.at = [(left + right) / 2, (low + high) / 2];
    const zoom = Math.min(this.canvas.clientWidth / (right - left), this.canvas.clientHeight / (high - low));
    this.#setZoom(Number.isFinite(zoom) ? zoom * FIT_SHARE : 1);
  }

  /**
   * Zooms, and brings what was at the pixel `from` to the pixel `to`.
   * @param {number} factor
   * @param {Point} [from]
   * @param {Point} [to]
   */
  shift(factor, from = [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2], to = from) {
    const held = this.toWorld(from);
    this.#setZoom(this.zoom * factor);
    const now = this.toWorld(to);
    this.at = [this.at[0] + held[0] - now[0], this.at[1] + held[1] - now[1]];
  }

  /**
   * Drag to pan; scroll or pinch to zoom.
   * @param {{moved: () => void, clicked: (pixel: Point) => void, hovered: (pixel: Point) => void}} on
   */
  listen(on) {
    /** @type {Map<number, Point>} */
    const pointers = new Map();
    let travel = 0;
    /** @type {(event: MouseEvent) => Point} */
    const pixel = (event) => [event.offsetX, event.offsetY];
    /** @type {(a: Point, b: Point) => number} */
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

    this.canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.canvas.setPointerCapture(event.pointerId);
      travel = pointers.size > 0 ? Infinity : 0;
      pointers.set(event.pointerId, pixel(event));
    });
    this.canvas.addEventListener("pointermove", (event) => {
      const [from, to] = [pointers.get(event.pointerId), pixel(event)];
      on.hovered(to);
      if (!from) return;
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) this.shift((distance(to, other) + 1) / (distance(from, other) + 1), other);
      else this.shift(1, from, to);
      travel += distance(from, to);
      pointers.set(event.pointerId, to);
      on.moved();
    });
    this.canvas.addEventListener("pointerup", (event) => {
      if (pointers.delete(event.pointerId) && travel < CLICK_PIXELS) on.clicked(pixel(event));
    });
    this.canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    const scroll = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      this.shift(2 ** (-event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 400 : 12)), pixel(event));
      on.moved();
    };
    this.canvas.addEventListener("wheel", scroll, { passive: false });
  }

  /** @param {number} zoom */
  #setZoom(zoom) {
    this.zoom = Math.min(Math.max(zoom, ZOOM_RANGE[0]), ZOOM_RANGE[1]);
  }
}
