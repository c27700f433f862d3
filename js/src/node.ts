// The mods folder, for Node, Bun and Deno.
import type { Config } from "./index.js";
import { createModsFolder, readMods } from "./node/mods-folder.js";

export { watchMods } from "./node/watch.js";

/**
 * Reads a mods folder as a config. A missing folder is created with Black Flash and Digivolution in
 * it, and so is their default file. An existing file is never rewritten. Errors name the file.
 */
export async function loadMods(dir: string): Promise<Config> {
  await createModsFolder(dir);
  return readMods(dir);
}
