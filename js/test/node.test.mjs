import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createWorldSync, HitwireError } from "hitwire";
import { loadMods, watchMods } from "hitwire/node";

const FLASH = "BlackFlash/blackflash_config.json";
const CFG = "Digivolution/digivolution.cfg";
const scratch = mkdtempSync(join(tmpdir(), "hitwire-mods-"));
after(() => rmSync(scratch, { recursive: true }));

function write(dir, files) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), contents);
  }
  return dir;
}

const folder = (files) => write(mkdtempSync(join(scratch, "mods-")), files);
const configOf = async (dir) => createWorldSync({ ...(await loadMods(dir)), seed: 1 }).config;
const pack = (id, more) => JSON.stringify({ format: 2, id, effects: {}, ...more }, null, 1);

async function until(isDone) {
  for (let tries = 0; !isDone(); tries++) {
    assert.ok(tries < 3000, `never true: ${isDone}`);
    await sleep(10);
  }
}

async function watched(t, files, more) {
  const dir = folder(files);
  const world = createWorldSync({ ...(await loadMods(dir)), ...more });
  const errors = [];
  const stop = watchMods(dir, world, (error) => errors.push(error));
  t.after(stop);
  return { dir, world, errors, stop };
}

test("a missing folder is created with the defaults of Black Flash and Digivolution", async () => {
  const dir = join(scratch, "new/mods");
  const defaults = createWorldSync({ seed: 1, blackFlash: {}, digivolution: {} }).config;
  assert.deepEqual(await configOf(dir), defaults);
  assert.deepEqual(JSON.parse(readFileSync(join(dir, FLASH), "utf8")), defaults.blackFlash);
  const cfg = readFileSync(join(dir, CFG), "utf8");
  assert.match(cfg, /^ChancePercent = 10$/m);
  assert.equal(cfg.match(/^## .+\n(# .+\n)+\w+ = /gm).length, 8);
});

test("a mod is on when its folder exists, in any letter case", async () => {
  assert.deepEqual(await loadMods(folder({}), { onWarning() {} }), {});
  const dir = folder({ "blackflash/notes.txt": "", "ShapeChanger/notes.txt": "", "README.md": "" });
  const config = await configOf(dir);
  assert.deepEqual(
    [config.blackFlash.chancePercent, config.shapeChanger.forms, config.digivolution],
    [0.05, {}, undefined],
  );
  assert.deepEqual(readdirSync(join(dir, "blackflash")).sort(), ["blackflash_config.json", "notes.txt"]);
});

test("each file is found, and hidden files and backups are not", async () => {
  const dir = folder({
    "Digivolution/example.plugin.cfg": "ChancePercent = 25\nLaterFeature = 1",
    "Digivolution/._example.plugin.cfg": "\0\0",
    "Digivolution/example.plugin.cfg.bak": "ChancePercent = 1",
    "ShapeChanger/forms.json": '{"controlledActions": 2}',
    "b/pack.json": pack("b"),
    "a/Pack.json": pack("a"),
    ".off/pack.json": "broken",
  });
  const { config, warnings } = createWorldSync(await loadMods(dir));
  assert.deepEqual([config.digivolution.chancePercent, config.shapeChanger.controlledActions], [25, 2]);
  assert.deepEqual(
    config.packs.map(({ id }) => id),
    ["a", "b"],
  );
  assert.match(warnings.join(), /LaterFeature/);
  assert.equal(readdirSync(join(dir, "Digivolution")).length, 3);
});

test("each encoding gives the same text", async () => {
  const text = '{\r\n"notificationMessage":\u00a0"“Éclair” – 5 €"}';
  const utf16 = (text) => Buffer.from(text, "utf16le");
  const encoded = [text, `\ufeff${text}`, utf16(`\ufeff${text}`), utf16(`\ufeff${text}`).swap16()];
  for (const bytes of encoded) {
    assert.equal((await configOf(folder({ [FLASH]: bytes }))).blackFlash.notificationMessage, "“Éclair” – 5 €");
  }
});

test("a byte-order mark decides however short the file, and a lost accent is told however late", async () => {
  for (const text of ["", "{}", '{"notificationMessage":"黒閃"}']) {
    const wide = () => Buffer.from(`\ufeff${text}`, "utf16le");
    for (const bytes of [wide(), wide().swap16()])
      assert.equal((await loadMods(folder({ [FLASH]: bytes }))).blackFlash, text);
  }
  const late = Buffer.from(`${"\n".repeat(300_000)}{"notificationMessage":"é"}`, "latin1");
  const warnings = [];
  await loadMods(folder({ [FLASH]: late }), { onWarning: (message) => warnings.push(message) });
  assert.match(warnings.join(), /blackflash_config\.json:300001:25: .*save it as UTF-8/);
});

test("a bad file is named with its line, and no file is rewritten", async () => {
  const files = { [FLASH]: '{\n"soundVolume": 90}', [CFG]: "", "a/pack.json": pack("a"), "b/pack.json": "{\n\n!" };
  const dir = folder(files);
  const error = await loadMods(dir).catch((error) => error);
  assert.ok(error instanceof HitwireError);
  assert.deepEqual([error.code, error.path, error.line], ["invalid_config", "blackFlash.soundVolume", 2]);
  assert.ok(error.message.startsWith(`${join(dir, FLASH)}:2:16: soundVolume is 90, but must be`), error.message);
  assert.ok(error.others[0].message.startsWith(`${join(dir, "b/pack.json")}:3:1: The file is not valid JSON`));
  for (const [name, text] of Object.entries(files)) assert.equal(readFileSync(join(dir, name), "utf8"), text);
});

test("two files for one mod, and two packs with one id, are refused", async () => {
  await assert.rejects(loadMods(folder({ [CFG]: "", "Digivolution/mine.json": "" })), /mine\.json.*digivolution\.cfg/);
  await assert.rejects(loadMods(folder({ "a/pack.json": pack("a"), "b/pack.json": pack("a") })), /pack\.json:3:/);
});

test("a path that is no folder is refused", async () => {
  await assert.rejects(loadMods(join(folder({ file: "" }), "file")), {
    code: "invalid_config",
    message: /file is where/,
  });
  for (const dir of [undefined, "", 3]) await assert.rejects(loadMods(dir), { code: "invalid_input", path: "dir" });
});

test("a bad edit is reported once and keeps the last good config, and saving by rename is followed", async (t) => {
  const { dir, world, errors } = await watched(t, { [CFG]: "ChancePercent = 1" });
  write(dir, { [CFG]: "ChancePercent = 200" });
  await until(() => errors.length > 0);
  assert.match(errors[0].message, /digivolution\.cfg:1:17: ChancePercent is "200"/);
  assert.equal(world.config.digivolution.chancePercent, 1);
  for (const chance of [2, 3]) {
    write(dir, { "Digivolution/next.tmp": `ChancePercent = ${chance}` });
    renameSync(join(dir, "Digivolution/next.tmp"), join(dir, CFG));
    await until(() => world.config.digivolution.chancePercent === chance);
  }
  assert.equal(errors.length, 1);
});

test("folders that come and go are followed, and the host's packParams last as long as their pack", async (t) => {
  const files = { "a/pack.json": pack("a", { params: { power: 1 } }) };
  const { dir, world, errors } = await watched(t, files, { packParams: { a: { power: 7 } } });
  write(dir, { "b/pack.json": pack("b") });
  await until(() => world.config.packs.length === 2);
  assert.deepEqual(world.config.packParams, { a: { power: 7 } });
  rmSync(join(dir, "a"), { recursive: true });
  await until(() => world.config.packs.length === 1);
  assert.deepEqual([world.config.packParams, errors], [{}, []]);
  renameSync(dir, `${dir}-gone`);
  await until(() => errors.length > 0);
  assert.equal(world.config.packs.length, 1);
});

test("a watcher that was stopped changes nothing", async (t) => {
  const { dir, world, stop } = await watched(t, { [CFG]: "ChancePercent = 1" });
  const witness = createWorldSync();
  t.after(watchMods(dir, witness));
  stop();
  write(dir, { [CFG]: "ChancePercent = 20" });
  await until(() => witness.config.digivolution?.chancePercent === 20);
  assert.equal(world.config.digivolution.chancePercent, 1);
});

test("a watcher with a wrong argument is refused at once, rather than at the first edit", () => {
  const dir = folder({});
  assert.throws(() => watchMods(dir)(), { path: "world" });
  assert.throws(() => watchMods(dir, createWorldSync(), {})(), { path: "onError" });
  assert.throws(() => watchMods(join(dir, "absent"), createWorldSync())(), /absent: it does not exist/);
});
