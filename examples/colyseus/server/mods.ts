// The mods folder, which one process reads and watches for all its rooms.
import { createHash } from "node:crypto";
import type { Config } from "hitwire";
import type { Resolved } from "hitwire/mods";
import { openMods } from "hitwire/node";

export interface Edition {
  /** The rules, for a world. */
  readonly config: Config;
  /** The pictures, sounds and translations, for its clients. */
  readonly bundle: Uint8Array;
  /** Names the bundle in its URL. */
  readonly hash: string;
}

export interface LiveMods {
  current: Edition;
  /** By hash. Each lasts while a room still has its edition. */
  readonly bundles: Map<string, WeakRef<Uint8Array>>;
  /** Each hears of every change. */
  readonly listeners: Set<(edition: Edition) => void>;
}

function publish(mods: Resolved, bundles: LiveMods["bundles"]): Edition {
  for (const { message } of mods.skipped) console.warn(`Skipped: ${message}`);
  for (const warning of mods.warnings) console.warn(warning);
  console.log(`Mods: ${mods.loaded.map(({ id }) => id).join(", ") || "none"}`);
  const bytes = mods.bundle();
  const hash = createHash("sha256").update(bytes).digest("hex");
  const bundle = bundles.get(hash)?.deref() ?? bytes;
  bundles.set(hash, new WeakRef(bundle));
  return { config: mods.config, bundle, hash };
}

export async function hostMods(dir: string): Promise<LiveMods> {
  const opened = await openMods(dir);
  const bundles: LiveMods["bundles"] = new Map();
  const live: LiveMods = { current: publish(opened, bundles), bundles, listeners: new Set() };
  opened.watch({
    onChange(mods) {
      live.current = publish(mods, bundles);
      for (const listener of live.listeners) listener(live.current);
    },
  });
  return live;
}
