// Which file of a mods folder holds what. Names match in any letter case, as they do on Windows.
import { basename, join, resolve } from "node:path";
import { isPackageFile, isPackName, MECHANICS } from "../mods/layout.js";
import type { Mechanic } from "../mods/types.js";
import { isClosed, isFolder, isLink, namesIn } from "./files.js";

const SETTINGS_FILES = {
  blackFlash: /^blackflash_config\.json$/i,
  digivolution: /\.(cfg|json)$/i,
  shapeChanger: /^forms\.json$/i,
};

/** A pack, or a mod that is on. A mod whose folder holds no settings has no `file`. */
export interface Entry {
  readonly kind: Mechanic | "pack";
  readonly folder: string;
  readonly file?: string;
}

/** The mod that a folder is named after. */
export function modOf(folder: string): Mechanic | undefined {
  const name = basename(resolve(folder)).toLowerCase();
  return MECHANICS.find((mod) => mod.toLowerCase() === name);
}

function entriesAmong(folder: string, names: readonly string[]): Entry[] {
  const entry = (kind: Entry["kind"]) => (name: string) => ({ kind, folder, file: join(folder, name) });
  const packs = names.filter(isPackName).map(entry("pack"));
  const kind = modOf(folder);
  if (!kind) return packs;
  const settings = names
    .filter((name) => SETTINGS_FILES[kind].test(name) && !isPackName(name) && !isPackageFile(name))
    .map(entry(kind));
  return [...(settings.length > 0 ? settings : [{ kind, folder }]), ...packs];
}

/** What a folder holds, or nothing if it is no folder or cannot be opened, which `warningsOf` tells. */
function entriesIfOpen(path: string): Entry[] {
  try {
    return isFolder(path) ? entriesOfFolder(path) : [];
  } catch (error) {
    if (isClosed(error)) return [];
    throw error;
  }
}

/** What one mod's or one pack's folder holds. Unzipping often leaves that in a second folder of the same name. */
export function entriesOfFolder(folder: string): Entry[] {
  const names = namesIn(folder);
  const own = entriesAmong(folder, names);
  const twin = names.find((name) => name.toLowerCase() === basename(resolve(folder)).toLowerCase());
  // A link could lead back here.
  if (!twin || own.some(({ file }) => file) || isLink(join(folder, twin))) return own;
  const inner = entriesIfOpen(join(folder, twin));
  return inner.some(({ file }) => file) ? inner : own;
}

/** What a mods folder holds, in the order of its names. */
export function entriesOfMods(dir: string): Entry[] {
  return namesIn(dir).flatMap((name) => entriesIfOpen(join(dir, name)));
}
