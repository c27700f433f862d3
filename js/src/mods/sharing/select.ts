// Which of an index's versions suit a game and a player, by ids and ranges alone.
import { byVersion, fits } from "../dependencies.js";
import type { IndexEntry, Listing, Mod } from "../types.js";

export interface Holdings {
  /** The versions of the game and its own packs, by id. */
  readonly provided: ReadonlyMap<string, string | null>;
  readonly mods: readonly Mod[];
}

/** Dependencies can be tangled so that no search would end. */
const MAX_TRIES = 2000;

function newestHeld({ mods }: Holdings): Map<string, Mod> {
  return new Map([...mods].sort((a, b) => byVersion(b, a)).map((mod) => [mod.id, mod]));
}

function addTo<Value>(lists: Map<string, Value[]>, id: string, value: Value): void {
  if (!lists.get(id)?.push(value)) lists.set(id, [value]);
}

/** By id and newest first, the versions whose needs the game, the player's mods or the index can meet. */
function usable(entries: readonly IndexEntry[], holdings: Holdings): Map<string, IndexEntry[]> {
  const [{ provided }, held] = [holdings, newestHeld(holdings)];
  const [versions, users] = [new Map<string, IndexEntry[]>(), new Map<string, IndexEntry[]>()];
  for (const entry of [...entries].sort(byVersion)) {
    addTo(versions, entry.id, entry);
    for (const id of Object.keys(entry.requires)) addTo(users, id, entry);
  }
  const out = new Set<IndexEntry>();
  const isMet = ([id, range]: [string, string]) =>
    fits(provided.get(id), range) ||
    (!provided.has(id) && fits(held.get(id)?.version, range)) ||
    versions.get(id)?.some((one) => !out.has(one) && fits(one.version, range));
  const suits = ({ id, requires, optional, conflicts }: IndexEntry) =>
    // A file of settings goes over the game's mechanic, but no pack replaces the game's.
    (id.startsWith(":") || !provided.has(id)) &&
    Object.entries(requires).every(isMet) &&
    Object.entries(optional).every(([other, range]) => !provided.has(other) || fits(provided.get(other), range)) &&
    !Object.entries(conflicts).some(([other, range]) => fits(provided.get(other), range));
  const doubted = new Set(entries);
  for (const entry of doubted) {
    doubted.delete(entry);
    if (out.has(entry) || suits(entry)) continue;
    out.add(entry);
    for (const user of users.get(entry.id) ?? []) doubted.add(user);
  }
  return new Map([...versions].map(([id, all]) => [id, all.filter((one) => !out.has(one))]));
}

export function listingsOf(entries: readonly IndexEntry[], holdings: Holdings): Listing[] {
  const held = newestHeld(holdings);
  return [...usable(entries, holdings).values()].flatMap(([newest]) => {
    if (!newest) return [];
    const own = held.get(newest.id);
    const update = own !== undefined && byVersion(newest, own) < 0;
    return { ...newest, installed: own ? (own.version ?? "0.0.0") : null, update };
  });
}

export interface Selection {
  readonly downloads: readonly IndexEntry[];
  /** The ids of all that the mod requires, at any remove. */
  readonly required: readonly string[];
}

/** The newest version of a mod that fits, with what it requires. What the player has stays wherever it fits. */
export function select(id: string, entries: readonly IndexEntry[], holdings: Holdings): Selection | undefined {
  const [versions, held] = [usable(entries, holdings), newestHeld(holdings)];
  type Chosen = ReadonlyMap<string, IndexEntry | Mod>;
  const breaks = (entry: IndexEntry) =>
    holdings.mods.some(({ requires }) => Object.hasOwn(requires, entry.id) && !fits(entry.version, requires[entry.id]));
  const isMet = (chosen: Chosen, [other, range]: [string, string]) =>
    fits(holdings.provided.has(other) ? holdings.provided.get(other) : chosen.get(other)?.version, range);
  let tries = 0;
  function complete(chosen: Chosen): Chosen | undefined {
    const need = [...chosen.values()]
      .flatMap(({ requires }) => Object.entries(requires))
      .find((one) => !isMet(chosen, one));
    if (!need) return chosen;
    const [other, range] = need;
    if (chosen.has(other) || holdings.provided.has(other)) return undefined;
    const listed = versions.get(other) ?? [];
    for (const one of [held.get(other), ...listed.filter((one) => !breaks(one)), ...listed.filter(breaks)]) {
      if (!one || !fits(one.version, range) || ++tries > MAX_TRIES) continue;
      const all = complete(new Map([...chosen, [other, one]]));
      if (all) return all;
    }
    return undefined;
  }
  const [newest] = versions.get(id) ?? [];
  const chosen = newest && complete(new Map([[id, newest]]));
  if (!chosen) return undefined;
  const downloads = [...chosen.values()].filter((one): one is IndexEntry => "url" in one);
  return { downloads, required: [...chosen.keys()].slice(1) };
}
