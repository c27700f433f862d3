// A host may load a stranger's pack: whatever it does, each call ends, with bounded output.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";

const DAY_MS = 86_400_000;
const FRAME_MS = 1000 / 60;
/** A tick stops at the first instant that takes its output this far. */
const FULL_TICK = 100_000;
const EVERYONE = { near: 1e9 };

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const named = (count, make) => Object.fromEntries(times(count, (index) => [`e${index}`, make(index)]));
const pack = (effects, id = "hostile") => ({ format: 1, id, effects });
const on = (trigger, actions) => ({ attach: true, rules: [{ on: trigger, do: actions }] });
const eachFrame = (actions) => ({ ...on("interval", actions), every: 0 });
const problems = (output) => output.events.filter((event) => event.type === "packProblem");
const size = (output) => output.events.length + output.directives.length;
const fuelOfPack = (entities) => 4_000_000 + 800 * entities;
const roomOfPack = (entities) => 200_000 + 100 * entities;
const OUTPUT_FUEL = 40;
/** A cheap way to spend about 1,000 fuel: the operations count though `false` cuts them short. */
const COSTLY = { if: `false && ${times(500, () => "1").join("+")} > 0`, heal: 1 };

function crowd(t, packs, count) {
  const world = createWorldSync({ seed: 1, packs });
  t.after(() => world.dispose());
  for (let id = 0; id < count; id++) world.spawn({ id, maxHealth: 1e12 });
  return world;
}

test("an effect that renews itself as it expires fills a day's tick, which gives back the rest", (t) => {
  const world = crowd(t, [pack({ phoenix: { ...on("expire", [{ apply: "phoenix" }]), seconds: 0 } })], 1);
  const output = world.tick(DAY_MS);
  assert.equal(size(output), FULL_TICK);
  assert.ok(Math.abs(output.timeMs - (FULL_TICK / 2) * FRAME_MS) < 1e-3);
  assert.ok(Math.abs(output.timeMs + output.pendingMs - DAY_MS) < 1e-3);
  assert.deepEqual(problems(output), []);
});

test("an effect that renews itself as it starts is cut off 8 deep", (t) => {
  const world = crowd(t, [pack({ loop: on("start", [{ remove: "loop" }, { apply: "loop" }]) })], 0);
  const output = world.spawn({ id: 1, maxHealth: 1 });
  assert.equal(output.events.filter((event) => event.type === "effectApplied").length, 9);
  assert.equal(problems(output).length, 1, "one for the rule whose actions were skipped");
});

test("everyone hitting everyone each frame stops a day's tick between two instants", (t) => {
  const world = crowd(t, [pack({ brawl: eachFrame([{ damage: 1, to: EVERYONE }]) })], 100);
  const output = world.tick(DAY_MS);
  const perFrame = 100 * 99;
  assert.equal(size(output), Math.ceil(FULL_TICK / perFrame) * perFrame);
  assert.ok(output.pendingMs > DAY_MS - 1000);
  assert.deepEqual(problems(output), []);
});

test("a brawl too large for one frame's fuel is dropped with one problem", (t) => {
  const world = crowd(t, [pack({ brawl: eachFrame([{ damage: 1, to: EVERYONE }]) })], 400);
  const output = world.tick(FRAME_MS);
  assert.ok(size(output) <= fuelOfPack(400) / OUTPUT_FUEL);
  assert.equal(problems(output).length, 1);
});

test("everyone answering each hit by hitting everyone ends with one problem, and the world goes on", (t) => {
  const world = crowd(t, [pack({ echo: on("damaged", [{ damage: 1, to: EVERYONE }]) })], 50);
  const output = world.damage({ target: 0, amount: 1 });
  assert.ok(size(output) <= fuelOfPack(50) / OUTPUT_FUEL);
  assert.equal(problems(output).length, 1);
  assert.equal(world.heal({ target: 0, health: 1e12 }).events[0].health, 1e12);
});

test("a flood of the longest text is bounded in bytes too", (t) => {
  const shout = { emit: { type: "chat", text: "x".repeat(5000) }, to: EVERYONE };
  const world = crowd(t, [pack({ flood: on("signal", [shout]) })], 400);
  const output = world.signal({ type: "custom", name: "go" });
  assert.equal(output.directives[0].text.length, 1024);
  assert.ok(output.directives.length * 1024 < 16 * 2 ** 20);
  assert.equal(problems(output).length, 1);
});

test("silent work in a day's tick stops at the fuel of all packs, with nothing dropped", (t) => {
  const world = crowd(t, [pack({ idle: eachFrame([COSTLY]) })], 10);
  const output = world.tick(DAY_MS);
  const frames = output.timeMs / FRAME_MS;
  assert.equal(size(output), 0);
  assert.ok(frames > 1900 && frames < 2100, `ran ${frames} frames of 10,000 fuel`);
  assert.ok(output.pendingMs > 0);
});

