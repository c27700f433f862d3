import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, createWorldSync, HitwireError } from "hitwire";
import { assertRefused, duel } from "./support/duel.mjs";

const world = duel();
const spawn = (fields) => world.spawn({ id: "bat", maxHealth: 1, ...fields });
const hit = (fields) => world.damage({ source: "hero", target: "slime", amount: 1, ...fields });
const assertInvalid = (call, path, message) => assertRefused(world, call, "invalid_input", path, message);

const NOT_NUMBERS = [
  [Number.NaN, /is NaN, but must be a finite number/],
  [Number.POSITIVE_INFINITY, /is Infinity, but must be a finite number/],
  [Number.NEGATIVE_INFINITY, /is -Infinity, but must be a finite number/],
  ["20", /is "20", but must be a number/],
  [true, /is true, but must be a number/],
  [null, /is null, but must be a number/],
  [20n, /is the BigInt 20n, but must be/],
  [Symbol("20"), /is a Symbol, but must be/],
  [() => 20, /is a Function, but must be/],
  [Promise.resolve(20), /is a Promise, but must be a value; await it first/],
];
const AMOUNTS = [
  ["amount", (amount) => hit({ amount })],
  ["amount", (amount) => world.explain({ target: "slime", amount })],
  ["reduction", (reduction) => hit({ reduction })],
  ["minimum", (minimum) => hit({ minimum })],
  ["health", (health) => world.heal({ target: "hero", health })],
  ["stamina", (stamina) => world.heal({ target: "hero", stamina })],
  ["maxStamina", (maxStamina) => world.update("hero", { name: "Changed", maxStamina })],
  ["durationMs", (durationMs) => world.signal({ type: "freeze", entity: "hero", durationMs })],
];
const POSITIVES = [
  ...["maxHealth", "health", "scale"].map((key) => [key, (value) => spawn({ [key]: value })]),
  ...["health", "baseMaxHealth", "baseScale"].map((key) => [key, (value) => world.update("hero", { [key]: value })]),
];
const SIGNED = [
  ["dtMs", (dtMs) => world.tick(dtMs)],
  ["x", (x) => world.move("hero", x, 0)],
  ["z", (z) => world.move("hero", 0, 0, z)],
  ["position.y", (y) => world.respawn("hero", { x: 0, y })],
  ["attackId", (attackId) => hit({ attackId })],
  ["sourceLife", (sourceLife) => hit({ sourceLife })],
];

test("what is not a finite number is refused wherever a number goes", () => {
  for (const [path, call] of [...AMOUNTS, ...POSITIVES, ...SIGNED]) {
    for (const [value, message] of NOT_NUMBERS) {
      assert.ok(assertInvalid(() => call(value), path, message).message.startsWith(`${path} is `));
    }
  }
});

test("an amount is 0 or more, and health and scale are above 0", () => {
  for (const [path, call] of AMOUNTS) assertInvalid(() => call(-1), path, /is -1, but must be .*0 or more/);
  for (const [path, call] of POSITIVES) assertInvalid(() => call(0), path, /is 0, but must be .*above 0/);
});

test("a bad setting is invalid_config, at creation and in configure", async () => {
  const path = "blackFlash.soundVolume";
  for (const [soundVolume, message] of [...NOT_NUMBERS, [-1, /is -1, .* 0 to 1/], [90, /is 90, .* 0 to 1/]]) {
    const config = { blackFlash: { soundVolume } };
    assertRefused(world, () => world.configure(config), "invalid_config", path, message);
    assertRefused(world, () => world.restore(world.snapshot(), config), "invalid_config", path, message);
    assert.throws(() => createWorldSync(config), { code: "invalid_config", path, message });
    await assert.rejects(createWorld(config), { code: "invalid_config", path, message });
  }
});

test("only an object will do for an object", () => {
  for (const value of [null, 7, [], new Map(), new Set(), new Date(0), Promise.resolve({})]) {
    for (const method of ["spawn", "damage", "explain", "heal", "signal", "run"]) {
      assertInvalid(() => world[method](value), null, /but must be/);
    }
    assertInvalid(() => world.update("hero", value), null, /but must be/);
    assertInvalid(() => spawn({ position: value }), "position", /but must be/);
    assertRefused(world, () => world.configure(value), "invalid_config", null, /^The config is .*, but must be/);
    assertRefused(world, () => world.configure({ blackFlash: value }), "invalid_config", "blackFlash");
  }
});

