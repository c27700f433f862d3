import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, play } from "./support/mechanics-game.mjs";

/** Flies a shot at 1,000 a second, times its speed, from 1,000 away. Returns the milliseconds that it took. */
function shoot(game, target) {
  const { x, y } = game.world.get(target).position;
  game.enemy("shot", { maxHealth: 1, tags: ["shot"], position: { x: x + 1000, y } });
  game.custom("shotAt", target, { other: "shot" });
  let ms = 0;
  for (let gap = 1000; gap > 0 && ms < 5000; ms++) {
    gap -= game.world.stat("shot", "speed");
    game.world.move("shot", x + gap, y);
    game.run(1);
  }
  game.world.despawn("shot");
  return ms;
}

/** Moves an entity along x at an even pace, to end at the origin. */
function runUp(game, id, distance, ms) {
  for (let left = ms - 1; left >= 0; left--) {
    game.world.move(id, (-distance * left) / ms, 0);
    game.run(1);
  }
}

test("Corrosive Weaponry stacks acid by attacks and by seconds brewed", (t) => {
  const game = play(t, "corrosiveweaponry");
  game.player("a", { effects: ["corrosiveweaponry:ability"] });
  game.enemy("e", { stats: { power: 100 } });
  const brew = () =>
    game.world.damage({ source: "a", target: "e", amount: 1, tags: ["brew"], data: { secondsBrewed: 5 } });
  game.hit("a", "e", 1);
  game.hit("a", "e", 1);
  assertNear(game.world.stat("e", "speed"), 0.84);
  brew();
  assert.equal(game.stacks("e", "corrosiveweaponry:acid"), 9);
  assertNear(game.world.stat("e", "speed"), 0.64);
  assertNear(game.world.stat("e", "power"), 64);
  brew();
  brew();
  assert.equal(game.stacks("e", "corrosiveweaponry:acid"), 16);
  game.run(4000);
  assert.equal(game.world.stat("e", "speed"), 1);
});

test("Normal Punch after a full run-up cannot miss, stuns, throws and leaves a copy", (t) => {
  const game = play(t, "normalpunch");
  game.player("a", { position: { x: -1100, y: 0 }, effects: ["normalpunch:ability"] });
  game.enemy("e", { maxHealth: 1000, tags: ["hero"], position: { x: 100, y: 0 }, effects: ["dota:blur"] });
  runUp(game, "a", 1100, 3000);
  game.hit("a", "e", 50);
  assertNear(game.health("e"), 1000 - 450);
  const [copy] = game.living("illusion");
  assert.deepEqual([game.world.get(copy).position.x, game.health(copy)], [100, 1000]);
  game.run(1249);
  assert.equal(game.world.get("e").control.mode, "hold");
  game.run(1);
  assert.equal(game.world.get("e").control.mode, "free");
  assertNear(game.world.get("e").position.x, 100 + 350);
  game.run(4749);
  assert.equal(game.isAlive(copy), true);
  game.run(1);
  assert.equal(game.isAlive(copy), false);
  assert.equal(game.hit("a", "e", 50), 0, "an attack can miss while the punch recharges");
  game.run(4000);
  assert.equal(game.hit("a", "e", 50), 50, "a punch from a standstill adds nothing");
});

test("Normal Punch after half a run-up adds half", (t) => {
  const game = play(t, "normalpunch");
  game.player("a", { position: { x: -550, y: 0 }, effects: ["normalpunch:ability"] });
  game.enemy("e", { maxHealth: 1000, tags: ["hero"], position: { x: 100, y: 0 } });
  runUp(game, "a", 550, 3000);
  assertNear(game.hit("a", "e", 50), 250);
});

