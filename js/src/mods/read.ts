import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { isRecord, refuse } from "../encode.js";
import { HitwireError } from "../error.js";
import { unplayableAmong } from "./assets.js";
import { describeMod } from "./describe.js";
import { findMods } from "./layout.js";
import {
  MAX_MOD_MIB,
  MAX_MODS,
  MAX_ZIP_MIB,
  overLimit,
  requireCount,
  requirePackSize,
  requireSize,
  unreadable,
} from "./limits.js";
import { folderOf, isLitter, isZip, type Listed, requireInside } from "./paths.js";
import { isProfile } from "./profile.js";
import type { FileLike, Mod, ModSource } from "./types.js";
import { listZip } from "./unzip.js";

const A_SOURCE = "a zip as a Uint8Array or a Blob, a list of Files, or an object of files' contents by path";
const A_MOD = "a pack.json, blackflash_config.json, digivolution.cfg or forms.json";
const TEXT_FILE = /\.(json|cfg|txt)$/i;

/** A `Response` has the method too, but no size. */
const isFile = (value: unknown): value is FileLike =>
  typeof (value as FileLike | null)?.arrayBuffer === "function" && typeof (value as FileLike).size === "number";
const isBytes = (value: unknown): value is Uint8Array => ArrayBuffer.isView(value);

function listFile(file: FileLike): Listed {
  if (!isFile(file)) throw refuse("source", file, A_SOURCE);
  const path = file.webkitRelativePath || file.name || "";
  async function read(): Promise<Uint8Array> {
    try {
      return new Uint8Array(await file.arrayBuffer());
    } catch (cause) {
      throw unreadable(`${path || "The file"} cannot be read: ${(cause as Error).message}`, cause);
    }
  }
  return { path, size: file.size, read };
}

function listContents([path, contents]: [string, unknown]): Listed {
  if (typeof contents !== "string" && !isBytes(contents)) throw refuse(path, contents, "text or a Uint8Array");
  // A copy, as a mod must not change once it has been hashed.
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : new Uint8Array(contents);
  return { path, size: bytes.length, read: async () => bytes };
}

function hashOf(files: readonly (readonly [string, Uint8Array])[]): string {
  /*! Bundles @noble/hashes, Copyright (c) Paul Miller (MIT). See hitwire's dist/NOTICES.md. */
  const hash = sha256.create();
  for (const [path, bytes] of files) hash.update(new TextEncoder().encode(`${path}\0${bytes.length}\0`)).update(bytes);
  return bytesToHex(hash.digest());
}

const byPath = (a: Listed, b: Listed): number => Number(a.path > b.path) - Number(a.path < b.path);

const sizeOf = (files: readonly Listed[]): number => files.reduce((sum, { size }) => sum + size, 0);

/** A mod within the folder of another with its id is a backup or a build of that one. */
function withoutCopies(mods: readonly Mod[]): Promise<Mod[]> {
  const isCopy = (inner: Mod, outer: Mod) =>
    inner.id === outer.id && inner.folder !== outer.folder && inner.folder.startsWith(outer.folder);
  const why = "It is another copy of this mod, so it is left out; move it out of the mod's folder.";
  const kept = mods
    .filter((mod) => !mods.some((outer) => isCopy(mod, outer)))
    .map((mod) => {
      const copies = mods.filter((inner) => isCopy(inner, mod));
      const told = copies.map(({ folder, file }) => [folder.slice(mod.folder.length) + file, why]);
      return told.length > 0 ? describeMod({ ...mod, leftOut: { ...mod.leftOut, ...Object.fromEntries(told) } }) : mod;
    });
  return Promise.all(kept);
}

