// resolveMods: which mods load together, and what is said of the rest.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { createWorld, createWorldSync } from "hitwire";
import { readMods, resolveMods } from "hitwire/mods";
import { idsOf, modsOf, PNG, pack, resolve } from "./support/mod-files.mjs";
import { seededDice } from "./support/random-calls.mjs";

const applying = (effect) => ({ effects: { e: { rules: [{ on: "start", do: [{ apply: effect }] }] } } });
const feeding = (from, to) => ({
  stats: { x: 1, y: 1 },
  effects: { e: { stats: { [to]: { add: `self.stat('${from}')` } } } },
});
const BROKEN = { effects: { e: { seconds: "1 +" } } };
const at = (version, more) => ({ version, ...more });

describe("which load", () => {
  // Each row: the packs, then what becomes of each, then the options.
  const rows = {
    "the higher version, by number": [[["a", at("1.9.0")], ["a", at("1.10.0")], ["a"]], "duplicate loads duplicate"],
    "the older version, if the newer is broken": [
      [
        ["a", at("1.0.0")],
        ["a", at("2.0.0", BROKEN)],
      ],
      "loads invalid",
    ],
    "or lacks a mod": [
      [
        ["a", at("1.0.0")],
        ["a", at("2.0.0", { requires: { x: "*" } })],
        ["b", { requires: { a: "^1" } }],
      ],
      "loads requires loads",
    ],
    "none that needs a broken one, at any remove": [
      [["a", { requires: { b: "*" } }], ["b", { requires: { c: "*" }, ...applying("c:e") }], ["c", BROKEN], ["d"]],
      "requires requires invalid loads",
    ],
    "none that needs one that is off": [
      [["a", { requires: { b: "*" } }], ["b"]],
      "requires disabled",
      { disabled: ["b"] },
    ],
    "only those whose range fits": [
      [
        ["a", { requires: { c: "^2" } }],
        ["b", { requires: { c: ">=1.1 <2" } }],
        ["c", at("1.2.0-beta")],
      ],
      "requires loads loads",
    ],
    "two that need each other": [
      [
        ["a", { requires: { b: "*" } }],
        ["b", { requires: { a: "*" } }],
      ],
      "loads loads",
    ],
    "one whose optional pack is absent or broken": [
      [
        ["a", { optional: { b: "*", x: "*" }, ...applying("b:e") }],
        ["b", { effects: { f: { seconds: "+" } } }],
      ],
      "loads invalid",
    ],
    "not one whose optional pack is of another version": [
      [
        ["a", { optional: { b: "^2" } }],
        ["b", at("1.0.0")],
      ],
      "requires loads",
    ],
    "unless that does not load": [
      [
        ["a", { optional: { b: "^2" } }],
        ["b", { requires: { x: "*" } }],
      ],
      "loads requires",
    ],
    "not the one that declares a conflict": [
      [
        ["a", { conflicts: { c: "*" } }],
        ["b", { conflicts: { c: "<1" } }],
        ["c", at("1.0.0")],
      ],
      "conflicts loads loads",
    ],
    "the first of two that refuse each other, and one that refuses the second": [
      [
        ["a", { conflicts: { b: "*" } }],
        ["b", { conflicts: { a: "*" } }],
        ["c", { conflicts: { b: "*" } }],
      ],
      "loads conflicts loads",
    ],
    "one in conflict with a mod that does not load": [
      [["a"], ["b", { conflicts: { a: "*" } }], ["c", { conflicts: { b: "*" } }]],
      "loads conflicts loads",
    ],
    "one whose stat a broken mod declares first": [
      [
        ["a", { stats: { x: { base: 1, max: "y" }, z: { base: 1, max: "no" } } }],
        ["b", { stats: { y: { base: 1, max: "x" }, x: 1 } }],
      ],
      "invalid loads",
    ],
    "ids that every object has": [
      [["__proto__"], ["constructor", { requires: { ["__proto__"]: "*" } }], ["a", { requires: { toString: "*" } }]],
      "loads loads requires",
    ],
    "none that passes for a mechanic": [[[":blackFlash"]], "invalid", { config: { blackFlash: {} } }],
    "none in place of the game's pack, though one may need it": [
      [
        ["game", at("9.0.0")],
        ["a", { requires: { game: "^1" } }],
        ["b", { conflicts: { game: "*" } }],
      ],
      "duplicate loads conflicts",
      { config: { packs: [pack("game", at("1.0.0"))] } },
    ],
    "none that would cost the game's pack a modifier": [
      [
        ["a", feeding("x", "y")],
        ["b", feeding("y", "x")],
      ],
      "invalid loads",
      { config: { packs: [pack("game", feeding("y", "x"))] } },
    ],
    "none that breaks the game's pack": [
      [
        ["a", { requires: { big: "*" }, ...applying("big:e") }],
        ["bad", { effects: {}, description: "x".repeat(400) }],
        ["big", { description: "x".repeat(900) }],
      ],
      "loads invalid loads",
      { config: { packs: [pack("game", { optional: { bad: "*" }, ...applying("bad:e") })] } },
    ],
  };
  for (const [name, [packs, fates, options]] of Object.entries(rows))
    test(name, async () => {
      const mods = await modsOf(...packs.map(([id, more]) => pack(id, more)));
      const { loaded, skipped, config } = await resolve(mods, options);
      const reasons = skipped.map(({ reason }) => reason);
      assert.equal(mods.map((mod) => (loaded.includes(mod) ? "loads" : reasons.shift())).join(" "), fates);
      createWorldSync(config).dispose();
    });
});

