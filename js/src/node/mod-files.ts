// Reads one folder or zip on disk as mods, with all their files.
import { lstatSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { HitwireError } from "../index.js";
import { kindOfPath } from "../mods/layout.js";
import { MAX_MOD_MIB, MAX_ZIP_MIB, requireCount } from "../mods/limits.js";
import { isLitter, isZip } from "../mods/paths.js";
import { warning } from "../mods/problems.js";
import { type FileLike, type Mod, type Problem, readMods, readText } from "../mods.js";
import { fileError, isFolder, namesIn, readFile } from "./files.js";
import { leadsOutside, requireOwn } from "./links.js";

export interface Contents {
  /** Each one's `folder`, and so each message, starts with the name of the folder or the zip. */
  readonly mods: readonly Mod[];
  /** The links that were not followed. */
  readonly leftOut: readonly Problem[];
}

interface Listing {
  readonly files: readonly string[];
  readonly links: readonly string[];
}

export const isZipFile = (path: string): boolean => isZip(path) && !isFolder(path);

/** A download can hold a link to any file on the machine, which must not end up in a zip or a message. */
function isSafeLink(folder: string, path: string): boolean {
  const file = join(folder, path);
  // `requireOwn` judges these, as a modder may link to a pack's checkout.
  if (kindOfPath(resolve(file).replaceAll("\\", "/"))) return true;
  try {
    return statSync(file).isFile() && !leadsOutside(file, folder);
  } catch {
    return false;
  }
}

/** The paths within a folder that a mod could hold. A zip in it is an earlier `hitwire pack`'s. */
export function listFolder(folder: string): Listing {
  const [files, links]: string[][] = [[], []];
  function visit(prefix: string): void {
    for (const name of namesIn(join(folder, prefix))) {
      const path = prefix + name;
      if (isLitter(path) || isLitter(`${path}/`)) continue;
      const stats = lstatSync(join(folder, path), { throwIfNoEntry: false });
      if (stats?.isDirectory()) visit(`${path}/`);
      else if (stats && !isZip(name)) (stats.isSymbolicLink() && !isSafeLink(folder, path) ? links : files).push(path);
      requireCount(folder, files.length);
    }
  }
  try {
    visit("");
  } catch (error) {
    throw error instanceof HitwireError ? error : fileError("read", folder, error);
  }
  return { files, links };
}

/** `dir` is the mods folder that a link may not leave. */
async function modsOf(files: readonly (readonly [name: string, file: string])[], dir: string): Promise<Mod[]> {
  let failure: unknown;
  const listed = files.map(([name, file]): FileLike => {
    async function arrayBuffer(): Promise<ArrayBufferLike> {
      try {
        const bytes = await readFile(file, isZip(name) ? MAX_ZIP_MIB : MAX_MOD_MIB);
        const kind = kindOfPath(name);
        if (kind) requireOwn({ kind, file, text: readText(bytes).text }, dir);
        return new Uint8Array(bytes).buffer;
      } catch (error) {
        // It names the file already, which `readMods` would do again.
        failure = error;
        throw error;
      }
    }
    return { name, size: sizeOf(file), arrayBuffer };
  });
  return readMods(listed).catch((error) => Promise.reject(failure ?? error));
}

function sizeOf(file: string): number {
  try {
    return statSync(file).size;
  } catch (cause) {
    throw fileError("read", file, cause);
  }
}

/** The mods of a zip, which must hold some, or of a folder. `dir` is the mods folder that it is in, if any. */
export async function readModFiles(path: string, dir: string = path, listing?: Listing): Promise<Contents> {
  // Or `readMods` would take the name for litter, or for a path of its own.
  const name = basename(resolve(path)).replace(/^\.|^$|[\\:]/g, "_");
  if (!isFolder(path)) return { mods: await modsOf([[name, path]], dir), leftOut: [] };
  const { files, links } = listing ?? listFolder(path);
  const named = files.map((file) => [`${name}/${file}`, join(path, file)] as const);
  const message = "The link leads to a folder, out of the mod or nowhere, so it is left out; put a copy in its place.";
  return {
    mods: named.some(([file]) => kindOfPath(file)) ? await modsOf(named, dir) : [],
    leftOut: links.map((link) => warning("not_read", message, { file: join(path, link) })),
  };
}

/** Where a file of a mod is, given the folder or the zip that the mod was read from. */
export const pathOf = (mod: Mod, from: string, file = mod.file): string =>
  join(from, mod.folder.replace(/^[^/]*\//, ""), file);

/** The mod with its pack or its settings at `path`, so that its problems name files as the user does. */
export function located(mod: Mod, path: string): Mod {
  const file = basename(path);
  const folder = path.slice(0, -file.length);
  const moved = (old: string) => (old === mod.file ? path : join(folder, old));
  const problems = mod.problems.map((one) => ({ ...one, file: one.file && moved(one.file.slice(mod.folder.length)) }));
  return { ...mod, folder, file, files: { ...mod.files, [file]: mod.files[mod.file] }, problems };
}
