// Mods folders as downloads, unzippers and file systems leave them.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { zipSync } from "fflate";
import { createWorldSync } from "hitwire";
import { parseScenario } from "hitwire/harness";
import { loadMods, openMods, watchMods } from "hitwire/node";
import { cli, folder, hitwireIn, scratch } from "./support/folders.mjs";

const FLASH = "BlackFlash/blackflash_config.json";
const POSIX = { skip: process.platform === "win32" };

const pack = (id) => JSON.stringify({ format: 2, id, effects: {} });
const node = (...args) =>
  spawnSync(process.execPath, args, { encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } });
const hitwire = (...args) => hitwireIn(scratch, ...args);

const linkTo = (target) => (path) => symlinkSync(target, path);
const ofSize = (bytes) => (path) => {
  writeFileSync(path, "");
  truncateSync(path, bytes);
};

async function load(dir) {
  const warnings = [];
  const { config } = createWorldSync(await loadMods(dir, { onWarning: (message) => warnings.push(message) }));
  return { config, warnings, ids: config.packs.map(({ id }) => id) };
}

test("the files that come with a download are not settings", async () => {
  const extras = ["manifest.json", "mm_v2_manifest.json", "Digivolution.deps.json", "package.json", "README.md"];
  const files = Object.fromEntries(extras.map((name) => [`Digivolution/${name}`, '{"name": "Digivolution"}']));
  const { config, warnings } = await load(folder({ ...files, "Digivolution/a.cfg": "ChancePercent = 25" }));
  assert.deepEqual([config.digivolution.chancePercent, warnings], [25, []]);
  assert.equal((await load(folder(files))).config.digivolution.chancePercent, 10);
});

test("a mod or a pack in a second folder of its name is read, and no default is written", async () => {
  const dir = folder({ [`blackflash/${FLASH}`]: '{"chancePercent": 7}', "stun/stun/pack.json": pack("stun") });
  const { config, ids, warnings } = await load(dir);
  assert.deepEqual([config.blackFlash.chancePercent, ids, warnings], [7, ["stun"], []]);
  assert.deepEqual(readdirSync(join(dir, "blackflash")), ["BlackFlash"]);
  assert.equal(hitwire("check", dir).stdout, "Checked 2 files: no problems.\n");
});

test("a mod that will not load is named by loadMods and by check", async () => {
  const strays = ["Digivolution/BepInEx/config/a.cfg", "burn.rar", "pack.json", "stun/pack (1).json", "torn.zip"];
  const dir = folder({ [FLASH]: "", ...Object.fromEntries(strays.map((name) => [name, ""])) });
  const { warnings } = await load(dir);
  assert.deepEqual(
    warnings.map((warning) => warning.split(/: (The|It) /)[0]),
    strays.map((name) => join(dir, name)),
  );
  assert.deepEqual(readdirSync(join(dir, "Digivolution")), ["BepInEx"]);
  assert.match(hitwire("check", dir).stdout, /0 errors, 5 warnings/);
});

test("loadMods, openMods and check find the same mods", async () => {
  const zip = (id) => zipSync({ "pack.json": Buffer.from(pack(id)) });
  for (const [files, ids] of [
    [{ "venom-1.2/src/venom/pack.json": pack("a"), "b.zip": zip("b") }, ["a", "b"]],
    [{ "pack.json": pack("a"), "a-1.0.0.zip": zip("a"), "locales/de.json": "{}" }, ["a"]],
    [{ "pack.json": pack("a"), "b/pack.json": pack("b") }, ["b"]],
  ]) {
    const dir = folder(files);
    const [strict, opened] = [await load(dir), await openMods(dir)];
    assert.deepEqual([strict.ids.sort(), opened.loaded.map(({ id }) => id)], [ids, ids]);
    assert.equal(strict.warnings.length, opened.warnings.length);
    const verdict = opened.warnings.length > 0 ? "0 errors, 1 warning" : "no problems";
    assert.match(hitwire("check", dir).stdout, new RegExp(`Checked ${ids.length} files?: ${verdict}`));
  }
});

test("a folder loads before the zip that was made of it, and loadMods refuses what openMods skips", async () => {
  const stale = zipSync({ "pack.json": Buffer.from(pack("a").replace("{}", '{"stale": {}}')) });
  const { config, warnings } = await load(folder({ "a.zip": stale, "b/pack.json": pack("a") }));
  assert.deepEqual([config.packs.map(({ effects }) => effects), warnings.length], [[{}], 1]);
  const needy = folder({ "a/pack.json": pack("a").replace("{", '{"requires": {"b": "*"},') });
  await assert.rejects(load(needy), /pack\.json:1:\d+: It needs "b"/);
});

test("an empty folder says how to turn mods on, on the console by default", async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  assert.deepEqual(await loadMods(folder({})), {});
  assert.match(warn.mock.calls[0].arguments[0], /every mod is off.*make a folder in it named BlackFlash/);
  await assert.rejects(loadMods(folder({}), { onWarning: 1 }), { path: "options.onWarning" });
});

