// From a new mod to its zip.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { createWorldSync } from "hitwire";
import { runScenario } from "hitwire/harness";
import { readMods } from "hitwire/mods";
import { watchAudio, wavOf } from "../../js/test/support/example-page.mjs";
import { PNG, zipOf } from "../../js/test/support/mod-files.mjs";
import { run } from "./play.mjs";
import { growing, packOf, useWorkshop } from "./workshop.mjs";

const open = useWorkshop();
const CLI = fileURLToPath(new URL("../../dist/esm/cli.js", import.meta.url));
const SOUND_SECONDS = 0.25;

async function check(t, { name, bytes }) {
  const folder = await mkdtemp(join(tmpdir(), "hitwire-workshop-"));
  t.after(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, name), bytes);
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, "check", name], {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout + stderr);
  assert.doesNotMatch(stdout + stderr, /warning:/);
}

async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    assert.ok(presses < 80, `Tab does not reach ${target}`);
    await page.keyboard.press("Tab");
  }
}

for (const [way, width] of [
  ["by keyboard", 1400],
  ["by touch at 390 px", 390],
]) {
  test(`a new mod gets an icon, a sound and a translation, works, and becomes a zip, ${way}`, async (t) => {
    const shop = await open({ width, prepare: watchAudio, hasStage: true });
    const { page } = shop;
    async function use(name) {
      if (width < 600) return shop.button(name).tap();
      await tabTo(page, shop.button(name));
      await page.keyboard.press("Enter");
    }
    await page.getByRole("tab", { name: "Settings" }).press("ArrowRight");
    await use("New mod");
    await use("Item");
    await shop.shows("My item");
    const { id } = (await shop.config()).packs.find(({ name }) => name === "My item");
    await shop.choose(() => use("+ Icon"), "Flame.PNG", PNG);
    await shop.said("Added icon.png");
    await shop.choose(() => use("+ Sound"), "hiss.wav", wavOf(SOUND_SECONDS));
    await shop.said("The effect alight plays it");
    await use("+ Translation");
    await page.keyboard.type("de\n");
    await shop.shows('"{self.name} is alight!": ""');
    await shop.write('{"{self.name} is alight!": "{self.name} brennt!"}');
    await page.waitForFunction(() =>
      /brennt/.test(playground.session.mods.current.translate("{self.name} is alight!")),
    );

    await shop.reload();
    await shop.button("locales/de.json").waitFor();
    const foe = await page.evaluate(() => {
      const { session } = playground;
      session.selected = session.world.ids().find((id) => id.startsWith("goblin"));
      return session.selected;
    });
    await page.getByLabel("Effect", { exact: true }).selectOption({ label: "Alight" });
    await use(/^Give to Goblin/);
    await page
      .locator(".hitwire-banner", { hasText: /Goblin.* brennt!/ })
      .locator("canvas")
      .waitFor();
    // Sound starts with the page's first gesture, and so may miss that one.
    await use("Take away");
    await page.evaluate(() => Object.assign(playground.session, { paused: false }) && null);
    await use(/^Give to Goblin/);
    await page.waitForFunction(
      (seconds) => audio.started.some((one) => Math.abs(one - seconds) < 0.001),
      SOUND_SECONDS,
    );
    await page.evaluate(() => Object.assign(playground.session, { paused: true }) && null);
    await run(page, 61);
    const { health, maxHealth } = await page.evaluate((id) => playground.session.world.get(id), foe);
    assert.ok(health < maxHealth);

    const zip = await shop.saved(() => use("Download zip"));
    assert.equal(zip.name, `${id}-1.0.0.zip`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    await check(t, zip);
    const [mod] = await readMods(new Uint8Array(zip.bytes));
    assert.deepEqual(Object.keys(mod.files), ["icon.png", "locales/de.json", "pack.json", "sounds/hiss.wav"]);
    assert.deepEqual([mod.icon, mod.warnings], [`mod:${id}/icon.png`, []]);

    const other = await open();
    await other.load(zip.name, zip.bytes);
    await other.button("sounds/hiss.wav").waitFor();
    assert.deepEqual(await other.saved(() => other.press("Download zip")), zip);
  });
}

test("a given effect is a part of the timeline and of the export", async () => {
  const shop = await open();
  await shop.make(packOf("big", growing(2, false)));
  await run(shop.page, 5);
  await shop.press("Give to Hero");
  await run(shop.page, 5);
  for (const [frame, scale] of [
    [2, 1],
    [8, 2],
  ]) {
    await shop.page.evaluate((frame) => playground.session.seek(frame), frame);
    await shop.grownTo(scale);
  }
  const exported = await shop.savedText("Export fight");
  assert.match(exported, /"apply".{0,40}"big:e"/);
  assert.equal(runScenario(exported).passed, true);
});

test("a file that is no icon, sound or language is refused, and a draft gets what is added", async () => {
  const shop = await open();
  await shop.make(packOf("mine"));
  await shop.choose(() => shop.press("+ Icon"), "a.png", "<svg/>");
  await shop.said("icon.png: The file is no PNG, WebP or JPEG");
  await shop.choose(() => shop.press("+ Sound"), "a.txt", "x");
  await shop.said("a.txt is no sound");
  await shop.press("+ Translation");
  await shop.page.keyboard.type("../German\n");
  await shop.said("must be a tag such as de");
  assert.deepEqual(await shop.page.getByRole("group", { name: "Files" }).getByRole("button").allTextContents(), [
    "pack.json",
  ]);

  await shop.write(packOf("mine", { secnds: 1 }));
  await shop.said("Not applied");
  await shop.choose(() => shop.press("+ Icon"), "a.png", PNG);
  await shop.shows(/icon\.png.*secnds/);
  await shop.saved(() => shop.press("Download zip"));
  await shop.said("without your draft");
  await shop.press("icon.png");
  await shop.press("Remove file");
  await shop.button("icon.png").waitFor({ state: "detached" });
  await shop.press("Undo");
  await shop.button("icon.png").waitFor();
});

test("a zip that replaces a mod says so, and can be undone; a damaged one changes nothing", async () => {
  const shop = await open();
  await shop.make(packOf("big", growing(2)));
  await shop.choose(() => shop.press("Open…"), "big.zip", zipOf({ "big/pack.json": packOf("big", growing(3)) }));
  await shop.said("It replaced your own: big");
  await shop.grownTo(3);
  await shop.choose(() => shop.press("Open…"), "bad.zip", "PK");
  await shop.said("bad.zip was not loaded");
  await shop.press("Undo");
  await shop.grownTo(2);
  await shop.press("Redo");
  await shop.grownTo(3);
});

test("an id that is typed through another mod's leaves that mod alone", async () => {
  const shop = await open();
  await shop.make(packOf("poison", growing(2)));
  await shop.scene("Boss");
  await shop.press("combo");
  await shop.write("{ a draft");
  await shop.scene("Arena");
  await shop.make(packOf("other"));
  for (const taken of ["poison", "classics", "combo"]) {
    await shop.write(packOf(taken));
    await shop.said(`Another mod has the id "${taken}"`);
  }
  await shop.write(packOf("poison2"));
  await shop.button("poison2").waitFor();
  await shop.reload();
  assert.deepEqual((await shop.config()).packs.map(({ id }) => id).sort(), ["bounty", "classics", "poison", "poison2"]);
  await shop.grownTo(2);
});

test("an edit that misses those in the fight offers a restart", async () => {
  const shop = await open();
  const pack = (effect, big = 0) => packOf("big", effect, { params: { big } });
  await shop.make(pack(growing(2, false)));
  await shop.write(pack(growing(2, "p.big > 0 && self.has('player')")));
  await shop.tab("Settings");
  await shop.set("packParams.big.big", "1");
  await shop.grownTo(2);
  assert.equal(await shop.notice("Your edit").count(), 0, "attach is asked again at once");
  await shop.tab("Mods");
  await shop.write(pack({ ...growing(2, "p.big > 0 && self.has('player')"), seconds: 5 }));
  await shop.said("Your edit to seconds of big:e");
  await shop.press("Restart the fight");
  assert.equal(await shop.notice("Your edit").count(), 0);
});

test("a mod can be renamed as it runs, and an edit of a param outranks its setting", async () => {
  const shop = await open();
  const pack = (id, size) => packOf(id, growing("p.size"), { params: { size: { default: size, min: 1, max: 5 } } });
  await shop.make(pack("aaa", 2));
  await shop.tab("Settings");
  await shop.set("packParams.aaa.size", "3");
  await shop.grownTo(3);
  await shop.tab("Mods");
  await shop.write(pack("<b>x</b>", 2));
  await shop.button("<b>x</b>").waitFor();
  await shop.grownTo(3);
  assert.equal(await shop.page.locator(".panels b").count(), 0);
  await shop.write(pack("aaa", 4));
  await shop.grownTo(4);
  await shop.press("Remove mod");
  await shop.grownTo(1);
});

test("every example loads, and a scene's pack can be edited and restored", async () => {
  const shop = await open();
  await shop.tab("Mods");
  await shop.shows("blackFlash");
  const shelf = shop.page.getByLabel("Example", { exact: true });
  const offered = await shelf.locator("option").evaluateAll((all) => all.flatMap(({ value }) => value || []));
  assert.ok(offered.length > 10);
  for (const id of offered) {
    await shelf.selectOption(id);
    await shop.press("Add the example");
    await shop.running(id);
  }
  const before = await shop.config();
  await shop.press("bounty");
  await shop.write(packOf("bounty"));
  await shop.press("Restore the scene's");
  await shop.said("as the scene has it");
  assert.deepEqual(await shop.config(), before);
});

test("Tab accepts a completion, and otherwise leaves the editor", async () => {
  const shop = await open();
  const { page } = shop;
  await shop.make(packOf("mine"));
  await shop.choose(() => shop.press("+ Sound"), "hiss.wav", wavOf(SOUND_SECONDS));
  await shop.said("To play it, put this in a rule");
  for (const [typed, offer] of [
    ['"attach": "self.maxH', "self.maxHealth"],
    ['"keepOn', "keepOnDeath"],
    ['"rules": [{"on": "leth', "lethal"],
    ['"rules": [{"do": [{"emit": {"type": "sound", "sound": "./', "./sounds/hiss.wav"],
  ]) {
    await shop.write(`{"effects": {"a": {${typed}`);
    await page.keyboard.press("Control+Space");
    await page
      .locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]", { hasText: offer })
      .waitFor();
    await page.keyboard.press("Tab");
    await page.locator(".cm-content:focus", { hasText: offer }).waitFor();
  }
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".cm-content:focus").count(), 0);
});

