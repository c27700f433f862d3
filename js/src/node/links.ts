// A download can hold a link to any file on the machine, and errors and warnings quote what they read.
import { realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { HitwireError } from "../index.js";
import { MECHANICS } from "../mods/layout.js";
import type { Source } from "../mods/problems.js";
import { defaultsOf } from "./default-files.js";
import { fileError } from "./files.js";
import { judge } from "./sources.js";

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

/** Refuses a file from outside `dir` unless it is what its name says, as when a modder links to a pack's checkout. */
export function requireOwn(source: Source, dir: string): void {
  if (!leadsOutside(source.file, dir) || hasOwnKeys(source)) return;
  const verdict = judge([source]);
  if (verdict instanceof HitwireError || verdict.warnings.length > 0)
    throw linkError(source.file, dir, source.kind === "pack" ? "a pack" : "a mod's settings");
}
