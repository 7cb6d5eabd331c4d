// Installs the tarball outside the checkout, and uses it as people do: in Node, from TypeScript, in a plain page and
// under Vite. SHOTS, if set, is a folder to leave screenshots in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import * as vite from "vite";
import { maps, root } from "./common.js";

const home = join(root, "bindings/js");
const folder = mkdtempSync(join(tmpdir(), "hitwell-"));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(folder, name), text);

for (const name of ["index.html", "game.js", "package.json"]) cpSync(join(home, "example", name), join(folder, name));
for (const place of ["maps", "public/maps"]) cpSync(maps, join(folder, place), { recursive: true });
const tarball = run("npm", "pack", "--ignore-scripts", "--silent", home).trim();
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);

write(
  "maps.html",
  `<link rel="icon" href="data:,"><output></output>
  <script type="importmap">{ "imports": {
    "hitwell": "./node_modules/hitwell/dist/index.js", "hitwell/maps": "./node_modules/hitwell/dist/maps.js"
  } }</script>
  <script type="module">
    import { World, init } from "hitwell";
    import { loadMap } from "hitwell/maps";
    await init();
    const load = (path) => loadMap(new World(), path, { guess: true });
    const [cave, missing] = [await load("maps/cave.tmx"), await load("maps/no.tmx").catch((error) => error.message)];
    document.querySelector("output").value = cave.picks[0].selector + ", " + missing;
  </script>`,
);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const manual = readFileSync(join(root, "docs/javascript.md"), "utf8");
const programs = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);

test("each program in the manual prints what its comments say", () => {
  assert.ok(programs.length >= 5);
  for (const code of programs) {
    write("program.js", code);
    const expected = [...code.matchAll(/\/\/ prints (.*)/g)].map(([, line]) => `${line}\n`);
    assert.notEqual(expected.length, 0);
    assert.equal(run(process.execPath, "program.js"), expected.join(""));
  }
});

test("the types pass the manual and the game, and catch mistakes", () => {
  programs.forEach((code, index) => write(`program${index}.ts`, code));
  const mistakes = [
    "world.spawn({ colliders: [{ circle: 1, rect: [1, 1] }] })",
    "world.spawn({ colliders: [{ sensor: true }] })",
    'world.moveBy(actor, [0, 0], { mode: "run" })',
    "world.despawn(collider)",
    "world.detach(actor)",
    "world.ray([0, 0], [1, 1]).point",
    "world.owned",
  ];
  write(
    "mistakes.ts",
    `import type { ActorId, ColliderId, World } from "hitwell";
    declare const world: World, actor: ActorId, collider: ColliderId;
    ${mistakes.map((line) => `// @ts-expect-error\n${line};`).join("\n")}`,
  );
  const files = readdirSync(folder).filter((name) => name.endsWith(".ts"));
  const options = "--noEmit --strict --checkJs --target es2022 --module nodenext".split(" ");
  try {
    run(join(home, "node_modules/.bin/tsc"), ...options, "game.js", ...files);
  } catch (error) {
    assert.fail(error.stdout);
  }
});

async function play(name, address) {
  const page = await browser.newPage();
  const [errors, sizes] = [[], []];
  page.on("pageerror", (error) => errors.push(error));
  page.on("response", (response) =>
    sizes.push(
      response.body().then(
        (body) => gzipSync(body).length,
        () => 0,
      ),
    ),
  );
  const shows = (text) =>
    page
      .getByText(text)
      .waitFor({ timeout: 90_000 })
      .finally(() => assert.deepEqual(errors, []));

  await page.goto(address);
  await shows("Coins: 0 of 5");
  await page.keyboard.down("ArrowRight");
  await shows("Coins: 2 of 5");
  const isDrawn = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(0, 0, 800, 400)
      .data.some((byte) => byte > 0);
  assert.ok(await page.locator("canvas").evaluate(isDrawn));
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
  const gzipped = (await Promise.all(sizes)).reduce((sum, size) => sum + size);

  await page.goto(`${address}maps.html`);
  await shows("class:Rock, /maps/no.tmx: there is no such file");
  await page.close();
  return gzipped;
}

const addressOf = (server) => `http://127.0.0.1:${server.address().port}/`;

test("the game is played, and a map loaded, in a plain page", async (t) => {
  const server = createServer(async (request, response) => {
    const path = request.url === "/" ? "index.html" : request.url;
    const body = await readFile(join(folder, path)).catch(() => undefined);
    const type = { ".html": "text/html", ".js": "text/javascript" }[extname(path)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  await play("plain", addressOf(server));
});

const where = { host: "127.0.0.1", port: 0 };
const config = { root: folder, configFile: false, logLevel: "error" };

test("the same under Vite's server", async (t) => {
  const server = await (await vite.createServer({ ...config, server: where })).listen();
  t.after(() => server.close());
  await play("vite", addressOf(server.httpServer));
});

test("the same when Vite has built it, and the game has not grown", async (t) => {
  const input = ["index.html", "maps.html"].map((name) => join(folder, name));
  await vite.build({ ...config, build: { rolldownOptions: { input } } });
  const server = await vite.preview({ ...config, preview: where });
  t.after(() => server.close());
  const gzipped = await play("built", addressOf(server.httpServer));
  t.diagnostic(`the game is ${gzipped} bytes gzipped`);
  assert.ok(gzipped > 100_000 && gzipped < 700_000, `${gzipped} bytes`);
});
