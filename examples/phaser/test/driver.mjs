// Opens the built game in Chromium with its loop stopped, so that a test steps it frame by frame.
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { launchChromium } from "../../../js/scripts/browser.mjs";
import { watchAudio, wavOf } from "../../../js/test/support/example-page.mjs";

export const FLASH = { blackFlash: { chancePercent: 100, damageMultiplier: 2 } };
/** One cleave takes a slime from 60 to 40, across the line. */
export const evolveInto = (form) => ({ digivolution: { chancePercent: 100, lowHealthPercent: 70, forms: [form] } });
export const EVOLVE = evolveInto({ name: "mega", damage: 2, colors: [0xff8c00, 0xffe600] });
export const FAR_MIMIC = ["mimic", 600, 40];

/** Runs in the page. Phaser renders only when asked, as that is slow without a GPU. */
function addStepper() {
  let now = 0;
  window.step = (frames, method = "headlessStep") => {
    for (let frame = 0; frame < frames; frame++) {
      now += 1000 / 60;
      window.game[method](now, 1000 / 60);
    }
  };
}

/** Runs in the page. */
function readState() {
  const { host, pool, actors, arrows } = window.arena;
  return {
    timeMs: host.world.timeMs,
    hash: host.world.hash(),
    actors: actors
      .toSorted((a, b) => a.entity.id - b.entity.id)
      .map(({ x, y, scale, texture, body, entity, tintTopLeft }) => {
        return {
          id: entity.id,
          x,
          y,
          scale,
          texture: texture.key,
          width: body.width,
          health: entity.health,
          tint: tintTopLeft,
        };
      }),
    sprites: pool.getLength(),
    arrows: arrows.getMatching("active", true).map(({ x, y }) => ({ x, y })),
    musicOffsets: [...window.audio.loops.values()],
    status: document.getElementById("status").textContent,
  };
}

/** Runs in the page. Both mechanics are off unless `settings` has them. */
async function startWave({ settings, wave }) {
  for (const key of ["blackFlash", "digivolution"])
    await window.host.mods.setSettings(`:${key}`, settings[key] ?? { chancePercent: 0 });
  window.host.paused = false;
  window.arena.scene.restart({ wave });
  window.step(1);
  window.heard = [];
  window.stopHearing?.();
  window.stopHearing = window.host.world.subscribe(({ events }) => window.heard.push(...events));
}

export async function openGame(pageOptions) {
  const server = await preview({ root: fileURLToPath(new URL("..", import.meta.url)), preview: { port: 0 } });
  const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required", "--enable-unsafe-swiftshader"]);
  const page = await browser.newPage({ viewport: { width: 720, height: 520 }, ...pageOptions });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript(watchAudio);
  await page.addInitScript(addStepper);

  const step = (frames) => page.evaluate((count) => window.step(count), frames);
  const state = () => page.evaluate(readState);
  async function visit() {
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => window.host?.world.timeMs > 0, null, { timeout: 90_000 });
    await page.evaluate(() => window.game.loop.stop());
  }

  return {
    page,
    errors,
    step,
    visit,
    state,
    actor: async (id) => (await state()).actors.find((it) => it.id === id),
    /** Runs one frame, with Phaser's rendering. */
    render: () => page.evaluate(() => window.step(1, "step")),
    events: (type) => page.evaluate((wanted) => window.heard.filter((event) => event.type === wanted), type),
    /** Starts a level with these enemies, each as `[kind, x, y]`. The hero is at (320, 208), facing right. */
    play: (settings, ...enemies) =>
      page.evaluate(startWave, { settings, wave: enemies.map(([kind, x, y]) => ({ kind, x, y })) }),
    /** Gives Digivolution's theme a file, whose place in the track can be read. */
    installTheme: () =>
      page.evaluate(
        async (bytes) => {
          const theme = new Uint8Array(bytes);
          await window.host.mods.install({ "digivolution.json": "{}", "digivolution_theme.wav": theme });
        },
        [...wavOf(5)],
      ),
    /** A file is decoded in the background. */
    hearTheme: () => page.waitForFunction(() => window.audio.loops.size > 0),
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
