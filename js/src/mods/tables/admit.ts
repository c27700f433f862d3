// Holds a value that a mod wrote to what the game's rows have there, and gives it as it goes into a row.
import { brief } from "../../values.js";
import { deeper, type Scope } from "./draft.js";
import { allowedAt, EXTRA, EXTRAS, listed, numbersAt, type StringLimits, stringsAt, wordsAt } from "./limits.js";
import { fileOf, fullName, isAbsent, keyAmong, linkTo, MARKUP, numberOf } from "./names.js";
import { type Lists, type Objects, type Shape, SORTS } from "./shape.js";
import { type Branch, Code, childOf, isBranch, put, SOURCE, type Steps, Words } from "./tree.js";
import type { Fields } from "./types.js";

export const MAX_TEXT = 1024;

/** JSON has no word for these, so they are written in quotes. */
export const unquoted = (value: unknown): unknown =>
  value === "Infinity" || value === "-Infinity" ? Number(value) : value;

export function refuseValue(scope: Scope, value: unknown, shape: Shape, steps: Steps): undefined {
  const { draft, rules } = scope;
  const isQuoted =
    typeof value === "string" &&
    ((shape.number && /^-?[\d.,]+$/.test(value)) || (shape.hasBoolean && /^(true|false)$/.test(value)));
  const fault = `is ${brief(value)}, but must be ${wordsAt(rules, shape, steps)}${isQuoted ? ", with no quotes" : ""}`;
  return draft.note(scope, "not_allowed", fault, { value, ...allowedAt(rules, shape, steps) });
}

function admitFile(scope: Scope, name: string, { sorts }: StringLimits): string | undefined {
  const file = fileOf(scope.mod, name);
  const fits = file && sorts.includes(file.type.startsWith("image/") ? "picture" : "sound");
  if (fits && !MARKUP.test(file.key)) return file.key;
  const fault = fits
    ? "must have no quotes, < > or & in its name; rename the file"
    : `is not among the mod's ${sorts.includes("picture") ? "pictures" : "sounds"}; add it, or correct its name`;
  return scope.draft.note(scope, "asset", `is ${brief(name)}, which ${fault}`, { value: name });
}

function admitString(scope: Scope, text: string, shape: Shape, steps: Steps): unknown {
  const { draft, mod, rules } = scope;
  const limits = stringsAt(rules, shape, steps);
  const number = shape.number && /^@|:/.test(text) ? numberOf(draft, mod, shape.number.keysOf, text) : undefined;
  if (number !== undefined) return number;
  if (limits) {
    const { values, sorts, keysOf, isText, isEffect } = limits;
    const isFile = text.startsWith("./") && (sorts.includes("picture") || sorts.includes("sound"));
    if (isFile && (fileOf(mod, text) || !values.has(text))) return admitFile(scope, text, limits);
    if (values.has(text)) return text;
    const effect = fullName(mod, text);
    if (isEffect && draft.effects.has(effect) && !MARKUP.test(effect)) {
      draft.granted.add(effect);
      return effect;
    }
    const key = keyAmong(draft, mod, keysOf, text);
    if (key !== undefined) return key;
    if (text.length > MAX_TEXT)
      return draft.note(scope, "limit_exceeded", `is over ${MAX_TEXT} characters long; shorten it`);
    if (isText) return new Words(text, mod.id);
    if (sorts.some((sort) => (sort === "colour" || sort === "emoji") && SORTS[sort].test(text))) return text;
  }
  return isAbsent(mod, text) ? undefined : refuseValue(scope, text, shape, steps);
}

/** Notes a list that is too short or too long. */
export function requireLength(
  scope: Scope,
  { length }: readonly unknown[],
  { min, max }: Lists,
  isShared = false,
): void {
  if (length >= min && length <= max) return;
  const fault = `makes a list of ${length}, but it must have ${min === max ? "" : `${min} to `}${max} items`;
  scope.draft.note(scope, "not_allowed", fault, { value: length, min, max }, isShared);
}

