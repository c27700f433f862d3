import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { parseScenario, runScenario } from "hitwire/harness";
import { loadMods } from "hitwire/node";

const examples = fileURLToPath(new URL("../../examples", import.meta.url));
const folder = join(examples, "scenarios");
const files = readdirSync(folder);

test("each mechanic and each example pack has a scenario", () => {
  const packs = readdirSync(join(examples, "mods")).filter((id) => existsSync(join(examples, "mods", id, "pack.json")));
  for (const name of ["black-flash", "digivolution", "disguise", "shape-changer", ...packs.map((id) => `pack-${id}`)])
    assert.ok(files.includes(`${name}.json`), `examples/scenarios/${name}.json is missing`);
});

for (const file of files) {
  test(`${file} meets its expectations under any seed`, async () => {
    const scenario = parseScenario(readFileSync(join(folder, file), "utf8"));
    const mods = scenario.mods && (await loadMods(join(folder, scenario.mods)));
    for (const seed of [0, 1, "other"]) {
      const { failure, expectations } = runScenario(scenario, { mods, seed });
      assert.equal(failure, null);
      assert.ok(expectations > 0);
    }
  });
}
