import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "./support/mechanics-game.mjs";

test("Armor Tail stops priority moves against its side while its holder is there", (t) => {
  const game = play(t, "armortail");
  game.player("a", { effects: ["armortail:ability"] });
  game.player("b");
  game.enemy("e");
  game.custom("switchIn", "a");
  for (const target of ["a", "b"]) {
    assert.equal(game.world.damage({ source: "e", target, amount: 40, tags: ["priority"] }).blocked, "cancelled");
  }
  assert.equal(game.hit("e", "b", 40), 40);
  assert.equal(game.hit("a", "e", 40, "priority"), 40);
  game.world.despawn("a");
  assert.equal(game.hit("e", "b", 40, "priority"), 40);
});

test("Embody Aspect raises physical attacks by one stage, up to six", (t) => {
  const game = play(t, "embodyaspect");
  game.player("a", { effects: ["embodyaspect:ability"] });
  game.player("capped", { effects: ["embodyaspect:ability"], stats: { attackStage: 6 } });
  game.enemy("e", { maxHealth: 999 });
  assert.equal(game.hit("a", "e", 40, "physical"), 60);
  assert.equal(game.hit("a", "e", 40, "special"), 40);
  assert.equal(game.hit("capped", "e", 40, "physical"), 160);
});

test("Gale Wings gives priority only at full health", (t) => {
  const game = play(t, "galewings");
  game.player("a", { effects: ["galewings:ability"] });
  assert.equal(game.world.stat("a", "flyingPriority"), 1);
  game.hit(null, "a", 1);
  assert.equal(game.world.stat("a", "flyingPriority"), 0);
  game.world.heal({ target: "a", health: 1 });
  assert.equal(game.world.stat("a", "flyingPriority"), 1);
});

test("Mega Launcher strengthens pulses that hurt and pulses that heal", (t) => {
  const game = play(t, "megalauncher");
  game.player("a", { effects: ["megalauncher:ability"] });
  game.player("b", { maxHealth: 200, health: 10 });
  game.enemy("e", { maxHealth: 999 });
  assert.equal(game.hit("a", "e", 80, "pulse"), 120);
  assert.equal(game.hit("a", "e", 80), 80);
  game.world.heal({ source: "a", target: "b", health: 100, tags: ["pulse"] });
  assert.equal(game.health("b"), 160);
});

test("Poison Touch poisons on contact, for an eighth a turn", (t) => {
  const game = play(t, "poisontouch", { params: { chance: 1 } });
  game.player("a", { effects: ["poisontouch:ability"] });
  game.enemy("e", { maxHealth: 160 });
  game.enemy("steel", { maxHealth: 160, tags: ["steelType"] });
  game.enemy("untouched", { maxHealth: 160 });
  game.hit("a", "e", 10, "contact");
  game.hit("a", "steel", 10, "contact");
  game.hit("a", "untouched", 10);
  game.world.signal({ type: "turnEnd" });
  assert.deepEqual([game.health("e"), game.health("steel"), game.health("untouched")], [130, 150, 150]);
});

test("Scrappy hits through another pack's Ghost immunity, and is not intimidated", (t) => {
  const game = play(t, "scrappy");
  game.player("a", { effects: ["scrappy:ability"] });
  game.player("b");
  game.enemy("e", { effects: ["pokemon:ghost"] });
  assert.equal(game.hit("a", "e", 40, "normal"), 40);
  assert.equal(game.hit("b", "e", 40, "normal"), 0);
  for (const id of ["a", "b"]) game.apply(id, "pokemon:intimidated");
  assert.deepEqual([game.stacks("a", "pokemon:intimidated"), game.stacks("b", "pokemon:intimidated")], [0, 1]);
});

test("Solar Power trades health for power in the sun, but not under an umbrella", (t) => {
  const game = play(t, "solarpower");
  game.player("a", { maxHealth: 160, tags: ["sun"], effects: ["solarpower:ability"] });
  game.enemy("e", { maxHealth: 999 });
  assert.equal(game.hit("a", "e", 40, "special"), 60);
  game.world.signal({ type: "turnEnd" });
  assert.equal(game.health("a"), 140);
  game.world.update("a", { tags: ["sun", "umbrella"] });
  assert.equal(game.hit("a", "e", 40, "special"), 40);
  game.world.signal({ type: "turnEnd" });
  assert.equal(game.health("a"), 140);
});

test("Unseen Fist's contact goes through Protect, but not Max Guard", (t) => {
  const game = play(t, "unseenfist");
  game.player("a", { effects: ["unseenfist:ability"] });
  game.enemy("e", { effects: ["pokemon:protect"] });
  game.enemy("giant", { effects: ["pokemon:maxGuard"] });
  assert.equal(game.hit("a", "e", 40, "contact"), 40);
  assert.equal(game.world.damage({ source: "a", target: "e", amount: 40 }).blocked, "protected");
  assert.equal(game.hit("a", "giant", 40, "contact"), 0);
});
