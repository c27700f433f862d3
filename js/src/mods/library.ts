import { encodeConfig, isRecord, refuse } from "../encode.js";
import { HitwireError } from "../error.js";
import type { Config, PackUsage } from "../types.js";
import { brief, requireWorld } from "../values.js";
import { byVersion } from "./dependencies.js";
import { type Game, openGame } from "./game.js";
import { readMods } from "./read.js";
import { requireMods, requireOptions } from "./resolve.js";
import { requireFit, requireNoLoss, type Shelf, shelfOf } from "./shelf.js";
import { type Change, changed, IN_MEMORY, NOTHING, openStorage, type Storage } from "./storage.js";
import type { LibraryOptions, Mod, ModEntry, ModLibrary, ModSource, Resolved, Settings } from "./types.js";

type Attached = Parameters<ModLibrary["attach"]>[0];

/** For an error that has no caller to go to. */
const report = (error: unknown): void => console.error(error);

/** Its members are fields, as a method or a getter that is called on a Proxy, such as Vue's, has no private fields. */
class Library implements ModLibrary {
  current: Resolved;
  mods: readonly Mod[];
  entries: readonly ModEntry[];
  pending: ModLibrary["pending"] = null;
  readonly storage: ModLibrary["storage"];
  readonly storageProblem: string | null;
  readonly #game: Game;
  readonly #options: LibraryOptions;
  readonly #storage: Storage;
  readonly #worlds = new Set<Attached>();
  readonly #listeners = new Set<(current: Resolved) => void>();
  #shelf: Shelf;
  /** Changes run one after another, each on what the last one left. */
  #queue: Promise<unknown> = Promise.resolve();
  #isDisposed = false;

  constructor(game: Game, options: LibraryOptions, storage: Storage, storageProblem: string | null, shelf: Shelf) {
    this.#game = game;
    this.#options = options;
    this.#storage = storage;
    this.storageProblem = storageProblem;
    this.#shelf = shelf;
    this.current = shelf.resolved;
    this.mods = shelf.mods;
    this.entries = shelf.entries;
    this.storage = storage === IN_MEMORY ? "memory" : "indexedDB";
  }

