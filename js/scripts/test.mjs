// The core's tests, natively, then the real wasm's through the built package, and then the playground's.
import { ensureChromium } from "./browser.mjs";
import { runTestsUnder } from "./node-test.mjs";
import { buildIn } from "./subproject.mjs";
import { cargo } from "./toolchain.mjs";

cargo(["test", "--locked", "--workspace", "--exclude", "hitwire-wasm", "--exclude", "xtask"], { stdio: "inherit" });

ensureChromium();
runTestsUnder("js/test", 2);

await buildIn("www");
runTestsUnder("www/test", 1);
