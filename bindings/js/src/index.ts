export { type ErrorCode, HitwellError } from "./errors.js";
export * from "./geometry.js";
export { ActorId, ColliderId } from "./handles.js";
export { init } from "./init.js";
export type {
  ActorState,
  Carried,
  ColliderState,
  Contact,
  Handler,
  Hit,
  Moved,
  Outline,
  OverlapEvent,
  Pushed,
  Resized,
  Side,
  Turned,
} from "./results.js";
export { Snapshot } from "./snapshot.js";
export type * from "./types.js";
export { World } from "./world.js";
