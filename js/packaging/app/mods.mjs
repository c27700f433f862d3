import { createRequire } from "node:module";

const load = process.argv[2] === "require" ? createRequire(import.meta.url) : (name) => import(name);
const { createWorld } = await load("hitwire");
const { loadMods, openMods } = await load("hitwire/node");
const world = await createWorld(await loadMods(`mods-${process.argv[2]}`));
const mods = ["blackFlash", "digivolution", "shapeChanger"].filter((mod) => world.config[mod]);
const opened = (await openMods(`mods-${process.argv[2]}`)).loaded.map(({ id }) => id);
console.log(JSON.stringify({ mods, opened, harness: Object.keys(await load("hitwire/harness")).sort() }));
