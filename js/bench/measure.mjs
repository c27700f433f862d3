// Times contenders side by side. It uses nothing of Node, so it runs in a browser too.

const WARM_UP_ROUNDS = 5;
const ROUNDS = 21;
const ROUND_MS = 60;

/** Results are kept here, so that the compiler cannot skip building them. */
export const sink = new Array(64).fill(null);

/**
 * The mean nanoseconds of one operation, over at least `ms`. It goes by the clock, as a count that was
 * chosen beforehand would be far too small if a garbage collection fell in the choosing.
 * @param {(count: number) => void} work Does its work `count` times.
 * @param {number} ms
 * @returns {number}
 */
export function timeFor(work, ms) {
  const start = performance.now();
  let done = 0;
  let elapsed = 0;
  while (elapsed < ms) {
    // Batches grow, so that the clock is read seldom.
    const count = 1 + Math.floor(done / 8);
    work(count);
    done += count;
    elapsed = performance.now() - start;
  }
  return (elapsed * 1e6) / done;
}

/**
 * The median nanoseconds of one operation of each contender. They take turns, so that a change in
 * the machine's speed falls on all alike.
 * @param {((count: number) => void)[]} contenders
 * @returns {number[]}
 */
export function race(contenders) {
  const samples = contenders.map(() => /** @type {number[]} */ ([]));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [index, work] of contenders.entries()) {
      const ns = timeFor(work, ROUND_MS);
      if (round >= 0) samples[index].push(ns);
    }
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
