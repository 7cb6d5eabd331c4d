// Checks the type of each plain value from a game, and writes it. Whether the value makes sense is the library's affair.

import { HitwellError, unknownKey, wrong } from "./errors.js";
import type { Angle, Cell, Layers, Point, Points, Pose, Tag, Vec2 } from "./types.js";
import { putFloat, putFloats, putList, putWord } from "./words.js";

export const ORIGIN = [0, 0];

export function checkObject(value: object, name: string): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrong(name, value, "an object");
}

export function checkKeys(value: object, name: string, known: readonly string[]): void {
  checkObject(value, name);
  for (const key in value) if (!known.includes(key)) throw unknownKey(name, key, known);
}

export function checkArray<T>(value: readonly T[], name: string): readonly T[] {
  if (!Array.isArray(value)) throw wrong(name, value, "an array");
  return value;
}

export function checkFunction(value: unknown, name: string): void {
  if (typeof value !== "function") throw wrong(name, value, "a function");
}

export function checkCount(count: number, needed: number, name: string): void {
  if (count < needed) throw new HitwellError("TooFew", `too few ${name}: ${count}, but it takes ${needed}`);
  if (count > needed) throw new HitwellError("TooMany", `${count} ${name} are too many: it takes ${needed}`);
}

export function bytesOf(value: Uint8Array | ArrayBuffer, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // `instanceof` would refuse one from another frame, or from outside a test runner's sandbox.
  if (Object.prototype.toString.call(value) === "[object ArrayBuffer]") return new Uint8Array(value);
  throw wrong(name, value, "a Uint8Array or an ArrayBuffer");
}

export function listOf<T>(value: T | readonly T[]): readonly T[] {
  return Array.isArray(value) ? value : [value as T];
}

export function putNumber(value: number, name: string): void {
  if (typeof value !== "number") throw wrong(name, value, "a number");
  putFloat(value);
}

export function putWhole(value: number, name: string, least = 0, most = 2 ** 32 - 1): void {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw wrong(name, value, `a whole number from ${least} to ${most}`);
  }
  putWord(value);
}

export function putFlag(value: boolean, name: string): void {
  if (typeof value !== "boolean") throw wrong(name, value, "true or false");
  putWord(+value);
}

export function putChoice(value: string, name: string, choices: readonly string[]): void {
  const index = choices.indexOf(value);
  if (index < 0) throw wrong(name, value, `one of ${choices.join(", ")}`);
  putWord(index);
}

export function putText(value: string, name: string): void {
  if (typeof value !== "string") throw wrong(name, value, "a string");
  putList([...value], (symbol) => putWord(symbol.codePointAt(0)!));
}

export function putSymbol(value: string, name: string): void {
  if (typeof value !== "string" || [...value].length !== 1) throw wrong(name, value, "one character");
  putWord(value.codePointAt(0)!);
}

export function checkPoint(value: Point, name: string): Vec2 {
  const point =
    (value as Vec2)?.x === undefined && (value as number[])?.length === 2
      ? { x: (value as number[])[0], y: (value as number[])[1] }
      : (value as Vec2);
  if (typeof point?.x === "number" && typeof point.y === "number") return point;
  throw wrong(name, value, "a point: [x, y] or { x, y }");
}

export function putPoint(value: Point, name: string): void {
  const { x, y } = checkPoint(value, name);
  putFloat(x);
  putFloat(y);
}

/** Writes so many points, or any number, and gives their count. */
export function putPoints(value: Points, name: string, needed?: number): number {
  const isTyped = value instanceof Float32Array || value instanceof Float64Array;
  if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && "length" in value)) {
    throw wrong(name, value, "an array of points or of numbers");
  }
  const length = value.length;
  const isFlat = isTyped || typeof value[0] === "number";
  const count = needed ?? (isFlat ? Math.ceil(length / 2) : length);
  checkCount(length, isFlat ? 2 * count : count, `${isFlat ? "numbers" : "points"} in ${name}`);
  putWord(count);
  const entry = `an entry of ${name}`;
  if (isTyped) putFloats(value);
  else if (isFlat) for (let index = 0; index < length; index++) putNumber(value[index] as number, entry);
  else for (let index = 0; index < length; index++) putPoint(value[index] as Point, entry);
  return count;
}

