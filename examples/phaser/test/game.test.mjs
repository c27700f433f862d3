import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { near } from "../../../js/test/support/example-page.mjs";
import { part } from "../../../js/test/support/mods-page.mjs";
import { EVOLVE, evolveInto, FAR_MIMIC, FLASH, openGame } from "./driver.mjs";

let game;
before(async () => {
  game = await openGame();
  await game.visit();
  await game.installTheme();
});
afterEach(() => assert.deepEqual(game.errors.splice(0), []));
after(() => game?.close());

const actor = (id) => game.actor(id);
const hits = async () => (await game.events("damaged")).map(({ source, entity, amount }) => [source, entity, amount]);
const hotbar = () => game.page.locator("[part~=slot]").evaluateAll((slots) => slots.map(({ ariaLabel }) => ariaLabel));
const remove = (id) => game.page.evaluate((it) => window.host.remove(it), id);

async function startEvolving(...others) {
  await game.play(EVOLVE, ["slime", 380, 208], ...others);
  await game.press("Space");
  await game.hearTheme();
}

test("the game starts by itself, with a hero, a wave and a chest", async () => {
  const textures = (await game.state()).actors.map(({ texture }) => texture);
  assert.deepEqual(textures, ["hero", "slime", "slime", "slime", "beetle", "archer", "chest"]);
});

test("Arcade physics moves the hero in pixels, up to the wall, and the world follows", async () => {
  await game.play({}, FAR_MIMIC);
  await game.hold("ArrowLeft", 60);
  const { x } = await actor(0);
  near(x, 320 - 150, 3);
  assert.equal(await game.page.evaluate(() => window.host.world.get(0).position.x), x);
  await game.hold("ArrowLeft", 120);
  near((await actor(0)).x, 11, 1);
});

test("armour comes off after a flash has multiplied the hit", async () => {
  await game.play({}, ["beetle", 380, 208]);
  await game.press("Space");
  assert.deepEqual(await hits(), [[0, 1, 20 - 12]]);
  await game.play(FLASH, ["beetle", 380, 208]);
  await game.press("Space");
  assert.deepEqual(await hits(), [[0, 1, 20 * 2 - 12]]);
});

test("a cleave hits all who are ahead and in reach, as one swing with one streak", async () => {
  await game.play(FLASH, ["beetle", 375, 188], ["beetle", 375, 228], ["beetle", 260, 208], ["beetle", 520, 208]);
  await game.press("Space");
  await game.step(20);
  await game.press("Space");
  const flashes = (await game.events("blackFlash")).map(({ target, streak }) => `${target}: streak ${streak}`);
  assert.deepEqual(flashes, ["1: streak 1", "2: streak 1", "1: streak 2", "2: streak 2"]);
});

test("an arrow is credited to its shooter, whichever side that is on", async () => {
  await game.play({}, ["archer", 500, 208]);
  await game.step(10);
  await game.press("f");
  await game.step(70);
  assert.deepEqual(await hits(), [
    [1, 0, 10 - 3],
    [0, 1, 20],
  ]);
});

test("an arrow still lands when its shooter is gone", async () => {
  await game.play({}, ["archer", 500, 208], FAR_MIMIC);
  await game.step(20);
  await remove(1);
  await game.step(50);
  assert.equal(await actor(1), undefined);
  assert.deepEqual(await hits(), [[null, 0, 7]]);
});

test("the next holder of a pooled id is not credited with an old arrow", async () => {
  await game.play({}, ["archer", 500, 208]);
  await game.step(20);
  await remove(1);
  await game.step(70);
  assert.deepEqual(await hits(), [
    [null, 0, 7],
    [1, 0, 7],
  ]);
});

