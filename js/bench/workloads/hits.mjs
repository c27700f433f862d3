// Single hits, by 8 players on 992 enemies.
import { ENEMIES, FRAME_MS, HEALTH, hitOf, PLAYERS, spot, targetOf } from "./cast.mjs";
import { PACK } from "./horde-design.mjs";

/** @typedef {import("../contenders.mjs").Workload} Workload */

const COUNT = 992;

/**
 * @param {import("../contenders.mjs").Library} library
 * @param {import("hitwire").Config} config
 * @returns {import("hitwire").World}
 */
function arena({ createWorldSync }, config) {
  const world = createWorldSync({ seed: 1, ...config });
  for (const id of PLAYERS) world.spawn({ id, role: "player", maxHealth: HEALTH, position: { x: -99.5, y: -99.5 } });
  for (let index = 0; index < COUNT; index++)
    world.spawn({ id: ENEMIES[index], role: "enemy", maxHealth: HEALTH, position: spot(index) });
  return world;
}

/** @type {(chance?: number) => import("hitwire").Config} */
const builtIns = (chance = 0.0005) => ({ blackFlash: { chancePercent: chance * 100 }, digivolution: {} });

/** @type {Workload} */
export function plainHit(library, chance) {
  const world = arena(library, builtIns(chance));
  return (turn) => world.damage(hitOf(turn, COUNT));
}

/** @type {Workload} */
export function taggedHit(library) {
  const world = arena(library, builtIns());
  return (turn) =>
    world.damage({
      source: PLAYERS[turn & 7],
      target: targetOf(turn, COUNT),
      amount: 20,
      tags: ["melee", "slash"],
      reduction: 3,
      minimum: 1,
    });
}

/** @type {Workload} */
export function statusHit(library) {
  const world = arena(library, { packs: [PACK] });
  return (turn) => {
    // A burn that is applied twice at one instant sends nothing the second time.
    if (turn % COUNT === 0) world.tick(FRAME_MS);
    return world.damage({
      source: PLAYERS[turn & 7],
      target: ENEMIES[turn % COUNT],
      amount: 20,
      tags: ["area", "fire"],
    });
  };
}

/** @type {Workload} */
export function jsonHit(library) {
  const world = arena(library, builtIns());
  const commands = Array.from({ length: 1024 }, (_, turn) => JSON.stringify({ op: "damage", ...hitOf(turn, COUNT) }));
  return (turn) => world.runJson(commands[turn & 1023]);
}
