// The calls that leave a world as it is.

import { KINDS, putCamera, putDrawing, putFilter } from "./arguments.js";
import { type Owned, call } from "./call.js";
import { wrong } from "./errors.js";
import { ActorId, ColliderId, Handles, putHandle } from "./handles.js";
import {
  type ActorState,
  type ColliderState,
  type Contact,
  type Hit,
  type Outline,
  getCell,
  getContact,
  getHit,
  getHits,
  getLayers,
  getPoints,
  getTag,
  getVec2,
} from "./results.js";
import { getShape, putShape } from "./shapes.js";
import type { Angle, Camera, Cell, Drawing, Filter, Point, Points, Pose, Shape, ShapeView, Vec2 } from "./types.js";
import { checkCount, putAngle, putCell, putNumber, putPoint, putPoints, putPose, putWhole } from "./values.js";
import { getBig, getFlag, getFloat, getFloats, getList, getOptional, getSymbol, getText, getWord } from "./words.js";

const getPose = () => ({ at: getVec2(), angle: getFloat() });

function getActorState(handles: Handles): ActorState {
  const [id, pose, kind, tag] = [handles.getActor(), getPose(), KINDS[getWord()], getTag()];
  return { id, ...pose, pose, kind, tag, colliders: handles.getColliders(), overlaps: handles.getColliders() };
}

function getColliderState(handles: Handles): ColliderState {
  return {
    id: handles.getCollider(),
    actor: handles.getActor(),
    pose: getPose(),
    offset: getVec2(),
    angle: getFloat(),
    tag: getTag(),
    actorTag: getTag(),
    layers: getLayers(),
    mask: getLayers(),
    blockedBy: getLayers(),
    sensor: getFlag(),
    strict: getFlag(),
    oneWay: getFlag(),
    enabled: getFlag(),
    showDebug: getFlag(),
    overlaps: handles.getColliders(),
  };
}

function getOutline(handles: Handles): Outline {
  const [collider, role] = [handles.getCollider(), getText().replace("one-way", "oneWay")];
  const color = `#${getWord().toString(16).padStart(8, "0")}`;
  return { collider, role, color, isClosed: getFlag(), points: getPoints() };
}

/** The half of a {@link World} that reads it. Each query sees the latest change, with no tick needed. */
export abstract class WorldView {
  /** @internal */
  abstract readonly owned: Owned;
  /** @internal */
  handles = new Handles();

  /** @internal Gives the handles with which to read the result. */
  ask(verb: string, write?: () => void): Handles {
    call(verb, write, this.owned);
    return this.handles;
  }

