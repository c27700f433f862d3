// What a mods folder holds but does not load. The core never sees these files, so it cannot warn of them.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isPackageFile, isPackName } from "../mods/layout.js";
import type { Problem } from "../mods/problems.js";
import { isClosed, isFolder, isLink, namesIn, reasonOf } from "./files.js";
import type { Entry } from "./layout.js";

/** With the endings that an editor adds where the system hides them, and the number that a browser gives a copy. */
const MOD_FILE = /^((pack|forms|blackflash_config|digivolution)( ?\(\d+\))?\.json|.+\.cfg)(c|\.json|\.txt)?$/i;
const SETTINGS_FILE = /\.(jsonc?|cfg)(\.txt)?$/i;
export const ARCHIVE = /\.(zip|7z|rar|tgz|tar(\.gz)?)$/i;
const LAYOUT =
  "BlackFlash/blackflash_config.json, Digivolution/NAME.cfg or .json, ShapeChanger/forms.json or NAME/pack.json";
/** Enough for a download such as NAME/Digivolution/BepInEx/config. */
const MAX_DEPTH = 4;

const warning = (file: string, message: string): Problem => ({ file, severity: "warning", message });

/** The files under `dir`, and a warning for each of its own folders that cannot be opened. */
function survey(dir: string): { files: string[]; closed: Problem[] } {
  const files: string[] = [];
  const closed: Problem[] = [];
  function visit(folder: string, depth: number): void {
    for (const name of namesIn(folder)) {
      const path = join(folder, name);
      try {
        if (!isFolder(path)) {
          if (depth === 0 && isLink(path) && !existsSync(path))
            closed.push(warning(path, "The link leads nowhere, so it is skipped; fix or remove it."));
          else files.push(path);
        } else if (depth < MAX_DEPTH && name !== "node_modules" && (depth === 0 || !isLink(path)))
          visit(path, depth + 1);
      } catch (error) {
        if (!isClosed(error)) throw error;
        if (depth > 0 && name.toLowerCase() !== basename(folder).toLowerCase()) continue;
        const fix = "if it holds a mod, make it readable";
        closed.push(warning(path, `The folder is skipped, as ${reasonOf(error.cause)}; ${fix}.`));
      }
    }
  }
  visit(dir, 0);
  return { files, closed };
}

/** Whether a mod's folder holds a settings file in a place where it is not read. */
export function hidesSettings(folder: string): boolean {
  return survey(folder).files.some((file) => MOD_FILE.test(basename(file)) && !isPackName(basename(file)));
}

/** Why mods in `dir` do not load, given the `entries` and the `zips` that do. */
export function warningsOf(dir: string, entries: readonly Entry[], zips: readonly string[] = []): Problem[] {
  const { files, closed } = survey(dir);
  const read = new Set([...entries.map(({ file }) => file), ...zips]);
  const unset = new Set(entries.filter(({ file }) => !file).map(({ folder }) => folder));
  const strays = files.flatMap((file) => {
    const name = basename(file);
    if (read.has(file) || isPackageFile(name)) return [];
    if ((unset.has(dirname(file)) ? SETTINGS_FILE : MOD_FILE).test(name))
      return warning(file, `The file is not read; move or rename it to ${LAYOUT}, in place of any that is there.`);
    const isPacked = file === join(dir, name) && ARCHIVE.test(name) && !existsSync(file.replace(ARCHIVE, ""));
    return isPacked ? warning(file, "The archive is not read; unpack it here, and then remove it.") : [];
  });
  const advice =
    "To turn one on, make a folder in it named BlackFlash or Digivolution, or add a pack as NAME/pack.json.";
  const empty =
    entries.length + zips.length === 0 ? [warning(dir, `The folder holds no mod, so every mod is off. ${advice}`)] : [];
  return [...closed, ...strays, ...empty];
}
