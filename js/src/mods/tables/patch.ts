// Mods' patches, and the game's own `check` of the rows that come out.
import { brief } from "../../values.js";
import { Draft, type DraftRow, type DraftTable, deeper, type Scope, type Spot } from "./draft.js";
import { type Edit, editsOf, pickRows } from "./edits.js";
import { checkValue, edited } from "./operations.js";
import { rowOf } from "./tree.js";
import type { Patch } from "./types.js";

/** Of one mod: its rows picked, times its fields named. */
const MAX_EDITS = 200_000;

/** A patch, with the table that it is for. */
export interface Aimed extends Spot {
  readonly table: DraftTable;
  readonly patch: Patch;
}

function objectionTo({ own }: DraftTable, tree: unknown): string | undefined {
  try {
    const answer = own.given.check?.(rowOf(tree));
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
  // A trial's own faults are not told.
  const trial = Object.assign(new Draft(new Map(), draft.effects), { tables: draft.tables });
  const objectionOf = (some: readonly Edit[]) =>
    objectionTo(
      table,
      edited(
        table.own.name,
        row,
        some.map((edit) => ({ ...edit, scope: { ...edit.scope, draft: trial } })),
      ),
    );
  const mods = [...new Set(edits.map(({ scope }) => scope.mod))];
  for (const isShared of [false, true])
    for (const [at, mod] of mods.entries()) {
      const own = edits.filter(({ scope }) => scope.mod === mod);
      const objection = objectionOf(isShared ? edits.filter(({ scope }) => mods.indexOf(scope.mod) <= at) : own);
      if (!objection) continue;
      refuseRow(draft, own[0].scope, row, objection, isShared);
      return;
    }
}

/** Each row that the game's `check` has not seen, as a mod added it. */
export function checkAdded(draft: Draft): void {
  const isFaulty = (row?: DraftRow): boolean =>
    !!row?.added && (faulty.has(row.added.mod.id) || isFaulty(row.added.like));
  const faulty = new Set(draft.errors.keys());
  for (const table of draft.tables.values())
    for (const row of table.own.given.check ? table.rows : []) {
      const objection = row.added && !isFaulty(row) && objectionTo(table, row.base);
      if (objection)
        refuseRow(draft, { mod: row.added.mod, at: ["add", table.own.name, row.added.name] }, row, objection);
    }
}

/** `patches` are in the order of their mods' ids. Gives the edits of each row that has any. */
export function applyPatches(draft: Draft, patches: readonly Aimed[]): Map<DraftRow, Edit[]> {
  const byRow = new Map<DraftRow, Edit[]>();
  const tables = new Map<DraftRow, DraftTable>();
  const counts = new Map<string, number>();
  const all: Edit[] = [];
  for (const { table, patch, mod, at } of patches) {
    const scope: Scope = { draft, rules: table.own, mod, at };
    const [rows, edits] = [pickRows(scope, table, patch), editsOf(scope, patch)];
    if (!rows) continue;
    const count = (counts.get(mod.id) ?? 0) + rows.length * edits.length;
    counts.set(mod.id, count);
    if (count > MAX_EDITS) {
      draft.note(scope, "limit_exceeded", `takes the mod past ${MAX_EDITS} changes of a field; patch fewer rows`);
      continue;
    }
    if (rows.length === 0) {
      draft.warn(deeper(scope, "where"), "patch_unused", "picks no row, so the patch does nothing");
      edits.forEach(checkValue);
    } else for (const edit of edits) all.push(edit);
    for (const row of rows) {
      tables.set(row, table);
      if (!byRow.has(row)) byRow.set(row, []);
      byRow.get(row)?.push(...edits);
    }
  }
  for (const [row, table] of tables) row.tree = edited(table.own.name, row, byRow.get(row) ?? []);
  for (const { scope, isUsed } of all)
    if (!isUsed && !draft.errors.has(scope.mod.id))
      draft.warn(scope, "patch_unused", "finds nothing to change in the rows that it picks");
  // The game's own code is shown only rows that have passed the rest.
  if (draft.errors.size === 0)
    for (const [row, table] of tables)
      if (row.tree !== row.base && objectionTo(table, row.tree)) blame(draft, table, row, byRow.get(row) ?? []);
  return byRow;
}
