// Released playgrounds wrote the fixtures: never write one anew. In each, Black Flash's chance is 9, and the user's
// pack "big", of format 1, has its size set to 3. The storage also holds a draft of that pack.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { useWorkshop } from "./workshop.mjs";

const open = useWorkshop();
const read = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

async function assertWhole(shop, words) {
  await shop.grownTo(3);
  const { blackFlash, packs } = await shop.config();
  assert.deepEqual([blackFlash.chancePercent, packs.map(({ id }) => id).sort()], [9, ["big", "bounty", "classics"]]);
  assert.equal(await shop.notice("not running").count(), 0);
  await shop.tab("Mods");
  await shop.page.locator(".panels").getByRole("button", { name: /^big/ }).click();
  await shop.shows(words);
}

/** Runs in the page. */
async function store(text) {
  const { notes, database } = JSON.parse(text, (_, value) =>
    value?.utf8 ? new TextEncoder().encode(value.utf8) : value,
  );
  Object.assign(localStorage, notes);
  const request = indexedDB.open(database.name, database.version);
  request.onupgradeneeded = () => {
    for (const [name, { keyPath, rows }] of Object.entries(database.tables)) {
      const table = request.result.createObjectStore(name, { keyPath });
      for (const [key, value] of rows) table.put(value, keyPath ? undefined : key);
    }
  };
  await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
  request.result.close();
}

for (const release of ["rules-1", "rules-2"]) {
  test(`a share link of ${release} opens whole`, async () => {
    await assertWhole(await open({ path: `?paused${read(`link-${release}.txt`).trim()}` }), "// Mine");
  });
}

test("storage of version 1 opens whole", async () => {
  // The database is made before the page's own request, which waits for it.
  const prepare = `(${store})(${JSON.stringify(read("storage-1.json"))})`;
  await assertWhole(await open({ prepare }), /Mine.*half typed/);
});
