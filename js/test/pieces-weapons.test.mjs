// Weapons from other games' mods, which each title credits, in those games' own units.
import assert from "node:assert/strict";
import { test } from "node:test";
import { times } from "./support/packs.mjs";
import { frames, hurts, playing, UPGRADE, when } from "./support/pieces-game.mjs";

const towards = (x, y) => ({ point: { x, y } });
/** Keeps this share of its damage for the next foe. */
const piercing = (damage, kept, speed, ...more) => ({
  seconds: 400 / speed,
  vars: { damage },
  shot: { speed, hits: 2 },
  rules: [hurts("v.damage", { set: { damage: `v.damage * ${kept}` } }, ...more)],
});

test("ExoGenesis's Devil turret fires the bullet of its material, which shoves and may pierce", async (t) => {
  const bullet = (damage, push, hits) => ({
    seconds: frames(57),
    shot: { speed: 240, hits },
    rules: [hurts(damage, { push, from: "self", to: "other" })],
  });
  const bullets = { plain: bullet(35, 0.5, 1), sharp: bullet(25, 0.7, 0), heavy: bullet(50, 1.8, 1) };
  const gun = {
    vars: { material: -1 },
    use: { auto: true, cooldown: frames(30), range: 140, if: "v.material >= 0" },
    rules: [
      when("signal", [{ set: { material: "data.material" } }], { name: "loaded" }),
      when(
        "use",
        Object.keys(bullets).map((launch, material) => ({ if: `v.material == ${material}`, launch })),
      ),
    ],
  };
  const add = { units: { tower: { like: "unit30", health: 240, grants: "@gun" } } };
  for (const [material, wounds, x] of [
    [0, [35, 0], 50.5],
    [1, [25, 25], 50.7],
    [2, [50, 0], 51.8],
  ]) {
    const game = await playing(t, { gun, ...bullets }, { add });
    game.unit("tower", { role: "player" });
    game.foes([50], [80]);
    game.send("loaded", { material }, "tower");
    game.run(0.5);
    assert.deepEqual([game.wounds(0, 1), game.world.get(0).position.x], [wounds, x]);
  }
});

test("Megatato's Bubble Lead fires by itself, passes one foe and hits the next for half", async (t) => {
  const use = { auto: true, cooldown: frames(40), range: 400 };
  const game = await playing(t, {
    blower: { offer: UPGRADE, use, rules: [when("use", [{ launch: "bubble" }])] },
    bubble: piercing(7, 0.5, 1000),
  });
  game.foes([100], [200], [300]);
  game.run(2);
  assert.deepEqual(game.wounds(0, 1, 2), [3 * 7, 3 * 3.5, 0]);
});

test("Megatato's Thunder Beam pierces, and one time in three adds two shots at right angles", async (t) => {
  const volley = [{ launch: "main" }, { if: "chance(1 / 3)", launch: "side", count: 2, spread: 180 }];
  const game = await playing(t, {
    coil: { offer: UPGRADE, use: { auto: true, cooldown: frames(70), range: 400 }, rules: [when("use", volley)] },
    main: piercing(10, 0.3, 2000),
    side: piercing(8, 0.3, 2000),
  });
  game.foes([100], [200], [0, 150], [0, -150]);
  game.world.tick(1000 * frames(300 * 70));
  const [first, second, left, right] = game.wounds(0, 1, 2, 3);
  assert.deepEqual([first, second, left], [3000, 900, right]);
  assert.ok(Math.abs(left / 8 - 100) < 25, `${left / 8} of 300`);
});

test("FengAddMods's pickaxe swings, may break on a hit, and gets items from ores up to its tier", async (t) => {
  const pick = {
    use: { auto: true, cooldown: frames(25), range: 200 },
    rules: [
      when("use", [{ launch: "swing" }]),
      when("kill", [{ event: "drop", data: { hardness: "other.stat('hardness')" } }], {
        if: "other.isKind('ore') && other.stat('hardness') <= p.tier",
      }),
    ],
  };
  const wear = { if: "chance(p.breaks)", remove: "pick", to: "self" };
  const swing = { seconds: 0.1, shot: { length: 200, arc: 90, hits: 0 }, rules: [hurts(50, wear)] };
  const mine = async (breaks) => {
    const add = { gear: { pick: { like: "stick", grants: "@pick" } } };
    const game = await playing(t, { pick, swing }, { add, params: { tier: 2, breaks } });
    game.foes(...[1, 2, 3].map((hardness) => [100, hardness, { kind: "ore", maxHealth: 100, stats: { hardness } }]));
    game.equip("pick");
    game.run(1);
    return [game.wounds(0, 1, 2), game.seen("packEvent", "data").map(({ hardness }) => hardness)];
  };
  assert.deepEqual(await mine(0), [times(3, () => 100), [1, 2]]);
  assert.deepEqual(await mine(1), [times(3, () => 50), []]);
});

