import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchChromium } from "../../../js/scripts/browser.mjs";
import { root } from "../../../js/scripts/shell.mjs";
import { BRAND, findColors, hearBrand, installBrand, near } from "../../../js/test/support/example-page.mjs";
import { cardsOf, drop, zipOfFolder } from "../../../js/test/support/host-page.mjs";
import { part } from "../../../js/test/support/mods-page.mjs";
import { openGame } from "./driver.mjs";

const [SLIME, HERO, LIGHTNING] = [0x8fe36f, 0xffe9c4, 0xff1f3d];
/** The first slime comes from the right, and is then just within the hero's reach. */
const ARRIVAL_SECONDS = 3.8;

let browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser?.close());

/** How opaque the presenter's canvas is, from 0 to 255, this far to the right of the hero. */
const inkAt = (page, dx) =>
  page.locator(".hitwire-presenter canvas").evaluate((canvas, dx) => {
    const [x, y] = [canvas.width / 2 + dx * devicePixelRatio, canvas.height / 2];
    return canvas.getContext("2d").getImageData(x, y, 1, 1).data[3];
  }, dx);
const sources = (page) => page.evaluate(() => window.audio.started.splice(0).length);

/** Draws with the game's time stopped, for half a second of the audio clock. Only music starts anything then. */
async function notesWhileStill(page) {
  await sources(page);
  const until = (await page.evaluate(() => window.audio.seconds())) + 0.5;
  const hasPassed = (seconds) => {
    const isLate = window.audio.seconds() > seconds;
    window.step(0.05, 0);
    return isLate;
  };
  await page.waitForFunction(hasPassed, until, { polling: 50 });
  return sources(page);
}

test("at most 25 lines are about hitwire", (t) => {
  const lines = readFileSync(new URL("../index.html", import.meta.url), "utf8").split("\n");
  const from = (start, end) => {
    const first = lines.findIndex((line) => line.includes(start));
    assert.ok(first >= 0, start);
    return lines.slice(first, lines.findIndex((line, index) => index > first && end.test(line)) + 1);
  };
  // The whole set-up, the reading of a body's state, and any other line that names hitwire or one of its objects.
  const blocks = [...from("const digivolution", /^$/), ...from("function readState", /^$/)];
  const names = /hitwire|\b(createHost|host|entity)\b/;
  const counted = lines.filter((line) => line.trim() && !line.trim().startsWith("//") && names.test(line));
  const count = blocks.filter(Boolean).length + counted.filter((line) => !blocks.includes(line)).length;
  t.diagnostic(`${count} lines`);
  assert.ok(count <= 25, `${count} lines`);
  for (const line of lines) assert.ok(line.length <= 120, `too long to count as one line: ${line}`);
});

test("the hero beats slimes, falls to them, and starts again", async (t) => {
  const game = await openGame(t, browser, {});
  await game.step(ARRIVAL_SECONDS);
  await game.hold("Space", 1.2);
  assert.equal(await game.score(), "Foes beaten: 1");
  for (let seconds = 0; seconds < 20 && !(await game.score()).includes("fell"); seconds++) await game.step(1);
  assert.equal(await game.score(), "You fell! Foes beaten: 1");
  await game.step(2.6);
  assert.equal(await game.score(), "Foes beaten: 0");
  const [slime, hero] = await findColors(game.page, [SLIME, HERO]);
  assert.ok(slime.width < 45 && slime.x > hero.x + 200, "one new slime is on its way");
});

test("a held pointer walks and strikes, and the open menu pauses the game", async (t) => {
  const { page, step, score, inMenu } = await openGame(t, browser, {});
  await inMenu(() => step(10));
  await step(0.05);
  near((await findColors(page, [SLIME]))[0].x, 400 + 360, 6);
  await page.mouse.move(700, 250);
  await page.mouse.down();
  await step(1.1);
  await page.mouse.move(400, 400);
  await step(0.4);
  await page.mouse.move(400, 100);
  await step(1);
  assert.equal(await score(), "Foes beaten: 1");
});

