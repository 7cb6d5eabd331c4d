// The list of steps, events or problems. Only the rows in sight exist, so its length costs nothing.

import { byId, make } from "./dom.js";
import { countUpTo } from "./history.js";

/** @import { Film } from "./film.js" */
/** @typedef {{step: number, text: string, kind: string, collider?: string}} Row */
/** @typedef {"steps" | "events" | "problems"} Tab */

const ROW_PIXELS = 24;
/** Browsers cannot scroll much farther. A longer list moves more than a pixel for each one scrolled. */
const MOST_PIXELS = 8e6;

export class List {
  #scroller = byId("list", HTMLElement);
  #window = byId("rows", HTMLElement);
  #filter = byId("filter", HTMLInputElement);
  /** @type {Tab} */
  #tab = "steps";
  /** @type {Row[]} */
  #rows = [];
  /** The step of each row. @type {number[]} */
  #steps = [];
  #step = -1;

  /**
   * @param {Film} film
   * @param {(row: Row) => void} onChoose
   */
  constructor(film, onChoose) {
    const { steps, marks } = film;
    this.film = film;
    /** @type {Record<Tab, Row[]>} */
    this.all = {
      steps: steps.map(({ text, problem, op }, step) => ({ step, text, kind: problem ? "problem" : `${op}` })),
      events: marks.events.flatMap((step) =>
        (steps[step].events ?? []).map(([kind, a, b]) => ({ step, text: `${kind} ${a} and ${b}`, kind, collider: a }))),
      problems: marks.problems.map((step) => ({ step, text: `${steps[step].problem}`, kind: "problem" })),
    };
    for (const tab of /** @type {Tab[]} */ (Object.keys(this.all))) {
      const button = byId(`tab-${tab}`, HTMLButtonElement);
      button.append(make("span", `count count-${this.all[tab].length > 0 ? tab : "none"}`, `${this.all[tab].length}`));
      button.addEventListener("click", () => this.#open(tab));
    }
    this.#filter.addEventListener("input", () => this.#open(this.#tab));
    this.#scroller.addEventListener("scroll", () => this.#render());
    new ResizeObserver(() => this.#render()).observe(this.#scroller);
    // While the scene plays, rows are replaced too often for a press and its release to meet the same one.
    this.#window.addEventListener("pointerdown", ({ target }) => {
      const index = target instanceof Element && target.closest(".row")?.getAttribute("data-index");
      if (index) onChoose(this.#rows[Number(index)]);
    });
    this.#open(this.#tab);
  }

  /**
   * Marks a step's rows, and scrolls to them if they are out of sight.
   * @param {number} step
   */
  show(step) {
    if (step === this.#step) return;
    this.#step = step;
    const [index, { first, count, slack, range }] = [countUpTo(this.#steps, step) - 1, this.#sight()];
    // A tick's events may be more than fit. If the first row in sight is one of them, the list stays where it is.
    const isInSight = this.#steps[Math.floor(first)] === step;
    if (!isInSight && (index < first || index >= first + count) && slack > 0) {
      this.#scroller.scrollTop = ((index - count / 2) / slack) * range;
    }
    this.#render();
  }

  /** @param {Tab} tab */
  #open(tab) {
    byId(`tab-${this.#tab}`, HTMLButtonElement).ariaSelected = "false";
    byId(`tab-${tab}`, HTMLButtonElement).ariaSelected = "true";
    const words = this.#filter.value.toLowerCase();
    this.#tab = tab;
    this.#rows = words ? this.all[tab].filter(({ text }) => text.toLowerCase().includes(words)) : this.all[tab];
    this.#steps = this.#rows.map(({ step }) => step);
    byId("length", HTMLElement).style.height = `${Math.min(this.#rows.length * ROW_PIXELS, MOST_PIXELS)}px`;
    const step = this.#step;
    this.#step = NaN;
    this.show(step);
  }

  /** The first row in sight, how many fit, how many do not, and how far the list scrolls. */
  #sight() {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    const [count, range] = [clientHeight / ROW_PIXELS, scrollHeight - clientHeight];
    const slack = Math.max(0, this.#rows.length - count);
    return { first: range > 0 ? (Math.max(0, scrollTop) / range) * slack : 0, count, slack, range };
  }

  #render() {
    const { first, count } = this.#sight();
    const start = Math.floor(first);
    const rows = this.#rows.slice(start, Math.ceil(first + count)).map(({ step, text, kind }, offset) => {
      const line = make("span", "line", `${this.film.steps[step].line}`);
      const row = make("div", `row is-${kind}${step === this.#step ? " current" : ""}`, line, make("span", "", text));
      row.title = text;
      row.dataset.index = `${start + offset}`;
      return row;
    });
    this.#window.style.top = `${this.#scroller.scrollTop - (first - start) * ROW_PIXELS}px`;
    this.#window.replaceChildren(...(rows.length > 0 ? rows : [make("p", "hint", `No ${this.#tab} to show.`)]));
  }
}
