import { requireCallback, requireKnownKeys } from "../values.js";
import { escaped } from "./escape.js";
import type { GameStats } from "./strict.js";

export interface ModsOptions {
  /** Hears of what the folder holds but does not load, in words for the player. By default, `console.warn`. */
  onWarning?: ((message: string) => void) | undefined;
}

export interface LoadOptions extends ModsOptions {
  /** The game's stats, which the config then holds. With them, a mod that names an undeclared one is refused by file. */
  stats?: GameStats;
}

/** `more` are the other keys that the options may have. */
export function warnerOf(options: ModsOptions = {}, ...more: string[]): (message: string) => void {
  // `folders.map(loadMods)` passes an index.
  if (typeof options === "number") return warnerOf();
  requireKnownKeys("options", options, ["onWarning", ...more]);
  requireCallback("options.onWarning", options.onWarning);
  return options.onWarning ?? ((message) => console.warn(escaped(message)));
}
