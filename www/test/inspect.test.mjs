import assert from "node:assert/strict";
import { after, afterEach, beforeEach, test } from "node:test";
import { openPlayground } from "./support.mjs";

const { page, errors, close } = await openPlayground();
after(close);
beforeEach(() => page.evaluate(() => playground.session.load("arena")));
afterEach(() => assert.deepEqual(errors.splice(0), []));

const tab = (name) => page.locator(".panels").getByRole("tab", { name }).click();

test("a hit is explained, and a pack's markup stays text", async () => {
  await page.evaluate(() => {
    const rules = [{ id: "<b>x</b>", on: "damaged", do: [{ heal: 1 }] }];
    playground.session.configure({ packs: [{ format: 1, id: "mine", effects: { a: { attach: true, rules } } }] });
    for (let frame = 0; frame < 3000 && playground.session.hits.length === 0; frame++) playground.session.step();
  });
  await tab("Inspect");
  await page.getByRole("region", { name: "Hits, explained" }).locator("summary").first().click();
  await page.locator(".steps .fired", { hasText: "rule <b>x</b> on damaged" }).waitFor();
  assert.equal(await page.locator(".panels b").count(), 0);
  await page.getByLabel("Entity", { exact: true }).press("ArrowDown");
  assert.ok(await page.evaluate(() => playground.session.selected === playground.session.world.ids()[1]));
});

test("a hit still names a foe that has gone", async () => {
  await page.evaluate(() => playground.session.load("digivolution"));
  await page.evaluate(() => ["wound", "gather"].map((action) => playground.session.act(action)));
  await tab("Inspect");
  const newest = page
    .getByRole("region", { name: "Hits, explained" })
    .locator("summary", { hasText: "Nobody" })
    .first();
  assert.match(await newest.textContent(), /Nobody → Wolf/);
});
