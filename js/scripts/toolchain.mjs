// Finds or installs a Rust toolchain that can compile to WebAssembly.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { attempt, root, run, which } from "./shell.mjs";
import { OLDEST_RUST, rustProblem } from "./versions.mjs";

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

/**
 * Why the Rust that an environment has is too old, if it is.
 * @param {NodeJS.ProcessEnv} env
 * @returns {string | undefined}
 */
function ageProblem(env) {
  const { status, stdout } = spawnSync("rustc", ["--version"], { cwd: root, env, encoding: "utf8" });
  return status === 0 ? rustProblem(stdout) : undefined;
}

/**
 * An environment with the programs of a conda folder first on its path.
 * @param {NodeJS.ProcessEnv} env
 * @param {string} folder
 * @returns {NodeJS.ProcessEnv}
 */
export function withConda(env, folder) {
  // Windows spells it "Path", and keeps conda's Rust in Library\bin.
  const key = Object.keys(env).find((name) => /^path$/i.test(name)) ?? "PATH";
  return { ...env, [key]: [join(folder, "bin"), join(folder, "Library", "bin"), env[key]].join(delimiter) };
}

/** @returns {NodeJS.ProcessEnv} */
function findToolchain() {
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "hitwire", `rust-${CONDA_RUST}`);
  const cached = withConda(process.env, folder);
  /** @param {NodeJS.ProcessEnv} env */
  const works = (env) => hasTarget(env) && !ageProblem(env);
  if (works(process.env)) return process.env;
  if (works(cached)) return cached;

  const tooOld = ageProblem(process.env);
  if (!tooOld) {
    console.error(`Installing Rust's ${WASM_TARGET} target…`);
    attempt("rustup", ["target", "add", WASM_TARGET], { stdio: "ignore", timeout: 300_000 });
    if (works(process.env)) return process.env;
  }

  const conda = ["micromamba", "mamba", "conda"].find(which);
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
  if (conda)
    attempt(conda, ["create", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge", ...packages]);
  if (works(cached)) return cached;

  const missing = `Building hitwire needs Rust ${OLDEST_RUST} or later with the ${WASM_TARGET} target.
Install rustup (https://rustup.rs) or micromamba, and run this again.`;
  console.error(tooOld ?? missing);
  process.exit(1);
}

/** @type {NodeJS.ProcessEnv | undefined} */
let toolchain;

/**
 * Finds the toolchain, and ends this script if there is none.
 * @returns {NodeJS.ProcessEnv}
 */
export function ensureToolchain() {
  toolchain ??= findToolchain();
  return toolchain;
}

/**
 * Where cargo builds. Only cargo knows, as a variable or any of its config files may say.
 * @returns {string}
 */
export function targetFolder() {
  const args = ["metadata", "--no-deps", "--format-version=1"];
  const printed = execFileSync("cargo", args, { cwd: root, env: ensureToolchain(), encoding: "utf8" });
  return JSON.parse(printed).target_directory;
}

/**
 * Runs cargo, and ends this script if it fails.
 * @param {string[]} args
 * @param {import("./shell.mjs").Options} [options]
 * @returns {void}
 */
export function cargo(args, options = {}) {
  run("cargo", args, { ...options, env: { ...ensureToolchain(), ...options.env } });
}
