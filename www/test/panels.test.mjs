import assert from "node:assert/strict";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { deflateSync } from "node:zlib";
import { createWorldSync } from "hitwire";
import { runScenario } from "hitwire/harness";
import { loadMods } from "hitwire/node";
import { run } from "./play.mjs";
import { openPlayground } from "./support.mjs";

let page;
let errors;
let close;
before(async () => {
  ({ page, errors, close } = await openPlayground());
});
after(() => close());
beforeEach(() => page.evaluate(() => playground.session.load("arena")));
afterEach(() => assert.deepEqual(errors.splice(0), []));

const tab = (name) => page.locator(".panels").getByRole("tab", { name }).click();
const press = (name) => page.locator(".panels").getByRole("button", { name, exact: true }).click();
const said = (text) => page.locator(".panels .notice:visible", { hasText: text }).waitFor();
const config = () => page.evaluate(() => playground.session.world.config);
const chance = () => page.locator('[name="blackFlash.chancePercent"]');
const visit = (hash) => page.evaluate((to) => Object.assign(location, { hash: to }) && null, hash);
const linkTo = (json) => `#fight=${deflateSync(json).toString("base64url")}`;

async function write(text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function saved(name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(name)]);
  return readFile(await download.path(), "utf8");
}

test("a setting applies as it is typed, and a bad one changes nothing", async () => {
  await chance().fill("");
  await chance().pressSequentially("0.05");
  assert.equal((await config()).blackFlash.chancePercent, 0.05);
  await chance().fill("500");
  await page.getByText("must be a percent from 0 to 100").waitFor();
  await page.getByRole("switch", { name: "Black Flash", exact: true }).uncheck();
  assert.equal((await config()).blackFlash, undefined);
  await page.getByRole("switch", { name: "Black Flash", exact: true }).check();
  assert.equal((await config()).blackFlash.chancePercent, 0.05);
});

test("a player's UTF-16 .cfg loads, and comes back with only the changed line changed", async () => {
  const text = "[General]\r\n# Café\r\nChancePercent = 12,5\r\nEvolvedScale = 3\r\n";
  const buffer = Buffer.from(`\ufeff${text}`, "utf16le");
  await page.locator(".drop input").setInputFiles({ name: "mine.cfg", mimeType: "text/plain", buffer });
  await said("Loaded mine.cfg as Digivolution");
  assert.equal((await config()).digivolution.chancePercent, 12.5);
  await page.locator('[name="digivolution.chancePercent"]').fill("40");
  assert.equal(await saved("Download the Digivolution file"), text.replace("12,5", "40"));
});

test("a file in any encoding reads as it does through loadMods", async (t) => {
  const mods = await mkdtemp(join(tmpdir(), "hitwire-playground-"));
  t.after(() => rm(mods, { recursive: true }));
  await mkdir(join(mods, "BlackFlash"));
  const wide = (text) => Buffer.from(text, "utf16le");
  const narrow = (text) => Buffer.from(text.replace("€", "\x80"), "latin1");
  const encoders = {
    "UTF-8": (text) => Buffer.from(text),
    "marked UTF-8": (text) => Buffer.from(`\ufeff${text}`),
    "UTF-16LE": wide,
    "marked UTF-16LE": (text) => wide(`\ufeff${text}`),
    "UTF-16BE": (text) => wide(text).swap16(),
    "marked UTF-16BE": (text) => wide(`\ufeff${text}`).swap16(),
    "Windows-1252": narrow,
  };
  for (const [name, encode] of Object.entries(encoders)) {
    const message = `Éclair € in ${name}`;
    const buffer = encode(JSON.stringify({ notificationMessage: message }));
    await writeFile(join(mods, "BlackFlash/blackflash_config.json"), buffer);
    const world = createWorldSync(await loadMods(mods));
    t.after(() => world.dispose());
    await page.locator(".drop input").setInputFiles({ name: `${name}.json`, mimeType: "text/plain", buffer });
    await said(`${name}.json`);
    const { blackFlash } = await config();
    assert.equal(blackFlash.notificationMessage, message);
    assert.deepEqual(blackFlash, world.config.blackFlash);
  }
});

