// Runs the built command in a folder that goes away with the tests.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const folder = mkdtempSync(join(tmpdir(), "hitwell-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** The steps go to its standard input. */
export function hitwell(options, steps) {
  const input = steps.map((step) => JSON.stringify(step)).join("\n");
  return spawnSync(process.env.HITWELL, options, { cwd: folder, input, encoding: "utf8", maxBuffer: Infinity });
}
