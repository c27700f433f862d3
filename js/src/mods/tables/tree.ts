// Rows as trees of plain data, which never change, and the way from a game's row to a tree and back.
import type { Fields } from "./types.js";

/** The keys and positions that lead to a value. */
export type Steps = readonly (string | number)[];

/** A part of a row that a mod can neither read nor write, such as a function or a picture. Copies share it. */
export class Code {
  constructor(readonly value: unknown) {}
}

/** Another row, held as an object rather than named by its key. */
export class Link {
  constructor(
    readonly table: string,
    readonly slot: string | number,
  ) {}
}

/** A mod's free text, which may yet be translated. */
export class Words {
  constructor(
    readonly text: string,
    readonly mod: string,
  ) {}

  toJSON(): string {
    return harmless(this.text);
  }
}

/** On an object of a tree: the game's object whose prototype, getters and hidden fields its copies get. */
export const SOURCE = Symbol("source");

export type Branch = Fields & { readonly [SOURCE]?: object };

const LOOK_ALIKES: Readonly<Record<string, string>> = { "<": "‹", ">": "›", '"': "”" };
const MAX_DEPTH = 32;

/** Games put such text into markup. */
export const harmless = (text: string): string => text.replace(/[<>"]/g, (mark) => LOOK_ALIKES[mark]);

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

export const isBranch = (value: unknown): value is Branch =>
  isObject(value) &&
  !Array.isArray(value) &&
  !(value instanceof Code || value instanceof Link || value instanceof Words);

/** An array, a plain object or an instance of a class; not a map, a date or an element. */
export const isRow = (value: unknown): value is object =>
  Array.isArray(value) || Object.prototype.toString.call(value) === "[object Object]";

/** An instance that holds other objects may lead to the whole engine. */
function isData(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  const isPlain = Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null;
  return isRow(value) && (isPlain || !Object.values(value).some(isObject));
}

/** `rows` are all the game's rows. */
export function treeOf(row: object, rows: ReadonlyMap<unknown, Link>, holders: readonly object[] = []): unknown {
  const within = [...holders, row];
  function partOf(value: unknown): unknown {
    if (!isObject(value)) return ["function", "symbol", "bigint"].includes(typeof value) ? new Code(value) : value;
    const isShared = within.includes(value) || within.length > MAX_DEPTH || !isData(value);
    return rows.get(value) ?? (isShared ? new Code(value) : treeOf(value, rows, within));
  }
  if (Array.isArray(row)) return Array.from(row, partOf);
  const fields = Object.keys(row).flatMap((key) => {
    const { get, set } = Object.getOwnPropertyDescriptor(row, key) ?? {};
    const value = get && !set ? undefined : (row as Fields)[key];
    return value === undefined ? [] : [[key, partOf(value)]];
  });
  return { ...Object.fromEntries(fields), [SOURCE]: row };
}

/** Unlike an assignment, this reaches no prototype and no setter. */
export function put(object: object, key: PropertyKey, value: unknown): void {
  Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}

export type Translate = (text: string, mod: string) => string;

interface Context {
  readonly translate?: Translate | undefined;
  readonly follow?: (link: Link) => unknown;
}

export const shellOf = (tree: unknown): object =>
  Array.isArray(tree) ? [] : Object.create(Object.getPrototypeOf((tree as Branch)[SOURCE] ?? {}));

/** Makes a shell a deep copy of its tree. */
export function fill(row: object, tree: unknown, context: Context): object {
  if (Array.isArray(tree)) for (const item of tree) (row as unknown[]).push(dataOf(item, context));
  if (!isBranch(tree)) return row;
  for (const key of Object.keys(tree)) put(row, key, dataOf(tree[key], context));
  const source = tree[SOURCE] ?? {};
  for (const key of Reflect.ownKeys(source)) {
    const part = Object.getOwnPropertyDescriptor(source, key) ?? {};
    const isHidden = typeof key === "symbol" || !part.enumerable || part.get !== undefined;
    if (isHidden && !Object.hasOwn(row, key)) Object.defineProperty(row, key, { ...part, configurable: true });
  }
  return row;
}

/** A new deep copy, for the game. */
export function dataOf(tree: unknown, context: Context = {}): unknown {
  if (!isObject(tree)) return tree;
  if (tree instanceof Code) return tree.value;
  if (tree instanceof Link) return context.follow?.(tree);
  if (tree instanceof Words) return harmless(context.translate?.(tree.text, tree.mod) ?? tree.text);
  return fill(shellOf(tree), tree, context);
}

const partsOf = (tree: unknown): unknown[] => (Array.isArray(tree) || isBranch(tree) ? Object.values(tree) : []);

export const linksIn = (tree: unknown): Link[] => (tree instanceof Link ? [tree] : partsOf(tree).flatMap(linksIn));

/** How many values it has. */
export const sizeOf = (tree: unknown): number => partsOf(tree).reduce<number>((sum, part) => sum + sizeOf(part), 1);

export function childOf(tree: unknown, step: string | number): unknown {
  const has = Array.isArray(tree) ? typeof step === "number" : isBranch(tree) && Object.hasOwn(tree, step);
  return has ? (tree as Fields)[step] : undefined;
}

export const valueAt = (tree: unknown, steps: Steps): unknown => steps.reduce(childOf, tree);

/** The tree with another value at a path whose holders exist. */
export function withValue(tree: unknown, [step, ...rest]: Steps, value: unknown): unknown {
  if (step === undefined) return value;
  const child = withValue(childOf(tree, step), rest, value);
  if (Array.isArray(tree)) return tree.map((item, index) => (index === step ? child : item));
  return { ...(tree as Branch), [step]: child };
}

export function isSame(a: unknown, b: unknown): boolean {
  if (a instanceof Words) return isSame(a.toJSON(), b);
  if (b instanceof Words) return isSame(a, b.toJSON());
  if (a === b) return true;
  if (a instanceof Link && b instanceof Link) return a.table === b.table && a.slot === b.slot;
  if (!(Array.isArray(a) && Array.isArray(b)) && !(isBranch(a) && isBranch(b))) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && isSame((a as Fields)[key], (b as Fields)[key]))
  );
}
