import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const scratch = mkdtempSync(join(tmpdir(), "hitwire-check-"));
after(() => rmSync(scratch, { recursive: true }));

// No entry exports what the command checks with, so it is bundled here.
const outfile = join(scratch, "check.mjs");
const entry = fileURLToPath(new URL("../src/node/check.ts", import.meta.url));
await build({ entryPoints: [entry], outfile, bundle: true, format: "esm", platform: "node" });
const { checkPaths } = await import(pathToFileURL(outfile));

function folder(files) {
  const dir = mkdtempSync(join(scratch, "mods-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

const pack = (id, effects) => `{"format": 1, "id": "${id}",\n"effects": ${JSON.stringify(effects)}}`;

test("a folder gives the problems of every file, in line order, and none that only echoes another", async () => {
  const dir = folder({
    "BlackFlash/blackflash_config.json": '{"soundVolume": 90,\n"chancePercnt": 1}',
    "Digivolution/a.cfg": "ChancePercent = 1\n\nLaterFeature = 1",
    "base/pack.json": pack("base", { burn: { holds: 3 } }),
    "typo/pack.json": pack("typo", { burn: { seconds: "nope" } }),
    "user/pack.json": pack("user", { torch: { rules: [{ on: "dealt", do: [{ apply: "base:burn" }] }] } }),
  });
  const { files, problems } = await checkPaths([dir]);
  assert.equal(files.length, 5);
  assert.deepEqual(
    problems.map(({ file, line, severity, message }) => [
      relative(dir, dirname(file)),
      line,
      severity,
      message.split(" ")[0],
    ]),
    [
      ["BlackFlash", 1, "error", "soundVolume"],
      ["BlackFlash", 2, "error", "chancePercnt"],
      ["Digivolution", 3, "warning", "LaterFeature"],
      ["base", 2, "error", "effects.burn.holds"],
      ["typo", 2, "error", "effects.burn.seconds"],
    ],
  );
});

test("a lone file is read as the kind that its content shows", async () => {
  const texts = [
    '{"chancePercent": 1, "soundVolume": 1}',
    "[A]\nChancePercent = 1\nEvolvedScale = 2",
    '{"forms": [{"name": "a"}]}',
    '{"forms": {}}',
    pack("a", { digivolution: {} }),
    `{"packs": [${pack("a", {})}], "blackFlash": {}}`,
    "",
  ];
  for (const text of texts) {
    assert.deepEqual((await checkPaths([join(folder({ "mine.txt": text }), "mine.txt")])).problems, [], text);
  }
});

test("a file's name outweighs its content", async () => {
  const file = join(folder({ "blackflash_config.json": "EvolvedScale = 2" }), "blackflash_config.json");
  assert.match((await checkPaths([file])).problems[0].message, /another mod's file/);
});

test("checking writes nothing, warns of a folder with no mod, and throws for a missing path", async () => {
  const dir = folder({ "BlackFlash/notes.txt": "" });
  assert.deepEqual(await checkPaths([dir]), { files: [], problems: [] });
  assert.deepEqual(readdirSync(join(dir, "BlackFlash")), ["notes.txt"]);
  assert.equal((await checkPaths([folder({})])).problems[0].severity, "warning");
  await assert.rejects(checkPaths([join(dir, "none.json")]), /none\.json: it does not exist/);
});