/** The mods among some files. `prefix` is the path of their zip. */
async function modsAmong(listed: readonly Listed[], prefix: string, subject: string): Promise<Mod[]> {
  const found = findMods([...listed].sort(byPath));
  if (found.length > MAX_MODS) throw overLimit(`${subject} holds over ${MAX_MODS} mods; split it.`);
  for (const { main, files } of found) requireSize(`The mod of ${prefix}${main.path}`, sizeOf(files), MAX_MOD_MIB);
  for (const { kind, main } of found) if (kind === "pack") requirePackSize(prefix + main.path, main.size);
  // Several mods can share a folder, and each reads it.
  const all = found.flatMap(({ files }) => files);
  requireCount(subject, all.length);
  requireSize(subject, sizeOf(all), MAX_ZIP_MIB);
  const mods: Mod[] = [];
  for (const { kind, main, files } of found) {
    const folder = folderOf(main.path);
    const contents: [string, Uint8Array][] = [];
    for (const { path, read } of [...files].sort(byPath)) contents.push([path.slice(folder.length), await read()]);
    const file = main.path.slice(folder.length);
    const hash = hashOf(contents);
    const stored = { kind, file, folder: prefix + folder, files: Object.fromEntries(contents), hash };
    mods.push(await describeMod({ ...stored, leftOut: await unplayableAmong(stored.files) }));
  }
  return withoutCopies(mods);
}

function noModIn(files: readonly Listed[], subject: string): HitwireError {
  const fix = files.some(({ path }) => isZip(path))
    ? "unpack it, and install the zips that are in it"
    : `a mod has ${A_MOD}`;
  return unreadable(`${subject} holds no mod; ${fix}.`);
}

/** Notes the files of switches and settings, for a caller that takes them. Returns whether there are any. */
function noteProfiles(files: readonly Listed[], profiles: Listed[] | undefined): boolean {
  const found = files.filter(isProfile);
  profiles?.push(...found);
  return profiles !== undefined && found.length > 0;
}

async function modsOfZip({ path, size, read }: Listed, profiles?: Listed[]): Promise<Mod[]> {
  const subject = path || "The file";
  requireSize(subject, size, MAX_ZIP_MIB);
  const files = await listZip(await read(), subject);
  const mods = await modsAmong(files, path && `${path}/`, subject);
  if (!noteProfiles(files, profiles) && mods.length === 0) throw noModIn(files, subject);
  return mods;
}

async function modsOfFiles(given: readonly Listed[], failures: HitwireError[], profiles?: Listed[]): Promise<Mod[]> {
  const [only] = given;
  // A download may have lost its ending.
  if (given.length === 1 && !TEXT_FILE.test(only.path)) return modsOfZip(only, profiles);
  const files = given
    .map((file) => ({ ...file, path: requireInside(file.path, "The source") }))
    .filter(({ path }) => !isLitter(path));
  requireCount("The source", files.length);
  const mods = await modsAmong(files, "", "The source");
  const folders = mods.map(({ folder }) => folder).filter(Boolean);
  const zips = files.filter(({ path }) => isZip(path) && !folders.some((folder) => path.startsWith(folder)));
  for (const zip of zips.sort(byPath)) {
    try {
      mods.push(...(await modsOfZip(zip, profiles)));
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      failures.push(error);
    }
  }
  noteProfiles(files, profiles);
  if (mods.length + failures.length + (profiles?.length ?? 0) === 0) throw noModIn([], "The source");
  return mods;
}

/**
 * The mods in a zip or among some files, at any depth. A mod with mistakes in it is returned too, for `resolveMods`
 * to skip. It rejects if there is no mod, if a zip is damaged, if a path leaves its folder, or past a limit.
 */
export async function readMods(source: ModSource): Promise<Mod[]> {
  const failures: HitwireError[] = [];
  const mods = await readEach(source, failures);
  if (failures.length > 0) throw failures[0];
  return mods;
}

/** The same, but that of several zips, each that cannot be read only adds to `failures`. */
export async function readEach(source: ModSource, failures: HitwireError[], profiles?: Listed[]): Promise<Mod[]> {
  if (isBytes(source)) return modsOfZip({ path: "", size: source.length, read: async () => source }, profiles);
  if (isFile(source)) return modsOfFiles([listFile(source)], failures, profiles);
  if (typeof source === "object" && source !== null && Symbol.iterator in source)
    return modsOfFiles(Array.from(source, listFile), failures, profiles);
  if (!isRecord(source)) throw refuse("source", source, A_SOURCE);
  return modsOfFiles(Object.entries(source).map(listContents), failures, profiles);
}
