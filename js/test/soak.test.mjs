import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { busyConfig } from "./support/busy-config.mjs";
import { wasmMemoryBytes } from "./support/memory.mjs";

const LIVES = 1_000_000;
const ON_FIELD = 200;
/** A fragmented heap grows once by this much, at a point that differs from build to build. It is a third of a byte a life. */
const ONE_STEP = 320 * 1024;

/** Most are plain, to keep the test quick. Ids, names and tags never repeat, so nothing may keep them. */
function enemySpawn(count) {
  const plain = { op: "spawn", id: count % 2 ? count : `enemy ${count}`, role: "enemy", maxHealth: 50 };
  if (count % 50 === 0)
    return { ...plain, tags: [`wave ${count}`, "spiky"], disguise: { prop: `prop ${count}`, radius: 5 } };
  if (count % 50 === 1)
    return { op: "spawn", id: count, shape: { form: "priest", items: [{ id: `axe ${count}`, slot: "hand" }] } };
  return plain;
}

test("a million spawns, hits and despawns leak no wasm memory", () => {
  const world = createWorldSync(busyConfig(1));
  world.spawn({ id: "hero", role: "player", maxHealth: 1000, position: { x: 50, y: 0 } });
  const field = [];
  const seen = new Set();
  const note = ({ events }) => {
    for (const { type } of events) seen.add(type);
  };
  // As text, whose replies need no parsing: that halves the time.
  const send = (command) => assert.ok(world.runJson(JSON.stringify(command)).startsWith('{"ok":true'));
  let bytesAtTenth;
  for (let count = 0; count < LIVES; count++) {
    const spawn = enemySpawn(count);
    const place = count % ON_FIELD;
    if (count >= ON_FIELD) send({ op: "despawn", id: field[place] });
    field[place] = spawn.id;
    send(spawn);
    const hit = { target: spawn.id, amount: count % 7 === 0 ? 60 : 10 };
    note(world.damage(count % 19 === 0 ? { ...hit, source: "hero", amount: 30, tags: [`swing ${count}`] } : hit));
    if (count % 100 === 0) world.tick(1000 / 60);
    if (count % 1000 === 0) world.respawn("hero");
    if (count === LIVES / 10) bytesAtTenth = wasmMemoryBytes();
  }
  const grown = wasmMemoryBytes() - bytesAtTenth;
  assert.ok(grown <= ONE_STEP, `it grew by ${grown} bytes after the first tenth`);
  assert.equal(world.ids().length, ON_FIELD + 1);
  const busy = ["blackFlash", "digivolutionStarted", "disguiseDropped", "shapeChanged", "effectApplied", "died"];
  assert.deepEqual(
    busy.filter((type) => !seen.has(type)),
    [],
  );
});
