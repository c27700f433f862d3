// The mods folder, for Node, Bun and Deno.
import type { Config } from "./index.js";
import { createModsFolder, folderWarnings, readMods } from "./node/mods-folder.js";
import { type LoadOptions, type ModsOptions, warnerOf } from "./node/options.js";

export { type OpenedMods, type OpenOptions, openMods, type WatchOptions } from "./node/open-mods.js";
export { watchMods } from "./node/watch.js";
export type { LoadOptions, ModsOptions };

/**
 * Reads a mods folder as a config. A missing folder is created with Black Flash and Digivolution in
 * it, and so is their default file. An existing file is never rewritten. Errors name the file.
 */
export function loadMods(dir: string, options: LoadOptions | undefined): Promise<Config>;
export function loadMods(dir: string): Promise<Config>;
export async function loadMods(dir: string, options?: LoadOptions): Promise<Config> {
  const warn = warnerOf(options, "stats");
  await createModsFolder(dir);
  for (const warning of folderWarnings(dir)) warn(warning);
  const stats = options?.stats;
  const mods = await readMods(dir, stats);
  return stats === undefined ? mods : { ...mods, stats };
}
