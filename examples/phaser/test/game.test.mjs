import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { openGame } from "./driver.mjs";

const FLASH = { blackFlash: { chancePercent: 100, damageMultiplier: 2 } };
// One cleave takes a slime from 60 to 40, across the line.
const EVOLVE = {
  digivolution: {
    chancePercent: 100,
    lowHealthPercent: 70,
    transformationSeconds: 4,
    forms: [{ name: "mega", damage: 2, colors: [0xff8c00, 0xffe600] }],
  },
};
const FAR_MIMIC = ["mimic", 600, 40];

let game;
before(async () => {
  game = await openGame();
  await game.visit();
});
afterEach(() => assert.deepEqual(game.errors.splice(0), []));
after(() => game?.close());

const actor = async (id) => (await game.state()).actors.find((it) => it.id === id);
const hits = async () => (await game.events("damaged")).map(({ source, entity, amount }) => [source, entity, amount]);
const kill = (id) => game.page.evaluate((it) => void window.arena.combat.world.kill(it), id);
const near = (actual, expected, margin) =>
  assert.ok(Math.abs(actual - expected) <= margin, `${actual} is not within ${margin} of ${expected}`);

async function startEvolving(...others) {
  await game.play(EVOLVE, ["slime", 380, 208], ...others);
  await game.press("Space");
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
  assert.equal(await game.page.evaluate(() => window.arena.combat.world.get(0).position.x), x);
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
  await kill(1);
  await game.step(50);
  assert.equal(await actor(1), undefined);
  assert.deepEqual(await hits(), [[null, 0, 7]]);
});

test("the next holder of a pooled id is not credited with an old arrow", async () => {
  await game.play({}, ["archer", 500, 208]);
  await game.step(20);
  await kill(1);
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
    const { hero, combat } = window.arena;
    combat.actors.get(1).body.reset(400, 96);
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
  assert.deepEqual([during.actors[1].health, during.auras], [40, 1]);
  assert.ok(during.musicOffsets.length > 0);

  await game.step(240);
  const { actors, auras, musicOffsets } = await game.state();
  const { scale, width, health, tint } = actors[1];
  assert.deepEqual([scale, width, health, tint, auras, musicOffsets], [2, 44, 120, 0xff8c00, 0, []]);
  assert.deepEqual((await hits())[1], [1, 0, 8 * 2 - 3]);
});

test("a pooled sprite and id come back with nothing of their last life", async () => {
  await startEvolving();
  await game.step(250);
  assert.equal((await actor(1)).scale, 2);
  await kill(1);
  await game.step(3);
  const { actors, sprites } = await game.state();
  const { id, scale, width, health, tint } = actors[1];
  assert.deepEqual([sprites, id, scale, width, health, tint], [2, 1, 1, 22, 60, 0xffffff]);
});

test("a hero who dies starts again at full health", async () => {
  await game.play({}, FAR_MIMIC);
  await game.hold("ArrowLeft", 20);
  await kill(0);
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
  const loaded = await game.state();
  assert.deepEqual([loaded.status, loaded.auras, loaded.arrows.length], ["Loaded.", 1, 1]);
  assert.deepEqual(loaded.actors, saved.actors);
  assert.equal(loaded.hash, saved.hash);
  near(loaded.arrows[0].x, saved.arrows[0].x, 3.01);
  // Phaser also queues the next pass of the loop, at offset 0.
  near(Math.max(...loaded.musicOffsets), 1, 0.05);
  await game.step(185);
  assert.equal((await actor(1)).scale, 2);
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
  test(`a restart ${paused ? "while paused" : "in play"} leaves no music, aura or listener behind`, async () => {
    const listeners = () =>
      game.page.evaluate(() => ["update", "postupdate", "died"].map((name) => window.arena.events.listenerCount(name)));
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
    const { musicOffsets, auras, actors, timeMs } = await game.state();
    assert.deepEqual([musicOffsets, auras, actors.map(({ health }) => health)], [[], 0, [100, 60]]);
    near(timeMs, 2000 / 60, 0.01);
  });
}
