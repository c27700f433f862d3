// A change to a mod library, which must cost in step with its mods, however many of them are broken.
import { readFileSync } from "node:fs";
import { createWorld } from "hitwire";
import { openModLibrary } from "hitwire/mods";
import { median } from "../measure.mjs";
import { costRow } from "../table.mjs";

const WARM_UP_ROUNDS = 10;
const ROUNDS = 41;
const BROKEN = { e: { rules: [{ on: "dealt", do: [{ apply: "nope" }] }] } };

/**
 * Copies of an example mod, of which the first fifth are broken.
 * @param {number} count
 * @returns {Promise<import("hitwire/mods").ModLibrary>}
 */
async function libraryOf(count) {
  const pack = JSON.parse(readFileSync(new URL("../../../examples/mods/combo/pack.json", import.meta.url), "utf8"));
  const files = Array.from({ length: count }, (_, index) => [
    `m${index}/pack.json`,
    JSON.stringify({ ...pack, id: `m${index}`, ...(index < count / 5 && { effects: BROKEN }) }),
  ]);
  const library = await openModLibrary({ name: "bench", createWorld });
  await library.install(Object.fromEntries(files));
  if (library.current.loaded.length !== count * 0.8) throw new Error("Four fifths of the mods should load.");
  return library;
}

/** @returns {Promise<import("../table.mjs").Row[]>} */
export async function modSwitch() {
  const libraries = [await libraryOf(100), await libraryOf(10)];
  const samples = libraries.map(() => /** @type {number[]} */ ([]));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [index, library] of libraries.entries()) {
      const start = performance.now();
      for (const isOn of [false, true]) await library.setEnabled("m9", isOn);
      if (round >= 0) samples[index].push(((performance.now() - start) * 1e6) / 2);
    }
  }
  for (const library of libraries) library.dispose();
  const [many, few] = samples.map(median);
  return [costRow("a switch among 100 mods, a fifth of them broken", many, ["among 10", few], 15)];
}
