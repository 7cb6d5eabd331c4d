// The calls that make and change a world.

import { KINDS, putActor, putChanges, putCollider, putMove, putPush } from "./arguments.js";
import { Owned, call, place } from "./call.js";
import { wrong } from "./errors.js";
import { type ActorId, type ColliderId, Handles } from "./handles.js";
import {
  type Carried,
  type Handler,
  type LastMoves,
  Moved,
  type OverlapEvent,
  type Pushed,
  type Resized,
  type Turned,
  getEvents,
  getHits,
  getVec2,
} from "./results.js";
import { putShape } from "./shapes.js";
import { Snapshot } from "./snapshot.js";
import type {
  Actor,
  ActorKind,
  Angle,
  Cell,
  Collider,
  ColliderOptions,
  Move,
  Point,
  Points,
  Pose,
  Push,
  Shape,
  Tag,
  WorldOptions,
} from "./types.js";
import {
  checkCount,
  checkKeys,
  checkPoint,
  listOf,
  putAngle,
  putCell,
  putChoice,
  putFlag,
  putNumber,
  putPoint,
  putPoints,
  putPose,
  putSymbol,
  putTag,
} from "./values.js";
import { WorldView } from "./view.js";
import { getFlag, getFloat, getList, getWord, putList, putOptional } from "./words.js";

function getCarried(handles: Handles): Carried {
  return { at: getVec2(), angle: getFloat(), moved: handles.getActors(), crushed: handles.getActors() };
}

/**
 * One match or one room: actors, their colliders, and who overlaps whom.
 *
 * Each frame a game places or moves its actors, then ticks to hear what has begun or ceased to overlap. A call that
 * throws has changed nothing.
 */
export class World extends WorldView {
  /** @internal */
  readonly owned: Owned;
  readonly #lastMoves: LastMoves;

  constructor(options: WorldOptions = {}) {
    super();
    checkKeys(options, "a world", ["yUp", "tolerance"]);
    const { yUp = false, tolerance } = options;
    call("new_world", () => {
      putFlag(yUp, "yUp");
      putOptional(tolerance, (given) => putNumber(given, "tolerance"));
    });
    this.owned = new Owned("world", getWord());
    this.#lastMoves = { world: this.owned, counts: [] };
  }

