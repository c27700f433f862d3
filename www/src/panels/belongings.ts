// All that the user has, at one moment, and the way back to it.
import type { Mod, ModLibrary } from "hitwire/mods";
import type { Key, Notebook } from "./notebook.ts";
import { same } from "./text.ts";

export interface Stores {
  readonly library: ModLibrary;
  readonly notebook: Notebook;
}

export interface Belongings {
  readonly mods: ReadonlyMap<string, Mod>;
  /** By their keys, as JSON. */
  readonly notes: ReadonlyMap<string, unknown>;
}

export function belongingsIn({ library, notebook }: Stores): Belongings {
  return {
    mods: new Map(library.mods.map((mod) => [mod.id, mod])),
    notes: new Map(notebook.under().map(([key, value]) => [JSON.stringify(key), value])),
  };
}

export function isSame(a: Belongings, b: Belongings): boolean {
  const outline = ({ mods, notes }: Belongings) => [[...mods.values()].map(({ hash }) => hash), [...notes].sort()];
  return same(outline(a), outline(b));
}

/** A mechanic's settings file may be known only by its folder. `force` is for a mod that a scene has judged. */
export function install(
  library: ModLibrary,
  { kind, files }: Pick<Mod, "kind" | "files">,
  force = false,
): Promise<unknown> {
  const folder = kind === "pack" ? "" : `${kind}/`;
  return library.install(Object.fromEntries(Object.entries(files).map(([path, bytes]) => [folder + path, bytes])), {
    force,
  });
}

/** Takes back what changed from `before` to `after`, and nothing else. */
export async function takeBack({ library, notebook }: Stores, before: Belongings, after: Belongings): Promise<void> {
  for (const id of new Set([...before.mods.keys(), ...after.mods.keys()])) {
    const old = before.mods.get(id);
    if (old?.hash === after.mods.get(id)?.hash) continue;
    if (old) await install(library, old, true);
    else if (library.mods.some((mod) => mod.id === id)) await library.remove(id);
  }
  for (const name of new Set([...before.notes.keys(), ...after.notes.keys()]))
    if (!same(before.notes.get(name), after.notes.get(name))) notebook.set(JSON.parse(name), before.notes.get(name));
}

/** Typing goes on while a change is being stored, and is no part of that change. */
export function withTyping(before: Belongings, after: Belongings): Belongings {
  const drafts = [...after.notes].filter(([name]) => (JSON.parse(name) as Key)[0] === "draft");
  return { ...before, notes: new Map([...before.notes, ...drafts]) };
}
