import { Owned, call } from "./call.js";
import type { Handles } from "./handles.js";
import { bytesOf } from "./values.js";
import { getBytes, getWord, putBytes } from "./words.js";

/** A world as it was when saved. */
export class Snapshot {
  /** @internal */
  readonly owned = new Owned("snapshot", getWord());
  /** @internal Bytes have none. */
  handles?: Handles;

  private constructor() {}

  /** @internal */
  static get(handles?: Handles): Snapshot {
    return Object.assign(new Snapshot(), { handles });
  }

  /** The snapshot that gave these bytes, in any language. What is damaged or from a newer release is refused. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Snapshot {
    call("from_bytes", () => putBytes(bytesOf(bytes, "the save")));
    return Snapshot.get();
  }

  /** Bytes that are the same in every language, and will open in every later release. */
  toBytes(): Uint8Array<ArrayBuffer> {
    call("to_bytes", undefined, this.owned);
    return getBytes();
  }

  /** A new snapshot that also holds bytes of the game's own, under the same checksum. */
  withExtra(extra: Uint8Array | ArrayBuffer): Snapshot {
    call("with_extra", () => putBytes(bytesOf(extra, "extra")), this.owned);
    return Snapshot.get(this.handles);
  }

  /** What was given to {@link withExtra}, or no bytes. */
  get extra(): Uint8Array<ArrayBuffer> {
    call("extra", undefined, this.owned);
    return getBytes();
  }

  /** Gives its memory back now, and not when it is collected. A game that saves each frame should. */
  free(): void {
    this.owned.free();
    this.handles = undefined;
  }
}
