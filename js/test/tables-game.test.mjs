// A game's description, and the command and the mods folder with it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { createWorld } from "hitwire";
import { openModLibrary, readGame, readMods, resolveMods } from "hitwire/mods";
import { loadMods, openMods, watchMods } from "hitwire/node";
import { folder, hitwireIn } from "./support/folders.mjs";
import { applied, CARELESS, gameTables, modFiles } from "./support/tables.mjs";

const LIB = modFiles(
  "lib",
  { add: { enemies: { ogre: { like: "wolf", sprite: "./saw.png" } } } },
  { params: { rate: 1 }, icon: "./saw.png" },
);
const CONFIG = { seed: "secret", stats: { power: 10 }, packs: [{ format: 2, id: "own", effects: { rage: {} } }] };
const GOOD = {
  add: {
    weapons: { saw: { like: "orbit", sprite: "./saw.png", grants: "own:rage" } },
    waves: { late: { like: 2, to: "Infinity" } },
  },
  patch: [
    { table: "waves", row: 0, append: { pool: "lib:ogre" } },
    { table: "params", row: "lib", set: { rate: 3 } },
  ],
};
const tables = () => gameTables({ weapons: { ranges: { speed: [0, Infinity] }, check: () => {} } });

async function described(config = CONFIG) {
  const library = await openModLibrary({
    name: "game",
    createWorld,
    config,
    tables: tables(),
    bundled: await readMods(LIB),
  });
  await library.install(modFiles("players", GOOD));
  library.applyTables();
  library.dispose();
  return library.describe();
}

function printed(status, cwd, line) {
  const { stdout, stderr, status: actual } = hitwireIn(cwd, ...line.split(" "));
  assert.equal(actual, status, stdout + stderr);
  return (stdout + stderr).replaceAll("\\", "/");
}

test("a description is JSON of the game's own, with limits in words and no seed", async () => {
  const game = await described();
  assert.deepEqual(JSON.parse(JSON.stringify(game)), game);
  assert.doesNotMatch(JSON.stringify(game), /secret|players/);
  const { weapons, waves } = game.tables;
  assert.deepEqual([game.stats, game.mods.map(({ id }) => id)], [{ power: 10 }, ["lib"]]);
  assert.deepEqual(
    [weapons.rows.WHIP.fire, waves.rows[2].to, weapons.hasCheck],
    [{ $: "code" }, { $: "Infinity" }, true],
  );
  assert.deepEqual([weapons.limits.damage, weapons.limits.speed], ["a number from 0.5 to 200", "a number from 0 up"]);
});

test("a description has `config.game`, whose id and version a mod may require", async () => {
  const game = { id: "meadow", version: "1.2.0", metre: 36 };
  const { config, tables } = await readGame(await described({ ...CONFIG, game }));
  assert.deepEqual(config.game, game);
  const needing = (range) => applied([modFiles("m", null, { requires: { meadow: range } })], tables, { config });
  assert.deepEqual((await needing("^1.1")).skipped, []);
  assert.equal((await needing("^2")).problems[0].code, "needs_version");
});

test("a described game gives the game's own verdict on each mod", async () => {
  const game = await readGame(await described());
  const bundled = await readMods(LIB);
  for (const content of [GOOD, ...CARELESS.map(([one]) => one)]) {
    const verdictOf = async (others, tables, config) => {
      const mods = [...(await readMods(modFiles("m", content))), ...others];
      return (await resolveMods(mods, { createWorld, tables, config })).problems;
    };
    const real = await verdictOf(bundled, tables(), CONFIG);
    assert.equal(real.length, content === GOOD ? 0 : 1);
    assert.deepEqual(await verdictOf(game.bundled, game.tables, game.config), real);
  }
});

