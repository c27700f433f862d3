// <hitwire-mods> as a player uses it, in Chromium. js/packaging/mods.test.mjs has the whole way from `hitwire pack`.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchChromium } from "../scripts/browser.mjs";
import { openGame, packText, part, pick, pngOf, rowOf, settled, zipOf } from "./support/mods-page.mjs";

const browser = await launchChromium();
after(() => browser.close());

const params = { chance: { default: 20, min: 0, max: 100, label: "Poison chance" }, damage: 3, spreads: true };
const VENOM = packText("venom", { name: "Venom", version: "1.2.0", authors: ["Team A", "Team B"], params });
const venom = zipOf("venom.zip", { "venom/pack.json": VENOM });
const plain = (id, more) => zipOf(`${id}.zip`, { "pack.json": packText(id, more) });

const names = (page) => part(page, "name").filter({ visible: true }).allTextContents();
const loaded = (page) => page.evaluate(() => world.config.packs.map(({ id }) => id));
const inForce = (page) => page.evaluate(() => world.config.packParams.venom ?? {});
const focused = (page) => page.locator("hitwire-mods :focus");
const box = (page, name) => page.getByRole("textbox", { name, exact: true });
const fieldErrors = async (page) => (await part(page, "field-error").allTextContents()).join("");

async function type(page, name, text, key = "Enter") {
  await box(page, name).fill(text);
  await page.keyboard.press(key);
  await settled(page);
}

/** Answers the question that is open, and returns it. */
async function answer(page, name) {
  const question = part(page, "question").filter({ visible: true });
  const words = await question.locator("span").innerText();
  await question.getByRole("button", { name }).click();
  await settled(page);
  return words;
}

async function withVenomOpen(t, options) {
  const page = await openGame(t, browser, options);
  await pick(page, venom);
  await page.getByRole("button", { name: "Settings of Venom" }).click();
  return page;
}

test("importing it and defining it need no DOM", async () => {
  const { defineModsElement } = await import("hitwire/mods/element");
  assert.doesNotThrow(defineModsElement);
});

test("a picked mod is listed with its icon, version and authors, in the player's language", async (t) => {
  const page = await openGame(t, browser, { locale: "de-AT" });
  assert.match(await part(page, "empty").innerText(), /^Noch keine Mods/);
  const files = {
    "pack.json": JSON.stringify({ ...JSON.parse(VENOM), icon: "./icon.png" }),
    "icon.png": await pngOf(page, "#00ff00"),
    "locales/de.json": '{"Venom": "Gift"}',
  };
  await pick(page, zipOf("venom.zip", files), "Mods hinzufügen…");
  assert.equal(await part(page, "status").innerText(), "Gift 1.2.0 installiert.");
  assert.equal(await part(page, "authors").innerText(), "von Team A, Team B");
  assert.equal(await part(page, "empty").isVisible(), false);
  const middle = (canvas) => [...canvas.getContext("2d").getImageData(72, 72, 1, 1).data];
  assert.deepEqual(await page.locator("[part~=icon] canvas").evaluate(middle), [0, 255, 0, 255]);
  await page.evaluate(() => manager.setAttribute("locale", "en"));
  assert.deepEqual(await names(page), ["Venom"]);
  await page.evaluate(async () => {
    (await import("/dist/esm/mods-element.js")).defineModsElement({ words: { fr: { add: "Ajouter" } } });
    manager.locale = "fr-CA";
  });
  assert.deepEqual(await part(part(page, "drop"), "button").allInnerTexts(), ["Ajouter", "Add a folder…"]);
});

test("zips and folders can be dropped, and a folder picked", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "hitwire-drop-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const id of ["dropped", "picked"]) {
    mkdirSync(join(folder, id, "inner"), { recursive: true });
    writeFileSync(join(folder, id, "inner/pack.json"), packText(id));
  }
  for (const id of ["alone", "beside"]) writeFileSync(join(folder, `${id}.zip`), plain(id).buffer);
  const page = await openGame(t, browser);
  const session = await page.context().newCDPSession(page);
  async function drop(paths, status) {
    const { x, y } = await part(page, "add").boundingBox();
    const data = { items: [], files: paths.map((path) => join(folder, path)), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x, y, data });
    await page.getByText(status).waitFor();
  }
  await drop(["alone.zip"], "Installed alone.");
  await drop(["dropped", "beside.zip"], "Installed dropped and beside.");
  await pick(page, join(folder, "picked"), "Add a folder…");
  assert.deepEqual(await loaded(page), ["alone", "beside", "dropped", "picked"]);
});

