// What a game hands to the library. All of it is plain data, in the words of the scene format.

import type { ActorId, ColliderId } from "./handles.js";

/** A point or a vector, as the library gives it. */
export interface Vec2 {
  x: number;
  y: number;
}

/** A point or a vector: anything with an `x` and a `y`, or an array of two numbers. */
export type Point = { readonly x: number; readonly y: number } | ArrayLike<number>;

/** Many points: an array of them, or one flat array, plain or typed, of x and y in turn. */
export type Points = readonly Point[] | ArrayLike<number>;

/** Degrees, or `{ radians }`. A positive angle turns +x toward +y. Angles come back in degrees. */
export type Angle = number | { readonly radians: number };

/** A position, with or without an angle. */
export type Pose = Point | { readonly at: Point; readonly angle?: Angle };

/** A cell of a grid: `[column, row]`. */
export type Cell = ArrayLike<number>;

/**
 * A set of the 64 layers, a bit each, where `~WATER` is all but that. Operators on numbers keep only 32 bits, so use
 * bigints if you use layers from 30 on. It comes back as a number, or as a bigint if only that can hold it.
 */
export type Layers = number | bigint;

/** A whole number from 0 to 2^64 - 1. It comes back as a number if one can hold it, and else as a bigint. */
export type Tag = number | bigint;

/** Fixed actors never meet each other. Platforms carry and push mobile ones. */
export type ActorKind = "mobile" | "fixed" | "platform";

/** The shapes. All but a grid are placed by their own origin, which for a circle, rect or capsule is its centre. */
export interface ShapeKeys {
  /** The radius. */
  circle: number;
  /** The width and height. */
  rect: Point;
  /** The width and height of its bounds. The ends of the longer side are round. */
  capsule: Point;
  /** The two ends. */
  segment: Points;
  /** A filled outline, convex or concave, wound either way. */
  polygon: Points;
  /** A chain of segments, solid from both sides. */
  polyline: Points;
  /** A grid, placed by its top-left corner. */
  tiles: Tiles;
  /** A rectangle with round corners. */
  roundedRect: { size: Point; radius: number };
  /** A slice of a circle, about +x. `spread` is its whole width. */
  sector: { radius: number; spread: Angle };
}

/** An object with exactly one of the keys of {@link ShapeKeys}, such as `{ circle: 8 }`. */
export type Shape = {
  [Key in keyof ShapeKeys]: Pick<ShapeKeys, Key> & { [Other in Exclude<keyof ShapeKeys, Key>]?: undefined };
}[keyof ShapeKeys];

/** A shape as the library gives it back, with exactly one of these keys. */
export type ShapeView = Shape & {
  rect?: Vec2;
  capsule?: Vec2;
  segment?: Vec2[];
  polygon?: Vec2[];
  polyline?: Vec2[];
};

/** A shape at the centre of a cell. */
export type Tile = Shape & { offset?: Point; oneWay?: boolean };

/** A grid, from `rows`, or from an `extent` and the `cells` that are not empty. */
export interface Tiles {
  /** The width and height of a cell. */
  size: Point;
  /** From the top. `#` is a full cell, `.` and space are empty, and any other character needs a legend. */
  rows?: readonly string[];
  /** How many columns and rows there are. */
  extent?: Cell;
  cells?: readonly (readonly [cell: Cell, symbol: string])[];
  /** The shape or shapes that each character stands for. */
  legend?: Readonly<Record<string, Tile | readonly Tile[]>>;
}

