// The list of steps, events or problems. Only the rows in sight exist, so its length costs nothing.

import { byId, make } from "./dom.js";
import { filtered, folded } from "./filter.js";
import { countUpTo } from "./history.js";

/** @import { Film } from "./film.js" */
/** @typedef {{step: number, place: string, text: string, kind: string, colliders?: string[], folded?: string}} Row */
/** @typedef {"steps" | "events" | "problems"} TabName */

/** Browsers cannot scroll much farther. A longer list moves more than a pixel for each one scrolled. */
const MOST_PIXELS = 8e6;

/** One list, and what its own filter leaves of it. */
class Tab {
  filter = "";
  /** @type {Row[]} */
  rows = [];
  /** The step of each row. @type {number[]} */
  steps = [];

  /**
   * @param {TabName} name
   * @param {Row[]} all
   */
  constructor(name, all) {
    this.name = name;
    this.all = all;
    this.count = make("span", `count count-${all.length > 0 ? name : "none"}`);
    this.button = byId(`tab-${name}`, HTMLButtonElement);
    this.button.append(this.count);
    this.setFilter("");
  }

  /** @param {string} filter */
  setFilter(filter) {
    // A bare line number would be taken for any number.
    const text = (/** @type {Row} */ row) => (this.name === "steps" ? row.text : `${row.text}; ${row.place}`);
    this.filter = filter;
    this.rows = filtered(this.all, (row) => (row.folded ??= folded(text(row))), filter);
    this.steps = this.rows.map(({ step }) => step);
    this.count.textContent = this.rows === this.all ? `${this.all.length}` : `${this.rows.length}/${this.all.length}`;
  }
}

export class List {
  #scroller = byId("list", HTMLElement);
  #window = byId("rows", HTMLElement);
  #filter = byId("filter", HTMLInputElement);
  #tab;
  #onChoose;
  #step = -1;
  /** The row that was last chosen, among the several that one tick may have. */
  #chosen = -1;

