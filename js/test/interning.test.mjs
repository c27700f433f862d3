// In a process of its own, as memory that another test had freed would hide a leak.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { wasmMemoryBytes } from "./support/memory.mjs";

test("100,000 distinct ids and tags keep results right, and wasm memory flat", () => {
  const world = createWorldSync();
  world.spawn({ id: "hero", maxHealth: 1, tags: ["old"] });
  let bytesAtThird;
  for (let count = 0; count < 100_000; count++) {
    const [id, tags] = [`enemy ${count}`, ["same", `tag ${count}`]];
    const [spawned] = world.spawn({ id, maxHealth: 9, tags }).events;
    const [damaged] = world.damage({ source: "hero", target: id, amount: 1, tags: [`swing ${count}`] }).events;
    const [despawned] = world.despawn(id).events;
    assert.equal(
      [spawned.name, spawned.tags, damaged.source, damaged.entity, damaged.tags, despawned.entity].join(),
      [id, tags, "hero", id, `swing ${count}`, id].join(),
    );
    if (count === 33_000) bytesAtThird = wasmMemoryBytes();
  }
  assert.equal(wasmMemoryBytes(), bytesAtThird);
  assert.deepEqual(world.get("hero").tags, ["old"]);
});