/** All that a collider has besides its shape. */
export interface ColliderOptions {
  /** Where it sits from its actor's position. The offset turns with the actor. */
  offset?: Point;
  /** Added to its actor's. */
  angle?: Angle;
  /** Given back in events and hits. The default is 0. */
  tag?: Tag;
  /** The layers that it is on. The default is layer 0. */
  layers?: Layers;
  /** The layers that it meets; by default all. Two colliders meet only if each is on a layer in the other's mask. */
  mask?: Layers;
  /** Of the layers that it meets, those that stop it; by default all. This never affects events. */
  blockedBy?: Layers;
  /** A sensor reports overlaps, but neither blocks nor is blocked. */
  sensor?: boolean;
  /** A strict collider leaves out mere touches. */
  strict?: boolean;
  /** A one-way collider blocks only what comes from above it. */
  oneWay?: boolean;
  /** Nothing meets or finds a disabled collider. The default is true. */
  enabled?: boolean;
  /** Whether it has outlines. The default is true. */
  showDebug?: boolean;
  /** The game's own object, which becomes the `data` of the collider's handle. */
  data?: unknown;
}

/** A shape and its options, such as `{ circle: 8, sensor: true }`. */
export type Collider = Shape & ColliderOptions;

export interface Actor {
  /** The default is `"mobile"`. */
  kind?: ActorKind;
  /** The default is the origin. */
  at?: Point;
  angle?: Angle;
  /** Given back in events and hits. The default is 0. */
  tag?: Tag;
  colliders?: readonly Collider[];
  /** The game's own object, which becomes the `data` of the actor's handle. */
  data?: unknown;
}

/** What a move does when it meets a solid. */
export interface Move {
  /**
   * `"slide"`, the default, goes on along the surface. `"walk"` has platformer rules. `"stop"` ends there, `"bounce"`
   * is reflected, and `"pass"` goes through and lists what it met.
   */
  mode?: "slide" | "walk" | "stop" | "bounce" | "pass";
  /** The steepest floor. The default is 50°. */
  maxSlope?: Angle;
  /** The highest ledge that a walk goes up and down without leaving the floor. */
  step?: number;
  /** Whether a walk follows the floor over crests and down slopes. The default is true. */
  snap?: boolean;
  /** A move that clips a corner by no more than this is shifted round it. */
  nudge?: number;
  /** Whether to pass through the one-way colliders that the actor starts on. */
  drop?: boolean;
  /** Only solids on these layers block this move. */
  mask?: Layers;
  /** Mobile actors on these layers are pushed ahead. */
  shove?: Layers;
  /** Which way is up for this move, in place of the world's. */
  up?: Point;
  /** Whether the sideways part of a walk is a length along the floor. */
  follow?: boolean;
  /** A walk through the air that clips the top of a ledge by no more than this is lifted onto it. */
  ledge?: number;
  /** Whether the move takes along the actors that stand on this one. */
  carry?: boolean;
  /** Mobile actors on these layers do not block a slide or a walk. The actor yields to them instead. */
  crowd?: Layers;
}

/** How `pushOut` looks for a way out. By default it takes the shortest. */
export interface Push {
  /** A direction, or `"centers"` for the line from the solid's centre through the actor's. */
  along?: Point | "centers";
  /** How far it may go. The default is the diagonal of the actor's bounds. */
  limit?: number;
}

/** Which colliders a query sees. By default: the solids on all layers. */
export interface Filter {
  /** Only those on these layers. */
  mask?: Layers;
  /** Sensors too. */
  sensors?: boolean;
  /** Makes `point`, `region` and `cells` leave out what they only touch. */
  strict?: boolean;
  /** Only those that pass this test, which may read the world but not change it. */
  only?: (collider: ColliderId) => unknown;
  /** Not those of this actor, or of these. */
  exclude?: ActorId | readonly ActorId[];
}

/** Which part of the world a picture shows. Pixels count from its top-left corner. */
export interface Camera {
  /** The point of the world in the middle of the picture. */
  center: Point;
  /** The picture's width and height in pixels. */
  size: Point;
  /** How many pixels a unit of the world takes. The default is 1. */
  zoom?: number;
}

/** What `outlines` shows. */
export interface Drawing {
  /** Only the colliders on these layers. */
  layers?: Layers;
  /** The point and normal of each overlap too. */
  contacts?: boolean;
}

export interface WorldOptions {
  /** By default y points down, as on a canvas. */
  yUp?: boolean;
  /** The small length that absorbs rounding. The default of 1/512 suits both pixels and metres. */
  tolerance?: number;
}
