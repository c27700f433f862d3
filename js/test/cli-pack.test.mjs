// `hitwire pack`, and the zips and whole mods that the other commands take.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { unzipSync, zipSync } from "fflate";
import { openMods } from "hitwire/node";
import { folder, hitwireIn, packText } from "./support/folders.mjs";

const zipOf = (text) => zipSync({ "pack.json": Buffer.from(text) });
const filesOf = (...path) => unzipSync(readFileSync(join(...path)));

/** What it printed, once it has exited with `status`. */
function printed(status, cwd, line) {
  const result = hitwireIn(cwd, ...line.split(" "));
  const text = result.stdout + result.stderr;
  assert.equal(result.status, status, text);
  return text.replaceAll("\\", "/");
}

test("the mod that init writes checks and packs cleanly, and its zip loads whole", async () => {
  const cwd = folder({});
  printed(0, cwd, "init");
  assert.equal(printed(0, cwd, "check mods"), "Checked 5 files: no problems.\n");
  assert.match(printed(0, cwd, "pack mods/sample --out out"), /^created out\/sample-1\.0\.0\.zip \(4 files, .*\)\n$/);
  const { loaded, warnings, assets, translate } = await openMods(join(cwd, "out"));
  const [{ name, description, icon, schema }] = loaded;
  assert.deepEqual([warnings, assets.get(icon).type], [[], "image/png"]);
  const { title, description: help } = schema.properties.poisonChance;
  for (const text of [name, description, title, help]) assert.notEqual(translate(text, "de"), text);

  const fight = "mods/scenarios/boss-fight.json --mods out/sample-1.0.0.zip";
  assert.match(printed(0, cwd, `run ${fight}`), /boss gains sample:poison[\s\S]*PASS/);
  assert.match(printed(0, cwd, `simulate ${fight} --runs 2 --threads 1`), /sample:poison/);
  assert.match(printed(2, cwd, "run out/sample-1.0.0.zip"), /holds no scenario; .* --mods out\/sample/);
});

test("a mod gives the same bytes each time, without litter or its own zip, and replaces only its own zip", () => {
  const cwd = folder({
    "pack.json": packText("a", { name: "Épée très légère" }),
    "README.md": "Hello",
    ".git/config": "",
    "node_modules/x/pack.json": "",
    "Thumbs.db": "",
    "tests/other/pack.json": packText("other"),
    "mine.zip": zipOf(packText("a")),
  });
  assert.match(printed(0, cwd, "pack ."), /other\/pack\.json: warning: It is another mod.*\ncreated a-1\.0\.0\.zip/);
  const files = filesOf(cwd, "a-1.0.0.zip");
  assert.deepEqual(Object.keys(files), ["README.md", "pack.json"]);
  assert.match(Buffer.from(files["pack.json"]).toString(), /Épée très légère/);
  utimesSync(join(cwd, "README.md"), 1e9, 1e9);
  assert.match(printed(0, cwd, "pack ."), /^unchanged /m);
  writeFileSync(join(cwd, "README.md"), "Goodbye");
  assert.match(printed(0, cwd, "pack ."), /^replaced /m);
  const mine = readFileSync(join(cwd, "mine.zip"));
  assert.match(printed(2, cwd, "pack . --out mine.zip"), /mine\.zip is there already/);
  assert.deepEqual(readFileSync(join(cwd, "mine.zip")), mine);
});

test("a missing or false asset and a faulty translation are warnings to check, and stop pack", () => {
  const cwd = folder({
    "a/pack.json": packText("a", { icon: "./gone.png" }),
    "a/hit.ogg": "<html>",
    "a/locales/de.json": '{\n"{name} burns": "Es brennt"}',
  });
  for (const [status, line, severity] of [
    [0, "check .", "warning"],
    [0, "check a/pack.json", "warning"],
    [1, "pack a", "error"],
  ]) {
    const text = printed(status, cwd, line);
    assert.match(text, new RegExp(`^a/pack.json:1:\\d+: ${severity}: "./gone.png" is not among`, "m"));
    assert.match(text, new RegExp(`^a/hit.ogg: ${severity}: The sound is damaged`, "m"));
    assert.match(text, new RegExp(`^a/locales/de.json:2:\\d+: ${severity}: .* lacks \\{name\\}`, "m"));
  }
  assert.deepEqual(readdirSync(cwd), ["a"]);
});

test("a value that is not in UTF-8 is told wherever it is read, and stops pack", () => {
  const narrow = (text) => Buffer.from(text, "latin1");
  const cwd = folder({
    "a/pack.json": narrow(`// é\n${packText("a", { name: "Épée" })}`),
    "config.json": narrow('{"seed":\n"é"}'),
    "fight.json": narrow('{"steps": [], "description":\n"é"}'),
  });
  for (const line of ["check a", "check a/pack.json", "check config.json", "check fight.json", "run fight.json"])
    assert.equal(printed(0, cwd, line).match(/\.json:2:\d+: .*save it as UTF-8/g)?.length, 1, line);
  assert.match(printed(1, cwd, "pack a"), /pack\.json:2:\d+: error: .*save it as UTF-8/);
});

