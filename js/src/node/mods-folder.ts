import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Config, HitwireError, type ResolvedConfig } from "../index.js";
import { describe, type Source } from "../mods/problems.js";
import { DEFAULT_FILES } from "./default-files.js";
import { createFile, createFolder } from "./files.js";
import { entriesOfMods } from "./layout.js";
import { readSources } from "./read-sources.js";
import { apartFromStats, configOf, type GameStats, judge, namingFiles, rivals } from "./sources.js";
import { hidesSettings, warningsOf } from "./warnings.js";

/** Refuses an argument that is no path, before the file system can misread it. */
export function requirePath(dir: unknown): void {
  if (typeof dir === "string" && dir !== "") return;
  const given = dir === "" ? "empty" : `of type ${typeof dir}`;
  const message = `dir is ${given}, but must be the path of a folder, such as "mods".`;
  throw new HitwireError({ code: "invalid_input", path: "dir", message });
}

/** Creates a missing mods folder, and the default file of each mod that is on but has none. Returns those files. */
export async function createModsFolder(dir: string): Promise<string[]> {
  requirePath(dir);
  if (!existsSync(dir)) for (const { folder } of DEFAULT_FILES) await createFolder(join(dir, folder));
  const created = [];
  for (const { kind, folder, file } of entriesOfMods(dir)) {
    const defaults = DEFAULT_FILES.find(({ mod }) => mod === kind);
    // Defaults beside the player's misplaced file would look like the one to keep.
    if (file || !defaults || hidesSettings(folder)) continue;
    const path = join(folder, defaults.name);
    if (await createFile(path, defaults.text())) created.push(path);
  }
  return created;
}

/** The config that these files of `dir` make, or an error that names the file at fault. */
export function checked(sources: readonly Source[], dir: string, stats: GameStats): ResolvedConfig {
  requireUnrivalled(sources);
  const verdict = judge(sources, stats);
  if (verdict instanceof HitwireError) throw namingFiles(verdict, sources, dir);
  return verdict.config;
}

function requireUnrivalled(sources: readonly Source[]): void {
  const [rival] = rivals(sources);
  if (rival) throw new HitwireError({ code: "invalid_config", path: null, message: describe(rival) });
}

/** What the folder holds but does not load, each with its path. */
export function folderWarnings(dir: string): string[] {
  return warningsOf(dir, entriesOfMods(dir)).map(describe);
}

/**
 * Reads a mods folder and writes nothing. The config holds the files' text, so a world gets their warnings.
 * Without the game's stats, a stat that no mod declares is left for the world to judge.
 */
export async function readMods(dir: string, stats: GameStats): Promise<Config> {
  const sources = await readSources(dir, entriesOfMods(dir));
  if (stats !== undefined) {
    checked(sources, dir, stats);
    return configOf(sources);
  }
  requireUnrivalled(sources);
  const verdict = judge(sources);
  const error = verdict instanceof HitwireError && apartFromStats(verdict);
  if (error) throw namingFiles(error, sources, dir);
  return configOf(sources);
}
