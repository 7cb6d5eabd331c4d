// Tells a drag, a pinch, a scroll and a click on the world apart.

/** @import { Point } from "./types.js" */

/** How far a press may stray and still be a click, and how near that must be to an outline, in pixels. */
export const MOUSE_REACH = 5;
const FINGER_REACH = 12;

/**
 * @param {HTMLElement} canvas
 * @param {object} on
 * @param {(from: Point, to: Point) => void} on.dragged
 * @param {(factor: number, about: Point) => void} on.zoomed
 * @param {(pixel: Point, reach: number) => void} on.clicked
 * @param {(pixel: Point) => void} on.hovered
 */
export function listenToGestures(canvas, on) {
  /** Where each pointer that is down last had an effect. @type {Map<number, Point>} */
  const pointers = new Map();
  /** The press that may yet be a click. @type {{at: Point, reach: number} | undefined} */
  let press;
  /** @type {(event: MouseEvent) => Point} */
  const pixel = (event) => [event.offsetX, event.offsetY];
  /** @type {(a: Point, b: Point) => number} */
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    const reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
    press = pointers.size > 0 ? undefined : { at: pixel(event), reach };
    pointers.set(event.pointerId, pixel(event));
    on.hovered(pixel(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pixel(event)];
    on.hovered(to);
    if (!from || (press && distance(from, to) < press.reach)) return;
    press = undefined;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) on.zoomed((distance(to, other) + 1) / (distance(from, other) + 1), other);
    else on.dragged(from, to);
    pointers.set(event.pointerId, to);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(end, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener("click", () => press && on.clicked(press.at, press.reach));
  const scroll = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    on.zoomed(2 ** (-event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 400 : 12)), pixel(event));
  };
  canvas.addEventListener("wheel", scroll, { passive: false });
}