test("dependencies are checked across folders and zips, and --mods and --stats give what a mod needs", () => {
  const rules = [{ on: "start", do: [{ apply: "base:mark" }, { damage: "self.stat('power')" }] }];
  const cwd = folder({
    "mods/base.zip": zipOf(packText("base", { effects: { mark: {} } })),
    "mods/base-old.zip": zipOf(packText("base", { version: "0.9.0" })),
    "mods/addon/pack.json": packText("addon", { requires: { base: "^1" }, effects: { hit: { attach: true, rules } } }),
    "mods/late/pack.json": packText("late", { optional: { base: "^2" } }),
    "mods/foe/pack.json": packText("foe", { conflicts: { base: "*" } }),
  });
  const text = printed(1, cwd, "check mods --stats power");
  assert.match(text, /^mods\/late\/pack\.json:1:\d+: error: It needs "base" \^2, but 1\.0\.0/m);
  assert.match(text, /^mods\/foe\/pack\.json:1:\d+: error: It cannot be used with "base"/m);
  assert.match(text, /^mods\/base-old\.zip\/pack\.json.*: warning: "base" 1\.0\.0 loads in its place/m);
  assert.match(text, /2 errors, 1 warning/);
  assert.match(printed(1, cwd, "pack mods/addon --stats power"), /It needs "base"[\s\S]*--mods DIR/);
  assert.match(printed(1, cwd, "pack mods/addon --mods mods"), /power/);
  printed(0, cwd, "pack mods/addon --mods mods --stats power");
  assert.match(printed(0, cwd, "check addon-1.0.0.zip --mods mods/base.zip --stats power"), /no problems/);
});

test("run and simulate refuse mods that a game would not load together", () => {
  const steps = [{ op: "spawn", id: "hero", maxHealth: 5 }];
  const cwd = folder({
    "fight.json": JSON.stringify({ steps }),
    "own.json": JSON.stringify({ config: { packs: [{ format: 2, id: "sun", effects: {} }] }, steps }),
    "both/sun/pack.json": packText("sun"),
    "both/moon/pack.json": packText("moon", { conflicts: { sun: "*" } }),
    "old/sun/pack.json": packText("sun"),
    "old/dawn/pack.json": packText("dawn", { requires: { sun: "^9" } }),
    "alone/moon/pack.json": packText("moon", { conflicts: { sun: "*" } }),
  });
  for (const command of ["run", "simulate"]) {
    assert.match(printed(2, cwd, `${command} fight.json --mods both`), /It cannot be used with "sun"/);
    assert.match(printed(2, cwd, `${command} fight.json --mods old`), /It needs "sun" \^9/);
    assert.match(printed(2, cwd, `${command} own.json --mods alone`), /It cannot be used with "sun"/);
  }
});

test("a built-in mod's settings are packed, and their zip goes over a bare folder", () => {
  const cwd = folder({
    "Digivolution/mine.cfg": "ChancePercent = 100",
    "mods/Digivolution/README.md": "",
    "fight.json": JSON.stringify({
      steps: [
        { op: "spawn", id: "boss", role: "enemy", maxHealth: 100 },
        { op: "damage", target: "boss", amount: 90 },
      ],
    }),
  });
  assert.match(printed(0, cwd, "pack Digivolution --out mods"), /^created mods\/digivolution\.zip/);
  assert.match(printed(0, cwd, "run fight.json --mods mods"), /boss starts to evolve/);
});

test("a mod's own scenarios are played and checked from its zip", () => {
  const steps = [{ op: "spawn", id: "ogre", maxHealth: 5, effects: ["a:mark"] }];
  const cwd = folder({
    "a/pack.json": packText("a", { effects: { mark: { offer: { upgrade: 1 } } } }),
    "a/scenarios/mark.json": JSON.stringify({ mods: "..", steps }),
  });
  printed(0, cwd, "pack a --out a.zip");
  assert.match(printed(0, cwd, "run a.zip"), /ogre gains a:mark[\s\S]*PASS a\.zip\/scenarios\/mark\.json/);
  assert.match(printed(0, cwd, "simulate a.zip --runs 2 --threads 1"), /a:mark/);
  assert.equal(printed(0, cwd, "check a.zip"), "Checked 2 files: no problems.\n");
});

test("an id cannot choose the zip's folder, and a link packs no outside file", {
  skip: process.platform === "win32",
}, () => {
  const cwd = folder({
    "private.txt": "hunter2",
    ".a/pack.json": JSON.stringify({ format: 2, id: "../up", effects: {} }),
    ".a/notes.txt": (path) => symlinkSync("../private.txt", path),
  });
  assert.match(printed(0, cwd, "pack .a"), /notes\.txt: warning: The link .*\ncreated up\.zip/);
  assert.deepEqual(Object.keys(filesOf(cwd, "up.zip")), ["pack.json"]);
});

test("what is no single mod, or no whole zip, exits with 2", () => {
  const cwd = folder({
    "two/a/pack.json": packText("a"),
    "two/b/pack.json": packText("b"),
    "none/README.md": "",
    "cut.zip": zipOf(packText("a")).subarray(0, 40),
  });
  assert.match(printed(2, cwd, "pack two"), /two holds 2 mods/);
  assert.match(printed(2, cwd, "pack none"), /none holds no mod/);
  assert.match(printed(2, cwd, "pack cut.zip"), /cut\.zip is not a folder/);
  assert.match(printed(2, cwd, "check cut.zip"), /cut\.zip is cut off/);
});

test("a scenario that is named after a mod is not taken for its stray settings", () => {
  const examples = fileURLToPath(new URL("../../examples", import.meta.url));
  assert.match(printed(0, examples, "check scenarios"), /^Checked \d+ files: no problems\.\n$/);
});