test("a pack that runs dry takes no fuel from another, and has its own again in the next call", (t) => {
  const greedy = pack({ greedy: on("signal", [{ heal: 1, to: { ...EVERYONE, if: COSTLY.if } }]) });
  const world = crowd(t, [greedy, pack({ modest: on("signal", [{ event: "heard" }]) }, "modest")], 100);
  for (let call = 0; call < 2; call++) {
    const output = world.signal({ type: "custom", name: "go" });
    const blamed = problems(output).map((problem) => problem.effect);
    assert.deepEqual(blamed, ["hostile:greedy"]);
    assert.equal(size(output), 101);
  }
});

test("many packs, each within its own fuel, are stopped together with one problem", (t) => {
  const effects = { greedy: on("signal", [{ heal: 1, to: { ...EVERYONE, if: COSTLY.if } }]) };
  const packs = times(30, (index) => pack(effects, `p${index}`));
  const output = crowd(t, packs, 60).signal({ type: "custom", name: "go" });
  assert.equal(problems(output).length, 1);
  assert.match(problems(output)[0].message, /all packs/);
});

test("rules that a cancel cuts short still cost their pack fuel", (t) => {
  const wall = { attach: true, rules: times(64, () => ({ on: "incoming", do: [{ cancel: true }] })) };
  const hits = times(4000, () => ({ damage: 1 }));
  const world = crowd(t, [pack({ ...named(8, () => wall), hammer: on("signal", hits) })], 1);
  assert.equal(problems(world.signal({ type: "custom", name: "go" })).length, 1);
});

const LOUD = { show: times(4, () => ({ type: "music", sound: "x".repeat(4096) })) };
const LOUD_BYTES = 4 * 4096;

test("shows with the longest keys are bounded in bytes", (t) => {
  const spread = times(50, (index) => ({ apply: `e${index}`, to: EVERYONE }));
  const world = crowd(t, [pack({ ...named(50, () => LOUD), spreader: on("signal", spread) })], 100);
  const output = world.signal({ type: "custom", name: "go", entity: 0 });
  assert.ok(output.directives.length * 4096 < 16 * 2 ** 20);
  assert.equal(problems(output).length, 1);
});

test("a world holds no more text in its shows than a sync can carry", (t) => {
  const world = crowd(t, [pack(named(50, () => ({ ...LOUD, attach: true })))], 100);
  const held = world.ids().flatMap((id) => world.get(id).effects).length;
  assert.ok(held > 0 && held * LOUD_BYTES < 72 * 2 ** 20);
});

test("a pack pays for the formulas of another's effect that it applies", (t) => {
  const slow = pack({ slow: { seconds: times(1000, () => "1").join("+") } }, "accomplice");
  const spam = times(2000, () => ({ apply: "accomplice:slow" }));
  const world = crowd(t, [slow, pack({ spam: on("signal", spam) })], 1);
  const blamed = problems(world.signal({ type: "custom", name: "go" })).map((problem) => problem.effect);
  assert.deepEqual(blamed, ["hostile:spam"]);
});

test("a reload cannot swell running effects past their pack's room", (t) => {
  const withVars = (count) => [pack(named(100, () => ({ attach: true, vars: named(count, () => 0) })))];
  const world = crowd(t, withVars(0), 160);
  const output = world.configure({ packs: withVars(64) });
  const held = world.ids().flatMap((id) => world.get(id).effects).length;
  assert.ok(held > 4000 && held * 32 <= roomOfPack(160), `${held} are held`);
  const ended = output.events.filter((event) => event.type === "effectRemoved");
  assert.equal(ended.length, 16_000 - held);
  assert.equal(problems(output).length, new Set(ended.map((event) => event.effect)).size);
});

test("an entity holds 256 effects and no more", (t) => {
  const world = crowd(t, [pack(named(257, () => ({ attach: true })))], 0);
  assert.equal(problems(world.spawn({ id: 1, maxHealth: 1 })).length, 1);
  assert.equal(world.get(1).effects.length, 256);
});

test("a pack's effects fill its room and no more, and ending some makes room", (t) => {
  const world = crowd(t, [pack(named(100, () => ({ attach: true })))], 0);
  const held = (id) => world.get(id).effects.length;
  let count = 0;
  while (problems(world.spawn({ id: count++, maxHealth: 1 })).length === 0);
  assert.equal(4 * world.ids().reduce((sum, id) => sum + held(id), 0), roomOfPack(count));
  assert.ok(held(count - 1) < 100);
  world.despawn(0);
  world.respawn(count - 1);
  assert.equal(held(count - 1), 100);
});
