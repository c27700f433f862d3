// Puts mods into a config, under what the game has declared.
import type { Config } from "../types.js";
import type { Game } from "./game.js";
import { Field } from "./manifest.js";
import { outlineOf } from "./outline.js";
import type { Mechanic, Mod, Settings } from "./types.js";

/** What each mod puts into a config: a pack's text, or a mechanic's settings. */
export type Values = ReadonlyMap<Mod, string | Settings>;

export const packsAmong = (mods: readonly Mod[]): Mod[] => mods.filter(({ kind }) => kind === "pack");

/** What a settings file names goes over the game's settings, and the rest of those stay. So do the game's shapes. */
export function overGame(game: Game, kind: Mechanic, text: string, read: Settings): Settings {
  const own: Settings | undefined = game.resolved[kind];
  if (!own) return read;
  const json = Field.parse(text).entries.map(([key]) => key);
  const cfg = text.match(/^[^\S\r\n]*\w+(?=[^\S\r\n]*=)/gm) ?? [];
  const named = new Set([...json, ...cfg].map((key) => key.trim().toLowerCase()));
  const settings = {
    ...own,
    ...Object.fromEntries(Object.entries(read).filter(([key]) => named.has(key.toLowerCase()))),
  };
  return kind === "shapeChanger"
    ? { ...settings, forms: { ...(read.forms as object), ...(own.forms as object) } }
    : settings;
}

/** Of two packs that declare a stat, the first by id wins. So a stat of the game's pack that a mod declares is made the game's. */
function statsOf({ given, resolved }: Game, mods: readonly Mod[]): Pick<Config, "stats"> {
  const declared = [...resolved.packs]
    .sort((a, b) => (a.id < b.id ? 1 : -1))
    .flatMap(({ stats }) => Object.entries(stats ?? {}));
  if (declared.length === 0) return {};
  const ofMods = new Set(mods.flatMap((mod) => outlineOf(mod).stats));
  const contested = declared.filter(([name]) => ofMods.has(name));
  return contested.length > 0 ? { stats: { ...Object.fromEntries(contested), ...given.stats } } : {};
}

/** The game's packs come first, and then those of `mods`, in their order. */
export function declare(game: Game, mods: readonly Mod[], values: Values): Config {
  const packs = packsAmong(mods).map((mod) => values.get(mod) as string);
  const mechanics = mods.filter(({ kind }) => kind !== "pack").map((mod) => [mod.kind, values.get(mod)]);
  return {
    ...game.given,
    ...Object.fromEntries(mechanics),
    ...statsOf(game, mods),
    packs: [...(game.given.packs ?? []), ...packs],
  };
}
