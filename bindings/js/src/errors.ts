/** Why a call was refused. Later releases may add codes. */
export type ErrorCode =
  | "BadLegend"
  | "BadNumber"
  | "DamagedSave"
  | "EmptyGrid"
  | "ListedTwice"
  | "NewerSave"
  | "NoSuchCell"
  | "NotAGrid"
  | "NotASave"
  | "NotInLegend"
  | "RideInCircle"
  | "SelfCrossing"
  | "StaleActor"
  | "StaleCollider"
  | "TooFew"
  | "TooMany"
  | "UnknownTile"
  | "WrongKind"
  // Of maps.
  | "BadFile"
  | "BadOption"
  | "NotFound"
  | "NothingSolid"
  | "Refused"
  | "TooLarge"
  | "Unreadable"
  // Of this package.
  | "Busy"
  | "Freed"
  | "NotLoaded"
  | "StaleMove"
  | "Stopped"
  | "WrongWorld"
  | (string & {});

/** A call was refused, and changed nothing. A value of the wrong type, or an unknown key, is a `TypeError` instead. */
export class HitwellError extends Error {
  override readonly name = "HitwellError";
  readonly code: ErrorCode;
  /** Which entry of a list was at fault, from 0. */
  declare readonly entry?: number;
  /** Which file of a map was at fault. */
  declare readonly file?: string;

  /** @internal */
  constructor(code: ErrorCode, message: string, details?: { entry?: number; file?: string; cause?: unknown }) {
    super(message);
    this.code = code;
    Object.assign(this, details);
  }
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if ("length" in value) return `a list of ${value.length}`;
  const made = value.constructor?.name ?? "Object";
  return made === "Object" ? `{ ${Object.keys(value).slice(0, 8).join(", ")} }` : `an instance of ${made}`;
}

/** @internal */
export function wrong(name: string, value: unknown, allowed: string): TypeError {
  return new TypeError(`${name} is ${shown(value)}, but must be ${allowed}`);
}

/** @internal */
export function unknownKey(name: string, key: string, known: readonly string[]): TypeError {
  return new TypeError(`${name} has no key ${shown(key)}. Its keys: ${known.join(", ")}`);
}