test("every name that is offered in an expression loads in that place", async () => {
  const { offersAfter, make } = await open();
  await make(packOf("names"));
  // Comparing a name with itself suits numbers and booleans alike.
  const asCondition = (name) => `${name} == ${name}`;
  const asNumber = (name) => `${asCondition(name)} ? 1 : 2`;
  const ARGUMENTS = { "'name'": "'speed'", "'party'": "'self'", "'effect'": "'effect'", condition: "true" };
  const rule = (on, rest) => ({ rules: [{ on, ...rest }] });
  for (const [effect, use, expected] of [
    [{ attach: "@" }, asCondition, "self.has"],
    [{ stats: { scale: { mul: "@" } } }, asNumber, "p.size"],
    [{ seconds: "@" }, asNumber, "stacks"],
    [rule("start", { do: [{ heal: "@" }] }), asNumber, "v.count"],
    [rule("damaged", { do: [{ heal: "@" }] }), asNumber, "hit.dealt"],
    [rule("damaged", { do: [{ emit: { type: "chat", text: "{@}" } }] }), (name) => name, "other.name"],
    [{ turns: "@" }, asNumber, "source.stat"],
    [{ use: { cooldown: "@" } }, asNumber, "point.x"],
    [rule("healed", { do: [{ heal: "@" }] }), asNumber, "heal.gained"],
    [rule("start", { do: [{ to: { near: 3 }, heal: "@" }] }), asNumber, "it.health"],
    [rule("start", { do: [{ heal: 1, to: { sort: "@" } }] }), asNumber, "it.health"],
  ]) {
    const effects = { effect: { vars: { count: 0 }, ...effect } };
    const [head, tail] = JSON.stringify({ format: 2, id: "names", params: { size: 1 }, effects }).split("@");
    const offers = await offersAfter(head, expected);
    assert.ok(offers.includes("clamp(x, low, high)"), offers.join());
    for (const offer of offers) {
      const name = offer.replace(
        /(?<=[(,] ?)'?[a-z…]+'?/g,
        (word) => ARGUMENTS[word] ?? (word[0] === "'" ? word : "1"),
      );
      assert.doesNotThrow(() => createWorldSync({ packs: [head + use(name) + tail] }).dispose(), offer);
    }
  }
});

test("at 390 px, a mistake's message is in sight, above any news", async () => {
  const shop = await open({ width: 390, height: 600 });
  const { page } = shop;
  /** Whether a press on the message's last line would land on it. */
  const isInSight = (message) =>
    message.evaluate((element) => {
      const { x, bottom } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + 10, bottom - 4));
    });
  await shop.load("empty.cfg", "");
  await shop.said("Loaded empty.cfg");
  await shop.field("blackFlash.chancePercent").fill("150");
  await shop.field("blackFlash.chancePercent").evaluate((input) => input.scrollIntoView({ block: "end" }));
  await page.keyboard.press("Enter");
  assert.ok(await isInSight(page.getByText("must be a percent from 0 to 100")));
  await shop.make(packOf("mine"));
  await shop.write(packOf("mine", { secnds: 1 }));
  await page.locator(".editor").evaluate((editor) => editor.scrollIntoView({ block: "end" }));
  assert.ok(await isInSight(shop.notice("Not applied")));
});
