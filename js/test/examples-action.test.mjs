import assert from "node:assert/strict";
import { afterEach, describe, test } from "node:test";
import { arenaOf, assertNear, at, closeArenas, holding, tagged } from "./support/example-arena.mjs";
import { examplePacks } from "./support/example-packs.mjs";

const arena = arenaOf(examplePacks);
afterEach(closeArenas);

describe("relics", () => {
  test("gloves add up, outlast death, and add to Burst's attack speed", () => {
    const { world, give, attack } = arena({}, {}, { digivolution: { chancePercent: 100 } });
    give("b", "relics:glove", { stacks: 3 });
    give("b", "relics:glove");
    assertNear(world.stat("b", "attackSpeed"), 1.6);
    world.kill("b");
    world.respawn("b");
    assertNear(world.stat("b", "attackSpeed"), 1.6);
    const forms = world.config.digivolution.forms.filter(({ name }) => name === "burst");
    world.configure({ packs: examplePacks, digivolution: { chancePercent: 100, forms } });
    attack(90);
    world.tick(10_000);
    assertNear(world.stat("b", "attackSpeed"), 1.5 + 0.6);
  });

  test("lenses add to the game's own chance of a critical hit, up to certainty", () => {
    const { world, give, attack } = arena({ stats: { critChance: 0.5 } });
    give("a", "relics:lens", { stacks: 2 });
    assertNear(world.stat("a", "critChance"), 0.7);
    give("a", "relics:lens", { stacks: 9 });
    assert.equal(world.stat("a", "critChance"), 1);
    assert.equal(attack(10).dealt, 20);
  });

  test("twenty charms dodge three attacks in four, and no indirect hit", () => {
    const { give, attack } = arena({}, { maxHealth: 1e6 });
    give("b", "relics:charm", { stacks: 20 });
    const dodges = (more) => Array.from({ length: 2000 }, () => attack(1, more)).filter((hit) => hit.blocked).length;
    assert.ok(Math.abs(dodges() - 1500) < 80);
    assert.equal(dodges({ indirect: true }), 0);
  });

  test("two bells arc to the two foes nearest the target", () => {
    const { spawn, give, attack, health, seen } = arena({}, at(20), { packParams: { relics: { arcChance: 1 } } });
    for (const x of [1, 23, 22, 21]) spawn(x, at(x));
    spawn("friend", { role: "player", ...at(20) });
    give("a", "relics:bell", { stacks: 2 });
    attack(20);
    assert.deepEqual(health("b", 21, 22, 23, 1, "friend"), [80, 90, 90, 100, 100, 100]);
    assert.deepEqual(seen("bolt", "from"), ["b", "b"]);
  });

  test("masks multiply damage only while their holder is at half health or less", () => {
    const { world, give, attack, counter } = arena();
    give("a", "relics:mask", { stacks: 2 });
    assert.equal(attack(16).dealt, 16);
    counter(50);
    assertNear(attack(16).dealt, 25);
    world.heal({ target: "a", health: 1 });
    assert.equal(attack(16).dealt, 16);
  });

  for (const [how, spec, stacks] of [
    ["picked up", {}, 2],
    ["one of them from its spawn", holding("relics:feather"), 1],
  ]) {
    test(`two feathers, ${how}, undo two deaths`, () => {
      const { give, attack } = arena({}, spec);
      give("b", "relics:feather", { stacks });
      assert.deepEqual([attack(500).health, attack(500).health, attack(500).health], [50, 50, 0]);
    });
  }
});

