// crates/hitwire-core/tests/recorded_fight.rs holds native Rust to the same recording.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { bunPath } from "./support/bun.mjs";
import { firefoxPath, runInFirefox } from "./support/firefox.mjs";
import { replayFight } from "./support/replay.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const recording = read("js/test/fixtures/recorded-fight.json");
const fight = JSON.parse(recording);

test("Node gives the recorded fight's Outputs and hashes", () => {
  assert.deepEqual(replayFight(createWorldSync, fight), fight.expected);
});

test("Bun gives them too", () => {
  const script = `
    import { createWorldSync } from "hitwire";
    import { replayFight } from "./js/test/support/replay.mjs";
    console.log(JSON.stringify(replayFight(createWorldSync, await Bun.stdin.json())));`;
  const printed = execFileSync(bunPath(), ["--no-install", "--eval", script], { cwd: root, input: recording });
  assert.deepEqual(JSON.parse(printed), fight.expected);
});

test("Chromium gives them too", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const replayed = await page.evaluate(
    async ({ sources, recording }) => {
      const load = (source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
      const [hitwire, replay] = await Promise.all(sources.map(load));
      return replay.replayFight(hitwire.createWorldSync, JSON.parse(recording));
    },
    { sources: [read("dist/esm/index.js"), read("js/test/support/replay.mjs")], recording },
  );
  assert.deepEqual(replayed, fight.expected);
});

test("Firefox gives them too", { skip: !firefoxPath && !process.env.CI && "there is no Firefox" }, async () => {
  const replayed = await runInFirefox({
    "/hitwire.js": read("dist/esm/index.js"),
    "/replay.js": read("js/test/support/replay.mjs"),
    "/main.js": `
      import { createWorldSync } from "/hitwire.js";
      import { replayFight } from "/replay.js";
      export default replayFight(createWorldSync, JSON.parse(${JSON.stringify(recording)}));`,
  });
  assert.deepEqual(replayed, fight.expected);
});

test("another seed gives other Outputs and another hash", () => {
  const config = { ...fight.config, seed: "another" };
  const [first] = replayFight(createWorldSync, { config, rounds: fight.rounds.slice(0, 1) });
  assert.notEqual(first.digest, fight.expected[0].digest);
  assert.notEqual(first.hash, fight.expected[0].hash);
});
