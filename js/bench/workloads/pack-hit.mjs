// A hit through four pack effects.

export const ENTITIES = 1000;
export const HEALTH = 1e9;
/** The chance of a crit that each miss adds. */
export const PITY = 0.25;

/** @type {import("hitwire").Pack} */
const PACK = {
  format: 2,
  id: "bench",
  params: { pity: PITY },
  effects: {
    lifesteal: { rules: [{ on: "dealt", do: [{ heal: "hit.dealt * 0.25" }] }] },
    thorns: { rules: [{ on: "damaged", if: "hit.isAttack", do: [{ damage: "hit.dealt * 0.5", to: "other" }] }] },
    shield: {
      vars: { left: HEALTH, took: 0 },
      rules: [
        {
          on: "absorb",
          do: [
            { set: { took: "min(v.left, hit.amount * 0.5)" } },
            { set: { left: "v.left - v.took" } },
            { modify: { set: "hit.amount - v.took" } },
          ],
        },
      ],
    },
    pityCrit: {
      vars: { misses: 0 },
      rules: [
        {
          on: "attack",
          if: "chance(v.misses * p.pity)",
          do: [{ modify: { mul: 2 } }, { set: { misses: 0 } }],
          else: [{ set: { misses: "v.misses + 1" } }],
        },
      ],
    },
  },
};

/** @type {(turn: number) => {source: number, target: number, amount: number}} */
export const hitOf = (turn) => ({ source: turn % ENTITIES, target: (turn * 7 + 1) % ENTITIES, amount: 32 });

/** @type {import("../contenders.mjs").Workload} */
export function packHit({ createWorldSync }, pity = PITY) {
  const world = createWorldSync({ seed: 1, packs: [PACK], packParams: { bench: { pity } } });
  const effects = Object.keys(PACK.effects ?? {}).map((name) => `bench:${name}`);
  for (let id = 0; id < ENTITIES; id++) world.spawn({ id, maxHealth: 2 * HEALTH, health: HEALTH, effects });
  return (turn) => world.damage(hitOf(turn));
}
