// Handles are objects, one for each actor and collider, so that they work with `===` and as keys, and can carry a
// game's own object.
//
// A world's table holds the handle of all that is in it. A clone or a snapshot shares the table until one of them
// changes, so a rollback brings the very same objects back.

import { HitwellError, wrong } from "./errors.js";
import { bigOf, getList, getWord, putWord, putWords } from "./words.js";

abstract class Handle {
  readonly #family: symbol;
  /** @internal */
  readonly index: number;
  /** @internal */
  readonly generation: number;
  /** The game's own object. It is shared with clones and snapshots of the world, but is not in their bytes. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  data: any;

  /** @internal */
  constructor(family: symbol, index: number, generation: number) {
    this.#family = family;
    this.index = index;
    this.generation = generation;
    this.data = undefined;
  }

  /** The number that Rust's `to_bits` gives, to store or send. */
  toBits(): bigint {
    return bigOf(this.index, this.generation);
  }

  /** @internal */
  isOf(family: symbol): boolean {
    return this.#family === family;
  }
}

/** Names an actor. Once that is despawned the handle is stale for good: it never names a newer one. */
export class ActorId extends Handle {
  declare private readonly isActorId: true;

  /** @internal */
  constructor(family: symbol, index: number, generation: number) {
    super(family, index, generation);
    // This also keeps frameworks from wrapping it in a proxy, which would be another object.
    Object.preventExtensions(this);
  }

  override toString(): string {
    return `ActorId(${this.index}v${this.generation})`;
  }
}

/** Names a collider. Once that is removed the handle is stale for good. */
export class ColliderId extends Handle {
  /** The actor that it is or was attached to. */
  readonly actor: ActorId;

  /** @internal */
  constructor(family: symbol, index: number, generation: number, actor: ActorId) {
    super(family, index, generation);
    this.actor = actor;
    Object.preventExtensions(this);
  }

  override toString(): string {
    return `ColliderId(${this.index}v${this.generation})`;
  }
}

/** How many more displaced handles are kept than there are slots, so that a game that never ticks does not leak. */
const SPARE = 1 << 16;
const NOWHERE = 2 ** 28;
const VACANT = -1;
const UNKNOWN = {};

/** @internal */
class Table<H extends Handle> {
  constructor(
    /** Those of what is in the world, by index. */
    public slots: (H | undefined)[] = [],
    /** Theirs, side by side, so that finding a handle need not fetch it from memory. */
    private generations: number[] = [],
    /** Those that have lost their slot since the last tick, which that tick's events may still name. */
    private displaced = new Map<string, H>(),
    private isShared = false,
  ) {}

  share(): Table<H> {
    this.isShared = true;
    return new Table(this.slots, this.generations, this.displaced, true);
  }

  private own(): void {
    if (!this.isShared) return;
    [this.slots, this.generations] = [this.slots.slice(), this.generations.slice()];
    this.displaced = new Map(this.displaced);
    this.isShared = false;
  }

  find(index: number, generation: number): H | undefined {
    return this.isSeated(index, generation) ? this.slots[index] : this.displaced.get(`${index}v${generation}`);
  }

  seat(handle: H): H {
    const last = this.slots[handle.index];
    if (last === handle) return handle;
    this.own();
    this.slots[handle.index] = handle;
    this.generations[handle.index] = handle.generation;
    if (last) this.setAside(last);
    return handle;
  }

  /** After the next tick, nothing here keeps its `data` from being collected. */
  unseat(handle: H): void {
    this.setAside(handle);
    this.slots[handle.index] = undefined;
    this.generations[handle.index] = VACANT;
  }

  /** Unseats all but these, and gives all that are then set aside. */
  keepOnly(kept: ReadonlySet<Handle>): H[] {
    for (const handle of this.slots) if (handle && !kept.has(handle)) this.unseat(handle);
    return [...this.displaced.values()].filter((handle) => !kept.has(handle));
  }

  isSeated(index: number, generation: number): boolean {
    return this.generations[index] === generation;
  }

  setAside(handle: H): H {
    this.own();
    const hasRoom = this.displaced.size < this.slots.length + SPARE;
    if (hasRoom) this.displaced.set(`${handle.index}v${handle.generation}`, handle);
    return handle;
  }

  /** Says whether it has let go of any. */
  ticked(): boolean {
    if (this.displaced.size === 0) return false;
    this.displaced = new Map();
    return true;
  }
}

/** @internal */
export function foreign(handle: Handle): HitwellError {
  return new HitwellError("WrongWorld", `${handle} is of another world, or of a time that has been rolled back`);
}

/** @internal */
export function putHandle(handle: Handle): void {
  putWord(handle.index);
  putWord(handle.generation);
}

/** @internal */
export class Handles {
  /** The last list of actors, as far as it was found in the table, and its bits. Games give much the same each frame. */
  private listed: (ActorId | typeof UNKNOWN)[] = [];
  private listedBits = new Uint32Array();