test("check and pack hold a mod to a game.json, and the zip has its content and pictures", async () => {
  const bad = modFiles("bad", { add: { weapons: { x: { like: "whip", damage: 900, icon: "./gone.png" } } } });
  const cwd = folder({ "game.json": JSON.stringify(await described()), ...modFiles("m", GOOD), ...bad });
  for (const path of ["m", "m/pack.json", "m/content.json"])
    assert.equal(printed(0, cwd, `check ${path} --game game.json`), "Checked 2 files: no problems.\n");
  const refused = printed(1, cwd, "check . --game game.json");
  assert.match(
    refused,
    /^bad\/content.json:6:19: error: .* from 0.5 to 200.\n.*\nChecked 4 files: 2 errors, 0 warnings/,
  );
  assert.match(printed(0, cwd, "check bad"), /warning: Its rows are not checked.*--game/);
  assert.match(printed(1, cwd, "pack bad"), /error: .*gone.png/);
  assert.match(printed(0, cwd, "pack m --game game.json --out out"), /\(3 files/);
  const zipped = await applied([readFileSync(join(cwd, "out/m.zip")), LIB], tables(), { config: CONFIG });
  assert.equal(zipped.assets.get(zipped.row("weapons", "m:saw").sprite).type, "image/png");
});

test("run and simulate play with the game's stats, packs and mods, and refuse what it refuses", async () => {
  const steps = [
    { op: "spawn", id: "a", role: "player", maxHealth: 9, stats: { power: 10 }, effects: ["own:rage", "lib:thirst"] },
    { op: "get", id: "a", expect: { stats: { power: 10 } } },
  ];
  const bad = modFiles("bad", CARELESS[0][0]);
  const cwd = folder({
    "game.json": JSON.stringify(await described()),
    "s.json": JSON.stringify({ steps }),
    ...modFiles("m", GOOD),
    ...bad,
  });
  assert.match(printed(0, cwd, "run s.json --game game.json"), /PASS/);
  assert.match(printed(0, cwd, "check s.json --game game.json --mods m"), /no problems/);
  assert.match(printed(0, cwd, "simulate s.json --game game.json --mods m --runs 2 --threads 1"), /own:rage/);
  assert.match(printed(2, cwd, "run s.json --game game.json --mods bad"), /bad\/content.json:3:15: .*"spells"/);
});

test("a game.json that is none is refused by name", () => {
  const cwd = folder({
    "a.json": "{",
    "b.json": "{}",
    "c.json": '{"format": 1, "tables": {"t": {"rows": 1}}}',
    ...modFiles("m"),
  });
  assert.match(printed(2, cwd, "check m --game a.json"), /a.json:1:2: Expected/);
  assert.match(printed(2, cwd, "check m --game b.json"), /b.json: format must be 1/);
  assert.match(printed(2, cwd, "check m --game c.json"), /c.json: .*tables.t.rows/);
});

test("init writes content that fits the game", async () => {
  const cwd = folder({ "game.json": JSON.stringify(await described()) });
  assert.match(printed(0, cwd, "init --game game.json"), /check mods --game game.json/);
  assert.doesNotMatch(printed(0, cwd, "check mods --game game.json"), /content.json/);
  const mods = await openMods(join(cwd, "mods"), { tables: gameTables() });
  mods.applyTables();
  assert.deepEqual(
    [mods.row("weapons", "sample:copy").name, mods.row("weapons", "whip").damage],
    ["Venomous copy", 40],
  );
});

test("loadMods and watchMods apply patched params, under the game's own overrides", async (t) => {
  const patch = (rate) => ({
    patch: [
      { table: "params", row: "lib", set: { rate } },
      { table: "params", row: "blackFlash", set: { chancePercent: rate } },
    ],
  });
  const lib = modFiles("lib", null, { params: { rate: 1, size: 1 } });
  const dir = folder({ ...lib, ...modFiles("m", patch(2)), "BlackFlash/blackflash_config.json": "{}" });
  const config = await loadMods(dir);
  assert.deepEqual([config.packParams, config.blackFlash.chancePercent], [{ lib: { rate: 2 } }, 2]);
  const world = await createWorld({ ...config, packParams: { lib: { rate: 2, size: 7 } } });
  const changed = new Promise((resolve, reject) => {
    const watched = {
      get config() {
        // The watcher has read the folder by now.
        writeFileSync(join(dir, "m/content.json"), JSON.stringify(patch(5)));
        Object.defineProperty(watched, "config", { value: world.config });
        return world.config;
      },
      configure: resolve,
    };
    t.after(watchMods(dir, watched, reject));
  });
  assert.deepEqual((await changed).packParams, { lib: { rate: 5, size: 7 } });
  world.dispose();
});

test("the schema takes good content, and refuses a wrong outline", () => {
  const fits = new Ajv({ allowUnionTypes: true }).compile(
    createRequire(import.meta.url)("hitwire/schema/content.json"),
  );
  assert.ok(fits(GOOD));
  for (const content of [{ adds: {} }, { patch: [{ table: "t", row: 1 }] }, ...CARELESS.slice(-2).map(([one]) => one)])
    assert.equal(fits(content), false, JSON.stringify(content));
});