function admitList(scope: Scope, items: readonly unknown[], lists: Lists, steps: Steps, like: unknown): unknown[] {
  const list = items
    .slice(0, lists.max)
    .map((item, at) =>
      admit(deeper(scope, at), item, lists.positions?.[at] ?? lists.item, [...steps, at], childOf(like, at)),
    );
  // A row of an absent optional mod is left out.
  const kept = list.filter((_, at) => list[at] !== undefined || !isAbsent(scope.mod, items[at]));
  requireLength(scope, items.length > lists.max ? items : kept, lists);
  return kept;
}

/** The field that a mod's word names, with its shape. */
export function findField(scope: Scope, name: string, objects: Objects, steps: Steps): [string, Shape] | undefined {
  const { draft, mod } = scope;
  const { fields, byKey } = objects;
  const shape = fields.get(name) ?? (steps.length === 0 && EXTRAS.has(name) ? EXTRA : undefined);
  if (shape && name !== "__proto__") return [name, shape];
  const key = byKey && keyAmong(draft, mod, byKey.keysOf, name);
  if (byKey && key !== undefined) return [key, byKey.value];
  if (isAbsent(mod, name)) return undefined;
  const allowed = [...new Set([...fields.keys(), ...(steps.length === 0 ? EXTRAS.keys() : [])])].map(String);
  const near = allowed.find((field) => field.toLowerCase() === name.trim().toLowerCase() && field !== name);
  const fix = near ? `write ${brief(near)}` : allowed.length > 0 ? `use one of ${listed(allowed)}` : "remove it";
  const fault = `names the field ${brief(name)}, which the game's rows do not have there; ${fix}`;
  return draft.note(scope, "unknown_field", fault, { value: name, allowed });
}

/** `start` has the fields that it keeps unless they are written. */
export function admitFields(scope: Scope, written: Fields, objects: Objects, steps: Steps, start: Branch): Branch {
  const tree: Branch = { [SOURCE]: objects.source, ...start };
  const refused = new Set<string>();
  for (const [name, value] of Object.entries(written)) {
    const inner = deeper(scope, name);
    const [key, shape] = findField(inner, name, objects, steps) ?? [];
    if (key === undefined || !shape) continue;
    const admitted = admit(inner, value, shape, [...steps, key], childOf(start, key));
    if (admitted !== undefined) put(tree, key, admitted);
    else if (!isAbsent(scope.mod, value)) refused.add(key);
  }
  const missing = objects.required.filter((key) => !Object.hasOwn(tree, key) && !refused.has(key));
  if (missing.length > 0) {
    const isCode = missing.some((key) => objects.fields.get(key)?.hasCode);
    const fix = `${isCode ? "" : "write them, or "}start from another row with "like"`;
    const fault = `lacks ${listed(missing)}, which all of the game's have; ${fix}`;
    scope.draft.note(scope, "missing_field", fault, { allowed: missing });
  }
  return tree;
}

/** An object replaces the one before it, but keeps the fields that it cannot do without, and its code. */
function essentialsOf(like: unknown, { required }: Objects): Branch {
  if (!isBranch(like)) return {};
  const kept = Object.entries(like).filter(([key, value]) => required.includes(key) || value instanceof Code);
  return { ...Object.fromEntries(kept), ...(like[SOURCE] && { [SOURCE]: like[SOURCE] }) };
}

/**
 * `steps` lead to it within the row, and `like` is what it replaces. Gives `undefined` if it has noted a fault, or if
 * the value is of an absent optional mod.
 */
export function admit(scope: Scope, value: unknown, shape: Shape, steps: Steps, like?: unknown): unknown {
  const link = linkTo(scope.draft, scope.mod, shape, value);
  if (link) return link;
  const number = shape.number && unquoted(value);
  if (typeof number === "number") {
    const { min = 0, max = 0, others = [] } = numbersAt(scope.rules, shape, steps) ?? {};
    if (Number.isFinite(number) ? number >= min && number <= max : others.includes(number)) return number;
  } else if (typeof value === "string") return admitString(scope, value, shape, steps);
  if (Array.isArray(value) && shape.list) return admitList(scope, value, shape.list, steps, like);
  if (isBranch(value) && shape.object)
    return admitFields(scope, value, shape.object, steps, essentialsOf(like, shape.object));
  if (value === null ? shape.hasNull : typeof value === "boolean" && shape.hasBoolean) return value;
  return refuseValue(scope, value, shape, steps);
}
