// Where a library is kept. Later releases must open it: to change its form, raise VERSION and migrate in `upgrade`.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { HitwireError } from "../error.js";
import { describeMod, type ModFiles } from "./describe.js";
import type { Mod, Settings } from "./types.js";

const VERSION = 1;

/** What the player has chosen for one id. */
export interface Choice {
  readonly enabled?: boolean;
  readonly settings?: Settings;
}

export interface Stored {
  readonly mods: ReadonlyMap<string, Mod>;
  readonly choices: ReadonlyMap<string, Choice>;
}

/** It touches only its own ids and keys, so that two tabs do not undo each other's. */
export interface Change {
  readonly install?: readonly Mod[];
  readonly remove?: string;
  readonly choose?: readonly [id: string, Choice];
}

export interface Storage {
  /** What is stored now. Mods that have not changed since `known` are not read again. */
  read(known: Stored): Promise<Stored>;
  /** All or nothing. */
  write(change: Change): Promise<void>;
  close(): void;
}

interface Tables extends DBSchema {
  /** Each installed mod's hash, apart from its files so that a tab can look for changes cheaply. */
  hashes: { key: string; value: { id: string; hash: string } };
  files: { key: string; value: ModFiles };
  choices: { key: string; value: Choice & { id: string } };
}

const TABLES = ["hashes", "files", "choices"] as const;

export const NOTHING: Stored = { mods: new Map(), choices: new Map() };

export function changed(stored: Stored, { install = [], remove, choose }: Change): Stored {
  const mods = new Map([...stored.mods, ...install.map((mod) => [mod.id, mod] as const)]);
  const choices = new Map(stored.choices);
  if (remove !== undefined) for (const table of [mods, choices]) table.delete(remove);
  if (choose) choices.set(choose[0], { ...choices.get(choose[0]), ...choose[1] });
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

async function read(db: IDBPDatabase<Tables>, known: Stored): Promise<Stored> {
  const transaction = db.transaction(TABLES);
  const mods = new Map<string, Mod>();
  for (const { id, hash } of await transaction.objectStore("hashes").getAll()) {
    const old = known.mods.get(id);
    const files = old?.hash === hash ? undefined : await transaction.objectStore("files").get(id);
    const mod = files ? describeMod(files) : old;
    if (mod) mods.set(id, mod);
  }
  const choices = await transaction.objectStore("choices").getAll();
  return { mods, choices: new Map(choices.map(({ id, ...choice }) => [id, choice])) };
}

async function write(db: IDBPDatabase<Tables>, { install = [], remove, choose }: Change): Promise<void> {
  const transaction = db.transaction(TABLES, "readwrite");
  async function work(): Promise<void> {
    for (const { id, kind, file, folder, files, hash } of install) {
      await transaction.objectStore("files").put({ kind, file, folder, files, hash }, id);
      await transaction.objectStore("hashes").put({ id, hash });
    }
    if (remove !== undefined) for (const table of TABLES) await transaction.objectStore(table).delete(remove);
    if (!choose) return;
    const [id, choice] = choose;
    const choices = transaction.objectStore("choices");
    await choices.put({ ...(await choices.get(id)), ...choice, id });
  }
  // A request that fails aborts the transaction by itself, but one that throws at once would let the rest commit.
  const abort = (error: unknown) => {
    if (!transaction.error) transaction.abort();
    throw error;
  };
  await Promise.all([work().catch(abort), transaction.done]);
}

/** Rejects where there is no IndexedDB, or the browser refuses it. `onChange` hears of other tabs' changes. */
export async function openStorage(name: string, onChange: () => void): Promise<Storage> {
  /*! Bundles idb, Copyright (c) Jake Archibald (ISC). See hitwire's LICENSE. */
  const fullName = `hitwire-mods:${name}`;
  const db: IDBPDatabase<Tables> = await openDB<Tables>(fullName, VERSION, {
    upgrade(db) {
      db.createObjectStore("hashes", { keyPath: "id" });
      db.createObjectStore("files");
      db.createObjectStore("choices", { keyPath: "id" });
    },
    // A later release in another tab must not wait for this one.
    blocking: () => db.close(),
  });
  const tabs = new BroadcastChannel(fullName);
  tabs.onmessage = onChange;
  const fail = (cause: unknown) => Promise.reject(storageError(cause));
  return {
    read: (known) => read(db, known).catch(fail),
    write: (change) => write(db, change).then(() => tabs.postMessage(null), fail),
    close() {
      db.close();
      tabs.close();
    },
  };
}
