import { encodeConfig, isRecord, refuse } from "../encode.js";
import { HitwireError } from "../error.js";
import type { Config, PackUsage } from "../types.js";
import { brief, requireKnownKeys, requireWorld } from "../values.js";
import { type Game, openGame } from "./game.js";
import { mechanicOf } from "./layout.js";
import { unreadable } from "./limits.js";
import type { Listed } from "./paths.js";
import { faultsOf, type Planned, planned, type Request, requireNoWorse } from "./plan.js";
import { problem } from "./problems.js";
import { readProfile, writeProfile } from "./profile.js";
import { readEach, readMods } from "./read.js";
import { requireMods, requireOptions } from "./resolve.js";
import { requireFit, type Shelf, shelfOf } from "./shelf.js";
import { type Change, IN_MEMORY, NOTHING, openStorage, type Storage } from "./storage.js";
import { describeGame } from "./tables/describe.js";
import type {
  DownloadOptions,
  LibraryOptions,
  Listing,
  Mod,
  ModChange,
  ModEntry,
  ModLibrary,
  ModSource,
  Plan,
  Resolved,
  Settings,
} from "./types.js";

type ChangeById = Exclude<ModChange, { install: unknown } | { download: unknown }>;
type Attached = Parameters<ModLibrary["attach"]>[0];

/** For an error that has no caller to go to. */
const report = (error: unknown): void => console.error(error);

/** So that a save or a checkpoint brings back no mod that the player has turned off since. */
const pinned = (config: Config): Config => ({ ...config, pinned: true });

const CHANGES = ["install", "download", "remove", "enable", "disable"];

async function requestToInstall(source: ModSource, force: boolean): Promise<Request> {
  const failures: HitwireError[] = [];
  const profiles: Listed[] = [];
  const install = await readEach(source, failures, profiles);
  const choose = (await Promise.all(profiles.map(readProfile))).flat();
  if (install.length + profiles.length === 0) {
    const message = failures.map(({ message }) => message).join("\n");
    throw new HitwireError({ code: failures[0].code, path: null, message });
  }
  return { install, choose, force, unreadable: failures.map(({ message }) => problem("unreadable", message)) };
}

function addressOf(index: LibraryOptions["index"]): string | null {
  if (index === undefined) return null;
  try {
    const url = new URL(
      typeof index === "string" ? index : index.href,
      globalThis.document?.baseURI ?? globalThis.location?.href,
    );
    if (index !== "" && (typeof index === "string" || index.href) && url.protocol !== "data:") return url.href;
  } catch {}
  throw refuse("options.index", index, 'the address of an index, such as "https://example.com/mods/index.json"');
}

const sharing = () =>
  import("../sharing.js").catch((cause) => {
    throw unreadable("The list of mods cannot be loaded; check your connection, and reload the game.", cause);
  });

/** Its members are fields, as a method or a getter that is called on a Proxy, such as Vue's, has no private fields. */
class Library implements ModLibrary {
  current: Resolved;
  mods: readonly Mod[];
  entries: readonly ModEntry[];
  pending: ModLibrary["pending"] = null;
  listed: readonly Listing[] | null = null;
  readonly index: string | null;
  readonly storage: ModLibrary["storage"];
  readonly storageProblem: string | null;
  readonly #game: Game;
  readonly #options: LibraryOptions;
  readonly #storage: Storage;
  readonly #worlds = new Set<Attached>();
  readonly #listeners = new Set<(current: Resolved) => void>();
  readonly #plans = new WeakMap<Plan, Planned>();
  #shelf: Shelf;
  /** Changes run one after another, each on what the last one left. */
  #queue: Promise<unknown> = Promise.resolve();
  #isDisposed = false;
  /** Makes `listed` of the index as it was last fetched. */
  #list: (() => readonly Listing[]) | undefined;

  constructor(game: Game, options: LibraryOptions, storage: Storage, storageProblem: string | null, shelf: Shelf) {
    this.#game = game;
    this.#options = options;
    this.index = addressOf(options.index);
    this.#storage = storage;
    this.storageProblem = storageProblem;
    this.#shelf = shelf;
    this.current = shelf.resolved;
    this.mods = shelf.mods;
    this.entries = shelf.entries;
    this.storage = storage === IN_MEMORY ? "memory" : "indexedDB";
  }

