// Opens the built playground in Chromium. PLAYGROUND_URL names a running dev server to use instead.
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { launchChromium } from "../../js/scripts/browser.mjs";

async function serve() {
  if (process.env.PLAYGROUND_URL) return { url: process.env.PLAYGROUND_URL, close() {} };
  const root = fileURLToPath(new URL("..", import.meta.url));
  const server = await preview({ root, logLevel: "silent", preview: { port: 0 } });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** The fight is paused at frame 0. `errors` gathers the console's errors and the uncaught ones. A phone has touch. */
export async function openPlayground({ scene = "arena", width = 1400, hash = "", ...options } = {}) {
  const [server, browser] = await Promise.all([serve(), launchChromium()]);
  const close = () => Promise.all([browser.close(), server.close()]);
  try {
    const isPhone = width < 600;
    const page = await browser.newPage({ viewport: { width, height: 844 }, hasTouch: isPhone, ...options });
    page.setDefaultTimeout(90_000);
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack ?? String(error)));
    const address = new URL(`?scene=${scene}&paused`, server.url);
    address.hash = hash;
    await page.goto(address.href);
    await page.waitForFunction(() => window.playground || /playground could not start/.test(document.body.textContent));
    if (!(await page.evaluate(() => "playground" in window))) throw new Error(errors.join("\n"));
    return { page, errors, close };
  } catch (error) {
    await close();
    throw error;
  }
}
