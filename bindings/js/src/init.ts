// Loads the WebAssembly module.
//
// It travels inside a script, since a script is the one thing that Node, pages, workers and all bundlers find alike.
// It is gzipped before it is made text, because base64 hides its repeats from a server's own compression.

import { imports, useInstance } from "./call.js";
import { HitwellError, wrong } from "./errors.js";
import { release } from "./release.js";

let embedded = () => import("./hitwell.wasm.js");
let loading: Promise<void> | undefined;

/** @internal */
export function preferModule(other: typeof embedded): void {
  embedded = other;
}

async function unpack(): Promise<ArrayBuffer> {
  const gzipped = Uint8Array.from(atob((await embedded()).default), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function load(source: object | undefined): Promise<void> {
  if (source === undefined) source = await unpack();
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    source = await WebAssembly.compile(source as BufferSource);
  }
  if (!(source instanceof WebAssembly.Module)) throw wrong("the module", source, "a WebAssembly.Module or its bytes");
  const [stamp] = WebAssembly.Module.customSections(source, "hitwell");
  if (new TextDecoder().decode(stamp) !== release) {
    throw new HitwellError("NotLoaded", `the module is not that of hitwell ${release}`);
  }
  useInstance(await WebAssembly.instantiate(source, imports));
}

/**
 * Loads the library. Await it before anything else. Calling it again does nothing.
 *
 * @param module A `WebAssembly.Module`, or the bytes of one, for a host that must load it in its own way. The files
 * are `hitwell/hitwell.wasm` and, with maps, `hitwell/maps.wasm`.
 */
export function init(module?: object): Promise<void> {
  return (loading ??= load(module).catch((error) => {
    loading = undefined;
    throw error;
  }));
}
