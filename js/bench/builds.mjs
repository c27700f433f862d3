import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * The URL of the ES modules of a built checkout or an installed package. Ends the script if there are none.
 * @param {string} path
 * @returns {string}
 */
export function findBuild(path) {
  // npm runs scripts in the project's root, wherever the command was typed.
  const folder = resolve(process.env.INIT_CWD ?? "", path, "dist/esm");
  if (existsSync(resolve(folder, "index.js"))) return `${pathToFileURL(folder)}/`;
  console.error(`There is no index.js in ${folder}; give a built checkout of hitwire, or an installed package.`);
  process.exit(2);
}
