// What the library gives back, read in the order in which `wasm/src/results.rs` writes it. Each result is a copy, which
// the game may keep.

import { call, type Owned } from "./call.js";
import { HitwellError, wrong } from "./errors.js";
import { ActorId, type ColliderId, type Handles } from "./handles.js";
import type { ActorKind, Layers, Point, Tag, Vec2 } from "./types.js";
import { LEAST_LAYERS, checkLayers, putPoint } from "./values.js";
import { bigOf, getFlag, getFloat, getList, getOptional, getSymbol, getWord, getWords, putWord } from "./words.js";

/** @internal */
export const getVec2 = (): Vec2 => ({ x: getFloat(), y: getFloat() });
/** @internal */
export const getPoints = (): Vec2[] => getList(getVec2);
/** @internal */
export const getCell = (): [number, number] => [getWord(), getWord()];
/** @internal */
export const getContact = (): Contact => ({ distance: getFloat(), normal: getVec2(), onA: getVec2(), onB: getVec2() });

/** @internal */
export const getTag = (): Tag => tagOf(getWord(), getWord());
/** @internal */
export const getLayers = (): Layers => layersOf(getWord(), getWord());

function tagOf(low: number, high: number): Tag {
  return high === 0 ? low : high < 2 ** 21 ? high * 2 ** 32 + low : bigOf(low, high);
}

function layersOf(low: number, high: number): Layers {
  const signed = low | 0;
  return (high | 0) === signed >> 31 && signed >= LEAST_LAYERS ? signed : bigOf(low, high);
}

const SIDE_WORDS = 10;
const EVENT_WORDS = 2 + 2 * SIDE_WORDS;

/** One of the two colliders in an event. It says who they were even if they are gone. */
export class Side {
  readonly actor: ActorId;
  readonly collider: ColliderId;
  /** The actor's tag. */
  readonly tag: Tag;
  readonly colliderTag: Tag;
  /** The collider's layers, a bit each. */
  readonly layers: Layers;
  /** The same as its event's. */
  readonly parted: boolean;

  /** @internal */
  constructor(handles: Handles, words: Uint32Array, at: number, parted: boolean) {
    const collider =
      handles.colliders.find(words[at + 2], words[at + 3]) ??
      handles.colliderAt(words[at + 2], words[at + 3], handles.actorAt(words[at], words[at + 1]));
    this.actor = collider.actor;
    this.collider = collider;
    this.tag = tagOf(words[at + 4], words[at + 5]);
    this.colliderTag = tagOf(words[at + 6], words[at + 7]);
    this.layers = layersOf(words[at + 8], words[at + 9]);
    this.parted = parted;
  }

  /** Whether the collider is on any of these layers. */
  isOn(layers: Layers): boolean {
    return isOn(this, layers);
  }
}

function isOn(owner: Side | Hit, layers: Layers): boolean {
  const [own, asked] = [owner.layers, checkLayers(layers, "layers")];
  if (typeof own === "number" && typeof asked === "number" && (asked | 0) === asked) return (own & asked) !== 0;
  return (BigInt(own) & BigInt(asked)) !== 0n;
}

/** Two colliders have begun or ceased to overlap. */
export class OverlapEvent {
  readonly isBegin: boolean;
  readonly isEnd: boolean;
  /** Whether it is an end because they moved apart, and not because one was removed, disabled or filtered out. */
  readonly parted: boolean;
  /** The side with the lower collider handle. */
  readonly a: Side;
  readonly b: Side;

  /** @internal */
  constructor(handles: Handles, words: Uint32Array, at: number) {
    this.isBegin = words[at] !== 0;
    this.isEnd = !this.isBegin;
    this.parted = words[at + 1] !== 0;
    this.a = new Side(handles, words, at + 2, this.parted);
    this.b = new Side(handles, words, at + 2 + SIDE_WORDS, this.parted);
  }

