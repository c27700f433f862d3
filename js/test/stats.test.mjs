import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { createView } from "hitwire/view";
import { ability, ofType, packOf, rule, trio } from "./support/trio.mjs";

const MANA = { maxMana: 50, mana: { base: 40, min: 0, max: "maxMana" } };
const statsOf = (world, id, ...names) => names.map((name) => world.get(id).stats[name]);

test("Outputs say nothing of stats, turns or cooldowns that a world does not use", (t) => {
  const { world, apply } = trio(t, { e: { seconds: 9, stats: { speed: { mul: 2 } } } });
  const outputs = [
    apply("a", "e"),
    world.signal({ type: "turnStart" }),
    world.signal({ type: "turnEnd" }),
    world.sync(),
  ];
  assert.doesNotMatch(JSON.stringify(outputs), /"(stats|remainingTurns|readyMs|readyInTurns|owner)"/);
});

test("the game's declaration wins, then the first pack's by id, with a warning", (t) => {
  const packs = [packOf({}, { id: "z", stats: { power: 3, luck: 3 } }), packOf({}, { stats: { power: 2, luck: 2 } })];
  const { world } = trio(t, {}, { packs, stats: { power: 1 } });
  assert.deepEqual(statsOf(world, "a", "luck", "power"), [2, 1]);
  assert.match(JSON.stringify(world.warnings), /luck/);
});

test("an undeclared stat throws, unless there is a fallback", (t) => {
  const { world } = trio(t, {});
  assert.equal(world.stat("a", "luck", 7), 7);
  assert.throws(() => world.stat("a", "luck"), { code: "invalid_input" });
  assert.throws(() => world.update("a", { baseStats: { luck: 1 } }), { code: "invalid_input" });
});

test("only a stat with `reset` goes back to its spawn's base at respawn", (t) => {
  const { world } = trio(t, {}, { stats: { rage: { base: 0, reset: true }, gold: 0 } });
  world.spawn({ id: "d", maxHealth: 1, stats: { rage: 2, gold: 2 } });
  world.update("d", { baseStats: { rage: 9, gold: 9 } });
  world.kill("d");
  world.respawn("d");
  assert.deepEqual(statsOf(world, "d", "gold", "rage"), [9, 2]);
});

test("a reload moves default bases, and keeps an entity's own while its stat is away", (t) => {
  const { world } = trio(t, {}, { stats: { power: 1 } });
  world.update("a", { baseStats: { power: 5 } });
  const changed = ofType(world.configure({ stats: { power: 2 } }), "stats");
  assert.deepEqual(
    changed.map(({ entity, stats }) => `${entity} ${stats.power}`),
    ["b 2", "c 2"],
  );
  world.configure({});
  assert.equal(world.stat("a", "power", -1), -1);
  world.restore(world.snapshot());
  world.configure({ stats: { power: 3 } });
  assert.deepEqual([world.stat("a", "power"), world.stat("b", "power")], [5, 3]);
});

test("the event tells only the net change, and a view folds it", (t) => {
  const sway = ability([{ change: { mana: -5 } }, { change: { mana: 5, maxMana: 1 } }]);
  const { world, use } = trio(t, { sway }, { stats: MANA });
  const view = createView();
  view.apply(world.sync());
  const output = use("sway");
  view.apply(output);
  assert.deepEqual(
    ofType(output, "stats").map(({ stats }) => stats),
    [{ maxMana: 51 }],
  );
  assert.deepEqual(view.entities.get("a").stats, { mana: 40, maxMana: 51 });
});

test("a base is clamped for good when its bound moves", (t) => {
  const { world, apply } = trio(t, { drain: { seconds: 1, stats: { maxMana: { mul: 0.2 } } } }, { stats: MANA });
  apply("a", "drain");
  world.tick(1500);
  assert.deepEqual(statsOf(world, "a", "mana", "maxMana"), [10, 50]);
});

