// The file system, with errors that name the file.
import { readdirSync, statSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { HitwireError } from "../index.js";
import { decode } from "./decode.js";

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

function fileError(action: "read" | "create", path: string, cause: unknown): HitwireError {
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

export async function readText(path: string): Promise<string> {
  try {
    return decode(await readFile(path));
  } catch (cause) {
    throw fileError("read", path, cause);
  }
}

export async function createFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true });
  } catch (cause) {
    throw fileError("create", path, cause);
  }
}

/** Writes a file unless one is there, even one that appeared a moment ago. Tells whether it did. */
export async function createFile(path: string, text: string): Promise<boolean> {
  try {
    await writeFile(path, text, { flag: "wx" });
    return true;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw fileError("create", path, cause);
  }
}
