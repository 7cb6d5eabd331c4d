// Descriptions and options, written in the order in which `wasm/src/arguments.rs` reads them.

import { putCallback } from "./call.js";
import { wrong } from "./errors.js";
import { ActorId, type Handles } from "./handles.js";
import { SHAPE_KEYS, putShapeIn, shapeKeysIn } from "./shapes.js";
import type {
  Actor,
  ActorKind,
  Camera,
  Collider,
  ColliderOptions,
  Drawing,
  Filter,
  Move,
  Push,
  Shape,
} from "./types.js";
import {
  ORIGIN,
  checkArray,
  checkFunction,
  checkKeys,
  checkObject,
  listOf,
  optionsPutter,
  putAngle,
  putChoice,
  putFlag,
  putLayers,
  putNumber,
  putPoint,
  putTag,
} from "./values.js";
import { putList, putOptional, putWord } from "./words.js";

export const KINDS: ActorKind[] = ["mobile", "fixed", "platform"];
const MODES = ["slide", "walk", "stop", "bounce", "pass"];
const ACTOR_KEYS = ["kind", "at", "angle", "tag", "colliders", "data"];

const putColliderOptions = optionsPutter<ColliderOptions>(
  "a collider",
  {
    offset: putPoint,
    angle: putAngle,
    tag: putTag,
    layers: putLayers,
    mask: putLayers,
    blockedBy: putLayers,
    sensor: putFlag,
    strict: putFlag,
    oneWay: putFlag,
    enabled: putFlag,
    showDebug: putFlag,
  },
  [...SHAPE_KEYS, "data"],
);

export function putCollider(collider: Collider): void {
  checkObject(collider, "a collider");
  putShapeIn(collider, "a collider");
  putColliderOptions(collider);
}

export function putChanges(changes: Partial<Shape> & ColliderOptions): void {
  checkObject(changes, "a collider");
  putOptional(shapeKeysIn(changes)[0], () => putShapeIn(changes, "a collider"));
  putColliderOptions(changes);
}

export function putActor(actor: Actor): void {
  checkKeys(actor, "an actor", ACTOR_KEYS);
  const { kind = "mobile", at = ORIGIN, angle = 0, tag = 0, colliders = [] } = actor;
  putChoice(kind, "kind", KINDS);
  putPoint(at, "at");
  putAngle(angle, "angle");
  putTag(tag, "tag");
  putList(checkArray(colliders, "colliders"), putCollider);
}

const putMoveOptions = optionsPutter<Move>(
  "a move",
  {
    maxSlope: putAngle,
    step: putNumber,
    snap: putFlag,
    nudge: putNumber,
    drop: putFlag,
    mask: putLayers,
    shove: putLayers,
    up: putPoint,
    follow: putFlag,
    ledge: putNumber,
    carry: putFlag,
    crowd: putLayers,
  },
  ["mode"],
);

export function putMove(how: Move = {}): void {
  putChoice(how?.mode === undefined ? "slide" : how.mode, "mode", MODES);
  putMoveOptions(how);
}

export function putPush(push: Push = {}): void {
  checkKeys(push, "a push", ["along", "limit"]);
  const { along, limit } = push;
  putWord(along === undefined ? 0 : along === "centers" ? 1 : 2);
  if (along !== undefined && along !== "centers") putPoint(along, 'along, if not "centers",');
  putOptional(limit, (given) => putNumber(given, "limit"));
}

const putFilterOptions = optionsPutter<Filter, Handles>("a filter", {
  mask: putLayers,
  sensors: putFlag,
  strict: putFlag,
  only(test, key, handles) {
    checkFunction(test, key);
    putCallback(() => putWord(test(handles.getCollider()) ? 1 : 0));
  },
  exclude(actors, key, handles) {
    if (!Array.isArray(actors) && !(actors instanceof ActorId))
      throw wrong(key, actors, "an ActorId or an array of them");
    handles.putActors(listOf(actors));
  },
});

export function putFilter(handles: Handles, filter: Filter = {}): void {
  putFilterOptions(filter, handles);
}

export function putCamera(camera: Camera): void {
  checkKeys(camera, "a camera", ["center", "size", "zoom"]);
  const { center, size, zoom = 1 } = camera;
  putPoint(center, "center");
  putPoint(size, "size");
  putNumber(zoom, "zoom");
}

export function putDrawing(drawing: Drawing = {}): void {
  checkKeys(drawing, "a drawing", ["layers", "contacts"]);
  const { layers = ~0, contacts = false } = drawing;
  putLayers(layers, "layers");
  putFlag(contacts, "contacts");
}
