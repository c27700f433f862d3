// A hit through four pack effects, against the same logic in Lua and in QuickJS.
import { createWorldSync } from "hitwire";
import { duration, race, requireSame, sink } from "./measure.mjs";
import { luaHit, quickJsHit } from "./peers/scripting.mjs";

const ENTITIES = 1000;
const HEALTH = 1e9;

/** @type {import("hitwire").Pack} */
const PACK = {
  format: 1,
  id: "bench",
  params: { pity: 0.25 },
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

/**
 * @param {number} pity The chance of a crit that each miss adds.
 * @returns {Promise<[import("hitwire").World, ...import("./peers/scripting.mjs").ScriptedHit[]]>}
 */
async function contenders(pity) {
  const world = createWorldSync({ seed: 1, packs: [PACK], packParams: { bench: { pity } } });
  const effects = Object.keys(PACK.effects).map((name) => `bench:${name}`);
  for (let id = 0; id < ENTITIES; id++) world.spawn({ id, maxHealth: 2 * HEALTH, health: HEALTH, effects });
  const setup = { entities: ENTITIES, health: HEALTH, pity };
  return [world, await luaHit(setup), await quickJsHit(setup)];
}

/** @type {(turn: number) => [source: number, target: number]} */
const partiesOf = (turn) => [turn % ENTITIES, (turn * 7 + 1) % ENTITIES];

/** @returns {Promise<import("./measure.mjs").Row>} */
export async function packHit() {
  // With a pity of 1 every second attack crits, whatever the rolls.
  const [checked, ...peers] = await contenders(1);
  for (let turn = 0; turn < 3000; turn++) {
    const [source, target] = partiesOf(turn);
    const changes = checked.damage({ source, target, amount: 32 }).events.flatMap((event) => {
      if (event.type === "damaged") return [event.entity, -event.dealt, event.health];
      return event.type === "healed" ? [event.entity, event.amount, event.health] : [];
    });
    for (const peer of peers) requireSame(changes, peer(source, target, 32));
  }

  const [world, ...scripted] = await contenders(0.25);
  const [ours, lua, quickJs] = race([
    (count) => {
      for (let turn = 0; turn < count; turn++) {
        const [source, target] = partiesOf(turn);
        sink[turn & 63] = world.damage({ source, target, amount: 32 });
      }
    },
    ...scripted.map((hit) => (/** @type {number} */ count) => {
      for (let turn = 0; turn < count; turn++) sink[turn & 63] = hit(...partiesOf(turn), 32);
    }),
  ]);
  const lead = Math.min(lua, quickJs) / ours;
  return {
    work: "a hit through four pack effects, against Lua and QuickJS",
    ours: duration(ours),
    theirs: `${duration(lua)}, ${duration(quickJs)}`,
    ratio: `${lead.toFixed(1)}× faster`,
    target: "≥ 5× faster",
    met: lead >= 5,
  };
}
