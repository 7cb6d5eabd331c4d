// Plain values as 32-bit words in the module's memory. `wasm/src/words.rs` is the other end.
//
// Arguments are stacked, because reading one may run a getter of the game's that makes a call of its own. Results are
// read to their end before any of the game's code runs.

import { HitwellError } from "./errors.js";

let memory: WebAssembly.Memory;
let reserve: (count: number) => number;
let words = new Uint32Array();
let floats = new Float32Array();
let base = 0;
let room = 0;
let top = 0;
let cursor = 0;

export function useMemory(given: WebAssembly.Memory, reserveWords: (count: number) => number): void {
  [memory, reserve] = [given, reserveWords];
  refresh();
}

/** Memory that grows leaves its old views empty. */
export function refresh(): void {
  if (words.length === 0) [words, floats] = [new Uint32Array(memory.buffer), new Float32Array(memory.buffer)];
}

export function stackTop(): number {
  return top;
}

export function popTo(start: number): void {
  top = start;
}

function grow(count: number): void {
  const wanted = Math.max(top + count, 2 * room, 1024);
  const address = wanted < 2 ** 29 ? reserve(wanted) : 0;
  refresh();
  if (address === 0) throw new HitwellError("TooMany", `there is no room for ${count} more numbers in one call`);
  [base, room] = [address >>> 2, wanted];
}

/** Takes so many words of the stack, and gives the index of the first. */
function claim(count: number): number {
  if (top + count > room) grow(count);
  top += count;
  return base + top - count;
}

export function putWord(word: number): void {
  const index = claim(1);
  words[index] = word;
}

export function putFloat(float: number): void {
  const index = claim(1);
  floats[index] = float;
}

export function putWords(all: Uint32Array): void {
  const index = claim(all.length);
  words.set(all, index);
}

export function putFloats(all: ArrayLike<number>): void {
  const index = claim(all.length);
  floats.set(all, index);
}

export function putList<T>(items: ArrayLike<T>, put: (item: T, index: number) => void): void {
  const count = items.length;
  putWord(count);
  for (let index = 0; index < count; index++) put(items[index], index);
}

export function putOptional<T>(value: T | undefined, put: (value: T) => void): void {
  const isThere = value !== undefined;
  putWord(+isThere);
  if (isThere) put(value);
}

export function putBytes(bytes: Uint8Array): void {
  putWord(bytes.length);
  const index = claim(Math.ceil(bytes.length / 4));
  new Uint8Array(memory.buffer, 4 * index).set(bytes);
}

/** Starts to read at an address that the module gave. */
export function seek(address: number): void {
  refresh();
  cursor = address >>> 2;
}

export const getWord = (): number => words[cursor++];
export const getFloat = (): number => floats[cursor++];
export const getFlag = (): boolean => getWord() !== 0;
export const getSymbol = (): string => String.fromCodePoint(getWord());
export const getText = (): string => getList(getSymbol).join("");
export const getOptional = <T>(get: () => T): T | null => (getFlag() ? get() : null);
export const bigOf = (low: number, high: number): bigint => (BigInt(high) << 32n) | BigInt(low);
export const getBig = (): bigint => bigOf(getWord(), getWord());

export function getList<T>(get: () => T): T[] {
  const items = [];
  for (let left = getWord(); left > 0; left--) items.push(get());
  return items;
}

/** A view, which is good until the next call. */
export function getWords(count: number): Uint32Array {
  return words.subarray(cursor, (cursor += count));
}

/** A view, which is good until the next call. */
export function getFloats(count: number): Float32Array {
  return floats.subarray(cursor, (cursor += count));
}

export function getBytes(): Uint8Array<ArrayBuffer> {
  const length = getWord();
  const bytes = new Uint8Array(memory.buffer, 4 * cursor, length).slice();
  cursor += Math.ceil(length / 4);
  return bytes;
}
