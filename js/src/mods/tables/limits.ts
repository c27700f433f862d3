// What a mod may write at one path of a table, by the game's rows and its `ranges` and `text`; and that in words.
import { brief } from "../../values.js";
import { matches, type Names, type Numbers, type Shape, type Sort } from "./shape.js";
import type { Steps } from "./tree.js";

/** What a table's rows are held to. */
export interface Rules {
  readonly shape: Shape;
  readonly key: string | null;
  readonly text: readonly string[];
  /** The most exact paths come first. */
  readonly ranges: readonly (readonly [path: string, range: readonly number[]])[];
}

export interface StringLimits {
  readonly values: ReadonlySet<string>;
  readonly sorts: readonly Sort[];
  readonly keysOf: readonly Names[];
  readonly isText: boolean;
  readonly isEffect: boolean;
}

/** The fields that any row may have. */
export const EXTRAS: ReadonlyMap<string | number, readonly Sort[]> = new Map([
  ["sprite", ["picture"]],
  ["icon", ["picture", "emoji"]],
  ["sound", ["sound"]],
  ["grants", []],
]);

/** Of an extra field that the game's rows lack. */
export const EXTRA: Shape = { string: { values: new Set(), sorts: [], keysOf: [], isProse: false } };

const MAX_LISTED = 24;
const SORT_WORDS: Readonly<Record<Sort, string>> = {
  colour: 'a colour, such as "#ff8800"',
  emoji: "an emoji",
  picture: 'a picture of the mod, such as "./saw.png"',
  sound: 'a sound of the mod, such as "./hit.ogg"',
};

export function numbersAt({ ranges }: Rules, { number }: Shape, steps: Steps): Numbers | undefined {
  // Phaser, Pixi and three.js write a colour as 0xRRGGBB.
  const isColour =
    number &&
    number.max > 0xffff &&
    /(colou?r|tint)s?$/i.test(`${steps.findLast((step) => step !== "*" && typeof step === "string")}`);
  const range = number && (ranges.find(([path]) => matches(path, steps))?.[1] ?? (isColour && [0, 0xffffff]));
  if (!range) return number;
  const [min, max] = range;
  return { ...number, min, max, others: number.others.filter((other) => other === min || other === max) };
}

export function stringsAt({ text }: Rules, { string }: Shape, steps: Steps): StringLimits | undefined {
  if (!string) return undefined;
  const { values, keysOf, isProse } = string;
  const isTop = steps.length === 1;
  const isNamed = ["name", "description"].includes(String(steps.at(-1)));
  const isListed = text.some((path) => matches(path, steps) || matches(`${path}.*`, steps));
  // Deeper in a row, a name that is always another row's refers to that row.
  const isText = isListed || (isNamed && isTop) || ((isNamed || isProse) && keysOf.length === 0);
  const sorts = [...new Set([...string.sorts, ...((isTop && EXTRAS.get(steps[0])) || [])])];
  return { values, keysOf, sorts, isText, isEffect: isTop && steps[0] === "grants" };
}

/** Some of the values, for a message. */
export function listed(values: Iterable<unknown>): string {
  const all = [...values];
  const shown = all.slice(0, MAX_LISTED).map((value) => brief(value, 40));
  return shown.join(", ") + (all.length > MAX_LISTED ? ` and ${all.length - MAX_LISTED} more` : "");
}

function numberWords({ min, max, others }: Numbers): string[] {
  const range =
    max === Infinity
      ? `a number${min === -Infinity ? "" : ` from ${min} up`}`
      : `a number ${min === -Infinity ? "up" : `from ${min}`} to ${max}`;
  return [...(min > max ? [] : [min === max ? String(min) : range]), ...others.map((other) => `"${other}"`)];
}

function stringWords({ values, sorts, keysOf, isText, isEffect }: StringLimits): string[] {
  if (isText) return ["text"];
  const tables = new Set(keysOf.map(({ table }) => table));
  const keys = new Set(keysOf.flatMap(({ names }) => [...names]));
  const isColour = sorts.includes("colour");
  return [
    ...(isEffect ? ['an effect, such as "@thirst" or "pack:effect"'] : []),
    ...sorts.map((sort) => SORT_WORDS[sort]),
    ...(tables.size > 0 ? [`a row of ${[...tables].join(" or ")}: "@name" for the mod's own, or ${listed(keys)}`] : []),
    ...(tables.size === 0 && values.size > 0 && !isColour ? [`one of ${listed(values)}`] : []),
  ];
}

/** It follows "must be". */
export function wordsAt(rules: Rules, shape: Shape, steps: Steps): string {
  const [numbers, strings, { list }] = [numbersAt(rules, shape, steps), stringsAt(rules, shape, steps), shape];
  const choices = [
    ...(numbers ? numberWords(numbers) : []),
    ...(strings ? stringWords(strings) : []),
    ...(shape.links ?? []).map((table) => `the key of a row of ${table}, or "@name" for the mod's own`),
    ...(shape.hasBoolean ? ["true or false"] : []),
    ...(list ? [`a list of ${list.min === list.max ? "" : `${list.min} to `}${list.max} items`] : []),
    ...(shape.object ? ["an object"] : []),
    ...(shape.hasNull ? ["null"] : []),
  ];
  const why = shape.hasCode ? `it is the game's code, which "like" copies` : "the game has nothing of the kind";
  return choices.join("; or ") || `left out, as ${why}`;
}

/** The same as data, for a problem. */
export function allowedAt(
  rules: Rules,
  shape: Shape,
  steps: Steps,
): { min?: number; max?: number; allowed?: string[] } {
  const [numbers, strings] = [numbersAt(rules, shape, steps), stringsAt(rules, shape, steps)];
  const allowed =
    strings && new Set([...strings.values, ...strings.keysOf.flatMap(({ names }) => [...names].map(String))]);
  return {
    ...(numbers && { min: numbers.min, max: numbers.max }),
    ...(allowed && !strings.isText && { allowed: [...allowed] }),
  };
}

/** Every path of a table's rows, with its shape. */
export function* pathsOf(shape: Shape, steps: Steps = []): Generator<[Steps, Shape]> {
  if (steps.length > 0) yield [steps, shape];
  for (const [key, field] of shape.object?.fields ?? []) yield* pathsOf(field, [...steps, key]);
  for (const [at, item] of shape.list?.positions?.entries() ?? []) yield* pathsOf(item, [...steps, at]);
  if (shape.list && !shape.list.positions) yield* pathsOf(shape.list.item, [...steps, "*"]);
}
