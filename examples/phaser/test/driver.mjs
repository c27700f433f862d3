// Opens the built game in Chromium with its loop stopped, so that a test steps it frame by frame.
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { launchChromium } from "../../../js/scripts/browser.mjs";

/** Runs in the page. It watches Web Audio itself, not Phaser's record of what plays. */
function instrument() {
  window.tracks = new Map();
  const { start, stop } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when, offset, ...rest) {
    if (this.buffer.duration > 1) window.tracks.set(this, offset);
    this.addEventListener("ended", () => window.tracks.delete(this));
    start.call(this, when, offset, ...rest);
  };
  AudioBufferSourceNode.prototype.stop = function (...values) {
    window.tracks.delete(this);
    stop.apply(this, values);
  };
  let now = 0;
  window.step = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      now += 1000 / 60;
      window.game.headlessStep(now, 1000 / 60);
    }
  };
}

/** Runs in the page. */
function readState() {
  const { combat, arrows, children } = window.arena;
  return {
    timeMs: combat.world.timeMs,
    hash: combat.world.hash(),
    actors: [...combat.actors].map(([id, { x, y, scale, texture, body, entity, tintTopLeft }]) => {
      return { id, x, y, scale, texture: texture.key, width: body.width, health: entity.health, tint: tintTopLeft };
    }),
    sprites: combat.pool.getLength(),
    arrows: arrows.getMatching("active", true).map(({ x, y }) => ({ x, y })),
    auras: children.getAll("name", "aura").length,
    musicOffsets: [...window.tracks.values()],
    status: document.getElementById("status").textContent,
  };
}

export async function openGame() {
  const server = await preview({ root: fileURLToPath(new URL("..", import.meta.url)), preview: { port: 0 } });
  const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required", "--enable-unsafe-swiftshader"]);
  const page = await browser.newPage({ viewport: { width: 720, height: 520 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript(instrument);

  const step = (frames) => page.evaluate((count) => window.step(count), frames);
  async function visit() {
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => window.game?.scene.getScene("arena")?.combat?.world.timeMs > 0);
    await page.evaluate(() => {
      window.game.loop.stop();
      window.arena = window.game.scene.getScene("arena");
    });
  }

  return {
    page,
    errors,
    step,
    visit,
    state: () => page.evaluate(readState),
    events: (type) => page.evaluate((wanted) => window.heard.filter((event) => event.type === wanted), type),
    /** Starts a level with these enemies, each as `[kind, x, y]`. The hero is at (320, 208), facing right. */
    play: (config, ...enemies) =>
      page.evaluate(
        (level) => {
          window.arena.scene.restart({ level });
          window.step(1);
          window.heard = [];
          window.arena.combat.world.subscribe(({ events }) => window.heard.push(...events));
        },
        { config: { seed: 1, ...config }, wave: enemies.map(([kind, x, y]) => ({ kind, x, y })) },
      ),
    /** Presses a key, and then runs one frame. */
    async press(key) {
      await page.keyboard.press(key);
      await step(1);
    },
    async hold(key, frames) {
      await page.keyboard.down(key);
      await step(frames);
      await page.keyboard.up(key);
      await step(1);
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
