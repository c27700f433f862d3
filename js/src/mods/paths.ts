// Paths within a zip or a folder, as any system writes them.
import { brief } from "../values.js";
import { MAX_PATH, overLimit, unreadable } from "./limits.js";

/** A file that has been listed, and is read only if a mod holds it. */
export interface Listed {
  readonly path: string;
  readonly size: number;
  read(): Promise<Uint8Array>;
}

/** What file managers, editors and version control leave behind, and the one name that fflate cannot write. */
const LITTER = /(^|\/)(\.|(__MACOSX|node_modules)\/|(Thumbs\.db|desktop\.ini|__proto__)$)/i;

export const isLitter = (path: string): boolean => LITTER.test(path);
export const isZip = (path: string): boolean => /\.zip$/i.test(path);

/** With forward slashes and composed accents; or `undefined` if it leads out of its folder. */
export function tidyPath(path: string): string | undefined {
  const steps = path.normalize().split(/[\\/]/);
  if (/^([\\/]|[a-z]:)/i.test(path) || steps.includes("..")) return undefined;
  return steps.filter((step) => step !== "" && step !== ".").join("/");
}

export function requireInside(path: string, subject: string): string {
  if (path.length > MAX_PATH)
    throw overLimit(`${subject} has the path ${brief(path)}, which is over 1,024 characters long; shorten it.`);
  const tidy = tidyPath(path);
  if (tidy !== undefined) return tidy;
  throw unreadable(`${subject} has the path ${brief(path)}, which leaves the mod; zip the mod's own folder again.`);
}

/** Up to and including the last slash. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
export const nameOf = (path: string): string => path.replace(/\/$/, "").replace(/^.*\//s, "");
export const withoutEnding = (name: string): string => name.replace(/\.[^./]*$/, "");
