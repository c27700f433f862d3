import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { filesUnder, root } from "../scripts/shell.mjs";

test("LICENSE has a notice for each library that is in a bundle, and for no other", () => {
  const namesIn = (path, pattern) => [...readFileSync(path, "utf8").matchAll(pattern)].map((match) => match[1]);
  const bundled = filesUnder(join(root, "dist/esm")).flatMap((path) =>
    namesIn(path, /^\/\/ node_modules\/((?:@[^/]+\/)?[^/]+)/gm),
  );
  assert.deepEqual(new Set(namesIn(join(root, "LICENSE"), /^`.* bundles? (\S+),/gm)), new Set(bundled));
});
