// Times contenders side by side. It uses nothing of Node, so it runs in a browser too.

/**
 * @typedef {object} Row
 * @property {string} work
 * @property {string} ours
 * @property {string} [theirs]
 * @property {string} [ratio]
 * @property {string} [target]
 * @property {boolean} [met]
 */

const ROUNDS = 21;
const ROUND_MS = 60;

/** Results are kept here, so that the compiler cannot skip building them. */
export const sink = new Array(64).fill(null);

/**
 * The median nanoseconds of one operation of each contender. They take turns, so that a change in
 * the machine's speed falls on all alike.
 * @param {((count: number) => void)[]} contenders Each does its work `count` times.
 * @returns {number[]}
 */
export function race(contenders) {
  /** @type {(work: (count: number) => void, count: number) => number} */
  const time = (work, count) => {
    const start = performance.now();
    work(count);
    return performance.now() - start;
  };
  const counts = contenders.map((work) => {
    let count = 1;
    // Doubling twice over also warms up the compiler.
    for (let pass = 0; pass < 2; pass++) while (time(work, count) < ROUND_MS) count *= 2;
    return count;
  });
  const samples = contenders.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, work] of contenders.entries())
      samples[index].push((time(work, counts[index]) * 1e6) / counts[index]);
  }
  return samples.map(median);
}

/**
 * @param {number[]} values
 * @returns {number}
 */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * @param {number} ns
 * @returns {string}
 */
export function duration(ns) {
  if (ns < 1e3) return `${ns.toFixed(0)} ns`;
  return ns < 1e6 ? `${(ns / 1e3).toPrecision(3)} µs` : `${(ns / 1e6).toPrecision(3)} ms`;
}

/**
 * A row whose target is at most `most` times the other's time.
 * @param {string} work
 * @param {number[]} times Ours, and the other's.
 * @param {number} most
 * @returns {Row}
 */
export function ratioRow(work, [ours, theirs], most) {
  const ratio = ours / theirs;
  return {
    work,
    ours: duration(ours),
    theirs: duration(theirs),
    ratio: `${ratio.toFixed(2)}×`,
    target: `≤ ${most}×`,
    met: ratio <= most,
  };
}

/**
 * Refuses to time contenders that disagree.
 * @param {unknown} ours
 * @param {unknown} theirs
 * @returns {void}
 */
export function requireSame(ours, theirs) {
  const [a, b] = [JSON.stringify(ours), JSON.stringify(theirs)];
  if (a !== b) throw new Error(`The contenders disagree:\n${a.slice(0, 2000)}\n${b.slice(0, 2000)}`);
}
