// The game's stack runs out in the middle of a call, at every depth at which that can happen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync, HitwireError } from "hitwire";
import { createView } from "hitwire/view";
import { ALWAYS_FLASH, duel } from "./support/duel.mjs";

/** Makes a call with no stack left, and then with a little more each time, until it returns or breaks the world. */
function overflow(call, padding) {
  let toSkip = padding >> 3;
  let isOver = false;
  // Arguments take stack too, and so move the place at which it runs out by less than a frame.
  const filler = new Array(padding & 7).fill(0);
  function dive() {
    try {
      dive();
    } catch {}
    if (isOver || toSkip-- > 0) return;
    try {
      call(...filler);
      isOver = true;
    } catch (error) {
      isOver = !(error instanceof RangeError);
    }
  }
  dive();
}

const CALLS = {
  damage: (world, n) => world.damage({ source: "hero", target: "slime", amount: 0.01, tags: [`tag${n}`] }),
  spawn: (world, n) => world.spawn({ id: `new${n}`, role: "enemy", maxHealth: 5, tags: ["a", `b${n}`] }),
  despawn: (world) => world.despawn("slime"),
  refusal: (world) => world.kill("nobody"),
  runJson: (world) => world.runJson('{"op": "spawn", "id": "text", "role": "enemy", "maxHealth": 5}'),
  configure: (world) => world.configure({ seed: 1, digivolution: {} }),
  restore: (world) => world.restore(world.snapshot()),
  checkpoint: (world) => world.checkpoint().dispose(),
  create: () => createWorldSync(ALWAYS_FLASH).dispose(),
};

/** Stores, refuses and frees, so that it would meet a damaged heap. */
function play(world, n) {
  world.spawn({ id: `guest${n}`, role: "enemy", maxHealth: 50 });
  world.damage({ source: "hero", target: `guest${n}`, amount: 0.1 });
  assert.throws(() => world.kill("nobody"), { code: "unknown_entity" });
  if (n >= 20) world.despawn(`guest${n - 20}`);
  return world.hash();
}

function assertBroken(world) {
  assert.throws(
    () => world.tick(1),
    (error) => error instanceof HitwireError && /is broken.*Dispose/.test(error.message),
  );
  assert.throws(() => world.move("hero", 1, 1), { code: "broken" });
  assert.throws(() => world.snapshot(), { code: "broken" });
}

function assertInStep(world) {
  const ids = world.run({ op: "ids" });
  assert.deepEqual(world.ids(), ids);
  for (const id of ["slime", ...ids]) assert.equal(world.has(id), ids.includes(id));
  const hit = { target: "hero", amount: 1, tags: ["fresh"] };
  const twin = createWorldSync(world.config);
  twin.restore(world.snapshot());
  assert.deepEqual(world.damage(hit), twin.run({ op: "damage", ...hit }));
  twin.dispose();
}

test("a world works on or says that it is broken, and thousands of overflows leave another untouched", () => {
  const rounds = 6000;
  const twin = duel(ALWAYS_FLASH);
  const expected = Array.from({ length: rounds }, (_, n) => play(twin, n));
  const bystander = duel(ALWAYS_FLASH);
  const calls = Object.values(CALLS);
  let broken = 0;
  for (let n = 0; n < rounds; n++) {
    const world = duel(ALWAYS_FLASH);
    const checkpoint = world.checkpoint();
    overflow(() => calls[n % calls.length](world, n), Math.floor(n / calls.length) % 400);
    if (JSON.parse(world.runJson('{"op": "hash"}')).error?.code === "broken") {
      broken++;
      assertBroken(world);
    } else {
      assertInStep(world);
    }
    checkpoint.dispose();
    world.dispose();
    assert.throws(() => world.tick(1), { code: "disposed" });
    assert.equal(play(bystander, n), expected[n]);
  }
  assert.ok(broken > 0 && broken < rounds, `${broken} broke`);
});

test("a view goes on after overflows", () => {
  const world = duel();
  const view = createView();
  const told = [];
  view.bind({ vitals: (_, entity) => void told.push(entity.health) });
  view.apply(world.sync());
  for (let n = 1; n < 100; n++) {
    const output = world.damage({ target: "slime", amount: 1 });
    overflow(() => view.apply(output), n);
    assert.deepEqual([view.entities.get("slime").health, told.at(-1)], [100 - n, 100 - n]);
  }
});
