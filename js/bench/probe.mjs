import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/**
 * Runs a script of `probes` in a new process, and returns the JSON that it prints.
 * @param {string} name
 * @param {string[]} args
 * @returns {any}
 */
export function probe(name, ...args) {
  const script = fileURLToPath(new URL(`probes/${name}.mjs`, import.meta.url));
  return JSON.parse(
    execFileSync(process.execPath, [script, ...args], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }),
  );
}
