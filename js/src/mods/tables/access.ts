// Puts mods' rows into the game's own arrays and objects, and finds rows and assets for it.
import { brief, refusal } from "../../values.js";
import type { Asset, Bundle } from "../types.js";
import { changedRows, copier } from "./copies.js";
import { type DraftRow, type DraftTable, draftOf } from "./draft.js";
import { listed } from "./limits.js";
import { type Entry, ORIGINALS } from "./own.js";
import { put } from "./tree.js";
import type { Fields, TableAccess } from "./types.js";

/** What each of the game's tables was last given, whichever mods that was for. */
const APPLIED = new WeakMap<object, { readonly find: (key: string) => unknown; readonly assets: Bundle["assets"] }>();
const urls = new WeakMap<Uint8Array, string>();
let unused: FinalizationRegistry<string> | undefined;

function urlOf({ type, bytes }: Asset): string {
  let url = urls.get(bytes);
  if (url === undefined) {
    url = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
    urls.set(bytes, url);
    unused ??= new FinalizationRegistry((old) => URL.revokeObjectURL(old));
    unused.register(bytes, url);
  }
  return url;
}

function refill(rows: object, entries: readonly Entry[]): void {
  if (Array.isArray(rows)) rows.length = 0;
  else for (const key of Object.keys(rows)) Reflect.deleteProperty(rows, key);
  // An assignment is what a reactive Proxy hears.
  for (const [slot, row] of entries) {
    if (slot === "__proto__") put(rows, slot, row);
    else Reflect.set(rows, slot, row);
  }
}

export function accessTo(
  tables: ReadonlyMap<string, DraftTable>,
  assets: Bundle["assets"],
  translate: Bundle["translate"],
): TableAccess {
  function applyTables(options?: Parameters<TableAccess["applyTables"]>[0]): void {
    const locale = options?.locale;
    const inLocale = locale === undefined ? undefined : (text: string, mod: string) => translate(text, locale, mod);
    const changed = changedRows(tables);
    const copyOf = copier(tables, (row) => changed.has(row), inLocale);
    const filled = [...tables.values()].map((table) => {
      const live = new Map(table.own.entries);
      for (const row of table.rows) live.set(row.slot, copyOf(row));
      return { ...table, live };
    });
    for (const { own, index, live } of filled) {
      ORIGINALS.set(own.given.rows, own.entries);
      APPLIED.set(own.given.rows, { find: (key) => live.get(index.get(key)?.slot ?? Number.NaN), assets });
      refill(own.given.rows, [...live]);
    }
    for (const { own, rows, live } of filled) {
      const told = new Set<DraftRow>();
      // The game fills a side table from that of `like`, which must then have its entry.
      const tell = (row?: DraftRow): void => {
        if (!row?.added || told.has(row)) return;
        told.add(row);
        const { like } = row.added;
        tell(like);
        own.given.onAdd?.(live.get(row.slot), like && live.get(like.slot));
      };
      if (own.given.onAdd) for (const row of rows) tell(row);
    }
  }

  function row<Row>(name: string, key: string | number): Row | undefined {
    const own = tables.get(name)?.own;
    if (!own) throw refusal("table", `is ${brief(name)}, but must be one of options.tables: ${listed(tables.keys())}`);
    const applied = APPLIED.get(own.given.rows);
    if (applied) return applied.find(String(key)) as Row | undefined;
    const slot = draftOf(own).index.get(String(key))?.slot;
    return slot === undefined ? undefined : ((own.given.rows as Fields)[slot] as Row);
  }

  function url(key: string | null | undefined): string | undefined {
    // A row stays in play after its mod is turned off, until the tables are applied again.
    const inPlay = [...tables.values()].map(({ own }) => APPLIED.get(own.given.rows)?.assets);
    const asset = [assets, ...inPlay].find((some) => some?.has(key ?? ""))?.get(key ?? "");
    return asset && urlOf(asset);
  }

  return { applyTables, row, url };
}
