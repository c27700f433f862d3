// Opens the built example in Chromium. With `?manual`, the page steps only when a test says so.
import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach } from "node:test";
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { launchChromium } from "../../../js/scripts/browser.mjs";

export const SIZE = { width: 480, height: 300 };
export let page;
export let url;

export const near = (actual, expected, within = 1e-6) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);
/** Only the last frame is rendered, as WebGL is slow without a GPU. */
export const play = (frames) =>
  page.evaluate((frames) => {
    for (let left = frames - 1; left >= 0; left--) {
      example.step(1000 / 60);
      (left > 0 ? example.host.presenter : example).draw(1000 / 60);
    }
  }, frames);
export const place = (id, x, z) =>
  page.evaluate(([id, x, z]) => void example.host.bodyOf(id).position.set(x, 0, z), [id, x, z]);
export const hurt = (target, amount) => page.evaluate((hit) => void example.host.world.damage(hit), { target, amount });

/** Runs in the page: whatever is connected to the speakers also feeds `ears`, and `waves` notes each tone's shape. */
function tapSpeakers() {
  const { connect } = AudioNode.prototype;
  let splitter;
  window.waves = new Set();
  AudioNode.prototype.connect = function (target, ...rest) {
    if (this instanceof OscillatorNode) waves.add(this.type);
    if (target instanceof AudioDestinationNode) {
      splitter ??= this.context.createChannelSplitter(2);
      window.ears ??= [0, 1].map((channel) => connect.call(splitter, this.context.createAnalyser(), channel));
      connect.call(this, splitter);
    }
    return connect.call(this, target, ...rest);
  };
}

/** Gives a file's tests one page, at a pixel ratio of 2, with the game restarted for each. */
export function useExample() {
  let server;
  let browser;
  const errors = [];
  before(async () => {
    const root = fileURLToPath(new URL("..", import.meta.url));
    server = await preview({ root, logLevel: "silent", preview: { port: 0 } });
    [url] = server.resolvedUrls.local;
    browser = await launchChromium(["--enable-unsafe-swiftshader"]);
    page = await browser.newPage({ viewport: SIZE, deviceScaleFactor: 2 });
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.addInitScript(tapSpeakers);
    await page.goto(`${url}?manual&lucky`);
    await page.waitForFunction(() => window.example);
  });
  beforeEach(async () => {
    await page.keyboard.press("r");
    // Long enough for the last test's effects to end.
    await page.evaluate(() => example.host.presenter.draw(60_000));
  });
  afterEach(() => assert.deepEqual(errors.splice(0), []));
  after(async () => {
    await browser?.close();
    await server?.close();
  });
}
