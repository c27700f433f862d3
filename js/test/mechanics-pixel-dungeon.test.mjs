import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "./support/mechanics-game.mjs";

/** `e` strikes the cursed `a` from the next tile on the diagonal, and `e2` stands two tiles off. */
function spatter(t, depth) {
  const game = play(t, "corrosion", { params: { chance: 1 }, stats: { depth } });
  game.player("a", { effects: ["corrosion:curse"] });
  game.enemy("e", { position: { x: 1, y: 1 } });
  game.enemy("e2", { position: { x: 2, y: 0 } });
  game.hit("e", "a", 5);
  return game;
}

test("Corrosion oozes the 3 by 3 around its wearer for 10 turns", (t) => {
  const game = spatter(t, 11);
  game.turns(12);
  assert.deepEqual([game.health("a"), game.health("e"), game.health("e2")], [65, 70, 100]);
});

test("Corrosion's ooze deals 1 a turn on floor 5, and water washes it off", (t) => {
  const game = spatter(t, 5);
  game.turns(2);
  game.world.update("a", { tags: ["inWater"] });
  game.turns(1);
  game.world.update("a", { tags: [] });
  game.turns(9);
  assert.deepEqual([game.health("a"), game.health("e")], [93, 90]);
});

test("Obfuscation adds to the game's stealth by its level", (t) => {
  const game = play(t, "obfuscation", { stats: { stealth: 0 } });
  game.player("a");
  game.apply("a", "obfuscation:glyph", { vars: { level: 3 } });
  assert.equal(game.world.stat("a", "stealth"), 2);
});

test("Polarized makes 7 into 11 on a win and 0 on a loss", (t) => {
  const amounts = (params) => {
    const game = play(t, "polarized", { params });
    game.player("a", { effects: ["polarized:curse"] });
    game.enemy("e", { maxHealth: 1000 });
    return new Set(Array.from({ length: 40 }, () => game.hit("a", "e", 7)));
  };
  assert.deepEqual(amounts({ chance: 1 }), new Set([11]));
  assert.deepEqual(amounts({ chance: 0 }), new Set([0]));
  assert.deepEqual(amounts(), new Set([0, 11]));
});

test("Antimagic halves hits, rounding up, and shuts out magic", (t) => {
  const game = play(t, "antimagic");
  game.player("a");
  game.enemy("e", { effects: ["antimagic:champion"] });
  assert.equal(game.hit("a", "e", 9), 5);
  assert.equal(game.hit("a", "e", 9, "magic"), 0);
  game.apply("e", "dungeon:hex");
  game.apply("e", "dungeon:cripple");
  assert.deepEqual([game.stacks("e", "dungeon:hex"), game.stacks("e", "dungeon:cripple")], [0, 1]);
});
