// Rounding decides no threshold, and arithmetic in whole numbers is left as it is.
import assert from "node:assert/strict";
import { test } from "node:test";
import { crowd, eventsOf, FRAME_MS, on, pack, times } from "./support/packs.mjs";

const scaled = (stat, mul) => pack({ e: { attach: true, stats: { [stat]: { mul } } } });
/** From 1.01 to 2, each as a modder would write it. */
const FACTORS = times(100, (index) => [101 + index, (101 + index) / 100]);

test("a hit of 100 under a damage stat kills a target with just that health, on exactly 0", (t) => {
  for (const [health, factor] of FACTORS) {
    const world = crowd(t, [scaled("damage", factor)], 1);
    world.spawn({ id: "target", maxHealth: health });
    const hit = world.damage({ source: 0, target: "target", amount: 100 });
    assert.deepEqual([hit.health, eventsOf(hit, "died").length], [0, 1], `×${factor}`);
  }
});

test("the last of the hits that add up to a scaled max health kills, and none before it", (t) => {
  for (const [hits, amount, factor] of [
    [11, 10, 1.1],
    [1100, 0.1, 1.1],
    ...FACTORS.map(([hits, by]) => [hits, 1, by]),
  ]) {
    const world = crowd(t, [scaled("maxHealth", factor)], 0);
    world.spawn({ id: 0, maxHealth: 100 });
    const healths = times(hits, () => world.damage({ target: 0, amount }).health);
    assert.equal(healths.indexOf(0), hits - 1, `×${factor}`);
  }
});

test("a lethal rule hears a hit that only rounding keeps from killing", (t) => {
  const world = crowd(t, [scaled("damage", 1.15), pack({ e: on("lethal", [{ modify: { set: 15 } }]) }, "saver")], 1);
  world.spawn({ id: "target", maxHealth: 115 });
  assert.equal(world.damage({ source: 0, target: "target", amount: 100 }).health, 100);
});

test("a fight in whole numbers leaves 1 health, and a heal 1 short of full, at any size", (t) => {
  const world = crowd(t, [], 0);
  for (const maxHealth of times(15, (power) => 10 ** (power + 1))) {
    world.spawn({ id: maxHealth, maxHealth });
    assert.equal(world.damage({ target: maxHealth, amount: maxHealth - 1 }).health, 1);
    world.heal({ target: maxHealth, health: maxHealth - 2 });
    assert.equal(world.get(maxHealth).health, maxHealth - 1);
  }
});

test("heals that add up to what is missing fill health and stamina", (t) => {
  const world = crowd(t, [], 0);
  world.spawn({ id: 0, maxHealth: 1, health: 0.1, maxStamina: 1, stamina: 0.1 });
  times(9, () => world.heal({ target: 0, health: 0.1, stamina: 0.1 }));
  assert.deepEqual([world.get(0).health, world.get(0).stamina], [1, 1]);
});

test("expressions forgive rounding, but tell whole numbers and real differences apart", (t) => {
  const expected = {
    "0.1 + 0.2 == 0.3 ? 1 : 0": 1,
    "0.1 + 0.2 > 0.3 ? 1 : 0": 0,
    "100 * 1.15 >= 115 ? 1 : 0": 1,
    "100 * 1.15 < 115 ? 1 : 0": 0,
    "115 - 100 * 1.15": 0,
    "floor(100 * 1.15)": 115,
    "ceil(100 * 1.1)": 110,
    "round(1.005 * 100)": 101,
    "1e15 - 999999999999999": 1,
    "999999999999999 < 1e15 ? 1 : 0": 1,
    "floor(999999999999999)": 999999999999999,
    "1e-20 > 0 ? 1 : 0": 1,
    "1.000000001 > 1 ? 1 : 0": 1,
  };
  const data = Object.fromEntries(Object.keys(expected).map((text) => [text, text]));
  const world = crowd(t, [pack({ e: on("signal", [{ event: "e", data }]) })], 1);
  assert.deepEqual(world.signal({ type: "custom", name: "go" }).events[0].data, expected);
});

test("a health on Digivolution's line is on it", (t) => {
  const digivolution = { chancePercent: 100, lowHealthPercent: 20 };
  const world = crowd(t, [scaled("damage", 1.15)], 1, { digivolution });
  world.spawn({ id: "enemy", role: "enemy", maxHealth: 143.75 });
  const hit = world.damage({ source: 0, target: "enemy", amount: 100 });
  assert.equal(eventsOf(hit, "digivolutionStarted").length, 1);
});

test("a health on a form's threshold is on it", (t) => {
  const forms = { big: { maxHealth: 125, shrink: { atOrBelow: 10, to: "small" } }, small: { maxHealth: 50 } };
  const world = crowd(t, [scaled("damage", 1.15)], 1, { shapeChanger: { forms } });
  world.spawn({ id: "shaped", shape: { form: "big" } });
  assert.equal(eventsOf(world.damage({ source: 0, target: "shaped", amount: 100 }), "shapeChanged").length, 1);
});

test("an entity on the radius of a search is within it", (t) => {
  const world = crowd(t, [pack({ e: on("signal", [{ event: "found", to: { near: "100 * 1.15" } }]) })], 3);
  world.move(1, 115, 0);
  world.move(2, 115.000001, 0);
  const found = world.signal({ type: "custom", name: "go", entity: 0 }).events.map(({ entity }) => entity);
  assert.deepEqual(found, [1]);
});

test("an effect that lasts five intervals has five, at any haste", (t) => {
  const e = { ...on("interval", [{ event: "beat" }]), seconds: "15 / p.haste", every: "3 / p.haste" };
  for (const [, haste] of FACTORS) {
    const world = crowd(t, [{ ...pack({ e }), params: { haste } }], 1);
    assert.equal(eventsOf(world.tick(20_000), "packEvent").length, 5, `haste ${haste}`);
  }
});

test("a cooldown of three intervals is over at the third, at any haste", (t) => {
  const rules = [{ on: "interval", cooldown: "3 / p.haste", do: [{ event: "beat" }] }];
  const e = { attach: true, seconds: "10.5 / p.haste", every: "1 / p.haste", rules };
  for (const [, haste] of FACTORS) {
    const world = crowd(t, [{ ...pack({ e }), params: { haste } }], 1);
    assert.equal(eventsOf(world.tick(20_000), "packEvent").length, 4, `haste ${haste}`);
  }
});

test("a mimic takes one step a frame, whatever it holds", (t) => {
  const flips = (effects) => {
    const world = crowd(t, [pack(effects)], 0);
    world.spawn({ id: "mimic", maxHealth: 1, disguise: { prop: "Cactus", radius: 5 } });
    world.spawn({ id: "hero", role: "player", maxHealth: 1 });
    world.tick(20 * FRAME_MS);
    world.move("hero", 100, 0);
    return times(200, () => world.tick(FRAME_MS).directives.filter(({ type }) => type === "flip").length);
  };
  const plain = flips({});
  assert.equal(plain.filter((count) => count === 1).length, 2);
  for (const every of [1, 0.5, 0])
    for (const action of [{ heal: 1, to: { near: 1 } }, { apply: "e" }, { damage: 0, to: { near: 1000 } }])
      assert.deepEqual(flips({ e: { ...on("interval", [action]), every } }), plain, `every ${every}`);
});
