// The mods folder, which one process reads and watches for all its rooms.
import type { Config } from "hitwire";
import type { Resolved } from "hitwire/mods";
import { openMods } from "hitwire/node";

export interface Edition {
  /** The rules, for a world. */
  readonly config: Config;
  /** The pictures, sounds and translations, for its clients. */
  readonly bundle: Uint8Array;
}

export interface LiveMods {
  current: Edition;
  /** Each hears of every change. */
  readonly listeners: Set<(edition: Edition) => void>;
}

function publish(mods: Resolved): Edition {
  for (const { message } of mods.skipped) console.warn(`Skipped: ${message}`);
  for (const warning of mods.warnings) console.warn(warning);
  console.log(`Mods: ${mods.loaded.map(({ id }) => id).join(", ") || "none"}`);
  return { config: mods.config, bundle: mods.bundle() };
}

export async function hostMods(dir: string): Promise<LiveMods> {
  const opened = await openMods(dir);
  const live: LiveMods = { current: publish(opened), listeners: new Set() };
  opened.watch({
    onChange(mods) {
      live.current = publish(mods);
      for (const listener of live.listeners) listener(live.current);
    },
  });
  return live;
}
