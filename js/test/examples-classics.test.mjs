import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { arenaOf, closeArenas, holding } from "./support/example-arena.mjs";
import { examplePacks } from "./support/example-packs.mjs";

afterEach(closeArenas);

const arena = arenaOf(examplePacks);

test("second wind heals between two hits from one rule", () => {
  const blows = [100, 10].map((damage) => ({ damage, to: "other" }));
  const flurry = { format: 2, id: "flurry", effects: { twice: { rules: [{ on: "dealt", do: blows }] } } };
  const { attack } = arenaOf([...examplePacks, flurry])(holding("flurry:twice"), holding("classics:secondWind"));
  assert.equal(attack(1).health, 21);
});

test("thorns do not reflect what their holder deals to itself", () => {
  assert.equal(arena(holding("classics:thorns")).attack(20, { target: "a" }).health, 80);
});

test("casting a shield again refills it", () => {
  const { attack, give } = arena({}, holding("classics:shield"));
  attack(40);
  give("b", "classics:shield");
  assert.equal(attack(60).dealt, 10);
});

test("each poisoner is credited with its own stacks, and with their kill", () => {
  const { world, spawn, attack, seen } = arena(holding("classics:venom"), { health: 14 });
  spawn("late", { role: "player", ...holding("classics:venom") });
  for (const source of ["a", "a", "a", "late"]) attack(0, { source });
  world.tick(2000);
  const bites = seen("damaged").filter(({ dealt }) => dealt > 0);
  assert.deepEqual(
    bites.map(({ source, dealt }) => `${source} ${dealt}`),
    ["a 6", "late 2", "a 6"],
  );
  assert.deepEqual(seen("died", "killer"), ["a"]);
});
