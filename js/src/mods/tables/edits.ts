// Turns a patch into edits: one for each row that it picks, and each field that it names.
import { brief } from "../../values.js";
import { findField, unquoted } from "./admit.js";
import { type DraftRow, type DraftTable, deeper, type Scope } from "./draft.js";
import { wordsAt } from "./limits.js";
import { findRow, fullName, isAbsent, keyAmong, linkTo, numberOf } from "./names.js";
import type { Shape } from "./shape.js";
import { isBranch, isSame, Link, type Steps, sizeOf, valueAt } from "./tree.js";
import type { Fields, Patch } from "./types.js";

/** In the order in which they run. */
export const OPERATIONS = ["set", "add", "mul", "append", "remove"] as const;

export type Operation = (typeof OPERATIONS)[number];

/** A dotted path, as the game's rows have it. `"*"` stands for each item of a list. */
export interface Path {
  readonly steps: Steps;
  /** The row's, and then one for each step. */
  readonly shapes: readonly Shape[];
  readonly shape: Shape;
}

export interface Edit extends Path {
  readonly scope: Scope;
  readonly operation: Operation;
  readonly value: unknown;
  /** Of the value. */
  readonly size: number;
  /** Whether any row has had the field. */
  isUsed: boolean;
}

/** Looking at a value costs less than writing one. */
export const SCAN_COST = 1 / 16;

function findPath(scope: Scope, dotted: string): Path | undefined {
  const steps: (string | number)[] = [];
  let { shape } = scope.rules;
  const shapes = [shape];
  for (const part of shape.object?.fields.has(dotted)
    ? [dotted]
    : dotted.split(/[.[]/).map((one) => one.replace(/]$/, ""))) {
    const { list, object } = shape;
    let found: readonly [string | number, Shape] | undefined;
    if (list && part === "*" && !list.positions) found = [part, list.item];
    else if (list && /^\d+$/.test(part)) found = [Number(part), list.positions?.[Number(part)] ?? list.item];
    else if (object) found = findField(scope, part, object, steps);
    else {
      const what = list ? 'a list; give a position from 0, or "*" for each' : "no object; end the path there";
      scope.draft.note(scope, "unknown_field", `names ${brief(part)} in what is ${what}`, { value: part });
    }
    if (!found) return undefined;
    steps.push(found[0]);
    shape = found[1];
    shapes.push(shape);
  }
  return { steps, shapes, shape };
}

/** The paths in this row that one with `"*"` stands for. */
export function expand(tree: unknown, steps: Steps): Steps[] {
  const star = steps.indexOf("*");
  if (star < 0) return [steps];
  const list = valueAt(tree, steps.slice(0, star));
  if (!Array.isArray(list)) return [];
  return list.flatMap((_, at) => expand(tree, [...steps.slice(0, star), at, ...steps.slice(star + 1)]));
}

/** A value to look for in rows, as they would hold it. */
export function sought({ draft, mod }: Scope, value: unknown, shape: Shape): unknown {
  const { number, string } = shape;
  const link = linkTo(draft, mod, shape, value);
  if (link) return link;
  if (typeof value !== "string" || string?.values.has(value)) return value;
  const key =
    keyAmong(draft, mod, string?.keysOf ?? [], value) ?? (number && numberOf(draft, mod, number.keysOf, value));
  return key ?? (number ? unquoted(value) : fullName(mod, value));
}

function testOf(scope: Scope, wanted: unknown, { shape, steps }: Path): ((value: unknown) => boolean) | undefined {
  const refuse = (fault: string) =>
    scope.draft.note(scope, "invalid", `is ${brief(wanted)}, but ${fault}`, { value: wanted });
  if (isBranch(wanted) && shape.number) {
    const { min = -Infinity, max = Infinity, ...more } = wanted;
    const [least, most] = [unquoted(min), unquoted(max)];
    if (typeof least !== "number" || typeof most !== "number" || least > most || Object.keys(more).length > 0)
      return refuse('must be a number, or a range such as {"min": 0, "max": 90}');
    return (value) => typeof value === "number" && value >= least && value <= most;
  }
  const target = sought(scope, wanted, shape);
  const { number, string, hasBoolean, list, object, hasNull } = shape;
  const kinds: Fields = { number, string, boolean: hasBoolean, object: target === null ? hasNull : list || object };
  if (!kinds[typeof target] && !(target instanceof Link) && !isAbsent(scope.mod, wanted))
    return refuse(`must be ${wordsAt(scope.rules, shape, steps)}`);
  // A flag that a row lacks is off.
  return (value) => isSame(value ?? (target === false ? false : value), target);
}

/** `undefined` if the patch is at fault, or is for an absent optional mod. */
export function pickRows(scope: Scope, table: DraftTable, { row, where = {} }: Patch): DraftRow[] | undefined {
  if (isAbsent(scope.mod, row) || Object.values(where).some((value) => isAbsent(scope.mod, value))) return undefined;
  const only = row === undefined ? undefined : findRow(scope.draft, deeper(scope, "row"), table, row);
  if (row !== undefined && !only) return undefined;
  let rows = only ? [only] : table.rows;
  for (const [dotted, wanted] of Object.entries(where)) {
    const inner = deeper(scope, "where", dotted);
    const path = findPath(inner, dotted);
    const test = path && testOf(inner, wanted, path);
    if (!test || !scope.draft.spend(inner, rows.length * SCAN_COST)) return undefined;
    rows = rows.filter(({ base }) => expand(base, path.steps).some((steps) => test(valueAt(base, steps))));
  }
  return rows;
}

function faultOf({ scope, operation, value, steps, shape }: Edit): string | undefined {
  if (steps[0] === scope.rules.key) return "would change the row's key; add a row that is like it instead";
  if (operation === "set") return undefined;
  if (operation === "append" || operation === "remove") return shape.list ? undefined : 'is no list; use "set"';
  if (!shape.number) return 'is no number; use "set"';
  return typeof value === "number" ? undefined : `is ${brief(value)}, but must be a number`;
}

export function editsOf(outer: Scope, patch: Patch): Edit[] {
  return OPERATIONS.flatMap((operation) =>
    Object.entries(patch[operation] ?? {}).flatMap(([dotted, value]) => {
      const scope = deeper(outer, operation, dotted);
      const path = findPath(scope, dotted);
      if (!path || isAbsent(scope.mod, value)) return [];
      const edit = { ...path, scope, operation, value, size: sizeOf(value), isUsed: false };
      const fault = faultOf(edit);
      if (fault) scope.draft.note(scope, "invalid", fault, { value });
      return fault ? [] : [edit];
    }),
  );
}