  #change(verb: string, write?: () => void): Handles {
    call(verb, write, this.owned, true);
    return this.handles;
  }

  #changeActor(verb: string, actor: ActorId, writeRest?: () => void): Handles {
    return this.#change(verb, () => {
      this.handles.putActor(actor);
      writeRest?.();
    });
  }

  #changeCollider(verb: string, collider: ColliderId, writeRest?: () => void): void {
    this.#change(verb, () => {
      this.handles.putCollider(collider);
      writeRest?.();
    });
  }

  #move(verb: string, actor: ActorId, by: Point, how?: Move): Moved {
    const handles = this.#changeActor(verb, actor, () => {
      putPoint(by, "by");
      putMove(how);
    });
    return new Moved(handles, this.#lastMoves, actor, verb === "preview");
  }

  /** Adds an actor with its colliders. */
  spawn(actor: Actor = {}): ActorId {
    const { id, colliders } = this.#change("spawn", () => putActor(actor)).getNewActor();
    id.data = actor.data;
    colliders.forEach((collider, index) => (collider.data = actor.colliders![index].data));
    return id;
  }

  /** Removes an actor, and says whether it was there: despawning twice is no error. Its overlaps end at the next tick. */
  despawn(actor: ActorId): boolean {
    const handles = this.#changeActor("despawn", actor);
    if (!getFlag()) return false;
    handles.actors.unseat(actor);
    for (const collider of handles.getColliders()) handles.colliders.unseat(collider);
    return true;
  }

  /** Adds a collider to an actor. */
  attach(actor: ActorId, collider: Collider): ColliderId {
    const id = this.#changeActor("attach", actor, () => putCollider(collider)).getNewCollider(actor);
    id.data = collider.data;
    return id;
  }

  /** Removes a collider, and says whether it was there. */
  detach(collider: ColliderId): boolean {
    this.#changeCollider("detach", collider);
    if (!getFlag()) return false;
    this.handles.colliders.unseat(collider);
    return true;
  }

  /** Changes a collider's shape or options, keeping its handle and whatever is not named. */
  set(collider: ColliderId, changes: Partial<Shape> & ColliderOptions): void {
    this.#changeCollider("set", collider, () => putChanges(changes));
    if ("data" in changes) collider.data = changes.data;
  }

  /** Gives a collider a new shape if there is room. Its actor shifts so as to reach as far in the direction `keep`. */
  resize(collider: ColliderId, shape: Shape, keep: Point): Resized {
    this.#changeCollider("resize", collider, () => {
      putShape(shape);
      putPoint(keep, "keep");
    });
    return { at: getVec2(), fits: getFlag() };
  }

  /** Changes a cell of a grid to `#`, `.` or a character of its legend. */
  setTile(grid: ColliderId, cell: Cell, to: string): void {
    this.#changeCollider("set_tile", grid, () => {
      putCell(cell, "cell");
      putSymbol(to, "the tile");
    });
  }

  /** Changes every cell of a grid whose centre is in a shape, and says how many were different. */
  fill(grid: ColliderId, shape: Shape, pose: Pose, to: string): number {
    this.#changeCollider("fill", grid, () => {
      putShape(shape);
      putPose(pose, "the shape's position");
      putSymbol(to, "the tile");
    });
    return getWord();
  }

  setKind(actor: ActorId, kind: ActorKind): void {
    this.#changeActor("set_kind", actor, () => putChoice(kind, "kind", KINDS));
  }

  setTag(actor: ActorId, tag: Tag): void {
    this.#changeActor("set_tag", actor, () => putTag(tag, "tag"));
  }

  /** Turns an actor at once. Nothing blocks it. */
  setAngle(actor: ActorId, angle: Angle): void {
    this.#changeActor("set_angle", actor, () => putAngle(angle, "angle"));
  }

  /** Teleports an actor of any kind. Nothing blocks it, and it touches nothing on the way. */
  place(actor: ActorId, at: Point): void {
    const { x, y } = checkPoint(at, "at");
    this.owned.address(true);
    this.handles.checkActor(actor);
    place(this.owned, actor.index, actor.generation, x, y);
  }

  /** Places each actor at the matching point. A list with a bad entry, or with an actor twice, is refused whole. */
  placeAll(actors: readonly ActorId[], at: Points): void {
    this.#change("place_all", () => {
      this.handles.putActors(actors);
      putPoints(at, "at", actors.length);
    });
  }

  /** Moves a mobile actor by a displacement. At any speed it never passes through a solid or ends inside one. */
  moveBy(actor: ActorId, by: Point, how?: Move): Moved {
    return this.#move("move_by", actor, by, how);
  }

  /** What {@link moveBy} would give, with nothing changed or touched. */
  preview(actor: ActorId, by: Point, how?: Move): Moved {
    return this.#move("preview", actor, by, how);
  }

  /**
   * Moves each actor by the matching displacement, over one stretch of time. `how` is one for all, or one each. A list
   * with a bad entry, or with an actor twice, is refused whole.
   */
  moveAll(actors: readonly ActorId[], by: Points, how: Move | readonly Move[] = {}): Moved[] {
    const handles = this.#change("move_all", () => {
      this.handles.putActors(actors);
      putPoints(by, "by", actors.length);
      if (Array.isArray(how)) checkCount(how.length, actors.length, "moves");
      putList(listOf(how), putMove);
    });
    let index = 0;
    return getList(() => new Moved(handles, this.#lastMoves, actors[index++]));
  }

  /** Turns a mobile actor without passing through solids. Of `how`, only the mode and the mask count. */
  turn(actor: ActorId, by: Angle, how?: Move): Turned {
    const handles = this.#changeActor("turn", actor, () => {
      putAngle(by, "by");
      putMove(how);
    });
    return { at: getVec2(), angle: getFloat(), by: getFloat(), isStuck: getFlag(), hits: getHits(handles) };
  }

  /** Moves a platform, which nothing stops. It carries what stands on it, and pushes what is in its way. */
  movePlatform(platform: ActorId, by: Point): Carried {
    return getCarried(this.#changeActor("move_platform", platform, () => putPoint(by, "by")));
  }

  /** Turns a platform, carrying and pushing as {@link movePlatform} does. */
  turnPlatform(platform: ActorId, by: Angle): Carried {
    return getCarried(this.#changeActor("turn_platform", platform, () => putAngle(by, "by")));
  }

  /** Moves a mobile actor out of the solids that it is sunk in. */
  pushOut(actor: ActorId, push?: Push): Pushed {
    this.#changeActor("push_out", actor, () => putPush(push));
    return { at: getVec2(), by: getVec2(), isStuck: getFlag() };
  }

  /** Sets a mobile actor to go with another's moves and turns, or with null lets it go. */
  ride(actor: ActorId, on: ActorId | null): void {
    if (on === undefined) throw wrong("what to ride", on, "an ActorId, or null to let go");
    this.#changeActor("ride", actor, () => putOptional(on ?? undefined, (carrier) => this.handles.putActor(carrier)));
  }

  /** Makes two actors neither block nor meet each other. Queries still see both. */
  ignore(actor: ActorId, other: ActorId): void {
    this.#changeActor("ignore", actor, () => this.handles.putActor(other));
  }

  /** Undoes {@link ignore}, and says whether there was anything to undo. */
  unignore(actor: ActorId, other: ActorId): boolean {
    this.#changeActor("unignore", actor, () => this.handles.putActor(other));
    return getFlag();
  }

  /** Displaces every actor alike, to keep the action near the origin. It causes no event. */
  shift(by: Point): void {
    this.#change("shift", () => putPoint(by, "by"));
  }

  /** Each pair of colliders that has begun or ceased to overlap since the last tick. */
  tick(...none: []): OverlapEvent[] {
    if (none.length > 0) throw wrong("the argument of tick", none.at(0), "left out. For a handler, use tickWith");
    const handles = this.#change("tick");
    const events = getEvents(handles);
    handles.ticked();
    return events;
  }

  /**
   * Ticks, and calls a handler once for each owner of each event. If it throws, the rest is still delivered, so that no
   * owner later hears an end with no begin. The first exception then goes on to the caller.
   */
  tickWith(handler: Handler): void {
    const hooks = [handler?.onBeginOverlap, handler?.onEndOverlap].filter((hook) => hook !== undefined);
    if (hooks.length === 0 || hooks.some((hook) => typeof hook !== "function")) {
      throw wrong("the handler", handler, "an object with the method onBeginOverlap, onEndOverlap or both");
    }
    const errors = [];
    for (const { isBegin, a, b } of this.tick()) {
      for (const [mine, other] of [
        [a, b],
        [b, a],
      ]) {
        try {
          handler[isBegin ? "onBeginOverlap" : "onEndOverlap"]?.(mine, other);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  /** Saves all that later calls depend on. Fixed actors, grids and polygons are shared, not copied. */
  save(): Snapshot {
    return Snapshot.get(this.ask("save").share());
  }

  /** Goes back to a saved state. From there the same calls give the same results as they did. */
  restore(snapshot: Snapshot): void {
    if (!(snapshot instanceof Snapshot)) throw wrong("the snapshot", snapshot, "a Snapshot");
    call("restore", undefined, this.owned, true, snapshot.owned);
    if (snapshot.handles) this.handles = snapshot.handles.share();
    else this.ask("handles").getAll(true);
  }

  /** A world in the same state, in which the same handles work. */
  clone(): World {
    const [snapshot, copy] = [this.save(), new World()];
    copy.restore(snapshot);
    snapshot.free();
    return copy;
  }

  /** Gives its memory back now, and not when it is collected. Any later use throws. */
  free(): void {
    this.owned.free();
    this.handles = new Handles();
  }
}
