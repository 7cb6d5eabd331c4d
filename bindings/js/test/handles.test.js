// Events, and the handles and game objects that go through them and through rollbacks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Snapshot, World, init } from "hitwell";
import { loadMap } from "hitwell/maps";
import { maps, refusal, room, same } from "./common.js";

await init();

test("an event names both sides, even after their slots have been taken again", () => {
  const { world, floor, hero, body } = room();
  world.set(body, { layers: 4, tag: 9, data: "body" });
  hero.data = "hero";
  const [begin] = world.tick();
  assert.deepEqual([begin.isBegin, begin.isEnd, begin.b.colliderTag, begin.b.layers], [true, false, 9, 4]);
  same(
    begin.between(4, 1).map((side) => side.actor),
    [hero, floor],
  );
  same(
    begin.of(floor).map((side) => side.actor),
    [floor, hero],
  );
  same(world.actor(floor).overlaps, [body]);

  world.despawn(hero);
  const next = world.spawn({ colliders: [{ circle: 1, data: "next" }] });
  assert.deepEqual([begin.between(4, 4), begin.of(next), world.has(hero), world.has(next)], [null, null, false, true]);
  const [end] = world.tick();
  same([end.b.actor, end.b.collider], [hero, body]);
  assert.deepEqual([end.isEnd, end.parted, end.b.actor.data, end.b.collider.data], [true, false, "hero", "body"]);
  assert.equal(world.actor(next).colliders[0].data, "next");
});

test("both owners hear, though the first despawns the second and throws", () => {
  const { world, floor, hero } = room();
  const heard = [];
  const handler = {
    onBeginOverlap(mine, other) {
      heard.push(mine.actor);
      world.despawn(other.actor);
      throw new Error(`heard ${heard.length}`);
    },
  };
  assert.throws(() => world.tickWith(handler), /heard 1/);
  same(heard, [floor, hero]);
  world.tickWith({ onEndOverlap: (mine) => heard.push(mine.actor) });
  assert.equal(heard.length, 4);
});

test("a rollback brings the same handles back, and disowns those of the lost future", () => {
  const { world, hero, body } = room();
  const [then, hash] = [world.save(), world.hash()];
  const advance = () => (world.despawn(hero), world.spawn({}));
  const lost = advance();
  world.tick();
  world.restore(then);
  assert.equal(world.hash(), hash);
  same(world.point([0, 90]), [body]);
  assert.throws(() => world.place(lost, [0, 0]), refusal("StaleActor"));
  assert.equal(advance().toBits(), lost.toBits());
  assert.throws(() => world.place(lost, [0, 0]), refusal("WrongWorld"));
});

test("a clone shares the handles that there were, and no later ones", () => {
  const { world, hero } = room();
  const clone = world.clone();
  clone.place(hero, [5, 5]);
  assert.equal(world.actor(hero).at.x, 0);
  const [mine, theirs] = [world.spawn({}), clone.spawn({})];
  assert.deepEqual([world.has(mine), world.has(theirs), clone.has(theirs)], [true, false, true]);
  assert.throws(() => world.despawn(theirs), refusal("WrongWorld"));
});

test("bytes keep the handles that the world has, and another world finds them by their bits", () => {
  const { world, hero, body } = room();
  const bytes = world
    .save()
    .withExtra(Uint8Array.of(1, 2, 3, 4, 5))
    .toBytes();
  const snapshot = Snapshot.fromBytes(bytes.buffer);
  assert.deepEqual([...snapshot.extra], [1, 2, 3, 4, 5]);
  world.place(hero, [50, 0]);
  world.restore(snapshot);
  same(world.point([0, 90]), [body]);

  const other = new World();
  other.restore(snapshot);
  assert.throws(() => other.actor(hero), refusal("WrongWorld"));
  assert.equal(other.colliderFromBits(body.toBits()).actor, other.actorFromBits(hero.toBits()));
  other.despawn(other.actorFromBits(hero.toBits()));
  assert.equal(other.actorFromBits(hero.toBits()), null);
});

