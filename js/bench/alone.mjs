// Runs one workload in a loop, with no checks and no rival, for a profiler:
// `node --cpu-prof js/bench/alone.mjs horde [--seconds 5] [--build <path>]`
import { parseArgs } from "node:util";
import { root } from "../scripts/shell.mjs";
import { findBuild } from "./builds.mjs";
import { loadLoop, WORKLOADS } from "./contenders.mjs";
import { timeFor } from "./measure.mjs";
import { duration } from "./table.mjs";

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "5" }, build: { type: "string", default: root } },
  allowPositionals: true,
});
const name = /** @type {import("./contenders.mjs").Name} */ (positionals[0]);
const limitMs = Number(values.seconds) * 1000;
if (!Object.hasOwn(WORKLOADS, name) || !(limitMs > 0)) {
  console.error(
    `Use: alone.mjs <workload> [--seconds 5] [--build <path>], with one of ${Object.keys(WORKLOADS).join(", ")}.`,
  );
  process.exit(2);
}

const loop = await loadLoop(name, findBuild(values.build));
console.log(`${name}: ${duration(timeFor(loop, limitMs))} a turn`);