test("the editor marks each error, and a setting changed meanwhile does not lose the draft", async () => {
  await tab("Mods");
  await write('{"blackFlash": {"chancePercent": 7}}');
  await page.waitForFunction(() => playground.session.world.config.blackFlash.chancePercent === 7);
  await write('{"blackFlash": {"chancePercent": 7, "soundVolume": 90,\n"damageMultiplier": -1}} // mine');
  await said("Not applied");
  assert.deepEqual(await page.locator(".cm-lintRange-error").allTextContents(), ["90", "-1"]);
  await tab("Settings");
  assert.equal(await chance().inputValue(), "7");
  await chance().fill("8");
  await tab("Mods");
  assert.match(await page.locator(".cm-content").textContent(), /"chancePercent": 8, "soundVolume": 90.*mine/);
  await press("Revert to what is running");
});

test("the starter pack shows at once, keys and expressions complete, and every example loads", async () => {
  await press("Add a starter pack: set yourself ablaze");
  const scale = await page.evaluate(() => playground.session.world.get(playground.session.playerId).appearance.scale);
  assert.ok(scale >= 1.4);
  await write('{"format": 1, "id": "mine", "effects": {"a": {"attach": "self.maxH');
  await page.keyboard.press("Control+Space");
  await page.locator(".cm-completionLabel", { hasText: "self.maxHealth" }).waitFor();
  for (const [typed, offer] of [
    ['"keepOn', "keepOnDeath"],
    ['"rules": [{"on": "leth', "lethal"],
  ]) {
    await write(`{"effects": {"a": {${typed}`);
    await page.keyboard.press("Control+Space");
    await page.locator(".cm-completionLabel", { hasText: offer }).waitFor();
  }
  await press("Revert to what is running");
  const offered = await page
    .getByLabel("More packs")
    .locator("option")
    .evaluateAll((all) => all.map(({ value }) => value));
  for (const _ of offered) await press("Add");
  const loaded = (await config()).packs.map(({ id }) => id);
  assert.deepEqual(
    offered.filter((id) => !loaded.includes(id)),
    [],
  );
});

test("every name that is offered in an expression loads in that place", async () => {
  await tab("Mods");
  await page.getByLabel("More packs").selectOption("starfire");
  await press("Add");
  // Comparing a name with itself suits numbers and booleans alike.
  const asCondition = (name) => `${name} == ${name}`;
  const asNumber = (name) => `${asCondition(name)} ? 1 : 2`;
  const rule = (on, rest) => ({ rules: [{ on, ...rest }] });
  for (const [effect, use, expected] of [
    [{ attach: "@" }, asCondition, "self.has"],
    [{ stats: { scale: { mul: "@" } } }, asNumber, "p.size"],
    [{ seconds: "@" }, asNumber, "stacks"],
    [rule("start", { do: [{ heal: "@" }] }), asNumber, "v.count"],
    [rule("damaged", { do: [{ heal: "@" }] }), asNumber, "hit.dealt"],
    [rule("damaged", { do: [{ emit: { type: "chat", text: "{@}" } }] }), (name) => name, "other.name"],
  ]) {
    const effects = { effect: { vars: { count: 0 }, ...effect } };
    const [head, tail] = JSON.stringify({ format: 1, id: "names", params: { size: 1 }, effects }).split("@");
    await write(head);
    await page.keyboard.press("Control+Space");
    await page.locator(".cm-completionLabel").getByText(expected, { exact: true }).waitFor();
    const offers = await page.getByRole("listbox", { name: "Completions" }).getByRole("option").allTextContents();
    assert.ok(offers.includes("clamp(x, low, high)"), offers.join());
    for (const offer of offers) {
      const name = offer.replace(/(?<=\(|, )[a-z…]+/g, "1");
      assert.doesNotThrow(() => createWorldSync({ packs: [head + use(name) + tail] }).dispose(), offer);
    }
    await page.keyboard.press("Escape");
  }
  await press("Revert to what is running");
});

test("a pack can be renamed as it runs, and an edit of a param outranks its setting", async () => {
  const pack = (id, size) => `{"format": 1, "id": "${id}", "params": {"size": ${size}}, // mine
    "effects": {"big": {"attach": "self.has('player')", "stats": {"scale": {"mul": "p.size"}}}}}`;
  const grownTo = (scale) =>
    page.waitForFunction((wanted) => playground.session.world.get("hero").appearance.scale === wanted, scale);
  await tab("Mods");
  await page.getByLabel("More packs").selectOption("starfire");
  await press("Add");
  await write(pack("<b>x</b>", 2).replace("p.size", "p.sise"));
  await said("Not applied");
  assert.equal(await page.locator(".panels b").count(), 0);
  await write(pack("aaa", 2));
  await grownTo(2);
  await tab("Settings");
  await page.locator('[name="packParams.aaa.size"]').fill("3");
  await grownTo(3);
  await tab("Mods");
  assert.match(await page.locator(".cm-content").textContent(), /"aaa".*mine/);
  await write(pack("aaa", 4));
  await grownTo(4);
  await press("Remove");
  await grownTo(1);
});

test("a dropped Windows-1252 file keeps its accents and unknown keys, and a broken one changes nothing", async () => {
  const drop = (text) =>
    page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "blackflash_config.json"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [...Buffer.from(text, "latin1")],
    );
  const text = '{"ChancePercent": "9%", "notificationMessage": "<b>Éclair</b>", "later": 1,}';
  await drop(text);
  await said("is not a known key");
  await drop('{"soundVolume": 90}');
  await said("was not loaded");
  assert.equal((await config()).blackFlash.notificationMessage, "<b>Éclair</b>");
  await chance().fill("0.05");
  assert.equal(await saved("Download the Black Flash file"), text.replace('"9%"', "0.05"));
});

