// The Settings panel, and the tabs.
import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { runScenario } from "hitwire/harness";
import { loadMods } from "hitwire/node";
import { run } from "./play.mjs";
import { useWorkshop } from "./workshop.mjs";

const open = useWorkshop();
const CHANCE = "blackFlash.chancePercent";

test("a number applies once it is whole, with either decimal mark, and a bad one changes nothing", async () => {
  const { page, set, config, savedText } = await open();
  for (const [typed, inForce, message] of [
    ["150", 25, "must be a percent from 0 to 100. It is still 25."],
    ["0,5", 0.5],
    ["1,000", 0.5, "could mean two things"],
    ["5x", 0.5, "is not a number"],
    ["", 0.5, "This is empty"],
    ["12.5%", 12.5],
  ]) {
    await run(page, 10);
    await set(CHANCE, typed);
    if (message) await page.getByText(message).waitFor();
    assert.equal((await config()).blackFlash.chancePercent, inForce, typed);
  }
  await page.getByRole("switch", { name: "Black Flash", exact: true }).uncheck();
  assert.equal((await config()).blackFlash, undefined);
  await page.getByRole("switch", { name: "Black Flash", exact: true }).check();
  assert.equal((await config()).blackFlash.chancePercent, 12.5);
  assert.equal(runScenario(await savedText("Export fight")).passed, true);
});

test("a file says what it reset or turned off, and can be undone", async () => {
  const { load, said, press, config, notice } = await open();
  const before = await config();
  for (const [name, text, ...messages] of [
    ["digivolution.cfg", "", "has no settings, so the defaults apply", "reset in Digivolution: chancePercent (now 10)"],
    ["blackflash_config.json", '{"chancePercent": 3}', "reset in Black Flash: damageMultiplier (now"],
    [
      "config.json",
      '{"blackFlash": {"chancePercent": 3}}',
      "turned off: Digivolution, bounty, classics.",
      "damageMultiplier",
    ],
  ]) {
    await load(name, text);
    for (const message of messages) await said(message);
    assert.equal(await notice(`Loaded ${name}`).getAttribute("data-tone"), "warn");
    assert.notDeepEqual(await config(), before);
    await press("Undo");
    await said("Undone");
    assert.deepEqual(await config(), before);
  }
  await load("pack.json", "");
  await said("pack.json was not loaded");
});

test("a file in UTF-8 or UTF-16 reads as it does through loadMods", async (t) => {
  const { load, said, config } = await open();
  const mods = await mkdtemp(join(tmpdir(), "hitwire-playground-"));
  t.after(() => rm(mods, { recursive: true }));
  await mkdir(join(mods, "BlackFlash"));
  const wide = (text) => Buffer.from(text, "utf16le");
  const encoders = {
    "UTF-8": (text) => Buffer.from(text),
    "marked UTF-8": (text) => Buffer.from(`\ufeff${text}`),
    "marked UTF-16LE": (text) => wide(`\ufeff${text}`),
    "marked UTF-16BE": (text) => wide(`\ufeff${text}`).swap16(),
  };
  for (const [name, encode] of Object.entries(encoders)) {
    const message = `Éclair € in ${name}`;
    const buffer = encode(JSON.stringify({ notificationMessage: message }));
    await writeFile(join(mods, "BlackFlash/blackflash_config.json"), buffer);
    const world = createWorldSync(await loadMods(mods));
    t.after(() => world.dispose());
    await load(`${name}.json`, buffer);
    await said(`${name}.json`);
    const { blackFlash } = await config();
    assert.equal(blackFlash.notificationMessage, message);
    assert.deepEqual(blackFlash, world.config.blackFlash);
  }
});

test("a dropped file keeps its accents and unknown keys, and a broken or Windows-1252 one changes nothing", async () => {
  const { page, said, config, set, savedText } = await open();
  const drop = (text, encoding = "utf8") =>
    page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "blackflash_config.json"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [...Buffer.from(text, encoding)],
    );
  const text = '{"ChancePercent": "9%", "notificationMessage": "<b>Éclair</b>", "later": 1,}';
  await drop(text);
  await said("is not a known key");
  await drop('{"soundVolume": 90}');
  await said("was not loaded");
  await drop('{"notificationMessage": "Épée"}', "latin1");
  await said("save it as UTF-8");
  assert.equal((await config()).blackFlash.notificationMessage, "<b>Éclair</b>");
  await set(CHANCE, "0.05");
  assert.equal(await savedText("Download the Black Flash file"), text.replace('"9%"', "0.05"));
});

test("a scene plays on with its mechanics and packs switched off", async () => {
  for (const scene of ["arena", "shape-changer", "boss"]) {
    const { page, tab, press, config } = await open({ path: `?scene=${scene}&paused` });
    for (const toggle of await page.locator(".heading [role=switch]").all())
      if (await toggle.isChecked()) await toggle.click();
    await tab("Mods");
    for (const { id } of (await config()).packs) {
      await press(id);
      await page.locator(".desk").getByRole("switch").uncheck();
    }
    await run(page, 600);
    assert.deepEqual((await config()).packs, []);
    await page.close();
  }
});

test("the arrows move between tabs, and none overflows a phone", async () => {
  const { page } = await open({ width: 390 });
  await page.getByRole("tab", { name: "Settings" }).focus();
  for (const name of ["Mods", "Inspect", "Balance", "Settings"]) {
    await page.keyboard.press("ArrowRight");
    await page.getByRole("tabpanel", { name }).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
});
