import assert from "node:assert/strict";
import { resolveObjectURL } from "node:buffer";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { openModLibrary, readBundle, readGame } from "hitwire/mods";
import { PNG } from "./support/mod-files.mjs";
import { applied, CARELESS, gameTables, loaded, modFiles, rowsOf } from "./support/tables.mjs";

const FOUR = {
  add: {
    weapons: { saw: { like: "orbit", name: "Saw", damage: 9, sprite: "./SAW.png" } },
    passives: { fang: { like: "might", name: "Fang", icon: "./saw.png", grants: "@thirst" } },
    enemies: {
      ogre: { like: "wolf", hp: 200, splitsInto: "@cub" },
      cub: { name: "Cub", hp: 1, color: "rgb(1, 2, 3)" },
    },
  },
  patch: [{ table: "waves", where: { from: { max: 90 } }, append: { pool: "@ogre" } }],
};

test("a mod's rows go into the game's own arrays and objects, with keys, references and the code of `like`", async () => {
  const tables = gameTables();
  const { WHIP, ORBIT } = tables.weapons.rows;
  const mods = await loaded([modFiles("m", FOUR)], tables);
  assert.deepEqual(mods.problems, []);
  const saw = { ...ORBIT, id: "m:saw", name: "Saw", damage: 9, sprite: "mod:m/saw.png" };
  assert.deepEqual(tables.weapons.rows, { WHIP, ORBIT, "m:saw": saw });
  assert.equal(tables.weapons.rows.WHIP, WHIP);
  assert.equal(mods.row("passives", "m:fang").grants, "m:thirst");
  assert.notEqual(mods.row("passives", "m:fang").effect, mods.row("passives", "might").effect);
  assert.equal(tables.enemies.rows[2].splitsInto, "m:cub");
  assert.deepEqual(
    tables.waves.rows.map(({ pool }) => pool.join()),
    ["bat,m:ogre", "bat,wolf,m:ogre", "wolf"],
  );
  assert.deepEqual(
    [mods.row("weapons", "whip"), mods.row("weapons", "WHIP"), mods.row("weapons", "x")],
    [WHIP, WHIP, undefined],
  );
  assert.throws(() => mods.row("arms", "whip"), /"weapons", "passives"/);
  assert.deepEqual(Buffer.from(await resolveObjectURL(mods.url(saw.sprite)).arrayBuffer()), PNG);
  assert.equal(mods.url(saw.sprite), mods.url(saw.sprite));
  assert.equal(mods.url("🔥"), undefined);
});

test("a library changes the tables only when they are applied, and each time from the game's own rows", async () => {
  const tables = gameTables();
  const own = rowsOf(tables);
  const mods = await openModLibrary({ name: "tables", createWorld, tables });
  await mods.install(modFiles("m", FOUR));
  assert.equal(rowsOf(tables), own);
  assert.equal(mods.row("waves", 1).from, 60);
  mods.applyTables();
  const modded = rowsOf(tables);
  mods.row("weapons", "m:saw").damage = 1;
  tables.enemies.rows.shift();
  mods.applyTables();
  assert.equal(rowsOf(tables), modded);
  await mods.setEnabled("m", false);
  assert.match(mods.url(mods.row("weapons", "m:saw").sprite), /^blob:/);
  mods.applyTables();
  assert.equal(rowsOf(tables), own);
  mods.dispose();
});

test("tables that hold mods' rows are opened again as the game's own", async () => {
  const { tables } = await loaded([modFiles("m", FOUR)]);
  const once = rowsOf(tables);
  assert.equal(rowsOf((await loaded([modFiles("m", FOUR)], tables)).tables), once);
  assert.equal(rowsOf((await loaded([], tables)).tables), rowsOf(gameTables()));
});

for (const [content, code, path, words] of CARELESS)
  test(`${JSON.stringify(content).slice(0, 110)} skips its mod and those that need it, and no other`, async () => {
    const others = [modFiles("good", FOUR), modFiles("user", null, { requires: { bad: "*" } })];
    const mods = await applied([modFiles("bad", content), ...others]);
    assert.deepEqual(
      mods.skipped.map(({ id, reason }) => `${id} ${reason}`),
      ["bad invalid", "user requires"],
    );
    const [problem, ...more] = mods.problems.filter(({ mod }) => mod === "bad");
    assert.deepEqual([problem.code, problem.path, problem.file, more], [code, path, "bad/content.json", []]);
    assert.ok(problem.line > 1);
    assert.match(problem.message, words);
    assert.equal(rowsOf(mods.tables), rowsOf((await loaded([others[0]])).tables));
    assert.equal({}.a, undefined);
  });