describe("spells", () => {
  const mage = (...spells) => ({ ...holding(...spells.map((name) => `spells:${name}`)), stats: { power: 20 } });

  test("a fireball flies to a point in range, and burns the foes around it as fire", () => {
    const { world, spawn, use, health } = arena(mage("fireball"), at(12));
    spawn("yeti", { ...tagged("icy"), ...at(13) });
    spawn("far", at(14));
    spawn("friend", { role: "player", ...at(10) });
    assert.equal(use("spells:fireball", { point: { x: 13, y: 0 } }), "target");
    assert.equal(use("spells:fireball", { point: { x: 10, y: 0 } }), null);
    world.tick(700);
    assert.deepEqual(health("b"), [100]);
    world.tick(50);
    assert.deepEqual(health("b", "yeti", "far", "friend"), [60, 20, 100, 100]);
    assert.equal(world.stat("a", "mana"), 75);
    assert.equal(use("spells:fireball", { target: "b" }), "cooldown");
  });

  test("a fireball bursts on the first foe in its way", () => {
    const { world, spawn, use, health } = arena(mage("fireball"), at(3));
    spawn("far", at(10));
    use("spells:fireball", { target: "far" });
    world.tick(1000);
    assert.deepEqual(health("b", "far"), [60, 100]);
  });

  test("lightning strikes only a foe, and shocks three more by its caster's power", () => {
    const { world, spawn, use, health } = arena(mage("lightning"), at(10));
    for (const x of [11, 12, 13, 14]) spawn(x, at(x));
    assert.equal(use("spells:lightning", { target: "a" }), "condition");
    assert.equal(use("spells:lightning", { target: "b" }), null);
    assert.equal(world.get(11).control.speedMultiplier, 0.7);
    world.tick(5000);
    assert.deepEqual(health("b", 11, 12, 13, 14), [40, 88, 88, 88, 100]);
  });

  test("mend heals an ally, and ends the debuffs of other packs but no buff", () => {
    const ailing = holding("classics:poison", "elements:burning", "classics:shield");
    const { use, health, effects } = arena(mage("mend"), { role: "player", health: 10, ...ailing });
    assert.equal(use("spells:mend", { target: "b" }), null);
    assert.deepEqual([health("b"), effects("b")], [[60], ["classics:shield", "tactics:muster"]]);
  });

  test("a gust pushes foes away, and only a blink works while stunned", () => {
    const { give, use, seen } = arena({ ...mage("gust", "blink", "pact"), ...at(1) }, at(-2));
    use("spells:gust");
    give("a", "stun:stunned");
    assert.deepEqual([use("spells:pact"), use("spells:blink", { point: { x: 6, y: 2 } })], ["held", null]);
    const pushes = seen("pushRequested").map(
      ({ entity, offset, durationMs }) => `${entity} ${offset.x} ${offset.y} ${durationMs}`,
    );
    assert.deepEqual(pushes, ["b -4 0 250", "a 5 2 0"]);
  });

  test("mana comes back by focus and by a pact, up to its maximum", () => {
    const { world, use, health } = arena({ ...mage("focus", "pact", "fireball"), stats: { mana: 0, maxMana: 60 } });
    assert.equal(use("spells:fireball", { target: "b" }), "cost");
    use("spells:pact");
    world.tick(2000);
    assert.deepEqual([world.stat("a", "mana"), health("a")], [50, [80]]);
    world.tick(9000);
    assert.equal(world.stat("a", "mana"), 60);
    assert.equal(use("spells:pact"), "condition");
  });
});

describe("necromancer", () => {
  /** `a` is the necromancer, and `answer` spawns what it has asked for, with ids from 0. */
  function crypt() {
    const it = arena(holding("necromancer:master", "necromancer:raise", "necromancer:detonate"), at(7));
    let next = 0;
    const answer = () => {
      for (const spec of it.seen("summonRequested", "spec").slice(next)) it.world.spawn({ id: next++, ...spec });
    };
    const raise = (x) => {
      const refused = it.use("necromancer:raise", { point: { x, y: 0 } });
      answer();
      it.world.tick(1000);
      return refused;
    };
    return { ...it, answer, raise };
  }

  test("a slain foe rises where it fell, on its slayer's side, for 30 s", () => {
    const { world, attack, answer, seen } = crypt();
    attack(100);
    answer();
    const { kind, team, maxHealth, position } = world.get(0);
    assert.deepEqual([kind, team, maxHealth, position.x], ["skeleton", "player", 30, 7]);
    world.tick(29_999);
    assert.deepEqual(seen("vanished"), []);
    world.tick(1);
    assert.deepEqual(seen("vanished", "entity"), [0]);
  });

  test("a fifth skeleton is refused at no cost, and none rises from a kill", () => {
    const { world, raise, attack, seen } = crypt();
    assert.deepEqual([1, 2, 3, 4, 5].map(raise), [null, null, null, null, "condition"]);
    assert.equal(world.stat("a", "mana"), 20);
    attack(100);
    assert.equal(seen("summonRequested").length, 4);
  });

  test("skeletons guard their master when near, feed it, and die with it", () => {
    const { world, raise, attack, counter, health } = crypt();
    [1, 2, 6].forEach(raise);
    assertNear(counter(100).dealt, 81);
    attack(20, { source: 2 });
    assertNear(health("a")[0], 24);
    world.kill("a");
    assert.deepEqual(health(0, 1, 2, "b"), [0, 0, 0, 80]);
  });

  test("the most wounded skeleton detonates, to its master's credit", () => {
    const { world, raise, use, health, seen } = crypt();
    assert.equal(use("necromancer:detonate"), "condition");
    [1, 6].forEach(raise);
    world.damage({ target: 1, amount: 5 });
    assert.equal(use("necromancer:detonate"), null);
    assert.deepEqual(health(0, 1, "b"), [30, 0, 80]);
    assert.equal(seen("damaged").find(({ entity }) => entity === "b").source, "a");
  });
});
