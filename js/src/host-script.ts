// The classic script for a page with no bundler. It defines the global `hitwire`, and holds the wasm.
import { createHost as create } from "./host.js";
import { createWorld } from "./index.js";

export { createHud } from "./host.js";
export { readBundle, readMods } from "./mods.js";
export { present } from "./present.js";
export * from "./script.js";

export const createHost: typeof create = (options) => create({ createWorld, ...options });
