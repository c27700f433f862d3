import { requireAgreement, requireSent } from "../checks.mjs";
import { loadLoop, loadStep } from "../contenders.mjs";
import { race } from "../measure.mjs";
import { costRow, duration, speedRow } from "../table.mjs";

/** @typedef {import("../contenders.mjs").Name} Name */
/** @typedef {import("../table.mjs").Row} Row */

/**
 * @typedef {object} Comparison
 * @property {string} work
 * @property {number} [speedUp] The target against the other build.
 * @property {string[]} [sends] What each turn must send.
 * @property {number} [turns] How many are checked.
 * @property {{name: Name, label: string, most?: number}[]} [peers] `most` is a target, as a multiple of its time.
 */

/**
 * Times a workload on our build, its peers and the other build, in one race.
 * @param {Name} name
 * @param {import("../contenders.mjs").Builds} builds
 * @param {Comparison} comparison
 * @returns {Promise<Row[]>}
 */
export async function compare(name, { ours, other }, { work, speedUp, sends, turns = 3000, peers = [] }) {
  if (sends) await requireSent(name, ours, sends, turns);
  // Rolls are seeded, so two builds agree with no forcing.
  if (other) requireAgreement([await loadStep(name, ours), await loadStep(name, other)], turns);

  const loops = [await loadLoop(name, ours)];
  for (const peer of peers) loops.push(await loadLoop(peer.name, ours));
  if (other) loops.push(await loadLoop(name, other));
  const [time, ...times] = race(loops);

  const rows = peers.map(({ label, most }, index) => costRow(work, time, [label, times[index]], most));
  if (other) rows.push(speedRow(work, time, ["the other build", times[peers.length]], speedUp));
  return rows.length > 0 ? rows : [{ work, ours: duration(time) }];
}
