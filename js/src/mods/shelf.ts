// What a library holds at one moment, and whether a change to that may be stored.
import { HitwireError } from "../error.js";
import { describeMod, idOfMechanic } from "./describe.js";
import { frozen, frozenCopy } from "./frozen.js";
import type { Game } from "./game.js";
import { MECHANICS } from "./layout.js";
import { type Resolution, resolve } from "./resolve.js";
import { describeMisfit } from "./settings.js";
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
export async function shelfOf(game: Game, options: LibraryOptions, stored: Stored): Promise<Shelf> {
  const { bundled = [], disabled = [], settings: presets = {} } = options;
  const installed = [...stored.mods.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  // An installed mod goes before a bundled one of the same version.
  const mods = [...installed, ...bundled];
  const isOn = (id: string) => stored.choices.get(id)?.enabled ?? !disabled.includes(id);
  const chosen = [...stored.choices].flatMap(([id, { settings }]) => (settings ? [[id, settings] as const] : []));
  const settings = new Map([...Object.entries(presets), ...chosen]);
  const resolution = await resolve(game, mods, {
    disabled: mods.map(({ id }) => id).filter((id) => !isOn(id)),
    settings: Object.fromEntries(settings),
  });
  const entry = (source: ModEntry["source"]) => (mod: Mod) => ({
    mod,
    source,
    enabled: source === "game" || isOn(mod.id),
    skipped: resolution.verdicts.get(mod) ?? null,
    settings: frozenCopy(settings.get(mod.id) ?? {}),
    defaults: resolution.defaults(mod),
    warnings: [
      ...(resolution.warnings.get(mod) ?? mod.warnings),
      ...resolution.misfits.filter(({ id, key }) => id === mod.id && key !== undefined).map(describeMisfit),
    ],
  });
  const entries = [
    ...mechanicsOf(game, mods).map(entry("game")),
    ...bundled.map(entry("bundled")),
    ...installed.map(entry("installed")),
  ];
  return { ...resolution, stored, mods: frozen(mods), entries: frozen(entries) };
}

/** The same with these mods on, as the core checks only those. */
function turnedOn(game: Game, options: LibraryOptions, shelf: Shelf, ids: readonly string[]): Shelf | Promise<Shelf> {
  if (shelf.entries.every(({ mod, enabled }) => enabled || !ids.includes(mod.id))) return shelf;
  const stored = ids.reduce((stored, id) => changed(stored, { choose: [id, { enabled: true }] }), shelf.stored);
  return shelfOf(game, options, stored);
}

/** A broken mod can be installed, to show why it is broken, but not in place of one that works. */
export async function requireNoLoss(
  game: Game,
  options: LibraryOptions,
  before: Shelf,
  after: Shelf,
  mods: readonly Mod[],
): Promise<void> {
  const ids = mods.map(({ id }) => id).filter((id) => before.stored.mods.has(id));
  const [old, next] = [await turnedOn(game, options, before, ids), await turnedOn(game, options, after, ids)];
  for (const mod of mods) {
    const [replaced, verdict] = [before.stored.mods.get(mod.id), next.verdicts.get(mod)];
    if (!replaced || verdict?.reason !== "invalid" || old.verdicts.get(replaced)?.reason === "invalid") continue;
    const message = `${mod.name} is broken, so the version that you have stays.\n${verdict.message}`;
    throw new HitwireError({ code: "invalid_config", path: null, message });
  }
}

/** Refuses a new value that does not fit. One that was stored before may stay, in case its param comes back. */
export async function requireFit(
  game: Game,
  options: LibraryOptions,
  before: Shelf,
  after: Shelf,
  id: string,
): Promise<void> {
  const [old, next] = [before, after].map(
    ({ entries }): Settings => entries.find(({ mod }) => mod.id === id)?.settings ?? {},
  );
  const isNew = (key: string) => JSON.stringify(old[key]) !== JSON.stringify(next[key]);
  const { misfits } = await turnedOn(game, options, after, [id]);
  const misfit = misfits.find((misfit) => misfit.id === id && misfit.key !== undefined && isNew(misfit.key));
  if (misfit)
    throw new HitwireError({ code: "invalid_config", path: misfit.key ?? null, message: describeMisfit(misfit) });
}
