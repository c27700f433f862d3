import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, play } from "./support/mechanics-game.mjs";

/** The mob `e` has the pack's modifier, and the player `a` stands `x` away. */
function encounter(t, id, x, player, params) {
  const game = play(t, id, { params });
  game.enemy("e", { effects: [`${id}:modifier`] });
  game.player("a", { maxHealth: 20, position: { x, y: 0 }, ...player });
  return game;
}

const ailments = (game) => game.world.get("a").effects.map(({ effect }) => effect);

test("Alchemist lobs slowness from afar, and then what the player does not have yet", (t) => {
  const game = encounter(t, "alchemist", 10);
  game.run(6500);
  const [potion] = game.living("potion");
  assertNear(game.world.get(potion).position.x, 5);
  assert.deepEqual(ailments(game), []);
  game.run(500);
  assert.deepEqual(ailments(game), ["alchemist:slowness"]);
  game.run(6000);
  assert.deepEqual(ailments(game).sort(), ["alchemist:poison", "alchemist:slowness"]);
});

test("Alchemist's potion can be dodged", (t) => {
  const game = encounter(t, "alchemist", 10);
  game.run(6500);
  assert.equal(game.living("potion").length, 1);
  game.world.move("a", 10, 5);
  game.run(2000);
  assert.deepEqual([game.living("potion"), ailments(game)], [[], []]);
});

test("Alchemist poisons at 5, and weakens or harms a player who is low", (t) => {
  const outcome = (x, health) => {
    const game = encounter(t, "alchemist", x, { health }, { weaknessChance: 1 });
    game.run(7000);
    return [game.health("a"), ...ailments(game)];
  };
  assert.deepEqual(outcome(5, 20), [20, "alchemist:poison"]);
  assert.deepEqual(outcome(3, 7), [7, "alchemist:weakness"]);
  assert.deepEqual(outcome(5, 7), [1]);
  assert.deepEqual(outcome(13, 20), [20]);
});

test("Ghastly shoots each 6 s, misses a player who steps aside, and holds fire up close", (t) => {
  const game = encounter(t, "ghastly", 8);
  game.run(11_999);
  assert.equal(game.health("a"), 14);
  game.run(301);
  assert.equal(game.living("fireball").length, 1);
  game.world.move("a", 8, 3);
  game.run(3000);
  assert.deepEqual([game.health("a"), game.living("fireball")], [14, []]);
  game.world.move("a", 2, 0);
  game.run(12_000);
  assert.deepEqual(
    game.sent("summonRequested").map(({ timeMs }) => timeMs),
    [6000, 12_000],
  );
});

test("Poisonous poisons a melee attacker once at a time", (t) => {
  const game = encounter(t, "poisonous", 1);
  game.hit("a", "e", 1, "melee");
  game.run(3000);
  game.hit("a", "e", 1, "melee");
  game.run(9000);
  assert.equal(game.health("a"), 16);
});

test("Poisonous poisons its victim, but not to death", (t) => {
  const game = encounter(t, "poisonous", 1);
  game.hit("e", "a", 17);
  game.run(6000);
  assert.equal(game.health("a"), 1);
});

test("Storm strikes a distant player under open sky, once in 25 s", (t) => {
  const game = encounter(t, "storm", 10, { tags: ["outdoors"] });
  const strike = () => game.world.use({ entity: "e", effect: "storm:modifier", target: "a" }).refused;
  assert.deepEqual([strike(), game.health("a")], [null, 15]);
  game.run(24_999);
  assert.equal(strike(), "cooldown");
  game.world.move("a", 2, 0);
  game.run(1);
  assert.deepEqual([strike(), game.health("a")], ["condition", 15]);
  game.world.update("a", { position: { x: 10, y: 0 }, tags: [] });
  assert.equal(strike(), "condition");
  game.world.update("a", { tags: ["outdoors"] });
  assert.deepEqual([strike(), game.health("a")], [null, 10]);
});