test("adds come before muls, then the highest min, the lowest max and the declared bounds", (t) => {
  const steps = [{ mul: 2 }, { add: 5 }, { min: 40 }, { min: 35 }, { max: 20 }, { max: 1 }];
  const effects = Object.fromEntries(steps.map((power, index) => [`e${index}`, { stats: { power } }]));
  const { world, apply } = trio(t, effects, { stats: { power: { base: 10, min: 3 } } });
  const values = Object.keys(effects).map((name) => apply("a", name) && world.stat("a", "power"));
  assert.deepEqual(values, [20, 30, 40, 40, 20, 3]);
});

test("a live modifier settles between two queued hits", (t) => {
  const rage = { attach: true, stats: { damage: { mul: 3, if: "self.health < 100" } } };
  const swing = ability([{ damage: 1 }, { damage: 10, to: "other", attack: true }]);
  const { use, health } = trio(t, { rage, swing });
  use("swing", { target: "b" });
  assert.equal(health("b"), 70);
});

test("in a cycle across packs, the later pack's modifier is left out with a warning", (t) => {
  const reading = (id, stat, other) =>
    packOf({ e: { attach: true, stats: { [stat]: { add: `self.stat('${other}')` } } } }, { id });
  const { world } = trio(t, {}, { stats: { x: 1, y: 10 }, packs: [reading("q", "y", "x"), reading("p", "x", "y")] });
  assert.deepEqual(statsOf(world, "a", "x", "y"), [11, 10]);
  assert.equal(world.warnings.length, 1);
});

test("an entity's own odds replace the mods' settings", (t) => {
  const digivolution = { chancePercent: 100, lowHealthPercent: 90 };
  const { world } = trio(t, {}, { digivolution, blackFlash: { chancePercent: 0, streakMultiplier: 0 } });
  world.update("a", { baseStats: { flashPercent: 100, flashMultiplier: 4 } });
  world.update("b", { baseStats: { evolvePercent: 0 } });
  const [boss, other] = ["b", "c"].map((target) => world.damage({ source: "a", target, amount: 5 }));
  assert.equal(ofType(boss, "damaged")[0].amount, 20);
  assert.deepEqual(
    [boss, other].map((output) => ofType(output, "digivolutionStarted").length),
    [0, 1],
  );
});

test("Burst multiplies the conventional stats that are declared", (t) => {
  const config = { stats: { attackSpeed: 2, dash: 10 }, digivolution: { transformationSeconds: 0 } };
  const { world, use } = trio(t, { go: ability([{ evolve: "burst", to: "other" }]) }, config);
  use("go", { target: "b" });
  world.tick(100);
  assert.deepEqual(statsOf(world, "b", "attackSpeed", "dash"), [3, 16]);
});

test("a lifetime and a stack's cap may read the source's stats", (t) => {
  const hex = {
    seconds: "source.stat('power')",
    stack: { max: "source.stat('power')" },
    rules: [rule("end", [{ heal: 1 }])],
  };
  const { world, apply, held } = trio(t, { hex }, { stats: { power: 1 } });
  world.update("a", { baseStats: { power: 3 } });
  const [{ endsMs }] = ofType(apply("b", "hex", { source: "a", stacks: 9 }), "effectApplied");
  assert.deepEqual([endsMs, held("b", "hex")[0].stacks], [3000, 3]);
});

test("when a config changes the stats of many, each is told of its own", (t) => {
  const world = createWorldSync({ stats: { armor: 1, luck: 1 } });
  t.after(() => world.dispose());
  const view = createView();
  view.follow(world);
  const own = [undefined, undefined, { armor: 7 }, { armor: 7 }, { luck: 2 }, undefined];
  for (const [id, stats] of own.entries()) world.spawn({ id, maxHealth: 1, stats });
  const { events } = world.configure({ stats: { armor: 3, mana: 5 } });
  const [all, some] = [
    { armor: 3, luck: null, mana: 5 },
    { luck: null, mana: 5 },
  ];
  assert.deepEqual(
    events.map(({ stats }) => stats),
    [all, all, some, some, all, all],
  );
  assert.deepEqual(
    [...view.entities.values()].map(({ stats }) => stats),
    [3, 3, 7, 7, 3, 3].map((armor) => ({ armor, mana: 5 })),
  );
});
