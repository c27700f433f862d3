import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

// Keeps the wasm from growing unnoticed.
test("the wasm is at most 356 kB gzipped", () => {
  const { length } = gzipSync(readFileSync(new URL("../../dist/hitwire.wasm", import.meta.url)), { level: 9 });
  assert.ok(length <= 356_000, `it is ${length} bytes`);
});
