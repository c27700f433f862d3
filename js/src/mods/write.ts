import { isRecord, refuse } from "../encode.js";
import { type Files, zipOf } from "../zip-writer.js";
import { requireInside } from "./paths.js";
import type { Mod } from "./types.js";

/** A mechanic's settings file may be known only by its folder. */
const FOLDERS = { pack: "", blackFlash: "BlackFlash/", digivolution: "Digivolution/", shapeChanger: "ShapeChanger/" };

export function filesOf({ kind, files }: Mod, folder: string): Files {
  return Object.keys(files)
    .sort()
    .map((path) => [folder + FOLDERS[kind] + requireInside(path, "The mod"), files[path]]);
}

/** A zip of a mod's files, the same bytes each time. */
export function writeMod(mod: Mod): Uint8Array {
  if (!isRecord(mod?.files)) throw refuse("mod", mod, "a mod, as from await readMods()");
  return zipOf(filesOf(mod, ""));
}