test("tModLoader's clone weapon throws a shot that pierces, rebounds, and ends in four of half its strength", async (t) => {
  const swing = [{ launch: "edge" }, { launch: "cat" }];
  const game = await playing(t, {
    sword: { offer: UPGRADE, use: { target: "point" }, rules: [when("use", swing)] },
    edge: { seconds: 0.1, shot: { length: 50, arc: 90, hits: 0 }, rules: [hurts(400)] },
    cat: {
      seconds: 1,
      shot: { speed: 900, hits: 4, walls: "bounce" },
      rules: [hurts(400), when("end", [{ launch: "kitten", count: 4, spread: 135, angle: 22.5 }])],
    },
    kitten: { seconds: 1, shot: { speed: 240, walls: "bounce" }, rules: [hurts(200)] },
  });
  game.world.setWalls([{ from: { x: 300, y: -99 }, to: { x: 300, y: 99 } }]);
  game.foes([30, 20], [200], [400], [-100], [-400], [-300, -100]);
  game.use("sword", towards(1, 0));
  game.run(2);
  assert.deepEqual(game.wounds(0, 1, 2, 3, 4, 5), [400, 400, 0, 400, 200, 200]);
  assert.equal(game.seen("shot", "effect").filter((effect) => effect === "mod:kitten").length, 4);
});

test("tModLoader's laser charges while held, follows the cursor, drains mana, and stops at walls", async (t) => {
  // The game uses it at the cursor in each frame that the button is down.
  const staff = {
    offer: UPGRADE,
    vars: { charge: 0, last: -1 },
    use: { target: "point", cooldown: frames(5), cost: { mana: 2.5 } },
    rules: [
      when("use", [
        { set: { charge: "time - v.last < 0.1 ? v.charge + 5 : 0", last: "time" } },
        { if: "v.charge >= 50", launch: "ray" },
      ]),
    ],
  };
  const ray = { seconds: frames(5), shot: { orbit: 0, length: 2200, radius: 11, hits: 0 }, rules: [hurts(40)] };
  const game = await playing(t, { staff, ray });
  game.world.setWalls([{ from: { x: 500, y: -99 }, to: { x: 500, y: 99 } }]);
  game.foes([100], [400], [600], [0, 2000]);
  function hold(count, aim) {
    for (let frame = 0; frame < count; frame++) {
      game.use("staff", aim);
      game.run(frames(1));
    }
    return game.wounds(0, 1, 2, 3);
  }
  assert.deepEqual(hold(50, towards(1, 0)), [0, 0, 0, 0]);
  assert.deepEqual(hold(20, towards(1, 0)), [160, 160, 0, 0]);
  assert.deepEqual(hold(10, towards(0, 1)), [160, 160, 0, 80]);
  assert.equal(game.world.stat("hero", "mana"), 400 - 8 * 5);
  game.run(1);
  assert.deepEqual(hold(50, towards(0, 1)), [160, 160, 0, 80]);
});

test("tModLoader's use-style sword sweeps 115 degrees around the cursor, from one side to the other", async (t) => {
  const game = await playing(t, {
    sword: {
      offer: UPGRADE,
      use: { target: "point", cooldown: frames(28) },
      rules: [when("use", [{ launch: "blade", angle: -57.5 }])],
    },
    blade: { seconds: frames(20), shot: { orbit: 0, length: 82, turn: 115 / frames(20), hits: 0 }, rules: [hurts(20)] },
  });
  const at = (degrees, far = 70) => [Math.cos, Math.sin].map((part) => far * part((degrees * Math.PI) / 180));
  game.foes(at(146), at(90), at(34), at(30), at(150), at(90, 90));
  game.use("sword", towards(0, 9));
  game.run(1);
  assert.deepEqual(game.seen("damaged", "entity"), [2, 1, 0]);
  assert.deepEqual(game.wounds(0, 1, 2), [20, 20, 20]);
});
