// Items, cards and abilities from other games' mods, which each title credits, in those games' own units.
import assert from "node:assert/strict";
import { test } from "node:test";
import { times } from "./support/packs.mjs";
import { hurts, playing, UPGRADE, when } from "./support/pieces-game.mjs";

const stuns = (seconds, to) => ({ apply: "own:stunned", seconds, to });
const card = (name) => ({ gear: { [name]: { like: "stick", grants: `@${name}` } } });

test("Tinker's Satchel's bomb lies until it is hit or 10 s pass, and blasts friend and foe for 80 times power", async (t) => {
  const shell = { kind: "shell", team: "shells", role: "neutral", maxHealth: 1, at: "point", effects: ["fuse"] };
  const effects = {
    mortar: {
      offer: UPGRADE,
      use: { target: "point", cooldown: 40 },
      rules: [when("use", [{ launch: "lob", vars: { far: "point.x - self.x" } }])],
    },
    lob: {
      seconds: 0.5,
      vars: { far: 0 },
      shot: { speed: "2 * v.far", if: false },
      rules: [when("end", [{ summon: { ...shell, stats: { power: "self.stat('power')" } } }])],
    },
    fuse: {
      seconds: 10,
      rules: [
        when("end", [{ damage: "80 * self.stat('power')", to: { near: 12 }, source: "owner" }]),
        when("expire", [{ vanish: true }]),
      ],
    },
  };
  for (const setOff of [(game) => game.run(0.2), (game) => game.world.damage({ target: "summon0", amount: 1 })]) {
    const game = await playing(t, effects);
    game.foes([20], [30]);
    game.use("mortar", { point: { x: 10, y: 0 } });
    game.run(10.4);
    assert.deepEqual(game.wounds("hero", 0, 1), [0, 0, 0]);
    setOff(game);
    assert.deepEqual(game.wounds("hero", 0, 1), [800, 800, 0]);
  }
});

test("Tinker's Satchel's headset hurts and stuns the next five foes run through after the utility skill", async (t) => {
  const charges = "self.stacks('charge')";
  const game = await playing(t, {
    headset: {
      offer: UPGRADE,
      rules: [
        when(
          "used",
          [
            { if: `${charges} == 0`, launch: "field" },
            { apply: "charge", stacks: 5 },
          ],
          {
            if: "ability.has('utility')",
          },
        ),
      ],
    },
    charge: { stack: { max: 5 } },
    field: {
      seconds: 1e6,
      shot: { orbit: 0, radius: 3, hits: 0 },
      rules: [
        hurts("4 * self.stat('power')", stuns(5, "other"), { remove: "charge", stacks: 1, to: "self" }),
        when("touch", [{ remove: true }], { if: `${charges} == 1` }),
      ],
    },
  });
  game.foes(...times(7, (id) => [10 * id, 1]));
  for (let x = 0; x <= 70; x++) {
    game.world.move("hero", x, 0);
    if (x === 5 || x === 6) game.world.use({ entity: "hero", effect: "own:dash" });
    game.run(1 / 60);
  }
  assert.deepEqual(game.wounds(0, 1, 2, 3, 4, 5, 6), [0, 40, 40, 40, 40, 40, 0]);
  assert.equal(game.world.get(5).control.mode, "hold");
  game.run(5);
  assert.equal(game.world.get(5).control.mode, "free");
});

test("Marisa's Galactic Halo gives 12 block and 2 charge, and each 8 charge doubles the next attack", async (t) => {
  const doublings = "floor(self.stat('charge') / 8)";
  const halo = {
    use: { target: "self" },
    rules: [
      when("use", [{ change: { block: 12, charge: 2 } }]),
      when("attack", [{ modify: { mul: `pow(2, ${doublings})` } }, { change: { charge: `-8 * ${doublings}` } }]),
    ],
  };
  const game = await playing(t, { halo }, { add: card("halo"), stats: { charge: 0 } });
  game.foes([1]);
  game.equip("halo");
  const attackAfter = (plays) => {
    times(plays, () => game.use("halo"));
    return game.world.damage({ source: "hero", target: 0, amount: 6 }).dealt;
  };
  assert.deepEqual([3, 1, 0, 9].map(attackAfter), [6, 12, 6, 24]);
  assert.deepEqual([game.world.stat("hero", "block"), game.world.stat("hero", "charge")], [13 * 12, 2]);
});

