import assert from "node:assert/strict";
import { afterEach, describe, test } from "node:test";
import { arenaOf, assertNear, at, closeArenas, holding, tagged } from "./support/example-arena.mjs";
import { examplePacks } from "./support/example-packs.mjs";

afterEach(closeArenas);

const arena = arenaOf(examplePacks);

test("every example is in format 2 and in metres, and has a name, a description and an icon, as do its effects", () => {
  for (const pack of examplePacks) {
    assert.equal(pack.format, 2, pack.id);
    assert.equal(pack.units, "metres", pack.id);
    // Nobody holds a shot, and players never see the effect that waits for a first turn.
    const seen = Object.entries(pack.effects).filter(([name, { shot }]) => !shot && name !== "muster");
    for (const [key, { name, description, icon }] of [["pack", pack], ...seen])
      assert.ok(name && description && icon, `${pack.id}: ${key}`);
  }
});

test("no example pack changes a fight until its effects are handed out", () => {
  const { attack, effects } = arena();
  assert.equal(attack(90).health, 10);
  assert.deepEqual([effects("a"), effects("b")], [["tactics:muster"], []]);
});

describe("classics", () => {
  test("lifesteal heals a fifth of what was dealt", () => {
    const { attack, health } = arena({ ...holding("classics:lifesteal"), health: 50 });
    attack(40);
    assert.deepEqual(health("a", "b"), [58, 60]);
  });

  test("thorns against thorns reflect once each", () => {
    const { attack, health, seen } = arena(holding("classics:thorns"), holding("classics:thorns"));
    attack(40);
    assert.deepEqual(seen("damaged", "dealt"), [40, 20, 10]);
    assert.deepEqual(health("a", "b"), [80, 50]);
  });

  test("venom stacks a poison that bites six times under one aura", () => {
    const { world, attack, seen } = arena(holding("classics:venom"));
    attack(10);
    attack(10);
    assert.equal(world.get("b").effects[0].stacks, 2);
    world.tick(10_000);
    assert.deepEqual(seen("damaged", "dealt"), [10, 10, 4, 4, 4, 4, 4, 4]);
    assert.equal(world.get("b").health, 56);
    assert.equal(seen("aura").length, 1);
    assert.deepEqual(seen("stop", "timeMs"), [6000]);
  });

  test("execute finishes a target under a tenth, to the attacker's credit", () => {
    assert.equal(arena(holding("classics:execute")).attack(89).killed, false);
    const { attack, seen } = arena(holding("classics:execute"));
    assert.equal(attack(91).killed, true);
    assert.deepEqual(seen("died", "killer"), ["a"]);
  });

  test("a shield soaks 50 and is gone", () => {
    const { attack, effects } = arena({}, holding("classics:shield"));
    assert.deepEqual([attack(30).dealt, attack(30).dealt], [0, 10]);
    assert.deepEqual(effects("b"), []);
  });

  const provocations = { "at half health": (it) => it.attack(50), "after 180 s": (it) => it.world.tick(180_000) };
  for (const [when, provoke] of Object.entries(provocations)) {
    test(`a boss enrages ${when}, and only once`, () => {
      const it = arena({}, tagged("boss"));
      assert.equal(it.counter(10).dealt, 10);
      provoke(it);
      assert.equal(it.world.get("b").control.speedMultiplier, 1.3);
      it.attack(49);
      it.world.tick(180_000);
      assert.equal(it.seen("effectApplied", "effect").filter((name) => name === "classics:enraged").length, 1);
      assert.equal(it.counter(10).dealt, 15);
    });
  }

  test("a pity crit never comes first, and never fails five times in a row", () => {
    const { attack } = arena(holding("classics:pityCrit"), { maxHealth: 1e9 });
    const dealt = Array.from({ length: 1000 }, () => attack(1).dealt).join("");
    assert.match(dealt, /^(1{1,4}2)+1{0,4}$/);
  });

  test("a row of 1,000 volatile entities all die, as each death starts a new chain", () => {
    const { world, spawn, seen } = arena(at(-50), at(-50));
    for (let id = 0; id < 1000; id++) spawn(id, { ...holding("classics:volatile"), ...at(3 * id) });
    world.kill(0);
    assert.equal(new Set(seen("died", "entity")).size, 1000);
  });

  test("second wind saves once", () => {
    const { attack } = arena({}, holding("classics:secondWind"));
    assert.equal(attack(500).health, 31);
    assert.equal(attack(500).killed, true);
  });
});