test("a switch asks before it stops another mod, which then says why it is skipped", async (t) => {
  const page = await openGame(t, browser);
  await pick(page, [venom, plain("addon", { requires: { venom: "^1.0.0" } })]);
  const control = page.getByRole("switch", { name: "Venom" });
  await control.click();
  assert.equal(await answer(page, "Cancel"), "addon will stop working. Go ahead?");
  assert.deepEqual([await loaded(page), await control.isChecked()], [["addon", "venom"], true]);
  await control.click();
  await answer(page, "Go ahead");
  assert.deepEqual(await loaded(page), []);
  assert.equal(await part(rowOf(page, "Venom"), "outcome").innerText(), "addon stopped working.");
  assert.match(await part(rowOf(page, "addon"), "skipped").innerText(), /^Not loaded\..*venom.*off/is);
  await page.keyboard.press("Space");
  await settled(page);
  assert.deepEqual(await loaded(page), ["addon", "venom"]);
  assert.equal(await part(page, "skipped").filter({ visible: true }).count(), 0);
});

test("removing asks first, and the keyboard keeps its place", async (t) => {
  const page = await openGame(t, browser, { bundled: { "pack.json": packText("base") } });
  await pick(page, venom);
  assert.equal(await page.getByRole("button", { name: "Remove base" }).count(), 0);
  await page.getByRole("button", { name: "Remove Venom" }).click();
  // Keep, then Remove; Escape, then Remove; Yes.
  for (const key of ["Enter", "Enter", "Escape", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual(await loaded(page), ["base", "venom"]);
  for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  assert.deepEqual(await loaded(page), ["base"]);
  assert.equal(await focused(page).getAttribute("aria-label"), "base");
});

test("a number is in force only when it is finished and fits", async (t) => {
  const page = await withVenomOpen(t);
  await box(page, "Poison chance").fill("");
  await page.keyboard.type("150");
  await settled(page);
  assert.deepEqual(await inForce(page), {}, "neither 1 nor 15 is");
  const refusals = {
    150: "That is 150, but must be 100 or less.",
    "-1": "That is -1, but must be 0 or more.",
    "": "This is empty; type a number, such as 2 or 0.5.",
    "5x": '"5x" is not a number; type a number, such as 2 or 0.5.',
    "0x10": '"0x10" is not a number; type a number, such as 2 or 0.5.',
    "1,000": '"1,000" could mean two things; type 1000 or 1.000.',
  };
  for (const [text, message] of Object.entries(refusals)) {
    await type(page, "Poison chance", text);
    assert.equal(await fieldErrors(page), `${message} It is still 20.`);
    assert.deepEqual(await inForce(page), {});
  }
  await page.keyboard.press("Escape");
  assert.deepEqual([await box(page, "Poison chance").inputValue(), await fieldErrors(page)], ["20", ""]);
  for (const [text, chance] of Object.entries({ "0,5": 0.5, " 7.25 ": 7.25, "４２": 42 })) {
    await type(page, "Poison chance", text, "Tab");
    assert.deepEqual(await inForce(page), { chance });
  }
});

test("where a point parts thousands, 1.000 is not taken for 1", async (t) => {
  const page = await withVenomOpen(t, { locale: "es-ES" });
  await type(page, "Damage", "1.000");
  assert.match(await fieldErrors(page), /could mean two things; type 1000 or 1,000\./);
  await type(page, "Damage", "1,250");
  assert.deepEqual(await inForce(page), { damage: 1.25 });
  await page.evaluate(() => mods.setSettings("venom", { damage: 2.125 }));
  assert.equal(await box(page, "Damage").inputValue(), "2,125");
});

test("quick changes to several settings all hold, and can be reset", async (t) => {
  const page = await withVenomOpen(t);
  await page.getByRole("slider", { name: "Poison chance" }).focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "Tab", "Tab", "9", "Tab", "Space"])
    await page.keyboard.press(key);
  await settled(page);
  assert.deepEqual(await inForce(page), { chance: 23, damage: 9, spreads: false });
  await part(page, "reset").click();
  await settled(page);
  assert.deepEqual([await inForce(page), await box(page, "Damage").inputValue()], [{}, "3"]);
});