test("a message names the file, the line and the fix", async () => {
  const { skipped } = await resolve(
    modsOf(
      pack("a").replace('"a",', '"a"'),
      pack("b", at("new")),
      pack("c", { requires: { a: "soon" } }),
      pack("d", { requires: { x: "^1.2" } }),
      pack("e", { conflicts: { f: "*" } }),
      pack("f"),
    ),
  );
  assert.match(skipped[0].message, /^0\/pack\.json:4:3: .*","|^0\/pack\.json:4:3: .*comma/);
  assert.deepEqual(
    skipped.slice(1).map(({ message }) => message),
    [
      '1/pack.json:7:14: version is "new", but must be three numbers, such as "1.0.0".',
      '2/pack.json:8:10: requires.a is "soon", but must be a range of versions, such as "^1.2.0" or "*".',
      '3/pack.json:8:10: It needs "x" ^1.2, which is not installed; install it.',
      '4/pack.json:8:10: It cannot be used with "f"; turn one of them off.',
    ],
  );
});

describe("the game's config", () => {
  test("gains annotate and budget, unless it says otherwise", async () => {
    assert.deepEqual((await resolve([])).config, { annotate: true, budget: true, packs: [] });
    const config = { annotate: false, budget: { fuel: 50_000 }, seed: 3, packs: [] };
    assert.deepEqual((await resolve([], { config })).config, config);
  });

  test("keeps its packs on, and its stats as it declares them", async () => {
    const config = { stats: { power: 10 }, packs: [pack("z", { stats: { mana: 20 } })] };
    const resolved = await resolve(modsOf(pack("a", { stats: { power: 1, mana: 2 } })), { config, disabled: ["z"] });
    const world = createWorldSync(resolved.config);
    world.spawn({ id: 1, maxHealth: 1 });
    const { power, mana } = world.get(1).stats;
    assert.deepEqual([power, mana, idsOf(world.config.packs).sort()], [10, 20, ["a", "z"]]);
  });

  test("keeps the settings that a mechanic's file does not name, and its forms", async () => {
    const config = {
      digivolution: { evolvedScale: 5, chancePercent: 1 },
      shapeChanger: { forms: { a: { maxHealth: 3 } } },
    };
    const files = {
      "digivolution.cfg": "\uFEFF[General]\r\n# EvolvedScale = 2\r\n  chancepercent = 12,5\r\n",
      "forms.json": '{"forms": {"a": {"maxHealth": 9}, "b": {"maxHealth": 7}}}',
    };
    const { digivolution, shapeChanger } = (await resolve(readMods(files), { config })).config;
    assert.deepEqual([digivolution.evolvedScale, digivolution.chancePercent], [5, 12.5]);
    assert.deepEqual([shapeChanger.forms.a.maxHealth, shapeChanger.forms.b.maxHealth], [3, 7]);
  });

  test("rejects if it is at fault, as do wrong options", async () => {
    await assert.rejects(resolve([], { config: { blackFlash: { soundVolume: 9 } } }), {
      path: "blackFlash.soundVolume",
    });
    await assert.rejects(resolveMods([], {}), { path: "options.createWorld" });
    await assert.rejects(resolve([], { disable: [] }), { path: "options.disable" });
    await assert.rejects(resolveMods(modsOf(pack("a")), { createWorld }), { path: "mods" });
  });
});

