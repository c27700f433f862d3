// `npm run bench` measures every row; `npm run bench -- hit frame` only those.
import { cpus } from "node:os";
import { oneFrame, oneHit } from "./against-js.mjs";
import { packHit } from "./against-scripting.mjs";
import { growth, startUp, wasmSize } from "./footprint.mjs";
import { inChromium } from "./in-chromium.mjs";
import { jsonHit, restingMimics, saveAndRestore } from "./world-costs.mjs";

/** @typedef {import("./measure.mjs").Row} Row */

/** @type {Record<string, () => Row | Row[] | Promise<Row | Row[]>>} */
const BENCHMARKS = {
  hit: oneHit,
  frame: oneFrame,
  pack: packHit,
  mimics: restingMimics,
  snapshot: saveAndRestore,
  size: wasmSize,
  growth,
  json: jsonHit,
  start: startUp,
  chromium: inChromium,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark ${JSON.stringify(unknown)}; use any of ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
console.log("| work | hitwire | against | ratio | target |\n|---|---|---|---|---|");
for (const name of names) {
  for (const { work, ours, theirs = "", ratio = "", target, met } of [await BENCHMARKS[name]()].flat()) {
    console.log(
      `| ${work} | ${ours} | ${theirs} | ${ratio} | ${target ? `${target}: ${met ? "met" : "**missed**"}` : ""} |`,
    );
  }
}