test("a name's control codes do not reach the console", POSIX, async (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  await loadMods(folder({ "\x1b[2J.cfg": "" }));
  assert.match(warn.mock.calls[0].arguments[0], /\\u001b\[2J\.cfg/);
});

test("a watcher tells only the warnings that are new", async (t) => {
  const dir = folder({ "a/pack.json": pack("a"), "old.cfg": "" });
  const told = new Promise((onWarning) => t.after(watchMods(dir, createWorldSync(), undefined, { onWarning })));
  rmSync(join(dir, "a"), { recursive: true });
  assert.match(await told, /every mod is off/);
});

test("a pipe, a device or a huge file is refused unread", POSIX, async () => {
  const faults = [
    [(path) => execFileSync("mkfifo", [path]), /it is a pipe, a socket or a device/],
    [linkTo("/dev/zero"), /it is a pipe, a socket or a device/],
    [ofSize(600e6), /(it is over|the limit is) \d+ MiB/],
  ];
  for (const [make, message] of faults) {
    for (const name of ["a/pack.json", FLASH]) await assert.rejects(load(folder({ [name]: make })), { message });
    const { status, stderr } = hitwire("run", folder({ "scenarios/a.json": make }));
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("files that are too large together are refused", async () => {
  const dir = folder(
    Object.fromEntries([..."abcdefghijklmnopq"].map((id) => [`${id}/pack.json`, pack(id).padEnd(1e6)])),
  );
  await assert.rejects(load(dir), { code: "limit_exceeded", message: /pack\.json.*past 16 MiB/ });
});

test("a scenario may still be piped in", POSIX, () => {
  const line = `echo '{"steps": []}' | "$0" "$1" run /dev/stdin`;
  assert.match(execFileSync("sh", ["-c", line, process.execPath, cli], { encoding: "utf8" }), /PASS/);
});

test("a link to an outside file that is no mod's quotes nothing of it", POSIX, async () => {
  const outside = folder({ a: "private words", b: '{"config": 1, "private": 2}', c: "enabled = true\nprivate = 1" });
  for (const target of ["a", "b", "c"]) {
    for (const name of ["a/pack.json", "Digivolution/a.cfg", "scenarios/a.json"]) {
      const dir = folder({ [name]: linkTo(join(outside, target)) });
      for (const path of [dir, join(dir, name)]) {
        const { status, stdout, stderr } = hitwire("check", path);
        assert.deepEqual([status, stdout], [2, ""]);
        assert.match(
          stderr,
          /^error: Cannot read \S+ it links to a file outside \S+ that is not a [\w' ]+; remove the link\.\n$/,
        );
      }
    }
  }
  await assert.rejects(load(folder({ "a/pack.json": linkTo(join(outside, "a")) })), /that is not a pack/);
});

test("a link to a pack loads, and its faults are told in full", POSIX, async () => {
  const outside = folder({ "a/pack.json": pack("a"), "b.json": pack("b"), "c.json": '{"format": 2, "id": "c",\n!' });
  const dir = folder({ a: linkTo(join(outside, "a")), "b/pack.json": linkTo(join(outside, "b.json")) });
  assert.deepEqual((await load(dir)).ids, ["a", "b"]);
  await assert.rejects(load(folder({ "c/pack.json": linkTo(join(outside, "c.json")) })), /pack\.json:2:1/);
});

test("a folder that cannot be opened is skipped, with a warning", POSIX, (t) => {
  const dir = folder({
    "a/pack.json": pack("a"),
    gone: linkTo("absent"),
    loop: linkTo("loop"),
    "lost+found": (path) => mkdirSync(path, 0),
  });
  t.after(() => chmodSync(join(dir, "lost+found"), 0o700));
  for (const path of [dir, join(dir, "a"), join(dir, "a/pack.json")]) chmodSync(path, 0o755);
  // Root can read anything, so the child gives that up once it has its code.
  const script = `
    const { loadMods } = await import(${JSON.stringify(new URL("../../dist/esm/node.js", import.meta.url))});
    process.chdir(process.argv[1]);
    if (process.getuid() === 0) process.setuid(65534);
    console.log((await loadMods(".")).packs.join());`;
  chmodSync(scratch, 0o755);
  const { stdout, stderr } = node("--input-type=module", "-e", script, dir);
  assert.equal(stdout, `${pack("a")}\n`, stderr);
  assert.match(
    stderr,
    /^gone: The link leads nowhere.*\nloop: .*skipped.*\nlost\+found: .*skipped.*permission is denied/,
  );
});

test("a scenario of over 64 MiB is played, and if it is cut off, that is an error and not an abort", () => {
  const text = `{"description": "${"x".repeat(70e6)}", "steps": [{"op": "tick", "dtMs": 1`;
  const dir = folder({ "whole.json": `${text}}]}` });
  assert.match(hitwire("run", join(dir, "whole.json"), "--quiet").stdout, /^PASS .*: 1 step/);
  assert.throws(() => parseScenario(text), { line: 1, column: text.length + 1, message: /the end of the file/ });
});

test("a scenario of too many values is refused before it fills memory", () => {
  assert.throws(() => parseScenario(`[${"0,".repeat(1e7)}`), /over 10000000 values/);
});
