// The one reader of a mods folder.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { HitwireError } from "../index.js";
import { isPackageFile, kindOfPath, MECHANICS } from "../mods/layout.js";
import { isLitter, isZip } from "../mods/paths.js";
import { warning } from "../mods/problems.js";
import type { Mechanic, Mod, Problem } from "../mods.js";
import { isFolder, isLink, namesIn } from "./files.js";
import { isZipFile, listFolder, located, pathOf, readModFiles } from "./mod-files.js";
import { stampOfFile, stampOrError } from "./poll.js";

/** A folder or a zip that could not be read. */
export interface Failure {
  readonly name: string;
  readonly error: HitwireError;
  /** Whether a mod's file was seen in it. If not, it may hold no mod at all. */
  readonly holdsMod: boolean;
}

export interface Folder {
  /** Those of folders come first, so that a folder loads before the zip that was made of it. */
  readonly mods: readonly Mod[];
  /** The folders that are named after a mechanic, if it has no settings file. `hasStray` if one is misplaced there. */
  readonly bare: readonly { readonly kind: Mechanic; readonly path: string; readonly hasStray: boolean }[];
  readonly failures: readonly Failure[];
  /** What is there but is not read. */
  readonly warnings: readonly Problem[];
}

/** With the endings that an editor adds where the system hides them, and the number that a browser gives a copy. */
const MOD_FILE = /^((pack|forms|blackflash_config|digivolution)( ?\(\d+\))?\.json|.+\.cfg)(c|\.json|\.txt)?$/i;
const SETTINGS_FILE = /\.(jsonc?|cfg)(\.txt)?$/i;
const ARCHIVE = /\.(7z|rar|tgz|tar(\.gz)?)$/i;
const STRAY =
  "The file is not read; move or rename it to BlackFlash/blackflash_config.json, Digivolution/NAME.cfg or .json, " +
  "ShapeChanger/forms.json or NAME/pack.json, in place of any that is there.";
const NO_MOD = "The folder holds no mod; it needs a file named pack.json, or a built-in mod's settings file.";

/** Refuses an argument that is no path, before the file system can misread it. */
export function requirePath(dir: unknown): void {
  if (typeof dir === "string" && dir !== "") return;
  const given = dir === "" ? "empty" : `of type ${typeof dir}`;
  const message = `dir is ${given}, but must be the path of a folder, such as "mods".`;
  throw new HitwireError({ code: "invalid_input", path: "dir", message });
}

/** The mechanic that a folder is named after. */
export function mechanicOfFolder(folder: string): Mechanic | undefined {
  const name = basename(resolve(folder)).toLowerCase();
  return MECHANICS.find((mechanic) => mechanic.toLowerCase() === name);
}

const namesOf = (dir: string): string[] => namesIn(dir).filter((name) => !isLitter(`${name}/`));

/** Text that changes whenever a file of the folder does. */
export function stampOf(dir: string): string {
  const filesOf = (path: string) => (isFolder(path) ? listFolder(path).files.map((file) => join(path, file)) : [path]);
  // Each apart, so that one which cannot be read does not hide changes to the rest.
  return stampOrError(() =>
    namesOf(dir).map((name) => [name, stampOrError(() => filesOf(join(dir, name)).map(stampOfFile))]),
  );
}

/** Why a file beside the mods does not load, if it looks as though it should. */
function whyNotRead(path: string): string | undefined {
  if (isLink(path) && !existsSync(path)) return "The link leads nowhere, so it is skipped; fix or remove it.";
  if (ARCHIVE.test(path) && !existsSync(path.replace(ARCHIVE, "")))
    return "The archive is not read, as it is no zip; unpack it here, and then remove it.";
  if (kindOfPath(basename(path))) return "The file is not read; move it into a folder of its own.";
  return MOD_FILE.test(basename(path)) ? STRAY : undefined;
}

/** One folder or zip of `dir`, which messages call `shown`. */
async function readEntry(path: string, shown: string, dir: string): Promise<Folder> {
  const nothing = { mods: [], bare: [], failures: [], warnings: [] };
  const notRead = (file: string, why: string) => warning("not_read", why, { file: join(shown, file) });
  let holdsMod = false;
  try {
    if (!isZip(path) && !isFolder(path)) {
      const why = whyNotRead(path);
      return { ...nothing, warnings: why ? [notRead("", why)] : [] };
    }
    const listing = isZipFile(path) ? undefined : listFolder(path);
    const name = basename(resolve(path));
    const others = listing?.files.filter((file) => !kindOfPath(`${name}/${file}`)) ?? [];
    holdsMod = others.length < (listing?.files.length ?? 0);
    const { mods, leftOut } = await readModFiles(path, dir, listing);
    const kind = mechanicOfFolder(path);
    const isBare = kind !== undefined && !mods.some((mod) => mod.kind === kind);
    const isStray = (file: string) => (isBare && dirname(file) === "." ? SETTINGS_FILE : MOD_FILE).test(basename(file));
    const strays = others.filter(
      (file) => isStray(file) && !isPackageFile(basename(file)) && !/(^|\/)scenarios\//.test(`${name}/${file}`),
    );
    const warnings = [...(name === "scenarios" ? [] : leftOut), ...strays.map((file) => notRead(file, STRAY))];
    if (mods.length + warnings.length === 0 && !isBare && name !== "scenarios") warnings.push(notRead("", NO_MOD));
    return {
      ...nothing,
      mods: shown === path ? mods.map((mod) => located(mod, pathOf(mod, path))) : mods,
      bare: isBare ? [{ kind, path, hasStray: strays.length > 0 }] : [],
      warnings,
    };
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    return { ...nothing, failures: [{ name: shown, error, holdsMod }] };
  }
}

/** The mods in a folder's folders and zips, or else the folder's own. Their paths start with `dir` if `showsDir`. */
export async function readFolder(dir: string, showsDir = true): Promise<Folder> {
  const names = namesOf(dir);
  const [folders, zips, all]: Folder[][] = [[], [], []];
  // One at a time, so that many files do not use up file handles.
  for (const name of names) {
    const entry = await readEntry(join(dir, name), showsDir ? join(dir, name) : name, dir);
    for (const list of [isZip(name) ? zips : folders, all]) list.push(entry);
  }
  const mods = [...folders, ...zips].flatMap((entry) => entry.mods);
  const hasModFile = names.some((name) => kindOfPath(`${basename(resolve(dir))}/${name}`));
  if (hasModFile && folders.every((entry) => entry.mods.length + entry.bare.length === 0)) {
    const own = await readEntry(dir, showsDir ? dir : "", dir);
    // A zip in a mod's own folder is what `hitwire pack` made of it.
    if (mods.every(({ id }) => own.mods.some((mod) => mod.id === id)))
      return { ...own, failures: [own, ...zips].flatMap(({ failures }) => failures) };
  }
  return {
    mods,
    bare: all.flatMap(({ bare }) => bare).filter(({ kind }) => !mods.some((mod) => mod.kind === kind)),
    failures: all.flatMap(({ failures }) => failures),
    warnings: all.flatMap(({ warnings }) => warnings),
  };
}
