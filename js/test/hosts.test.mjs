// Hosts that wrap hitwire's objects, or hand it objects from another realm.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { createWorldSync } from "hitwire";
import { record } from "hitwire/harness";
import { createWorld } from "hitwire/slim";
import { createView } from "hitwire/view";
import { duel } from "./support/duel.mjs";
import { KEPT_GAME, playKept } from "./support/kept.mjs";

const plain = (object) => new Proxy(object, {});

for (const [name, keep] of Object.entries({ "a Proxy": plain, "two Proxies": (object) => plain(plain(object)) })) {
  test(`a world, a view, a checkpoint and a recording work behind ${name}`, () => {
    assert.deepEqual(playKept({ createWorldSync, createView, record }, keep), KEPT_GAME);
  });
}

test("no method or getter of a world minds a Proxy", () => {
  const outcome = (world, key) => {
    try {
      return JSON.stringify(typeof world[key] === "function" ? world[key]() : world[key]);
    } catch (error) {
      return error.message;
    }
  };
  const own = Object.getPrototypeOf(duel());
  const keys = [own, Object.getPrototypeOf(own)].flatMap(Reflect.ownKeys);
  assert.ok(keys.includes("damage") && keys.includes("snapshot"));
  for (const key of keys) {
    assert.equal(outcome(plain(duel()), key), outcome(duel(), key), String(key));
  }
});

test("a module from another realm is taken, in the background and at once", async () => {
  const require = createRequire(import.meta.url);
  const bytes = readFileSync(require.resolve("hitwire/hitwire.wasm"));
  const wasm = runInNewContext("new WebAssembly.Module(bytes)", { bytes });
  assert.equal(wasm instanceof WebAssembly.Module, false);
  // The two builds have an instance each, so both start from it.
  const worlds = [
    await createWorld({ seed: 1 }, { wasm }),
    require("hitwire/slim").createWorldSync({ seed: 1 }, { wasm }),
  ];
  for (const world of worlds) assert.equal(world.hash(), createWorldSync({ seed: 1 }).hash());
});
