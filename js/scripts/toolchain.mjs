// Finds or installs a Rust toolchain that can compile to WebAssembly.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { attempt, run, which } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96";

/**
 * @param {NodeJS.ProcessEnv} env
 * @returns {boolean}
 */
function hasTarget(env) {
  const libraries = spawnSync("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], {
    env,
    encoding: "utf8",
  });
  return libraries.status === 0 && existsSync(libraries.stdout.trim());
}

/** @returns {NodeJS.ProcessEnv} */
function findToolchain() {
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "hitwire", `rust-${CONDA_RUST}`);
  const cached = { ...process.env, PATH: join(folder, "bin") + delimiter + process.env.PATH };
  if (hasTarget(process.env)) return process.env;
  if (hasTarget(cached)) return cached;

  console.error(`Installing Rust's ${WASM_TARGET} target…`);
  attempt("rustup", ["target", "add", WASM_TARGET], { stdio: "ignore", timeout: 300_000 });
  if (hasTarget(process.env)) return process.env;

  const conda = ["micromamba", "mamba", "conda"].find(which);
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
  if (conda)
    attempt(conda, ["create", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge", ...packages]);
  if (hasTarget(cached)) return cached;

  console.error(`Building hitwire needs Rust 1.88 or later with the ${WASM_TARGET} target.`);
  console.error("Install rustup (https://rustup.rs) or micromamba, and run this again.");
  process.exit(1);
}

/** @type {NodeJS.ProcessEnv | undefined} */
let toolchain;

/**
 * Runs cargo, and ends this script if it fails.
 * @param {string[]} args
 * @param {import("./shell.mjs").Options} [options]
 * @returns {void}
 */
export function cargo(args, options = {}) {
  toolchain ??= findToolchain();
  run("cargo", args, { ...options, env: { ...toolchain, ...options.env } });
}
