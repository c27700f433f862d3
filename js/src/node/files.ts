// The file system, with errors that name the file.
import { constants, lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { mkdir, open, rename, rm, stat, writeFile } from "node:fs/promises";
import { HitwireError } from "../index.js";
import { type Problem, readText } from "../mods.js";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "it does not exist",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EISDIR: "it is a folder, not a file",
  ENOTDIR: "a file is where a folder should be",
  EEXIST: "a file is where a folder should be",
  ELOOP: "its link leads back to itself",
  EROFS: "the disk is read-only",
};

/** A pipe that the shell hands over, as for `hitwire run <(…)`. */
const SHELL_PIPE = /^\/(dev\/stdin|(dev|proc\/self)\/fd\/\d+)$/;

export const isShellPipe = (path: string): boolean => SHELL_PIPE.test(path);

export function fileError(action: "read" | "create", path: string, cause: unknown): HitwireError {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  const said = `Cannot ${action} ${path}: ${REASONS[code] ?? message}.`;
  return new HitwireError({ code: "invalid_config", path: null, message: said }, { cause });
}

/** Sorted, and without the hidden files that editors and file managers leave. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith("."))
      .sort();
  } catch (cause) {
    throw fileError("read", folder, cause);
  }
}

/** Follows links. A path that does not exist is no folder. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch (cause) {
    throw fileError("read", path, cause);
  }
}

export function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch (cause) {
    throw fileError("read", path, cause);
  }
}

function requireFile(stats: Stats): void {
  if (stats.isDirectory()) throw new Error(REASONS.EISDIR);
  if (!stats.isFile()) throw new Error("it is a pipe, a socket or a device; put a plain file in its place");
}

/** `null` if there are more than `most`. */
async function readBytes(path: string, most: number): Promise<Buffer | null> {
  const isPipe = isShellPipe(path);
  if (!isPipe) {
    // Asked first, as merely opening a pipe or a device can wait for ever.
    const stats = await stat(path);
    requireFile(stats);
    if (stats.size > most) return null;
  }
  const file = await open(path, constants.O_RDONLY | (isPipe ? 0 : (constants.O_NONBLOCK ?? 0)));
  // A file can hold more than its size says, or grow meanwhile.
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of file.createReadStream()) {
    length += chunk.length;
    if (length > most) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readFile(path: string, maxMib: number): Promise<Buffer> {
  const bytes = await readBytes(path, maxMib * 2 ** 20).catch((cause) => {
    throw fileError("read", path, cause);
  });
  if (bytes) return bytes;
  const message = `Cannot read ${path}: it is over ${maxMib} MiB; shorten it, or remove it.`;
  throw new HitwireError({ code: "limit_exceeded", path: null, message });
}

export interface TextFile {
  readonly file: string;
  readonly text: string;
  /** Where it did not decode. */
  readonly problems: readonly Problem[];
}

export async function readTextFile(file: string, maxMib: number): Promise<TextFile> {
  return { file, ...readText(await readFile(file, maxMib), file) };
}

export async function createFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true });
  } catch (cause) {
    throw fileError("create", path, cause);
  }
}

/** Writes a file unless one is there, even one that appeared a moment ago. Tells whether it did. */
export async function createFile(path: string, contents: string | Uint8Array): Promise<boolean> {
  try {
    await writeFile(path, contents, { flag: "wx" });
    return true;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw fileError("create", path, cause);
  }
}

/** Writes a file whole or not at all, so that a full disk spoils no earlier one. */
export async function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, bytes);
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    throw fileError("create", path, cause);
  }
}