  /**
   * @param {Film} film
   * @param {(row: Row) => void} onChoose
   */
  constructor({ steps, marks }, onChoose) {
    this.tabs = {
      steps: new Tab("steps", steps.map(({ line, text, problem, op }, step) =>
        ({ step, place: `${line}`, text, kind: problem ? "problem" : `${op}` }))),
      events: new Tab("events", marks.events.flatMap((step) => {
        const place = `tick ${countUpTo(marks.ticks, step)}`;
        return (steps[step].events ?? []).map(([kind, a, b]) =>
          ({ step, place, text: `${kind} ${a} and ${b}`, kind, colliders: [a, b] }));
      })),
      problems: new Tab("problems", marks.problems.map((step) =>
        ({ step, place: `line ${steps[step].line}`, text: `${steps[step].problem}`, kind: "problem" }))),
    };
    this.#tab = this.tabs.steps;
    this.#onChoose = onChoose;
    for (const tab of Object.values(this.tabs)) tab.button.addEventListener("click", () => this.#open(tab));
    this.#filter.addEventListener("input", () => {
      this.#tab.setFilter(this.#filter.value);
      this.#open(this.#tab);
    });
    this.#filter.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) this.#scroller.focus();
    });
    this.#scroller.addEventListener("scroll", () => this.#render());
    this.#scroller.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.#render()).observe(this.#scroller);
    // While the scene plays, another row may have scrolled under the pointer between the press and the click.
    let pressed = NaN;
    this.#window.addEventListener("pointerdown", ({ target }) => {
      pressed = Number(target instanceof Element && target.closest(".row")?.ariaPosInSet) - 1;
    });
    this.#window.addEventListener("click", () => this.#choose(pressed));
    this.#open(this.#tab);
  }

  /**
   * Marks a step's row, and scrolls to it if it is out of sight.
   * @param {number} step
   */
  show(step) {
    this.#step = step;
    this.#render();
    const [index, { first, count, slack, range }] = [this.#current(), this.#sight()];
    if ((index < first - 0.5 || index > first + count - 0.5) && slack > 0) {
      this.#scroller.scrollTop = ((index + 0.5 - count / 2) / slack) * range;
      this.#render();
    }
  }

  /** The row of the current step, or else the last before it. */
  #current() {
    const { steps } = this.#tab;
    if (steps[this.#chosen] === this.#step) return this.#chosen;
    const next = countUpTo(steps, this.#step - 1);
    return steps[next] === this.#step ? next : next - 1;
  }

  /** @param {number} index */
  #choose(index) {
    const row = this.#tab.rows[index];
    if (!row) return;
    this.#chosen = index;
    this.#onChoose(row);
    this.show(row.step);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [{ steps }, index, page] = [this.#tab, this.#current(), Math.floor(this.#sight().count)];
    /** @type {Record<string, number | undefined>} */
    const rows = {
      ArrowUp: steps[index] === this.#step ? index - 1 : index,
      ArrowDown: index + 1,
      PageUp: index - page,
      PageDown: index + page,
      Home: 0,
      End: Infinity,
      Enter: index,
    };
    const row = rows[event.key];
    if (row === undefined || event.shiftKey) return;
    event.preventDefault();
    this.#choose(Math.min(Math.max(row, 0), steps.length - 1));
  }

  /** @param {Tab} tab */
  #open(tab) {
    for (const other of Object.values(this.tabs)) other.button.ariaPressed = `${other === tab}`;
    [this.#tab, this.#chosen] = [tab, -1];
    if (this.#filter.value !== tab.filter) this.#filter.value = tab.filter;
    this.#filter.placeholder = this.#filter.ariaLabel = `Filter the ${tab.name}`;
    this.#scroller.ariaLabel = `The ${tab.name}`;
    this.show(this.#step);
  }

  /** A row's height, the first row in sight, how many fit, how many do not, and how far the list scrolls. */
  #sight() {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    const height = parseFloat(getComputedStyle(this.#scroller).getPropertyValue("--row"));
    const [count, range] = [clientHeight / height, scrollHeight - clientHeight];
    const slack = Math.max(0, this.#tab.rows.length - count);
    return { height, first: range > 0 ? (Math.max(0, scrollTop) / range) * slack : 0, count, slack, range };
  }

  #render() {
    const [{ rows, name }, current] = [this.#tab, this.#current()];
    byId("length", HTMLElement).style.height = `min(${rows.length} * var(--row), ${MOST_PIXELS}px)`;
    byId("none", HTMLElement).textContent = rows.length > 0 ? "" : `No ${name} to show.`;
    const { height, first, count } = this.#sight();
    const start = Math.floor(first);
    const inSight = rows.slice(start, Math.ceil(first + count));
    // Elements are kept and filled anew, since a click or a swipe is lost if the one that it began on goes away.
    const { children } = this.#window;
    while (children.length > inSight.length) this.#window.lastElementChild?.remove();
    while (children.length < inSight.length) {
      this.#window.append(make("div", "", make("span", "place"), make("span", "")));
    }
    this.#scroller.removeAttribute("aria-activedescendant");
    for (const [offset, { step, place, text, kind }] of inSight.entries()) {
      const [row, index] = [children[offset], start + offset];
      const isCurrent = index === current && step === this.#step;
      Object.assign(row, {
        id: `row-${index}`,
        role: "option",
        className: `row is-${kind}${step === this.#step ? " current" : ""}`,
        title: text,
        ariaSelected: `${isCurrent}`,
        ariaPosInSet: `${index + 1}`,
        ariaSetSize: `${rows.length}`,
      });
      [row.children[0].textContent, row.children[1].textContent] = [place, text];
      if (isCurrent) this.#scroller.setAttribute("aria-activedescendant", row.id);
    }
    this.#window.style.top = `${this.#scroller.scrollTop - (first - start) * height}px`;
  }
}