test("a built-in mechanic's form starts from the game's settings, and changes them", async (t) => {
  const config = { blackFlash: { chancePercent: 5, damageMultiplier: 4 }, digivolution: {} };
  const page = await openGame(t, browser, { config });
  for (const button of await part(page, "open-settings").all()) await button.click();
  assert.doesNotMatch(await part(page, "list").innerText(), /`/);
  const flash = rowOf(page, "Black Flash");
  assert.equal(await box(flash, "Chance percent").inputValue(), "5");
  await box(flash, "Chance percent").fill("150");
  await type(page, "Notification message", "Pow");
  await flash.getByRole("combobox").selectOption("Success");
  await settled(page);
  assert.equal(await fieldErrors(page), "That is 150, but must be a percent from 0 to 100. It is still 5.");
  const set = await page.evaluate(() => world.config.blackFlash);
  assert.deepEqual(
    [set.chancePercent, set.damageMultiplier, set.notificationMessage, set.notificationStyle],
    [5, 4, "Pow", "Success"],
  );
});

test("half-typed text and the focus survive a change from elsewhere", async (t) => {
  const page = await withVenomOpen(t);
  await box(page, "Damage").fill("1");
  await page.evaluate((text) => mods.install({ "pack.json": text }), packText("another"));
  await page.evaluate(() => mods.setSettings("venom", { chance: 60 }));
  assert.equal(await box(page, "Poison chance").inputValue(), "60");
  await page.keyboard.type("2\n");
  await settled(page);
  assert.deepEqual(await inForce(page), { chance: 60, damage: 12 });
});

test("a game that listens on the window neither takes presses in it nor loses its own", async (t) => {
  function listenAsPhaserDoes() {
    globalThis.heard = [];
    for (const type of ["keydown", "keyup", "mousedown", "mouseup"]) {
      addEventListener(type, (event) => {
        heard.push(`${type} ${event.key ?? event.target.localName}`);
        event.preventDefault();
      });
    }
  }
  const page = await withVenomOpen(t, { before: listenAsPhaserDoes });
  const heard = () => page.evaluate(() => heard.splice(0));
  await box(page, "Damage").click({ clickCount: 3 });
  await page.keyboard.type("wasd ");
  assert.equal(await box(page, "Damage").inputValue(), "wasd ");
  await page.keyboard.press("Escape");
  assert.deepEqual(await heard(), []);
  await page.keyboard.press("Escape");
  assert.deepEqual(await heard(), ["keydown Escape", "keyup Escape"], "an unused Escape closes the game's menu");

  await page.locator("body > canvas").click();
  await page.keyboard.down("w");
  await box(page, "Damage").click();
  await page.keyboard.up("w");
  assert.deepEqual(await heard(), ["mousedown canvas", "mouseup canvas", "keydown w", "keyup w"]);
});

test("a suspended mod is named, and can be let run again", async (t) => {
  const spread = { attach: true, rules: [{ on: "damaged", do: [{ damage: 1, to: { near: 3 } }] }] };
  const page = await openGame(t, browser, { config: { budget: { fuel: 1000 } } });
  await pick(page, [venom, plain("jd_splash", { name: "Splash", effects: { spread } })]);
  await page.evaluate(() => {
    for (let id = 0; id < 100; id++) world.spawn({ id, maxHealth: 1e6 });
    world.damage({ target: 0, amount: 1 });
  });
  assert.match(await part(page, "budget").innerText(), /^Splash asked too much of the game, so it has been paused/);
  await page.getByRole("button", { name: "Let Splash run again" }).click();
  assert.equal(await part(page, "budget").count(), 0);
  assert.equal(await page.evaluate(() => world.usage().some(({ suspended }) => suspended)), false);
});

test("a change that the running world refuses is shown as waiting", async (t) => {
  const page = await openGame(t, browser);
  await pick(page, venom);
  await page.evaluate(() => {
    function configure({ packs }) {
      if (packs.length === 0) throw new Error("Not now.");
    }
    mods.attach({ configure, usage: () => [] });
  });
  await page.getByRole("switch").uncheck();
  await settled(page);
  assert.match(
    await part(page, "pending").innerText(),
    /^Your changes take effect when the game next starts.*Not now/s,
  );
  await page.getByRole("switch").check();
  await settled(page);
  assert.equal(await part(page, "pending").innerText(), "");
});

test("the list is sorted by name, and tells of other mods by theirs", async (t) => {
  const page = await openGame(t, browser);
  await pick(page, [
    plain("jd_sun", { name: "Sunlight", version: "1.0.0" }),
    plain("z", { name: "moon", conflicts: { jd_sun: "*" } }),
    plain("a", { name: "Tide 10", requires: { z: "*" } }),
    plain("b", { name: "Tide 9", requires: { jd_sun: "^2" } }),
  ]);
  assert.deepEqual(await names(page), ["moon", "Sunlight", "Tide 9", "Tide 10"]);
  assert.deepEqual(await part(page, "skipped").filter({ visible: true }).allInnerTexts(), [
    "Not loaded. It cannot be used with Sunlight; turn one of them off.",
    "Not loaded. It needs version ^2 of Sunlight, but you have 1.0.0; install one that fits.",
    "Not loaded. It needs moon, which is not loaded; its row says why.",
  ]);
});

test("an install asks before it costs something, and says in view what it did", async (t) => {
  const page = await openGame(t, browser, { viewport: { width: 390, height: 500 } });
  const lib = (version, more) => plain("lib", { name: "Zoo", version, ...more });
  async function said(name = "status") {
    const { y, height } = await part(page, name).boundingBox();
    assert.ok(y >= 0 && y + height <= 500, `it is at ${y}`);
    return part(page, name).innerText();
  }
  await pick(page, [
    lib("1.5.0"),
    plain("a", { name: "Ant", requires: { lib: "^1.5" } }),
    ...[..."12345678"].map((n) => plain(n)),
  ]);
  await pick(page, lib("1.0.0"));
  assert.equal(await answer(page, "Cancel"), "Zoo will go back from 1.5.0 to 1.0.0. Ant will stop working. Go ahead?");
  assert.deepEqual([await said(), (await loaded(page)).includes("a")], ["Nothing was installed.", true]);
  await pick(page, lib("1.0.0"));
  await answer(page, "Go ahead");
  assert.equal(await said(), "Zoo went back to 1.0.0. Ant stopped working.");
  await pick(page, [lib("1.6.0"), { ...venom, buffer: venom.buffer.subarray(0, 50) }]);
  assert.equal(await said(), "Updated Zoo to 1.6.0. Ant is now in play.");
  assert.match(await said("error"), /^venom\.zip is cut off/);
  await pick(page, zipOf("lib-2.0.0.zip", { "pack.json": '{"name": "Zoo", ' }));
  assert.match(
    await said("error"),
    /^The update cannot load, so you keep Zoo 1\.6\.0\.\nlib-2\.0\.0\.zip\/pack\.json:1:/,
  );
  assert.equal(await rowOf(page, "Zoo").count(), 1);
  await page.evaluate(() => mods.setEnabled("lib", false));
  await pick(page, lib("1.6.0"));
  assert.equal(await said(), "Installed Zoo 1.6.0 again. Zoo is off; turn it on to use it.");
});

test("a mechanic of the game keeps its row, and its values in force, beside a zip of its settings", async (t) => {
  const page = await openGame(t, browser, { config: { blackFlash: { chancePercent: 5 } } });
  await pick(page, zipOf("flash.zip", { "blackflash_config.json": '{"chancePercent": 50}' }));
  assert.deepEqual(await names(page), ["Black Flash", "Black Flash settings"]);
  await page.getByRole("button", { name: "Settings of Black Flash" }).click();
  assert.equal(await box(page, "Chance percent").inputValue(), "50");
  await page.getByRole("switch", { name: "Black Flash settings" }).uncheck();
  await settled(page);
  assert.equal(await box(page, "Chance percent").inputValue(), "5");
  assert.deepEqual(await part(part(page, "off"), "name").allInnerTexts(), ["Black Flash settings"]);
});

test("the form shows the default when a stored value no longer fits", async (t) => {
  const page = await withVenomOpen(t);
  await type(page, "Poison chance", "90");
  await pick(page, plain("venom", { version: "2.0.0", params: { chance: { ...params.chance, max: 50 } } }));
  assert.deepEqual([await box(page, "Poison chance").inputValue(), await inForce(page)], ["20", {}]);
  assert.match(await part(page, "warnings").innerText(), /^Your value for “Poison chance” does not fit/);
});

test("a list and a table of settings can be edited", async (t) => {
  const page = await openGame(t, browser, { config: { digivolution: {}, shapeChanger: {} } });
  for (const button of await part(page, "open-settings").all()) await button.click();
  const forms = () => page.evaluate(() => world.config.digivolution.forms);
  await page.locator("summary", { hasText: "fortress" }).click();
  await type(page, "Weight", "-1");
  assert.match(await fieldErrors(page), /^That .*-1.* It is still 1\.$/);
  await type(page, "Weight", "4");
  await part(page, "color").filter({ visible: true }).first().fill("#0000ff");
  await part(page, "add-item").click();
  await page.locator("summary", { hasText: "burst" }).click();
  await page.getByRole("button", { name: "Remove burst" }).click();
  await settled(page);
  const edited = await forms();
  assert.deepEqual(
    edited.map(({ name, weight }) => `${name} ${weight}`),
    ["fortress 4", "speed 1", "Number 4 1"],
  );
  assert.deepEqual([edited[0].colors, edited[0].health], [[255, 16738740], 1.18]);

  await type(page, "Forms", "{wolf", "Tab");
  assert.match(await fieldErrors(page), /write it as JSON/);
  await type(page, "Forms", '{"wolf": {"maxHealth": 5}}', "Tab");
  assert.equal(await page.evaluate(() => world.config.shapeChanger.forms.wolf.maxHealth), 5);
});

test("it keeps its styles in another window, and back in its own", async (t) => {
  const page = await openGame(t, browser);
  const colors = await page.evaluate(() =>
    [window.open(), window].map((other) => {
      other.document.body.append(manager);
      return other.getComputedStyle(manager.shadowRoot.querySelector("[part~=add]")).backgroundColor;
    }),
  );
  assert.deepEqual(colors, ["rgb(91, 98, 224)", "rgb(91, 98, 224)"]);
});

test("where storage is refused, it says so and still works", async (t) => {
  function refuseStorage() {
    indexedDB.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  }
  const page = await openGame(t, browser, { before: refuseStorage });
  await pick(page, venom);
  assert.match(await part(page, "storage").innerText(), /only until the game is closed/);
  assert.deepEqual(await loaded(page), ["venom"]);
});

test("markup is text, and long words fit in 390 px", async (t) => {
  const page = await openGame(t, browser, { viewport: { width: 390, height: 700 } });
  const text = `<img src=x><b>${"W".repeat(150)}</b>`;
  const about = { name: text, description: text, authors: [text] };
  const wordy = plain("wordy", { ...about, params: { a: { default: 1, label: text, description: text } } });
  await pick(page, [wordy, plain("broken", { ...about, [text]: 1 })]);
  await part(page, "open-settings").filter({ visible: true }).click();
  await pick(page, { ...venom, name: `${text.replace("/", "")}.zip`, buffer: Buffer.from("no zip") });
  assert.deepEqual([...(await names(page)), await part(page, "label").textContent()], [text, text, text]);
  assert.equal(await page.locator("img, b").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("a long list can be searched", async (t) => {
  const page = await openGame(t, browser);
  await pick(page, [venom, ...[..."12345678"].map((n) => plain(`mod${n}`))]);
  await page.getByRole("searchbox").fill("TEAM b");
  assert.deepEqual(await names(page), ["Venom"]);
  await page.getByRole("searchbox").fill("absent");
  assert.equal(await part(page, "empty").innerText(), "No mod matches your search.");
  await page.evaluate(() => addEventListener("keydown", () => manager.remove()));
  await page.keyboard.press("Escape");
  assert.equal((await names(page)).length, 9, "Escape clears the search, and leaves the game's menu open");
});

test("a page styles it by custom properties and parts", async (t) => {
  const page = await openGame(t, browser);
  const style = await part(page, "add").evaluate((button) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":root { --hitwire-accent: rgb(1, 2, 3) } hitwire-mods::part(button) { border-radius: 1px }");
    document.adoptedStyleSheets = [sheet];
    const { backgroundColor, borderRadius } = getComputedStyle(button);
    return [backgroundColor, borderRadius];
  });
  assert.deepEqual(style, ["rgb(1, 2, 3)", "1px"]);
});

test("it catches up when it is put back in a page, and refuses what is no library", async (t) => {
  const page = await openGame(t, browser);
  await page.evaluate(async (text) => {
    manager.remove();
    await mods.install({ "pack.json": text });
    document.body.append(manager);
  }, VENOM);
  await assert.rejects(
    page.evaluate(() => Object.assign(manager, { library: Promise.resolve(mods) })),
    /library is \[object Promise\], but must be null or the result of await openModLibrary/,
  );
  assert.deepEqual(await names(page), ["Venom"]);
  await page.evaluate(() => Object.assign(manager, { library: null }));
  assert.equal(await part(page, "manager").count(), 0);
});
