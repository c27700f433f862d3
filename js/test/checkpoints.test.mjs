// That rewind equals restore in random games is among the promises.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createWorldSync } from "hitwire";
import { record, runScenario } from "hitwire/harness";
import { busyConfig } from "./support/busy-config.mjs";
import { wasmMemoryBytes } from "./support/memory.mjs";

const REFUSED = { name: "HitwireError", code: "invalid_input", path: "checkpoint" };
const blow = (amount) => ({ source: "hero", target: 0, amount });

function arena(enemies = 1) {
  const world = createWorldSync(busyConfig(1));
  world.spawn({ id: "hero", role: "player", maxHealth: 100 });
  for (let id = 0; id < enemies; id++) world.spawn({ id, role: "enemy", maxHealth: 1000 });
  return world;
}

/** Each round takes about 100 kB, so a leak would outgrow the slack that wasm memory has. */
function assertFlat(round) {
  for (let count = 0; count < 20; count++) round(count);
  const bytes = wasmMemoryBytes();
  for (let count = 0; count < 300; count++) round(count);
  assert.equal(wasmMemoryBytes(), bytes);
}

describe("a checkpoint", () => {
  it("can be rewound to many times, back and forward", () => {
    const world = arena();
    const moments = [1, 2, 3].map((id) => {
      world.damage(blow(10));
      world.spawn({ id, maxHealth: 5 });
      world.despawn(id - 1 || "nobody");
      world.tick(100);
      return { checkpoint: world.checkpoint(), snapshot: world.snapshot() };
    });
    for (const index of [0, 2, 1, 1, 0, 2, 0]) {
      world.rewind(moments[index].checkpoint);
      assert.equal(world.snapshot(), moments[index].snapshot);
      assert.equal(world.timeMs, 100 * (index + 1));
      assert.deepEqual(
        [1, 2, 3].filter((id) => world.has(id)),
        [index + 1],
      );
      world.damage(blow(50));
    }
  });

  it("holds its config, warnings included", () => {
    const world = createWorldSync({ blackFlash: '{"chancePercent": 5, "author": "me"}' });
    const read = () => [world.config, world.configHash, world.warnings];
    const [checkpoint, before] = [world.checkpoint(), read()];
    world.configure({ digivolution: {} });
    assert.notDeepEqual(read(), before);
    world.rewind(checkpoint);
    assert.deepEqual(read(), before);
  });

  it("holds the moves made before it, and none made after", () => {
    const world = arena();
    world.move(0, 1, 2);
    const checkpoint = world.checkpoint();
    world.move(0, 3, 4);
    world.rewind(checkpoint);
    assert.deepEqual(world.get(0).position, { x: 1, y: 2, z: 0 });
  });

  it("tells listeners only of a rewind that makes a difference", () => {
    const [world, heard] = [arena(), []];
    world.subscribe((output) => heard.push(output));
    const checkpoint = world.checkpoint();
    assert.deepEqual(world.rewind(checkpoint), { timeMs: 0, events: [], directives: [] });
    assert.deepEqual(heard, [world.kill(0), world.rewind(checkpoint)]);
  });

  it("is returned when it is reused, and then holds the present", () => {
    const world = arena();
    const old = world.checkpoint();
    world.kill(0);
    assert.equal(world.checkpoint(old), old);
    world.respawn(0);
    world.rewind(old);
    assert.equal(world.get(0).alive, false);
  });

  it("takes no more memory when it is reused", () => {
    const [world, ring] = [arena(300), []];
    assertFlat((frame) => {
      world.tick(16);
      ring[frame % 8] = world.checkpoint(ring[frame % 8]);
      world.rewind(ring[0]);
    });
  });

  it("is freed by dispose", () => {
    const world = arena(300);
    assertFlat(() => world.checkpoint().dispose());
    assertFlat(() => world.checkpoint()[Symbol.dispose]());
  });

  it("is freed with its world", () => {
    assertFlat(() => {
      const world = arena(30);
      for (let count = 0; count < 10; count++) world.checkpoint();
      world.dispose();
    });
  });

  it("may be disposed of again, without harm to a later one, and after its world", () => {
    const world = arena();
    const first = world.checkpoint();
    first.dispose();
    const second = world.checkpoint();
    first.dispose();
    world.kill(0);
    world.rewind(second);
    assert.equal(world.get(0).alive, true);
    world.dispose();
    assert.throws(() => world.rewind(second), { code: "disposed" });
    assert.throws(() => world.checkpoint(), { code: "disposed" });
    second.dispose();
  });

  it("is refused if it is foreign, disposed of or no checkpoint at all", () => {
    const world = arena();
    const [own, disposed] = [world.checkpoint(), world.checkpoint()];
    disposed.dispose();
    world.checkpoint();
    world.kill(0);
    const before = world.snapshot();
    for (const bad of [arena().checkpoint(), disposed, { ...own }, before, 0, null]) {
      assert.throws(() => world.rewind(bad), REFUSED);
      assert.throws(() => world.checkpoint(bad), REFUSED);
    }
    assert.throws(() => world.rewind(), REFUSED);
    assert.equal(world.snapshot(), before);
  });

  it("has no command", () => {
    for (const op of ["checkpoint", "rewind"])
      assert.throws(() => arena().run({ op }), { code: "invalid_input", path: "op" });
  });
});

describe("a recording", () => {
  /** Its steps between the opening restore and the closing hash, once it has been shown to replay. */
  async function stepsOf({ scenario }) {
    assert.equal((await runScenario(scenario())).failure, null);
    return scenario().steps.slice(1, -1);
  }
  const hits = (...amounts) => amounts.map((amount) => ({ op: "damage", ...blow(amount) }));

  it("goes back, and forward, to the steps that it had at a checkpoint", async () => {
    const recording = record(arena());
    const { world } = recording;
    world.damage(blow(1));
    const early = world.checkpoint();
    world.damage(blow(2));
    const late = world.checkpoint();
    world.rewind(early);
    world.damage(blow(3));
    assert.deepEqual(await stepsOf(recording), hits(1, 3));
    world.checkpoint(early);
    world.rewind(late);
    assert.deepEqual(await stepsOf(recording), hits(1, 2));
    world.rewind(early);
    assert.throws(() => world.rewind({}), REFUSED);
    assert.deepEqual(await stepsOf(recording), hits(1, 3));
  });

  it("starts again from a checkpoint that was made on the original world", async () => {
    const original = arena();
    const checkpoint = original.checkpoint();
    original.damage(blow(1));
    const recording = record(original);
    recording.world.damage(blow(2));
    recording.world.rewind(checkpoint);
    recording.world.damage(blow(3));
    assert.deepEqual(await stepsOf(recording), hits(3));
  });
});

it("checkpoints that are dropped without dispose are collected", async () => {
  setFlagsFromString("--expose-gc");
  const world = createWorldSync();
  for (let id = 0; id < 1000; id++) world.spawn({ id, maxHealth: 10 });
  const before = wasmMemoryBytes();
  for (let round = 0; round < 20; round++) {
    for (let frame = 0; frame < 60; frame++) {
      world.checkpoint();
      world.damageAll({ targets: world.ids(), amount: 0.001 });
    }
    runInNewContext("gc")();
    await setTimeout(10);
  }
  // All 1,200 take over 50 MB.
  assert.ok(wasmMemoryBytes() - before < 20e6);
});
