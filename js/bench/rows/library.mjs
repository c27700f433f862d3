// A change to a mod library, which must cost in step with its mods, however many of them are broken.
import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { createWorld } from "hitwire";
import { openModLibrary } from "hitwire/mods";
import { median } from "../measure.mjs";
import { costRow } from "../table.mjs";
import { WORST_PACKS, zipOf } from "../workloads/worst-packs.mjs";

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

/**
 * The median time of a change in each library, which it then disposes of.
 * @param {import("hitwire/mods").ModLibrary[]} libraries
 * @param {(library: import("hitwire/mods").ModLibrary, isOn: boolean) => Promise<unknown>} change
 * @returns {Promise<number[]>}
 */
async function timesOf(libraries, change) {
  const samples = libraries.map(() => /** @type {number[]} */ ([]));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [index, library] of libraries.entries()) {
      const start = performance.now();
      for (const isOn of [false, true]) await change(library, isOn);
      if (round >= 0) samples[index].push(((performance.now() - start) * 1e6) / 2);
    }
  }
  for (const library of libraries) library.dispose();
  return samples.map(median);
}

/**
 * The median time from a zip's bytes to a world that plays its packs.
 * @param {import("hitwire").Pack[]} packs
 * @returns {Promise<number>}
 */
async function timeToInstall(packs) {
  const zip = zipSync(Object.fromEntries(packs.map((pack) => [`${pack.id}/pack.json`, strToU8(JSON.stringify(pack))])));
  const samples = [];
  while (samples.length < 5) {
    const [library, world] = [await openModLibrary({ name: "bench", createWorld }), await createWorld()];
    library.attach(world);
    const start = performance.now();
    await library.install(zip);
    samples.push((performance.now() - start) * 1e6);
    if (world.usage().length !== packs.length) throw new Error("Every pack should load.");
    world.dispose();
    library.dispose();
  }
  return median(samples);
}

/** @returns {Promise<import("../table.mjs").Row[]>} */
export async function modSwitch() {
  const [many, few] = await timesOf([await libraryOf(100), await libraryOf(10)], (library, isOn) =>
    library.setEnabled("m9", isOn),
  );
  /** @param {Record<string, string | Uint8Array>} files */
  async function holding(files) {
    const library = await libraryOf(10);
    await library.install(files);
    if (!library.current.names.has("held")) throw new Error("The mod should load.");
    return library;
  }
  const rules = Array(30).fill({ on: "dealt", if: "hit.amount > 3", do: [{ damage: "2 * hit.amount", to: "other" }] });
  /** @param {number} count */
  const packOf = (count) =>
    JSON.stringify({
      format: 2,
      id: "held",
      effects: Object.fromEntries(Array.from({ length: count }, (_, index) => [`e${index}`, { rules }])),
    });
  const libraries = [
    await holding({ "pack.json": packOf(1) }),
    await holding({ "pack.json": packOf(1), "music.bin": new Uint8Array(12e6) }),
    await holding({ "pack.json": packOf(250) }),
  ];
  const [small, files, text] = await timesOf(libraries, (library, isOn) =>
    library.install({ "pack.json": JSON.stringify({ format: 2, id: "next", params: { isOn }, effects: {} }) }),
  );
  const [large, numerous] = [
    await timeToInstall(zipOf(WORST_PACKS.heals)),
    await timeToInstall(zipOf(WORST_PACKS.launches)),
  ];
  return [
    costRow("an install of a zip of 1 MiB of packs", large, ["of 255 small packs", numerous]),
    costRow("a switch among 100 mods, a fifth of them broken", many, ["among 10", few], 15),
    costRow("an install beside a mod of 12 MB", files, ["beside a small one", small], 1.5),
    costRow("an install beside a mod of 7,500 rules", text, ["beside a small one", small], 1.5),
  ];
}
