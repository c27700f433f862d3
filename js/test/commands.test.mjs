import assert from "node:assert/strict";
import { test } from "node:test";
import { ALWAYS_EVOLVE, ALWAYS_FLASH, duel } from "./support/duel.mjs";

const CONFIG = { ...ALWAYS_FLASH, ...ALWAYS_EVOLVE };
const SNAPSHOT = duel(CONFIG).snapshot();

const COMMANDS = [
  { op: "spawn", id: 0, role: "enemy", maxHealth: 50, disguise: { prop: "Cactus", radius: 5 } },
  { op: "update", id: "hero", name: "Ace", maxStamina: 10 },
  { op: "move", id: "hero", x: 1, y: 2 },
  { op: "tick", dtMs: 1000 / 60 },
  { op: "move", id: "hero", x: 100, y: -0, z: 3 },
  { op: "explain", source: "hero", target: "slime", amount: 0.9 },
  { op: "damage", source: "hero", target: "slime", amount: 0.9, tags: ["melee"], attackId: 1 },
  { op: "damage", source: "hero", target: "slime", amount: 1 },
  { op: "damage", source: "gone", target: "hero", amount: 9, reduction: 8, minimum: 2, indirect: true },
  { op: "damage", source: "hero", sourceLife: 99, target: 0, amount: -0 },
  { op: "sync" },
  { op: "tick", dtMs: -3 },
  { op: "tick", dtMs: 1e8 },
  { op: "heal", target: "hero", health: 1, stamina: 2 },
  { op: "signal", type: "freeze", entity: "slime", durationMs: 10 },
  { op: "damage", source: "hero", target: "slime", amount: 50 },
  { op: "kill", id: "hero" },
  { op: "respawn", id: "hero", position: { x: 1, y: 1 } },
  { op: "respawn", id: "slime" },
  ...["has", "get", "despawn", "has"].map((op) => ({ op, id: 0 })),
  { op: "configure", config: { blackFlash: {} } },
  ...["ids", "snapshot", "hash", "timeMs", "config", "configHash", "warnings", "clear"].map((op) => ({ op })),
  { op: "restore", snapshot: SNAPSHOT },
  { op: "restore", snapshot: SNAPSHOT, config: "{}" },
];

function callMethod(world, { op, ...fields }) {
  if (typeof world[op] !== "function") return world[op];
  if (["spawn", "damage", "heal", "signal", "explain"].includes(op)) return world[op](fields);
  const { id, ...patch } = fields;
  return (op === "update" ? world.update(id, patch) : world[op](...Object.values(fields))) ?? null;
}

function callJson(world, command) {
  const { result, ...rest } = JSON.parse(world.runJson(JSON.stringify(command)));
  assert.deepEqual(rest, { ok: true });
  return result;
}

function play(call) {
  const world = duel(CONFIG);
  const heard = [];
  world.subscribe((output) => heard.push(output));
  return COMMANDS.map((command) => {
    const result = call(world, command);
    return { command, result, heard: heard.splice(0), timeMs: world.timeMs, snapshot: world.snapshot() };
  });
}

for (const [name, call] of Object.entries({ run: (world, command) => world.run(command), runJson: callJson })) {
  test(`${name} gives the results, deliveries and state that the methods give`, () => {
    const expected = play(callMethod);
    for (const [index, step] of play(call).entries()) assert.deepEqual(step, expected[index]);
  });
}

test("methods, run and runJson refuse alike", () => {
  const world = duel();
  for (const command of [
    { op: "damage", target: "slime", amount: -1 },
    { op: "damage", target: "nobody", amount: 1 },
    { op: "damage", target: "slime", amount: 1, tags: [7] },
    { op: "move", id: "hero", x: 2e15, y: 0 },
    { op: "tick", dtMs: "16" },
    { op: "spawn", id: "hero", maxHealth: 1 },
    { op: "spawn", id: "\ud800", maxHealth: 1 },
    { op: "configure", config: { blackFlash: { soundVolume: 90 } } },
    { op: "restore", snapshot: "{}" },
  ]) {
    const { ok, error } = JSON.parse(world.runJson(JSON.stringify(command)));
    assert.equal(ok, false);
    assert.deepEqual(Object.keys(error), ["code", "path", "message"]);
    assert.throws(() => world.run(command), error);
    assert.throws(() => callMethod(world, command), error);
  }
});

test("runJson answers bad input and never throws for it", () => {
  const world = duel();
  const texts = ["", "{", "[]", "null", "{}", '{"op":7}', '{"op":"dispose"}', '{"op":"subscribe"}', '{"op":"ids"} x'];
  for (const text of [...texts, '{"op":"clear","all":true}', '{"op":"has","id":"\ud800"}', undefined, { op: "ids" }]) {
    assert.equal(JSON.parse(world.runJson(text)).error.code, "invalid_input", String(text));
  }
  assert.deepEqual(world.ids(), ["hero", "slime"]);
});
