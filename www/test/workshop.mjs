// Using the panels as a modder does. Each test gets a page whose storage is empty.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, before } from "node:test";
import { openPlayground } from "./support.mjs";

export const packOf = (id, effect = {}, more = {}) =>
  JSON.stringify({ format: 2, id, ...more, effects: { e: effect } }, null, 1);

/** An effect that sets the player's size. */
export const growing = (mul, attach = "self.has('player')") => ({ attach, stats: { scale: { mul } } });

function shrinkStage() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("#stage { max-width: 160px; max-height: 160px }");
  document.adoptedStyleSheets.push(sheet);
}

export function driverOf(page) {
  const panels = page.locator(".panels");
  const button = (name) => panels.getByRole("button", { name, exact: true });
  const ready = () => page.waitForFunction(() => window.playground);
  const driver = {
    page,
    button,
    ready,
    press: (name) => button(name).click(),
    tab: (name) => panels.getByRole("tab", { name }).click(),
    notice: (text) => panels.locator(".notice:visible", { hasText: text }),
    said: (text) => driver.notice(text).first().waitFor(),
    config: () => page.evaluate(() => playground.session.world.config),
    field: (name) => page.locator(`[name="${name}"]`),
    reload: () => page.reload().then(ready),
    inScene: (id) => page.waitForFunction((id) => window.playground?.session.scene.id === id, id),
    grownTo: (scale) =>
      page.waitForFunction((scale) => playground.session.world.get("hero").appearance.scale === scale, scale),
    running: (id) => page.waitForFunction((id) => playground.session.world.config.packs.some((p) => p.id === id), id),
    /** Waits for the editor to show these words. */
    shows: (words) => page.locator(".cm-content", { hasText: words }).waitFor(),
    async scene(title) {
      await page.locator("#scenes").getByRole("button", { name: title, exact: true }).click();
      await page.locator("#scenes [aria-current=true]", { hasText: title }).waitFor();
      await page.evaluate(() => Object.assign(playground.session, { paused: true }) && null);
    },
    async set(name, typed) {
      await driver.field(name).fill("");
      await driver.field(name).pressSequentially(typed);
      await page.keyboard.press("Enter");
    },
    async write(text) {
      await page.locator(".cm-content").focus();
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.insertText(text);
    },
    /** The completions at the end of this text, once `expected` is among them. */
    async offersAfter(text, expected) {
      await driver.write(text);
      await page.keyboard.press("Control+Space");
      await page.locator(".cm-completionLabel").getByText(expected, { exact: true }).waitFor();
      const offers = await page.getByRole("listbox", { name: "Completions" }).getByRole("option").allTextContents();
      await page.keyboard.press("Escape");
      return offers;
    },
    async newMod() {
      await driver.tab("Mods");
      await driver.press("New mod");
      await driver.press("Item");
      // Until the mod is stored, another editor is on show.
      await driver.shows("My item");
    },
    /** Makes a new mod, and gives it this pack. */
    async make(text) {
      await driver.newMod();
      await driver.write(text);
      await button(JSON.parse(text).id).waitFor();
    },
    /** Answers the file picker that `open` brings up. */
    async choose(open, name, contents) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), open()]);
      await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
    },
    load: (name, contents) => driver.choose(() => driver.press("Choose a file"), name, contents),
    async saved(start) {
      const [download] = await Promise.all([page.waitForEvent("download"), start()]);
      return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
    },
    savedText: async (name) => String((await driver.saved(() => driver.press(name))).bytes),
  };
  return driver;
}

/** Sets up a test file. Returns a function that opens the playground, in `context` or else in a new one. */
export function useWorkshop() {
  let [browser, address, close] = [];
  const [errors, contexts] = [[], []];
  before(async () => {
    const opened = await openPlayground();
    [browser, address, close] = [opened.page.context().browser(), opened.page.url(), opened.close];
    await opened.page.close();
  });
  after(() => close());
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close();
    assert.deepEqual(errors.splice(0), []);
  });
  return async ({ width = 1400, height = 844, context, prepare, hasStage = false, path = "" } = {}) => {
    if (!context) contexts.push(await browser.newContext({ viewport: { width, height }, hasTouch: width < 600 }));
    const page = await (context ?? contexts.at(-1)).newPage();
    page.setDefaultTimeout(90_000);
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack ?? String(error)));
    // Drawing the fight takes most of a test's time.
    if (!hasStage) await page.addInitScript(shrinkStage);
    if (prepare) await page.addInitScript(prepare);
    await page.goto(new URL(path, address).href);
    const driver = driverOf(page);
    await driver.ready();
    return driver;
  };
}
