import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { openModLibrary, readMods } from "hitwire/mods";
import { launchChromium } from "../scripts/browser.mjs";
import { folder, hitwireIn } from "./support/folders.mjs";
import { modsOf, pack, resolve } from "./support/mod-files.mjs";
import { openGame, part, pick, rowOf, zipOf } from "./support/mods-page.mjs";
import { on } from "./support/packs.mjs";

const GEM = { stats: { speed: { mul: 2 } } };
const REGROW = on("turnStart", [{ heal: 1 }]);
const modOf = (id, e, more) => pack(id, { effects: { e }, ...more });
const idleIn = async (mods, game, more) =>
  Object.fromEntries((await resolve(mods, { config: { game }, ...more })).idle);

test("an idle mod loads, and has its reason in plain words", async () => {
  const cases = {
    turns: [REGROW, "This game has no turns."],
    upgrade: [{ ...GEM, offer: { upgrade: 1 } }, "This game offers no upgrades."],
    shop: [{ ...GEM, offer: { shop: 1 } }, "This game never offers what it adds."],
    kind: [{ ...GEM, attach: "self.isKind('imp')" }, "This game has none of the creatures that it is for."],
    constructor: [GEM, "Nothing in this game hands out its effects."],
    acts: [{ ...GEM, attach: true }, null],
  };
  const bundled = await modsOf(...Object.entries(cases).map(([id, [effect]]) => modOf(id, effect)));
  const mods = await openModLibrary({ name: "idle", createWorld, config: { game: {} }, bundled });
  assert.deepEqual(
    mods.entries.map(({ idle, skipped }) => [idle, skipped]),
    Object.values(cases).map(([, reason]) => [reason, null]),
  );
  await mods.setEnabled("turns", false);
  assert.equal(mods.entries[0].idle, null);
  mods.dispose();
  assert.deepEqual(await idleIn(bundled, undefined), {});
});

test("a library is not idle while a mod that needs it loads", async () => {
  const mods = modsOf(modOf("lib", GEM), modOf("user", { attach: true }, { requires: { lib: "*" } }));
  assert.deepEqual(await idleIn(mods, {}), {});
  assert.deepEqual(Object.keys(await idleIn(mods, {}, { disabled: ["user"] })), ["lib"]);
});

test("rows make their mod act, hand out what they grant, and provide their kinds", async () => {
  const rows = [
    { id: "rat", hp: 5, grants: "wanted:e" },
    { id: "bat", hp: 3 },
  ];
  const mods = await readMods({
    "a/pack.json": pack("ogres", { effects: {} }),
    "a/content.json": JSON.stringify({ add: { foes: { ogre: { like: "bat", id: "ogre", grants: "granted:e" } } } }),
    "b/pack.json": modOf("granted", GEM),
    "c/pack.json": modOf("wanted", GEM),
    "d/pack.json": modOf("kind", { ...GEM, attach: "self.isKind('ogre')" }),
  });
  const options = { config: { game: {} }, tables: { foes: { rows } } };
  const { idle, problems } = await resolve(mods, options);
  assert.deepEqual([[...idle], problems], [[], []]);
  const without = await resolve(mods, { ...options, disabled: ["ogres"] });
  assert.deepEqual([...without.idle.keys()], ["granted", "kind"]);
});

test("check warns of effects that nothing hands out, and with a game of all that it lacks", async () => {
  const dir = folder({
    "mods/gem/pack.json": modOf("gem", GEM),
    "mods/troll/pack.json": modOf("troll", REGROW),
    "game.json": JSON.stringify((await resolve([], { config: { game: { effects: ["gem:e"] } } })).describe()),
  });
  const told = (...flags) => {
    const { stdout, stderr, status } = hitwireIn(dir, "check", "mods", ...flags);
    assert.equal(status, 0);
    return (stdout + stderr).split("\n").filter((line) => /pack\.json.*warning/.test(line));
  };
  const [alone, inGame] = [told(), told("--game", "game.json")];
  assert.deepEqual([alone.length, inGame.length], [1, 2]);
  assert.match(alone[0], /gem.*Nothing hands out its effects.*"offer"/);
  assert.match(inGame.join("\n"), /troll.*relies on the answer "turns"/);
  assert.match(inGame.join("\n"), /troll.*does nothing in this game\. This game has no turns\./);
});

test("the manager says that a mod is idle, keeps link warnings from players, and saves game.json", async (t) => {
  const browser = await launchChromium();
  const page = await openGame(t, browser, { config: { game: { id: "meadow" } } });
  t.after(() => browser.close());
  await pick(page, zipOf("a.zip", { "pack.json": modOf("troll", REGROW, { name: "Troll" }) }));
  assert.equal(
    await part(page, "status").innerText(),
    "Installed Troll. Troll does nothing here. This game has no turns.",
  );
  await pick(page, zipOf("b.zip", { "pack.json": pack("both", { effects: { a: REGROW, b: { attach: true } } }) }));
  const notes = (name) => part(rowOf(page, name), "note").filter({ visible: true }).allTextContents();
  assert.deepEqual(
    [await notes("Troll"), await notes("both")],
    [["It does nothing here. This game has no turns."], []],
  );

  const [saved] = await Promise.all([page.waitForEvent("download"), part(page, "save-game").click()]);
  assert.equal(saved.suggestedFilename(), "game.json");
  assert.deepEqual(JSON.parse(readFileSync(await saved.path(), "utf8")), await page.evaluate(() => mods.describe()));
});
