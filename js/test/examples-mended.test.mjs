// Where `classics` is better in format 2. Format 1 keeps its meaning, so each test holds the old result too.
import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { arenaOf, closeArenas, holding } from "./support/example-arena.mjs";
import { examplePacks } from "./support/example-packs.mjs";
import { format1Packs } from "./support/format-1-packs.mjs";

afterEach(closeArenas);

const inBothFormats = (play, ...more) => ({
  1: play(arenaOf([...format1Packs, ...more])),
  2: play(arenaOf([...examplePacks, ...more])),
});

test("every example is in format 2, and names and describes itself and its effects", () => {
  for (const pack of examplePacks) {
    assert.equal(pack.format, 2, pack.id);
    for (const [key, { name, description }] of Object.entries({ pack, ...pack.effects }))
      assert.ok(name && description, `${pack.id}: ${key}`);
  }
});

test("a game that names an effect of a format-1 example still finds it", () => {
  const names = (packs) => packs.flatMap(({ id, effects }) => Object.keys(effects).map((name) => `${id}:${name}`));
  const present = names(examplePacks);
  const lost = names(format1Packs).filter((name) => !present.includes(name));
  assert.deepEqual(lost, []);
});

for (const format of [1, 2]) {
  test(`second wind heals between two hits from one format-${format} rule`, () => {
    const blows = [100, 10].map((damage) => ({ damage, to: "other" }));
    const flurry = { format, id: "flurry", effects: { twice: { rules: [{ on: "dealt", do: blows }] } } };
    const play = (arena) => arena(holding("flurry:twice"), holding("classics:secondWind")).attack(1).health;
    assert.deepEqual(inBothFormats(play, flurry), { 1: 0, 2: 21 });
  });
}

test("thorns do not reflect what their holder deals to itself", () => {
  const play = (arena) => arena(holding("classics:thorns")).attack(20, { target: "a" }).health;
  assert.deepEqual(inBothFormats(play), { 1: 70, 2: 80 });
});

test("casting a shield again refills it", () => {
  const play = (arena) => {
    const { attack, give } = arena({}, holding("classics:shield"));
    attack(40);
    give("b", "classics:shield");
    return attack(60).dealt;
  };
  assert.deepEqual(inBothFormats(play), { 1: 50, 2: 10 });
});

test("each poisoner is credited with its own stacks, and with their kill", () => {
  const play = (arena) => {
    const { world, spawn, attack, seen } = arena(holding("classics:venom"), { health: 14 });
    spawn("late", { role: "player", ...holding("classics:venom") });
    for (const source of ["a", "a", "a", "late"]) attack(0, { source });
    world.tick(2000);
    const bites = seen("damaged").filter(({ dealt }) => dealt > 0);
    return `${bites.map(({ source, dealt }) => `${source} ${dealt}`).join(", ")}: ${seen("died", "killer")}`;
  };
  assert.deepEqual(inBothFormats(play), { 1: "late 8, late 6: late", 2: "a 6, late 2, a 6: a" });
});
