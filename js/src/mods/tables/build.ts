// Works out the game's tables with these mods' content in them. It changes nothing of the game's.
import { addRows } from "./add.js";
import { Draft, type DraftRow, type DraftTable, deeper, type Spot } from "./draft.js";
import type { Edit } from "./edits.js";
import { findTable } from "./names.js";
import type { OwnTables } from "./own.js";
import { type Aimed, applyPatches, checkAdded } from "./patch.js";
import type { ModContent, Patch } from "./types.js";

/** The built-in table `params` has a shape for each row, so each is a table of its own. */
export type FindParams = (draft: Draft, spot: Spot, patch: Patch) => DraftTable | undefined;

/** `mods` are in the order of their ids. A game with no tables takes only patches of `params`. */
export function build(
  own: OwnTables,
  mods: readonly ModContent[],
  effects: Draft["effects"],
  findParams?: FindParams,
): { draft: Draft; edits: ReadonlyMap<DraftRow, readonly Edit[]> } {
  const draft = new Draft(own, effects);
  if (own.size > 0) addRows(draft, mods);
  checkAdded(draft);
  const patches = mods.flatMap((mod) =>
    mod.patch.flatMap((patch, index): Aimed[] => {
      const spot = { mod, at: ["patch", index] };
      if (patch.table === "params") {
        const table = findParams?.(draft, spot, patch);
        return table ? [{ ...spot, table, patch: { ...patch, row: table.rows[0].key } }] : [];
      }
      const table = own.size > 0 && findTable(draft, deeper(spot, "table"), patch.table);
      return table ? [{ ...spot, table, patch }] : [];
    }),
  );
  return { draft, edits: applyPatches(draft, patches) };
}