test("Distortion Field slows the last 500 units of shots at nearby heroes", (t) => {
  const game = play(t, "distortionfield");
  game.player("a", { tags: ["hero"], effects: ["distortionfield:ability"] });
  game.player("near", { tags: ["hero"], position: { x: 0, y: 1200 } });
  game.player("far", { tags: ["hero"], position: { x: 0, y: 1201 } });
  game.player("creep");
  assertNear(shoot(game, "a"), 1333, 1);
  assertNear(shoot(game, "near"), 1333, 1);
  assert.equal(shoot(game, "far"), 1000);
  assert.equal(shoot(game, "creep"), 1000);
});

test("Spirit Link adds flat speed, and druid and bear heal each other", (t) => {
  const game = play(t, "spiritlink");
  const body = { maxHealth: 1000, health: 200, stats: { moveSpeed: 300 } };
  game.player("druid", { ...body, effects: ["spiritlink:ability"] });
  game.player("bear", { ...body, tags: ["bear"], owner: "druid" });
  game.enemy("e", { maxHealth: 1000 });
  assert.deepEqual([game.world.stat("druid", "moveSpeed"), game.world.stat("bear", "moveSpeed")], [340, 380]);
  game.world.update("druid", { baseStats: { moveSpeed: 400 } });
  assert.equal(game.world.stat("druid", "moveSpeed"), 440);
  game.hit("bear", "e", 100);
  assert.deepEqual([game.health("druid"), game.health("bear")], [260, 200]);
  game.hit("druid", "e", 50);
  assert.deepEqual([game.health("druid"), game.health("bear")], [260, 230]);
});

test("Necromastery gathers up to 20 souls, and keeps 14 of them through death", (t) => {
  const game = play(t, "necromastery");
  game.player("a", { effects: ["necromastery:ability"] });
  game.enemy("e", { maxHealth: 1000 });
  const slayHero = (id) => {
    game.enemy(id, { tags: ["hero"] });
    game.hit("a", id, 100);
  };
  [1, 2, 3, 4, 5].forEach(slayHero);
  assertNear(game.hit("a", "e", 50), 77);
  slayHero(6);
  assertNear(game.hit("a", "e", 50), 77);
  game.world.kill("a");
  game.world.respawn("a");
  assert.equal(game.world.get("a").effects[0].vars.souls, 14);
  assertNear(game.hit("a", "e", 50), 68.9);
});

test("Backstab adds agility within the victim's rear arc", (t) => {
  const game = play(t, "backstab");
  game.player("a", { stats: { agility: 40 }, effects: ["backstab:ability"] });
  game.enemy("e", { maxHealth: 1000, stats: { facingX: 1, facingY: 0 } });
  for (const [degrees, amount] of [
    [180, 72],
    [0, 50],
    [128, 72],
    [127, 50],
  ]) {
    const angle = (degrees * Math.PI) / 180;
    game.world.move("a", 100 * Math.cos(angle), 100 * Math.sin(angle));
    assertNear(game.hit("a", "e", 50), amount);
  }
});

test("Mortal Strike multiplies one attack each 4.5 s", (t) => {
  const game = play(t, "mortalstrike");
  game.player("a", { effects: ["mortalstrike:ability"] });
  game.enemy("e", { maxHealth: 1000 });
  assertNear(game.hit("a", "e", 100), 280);
  game.run(4400);
  assert.equal(game.hit("a", "e", 100), 100);
  game.run(100);
  assertNear(game.hit("a", "e", 100), 280);
});

test("Inner Peace regenerates only one who stands still and unhurt", (t) => {
  const game = play(t, "innerpeace");
  game.player("a", { maxHealth: 999, health: 100, stats: { mana: 0 }, effects: ["innerpeace:ability"] });
  for (let step = 1; step <= 40; step++) {
    game.run(100);
    game.world.move("a", step, 0);
  }
  assert.equal(game.health("a"), 100);
  game.run(2300);
  const [health, mana] = [game.health("a"), game.world.stat("a", "mana")];
  game.run(1000);
  assertNear(game.health("a") - health, 2.7);
  assertNear(game.world.stat("a", "mana") - mana, 2.2);
  game.hit(null, "a", 1);
  game.run(250);
  assertNear(game.health("a"), health + 2.7 - 1);
});
