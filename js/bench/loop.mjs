// A module of its own, so that each contender can have a copy whose call site sees only that contender.
import { sink } from "./measure.mjs";

/**
 * @param {import("./contenders.mjs").Step} step
 * @returns {(count: number) => void} Takes the next `count` turns.
 */
export function loop(step) {
  let next = 0;
  return (count) => {
    const end = next + count;
    for (let turn = next; turn < end; turn++) sink[turn & 63] = step(turn);
    next = end;
  };
}