test("Marisa's Star Barrage hits for 7, once more each time that it is played", async (t) => {
  const hits = [{ set: { hits: "v.hits + 1" } }, { times: "v.hits", do: [{ damage: 7, to: "other", attack: true }] }];
  const game = await playing(
    t,
    { stars: { vars: { hits: 0 }, use: {}, rules: [when("use", hits)] } },
    { add: card("stars") },
  );
  game.foes([1]);
  game.equip("stars");
  times(3, () => game.use("stars", { target: 0 }));
  assert.deepEqual(
    game.seen("damaged", "dealt"),
    times(1 + 2 + 3, () => 7),
  );
});

test("DotaCraft's Summon Bear calls a bear that regenerates, for 70 s", async (t) => {
  const summon = { kind: "bear", maxHealth: 600, seconds: 70, effects: ["mending"], stats: { power: 20 } };
  const game = await playing(t, {
    call: {
      offer: UPGRADE,
      use: { target: "self", cooldown: 45, cost: { mana: 125 } },
      rules: [when("use", [{ summon }])],
    },
    mending: { every: 1, rules: [when("interval", [{ heal: 0.5 }])] },
  });
  assert.deepEqual([game.use("call"), game.use("call")], [null, "cooldown"]);
  game.world.damage({ target: "summon0", amount: 100 });
  game.world.tick(69_999);
  assert.deepEqual([game.wounds("summon0"), game.seen("vanished")], [[100 - 69 * 0.5], []]);
  game.world.tick(1);
  assert.deepEqual(game.seen("vanished", "entity"), ["summon0"]);
});

test("DotaCraft's Volcano hurts, stuns and throws back all but its caster each 5 s, while it is channelled", async (t) => {
  const wave = [
    { damage: "it.has('building') ? 200 : 100", to: "it" },
    stuns(2, "it"),
    { if: "!it.has('building')", push: 100, from: "point", to: "it" },
  ];
  const erupt = [{ each: { near: 500 }, do: wave }];
  const game = await playing(t, {
    volcano: {
      offer: UPGRADE,
      use: { target: "point", range: 800, cooldown: 180, cost: { mana: 200 } },
      rules: [when("use", [{ apply: "channel" }, { launch: "crater", from: "point" }])],
    },
    channel: { seconds: 35, holds: true },
    crater: {
      seconds: 35,
      every: 5,
      shot: { radius: 500, if: false },
      rules: [
        when("start", erupt),
        when("interval", erupt, { if: "self.stacks('channel') > 0", else: [{ remove: true }] }),
      ],
    },
  });
  game.foes([750], [300, 100, { role: "player" }], [400, 0, { tags: ["building"] }]);
  game.use("volcano", { point: { x: 300, y: 0 } });
  assert.deepEqual([game.world.get(1).control.mode, game.world.get(0).position.x], ["hold", 850]);
  game.run(11);
  game.world.signal({ type: "remove", entity: "hero", effect: "mod:channel" });
  game.run(10);
  assert.deepEqual(game.wounds("hero", 0, 1, 2), [0, 100, 300, 600]);
});

test("DotaCraft's Reincarnation raises its holder 7 s after a death, once in 240 s", async (t) => {
  const rise = when("death", [{ revive: "self.maxHealth", after: 7 }], { cooldown: 240 });
  const { world } = await playing(t, { ankh: { offer: UPGRADE, persists: true, rules: [rise] } });
  const healthAfter = (ms) => {
    world.tick(ms);
    return world.get("hero").health;
  };
  world.kill("hero");
  assert.deepEqual([6999, 1, 240_000].map(healthAfter), [0, 1000, 1000]);
  world.kill("hero");
  assert.deepEqual([7000, 200_000].map(healthAfter), [1000, 1000]);
  world.kill("hero");
  assert.equal(healthAfter(60_000), 0);
});

test("Extra Credit's Coupon Sheet yields two shop perks for beating a boss round", async (t) => {
  const perks = when("signal", [{ times: 2, do: [{ apply: { pool: "perk" } }] }], {
    name: "roundWon",
    if: "data.boss == 1",
  });
  const game = await playing(t, { coupons: { offer: UPGRADE, rules: [perks] } });
  const perksAfter = (boss) => {
    game.send("roundWon", { boss });
    return game.world.get("hero").effects.find(({ effect }) => effect === "own:discount")?.stacks ?? 0;
  };
  assert.deepEqual([0, 1, 0, 1].map(perksAfter), [0, 2, 2, 4]);
});

test("Extra Credit's Prideful Joker adds 18 to the multiplier for each wild card that scores", async (t) => {
  const proud = when("signal", [{ change: { multiplier: 18 } }], { name: "cardScored", if: "data.wild == 1" });
  const game = await playing(t, { pride: { offer: UPGRADE, rules: [proud] } });
  for (const wild of [1, 0, 1]) game.send("cardScored", { wild });
  assert.equal(game.world.stat("hero", "multiplier"), 1 + 2 * 18);
});
