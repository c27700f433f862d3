import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const CRATES = new URL("../../crates/", import.meta.url);
/** The first two know nothing of combat. */
const LAYERS = "derive expr model mechanics rules state sim formats core bridge wasm".split(" ");

/** The crates that a manifest names, under any heading, but that are not below its own. */
function upwardImports(layer, manifest) {
  const named = [...manifest.matchAll(/hitwire-(\w+)/g)].map((match) => match[1]);
  return named.filter((other) => LAYERS.indexOf(other) > LAYERS.indexOf(layer));
}

test("every crate has a place among the layers", () => {
  assert.deepEqual(readdirSync(CRATES).sort(), [...LAYERS.map((layer) => `hitwire-${layer}`).sort(), "xtask"]);
});

test("each crate depends only on the layers below it", () => {
  for (const layer of LAYERS) {
    const manifest = readFileSync(new URL(`hitwire-${layer}/Cargo.toml`, CRATES), "utf8");
    assert.deepEqual(upwardImports(layer, manifest), [], `hitwire-${layer} imports from above`);
  }
});

test("its check catches a sim that reads JSON", () => {
  const manifest = "[dependencies]\nhitwire-state.workspace = true\nhitwire-formats.workspace = true\n";
  assert.deepEqual(upwardImports("sim", manifest), ["formats"]);
});
