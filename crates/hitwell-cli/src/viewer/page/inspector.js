// Says what the current step did, and what the chosen collider or tile is and overlaps.

import { byId, make } from "./dom.js";
import { Grid } from "./grid.js";

/** @import { Choice, Collider } from "./film.js" */
/** @import { Fact, Point, Source, Step } from "./types.js" */

/** The most events or overlaps that are spelt out. */
const MOST_LISTED = 40;

/** @param {Step} step */
export function showStep({ line, text, note, problem, op, events }) {
  const parts = [make("h2", "", `Line ${line}`)];
  // A phone has room for only the first few lines.
  if (problem) parts.push(make("p", "is-problem", `${op ? "Expectation failed" : "Refused"}: ${problem}`));
  if (op || !problem) parts.push(make("p", "", text));
  if (note) parts.push(make("p", "hint", note));
  parts.push(...some(events ?? [], ([kind, a, b]) => make("p", `is-${kind}`, `${kind} ${a} and ${b}`)));
  byId("step", HTMLElement).replaceChildren(...parts);
  byId("step", HTMLElement).scrollTop = 0;
}

/**
 * @param {Choice | undefined} choice
 * @param {number} step
 * @param {(other: Collider) => void} onChoose
 */
export function showChoice(choice, step, onChoose) {
  const [panel, facts] = [byId("chosen", HTMLElement), byId("facts", HTMLElement)];
  // The keyboard must not lose its place with the element that had it.
  if (!choice && panel.contains(document.activeElement)) byId("world", HTMLElement).focus();
  if (facts.contains(document.activeElement)) facts.focus();
  panel.hidden = !choice;
  if (!choice) return;
  const { collider, cell } = choice;
  byId("chosen-name", HTMLElement).textContent = collider.name;
  const [placed, actor, source] = [collider.at(step), collider.actor.looks.at(step), collider.source.at(step) ?? {}];
  if (!placed || !actor) {
    facts.replaceChildren(make("dt", "", "now"), make("dd", "", "not in the world"));
    return;
  }
  const { looks, shape, pose: [x, y, angle] } = placed;
  const link = (/** @type {Collider} */ other) => {
    const button = make("button", "link", other.name);
    button.addEventListener("click", () => onChoose(other));
    return button;
  };
  const overlaps = some(collider.overlaps(step), link);
  const isOffset = looks.offset.some((part) => part !== 0) || looks.angle !== 0;
  /** @type {[string, ...(string | Node)[]][]} */
  const rows = [
    ...(cell && shape instanceof Grid ? tileFacts(shape, step, cell, source) : source.facts ?? []),
    [shape instanceof Grid ? "grid" : "shape", shape.describe()],
    ["actor", `${actor.kind}, at ${poseText([x, y], angle)}`],
    ["offset", isOffset ? poseText(looks.offset, looks.angle) : ""],
    ["flags", looks.flags?.join(", ") ?? ""],
    ["layers", looks.layers],
    ["mask", looks.mask],
    ["blocked by", looks.blocked_by],
    ["tags", actor.tag === "0" && looks.tag === "0" ? "" : `actor ${actor.tag}, collider ${looks.tag}`],
    ["overlaps", ...(overlaps.length > 0 ? overlaps : ["nothing"])],
  ];
  const said = rows.filter(([, value]) => value !== "");
  facts.replaceChildren(...said.flatMap(([name, ...value]) => [make("dt", "", name), make("dd", "", ...value)]));
}

/**
 * @param {Grid} grid
 * @param {number} step
 * @param {Point} cell
 * @param {Source} source
 * @returns {Fact[]}
 */
function tileFacts(grid, step, [column, row], { facts, tiles, renumbered }) {
  const tile = grid.tileAt(step, [column, row]);
  const stretch = renumbered?.find(([own, start, end]) => own === row && start <= column && column < end);
  const inEditor = stretch ? `, in the editor [${stretch[3] + column - stretch[1]}, ${stretch[4]}]` : "";
  const shapes = tile?.parts.map(({ figure, offset, isOneWay }) => [
    figure.describe(),
    ...(offset.some((part) => part !== 0) ? [`offset ${poseText(offset, 0)}`] : []),
    ...(isOneWay ? ["one-way"] : []),
  ].join(", "));
  return [
    ["cell", `[${column}, ${row}]${inEditor}`],
    // A map's characters are the loader's own, and would tell nobody anything.
    ["tile", tile && !tiles ? String.fromCodePoint(tile.code) : ""],
    ["shape", shapes?.join("\n") ?? "empty"],
    ...(tiles?.find(([code]) => code === tile?.code)?.[1] ?? facts ?? []),
  ];
}

/** @type {(at: number[], angle: number) => string} */
function poseText(at, angle) {
  return `(${at.join(", ")})${angle === 0 ? "" : `, turned ${angle}°`}`;
}

/**
 * Elements for the first few items, and one that counts the rest.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} show
 */
function some(items, show) {
  const shown = items.slice(0, MOST_LISTED).map(show);
  return items.length > MOST_LISTED ? [...shown, make("p", "hint", `and ${items.length - MOST_LISTED} more`)] : shown;
}
