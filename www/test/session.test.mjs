// The controls around the fight, its history and its export.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { root } from "../../js/scripts/shell.mjs";
import { bodyOf, heard, hold, onScreen, order, read, run, start } from "./play.mjs";
import { openPlayground } from "./support.mjs";

const { page, errors, close } = await openPlayground({ width: 390 });
const folder = mkdtempSync(join(tmpdir(), "hitwire-playground-"));
after(() => rmSync(folder, { recursive: true }));
after(close);
afterEach(() => assert.deepEqual(errors.splice(0), []));

const named = (name) => page.locator("#masthead, #play").getByRole("button", { name, exact: true });
const hash = () => page.evaluate(() => playground.session.world.hash());
const seek = (frame) => page.evaluate((frame) => playground.session.seek(frame), frame);
const chance = () => page.evaluate(() => playground.session.world.config.blackFlash.chancePercent);

/** Exports the fight, checks that `hitwire run` reaches the live world's hash, and gives the steps. */
async function replayed() {
  const text = await page.evaluate(() => playground.session.exportScenario().then(JSON.stringify));
  const { steps } = JSON.parse(text);
  assert.deepEqual(steps.at(-1), { op: "hash", expect: await hash() });
  writeFileSync(join(folder, "fight.json"), text);
  execFileSync(process.execPath, [join(root, "dist/esm/cli.js"), "run", "fight.json"], {
    cwd: folder,
    stdio: ["ignore", "ignore", "inherit"],
  });
  return steps;
}

