// Keys in any layout, fingers, the focus and the timeline.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { bodyOf, heard, hold, onScreen, order, read, run, start, stateOf } from "./play.mjs";
import { openPlayground } from "./support.mjs";

const { page, errors, close } = await openPlayground({ hasTouch: true });
const devtools = await page.context().newCDPSession(page);
after(close);
afterEach(() => assert.deepEqual(errors.splice(0), []));

const named = (name) => page.locator("#masthead, #play").getByRole("button", { name, exact: true });
const signs = () => page.locator("#signs p:visible").allTextContents();
const hash = () => page.evaluate(() => playground.session.world.hash());
const blows = async () => (await heard(page, "damaged")).filter(({ source }) => source === "hero").length;
const slider = page.getByRole("slider", { name: "Timeline" });

/** Presses the key at a place, on a keyboard that types `key` there. */
async function type(code, key) {
  for (const type of ["keyDown", "keyUp"]) await devtools.send("Input.dispatchKeyEvent", { type, code, key });
}

test("Step after scrubbing back shows the recorded frames, and runs a new one only at the end", async () => {
  await start(page, "arena");
  await hold(page, ["d"], 40);
  const recorded = await hash();
  await slider.fill("38");
  assert.deepEqual(await signs(), ["Playing or editing drops the next 0.03 s."]);
  await named("Step").click();
  assert.deepEqual([await read(page, "frame"), await read(page, "lastFrame")], [39, 40]);
  await page.keyboard.press(".");
  assert.equal(await hash(), recorded);
  await page.keyboard.press(".");
  assert.deepEqual([await read(page, "lastFrame"), await signs()], [41, []]);
});

test("a setting, an action or Play from a past frame shows what it dropped, until the fight has moved on", async () => {
  const playOn = () => {
    playground.session.paused = false;
    playground.session.elapse(17);
    playground.session.paused = true;
  };
  for (const change of [
    () => page.evaluate(() => playground.session.configure({})),
    () => named("Dash").click(),
    () => page.evaluate(playOn),
  ]) {
    await start(page, "digivolution");
    await run(page, 60);
    await slider.fill("30");
    await change();
    assert.deepEqual(await signs(), ["Dropped the 0.50 s after 0.50 s."]);
    const [track, hatching] = [await slider.boundingBox(), await page.locator(".dropped").boundingBox()];
    assert.ok(Math.abs(hatching.width / track.width - 0.48) < 0.05, `${hatching.width} of ${track.width} px`);
  }
  await run(page, 250);
  assert.deepEqual([await signs(), await page.locator(".dropped").isVisible()], [[], false]);
});

test("after a click on a panel's tab, Space strikes", async () => {
  await start(page, "black-flash");
  await page.getByRole("tab", { name: "Settings" }).click();
  await hold(page, ["Space"], 1);
  assert.deepEqual([await blows(), await signs()], [1, []]);
});

test("while a field, or a control reached by keyboard, has the keys, the stage says so", async () => {
  const reach = {
    field: () => page.locator("#panels").getByLabel("Chance percent").locator("visible=true").first().click(),
    async tab() {
      await page.getByRole("tab", { name: "Settings" }).click();
      await page.keyboard.press("Shift+Tab");
      await page.keyboard.press("Tab");
    },
  };
  for (const [name, focus] of Object.entries(reach)) {
    await start(page, "black-flash");
    await focus();
    await page.keyboard.press("c");
    assert.equal(await read(page, "selected"), "hero", name);
    assert.match((await signs()).join(), /^Keys go to the focused control/, name);
    await page.locator("#stage").click({ position: { x: 300, y: 20 } });
    assert.deepEqual(await signs(), [], name);
  }
});

test("after Enter on a scene's tab, Space strikes and does not restart it", async () => {
  await start(page, "arena");
  await named("Black Flash").press("Enter");
  await page.waitForFunction(() => playground.session.scene.id === "black-flash");
  await page.evaluate(() => {
    playground.session.paused = true;
    window.chosen = playground.session.world;
  });
  await hold(page, ["Space"], 1);
  assert.notEqual((await bodyOf(page, "hero")).swingMs, null);
  assert.ok(await page.evaluate(() => playground.session.world === chosen));
});

