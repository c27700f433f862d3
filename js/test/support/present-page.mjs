// Pages for the presenter's tests, under the strictest policy that hitwire runs in.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { launchChromium } from "../../scripts/browser.mjs";
import { root } from "../../scripts/shell.mjs";
import { newCheckedPage, POLICY } from "./mods-page.mjs";

const HTML = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <title>Game</title><script type="module" src="/js/test/support/present-game.mjs"></script><body>`;

const browser = await launchChromium();
after(() => browser.close());

/** A page that has present-game.mjs's globals, and lasts as long as the test. It may not throw, or break its policy. */
export async function openPage(t, { policy = POLICY, files = {}, ...options } = {}) {
  const page = await newCheckedPage(t, browser, { viewport: { width: 800, height: 600 }, ...options });
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname in files) return route.fulfill({ body: files[pathname] });
    if (pathname !== "/") return route.fulfill({ path: join(root, pathname) });
    return route.fulfill({ contentType: "text/html", body: HTML, headers: { "content-security-policy": policy } });
  });
  await page.goto("https://game.test/");
  return page;
}

/** What `script` returns in a new page. */
export const inPage = async (t, script, options) => (await openPage(t, options)).evaluate(script);

/** Each number of `expected` is within `slack` of that of `actual`. */
export function assertNear(actual, expected, slack = 2) {
  const isNear = Object.entries(expected).every(([key, value]) => Math.abs(actual[key] - value) <= slack);
  assert.ok(isNear, `${JSON.stringify(actual)} is not within ${slack} of ${JSON.stringify(expected)}`);
}
