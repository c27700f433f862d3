import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { arenaOf, at, closeArenas, holding, tagged } from "./support/example-arena.mjs";
import { examplePacks } from "./support/example-packs.mjs";

const arena = arenaOf(examplePacks);
afterEach(closeArenas);

test("each Black Flash makes the next likelier, up to three times, for 10 s", () => {
  const blackFlash = { chancePercent: 5, damageMultiplier: 1, streakMultiplier: 0 };
  const { world, attack, seen } = arena(holding("awakening:prodigy"), { maxHealth: 1e6 }, { blackFlash });
  const chances = new Set();
  for (let hit = 0; hit < 500; hit++) {
    chances.add(world.stat("a", "flashPercent"));
    attack(1);
  }
  assert.deepEqual([...chances], [5, 15, 25, 35]);
  assert.ok(seen("blackFlash").length > 100);
  world.tick(10_000);
  assert.equal(world.stat("a", "flashPercent"), 5);
});

test("a crest evolves a player once, and the end of that throws near foes back", () => {
  const digivolution = { chancePercent: 0, forms: [{ name: "champion" }] };
  const { world, spawn, use, health, seen } = arena(holding("awakening:crest"), at(2), { digivolution });
  spawn("far", at(6));
  assert.equal(use("awakening:crest"), null);
  world.tick(10_000);
  assert.deepEqual(health("a", "b", "far"), [200, 80, 100]);
  assert.deepEqual(seen("pushRequested", "offset"), [{ x: 5, y: 0, z: 0 }]);
  assert.equal(use("awakening:crest"), "condition");
});

test("a crest does nothing while Digivolution is off", () => {
  const { world, use, health } = arena(holding("awakening:crest"));
  use("awakening:crest");
  world.tick(10_000);
  assert.deepEqual(health("a", "b"), [100, 100]);
});

test("the stunted do not evolve when all others do", () => {
  const { spawn, attack, seen } = arena({}, tagged("stunted"), { digivolution: { chancePercent: 100 } });
  spawn("plain");
  for (const target of ["b", "plain"]) attack(90, { target });
  assert.deepEqual(seen("digivolutionStarted", "entity"), ["plain"]);
});

test("a lurker hides, springs out with one double blow, and heals when it hides again", () => {
  const { world, use, attack, counter, health } = arena(at(20), holding("awakening:lurker"));
  assert.equal(use("awakening:lurker", { entity: "b" }), null);
  assert.equal(world.get("b").appearance.prop.name, "Barrel");
  world.move("a", 3, 0);
  world.tick(100);
  assert.deepEqual([counter(10).dealt, counter(10).dealt, attack(60).health], [20, 10, 40]);
  world.move("a", 20, 0);
  world.tick(3000);
  assert.deepEqual(health("b"), [100]);
});

test("a change of shape moults debuffs", () => {
  const forms = { man: { maxHealth: 40, changeTo: "wolf" }, wolf: { maxHealth: 70 } };
  const druid = {
    ...holding("awakening:moult", "classics:poison"),
    maxHealth: undefined,
    shape: { form: "man", commander: true },
  };
  const { world, effects } = arena(druid, {}, { shapeChanger: { forms } });
  world.signal({ type: "changeShape", entity: "a" });
  assert.deepEqual(effects("a"), ["awakening:moult", "tactics:muster"]);
});
