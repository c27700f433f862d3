// Which file of a mods folder holds what. Names match in any letter case, as they do on Windows.
import { basename, join, resolve } from "node:path";
import { isFolder, namesIn } from "./files.js";

const SETTINGS_FILES = {
  blackFlash: /^blackflash_config\.json$/i,
  digivolution: /\.(cfg|json)$/i,
  shapeChanger: /^forms\.json$/i,
};

export type Mod = keyof typeof SETTINGS_FILES;
export const MODS = Object.keys(SETTINGS_FILES) as Mod[];

/** A pack, or a mod that is on. A mod whose folder holds no settings has no `file`. */
export interface Entry {
  readonly kind: Mod | "pack";
  readonly folder: string;
  readonly file?: string;
}

export const isPackName = (name: string): boolean => name.toLowerCase() === "pack.json";

/** The mod that a folder is named after. */
export function modOf(folder: string): Mod | undefined {
  const name = basename(resolve(folder)).toLowerCase();
  return MODS.find((mod) => mod.toLowerCase() === name);
}

/** What one mod's or one pack's folder holds. */
export function entriesOfFolder(folder: string): Entry[] {
  const names = namesIn(folder);
  const entry = (kind: Entry["kind"]) => (name: string) => ({ kind, folder, file: join(folder, name) });
  const packs = names.filter(isPackName).map(entry("pack"));
  const kind = modOf(folder);
  if (!kind) return packs;
  const settings = names.filter((name) => SETTINGS_FILES[kind].test(name) && !isPackName(name)).map(entry(kind));
  return [...(settings.length > 0 ? settings : [{ kind, folder }]), ...packs];
}

/** What a mods folder holds, in the order of its names. */
export function entriesOfMods(dir: string): Entry[] {
  return namesIn(dir)
    .map((name) => join(dir, name))
    .filter(isFolder)
    .flatMap(entriesOfFolder);
}
