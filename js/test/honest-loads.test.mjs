import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { configOf, HONEST_LOADS } from "./support/honest-loads.mjs";

/** A digest of a load's Outputs, or only of its events if one-shots must be thinned; and the events that tell of a pack in trouble. */
function play(load, budget) {
  const [world, digest, troubles] = [createWorldSync(configOf(load.mods, budget)), createHash("sha1"), []];
  world.subscribe(({ events, directives }) => {
    digest.update(JSON.stringify([events, load.isThinned || directives]));
    troubles.push(...events.filter(({ type }) => type === "packSuspended" || type === "packProblem"));
  });
  load.play(world);
  world.dispose();
  return { troubles, digest: digest.digest("hex") };
}

for (const [name, load] of Object.entries(HONEST_LOADS)) {
  test(`the usual budget changes nothing for ${name}`, () => {
    assert.deepEqual(play(load, { except: ["game"] }), { ...play(load, false), troubles: [] });
  });
}
