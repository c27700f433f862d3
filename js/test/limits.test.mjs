import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { assertRefused, duel } from "./support/duel.mjs";

const DAY_MS = 86_400_000;
const YEAR_MS = 365 * DAY_MS;
const MIB = 1 << 20;

/** Asserts that `call` takes the most, and refuses what is past it. */
function assertLimit(path, most, past, message, call) {
  const world = duel();
  assertRefused(world, () => call(world, past), "limit_exceeded", path, message);
  call(world, most);
}

test("a number's size is at most 1e15", () => {
  for (const [path, sign, call] of [
    ["amount", 1, (world, amount) => world.damage({ target: "slime", amount })],
    ["maxHealth", 1, (world, maxHealth) => world.spawn({ id: 1, maxHealth })],
    ["x", -1, (world, x) => world.move("hero", x, 0)],
    ["dtMs", 1, (world, dtMs) => world.tick(dtMs)],
    [
      "blackFlash.damageMultiplier",
      1,
      (world, damageMultiplier) => world.configure({ blackFlash: { damageMultiplier } }),
    ],
  ]) {
    assertLimit(path, sign * 1e15, sign * (1e15 + 1), /1e15/, call);
  }
});

test("an id, a name or a tag has at most 256 characters, however many bytes they take", () => {
  for (const [path, call] of [
    ["id", (world, id) => world.spawn({ id, maxHealth: 1 })],
    ["name", (world, name) => world.update("hero", { name })],
    ["tags[0]", (world, tag) => world.damage({ target: "slime", amount: 1, tags: [tag] })],
  ]) {
    for (const letter of "a🐉") assertLimit(path, letter.repeat(256), letter.repeat(257), /256 characters/, call);
  }
});

test("an entity's or a hit's list has at most 256 entries", () => {
  const tags = (length) => Array.from({ length }, (_, index) => `tag${index}`);
  for (const call of [
    (world, tags) => world.spawn({ id: 1, maxHealth: 1, tags }),
    (world, tags) => world.update("hero", { tags }),
    (world, tags) => world.damage({ target: "slime", amount: 1, tags }),
  ]) {
    assertLimit("tags", tags(256), tags(257), /256 entries/, call);
  }
});

test("a duration is at most 365 days", () => {
  assertLimit("durationMs", YEAR_MS, YEAR_MS + 1, /365 days/, (world, durationMs) =>
    world.signal({ type: "freeze", entity: "hero", durationMs }),
  );
  assertLimit(
    "digivolution.transformationSeconds",
    YEAR_MS / 1000,
    YEAR_MS / 1000 + 1,
    /365 days/,
    (world, transformationSeconds) => world.configure({ digivolution: { transformationSeconds } }),
  );
});

test("world time is at most 100 years, and a tick runs a day of it", () => {
  const world = duel();
  let ticks = 0;
  for (let pendingMs = 100 * YEAR_MS; pendingMs > 0; ticks++) ({ pendingMs } = world.tick(pendingMs));
  assert.deepEqual([ticks, world.timeMs], [36_500, 100 * YEAR_MS]);
  assertRefused(world, () => world.tick(1), "limit_exceeded", "dtMs", /100 years/);
});

test("a tick stops between two instants after 100,000 events and directives", () => {
  const rules = [{ on: "interval", do: [{ event: "beat" }] }];
  const world = duel({ packs: [{ format: 2, id: "drum", effects: { beat: { attach: true, every: 1, rules } } }] });
  const { events, timeMs, pendingMs } = world.tick(60_000_000);
  assert.deepEqual([events.length, timeMs, pendingMs], [100_000, 50_000_000, 10_000_000]);
  assert.equal(world.tick(pendingMs).events.length, 20_000);
});

test("a command's text is at most 16 MiB", () => {
  const world = duel();
  const reply = (length) => JSON.parse(world.runJson('{"op":"has","id":"hero"}'.padEnd(length)));
  assert.deepEqual(reply(16 * MIB), { ok: true, result: true });
  assert.equal(reply(16 * MIB + 1).error.code, "limit_exceeded");
});

test("a config's text is at most 16 MiB", () => {
  const text = (length) => '{"blackFlash":{}}'.padEnd(length);
  assert.equal(createWorldSync(text(16 * MIB - 100)).config.blackFlash.damageMultiplier, 100);
  for (const config of [text(16 * MIB + 1), { packs: [text(16 * MIB + 1)] }, `//${"龍".repeat(6 * MIB)}`]) {
    assert.throws(() => createWorldSync(config), { code: "limit_exceeded", message: /16 MiB/ });
  }
});

test("an object that unfolds without end is refused by its size", () => {
  let packs = ["a".repeat(1000)];
  for (let level = 0; level < 50; level++) packs = [packs, packs];
  assert.throws(() => createWorldSync({ packs }), { code: "limit_exceeded", message: /16 MiB/ });
});

test("input nests at most 64 deep", () => {
  const world = duel();
  // The object that holds it is the first level.
  const nest = (levels) => "[".repeat(levels - 1) + "]".repeat(levels - 1);
  const codeOf = (call) => {
    try {
      return JSON.parse(call()).error.code;
    } catch (error) {
      return error.code;
    }
  };
  for (const [typeCode, call] of [
    ["invalid_config", (list) => world.configure({ seed: JSON.parse(list) })],
    ["invalid_config", (list) => world.configure(`{"seed":${list}}`)],
    ["invalid_input", (list) => world.update("hero", { name: JSON.parse(list) })],
    ["invalid_input", (list) => world.runJson(`{"op":"has","id":${list}}`)],
  ]) {
    const codes = [64, 66, 100_000].map((levels) => codeOf(() => call(nest(levels))));
    assert.deepEqual(codes, [typeCode, "limit_exceeded", "limit_exceeded"]);
  }
});

test("a world holds at most 500,000 entities", () => {
  const world = createWorldSync();
  for (let id = 0; id < 500_000; id++) world.runJson(`{"op":"spawn","id":${id},"maxHealth":1}`);
  assert.equal(world.has(499_999), true);
  assert.throws(() => world.spawn({ id: "more", maxHealth: 1 }), { code: "limit_exceeded", message: /500,000/ });
  world.despawn(0);
  assert.equal(world.spawn({ id: "more", maxHealth: 1 }).events[0].entity, "more");
});
