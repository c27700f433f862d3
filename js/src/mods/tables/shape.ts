// What the game's own rows have at each path, which is what a mod may write there.
import { type Branch, Code, isBranch, Link, SOURCE, type Steps } from "./tree.js";

/** The names by which other rows refer to a table's: its keys, or the properties of its object. */
export interface Names {
  readonly table: string;
  readonly names: ReadonlySet<string | number>;
}

export interface Numbers {
  readonly min: number;
  readonly max: number;
  /** Those beyond them that the game has: the infinities. */
  readonly others: readonly number[];
  /** The tables whose keys the values may be. */
  readonly keysOf: readonly Names[];
}

export interface Strings {
  readonly values: ReadonlySet<string>;
  readonly sorts: readonly Sort[];
  readonly keysOf: readonly Names[];
  /** Whether the values read as prose. */
  readonly isProse: boolean;
}

export interface Lists {
  readonly item: Shape;
  /** For tuples such as `["bat", 3]`: a shape for each position. */
  readonly positions?: readonly Shape[] | undefined;
  readonly min: number;
  readonly max: number;
}

export interface Objects {
  readonly fields: ReadonlyMap<string, Shape>;
  readonly required: readonly string[];
  /** For objects such as `{bat: 3, wolf: 1}`, whose fields are the keys of a table. */
  readonly byKey?: { readonly keysOf: readonly Names[]; readonly value: Shape } | undefined;
  /** It has only the prototype that a new one gets. */
  readonly source: object;
}

export interface Shape {
  readonly number?: Numbers | undefined;
  readonly string?: Strings | undefined;
  readonly list?: Lists | undefined;
  readonly object?: Objects | undefined;
  /** The tables whose rows are held here. */
  readonly links?: readonly string[];
  readonly hasBoolean?: boolean;
  readonly hasNull?: boolean;
  readonly hasCode?: boolean;
}

export const SORTS = {
  colour: /^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|(rgb|hsl)a?\((\s*-?[\d.]+(%|deg)?(\s*[,/]|\s|(?=\)))){3,4}\s*\))$/i,
  emoji:
    /^(\p{Regional_Indicator}{2}|[\d#*]\uFE0F?\u20E3|\p{So}|\p{Extended_Pictographic})(\uFE0F|\p{Emoji_Modifier}|[\u{E0020}-\u{E007F}]|\u200D\p{Extended_Pictographic}){0,12}$/u,
  picture: /\.(png|webp|jpe?g|gif|svg|avif)$/i,
  sound: /\.(og[gax]|mp3|wav|m4a|aac|opus)$/i,
} as const;

export type Sort = keyof typeof SORTS;

/** With the scripts that put no spaces between words. */
const PROSE = /\S\s+\S|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}/u;
const FACTOR = 10;
const MIN_LONGEST_LIST = 256;

/** Or a tenth of 1.1 would be just over 0.11. */
const tidy = (value: number): number => Number(value.toPrecision(14));

function numbersOf(values: readonly number[], tables: readonly Names[]): Numbers {
  const finite = values.filter(Number.isFinite);
  const [least, most] = [
    finite.reduce((a, b) => Math.min(a, b), Infinity),
    finite.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  return {
    min: tidy(least < 0 ? least * FACTOR : least / FACTOR),
    max: tidy(most > 0 ? Math.min(most * FACTOR, 1e308) : most / FACTOR),
    others: [-Infinity, Infinity].filter((other) => values.includes(other)),
    // Games write "no row" as 0 or -1.
    keysOf: tables.filter(
      ({ names }) => values.some((key) => names.has(key)) && values.every((key) => key <= 0 || names.has(key)),
    ),
  };
}

const holding = (tables: readonly Names[], keys: readonly string[]): Names[] =>
  tables.filter(({ names }) => keys.length > 0 && keys.every((key) => names.has(key)));

function stringsOf(all: readonly string[], tables: readonly Names[]): Strings {
  const values = new Set(all);
  const filled = [...values].filter(Boolean);
  const sorts = (Object.keys(SORTS) as Sort[]).filter((sort) => filled.some((value) => SORTS[sort].test(value)));
  const isProse = filled.some((value) => PROSE.test(value) && !sorts.some((sort) => SORTS[sort].test(value)));
  return { values, sorts, keysOf: holding(tables, filled), isProse };
}

const typeOf = (value: unknown): string => (Array.isArray(value) ? "list" : typeof value);

function listsOf(lists: readonly unknown[][], tables: readonly Names[]): Lists {
  const [first] = lists;
  const isTuple =
    new Set(first.map(typeOf)).size > 1 &&
    lists.every((list) => list.length === first.length && list.every((item, at) => typeOf(item) === typeOf(first[at])));
  const column = (at: number) => lists.map((list) => list[at]);
  const item = shapeOf(lists.flat(), tables);
  if (isTuple)
    return { item, positions: first.map((_, at) => shapeOf(column(at), tables)), min: first.length, max: first.length };
  const max = lists.reduce((most, { length }) => Math.max(most, length * FACTOR), MIN_LONGEST_LIST);
  return { item, min: lists.some(({ length }) => length === 0) ? 0 : 1, max };
}

function objectsOf(objects: readonly Branch[], tables: readonly Names[]): Objects {
  const columns = new Map<string, unknown[]>();
  for (const [key, value] of objects.flatMap(Object.entries)) {
    if (!columns.has(key)) columns.set(key, []);
    columns.get(key)?.push(value);
  }
  const keysOf = columns.size > 1 ? holding(tables, [...columns.keys()]) : [];
  const byKey = keysOf.length > 0 ? { keysOf, value: shapeOf([...columns.values()].flat(), tables) } : undefined;
  return {
    fields: new Map([...columns].map(([key, values]) => [key, byKey?.value ?? shapeOf(values, tables)])),
    required: [...columns].filter(([, values]) => values.length === objects.length).map(([key]) => key),
    byKey,
    source: Object.create(Object.getPrototypeOf(objects[0][SOURCE] ?? {})),
  };
}

/** `tables` are the names that a string may be one of. */
export function shapeOf(values: readonly unknown[], tables: readonly Names[]): Shape {
  const numbers = values.filter((value) => typeof value === "number");
  const strings = values.filter((value) => typeof value === "string");
  const [lists, objects] = [values.filter(Array.isArray), values.filter(isBranch)];
  return {
    number: numbers.length > 0 ? numbersOf(numbers, tables) : undefined,
    string: strings.length > 0 ? stringsOf(strings, tables) : undefined,
    list: lists.length > 0 ? listsOf(lists, tables) : undefined,
    object: objects.length > 0 ? objectsOf(objects, tables) : undefined,
    links: [...new Set(values.flatMap((value) => (value instanceof Link ? value.table : [])))],
    hasBoolean: values.some((value) => typeof value === "boolean"),
    hasNull: values.includes(null),
    hasCode: values.some((value) => value instanceof Code),
  };
}

/** Whether a dotted path, in which `*` is any step, names these steps. */
export function matches(path: string, steps: Steps): boolean {
  const parts = path.split(".");
  return parts.length === steps.length && parts.every((part, at) => part === "*" || part === String(steps[at]));
}