test("a problem has its line, its value and what is allowed, as data", async () => {
  const text = '// A note\n{"Add": {"weapons": {"x": {\n  "like": "whip",\n  "damage": 900,\n  "type": "laser",\n}}}}';
  const [number, string] = (await applied([modFiles("m", text)])).problems;
  assert.deepEqual([number.line, number.column, number.value, number.min, number.max], [4, 13, 900, 0.5, 200]);
  assert.deepEqual([string.line, string.allowed], [5, ["melee", "orbit"]]);
  const [syntax] = (await applied([modFiles("m", '{\n"add" {}}')])).problems;
  assert.deepEqual([syntax.code, syntax.line, syntax.file], ["syntax", 2, "m/content.json"]);
});

test("a file as people save it gives the same rows and the same hash", async () => {
  const clean = await loaded([modFiles("m", FOUR)]);
  const text = `\uFEFF// Mine\r\n${JSON.stringify(FOUR, null, "\t").replace(/\n}$/, ",\n}").replace('"add"', '"Add"')}`;
  for (const bytes of [Buffer.from(text), Buffer.from(text.replaceAll("\n", "\r\n"), "utf16le")]) {
    const saved = await loaded([modFiles("m", null, {}, { "Content.JSON": bytes })]);
    assert.deepEqual([rowsOf(saved.tables), saved.contentHash], [rowsOf(clean.tables), clean.contentHash]);
  }
  const stray = await loaded([modFiles("m", null, {}, { "content.json.txt": text })]);
  assert.match(stray.warnings[0], /content.json.txt: .*rename it/);
  assert.notEqual(stray.contentHash, clean.contentHash);
});

test("a mod's count of rows is bounded", async () => {
  const rows = (length) => Object.fromEntries(Array.from({ length }, (_, at) => [`r${at}`, { like: "bat" }]));
  assert.equal((await loaded([modFiles("m", { add: { enemies: rows(1000) } })])).tables.enemies.rows.length, 1002);
  assert.equal((await applied([modFiles("m", { add: { enemies: rows(1001) } })])).problems[0].code, "limit_exceeded");
});

test("free text has look-alikes for markup, and so have its translations", async () => {
  const content = {
    add: {
      weapons: { x: { like: "whip", name: '<b>"Saw"', icon: "👩🏽‍🚒" } },
      waves: { y: { like: 2, label: "@all" } },
    },
  };
  const locale = { "locales/de.json": JSON.stringify({ '<b>"Saw"': "<i>Säge" }) };
  const mods = await loaded([modFiles("m", content, {}, locale)]);
  assert.deepEqual([mods.row("weapons", "m:x").name, mods.row("waves", 3).label], ["‹b›”Saw”", "@all"]);
  mods.applyTables({ locale: "de-AT" });
  assert.equal(mods.row("weapons", "m:x").name, "‹i›Säge");
});

test("an object replaces that of `like`, but keeps the fields that all have", async () => {
  const mods = await loaded([modFiles("m", { add: { passives: { x: { like: "might", effect: { delay: -0.1 } } } } })]);
  assert.deepEqual(mods.row("passives", "m:x").effect, { level: 1, delay: -0.1 });
});

test("a colour that is a number may be any colour, and no more", async () => {
  const skips = async (tint) => {
    const tables = { gems: { rows: [{ tint: 0xff4422 }] } };
    return (await applied([modFiles("m", { add: { gems: { x: { tint } } } })], tables)).skipped.length;
  };
  assert.deepEqual([await skips(0x000022), await skips(0x1000000)], [0, 1]);
});

test("Infinity is allowed where the game has it", async () => {
  const text = '{"add": {"waves": {"a": {"like": 0, "to": 1e999}, "b": {"like": 0, "to": "Infinity"}}}}';
  assert.deepEqual(
    (await loaded([modFiles("m", text)])).tables.waves.rows.slice(3).map(({ to }) => to),
    [Infinity, Infinity],
  );
});

