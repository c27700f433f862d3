// A page with <hitwire-mods> and a world, under the strictest policy that hitwire runs in.
import assert from "node:assert/strict";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { root } from "../../scripts/shell.mjs";

export const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";
const HTML = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <title>Game</title><canvas height="20"></canvas><hitwire-mods></hitwire-mods>`;

/** Runs in the page. `library` is set before the element is defined. */
async function startGame({ config, bundled }) {
  const { createWorld } = await import("/dist/esm/index.js");
  const { openModLibrary, readMods } = await import("/dist/esm/mods.js");
  const { defineModsElement } = await import("/dist/esm/mods-element.js");
  const mods = await openModLibrary({
    name: "game",
    createWorld,
    config,
    bundled: bundled && (await readMods(bundled)),
  });
  const world = await createWorld(mods.current.config);
  mods.attach(world);
  const manager = Object.assign(document.querySelector("hitwire-mods"), { library: mods });
  defineModsElement();
  Object.assign(globalThis, { mods, world, manager });
}

/** A page that lasts as long as the test. It may not throw, or break its policy. */
export async function newCheckedPage(t, browser, options) {
  const page = await browser.newPage({ locale: "en-US", ...options });
  const errors = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

export async function openGame(t, browser, { config = {}, bundled, before, ...options } = {}) {
  const page = await newCheckedPage(t, browser, options);
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname.startsWith("/dist/")) return route.fulfill({ path: join(root, pathname) });
    return route.fulfill({ contentType: "text/html", body: HTML, headers: { "content-security-policy": POLICY } });
  });
  await page.goto("https://game.test/");
  if (before) await page.evaluate(before);
  await page.evaluate(startGame, { config, bundled });
  return page;
}

export const packText = (id, more = {}) => JSON.stringify({ format: 2, id, effects: {}, ...more }, null, 2);

/** A zip of texts and bytes, as a file picker takes it. */
export function zipOf(name, files) {
  const entries = Object.entries(files).map(([path, data]) => [path, typeof data === "string" ? strToU8(data) : data]);
  return { name, mimeType: "application/zip", buffer: Buffer.from(zipSync(Object.fromEntries(entries))) };
}

/** A PNG of one colour, drawn by the page. */
export async function pngOf(page, color) {
  const url = await page.evaluate((color) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    Object.assign(canvas.getContext("2d"), { fillStyle: color }).fillRect(0, 0, 16, 16);
    return canvas.toDataURL();
  }, color);
  return Buffer.from(url.split(",")[1], "base64");
}

export const part = (scope, name) => scope.locator(`[part~=${name}]`);
export const rowOf = (page, name) => part(page, "mod").filter({ has: part(page, "name").filter({ hasText: name }) });

/** Waits until every change that has been asked for is made or refused. */
export const settled = (page) => page.locator("[part~=list]:not([aria-busy=true])").waitFor({ state: "attached" });

export async function pick(page, files, button = "Add mods…", press = (control) => control.click()) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page.getByRole("button", { name: button })),
  ]);
  await chooser.setFiles(files);
  await settled(page);
}
