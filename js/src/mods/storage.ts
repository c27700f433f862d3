// Where a library is kept. Later releases must open it: to change its form, raise VERSION and migrate in `upgrade`.
import { type DBSchema, type IDBPDatabase, openDB, unwrap } from "idb";
import { HitwireError } from "../error.js";
import { describeMod, emptyMod, type ModFiles } from "./describe.js";
import { frozen } from "./frozen.js";
import { mechanicOf } from "./layout.js";
import { problem } from "./problems.js";
import type { Mod, Settings } from "./types.js";

const VERSION = 1;

/** What the player has chosen for one id. */
export interface Choice {
  readonly enabled?: boolean | undefined;
  readonly settings?: Settings | undefined;
}

export interface Stored {
  readonly mods: ReadonlyMap<string, Mod>;
  readonly choices: ReadonlyMap<string, Choice>;
}

/** It touches only its own ids and keys, so that two tabs do not undo each other's. */
export interface Change {
  readonly install?: readonly Mod[];
  readonly remove?: readonly string[];
  /** Each goes over what is stored for its id, and `null` forgets that. */
  readonly choose?: readonly (readonly [id: string, Choice | null])[];
}

export interface Storage {
  /** What is stored now: `known` itself, if that is the same. Mods that have not changed are not read again. */
  read(known: Stored): Promise<Stored>;
  /** All or nothing. */
  write(change: Change): Promise<void>;
  close(): void;
}

interface Tables extends DBSchema {
  /** Each installed mod's hash, apart from its files so that a tab can look for changes cheaply. */
  hashes: { key: string; value: { id: string; hash: string; name?: string } };
  files: { key: string; value: ModFiles };
  choices: { key: string; value: Choice & { id: string } };
}

const TABLES = ["hashes", "files", "choices"] as const;

export const NOTHING: Stored = { mods: new Map(), choices: new Map() };

export function changed(stored: Stored, { install = [], remove = [], choose = [] }: Change): Stored {
  const [mods, choices] = [new Map(stored.mods), new Map(stored.choices)];
  for (const id of remove) mods.delete(id);
  for (const mod of install) mods.set(mod.id, mod);
  for (const [id, choice] of choose) {
    if (choice) choices.set(id, { ...choices.get(id), ...choice });
    else choices.delete(id);
  }
  return { mods, choices };
}

export const IN_MEMORY: Storage = { read: async (known) => known, write: async () => {}, close() {} };

function storageError(cause: unknown): HitwireError {
  const message =
    (cause as Error | null)?.name === "QuotaExceededError"
      ? "There is no room to keep that, so nothing has changed; remove a mod, or free some disk space."
      : `The browser's storage failed, so nothing has changed; reload the page, and try again. (${cause})`;
  return new HitwireError({ code: "storage_failed", path: null, message }, { cause });
}