  #query(verb: string, filter: Filter | undefined, write: () => void): Handles {
    return this.ask(verb, () => {
      write();
      putFilter(this.handles, filter);
    });
  }

  #alongLine(verb: string, from: Point, to: Point, filter?: Filter): Handles {
    return this.#query(verb, filter, () => {
      putPoint(from, "from");
      putPoint(to, "to");
    });
  }

  #withShape(verb: string, shape: Shape, pose: Pose, filter?: Filter, writeRest?: () => void): Handles {
    return this.#query(verb, filter, () => {
      putShape(shape);
      putPose(pose, "the shape's position");
      writeRest?.();
    });
  }

  #around(verb: string, at: Point, within: number, filter?: Filter, writeRest?: () => void): Handles {
    return this.#query(verb, filter, () => {
      putPoint(at, "at");
      putNumber(within, "within");
      writeRest?.();
    });
  }

  #throughCamera(verb: string, camera: Camera, point: Point): Vec2 {
    this.ask(verb, () => {
      putCamera(camera);
      putPoint(point, "the point");
    });
    return getVec2();
  }

  #fromBits<H extends ActorId | ColliderId>(slots: (H | undefined)[], bits: bigint): H | null {
    this.owned.address(false);
    if (typeof bits !== "bigint") throw wrong("bits", bits, "a bigint");
    const handle = slots[Number(BigInt.asUintN(32, bits))];
    return handle?.toBits() === bits && this.has(handle) ? handle : null;
  }

  get isYUp(): boolean {
    this.ask("is_y_up");
    return getFlag();
  }

  /** The unit vector that points up. */
  get up(): Vec2 {
    this.ask("up");
    return getVec2();
  }

  /** The small length that absorbs rounding. It grows far from the origin. */
  get tolerance(): number {
    this.ask("tolerance");
    return getFloat();
  }

  /** Stands for all that a save would keep, and is the same in every language. If two differ, the worlds have drifted. */
  hash(): bigint {
    this.ask("hash");
    return getBig();
  }

  /** What `hash` would be if every tag were 0. */
  hashWithoutTags(): bigint {
    this.ask("hash_without_tags");
    return getBig();
  }

  /** Whether an actor or a collider is in this world now. */
  has(handle: ActorId | ColliderId): boolean {
    const isActor = handle instanceof ActorId;
    if (!isActor && !(handle instanceof ColliderId)) throw wrong("the handle", handle, "an ActorId or a ColliderId");
    const { actors, colliders } = this.ask(isActor ? "has_actor" : "has_collider", () => putHandle(handle));
    return getFlag() && (isActor ? actors : colliders).slots[handle.index] === handle;
  }

  /** The actor of this world that `toBits` gave this number for, if it is still there. */
  actorFromBits(bits: bigint): ActorId | null {
    return this.#fromBits(this.handles.actors.slots, bits);
  }

  /** The collider of this world that `toBits` gave this number for, if it is still there. */
  colliderFromBits(bits: bigint): ColliderId | null {
    return this.#fromBits(this.handles.colliders.slots, bits);
  }

  /** Reads an actor back. */
  actor(actor: ActorId): ActorState {
    return getActorState(this.ask("actor", () => this.handles.putActor(actor)));
  }

  /** Every actor, in the order of their handles. */
  actors(): ActorState[] {
    const handles = this.ask("actors");
    return getList(() => getActorState(handles));
  }

  /** Reads a collider back. */
  collider(collider: ColliderId): ColliderState {
    return getColliderState(this.ask("collider", () => this.handles.putCollider(collider)));
  }

  /** Every collider, in the order of their handles. */
  colliders(): ColliderState[] {
    const handles = this.ask("colliders");
    return getList(() => getColliderState(handles));
  }

  /** The x and y of each actor in turn, in a new array or in one of yours. */
  positions(actors: readonly ActorId[]): Float32Array;
  positions<T extends Float32Array | Float64Array>(actors: readonly ActorId[], into: T): T;
  positions(actors: readonly ActorId[], into?: Float32Array | Float64Array): Float32Array | Float64Array {
    this.ask("positions", () => this.handles.putActors(actors));
    const found = getFloats(2 * getWord());
    if (into === undefined) return found.slice();
    if (!(into instanceof Float32Array || into instanceof Float64Array)) throw wrong("into", into, "a Float32Array");
    checkCount(into.length, found.length, "numbers in into");
    into.set(found);
    return into;
  }

  /** A collider's shape. A grid comes with its `extent` and `cells`, and a rounded rect or a sector as a polygon. */
  shape(collider: ColliderId): ShapeView {
    this.ask("shape", () => this.handles.putCollider(collider));
    return getShape();
  }

  /** The character of a cell, which is `.` for an empty one, or null if the collider has no such cell. */
  tile(grid: ColliderId, cell: Cell): string | null {
    this.ask("tile", () => {
      this.handles.putCollider(grid);
      putCell(cell, "cell");
    });
    return getOptional(getSymbol);
  }

  /** Whether two actors are in the world and ignore each other. */
  ignores(actor: ActorId, other: ActorId): boolean {
    this.ask("ignores", () => [actor, other].forEach((one) => this.handles.putActor(one)));
    return getFlag();
  }

  /** The first thing on the line from one point to another. */
  ray(from: Point, to: Point, filter?: Filter): Hit | null {
    return getHit(this.#alongLine("ray", from, to, filter));
  }

  /** Each collider's first hit by a ray, nearest first. */
  rayAll(from: Point, to: Point, filter?: Filter): Hit[] {
    return getHits(this.#alongLine("ray_all", from, to, filter));
  }

  /** A ray from each of some points to the matching one of others. */
  rays(from: Points, to: Points, filter?: Filter): (Hit | null)[] {
    const handles = this.#query("rays", filter, () => putPoints(to, "to", putPoints(from, "from")));
    return getList(() => getHit(handles));
  }

  /** Sweeps a shape along a line, and gives what would stop it. */
  cast(shape: Shape, from: Pose, to: Point, filter?: Filter): Hit | null {
    return getHit(this.#withShape("cast", shape, from, filter, () => putPoint(to, "to")));
  }

  /** Each collider's first hit by a cast that nothing stops, nearest first. */
  castAll(shape: Shape, from: Pose, to: Point, filter?: Filter): Hit[] {
    return getHits(this.#withShape("cast_all", shape, from, filter, () => putPoint(to, "to")));
  }

  /** The colliders that a point is in or on. */
  point(at: Point, filter?: Filter): ColliderId[] {
    return this.#query("point", filter, () => putPoint(at, "at")).getColliders();
  }

  /** The colliders that a shape overlaps. */
  region(shape: Shape, pose: Pose, filter?: Filter): ColliderId[] {
    return this.#withShape("region", shape, pose, filter).getColliders();
  }

  /** Whether a shape lies wholly within colliders, taken together. */
  covered(shape: Shape, pose: Pose, filter?: Filter): boolean {
    this.#withShape("covered", shape, pose, filter);
    return getFlag();
  }

  /** The cells of a grid whose tiles a shape overlaps, row by row. Of the filter only `strict` counts. */
  cells(grid: ColliderId, shape: Shape, pose: Pose, filter?: Filter): [column: number, row: number][] {
    this.#withShape("cells", shape, pose, filter, () => this.handles.putCollider(grid));
    return getList(getCell);
  }

  /** The nearest position, within a distance, where a shape is in nothing. */
  freeSpot(shape: Shape, pose: Pose, within: number, filter?: Filter): Vec2 | null {
    this.#withShape("free_spot", shape, pose, filter, () => putNumber(within, "within"));
    return getOptional(getVec2);
  }

  /** The nearest point of any collider. A point that is inside one is its own nearest. */
  nearest(at: Point, within = Infinity, filter?: Filter): Hit | null {
    return getHit(this.#around("nearest", at, within, filter));
  }

  /** The nearest point of each of the `count` nearest colliders, nearest first. */
  nearestFew(at: Point, count: number, within = Infinity, filter?: Filter): Hit[] {
    return getHits(this.#around("nearest_few", at, within, filter, () => putWhole(count, "count")));
  }

  /** The polygon of all that rays from a point reach within a radius. */
  visible(at: Point, within: number, filter?: Filter): Vec2[] {
    this.#around("visible", at, within, filter);
    return getPoints();
  }

  /** What is visible in a cone whose middle points `toward` an angle, and whose whole width is `spread`. */
  visibleInCone(at: Point, within: number, toward: Angle, spread: Angle, filter?: Filter): Vec2[] {
    this.#around("visible_in_cone", at, within, filter, () => {
      putAngle(toward, "toward");
      putAngle(spread, "spread");
    });
    return getPoints();
  }

  /** The distance or depth between two colliders, whatever their layers and flags. */
  contact(a: ColliderId, b: ColliderId): Contact {
    this.ask("contact", () => [a, b].forEach((one) => this.handles.putCollider(one)));
    return getContact();
  }

  /** The outline of each collider that the camera sees, in pixels. */
  outlines(camera: Camera, drawing?: Drawing): Outline[] {
    const handles = this.ask("outlines", () => {
      putCamera(camera);
      putDrawing(drawing);
    });
    return getList(() => getOutline(handles));
  }

  /** A camera for a picture of this size that shows every collider. */
  fitCamera(size: Point): { center: Vec2; size: Vec2; zoom: number } {
    this.ask("fit_camera", () => putPoint(size, "size"));
    return { center: getVec2(), size: getVec2(), zoom: getFloat() };
  }

  /** Where a point of the world is in a camera's picture. */
  toPixel(camera: Camera, point: Point): Vec2 {
    return this.#throughCamera("to_pixel", camera, point);
  }

  /** The point of the world that a pixel shows. */
  toWorld(camera: Camera, pixel: Point): Vec2 {
    return this.#throughCamera("to_world", camera, pixel);
  }
}
