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
 * @property {[row: number, start: number, end: number, code: number][]} [runs]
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
 *   | ["pair", string, string, boolean]} Change
 */

/**
 * The line that a move or a query followed.
 * @typedef {object} Trail
 * @property {Point[]} path
 * @property {Point} [by] What a move was asked for.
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
 * @property {Trail} [trail]
 * @property {Change[]} [changes]
 */

/** @typedef {{title: string, summary: string, steps: Step[]}} Data */

export {};
