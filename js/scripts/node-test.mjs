import { join } from "node:path";
import { filesUnder, root, run } from "./shell.mjs";

/**
 * Runs every `*.test.mjs` under a folder, and ends this script if one fails.
 * @param {string} folder From the project's root.
 * @param {number} concurrency How many files at once. A file that has a Chromium fills a small machine.
 * @returns {void}
 */
export function runTestsUnder(folder, concurrency) {
  const tests = filesUnder(join(root, folder)).filter((file) => file.endsWith(".test.mjs"));
  const options = ["--test", "--test-reporter=spec", `--test-concurrency=${concurrency}`];
  run(process.execPath, [...options, ...tests], { stdio: "inherit" });
}
