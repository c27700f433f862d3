// For the npm projects inside this one, which depend on the package as "hitwire": "file:..".
import { join, relative, resolve } from "node:path";
import { root, run, unlessFresh } from "./shell.mjs";
import { NODE_BUILD, requireNode } from "./versions.mjs";

/**
 * Installs the npm packages of the project or a sub-project, unless this very Node has installed them already.
 * @param {string} folder From the project's root.
 * @returns {Promise<void>}
 */
export function installIn(folder) {
  requireNode();
  const cwd = resolve(root, folder);
  /** @param {string} name */
  const inside = (name) => join(relative(root, cwd), name);
  // Without scripts, or npm would build the package, which is the caller's to do.
  return unlessFresh(
    inside("node_modules/.installed"),
    [inside("package.json"), inside("package-lock.json")],
    () => run("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"], { cwd }),
    NODE_BUILD,
  );
}

/**
 * Installs what a Vite sub-project needs, and builds it into its own dist. The package must be built already.
 * @param {string} folder From the project's root.
 * @returns {Promise<void>}
 */
export async function buildIn(folder) {
  await installIn(folder);
  run("npm", ["run", "--silent", "build"], { cwd: resolve(root, folder) });
}