test("a Black Flash has lightning on its target, a banner and sound", async (t) => {
  const { page, step, hold } = await openGame(t, browser, { "Black Flash": 100 });
  await step(ARRIVAL_SECONDS);

  assert.deepEqual([await inkAt(page, 94), await sources(page)], [0, 0]);
  await hold("Space", 0.05);
  assert.equal(await inkAt(page, 94), 255);
  assert.ok((await findColors(page, [LIGHTNING]))[0].width > 100);
  assert.equal(await page.locator(".hitwire-banner").count(), 1);
  // A plain hit has two.
  assert.ok((await sources(page)) > 2);
});

test("a Digivolution glows to a tune, which ends with it", async (t) => {
  const { page, step, hold } = await openGame(t, browser, { Digivolution: 100 });
  await step(ARRIVAL_SECONDS);
  await hold("Space", 0.4);
  await step(1);
  const beside = 69 + 20;
  assert.ok((await inkAt(page, beside)) > 40);
  assert.equal(await inkAt(page, -200), 0);
  assert.ok((await notesWhileStill(page)) > 0);
  await hold("ArrowLeft", 2.1);
  assert.equal(await notesWhileStill(page), 0);
});

test("a packed mod outlasts a reload, and its icon follows the camera at a pixel ratio of 2 and after a resize", {
  timeout: 60_000,
}, async (t) => {
  const { page, step, hold, visit, inMenu } = await openGame(t, browser, {}, { deviceScaleFactor: 2 });
  await inMenu(() => installBrand(page));
  await visit();
  await hold("ArrowRight", 1.05);
  await hold("Space", 0.05);
  await hearBrand(page);
  await step(0.8);
  // The icon is decoded in the background.
  while (!(await findColors(page, [BRAND.color]))[0]) await page.evaluate(() => window.step(0.05, 0));
  for (const [key, width, height] of [
    ["ArrowUp", 800, 500],
    ["ArrowRight", 390, 600],
  ]) {
    await page.setViewportSize({ width, height });
    await hold(key, 0.25);
    const [icon, slime, hero] = await findColors(page, [BRAND.color, SLIME, HERO]);
    near(hero.x, width / 2, 1);
    near(icon.x, slime.x, 1);
    near(icon.y, slime.y - 18 - 21, 1.5);
  }
});

test("a finger walks and strikes", async (t) => {
  const phone = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
  const { page, step, score } = await openGame(t, browser, {}, phone);
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 380, y: 350 });
  await step(2.4);
  await touch("touchEnd");
  assert.equal(await score(), "Foes beaten: 1");
});

test("the bog's zip brings an enemy, a patched wave, a weapon and an item, and outlasts a reload", async (t) => {
  const TOAD = 0xc8963c;
  const { page, step, hold, visit, score } = await openGame(t, browser, {});
  async function seesToad() {
    await step(4);
    // Its picture is decoded in the background.
    for (let tries = 0; tries < 5; tries++) {
      await page.evaluate(() => window.step(0.05, 0));
      if ((await findColors(page, [TOAD]))[0]) return true;
    }
    return false;
  }
  await drop(page, zipOfFolder(join(root, "examples/canvas/mods/bog")));
  assert.equal(
    await part(page, "warnings")
      .allTextContents()
      .then((all) => all.join("")),
    "",
  );
  await page.getByRole("button", { name: "Start a new run" }).click();
  assert.ok(await seesToad(), "the second foe of the first wave is a toad");
  await visit();
  assert.ok(await seesToad());
  await step(3.2);
  await page.getByRole("button", { name: "Mired" }).waitFor({ timeout: 2000 });

  await visit();
  await hold("ArrowLeft", 0.6);
  await hold("Space", 5);
  assert.equal(await page.locator("#help").textContent(), "Staff · Bubble wand");

  for (let seconds = 0; seconds < 20 && !(await part(page, "card").count()); seconds++) await hold("Space", 1);
  assert.equal(await score(), "Foes beaten: 4");
  await (await cardsOf(page)).filter({ hasText: "Pet leech" }).click();
  await page.getByRole("button", { name: "Pet leech" }).hover();
  assert.match(await part(page, "tip").textContent(), /Each kill heals you by 6/);
  // A hero at full health would gain nothing.
  await step(5);
  for (let turn = 0; turn < 40 && !(await page.locator(".hitwire-heal").count()); turn++) await hold("Space", 0.1);
  assert.equal(await page.locator(".hitwire-heal").first().textContent(), "+6");
});
