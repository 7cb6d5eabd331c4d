// Builds dist/. It needs a Rust with the target wasm32-unknown-unknown.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
// Less inlining and unrolling make the module a fifth smaller and about as fast. Rust's own levels for size slow it.
const FLAGS = [
  "-Ctarget-feature=+simd128",
  "-Copt-level=2",
  "-Cno-vectorize-loops",
  "-Cllvm-args=-inline-threshold=40 -inlinehint-threshold=120 -unroll-runtime=false -unroll-threshold=60",
];
const out = resolve(process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../target/cross"));
process.chdir(import.meta.dirname);
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/** @type {(program: string, args: string[], env?: object) => void} */
function run(program, args, env) {
  // The standard output belongs to npm, which prints the tarball's name there.
  execFileSync(program, args, { stdio: ["ignore", 2, 2], env: { ...process.env, ...env } });
}

/** A custom section, by which `init` knows a module of this release. @type {(text: string) => Buffer} */
function stamp(text) {
  const name = "hitwell";
  return Buffer.concat([Buffer.of(0, 1 + name.length + text.length, name.length), Buffer.from(name + text)]);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const [name, features] of [
  ["hitwell", ""],
  ["maps", "maps"],
]) {
  run(
    "cargo",
    [
      "build",
      "--release",
      "--locked",
      "--manifest-path=wasm/Cargo.toml",
      `--target=${TARGET}`,
      `--target-dir=${out}`,
      `--features=${features}`,
    ],
    { CARGO_ENCODED_RUSTFLAGS: FLAGS.join("\x1f") },
  );
  const module = Buffer.concat([readFileSync(join(out, TARGET, "release/hitwell_wasm.wasm")), stamp(version)]);
  writeFileSync(`dist/${name}.wasm`, module);
  writeFileSync(`dist/${name}.wasm.js`, `export default "${gzipSync(module, { level: 9 }).toString("base64")}";\n`);
}
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${name}`, `dist/${name}`);
writeFileSync("dist/release.js", `export const release = "${version}";\n`);
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
