// Reading a mod's files.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Mod } from "hitwire/mods";

export const isPicture = (path: string): boolean => /\.(png|webp|jpe?g)$/i.test(path);
export const isSound = (path: string): boolean => /\.(ogg|mp3|wav)$/i.test(path);
export const isJson = (path: string): boolean => /\.json$/i.test(path);

export const assetOf = (mod: Mod, path: string) => mod.assets.get(`mod:${mod.id}/${path}`);

/** As the library reads it: UTF-8, unless a byte-order mark says otherwise. */
export const textIn = (mod: Mod, path: string): string => legacyHookDecode(mod.files[path] ?? new Uint8Array());
