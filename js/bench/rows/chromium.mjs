import { fileURLToPath } from "node:url";
import { launchChromium } from "../../scripts/browser.mjs";

/** No server is there: each request is answered from a file. */
const ORIGIN = "http://127.0.0.1";

/** So that a row can weigh the heap. */
const FLAGS = ["--enable-precise-memory-info", "--js-flags=--expose-gc"];

/**
 * One of the timed rows, or the presenter's, in Chromium.
 * @param {string} name
 * @param {import("../contenders.mjs").Builds} builds
 * @returns {Promise<import("../table.mjs").Row[]>}
 */
export async function inChromium(name, builds) {
  /** @type {Record<string, string | undefined>} */
  const folders = { bench: new URL("../", import.meta.url).href, ...builds };
  const served = { ours: `${ORIGIN}/ours/`, other: builds.other && `${ORIGIN}/other/` };
  const browser = await launchChromium(name === "present" ? FLAGS : []);
  try {
    const page = await browser.newPage();
    await page.route("**", (route) => {
      const [, folder, ...path] = new URL(route.request().url()).pathname.split("/");
      if (!folders[folder]) return route.fulfill({ contentType: "text/html", body: "" });
      return route.fulfill({ contentType: "text/javascript", path: fileURLToPath(folders[folder] + path.join("/")) });
    });
    await page.goto(ORIGIN);
    /** @type {import("../table.mjs").Row[]} */
    const rows = await page.evaluate(
      async ({ folder, name, served }) =>
        name === "present"
          ? (await import(`${folder}present.mjs`)).flood(served.ours)
          : (await import(`${folder}timed.mjs`)).TIMED[name](served),
      { folder: `${ORIGIN}/bench/rows/`, name, served },
    );
    return rows.map((row) => ({ ...row, work: `${row.work}, in Chromium ${Number.parseInt(browser.version(), 10)}` }));
  } finally {
    await browser.close();
  }
}
