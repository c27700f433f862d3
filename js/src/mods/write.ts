import { type Zippable, zipSync } from "fflate/browser";
import { isRecord, refuse } from "../encode.js";
import { requireInside } from "./paths.js";
import type { Mod } from "./types.js";

/** A mechanic's settings file may be known only by its folder. */
const FOLDERS = { pack: "", blackFlash: "BlackFlash/", digivolution: "Digivolution/", shapeChanger: "ShapeChanger/" };
/** Pictures and most sounds are compressed already. */
const COMPRESSED = /\.(png|webp|jpe?g|jfif|og[gax]|opus|mp3)$/i;

type Files = (readonly [path: string, bytes: Uint8Array])[];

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

export function zipOf(files: Files): Uint8Array {
  /*! Bundles fflate, Copyright (c) Arjun Barrett (MIT). See hitwire's dist/NOTICES.md. */
  const contents = files.map(([path, bytes]) => [path, [bytes, { level: COMPRESSED.test(path) ? 0 : 6 }]]);
  // A zip keeps local times, so this date is the same bytes in every time zone.
  return zipSync(Object.fromEntries(contents) as Zippable, { mtime: new Date(2000, 0, 1, 12) });
}
