// Mods' files as people really name, save and zip them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readMods } from "hitwire/mods";
import { mp3Of, OGG, oggOf, PNG, pack, resolve, wavOf, zipOf } from "./support/mod-files.mjs";

const withFiles = (files, more) => resolve(readMods({ "pack.json": pack("a", { name: "Venom", ...more }), ...files }));
const locales = (...names) => Object.fromEntries(names.map((name) => [`locales/${name}.json`, `{"Venom": "${name}"}`]));

test("a player's languages are matched by script and region, in order, and then English", async () => {
  const { translate, warnings } = await withFiles(locales("zh_Hans", "zh_TW", "pt_BR", "no", "iw", "de", "en"));
  for (const [languages, file] of [
    ["zh-CN", "zh_Hans"],
    ["zh", "zh_Hans"],
    ["zh-HK", "zh_TW"],
    ["pt-PT", "pt_BR"],
    ["nb-NO", "no"],
    ["he", "iw"],
    [["fr", "de-CH", "en"], "de"],
    [["en-GB", "de"], "en"],
    ["fr", "en"],
    ["?", "en"],
  ])
    assert.equal(translate("Venom", languages, "a"), file, String(languages));
  assert.deepEqual(warnings, []);
});

test("the mod's own text comes before a language that the player likes less", async () => {
  assert.equal((await withFiles(locales("de", "en-GB"))).translate("Venom", ["en-US", "de"]), "Venom");
  assert.equal((await withFiles({ ...locales("en"), "locales/ja.json": "{}" })).translate("Venom", "ja"), "Venom");
});

test("a translation that nobody would see gets a warning", async () => {
  for (const [path, text, warning] of [
    ["lang/de.json", "{}", /not read; put each translation in a file such as locales\/de\.json/],
    ["locales/de/texts.json", "{}", /not read/],
    ["locales/de.po", "", /not read/],
    ["de.json", "{}", /not read/],
    ["locales/cn.json", "{}", /name it like zh\.json/],
    ["locales/kr.json", "{}", /name it like ko\.json/],
    ["locales/fr.json", '{"venom ": "Venin"}', /:1:12: "venom " is no text of the mod; write "Venom"\.$/],
    ["locales/fr.json", '{"a": "The id"}', /"a" is no text of the mod/],
    ["locales/fr.json", '{"B": "b", "C": "c"}', /copy the text exactly, or remove it\. The same goes for 1 more/],
  ]) {
    const { warnings } = await withFiles({ [path]: text });
    assert.equal(warnings.length, 1, path);
    assert.match(warnings[0], warning);
  }
  const label = await withFiles({ "locales/de.json": '{"Extra damage": "Mehr"}' }, { params: { extraDamage: 1 } });
  assert.deepEqual(label.warnings, []);
});

test("a key that means the mod's own file, but lacks ./, gets a warning", async () => {
  for (const icon of ["art/i.png", ".\\art\\I.png", "/art/i.png", "i.png", "i"])
    assert.match((await withFiles({ "art/i.png": PNG }, { icon })).warnings.join(), /write "\.\/art\/i\.png"/, icon);
  assert.deepEqual((await withFiles({ "art/i.png": PNG }, { icon: "skull" })).warnings, []);
});

test("a copy within a mod's folder is left out with a warning, and another mod there is not", async () => {
  const files = {
    "v/pack.json": pack("v"),
    "v/backup/pack.json": pack("v", { version: "2.0.0" }),
    "v/w/pack.json": pack("w"),
  };
  const mods = await readMods(zipOf(files));
  assert.deepEqual(
    mods.map(({ folder }) => folder),
    ["v/", "v/w/"],
  );
  assert.match(mods[0].warnings.join(), /^v\/backup\/pack\.json: It is another copy of this mod/);
});

test("a zip may have an entry for its root, and one in Deflate64 is refused for its method", async () => {
  for (const root of ["/", "\\", "./", "/a/"])
    assert.equal((await readMods(zipOf([[root], ["pack.json", pack("a")]])))[0].id, "a");
  await assert.rejects(readMods(zipOf({ "pack.json": pack("a") }, { method: 9 })), /usual method, Deflate/);
});

test("a version may lack numbers", async () => {
  for (const [version, full] of Object.entries({
    "1.0": "1.0.0",
    2: "2.0.0",
    "V1.2": "1.2.0",
    1.02: "1.2.0",
    "1.0-beta": "1.0.0-beta",
  }))
    assert.equal((await withFiles({}, { version })).loaded[0].version, full);
});

test("a picture or a sound counts by its bytes, under any ending of its kind", async () => {
  const files = {
    "crc.mp3": mp3Of(0xfa, 0x94, 384),
    "8kHz.mp3": mp3Of(0xe3, 0x18, 72),
    "11kHz.mp3": mp3Of(0xe3, 0x10, 52),
    "a.opus": OGG,
    "ogg.mp3": OGG,
    "five-minutes.ogg": oggOf(300),
    "float.wav": wavOf({ tag: 3, bits: 32 }),
    "png.jpg": PNG,
    "png.jfif": PNG,
  };
  const { assets, warnings } = await withFiles(files);
  assert.deepEqual([assets.size, warnings], [9, []]);
  assert.deepEqual([assets.get("mod:a/ogg.mp3").type, assets.get("mod:a/png.jpg").type], ["audio/ogg", "image/png"]);
});

test("a sound that is too large to decode, or that a browser cannot, is left out with a warning", async () => {
  for (const [bytes, warning] of [
    [oggOf(310, { claimedSeconds: 1 }), /over 300 seconds/],
    [mp3Of(0xe3, 0x18, 72, 5000), /over 300 seconds/],
    [wavOf({ bits: 8, rate: 3000, channels: 8, size: 2_400_000 }), /over 75 seconds/],
    [wavOf({ channels: 32 }), /32 channels/],
    [wavOf({ rate: 10 }), /10 Hz/],
    [wavOf({ tag: 2, bits: 4 }), /ADPCM/],
    [wavOf({ tag: 3, bits: 64 }), /64-bit/],
    [mp3Of(0xfd, 0x84, 384), /cannot play/],
    [wavOf({ size: 0 }), /empty/],
    ["", /damaged/],
  ]) {
    const { assets, loaded, warnings } = await withFiles({ "a.wav": bytes });
    assert.deepEqual([assets.size, loaded.length, warnings.length], [0, 1, 1], String(warning));
    assert.match(warnings[0], warning);
  }
});