  /** This actor's side and the other, if it is one of the two. */
  of(actor: ActorId): [mine: Side, other: Side] | null {
    if (!(actor instanceof ActorId)) throw wrong("the actor", actor, "an ActorId");
    const { a, b } = this;
    return a.actor === actor ? [a, b] : b.actor === actor ? [b, a] : null;
  }

  /** The side that is on one of the `first` layers and the side that is on one of the `second`, if it is such a pair. */
  between(first: Layers, second: Layers): [Side, Side] | null {
    const { a, b } = this;
    return a.isOn(first) && b.isOn(second) ? [a, b] : b.isOn(first) && a.isOn(second) ? [b, a] : null;
  }
}

/** @internal There may be thousands a frame, so they are read by index. */
export function getEvents(handles: Handles): OverlapEvent[] {
  const words = getWords(EVENT_WORDS * getWord());
  const events = [];
  for (let at = 0; at < words.length; at += EVENT_WORDS) events.push(new OverlapEvent(handles, words, at));
  return events;
}

/** Hears each event twice, once for each owner. It may change the world, which shows in the next tick. */
export interface Handler {
  onBeginOverlap?(mine: Side, other: Side): void;
  onEndOverlap?(mine: Side, other: Side): void;
}

/** Where a ray, a cast or a move met a collider. */
export class Hit {
  readonly actor: ActorId;
  readonly collider: ColliderId;
  /** The actor's tag. */
  readonly tag: Tag;
  readonly colliderTag: Tag;
  /** The collider's layers, a bit each. */
  readonly layers: Layers;
  readonly point: Vec2;
  /** The unit vector out of the surface. */
  readonly normal: Vec2;
  /** How far from the start. */
  readonly distance: number;
  /** On a grid, the cell. */
  readonly cell: [column: number, row: number] | null;
  /** On a grid, the cell's character. For a map's grid, ask its `hitSource`. */
  readonly tile: string | null;

  /** @internal */
  constructor(handles: Handles) {
    this.actor = handles.getActor();
    this.collider = handles.getCollider(this.actor);
    this.tag = getTag();
    this.colliderTag = getTag();
    this.layers = getLayers();
    this.point = getVec2();
    this.normal = getVec2();
    this.distance = getFloat();
    this.cell = getOptional(getCell);
    this.tile = getOptional(getSymbol);
  }

  /** Whether the collider is on any of these layers. */
  isOn(layers: Layers): boolean {
    return isOn(this, layers);
  }
}

/** @internal */
export const getHit = (handles: Handles): Hit | null => (getFlag() ? new Hit(handles) : null);
/** @internal */
export const getHits = (handles: Handles): Hit[] => getList(() => new Hit(handles));

/** @internal Follows `Game::last_moves`: how many results each slot there has held. */
export interface LastMoves {
  readonly world: Owned;
  readonly counts: number[];
}

/** The result of a move: where the actor is, what it met, and what it is against. */
export class Moved {
  readonly #last: LastMoves;
  readonly #slot: number;
  readonly #count: number;
  /** Where the actor ended. */
  readonly at: Vec2;
  /** The whole displacement asked for, deflected: what to carry into the next frame. */
  readonly velocity: Vec2;
  /** Whether it started inside a solid with no way out, and so went nowhere. */
  readonly isStuck: boolean;
  /** The floor that it ended on. */
  readonly floor: Hit | null;
  /** The wall that it ended against, even if this move did not press on it. */
  readonly wall: Hit | null;
  /** The ceiling that it ended against. */
  readonly ceiling: Hit | null;
  /** The surfaces that stopped or turned the move, in order. Floors that a walk follows are not among them. */
  readonly hits: Hit[];
  /** The actors that it shoved or carried. */
  readonly shoved: ActorId[];

