// The core's tests, natively, and then the real wasm's through the built package.
import { join } from "node:path";
import { ensureChromium } from "./browser.mjs";
import { filesUnder, root, run } from "./shell.mjs";
import { cargo } from "./toolchain.mjs";

const crates = ["hitwire-core", "hitwire-expr", "hitwire-json"];
cargo(["test", "--locked", ...crates.flatMap((crate) => ["--package", crate])], { stdio: "inherit" });

ensureChromium();
const tests = filesUnder(join(root, "js/test")).filter((file) => file.endsWith(".test.mjs"));
run(process.execPath, ["--test", "--test-reporter=spec", "--test-concurrency=2", ...tests], { stdio: "inherit" });
