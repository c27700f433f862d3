import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/shell.mjs";

/** Bun's binary. Packages are installed without their scripts, so it is still in its platform's package. */
export function bunPath() {
  const scope = join(root, "node_modules/@oven");
  const name = process.platform === "win32" ? "bun.exe" : "bun";
  const binaries = existsSync(scope) ? readdirSync(scope).map((build) => join(scope, build, "bin", name)) : [];
  // An older npm installs the builds for both C libraries, and only one of them starts.
  const binary = binaries.find((path) => spawnSync(path, ["--version"]).status === 0);
  if (!binary) throw new Error(`No Bun in ${scope} runs here; run "npm run setup".`);
  return binary;
}
