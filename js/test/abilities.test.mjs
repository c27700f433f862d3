import assert from "node:assert/strict";
import { test } from "node:test";
import { ability, ofType, rule, told, trio } from "./support/trio.mjs";

const PING = [{ event: "ping" }];

test("the first refusal that holds is given", (t) => {
  const zap = {
    ...ability(PING, { cost: { mana: 5 }, cooldown: 1, range: 4, if: "self.has('ready')" }),
    persists: true,
  };
  const { world, use, apply } = trio(
    t,
    { zap, idle: { ...zap, attach: false }, stun: { holds: true, seconds: 0.5 } },
    { stats: { mana: 5 } },
  );
  world.update("a", { tags: ["ready"] });
  assert.equal(use("zap", { point: { x: 4, y: 0 } }).refused, null);
  const steps = [
    ["dead", () => [world.update("a", { tags: [] }), world.kill("a")]],
    ["held", () => [world.respawn("a"), apply("a", "stun")]],
    ["cooldown", () => world.tick(500)],
    ["target", () => [world.tick(500), world.move("b", 5, 0)]],
    ["cost", () => world.move("b", 4, 0)],
    ["condition", () => world.update("a", { baseStats: { mana: 5 } })],
  ];
  for (const [refusal, prepare] of steps) {
    prepare();
    assert.equal(use("zap", { target: "b" }).refused, refusal);
  }
  assert.equal(use("idle").refused, "missing");
});

test("a cost may take a base to its min, but not health to 0", (t) => {
  const effects = { borrow: ability(PING, { cost: { gold: 5 } }), bleed: ability(PING, { cost: { health: 50 } }) };
  const { use, health } = trio(t, effects, { stats: { gold: { base: 0, min: -5 } } });
  const refusals = ["borrow", "borrow", "bleed", "bleed"].map((name) => use(name).refused);
  assert.deepEqual([refusals, health("a")], [[null, "cost", null, "cost"], 50]);
});

test("a use pays first, and its rules read the point and the data", (t) => {
  const data = { mana: "self.stat('mana')", z: "point.z", n: "data.n", m: "data('m', 8)" };
  const { use } = trio(t, { e: ability([{ event: "e", data }], { cost: { mana: 1 } }) }, { stats: { mana: 3 } });
  const output = use("e", { target: "b", point: { x: 0, y: 0, z: 4 }, data: { n: 7 } });
  assert.deepEqual(told(output), [{ mana: 2, z: 4, n: 7, m: 8 }]);
  assert.deepEqual(
    ofType(output, "used").map(({ entity, effect, target }) => [entity, effect, target]),
    [["a", "p:e", "b"]],
  );
});

test("`whileHeld` works under a stun, and the cooldown is told", (t) => {
  const { world, use, apply } = trio(t, {
    e: ability(PING, { whileHeld: true, cooldown: 2, cooldownTurns: 3 }),
    stun: { holds: true },
  });
  apply("a", "stun");
  world.tick(500);
  const { readyMs, readyInTurns } = ofType(use("e"), "effectApplied").at(-1);
  assert.deepEqual([readyMs, readyInTurns], [2500, 3]);
});

test("a turn that is under way does not count", (t) => {
  const { world, use, apply, held, turn } = trio(t, {
    e: ability(PING, { cooldownTurns: 1 }),
    stun: { turns: 1 },
    brief: { turns: 0 },
  });
  world.signal({ type: "turnStart", entity: "a" });
  use("e");
  apply("a", "stun");
  apply("a", "brief");
  world.signal({ type: "turnEnd", entity: "a" });
  assert.deepEqual([use("e").refused, held("a", "stun").length, held("a", "brief").length], ["cooldown", 1, 0]);
  turn();
  assert.deepEqual([use("e").refused, held("a", "stun").length], [null, 0]);
});

test("a turn passes after the `turnEnd` rules", (t) => {
  const { apply, turn } = trio(t, {
    e: { turns: 2, rules: [rule("turnEnd", [{ event: "e", data: { left: "remainingTurns" } }])] },
  });
  apply("a", "e");
  assert.deepEqual(
    [1, 2, 3].flatMap(() => told(turn("a"))),
    [{ left: 2 }, { left: 1 }],
  );
});

test("damageAll is one swing, and tells of a target that is gone", (t) => {
  const { world } = trio(t, {}, { blackFlash: { chancePercent: 100, damageMultiplier: 2 } });
  const { hits } = world.damageAll({ source: "a", targets: ["b", "nobody", "c"], amount: 5 });
  assert.deepEqual(
    hits.map(({ target, blocked }) => [target, blocked]),
    [
      ["b", null],
      ["nobody", "gone"],
      ["c", null],
    ],
  );
  assert.equal(world.get("b").health, world.get("c").health);
  assert.ok(world.get("b").health < 95);
});

test("an ability that is taken off and given again is still cooling down, in time and in turns", (t) => {
  for (const cooldown of [{ cooldown: 60 }, { cooldownTurns: 2 }]) {
    const { world, apply, use, turn } = trio(t, { e: { use: cooldown, rules: [rule("use", [{ heal: 1 }])] } });
    const useAnew = () => {
      world.signal({ type: "remove", entity: "a", effect: "p:e" });
      world.restore(world.snapshot());
      apply("a", "e");
      return use("e").refused;
    };
    assert.deepEqual([useAnew(), useAnew()], [null, "cooldown"]);
    world.tick(60_000);
    for (let round = 0; round < 3; round++) turn("a");
    assert.equal(useAnew(), null);
  }
});
