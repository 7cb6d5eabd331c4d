import assert from "node:assert/strict";
import { join } from "node:path";
import { HitwellError, World } from "hitwell";

export const root = join(import.meta.dirname, "../../..");
export const maps = join(root, "crates/hitwell-levels/tests/maps");

export const xy = ({ x, y }) => [x + 0, y + 0];

export function near(found, expected) {
  const [all, wanted] = [typeof found === "number" ? [found] : xy(found), [expected].flat()];
  assert.ok(
    all.every((value, axis) => Math.abs(value - wanted[axis]) < 0.02),
    `${all} is not near ${wanted}`,
  );
}

/** By identity, which is what handles promise. */
export function same(found, expected) {
  assert.deepEqual(found.map(String), expected.map(String));
  found.forEach((handle, index) => assert.equal(handle, expected[index]));
}

export const refusal =
  (code, message = /./) =>
  (error) => {
    assert.ok(error instanceof HitwellError, String(error));
    assert.equal(error.code, code);
    assert.match(error.message, message);
    return true;
  };

/** A floor whose top is at y = 100, with a 20 by 20 hero standing on it at x = 0. */
export function room() {
  const world = new World();
  const add = (at, collider, kind = "fixed") => world.spawn({ kind, at, colliders: [collider] });
  const first = (actor) => world.actor(actor).colliders[0];
  const floor = add([0, 110], { rect: [2000, 20] });
  const hero = add([0, 90], { rect: [20, 20] }, "mobile");
  return { world, add, first, floor, hero, body: first(hero) };
}
