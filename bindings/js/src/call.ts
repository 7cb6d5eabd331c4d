// One call into the module, and the callbacks out of it. `wasm/src/call.rs` is the other end.
//
// No exception may pass through the module, which could not tidy up after it. A callback's is kept, and thrown again
// when the call has returned.

import { HitwellError } from "./errors.js";
import { getFlag, getOptional, getText, getWord, popTo, putWord, refresh, seek, stackTop, useMemory } from "./words.js";

type Exports = Record<string, (...numbers: number[]) => number>;

let wasm: Exports | undefined;
let stopped: HitwellError | undefined;
let callback: { answer: () => void; failure?: { error: unknown } } | undefined;

export const imports = {
  host: {
    answer(question: number): number {
      const [own, start] = [callback!, stackTop()];
      seek(question);
      try {
        if (!own.failure) own.answer();
      } catch (error) {
        own.failure = { error };
      }
      popTo(start);
      if (own.failure) putWord(0);
      popTo(start);
      return start;
    },
  },
};

export function useInstance({ exports }: WebAssembly.Instance): void {
  wasm = exports as Exports;
  useMemory(exports.memory as WebAssembly.Memory, wasm.reserve);
}

export function loaded(): Exports {
  if (wasm) return wasm;
  throw stopped ?? new HitwellError("NotLoaded", "hitwell is not loaded yet: await init() first");
}

/** A trap leaves the module's memory in no known state, so nothing may use it again. */
function stop(cause: unknown): HitwellError {
  wasm = undefined;
  return (stopped ??= new HitwellError("Stopped", "hitwell has stopped, most likely for lack of memory", { cause }));
}

/** Has the call that is being written put its questions to a function. If that throws, each later answer is 0. */
export function putCallback(answer: () => void): void {
  callback = { answer };
}

function open(result: number): void {
  seek(result);
  if (getFlag()) return;
  const [code, message, entry, file] = [getText(), getText(), getOptional(getWord), getOptional(getText)];
  throw new HitwellError(code, message, { ...(entry !== null && { entry }), ...(file !== null && { file }) });
}

/** Writes a verb's arguments and runs it. Its result is then the next thing to be read. */
export function call(verb: string, write?: () => void, subject?: Owned, changes = false, other?: Owned): void {
  const run = loaded()[verb];
  const start = stackTop();
  const outer = callback;
  const lock = subject?.lock;
  subject?.address(changes);
  callback = undefined as typeof outer;
  try {
    write?.();
    const first = subject?.address(changes) ?? 0;
    const second = other?.address(false) ?? 0;
    if (subject && callback) subject.lock = changes ? "all" : "changes";
    let result;
    try {
      result = run(start, first, second);
    } catch (trap) {
      throw stop(trap);
    }
    refresh();
    if (callback?.failure) throw callback.failure.error;
    open(result);
  } finally {
    popTo(start);
    callback = outer;
    if (subject) subject.lock = lock;
  }
}

/** The one verb that takes plain numbers. */
export function place(world: Owned, index: number, generation: number, x: number, y: number): void {
  const exports = loaded();
  const address = world.address(true);
  let refusal;
  try {
    refusal = exports.place(address, index, generation, x, y);
  } catch (trap) {
    throw stop(trap);
  }
  refresh();
  if (refusal !== 0) open(refusal);
}

type Kind = "world" | "snapshot" | "map";

function release([kind, address]: [Kind, number]): void {
  wasm?.[`free_${kind}`](0, address);
  refresh();
}

const forgotten = new FinalizationRegistry(release);

/** Something in the module's memory, which is freed on request or after this has been collected. */
export class Owned {
  /** What is refused while the library, in the middle of a call on it, waits for a callback. */
  lock: "changes" | "all" | undefined;

  constructor(
    private readonly kind: Kind,
    private at: number,
  ) {
    forgotten.register(this, [kind, at], this);
  }

  address(changes: boolean): number {
    if (this.at === 0) throw new HitwellError("Freed", `the ${this.kind} has been freed`);
    if (this.lock !== undefined && (changes || this.lock === "all")) {
      const use = changes ? "changed" : "read";
      throw new HitwellError("Busy", `the ${this.kind} cannot be ${use} from inside a callback of this call`);
    }
    return this.at;
  }

  free(): void {
    if (this.at === 0) return;
    release([this.kind, this.address(true)]);
    forgotten.unregister(this);
    this.at = 0;
  }
}
