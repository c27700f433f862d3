import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../../../examples/mods/", import.meta.url);

/** The packs of examples/mods, each with the name and the URL of its folder. */
export const exampleMods = readdirSync(folder, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => {
    const url = new URL(`${name}/`, folder);
    return { name, url, pack: JSON.parse(readFileSync(new URL("pack.json", url), "utf8")) };
  });

export const examplePacks = exampleMods.map(({ pack }) => pack);
