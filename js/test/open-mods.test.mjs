import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { zipSync } from "fflate";
import { createWorld, createWorldSync, HitwireError } from "hitwire";
import { loadMods, openMods, watchMods } from "hitwire/node";
import { folder, packText } from "./support/folders.mjs";

const POSIX = { skip: process.platform === "win32" };
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
const idsOf = (mods) => mods.map(({ id }) => id);
const linkTo = (target) => (path) => symlinkSync(target, path);

/** The next call of `hook`, after `edit`. */
function heard(t, mods, hook, options, edit) {
  return new Promise((resolve, reject) => {
    const stop = mods.watch({ onError: reject, ...options, [hook]: (value) => resolve(stop() ?? value) });
    t.after(stop);
    edit();
  });
}

test("folders and zips load, and each bad one is skipped with its reason", async () => {
  const whole = zipOf({ "pack.json": packText("cut") });
  const mods = await openMods(
    folder({
      "a-main/a/pack.json": packText("a"),
      "a-main/a-0.9.0.zip": "an earlier zip is not read",
      "B.ZIP": zipOf({ "b/pack.json": packText("b", { requires: { a: "^1" } }) }),
      "cut.zip": whole.subarray(0, 40),
      "broken/pack.json": '{"format": 2,\n"id": "broken" "effects": {}}',
      ".off/pack.json": packText("off"),
      "scenarios/fight.json": "{}",
      "typo/pack.json.txt": packText("typo"),
      "pack.json": packText("loose"),
      "venom.rar": "",
    }),
  );
  assert.deepEqual(idsOf(mods.loaded), ["a", "b"]);
  assert.deepEqual(idsOf(mods.skipped), ["cut.zip", "broken"]);
  assert.match(mods.skipped[0].message, /^cut\.zip is cut off/);
  assert.match(mods.skipped[1].message, /^broken\/pack\.json:2:/);
  assert.match(
    mods.warnings.join("\n"),
    /^pack\.json: .*own\.\ntypo.pack\.json\.txt: .*not read.*\nvenom\.rar: .*unpack[^\n]*$/,
  );
  assert.deepEqual(idsOf((await createWorld(mods.config)).config.packs), ["a", "b"]);
});

test("one mod's own folder is read as that mod, and a damaged zip in it is still told", async () => {
  const { loaded, skipped, problems } = await openMods(folder({ "pack.json": packText("a"), "cut.zip": "PK" }));
  assert.deepEqual(
    [idsOf(loaded), idsOf(skipped), problems.map(({ code }) => code)],
    [["a"], ["cut.zip"], ["unreadable"]],
  );
});

test("the options are those of resolveMods, and a wrong one is refused", async () => {
  const dir = folder({ "a/pack.json": packText("a", { params: { n: 1 } }), "b/pack.json": packText("b") });
  const { config } = await openMods(dir, { config: { seed: 3 }, disabled: ["b"], settings: { a: { n: 5 } } });
  assert.deepEqual([config.seed, config.packs.length, config.packParams], [3, 1, { a: { n: 5 } }]);
  await assert.rejects(openMods(dir, { stats: {} }), /options\.stats is not a known key/);
  await assert.rejects(openMods(7), /dir is of type number/);
  await assert.rejects(openMods(join(dir, "a/pack.json")), /a file is where a folder should be/);
  const mods = await openMods(dir);
  assert.throws(() => mods.watch({ world: {} }), /must be a world/);
});

test("files with a byte-order mark give what loadMods gives, in a folder and in a zip", async () => {
  const text = packText("epee", { name: "Épée für Jäger", description: "Poisoned" });
  const german = JSON.stringify({ Poisoned: "Übel vergiftet, für längere Zeit" });
  for (const encode of [
    (plain) => Buffer.from(`\uFEFF${plain}`, "utf16le"),
    (plain) => Buffer.from(`\uFEFF${plain}`, "utf16le").swap16(),
    (plain) => Buffer.from(`\uFEFF${plain}`),
  ]) {
    const files = { "epee/pack.json": encode(text), "epee/locales/de.json": encode(german) };
    const { packs } = await loadMods(folder(files));
    for (const dir of [folder(files), folder({ "epee.zip": zipOf(files) })]) {
      const mods = await openMods(dir);
      assert.deepEqual([mods.config.packs, mods.warnings, mods.loaded[0].name], [packs, [], "Épée für Jäger"]);
      assert.equal(mods.translate("Poisoned", "de"), "Übel vergiftet, für längere Zeit");
    }
  }
});

test("a pipe or a link to a stranger's file spoils only its own mod, and nothing is quoted", POSIX, async () => {
  const outside = folder({ "private.json": '{"hunter2": 7}', "checkout/pack.json": packText("linked") });
  const mods = await openMods(
    folder({
      "pipe/pack.json": (path) => execFileSync("mkfifo", [path]),
      "nosy/pack.json": linkTo(join(outside, "private.json")),
      "a/pack.json": packText("a"),
      "a/locales/de.json": linkTo(join(outside, "private.json")),
      "a/loop": linkTo("."),
      linked: linkTo(join(outside, "checkout")),
    }),
  );
  assert.deepEqual(
    [idsOf(mods.loaded), idsOf(mods.skipped)],
    [
      ["a", "linked"],
      ["nosy", "pipe"],
    ],
  );
  assert.deepEqual(Object.keys(mods.loaded[0].files), ["pack.json"]);
  assert.equal(mods.warnings.length, 2);
  assert.doesNotMatch(JSON.stringify([mods.skipped, mods.warnings]), /hunter2/);
});

test("watch follows a folder from before it exists, and configures the world first", async (t) => {
  const dir = join(folder({}), "mods");
  const mods = await openMods(dir);
  assert.match(mods.warnings[0], /does not exist/);
  assert.equal(existsSync(dir), false);
  const world = createWorldSync(mods.config);
  // Before the watch starts, which must not hide it.
  mkdirSync(dir);
  writeFileSync(join(dir, "a.zip"), zipOf({ "pack.json": packText("a") }));
  const next = await heard(t, mods, "onChange", { world }, () => {});
  assert.deepEqual([idsOf(next.loaded), idsOf(world.config.packs), mods.loaded], [["a"], ["a"], []]);
});

test("watch hears of a translation beside a bad zip, and of a world's refusal", async (t) => {
  const dir = folder({ "a/pack.json": packText("a"), "a/locales/de.json": "{}", "bad.zip": "" });
  const translate = () => writeFileSync(join(dir, "a/locales/de.json"), '{"Hit": "Treffer"}');
  const next = await heard(t, await openMods(dir), "onChange", {}, translate);
  assert.equal(next.translate("Hit", "de"), "Treffer");

  const refusal = new HitwireError({ code: "invalid_config", path: null, message: "No." });
  const world = {
    configure() {
      throw refusal;
    },
  };
  const options = { world, onChange: () => assert.fail("The world refused it.") };
  assert.equal(await heard(t, await openMods(dir), "onError", options, () => rmSync(join(dir, "bad.zip"))), refusal);
});

test("watchMods keeps a world's annotate", async (t) => {
  const dir = folder({ "a/pack.json": packText("a") });
  const world = createWorldSync({ ...(await loadMods(dir)), annotate: true });
  await new Promise((resolve, reject) => {
    const configure = (config) => resolve(world.configure(config));
    t.after(watchMods(dir, { config: world.config, configure }, reject));
    writeFileSync(join(dir, "a/pack.json"), packText("renamed"));
  });
  assert.deepEqual([idsOf(world.config.packs), world.config.annotate], [["renamed"], true]);
});
