// Values that change from step to step, and can be read at any step without replaying those before it.

/**
 * How many of the sorted numbers are at most `limit`.
 * @param {number[]} sorted
 * @param {number} limit
 */
export function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @template T */
export class Track {
  /** @type {number[]} */
  steps = [];
  /** @type {T[]} */
  values = [];

  /**
   * Steps must come in order.
   * @param {number} step
   * @param {T} value
   */
  set(step, value) {
    this.steps.push(step);
    this.values.push(value);
  }

  /**
   * The value just after a step.
   * @param {number} step
   * @returns {T | undefined}
   */
  at(step) {
    const count = countUpTo(this.steps, step);
    return count > 0 ? this.values[count - 1] : undefined;
  }
}

/**
 * The map's value for a key, made first if there is none.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @param {() => V} make
 * @returns {V}
 */
export function entry(map, key, make) {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}
