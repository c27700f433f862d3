// Makes the rows that the game gets, out of a draft's trees.
import type { DraftRow, DraftTable } from "./draft.js";
import { fill, type Link, linksIn, shellOf, type Translate } from "./tree.js";

type DraftTables = ReadonlyMap<string, DraftTable>;

export const linkedRow = (tables: DraftTables, { table, slot }: Link): DraftRow | undefined =>
  tables.get(table)?.bySlot.get(slot);

const isChanged = (row: DraftRow): boolean => row.added !== undefined || row.tree !== row.base;

/** The rows that mods have added or changed, and those that hold one of them. */
export function changedRows(tables: DraftTables): Set<DraftRow> {
  const rows = [...tables.values()].flatMap(({ rows }) => rows);
  const changed = new Set(rows.filter(isChanged));
  const holders = new Map<DraftRow | undefined, DraftRow[]>();
  for (const row of rows.filter((one) => !changed.has(one)))
    for (const held of linksIn(row.tree).map((link) => linkedRow(tables, link))) {
      if (!holders.has(held)) holders.set(held, []);
      holders.get(held)?.push(row);
    }
  for (const row of changed) for (const holder of holders.get(row) ?? []) changed.add(holder);
  return changed;
}

/**
 * Gives each row once: as a deep copy if `isCopied`, and otherwise as the game's own object, so that what the game
 * compares with it still holds.
 */
export function copier(
  tables: DraftTables,
  isCopied: (row: DraftRow) => boolean = isChanged,
  translate?: Translate,
): (row: DraftRow) => unknown {
  const copies = new Map<DraftRow, object>();
  // Rows may hold each other, in a circle or in a chain too long for the stack.
  const empty: DraftRow[] = [];
  function copyOf(row: DraftRow | undefined): unknown {
    if (!row || !isCopied(row)) return row?.original;
    if (!copies.has(row)) {
      copies.set(row, shellOf(row.tree));
      empty.push(row);
    }
    return copies.get(row);
  }
  const context = { translate, follow: (link: Link) => copyOf(linkedRow(tables, link)) };
  return (row) => {
    const copy = copyOf(row);
    for (let next = empty.pop(); next; next = empty.pop()) fill(copies.get(next) ?? {}, next.tree, context);
    return copy;
  };
}
