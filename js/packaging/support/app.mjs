// The installed game that run.mjs has prepared, and what its main job must give.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import * as hitwire from "../../../dist/esm/index.js";
import * as view from "../../../dist/esm/view.js";
import { root } from "../../scripts/shell.mjs";
import { mainJob } from "../app/job.mjs";

export const { HITWIRE_SCRATCH: scratch, HITWIRE_TARBALL: tarball } = process.env;
assert.ok(scratch && tarball, 'Run these tests with "npm run test:packaging".');
export const app = join(scratch, "app");
export const installed = join(app, "node_modules/hitwire");
export const tools = join(root, "js/packaging/node_modules");

const { hash } = await mainJob(hitwire, view);

export function assertMainJob(result) {
  assert.deepEqual(result, {
    // 20 damage, times Black Flash's default 100, of 5000 health.
    dealt: 2000,
    health: 3000,
    tags: ["blackFlash"],
    viewed: { name: "Ögre 鬼 👹", health: 3000 },
    restoredHealth: 3000,
    refusal: "unknown_entity",
    hash,
  });
}

export function assertModsJob(result, storage = "memory") {
  assert.deepEqual(result, { storage, params: { venom: { damage: 5 } }, skipped: ["invalid"], translated: "Gift" });
}

/** Runs a program in the game's folder and gives its stdout. A failure's message has all that it printed. */
export async function output(program, args, options = {}) {
  // Without these, a child takes itself for a part of this test run, or of this npm script.
  const inherited = Object.entries(process.env).filter(([key]) => !/^(NODE_TEST_|npm_(package|lifecycle)_)/.test(key));
  const env = { ...Object.fromEntries(inherited), ...options.env };
  try {
    return (await promisify(execFile)(program, args, { cwd: app, timeout: 300_000, ...options, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

export const node = (args, options) => output(process.execPath, args, options);

/** The script behind a package's command. */
export function binOf(packageName, command, modules = tools) {
  const { bin } = JSON.parse(readFileSync(join(modules, packageName, "package.json"), "utf8"));
  return join(modules, packageName, typeof bin === "string" ? bin : bin[command]);
}

/** Runs the installed `hitwire` command in a folder. */
export const cli = (cwd, ...args) => node([binOf("hitwire", "hitwire", dirname(installed)), ...args], { cwd });

/** The one package in a scope, which is the build for this platform. */
export const platformPackage = (scope) => join(tools, scope, readdirSync(join(tools, scope))[0]);