test("a scene plays on with its mods switched off and its packs removed", async () => {
  for (const scene of ["arena", "shape-changer", "boss"]) {
    await page.evaluate((id) => playground.session.load(id), scene);
    await tab("Settings");
    for (const toggle of await page.locator(".heading [role=switch]").all())
      if (await toggle.isChecked()) await toggle.click();
    await tab("Mods");
    for (const { id } of (await config()).packs) {
      await press(id);
      await press("Remove");
    }
    await run(page, 600);
    assert.deepEqual((await config()).packs, []);
  }
});

test("the arrows move between tabs, and none overflows a phone", async () => {
  await page.setViewportSize({ width: 390, height: 844 });
  await tab("Settings");
  for (const name of ["Mods", "Inspect", "Balance", "Settings"]) {
    await page.keyboard.press("ArrowRight");
    await page.getByRole("tabpanel", { name }).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
  await page.setViewportSize({ width: 1400, height: 844 });
});

test("an exported fight replays, and a link restores the setup", async () => {
  await tab("Settings");
  await run(page, 30);
  await chance().fill("3");
  await run(page, 30);
  assert.equal(runScenario(await saved("Export fight")).passed, true);
  const shared = await config();
  await press("Share link");
  await said("holds the scene");
  const { hash } = new URL(await page.getByRole("textbox", { name: "Share link" }).inputValue());
  await page.evaluate(() => playground.session.load("boss"));
  await visit(hash);
  await said("Opened a shared fight");
  assert.deepEqual(await config(), shared);
  await page.reload();
  await said("Opened a shared fight");
  assert.deepEqual(await config(), shared);
});

test("a bad link gives a message and the default scene", async () => {
  for (const [hash, message] of [
    ["#fight=abc", "damaged"],
    [linkTo(" ".repeat(5_000_000)), "over 1 MB"],
    [linkTo('{"scene": "<b>x</b>", "seed": 1, "config": {}}'), "<b>x</b>"],
    [linkTo('{"scene": "boss", "seed": 1, "config": {"blackFlash": {"soundVolume": 9}}}'), "soundVolume"],
  ]) {
    await page.evaluate(() => playground.session.load("boss"));
    await visit(hash);
    await said(message);
    assert.equal(await page.evaluate(() => playground.session.scene.id), "arena");
  }
});