describe("settings", () => {
  const params = { bonus: { default: 2, min: 1, max: 5, step: 0.5, label: "Bonus", description: "More." }, isOn: true };

  test("have a JSON Schema that a validator takes, for packs and mechanics", async () => {
    const files = {
      "pack.json": pack("a", { params }),
      "blackflash_config.json": "",
      "digivolution.cfg": "",
      "forms.json": "",
    };
    const mods = await readMods(files);
    const { config } = createWorldSync((await resolve(mods)).config);
    for (const { kind, schema } of mods) {
      const fits = new Ajv({ strict: false, logger: false }).compile(schema);
      assert.deepEqual([fits(config[kind] ?? { bonus: 5 }), fits({ bonus: 6 })], [true, false], kind);
    }
    assert.deepEqual(mods.at(-1).schema.properties, {
      bonus: {
        type: "number",
        title: "Bonus",
        description: "More.",
        default: 2,
        minimum: 1,
        maximum: 5,
        "x-step": 0.5,
      },
      isOn: { type: "boolean", title: "Is on", default: true },
    });
  });

  test("that no longer fit are left out with a warning, and the rest apply", async () => {
    const settings = { a: { bonus: 9, isOn: false, old: 1 }, off: { x: 1 }, ":blackFlash": { soundVolume: 0.1, x: 1 } };
    const options = { config: { blackFlash: {} }, settings, disabled: ["off"] };
    const { config, warnings } = await resolve(modsOf(pack("a", { params }), pack("off")), options);
    assert.deepEqual([config.packParams, config.blackFlash.soundVolume], [{ a: { isOn: false } }, 0.1]);
    assert.equal(warnings.length, 4);
    assert.equal(warnings[0], 'The settings of "off" are not used, as that mod is not loaded.');
    assert.equal(warnings[1], 'The setting bonus of "a" is 9, but must be 5 or less.');
  });

  test("go over the game's packParams, which may name a mod that is absent", async () => {
    const config = { packParams: { a: { bonus: 3, isOn: false }, absent: { x: 1 } } };
    const resolved = await resolve(modsOf(pack("a", { params })), { config, settings: { a: { bonus: 4 } } });
    assert.deepEqual(resolved.config.packParams, { a: { bonus: 4, isOn: false } });
  });

  test("may be named __proto__", async () => {
    const own = (value) => ({ ["__proto__"]: value });
    const { config } = await resolve(modsOf(pack("__proto__", { params: own(1) })), { settings: own(own(5)) });
    assert.equal(JSON.stringify(createWorldSync(config).config.packParams), '{"__proto__":{"__proto__":5}}');
  });
});

test("a result cannot be changed, and what it was made of is left open", async () => {
  const options = { config: { stats: { power: 1 } }, settings: { a: { x: 2 } } };
  const files = { "pack.json": pack("a", { authors: ["Us"], params: { x: 1 } }), "i.png": PNG };
  const resolved = await resolve(readMods(files), options);
  const [mod] = resolved.loaded;
  const parts = [resolved, resolved.config.stats, resolved.loaded, resolved.skipped, resolved.catalog[0]];
  for (const part of [...parts, mod.authors, mod.files, mod.schema.properties.x, ...resolved.assets.values()])
    assert.throws(() => Object.assign(part, { more: 1 }), TypeError);
  for (const { assets } of [resolved, mod]) assert.throws(() => assets.clear(), TypeError);
  options.config.stats.power = options.settings.a.x = 9;
  assert.deepEqual([resolved.config.stats, resolved.config.packParams], [{ power: 1 }, { a: { x: 2 } }]);
});

test("whatever bad mods are beside them, the good ones load, in any order, and so does the config", async () => {
  for (let seed = 1; seed <= 60; seed++) {
    const { pick, some, fraction, chance } = seededDice(seed);
    const ids = ["b", "m", "y"];
    const good = ids.map((id, index) => {
      const needed = some(ids.slice(0, index), 0.5);
      const requires = Object.fromEntries(needed.map((other) => [other, "^1"]));
      const stats = { mana: { base: 1, max: "cap" }, cap: 5 };
      const links = { requires, optional: { z: "^7" }, conflicts: { a: "*" } };
      return pack(id, at("1.0.0", { ...links, stats, params: { x: 1 }, ...applying(`${pick([...needed, "z"])}:e`) }));
    });
    const faults = [
      (id) => pack(id, at("2.0.0", BROKEN)),
      (id) => pack(id, at("2.0.0")).slice(0, -1 - Math.floor(fraction() * 60)),
      (id) => pack(id, at("2.0.0", { requires: { absent: "*" }, effects: {} })),
      (id) => pack(id, at("2.0.0", { conflicts: { game: "*" }, effects: {} })),
      (id) => pack(id, { ...at("2.0.0", applying("absent:e")), conflicts: { [pick(ids)]: "*" } }),
      (id) => pack(id, at("2.0.0", { stats: { cap: { base: 1, max: "mana" }, own: { base: 1, max: "absent" } } })),
      (id) => pack(id, at("2.0.0", { icon: "./../x.png" })),
      () => pack("game", at("2.0.0")),
      () => pick(["", "null", "[]", '"text"', "[".repeat(9999), '{"id": {"__proto__": 1}}', "\0\x01"]),
    ];
    const bad = some(faults, 0.4).map((fault) => fault(pick([...ids, "a", "z", "__proto__"])));
    const texts = [...good, ...bad].map((text) => [fraction(), text]).sort(([a], [b]) => a - b);
    const resolved = await resolve(modsOf(...texts.map(([, text]) => text)), {
      config: { packs: [pack("game")] },
      settings: { [pick(ids)]: { x: pick([2, "two", null]), ...(chance(0.5) && { old: 1 }) }, a: pick([{ x: 1 }, 7]) },
    });
    assert.deepEqual(resolved.config.packs.slice(1), good, `seed ${seed}: ${JSON.stringify(resolved.skipped)}`);
    assert.equal(resolved.skipped.length, bad.length);
    createWorldSync(resolved.config).dispose();
  }
});
