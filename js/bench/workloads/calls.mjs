// The other calls that a game makes often, each on 1,000 enemies in turn.
import { ENEMIES, HEALTH, spot } from "./cast.mjs";
import { PACK } from "./horde-design.mjs";

/** @typedef {import("../contenders.mjs").Workload} Workload */

const COUNT = 1000;

/**
 * @param {import("../contenders.mjs").Library} library
 * @param {string[]} [effects]
 * @returns {import("hitwire").World}
 */
function wounded({ createWorldSync }, effects = []) {
  const world = createWorldSync({ seed: 1, packs: [PACK] });
  const body = { kind: "bat", tags: ["flying"], maxHealth: HEALTH, health: 100, maxStamina: 100, effects };
  for (let index = 0; index < COUNT; index++)
    world.spawn({ id: ENEMIES[index], role: "enemy", position: spot(index), ...body });
  return world;
}

/**
 * Each pass over the enemies undoes the last, so that every call changes something.
 * @type {(turn: number) => boolean}
 */
const isEvenPass = (turn) => turn % (2 * COUNT) < COUNT;

/** @type {Workload} */
export function heal(library) {
  const world = wounded(library);
  return (turn) => world.heal({ target: ENEMIES[turn % COUNT], health: 5 });
}

/** @type {Workload} */
export function update(library) {
  const world = wounded(library);
  return (turn) => {
    const isDodging = isEvenPass(turn);
    return world.update(ENEMIES[turn % COUNT], { protected: isDodging, stamina: isDodging ? 70 : 100 });
  };
}

/** @type {Workload} */
export function signal(library) {
  const world = wounded(library);
  return (turn) =>
    world.signal({ type: isEvenPass(turn) ? "apply" : "remove", entity: ENEMIES[turn % COUNT], effect: "horde:slow" });
}

/** @type {Workload} */
export function get(library) {
  const world = wounded(library, ["horde:slow"]);
  // One part, as another build may give other keys.
  return (turn) => world.get(ENEMIES[turn % COUNT])?.effects;
}

/** @type {Workload} */
export function spawnAndDespawn({ createWorldSync }) {
  const world = createWorldSync({ seed: 1, packs: [PACK] });
  /** @type {(id: number) => import("hitwire").Output} */
  const spawn = (id) =>
    world.spawn({ id, role: "enemy", kind: "bat", tags: ["flying"], maxHealth: 100, position: spot(id % COUNT) });
  for (let id = 0; id < COUNT; id++) spawn(id);
  return (turn) => [spawn(turn + COUNT), world.despawn(turn)];
}
