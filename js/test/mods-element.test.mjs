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
  assert.match(await part(page, "empty").innerText(), /^No mods yet/);
  const files = {
    "pack.json": JSON.stringify({ ...JSON.parse(VENOM), icon: "./icon.png" }),
    "icon.png": await pngOf(page, "#00ff00"),
    "locales/de.json": '{"Venom": "Gift"}',
  };
  await pick(page, zipOf("venom.zip", files));
  assert.equal(await part(page, "status").innerText(), "Installed Gift 1.2.0.");
  assert.equal(await part(page, "authors").innerText(), "by Team A, Team B");
  assert.equal(await part(page, "empty").isVisible(), false);
  const middle = (canvas) => [...canvas.getContext("2d").getImageData(72, 72, 1, 1).data];
  assert.deepEqual(await page.locator("[part~=icon] canvas").evaluate(middle), [0, 255, 0, 255]);
  await page.evaluate(() => manager.setAttribute("locale", "en"));
  assert.deepEqual(await names(page), ["Venom"]);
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
  await drop(["dropped", "beside.zip"], "Installed 2 mods.");
  await pick(page, join(folder, "picked"), "Add a folder…");
  assert.deepEqual(await loaded(page), ["alone", "beside", "dropped", "picked"]);
});

test("a switch unloads a mod, and one that needs it says why it is skipped", async (t) => {
  const page = await openGame(t, browser);
  await pick(page, [venom, plain("addon", { requires: { venom: "^1.0.0" } })]);
  await page.getByRole("switch", { name: "Venom" }).uncheck();
  await settled(page);
  assert.deepEqual(await loaded(page), []);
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
  const page = await withVenomOpen(t, { locale: "de-DE" });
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
  assert.doesNotMatch(await part(page, "list").innerText(), /`|^Forms$/m);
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

test("the mod that is over its budget is marked, until it calms down", async (t) => {
  const spread = { attach: true, rules: [{ on: "damaged", do: [{ damage: 1, to: { near: 3 } }] }] };
  const page = await openGame(t, browser, { config: { budget: { fuel: 1000 } } });
  await pick(page, [venom, plain("splash", { effects: { spread } })]);
  await page.evaluate(() => {
    for (let id = 0; id < 100; id++) world.spawn({ id, maxHealth: 1e6 });
    world.damage({ target: 0, amount: 1 });
  });
  const note = part(rowOf(page, "splash"), "budget");
  await note.waitFor();
  assert.equal(await part(rowOf(page, "Venom"), "budget").isVisible(), false);
  await page.evaluate(() => Array.from({ length: 4 }, () => world.tick(1000)));
  await note.waitFor({ state: "hidden" });
});

test("a change that the running world refuses is shown as waiting", async (t) => {
  const page = await openGame(t, browser);
  await page.evaluate(async () => {
    await mods.install({ "forms.json": '{"forms": {"wolf": {"maxHealth": 5}}}' });
    world.spawn({ id: "druid", shape: { form: "wolf" } });
  });
  await page.getByRole("switch").uncheck();
  await settled(page);
  assert.match(await part(page, "pending").innerText(), /^Your changes take effect when the game next starts.*wolf/s);
  await page.getByRole("switch").check();
  await settled(page);
  assert.equal(await part(page, "pending").innerText(), "");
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
