// The kinds of random game that hold one build to another, as options for `randomGame`.
import { busyPack } from "./busy-config.mjs";
import { examplePacks } from "./example-packs.mjs";

/** About 1,000 fuel for little time: the operations count though the first test cuts them short. */
const COSTLY = `it.health < 0 && ${Array(500).fill(1).join("+")} > 0`;
const COUNT = { set: { done: "v.done + 1" } };
const BURN = { heal: 1, to: { near: 1000, if: COSTLY } };
const burnAndCount = Array(6).fill([BURN, COUNT]).flat();

/** Runs out of fuel in hits, signals and timers. Its counters show where it was stopped. */
const greedyPack = {
  format: 2,
  id: "greedy",
  effects: {
    glutton: {
      attach: true,
      vars: { done: 0 },
      rules: [
        { on: "signal", name: "feast", do: [...burnAndCount, { event: "fed", data: { done: "v.done" } }] },
        { on: "damaged", if: "hit.depth == 0 && chance(0.1)", do: [{ damage: 0.5, to: { near: 1000 } }] },
        { on: "damaged", if: "hit.depth > 0 && hit.base == 0.5", do: burnAndCount },
        { on: "kill", do: [{ apply: "storm", to: { near: 1000 } }] },
      ],
    },
    storm: { seconds: 0.5, every: 0, vars: { done: 0 }, rules: [{ on: "interval", do: burnAndCount }] },
  },
};

export const GAME_KINDS = {
  busy: { packs: [busyPack], length: 2000 },
  examples: { packs: examplePacks, length: 2000, travels: 0.5 },
  "all-packs": { packs: [busyPack, ...examplePacks], length: 1500, travels: 0.7 },
  "no-packs": { packs: [], length: 1500 },
  crowd: { packs: [busyPack, ...examplePacks], length: 1000, travels: 0.3, crowd: 56, spread: 30 },
  "out-of-fuel": { packs: [busyPack, greedyPack], length: 500, travels: 0.5, crowd: 14 },
};
