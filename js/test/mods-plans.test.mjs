// What a change to a library would do, and what it leaves alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { openModLibrary, readMods } from "hitwire/mods";
import { idsOf, modsOf, pack, zipOf } from "./support/mod-files.mjs";

const filesOf = (...packs) => Object.fromEntries(packs.map((text, index) => [`${index}/pack.json`, text]));
const lib = (version, more) => pack("lib", { version, ...more });
const user = (id, range, more) => pack(id, { requires: { lib: range }, ...more });
const running = ({ current }) => current.loaded.map(({ id, version }) => [id, version].filter(Boolean).join(" "));

async function libraryOf(packs = [], options = {}) {
  const mods = await openModLibrary({ name: "game", createWorld, ...options });
  if (packs.length > 0) await mods.install(filesOf(...packs));
  return mods;
}

/** The lists of a plan that are not empty, by ids. */
function outline(plan) {
  const idOf = (item) => item.id ?? [item.mod?.id ?? item.code, item.reason].filter(Boolean).join(" ");
  return Object.fromEntries(
    Object.entries(plan).flatMap(([key, list]) => (list.length ? [[key, list.map(idOf)]] : [])),
  );
}

test("a plan tells what each change would do, changes nothing, and is what applying does", async () => {
  for (const [change, expected] of [
    [{ install: filesOf(pack("new")) }, { installs: ["new"], starts: ["new"] }],
    [{ install: filesOf(lib("1.6.0")) }, { updates: ["lib"] }],
    [{ install: filesOf(lib("2.0.0")) }, { updates: ["lib"], starts: ["late"], stops: ["a"] }],
    [{ install: filesOf(lib("1.0.0")) }, { downgrades: ["lib"], stops: ["a"] }],
    [{ remove: "lib" }, { removes: ["lib"], stops: ["a", "lib"] }],
    [{ disable: "lib" }, { stops: ["a", "lib"] }],
    [{ enable: "off" }, { starts: ["off"], stops: ["a"] }],
  ]) {
    const a = user("a", "^1.5", { conflicts: { off: "*" } });
    const mods = await libraryOf([lib("1.5.0"), a, user("late", "^2"), pack("off")], { disabled: ["off"] });
    const { current, entries } = mods;
    const plan = await mods.plan(change);
    assert.deepEqual(outline(plan), expected);
    assert.ok(mods.current === current && mods.entries === entries);
    assert.deepEqual(outline(await mods.apply(plan)), expected);
    const left = [...idsOf(current.loaded), ...(expected.starts ?? [])].filter((id) => !expected.stops?.includes(id));
    assert.deepEqual(idsOf(mods.current.loaded), left.sort());
  }
});

test("a plan that has aged keeps later changes, and is refused if it now costs more", async () => {
  const mods = await libraryOf([lib("1.0.0")]);
  const [add, off] = [await mods.plan({ install: filesOf(pack("b")) }), await mods.plan({ disable: "lib" })];
  await mods.install(filesOf(user("a", "*")));
  await mods.apply(add);
  await assert.rejects(mods.apply(off), /have changed meanwhile/);
  await assert.rejects(mods.apply({ ...add }), /a plan of this library/);
  await assert.rejects(mods.plan({ enable: "a", disable: "b" }), /one of install, download, remove, enable, disable/);
  assert.deepEqual(running(mods), ["a", "b", "lib 1.0.0"]);
});

test("an update that cannot load, for any reason, leaves the working version, on or off", async () => {
  const faults = [{ effects: 1 }, { requires: { absent: "*" } }, { requires: { other: "^9" } }];
  for (const more of [...faults, { optional: { other: "^9" } }, { conflicts: { other: "*" } }]) {
    for (const isOn of [true, false]) {
      const mods = await libraryOf([lib("1.0.0"), pack("other", { version: "1.0.0" })]);
      await mods.setEnabled("lib", isOn);
      await assert.rejects(mods.install(filesOf(lib("2.0.0", more))), /the version that you have stays/);
      await mods.setEnabled("lib", true);
      assert.deepEqual(running(mods), ["lib 1.0.0", "other 1.0.0"]);
      await mods.install(filesOf(lib("2.0.0", more)), { force: true });
      assert.equal(mods.mods[0].version, "2.0.0");
    }
  }
});

test("an update that is left out takes with it only the updates that need it", async () => {
  const mods = await libraryOf([lib("1.0.0"), user("a", "^1", { version: "1.0.0" })]);
  const files = filesOf(lib("2.0.0", { effects: 1 }), user("a", "^2", { version: "2.0.0" }), pack("b"));
  const done = await mods.apply(await mods.plan({ install: files }));
  assert.deepEqual(outline(done), { installs: ["b"], kept: ["lib fails", "a fails"], starts: ["b"] });
  assert.deepEqual(running(mods), ["a 1.0.0", "b", "lib 1.0.0"]);
});

