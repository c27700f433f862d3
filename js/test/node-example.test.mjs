import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

test("the Node example shows all four mechanics", () => {
  const script = fileURLToPath(new URL("../../examples/node/fight.mjs", import.meta.url));
  const timeline = execFileSync(process.execPath, [script], { encoding: "utf8" });
  for (const line of [/BLACK FLASH/, /is now the \w+ form/, /is a cactus again/, /from mage into dragon/]) {
    assert.match(timeline, line);
  }
});
