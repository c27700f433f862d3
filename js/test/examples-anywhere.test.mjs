// The example mods in a game that they have never heard of.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { createWorld, createWorldSync } from "hitwire";
import { openMods } from "hitwire/node";
import { examplePacks } from "./support/example-packs.mjs";
import { times } from "./support/packs.mjs";

const GAME = { pools: ["upgrade", "elite"], answers: ["use", "push", "summon"] };

test("every example loads with its files, and only tactics is idle in a game with no turns", async () => {
  const dir = fileURLToPath(new URL("../../examples/mods", import.meta.url));
  const mods = await openMods(dir, { createWorld, config: { game: GAME } });
  assert.equal(mods.loaded.length, examplePacks.length);
  assert.deepEqual([...mods.idle], [["tactics", "This game has no turns."]]);
  assert.deepEqual(
    mods.problems.filter(({ code }) => !["not_provided", "stat_unread"].includes(code)),
    [],
  );
});

/** A hero who has taken `effect`, or foes who have, trade blows. Returns what happened, in metres and in hits. */
function fight(packs, { metre = 1, power = 10 }, pool, effect) {
  const world = createWorldSync({ seed: 1, game: { ...GAME, metre }, stats: { power }, packs });
  const [told, FOES] = [[], [1, 2, 3]];
  const round = (number) => Math.round(number * 1e6) / 1e6;
  world.subscribe(({ events, directives }) => {
    for (const { entity, speedMultiplier = 1 } of directives)
      if (speedMultiplier !== 1) told.push([entity, speedMultiplier]);
    for (const { type, entity, amount, offset, message } of events) {
      assert.notEqual(type, "packProblem", message);
      if (type === "damaged" || type === "healed") told.push([type, entity, round(amount / power)]);
      if (type === "pushRequested") told.push([type, entity, round(offset.x / metre)]);
      if (type === "summonRequested" || type === "revealed" || type === "died") told.push([type, entity]);
    }
  });
  const spawn = (id, role, hits, holds) => {
    const position = { x: id * metre, y: 0 };
    world.spawn({ id, role, maxHealth: hits * power, position, effects: effect && holds ? [effect] : [] });
  };
  spawn(0, "player", 20, pool === "upgrade");
  for (const id of FOES) spawn(id, "enemy", 10.5, pool === "elite");
  for (let turn = 0; turn < 150; turn++) {
    const foe = FOES[turn % 3];
    if (pool === "upgrade" && world.catalog.some((entry) => entry.effect === effect && entry.use && !entry.use.auto))
      world.use({ entity: 0, effect, target: foe });
    world.damage({ source: 0, target: foe, amount: power });
    if (turn % 4 === 0) world.damage({ source: foe, target: 0, amount: power });
    world.tick(250);
    for (const id of [0, ...FOES].filter((id) => !world.get(id).alive)) {
      world.despawn(id);
      if (id === 0) spawn(0, "player", 20, pool === "upgrade");
      else spawn(id, "enemy", 10.5, pool === "elite");
    }
  }
  world.dispose();
  return told;
}

/** These change nothing unless a second upgrade meets them. */
const COUNTERS = ["elements:fiery", "elements:icy", "stun:unstoppable"];
const plain = fight([], {});

for (const pack of examplePacks.filter(({ id }) => id !== "tactics")) {
  test(`all that ${pack.id} offers changes the fight, and alike at any metre and power`, () => {
    const offered = Object.entries(pack.effects).flatMap(([name, { offer = {} }]) =>
      Object.keys(offer).map((pool) => [pool, `${pack.id}:${name}`]),
    );
    const world = createWorldSync({ seed: 1, packs: [pack] });
    const choices = ["upgrade", "elite"].flatMap((pool) => {
      world.spawn({ id: pool, role: pool === "elite" ? "enemy" : "player", maxHealth: 100 });
      return world.offer({ entity: pool, pool, count: 64 }).choices;
    });
    world.dispose();
    const tried = offered.filter(([, effect]) => choices.includes(effect) && !COUNTERS.includes(effect));
    assert.ok(tried.length > 0);
    for (const [pool, effect] of tried) {
      const told = fight([pack], {}, pool, effect);
      assert.ok(told.join() !== plain.join(), `${effect} changes nothing as ${pool}`);
      assert.equal(fight([pack], { metre: 32, power: 160 }, pool, effect).join(" "), told.join(" "), effect);
    }
  });
}

test("in a game with turns, a player's first turn brings energy, two moves and the choice of a third", (t) => {
  const world = createWorldSync({ seed: 1, packs: examplePacks });
  t.after(() => world.dispose());
  world.spawn({ id: "hero", role: "player", maxHealth: 50 });
  world.spawn({ id: "ogre", role: "enemy", maxHealth: 50 });
  world.signal({ type: "turnStart", entity: "hero" });
  assert.deepEqual(world.get("hero").offer.choices.toSorted(), ["tactics:bash", "tactics:cut", "tactics:rally"]);
  const strike = () => world.use({ entity: "hero", effect: "tactics:strike", target: "ogre" }).refused;
  assert.deepEqual([times(4, strike), world.get("ogre").health], [[null, null, null, "cost"], 32]);
});
