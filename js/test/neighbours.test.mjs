// All worlds share one memory, so what a pack takes of it must be bounded, and come back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { wasmMemoryBytes } from "./support/memory.mjs";
import { EVERYONE, FRAME_MS, named, on, pack, size, times } from "./support/packs.mjs";
import { randomGame } from "./support/random-calls.mjs";
import { call } from "./support/replay.mjs";

const MIB = 2 ** 20;
const ENTITIES = 2000;
const AURAS = times(4, () => ({ type: "aura", effect: "glow", colors: [1, 2] }));
const GO = { type: "custom", name: "go" };

function filled(effects, count = ENTITIES) {
  const world = createWorldSync({ seed: 1, packs: [pack(effects)] });
  for (let id = 0; id < count; id++) world.spawn({ id, maxHealth: 1e12 });
  return world;
}

// First, while memory has no slack in which buffers could hide.
test("a world gives back the memory of a large Output, and keeps little once it is idle", () => {
  const worlds = times(12, () => filled({ e: on("signal", [{ damage: 1, to: EVERYONE }]) }, 270));
  const flood = (world) => assert.equal(size(world.signal(GO)), 270 * 269);
  const atRest = wasmMemoryBytes();
  worlds.slice(0, 2).forEach(flood);
  const afterTwo = wasmMemoryBytes();
  worlds.slice(2).forEach(flood);
  assert.ok(wasmMemoryBytes() - afterTwo < afterTwo - atRest, "ten more floods take less than the first two");
  for (const world of worlds) world.dispose();
});

test("eight worlds with the worst pack leave a ninth untouched, and their memory is used again", () => {
  const worst = named(256, () => ({ attach: true, seconds: 0.01, show: AURAS }));
  const { config, commands } = randomGame(9, { length: 160 });
  const alone = createWorldSync(config);
  const expected = commands.map((command) => call(alone, command));
  const ninth = createWorldSync(config);
  const replies = [];
  const hostile = times(8, (index) => {
    const world = filled(worst);
    replies.push(...commands.slice(20 * index, 20 * index + 20).map((command) => call(ninth, command)));
    return world;
  });
  for (const world of hostile) {
    const outputs = size(world.tick(FRAME_MS));
    // The end of each effect that has room, and of an entity's 32 shows.
    assert.ok(outputs > 50_000 && outputs <= (200_000 + 100 * ENTITIES) / 4 + 32 * ENTITIES, `${outputs} outputs`);
  }
  assert.deepEqual(replies, expected);
  assert.equal(ninth.hash(), alone.hash());
  const peak = wasmMemoryBytes();
  assert.ok(peak < 256 * MIB, `${peak / MIB} MiB`);

  for (const world of hostile) world.dispose();
  const again = filled(worst);
  again.tick(FRAME_MS);
  assert.equal(wasmMemoryBytes(), peak);
});
