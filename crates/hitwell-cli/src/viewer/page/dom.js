// Finds and makes elements. Text only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Sizes a canvas to its place on the page and clears it. The context counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function cleared(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw");
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

const palette = getComputedStyle(document.documentElement);

/**
 * One of the style sheet's colours.
 * @param {string} name
 */
export function colour(name) {
  return palette.getPropertyValue(`--${name}`);
}
