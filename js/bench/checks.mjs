// Refuses to time contenders that disagree, or a workload that does not do what its row says.
import { loadStep } from "./contenders.mjs";

/** @typedef {import("./contenders.mjs").Name} Name */

/**
 * @param {unknown} ours
 * @param {unknown} theirs
 * @returns {void}
 */
export function requireSame(ours, theirs) {
  const [a, b] = [JSON.stringify(ours), JSON.stringify(theirs)];
  if (a === b) return;
  let same = 0;
  while (a[same] === b[same]) same++;
  const from = Math.max(0, same - 300);
  throw new Error(`The contenders disagree:\n${a.slice(from, same + 300)}\n${b.slice(from, same + 300)}`);
}

/**
 * @param {import("./contenders.mjs").Step[]} steps
 * @param {number} turns
 * @returns {void}
 */
export function requireAgreement([first, ...others], turns) {
  for (let turn = 0; turn < turns; turn++) {
    const expected = first(turn);
    for (const step of others) requireSame(expected, step(turn));
  }
}

/**
 * Every turn must send an event or a directive of each type.
 * @param {Name} name
 * @param {string} build
 * @param {string[]} types Where one has a bar in it, either side will do.
 * @param {number} turns
 * @returns {Promise<void>}
 */
export async function requireSent(name, build, types, turns) {
  const step = await loadStep(name, build);
  for (let turn = 0; turn < turns; turn++) {
    /** @type {import("hitwire").Output[]} */
    const outputs = [step(turn)].flat();
    const sent = outputs.flatMap(({ events, directives }) => [...events, ...directives]);
    const missing = types.find((wanted) => !sent.some(({ type }) => wanted.split("|").includes(type)));
    if (missing) throw new Error(`Turn ${turn} of ${name} sent no ${missing}`);
  }
}
