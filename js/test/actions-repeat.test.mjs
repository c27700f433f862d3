// Repeating, casting and raising the dead.
import assert from "node:assert/strict";
import { test } from "node:test";
import { times } from "./support/packs.mjs";
import { ability, ofType, rule, told, trio } from "./support/trio.mjs";

const entities = (output, type) => ofType(output, type).map(({ entity }) => entity);

test("each gives several actions one random pick, and times picks anew", (t) => {
  const strike = [
    { damage: 1, to: "it" },
    { emit: { type: "bolt", effect: "zap" }, to: "it" },
  ];
  const { use } = trio(t, {
    storm: ability([{ each: { sort: "random(0, 1)", limit: 1 }, times: 40, do: strike }]),
    thrice: ability([{ times: 3, do: [{ damage: 1 }] }]),
  });
  const output = use("storm");
  assert.deepEqual(entities(output, "damaged"), entities(output, "bolt"));
  assert.deepEqual([entities(output, "bolt").length, new Set(entities(output, "bolt")).size], [40, 2]);
  assert.deepEqual(entities(use("thrice"), "damaged"), ["a", "a", "a"]);
  const refused = (action) => () => trio(t, { e: ability([action]) });
  assert.throws(refused({ each: {}, do: [{ each: {}, do: strike }] }), /do not nest/);
  assert.throws(refused({ each: {}, times: 65, do: strike }), /from 1 to 64/);
});

test("angles are in degrees, and right ones are exact", (t) => {
  const data = { a: "sin(180)", b: "cos(-360)", c: "atan2(1, -1)", d: "sin(30) == 0.5 ? 1 : 0" };
  const dust = { emit: { type: "particles", effect: "dust", at: { x: "2 * cos(90)", y: "2 * sin(90)" } } };
  const output = trio(t, { e: ability([{ event: "angles", data }, dust]) }).use("e");
  assert.deepEqual(
    [told(output), ofType(output, "particles")[0].position],
    [[{ a: 0, b: 1, c: 135, d: 1 }], { x: 0, y: 2, z: 0 }],
  );
});

test("an item can hear, cast and refresh abilities", (t) => {
  const { world, use, apply } = trio(
    t,
    {
      bolt: { ...ability([{ damage: 1, to: "other" }], { cooldown: 9, cost: { mana: 1 } }), tags: ["spell"] },
      kick: ability([{ damage: 2, to: "other" }]),
      echo: { attach: true, rules: [rule("used", [{ cast: { tag: "spell" } }], { if: "ability.has('spell')" })] },
      reset: { rules: [rule("start", [{ refresh: "bolt" }])] },
    },
    { stats: { mana: 2 } },
  );
  assert.deepEqual(entities(use("bolt", { target: "c" }), "damaged"), ["c", "c"]);
  assert.deepEqual(entities(use("kick", { target: "b" }), "damaged"), ["b"]);
  assert.deepEqual([use("bolt").refused, world.stat("a", "mana")], ["cooldown", 1]);
  apply("a", "reset");
  assert.equal(use("bolt", { target: "b" }).refused, null);
});

test("a revival can wait, through a save", (t) => {
  const { world, health } = trio(t, { ankh: { attach: true, rules: [rule("death", [{ revive: 30, after: 7 }])] } });
  world.kill("a");
  world.tick(6999);
  world.restore(world.snapshot());
  assert.equal(health("a"), 0);
  world.tick(1);
  assert.equal(health("a"), 30);
});

test("a corpse can be raised as a copy, once", (t) => {
  const raise = [
    { summon: { copy: "it" }, to: "it" },
    { vanish: true, to: "it" },
  ];
  const { world, use } = trio(
    t,
    {
      raise: ability([{ each: { dead: true }, do: raise }]),
      nest: ability([{ summon: { kind: "rat", maxHealth: 1, team: "enemy" } }]),
      banish: ability([{ vanish: true, to: "other" }]),
    },
    { stats: { power: 1 } },
  );
  world.spawn({
    id: "ogre",
    kind: "ogre",
    name: "Ogre",
    maxHealth: 70,
    scale: 2,
    stats: { power: 5 },
    position: { x: 9, y: 0 },
  });
  world.kill("ogre");
  const banished = use("banish", { target: "b" });
  assert.deepEqual(
    [entities(banished, "vanished"), entities(banished, "died"), world.get("b").alive],
    [["b"], [], false],
  );
  const [{ spec }, ...others] = ofType(use("raise"), "summonRequested");
  const { kind, name, team, maxHealth, scale, stats, position } = spec;
  assert.deepEqual(
    [kind, name, team, maxHealth, scale, stats, position.x, others],
    ["ogre", "Ogre", "player", 70, 2, { power: 5 }, 9, []],
  );
  world.spawn({ id: "risen", ...spec });
  assert.deepEqual(ofType(use("raise"), "summonRequested"), []);
  const rat = ofType(use("nest"), "summonRequested")[0].spec;
  assert.deepEqual([rat.team, rat.role], ["enemy", "enemy"]);
});

test("apply can name its source", (t) => {
  const { use } = trio(t, { mark: {}, e: ability([{ apply: "mark", source: "other" }]) });
  assert.equal(ofType(use("e", { target: "c" }), "effectApplied").at(-1).source, "c");
});

test("hit.isFirst holds once for each target of a swing", (t) => {
  const { world } = trio(t, {
    e: { attach: true, rules: [rule("attack", [{ modify: { add: 1 } }], { if: "hit.isFirst" })] },
  });
  const dealt = (target, attackId) =>
    [world.restore(world.snapshot()), world.damage({ source: "a", target, amount: 1, attackId }).dealt][1];
  assert.deepEqual(
    [dealt("b", 1), dealt("c", 1), dealt("b", 1), dealt("b", 2), ...times(2, () => dealt("b"))],
    [2, 2, 1, 2, 2, 2],
  );
  const { hits } = world.damageAll({ source: "a", targets: ["b", "c", "b"], amount: 1 });
  assert.deepEqual(
    hits.map((hit) => hit.dealt),
    [2, 2, 1],
  );
});
