// Tells a modder of a mod that would do nothing.
import { createWorldSync } from "../index.js";
import { idleAmong } from "../mods/idle.js";
import { warning } from "../mods/problems.js";
import type { Mod, Problem } from "../mods.js";
import type { Checked } from "../node/strict.js";

const FIX = 'Give one of its effects an "offer" or an "attach", unless its game hands them out by name.';

/** With no description, only a mod whose effects nothing hands out is known to be idle. */
export function idleWarnings({ config, loaded, content }: Checked, mods: readonly Mod[]): Problem[] {
  const world = createWorldSync();
  const verdict = world.check(config);
  world.dispose();
  return idleAmong(loaded, content, verdict).flatMap(([id, reason]) => {
    const mod = mods.find((one) => one.id === id && loaded.includes(one));
    if (!mod || !(config.game || verdict.catalog.some(({ effect }) => effect.startsWith(`${id}:`)))) return [];
    const fix = verdict.idle[id].sort === "effect" ? ` ${FIX}` : "";
    const cause = config.game ? `It does nothing in this game. ${reason}` : "Nothing hands out its effects.";
    return warning("idle", cause + fix, { mod: id, file: mod.folder + mod.file });
  });
}
