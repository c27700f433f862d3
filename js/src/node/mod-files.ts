// Reads one folder or zip on disk as mods, with all their files.
import { lstatSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { HitwireError } from "../index.js";
import { kindOfPath } from "../mods/layout.js";
import { MAX_MOD_MIB, MAX_ZIP_MIB, requireCount } from "../mods/limits.js";
import { isLitter, isZip } from "../mods/paths.js";
import type { Problem } from "../mods/problems.js";
import { type FileLike, type Mod, readMods } from "../mods.js";
import { decode } from "./decode.js";
import { fileError, isFolder, namesIn, readFile } from "./files.js";
import { leadsOutside, requireOwn } from "./links.js";

export interface Contents {
  /** Each one's `folder`, and so each message, starts with the name of the folder or the zip. */
  readonly mods: readonly Mod[];
  /** The links that were not followed. */
  readonly leftOut: readonly Problem[];
}

const LOCALE_FILE = /^locales\/[^/]+\.json$/i;

export const isZipFile = (path: string): boolean => isZip(path) && !isFolder(path);

/** A download can hold a link to any file on the machine, which must not end up in a zip or a message. */
function isSafeLink(folder: string, path: string): boolean {
  const file = join(folder, path);
  try {
    // `requireOwn` judges these, as a modder may link to a pack's checkout.
    return (
      statSync(file).isFile() && (kindOfPath(file.replaceAll("\\", "/")) !== undefined || !leadsOutside(file, folder))
    );
  } catch {
    return false;
  }
}

/** The paths within a folder that a mod could hold. A zip in it is an earlier `hitwire pack`'s. */
export function listFolder(folder: string): { files: string[]; links: string[] } {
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

/** `readMods` takes UTF-8, and here we can afford to tell other encodings. */
async function inUtf8(mod: Mod): Promise<Mod> {
  const recoded = Object.entries(mod.files)
    .filter(([path]) => path === mod.file || LOCALE_FILE.test(path))
    .map(([path, bytes]) => [path, Buffer.from(decode(bytes))] as const)
    .filter(([path, bytes]) => !bytes.equals(mod.files[path]));
  if (recoded.length === 0) return mod;
  const files = [...Object.entries(mod.files), ...recoded].map(([path, bytes]) => [mod.folder + path, bytes]);
  const [same] = await readMods(Object.fromEntries(files));
  return same;
}

/** `dir` is the mods folder that a link may not leave. */
async function modsOf(files: readonly (readonly [name: string, file: string])[], dir: string): Promise<Mod[]> {
  let failure: unknown;
  const listed = files.map(([name, file]): FileLike => {
    async function arrayBuffer(): Promise<ArrayBufferLike> {
      try {
        const bytes = await readFile(file, isZip(name) ? MAX_ZIP_MIB : MAX_MOD_MIB);
        const kind = kindOfPath(name);
        if (kind) requireOwn({ kind, file, text: decode(bytes) }, dir);
        return new Uint8Array(bytes).buffer;
      } catch (error) {
        // It names the file already, which `readMods` would do again.
        failure = error;
        throw error;
      }
    }
    return { name, size: sizeOf(file), arrayBuffer };
  });
  const mods = await readMods(listed).catch((error) => Promise.reject(failure ?? error));
  return Promise.all(mods.map(inUtf8));
}

function sizeOf(file: string): number {
  try {
    return statSync(file).size;
  } catch (cause) {
    throw fileError("read", file, cause);
  }
}

/** The mods of a zip, which must hold some, or of a folder. `dir` is the mods folder that it is in, if any. */
export async function readModFiles(path: string, dir: string = path): Promise<Contents> {
  // Or `readMods` would take the name for litter, or for a path of its own.
  const name = basename(resolve(path)).replace(/^\.|^$|[\\:]/g, "_");
  if (!isFolder(path)) return { mods: await modsOf([[name, path]], dir), leftOut: [] };
  const { files, links } = listFolder(path);
  const named = files.map((file) => [`${name}/${file}`, join(path, file)] as const);
  const message = "The link leads to a folder, out of the mod or nowhere, so it is left out; put a copy in its place.";
  return {
    mods: named.some(([file]) => kindOfPath(file)) ? await modsOf(named, dir) : [],
    leftOut: links.map((link) => ({ file: join(path, link), severity: "warning", message })),
  };
}