test("a mimic is a chest until the hero is near, then gives chase, walks home and hides", async () => {
  await game.play({}, ["mimic", 420, 208]);
  await game.step(30);
  assert.equal((await actor(1)).texture, "chest");
  await game.hold("ArrowRight", 8);
  assert.equal((await actor(1)).texture, "mimic");
  await game.step(20);
  await game.hold("ArrowLeft", 90);
  assert.ok((await actor(1)).x < 380);
  await game.step(240);
  const { texture, x } = await actor(1);
  assert.equal(texture, "chest");
  near(x, 420, 90 / 4);
});

test("a mimic that meets a pillar on its way home is moved there", async () => {
  await game.play({}, ["mimic", 560, 96]);
  await game.page.evaluate(() => {
    const { hero, host } = window.arena;
    host.bodyOf(1).body.reset(400, 96);
    hero.body.reset(330, 96);
    window.step(2);
    hero.body.reset(40, 340);
    window.step(240);
  });
  const { texture, x, y } = await actor(1);
  assert.deepEqual([texture, x, y], ["chest", 560, 96]);
});

test("an evolving enemy holds still, unhurt, to music, then has twice the body, health and bite", async () => {
  await startEvolving();
  const { x } = await actor(1);
  await game.step(60);
  await game.press("Space");
  const during = await game.state();
  near(during.actors[1].x, x, 1);
  assert.deepEqual([during.actors[1].health, during.musicOffsets.length], [40, 1]);

  await game.step(240);
  const { actors, musicOffsets } = await game.state();
  const { scale, width, health, tint } = actors[1];
  assert.deepEqual([scale, width, health, tint, musicOffsets], [2, 44, 120, 0xff8c00, []]);
  assert.deepEqual((await hits())[1], [1, 0, 8 * 2 - 3]);
});

test("a pooled sprite and id come back with nothing of their last life", async () => {
  await startEvolving();
  await game.step(250);
  assert.equal((await actor(1)).scale, 2);
  await remove(1);
  await game.step(3);
  const { actors, sprites } = await game.state();
  const { id, scale, width, health, tint } = actors[1];
  assert.deepEqual([sprites, id, scale, width, health, tint], [2, 1, 1, 22, 60, 0xffffff]);
});

test("a hero who dies starts again at full health", async () => {
  await game.play({}, FAR_MIMIC);
  await game.hold("ArrowLeft", 20);
  await game.page.evaluate(() => void window.host.world.kill(0));
  await game.step(2);
  const { x, health } = await actor(0);
  assert.deepEqual([x, health], [320, 100]);
});

test("pause stops time, bodies, attacks and music, and all go on afterwards", async () => {
  await startEvolving(["archer", 100, 208]);
  await game.step(20);
  await game.press("p");
  const paused = await game.state();
  assert.deepEqual([paused.status, paused.musicOffsets, paused.arrows.length], ["Paused.", [], 1]);
  await game.press("f");
  await game.step(600);
  assert.deepEqual(await game.state(), paused);
  await game.press("p");
  await game.step(59);
  const resumed = await game.state();
  near(resumed.timeMs, paused.timeMs + 1000, 0.01);
  assert.ok(resumed.musicOffsets.length > 0);
});

test("a save outlasts the page, with its arrows in flight and its music at the right point", async () => {
  await startEvolving(["archer", 70, 208], FAR_MIMIC);
  await game.step(58);
  await game.press("s");
  const saved = await game.state();
  assert.equal(saved.arrows.length, 1);

  await game.visit();
  await game.press("l");
  await game.hearTheme();
  const loaded = await game.state();
  assert.deepEqual([loaded.status, loaded.arrows.length], ["Loaded.", 1]);
  assert.deepEqual(loaded.actors, saved.actors);
  assert.equal(loaded.hash, saved.hash);
  near(loaded.arrows[0].x, saved.arrows[0].x, 3.01);
  // The track runs on the audio clock while its file is decoded, so a pause makes it start again from the world's time.
  await game.press("p");
  await game.press("p");
  near((await game.state()).musicOffsets[0], 1, 0.1);
  await game.step(185);
  assert.equal((await actor(1)).scale, 2);
});

