// The mods folder, for Node, Bun and Deno.
import type { Config } from "./index.js";
import { describe } from "./mods/problems.js";
import type { Problem } from "./mods.js";
import { createModsFolder } from "./node/default-files.js";
import { type LoadOptions, type ModsOptions, warnerOf } from "./node/options.js";
import { folderWarnings, strictConfig } from "./node/strict.js";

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
  const tell = (problem: Problem) => warn(describe(problem));
  const { folder } = await createModsFolder(dir);
  folderWarnings(folder, dir).forEach(tell);
  const stats = options?.stats;
  const mods = await strictConfig(folder, stats, tell);
  return stats === undefined ? mods : { ...mods, stats };
}
