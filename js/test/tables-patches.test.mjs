import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { openModLibrary } from "hitwire/mods";
import { applied, CARELESS, gameTables, loaded, modFiles, rowsOf } from "./support/tables.mjs";

const patching = (id, patch, pack) => modFiles(id, { patch: [patch].flat() }, pack);
const onWhip = (id, operations, pack) => patching(id, { table: "weapons", row: "whip", ...operations }, pack);
const told = ({ problems }) => problems.map(({ mod, code }) => `${mod} ${code}`);

test("each operation runs for all mods before the next, on a copy of a frozen row", async () => {
  const mods = await loaded([
    onWhip("a", { mul: { damage: 2 } }),
    onWhip("b", { add: { damage: 1 } }),
    onWhip("c", { set: { damage: 10 } }),
  ]);
  assert.deepEqual(
    [mods.row("weapons", "whip").damage, mods.row("weapons", "whip").fire(), mods.problems],
    [22, "lash", []],
  );
  const lists = await loaded([
    patching("a", { table: "waves", row: 0, remove: { pool: "bat" } }),
    patching("b", { table: "waves", row: 0, append: { pool: ["wolf", "bat"] } }),
  ]);
  assert.deepEqual(lists.row("waves", 0).pool, ["wolf"]);
});

test("`where` reads unpatched fields, of mods' rows too", async () => {
  const mods = await loaded([
    onWhip("a", { set: { type: "orbit" } }),
    patching("b", { table: "weapons", where: { type: "melee", damage: { min: 20, max: 20 } }, add: { damage: 1 } }),
    modFiles("c", { add: { weapons: { x: { like: "whip" } } } }),
    patching("d", { table: "passives", where: { isRare: false }, mul: { "steps.*.gold": 2, "effect.damage": 3 } }),
  ]);
  assert.deepEqual(
    Object.values(mods.tables.weapons.rows).map(({ damage }) => damage),
    [21, 5, 21],
  );
  assert.deepEqual(
    mods.tables.passives.rows.map(({ steps }) => steps),
    [[{ gold: 10 }, { gold: 100 }], [{ gold: 10 }]],
  );
});

test("`add` and `mul` pass over rows that lack the field and over Infinity, and clamp with a warning", async () => {
  const mods = await loaded([
    patching("m", [
      { table: "weapons", where: {}, mul: { speed: 100 } },
      { table: "waves", where: {}, mul: { to: 2 } },
    ]),
  ]);
  assert.deepEqual([mods.row("weapons", "orbit").speed, "speed" in mods.row("weapons", "whip")], [1000, false]);
  assert.deepEqual(
    mods.tables.waves.rows.map(({ to }) => to),
    [120, 240, Infinity],
  );
  assert.deepEqual(
    mods.problems.map(({ code, line, value, max }) => [code, line, value, max]),
    [["clamped", 7, 10000, 1000]],
  );
});

test("a patch that changes nothing is told", async () => {
  const nobody = patching("a", { table: "waves", where: { from: 1 }, add: { to: 1 } });
  assert.deepEqual(told(await loaded([nobody, onWhip("b", { add: { speed: 1 } })])), [
    "a patch_unused",
    "b patch_unused",
  ]);
});

test("a value is checked even if its patch picks no row", async () => {
  const mods = await applied([patching("a", { table: "waves", where: { from: 1 }, set: { to: "late" } })]);
  assert.deepEqual(told(mods), ["a not_allowed"]);
});

test("of two mods that set one field the first by id wins, and both entries say so", async () => {
  const library = await openModLibrary({ name: "conflict", createWorld, tables: gameTables() });
  await library.install({ ...onWhip("b", { set: { damage: 2 } }), ...onWhip("a", { set: { damage: 1 } }) });
  library.applyTables();
  assert.equal(library.row("weapons", "whip").damage, 1);
  assert.deepEqual(
    library.entries.map(({ problems }) =>
      problems.map(({ code, other, winner, field }) => [code, other, winner, field]),
    ),
    [[["set_conflict", "b", "a", "damage"]], [["set_conflict", "a", "a", "damage"]]],
  );
  library.dispose();
});

