// The versions of Node and Rust that working in a clone needs. The built package runs on any Node 20.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

export const OLDEST_RUST = readFileSync(join(root, "Cargo.toml"), "utf8").match(/^rust-version = "(.*)"/m)?.[1] ?? "";

/** What an install depends on besides its lock file, as npm leaves out native packages that do not suit this Node. */
export const NODE_BUILD = `${process.version} ${process.platform} ${process.arch}`;

/**
 * @param {string} version The first "1.2" in it counts.
 * @param {string} oldest
 * @returns {boolean}
 */
function isAtLeast(version, oldest) {
  const [has, needs] = [version, oldest].map((text) => (text.match(/\d+\.\d+/)?.[0] ?? "").split(".").map(Number));
  return has[0] > needs[0] || (has[0] === needs[0] && has[1] >= needs[1]);
}

/**
 * What to say of a Node that is too old. The range is Vite's.
 * @param {string} version As `process.version` gives it.
 * @returns {string | undefined}
 */
export function nodeProblem(version) {
  if (isAtLeast(version, version.startsWith("v20.") ? "20.19" : "22.12")) return undefined;
  return `hitwire's scripts need Node 20.19 or a later 20, or 22.12 or later, but this is ${version}.
Install one from https://nodejs.org, and run this again.`;
}

/**
 * What to say of a Rust that is too old.
 * @param {string} version As `rustc --version` prints it.
 * @returns {string | undefined}
 */
export function rustProblem(version) {
  if (isAtLeast(version, OLDEST_RUST)) return undefined;
  return `Building hitwire needs Rust ${OLDEST_RUST} or later, but this is ${version.trim()}.
Run "rustup update stable" and "rustup default stable", or install micromamba, and run this again.`;
}

/**
 * Ends this script if Node is too old.
 * @returns {void}
 */
export function requireNode() {
  const problem = nodeProblem(process.version);
  if (!problem) return;
  console.error(problem);
  process.exit(1);
}
