// Lays settings over a config that loads, and leaves out those that the core refuses.
import { isRecord } from "../encode.js";
import { HitwireError } from "../error.js";
import type { Config } from "../types.js";
import { brief } from "../values.js";
import { idOfMechanic } from "./describe.js";
import type { Accepted, Judge } from "./game.js";
import { MECHANICS } from "./layout.js";
import type { Settings } from "./types.js";

/** A config, with what the core makes of it. */
export interface Trial {
  readonly config: Config;
  readonly accepted: Accepted;
}

/** A setting that was left out. Without a `key`, all of a mod's were. */
export interface Misfit {
  readonly id: string;
  readonly key?: string;
  /** The rest of a sentence about it. */
  readonly reason: string;
}

export const mechanicOf = (id: string) => MECHANICS.find((mechanic) => idOfMechanic(mechanic) === id);

export function describeMisfit({ id, key, reason }: Misfit): string {
  return key === undefined ? `The settings of "${id}" ${reason}` : `The setting ${key} of "${id}" ${reason}`;
}

function withSettings(config: Config, { config: resolved }: Accepted, id: string, values: Settings): Config {
  const mechanic = mechanicOf(id);
  if (mechanic) return { ...config, [mechanic]: { ...resolved[mechanic], ...values } };
  const earlier = Object.hasOwn(resolved.packParams, id) ? resolved.packParams[id] : {};
  return { ...config, packParams: { ...config.packParams, [id]: { ...earlier, ...values } as Record<string, number> } };
}

/** `loaded` are the ids that can have settings. */
export async function applySettings(
  judge: Judge,
  start: Trial,
  settings: Readonly<Record<string, Settings>>,
  loaded: ReadonlySet<string>,
): Promise<Trial & { readonly misfits: readonly Misfit[] }> {
  let best = start;
  const misfits: Misfit[] = [];
  /** Keeps these, or says why not. */
  async function attempt(changes: readonly (readonly [string, Settings])[]): Promise<HitwireError | undefined> {
    const config = changes.reduce(
      (config, [id, values]) => withSettings(config, best.accepted, id, values),
      best.config,
    );
    const accepted = await judge(config);
    if (accepted instanceof HitwireError) return accepted;
    best = { config, accepted };
    return undefined;
  }
  const changes = Object.entries(settings).filter(([id, values]) => {
    if (!isRecord(values)) misfits.push({ id, reason: `are ${brief(values)}, but must be an object.` });
    else if (Object.keys(values).length === 0) return false;
    else if (!loaded.has(id)) misfits.push({ id, reason: "are not used, as that mod is not loaded." });
    return isRecord(values) && loaded.has(id);
  });
  // Each attempt compiles every pack, so they are tried together first.
  if (changes.length === 0 || !(await attempt(changes))) return { ...best, misfits };
  for (const [id, values] of changes) {
    if (!(await attempt([[id, values]]))) continue;
    for (const [key, value] of Object.entries(values)) {
      const error = await attempt([[id, { [key]: value }]]);
      if (error) misfits.push({ id, key, reason: error.origin?.reason ?? `is refused: ${error.message}` });
    }
  }
  return { ...best, misfits };
}
