// Whose `set` holds, where several mods set one field of a row.
import { brief } from "../../values.js";
import type { Edit } from "./edits.js";
import { isSame, type Steps } from "./tree.js";

/** An edit at one path of a row. */
export interface Setting {
  readonly edit: Edit;
  readonly steps: Steps;
}

const modOf = ({ edit }: Setting) => edit.scope.mod;

/** Two mods that depend on each other are equals. */
const isAfter = (a: Setting, b: Setting): boolean =>
  modOf(a).after.includes(modOf(b).id) && !modOf(b).after.includes(modOf(a).id);

/** A mod that sets what its dependency sets means to, so only other conflicts are told. */
function tell(winner: Setting, loser: Setting, table: string, row: string | number): void {
  const isAgreed = winner.steps.length === loser.steps.length && isSame(winner.edit.value, loser.edit.value);
  if (isAfter(winner, loser) || modOf(winner) === modOf(loser) || isAgreed) return;
  for (const [own, other] of [
    [winner, loser],
    [loser, winner],
  ]) {
    const { scope } = own.edit;
    const [field, rival] = [own.steps.join("."), modOf(other).id];
    const outcome = own === winner ? "this mod's value is used" : "that mod's value is used";
    const fault = `sets ${field} of ${brief(row)} in ${table}, and so does "${rival}"; ${outcome}`;
    scope.draft.warn(scope, "set_conflict", fault, { other: rival, winner: modOf(winner).id, table, row, field });
  }
}

/** Those that hold, with an object before its fields. `settings` are in the order of their mods' ids. */
export function settle(settings: readonly Setting[], table: string, row: string | number): Setting[] {
  const byPath = new Map<string, Map<string, Setting>>();
  for (const setting of settings) {
    const path = JSON.stringify(setting.steps);
    // Within a mod, the later patch holds.
    byPath.set(path, (byPath.get(path) ?? new Map()).set(modOf(setting).id, setting));
  }
  const winners = new Map<string, Setting>();
  for (const [path, byMod] of byPath) {
    const rivals = [...byMod.values()];
    const winner = rivals.find((one) => !rivals.some((other) => isAfter(other, one))) ?? rivals[0];
    for (const loser of rivals) tell(winner, loser, table, row);
    winners.set(path, winner);
  }
  function survives(inner: Setting): boolean {
    return inner.steps.every((_, length) => {
      const outer = winners.get(JSON.stringify(inner.steps.slice(0, length)));
      if (!outer) return true;
      const holds = isAfter(inner, outer) || (!isAfter(outer, inner) && modOf(inner).id <= modOf(outer).id);
      tell(holds ? inner : outer, holds ? outer : inner, table, row);
      return holds;
    });
  }
  return [...winners.values()].filter(survives).sort((a, b) => a.steps.length - b.steps.length);
}
