import assert from "node:assert/strict";
import { after, afterEach, beforeEach, test } from "node:test";
import { simulate as simulateHere } from "hitwire/harness";
import { openPlayground } from "./support.mjs";

const { page, errors, close } = await openPlayground();
after(close);
beforeEach(() => page.evaluate(() => playground.session.load("arena")));
afterEach(() => assert.deepEqual(errors.splice(0), []));

const tab = (name) => page.locator(".panels").getByRole("tab", { name }).click();
const press = (name) => page.locator(".panels").getByRole("button", { name, exact: true }).click();
const said = (text) => page.locator(".panels .notice:visible", { hasText: text }).waitFor();
const estimates = () => page.locator(".estimate").allTextContents();
const labels = () => page.locator(".plot").first().locator(".value:not(.estimate)").allTextContents();
const measure = () => page.getByLabel("Measure").inputValue();

/** Waits for the plots or a refusal, and gives the refusal's words. */
async function simulate() {
  await press("Simulate");
  await page.getByRole("progressbar", { name: "Simulation" }).waitFor({ state: "hidden" });
  return (await page.locator('.panels .notice[data-tone="bad"]:visible').allTextContents()).join();
}

async function sweep(scene, path, values, runs) {
  await page.evaluate((id) => playground.session.load(id), scene);
  await tab("Balance");
  await page.getByLabel("Sweep").selectOption(path);
  if (values !== null) await page.getByLabel("Values").fill(values);
  await page.getByLabel("Runs").fill(String(runs));
  return simulate();
}

test("the simulator sweeps the present config, and can be cancelled", async () => {
  await page.evaluate(() => playground.session.configure({ blackFlash: {} }));
  await tab("Balance");
  await page.getByLabel("Sweep").selectOption("blackFlash.chancePercent");
  await page.getByLabel("Values").fill("0, 100");
  await page.getByLabel("Runs").fill("1000000");
  await press("Simulate");
  await page.getByText(/^[1-9][\d,]* of 2,000,000 runs$/).waitFor();
  await press("Cancel");
  await said("Cancelled");
  await page.getByLabel("Runs").fill("20");
  await simulate();
  assert.deepEqual(await estimates(), ["100 (83.89 to 100)"]);
  await page.getByLabel("Measure").selectOption("Time to kill the foe");
  // 30 plain hits at two a second, or one flash.
  assert.deepEqual(await estimates(), ["15 (15 to 15)", "0.5 (0.5 to 0.5)"]);
});

test("a sweep of Digivolution at 5%, 10%, 20% opens on the share that evolved, and old plots are marked", async () => {
  assert.equal(await sweep("digivolution", "digivolution.chancePercent", "5%, 10%, 20%", 300), "");
  assert.equal(await measure(), "How often the foe evolves");
  assert.deepEqual(await labels(), ["5%", "10%", "20%"]);
  for (const [index, text] of (await estimates()).entries()) {
    const [, low, high] = text.match(/[\d.]+/g).map(Number);
    assert.ok(low <= [5, 10, 20][index] && [5, 10, 20][index] <= high, text);
  }
  const mark = page.getByText("These plots are of earlier settings");
  assert.equal(await mark.count(), 0);
  await page.getByLabel("Runs").fill("301");
  await mark.waitFor();
  await page.getByLabel("Runs").fill("300");
  assert.equal(await mark.count(), 0);
  await page.evaluate(() => playground.session.configure({ digivolution: { healthMultiplier: 3 } }));
  await mark.waitFor();
});

test("values are read as people write them, or refused by name", async () => {
  for (const [path, typed, read] of [
    ["blackFlash.chancePercent", "0,5; 1,5 %", ["0.5%", "1.5%"]],
    ["blackFlash.chancePercent", "5,10,20", ["5%", "10%", "20%"]],
    ["blackFlash.chancePercent", "5%,10%", ["5%", "10%"]],
    ["packParams.classics.steal", "7% 0,5 0.5,", ["0.07", "0.5"]],
  ]) {
    assert.equal(await sweep("arena", path, typed, 1), "");
    assert.deepEqual(await labels(), read);
  }
  for (const [typed, message] of [
    ["5, ten", /Values has "ten"/],
    ["5,10", /Values has "5,10"/],
    ["500, 1,000", /Values has "1,000"/],
    ["%", /Values has "%"/],
    [" ", /Values has 0 numbers/],
    ["150%", /chancePercent.* is 150/],
  ])
    assert.match(await sweep("arena", "blackFlash.chancePercent", typed, 1), message);
});

test("in Shape changers, the suggested values show how many orders are obeyed", async () => {
  assert.equal(await sweep("shape-changer", "shapeChanger.controlledActions", null, 2), "");
  assert.equal(await measure(), "Orders that the hero obeys");
  assert.deepEqual(await labels(), ["3", "5", "8", "10"]);
  assert.deepEqual(await estimates(), ["3 (3 to 3)", "5 (5 to 5)", "8 (8 to 8)", "10 (10 to 10)"]);
});

test("every scene's duel runs, and the core accepts every value that is suggested", async () => {
  for (const scene of await page.evaluate(() => playground.session.scenes.map(({ id }) => id))) {
    assert.equal(await sweep(scene, "none", null, 1), "", scene);
    const config = await page.evaluate(() => playground.session.world.config);
    const suggestions = await page.getByLabel("Sweep").evaluate((select) =>
      [...select.options].slice(0, -1).map(({ value }) => {
        select.value = value;
        select.dispatchEvent(new Event("change"));
        return [value, select.form.querySelector('[type="text"]').value];
      }),
    );
    for (const [path, text] of suggestions) {
      const values = text.split(", ").map(Number.parseFloat);
      assert.ok(values.length > 1, path);
      await assert.doesNotReject(simulateHere({ config, steps: [] }, { runs: 1, sweep: { [path]: values } }), path);
    }
  }
});