test("`key`, `text`, `ranges`, `check` and `onAdd` are the game's say", async () => {
  const heard = [];
  const cards = () => ({
    cards: {
      rows: [{ name: "Strike", cost: 1, flavour: "Ow", hits: [{ damage: 6 }] }],
      key: "name",
      text: ["flavour"],
      ranges: { cost: [0, 3], "hits.*.damage": [1, 999] },
      check: (row) => row.cost === 0 && row.hits.length > 1 && "A free card hits once.",
      onAdd: (row, like) => heard.push([row.name, like?.name]),
    },
  });
  const rows = {
    b: { like: "@a", cost: 0 },
    a: { like: "Strike", name: "Big Hit", flavour: "Oof", hits: [{ damage: 999 }] },
  };
  const mods = await loaded([modFiles("m", { add: { cards: rows } })], cards());
  assert.deepEqual(heard, [
    ["Big Hit", "Strike"],
    ["m:b", "Big Hit"],
  ]);
  assert.equal(mods.row("cards", "m:a"), mods.row("cards", "Big Hit"));
  const verdictOn = async (row) =>
    (await applied([modFiles("m", { add: { cards: { x: { like: "Strike", ...row } } } })], cards())).skipped[0].message;
  assert.match(await verdictOn({ cost: 4 }), /from 0 to 3/);
  assert.match(
    await verdictOn({ cost: 0, hits: [{ damage: 1 }, { damage: 1 }] }),
    /content.json:4:12: .*A free card hits once.$/,
  );
});

test("class instances keep their class and getters, and share what is not data", async () => {
  class Point {
    x = 1;
    twice() {
      return 2 * this.x;
    }
  }
  class Unit {
    id = "u";
    size = new Point();
    cache = new Map();
    self = this;
    get area() {
      return this.size.twice();
    }
  }
  const unit = Object.defineProperty(new Unit(), "half", {
    get() {
      return this.size.x / 2;
    },
    enumerable: true,
  });
  const mods = await loaded([modFiles("m", { add: { units: { x: { like: "u", size: { x: 4 } } } } })], {
    units: { rows: [unit] },
  });
  const row = mods.row("units", "m:x");
  assert.deepEqual([row instanceof Unit, row.area, row.half, unit.area], [true, 8, 2, 2]);
  assert.equal(row.cache, unit.cache);
});

test("where keys are numbers or positions, a new row gets the next, and references give that number", async () => {
  const tables = {
    items: { rows: [null, { id: 1, price: 5 }, { id: 2, price: 9 }] },
    skills: {
      rows: [
        { id: 10, item: 1 },
        { id: 30, item: 2 },
      ],
    },
    levels: { rows: { 1: { xp: 10 }, 2: { xp: 30 } } },
  };
  const add = {
    items: { gem: { price: 7 } },
    skills: { a: { item: "@gem" }, b: { id: 31, like: 10 } },
    levels: { top: { xp: 90 } },
  };
  const mods = await loaded([modFiles("m", { add })], tables);
  assert.deepEqual(tables.items.rows, [null, { id: 1, price: 5 }, { id: 2, price: 9 }, { id: 3, price: 7 }]);
  assert.deepEqual(tables.skills.rows.slice(2), [
    { id: 32, item: 3 },
    { id: 31, item: 1 },
  ]);
  assert.equal(mods.row("levels", "m:top"), tables.levels.rows[3]);
});

test("objects by another table's keys take a mod's rows, and tuples keep their form", async () => {
  const tables = () => ({
    ...gameTables(),
    zones: { rows: { cave: { odds: { bat: 3, wolf: 1 }, packs: [["bat", 2]] } } },
  });
  const content = (pack) => ({
    add: { enemies: { ogre: { like: "wolf" } } },
    patch: [{ table: "zones", row: "cave", set: { "odds.@ogre": 2 }, append: { packs: pack } }],
  });
  const { odds, packs } = (await loaded([modFiles("m", content(["@ogre", 1]))], tables())).row("zones", "cave");
  assert.deepEqual(
    [odds, packs],
    [
      { bat: 3, wolf: 1, "m:ogre": 2 },
      [
        ["bat", 2],
        ["m:ogre", 1],
      ],
    ],
  );
  assert.equal((await applied([modFiles("m", content([1, "@ogre"]))], tables())).skipped.length, 1);
});