test("each scene's tab opens it with its hint and actions, within 390 px", async () => {
  for (const { title, hint, actions } of await read(page, "scenes")) {
    await named(title).tap();
    await page.keyboard.press("p");
    assert.equal(await named(title).getAttribute("aria-current"), "true");
    assert.equal(await page.locator("#hint").textContent(), hint);
    for (const { label } of actions) assert.ok(await named(label).isVisible(), label);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
});

test("a touch on a foe selects and strikes it, and a touch on the ground goes there", async () => {
  await start(page, "black-flash");
  await order(page, async () => page.touchscreen.tap(...(await onScreen(page, { x: 15, y: 8.4 }))));
  await run(page, 60);
  assert.equal(await read(page, "selected"), "dummy");
  assert.equal((await heard(page, "damaged")).length, 1);
  await named("Strike").tap();
  await run(page, 60);
  assert.equal((await heard(page, "damaged")).length, 2);
  await order(page, async () => page.touchscreen.tap(...(await onScreen(page, { x: 11, y: 11 }))));
  await run(page, 60);
  const { x, y } = await bodyOf(page, "hero");
  assert.ok(Math.hypot(x - 11, y - 11) < 0.7, `${x}, ${y}`);
});

test("the mouse, held on a foe, keeps striking", async () => {
  await start(page, "black-flash");
  await page.mouse.move(...(await onScreen(page, { x: 15, y: 8.4 })));
  await order(page, () => page.mouse.down());
  await run(page, 55);
  await page.mouse.up();
  assert.equal((await heard(page, "damaged")).length, 3);
});

test("keys select, step, mute, restart and play", async () => {
  await start(page, "black-flash");
  for (const key of ["c", ".", ".", "m"]) await page.keyboard.press(key);
  assert.deepEqual([await read(page, "selected"), await read(page, "frame")], ["dummy", 2]);
  assert.equal(await named("Mute").getAttribute("aria-pressed"), "true");
  await page.keyboard.press("r");
  assert.equal(await read(page, "selected"), "hero");
  await page.waitForFunction(() => playground.session.frame > 3);
  await page.keyboard.press("p");
  assert.ok(await named("Play").isVisible());
});

test("Space presses a button that has the focus, and does not strike", async () => {
  await start(page, "black-flash");
  await named("Step").press("Space");
  assert.equal(await read(page, "frame"), 1);
  assert.deepEqual(await heard(page, "damaged"), []);
});

test("speed scales the frames that real time brings", async () => {
  await start(page, "disguise");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("4");
  const frames = await page.evaluate(() => {
    const { session } = playground;
    session.paused = false;
    session.elapse(50.001);
    Object.assign(session, { paused: true, speed: 1 });
    return session.frame;
  });
  // Earlier play may have left most of a frame owing.
  assert.ok(frames === 12 || frames === 13, String(frames));
});

test("after the mouse has chosen a speed, the keys are the fight's again", async () => {
  await start(page, "black-flash");
  const speed = page.getByRole("combobox", { name: "Speed" });
  await speed.focus();
  await speed.dispatchEvent("pointerdown");
  await speed.selectOption("1");
  await hold(page, ["Space"], 1);
  assert.equal((await heard(page, "damaged")).length, 1);
});

test("one click gives the original chances, and another the scene's", async () => {
  await start(page, "arena");
  await named("Original chances").tap();
  const { blackFlash, digivolution } = await page.evaluate(() => playground.session.world.config);
  assert.deepEqual([blackFlash.chancePercent, blackFlash.damageMultiplier], [0.05, 100]);
  assert.deepEqual([digivolution.chancePercent, digivolution.transformationSeconds], [10, 10]);
  assert.equal(await named("Original chances").getAttribute("aria-pressed"), "true");
  await named("Original chances").tap();
  assert.equal(await chance(), 25);
});

test("a bad config is refused, and the fight is as it was", async () => {
  await start(page, "arena");
  await hold(page, ["Space"], 30);
  const before = await hash();
  const bad = { blackFlash: { chancePercent: 101 } };
  await assert.rejects(
    page.evaluate((config) => playground.session.configure(config), bad),
    /chancePercent/,
  );
  await assert.rejects(
    page.evaluate((config) => playground.session.load("boss", { config }), bad),
    /chancePercent/,
  );
  assert.equal(await hash(), before);
  await replayed();
});

test("the timeline returns to the very state of a frame, with its config, and forward again", async () => {
  await start(page, "arena");
  await hold(page, ["Space", "d"], 100);
  const early = [await hash(), await bodyOf(page, "hero"), await read(page, "hits")];
  await run(page, 20);
  await named("Original chances").tap();
  await page.keyboard.press("f");
  await hold(page, ["Space"], 130);
  const late = await hash();
  await page.getByRole("slider", { name: "Timeline" }).fill("100");
  assert.deepEqual([await hash(), await bodyOf(page, "hero"), await read(page, "hits")], early);
  assert.equal(await chance(), 25);
  await seek(250);
  assert.deepEqual([await hash(), await chance()], [late, 0.05]);
});

test("a seek lists each hit once", async () => {
  await start(page, "digivolution");
  await page.keyboard.press("e");
  await run(page, 20);
  await seek(10);
  assert.equal((await read(page, "hits")).length, 6);
});

test("an exported fight replays through the command line, after edits, a seek and a new future", async () => {
  await start(page, "arena");
  await hold(page, ["Space", "w"], 60);
  await page.keyboard.press("f");
  await hold(page, ["Space"], 200);
  await seek(150);
  await replayed();
  await page.evaluate(() => playground.session.configure('{"blackFlash": {"chancePercent": 100}}'));
  await hold(page, ["Space", "s"], 50);
  assert.equal(await read(page, "lastFrame"), 200);
  const steps = await replayed();
  assert.equal(steps[0].op, "spawn");
  assert.equal(steps.filter(({ op }) => op === "tick").length, 200);
  assert.equal(steps.filter(({ op }) => op === "configure").length, 1);
});

test("an export holds the fight as it was asked for, whatever is done to it meanwhile", async () => {
  await start(page, "arena");
  await hold(page, ["Space"], 130);
  const asked = await hash();
  const { steps } = await page.evaluate(() => {
    const { session } = playground;
    const scenario = session.exportScenario();
    session.act("wave");
    session.seek(70);
    session.step();
    session.load("boss");
    return scenario;
  });
  assert.deepEqual(steps.at(-1), { op: "hash", expect: asked });
});

test("the crowd keeps its last eight seconds, and exports them from a snapshot", async () => {
  await start(page, "crowd");
  await hold(page, ["Space"], 540);
  assert.equal(await read(page, "firstFrame"), 60);
  const steps = await replayed();
  assert.equal(steps[0].op, "restore");
  assert.equal(steps.filter(({ op }) => op === "tick").length, 480);
});
