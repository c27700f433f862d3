// `npm run bench` measures every row; `npm run bench -- horde heal` only those.
// `--against <path>` also races another build: a built checkout, or an installed package.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { root } from "../scripts/shell.mjs";
import { findBuild } from "./builds.mjs";
import { probe } from "./probe.mjs";
import { emptied, loudPacks, worstPacks } from "./rows/bounds.mjs";
import { inChromium } from "./rows/chromium.mjs";
import { growth, startUp, wasmSize } from "./rows/footprint.mjs";
import { modSwitch } from "./rows/library.mjs";
import { modTables } from "./rows/tables.mjs";
import { TIMED } from "./rows/timed.mjs";
import { HEADING, line } from "./table.mjs";

/** @typedef {import("./table.mjs").Row} Row */

const { values, positionals } = parseArgs({ options: { against: { type: "string" } }, allowPositionals: true });
const builds = { ours: findBuild(root), other: values.against === undefined ? undefined : findBuild(values.against) };

/** @type {Record<string, () => Row[] | Promise<Row[]>>} */
const BENCHMARKS = {};
// Each has a process of its own, so that no row pays for the heap of those before it.
for (const name of Object.keys(TIMED)) BENCHMARKS[name] = () => probe("timed", name, JSON.stringify(builds));
Object.assign(BENCHMARKS, { size: wasmSize, growth, start: startUp, worst: worstPacks, loud: loudPacks, emptied });
BENCHMARKS.library = modSwitch;
BENCHMARKS.tables = modTables;
for (const name of ["horde", "hit", "frame", "present"])
  BENCHMARKS[`chromium-${name}`] = () => inChromium(name, builds);

const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark ${JSON.stringify(unknown)}; use any of ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
console.log(HEADING);
for (const name of names) for (const row of await BENCHMARKS[name]()) console.log(line(row));
