import { requireCallback, requireKnownKeys } from "../harness/values.js";
import { escaped } from "./escape.js";

export interface ModsOptions {
  /** Hears of what the folder holds but does not load, in words for the player. By default, `console.warn`. */
  onWarning?: ((message: string) => void) | undefined;
}

export function warnerOf(options: ModsOptions = {}): (message: string) => void {
  // `folders.map(loadMods)` passes an index.
  if (typeof options === "number") return warnerOf();
  requireKnownKeys("options", options, ["onWarning"]);
  requireCallback("options.onWarning", options.onWarning);
  return options.onWarning ?? ((message) => console.warn(escaped(message)));
}
