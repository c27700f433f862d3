// Each example mod is dropped on the canvas game and on this one, and has to bring about what no plain fight has.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../../js/scripts/shell.mjs";
import { drop, zipOfFolder } from "../../../js/test/support/host-page.mjs";
import { part } from "../../../js/test/support/mods-page.mjs";
import { openGame } from "./driver.mjs";

const FOLDER = join(root, "examples/mods");
const MODS = readdirSync(FOLDER).filter((name) => !name.includes("."));

/** Runs in the page. A player takes cards and uses the mod's abilities, for 40 s or until something is not `known`. */
function fight({ mod, known }) {
  const { host, bot } = window;
  const { world, view } = host;
  bot.start();
  const facts = new Set();
  const stop = world.subscribe(({ events }) => {
    for (const { type, entity, amount } of events) {
      if (type === "damaged") facts.add(`${view.entities.get(entity)?.role} takes ${amount}`);
      if (["healed", "pushRequested", "summonRequested"].includes(type)) facts.add(type);
    }
  });
  const news = () => [...facts].filter((fact) => !known.includes(fact));
  for (let turn = 0; turn < 400 && news().length === 0; turn++) {
    const all = [...view.entities.values()];
    const hero = all.find(({ role }) => role === "player");
    const foe = all.find(({ role, alive }) => role === "enemy" && alive);
    for (const { role, maxHealth, alive, control } of all) {
      facts.add(`${role} has ${maxHealth}`);
      if (alive && control.mode !== "free") facts.add(`${role} cannot act`);
    }
    while (hero.offer) world.choose({ entity: hero.id, effect: hero.offer.choices[0] });
    for (const { effect, use } of host.mods.current.catalog) {
      const isHeld = use && effect.startsWith(`${mod}:`) && effect in hero.effects;
      if (isHeld && foe) world.use({ entity: hero.id, effect, target: foe.id, point: world.get(foe.id).position });
    }
    bot.play(foe && host.bodyOf(foe.id));
  }
  stop();
  return news();
}

/** `known` is all that the game's own numbers can bring about. */
async function tryEach(t, page, known) {
  await page.evaluate(async () => {
    for (const id of [":blackFlash", ":digivolution"]) await host.mods.setSettings(id, { chancePercent: 0 });
    await host.mods.setSettings("hitwire-rewards", { kills: 1, more: 0, elitePercent: 50 });
  });
  const idle = {};
  for (const mod of MODS) {
    await drop(page, zipOfFolder(join(FOLDER, mod)));
    await page.waitForFunction(
      (id) => host.mods.current.catalog.some(({ effect }) => effect.startsWith(`${id}:`)),
      mod,
      { polling: 20 },
    );
    const reason = (await part(page, "idle").allTextContents()).join("");
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => !host.hud.isManagerOpen, null, { polling: 20 });
    let news = [];
    // Some act only by a small chance.
    for (let runs = reason ? 1 : 10; runs > 0 && news.length === 0; runs--)
      news = await page.evaluate(fight, { mod, known });
    t.diagnostic(`${mod}: ${reason || news.join(", ")}`);
    if (reason) idle[mod] = reason;
    assert.equal(news.length > 0, !reason, `${mod}: ${reason} ${news}`);
    await page.evaluate((id) => host.mods.remove(id).then(() => {}), mod);
  }
  assert.deepEqual(Object.keys(idle), ["tactics"]);
  assert.match(idle.tactics, /no turns/);
  assert.deepEqual(await page.evaluate(fight, { known }), [], "with no mod, nothing is new");
}

test("each example mod changes the fight, or is idle for a true reason", async (t) => {
  const game = await openGame({ locale: "en-US" });
  const { page } = game;
  t.after(game.close);

  await t.test("in the Phaser game", async (t) => {
    await game.visit();
    await page.evaluate(() => {
      window.bot = {
        start() {
          arena.scene.restart({ wave: [360, 400, 440].map((x) => ({ kind: "slime", x, y: 208 })) });
          step(1);
        },
        play(foe) {
          if (foe && arena.hero.gapTo(foe) > 0) arena.hero.body.reset(foe.x + (foe.x > 320 ? -30 : 30), foe.y);
          if (foe) arena.hero.motion.facing = arena.hero.angleTo(foe);
          dispatchEvent(new KeyboardEvent("keydown", { code: "Space" }));
          step(6);
        },
      };
    });
    await tryEach(t, page, ["player has 100", "player takes 5", "enemy has 60", "enemy takes 20"]);
  });

  await t.test("in the canvas game", async (t) => {
    // The test takes the place of its loop, and draws nothing.
    const loop = /start\(\);\s+requestAnimationFrame\(frame\);/;
    const bot =
      'held.add("Space"); Object.assign(window, { host, bot: { start, play: () => [50, 50].forEach(update) } });';
    const body = readFileSync(join(root, "examples/canvas/index.html"), "utf8").replace(loop, `start(); ${bot}`);
    await page.route("https://game.test/**", (route) => {
      const path = join(root, new URL(route.request().url()).pathname);
      return route.fulfill(path.endsWith(".html") ? { body, contentType: "text/html" } : { path });
    });
    await page.goto("https://game.test/examples/canvas/index.html");
    await page.waitForFunction(() => window.bot);
    const [player, enemy] = [
      ["has 100", "takes 8", "takes 5"],
      ["has 50", "has 20", "takes 14", "takes 12"],
    ];
    await tryEach(t, page, [...player.map((it) => `player ${it}`), ...enemy.map((it) => `enemy ${it}`)]);
  });
  assert.deepEqual(game.errors, []);
});
