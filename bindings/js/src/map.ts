// A loaded map, read in the order in which `wasm/src/maps.rs` writes it.

import { type Owned, call } from "./call.js";
import { HitwellError, wrong } from "./errors.js";
import { ActorId, ColliderId, foreign, putHandle } from "./handles.js";
import { Hit, getPoints, getVec2 } from "./results.js";
import type { Cell, Vec2 } from "./types.js";
import { putCell, putText, putWhole } from "./values.js";
import { getBig, getFlag, getFloat, getList, getOptional, getText, getWord, putWord } from "./words.js";
import { World } from "./world.js";

/** The value of a custom property or field. */
export type Value = null | boolean | number | string | Value[] | { [name: string]: Value };

/** What the map's author said about a part of it. */
export interface Labelled {
  /** Its name, or `""`. */
  name: string;
  /** Its class, or `""`. In LDtk, the identifier of an entity or of an IntGrid value. */
  class: string;
  /** Its custom properties or fields, with those that it inherits. */
  properties: Record<string, Value>;
}

/** A level of an LDtk project, or a Tiled map. */
export interface Level extends Labelled {
  center: Vec2;
  size: Vec2;
}

/** A layer of the editor, or a group of them. */
export interface Layer extends Labelled {
  level: Level;
  group: Layer | null;
}

interface Thing extends Labelled {
  /** In LDtk: an entity's tags, a tile's enum tags, or the group of an IntGrid value. */
  tags: string[];
  layer: Layer;
  /** Tiled's global tile id with its flip bits, an IntGrid value, or the id of an LDtk tile plus 1. */
  tile: number | null;
}

/** A Tiled object or an LDtk entity, in the world's units and axes. */
export interface MapObject extends Thing {
  /** Its id in Tiled, or its iid in LDtk. */
  id: string;
  /** The centre of its box. */
  at: Vec2;
  size: Vec2;
  angle: number;
  /** Of a polygon or polyline. */
  points: Vec2[];
  /** A marker has none. */
  actor: ActorId | null;
}

/** What an actor, a collider or a cell was made from. */
export interface Source extends Thing {
  /** As the editor counts it. */
  cell: [column: number, row: number] | null;
  object: MapObject | null;
}

/** A selector, and what it decided. */
export interface Pick {
  role: "solid" | "oneWay" | "sensor";
  selector: string;
  /** Why the guess chose it, or null if it was given. */
  reason: string | null;
  /** Whether it was guessed from little evidence. */
  isWeak: boolean;
  cells: number;
  objects: number;
}

const getDouble = () => new Float64Array(BigUint64Array.of(getBig()).buffer)[0];
const getValue = (): Value =>
  [() => null, getFlag, getDouble, getText, () => getList(getValue), getMembers][getWord()]();
const getMembers = (): Record<string, Value> => Object.fromEntries(getList(() => [getText(), getValue()]));
const getLabel = (): Labelled => ({ name: getText(), class: getText(), properties: getMembers() });
const getPick = (): Pick => ({
  role: getText() as Pick["role"],
  selector: getText(),
  reason: getOptional(getText),
  isWeak: getFlag(),
  cells: Number(getBig()),
  objects: Number(getBig()),
});

/**
 * A Tiled map or world, or an LDtk project, as one load put it into a world.
 *
 * Whatever changes in play is kept in the world, so the map stays true when that is rolled back. The calls that need a
 * world use the one that it was loaded into, unless they are given a clone of it.
 */
export class LoadedMap {
  readonly #owned: Owned;
  readonly #world: World;
  readonly #family: symbol;
  readonly levels: readonly Level[];
  /** Every layer and group of every level, picked or not. */
  readonly layers: readonly Layer[];
  /** Every object and entity, in the order of the file. */
  readonly objects: readonly MapObject[];
  /** The objects that got no collider, such as spawn points. */
  readonly markers: readonly MapObject[];
  /** One for each picked object, and one for each layer with picked cells. All are fixed. */
  readonly actors: readonly ActorId[];
  /** The selectors that were given, and then those that were guessed. */
  readonly picks: readonly Pick[];
  /** What else the guess weighed and left out. */
  readonly alternatives: readonly Pick[];
  /** What was odd but could be loaded, in words for people. */
  readonly warnings: readonly string[];

