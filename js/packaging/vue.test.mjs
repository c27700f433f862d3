import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { ref } from "@vue/reactivity";
import { KEPT_GAME, playKept } from "../test/support/kept.mjs";
import { app } from "./support/app.mjs";

const require = createRequire(join(app, "package.json"));
const hitwire = { ...require("hitwire"), ...require("hitwire/view"), ...require("hitwire/harness") };

test("a world, a view, a checkpoint and a recording work in Vue's ref()", () => {
  assert.deepEqual(
    playKept(hitwire, (object) => ref(object).value),
    KEPT_GAME,
  );
});
