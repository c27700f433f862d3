// Reading a mod's files.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Mod } from "hitwire/mods";
import { asWritten, PACK } from "../schema.ts";
import { pretty, same } from "../text.ts";
import type { Workshop } from "../workshop.ts";

export const isPicture = (path: string): boolean => /\.(png|webp|jpe?g)$/i.test(path);
export const isJson = (path: string): boolean => /\.json$/i.test(path);

export const assetOf = (mod: Mod, path: string) => mod.assets.get(`mod:${mod.id}/${path}`);

/** As the library reads it: UTF-8, unless a byte-order mark says otherwise. */
export const textIn = (mod: Mod, path: string): string => legacyHookDecode(mod.files[path] ?? new Uint8Array());

/** The packs that are in force, each as its author wrote it unless the fight runs an earlier version. */
export function packTexts({ config, composed, packs }: Workshop): string[] {
  return config.packs.map((pack) => {
    const mod = packs.find(({ id }) => id === pack.id);
    const isLatest = composed.config.packs.some((latest) => same(latest, pack));
    return mod && isLatest ? textIn(mod, mod.file) : `${pretty(asWritten(pack, PACK))}\n`;
  });
}
