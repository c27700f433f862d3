import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, play } from "./support/mechanics-game.mjs";

/** Spawns seven foes in a row from `x`, and returns a function that counts the wounded. */
function crowd(game, x) {
  const ids = Array.from({ length: 7 }, (_, index) => `crowd${index}`);
  for (const [index, id] of ids.entries()) game.enemy(id, { position: { x: x + index, y: 0 } });
  return () => ids.filter((id) => game.health(id) < 100).length;
}

test("Tri-Tip Dagger's bleed follows the attacker's base damage", (t) => {
  const game = play(t, "tritip", { params: { chance: 1 } });
  game.player("a", { stats: { power: 12 }, effects: ["tritip:item"] });
  game.enemy("e1");
  game.enemy("e2");
  game.hit("a", "e1", 10);
  game.world.update("a", { baseStats: { power: 24 } });
  game.hit("a", "e2", 10);
  for (const ms of [3000, 1000]) {
    game.run(ms);
    assertNear(90 - game.health("e1"), 28.8);
    assertNear(90 - game.health("e2"), 57.6);
  }
});

test("Ukulele arcs from the victim, to 3 foes or with two copies 5", (t) => {
  const game = play(t, "ukulele", { params: { chance: 1 } });
  game.player("a", { effects: ["ukulele:item"] });
  game.enemy("e1", { position: { x: 50, y: 0 } });
  game.enemy("e2", { maxHealth: 8, position: { x: 55, y: 0 } });
  game.enemy("beside", { position: { x: 1, y: 0 } });
  game.hit("a", "e1", 10);
  assert.deepEqual(
    game.sent("died").map(({ entity, killer }) => [entity, killer]),
    [["e2", "a"]],
  );
  assert.deepEqual([game.health("e1"), game.health("beside")], [90, 100]);
  const wounded = crowd(game, 51);
  game.hit("a", "e1", 10);
  assert.equal(wounded(), 3);
  game.apply("a", "ukulele:item");
  game.hit("a", "e1", 10);
  assert.equal(wounded(), 5);
});

test("Ignition Tank quadruples only the burns that its holder caused", (t) => {
  const game = play(t, "ignitiontank");
  game.player("a", { effects: ["ignitiontank:item"] });
  game.player("b");
  game.enemy("e");
  game.enemy("e2");
  game.apply("e", "rain:burn", { source: "a" });
  game.apply("e2", "rain:burn", { source: "b" });
  game.run(2000);
  assert.deepEqual([game.health("e"), game.health("e2")], [60, 90]);
});

test("Defensive Microbots shoot down hostile shots, faster with attack speed", (t) => {
  for (const [attackSpeed, beatMs] of [
    [1, 500],
    [2, 250],
  ]) {
    const game = play(t, "microbots");
    const shot = { maxHealth: 1, tags: ["shot"], position: { x: 10, y: 0 } };
    game.player("a", { stats: { attackSpeed }, effects: ["microbots:item"] });
    game.player("friendly", shot);
    game.enemy("e");
    for (const id of [1, 2, 3]) game.enemy(id, { kind: "arrow", ...shot });
    for (const left of [2, 1, 0]) {
      game.run(beatMs - 1);
      assert.equal(game.living("arrow").length, left + 1);
      game.run(1);
      assert.equal(game.living("arrow").length, left);
    }
    assert.ok(game.isAlive("friendly") && game.isAlive("e"));
  }
});

test("Unstable Tesla Coil is on for 10 s in 20, and two copies reach 5 foes", (t) => {
  const game = play(t, "teslacoil");
  game.player("a", { stats: { power: 24 }, effects: ["teslacoil:item"] });
  game.enemy("e", { maxHealth: 2000 });
  game.run(10_000);
  assert.equal(game.health("e"), 1040);
  game.run(10_000);
  assert.equal(game.health("e"), 1040);
  game.world.despawn("e");
  const wounded = crowd(game, 1);
  game.run(500);
  assert.equal(wounded(), 3);
  game.apply("a", "teslacoil:item");
  game.run(500);
  assert.equal(wounded(), 5);
});

test("Corpsebloom doubles a heal and pays it out slowly, and a second copy halves the rate", (t) => {
  const game = play(t, "corpsebloom");
  for (const [id, stacks] of [
    ["a", 1],
    ["b", 2],
  ]) {
    game.player(id, { health: 10 });
    game.apply(id, "corpsebloom:item", { stacks });
    game.world.heal({ target: id, health: 20 });
  }
  assert.equal(game.health("a"), 10);
  game.run(1000);
  assert.deepEqual([game.health("a"), game.health("b")], [20, 15]);
  game.run(3000);
  assert.equal(game.health("a"), 50);
  game.run(10_000);
  assert.deepEqual([game.health("a"), game.health("b")], [50, 70]);
});

test("Pluripotent Larva brings its holder back once, protected and corrupted", (t) => {
  const game = play(t, "larva");
  game.player("a");
  game.enemy("e");
  game.apply("a", "larva:item");
  game.apply("a", "rain:lens", { stacks: 2 });
  game.hit("e", "a", 500);
  assert.deepEqual(
    game.sent("died").map(({ entity }) => entity),
    ["a"],
  );
  assert.equal(game.health("a"), 100);
  assert.deepEqual(
    ["rain:lens", "rain:voidLens", "larva:item"].map((item) => game.stacks("a", item)),
    [0, 2, 0],
  );
  game.run(2999);
  assert.equal(game.hit("e", "a", 500), 0);
  game.run(1);
  game.hit("e", "a", 500);
  assert.equal(game.isAlive("a"), false);
});

test("Preon Accumulator's orb drains on its way and bursts on contact", (t) => {
  const game = play(t, "preon");
  game.player("a", { stats: { power: 12 }, effects: ["preon:equipment"] });
  // The orb flies 20 m in its first second, and then touches `struck`.
  const foes = { struck: { x: 21, y: 0 }, passed: { x: 10, y: 30 }, near: { x: 20, y: -10 }, far: { x: 10, y: 40 } };
  for (const [id, position] of Object.entries(foes)) game.enemy(id, { maxHealth: 1000, position });
  assert.equal(game.world.use({ entity: "a", effect: "preon:equipment", point: foes.struck }).refused, null);
  game.run(999);
  assert.equal(game.living("preonOrb").length, 1);
  game.run(1001);
  assert.deepEqual(game.living("preonOrb"), []);
  assert.deepEqual(
    [game.health("passed"), game.health("near"), game.health("far")],
    [1000 - 72, 1000 - 72 - 480, 1000],
  );
  const burst = game.sent("damaged").find(({ entity, tags }) => entity === "near" && tags.includes("burst"));
  assert.deepEqual([burst.dealt, burst.source], [480, "a"]);
});
