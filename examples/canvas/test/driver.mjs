// Opens the game in Chromium from plain files, with frames that a test steps. It can see only what a player can.
import assert from "node:assert/strict";
import { join } from "node:path";
import { root } from "../../../js/scripts/shell.mjs";
import { watchAudio } from "../../../js/test/support/example-page.mjs";
import { part, rowOf, settled } from "../../../js/test/support/mods-page.mjs";

/** Runs in the page. Playwright takes its frames from a world of its own. */
function addStepper() {
  let [now, due] = [0, []];
  window.requestAnimationFrame = (callback) => due.push(callback);
  window.isWaiting = () => due.length > 0;
  window.step = (seconds, frameMs = 50) => {
    for (let frame = 0; frame < Math.round(seconds * 20); frame++) {
      now += frameMs;
      for (const callback of due.splice(0)) callback(now);
    }
  };
}

/** `chances` are percentages by mechanic, which it types into the mod manager. */
export async function openGame(t, browser, chances, options) {
  const page = await browser.newPage({ viewport: { width: 800, height: 500 }, locale: "en-US", ...options });
  const errors = [];
  page.on("pageerror", ({ stack }) => errors.push(stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.route("**", (route) => route.fulfill({ path: join(root, new URL(route.request().url()).pathname) }));
  await page.addInitScript(watchAudio);
  await page.addInitScript(addStepper);

  const step = (seconds) => page.evaluate((it) => window.step(it), seconds);
  async function visit() {
    await page.goto("https://game.test/examples/canvas/index.html");
    await page.waitForFunction(() => window.isWaiting(), null, { polling: 20 });
  }
  async function inMenu(work) {
    await page.getByRole("button", { name: "Mods", exact: true }).click();
    await part(page, "list").waitFor();
    await work();
    await page.getByRole("button", { name: "Close" }).click();
  }
  await visit();
  await inMenu(async () => {
    for (const name of ["Black Flash", "Digivolution"]) {
      const row = rowOf(page, name);
      await part(row, "open-settings").click();
      const box = part(part(row, "field").filter({ hasText: /chance/i }), "input").first();
      await box.fill(String(chances[name] ?? 0));
      await box.press("Enter");
      await settled(page);
    }
  });
  return {
    page,
    step,
    visit,
    inMenu,
    score: () => page.locator("#score").textContent(),
    async hold(key, seconds) {
      await page.keyboard.down(key);
      await step(seconds);
      await page.keyboard.up(key);
    },
  };
}