test("a mod that depends on another wins, at any remove and in silence; equal values are no conflict", async () => {
  const mods = await loaded([
    onWhip("a", { set: { damage: 1, cooldown: 3 } }),
    modFiles("b", null, { requires: { a: "*" } }),
    onWhip("c", { set: { damage: 3 } }, { optional: { b: "*" } }),
    onWhip("d", { set: { cooldown: 3 } }),
  ]);
  assert.deepEqual([mods.row("weapons", "whip").damage, mods.problems], [3, []]);
});

test("setting an object is in conflict with setting its field", async () => {
  const set = (id, set) => patching(id, { table: "passives", row: "might", set });
  const [whole, part] = [{ effect: { level: 5, damage: 1 } }, { "effect.level": 9 }];
  for (const [first, second, level] of [
    [whole, part, 5],
    [part, whole, 9],
  ]) {
    const mods = await loaded([set("a", first), set("b", second)]);
    assert.deepEqual(
      [mods.row("passives", "might").effect.level, told(mods)],
      [level, ["a set_conflict", "b set_conflict"]],
    );
  }
});

test("a patch of an optional mod acts if that loads, and does nothing if it is absent or broken", async () => {
  const patch = [
    { table: "enemies", row: "lib:ogre", set: { hp: 7 } },
    { table: "waves", row: 0, append: { pool: "lib:ogre" } },
    { table: "params", row: "lib", set: { rate: 2 } },
  ];
  const user = patching("a", patch, { optional: { lib: "*" } });
  const lib = (hp) => modFiles("lib", { add: { enemies: { ogre: { like: "wolf", hp } } } }, { params: { rate: 1 } });
  const both = await loaded([user, lib(100)]);
  assert.deepEqual(
    [both.row("enemies", "lib:ogre").hp, both.row("waves", 0).pool, both.config.packParams],
    [7, ["bat", "lib:ogre"], { lib: { rate: 2 } }],
  );
  for (const mods of [await applied([user]), await applied([user, lib(1e9)])]) {
    assert.deepEqual([mods.loaded.length, rowsOf(mods.tables)], [1, rowsOf(gameTables())]);
    assert.ok(mods.problems.every(({ mod }) => mod !== "a"));
  }
});

test("`check` sees patched rows, and only the mod that spoils one is skipped", async () => {
  const tables = () => gameTables({ weapons: { check: ({ damage }) => (damage > 50 ? "Too strong" : undefined) } });
  const by = (id, damage) => onWhip(id, { add: { damage } });
  assert.deepEqual(told(await applied([by("a", 1), by("b", 99), by("c", 1)], tables())), ["b row_refused"]);
  const together = await applied([by("a", 20), by("b", 20), by("c", 1)], tables());
  assert.deepEqual([told(together), together.row("weapons", "whip").damage], [["b row_refused"], 41]);
});

const CLASSICS = modFiles("classics", null, { params: { steal: { default: 0.1, min: 0, max: 0.5 }, isOn: true } });
const onParams = (row, operations) => patching("tune", { table: "params", row, ...operations });

test("a patched param is a new default, under the player's setting", async () => {
  const library = await openModLibrary({ name: "params", createWorld });
  await library.install({ ...CLASSICS, ...onParams("classics", { set: { steal: 0.3 } }) });
  const state = () => [library.entries[0].defaults.steal, library.current.config.packParams?.classics.steal];
  assert.deepEqual(state(), [0.3, 0.3]);
  await library.setSettings("classics", { steal: 0.2 });
  assert.deepEqual(state(), [0.3, 0.2]);
  await library.setEnabled("tune", false);
  assert.deepEqual(state(), [0.1, 0.2]);
  library.dispose();
});

