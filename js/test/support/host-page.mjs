// A page with a canvas and a host, and ways for a player to bring mods to it.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root } from "../../scripts/shell.mjs";
import { newCheckedPage, POLICY, part, settled, zipOf } from "./mods-page.mjs";

const HTML = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <title>Game</title><canvas></canvas>`;

/** Runs in the page. The game's handlers note their calls in `calls`, and the keys that it hears are in `keys`. */
async function prepare() {
  const canvas = document.querySelector("canvas");
  document.body.style.margin = 0;
  canvas.style.cssText = "display: block; width: 100vw; height: 100vh; touch-action: none";
  const [calls, keys] = [[], []];
  addEventListener("keydown", ({ code }) => keys.push(code));
  const { createHost, createHud } = await import("/dist/esm/host.js");
  const { readMods } = await import("/dist/esm/mods.js");
  const note = (name) => (body) => void calls.push(`${name} ${body.label ?? body}`);
  async function start({ packs = [], config, ...options } = {}) {
    const host = await createHost({ over: canvas, config: { seed: 1, packs, ...config }, ...options });
    const add = (label, x, y, spec) => {
      globalThis[label] = { label, x, y };
      return host.add(globalThis[label], { id: label, role: "enemy", maxHealth: 100, ...spec });
    };
    return Object.assign(globalThis, { host, add }).host;
  }
  Object.assign(globalThis, { canvas, calls, keys, note, start, createHost, createHud, readMods });
}

/** `page.requested` has the paths that it has asked for. */
export async function openPage(t, browser, options) {
  const page = Object.assign(await newCheckedPage(t, browser, options), { requested: [] });
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    page.requested.push(pathname);
    if (pathname.startsWith("/dist/")) return route.fulfill({ path: join(root, pathname) });
    const headers = { "content-security-policy": `${POLICY}; connect-src 'self' data:` };
    return route.fulfill({ contentType: "text/html", body: HTML, headers });
  });
  await page.goto("https://game.test/");
  await page.evaluate(prepare);
  return page;
}

export function zipOfFolder(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((path) => /\.\w+$/.test(path));
  return zipOf(`${basename(folder)}.zip`, Object.fromEntries(files.map((it) => [it, readFileSync(join(folder, it))])));
}

/** Drops a zip on the game, and waits for the manager to say what came of it. */
export async function drop(page, { name, buffer }, target = "canvas") {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name));
      return transfer;
    },
    [name, buffer.toString("base64")],
  );
  for (const type of ["dragover", "drop"]) await page.locator(target).first().dispatchEvent(type, { dataTransfer });
  await page.locator("[part~=status]:not([part~=busy]):not(:empty), [part~=error]:not(:empty)").first().waitFor();
  await settled(page);
}

/** Waits until the cards of an offer can be taken. */
export async function cardsOf(page) {
  await page.locator("[part~=offer]:not(.early)").waitFor();
  return part(page, "card");
}
