// The page's buttons under a finger, at 390 px.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { read, start } from "./play.mjs";
import { openPlayground } from "./support.mjs";

const { page, errors, close } = await openPlayground({ width: 390 });
after(close);
afterEach(() => assert.deepEqual(errors.splice(0), []));

test("a tap on the centre of each button presses it once", async () => {
  await page.evaluate(() => {
    playground.session.speed = 0;
    window.clicks = [];
    addEventListener("click", ({ target }) => clicks.push(target.closest("button")), { capture: true });
  });
  const places = ["#actions", "#transport", "#transport", "#switches", "[role=tablist]", ".panels footer", "#scenes"];
  for (const place of places) {
    const buttons = await page.locator(`${place} button`).elementHandles();
    assert.ok(buttons.length > 0, place);
    for (const button of buttons) {
      await button.tap();
      const presses = await button.evaluate((button) => clicks.splice(0).filter((one) => one === button).length);
      assert.equal(presses, 1, await button.evaluate((button) => button.ariaLabel ?? button.textContent));
    }
  }
});

test("a scroll that starts on an action's button scrolls, and does not fire it", async () => {
  await start(page, "arena");
  await page.evaluate(() => scrollTo(0, 0));
  const { x, y } = await page.getByRole("button", { name: "Call a wave" }).boundingBox();
  const touch = await page.context().newCDPSession(page);
  for (let step = 0; step < 8; step++) {
    const touchPoints = [{ x: x + 20, y: y + 20 - 20 * step }];
    await touch.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForFunction(() => scrollY > 0);
  assert.match(await read(page, "status"), /^Wave 1 /);
});

test("the controls stay where they are when the hero falls", async () => {
  await start(page, "relics");
  const restart = page.getByRole("button", { name: "Restart", exact: true });
  const top = () => restart.evaluate((button) => button.getBoundingClientRect().top + scrollY);
  const before = await top();
  await page.evaluate(() => void playground.session.command({ op: "damage", target: "hero", amount: 9999 }));
  await page.locator(".stage-fallen").waitFor();
  assert.equal(await top(), before);
});