test("a fault inside a list is named by its position", () => {
  assertInvalid(() => hit({ tags: "fire" }), "tags", /"fire", but must be a list/);
  assertInvalid(() => hit({ tags: ["fire", 7] }), "tags[1]", /is 7, but must be text/);
  assertInvalid(() => spawn({ tags: ["a", undefined] }), "tags[1]", /is undefined/);
});

test("an unknown key or word suggests the nearest known one", () => {
  assertInvalid(() => spawn({ maxStamna: 1 }), "maxStamna", /did you mean "maxStamina"\?/);
  assertInvalid(() => world.update("hero", { maxHealth: 1 }), "maxHealth", /did you mean "baseMaxHealth"\?/);
  assertInvalid(() => hit({ indirekt: true }), "indirekt", /did you mean "indirect"\?/);
  assertInvalid(() => spawn({ role: "enmy" }), "role", /"enmy".*did you mean "enemy"\?/);
  assertInvalid(() => world.signal({ type: "freez" }), "type", /did you mean "freeze"\?/);
  assertInvalid(() => world.run({ op: "tik" }), "op", /did you mean "tick"\?/);
  assertInvalid(() => createWorldSync({}, { wsam: 1 }), "options.wsam", /did you mean "wasm"\?/);
  assertRefused(world, () => world.configure({ blackflash: {} }), "invalid_config", "blackflash", /"blackFlash"\?/);
});

test("an argument's keys cannot redirect its call", () => {
  assertInvalid(() => spawn({ op: "clear" }), "op");
  assertInvalid(() => world.update("hero", { id: "slime", health: 1 }), "id");
  assertInvalid(() => world.update(undefined, { id: "slime", health: 1 }), "id");
});

test("a missing field is named", () => {
  assertInvalid(() => world.spawn({ id: "bat" }), "maxHealth", /is missing/);
  assertInvalid(() => world.damage({ target: "slime" }), "amount", /is missing/);
  assertInvalid(() => world.tick(), "dtMs", /is missing/);
  assertInvalid(() => world.move("hero", 1), "y", /is missing/);
});

test("a cycle is refused where it closes, and an object used twice is not one", () => {
  const disguise = { radius: 1 };
  disguise.prop = disguise;
  assertInvalid(() => spawn({ disguise }), "disguise.prop", /holds itself/);
  const colors = [1, 2];
  const forms = ["a", "b"].map((name) => ({ name, colors }));
  assert.deepEqual(createWorldSync({ digivolution: { forms } }).config.digivolution.forms[1].colors, colors);
});

test("an id is a safe integer or well-formed text, while a name is mended", () => {
  for (const id of [1.5, 2 ** 53, true, {}, "a\ud800"]) {
    assertInvalid(() => spawn({ id }), "id", /must be an id/);
    assertInvalid(() => world.has(id), "id", /must be an id/);
    assertInvalid(() => hit({ source: id }), "source", /must be an id/);
  }
  assert.equal(duel().update("hero", { name: "a\ud800" }).events[0].name, "a\ufffd");
});

test("an unknown entity and a duplicate have their own codes", () => {
  for (const [path, call] of [
    ...["get", "kill", "respawn"].map((method) => ["id", () => world[method]("nobody")]),
    ["id", () => world.move("nobody", 0, 0)],
    ["id", () => world.update("nobody", {})],
    ["target", () => hit({ target: "nobody" })],
    ["target", () => world.heal({ target: "nobody" })],
    ["entity", () => world.signal({ type: "acted", entity: "nobody" })],
  ]) {
    assertRefused(world, call, "unknown_entity", path, /"nobody".*spawn it first/);
  }
  assertRefused(world, () => spawn({ id: "hero" }), "duplicate_entity", "id", /"hero".*despawn/);
});

test("text that is not a whole snapshot is bad_snapshot", () => {
  for (const text of ["", "{}", "[1]", world.snapshot().slice(0, -9)]) {
    assertRefused(world, () => world.restore(text), "bad_snapshot", null, /^The snapshot/);
  }
});

test("a HitwireError is an Error, and other errors are not HitwireErrors", () => {
  const error = assertInvalid(() => world.tick("1"), "dtMs");
  assert.deepEqual([error instanceof Error, error.name], [true, "HitwireError"]);
  assert.equal(new Error("other") instanceof HitwireError, false);
});
