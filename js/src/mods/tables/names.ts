// What a mod's strings refer to: rows, effects and files.
import { brief } from "../../values.js";
import { assetKey, finderAmong } from "../assets.js";
import type { Draft, DraftRow, DraftTable, Spot } from "./draft.js";
import { listed } from "./limits.js";
import type { Key } from "./own.js";
import type { Names, Shape } from "./shape.js";
import { Link } from "./tree.js";
import type { ModContent } from "./types.js";

/** What no key may hold, as games put keys into markup. */
export const MARKUP = /[<>"'`&\p{Cc}]/u;

const finders = new WeakMap<object, (typed: string) => string | undefined>();

/** `"@name"` as `"mod:name"`, and `"@other:name"` as `"other:name"`. */
export const fullName = ({ id }: ModContent, name: string): string =>
  name.startsWith("@") ? (name.includes(":") ? "" : `${id}:`) + name.slice(1) : name;

/** Whether it is a row or an effect of an optional mod that is not loaded. */
export const isAbsent = (mod: ModContent, name: unknown): boolean =>
  typeof name === "string" && mod.absent.some((id) => fullName(mod, name).startsWith(`${id}:`));

export const rowIn = ({ index }: DraftTable, mod: ModContent, key: Key): DraftRow | undefined =>
  index.get(String(key)) ?? index.get(fullName(mod, String(key)));

/** The key of a row of one of these tables. */
export function keyAmong(draft: Draft, mod: ModContent, tables: readonly Names[], name: string): string | undefined {
  for (const { table, names } of tables) {
    if (names.has(name)) return name;
    const found = draft.tables.get(table);
    const row = found && rowIn(found, mod, name);
    if (row?.added) return String(row.key);
  }
  return undefined;
}

/** The number of a mod's row in a table whose keys are numbers. */
export function numberOf(
  { tables }: Draft,
  mod: ModContent,
  keysOf: readonly Names[],
  name: string,
): number | undefined {
  const rows = keysOf.map(({ table }) => tables.get(table)?.index.get(fullName(mod, name)));
  return rows.map((row) => row?.added && row.key).find((key) => typeof key === "number");
}

/** The row that a key stands for, where the game's rows hold other rows. */
export function linkTo({ tables }: Draft, mod: ModContent, { links = [] }: Shape, key: unknown): Link | undefined {
  if (typeof key !== "string" && typeof key !== "number") return undefined;
  for (const name of links) {
    const table = tables.get(name);
    const row = table && rowIn(table, mod, key);
    if (row) return new Link(name, row.slot);
  }
  return undefined;
}

/** The asset that `"./path"` names. */
export function fileOf({ id, files }: ModContent, name: string): { key: string; type: string } | undefined {
  const find = finders.get(files) ?? finderAmong(Object.keys(files));
  finders.set(files, find);
  const path = find(name.slice(2));
  return path === undefined ? undefined : { key: assetKey(id, path), type: files[path] };
}

export function findTable(draft: Draft, spot: Spot, name: string): DraftTable | undefined {
  const allowed = [...draft.tables.keys()];
  const fault = `names the table ${brief(name)}, which this game lacks; it has ${listed(allowed)}`;
  return draft.tables.get(name) ?? draft.note(spot, "unknown_table", fault, { value: name, allowed });
}

export function findRow(draft: Draft, spot: Spot, table: DraftTable, key: unknown): DraftRow | undefined {
  const row = typeof key === "string" || typeof key === "number" ? rowIn(table, spot.mod, key) : undefined;
  if (row) return row;
  const allowed = table.own.rows.map(({ key }) => String(key));
  const others = /^[^@].*:/.test(String(key)) ? `. For another mod's row, name that mod in "requires"` : "";
  const fault = `is ${brief(key)}, but must be a row of ${table.own.name}: "@name" for the mod's own, or ${listed(allowed)}`;
  return draft.note(spot, "unknown_row", fault + others, { value: key, allowed });
}
