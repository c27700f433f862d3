import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { arenaOf, at, closeArenas, holding } from "./support/example-arena.mjs";
import { examplePacks } from "./support/example-packs.mjs";

const arena = arenaOf(examplePacks);
afterEach(closeArenas);

/** `a` has a weapon, among foes at these places. `dealt` gives each one's wounds after some time. */
function armed(weapon, places, stacks = 1) {
  const it = arena({}, at(99));
  for (const [id, [x, y = 0, more]] of places.entries()) it.spawn(id, { maxHealth: 1000, position: { x, y }, ...more });
  it.give("a", `arsenal:${weapon}`, { stacks });
  function dealt(ms) {
    it.world.tick(ms);
    return places.map((_, id) => 1000 - it.health(id)[0]);
  }
  return { ...it, dealt };
}

test("blades circle with no gap, cut only what is on their ring, and grow by one a copy", () => {
  const { dealt, world } = armed("blades", [[0, 1.7], [0.3], [4]]);
  assert.deepEqual(dealt(6000), [8 * 8, 0, 0]);
  const blades = (world) => world.sync().directives.filter(({ type }) => type === "shot").length;
  world.tick(100);
  const more = armed("blades", [], 3);
  more.dealt(100);
  assert.deepEqual([blades(world), blades(more.world)], [2, 4]);
});

test("a bolt pierces three foes and spares allies, and a second copy adds damage and a foe", () => {
  const row = [[2], [3, 0, { role: "player" }], [4], [6], [8], [10]];
  assert.deepEqual(armed("crossbow", row).dealt(1000), [12, 0, 12, 12, 0, 0]);
  assert.deepEqual(armed("crossbow", row, 2).dealt(1000), [18, 0, 18, 18, 18, 0]);
});

test("a missile follows a foe that has moved, and its blast hurts each foe near it once", () => {
  const { world, dealt } = armed("launcher", [[8], [8, 7, { scale: 2 }], [8, 12]]);
  world.tick(100);
  world.move(0, 8, 6);
  assert.deepEqual(dealt(2500), [15, 15, 0]);
});

test("a boomerang hits each foe on its way out and back, and is caught", () => {
  const { dealt, seen } = armed("boomerang", [[2], [5], [9]]);
  assert.deepEqual(dealt(1500), [20, 20, 0]);
  assert.equal(seen("stop").length, 2);
});

test("a pool burns whoever stays in it for 3 s", () => {
  const { world, dealt } = armed("flask", [[5], [6], [9]]);
  world.tick(900);
  world.move(1, 20, 0);
  assert.deepEqual(dealt(3000), [24, 8, 0]);
});

test("a sword sweeps the foes in front back, and waits while none is in reach", () => {
  const { dealt, seen } = armed("sword", [[1.5], [1.5, 1.5], [-2], [4]]);
  assert.deepEqual(dealt(1000), [16, 16, 0, 0]);
  assert.deepEqual(seen("pushRequested", "entity"), [0, 1]);
  const idle = armed("sword", [[4]]);
  assert.deepEqual([idle.dealt(3000), idle.seen("used")], [[0], []]);
});

test("a spitter has a look of its own, and its spit can be sidestepped", () => {
  const { world, health } = arena({}, { ...holding("arsenal:spitter"), ...at(6) });
  assert.equal(world.get("b").appearance.sprite.file, "mod:arsenal/sprites/spitter.png");
  world.tick(2700);
  assert.deepEqual(health("a"), [92]);
  world.move("a", 0, 2);
  world.tick(2000);
  assert.deepEqual(health("a"), [92]);
});
