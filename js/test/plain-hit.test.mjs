// A hit that nothing reacts to skips the pipeline. This holds that shortcut equal to the pipeline.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";

const TRIGGERS = ["outgoing", "incoming", "attack", "defend", "absorb", "lethal", "dealt", "damaged", "death", "kill"];
const listening = TRIGGERS.map((on) => [on, { rules: [{ on, do: [{ event: on }] }] }]);
const effects = {
  ...Object.fromEntries(listening),
  strong: { stats: { damage: { mul: 2 } } },
  safe: { protects: true },
};
const forms = { big: { maxHealth: 60, shrink: { atOrBelow: 40, to: "small" } }, small: { maxHealth: 60 } };

const CAST = [
  { id: 0, role: "player", maxHealth: 60 },
  { id: "second", role: "player", maxHealth: 60 },
  { id: "enemy", role: "enemy", maxHealth: 60 },
  { id: "neutral", maxHealth: 60 },
  { id: "hydra", shape: { form: "big" } },
  { id: "mimic", role: "enemy", maxHealth: 60, disguise: { prop: "Rock", radius: 0 } },
  { id: "touchy", maxHealth: 60, disguise: { prop: "Rock", radius: 0, revealOnDamage: true } },
  ...Object.keys(effects).map((name) => ({ id: name, maxHealth: 60, effects: [`p:${name}`] })),
];

for (const rollOn of ["crossing", "everyHit"]) {
  test(`a hit with no options gives the same result and state as a command, with rollOn ${rollOn}`, () => {
    let state = 1;
    const pick = (choices) => {
      state = (state * 48_271) % 2_147_483_647;
      return choices[state % choices.length];
    };
    const blackFlash = { chancePercent: 30, damageMultiplier: 1.5 };
    const digivolution = { chancePercent: 40, rollOn, transformationSeconds: 0.1 };
    const config = {
      seed: 1,
      blackFlash,
      digivolution,
      shapeChanger: { forms },
      packs: [{ format: 1, id: "p", effects }],
    };
    const worlds = [createWorldSync(config), createWorldSync(config)];
    const [fast, slow] = worlds;
    const ids = CAST.map(({ id }) => id);
    let plain = 0;
    for (let turn = 0; turn < 6000; turn++) {
      for (const world of turn % 300 === 0 ? worlds : []) {
        world.clear();
        for (const entity of CAST) world.spawn(entity);
      }
      const hit = { source: pick([...ids, 0, 0, 0, null]), target: pick(ids), amount: pick([0, -0, 1, 4, 4.5, 12]) };
      if (turn % 7 === 0) hit.attackId = 1;
      const result = fast.damage(hit);
      assert.deepEqual(result, slow.run({ op: "damage", ...hit }));
      if (result.events.length === 1) plain++;
      if (turn % 20 === 0) {
        assert.deepEqual(fast.tick(16.7), slow.tick(16.7));
        assert.equal(fast.snapshot(), slow.snapshot());
      }
    }
    assert.ok(plain > 1000 && plain < 5000, `${plain} hits were plain`);
  });
}

// The core keeps a copy of each target's health, and of the line below which something reacts.
const digivolution = { chancePercent: 100, lowHealthPercent: 20 };

function wounded() {
  const world = createWorldSync({ seed: 1, digivolution });
  world.spawn({ id: "ogre", role: "enemy", maxHealth: 1000 });
  const before = world.snapshot();
  for (let turn = 0; turn < 300; turn++) world.damage({ target: "ogre", amount: 1 });
  return { world, before };
}

test("every reader sees a long run of plain hits", () => {
  const slow = createWorldSync({ seed: 1, digivolution });
  slow.spawn({ id: "ogre", role: "enemy", maxHealth: 1000 });
  slow.run({ op: "damage", target: "ogre", amount: 300 });
  for (const read of [
    (world) => world.get("ogre"),
    (world) => world.hash(),
    (world) => world.snapshot(),
    (world) => world.sync(),
    (world) => world.explain({ target: "ogre", amount: 500 }),
  ]) {
    assert.deepEqual(read(wounded().world), read(slow));
  }
});

test("a plain hit sees what came between it and the last", () => {
  const healthAfter = (change) => {
    const { world, before } = wounded();
    change(world, before);
    return world.damage({ target: "ogre", amount: 100 }).health;
  };
  const replace = (world) => {
    world.despawn("ogre");
    world.spawn({ id: "ogre", maxHealth: 150 });
  };
  const changes = [
    (world) => world.heal({ target: "ogre", health: 50 }),
    (world) => world.update("ogre", { protected: true }),
    (world, before) => world.restore(before),
    replace,
  ];
  assert.deepEqual(changes.map(healthAfter), [650, 700, 900, 50]);

  const { world } = wounded();
  world.configure({ seed: 1, digivolution: { ...digivolution, lowHealthPercent: 65 } });
  assert.equal(world.damage({ target: "ogre", amount: 100 }).events.at(-1).type, "digivolutionStarted");
});
