// A download can hold a link to any file on the machine, and errors and warnings quote what they read.
import { realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { createWorldSync, HitwireError } from "../index.js";
import { MECHANICS } from "../mods/layout.js";
import type { Mod } from "../mods.js";
import { defaultsOf } from "./defaults.js";
import { fileError } from "./files.js";

/** A file's text, and what it is meant as. */
export interface Source {
  readonly kind: Mod["kind"] | "config";
  readonly file: string;
  readonly text: string;
}

export function leadsOutside(file: string, dir: string): boolean {
  try {
    const way = relative(realpathSync(dir), realpathSync(file));
    return way.split(sep)[0] === ".." || isAbsolute(way);
  } catch (cause) {
    throw fileError("read", file, cause);
  }
}

export function linkError(file: string, dir: string, wanted: string): HitwireError {
  const message = `Cannot read ${file}: it links to a file outside ${dir} that is not ${wanted}; remove the link.`;
  return new HitwireError({ code: "invalid_config", path: null, message });
}

/** It may be broken, so its keys are looked for rather than parsed. */
function hasOwnKeys({ kind, text }: Source): boolean {
  if (kind === "pack") return /"format"\s*:\s*"?\d/i.test(text) && /"id"\s*:/i.test(text);
  const keys = kind === "config" ? ["packs", ...MECHANICS] : Object.keys(defaultsOf(kind));
  // Any program's settings may have "enabled".
  return new RegExp(`\\b(${keys.filter((key) => key !== "enabled").join("|")})"?\\s*[:=]`, "i").test(text);
}

function loadsCleanly({ kind, text }: Source): boolean {
  try {
    const world = createWorldSync(kind === "config" ? text : kind === "pack" ? { packs: [text] } : { [kind]: text });
    const { warnings } = world;
    world.dispose();
    return warnings.length === 0;
  } catch (error) {
    if (error instanceof HitwireError && error.code !== "wasm_unavailable") return false;
    throw error;
  }
}

/** Refuses a file from outside `dir` unless it is what its name says, as when a modder links to a pack's checkout. */
export function requireOwn(source: Source, dir: string): void {
  if (leadsOutside(source.file, dir) && !hasOwnKeys(source) && !loadsCleanly(source))
    throw linkError(source.file, dir, source.kind === "pack" ? "a pack" : "a mod's settings");
}
