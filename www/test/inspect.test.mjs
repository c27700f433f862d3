import assert from "node:assert/strict";
import { after, afterEach, beforeEach, test } from "node:test";
import { hold, run, start } from "./play.mjs";
import { openPlayground } from "./support.mjs";

const { page, errors, close } = await openPlayground();
after(close);
beforeEach(() => page.evaluate(() => playground.session.load("arena")));
afterEach(() => assert.deepEqual(errors.splice(0), []));

const tab = (name) => page.locator(".panels").getByRole("tab", { name }).click();

test("a hit is explained, and a pack's markup stays text", async () => {
  await page.evaluate(() => {
    const rules = [{ id: "<b>x</b>", on: "damaged", do: [{ heal: 1 }] }];
    playground.session.configure({ packs: [{ format: 2, id: "mine", effects: { a: { attach: true, rules } } }] });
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
  await page.getByLabel("Show everyone's hits").check();
  const newest = page
    .getByRole("region", { name: "Hits, explained" })
    .locator("summary", { hasText: "Nobody" })
    .first();
  assert.match(await newest.textContent(), /Nobody → Wolf 7/);
  await page.getByLabel("Show everyone's hits").uncheck();
});

test("a poisoned foe's hits are listed, the poison's too, and nobody else's", async () => {
  const [classics] = await page.evaluate(() =>
    playground.session.scene.config.packs.filter(({ id }) => id === "classics"),
  );
  classics.effects.venom.attach = "self.has('player')";
  await start(page, "arena", { blackFlash: undefined, digivolution: undefined, packs: [classics] });
  await run(page, 50);
  await hold(page, ["Space"], 1);
  await run(page, 130);
  await tab("Inspect");
  const rows = page.getByRole("region", { name: "Hits, explained" }).locator("summary");
  await rows.filter({ hasText: "Slime 5 → Hero" }).first().waitFor();
  await page.getByLabel("Entity", { exact: true }).selectOption({ label: "Slime 4 (slime-4)" });
  const lines = (await rows.allTextContents()).map((line) => line.replace(/^[\d.]+ s /, "").trim());
  assert.deepEqual(
    lines.filter((line) => !line.startsWith("Slime 4 → Hero")),
    ["Hero → Slime 4 2 Poison", "Hero → Slime 4 2 Poison", "Hero → Slime 4 20"],
  );
  await rows.filter({ hasText: "Poison" }).first().click();
  await page.locator("dd", { hasText: "2 health, leaving 26" }).waitFor();
});
