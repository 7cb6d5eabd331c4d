// Tiled and LDtk maps. A map is loaded into a world's own memory, so importing this makes `init` load a larger module,
// which holds the library too.

import { Owned, call, loaded, putCallback } from "./call.js";
import { HitwellError, wrong } from "./errors.js";
import { Fetcher, type Files, locate } from "./files.js";
import { preferModule } from "./init.js";
import { LoadedMap } from "./map.js";
import type { Layers, Point } from "./types.js";
import { checkFunction, listOf, optionsPutter, putFlag, putLayers, putNumber, putPoint, putText } from "./values.js";
import { getOptional, getWord, putList } from "./words.js";
import { World } from "./world.js";

export type { Files } from "./files.js";
export type { Labelled, Layer, Level, LoadedMap, MapObject, Pick, Source, Value } from "./map.js";

preferModule(() => import("./maps.wasm.js"));

/** Picks tiles and objects, as `"layer:Ground & !class:Grass"` does. It may give their colliders layers and a mask. */
export type Selector = string | { selector: string; layers?: Layers; mask?: Layers };

/** How to load a map. It needs at least one selector, or `guess`. */
export interface MapOptions {
  solid?: Selector | readonly Selector[];
  oneWay?: Selector | readonly Selector[];
  sensor?: Selector | readonly Selector[];
  /** Guesses more selectors. The guess may improve with each release, so put the map's `picks` in your game. */
  guess?: boolean;
  /** Loads this one level, and puts it at the origin. */
  level?: string;
  /** The path of the `.tiled-project` that has the defaults of Tiled's classes. */
  project?: string;
  /** Where the editor's origin lands in the world. */
  at?: Point;
  /** The length of one of the editor's pixels in the world. */
  scale?: number;
  /** Where files come from. By default a page fetches them, and Node reads the disk. */
  files?: Files;
}

const putSelectorOptions = optionsPutter<{ layers?: Layers; mask?: Layers }>(
  "a selector",
  { layers: putLayers, mask: putLayers },
  ["selector"],
);

function putSelectors(given: Selector | readonly Selector[], key: string): void {
  putList(listOf(given), (one) => {
    const full = typeof one === "object" && one !== null ? one : { selector: one };
    putText(full.selector, `the selector of ${key}`);
    putSelectorOptions(full);
  });
}

const putOptions = optionsPutter<MapOptions>(
  "a load",
  {
    solid: putSelectors,
    oneWay: putSelectors,
    sensor: putSelectors,
    guess: putFlag,
    level: putText,
    project: putText,
    at: putPoint,
    scale: putNumber,
  },
  ["files"],
);

/** Loads a Tiled map or world, or an LDtk project, from a path or a URL. A load that fails leaves the world as it was. */
export async function loadMap(world: World, where: string | { href: string }, options: MapOptions): Promise<LoadedMap> {
  if (!loaded().load_map) {
    throw new HitwellError("NotLoaded", 'hitwell was loaded without maps: import "hitwell/maps" before calling init()');
  }
  if (!(world instanceof World)) throw wrong("the world", world, "a World");
  const address = typeof where === "string" ? where : where?.href;
  if (typeof address !== "string") throw wrong("the map", where, "a path or a URL");
  const [path, files] = options?.files === undefined ? locate(address) : [address, options.files];
  checkFunction(files?.read, "files.read");
  if (options?.project && !options.files) options = { ...options, project: locate(options.project)[0] };

  for (const fetcher = new Fetcher(files); ; await Promise.all(fetcher.awaited.splice(0))) {
    call(
      "load_map",
      () => {
        putText(path, "the path");
        putOptions(options);
        putCallback(() => fetcher.answer());
      },
      world.owned,
      true,
    );
    const owned = getOptional(() => new Owned("map", getWord()));
    if (owned) {
      world.ask("handles").getAll(false);
      return new LoadedMap(owned, world);
    }
  }
}
