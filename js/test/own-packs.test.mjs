// No mod can take anything from the game's own packs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { COSTLY, crowd, EVERYONE, eventsOf, FRAME_MS, named, on, pack, suspensions, times } from "./support/packs.mjs";

const HALVE = on("defend", [{ modify: { mul: 0.5 } }]);
const GO = { type: "custom", name: "go", entity: 0 };
const OWN = { budget: { except: ["game"] } };
const game = (effects) => pack({ armor: { ...HALVE, tags: ["armor"] }, ...effects }, "game");
const mod = (effects) => ({ ...pack(effects, "mod"), requires: { game: "*" } });
const dealt = (world, target = 0) => world.damage({ target, amount: 40 }).dealt;

test("the game's own pack is under no budget", (t) => {
  const world = crowd(t, [game({ e: on("damaged", Array(50).fill(COSTLY)) })], 1, OWN);
  assert.deepEqual(new Set(times(1000, () => dealt(world))), new Set([20]));
  assert.equal(world.usage()[0].suspended, false);
});

test("a mod cannot remove, block, refuse or shorten what the game attaches", (t) => {
  const ways = {
    name: on("start", [{ remove: "game:armor" }]),
    tag: on("start", [{ remove: { tag: "armor" } }]),
    timer: on("start", [{ apply: "game:armor", seconds: 0.1 }]),
    turns: on("start", [{ apply: "game:armor", turns: 1 }]),
    blocks: { attach: true, persists: true, blocks: ["armor"] },
    gaining: { ...on("gaining", [{ cancel: true }]), persists: true },
  };
  for (const [way, e] of Object.entries(ways)) {
    const world = crowd(t, [game(), mod({ e })], 2, OWN);
    world.respawn(1);
    world.tick(1000);
    for (const type of ["turnStart", "turnEnd", "turnStart", "turnEnd"]) world.signal({ type });
    assert.deepEqual([dealt(world, 0), dealt(world, 1)], [20, 20], way);
  }
});

test("every hit of a mod's flood meets the game's armour, up to its suspension", (t) => {
  const flood = on("signal", Array(200).fill({ damage: 2, to: EVERYONE }));
  const world = crowd(t, [game({ costly: on("defend", [COSTLY]) }), mod({ flood })], 150, OWN);
  const output = world.signal(GO);
  assert.deepEqual(suspensions(output), ["mod events"]);
  assert.deepEqual(new Set(eventsOf(output, "damaged").map((hit) => hit.dealt)), new Set([1]));
  assert.equal(dealt(world), 20);
});

test("a hit does not land when a mod whose defence it should meet is stopped on the way", (t) => {
  const shield = pack({ e: on("defend", [...Array(40).fill(COSTLY), { modify: { mul: 0.5 } }]) }, "shield");
  const barrage = pack({ e: on("signal", Array(1000).fill({ damage: 2 })) }, "game");
  const output = crowd(t, [barrage, shield], 1, OWN).signal(GO);
  assert.deepEqual(suspensions(output), ["shield fuel"]);
  assert.deepEqual(new Set(eventsOf(output, "damaged").map((hit) => hit.dealt)), new Set([1]));
});

test("the game's rules still answer a mod's deepest hit, and a ward uses itself up there", (t) => {
  const link = (index) => on("damaged", [{ if: `hit.depth == ${index}`, damage: index === 7 ? 100 : 0 }]);
  const ward = on("defend", [
    { if: "hit.base == 100", modify: { mul: 0 } },
    { if: "hit.base == 100", remove: true },
  ]);
  const thorns = on("damaged", [{ if: "hit.base == 100", damage: 6 }]);
  const world = crowd(t, [game({ ward, thorns }), mod(named(8, link))], 1, OWN);
  const output = world.damage({ target: 0, amount: 0 });
  assert.deepEqual(
    eventsOf(output, "damaged").flatMap((hit) => hit.dealt || []),
    [3],
  );
  assert.deepEqual(
    eventsOf(output, "effectRemoved").map(({ effect }) => effect),
    ["game:ward"],
  );
});

test("a mod that speeds up the game's timers pays for them", (t) => {
  const swing = { ...on("interval", [{ event: "swing" }, COSTLY]), every: "2 / self.stat('attackSpeed')" };
  const play = (mul) => {
    const haste = mod({ e: { attach: true, stats: { attackSpeed: { mul } } } });
    const world = crowd(t, [game({ swing }), haste], 2000, { ...OWN, stats: { attackSpeed: 1 } });
    return times(150, () => {
      assert.equal(dealt(world), 20);
      return suspensions(world.tick(FRAME_MS));
    }).flat();
  };
  assert.deepEqual([play(1.5), play(120)], [[], ["mod fuel"]]);
});

test("the game's effects that a mod gave sleep while that mod is suspended", (t) => {
  const curse = { every: 0, rules: [{ on: "interval", do: [COSTLY] }] };
  const packs = [game({ curse }), mod({ e: on("signal", [{ apply: "game:curse", to: EVERYONE }]) })];
  const world = crowd(t, packs, 1000, OWN);
  world.signal(GO);
  assert.deepEqual(suspensions(world.tick(1000)), ["mod fuel"]);
  assert.deepEqual(world.get(1).dormant, ["mod:e", "game:curse"]);
  world.signal({ type: "resume", pack: "mod" });
  assert.deepEqual([world.get(1).dormant, world.get(1).effects.length], [[], 3]);
});

test("mods that fill an entity leave the game its places", (t) => {
  const hoards = times(4, (index) =>
    pack(
      named(200, () => ({ attach: "self.has('player')" })),
      `m${index}`,
    ),
  );
  const marks = named(255, () => ({}));
  const world = crowd(t, [game(marks), ...hoards], 200, OWN);
  const output = world.spawn({ id: "hero", role: "player", maxHealth: 1 });
  for (const name of Object.keys(marks)) world.signal({ type: "apply", entity: "hero", effect: `game:${name}` });
  assert.equal(world.get("hero").effects.filter(({ effect }) => effect.startsWith("game:")).length, 256);
  assert.deepEqual(suspensions(output), ["m0 room", "m1 room"]);
});
