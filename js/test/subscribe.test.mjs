import assert from "node:assert/strict";
import { test } from "node:test";
import { createView } from "hitwire/view";
import { ALWAYS_EVOLVE, duel, ofType, wound } from "./support/duel.mjs";

/** Each Output that is delivered from now on, as a line of its events. */
function listen(world) {
  const heard = [];
  world.subscribe(({ events }) => heard.push(events.map(({ type, entity }) => `${type} ${entity}`).join(", ")));
  return heard;
}

const throwing = (error) => () => {
  throw error;
};

test("only Outputs with an event or a directive are delivered, and never sync or explain", () => {
  const world = duel();
  const heard = listen(world);
  world.damage({ target: "slime", amount: 1 });
  world.tick(16);
  world.despawn("nobody");
  world.sync();
  world.run({ op: "sync" });
  world.runJson('{"op":"sync"}');
  world.explain({ target: "slime", amount: 1 });
  world.get("slime");
  world.runJson('{"op":"kill","id":"nobody"}');
  assert.deepEqual(heard, ["damaged slime"]);
});

test("a listener's own call returns at once, and is delivered after the current Output", () => {
  const world = duel();
  let heardByThen;
  world.subscribe((output) => {
    for (const { entity, source, amount } of ofType(output, "damaged")) {
      const { killed } = world.damage({ source: entity, target: source, amount, indirect: true });
      if (killed) heardByThen = heard.length;
    }
  });
  const heard = listen(world);
  assert.equal(world.damage({ source: "hero", target: "slime", amount: 60 }).health, 40);
  assert.deepEqual(heard, ["damaged slime", "damaged hero", "damaged slime, died slime", "damaged hero, died hero"]);
  assert.equal(heardByThen, 2);
});

test("a long chain of listeners' calls uses no stack", () => {
  const world = duel();
  world.update("slime", { baseMaxHealth: 20_000, health: 20_000 });
  world.subscribe(() => world.damage({ target: "slime", amount: 1 }));
  world.damage({ target: "slime", amount: 1 });
  assert.equal(world.get("slime").alive, false);
});

test("a listener that throws robs no other, and the call throws with the first error and its result", () => {
  const world = duel();
  const cause = new Error("no such sprite");
  const stops = [cause, new Error("second")].map((error) => world.subscribe(throwing(error)));
  const heard = listen(world);
  const hit = { target: "slime", amount: 30 };
  const { result } = world.explain(hit);
  assert.throws(() => world.damage(hit), {
    code: "listener_failed",
    path: null,
    message: /no such sprite/,
    cause,
    result,
  });
  for (const stop of stops) stop();
  assert.equal(world.damage(hit).health, 40);
  assert.deepEqual(heard, ["damaged slime", "damaged slime"]);
});

test("a failure in a later Output is thrown by the outermost call, whatever was thrown", () => {
  const world = duel();
  const result = duel().kill("slime");
  world.subscribe(({ events }) => (events[0].type === "died" ? world.despawn("slime") : throwing(undefined)()));
  assert.throws(() => world.kill("slime"), { code: "listener_failed", cause: undefined, result });
  assert.equal(world.has("slime"), false);
});

test("each subscription is its own, and ending it twice is safe", () => {
  const world = duel();
  let calls = 0;
  const count = () => calls++;
  const stop = world.subscribe(count);
  world.subscribe(count);
  stop();
  stop();
  world.kill("slime");
  assert.equal(calls, 1);
});

test("during a delivery, a listener that leaves hears no more, and one that joins hears only later calls", () => {
  const world = duel();
  let heard;
  const stopFirst = world.subscribe(() => {
    stopFirst();
    stopSecond();
    world.kill("hero");
    heard = listen(world);
    world.despawn("hero");
  });
  const stopSecond = world.subscribe(throwing(new Error("heard after leaving")));
  world.kill("slime");
  assert.deepEqual(heard, ["despawned hero"]);
});

test("a listener must be a function", () => {
  assert.throws(() => duel().subscribe({}), { code: "invalid_input", path: "listener", message: /a function/ });
});

test("dispose clears first, and is safe to repeat", () => {
  const world = duel(ALWAYS_EVOLVE);
  wound(world);
  const outputs = [];
  world.subscribe((output) => outputs.push(output));
  world[Symbol.dispose]();
  world.dispose();
  assert.deepEqual(
    outputs.map((output) => [ofType(output, "despawned").length, ofType(output, "stop").length]),
    [[2, 2]],
  );
});

test("a view is empty after dispose, even if a listener replaces what is despawned", () => {
  const world = duel();
  const view = createView();
  view.follow(world);
  world.subscribe((output) => {
    for (const { entity } of ofType(output, "despawned")) world.spawn({ id: entity, maxHealth: 1 });
  });
  world.dispose();
  assert.deepEqual([...view.entities.keys()], []);
});

test("a disposed world refuses every call", () => {
  const world = duel();
  const snapshot = world.snapshot();
  world.dispose();
  const hit = { target: "slime", amount: 1 };
  const calls = {
    spawn: [{ id: 1, maxHealth: 1 }],
    update: ["hero", {}],
    move: ["hero", 0, 0],
    despawn: ["hero"],
    clear: [],
    damage: [hit],
    explain: [hit],
    tick: [1],
    heal: [{ target: "hero" }],
    kill: ["hero"],
    respawn: ["hero"],
    signal: [{ type: "battleEnded" }],
    has: ["hero"],
    ids: [],
    get: ["hero"],
    subscribe: [() => {}],
    configure: [{}],
    sync: [],
    snapshot: [],
    restore: [snapshot],
    hash: [],
    run: [{ op: "ids" }],
  };
  for (const [method, values] of Object.entries(calls)) {
    assert.throws(() => world[method](...values), { code: "disposed", path: null }, method);
  }
  assert.equal(JSON.parse(world.runJson('{"op":"ids"}')).error.code, "disposed");
});

test("a listener may dispose of the world, and the others still hear all", () => {
  const world = duel();
  world.subscribe(() => world.dispose());
  const heard = listen(world);
  assert.equal(world.damage({ target: "slime", amount: 1 }).health, 99);
  assert.deepEqual(heard, ["damaged slime", "despawned hero, despawned slime"]);
});

test("a world is disposed of even if a listener throws", () => {
  const world = duel();
  world.subscribe(throwing(new Error("late")));
  assert.throws(() => world.dispose(), { code: "listener_failed" });
  assert.throws(() => world.ids(), { code: "disposed" });
});
