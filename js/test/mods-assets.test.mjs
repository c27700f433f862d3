// A mod's pictures, sounds and translations, as directives find them.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createWorldSync } from "hitwire";
import { readBundle, readMods } from "hitwire/mods";
import { idsOf, mp3Of, OGG, PNG, pack, resolve, wavOf } from "./support/mod-files.mjs";

const emitting = (...emits) => ({
  effects: { e: { attach: true, rules: [{ on: "damaged", do: emits.map((emit) => ({ emit })) }] } },
});

/** The directives of two hits that leave an enemy badly hurt. */
function fight({ config }) {
  const world = createWorldSync({ seed: 1, ...config });
  world.spawn({ id: "hero", name: "Hero {0}", role: "player", maxHealth: 100 });
  world.spawn({ id: "ogre", role: "enemy", maxHealth: 100 });
  return [0.01, 90].flatMap((amount) => world.damage({ source: "hero", target: "ogre", amount }).directives);
}

const first = (directives, type) => directives.find((directive) => directive.type === type);
const bytesAt = ({ assets }, key) => Buffer.from(assets.get(key).bytes);

describe("assets", () => {
  test("two mods' files of one name do not clash, and other keys stay the game's", async () => {
    const text = (id) => pack(id, emitting({ type: "sound", sound: "./SFX\\Hit.ogg" }, { type: "sound", sound: "x" }));
    const other = Buffer.concat([OGG, OGG]);
    const files = { "a/pack.json": text("a"), "a/sfx/hit.ogg": OGG, "b/pack.json": text("b"), "b/sfx/hit.ogg": other };
    const resolved = await resolve(readMods(files));
    const [a, games, b] = fight(resolved).map(({ sound }) => sound);
    assert.deepEqual([bytesAt(resolved, a), bytesAt(resolved, b), resolved.assets.has(games)], [OGG, other, false]);
    assert.deepEqual(resolved.warnings, []);
  });

  test("each of the six kinds counts", async () => {
    const bytes = (text) => Buffer.from(text.padEnd(64, "\0"), "latin1");
    const [{ assets }] = await readMods({
      "pack.json": pack("a"),
      "1.png": PNG,
      "2.webp": Buffer.from("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==", "base64"),
      "3.JPG": bytes(`\xff\xd8\xff\xe0\0\x10JFIF${"\0".repeat(10)}\xff\xc0\0\x0b\x08\0\x01\0\x01`),
      "4.ogg": OGG,
      "5.mp3": mp3Of(0xe3, 0x18, 72),
      "6.wav": wavOf(),
      "7.svg": "<svg/>",
    });
    assert.deepEqual(
      [...assets.values()].map(({ type }) => type),
      ["image/png", "image/webp", "image/jpeg", "audio/ogg", "audio/mpeg", "audio/wav"],
    );
  });

  const vast = Buffer.from(PNG);
  vast.writeUInt32BE(30_000, 16);
  for (const [name, path, contents, warning] of [
    ["markup named .png", "i.png", "<svg onload='x()'/>", /^i\.png: The file is no PNG, WebP or JPEG/],
    ["an empty file", "i.png", "", /no PNG/],
    ["a cut-off PNG", "i.png", PNG.subarray(0, 12), /damaged/],
    ["a vast picture", "i.png", vast, /30000 × 1 pixels/],
    ["an SVG", "i.svg", "<svg/>", /^pack\.json:7:11: "\.\/i\.svg" cannot be used; it must be a PNG/],
  ])
    test(`${name} is left out with a warning, and the mod loads`, async () => {
      const resolved = await resolve(readMods({ "pack.json": pack("a", { icon: `./${path}` }), [path]: contents }));
      assert.deepEqual([idsOf(resolved.loaded), resolved.assets.size, resolved.warnings.length], [["a"], 0, 1]);
      assert.match(resolved.warnings[0], warning);
    });

  test("a key that leaves the mod skips it", async () => {
    const { skipped } = await resolve(readMods({ "a/pack.json": pack("a", { icon: "./../i.png" }), "i.png": PNG }));
    assert.match(skipped[0].message, /^a\/pack\.json:7:11: "\.\/\.\.\/i\.png" leaves the mod/);
  });

  test("Black Flash's icon and sound are found in its folder, and follow its settings", async () => {
    const other = Buffer.concat([OGG, OGG]);
    const mods = readMods({
      "BlackFlash/blackflash_config.json": '{"chancePercent": 100}',
      "BlackFlash/Icons/black_flash_icon.png": PNG,
      "BlackFlash/sounds/Black_Flash.ogg": OGG,
      "BlackFlash/boom.ogg": other,
    });
    for (const [settings, sound] of [
      [{}, OGG],
      [{ soundEventId: "boom" }, other],
    ]) {
      const resolved = await resolve(mods, { settings: { ":blackFlash": settings } });
      const directives = fight(resolved);
      assert.deepEqual(bytesAt(resolved, first(directives, "hud").icon), PNG);
      assert.deepEqual(bytesAt(resolved, first(directives, "sound").sound), sound);
    }
  });

  test("so is Digivolution's music", async () => {
    const files = { "Digivolution/a.cfg": "ChancePercent = 100", "Digivolution/digivolution_theme.ogg": OGG };
    const resolved = await resolve(readMods(files));
    assert.deepEqual(bytesAt(resolved, first(fight(resolved), "music").sound), OGG);
  });
});

