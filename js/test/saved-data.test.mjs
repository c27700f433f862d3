// Each folder of fixtures/saved was written by the release that had that rules version: never write one anew.
// Its recording leads up to its snapshot, and future.json holds what that release answered from there on.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { runScenario } from "hitwire/harness";
import { examplePacks } from "./support/example-packs.mjs";

const SAVED = new URL("fixtures/saved/", import.meta.url);

/** A later release may add keys to an entity, but must answer all else as it was. */
function assertFuture(world, future) {
  for (const { expect, ...command } of future) {
    const result = world.run(command);
    assert.deepEqual(result, command.op === "get" ? { ...result, ...expect } : expect, JSON.stringify(command));
  }
}

for (const release of readdirSync(SAVED)) {
  const read = (name) => readFileSync(new URL(`${release}/${name}.json`, SAVED), "utf8");
  // What work costs in fuel, and what a budget holds, change with the rules version.
  const future = JSON.parse(read("future")).filter(({ op }) => op !== "usage");

  test(`a snapshot of ${release} opens whole, and so does the one that is saved from it`, () => {
    const [world, later] = [createWorldSync(), createWorldSync()];
    world.restore(read("snapshot"));
    assert.equal(JSON.parse(world.snapshot()).format, 3);
    later.restore(world.snapshot());
    for (const each of [world, later]) assertFuture(each, future);
  });

  test(`a recording of ${release} replays to the same fight, and says that its hash was not compared`, () => {
    const { failure, uncomparedHashes, warnings } = runScenario(read("recording"));
    assert.deepEqual([failure, uncomparedHashes], [null, 1]);
    assert.match(warnings.join(), /hash was not compared/);
    const recording = JSON.parse(read("recording"));
    const steps = [...recording.steps, ...future];
    assert.equal(runScenario({ ...recording, steps }).failure, null);
  });

  test(`a scenario of ${release} passes`, () => {
    const { failure, expectations } = runScenario(read("scenario"), { mods: { packs: examplePacks } });
    assert.equal(failure, null);
    assert.ok(expectations > 0);
  });
}
