import { HitwireError } from "../error.js";

export const MIB = 2 ** 20;
export const MAX_MOD_MIB = 64;
/** Of a zip, and of all that it unpacks to. */
export const MAX_ZIP_MIB = 256;
const MAX_FILES = 4096;
/** As many as a world has room for. */
export const MAX_MODS = 256;
export const MAX_PATH = 1024;

export const overLimit = (message: string): HitwireError =>
  new HitwireError({ code: "limit_exceeded", path: null, message });

export const unreadable = (message: string, cause?: unknown): HitwireError =>
  new HitwireError({ code: "invalid_input", path: null, message }, cause === undefined ? undefined : { cause });

/** For an `import()` that fails. */
export const notFetched =
  (what: string) =>
  (cause: unknown): never => {
    throw unreadable(
      `The game's code for ${what} cannot be loaded; check your connection, and reload the game.`,
      cause,
    );
  };

export function requireSize(subject: string, bytes: number, mostMib: number): void {
  if (bytes <= mostMib * MIB) return;
  const fix = "leave out or shrink its largest files";
  throw overLimit(`${subject} holds ${Math.ceil(bytes / MIB)} MiB, but the limit is ${mostMib} MiB; ${fix}.`);
}

/** Every save and every change of mods pays for a pack's text. A library opens a larger one that it has stored. */
export function requirePackSize(path: string, bytes: number): void {
  if (bytes <= MIB) return;
  throw overLimit(`${path} has ${Math.ceil(bytes / 1024)} KiB, but the limit is 1 MiB; shorten it, or split the mod.`);
}

export function requireCount(subject: string, files: number): void {
  if (files > MAX_FILES) throw overLimit(`${subject} has over 4,096 files; leave out those that no mod needs.`);
}
