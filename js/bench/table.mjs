// The rows of the printed table.

/**
 * @typedef {object} Row
 * @property {string} work
 * @property {string} ours
 * @property {string} [theirs]
 * @property {string} [ratio]
 * @property {string} [target]
 * @property {boolean} [met]
 */

export const HEADING = "| work | hitwire | against | ratio | target |\n|---|---|---|---|---|";

/**
 * @param {Row} row
 * @returns {string}
 */
export function line({ work, ours, theirs = "", ratio = "", target, met }) {
  return `| ${work} | ${ours} | ${theirs} | ${ratio} | ${target ? `${target}: ${met ? "met" : "**missed**"}` : ""} |`;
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
 * Our time as a multiple of another's.
 * @param {string} work
 * @param {number} ours
 * @param {[name: string, ns: number]} other
 * @param {number} [most] The target, if there is one.
 * @returns {Row}
 */
export function costRow(work, ours, [name, theirs], most) {
  const ratio = ours / theirs;
  const row = {
    work,
    ours: duration(ours),
    theirs: `${name}: ${duration(theirs)}`,
    ratio: `${ratio.toFixed(2)}× the time`,
  };
  return most === undefined ? row : { ...row, target: `≤ ${most}×`, met: ratio <= most };
}

/**
 * Our speed as a multiple of another's.
 * @param {string} work
 * @param {number} ours
 * @param {[name: string, ns: number]} other
 * @param {number} [least] The target, if there is one.
 * @returns {Row}
 */
export function speedRow(work, ours, [name, theirs], least) {
  const ratio = theirs / ours;
  const row = {
    work,
    ours: duration(ours),
    theirs: `${name}: ${duration(theirs)}`,
    ratio: `${ratio.toFixed(2)}× as fast`,
  };
  return least === undefined ? row : { ...row, target: `≥ ${least}×`, met: ratio >= least };
}
