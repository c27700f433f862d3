import type { FileLike, Mod, ModEntry, ModLibrary } from "../mods/types.js";
import { button, make, messageOf, setChildren, setText } from "./dom.js";
import { acceptDrops } from "./drop.js";
import { Row, type RowActions, translated } from "./row.js";

const USAGE_EVERY_MS = 1000;
/** A shorter list needs no search. */
const SEARCH_FROM = 9;

/** All that the element shows of one library. */
export class Manager {
  readonly element = make("div", { part: "manager" });
  readonly #add = this.#picker("add", "Add mods…", { multiple: "", accept: ".zip,.json,.cfg" });
  readonly #storage = make("p", { part: "note storage" });
  readonly #pending = make("p", { part: "note pending", role: "status" });
  readonly #status = make("p", { part: "status", role: "status" });
  readonly #error = make("p", { part: "note error", role: "alert" });
  readonly #search = make("input", { type: "search", part: "input search", placeholder: "Search mods" });
  readonly #list = make("ul", { part: "list", role: "list", "aria-label": "Mods" });
  readonly #empty = make("p", { part: "empty" });
  readonly #library: ModLibrary;
  readonly #locale: () => string;
  #rows = new Map<string, Row>();
  /** `setSettings` replaces all of a mod's values, so each change must start from what the last one left. */
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #stop: (() => void) | undefined;

