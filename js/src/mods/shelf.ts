// What a library holds at one moment, and whether a change to that may be stored.
import { HitwireError } from "../error.js";
import { describeMod } from "./describe.js";
import { frozen, frozenCopy } from "./frozen.js";
import type { Game } from "./game.js";
import { idOfMechanic, MECHANICS } from "./layout.js";
import { describe, isWarning } from "./problems.js";
import { type Resolution, resolve } from "./resolve.js";
import { changed, type Stored } from "./storage.js";
import type { LibraryOptions, Mod, ModEntry, Settings } from "./types.js";

export interface Shelf extends Resolution {
  readonly stored: Stored;
  readonly mods: readonly Mod[];
  readonly entries: readonly ModEntry[];
}

/** The rows for the mechanics that the game turns on, so that they too have settings. */
function mechanicsOf(game: Game, mods: readonly Mod[]): Mod[] {
  return MECHANICS.filter((kind) => game.resolved[kind] && !mods.some(({ id }) => id === idOfMechanic(kind))).map(
    (kind) => describeMod({ kind, file: "", folder: "", files: {}, hash: "" }),
  );
}

/** The game's `disabled` and `settings` hold until the player chooses otherwise. */
export function shelfOf(game: Game, options: LibraryOptions, stored: Stored): Shelf {
  const { bundled = [], disabled = [], settings: presets = {} } = options;
  const installed = [...stored.mods.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  // An installed mod goes before a bundled one of the same version.
  const mods = [...installed, ...bundled];
  const isOn = (id: string) => stored.choices.get(id)?.enabled ?? !disabled.includes(id);
  const chosen = [...stored.choices].flatMap(([id, { settings }]) => (settings ? [[id, settings] as const] : []));
  const settings = new Map([...Object.entries(presets), ...chosen]);
  const resolution = resolve(game, mods, {
    disabled: mods.map(({ id }) => id).filter((id) => !isOn(id)),
    settings: Object.fromEntries(settings),
  });
  const entry = (source: ModEntry["source"]) => (mod: Mod) => {
    const misfits = resolution.misfits.filter((misfit) => misfit.mod === mod.id && misfit.param !== undefined);
    const problems = [...(resolution.problems.get(mod) ?? []), ...misfits];
    return {
      mod,
      source,
      enabled: source === "game" || isOn(mod.id),
      skipped: resolution.skipped.get(mod) ?? null,
      settings: frozenCopy(settings.get(mod.id) ?? {}),
      defaults: resolution.defaults(mod),
      problems,
      warnings: problems.filter(isWarning).map(describe),
    };
  };
  const entries = [
    ...mechanicsOf(game, mods).map(entry("game")),
    ...bundled.map(entry("bundled")),
    ...installed.map(entry("installed")),
  ];
  return { ...resolution, stored, mods: frozen(mods), entries: frozen(entries) };
}

/** The same with these mods on, as the core checks only those. */
function turnedOn(game: Game, options: LibraryOptions, shelf: Shelf, ids: readonly string[]): Shelf {
  if (shelf.entries.every(({ mod, enabled }) => enabled || !ids.includes(mod.id))) return shelf;
  const stored = ids.reduce((stored, id) => changed(stored, { choose: [id, { enabled: true }] }), shelf.stored);
  return shelfOf(game, options, stored);
}

/** A broken mod can be installed, to show why it is broken, but not in place of one that works. */
export function requireNoLoss(
  game: Game,
  options: LibraryOptions,
  before: Shelf,
  after: Shelf,
  mods: readonly Mod[],
): void {
  const ids = mods.map(({ id }) => id).filter((id) => before.stored.mods.has(id));
  const [old, next] = [turnedOn(game, options, before, ids), turnedOn(game, options, after, ids)];
  for (const mod of mods) {
    const [replaced, verdict] = [before.stored.mods.get(mod.id), next.skipped.get(mod)];
    if (!replaced || verdict?.reason !== "invalid" || old.skipped.get(replaced)?.reason === "invalid") continue;
    const message = `${mod.name} is broken, so the version that you have stays.\n${verdict.message}`;
    throw new HitwireError({ code: "invalid_config", path: null, message });
  }
}

/** Refuses a new value that does not fit. One that was stored before may stay, in case its param comes back. */
export function requireFit(game: Game, options: LibraryOptions, before: Shelf, after: Shelf, id: string): void {
  const [old, next] = [before, after].map(
    ({ entries }): Settings => entries.find(({ mod }) => mod.id === id)?.settings ?? {},
  );
  const isNew = (key: string) => JSON.stringify(old[key]) !== JSON.stringify(next[key]);
  const { misfits } = turnedOn(game, options, after, [id]);
  const misfit = misfits.find(({ mod, param }) => mod === id && param !== undefined && isNew(param));
  if (misfit) throw new HitwireError({ code: "invalid_config", path: misfit.param ?? null, message: misfit.message });
}
