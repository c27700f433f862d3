// A player who walks out of range of mimics that rest on a grid around it.
import { FRAME_MS } from "./cast.mjs";

/** @typedef {import("../contenders.mjs").Workload} Workload */

/**
 * @param {import("../contenders.mjs").Library} library
 * @param {number} mimics
 * @returns {import("../contenders.mjs").Step}
 */
function stroll({ createWorldSync }, mimics) {
  const world = createWorldSync({ seed: 1 });
  const side = Math.ceil(Math.sqrt(mimics));
  for (let id = 0; id < mimics; id++) {
    const position = { x: ((id % side) - (side >> 1)) * 10, y: (Math.floor(id / side) - (side >> 1)) * 10 };
    world.spawn({ id, role: "enemy", maxHealth: 10, position, disguise: { prop: "Cactus", radius: 3 } });
  }
  world.spawn({ id: "player", role: "player", maxHealth: 10, position: { x: 5, y: 5 } });
  return (frame) => {
    // To and fro along a lane between two rows, at 6 units a second.
    world.move("player", Math.abs((frame % 4000) - 2000) / 10 - 100, 5);
    const result = world.tick(FRAME_MS);
    if (result.events.length > 0) throw new Error("A mimic woke");
    return result;
  };
}

/** @type {Workload} */
export const manyMimics = (library) => stroll(library, 100_000);

/** @type {Workload} */
export const fewMimics = (library) => stroll(library, 1000);