describe("stun", () => {
  const always = { packParams: { stun: { chance: 1 } } };

  test("a stun holds and disarms for 2 s, cannot be prolonged, and leaves 5 s of immunity", () => {
    const { world, attack, counter } = arena(holding("stun:mace"), {}, always);
    const modeAfter = (ms) => {
      world.tick(ms);
      attack(1);
      return world.get("b").control.mode;
    };
    assert.deepEqual([modeAfter(0), modeAfter(1999)], ["hold", "hold"]);
    assert.equal(counter(10).blocked, "cancelled");
    assert.deepEqual([modeAfter(1), modeAfter(4999)], ["free", "free"]);
    assert.equal(counter(10).dealt, 10);
    assert.equal(modeAfter(1), "hold");
  });

  test("the unstoppable are never stunned", () => {
    const { attack, effects } = arena(holding("stun:mace"), tagged("unstoppable"), always);
    attack(1);
    assert.deepEqual(effects("b"), ["stun:unstoppable"]);
  });
});

describe("elements", () => {
  for (const [tag, expected] of Object.entries({ fiery: [5, 20, 10], icy: [20, 5, 10], warded: [0, 0, 10] })) {
    test(`the ${tag} take ${expected.join(", ")} from 10 of fire, frost and steel`, () => {
      const { attack } = arena({}, tagged(tag));
      assert.deepEqual(
        ["fire", "frost", "steel"].map((element) => attack(10, tagged(element)).dealt),
        expected,
      );
    });
  }

  test("a fire weapon burns three times, and weakness counts for the burn too", () => {
    const { world, attack, seen } = arena(holding("elements:fireWeapon"), tagged("icy"));
    attack(10);
    world.tick(9000);
    assert.deepEqual(seen("damaged", "dealt"), [20, 6, 6, 6]);
  });

  test("a frost weapon slows for 2 s and puts a burn out", () => {
    const { world, attack, seen } = arena(holding("elements:frostWeapon"), holding("elements:burning"));
    attack(10);
    assert.equal(world.get("b").control.speedMultiplier, 0.6);
    world.tick(2000);
    assert.equal(world.get("b").control.speedMultiplier, 1);
    assert.deepEqual(seen("damaged", "dealt"), [10]);
  });
});

test("a combo adds a tenth for each hit up to double, and ends on a pause or a wound", () => {
  const { world, attack, counter, seen } = arena(holding("combo:fighter"), { maxHealth: 1000 });
  for (let hit = 0; hit < 12; hit++) assertNear(attack(10).amount, Math.min(10 + hit, 20));
  assert.equal(seen("hud", "text").at(-1), "12 hit combo");
  world.tick(2000);
  assert.equal(attack(10).amount, 10);
  counter(1);
  assert.equal(attack(10).amount, 10);
});

test("a bounty pays and heals for foes, triple for the wanted, and nothing for allies", () => {
  const { attack, spawn, seen, health } = arena({ ...holding("bounty:hunter"), health: 50 });
  spawn("outlaw", tagged("wanted"));
  spawn("friend", { role: "player" });
  spawn("ogre", { maxHealth: 250 });
  for (const target of ["b", "outlaw", "friend", "ogre"]) attack(500, { target });
  assert.deepEqual(seen("packEvent", "data"), [
    { gold: 10, kills: 1 },
    { gold: 30, kills: 2 },
    { gold: 25, kills: 3 },
  ]);
  assert.deepEqual(health("a"), [80]);
  assert.deepEqual(seen("chat", "text"), ["a has 3 kills in one life"]);
});

test("a banner inspires only allies in range, until a second after they leave", () => {
  const { world, spawn, attack, counter } = arena(at(6));
  spawn("far", { role: "player", ...at(6.5) });
  spawn("bearer", { role: "player", ...holding("banner:bearer") });
  assert.equal(attack(8).dealt, 10);
  world.tick(5000);
  assert.deepEqual([attack(8).dealt, attack(8, { source: "far" }).dealt, counter(8).dealt], [10, 8, 8]);
  world.move("a", 50, 0);
  world.tick(1000);
  assert.equal(attack(8).dealt, 8);
});

