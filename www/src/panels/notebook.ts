// What the user has written beside mods: drafts, switches and settings. Each note is a key of its own in localStorage,
// written at once, so that a reload loses no keystroke and two tabs do not undo each other's notes.
import type { Path } from "./schema.ts";

/** To change what a note holds, raise the version and carry the old notes over. */
const PREFIX = "hitwire-playground:1:";

export type Key = readonly [kind: "draft" | "config" | "switch" | "setting" | "name" | "locale" | "game", ...Path];

const nameOf = (key: Path): string => PREFIX + JSON.stringify(key);

/** Storage may be refused, and what is in it may be damaged. */
function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export class Notebook {
  /** The notes that storage has refused. */
  readonly #unsaved = new Map<string, unknown>();

  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  onOtherTab(listener: () => void): void {
    window.addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && listener());
  }

  get(key: Key): unknown {
    const name = nameOf(key);
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    return orNothing(() => JSON.parse(localStorage.getItem(name) ?? ""));
  }

  text(key: Key): string | undefined {
    const note = this.get(key);
    return typeof note === "string" ? note : undefined;
  }

  /** `undefined` erases the note. */
  set(key: Key, value: unknown): void {
    const name = nameOf(key);
    this.#unsaved.delete(name);
    try {
      if (value === undefined) localStorage.removeItem(name);
      else localStorage.setItem(name, JSON.stringify(value));
    } catch {
      if (value !== undefined) this.#unsaved.set(name, value);
    }
  }

  /** The notes whose keys start so, the shortest keys first. */
  under(...start: Key | []): [Key, unknown][] {
    const names = new Set([...(orNothing(() => Object.keys(localStorage)) ?? []), ...this.#unsaved.keys()]);
    return [...names]
      .filter((name) => name.startsWith(PREFIX))
      .map((name): Key => orNothing(() => JSON.parse(name.slice(PREFIX.length))))
      .filter((key) => Array.isArray(key) && start.every((part, index) => key[index] === part))
      .sort((a, b) => a.length - b.length)
      .map((key) => [key, this.get(key)]);
  }

  erase(...start: Key): void {
    for (const [key] of this.under(...start)) this.set(key, undefined);
  }

  /** Files the notes under one key under another. */
  move(from: Key, to: Key): void {
    this.erase(...to);
    for (const [key, value] of this.under(...from)) this.set([...to, ...key.slice(from.length)], value);
    this.erase(...from);
  }
}
