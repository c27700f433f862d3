import { join } from "node:path";
import { build } from "esbuild";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";

/**
 * The rows against hand-written JS, in Chromium.
 * @returns {Promise<import("./measure.mjs").Row[]>}
 */
export async function inChromium() {
  const entryPoints = [join(root, "js/bench/against-js.mjs")];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: "bench" });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
    /** @type {import("./measure.mjs").Row[]} */
    const rows = await page.evaluate("[bench.oneHit(), ...bench.oneFrame()]");
    return rows.map((row) => ({ ...row, work: `${row.work}, in Chromium ${Number.parseInt(browser.version(), 10)}` }));
  } finally {
    await browser.close();
  }
}
