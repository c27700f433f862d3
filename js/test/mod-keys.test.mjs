// What the core does for a mod: described params, optional packs, its own assets, and annotations.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createWorldSync } from "hitwire";
import { createView } from "hitwire/view";

const packOf = (effect, more = {}) => ({ format: 2, id: "mod", effects: { e: { attach: true, ...effect } }, ...more });
const onHit = (...actions) => ({ rules: [{ on: "damaged", do: actions }] });
const ofType = (list, type) => list.filter((entry) => entry.type === type);

function duel(config) {
  const world = createWorldSync({ seed: 1, ...config });
  world.spawn({ id: "hero", name: "Hero {0}", role: "player", maxHealth: 100 });
  world.spawn({ id: "ogre", name: "Ogre", role: "enemy", maxHealth: 1e6 });
  return { world, strike: (amount = 1) => world.damage({ source: "hero", target: "ogre", amount }) };
}

describe("params", () => {
  const params = { on: true, bonus: { default: 2, min: 1, max: 5, step: 0.5, label: "Bonus", description: "More." } };
  const pack = packOf({ rules: [{ on: "attack", if: "p.on", do: [{ modify: { add: "p.bonus" } }] }] }, { params });
  const dealt = (mod) => duel({ packs: [pack], packParams: { mod } }).strike().dealt;

  test("a boolean is a condition, and overrides apply up to each bound", () => {
    assert.deepEqual([{}, { on: false }, { bonus: 1 }, { bonus: 5 }, { bonus: 1.25 }].map(dealt), [3, 1, 2, 6, 2.25]);
  });

  for (const [override, message] of [
    [{ bonus: 5.5 }, "packParams.mod.bonus is 5.5, but must be 5 or less."],
    [{ bonus: 0 }, "packParams.mod.bonus is 0, but must be 1 or more."],
    [{ bonus: true }, "packParams.mod.bonus is true, but must be a number."],
    [{ on: 1 }, "packParams.mod.on is 1, but must be true or false."],
  ])
    test(message, () => assert.throws(() => dealt(override), { code: "invalid_config", message }));

  for (const [param, path] of [
    [{ default: 9, max: 5 }, "x.default"],
    [{ default: 3, min: 4, max: 2 }, "x.default"],
    [{ default: 1, step: 0 }, "x.step"],
    [{ default: true, min: 0 }, "x.min"],
    [{ min: 0 }, "x.default"],
    [{ default: 1, lable: "X" }, "x.lable"],
    ["much", "x"],
  ])
    test(`${JSON.stringify(param)} is refused`, () => {
      const packs = [packOf({}, { params: { x: param } })];
      assert.throws(() => createWorldSync({ packs }), { code: "invalid_config", path: `packs[0].params.${path}` });
    });

  test("words for people change no hash, and a snapshot keeps them", () => {
    const plain = createWorldSync({ packs: [{ ...pack, params: { on: true, bonus: 2 } }] });
    const { world } = duel({ packs: [{ ...pack, requires: { other: "^1.0.0" } }], packParams: { mod: { on: true } } });
    assert.equal(world.configHash, plain.configHash);
    plain.restore(world.snapshot());
    assert.deepEqual(plain.config, world.config);
    assert.deepEqual(plain.config.packs[0].params, params);
  });
});

describe("an optional pack", () => {
  const fire = { format: 2, id: "fire", effects: { burn: { stack: { max: 9 }, vars: { heat: 0 } } } };
  const summon = { kind: "imp", maxHealth: 1, effects: ["fire:burn"] };
  const actions = onHit(
    { apply: "fire:burn", stacks: 3, vars: { heat: 1 } },
    { remove: "fire:burn", stacks: 1 },
    { event: "seen", data: { stacks: "self.stacks('fire:burn')" } },
    { summon },
  );
  const pack = packOf(actions, { optional: { fire: "*" } });

  function secondHit({ strike }) {
    strike();
    const { events } = strike();
    assert.deepEqual(ofType(events, "packProblem"), []);
    return [ofType(events, "packEvent")[0].data.stacks, ofType(events, "summonRequested")[0].spec.effects];
  }

  test("counts for nothing while absent, and acts once it is loaded", () => {
    const fight = duel({ packs: [pack] });
    assert.deepEqual(secondHit(fight), [0, []]);
    fight.world.configure({ packs: [pack, fire] });
    assert.deepEqual(secondHit(fight), [2, ["fire:burn"]]);
  });

  test("must have the effect when it is there, and excuses no other pack", () => {
    assert.throws(() => createWorldSync({ packs: [pack, { ...fire, effects: {} }] }), /"fire:burn"/);
    assert.throws(() => createWorldSync({ packs: [{ ...pack, optional: { ice: "*" } }] }), /"fire" is not loaded/);
  });
});

