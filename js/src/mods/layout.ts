// Which files are mods, and which belong to each. Names match in any letter case, as they do on Windows.
import { folderOf, isZip, type Listed, nameOf } from "./paths.js";
import type { Mechanic, Mod } from "./types.js";

export const MECHANICS: readonly Mechanic[] = ["blackFlash", "digivolution", "shapeChanger"];

export const idOfMechanic = (mechanic: Mechanic): string => `:${mechanic}`;
export const mechanicOf = (id: string): Mechanic | undefined => MECHANICS.find((one) => idOfMechanic(one) === id);

export const isPackName = (name: string): boolean => name.toLowerCase() === "pack.json";

/** What mod sites, mod managers and build tools put beside a mod's settings. */
const PACKAGE_FILE =
  /^((.*[._-])?(manifest|schema)|package(-lock)?|mod(_?info)?|info|meta(data)?|[jt]sconfig|.+\.(deps|runtimeconfig))\.json$/i;

export const isPackageFile = (name: string): boolean => PACKAGE_FILE.test(name);

/** What kind of mod a file makes of its folder, if any. */
export function kindOfPath(path: string): Mod["kind"] | undefined {
  const name = nameOf(path).toLowerCase();
  const folder = nameOf(folderOf(path)).toLowerCase();
  if (isPackName(name)) return "pack";
  if (name === "blackflash_config.json") return "blackFlash";
  if (!/\.(cfg|json)$/.test(name) || isPackageFile(name) || ["locales", "scenarios"].includes(folder)) return undefined;
  if (folder === "digivolution" || /^digivolution\.json$|digivolution.*\.cfg$/.test(name)) return "digivolution";
  return name === "forms.json" ? "shapeChanger" : undefined;
}

export interface Found {
  readonly kind: Mod["kind"];
  readonly main: Listed;
  readonly files: readonly Listed[];
}

/** The mods among some files. A file belongs to those of the nearest folder that has any. */
export function findMods(files: readonly Listed[]): Found[] {
  // By path, as a zip that was updated can hold one twice.
  const folders = new Map<string, Map<string, Listed>>();
  const found = files.flatMap((main) => {
    const kind = kindOfPath(main.path);
    if (!kind) return [];
    const others = folders.get(folderOf(main.path)) ?? new Map<string, Listed>();
    folders.set(folderOf(main.path), others);
    return [{ kind, main, others }];
  });
  // An earlier `hitwire pack` may have left its zip there.
  for (const file of files.filter(({ path }) => !isZip(path) && !kindOfPath(path))) {
    let folder = folderOf(file.path);
    while (folder !== "" && !folders.has(folder)) folder = folderOf(folder.slice(0, -1));
    folders.get(folder)?.set(file.path, file);
  }
  return found.map(({ kind, main, others }) => ({ kind, main, files: [main, ...others.values()] }));
}