test("a library that a zip bundles replaces a newer one only if that does not fit", async () => {
  const mods = await libraryOf([lib("1.5.0"), user("a", "^1.5")]);
  assert.deepEqual(idsOf(await mods.install(filesOf(lib("1.0.0"), user("b", "^1")))), ["b"]);
  assert.deepEqual(running(mods), ["a", "b", "lib 1.5.0"]);
  const plan = await mods.plan({ install: filesOf(lib("1.0.0"), user("c", "~1.0")) });
  assert.deepEqual(outline(plan), { installs: ["c"], downgrades: ["lib"], starts: ["c"], stops: ["a"] });

  const game = await libraryOf([], { bundled: await modsOf(lib("1.5.0")) });
  await game.install(filesOf(lib("1.0.0"), user("b", "^1")));
  assert.deepEqual(idsOf(game.mods), ["b", "lib"]);
});

test("a pack that breaks before its id is one row with the mod that it is a version of", async () => {
  const whole = { "Snake/pack.json": pack("jd_venom", { name: "Venom" }) };
  for (const broken of [
    { "pack.json": '{"format": {{2, "id": "jd_venom"}' },
    { "pack.json": '{"name": "Venom", "for' },
    { "jd_venom-1.1.0/pack.json": "{" },
    { "snake/pack.json": "" },
  ]) {
    const mods = await libraryOf();
    await mods.install(broken);
    await mods.install(whole);
    await assert.rejects(mods.install(broken), /The update of Venom cannot load/);
    assert.deepEqual([idsOf(mods.mods), running(mods)], [["jd_venom"], ["jd_venom"]]);
  }
});

test("one damaged zip among several does not stop the rest", async (t) => {
  const reported = t.mock.method(console, "error", () => {});
  const zip = (id) => zipOf({ "pack.json": pack(id) });
  const zips = { "a.zip": zip("a"), "b.zip": zip("b").subarray(0, 50), "c.zip": zip("c") };
  const mods = await libraryOf();
  assert.match((await mods.plan({ install: zips })).unreadable[0].message, /^b\.zip is cut off/);
  assert.deepEqual([idsOf(await mods.install(zips)), reported.mock.callCount()], [["a", "c"], 1]);
  await assert.rejects(mods.install({ "b.zip": zips["b.zip"], "d.zip": "text" }), /b\.zip is cut.*\nd\.zip is not/);
  await assert.rejects(readMods(zips), /b\.zip is cut off/);
});

test("a pack.json may have 1 MiB, and no more", async () => {
  const mods = await libraryOf();
  await mods.install({ "pack.json": pack("a").padEnd(2 ** 20) });
  const over = { "b/pack.json": pack("b").padEnd(2 ** 20 + 1) };
  await assert.rejects(mods.install(over), { code: "limit_exceeded", message: /^b\/pack\.json has 1025 KiB.*1 MiB/ });
  assert.deepEqual(running(mods), ["a"]);
});

test("a pre-release gets one answer from every spelling of a range", async () => {
  for (const [version, ranges, loads] of [
    ["1.0.0-beta", ["^1", "^1.0", "^1.0.0", "~1.0.0", "1.x", ">=1", ">=1.0.0", "1.0.0", ">=1.0.0-alpha"], true],
    ["2.0.0-beta", ["^1", "^1.0.0", "<2", "<2.0.0", "1.0.0 - 1.9.9", ">=2.0.0-rc", "^1 || ^2.0.0-rc"], false],
  ]) {
    const mods = await libraryOf([lib(version), ...ranges.map((range, index) => user(`a${index}`, range))]);
    assert.equal(mods.current.loaded.length, loads ? ranges.length + 1 : 1, version);
  }
});

test("removing a mod leaves the settings of the mechanic, or of the bundled mod, that stays", async () => {
  const own = (version) => pack("own", { version, params: { x: 1 } });
  const mods = await libraryOf([own("2.0.0")], { config: { blackFlash: {} }, bundled: await modsOf(own("1.0.0")) });
  const preset = { "blackflash_config.json": '{"chancePercent": 50, "damageMultiplier": 9}' };
  await mods.install(preset);
  await mods.setSettings(":blackFlash", { chancePercent: 7 });
  await mods.setSettings("own", { x: 2 });
  const flash = () => ["chancePercent", "damageMultiplier"].map((key) => mods.entries[0].values[key]);
  assert.deepEqual([mods.entries[0].source, flash()], ["game", [7, 9]]);
  await mods.setEnabled(":blackFlash", false);
  for (const id of [":blackFlash", "own"]) await mods.remove(id);
  assert.deepEqual([flash(), mods.current.config.packParams], [[7, 100], { own: { x: 2 } }]);
  await mods.install(preset);
  assert.deepEqual(flash(), [7, 9], "its switch was forgotten");
});

test("an entry's values are those in force, or those that will be once it is on", async () => {
  const capped = (max) => pack("a", { params: { x: { default: 1, max }, y: 1 } });
  const mods = await libraryOf([capped(9)], { config: { packParams: { a: { y: 3 } } } });
  await mods.install({ "digivolution.json": '{"chancePercent": 33}' });
  await mods.setSettings("a", { x: 8 });
  await mods.install(filesOf(capped(5)));
  for (const isOn of [true, false]) {
    for (const id of ["a", ":digivolution"]) await mods.setEnabled(id, isOn);
    assert.deepEqual([mods.entries[0].values.chancePercent, mods.entries[1].values], [33, { x: 1, y: 3 }]);
  }
});
