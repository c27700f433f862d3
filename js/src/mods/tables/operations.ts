// Runs edits on one row.
import { brief } from "../../values.js";
import { admit, admitFields, requireLength } from "./admit.js";
import { settle } from "./conflicts.js";
import type { DraftRow } from "./draft.js";
import { type Edit, expand, OPERATIONS, SCAN_COST, sought } from "./edits.js";
import { numbersAt } from "./limits.js";
import { isBranch, isSame, type Steps, valueAt, withValue } from "./tree.js";

/** Puts a value that has been checked at a path, and makes the objects that the row lacks on the way. */
function place(tree: unknown, edit: Edit, steps: Steps, value: unknown): unknown {
  if (value === undefined) return tree;
  const [above, step] = [steps.slice(0, -1), steps[steps.length - 1]];
  const holder = valueAt(tree, above);
  if (typeof step === "number" ? Array.isArray(holder) && step < holder.length : isBranch(holder)) {
    edit.isUsed = true;
    return withValue(tree, steps, value);
  }
  const { object } = edit.shapes[above.length];
  if (typeof step === "number" || !object || above.length === 0) return tree;
  return place(tree, edit, above, admitFields(edit.scope, {}, object, above, { [step]: value }));
}

function calculate(tree: unknown, edit: Edit, steps: Steps, row: DraftRow): unknown {
  const { scope, operation, shape } = edit;
  const [before, by] = [valueAt(tree, steps), edit.value as number];
  if (typeof before !== "number") return tree;
  edit.isUsed = true;
  if (!Number.isFinite(before)) return tree;
  const { min = 0, max = 0 } = numbersAt(scope.rules, shape, steps) ?? {};
  const wanted = operation === "add" ? before + by : before * by;
  const value = Math.min(Math.max(wanted, min, -Number.MAX_VALUE), max, Number.MAX_VALUE);
  if (value !== wanted) {
    const fault = `would make it ${wanted} in ${brief(row.key)}, which is not from ${min} to ${max}; it is ${value}`;
    scope.draft.warn(scope, "clamped", fault, { value: wanted, min, max, row: row.key, field: steps.join(".") });
  }
  // No row of JSON holds -0.
  return withValue(tree, steps, value + 0);
}

function changeList(tree: unknown, edit: Edit, steps: Steps, row: DraftRow): unknown {
  const { scope, operation, value, shape } = edit;
  const before = valueAt(tree, steps) ?? (operation === "append" ? [] : undefined);
  if (!Array.isArray(before) || !shape.list) return tree;
  const { item } = shape.list;
  // A list is several items, unless the items are lists.
  const items = Array.isArray(value) && !item.list ? value : [value];
  const change = (list: readonly unknown[]) =>
    operation === "append"
      ? [...list, ...items.map((one, at) => admit(scope, one, item, [...steps, list.length + at]))].filter(
          (one, at) => at < list.length || one !== undefined,
        )
      : list.filter((one) => !items.some((unwanted) => isSame(one, sought(scope, unwanted, item))));
  const after = change(before);
  if (after.length === before.length) return tree;
  requireLength(scope, after, shape.list, before !== valueAt(row.base, steps));
  return after.length > shape.list.max ? tree : place(tree, edit, steps, after);
}

/** For an edit that has no row to run on. An object is not checked, as it takes what it lacks from the row. */
export function checkValue({ scope, operation, value, shape, steps }: Edit): void {
  const items = operation === "append" && shape.list && !shape.list.item.list ? [value].flat() : [];
  for (const item of items) admit(scope, item, shape.list?.item ?? {}, [...steps, 0]);
  if (operation === "set" && typeof value !== "object") admit(scope, value, shape, steps);
}

/** The paths at which an edit runs, if its mod can afford them. */
function pathsFor(tree: unknown, { scope, steps, size }: Edit): Steps[] {
  if (!scope.draft.spend(scope, 0)) return [];
  const paths = expand(tree, steps);
  const lengthAt = (path: Steps) => [valueAt(tree, path)].flat().length;
  const cost = paths.reduce((sum, path) => sum + size * (1 + lengthAt(path) * SCAN_COST), 0);
  return scope.draft.spend(scope, cost) ? paths : [];
}

/** The row after these edits, which are in the order of their mods' ids. */
export function edited(table: string, row: DraftRow, edits: readonly Edit[]): unknown {
  let tree = row.base;
  const settings = edits
    .filter(({ operation }) => operation === "set")
    .flatMap((edit) => pathsFor(tree, edit).map((steps) => ({ edit, steps })));
  const holding = new Set(settle(settings, table, row.key));
  for (const { edit, steps } of holding)
    tree = place(tree, edit, steps, admit(edit.scope, edit.value, edit.shape, steps, valueAt(tree, steps)));
  // A mod's verdict must not hang on whether another overrules it.
  for (const { edit, steps } of settings.filter((setting) => !holding.has(setting)))
    place(row.base, edit, steps, admit(edit.scope, edit.value, edit.shape, steps, valueAt(row.base, steps)));
  for (const operation of OPERATIONS.slice(1)) {
    const run = operation === "add" || operation === "mul" ? calculate : changeList;
    for (const edit of edits)
      if (edit.operation === operation) for (const steps of pathsFor(tree, edit)) tree = run(tree, edit, steps, row);
  }
  return tree;
}
