// The memory and time that each entity costs, in a world of the given size.
import { createWorldSync } from "hitwire";
import { wasmMemoryBytes } from "../../test/support/memory.mjs";
import { median } from "../measure.mjs";

const entities = Number(process.argv[2]);
const world = createWorldSync({ seed: 1, blackFlash: {}, digivolution: {} });

/** @returns {void} */
function spawnAll() {
  for (let index = 0; index < entities; index++) world.spawn({ id: `enemy-${index}`, role: "enemy", maxHealth: 100 });
}

const empty = wasmMemoryBytes();
spawnAll();
const bytes = (wasmMemoryBytes() - empty) / entities;

let snapshot = "";
/** @type {Record<string, () => unknown>} */
const calls = {
  snapshot: () => {
    snapshot = world.snapshot();
  },
  restore: () => world.restore(snapshot),
  sync: () => world.sync(),
  clear: () => world.clear(),
  spawn: spawnAll,
};
// A round of a large world lasts long enough to need no repeating.
const rounds = Array.from({ length: entities > 100_000 ? 1 : 3 }, () =>
  Object.values(calls).map((call) => {
    const start = performance.now();
    call();
    return ((performance.now() - start) * 1e6) / entities;
  }),
);
const times = Object.keys(calls).map((name, index) => [name, median(rounds.map((round) => round[index]))]);
console.log(JSON.stringify({ bytes, ...Object.fromEntries(times) }));