  readonly install = (source: ModSource): Promise<Mod[]> => {
    // Read at once, as a file input's list is emptied when the input is reset.
    const reading = readMods(source);
    reading.catch(() => {});
    return this.#inTurn(async () => {
      const found = (await reading).sort(byVersion);
      const install = found.filter((mod) => found.find(({ id }) => id === mod.id) === mod);
      await this.#change({ install }, (before, after) =>
        requireNoLoss(this.#game, this.#options, before, after, install),
      );
      return install;
    });
  };

  readonly remove = (id: string): Promise<void> => {
    return this.#inTurn(() => {
      this.#require(id, ["installed"], "comes with the game, so it cannot be removed");
      return this.#change({ remove: id });
    });
  };

  readonly setEnabled = (id: string, enabled: boolean): Promise<void> => {
    return this.#inTurn(() => {
      this.#require(id, ["installed", "bundled"], "is a part of the game, so it has no switch");
      if (typeof enabled !== "boolean") throw refuse("on", enabled, "true or false");
      return this.#change({ choose: [id, { enabled }] });
    });
  };

  readonly setSettings = async (id: string, values: Settings): Promise<void> => {
    if (!isRecord(values)) throw refuse("values", values, "an object");
    const settings: Settings = JSON.parse(encodeConfig(values));
    return this.#inTurn(() => {
      this.#require(id, ["installed", "bundled", "game"], "");
      return this.#change({ choose: [id, { settings }] }, (before, after) =>
        requireFit(this.#game, this.#options, before, after, id),
      );
    });
  };

  readonly subscribe = (listener: (current: Resolved) => void): (() => void) => {
    if (typeof listener !== "function") throw refuse("listener", listener, "a function");
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  readonly attach = (world: Attached): (() => void) => {
    requireWorld(world);
    this.#requireOpen();
    world.configure(this.current.config);
    this.#worlds.add(world);
    return () => void this.#worlds.delete(world);
  };

  readonly usage = (): PackUsage[] => {
    return [...this.#worlds].flatMap((world) => this.#ask(world, () => world.usage()) ?? []);
  };

  readonly dispose = (): void => {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.#worlds.clear();
    this.#listeners.clear();
    // A change that is being written is finished first.
    this.#queue.then(() => {
      this.#storage.close();
      this.#game.world.dispose();
    });
  };

  /** Takes in what another tab has stored. */
  refresh(): void {
    if (this.#isDisposed) return;
    this.#inTurn(async () => {
      this.#adopt(shelfOf(this.#game, this.#options, await this.#storage.read(this.#shelf.stored)));
    }).catch(report);
  }

  #requireOpen(): void {
    if (!this.#isDisposed) return;
    throw new HitwireError({
      code: "disposed",
      path: null,
      message: "The mod library has been disposed; open it again.",
    });
  }

  async #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#requireOpen();
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  #require(id: string, sources: readonly ModEntry["source"][], otherwise: string): void {
    const entries = this.entries.filter(({ mod }) => mod.id === id);
    if (entries.some(({ source }) => sources.includes(source))) return;
    const fault = entries.length > 0 ? otherwise : "is not in the library; use the id of one of its mods";
    throw new HitwireError({ code: "invalid_input", path: "id", message: `id is ${brief(id)}, which ${fault}.` });
  }

  async #change(change: Change, check?: (before: Shelf, after: Shelf) => void): Promise<void> {
    const stored = await this.#storage.read(this.#shelf.stored);
    const shelf = shelfOf(this.#game, this.#options, changed(stored, change));
    check?.(this.#shelf, shelf);
    await this.#storage.write(change);
    this.#adopt(shelf);
  }

  /** Calls a world, and detaches it if it has been disposed. */
  #ask<Result>(world: Attached, call: () => Result): Result | undefined {
    try {
      return call();
    } catch (error) {
      const code = error instanceof HitwireError && error.code;
      if (code === "disposed") this.#worlds.delete(world);
      // The call has taken effect.
      else if (code === "listener_failed") report(error);
      else throw error;
      return undefined;
    }
  }

  /** Configures every world or none. Returns the reason of the one that refuses. */
  #configure(config: Config): string | undefined {
    const done: Attached[] = [];
    try {
      for (const world of this.#worlds) {
        this.#ask(world, () => world.configure(config));
        done.push(world);
      }
      return undefined;
    } catch (error) {
      for (const world of done) this.#ask(world, () => world.configure(this.current.config));
      return (error as Error).message;
    }
  }

  #adopt(shelf: Shelf): void {
    this.#shelf = shelf;
    this.mods = shelf.mods;
    this.entries = shelf.entries;
    const reason = this.#configure(shelf.resolved.config);
    this.pending = reason === undefined ? null : { reason };
    if (!this.pending) this.current = shelf.resolved;
    for (const listener of [...this.#listeners]) {
      try {
        listener(this.current);
      } catch (error) {
        report(error);
      }
    }
  }
}

function whyNotKept(error: unknown): string {
  const cause =
    (error as Error | null)?.name === "VersionError"
      ? "Your mods were saved by a newer version of this game, which this one cannot open."
      : "Storage is not available here.";
  return `${cause} Changes to mods last only until the game is closed.`;
}

/** Opens a player's mods, which IndexedDB keeps. Where that is refused they are held in memory, and `storage` says so. */
export async function openModLibrary(options: LibraryOptions): Promise<ModLibrary> {
  requireOptions(options, "name", "bundled");
  if (typeof options.name !== "string" || options.name === "")
    throw refuse("options.name", options.name, "your game's name");
  requireMods("options.bundled", options.bundled ?? []);
  const game = await openGame(options);
  let library: Library | undefined;
  let hasMissedChange = false;
  function onChange(): void {
    hasMissedChange = true;
    library?.refresh();
  }
  let [storage, stored, problem] = [IN_MEMORY, NOTHING, null as string | null];
  try {
    storage = await openStorage(options.name, onChange);
    stored = await storage.read(NOTHING);
  } catch (error) {
    storage.close();
    [storage, problem] = [IN_MEMORY, whyNotKept(error)];
  }
  library = new Library(game, options, storage, problem, shelfOf(game, options, stored));
  if (hasMissedChange) library.refresh();
  return library;
}
