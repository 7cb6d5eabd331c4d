// What needs no world. Unlike `Math.sin` and its kin, all of it gives the same bits everywhere.

import { call, putCallback } from "./call.js";
import { type Contact, getContact, getPoints, getVec2 } from "./results.js";
import { getShape, putShape } from "./shapes.js";
import type { Angle, Point, Pose, Shape, Vec2 } from "./types.js";
import { checkFunction, checkKeys, putAngle, putCell, putNumber, putPoint, putPose } from "./values.js";
import { getFlag, getFloat, getList, getWord, putWord } from "./words.js";

function callWithPair(verb: string, a: Shape, aPose: Pose, b: Shape, bPose: Pose): void {
  call(verb, () => {
    putShape(a);
    putPose(aPose, "the first shape's position");
    putShape(b);
    putPose(bPose, "the second shape's position");
  });
}

/** Throws what a world would throw for this shape, if anything. */
export function checkShape(shape: Shape): void {
  call("check_shape", () => putShape(shape));
}

/** Whether two shapes touch or intersect. */
export function overlaps(a: Shape, aPose: Pose, b: Shape, bPose: Pose): boolean {
  callWithPair("shapes_overlap", a, aPose, b, bPose);
  return getFlag();
}

/** The distance or depth between two shapes. */
export function contact(a: Shape, aPose: Pose, b: Shape, bPose: Pose): Contact {
  callWithPair("shapes_contact", a, aPose, b, bPose);
  return getContact();
}

/** The unit vector at this angle from +x. */
export function direction(angle: Angle): Vec2 {
  call("direction", () => putAngle(angle, "angle"));
  return getVec2();
}

/** The angle from +x to a vector, in degrees from -180 to 180. */
export function angleOf(vector: Point): number {
  call("angle_of", () => putPoint(vector, "the vector"));
  return getFloat();
}

/** A vector turned by an angle. */
export function rotate(vector: Point, angle: Angle): Vec2 {
  call("rotate", () => {
    putPoint(vector, "the vector");
    putAngle(angle, "angle");
  });
  return getVec2();
}

/** Where a point of something at this pose is in the world. */
export function transform(pose: Pose, point: Point): Vec2 {
  call("transform", () => {
    putPose(pose, "the pose");
    putPoint(point, "the point");
  });
  return getVec2();
}

/** One connected patch of a picture's solid pixels. */
export interface Silhouette {
  /** Its outer edge, in pixels from the picture's top-left corner. */
  outline: Vec2[];
  holes: Vec2[][];
  /** A polygon that is solid but for the holes, in the world's units. */
  shape: Shape;
}

export interface TraceOptions {
  /** How many pixels an outline may stray. The default of 0 keeps every step, and 1 makes slopes of them. */
  within?: number;
  /** A pixel's width and height in the world; by default 1 and 1. Where y points up, make the height negative. */
  pixel?: Point;
}

/** Traces the solid patches of a picture of `[columns, rows]`. */
export function silhouettes(
  size: ArrayLike<number>,
  isSolid: (column: number, row: number) => unknown,
  options: TraceOptions = {},
): Silhouette[] {
  checkFunction(isSolid, "isSolid");
  checkKeys(options, "a trace", ["within", "pixel"]);
  const { within = 0, pixel = [1, 1] } = options;
  call("trace", () => {
    putCell(size, "size");
    putNumber(within, "within");
    putPoint(pixel, "pixel");
    putCallback(() => putWord(isSolid(getWord(), getWord()) ? 1 : 0));
  });
  return getList(() => ({ outline: getPoints(), holes: getList(getPoints), shape: getShape() }));
}