test("a world opened from bytes ends the overlaps of what it never knew", () => {
  const { world, hero } = room();
  world.tick();
  world.despawn(hero);
  const other = new World();
  other.restore(Snapshot.fromBytes(world.save().toBytes()));
  assert.equal(other.actors()[0].overlaps.length, 1);
  const [{ b }] = other.tick();
  assert.deepEqual([b.actor.toBits(), b.collider.actor], [hero.toBits(), b.actor]);
});

test("through random play with rollbacks, every handle given out is the one that spawn gave", () => {
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const world = new World();
  const saves = [];
  let [alive, open, ends] = [[], new Map(), 0];
  for (let step = 0; step < 5000; step++) {
    const roll = random(20);
    if (roll < 7)
      alive.push(world.spawn({ at: [random(60), random(60)], tag: step, data: step, colliders: [{ circle: 9 }] }));
    else if (roll < 14 && alive.length) assert.ok(world.despawn(alive.splice(random(alive.length), 1)[0]));
    else if (roll === 14) saves[random(4)] = [world.save(), [...alive], new Map(open)];
    else if (roll === 15 && saves[step % 4]) {
      const [snapshot, ...kept] = saves[step % 4];
      world.restore(snapshot);
      [alive, open] = [[...kept[0]], new Map(kept[1])];
    } else {
      for (const { isBegin, a, b } of world.tick()) {
        assert.deepEqual([a.actor.data, b.actor.data], [a.tag, b.tag]);
        if (isBegin) open.set(`${a.tag} ${b.tag}`, [a.collider, b.collider]);
        else same([a.collider, b.collider], open.get(`${a.tag} ${b.tag}`));
        if (!isBegin) ends++;
      }
    }
    assert.ok(alive.every((actor) => world.has(actor)));
  }
  assert.ok(ends > 200, `only ${ends} ends`);
});

test("a getter may call in while its value is being read, and memory may grow meanwhile", () => {
  const { world, hero } = room();
  const rows = Array(1500).fill("#.".repeat(750));
  const by = {
    x: 5,
    get y() {
      new World().spawn({ colliders: [{ tiles: { size: [1, 1], rows } }] });
      return -world.actor(hero).at.y;
    },
  };
  assert.deepEqual(world.moveBy(hero, by).at, { x: 5, y: 0 });
});

test("options may be the getters of a class", () => {
  class Coin {
    get circle() {
      return 4;
    }
    get sensor() {
      return true;
    }
  }
  const world = new World();
  world.spawn({ colliders: [new Coin()] });
  assert.equal(world.colliders()[0].sensor, true);
  assert.throws(() => world.region({ circle: 1 }, { x: 0, y: 0, angle: { radians: 1 } }), /a point alone/);
});

test("a list refuses a handle of a lost future, however many generations ahead that was", () => {
  const world = new World();
  const empty = Snapshot.fromBytes(world.save().toBytes());
  world.despawn(world.spawn());
  const lost = world.spawn();
  world.tick();
  world.restore(empty);
  world.ray([0, 0], [1, 0], { exclude: lost });
  world.despawn(world.spawn());
  world.tick();
  world.spawn();
  assert.throws(() => world.placeAll([lost], [7, 7]), refusal("WrongWorld"));
});

const removals = {
  despawn: (world, { id }) => world.despawn(id),
  "despawn of a listed actor": (world, { id }) => (world.positions([id]), world.despawn(id)),
  detach: (world, { colliders }) => colliders.forEach((collider) => world.detach(collider)),
  "restore from bytes": (world) => world.restore(Snapshot.fromBytes(new World().save().toBytes())),
  unload: (world, _, map) => map.unload(),
};
for (const [name, remove] of Object.entries(removals)) {
  test(`a game's object is let go at the tick after a ${name}`, async () => {
    const world = new World();
    const play = async () => {
      const map = await loadMap(world, `${maps}/cave.tmx`, { solid: "layer:Ground" });
      const [actor, data] = [world.actors()[0], {}];
      actor.colliders[0].data = data;
      if (name !== "detach") actor.id.data = data;
      remove(world, actor, map);
      return new WeakRef(data);
    };
    const held = await play();
    world.tick();
    await setTimeout();
    setFlagsFromString("--expose-gc");
    runInNewContext("gc")();
    assert.deepEqual([held.deref(), world.colliders()], [undefined, []]);
  });
}
