// One hit and one frame, against hand-written JavaScript. It runs in Node and in Chromium.
import { createWorldSync } from "hitwire";
import { duration, race, ratioRow, requireSame, sink } from "./measure.mjs";
import { Fighter, HandWritten } from "./peers/hand-written.mjs";

/** @typedef {import("hitwire").World} World */

/** So that nobody dies or evolves while the clock runs. */
const HEALTH = 1e14;
const FRAME_MS = 1000 / 60;
const PLAYERS = Array.from({ length: 8 }, (_, index) => `player-${index}`);
const ENEMIES = Array.from({ length: 10_000 }, (_, index) => `enemy-${index}`);

/** @type {import("hitwire").Pack} */
const POISON = {
  format: 1,
  id: "bench",
  effects: { poison: { every: 1, rules: [{ on: "interval", do: [{ damage: 2 }] }] } },
};

/**
 * Enemies stand on a grid, 4 apart.
 * @param {number} index
 * @returns {{x: number, y: number}}
 */
const spot = (index) => ({ x: (index % 100) * 4 + 0.5, y: Math.floor(index / 100) * 4 + 0.5 });

/**
 * Which of five evenly spread groups an enemy is in.
 * @param {number} index
 * @returns {number}
 */
const fifth = (index) => (index + Math.floor(index / 100) * 2) % 5;

/**
 * The same entities in a world and in hand-written code.
 * @param {{enemies: number, flashPercent: number, isCrowd?: boolean}} options A crowd has mimics and poison.
 * @returns {[World, HandWritten]}
 */
export function contenders({ enemies, flashPercent, isCrowd = false }) {
  const packs = isCrowd ? [POISON] : [];
  const world = createWorldSync({ seed: 1, blackFlash: { chancePercent: flashPercent }, digivolution: {}, packs });
  const peer = new HandWritten(flashPercent / 100, 0.1);
  for (const id of PLAYERS) {
    const position = { x: -99.5, y: -99.5 };
    world.spawn({ id, role: "player", maxHealth: HEALTH, position });
    peer.add(new Fighter(id, true, HEALTH, position));
  }
  for (const [index, id] of ENEMIES.slice(0, enemies).entries()) {
    const radius = isCrowd && fifth(index) === 0 ? 6 : 0;
    world.spawn({
      id,
      role: "enemy",
      maxHealth: HEALTH,
      position: spot(index),
      disguise: radius ? { prop: "Rock", radius } : undefined,
    });
    peer.add(new Fighter(id, false, HEALTH, spot(index))).radius = radius;
  }
  // Poisoned over one second, so that their intervals are spread over the frames.
  for (let frame = 0; frame < 61; frame++) {
    for (let index = frame * 20 + 3; isCrowd && frame < 60 && index < enemies; index += 1200) {
      world.signal({ type: "apply", entity: ENEMIES[index], effect: "bench:poison" });
      peer.enemies[index].poisonFrames = 60;
    }
    world.tick(FRAME_MS);
    peer.tick();
  }
  return [world, peer];
}

/**
 * @param {number} turn
 * @param {number} enemies
 * @returns {{source: string, target: string, amount: number}}
 */
export const hitOf = (turn, enemies) => ({
  source: PLAYERS[turn & 7],
  target: ENEMIES[((turn & 0xffff) * 7919) % enemies],
  amount: 20,
});

/** @returns {import("./measure.mjs").Row} */
export function oneHit() {
  for (const flashPercent of [0, 100]) {
    const [world, peer] = contenders({ enemies: 992, flashPercent });
    for (let turn = 0; turn < 2000; turn++) requireSame(world.damage(hitOf(turn, 992)), peer.damage(hitOf(turn, 992)));
    world.dispose();
  }
  const [world, peer] = contenders({ enemies: 992, flashPercent: 0.05 });
  // Each has a loop of its own, as it would in a game, so that neither call site sees both.
  const times = race([
    (count) => {
      for (let turn = 0; turn < count; turn++) sink[turn & 63] = world.damage(hitOf(turn, 992));
    },
    (count) => {
      for (let turn = 0; turn < count; turn++) sink[turn & 63] = peer.damage(hitOf(turn, 992));
    },
  ]);
  world.dispose();
  return ratioRow("one damage, against hand-written JS", times, 1.5);
}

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

/** @returns {import("./measure.mjs").Row[]} */
export function oneFrame() {
  const { ids, frames } = choreography();
  /** @type {(world: World, frame: number) => unknown} */
  const ourFrame = (world, frame) => {
    const at = frames[frame % frames.length];
    for (let index = 0; index < ids.length; index++) world.move(ids[index], at[2 * index], at[2 * index + 1]);
    for (let turn = frame * 200; turn < frame * 200 + 200; turn++) sink[turn & 63] = world.damage(hitOf(turn, 10_000));
    return world.tick(FRAME_MS);
  };
  /** @type {(peer: HandWritten, frame: number) => void} */
  const theirCalls = (peer, frame) => {
    const at = frames[frame % frames.length];
    for (let index = 0; index < ids.length; index++) peer.move(ids[index], at[2 * index], at[2 * index + 1]);
    for (let turn = frame * 200; turn < frame * 200 + 200; turn++) sink[turn & 63] = peer.damage(hitOf(turn, 10_000));
  };
  /** @type {(peer: HandWritten, frame: number) => unknown} */
  const theirFrame = (peer, frame) => {
    theirCalls(peer, frame);
    return peer.tick();
  };
  // hitwire sends lasting directives after the one-shots, so the two lists are compared as sets.
  /** @type {(output: any) => unknown} */
  const sorted = ({ events, directives }) => [
    events,
    directives.map((/** @type {unknown} */ one) => JSON.stringify(one)).sort(),
  ];
  const checked = contenders({ enemies: 10_000, flashPercent: 0, isCrowd: true });
  for (let frame = 0; frame < 600; frame++)
    requireSame(sorted(ourFrame(checked[0], frame)), sorted(theirFrame(checked[1], frame)));
  checked[0].dispose();

  const [world, peer] = contenders({ enemies: 10_000, flashPercent: 0.05, isCrowd: true });
  let [ours, theirs] = [0, 0];
  const times = race([
    (count) => {
      for (const end = ours + count; ours < end; ours++) sink[0] = ourFrame(world, ours);
    },
    (count) => {
      for (const end = theirs + count; theirs < end; theirs++) sink[0] = theirFrame(peer, theirs);
    },
    (count) => {
      for (const end = theirs + count; theirs < end; theirs++) theirCalls(peer, theirs);
    },
  ]);
  world.dispose();
  const [, whole, calls] = times;
  const ratio = `${(calls / whole).toFixed(2)}×`;
  return [
    ratioRow("a frame of 10,000 enemies, against hand-written JS", times, 0.5),
    { work: "the hand-written frame with no loop, against all of it", ours: "", theirs: duration(calls), ratio },
  ];
}
