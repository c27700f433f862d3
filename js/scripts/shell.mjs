// What the scripts share: the project's root, running programs, and skipping work that is up to date.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = resolve(dirname(fileURLToPath(import.meta.url)), "../..");

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

/**
 * Runs a program in the project's root, and says whether it succeeded. Its output goes to stderr
 * unless `options` says otherwise, as `npm pack --json` needs stdout for itself.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {boolean}
 */
export function attempt(program, args, options = {}) {
  const shell = process.platform === "win32" && program === "npm";
  return spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], shell, ...options }).status === 0;
}

/**
 * Runs a program, and ends this script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {void}
 */
export function run(program, args, options = {}) {
  if (attempt(program, args, options)) return;
  console.error(`Failed: ${program} ${args.join(" ")}`);
  process.exit(1);
}

/**
 * Runs a command of one of the project's npm packages.
 * @param {string} packageName
 * @param {string} command
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {void}
 */
export function runTool(packageName, command, args, options = {}) {
  const folder = join(root, "node_modules", packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  run(process.execPath, [join(folder, typeof bin === "string" ? bin : bin[command]), ...args], options);
}

/**
 * The full path of a program on PATH.
 * @param {string} program
 * @returns {string | undefined}
 */
export function which(program) {
  const name = process.platform === "win32" ? `${program}.exe` : program;
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/**
 * Every file at or under a path, in order.
 * @param {string} path
 * @returns {string[]}
 */
export function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Writes a file in one step, so that a dev server or a test never reads half of it.
 * @param {string} path
 * @param {string | Uint8Array} contents
 * @returns {void}
 */
export function writeWhole(path, contents) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}

/**
 * Does `work`, unless the file `stamp` shows that it was done for these very inputs.
 * @param {string} stamp
 * @param {string[]} inputs Files and folders. All paths are from the project's root.
 * @param {() => void | Promise<void>} work
 * @param {string} [setting] Whatever else the work depends on.
 * @returns {Promise<void>}
 */
export async function unlessFresh(stamp, inputs, work, setting = "") {
  const hash = createHash("sha256").update(setting);
  for (const file of inputs.flatMap((input) => filesUnder(join(root, input)))) {
    hash.update(file.slice(root.length)).update(readFileSync(file));
  }
  const [path, digest] = [join(root, stamp), hash.digest("hex")];
  if (existsSync(path) && readFileSync(path, "utf8") === digest) return;
  await work();
  writeWhole(path, digest);
}
