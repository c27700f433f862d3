// A frame of 10,000 enemies, most of which do nothing.
import { sink } from "../measure.mjs";
import { ENEMIES, FRAME_MS, HEALTH, hitOf, PLAYERS, spot } from "./cast.mjs";

/** @type {import("hitwire").Pack} */
const POISON = {
  format: 2,
  id: "bench",
  effects: { poison: { every: 1, rules: [{ on: "interval", do: [{ damage: 2 }] }] } },
};

/**
 * Which of five evenly spread groups an enemy is in.
 * @param {number} index
 * @returns {number}
 */
const fifth = (index) => (index + Math.floor(index / 100) * 2) % 5;

/**
 * Where each mover is in each frame of a loop of 20 s: players run in circles, and enemies pace.
 * @returns {{ids: string[], frames: Float64Array[]}}
 */
function choreography() {
  const pacers = [...ENEMIES.keys()].filter((index) => fifth(index) === 1);
  const movers = pacers.filter((_, rank) => rank % 4 === 0);
  const frames = Array.from({ length: 1200 }, (_, frame) => {
    const angle = (frame / 1200) * 2 * Math.PI;
    const players = PLAYERS.flatMap((_, index) => [
      60 + (index & 3) * 90 + 25 * Math.cos(angle),
      100 + (index >> 2) * 200 + 25 * Math.sin(angle),
    ]);
    return Float64Array.from([
      ...players,
      ...movers.flatMap((index) => [spot(index).x + Math.cos(angle), spot(index).y]),
    ]);
  });
  return { ids: [...PLAYERS, ...movers.map((index) => ENEMIES[index])], frames };
}

/** @type {import("../contenders.mjs").Workload} */
export function crowdFrame({ createWorldSync }, chance = 0.0005) {
  const blackFlash = { chancePercent: chance * 100 };
  const world = createWorldSync({ seed: 1, blackFlash, digivolution: {}, packs: [POISON] });
  for (const id of PLAYERS) world.spawn({ id, role: "player", maxHealth: HEALTH, position: { x: -99.5, y: -99.5 } });
  for (const [index, id] of ENEMIES.entries()) {
    const disguise = fifth(index) === 0 ? { prop: "Rock", radius: 6 } : undefined;
    world.spawn({ id, role: "enemy", maxHealth: HEALTH, position: spot(index), disguise });
  }
  // Poisoned over one second, so that their intervals are spread over the frames.
  for (let frame = 0; frame < 60; frame++) {
    for (let index = frame * 20 + 3; index < ENEMIES.length; index += 1200)
      world.signal({ type: "apply", entity: ENEMIES[index], effect: "bench:poison" });
    world.tick(FRAME_MS);
  }
  const { ids, frames } = choreography();
  return (frame) => {
    const at = frames[frame % frames.length];
    for (let index = 0; index < ids.length; index++) world.move(ids[index], at[2 * index], at[2 * index + 1]);
    for (let turn = frame * 200; turn < frame * 200 + 200; turn++) sink[turn & 63] = world.damage(hitOf(turn, 10_000));
    return world.tick(FRAME_MS);
  };
}
