// Size, memory, growth and start-up. The last three need a process of their own.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../scripts/shell.mjs";
import { duration, median } from "./measure.mjs";

/** @typedef {import("./measure.mjs").Row} Row */

/**
 * @param {string} probe
 * @param {string[]} args
 * @returns {Record<string, number>}
 */
function inNewProcess(probe, ...args) {
  return JSON.parse(
    execFileSync(process.execPath, [join(root, "js/bench/probes", probe), ...args], { encoding: "utf8" }),
  );
}

/** @returns {Row} */
export function wasmSize() {
  const kB = gzipSync(readFileSync(join(root, "dist/hitwire.wasm")), { level: 9 }).length / 1000;
  return { work: "the wasm, gzipped", ours: `${kB.toFixed(1)} kB`, target: "≤ 200 kB", met: kB <= 200 };
}

/** @returns {Row[]} */
export function growth() {
  const [small, large] = ["10000", "100000"].map((entities) => inNewProcess("growth.mjs", entities));
  const { bytes, ...timed } = large;
  return [
    {
      work: "wasm memory per plain entity at 100,000, against 10,000",
      ours: `${bytes.toFixed(0)} bytes`,
      theirs: `${small.bytes.toFixed(0)} bytes`,
      target: "≤ 512 bytes",
      met: bytes <= 512,
    },
    ...Object.entries(timed).map(([call, ns]) => ({
      work: `${call}, per entity at 100,000, against 10,000`,
      ours: duration(ns),
      theirs: duration(small[call]),
      ratio: `${(ns / small[call]).toFixed(2)}×`,
    })),
  ];
}

/** @returns {Row} */
export function startUp() {
  return {
    work: "from import to first hit",
    ours: duration(median(Array.from({ length: 9 }, () => inNewProcess("start-up.mjs").ns))),
  };
}
