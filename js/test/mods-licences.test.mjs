import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { filesUnder, root } from "../scripts/shell.mjs";

const namesIn = (text, pattern) => new Set([...text.matchAll(pattern)].map((match) => match[1]));
const read = (path) => readFileSync(join(root, path), "utf8");
const [wasm, js] = read("dist/NOTICES.md").split("## In the JavaScript");
const HEADING = /^### (\S+) \d/gm;

test("there is a notice for each library that is in a bundle, and for no other", () => {
  const code = filesUnder(join(root, "dist/esm")).map((path) => readFileSync(path, "utf8"));
  assert.deepEqual(namesIn(js, HEADING), namesIn(code.join("\n"), /^\/\/ node_modules\/((?:@[^/]+\/)?[^/]+)/gm));
});

test("the wasm's crates have notices, and the classic script points to them", () => {
  const crates = namesIn(wasm, HEADING);
  assert.deepEqual([crates.has("wasm-bindgen"), crates.has("hitwire-core"), crates.has("syn")], [true, false, false]);
  assert.match(wasm, /Permission is hereby granted/);
  assert.match(read("dist/hitwire.global.js"), /^\/\*!.*NOTICES\.md/);
});
