// Where in the scene we are: playing, scrubbing, stepping and jumping.

import { byId, cleared, colour } from "./dom.js";
import { countUpTo } from "./history.js";

/** @import { Film } from "./film.js" */

/** A scene of fewer frames than this plays slowly, unless told otherwise. */
const FEW_FRAMES = 60;

export class Timeline {
  step = 0;
  #slider = byId("scrub", HTMLInputElement);
  #speed = byId("speed", HTMLSelectElement);
  /**
   * While playing: the frame reached, with its fraction, and when that was.
   * @type {{frame: number, time: number} | undefined}
   */
  #playing;

  /**
   * @param {Film} film
   * @param {() => void} onChange
   */
  constructor(film, onChange) {
    this.film = film;
    this.onChange = onChange;
    this.step = film.frames[0];
    this.#slider.max = `${film.frames.length - 1}`;
    this.#slider.addEventListener("input", () => this.go(film.frames[this.#slider.valueAsNumber]));
    this.#speed.value = film.frames.length < FEW_FRAMES ? "2" : "60";
    const marks = byId("marks", HTMLCanvasElement);
    new ResizeObserver(() => this.#paintMarks(marks)).observe(marks);
  }

  /**
   * Pauses, and goes to a step if there is one.
   * @param {number | undefined} step
   */
  go(step) {
    this.#playing = undefined;
    if (step !== undefined && this.film.steps[step]) this.step = step;
    this.onChange();
  }

  /**
   * Goes to the next or the previous of some steps.
   * @param {number[]} steps
   * @param {1 | -1} way
   */
  jump(steps, way) {
    this.go(way > 0 ? steps[countUpTo(steps, this.step)] : steps[countUpTo(steps, this.step - 1) - 1]);
  }

  /**
   * The same, round the ends if need be.
   * @param {number[]} steps
   * @param {1 | -1} way
   */
  cycle(steps, way) {
    const before = this.step;
    this.jump(steps, way);
    if (this.step === before) this.go(steps.at(way > 0 ? 0 : -1));
  }

  isPlaying() {
    return this.#playing !== undefined;
  }

  togglePlay() {
    const { frames } = this.film;
    if (this.#playing) return this.go(this.step);
    if (this.step === frames.at(-1)) this.step = frames[0];
    this.#playing = { frame: this.film.frameOf(this.step), time: performance.now() };
    this.onChange();
  }

  /** Moves on by the time that has passed. */
  advance() {
    if (!this.#playing) return;
    const [{ frames }, time] = [this.film, performance.now()];
    // A page that was hidden or held up carries on from where it was.
    const frame = this.#playing.frame + Math.min((time - this.#playing.time) / 1000, 0.25) * Number(this.#speed.value);
    this.step = frames[Math.min(Math.floor(frame), frames.length - 1)];
    this.#playing = frame < frames.length - 1 ? { frame, time } : undefined;
  }

  show() {
    const { steps, marks: { ticks } } = this.film;
    const done = countUpTo(ticks, this.step);
    const tick = ticks[done - 1] === this.step ? `Tick ${done}` : done > 0 ? `After tick ${done}` : "Before tick 1";
    const place = `step ${this.step + 1} of ${steps.length}`;
    byId("where", HTMLElement).textContent = ticks.length > 0 ? `${tick} of ${ticks.length} · ${place}` : place;
    byId("play", HTMLButtonElement).ariaPressed = `${this.isPlaying()}`;
    this.#slider.valueAsNumber = this.film.frameOf(this.step);
    this.#slider.ariaValueText = ticks.length > 0 ? tick : place;
  }

  /** @param {HTMLCanvasElement} canvas */
  #paintMarks(canvas) {
    const [context, { frames, marks }] = [cleared(canvas), this.film];
    const scale = (canvas.clientWidth - 2) / Math.max(1, frames.length - 1);
    /** @type {[number[], string, number][]} */
    const kinds = [[marks.events, "event", 5], [marks.problems, "problem", canvas.clientHeight]];
    for (const [steps, ink, height] of kinds) {
      context.fillStyle = colour(ink);
      for (const x of new Set(steps.map((step) => Math.round(this.film.frameOf(step) * scale)))) {
        context.fillRect(x, canvas.clientHeight - height, 2, height);
      }
    }
  }
}
