// The data that `hitwell view` writes into the page. A key whose list would be empty is left out.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[left: number, low: number, right: number, high: number]} Box */
/** @typedef {{a: number, b: number, c: number, d: number, e: number, f: number}} Frame A 2D transform. */

/**
 * @typedef {{kind: "circle", radius: number}
 *   | {kind: "rect" | "capsule", size: Point}
 *   | {kind: "segment" | "polygon" | "polyline", points: Point[]}} PlainShape
 */

/**
 * @typedef {object} TilesShape
 * @property {"tiles"} kind
 * @property {Point} size Of one cell.
 * @property {Point} cells Columns and rows.
 * @property {{code: number, shape: PlainShape, offset: Point, one_way: boolean}[]} [legend]
 * @property {RowRun[]} [runs]
 */

/** @typedef {[row: number, start: number, end: number, code: number]} RowRun */
/** @typedef {[heading: string, text: string]} Fact */

/**
 * What a map's editor says of a collider.
 * @typedef {object} Source
 * @property {Fact[]} [facts]
 * @property {[code: number, facts: Fact[]][]} [tiles]
 * @property {[row: number, start: number, end: number, x: number, y: number][]} [renumbered] The editor's cell for the
 *   start of each stretch that it numbers otherwise.
 */

/** @typedef {{kind: string, tag: string}} ActorLooks */

/**
 * @typedef {object} ColliderLooks
 * @property {Point} offset
 * @property {number} angle
 * @property {string} tag
 * @property {string} layers
 * @property {string} mask
 * @property {string} blocked_by
 * @property {("sensor" | "strict" | "one-way" | "disabled" | "hidden")[]} [flags]
 */

/**
 * @typedef {["y_up", boolean]
 *   | ["actor", string, ActorLooks]
 *   | ["pose", string, number, number, number]
 *   | ["collider", string, ColliderLooks | null]
 *   | ["shape", string, PlainShape | TilesShape]
 *   | ["tile", string, Point, number]
 *   | ["rows", string, number[], RowRun[]]
 *   | ["source", string, Source | null]
 *   | ["pair", string, string, boolean]} Change
 */

/**
 * The line that a move, a turn or a query followed.
 * @typedef {object} Trail
 * @property {Point[]} path
 * @property {Point[]} [wanted] Where it would have gone, with nothing in the way.
 * @property {PlainShape | TilesShape} [shape] What a query tried or found.
 * @property {Point[]} [places] Where that shape is drawn.
 * @property {number} [angle]
 * @property {[point: Point, normal: Point][]} [hits]
 */

/**
 * @typedef {object} Step
 * @property {number} line
 * @property {string} [op] Missing if the step was refused.
 * @property {string} text
 * @property {string} [note]
 * @property {string} [problem]
 * @property {[type: "begin" | "end", a: string, b: string][]} [events]
 * @property {Trail[]} [trails]
 * @property {Change[]} [changes]
 */

/** @typedef {{title: string, summary: string, is_cut_short: boolean, steps: Step[]}} Data */

export {};
