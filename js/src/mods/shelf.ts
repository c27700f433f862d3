// What a library holds at one moment, and whether a change to that may be stored.
import { HitwireError } from "../error.js";
import { emptyMod } from "./describe.js";
import { frozen, frozenCopy } from "./frozen.js";
import type { Game } from "./game.js";
import { MECHANICS } from "./layout.js";
import { describe, isWarning } from "./problems.js";
import { type Resolution, resolve } from "./resolve.js";
import { type Change, changed, type Stored } from "./storage.js";
import type { LibraryOptions, Mod, ModEntry, Settings, SettingsSchema } from "./types.js";

export interface Shelf extends Resolution {
  readonly stored: Stored;
  readonly mods: readonly Mod[];
  readonly entries: readonly ModEntry[];
  with(change: Change): Shelf;
  /** The same with these mods on, as the core checks only those. */
  turnedOn(ids: readonly string[]): Shelf;
}

/** The rows for the mechanics that the game turns on, so that they too have settings. */
function mechanicsOf(game: Game): Mod[] {
  return MECHANICS.filter((kind) => game.resolved[kind]).map(emptyMod);
}

/** The game's `disabled` and `settings` hold until the player chooses otherwise. */
export function shelfOf(game: Game, options: LibraryOptions, stored: Stored): Shelf {
  const { bundled = [], disabled = [], settings: presets = {} } = options;
  const installed = [...stored.mods.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  // An installed mod goes before a bundled one of the same version.
  const mods = [...installed, ...bundled];
  const isOn = (id: string) => stored.choices.get(id)?.enabled ?? !disabled.includes(id);
  const mechanics = mechanicsOf(game);
  const chosen = [...mechanics, ...mods].flatMap(({ id }) => {
    const settings = stored.choices.get(id)?.settings;
    return settings ? [[id, settings] as const] : [];
  });
  const settings = new Map([...Object.entries(presets), ...chosen]);
  const resolution = resolve(game, mods, {
    disabled: mods.map(({ id }) => id).filter((id) => !isOn(id)),
    settings: Object.fromEntries(settings),
  });
  const entry = (source: ModEntry["source"]) => (mod: Mod) => {
    const misfits = resolution.misfits.filter((misfit) => misfit.mod === mod.id && misfit.param !== undefined);
    const problems = [...(resolution.problems.get(mod) ?? []), ...misfits];
    const [own, defaults] = [frozenCopy(settings.get(mod.id) ?? {}), resolution.defaults(mod)];
    return {
      mod,
      source,
      enabled: source === "game" || isOn(mod.id),
      skipped: resolution.skipped.get(mod) ?? null,
      idle: (resolution.resolved.loaded.includes(mod) && resolution.resolved.idle.get(mod.id)) || null,
      settings: own,
      defaults,
      values: { ...defaults, ...(resolution.inForce(mod) ?? fitting(own, mod.schema)) },
      problems,
      warnings: problems.filter(isWarning).map(describe),
    };
  };
  const entries = [
    ...mechanics.map(entry("game")),
    ...bundled.map(entry("bundled")),
    ...installed.map(entry("installed")),
  ];
  const shelf: Shelf = {
    ...resolution,
    stored,
    mods: frozen(mods),
    entries: frozen(entries),
    with: (change) => shelfOf(game, options, changed(stored, change)),
    turnedOn(ids) {
      const off = ids.filter((id) => !isOn(id));
      return off.length > 0 ? shelf.with({ choose: off.map((id) => [id, { enabled: true }]) }) : shelf;
    },
  };
  return shelf;
}

/** The settings that are within their bounds. The core judges only those of a mod that loads. */
function fitting(settings: Settings, { properties }: SettingsSchema): Settings {
  const isWithin = ([key, value]: [string, unknown]) => {
    if (!Object.hasOwn(properties, key)) return false;
    const { minimum = -Infinity, maximum = Infinity, default: usual = value } = properties[key];
    return typeof value === typeof usual && (typeof value !== "number" || (value >= minimum && value <= maximum));
  };
  return Object.fromEntries(Object.entries(settings).filter(isWithin));
}

/** Refuses a new value that does not fit. One that was stored before may stay, in case its param comes back. */
export function requireFit(before: Shelf, after: Shelf, id: string): void {
  const [old, next] = [before, after].map(
    ({ entries }): Settings => entries.find(({ mod }) => mod.id === id)?.settings ?? {},
  );
  const isNew = (key: string) => JSON.stringify(old[key]) !== JSON.stringify(next[key]);
  const { misfits } = after.turnedOn([id]);
  const misfit = misfits.find(({ mod, param }) => mod === id && param !== undefined && isNew(param));
  if (misfit) throw new HitwireError({ code: "invalid_config", path: misfit.param ?? null, message: misfit.message });
}
