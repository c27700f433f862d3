import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "./support/mechanics-game.mjs";

test("Bird-Faced Urn heals 2 for a Power", (t) => {
  const game = play(t, "birdfacedurn");
  game.player("a", { maxHealth: 80, health: 50, effects: ["birdfacedurn:relic"] });
  game.custom("skillPlayed", "a");
  game.custom("powerPlayed", "a");
  assert.equal(game.health("a"), 52);
});

test("Letter Opener hits all foes on the third Skill of one turn", (t) => {
  const game = play(t, "letteropener");
  game.player("a", { effects: ["letteropener:relic"] });
  for (const id of ["e1", "e2"]) game.enemy(id, { maxHealth: 20 });
  const skill = () => game.custom("skillPlayed", "a");
  skill();
  skill();
  game.world.signal({ type: "turnStart" });
  skill();
  skill();
  assert.deepEqual([game.health("e1"), game.health("e2")], [20, 20]);
  skill();
  assert.deepEqual([game.health("e1"), game.health("e2"), game.health("a")], [15, 15, 100]);
});

test("Philosopher's Stone gives its holder energy and its foes Strength", (t) => {
  const game = play(t, "philosophersstone");
  game.player("a", { maxStamina: 999, stamina: 3, effects: ["philosophersstone:relic"] });
  game.enemy("e");
  game.world.signal({ type: "battleStarted" });
  game.world.signal({ type: "turnStart" });
  assert.equal(game.world.get("a").stamina, 4);
  assert.equal(game.hit("e", "a", 6), 7);
  assert.equal(game.hit("a", "e", 6), 6);
});

test("Toy Ornithopter heals 5 for a potion", (t) => {
  const game = play(t, "toyornithopter");
  game.player("a", { maxHealth: 80, health: 50, effects: ["toyornithopter:relic"] });
  game.custom("potionUsed", "a");
  assert.equal(game.health("a"), 55);
});

test("Corpse Explosion deals the dead one's max health to its side, for each stack", (t) => {
  const game = play(t, "corpseexplosion");
  game.player("a");
  game.enemy("e1", { maxHealth: 30, effects: ["corpseexplosion:power"] });
  game.enemy("e2");
  game.hit("a", "e1", 30);
  assert.deepEqual([game.health("e2"), game.health("a")], [70, 100]);
  game.enemy("e3", { maxHealth: 30 });
  game.apply("e3", "corpseexplosion:power", { stacks: 2 });
  game.hit("a", "e3", 30);
  assert.equal(game.health("e2"), 10);
});

test("Intangible caps all but raw damage at 1, for a round", (t) => {
  const game = play(t, "intangible");
  game.player("a", { effects: ["intangible:power", "spire:wound"] });
  game.enemy("e");
  assert.equal(game.hit("e", "a", 40), 1);
  assert.equal(game.world.damage({ target: "a", amount: 9, indirect: true }).amount, 1);
  game.turns(1);
  assert.equal(game.health("a"), 100 - 1 - 1 - 9);
  game.custom("roundEnd");
  assert.equal(game.hit("e", "a", 40), 40);
});

test("Mode Shift changes form once 30 health is lost", (t) => {
  const forms = { offence: { maxHealth: 240 }, defence: { maxHealth: 240 } };
  const game = play(t, "modeshift", { shapeChanger: { forms } });
  game.player("a");
  game.world.spawn({ id: "e", role: "enemy", shape: { form: "offence" }, effects: ["modeshift:power"] });
  game.hit("a", "e", 15);
  assert.equal(game.world.get("e").appearance.shape, "offence");
  game.hit("a", "e", 15);
  assert.equal(game.world.get("e").appearance.shape, "defence");
  assert.equal(game.health("e"), 210);
});

test("Shifting takes lost health off attacks until the turn ends", (t) => {
  const game = play(t, "shifting");
  game.player("a");
  game.enemy("e", { effects: ["shifting:power"] });
  game.hit("a", "e", 22);
  assert.equal(game.hit("e", "a", 30), 8);
  game.world.signal({ type: "turnEnd" });
  assert.equal(game.hit("e", "a", 30), 30);
});