  constructor(
    /** Stands for one world, and all that is cloned or restored from it. */
    readonly family = Symbol(),
    readonly actors = new Table<ActorId>(),
    readonly colliders = new Table<ColliderId>(),
    /** Those still in the tables that the last restore from bytes did not bring back. */
    private lost = new WeakSet<Handle>(),
  ) {}

  share(): Handles {
    return new Handles(this.family, this.actors.share(), this.colliders.share(), this.lost);
  }

  ticked(): void {
    this.colliders.ticked();
    if (!this.actors.ticked()) return;
    const { actors, listed, listedBits } = this;
    for (let place = 0; place < listed.length; place++) {
      if (!actors.isSeated(listedBits[2 * place], listedBits[2 * place + 1])) listed[place] = UNKNOWN;
    }
  }

  /** A handle that is merely stale passes, for the library to judge. */
  private checkUnseated<H extends Handle>(handle: H, { slots }: Table<H>): void {
    if (!handle.isOf(this.family) || slots[handle.index]?.generation === handle.generation) throw foreign(handle);
  }

  checkActor(actor: ActorId): void {
    if (!(actor instanceof ActorId)) throw wrong("the actor", actor, "an ActorId");
    if (this.actors.slots[actor.index] !== actor) this.checkUnseated(actor, this.actors);
  }

  putActor(actor: ActorId): void {
    this.checkActor(actor);
    putHandle(actor);
  }

  putActors(actors: readonly ActorId[]): void {
    if (!Array.isArray(actors)) throw wrong("the list of actors", actors, "an array");
    const count = actors.length;
    if (this.listed.length < count) {
      [this.listed, this.listedBits] = [Array(2 * count).fill(UNKNOWN), new Uint32Array(4 * count)];
    }
    const { listed, listedBits } = this;
    for (let place = 0; place < count; place++) {
      const actor = actors[place];
      // Unlike `===`, this need not fetch the two from memory.
      if (Object.is(actor, listed[place])) continue;
      this.checkActor(actor);
      listed[place] = this.actors.slots[actor.index] === actor ? actor : UNKNOWN;
      listedBits[2 * place] = actor.index;
      listedBits[2 * place + 1] = actor.generation;
    }
    putWord(count);
    putWords(listedBits.subarray(0, 2 * count));
  }

  putCollider(collider: ColliderId): void {
    if (!(collider instanceof ColliderId)) throw wrong("the collider", collider, "a ColliderId");
    if (this.colliders.slots[collider.index] !== collider) this.checkUnseated(collider, this.colliders);
    putHandle(collider);
  }

  // A world that was opened from bytes can name what was removed before it was saved, and so never had a handle here.

  actorAt(index: number, generation: number): ActorId {
    return this.actors.find(index, generation) ?? this.actors.setAside(new ActorId(this.family, index, generation));
  }

  colliderAt(index: number, generation: number, actor?: ActorId): ColliderId {
    const found = this.colliders.find(index, generation);
    if (found !== undefined) return found;
    if (!actor) return new ColliderId(this.family, index, generation, new ActorId(this.family, NOWHERE, 0));
    return this.colliders.setAside(new ColliderId(this.family, index, generation, actor));
  }

  getActor(): ActorId {
    return this.actorAt(getWord(), getWord());
  }

  getCollider(actor?: ActorId): ColliderId {
    return this.colliderAt(getWord(), getWord(), actor);
  }

  getActors(): ActorId[] {
    return getList(() => this.getActor());
  }

  getColliders(): ColliderId[] {
    return getList(() => this.getCollider());
  }

  getNewCollider(actor: ActorId): ColliderId {
    return this.colliders.seat(new ColliderId(this.family, getWord(), getWord(), actor));
  }

  getNewActor(): { id: ActorId; colliders: ColliderId[] } {
    const id = this.actors.seat(new ActorId(this.family, getWord(), getWord()));
    return { id, colliders: getList(() => this.getNewCollider(id)) };
  }

  /** Reads a list of all that is in the world, and seats just their handles. Only a restore revives a lost one. */
  getAll(isRestore: boolean): void {
    this.listed = [];
    const kept = new Set<Handle>();
    const seat = <H extends Handle>(table: Table<H>, fits: (known: H) => boolean, make: (...bits: Bits) => H) => {
      const bits: Bits = [getWord(), getWord()];
      const known = table.find(...bits);
      const handle = known && (isRestore || !this.lost.has(known)) && fits(known) ? known : make(...bits);
      kept.add(handle);
      return table.seat(handle);
    };
    getList(() => {
      const actor = seat(
        this.actors,
        () => true,
        (...bits) => new ActorId(this.family, ...bits),
      );
      const make = (...bits: Bits) => new ColliderId(this.family, ...bits, actor);
      getList(() => seat(this.colliders, (known) => known.actor === actor, make));
    });
    const gone = [...this.actors.keepOnly(kept), ...this.colliders.keepOnly(kept)];
    if (isRestore) this.lost = new WeakSet(gone);
  }
}

type Bits = [index: number, generation: number];
