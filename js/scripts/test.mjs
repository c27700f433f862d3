// The core's tests, natively, then the real wasm's through the built package, and then the playground's.
import { join } from "node:path";
import { ensureChromium } from "./browser.mjs";
import { filesUnder, root, run } from "./shell.mjs";
import { buildIn } from "./subproject.mjs";
import { cargo } from "./toolchain.mjs";

/**
 * @param {string} folder
 * @param {number} concurrency
 */
function runTestsUnder(folder, concurrency) {
  const tests = filesUnder(join(root, folder)).filter((file) => file.endsWith(".test.mjs"));
  const options = ["--test", "--test-reporter=spec", `--test-concurrency=${concurrency}`];
  run(process.execPath, [...options, ...tests], { stdio: "inherit" });
}

const crates = ["hitwire-core", "hitwire-expr", "hitwire-json"];
cargo(["test", "--locked", ...crates.flatMap((crate) => ["--package", crate])], { stdio: "inherit" });

ensureChromium();
runTestsUnder("js/test", 2);

await buildIn("www");
// Each file has a Chromium of its own, which is enough for a small machine.
runTestsUnder("www/test", 1);
