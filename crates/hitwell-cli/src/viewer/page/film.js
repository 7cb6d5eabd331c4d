// The scene, indexed so that the world after any step can be read at once.

import { Grid, drawable } from "./grid.js";
import { Track, countUpTo, entry } from "./history.js";
import { boxAround, cornersOf, frameAt, movedBox, transformed } from "./shapes.js";

/** @import { ActorLooks, Box, Change, ColliderLooks, Point, Source, Step } from "./types.js" */
/** @import { Figure } from "./shapes.js" */

/** A world of at most this many steps is framed as a whole, so that nothing leaves the picture. */
const SHORT_WORLD = 500;

export class Actor {
  /** @type {Track<ActorLooks>} */
  looks = new Track();
  /** @type {Track<[x: number, y: number, angle: number]>} */
  pose = new Track();

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }
}

export class Collider {
  /** Null while it is not in the world. @type {Track<ColliderLooks | null>} */
  looks = new Track();
  /** @type {Track<Figure | Grid>} */
  shape = new Track();
  /** @type {Map<Collider, Track<boolean>>} */
  pairs = new Map();
  /** @type {Track<number>} */
  overlapCount = new Track();
  /** Null unless it came from a map. @type {Track<Source | null>} */
  source = new Track();

  /**
   * @param {string} name
   * @param {Actor} actor
   */
  constructor(name, actor) {
    this.name = name;
    this.actor = actor;
  }

  /**
   * The collider just after a step, if it is in the world then.
   * @param {number} step
   */
  at(step) {
    const looks = this.looks.at(step);
    const [shape, pose] = looks ? [this.shape.at(step), this.actor.pose.at(step)] : [];
    if (!looks || !shape || !pose) return undefined;
    const frame = frameAt(transformed(looks.offset, frameAt([pose[0], pose[1]], pose[2])), pose[2] + looks.angle);
    return { collider: this, looks, shape, pose, frame };
  }

  /** @param {number} step */
  overlaps(step) {
    return [...this.pairs].filter(([, track]) => track.at(step)).map(([other]) => other);
  }

  /**
   * @param {number} step
   * @param {Collider} other
   * @param {boolean} overlaps
   */
  setPair(step, other, overlaps) {
    entry(this.pairs, other, () => new Track()).set(step, overlaps);
    this.overlapCount.set(step, (this.overlapCount.at(step) ?? 0) + (overlaps ? 1 : -1));
  }
}

/** @typedef {NonNullable<ReturnType<Collider["at"]>>} Placed */
/** @typedef {{collider: Collider, cell?: Point}} Choice What is being inspected. */

export class Film {
  /** @type {Map<string, Actor>} */
  #actors = new Map();
  /** @type {Map<string, Collider>} */
  colliders = new Map();
  /** @type {Track<boolean>} */
  isYUp = new Track();
  /** The steps that are ticks, start a world, have events or have a problem. */
  marks = {
    /** @type {number[]} */ ticks: [],
    /** @type {number[]} */ worlds: [],
    /** @type {number[]} */ events: [],
    /** @type {number[]} */ problems: [],
  };
  /**
   * The last step of each frame. A frame ends at a tick; in a world without ticks, each step is one.
   * @type {number[]}
   */
  frames = [];

  /** @param {Step[]} steps */
  constructor(steps) {
    this.steps = steps;
    for (const [index, step] of steps.entries()) {
      for (const change of step.changes ?? []) this.#apply(index, change);
      delete step.changes;
      if (step.op === "tick") this.marks.ticks.push(index);
      if (step.op === "world" || index === 0) this.marks.worlds.push(index);
      if (step.events) this.marks.events.push(index);
      if (step.problem) this.marks.problems.push(index);
    }
    for (const start of this.marks.worlds) {
      const [, end] = this.worldAround(start);
      const hasTicks = countUpTo(this.marks.ticks, end) > countUpTo(this.marks.ticks, start - 1);
      for (let index = start; index <= end; index++) {
        if (!hasTicks || index === end || steps[index].op === "tick") this.frames.push(index);
      }
    }
  }

  /** @param {number} step */
  frameOf(step) {
    return countUpTo(this.frames, step - 1);
  }

  /**
   * The first and last step of the world that a step is in.
   * @param {number} step
   */
  worldAround(step) {
    const count = countUpTo(this.marks.worlds, step);
    return [this.marks.worlds[count - 1], (this.marks.worlds[count] ?? this.steps.length) - 1];
  }

  /**
   * The colliders in the world just after a step.
   * @param {number} step
   */
  *world(step) {
    for (const collider of this.colliders.values()) {
      const placed = collider.at(step);
      if (placed) yield placed;
    }
  }

  /**
   * What a camera must take in to show a step.
   * @param {number} step
   * @returns {Box}
   */
  bounds(step) {
    const [start, end] = this.worldAround(step);
    const isShort = end - start < SHORT_WORLD && this.colliders.size < SHORT_WORLD;
    /** @type {Point[]} */
    const corners = [];
    for (let at = isShort ? start : step; at <= (isShort ? end : step); at++) {
      for (const { shape, frame } of this.world(at)) {
        corners.push(...cornersOf(movedBox(shape.bounds(this.isYUp.at(at) ?? false), frame)));
      }
    }
    if (corners.length > 0) return boxAround(corners);
    return step < end && !isShort ? this.bounds(end) : [-100, -100, 100, 100];
  }

  /**
   * @param {number} step
   * @param {Change} change
   */
  #apply(step, change) {
    switch (change[0]) {
      case "y_up":
        return this.isYUp.set(step, change[1]);
      case "actor":
        return this.#actor(change[1]).looks.set(step, change[2]);
      case "pose":
        return this.#actor(change[1]).pose.set(step, [change[2], change[3], change[4]]);
      case "collider":
        return this.#collider(change[1]).looks.set(step, change[2]);
      case "shape":
        return this.#collider(change[1]).shape.set(step, drawable(change[2]));
      case "source":
        return this.#collider(change[1]).source.set(step, change[2]);
      case "rows": {
        const grid = this.#collider(change[1]).shape.at(step);
        return grid instanceof Grid ? grid.setRows(step, change[2], change[3]) : undefined;
      }
      case "tile": {
        const grid = this.#collider(change[1]).shape.at(step);
        return grid instanceof Grid ? grid.setTile(step, change[2], change[3]) : undefined;
      }
      case "pair": {
        const [a, b] = [this.#collider(change[1]), this.#collider(change[2])];
        a.setPair(step, b, change[3]);
        return b.setPair(step, a, change[3]);
      }
    }
  }

  /** @param {string} name */
  #actor(name) {
    return entry(this.#actors, name, () => new Actor(name));
  }

  /** @param {string} name */
  #collider(name) {
    return entry(this.colliders, name, () => new Collider(name, this.#actor(name.split("/")[0])));
  }
}
