import { isRecord, refuse } from "../encode.js";
import type { Config, Verdict } from "../types.js";
import { requireKnownKeys } from "../values.js";
import { assetsOfMechanic } from "./assets.js";
import { writeBundle } from "./bundle.js";
import { packsAmong } from "./declare.js";
import { frozen, frozenMap } from "./frozen.js";
import { type Game, openGame } from "./game.js";
import { idleAmong } from "./idle.js";
import { mechanicOf } from "./layout.js";
import { outlineOf } from "./outline.js";
import { load } from "./pipeline.js";
import { describe, mainFaults } from "./problems.js";
import { defaultsOf } from "./schema.js";
import { applySettings } from "./settings.js";
import { accessTo } from "./tables/access.js";
import { describeGame } from "./tables/describe.js";
import { hashOfContent, unpatched } from "./tables/stage.js";
import { translator } from "./translate.js";
import type { Mod, Problem, Resolved, ResolveOptions, Settings, Skipped } from "./types.js";

export type Choices = Pick<ResolveOptions, "disabled" | "settings">;

/** A `Resolved`, with what a mod manager shows beside it. */
export interface Resolution {
  readonly resolved: Resolved;
  readonly skipped: ReadonlyMap<Mod, Skipped>;
  readonly problems: ReadonlyMap<Mod, readonly Problem[]>;
  /** Those of the player's settings. */
  readonly misfits: readonly Problem[];
  /** What a mod's settings are unless the player sets them. */
  defaults(mod: Mod): Settings;
  /** The settings in force for an id, less the params that are at their defaults. Nothing, if it does not load. */
  inForce(mod: Mod): Settings | undefined;
}

function skippedOf({ id, name }: Mod, reason: Skipped["reason"], problems: readonly Problem[]): Skipped {
  if (reason === "disabled") return { id, reason, message: `${name} is off.` };
  const { told, more } = mainFaults(problems);
  return { id, reason, message: [...told.map(describe), ...(more > 0 ? [`There are ${more} more.`] : [])].join("\n") };
}

/** The packs that are installed but not loaded, so that a game that gives their effects does not throw. */
function dormantOf({ given }: Game, mods: readonly Mod[], loaded: readonly string[]): Pick<Config, "dormant"> {
  const ids = new Set([...(given.dormant ?? []), ...packsAmong(mods).map(({ id }) => id)]);
  const dormant = [...ids].filter((id) => !loaded.includes(id)).sort();
  return dormant.length > 0 || given.dormant ? { dormant } : {};
}

export function resolve(game: Game, mods: readonly Mod[], { disabled = [], settings = {} }: Choices): Resolution {
  const found = load(game, [...new Set(mods)], disabled);
  const packs = [...game.resolved.packs, ...packsAmong(found.mods)].map(({ id }) => id);
  const ids = new Set([...found.mods.map(({ id }) => id), ...[...game.provided.keys()].filter(mechanicOf)]);
  // The game may tune a mod that it expects, and the player then goes over that.
  const tuned = applySettings(game, found, unpatched(game.modParams, found.patched), packs, ids);
  const { config, verdict, misfits } = applySettings(game, tuned, settings, packs, ids);

  const assets = frozenMap(
    found.mods.flatMap((mod) => [
      ...mod.assets,
      ...(mod.kind === "pack" ? [] : assetsOfMechanic(mod, verdict.config?.[mod.kind] ?? {})),
    ]),
  );
  const locales = new Map(found.mods.map(({ id, locales }) => [id, locales]));
  const names = frozenMap(found.mods.map(({ id, name }) => [id, name]));
  const problemsOf = (mod: Mod) => found.problems.get(mod) ?? [];
  const skipped = new Map([...found.skips].map(([mod, { reason }]) => [mod, skippedOf(mod, reason, problemsOf(mod))]));
  const ofSettings = [...tuned.misfits, ...misfits];
  const on = [...found.problems.keys()].filter((mod) => skipped.get(mod)?.reason !== "disabled");
  const { content, granted, tables } = found.patched;
  const carried = { content: frozen(content), contentHash: hashOfContent(content) };
  const translate = translator(locales);
  const resolved: Resolved = Object.freeze({
    config: frozen({ ...config, ...dormantOf(game, mods, packs) }),
    loaded: Object.freeze(found.mods),
    skipped: frozen(mods.flatMap((mod) => skipped.get(mod) ?? [])),
    warnings: frozen([...found.mods.flatMap(problemsOf), ...ofSettings].map(describe)),
    problems: frozen([...on.flatMap(problemsOf), ...ofSettings]),
    idle: frozenMap(config.game ? idleAmong(found.mods, content, verdict) : []),
    assets,
    names,
    catalog: frozen(verdict.catalog),
    translate,
    ...carried,
    ...accessTo(tables, assets, translate),
    describe: () => describeGame(game),
    bundle: () => writeBundle(assets, names, locales, verdict.catalog, { ...carried, granted: [...granted] }),
  });
  const settingsIn = ({ config }: Verdict, { id, kind }: Mod): Settings | undefined =>
    ids.has(id) ? { ...(kind === "pack" ? config?.packParams[id] : config?.[kind]) } : undefined;
  const defaults = (mod: Mod): Settings => ({
    ...defaultsOf(mod.schema),
    ...(settingsIn(tuned.verdict, mod) ?? settingsOnceOn(game, mod)),
  });
  return { resolved, skipped, problems: found.problems, misfits, defaults, inForce: (mod) => settingsIn(verdict, mod) };
}

/** What the game, or the mod's own file, will set when a mod that does not load now does. */
function settingsOnceOn({ modParams, world }: Game, mod: Mod): Settings | undefined {
  if (mod.kind === "pack") return Object.hasOwn(modParams, mod.id) ? modParams[mod.id] : undefined;
  if (mod.errors.length > 0) return undefined;
  return world.check({ [mod.kind]: outlineOf(mod).text }).config?.[mod.kind];
}

export function requireMods(path: string, mods: unknown): void {
  if (!Array.isArray(mods) || !mods.every((mod) => isRecord(mod) && isRecord(mod.files) && mod.assets))
    throw refuse(path, mods, "a list of mods, as from await readMods()");
}

/** `more` are the other keys that the options may have. */
export function requireOptions(options: ResolveOptions, ...more: string[]): void {
  requireKnownKeys("options", options, ["createWorld", "config", "tables", "disabled", "settings", ...more]);
  const { disabled = [], settings = {} } = options;
  if (!Array.isArray(disabled)) throw refuse("options.disabled", disabled, "a list of mods' ids");
  if (!isRecord(settings)) throw refuse("options.settings", settings, "an object of settings by mod id");
}

/** Works out which mods load, and the config that they make. A bad mod is skipped; only the game's own mistakes reject. */
export async function resolveMods(mods: readonly Mod[], options: ResolveOptions): Promise<Resolved> {
  requireMods("mods", mods);
  requireOptions(options);
  const game = await openGame(options);
  try {
    return resolve(game, mods, options).resolved;
  } finally {
    game.world.dispose();
  }
}
