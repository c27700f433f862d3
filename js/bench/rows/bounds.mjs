// Costs that must stay within a multiple of an ordinary case, in this build alone.
import { probe } from "../probe.mjs";
import { costRow } from "../table.mjs";
import { WORST_PACKS } from "../workloads/worst-packs.mjs";

/** @typedef {import("../table.mjs").Row} Row */

/** @returns {Row[]} */
export function worstPacks() {
  return Object.keys(WORST_PACKS).map((kind) => {
    const [time, additions] = probe("worst-pack", kind);
    return costRow(`a frame with the budget spent on ${kind}`, time, ["on additions", additions], 10);
  });
}

/** @returns {Row[]} */
export function emptied() {
  const [time, fresh] = probe("emptied");
  return [costRow("a signal to the 10 entities left of 50,000", time, ["in a new world", fresh], 2)];
}
