// A file of its own, so that a bundler can leave it out of a game until a player exports their mods.
import { type Zippable, zipSync } from "fflate/browser";

/** Pictures and most sounds are compressed already. */
const COMPRESSED = /\.(png|webp|jpe?g|jfif|og[gax]|opus|mp3)$/i;

export type Files = (readonly [path: string, bytes: Uint8Array])[];

export function zipOf(files: Files): Uint8Array {
  /*! Bundles fflate, Copyright (c) Arjun Barrett (MIT). See hitwire's dist/NOTICES.md. */
  const contents = files.map(([path, bytes]) => [path, [bytes, { level: COMPRESSED.test(path) ? 0 : 6 }]]);
  // A zip keeps local times, so this date is the same bytes in every time zone.
  return zipSync(Object.fromEntries(contents) as Zippable, { mtime: new Date(2000, 0, 1, 12) });
}