describe("boss", () => {
  test("the first phase slams near foes after a wind-up that gives time to run", () => {
    const { world, spawn, health } = arena({}, tagged("warlord"));
    spawn("minion");
    spawn("runner", { role: "player" });
    world.tick(4000);
    assert.equal(world.get("b").control.mode, "hold");
    world.move("runner", 6, 0);
    world.tick(1000);
    assert.deepEqual(health("a", "minion", "runner"), [85, 100, 100]);
  });

  test("the second phase opens with a protected roar, and strikes the three nearest foes", () => {
    const { world, spawn, attack, health } = arena({}, tagged("warlord"));
    for (const x of [11, 10, 9]) spawn(x, { role: "player", ...at(x) });
    attack(35);
    assert.equal(attack(1).blocked, "protected");
    world.tick(2000);
    assert.deepEqual(health("a", 9, 10, 11), [92, 92, 92, 100]);
  });

  test("one great blow skips to the third phase, which burns each second and slams again", () => {
    const { world, attack, seen } = arena({}, tagged("warlord"));
    attack(70);
    world.tick(5000);
    assert.deepEqual(seen("damaged", "dealt"), [70, 4, 4, 4, 4, 4, 15]);
    assert.deepEqual(seen("music", "sound"), ["boss_stone", "boss_inferno"]);
  });

  test("each phase has its own music and banner, and death leaves nothing playing", () => {
    const { world, attack, seen } = arena({}, tagged("warlord"));
    for (let blow = 0; blow < 3; blow++) {
      attack(35);
      world.tick(1500);
    }
    assert.deepEqual(seen("music", "sound"), ["boss_stone", "boss_storm", "boss_inferno"]);
    assert.deepEqual(seen("hud", "text"), ["b awakens", "b calls the storm", "b bursts into flame", "b has fallen"]);
    assert.deepEqual(seen("packEvent", "data"), [{ phase: 3 }]);
    assert.deepEqual(new Set(seen("stop", "handle")), new Set([...seen("music", "handle"), ...seen("aura", "handle")]));
  });
});

describe("the built-in mechanics, written as packs", () => {
  const certain = { chancePercent: 100 };

  for (const [settings, expected] of [
    [{}, [2000, 0, 4000, 20, 6000]],
    [{ damageMultiplier: 3, streakMultiplier: 0.25, healHealthPercent: 10 }, [60, 0, 60, 20, 60]],
    [{ streakMultiplier: 2, healStaminaPercent: 5 }, [2000, 0, 8000, 20, 12_000]],
  ]) {
    test(`flash deals and heals as Black Flash does, with ${JSON.stringify(settings)}`, () => {
      const play = (tags, config) => {
        const { world, attack } = arena({ tags, health: 5, maxStamina: 40, stamina: 0 }, { maxHealth: 1e6 }, config);
        return [[20], [0], [20], [20, { indirect: true }], [20]].map((hit) => {
          const { amount, health } = attack(...hit);
          return { amount, health, healed: world.get("a").health, stamina: world.get("a").stamina };
        });
      };
      const pack = play(["sorcerer"], { packParams: { flash: { ...certain, ...settings } } });
      assert.deepEqual(pack, play([], { blackFlash: { ...certain, ...settings } }));
      assert.deepEqual(
        pack.map(({ amount }) => amount),
        expected,
      );
    });
  }

  test("a miss ends a flash streak", () => {
    const { world, attack } = arena(tagged("sorcerer"), { maxHealth: 1e6 });
    const amounts = [100, 100, 0, 100].map((chancePercent) => {
      world.configure({ packs: examplePacks, packParams: { flash: { chancePercent } } });
      return attack(20).amount;
    });
    assert.deepEqual(amounts, [2000, 4000, 20, 2000]);
  });

  for (const [name, maxHealth, scale] of [
    ["burst", 210, 2.08],
    ["fortress", 236, 2.24],
    ["speed", 192, 1.96],
  ]) {
    test(`evolve takes the ${name} form as Digivolution does, from the first blow to the corpse`, () => {
      const play = (tags, config) => {
        const { world, attack, counter } = arena({}, { tags }, config);
        const moves = [
          () => attack(79),
          () => attack(1),
          () => attack(5),
          () => world.tick(9999),
          () => world.tick(1),
          () => counter(10),
          () => attack(180),
          () => attack(500),
          () => world.respawn("b"),
        ];
        return moves.map((move) => {
          const { amount, blocked } = move();
          const { health, maxHealth, control, appearance } = world.get("b");
          return { amount, blocked, health, maxHealth, control, scale: appearance.scale, colors: appearance.colors };
        });
      };
      const { forms } = arena({}, {}, { digivolution: {} }).world.config.digivolution;
      const weights = { burstWeight: 0, fortressWeight: 0, speedWeight: 0, [`${name}Weight`]: 1 };
      const pack = play(["rookie"], { packParams: { evolve: { ...certain, ...weights } } });
      assert.deepEqual(
        pack,
        play([], { digivolution: { ...certain, forms: forms.filter((form) => form.name === name) } }),
      );
      assertNear(pack[4].health, maxHealth);
      assertNear(pack[4].scale, scale);
    });
  }
});
