import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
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

const ROOT = new URL("../../", import.meta.url);

/** What each TypeScript file in a folder imports, types too. Files are named from the project's root. */
function importsUnder(folder) {
  const files = readdirSync(new URL(folder, ROOT), { recursive: true }).filter((file) => file.endsWith(".ts"));
  return new Map(
    files.map((file) => {
      const path = posix.join(folder, file.replaceAll("\\", "/"));
      const found = readFileSync(new URL(path, ROOT), "utf8").matchAll(/\b(?:from |import[ (])"([^"]+)"/g);
      const resolved = (name) => (name[0] === "." ? posix.join(path, "..", name).replace(/\.js$/, ".ts") : name);
      return [path, [...found].map(([, name]) => resolved(name))];
    }),
  );
}

function cyclesIn(imports) {
  const [cycles, done] = [[], new Set()];
  function visit(file, trail) {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(" > "));
    else if (!done.has(file)) for (const next of imports.get(file) ?? []) visit(next, [...trail, file]);
    done.add(file);
  }
  for (const file of imports.keys()) visit(file, []);
  return cycles;
}

test("the package's imports go one way", () => {
  const imports = importsUnder("js/src");
  assert.ok(imports.get("js/src/view.ts").includes("js/src/view/create.ts"));
  assert.deepEqual(cyclesIn(imports), []);
});

test("the imports of the playground's game go one way", () => {
  const imports = importsUnder("www/src/game");
  assert.ok(imports.get("www/src/game/fight.ts").includes("www/src/game/model.ts"));
  assert.deepEqual(cyclesIn(imports), []);
});

test("its check catches a cycle", () => {
  assert.deepEqual(cyclesIn(new Map(Object.entries({ a: ["b"], b: ["c", "d"], d: ["b"] }))), ["b > d > b"]);
});

test("the playground imports only the package's public entries", () => {
  const imported = [...importsUnder("www/src").values()].flat();
  assert.ok(imported.includes("hitwire/view"));
  assert.deepEqual(
    imported.filter((name) => /^(js|dist|crates)\//.test(name)),
    [],
  );
});
