// Builds the example games, which also checks their types, and runs their tests.
import { ensureChromium } from "./browser.mjs";
import { runTestsUnder } from "./node-test.mjs";
import { buildIn } from "./subproject.mjs";

ensureChromium();
// It has no build.
runTestsUnder("examples/canvas/test", 1);
for (const example of ["phaser", "three", "colyseus"]) {
  await buildIn(`examples/${example}`);
  runTestsUnder(`examples/${example}/test`, 1);
}