  /** @internal */
  constructor(owned: Owned, world: World) {
    const { handles } = world;
    [this.#owned, this.#world, this.#family] = [owned, world, handles.family];
    call("map_parts", undefined, owned);
    this.levels = getList(() => ({ ...getLabel(), center: getVec2(), size: getVec2() }));
    const layers = getList((): [Layer, number | null] => [
      { ...getLabel(), level: this.levels[getWord()], group: null },
      getOptional(getWord),
    ]);
    this.layers = layers.map(([layer, group]) => Object.assign(layer, group !== null && { group: layers[group][0] }));
    this.objects = getList(() => ({
      ...this.#getThing(),
      id: getText(),
      at: getVec2(),
      size: getVec2(),
      angle: getFloat(),
      points: getPoints(),
      actor: getOptional(() => handles.getActor()),
    }));
    this.markers = this.objects.filter((object) => !object.actor);
    this.actors = handles.getActors();
    [this.picks, this.alternatives, this.warnings] = [getList(getPick), getList(getPick), getList(getText)];
  }

  #getThing(): Thing {
    return { ...getLabel(), tags: getList(getText), layer: this.layers[getWord()], tile: getOptional(getWord) };
  }

  #getSource(): Source | null {
    return getOptional(() => ({
      ...this.#getThing(),
      cell: getOptional((): [number, number] => [getWord() | 0, getWord() | 0]),
      object: getOptional(() => this.objects[getWord()]),
    }));
  }

  #find(verb: string, name: string): number {
    call(verb, () => putText(name, "the name"), this.#owned);
    return getWord();
  }

  #putHandle(handle: ActorId | ColliderId, type: typeof ActorId | typeof ColliderId): void {
    if (!(handle instanceof type)) throw wrong("the handle", handle, type === ActorId ? "an ActorId" : "a ColliderId");
    if (!handle.isOf(this.#family)) throw foreign(handle);
    putHandle(handle);
  }

  #putCellOf(layer: Layer, cell: Cell): void {
    if (!this.layers.includes(layer)) throw wrong("the layer", layer, "one of this map's");
    putWord(this.layers.indexOf(layer));
    putCell(cell, "cell", -(2 ** 31), 2 ** 31 - 1);
  }

  #callOn(world: World, verb: string, changes: boolean, write?: () => void): void {
    if (!(world instanceof World)) throw wrong("the world", world, "a World");
    world.owned.address(changes);
    if (world.handles.family !== this.#family) throw new HitwellError("WrongWorld", "the map is of another world");
    call(verb, write, world.owned, changes, this.#owned);
  }

  /** The first layer of that name, in any letter case. The error lists the layers that there are. */
  layer(name: string): Layer {
    return this.layers[this.#find("map_layer", name)];
  }

  /** The first marker with that name, or else with that class, in any letter case. The error lists the markers. */
  marker(name: string): MapObject {
    return this.objects[this.#find("map_marker", name)];
  }

  /** As {@link marker}, among all objects. */
  object(name: string): MapObject {
    return this.objects[this.#find("map_object", name)];
  }

  /** The centre in the world of one of the editor's cells. */
  centerOf(layer: Layer, cell: Cell): Vec2 {
    call("map_center_of", () => this.#putCellOf(layer, cell), this.#owned);
    return getVec2();
  }

  /** What a collider was made from, if it is of this map. It still answers after a despawn. */
  source(collider: ColliderId): Source | null {
    call("map_source", () => this.#putHandle(collider, ColliderId), this.#owned);
    return this.#getSource();
  }

  /** What an actor was made from, if it is of this map. */
  actorSource(actor: ActorId): Source | null {
    call("map_actor_source", () => this.#putHandle(actor, ActorId), this.#owned);
    return this.#getSource();
  }

  /** What is now in a cell of one of its grids. The cell is as the collider counts it, as from `world.cells`. */
  cellSource(grid: ColliderId, cell: Cell, world: World = this.#world): Source | null {
    this.#callOn(world, "map_cell_source", false, () => {
      this.#putHandle(grid, ColliderId);
      putCell(cell, "cell");
    });
    return this.#getSource();
  }

  /** The object or the cell that a ray, a cast or a move hit, if it is of this map. */
  hitSource(hit: Hit, world: World = this.#world): Source | null {
    if (!(hit instanceof Hit)) throw wrong("the hit", hit, "a Hit");
    return (hit.cell && this.cellSource(hit.collider, hit.cell, world)) ?? this.source(hit.collider);
  }

  /** Changes one of the editor's cells in play. `tile` is as in a {@link Source}, and 0 empties the cell. */
  setTile(layer: Layer, cell: Cell, tile: number, world: World = this.#world): void {
    this.#callOn(world, "map_set_tile", true, () => {
      this.#putCellOf(layer, cell);
      putWhole(tile, "tile");
    });
  }

  /** Despawns those of its actors that are still there. It can still name them, for the ends that follow. */
  unload(world: World = this.#world): void {
    this.#callOn(world, "map_unload", true);
    world.ask("handles").getAll(false);
  }

  /** Gives its memory back now, and not when it is collected. Its actors stay in the world. */
  free(): void {
    this.#owned.free();
  }
}
