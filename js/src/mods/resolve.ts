import { isRecord, refuse } from "../encode.js";
import { requireKnownKeys } from "../values.js";
import { assetsOfMechanic } from "./assets.js";
import { writeBundle } from "./bundle.js";
import { frozen, frozenCopy, frozenMap } from "./frozen.js";
import { type Game, openGame } from "./game.js";
import { type Loaded, load } from "./load.js";
import { defaultsOf } from "./schema.js";
import { applySettings, describeMisfit, type Misfit, mechanicOf } from "./settings.js";
import { translator } from "./translate.js";
import type { Mod, Resolved, ResolveOptions, Settings } from "./types.js";

export type Choices = Pick<ResolveOptions, "disabled" | "settings">;

/** A `Resolved`, with what a mod manager shows beside it. */
export interface Resolution extends Pick<Loaded, "verdicts" | "warnings"> {
  readonly resolved: Resolved;
  readonly misfits: readonly Misfit[];
  /** What a mod's settings are unless the player sets them. */
  defaults(mod: Mod): Settings;
}

export async function resolve(
  game: Game,
  mods: readonly Mod[],
  { disabled = [], settings = {} }: Choices,
): Promise<Resolution> {
  const found = await load(game, [...new Set(mods)], disabled);
  const mechanics = [...game.provided.keys()].filter(mechanicOf);
  const ids = new Set([...found.mods.map(({ id }) => id), ...mechanics]);
  // The game may tune a mod that it expects, and the player then goes over that.
  const tuned = await applySettings(game.judge, found, game.packParams, ids);
  const { config, accepted, misfits } = await applySettings(game.judge, tuned, settings, ids);

  const assets = frozenMap(
    found.mods.flatMap((mod) => [
      ...mod.assets,
      ...(mod.kind === "pack" ? [] : assetsOfMechanic(mod, accepted.config[mod.kind] ?? {})),
    ]),
  );
  const locales = new Map(found.mods.map(({ id, locales }) => [id, locales]));
  const unfit = [...tuned.misfits.filter(({ id }) => !game.provided.has(id)), ...misfits];
  const resolved: Resolved = Object.freeze({
    config: frozenCopy(config),
    loaded: Object.freeze(found.mods),
    skipped: frozen(mods.flatMap((mod) => found.verdicts.get(mod) ?? [])),
    warnings: frozen([...[...found.warnings.values()].flat(), ...unfit.map(describeMisfit)]),
    assets,
    catalog: frozen(accepted.catalog),
    translate: translator(locales),
    bundle: () => writeBundle(assets, locales, accepted.catalog),
  });
  function defaults({ id, kind, schema }: Mod): Settings {
    const { packParams, ...own } = tuned.accepted.config;
    return { ...defaultsOf(schema), ...(kind === "pack" ? packParams[id] : own[kind]) };
  }
  return { resolved, verdicts: found.verdicts, warnings: found.warnings, misfits, defaults };
}

export function requireMods(path: string, mods: unknown): void {
  if (!Array.isArray(mods) || !mods.every((mod) => isRecord(mod) && isRecord(mod.files) && mod.assets))
    throw refuse(path, mods, "a list of mods, as from await readMods()");
}

/** `more` are the other keys that the options may have. */
export function requireOptions(options: ResolveOptions, ...more: string[]): void {
  requireKnownKeys("options", options, ["createWorld", "config", "disabled", "settings", ...more]);
  const { disabled = [], settings = {} } = options;
  if (!Array.isArray(disabled)) throw refuse("options.disabled", disabled, "a list of mods' ids");
  if (!isRecord(settings)) throw refuse("options.settings", settings, "an object of settings by mod id");
}

/** Works out which mods load, and the config that they make. A bad mod is skipped; only the game's own mistakes reject. */
export async function resolveMods(mods: readonly Mod[], options: ResolveOptions): Promise<Resolved> {
  requireMods("mods", mods);
  requireOptions(options);
  return (await resolve(await openGame(options), mods, options)).resolved;
}