  constructor(library: ModLibrary, locale: () => string) {
    this.#library = library;
    this.#locale = locale;
    const addFolder = this.#picker("add-folder", "Add a folder…", { webkitdirectory: "" });
    const hint = make("span", { class: "dim" }, "or drop zips and folders here");
    const drop = make("div", { part: "drop" }, this.#add, addFolder, hint);
    const news = make("div", { class: "news" }, this.#storage, this.#pending, this.#status, this.#error);
    this.element.append(drop, news, this.#search, this.#list, this.#empty);
    this.#search.ariaLabel = "Search mods";
    this.#search.addEventListener("input", () => this.#filter());
    this.#search.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.#search.value === "") return;
      event.preventDefault();
      this.#clearSearch();
    });
    acceptDrops(this.element, (files) => this.#install(files));
  }

  /** Follows the library until `stop`. */
  start(): void {
    this.stop();
    const unsubscribe = this.#library.subscribe(() => this.render());
    const timer = setInterval(() => this.#showUsage(), USAGE_EVERY_MS);
    this.#stop = () => {
      unsubscribe();
      clearInterval(timer);
    };
    this.render();
  }

  stop(): void {
    this.#stop?.();
    this.#stop = undefined;
  }

  render(): void {
    const { entries, pending, storageProblem } = this.#library;
    setText(this.#storage, storageProblem ?? "");
    setText(this.#pending, pending ? `Your changes take effect when the game next starts.\n${pending.reason}` : "");
    const rows = new Map<string, Row>();
    for (const entry of entries) {
      let key = keyOf(entry);
      // A game may bundle two versions of a mod.
      while (rows.has(key)) key = `+${key}`;
      const row = this.#rows.get(key) ?? new Row(this.#actionsOn(entry.mod.id));
      row.render(entry, this.#locale());
      rows.set(key, row);
    }
    const before = [...this.#rows.values()].map(({ element }) => element);
    const focused = before.findIndex((element) => element.matches(":focus-within"));
    this.#rows = rows;
    const elements = [...rows.values()].map(({ element }) => element);
    setChildren(this.#list, elements);
    this.#filter();
    this.#showUsage();
    if (focused >= 0 && !before[focused].isConnected) this.#focusNear(focused);
  }

  /** Keeps the keyboard's place when the row that had it is gone. */
  #focusNear(index: number): void {
    const row = this.#list.children[Math.min(index, this.#rows.size - 1)];
    const target = row?.matches("[hidden]") ? null : row?.querySelector<HTMLElement>(".actions > :not([hidden])");
    (target ?? this.#add).focus();
  }

  #filter(): void {
    const words = this.#search.value.trim().toLowerCase();
    const rows = [...this.#rows.values()];
    for (const row of rows) row.filter(words);
    this.#search.hidden = rows.length < SEARCH_FROM && words === "";
    this.#list.hidden = rows.every(({ element }) => element.hidden);
    const none = rows.length === 0 ? "No mods yet. Those that you add appear here." : "No mod matches your search.";
    setText(this.#empty, this.#list.hidden ? none : "");
  }

  #clearSearch(): void {
    this.#search.value = "";
    this.#filter();
  }

  #showUsage(): void {
    const spent = new Set(this.#library.usage().flatMap(({ pack, ranOut }) => (ranOut ? pack : [])));
    for (const row of this.#rows.values()) row.showBudget(spent);
  }

  #picker(part: string, label: string, attributes: Record<string, string>): HTMLButtonElement {
    const input = make("input", { type: "file", hidden: "", ...attributes });
    input.addEventListener("change", () => {
      if (input.files?.length) this.#install(Promise.resolve([...input.files]));
      // Or the same file could not be picked twice.
      input.value = "";
    });
    this.element.append(input);
    return button(part, label, () => input.click());
  }

  async #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    this.#list.ariaBusy = String(++this.#waiting > 0);
    try {
      return await result;
    } finally {
      this.#list.ariaBusy = String(--this.#waiting > 0);
    }
  }

  /** Runs a change, and tells the player the words that it gives, or else why it failed. */
  #tell(failure: string, work: () => Promise<string>): Promise<void> {
    setText(this.#error, "");
    return this.#inTurn(work).then(
      (words) => setText(this.#status, words),
      (error) => {
        setText(this.#status, "");
        setText(this.#error, `${failure} ${messageOf(error)}`);
        this.#error.scrollIntoView({ block: "nearest" });
      },
    );
  }

  #install(files: Promise<FileLike[]>): void {
    // Its failure is shown when its turn comes.
    files.catch(() => {});
    this.#tell("Nothing was installed.", async () => {
      setText(this.#status, "Installing…");
      this.#status.part.add("busy");
      try {
        return this.#announce(await this.#library.install(await files));
      } finally {
        this.#status.part.remove("busy");
      }
    });
  }

  #announce(mods: readonly Mod[]): string {
    const entries = this.#library.entries.filter(
      ({ mod, source }) => source === "installed" && mods.some(({ id }) => id === mod.id),
    );
    const faulty = entries.filter(({ skipped }) => skipped && skipped.reason !== "disabled");
    const first = faulty[0] ?? entries[0];
    this.#clearSearch();
    if (first) this.#rows.get(keyOf(first))?.element.scrollIntoView({ block: "nearest" });
    const subject = mods.length === 1 ? this.#nameOf(mods[0]) : `${mods.length} mods`;
    if (faulty.length === 0) return `Installed ${subject}.`;
    return `Installed ${subject}, but ${mods.length === 1 ? "it" : faulty.length} cannot load. The list says why.`;
  }

  #nameOf(mod: Mod): string {
    return [translated(mod, mod.name, this.#locale()), mod.version].filter(Boolean).join(" ");
  }

  #actionsOn(id: string): RowActions {
    const library = this.#library;
    // An installed mod is listed after a bundled one with its id.
    const entry = () => library.entries.findLast(({ mod }) => mod.id === id);
    const change = (words: string, work: () => Promise<void>) =>
      this.#tell("Nothing was changed.", async () => {
        const mod = entry()?.mod;
        // A second click on "remove" finds it gone.
        if (!mod) return this.#status.textContent ?? "";
        await work();
        return words && `${words} ${this.#nameOf(mod)}.`;
      });
    return {
      setEnabled: (on) => change("", () => library.setEnabled(id, on)),
      remove: () => change("Removed", () => library.remove(id)),
      reset: () => change("", () => library.setSettings(id, {})),
      save: (edit) =>
        this.#inTurn(async () => {
          const settings = edit(entry()?.settings ?? {});
          if (settings) await library.setSettings(id, settings);
        }),
    };
  }
}

const keyOf = ({ source, mod }: ModEntry): string => `${source} ${mod.id}`;