/** A record, or nothing if it cannot be read. Its transaction goes on either way. */
async function attempt<Value>(get: () => Promise<Value>): Promise<Value | undefined> {
  try {
    const reading = get();
    unwrap(reading).addEventListener("error", (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
    return await reading;
  } catch {
    return undefined;
  }
}

/** Keeps the row of a mod whose record is lost, and its effects dormant. With no hash, it is tried again at each read. */
function standIn(id: string, name: string | undefined, message: string): Mod {
  const empty = emptyMod(mechanicOf(id) ?? "pack");
  const problems = [problem("unreadable", message, { mod: id })];
  return frozen({ ...empty, id, name: name ?? (mechanicOf(id) ? empty.name : id), problems, errors: [message] });
}

/** The mod of a record, or else why there is none. */
async function modOf(record: ModFiles | undefined): Promise<Mod | string> {
  try {
    if (record && ArrayBuffer.isView(record.files[record.file])) return await describeMod(record);
  } catch (error) {
    if (error instanceof HitwireError) return error.message;
  }
  return "The browser cannot read its stored files; install it again.";
}

function isSame(a: Stored, b: Stored): boolean {
  const textOf = ({ mods, choices }: Stored, id: string) =>
    JSON.stringify([mods.get(id)?.hash, choices.get(id)?.enabled, choices.get(id)?.settings]);
  const ids = [a, b].flatMap(({ mods, choices }) => [...mods.keys(), ...choices.keys()]);
  return ids.every((id) => textOf(a, id) === textOf(b, id));
}

async function read(db: IDBPDatabase<Tables>, known: Stored): Promise<Stored> {
  const transaction = db.transaction(TABLES);
  async function readMod(id: string): Promise<[string, Mod]> {
    const listed = await attempt(() => transaction.objectStore("hashes").get(id));
    const old = known.mods.get(id);
    if (old?.hash && old.hash === listed?.hash) return [id, old];
    const mod = await modOf(await attempt(() => transaction.objectStore("files").get(id)));
    return [id, typeof mod === "string" ? standIn(id, listed?.name, mod) : mod];
  }
  async function readChoice(id: string): Promise<[string, Choice]> {
    // The player may have turned it off.
    const { enabled, settings } = (await attempt(() => transaction.objectStore("choices").get(id))) ?? {
      enabled: false,
    };
    return [id, { enabled, settings }];
  }
  const all = async <Value>(table: "hashes" | "choices", readOne: (id: string) => Promise<[string, Value]>) =>
    new Map(await Promise.all((await transaction.objectStore(table).getAllKeys()).map(readOne)));
  // A connection that is lost half way fails the transaction, and so does not pass for lost records.
  const [mods, choices] = await Promise.all([all("hashes", readMod), all("choices", readChoice), transaction.done]);
  return isSame(known, { mods, choices }) ? known : { mods, choices };
}

async function write(db: IDBPDatabase<Tables>, { install = [], remove = [], choose = [] }: Change): Promise<void> {
  const transaction = db.transaction(TABLES, "readwrite");
  async function work(): Promise<void> {
    for (const id of remove)
      for (const table of ["hashes", "files"] as const) await transaction.objectStore(table).delete(id);
    for (const { id, name, kind, file, folder, files, hash, leftOut } of install) {
      await transaction.objectStore("files").put({ kind, file, folder, files, hash, leftOut }, id);
      await transaction.objectStore("hashes").put({ id, hash, name });
    }
    const choices = transaction.objectStore("choices");
    for (const [id, choice] of choose)
      await (choice ? choices.put({ ...(await attempt(() => choices.get(id))), ...choice, id }) : choices.delete(id));
  }
  // A request that fails aborts the transaction by itself, but one that throws at once would let the rest commit.
  const abort = (error: unknown) => {
    if (!transaction.error) transaction.abort();
    throw error;
  };
  await Promise.all([work().catch(abort), transaction.done]);
}

function connect(name: string): Promise<IDBPDatabase<Tables>> {
  /*! Bundles idb, Copyright (c) Jake Archibald (ISC). See hitwire's dist/NOTICES.md. */
  return openDB<Tables>(name, VERSION, {
    upgrade(db) {
      db.createObjectStore("hashes", { keyPath: "id" });
      db.createObjectStore("files");
      db.createObjectStore("choices", { keyPath: "id" });
    },
    // A later release in another tab must not wait for this one.
    blocking: (_old, _new, { target }) => (target as unknown as { close(): void }).close(),
  });
}

/** Rejects where there is no IndexedDB, or the browser refuses it. `onChange` hears of other tabs' changes. */
export async function openStorage(name: string, onChange: () => void): Promise<Storage> {
  const fullName = `hitwire-mods:${name}`;
  let db = await connect(fullName);
  /** Browsers drop connections, as Safari does in a background tab, and each tells of it by another error. */
  async function connected<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work().catch(async (error) => {
        if (error?.name === "QuotaExceededError") throw error;
        db.close();
        db = await connect(fullName);
        return work();
      });
    } catch (cause) {
      throw storageError(cause);
    }
  }
  const tabs = new BroadcastChannel(fullName);
  tabs.onmessage = onChange;
  return {
    read: (known) => connected(() => read(db, known)),
    write: (change) => connected(() => write(db, change)).then(() => tabs.postMessage(null)),
    close() {
      db.close();
      tabs.close();
    },
  };
}