  /** @internal */
  constructor(handles: Handles, last: LastMoves, actor: ActorId, isPreview = false) {
    this.#last = last;
    this.#slot = 2 * actor.index + +isPreview;
    this.#count = last.counts[this.#slot] = (last.counts[this.#slot] ?? 0) + 1;
    this.at = getVec2();
    this.velocity = getVec2();
    this.isStuck = getFlag();
    this.floor = getHit(handles);
    this.wall = getHit(handles);
    this.ceiling = getHit(handles);
    this.hits = getHits(handles);
    this.shoved = handles.getActors();
  }

  get onFloor(): boolean {
    return this.floor !== null;
  }

  get onWall(): boolean {
    return this.wall !== null;
  }

  get onCeiling(): boolean {
    return this.ceiling !== null;
  }

  /** The unit vector out of the wall, as for a wall jump. */
  get wallNormal(): Vec2 | null {
    return this.wall?.normal ?? null;
  }

  /**
   * Passes your own velocity, in any unit, through the surfaces that the move met. Call it before the actor's next
   * move or, for a preview, before its next preview.
   */
  deflect(velocity: Point): Vec2 {
    call(
      "deflect",
      () => {
        putWord(this.#slot);
        putPoint(velocity, "velocity");
        if (this.#last.counts[this.#slot] !== this.#count) {
          throw new HitwellError("StaleMove", "only an actor's last move, or last preview, can deflect a velocity");
        }
      },
      this.#last.world,
    );
    return getVec2();
  }
}

/** The result of a turn. */
export interface Turned {
  at: Vec2;
  /** The actor's angle now. */
  angle: number;
  /** How far it turned. */
  by: number;
  isStuck: boolean;
  hits: Hit[];
}

/** The result of moving or turning a platform. */
export interface Carried {
  at: Vec2;
  angle: number;
  /** The actors that it carried or pushed. */
  moved: ActorId[];
  /** The actors that could not get out of its way. */
  crushed: ActorId[];
}

/** The result of a push-out. */
export interface Pushed {
  at: Vec2;
  /** How far the actor moved. */
  by: Vec2;
  /** Whether it is still sunk, for lack of a way out. */
  isStuck: boolean;
}

/** The result of a resize. */
export interface Resized {
  at: Vec2;
  /** If not, nothing has changed. */
  fits: boolean;
}

/** How two shapes stand to each other. */
export interface Contact {
  /** Between the two, or minus the depth where they overlap. */
  distance: number;
  /** The unit vector along which the first must go to get away from the second. */
  normal: Vec2;
  /** The nearest or deepest point of the first. */
  onA: Vec2;
  /** The nearest or deepest point of the second. */
  onB: Vec2;
}

/** A chain of straight lines to draw, in pixels. */
export interface Outline {
  collider: ColliderId;
  role: "solid" | "sensor" | "oneWay" | "overlapping" | "contact" | (string & {});
  /** The role's colour for CSS and canvases, chosen to show on a dark background. */
  color: string;
  /** Whether a line joins the last point to the first. */
  isClosed: boolean;
  points: Vec2[];
}

/** An actor as it was when asked for. */
export interface ActorState {
  id: ActorId;
  at: Vec2;
  angle: number;
  pose: { at: Vec2; angle: number };
  kind: ActorKind;
  tag: Tag;
  /** In the order attached. */
  colliders: ColliderId[];
  /** The colliders that any of its own overlapped at the last tick. */
  overlaps: ColliderId[];
}

/** A collider as it was when asked for. Its shape, which may be large, is had from `world.shape`. */
export interface ColliderState {
  id: ColliderId;
  actor: ActorId;
  /** Where its shape is in the world. */
  pose: { at: Vec2; angle: number };
  offset: Vec2;
  /** Without its actor's. */
  angle: number;
  tag: Tag;
  actorTag: Tag;
  layers: Layers;
  mask: Layers;
  blockedBy: Layers;
  sensor: boolean;
  strict: boolean;
  oneWay: boolean;
  enabled: boolean;
  showDebug: boolean;
  /** The colliders that it overlapped at the last tick. */
  overlaps: ColliderId[];
}