test("rows that hold other rows as objects get the patched ones, and take a mod's by key", async () => {
  const game = () => {
    const foes = { bat: { hp: 1 }, wolf: { hp: 4 } };
    foes.wolf.raises = foes.wolf;
    return { foes: { rows: foes }, waves: { rows: [{ pool: [foes.bat] }, { pool: [foes.wolf] }] } };
  };
  const files = modFiles("m", {
    add: { foes: { imp: { hp: 2, raises: "@imp" } }, waves: { last: { pool: ["bat", "@imp"] } } },
    patch: [
      { table: "foes", row: "wolf", mul: { hp: 2 } },
      { table: "waves", where: { "pool.*": "@imp" }, append: { pool: "wolf" }, remove: { pool: "bat" } },
    ],
  });
  const described = (await readGame((await loaded([], game())).describe())).tables;
  for (const tables of [game(), described]) {
    const [first] = tables.waves.rows;
    await loaded([files], tables);
    const { wolf, "m:imp": imp } = tables.foes.rows;
    const [, second, last] = tables.waves.rows;
    const same = [
      [tables.waves.rows[0], first],
      [second.pool[0], wolf],
      [wolf.raises, wolf],
      [imp.raises, imp],
    ];
    for (const [a, b] of same) assert.equal(a, b);
    assert.deepEqual(
      last.pool.map(({ hp }) => hp),
      [2, 8],
    );
  }
});

test("a short file cannot ask for endless copies", async () => {
  const tables = () => ({ maps: { rows: [{ id: "a", grid: [[1]] }] } });
  const grid = Array(200).fill(Array(200).fill(1));
  const rows = Object.fromEntries(Array.from({ length: 999 }, (_, at) => [`r${at}`, { like: "@big" }]));
  for (const content of [
    { add: { maps: { big: { grid }, ...rows } } },
    { add: { maps: { ...rows, big: { like: "a" } } }, patch: [{ table: "maps", where: {}, set: { grid } }] },
  ])
    assert.deepEqual(
      (await applied([modFiles("m", JSON.stringify(content))], tables())).problems.map(({ code }) => code),
      ["limit_exceeded"],
    );
});

test("of two mods that write one key the first by id loads, unless it fails by itself", async () => {
  const content = { add: { weapons: { x: { like: "whip", id: "saw" } } } };
  const both = await applied([modFiles("b", content), modFiles("a", content)]);
  assert.deepEqual(
    both.problems.map(({ mod, code, other }) => [mod, code, other]),
    [["b", "key_taken", "a"]],
  );
  const broken = modFiles("a", content, { effects: { e: { nope: 1 } } });
  assert.deepEqual(
    (await applied([modFiles("b", content), broken])).loaded.map(({ id }) => id),
    ["b"],
  );
});

test("a game with no tables loads such a mod, with a warning", async () => {
  const { problems } = await loaded([modFiles("m", FOUR)], {});
  assert.deepEqual(
    problems.map(({ code, severity }) => [code, severity]),
    [["no_tables", "warning"]],
  );
});

test("a bundle carries the content to a thin client's tables", async () => {
  const server = await loaded([modFiles("m", FOUR)]);
  const tables = gameTables();
  const client = readBundle(server.bundle(), { tables });
  client.applyTables();
  assert.deepEqual([rowsOf(tables), client.contentHash], [rowsOf(server.tables), server.contentHash]);
  assert.match(client.url(client.row("weapons", "m:saw").sprite), /^blob:/);
  assert.throws(() => readBundle(server.bundle(), { tables: { waves: tables.waves } }), /not the server's/);
});

test("a game's own mistake in `tables` is refused by name", async () => {
  const rows = () => [{ id: "a", hp: 1 }];
  for (const [table, words] of [
    [rows(), /options.tables.t is .*an object/],
    [{ rows: new Map() }, /t.rows .*array or object/],
    [{ rows: Object.freeze(rows()) }, /t.rows is frozen/],
    [{ rows: [] }, /fill it first/],
    [{ rows: rows(), key: "name" }, /t.key is "name"/],
    [{ rows: rows(), ranges: { hp: [9, 0] } }, /t.ranges.hp/],
    [{ rows: rows(), ranges: { health: [0, 9] } }, /"health".*use one of "hp"/],
    [{ rows: rows(), text: ["hp"] }, /t.text names "hp"/],
    [{ rows: rows(), check: 1 }, /t.check/],
  ])
    await assert.rejects(applied([], { t: table }), words);
});