test("a save from before the game had stats loads, with each kind's stats and the hero's abilities", async () => {
  const text = readFileSync(new URL("fixtures/save-without-stats.json", import.meta.url), "utf8");
  await game.play({}, FAR_MIMIC);
  await game.page.evaluate((save) => localStorage.setItem("hitwire-phaser-save", save), text);
  await game.press("l");
  await game.step(1);
  const { status, actors, arrows } = await game.state();
  assert.deepEqual([status, arrows.length, actors.map(({ health }) => health)], ["Loaded.", 1, [100, 40, 40, 60]]);
  const armour = await game.page.evaluate(() => [0, 1, 2, 3].map((id) => window.host.world.stat(id, "armor")));
  assert.deepEqual(armour, [3, 0, 0, 12]);
  assert.deepEqual(await hotbar(), ["Gust", "Call a spirit"]);
  await game.step(185);
  assert.ok((await actor(1)).scale > 1.9);
});

test("a save in mid-push goes on with it", async () => {
  await game.play({}, ["beetle", 380, 208]);
  await game.press("1");
  await game.press("s");
  await game.press("l");
  await game.step(14);
  near((await actor(1)).x, 380 + 80, 8);
});

test("a missing or damaged save is reported, and the game in play is untouched", async () => {
  await game.play({}, FAR_MIMIC);
  await game.press("p");
  const { hash } = await game.state();
  for (const text of [null, "{", "null", '{"snapshot": "{}", "actors": [], "arrows": []}']) {
    await game.page.evaluate((save) => {
      document.getElementById("status").textContent = "";
      localStorage.clear();
      if (save) localStorage.setItem("hitwire-phaser-save", save);
    }, text);
    await game.press("l");
    const state = await game.state();
    assert.match(state.status, /^Could not load: /);
    assert.equal(state.hash, hash);
  }
});

for (const paused of [false, true]) {
  test(`a restart ${paused ? "while paused" : "in play"} leaves no music or listener behind`, async () => {
    const listeners = () =>
      game.page.evaluate(() => [
        ...["update", "postupdate", "destroy"].map((name) => window.arena.events.listenerCount(name)),
        window.game.events.listenerCount("postrender"),
      ]);
    await game.play({}, FAR_MIMIC);
    const atFirst = await listeners();
    await startEvolving();
    assert.ok((await game.state()).musicOffsets.length > 0);
    if (paused) await game.press("p");
    await game.press("r");
    assert.deepEqual(await listeners(), atFirst);
    // Resuming would wake a track that had only been paused.
    await game.press("p");
    await game.press("p");
    const { musicOffsets, actors } = await game.state();
    assert.deepEqual([musicOffsets, actors.map(({ health }) => health)], [[], [100, 60]]);
  });
}

test("the game waits while the Mods dialog is open, and then has its keys back", async () => {
  const { page } = game;
  await game.play({}, ["beetle", 380, 208]);
  await page.getByRole("button", { name: "Mods", exact: true }).click();
  await part(page, "switch").first().focus();
  const before = await game.state();
  await game.hold("ArrowLeft", 60);
  assert.deepEqual(await game.state(), before);
  await page.getByRole("button", { name: "Close" }).click();
  await game.press("Space");
  await game.hold("ArrowLeft", 30);
  assert.deepEqual(await hits(), [[0, 1, 20 - 12]]);
  near((await actor(0)).x, 320 - 75, 3);
});

test("on a phone, a finger walks, cleaves and uses an ability, and the fallen lie a while", async (t) => {
  const phone = await openGame({ viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true });
  t.after(phone.close);
  await phone.visit();
  await phone.play({}, ["slime", 440, 208], FAR_MIMIC);
  await phone.render();
  const screen = await phone.page.context().newCDPSession(phone.page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 300, y: 300 }] });
  await phone.step(90);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.ok((await phone.actor(0)).x > 370);
  assert.equal((await phone.actor(1)).health, 0);
  await phone.step(180);
  assert.equal(await phone.actor(1), undefined);
  await part(phone.page, "slot").nth(1).tap();
  assert.equal((await phone.actor(1)).texture, "spirit");
  assert.deepEqual(phone.errors, []);
});

