import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

// The target is 280 kB, which the benchmark shows as missed. This keeps the wasm from growing further unnoticed.
test("the wasm is at most 325 kB gzipped", () => {
  const { length } = gzipSync(readFileSync(new URL("../../dist/hitwire.wasm", import.meta.url)), { level: 9 });
  assert.ok(length <= 325_000, `it is ${length} bytes`);
});
