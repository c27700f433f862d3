// Saving and going back, in a world whose entities have two effects each.
import { FRAME_MS } from "./cast.mjs";

/** @typedef {import("../contenders.mjs").Workload} Workload */

/**
 * @param {import("../contenders.mjs").Library} library
 * @param {number} entities
 * @returns {import("hitwire").World}
 */
function poisoned({ createWorldSync }, entities) {
  /** @type {import("hitwire").Pack["effects"]} */
  const effects = {
    poison: { seconds: 60, every: 1, stack: { max: 5 }, rules: [{ on: "interval", do: [{ damage: "2.5 * stacks" }] }] },
    shield: {
      vars: { left: 50 },
      show: [{ type: "aura", effect: "shield", colors: [0, 255] }],
      stats: { speed: { mul: 0.9 } },
    },
  };
  const world = createWorldSync({
    seed: 1,
    blackFlash: {},
    digivolution: {},
    packs: [{ format: 2, id: "bench", effects }],
  });
  for (let id = 0; id < entities; id++) {
    const position = { x: Math.sqrt(id + 0.5), y: id / 7 };
    world.spawn({
      id: `enemy-${id}`,
      role: "enemy",
      maxHealth: 500,
      position,
      effects: ["bench:poison", "bench:shield"],
    });
    // Spreads the intervals, so that some fall in any frame.
    world.tick(17);
  }
  return world;
}

/** @type {Workload} */
export function rollBackByCheckpoint(library) {
  const world = poisoned(library, 100);
  const checkpoint = world.checkpoint();
  return () => {
    world.checkpoint(checkpoint);
    return [world.tick(FRAME_MS), world.rewind(checkpoint)];
  };
}

/** @type {Workload} */
export function rollBackBySnapshot(library) {
  const world = poisoned(library, 100);
  return () => {
    const snapshot = world.snapshot();
    return [world.tick(FRAME_MS), world.restore(snapshot)];
  };
}

/** @type {Workload} */
export function snapshotAndRestore(library) {
  const world = poisoned(library, 200);
  return () => world.restore(world.snapshot());
}

/** @type {Workload} */
export function statesThroughJson(library) {
  const world = poisoned(library, 200);
  const states = world.ids().map((id) => world.get(id));
  return () => JSON.parse(JSON.stringify(states));
}
