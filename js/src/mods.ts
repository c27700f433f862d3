// Reads, resolves and keeps mods, in browsers, workers and Node. It has no wasm in it.
export { type ErrorCode, HitwireError } from "./error.js";
export { openModLibrary } from "./mods/library.js";
export { readMods } from "./mods/read.js";
export { readBundle } from "./mods/read-bundle.js";
export { resolveMods } from "./mods/resolve.js";
export { type DescribedGame, readGame } from "./mods/tables/describe.js";
export type * from "./mods/tables/types.js";
export { readText } from "./mods/text.js";
export type * from "./mods/types.js";
export { writeMod } from "./mods/write.js";
