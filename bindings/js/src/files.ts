// Where a map's files come from. `Host` in `wasm/src/maps.rs` is the other end.
//
// The loader cannot wait for a file. So a load that needs one which is still on its way is undone, and made again when
// that has come.

import { bytesOf, checkArray, putText } from "./values.js";
import { getFlag, getText, putBytes, putList, putWord } from "./words.js";

type Contents = Uint8Array | ArrayBuffer | string;

/** A source of files, for maps in an archive or in the program. Either method may give a promise. */
export interface Files {
  /**
   * The whole of a file, or nothing if there is none. It is asked first for the path given to `loadMap`, and then for
   * what that file names, joined to its folder.
   */
  read(path: string): Contents | null | undefined | Promise<Contents | null | undefined>;
  /** The names in a folder. It is needed to find a Tiled project, and the maps of a Tiled world that has a pattern. */
  list?(folder: string): readonly string[] | Promise<readonly string[]>;
}

interface NodeProcess {
  getBuiltinModule(name: "fs"): {
    readFileSync(path: string): Uint8Array;
    readdirSync(path: string): string[];
    statSync(path: string, options: { throwIfNoEntry: false }): { isFile(): boolean } | undefined;
  };
  getBuiltinModule(name: "url"): { fileURLToPath(url: string): string };
  getBuiltinModule(name: "path"): { resolve(path: string): string };
}

function disk(where: string): [string, Files] {
  const node = (globalThis as unknown as { process: NodeProcess }).process;
  const fs = node.getBuiltinModule("fs");
  const path = where.startsWith("file:") ? node.getBuiltinModule("url").fileURLToPath(where) : where;
  return [
    node.getBuiltinModule("path").resolve(path).replaceAll("\\", "/"),
    {
      read: (file) => (fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file) : null),
      list: (folder) => fs.readdirSync(folder),
    },
  ];
}

function web(first: URL): [string, Files] {
  // A bundler may have made a data URL of the map, which has no path.
  const firstPath = first.pathname.startsWith("/") ? decodeURIComponent(first.pathname) : "map";
  return [
    firstPath,
    {
      async read(path) {
        const url = path === firstPath ? first : new URL(path.split("/").map(encodeURIComponent).join("/"), first);
        // Development servers answer for a missing file with the front page, if that is acceptable.
        const response = await fetch(url, { headers: { Accept: "application/*, text/xml, text/plain, image/*" } });
        if (response.status === 404) return null;
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        return response.arrayBuffer();
      },
    },
  ];
}

/** @internal A page fetches. Anything else reads the disk, unless it is given a web address. */
export function locate(where: string): [path: string, files: Files] {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  return page || /^(https?|data|blob):/.test(where) ? web(new URL(where, page)) : disk(where);
}

const [LATER, FOUND, MISSING, FAILED] = [0, 1, 2, 3];

type Outcome = { found: Uint8Array | readonly string[] | null } | { failure: string };

/** @internal Answers the loader's questions, asking its source only once for each. */
export class Fetcher {
  readonly #outcomes = new Map<string, Outcome | undefined>();
  readonly awaited: Promise<void>[] = [];

  constructor(private readonly files: Files) {}

  #start(key: string, isFolder: boolean, path: string): void {
    const fail = (error: unknown) => void this.#outcomes.set(key, { failure: `${(error as Error)?.message ?? error}` });
    const keep = (given: unknown) => {
      const contents = typeof given === "string" ? new TextEncoder().encode(given) : (given as Uint8Array | null);
      const found = isFolder ? checkArray(given as string[], "the list") : contents && bytesOf(contents, "the file");
      this.#outcomes.set(key, { found: found ?? null });
    };
    this.#outcomes.set(key, undefined);
    try {
      if (isFolder && !this.files.list) throw new Error("this source of files cannot list a folder");
      const given = isFolder ? this.files.list!(path) : this.files.read(path);
      // A library's promise, or another frame's, is no instance of this realm's class.
      if (typeof Object(given).then === "function") this.awaited.push(Promise.resolve(given).then(keep).catch(fail));
      else keep(given);
    } catch (error) {
      fail(error);
    }
  }

  answer(): void {
    const [isFolder, path] = [getFlag(), getText()];
    const key = `${isFolder} ${path}`;
    if (!this.#outcomes.has(key)) this.#start(key, isFolder, path);
    const outcome = this.#outcomes.get(key);
    putWord(!outcome ? LATER : "failure" in outcome ? FAILED : outcome.found ? FOUND : MISSING);
    if (!outcome) return;
    if ("failure" in outcome) putText(outcome.failure, "the failure");
    else if (outcome.found instanceof Uint8Array) putBytes(outcome.found);
    else if (outcome.found) putList(outcome.found, (name) => putText(name, "a file's name"));
  }
}