export function putCell(value: Cell, name: string, least?: number, most?: number): void {
  if (value?.length !== 2) throw wrong(name, value, "[column, row]");
  putWhole(value[0], `the column of ${name}`, least, most);
  putWhole(value[1], `the row of ${name}`, least, most);
}

export function putAngle(value: Angle, name: string): void {
  const isRadians = typeof value !== "number";
  if (isRadians && typeof value?.radians !== "number") throw wrong(name, value, "degrees, or { radians }");
  putWord(+isRadians);
  putFloat(isRadians ? value.radians : value);
}

export function putPose(value: Pose, name: string): void {
  // Arrays have an `at` too, which is a method.
  const posed = value as { at?: Point; angle?: Angle };
  const hasAngle = typeof posed?.at === "object" && !("x" in posed);
  if (hasAngle && posed.angle === undefined) checkKeys(posed, name, ["at", "angle"]);
  if (!hasAngle && (typeof posed?.angle === "number" || typeof posed?.angle === "object"))
    throw wrong(name, value, "a point alone, or { at, angle }");
  putPoint(hasAngle ? posed.at! : (value as Point), name);
  putAngle(hasAngle && posed.angle !== undefined ? posed.angle : 0, "angle");
}

/** A negative value is written in two's complement. */
function putBits(value: number | bigint): void {
  putWord(typeof value === "number" ? value : Number(BigInt.asUintN(32, value)));
  putWord(typeof value === "number" ? Math.floor(value / 2 ** 32) : Number(value >> 32n));
}

function isBits(value: unknown): value is number | bigint {
  return typeof value === "bigint" ? value >= -(2n ** 64n) && value < 2n ** 64n : Number.isSafeInteger(value);
}

/** A lower number has most likely come of `1 << 31`, which is negative and would stand for 33 layers. */
export const LEAST_LAYERS = -(2 ** 30);

export function checkLayers(value: Layers, name: string): Layers {
  if (!isBits(value)) throw wrong(name, value, "bits in a safe integer or a bigint, such as HEROES | COINS");
  if (typeof value === "number" && value < LEAST_LAYERS) throw wrong(name, value, "a bigint, for layers from 30 on");
  return value;
}

export function putLayers(value: Layers, name: string): void {
  putBits(checkLayers(value, name));
}

export function putTag(value: Tag, name: string): void {
  if (!isBits(value) || value < 0) throw wrong(name, value, "a safe integer or a bigint, from 0 to 2^64 - 1");
  putBits(value);
}

type Putters<T, Context> = { [Key in keyof T]?: (value: NonNullable<T[Key]>, key: string, context: Context) => void };

/**
 * Makes a function that writes the options that an object has, as `Reader::options` reads them. Each is numbered by its
 * place among the putters. The `others` are keys that the caller deals with.
 */
export function optionsPutter<T extends object, Context = void>(
  name: string,
  putters: Putters<T, Context>,
  others: readonly string[] = [],
): (options: T, context: Context) => void {
  const keys = Object.keys(putters);
  const numbers = new Map(keys.map((key, index) => [key, index]));
  const puts = Object.values(putters) as ((value: unknown, key: string, context: Context) => void)[];
  return (options, context) => {
    checkObject(options, name);
    // A class's getters are not enumerable, so an instance is asked for each key by name.
    if (options.constructor !== Object) {
      options = { ...options, ...Object.fromEntries(keys.map((key) => [key, options[key as keyof T]])) };
    }
    for (const key in options) {
      const index = numbers.get(key);
      if (index === undefined) {
        if (!others.includes(key)) throw unknownKey(name, key, [...others, ...keys]);
      } else if (options[key] !== undefined) {
        putWord(index + 1);
        puts[index](options[key], key, context);
      }
    }
    putWord(0);
  };
}
