import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Config, HitwireError, type ResolvedConfig } from "../index.js";
import { DEFAULT_FILES } from "./default-files.js";
import { entriesOfMods } from "./layout.js";
import { fileError } from "./read-text.js";
import { configOf, describe, judge, namingFiles, readSources, rivals, type Source } from "./sources.js";

/** Refuses an argument that is no path, before the file system can misread it. */
export function requirePath(dir: unknown): void {
  if (typeof dir === "string" && dir !== "") return;
  const given = dir === "" ? "empty" : `of type ${typeof dir}`;
  const message = `dir is ${given}, but must be the path of a folder, such as "mods".`;
  throw new HitwireError({ code: "invalid_input", path: "dir", message });
}

/** Writes a file unless one is there, even one that appeared a moment ago. */
async function createFile(file: string, text: string): Promise<boolean> {
  try {
    await writeFile(file, text, { flag: "wx" });
    return true;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw fileError("create", file, cause);
  }
}

/** Creates a missing mods folder, and the default file of each mod that is on but has none. Returns those files. */
export async function createModsFolder(dir: string): Promise<string[]> {
  requirePath(dir);
  for (const { folder } of existsSync(dir) ? [] : DEFAULT_FILES) {
    await mkdir(join(dir, folder), { recursive: true }).catch((cause) => {
      throw fileError("create", dir, cause);
    });
  }
  const created = [];
  for (const { kind, folder, file } of entriesOfMods(dir)) {
    const defaults = DEFAULT_FILES.find(({ mod }) => mod === kind);
    if (file || !defaults) continue;
    const path = join(folder, defaults.name);
    if (await createFile(path, defaults.text())) created.push(path);
  }
  return created;
}

/** The files of a mods folder and the config that they make, or an error that names the file at fault. */
export async function readChecked(dir: string): Promise<{ sources: Source[]; config: ResolvedConfig }> {
  requirePath(dir);
  const sources = await readSources(entriesOfMods(dir));
  const [rival] = rivals(sources);
  if (rival) throw new HitwireError({ code: "invalid_config", path: null, message: describe(rival) });
  const verdict = judge(sources);
  if (verdict instanceof HitwireError) throw namingFiles(verdict, sources, dir);
  return { sources, config: verdict.config };
}

/** Reads a mods folder and writes nothing. The config holds the files' text, so a world gets their warnings. */
export async function readMods(dir: string): Promise<Config> {
  return configOf((await readChecked(dir)).sources);
}