test("Gust pushes the foes near the hero, up to a pillar, and then cools down", async () => {
  await game.play({}, ["beetle", 380, 208], ["beetle", 220, 208]);
  await game.press("1");
  await game.step(15);
  near((await actor(1)).x, 380 + 80, 3);
  near((await actor(2)).x, 220 + 24 / 4, 2);
  await game.press("1");
  assert.match(await part(game.page, "refusal").textContent(), /ready/);

  await game.play({}, ["beetle", 440, 96]);
  await game.page.evaluate(() => window.arena.hero.body.reset(380, 96));
  await game.step(1);
  await game.press("1");
  await game.step(14);
  near((await actor(1)).x, 480 - 16 - 11, 3);
});

test("a spirit fights for the hero, is safe from its blows, and goes when its time is up", async () => {
  await game.play({}, ["slime", 420, 208], FAR_MIMIC);
  await game.press("2");
  await game.step(10);
  await game.press("f");
  assert.equal((await actor(3)).texture, "spirit");
  await game.step(60);
  const pairs = new Set((await hits()).map(([source, entity]) => `${source} hits ${entity}`));
  assert.deepEqual([...pairs].sort(), ["0 hits 1", "1 hits 3", "3 hits 1"]);
  await remove(1);
  await game.step(600);
  assert.ok(await actor(3));
  await game.step(60);
  assert.equal(await actor(3), undefined);
});

test("a mod's stats take effect, its ability gets a key and its unknown creature a body; a save outlasts it", async () => {
  const summon = { kind: "constructor", maxHealth: 5, at: "self" };
  const effects = {
    boots: { attach: "self.has('player')", stats: { moveSpeed: { mul: 2 } } },
    call: { name: "<b>Call</b>", attach: "self.has('player')", use: {}, rules: [{ on: "use", do: [{ summon }] }] },
  };
  await game.play({}, FAR_MIMIC);
  const text = JSON.stringify({ format: 2, id: "wild", effects });
  await game.page.evaluate((pack) => window.host.mods.install({ "pack.json": pack }).then(() => {}), text);
  await game.hold("ArrowLeft", 30);
  near((await actor(0)).x, 320 - 150, 6);
  assert.deepEqual(await hotbar(), ["Gust", "Call a spirit", "<b>Call</b>"]);
  await game.press("3");
  assert.equal((await actor(2)).texture, "spirit");

  await game.press("s");
  await game.page.evaluate(() => window.host.mods.remove("wild"));
  await game.press("l");
  await game.step(1);
  assert.deepEqual([(await game.state()).status, await hotbar()], ["Loaded.", ["Gust", "Call a spirit"]]);
});

test("the Burst form dashes, and strikes half as often again as the Speed form", async (t) => {
  async function measure(name) {
    await game.play(evolveInto({ name }), ["slime", 380, 208]);
    await game.press("Space");
    return game.page.evaluate(() => {
      const { hero, host } = window.arena;
      const slime = host.bodyOf(1);
      host.world.update(0, { baseMaxHealth: 1000, health: 1000 });
      hero.body.reset(100, 208);
      let topSpeed = 0;
      while (!window.heard.some(({ type, entity }) => type === "damaged" && entity === 0)) {
        window.step(1);
        topSpeed = Math.max(topSpeed, Math.round(slime.body.speed));
      }
      window.heard = [];
      window.step(15 * 60);
      return { topSpeed, blows: window.heard.filter(({ type }) => type === "damaged").length };
    });
  }
  const [burst, speed] = [await measure("burst"), await measure("speed")];
  t.diagnostic(JSON.stringify({ burst, speed }));
  assert.deepEqual([burst.topSpeed, speed.topSpeed], [(60 * 1.6) / 0.2, 36]);
  near(burst.blows / speed.blows, 1.5, 0.1);
});
