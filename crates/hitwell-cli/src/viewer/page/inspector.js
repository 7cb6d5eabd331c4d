// Says what the current step did, and what the chosen collider is and overlaps.

import { byId, make } from "./dom.js";

/** @import { Collider } from "./film.js" */
/** @import { Step } from "./types.js" */

/** The most events or overlaps that are spelt out. */
const MOST_LISTED = 40;

/** @param {Step} step */
export function showStep({ line, text, note, problem, op, events }) {
  const parts = [make("h2", "", `Line ${line}`)];
  if (note) parts.push(make("p", "hint", note));
  parts.push(make("p", "", text));
  if (problem) parts.push(make("p", "is-problem", op ? `Expectation failed: ${problem}` : problem));
  parts.push(...some(events ?? [], ([kind, a, b]) => make("p", `is-${kind}`, `${kind} ${a} and ${b}`)));
  byId("step", HTMLElement).replaceChildren(...parts);
}

/**
 * @param {Collider | undefined} collider
 * @param {number} step
 * @param {(other: Collider) => void} onChoose
 */
export function showCollider(collider, step, onChoose) {
  const panel = byId("chosen", HTMLElement);
  panel.hidden = !collider;
  if (!collider) return;
  byId("chosen-name", HTMLElement).textContent = collider.name;
  const [placed, actor, facts] = [collider.at(step), collider.actor.looks.at(step), byId("facts", HTMLElement)];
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
    ["shape", shape.describe()],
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
