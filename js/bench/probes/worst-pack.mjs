// The frame of one of the worst packs under a budget, and the same frame spent on additions.
import { createWorldSync } from "hitwire";
import { median, timeFor } from "../measure.mjs";
import { ADDITIONS, crowdedFrames, WORST_PACKS } from "../workloads/worst-packs.mjs";

/** Long enough to spend what the budget starts with, and to be compiled. */
const WARM_UP_FRAMES = 300;
const ROUNDS = 9;
const ROUND_MS = 40;

const loops = [WORST_PACKS[process.argv[2]], ADDITIONS].map((packs) => {
  const frame = crowdedFrames(createWorldSync({ seed: 1 }), { budget: true, packs });
  /** @param {number} count */
  const loop = (count) => {
    for (let done = 0; done < count; done++) frame();
  };
  loop(WARM_UP_FRAMES);
  return loop;
});
const rounds = Array.from({ length: ROUNDS }, () => loops.map((loop) => timeFor(loop, ROUND_MS)));
console.log(JSON.stringify(loops.map((_, index) => median(rounds.map((round) => round[index])))));