describe("translations", () => {
  const text = "{other.name} bit for {hit.dealt}";
  const biter = (id, locales) => ({
    [`${id}/pack.json`]: pack(id, emitting({ type: "chat", text })),
    ...Object.fromEntries(
      Object.entries(locales).map(([name, table]) => [
        `${id}/locales/${name}.json`,
        typeof table === "string" ? table : JSON.stringify(table, null, 2),
      ]),
    ),
  });

  test("fall back from a region to its language, and then to the text", async () => {
    const { translate } = await resolve(readMods(biter("a", { pt: { A: "pt", B: "pt" }, pt_BR: { A: "br", B: "" } })));
    const into = (locale) => ["A", "B", "constructor"].map((text) => translate(text, locale));
    assert.deepEqual(into("pt-BR"), ["br", "pt", "constructor"]);
    assert.deepEqual(into("PT-pt"), ["pt", "pt", "constructor"]);
    assert.deepEqual(into("__proto__"), ["A", "B", "constructor"]);
  });

  test("a directive is translated by its own mod, and its values are not read as placeholders", async () => {
    const files = { ...biter("a", { de: { [text]: "{ hit.dealt } von {{{other.name}}}" } }), ...biter("b", {}) };
    const resolved = await resolve(readMods(files));
    assert.deepEqual(
      fight(resolved)
        .slice(0, 2)
        .map((directive) => resolved.translate(directive, "de")),
      ["0.01 von {Hero {0}}", "Hero {0} bit for 0.01"],
    );
  });

  test("a mechanic's setting is translated", async () => {
    const files = {
      "blackflash_config.json": '{"chancePercent": 100, "notificationMessage": "Pow x{multiplier}"}',
      "locales/de.json": '{"Pow x{multiplier}": "{multiplier}-mal Peng"}',
    };
    const resolved = await resolve(readMods(files));
    assert.equal(resolved.translate(first(fight(resolved), "hud"), "de-AT"), "100-mal Peng");
  });

  test("a fault leaves out one text or one file, and names its line", async () => {
    const de = { A: "de", "{x}": "{y}", "{z}": "z", C: 1 };
    const resolved = await resolve(readMods(biter("a", { de, fr: '{\n"A" "fr"}', german: {}, it: "[]" })));
    assert.deepEqual([resolved.translate("A", "de"), resolved.translate("{x}", "de")], ["de", "{x}"]);
    assert.deepEqual(resolved.warnings, [
      'a/locales/de.json:3:10: The translation of "{x}" has {y}, which the text has not; keep each placeholder as it is.',
      'a/locales/de.json:4:10: The translation of "{z}" lacks {z}; put it in.',
      'a/locales/de.json:5:8: The translation of "C" is 1, but must be text, in quotes.',
      'a/locales/de.json:2:8: "A" is no text of the mod; copy the text exactly, or remove it.',
      'a/locales/fr.json:2:5: Expected ":", but found "\\"fr\\"}".',
      "a/locales/german.json: The file is not named after a language; name it like de.json or pt-BR.json.",
      'a/locales/it.json: The file must be an object, such as {"Poisoned": "Vergiftet"}.',
    ]);
  });
});

test("a bundle has the assets, the translations and the catalog, and no rules", async () => {
  const effects = { e: { name: "Bite", icon: "./i.png", seconds: "12345 + 1" } };
  const files = {
    "pack.json": pack("a", { effects }),
    "I.png": PNG,
    "s.ogg": OGG,
    "locales/de.json": '{"__proto__": "Biss"}',
  };
  const resolved = await resolve(readMods(files));
  const bundle = readBundle(resolved.bundle());
  assert.deepEqual([bundle.assets, bundle.catalog], [resolved.assets, resolved.catalog]);
  assert.deepEqual(bytesAt(bundle, bundle.catalog[0].icon), PNG);
  assert.equal(bundle.translate("__proto__", "de"), "Biss");
  assert.equal(Buffer.from(resolved.bundle()).includes("12345"), false);
  for (const end of [0, 99, -1])
    assert.throws(() => readBundle(resolved.bundle().subarray(0, end)), { code: "invalid_input" });
});
