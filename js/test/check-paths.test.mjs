import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const scratch = mkdtempSync(join(tmpdir(), "hitwire-check-"));
after(() => rmSync(scratch, { recursive: true }));

const cli = fileURLToPath(new URL("../../dist/esm/cli.js", import.meta.url));

/** Each problem comes as its place, its severity and the first word of its message. */
function check(cwd, ...args) {
  const env = { ...process.env, NO_COLOR: "1" };
  const ran = spawnSync(process.execPath, [cli, "check", ...args], { cwd, env, encoding: "utf8" });
  const problems = [...ran.stdout.matchAll(/^(\S+?(?::\d+)?)(?::\d+)?: (error|warning): (\S+)/gm)];
  return { ...ran, problems: problems.map((found) => found.slice(1).join(" ").replaceAll("\\", "/")) };
}

function folder(files) {
  const dir = mkdtempSync(join(scratch, "mods-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

const pack = (id, effects) => `{"format": 2, "id": "${id}",\n"effects": ${JSON.stringify(effects)}}`;

test("a folder gives the problems of every file, in line order, and none that only echoes another", () => {
  const dir = folder({
    "BlackFlash/blackflash_config.json": '{"soundVolume": 90,\n"chancePercnt": 1}',
    "Digivolution/a.cfg": "ChancePercent = 1\n\nLaterFeature = 1",
    "base/pack.json": pack("base", { burn: { holds: 3 } }),
    "typo/pack.json": pack("typo", { burn: { seconds: "nope" } }),
    "user/pack.json": pack("user", { torch: { rules: [{ on: "dealt", do: [{ apply: "base:burn" }] }] } }),
  });
  const { status, stdout, problems } = check(dir, ".", "base/pack.json", join(dir, "typo"));
  assert.equal(status, 1);
  assert.deepEqual(problems, [
    "BlackFlash/blackflash_config.json:1 error soundVolume",
    "BlackFlash/blackflash_config.json:2 error chancePercnt",
    "Digivolution/a.cfg:3 warning LaterFeature",
    "base/pack.json:2 error effects.burn.holds",
    "typo/pack.json:2 error effects.burn.seconds",
  ]);
  assert.match(stdout, /Checked 5 files: 4 errors, 1 warning/);
});

test("a lone file is read as the kind that its content shows", () => {
  const texts = [
    '{"chancePercent": 1, "soundVolume": 1}',
    "[A]\nChancePercent = 1\nEvolvedScale = 2",
    '{"forms": [{"name": "a"}]}',
    '{"forms": {}}',
    pack("a", { digivolution: { attach: true } }),
    `{"packs": [${pack("a", {})}], "blackFlash": {}}`,
    "",
  ];
  const files = Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text]));
  assert.equal(check(folder(files), ...Object.keys(files)).stdout, "Checked 7 files: no problems.\n");
});

test("a file's name outweighs its content", () => {
  const name = "blackflash_config.json";
  assert.match(check(folder({ [name]: "EvolvedScale = 2" }), name).stdout, /another mod's file/);
});

test("checking writes nothing, and warns of a folder with no mod", () => {
  const dir = folder({ "BlackFlash/notes.txt": "" });
  assert.equal(check(dir, ".").stdout, "Checked 0 files: no problems.\n");
  assert.deepEqual(readdirSync(join(dir, "BlackFlash")), ["notes.txt"]);
  assert.match(check(folder({}), ".").stdout, /^\.: warning: The folder holds no mod/);
});

test("a mod's file that its name or place hides is a warning, and a backup or an asset is not", () => {
  const strays = ["ShapeChanger/shapes.json", "digivolution.cfg", "venom/pack.json.txt"];
  const others = ["Digivolution/a.cfg", "Digivolution/a.cfg.bak", "venom/sprites.json", ".off/pack.json"];
  const { status, problems } = check(folder(Object.fromEntries([...strays, ...others].map((name) => [name, ""]))), ".");
  assert.deepEqual([status, problems], [0, strays.map((name) => `${name} warning The`)]);
});

test("a scenario's mods are checked with it, and a mods folder that is not there is unreadable", () => {
  const dir = folder({
    "mods/Digivolution/a.cfg": "ChancePercent = 900\nEvolvedScale = -1",
    "fight.json": '{"mods": "mods", "steps": []}',
  });
  assert.deepEqual(check(dir, "fight.json").problems, [
    "mods/Digivolution/a.cfg:1 error ChancePercent",
    "mods/Digivolution/a.cfg:2 error EvolvedScale",
  ]);
  const { status, stderr } = check(dir, "fight.json", "--mods", "absent");
  assert.deepEqual([status, stderr], [2, "error: Cannot read absent: it does not exist.\n"]);
});

test("a scenario's own config gives all its errors and warnings, and a pack's problem is told at its step", () => {
  const broken = pack("p", { a: { attach: true, rules: [{ on: "start", do: [{ heal: "1 / time" }] }] } });
  const dir = folder({
    "a.json": '{"steps": [], "config": {\n"blackFlash": {"soundVolume": 9},\n"digivolution": {"evolvedScale": -1}}}',
    "b.json": '{"steps": [], "config": {\n"digivolution": "ChancePercent = 1\\nLater = 1"}}',
    "c.json": `{"config": {"packs": [${broken}]}, "steps": [\n{"op": "spawn", "id": 1, "maxHealth": 1}]}`,
  });
  assert.deepEqual(check(dir, ".").problems, [
    "a.json:2 error blackFlash.soundVolume",
    "a.json:3 error digivolution.evolvedScale",
    "b.json:2 warning digivolution.Later",
    "c.json:3 warning p:a",
  ]);
});
