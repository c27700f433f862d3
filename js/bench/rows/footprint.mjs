// Size, memory, growth and start-up, of this build alone.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/shell.mjs";
import { median } from "../measure.mjs";
import { probe } from "../probe.mjs";
import { costRow, duration } from "../table.mjs";

/** @typedef {import("../table.mjs").Row} Row */

/** @returns {Row[]} */
export function wasmSize() {
  const kB = gzipSync(readFileSync(join(root, "dist/hitwire.wasm")), { level: 9 }).length / 1000;
  return [{ work: "the wasm, gzipped", ours: `${kB.toFixed(1)} kB`, target: "≤ 300 kB", met: kB <= 300 }];
}

/** @returns {Row[]} */
export function growth() {
  const small = probe("growth", "10000");
  return [100_000, 500_000].flatMap((entities) => {
    const { bytes, ...times } = probe("growth", String(entities));
    const size = entities.toLocaleString("en");
    return [
      {
        work: `wasm memory per plain entity, at ${size}`,
        ours: `${bytes.toFixed(0)} bytes`,
        theirs: `at 10,000: ${small.bytes.toFixed(0)} bytes`,
        target: "≤ 512 bytes",
        met: bytes <= 512,
      },
      // Flat leaves room for a large world's misses in the processor's cache.
      ...Object.entries(times).map(([call, ns]) =>
        costRow(`${call} per entity, at ${size}`, ns, ["at 10,000", small[call]], 2),
      ),
    ];
  });
}

/** @returns {Row[]} */
export function startUp() {
  const times = Array.from({ length: 9 }, () => probe("start-up").ns);
  return [{ work: "from import to first hit", ours: duration(median(times)) }];
}