describe("a key that starts with ./", () => {
  const effect = {
    show: [{ type: "music", sound: "./tune.ogg" }],
    ...onHit({ emit: { type: "sound", sound: "./a/b.ogg" } }, { emit: { type: "hud", text: "./text", icon: "sword" } }),
  };

  test("goes out under the pack's id, and other keys and texts as they are", () => {
    const { world, strike } = duel({ packs: [packOf({ ...effect, icon: "./e.png" })] });
    const [sound, hud] = strike().directives;
    assert.deepEqual([sound.sound, hud.text, hud.icon], ["mod:mod/a/b.ogg", "./text", "sword"]);
    assert.equal(ofType(world.sync().directives, "music")[0].sound, "mod:mod/tune.ogg");
    assert.equal(world.catalog[0].icon, "mod:mod/e.png");
  });
});

describe("annotate", () => {
  const text = "{{{other.name}}} hit for { hit.dealt / 3 }: {hit.isAttack}";
  const emits = [
    ...["hitSplat", "hud", "notification", "chat"].map((type) => ({ type, text })),
    { type: "sound", sound: "s" },
    { type: "particles", effect: "p" },
    { type: "bolt", effect: "b" },
    { type: "cue", cue: "c" },
    { type: "spin" },
    { type: "flip" },
  ];
  const show = [{ type: "aura", effect: "glow", colors: [0, 0] }];
  const packs = [packOf({ show, ...onHit(...emits.map((emit) => ({ emit }))) })];
  const mechanics = { blackFlash: { chancePercent: 100 }, digivolution: { chancePercent: 100 } };

  test("names the pack of each directive, and gives each text's parts", () => {
    const { world, strike } = duel({ packs, annotate: true });
    const { directives } = strike();
    assert.deepEqual(
      directives.map(({ type, mod }) => [type, mod]),
      emits.map(({ type }) => [type, "mod"]),
    );
    for (const { template, args, text: filled } of directives.slice(0, 4)) {
      assert.deepEqual([template, filled], [text, "{Hero {0}} hit for 0.33: true"]);
      assert.deepEqual(args, { "other.name": "Hero {0}", "hit.dealt / 3": "0.33", "hit.isAttack": "true" });
    }
    const view = createView();
    view.follow(world);
    assert.deepEqual(
      [...view.playing.values()].map(({ mod }) => mod),
      ["mod", "mod"],
    );
  });

  test("names the built-in mechanics", () => {
    const { world, strike } = duel({ ...mechanics, annotate: true });
    const directives = [strike(), strike(4500), world.tick(10_000)].flatMap((output) => output.directives);
    const typesOf = (id) => [...new Set(directives.filter(({ mod }) => mod === id).map(({ type }) => type))].join();
    assert.equal(typesOf(":blackFlash"), "hitSplat,particles,sound,hud,chat");
    assert.equal(typesOf(":digivolution"), "music,aura,particles");
    assert.deepEqual(ofType(directives, "chat")[0].args, { player: "Hero {0}", streak: "2" });
  });

  test("tells of each blocked hit", () => {
    const ward = packOf({ rules: [{ on: "incoming", if: "hit.base > 5", do: [{ cancel: true }] }] });
    const { world, strike } = duel({ packs: [ward], annotate: true });
    const blocked = (reason) => [{ type: "blocked", timeMs: 0, entity: "ogre", source: "hero", reason }];
    assert.deepEqual(ofType(strike().events, "blocked"), []);
    assert.deepEqual(strike(9).events, blocked("cancelled"));
    world.kill("ogre");
    assert.deepEqual(strike().events, blocked("dead"));
    assert.deepEqual(duel({ packs: [ward] }).strike(9).events, []);
  });

  test("adds nothing else, spends no fuel, and is the same through commands", () => {
    const [off, on, json] = [false, true, true].map((annotate) =>
      duel({ ...mechanics, packs, annotate, budget: true }),
    );
    const annotated = on.strike();
    const command = JSON.stringify({ op: "damage", source: "hero", target: "ogre", amount: 1 });
    assert.deepEqual(JSON.parse(json.world.runJson(command)).result, annotated);
    const directives = annotated.directives.map(({ mod, template, args, ...rest }) => rest);
    assert.deepEqual({ ...annotated, directives }, off.strike());
    for (const read of [(world) => world.hash(), (world) => world.configHash, (world) => world.usage()])
      assert.deepEqual(read(on.world), read(off.world));
    assert.equal("annotate" in off.world.config, false);
  });

  test("does not end a long tick sooner", () => {
    const drip = packOf({ every: 0.02, protects: true, rules: [{ on: "interval", do: [{ damage: 1 }] }] });
    const [off, on] = [false, true].map((annotate) => duel({ packs: [drip], annotate }).world.tick(1_500_000));
    assert.ok(on.events.length > 0);
    assert.equal(on.pendingMs, off.pendingMs);
  });
});
