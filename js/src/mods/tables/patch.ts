// Mods' patches, and the game's own `check` of the rows that come out.
import { brief } from "../../values.js";
import { copier } from "./copies.js";
import { Draft, type DraftRow, type DraftTable, deeper, type Scope, type Spot } from "./draft.js";
import { type Edit, editsOf, pickRows } from "./edits.js";
import { checkValue, edited } from "./operations.js";
import type { Patch } from "./types.js";

/** A patch, with the table that it is for. */
export interface Aimed extends Spot {
  readonly table: DraftTable;
  readonly patch: Patch;
}

function objectionTo({ tables }: Draft, { own }: DraftTable, row: DraftRow): string | undefined {
  try {
    const answer = own.given.check?.(copier(tables)(row));
    return typeof answer === "string" && answer !== "" ? answer : undefined;
  } catch (error) {
    return `its check failed with ${error}`;
  }
}

function refuseRow(draft: Draft, spot: Spot, row: DraftRow, objection: string, isShared = false): void {
  const fault = `makes a row, ${brief(row.key)}, that the game refuses: ${objection.replace(/\.$/, "")}`;
  draft.note(spot, "row_refused", fault, { row: row.key }, isShared);
}

/** Blames the mods whose edits are refused by themselves; or else the first by id that spoils those before it. */
function blame(draft: Draft, table: DraftTable, row: DraftRow, edits: readonly Edit[]): void {
  function isRefused(mod: Spot["mod"], some: readonly Edit[], isShared: boolean): boolean {
    // A trial's own faults are not told.
    const trial = Object.assign(new Draft(new Map(), draft.effects), { tables: draft.tables });
    const tried = some.map((edit) => ({ ...edit, scope: { ...edit.scope, draft: trial } }));
    const objection = objectionTo(draft, table, { ...row, tree: edited(table.own.name, row, tried) });
    const spot = some.find(({ scope }) => scope.mod === mod)?.scope;
    if (objection && spot) refuseRow(draft, spot, row, objection, isShared);
    return objection !== undefined;
  }
  const mods = [...new Set(edits.map(({ scope }) => scope.mod))];
  const only = ({ id }: Spot["mod"]) => edits.filter(({ scope }) => scope.mod.id === id);
  const upTo = ({ id }: Spot["mod"]) => edits.filter(({ scope }) => scope.mod.id <= id);
  if (mods.filter((mod) => isRefused(mod, only(mod), false)).length === 0)
    mods.some((mod) => isRefused(mod, upTo(mod), true));
}

/** The game's own code is shown only rows that have passed the rest. */
export function checkAdded(draft: Draft): void {
  if (draft.errors.size > 0) return;
  for (const table of draft.tables.values())
    for (const row of table.rows) {
      const objection = row.added && objectionTo(draft, table, row);
      if (objection)
        refuseRow(draft, { mod: row.added.mod, at: ["add", table.own.name, row.added.name] }, row, objection);
    }
}

/** `patches` are in the order of their mods' ids. Gives the edits of each row that has any. */
export function applyPatches(draft: Draft, patches: readonly Aimed[]): Map<DraftRow, Edit[]> {
  const byRow = new Map<DraftRow, Edit[]>();
  const tables = new Map<DraftRow, DraftTable>();
  const all: Edit[] = [];
  for (const { table, patch, mod, at } of patches) {
    const scope: Scope = { draft, rules: table.own, mod, at };
    const [rows, edits] = [pickRows(scope, table, patch), editsOf(scope, patch)];
    if (!rows) continue;
    if (!draft.spend(scope, rows.length * edits.length)) continue;
    if (rows.length === 0) {
      draft.warn(deeper(scope, "where"), "patch_unused", "picks no row, so the patch does nothing");
      edits.forEach(checkValue);
    } else for (const edit of edits) all.push(edit);
    for (const row of rows) {
      tables.set(row, table);
      if (!byRow.has(row)) byRow.set(row, []);
      for (const edit of edits) byRow.get(row)?.push(edit);
    }
  }
  for (const [row, table] of tables) row.tree = edited(table.own.name, row, byRow.get(row) ?? []);
  for (const { scope, isUsed } of all)
    if (!isUsed && !draft.errors.has(scope.mod.id))
      draft.warn(scope, "patch_unused", "finds nothing to change in the rows that it picks");
  if (draft.errors.size === 0)
    for (const [row, table] of tables)
      if (row.tree !== row.base && objectionTo(draft, table, row)) blame(draft, table, row, byRow.get(row) ?? []);
  return byRow;
}
