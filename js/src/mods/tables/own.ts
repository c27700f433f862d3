// The game's own tables, as they are without mods.
import { refuse } from "../../encode.js";
import { brief, isRecord, refusal, requireCallback, requireKnownKeys } from "../../values.js";
import { listed, pathsOf, type Rules } from "./limits.js";
import { type Names, shapeOf } from "./shape.js";
import { childOf, isRow, Link, treeOf } from "./tree.js";
import type { Table, Tables } from "./types.js";

export type Key = string | number;
/** A position or a property, with what the game has there. */
export type Entry = readonly [slot: Key, row: unknown];

export interface OwnRow {
  readonly slot: Key;
  /** Its key field, or else its slot. */
  readonly key: Key;
  readonly tree: unknown;
  readonly original: object;
}

export interface OwnTable extends Rules {
  readonly name: string;
  readonly given: Table;
  /** With those that are no rows, such as a `null` at position 0. */
  readonly entries: readonly Entry[];
  readonly rows: readonly OwnRow[];
}

export type OwnTables = ReadonlyMap<string, OwnTable>;

/** What each table held before mods first changed it, so that opening it again does not take their rows for the game's. */
export const ORIGINALS = new WeakMap<object, readonly Entry[]>();

const isKey = (value: unknown): value is Key => typeof value === "string" || Number.isFinite(value);

function requireTable(path: string, table: Table): void {
  requireKnownKeys(path, table, ["rows", "key", "text", "ranges", "check", "onAdd"]);
  const { rows, key = "", text = [], ranges = {}, check, onAdd } = table;
  if (!isRow(rows)) throw refuse(`${path}.rows`, rows, "the game's array or object of rows");
  if (!Object.isExtensible(rows))
    throw refusal(
      `${path}.rows`,
      "is frozen, so no mod can change it; freeze only its rows, or let the game read a copy",
    );
  if (typeof key !== "string") throw refuse(`${path}.key`, key, "the name of a field");
  if (!Array.isArray(text) || !text.every((field) => typeof field === "string"))
    throw refuse(`${path}.text`, text, "a list of fields");
  if (!isRecord(ranges)) throw refuse(`${path}.ranges`, ranges, "an object, such as { cost: [0, 9] }");
  for (const [field, range] of Object.entries(ranges))
    if (
      !Array.isArray(range) ||
      range.length !== 2 ||
      range.some((end) => typeof end !== "number") ||
      !(range[0] <= range[1])
    )
      throw refuse(`${path}.ranges.${field}`, range, "the least and the most, such as [0, 9]");
  requireCallback(`${path}.check`, check);
  requireCallback(`${path}.onAdd`, onAdd);
}

/** A mistyped path would leave the default limit in force, in silence. */
function requirePaths({ name, shape, text, ranges }: OwnTable): void {
  const paths = [...pathsOf(shape)];
  function require(option: string, path: string, kind: "number" | "string"): void {
    const known = paths.filter(([, field]) => field[kind] || (kind === "string" && field.list?.item.string));
    const parts = path.split(".");
    const fits = (step: Key, at: number) => step === "*" || parts[at] === "*" || parts[at] === String(step);
    if (known.some(([steps]) => steps.length === parts.length && steps.every(fits))) return;
    const fix = known.length > 0 ? `use one of ${listed(known.map(([steps]) => steps.join(".")))}` : "remove it";
    throw refusal(`options.tables.${name}.${option}`, `names ${brief(path)}, where no row has a ${kind}; ${fix}`);
  }
  for (const path of text) require("text", path, "string");
  for (const [path] of ranges) require("ranges", path, "number");
}

function entriesOf({ rows }: Table): readonly Entry[] {
  return ORIGINALS.get(rows) ?? (Array.isArray(rows) ? [...rows.entries()] : Object.entries(rows));
}

function readTable(name: string, given: Table, all: ReadonlyMap<unknown, Link>): Omit<OwnTable, "shape"> {
  const entries = entriesOf(given);
  const trees = entries.flatMap(([slot, row]) => (isRow(row) ? [{ slot, original: row, tree: treeOf(row, all) }] : []));
  const path = `options.tables.${name}`;
  if (trees.length === 0)
    throw refusal(`${path}.rows`, "has no object in it, and mods' rows are checked against the game's; fill it first");
  const field = given.key ?? "id";
  const keyless = trees.find(({ tree }) => !isKey(childOf(tree, field)));
  if (keyless && given.key !== undefined)
    throw refusal(
      `${path}.key`,
      `is ${brief(field)}, which the row ${brief(keyless.slot)} lacks; name a field that all have`,
    );
  const stars = (path: string) => path.split("*").length;
  return {
    name,
    given,
    entries,
    rows: trees.map((row) => ({ ...row, key: keyless ? row.slot : (childOf(row.tree, field) as Key) })),
    key: keyless ? null : field,
    text: given.text ?? [],
    ranges: Object.entries(given.ranges ?? {}).sort(([a], [b]) => stars(a) - stars(b)),
  };
}

/** Throws if they are at fault, which no mod can be blamed for. */
export function openTables(tables: Tables = {}): OwnTables {
  if (!isRecord(tables)) throw refuse("options.tables", tables, "an object, such as { weapons: { rows: WEAPONS } }");
  const given: [string, Table][] = Object.entries(tables as Tables);
  for (const [name, table] of given) {
    const path = `options.tables.${name}`;
    if (name === "params") throw refusal(path, "is built in; give the table another name");
    requireTable(path, table);
    const [first] = given.find(([, other]) => other.rows === table.rows) ?? [];
    if (first !== name) throw refusal(`${path}.rows`, `is also the table ${brief(first)}; give it once`);
  }
  const all = new Map(
    given.flatMap(([name, table]) => entriesOf(table).map(([slot, row]) => [row, new Link(name, slot)] as const)),
  );
  const read = given.map(([name, table]) => readTable(name, table, all));
  const names = read.flatMap(({ name, rows }) =>
    (["key", "slot"] as const).map(
      (by): Names => ({
        table: name,
        names: new Set(rows.map((row) => row[by])),
      }),
    ),
  );
  const own = read.map((table) => ({
    ...table,
    shape: shapeOf(
      table.rows.map(({ tree }) => tree),
      names,
    ),
  }));
  own.forEach(requirePaths);
  return new Map(own.map((table) => [table.name, table]));
}
