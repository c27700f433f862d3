// What the presenter draws and plays over Phaser, at a pixel ratio of 2. Places are read from screenshots.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { BRAND, findColors, hearBrand, installBrand, near } from "../../../js/test/support/example-page.mjs";
import { EVOLVE, FLASH, openGame } from "./driver.mjs";

const [SLIME, TUNIC, GUST, LIGHTNING] = [0x4fb070, 0x4f8fe8, 0xbfefff, 0xff1f3d];

let game;
let page;
before(async () => {
  game = await openGame({ viewport: { width: 1000, height: 520 }, deviceScaleFactor: 2 });
  page = game.page;
  await game.visit();
});
afterEach(() => assert.deepEqual(game.errors.splice(0), []));
after(() => game?.close());

/** How opaque the presenter's canvas is, from 0 to 255, this far from an actor in the game's pixels. */
const inkAt = (id, dx, dy) =>
  page.evaluate(
    ([id, dx, dy]) => {
      const { x, y } = window.host.bodyOf(id);
      const { worldView } = window.arena.cameras.main;
      const canvas = document.querySelector(".hitwire-presenter canvas");
      const scale = canvas.width / worldView.width;
      const [left, top] = [(x + dx - worldView.x) * scale, (y + dy - worldView.y) * scale];
      return canvas.getContext("2d").getImageData(left, top, 1, 1).data[3];
    },
    [id, dx, dy],
  );

test("a Black Flash has lightning on its target, a splat, a banner and sound", async () => {
  await game.play(FLASH, ["beetle", 380, 208]);
  await game.render();
  await page.evaluate(() => window.audio.started.splice(0));
  await game.press("Space");
  await game.render();
  assert.equal(await inkAt(1, 0, 0), 255);
  assert.ok((await findColors(page, [LIGHTNING]))[0].width > 100);
  assert.equal(await page.locator(".hitwire-splat[data-style=blackFlash]").count(), 1);
  assert.match(await page.locator(".hitwire-banner").textContent(), /BLACK FLASH/);
  const flashSources = await page.evaluate(() => window.audio.started.splice(0).length);
  await game.step(60);
  assert.equal(await inkAt(1, 0, 0), 0);

  await game.play({}, ["beetle", 380, 208]);
  await page.evaluate(() => window.audio.started.splice(0));
  await game.press("Space");
  const plainSources = await page.evaluate(() => window.audio.started.length);
  assert.ok(plainSources > 0 && flashSources > plainSources, `${flashSources} against ${plainSources}`);
});

test("the game's own painter draws a Gust around the hero, at the camera's zoom", async () => {
  await game.play({}, ["mimic", 600, 40]);
  await game.render();
  await game.press("1");
  await game.step(28);
  await game.render();
  const [ring, tunic] = await findColors(page, [GUST, TUNIC]);
  const scale = (1.5 * (await page.locator("#game > canvas").boundingBox()).width) / 800;
  near(ring.width, 2 * 90 * scale, 4);
  near(ring.x, tunic.x, 4 * scale);
  near(ring.y, tunic.y, 8 * scale);
});

test("a packed mod installs; its sound plays, and its icon keeps its place under a moving camera and a resize", {
  timeout: 60_000,
}, async () => {
  await game.play({}, ["slime", 380, 208]);
  await page.getByRole("button", { name: "Mods", exact: true }).click();
  await page.locator("[part~=list]").waitFor();
  await installBrand(page);
  await page.getByRole("button", { name: "Close" }).click();
  await game.press("Space");
  await hearBrand(page);
  // Until the damage number has gone.
  await game.step(50);
  await game.render();
  // The icon is decoded in the background.
  while (!(await findColors(page, [BRAND.color]))[0]) await page.evaluate(() => window.host.presenter.draw(0));
  const scrollX = () => page.evaluate(() => window.arena.cameras.main.worldView.x);

  for (const [width, height, heroX] of [
    [1000, 520, 200],
    [420, 700, 460],
    [1300, 680, 220],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate((x) => window.arena.hero.body.reset(x, 208), heroX);
    const before = await scrollX();
    await game.render();
    assert.ok(Math.abs((await scrollX()) - before) > 8, "the camera moves in this frame");
    const [icon, slime] = await findColors(page, [BRAND.color, SLIME]);
    near(icon.x, slime.x, 2);
    // The sprite is square, and the icon's centre is 21 pixels above it.
    near(icon.y, slime.bottom - slime.width - 21, 3);
    const overlay = await page.locator(".hitwire-presenter canvas").evaluate((it) => it.width / it.clientWidth);
    assert.equal(overlay, 2);
  }
});

test("a Digivolution glows to one theme, which obeys Phaser's mute", async () => {
  await game.installTheme();
  await game.play(EVOLVE, ["slime", 372, 190], ["slime", 372, 226]);
  await game.press("Space");
  await game.hearTheme();
  await game.step(60);
  await game.render();
  assert.ok((await inkAt(1, 16, 0)) > 40 && (await inkAt(2, 16, 0)) > 40);
  assert.equal(await inkAt(1, 100, 0), 0);
  assert.equal((await game.state()).musicOffsets.length, 1);
  for (const mute of [true, false]) {
    await page.evaluate((it) => void window.game.sound.setMute(it), mute);
    await page.waitForFunction((it) => window.audio.isAudible() !== it, mute);
  }
});

for (const ending of ["stop", "remove"]) {
  test(`nothing is drawn or played after the scene's ${ending}()`, async () => {
    await game.play({ ...FLASH, ...EVOLVE }, ["slime", 380, 208]);
    await game.press("Space");
    await game.hearTheme();
    await game.render();
    await page.waitForFunction(() => window.audio.isAudible());
    assert.ok((await findColors(page, [LIGHTNING]))[0]);

    await page.evaluate((method) => void window.arena.scene[method](), ending);
    await game.step(1);
    await page.evaluate(() => window.audio.started.splice(0));
    await game.press("Space");
    await game.step(30);
    await game.render();
    await page.waitForFunction(() => !window.audio.isAudible());
    assert.deepEqual(await page.evaluate(() => [window.audio.started, window.audio.loops.size]), [[], 0]);
    assert.deepEqual(await findColors(page, [LIGHTNING]), [null]);
  });
}
