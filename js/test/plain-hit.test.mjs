// A hit skips the rules and mechanics that its entities' masks leave out. These hold those masks true.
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
  test(`a hit gives what explain foretells with every mechanic asked, with rollOn ${rollOn}`, () => {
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
      packs: [{ format: 2, id: "p", effects }],
    };
    const world = createWorldSync(config);
    const ids = CAST.map(({ id }) => id);
    let plain = 0;
    for (let turn = 0; turn < 6000; turn++) {
      if (turn % 300 === 0) {
        world.clear();
        for (const entity of CAST) world.spawn(entity);
      }
      const hit = { source: pick([...ids, 0, 0, 0, null]), target: pick(ids), amount: pick([0, -0, 1, 4, 4.5, 12]) };
      if (turn % 7 === 0) hit.attackId = 1;
      const { result } = world.explain(hit);
      assert.deepEqual(world.damage(hit), result);
      if (result.events.length === 1) plain++;
      if (turn % 20 === 0) world.tick(16.7);
    }
    assert.ok(plain > 1000 && plain < 5000, `${plain} hits were plain`);
  });
}

const digivolution = { chancePercent: 100, lowHealthPercent: 20 };

function wounded() {
  const world = createWorldSync({ seed: 1, digivolution });
  world.spawn({ id: "ogre", role: "enemy", maxHealth: 1000 });
  const before = world.snapshot();
  for (let turn = 0; turn < 300; turn++) world.damage({ target: "ogre", amount: 1 });
  return { world, before };
}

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