  readonly plan = (change: ModChange): Promise<Plan> => {
    return this.#withPlan(change, async (made) => {
      this.#plans.set(made.plan, made);
      return made.plan;
    });
  };

  readonly apply = (plan: Plan): Promise<Plan> => {
    return this.#inTurn(async () => {
      const agreed = this.#plans.get(plan);
      if (!agreed) throw refuse("plan", plan, "a plan of this library, as from await mods.plan()");
      const now = await this.#stored();
      const made = now === agreed.before ? agreed : planned(now, agreed.request);
      requireNoWorse(plan, made.plan);
      await this.#store(made);
      return made.plan;
    });
  };

  readonly install = (source: ModSource, options?: { force?: boolean }): Promise<Mod[]> => {
    return this.#withPlan({ install: source, force: options?.force === true }, async (made) => {
      const [installed, faults] = [[...(made.change.install ?? [])], faultsOf(made.plan)];
      if (installed.length === 0 && faults.length > 0)
        throw new HitwireError({ code: "invalid_config", path: null, message: faults.join("\n") });
      await this.#store(made);
      faults.forEach(report);
      return installed;
    });
  };

  readonly browse: ModLibrary["browse"] = async ({ signal } = {}) => {
    const index = this.#requireIndex();
    const { fetchIndex, listingsOf } = await sharing();
    const entries = await fetchIndex(index, signal);
    this.#list = () => Object.freeze(listingsOf(entries, { provided: this.#game.provided, mods: this.mods }));
    this.listed = this.#list();
    return this.listed;
  };

  readonly iconOf: ModLibrary["iconOf"] = async (listing) => (await sharing()).fetchIcon(listing, this.#requireIndex());

  readonly download: ModLibrary["download"] = (id, options) => {
    return this.#withPlan({ ...options, download: id }, async (made) => {
      const faults = faultsOf(made.plan);
      if (faults.length > 0) throw new HitwireError({ code: "invalid_config", path: null, message: faults.join("\n") });
      options?.signal?.throwIfAborted();
      await this.#store(made);
      return made.plan;
    });
  };

  readonly export = (): Promise<Uint8Array> => this.#inTurn(async () => writeProfile((await this.#stored()).entries));

  readonly remove = (id: string): Promise<void> => this.#withPlan({ remove: id }, (made) => this.#store(made));

  readonly setEnabled = async (id: string, on: boolean): Promise<void> => {
    if (typeof on !== "boolean") throw refuse("on", on, "true or false");
    return this.#withPlan(on ? { enable: id } : { disable: id }, (made) => this.#store(made));
  };

  readonly setSettings = async (id: string, values: Settings): Promise<void> => {
    if (!isRecord(values)) throw refuse("values", values, "an object");
    const change: Change = { choose: [[id, { settings: JSON.parse(encodeConfig(values)) }]] };
    return this.#inTurn(async () => {
      this.#require(id, ["installed", "bundled", "game"], "");
      const before = await this.#stored();
      const after = before.with(change);
      requireFit(before, after, id);
      await this.#store({ change, after });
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
    world.configure(pinned(this.current.config));
    this.#worlds.add(world);
    return () => this.#detach(world);
  };

  readonly resume = (id: string): void => {
    for (const world of this.#worlds) {
      this.#ask(world, () => {
        if (world.usage().some(({ pack, suspended }) => pack === id && suspended))
          world.signal({ type: "resume", pack: id });
      });
    }
  };

  readonly usage = (): PackUsage[] => {
    return [...this.#worlds].flatMap((world) => this.#ask(world, () => world.usage()) ?? []);
  };

  readonly applyTables: ModLibrary["applyTables"] = (options) => this.current.applyTables(options);

  readonly row: ModLibrary["row"] = (table, key) => this.current.row(table, key);

  readonly url: ModLibrary["url"] = (key) => this.current.url(key);

  readonly describe: ModLibrary["describe"] = () =>
    describeGame(this.#game, this.#options.bundled, this.#options.disabled);

  readonly dispose = (): void => {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    for (const world of this.#worlds) this.#detach(world);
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
      const shelf = await this.#stored();
      if (shelf !== this.#shelf) this.#adopt(shelf);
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

  #requireIndex(): string {
    this.#requireOpen();
    if (this.index === null)
      throw refuse("options.index", undefined, "given to openModLibrary, for there to be mods to browse");
    return this.index;
  }

  async #requestToDownload(id: string, options: DownloadOptions): Promise<Request> {
    const index = this.#requireIndex();
    const { download } = await sharing();
    const holdings = { provided: this.#game.provided, mods: this.mods };
    const { install, required } = await download(id, index, holdings, readMods, options);
    const isOff = (wanted: string) => this.entries.some(({ mod, enabled }) => mod.id === wanted && !enabled);
    return { install, choose: isOff(id) ? [] : required.filter(isOff).map((other) => [other, { enabled: true }]) };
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

  /** Plans a change when its turn comes, and hands that on within the turn. */
  async #withPlan<Result>(change: ModChange, next: (made: Planned) => Promise<Result>): Promise<Result> {
    requireKnownKeys("change", change, [...CHANGES, "force", "signal", "onProgress"]);
    if (CHANGES.filter((key) => key in change).length !== 1)
      throw refuse("change", change, `an object with one of ${CHANGES.join(", ")}`);
    // Read at once, as a file input's list is emptied when the input is reset.
    const reading = "install" in change ? requestToInstall(change.install, change.force === true) : undefined;
    reading?.catch(() => {});
    // Before its turn, so that a slow download holds up no other change.
    const fetched = "download" in change ? await this.#requestToDownload(change.download, change) : undefined;
    return this.#inTurn(async () => {
      const request = fetched ?? (await reading) ?? this.#requestFor(change as ChangeById);
      return next(planned(await this.#stored(), request));
    });
  }

  #requestFor(change: ChangeById): Request {
    if ("remove" in change) {
      const id = change.remove;
      this.#require(id, ["installed"], "comes with the game, so it cannot be removed");
      // What the player chose stays with a bundled mod of that id, and a mechanic's settings with the mechanic.
      if (this.#options.bundled?.some((mod) => mod.id === id)) return { remove: [id] };
      return { remove: [id], choose: [[id, mechanicOf(id) ? { enabled: undefined } : null]] };
    }
    const [id, enabled] = "enable" in change ? [change.enable, true] : [change.disable, false];
    this.#require(id, ["installed", "bundled"], "is a part of the game, so it has no switch");
    return { choose: [[id, { enabled }]] };
  }

  /** What is stored now, which another tab may have changed. */
  async #stored(): Promise<Shelf> {
    const stored = await this.#storage.read(this.#shelf.stored);
    return stored === this.#shelf.stored ? this.#shelf : shelfOf(this.#game, this.#options, stored);
  }

  async #store({ change, after }: Pick<Planned, "change" | "after">): Promise<void> {
    await this.#storage.write(change);
    this.#adopt(after);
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

  #detach(world: Attached): void {
    if (this.#worlds.delete(world)) this.#ask(world, () => world.configure(this.current.config));
  }

  /** Configures every world or none. Returns the reason of the one that refuses. */
  #configure(config: Config): string | undefined {
    const done: Attached[] = [];
    try {
      for (const world of this.#worlds) {
        this.#ask(world, () => world.configure(pinned(config)));
        done.push(world);
      }
      return undefined;
    } catch (error) {
      for (const world of done) this.#ask(world, () => world.configure(pinned(this.current.config)));
      return (error as Error).message;
    }
  }

  #adopt(shelf: Shelf): void {
    this.#shelf = shelf;
    this.mods = shelf.mods;
    this.entries = shelf.entries;
    this.listed = this.#list?.() ?? null;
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
  requireOptions(options, "name", "bundled", "index");
  addressOf(options.index);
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
