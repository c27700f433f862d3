// gzip finds a repeat only within 32 kB, so the wasm is smaller with each function next to those that it is most like.

/** The instructions in a run that two functions are compared by. */
const RUN = 3;
/** A run that more functions than this have says little about any of them. */
const COMMON = 150;

/**
 * @param {string} body
 * @returns {Set<string>}
 */
function runsOf(body) {
  const instructions = body.match(/\(.*/g)?.slice(1) ?? [];
  return new Set(instructions.slice(RUN - 1).map((_, start) => instructions.slice(start, start + RUN).join("")));
}

/**
 * Each next function is the one that shares the most, and the rarest, with the last few, for its size.
 * @param {string[]} bodies
 * @returns {string[]}
 */
function byLikeness(bodies) {
  const runs = bodies.map(runsOf);
  /** @type {Map<string, number[]>} */
  const holders = new Map();
  for (const [index, own] of runs.entries())
    for (const run of own) holders.get(run)?.push(index) ?? holders.set(run, [index]);
  const scores = new Float64Array(bodies.length);
  const left = new Set(bodies.keys());
  const ordered = [];
  while (left.size > 0) {
    const next = [...left].reduce((best, index) => (scores[index] > scores[best] ? index : best));
    left.delete(next);
    ordered.push(bodies[next]);
    for (const index of left) scores[index] *= 0.94;
    for (const run of runs[next]) {
      const others = holders.get(run) ?? [];
      if (others.length <= COMMON) for (const other of others) scores[other] += 1 / runs[other].size / others.length;
    }
  }
  return ordered;
}

/**
 * @param {string} text The wasm as wasm-dis prints it.
 * @returns {string}
 */
export function orderFunctions(text) {
  const func = /^ \(func .*\n(?: {2}.*\n)* \)\n/gm;
  const ordered = byLikeness(text.match(func) ?? []);
  let next = 0;
  return text.replace(func, () => ordered[next++]);
}
