import { createWorldSync } from "../index.js";
import type { Mechanic } from "../mods.js";

/** The settings of a mod whose file is empty. */
export function defaultsOf(mod: Mechanic): object {
  const world = createWorldSync({ seed: 0, [mod]: {} });
  const settings = world.config[mod];
  world.dispose();
  return settings ?? {};
}
