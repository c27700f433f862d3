import assert from "node:assert/strict";
import { after, afterEach, beforeEach, test } from "node:test";
import { openPlayground } from "./support.mjs";

const { page, errors, close } = await openPlayground();
after(close);
beforeEach(() => page.evaluate(() => playground.session.load("arena")));
afterEach(() => assert.deepEqual(errors.splice(0), []));

const tab = (name) => page.locator(".panels").getByRole("tab", { name }).click();
const press = (name) => page.locator(".panels").getByRole("button", { name, exact: true }).click();
const said = (text) => page.locator(".panels .notice:visible", { hasText: text }).waitFor();

test("the simulator sweeps the present config, and can be cancelled", async () => {
  await page.evaluate(() => playground.session.configure({ blackFlash: {} }));
  await tab("Balance");
  await page.getByLabel("Sweep").selectOption("blackFlash.chancePercent");
  await page.getByLabel("Values").fill("0, 100");
  await page.getByLabel("Runs").fill("1000000");
  await press("Simulate");
  await press("Cancel");
  await said("Cancelled");
  await page.getByLabel("Runs").fill("20");
  await press("Simulate");
  await page.locator(".estimate").first().waitFor();
  // 30 plain hits at two a second, or one flash.
  assert.deepEqual(await page.locator(".estimate").allTextContents(), ["15 (15 to 15)", "0.5 (0.5 to 0.5)"]);
});