test("params of the game's packs, of its tuning and of built-in mechanics can be patched, within their own ranges", async () => {
  const config = {
    blackFlash: { chancePercent: 4 },
    packs: [{ format: 2, id: "own", params: { rate: 2 } }],
    packParams: { classics: { steal: 0.2, isOn: false } },
  };
  const after = (row, operations) => applied([CLASSICS, onParams(row, operations)], {}, { config });
  assert.deepEqual((await after("classics", { mul: { steal: 2 } })).config.packParams.classics, {
    steal: 0.4,
    isOn: false,
  });
  assert.equal((await after("own", { add: { rate: 500 } })).config.packParams.own.rate, 502);
  assert.equal((await after("blackFlash", { mul: { chancePercent: 20 } })).config.blackFlash.chancePercent, 80);
  assert.deepEqual(told(await after("classics", { mul: { steal: 9 } })), ["tune clamped"]);
  assert.deepEqual(told(await after("classics", { set: { steal: 0.6 } })), ["tune not_allowed"]);
  assert.deepEqual(told(await after("classics", { set: { stael: 0.3 } })), ["tune unknown_field"]);
  assert.deepEqual(told(await after("digivolution", { set: { chancePercent: 1 } })), ["tune patch_unused"]);
});

test("the order of installing never matters", async () => {
  let seed = 22;
  const below = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const pick = (list) => list[below(list.length)];
  const patches = [
    () => ({
      table: "weapons",
      where: { damage: { min: below(25) } },
      [pick(["set", "add", "mul"])]: { damage: 0.7 + below(9) },
    }),
    () => ({ table: "enemies", where: {}, mul: { hp: 1 + below(6) } }),
    () => ({ table: "waves", row: below(3), [pick(["append", "remove"])]: { pool: pick(["bat", "wolf", "@foe"]) } }),
    () => ({
      table: "passives",
      row: "might",
      set: pick([{ effect: { level: 1 + below(5) } }, { "effect.level": 1 + below(5) }]),
    }),
    () => ({ table: "params", row: "m0", [pick(["set", "mul"])]: { rate: below(9) / 3 } }),
  ];
  const tables = () => gameTables({ weapons: { check: ({ damage }) => damage > 150 && "Too strong" } });
  const codes = new Set();
  for (let round = 0; round < 40; round++) {
    const files = Array.from({ length: 6 }, (_, at) => {
      const add = { enemies: { foe: { like: "bat", ...(below(4) === 0 && { id: "ogre" }) } } };
      const content = below(9) === 0 ? pick(CARELESS)[0] : { add, patch: [1, 2, 3].map(() => pick(patches)()) };
      const needs = at > 0 && below(2) === 0 && { [pick(["requires", "optional"])]: { [`m${below(at)}`]: "*" } };
      return modFiles(`m${at}`, content, { params: { rate: 1 }, ...needs });
    });
    const shuffled = files
      .map((one) => [below(1000), one])
      .sort(([a], [b]) => a - b)
      .map(([, one]) => one);
    const outcomeOf = (mods) => [
      rowsOf(mods.tables),
      mods.contentHash,
      mods.config,
      mods.problems.map((one) => JSON.stringify(one)).sort(),
    ];
    const first = await applied(files, tables());
    assert.deepEqual(outcomeOf(await applied(shuffled, tables())), outcomeOf(first));
    // A skipped mod leaves no trace.
    const alone = await loaded(
      files.filter((_, at) => first.loaded.some(({ id }) => id === `m${at}`)),
      tables(),
    );
    assert.equal(rowsOf(alone.tables), rowsOf(first.tables));
    for (const { code } of first.problems) codes.add(code);
  }
  for (const code of ["set_conflict", "key_taken", "row_refused", "clamped"]) assert.ok(codes.has(code), code);
});

test("a default that only the core refuses skips the mod that patched it, not the pack", async () => {
  const pack = modFiles("lib", null, { params: { rate: 1 } });
  const mods = await applied([pack, onParams("lib", { set: { rate: 1e300 } })]);
  assert.deepEqual([told(mods), mods.problems[0].path], [["tune not_allowed"], "patch[0].set.rate"]);
});