test("a press on a paused fight selects, and gives no order", async () => {
  await start(page, "black-flash");
  const before = await bodyOf(page, "hero");
  for (const place of [
    { x: 11, y: 11 },
    { x: 15, y: 8.4 },
  ]) {
    await page.mouse.click(...(await onScreen(page, place)));
    await run(page, 20);
  }
  const { x, y } = await bodyOf(page, "hero");
  assert.deepEqual([await read(page, "selected"), await blows(), x, y], ["dummy", 0, before.x, before.y]);
});

test("Russian, AZERTY and Dvorak keyboards have a key for each action, and the page shows it", async () => {
  const leap = { name: "Leap", attach: "self.has('player')", use: { cooldown: 1 } };
  const codes = ["KeyQ", "KeyE", "Digit1", "KeyC", "Period", "KeyM"];
  for (const [keys, legend] of [
    ["йу1сюь", "Q"],
    ["ae&c:,", "A"],
    ["'.1jvm", "'"],
  ]) {
    await start(page, "digivolution", { packs: [{ format: 2, id: "mine", effects: { leap } }] });
    const wasMuted = await named("Mute").getAttribute("aria-pressed");
    for (const [index, code] of codes.entries()) await type(code, keys[index]);
    const done = {
      stamina: (await stateOf(page, "hero")).stamina,
      wounded: (await heard(page, "damaged")).length,
      used: (await heard(page, "used")).length,
      isSelected: (await read(page, "selected")) !== "hero",
      frame: await read(page, "frame"),
      isToggled: (await named("Mute").getAttribute("aria-pressed")) !== wasMuted,
      legend: await named("Dash").locator("kbd").textContent(),
    };
    assert.deepEqual(done, { stamina: 75, wounded: 6, used: 1, isSelected: true, frame: 1, isToggled: true, legend });
  }
});

test("mute lasts through a reload, and so does sound", async () => {
  for (let turn = 0; turn < 2; turn++) {
    await named("Mute").click();
    const muted = await page.evaluate(() => playground.stage.muted);
    await page.reload();
    await page.waitForFunction(() => window.playground);
    assert.equal(await page.evaluate(() => playground.stage.muted), muted);
    assert.equal(await named("Mute").getAttribute("aria-pressed"), String(muted));
  }
});

test("a second finger works the buttons while the first steers, and a lone tap acts once", async () => {
  await page.setViewportSize({ width: 390, height: 844 });
  await start(page, "digivolution");
  const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [x, y] = await onScreen(page, { x: 14, y: 13 });
  const thumb = { id: 0, x, y };
  await order(page, () => touch("touchStart", thumb));
  for (const name of ["Dash", "Step"]) {
    const box = await named(name).boundingBox();
    const finger = { id: 1, x: box.x + 9, y: box.y + 9 };
    await touch("touchStart", thumb, finger);
    await touch("touchEnd", finger);
  }
  assert.deepEqual([(await stateOf(page, "hero")).stamina, await read(page, "frame")], [75, 1]);
  assert.ok((await bodyOf(page, "hero")).vy > 0, "it is still steered");
  await touch("touchEnd");
  await named("Step").tap();
  assert.equal(await read(page, "frame"), 2);
});

test("on a phone, upright or on its side, the stage and all its controls are on the first screen", async () => {
  const scenes = await page.evaluate(() => playground.session.scenes.map(({ id }) => id));
  for (const [width, height] of [
    [390, 844],
    [844, 390],
    [667, 340],
  ]) {
    await page.setViewportSize({ width, height });
    for (const scene of scenes) {
      await start(page, scene);
      const lost = await page.evaluate(() => {
        scrollTo(0, 0);
        const isInSight = (node) => {
          const { left, right, top, bottom } = node.getBoundingClientRect();
          const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
          return right <= innerWidth && bottom <= innerHeight && node.contains(middle);
        };
        const parts = document.querySelectorAll("#stage, #play :is(button, select, input), #switches button");
        return [...parts].filter((node) => !isInSight(node)).map((node) => node.ariaLabel ?? node.textContent);
      });
      assert.deepEqual(lost, [], `${scene} at ${width} by ${height}`);
    }
  }
});
