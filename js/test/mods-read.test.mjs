// readMods and writeMod: zips and folders as people make them, and those that must be refused.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { readMods, writeMod } from "hitwire/mods";
import { root } from "../scripts/shell.mjs";
import { FLAGS, idsOf, OGG, PNG, pack, resolve, zipOf } from "./support/mod-files.mjs";

const MIB = 2 ** 20;
const FILES = {
  "pack.json": pack("venom", { name: "Venom", version: "1.2.0", icon: "./art/grün.png" }),
  "art/grün.png": PNG,
  "locales/de.json": '{"Venom": "Gift"}',
};
const [CLEAN] = await readMods(FILES);

const moved = (move) => Object.entries(FILES).map(([path, contents]) => [move(path), contents]);
const fileAt = ([path, contents]) =>
  Object.assign(new File([contents], path.split("/").at(-1)), { webkitRelativePath: path });

describe("the same mod is read from", () => {
  const sources = {
    "a zip with no folder": zipOf(FILES),
    "a zip that is not compressed": zipOf(FILES, { method: 0 }),
    "Windows Explorer's zip, with names in its code page": zipOf(
      moved((path) => Buffer.from(`Venom/${path.replace("ü", "\x81")}`, "latin1")),
      { flags: 0 },
    ),
    "Finder's zip, with hidden twins and decomposed names that it does not mark as UTF-8": zipOf(
      [
        ["Venom/"],
        ["Venom/.DS_Store", "x"],
        ...moved((path) => `Venom/${path.normalize("NFD")}`),
        ...moved((path) => `__MACOSX/Venom/${path.replace(/[^/]*$/, "._$&")}`),
      ],
      { flags: FLAGS.sizesAfter },
    ),
    "a repository's download": zipOf([
      ["venom-main/README.md", "# Venom"],
      ["venom-main/package.json", "{}"],
      ["venom-main/.github/pack.json", "{}"],
      ["venom-main/node_modules/other/pack.json", pack("other")],
      ...moved((path) => `venom-main/mod/${path}`),
    ]),
    "a Thunderstore package": zipOf([
      ["manifest.json", '{"name": "Venom", "version_number": "1.2.0", "dependencies": []}'],
      ["icon.png", PNG],
      ...moved((path) => `plugins/Venom/${path}`),
    ]),
    "an extra folder level": zipOf([...moved((path) => `Venom/Venom/${path}`), ["Venom/Venom/Thumbs.db", "x"]]),
    "PowerShell's zip, with backslashes": zipOf([
      ["Venom\\art\\"],
      ...moved((path) => `Venom/${path}`.replaceAll("/", "\\")),
    ]),
    "paths that start with ./": zipOf(moved((path) => `./${path}`)),
    "a zip that holds a file's older copy too": zipOf([["art/grün.png", "old"], ...Object.entries(FILES)]),
    "a part of a larger buffer": Buffer.concat([Buffer.alloc(9), zipOf(FILES), Buffer.alloc(9)]).subarray(9, -9),
    "a Blob": new Blob([zipOf(FILES)]),
    "a download that has lost its ending": new File([zipOf(FILES)], "venom"),
    "a picked folder": moved((path) => `Venom/${path}`).map(fileAt),
    "a picked folder with an earlier zip of itself": [
      ...moved((path) => `Venom/${path}`),
      ["Venom/venom-1.0.0.zip", zipOf({ "pack.json": pack("venom") })],
    ].map(fileAt),
  };
  for (const [name, source] of Object.entries(sources))
    test(name, async () => {
      const mods = await readMods(source);
      assert.deepEqual(
        mods.map((mod) => ({ ...mod, folder: "" })),
        [CLEAN],
      );
    });
});

test("a mod has its keys for people, and a hash that follows its files", async () => {
  const people = { name: "<b>A</b>", version: "2.0.0-beta.1", description: "Bites.", authors: ["Us"], icon: "sword" };
  const [mod] = await readMods({ "pack.json": pack("a", people) });
  assert.deepEqual({ ...mod, ...people }, mod);
  assert.deepEqual([CLEAN.icon, CLEAN.errors, CLEAN.warnings], ["mod:venom/art/grün.png", [], []]);
  const [other] = await readMods({ ...FILES, "notes.txt": "" });
  assert.notEqual(other.hash, CLEAN.hash);
});

test("names match in any letter case", async () => {
  const resolved = await resolve(readMods(zipOf(moved((path) => path.toUpperCase()))));
  assert.deepEqual(resolved.warnings, []);
  assert.equal(resolved.assets.get(resolved.loaded[0].icon).type, "image/png");
  assert.equal(resolved.translate("Venom", "de"), "Gift");
});

test("a name in another code page is missed, and the warning says why", async () => {
  const cyrillic = Buffer.from("\xa7\xa2\xe3\xaa.png", "latin1");
  const [mod] = await readMods(
    zipOf(
      [
        ["pack.json", pack("a", { icon: "./звук.png" })],
        [cyrillic, PNG],
      ],
      { flags: 0 },
    ),
  );
  assert.match(mod.warnings[0], /^pack\.json:7:11: "\.\/звук\.png" is not among.*Some zip programs garble/);
});

test("one zip holds several mods, and a file belongs to the nearest", async () => {
  const mods = await readMods(
    zipOf({
      "a/pack.json": pack("a"),
      "a/a.png": PNG,
      "a/extra/pack.json": pack("b"),
      "a/extra/b.ogg": OGG,
      "BlackFlash/blackflash_config.json": "{}",
      "Digivolution/example.cfg": "ChancePercent = 25",
      "Digivolution/manifest.json": "{}",
      "ShapeChanger/forms.json": "{}",
    }),
  );
  assert.deepEqual(Object.fromEntries(mods.map(({ id, files }) => [id, Object.keys(files)])), {
    a: ["a.png", "pack.json"],
    b: ["b.ogg", "pack.json"],
    ":blackFlash": ["blackflash_config.json"],
    ":digivolution": ["example.cfg", "manifest.json"],
    ":shapeChanger": ["forms.json"],
  });
});

test("several zips are picked at once", async () => {
  const zips = ["b", "a"].map((id) => new File([zipOf({ "pack.json": pack(id) })], `${id}.ZIP`));
  assert.deepEqual(idsOf(await readMods(zips)), ["a", "b"]);
});

describe("a pack.json is read alike", () => {
  const text = pack("a", { name: "Grün", version: "1.0.0", params: { x: { default: 0.5, max: 2 } } });
  const about = ([{ id, name, version, schema }]) => ({ id, name, version, schema });
  for (const [name, saved] of Object.entries({
    "with a byte-order mark and CRLF": `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    "as UTF-16": Buffer.from(`\uFEFF${text}`, "utf16le"),
    "as big-endian UTF-16": Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
    "with comments and trailing commas": `// Mine\n${text.replace(/\n}$/, ", /* more */\n}")}`,
    "with no-break spaces": text.replaceAll("  ", "\u00a0\u00a0"),
    "with other letter case, and a decimal comma": text.replace('"name"', '"Name"').replace("0.5", '"0,5"'),
  }))
    test(name, async () => {
      const { loaded, warnings } = await resolve(readMods({ "pack.json": saved }));
      assert.deepEqual([about(loaded), warnings], [about(await readMods({ "pack.json": text })), []]);
    });

  test("and one in Windows-1252 loads with a warning", async () => {
    const { loaded, warnings } = await resolve(readMods({ "pack.json": Buffer.from(text, "latin1") }));
    assert.deepEqual(idsOf(loaded), ["a"]);
    assert.match(warnings[0], /^pack\.json:\d+:\d+: The file is not in UTF-8.*save it as UTF-8/);
  });
});

describe("refuses", () => {
  const main = ["pack.json", pack("a")];
  const beside = (...entries) => zipOf([main, ...entries], { method: 0 });
  const many = (count, entry) => Array.from({ length: count }, (_, index) => entry(index));
  const unread = (name, size) => ({ name, size, arrayBuffer: () => assert.fail("It was read.") });
  const refusals = {
    invalid_input: [
      ["an empty file", () => new File([], "a.zip"), /^a\.zip is not a zip/],
      ["another archive", () => new File(["Rar!\x1a\x07".padEnd(99)], "a.rar"), /^a\.rar is not a zip.*unpack it/],
      ["a pack by another name", () => new File([main[1]], "pack.json.txt"), /holds no mod; a mod has a pack\.json/],
      ["a zip with no mod", () => zipOf({ "a.txt": "" }), /holds no mod; a mod has a pack\.json/],
      ["a zip of zips", () => zipOf({ "a.zip": beside() }), /unpack it, and install the zips that are in it/],
      ["a wrong checksum", () => beside(["b", "x", { crc: 1 }]), /"b", which is damaged/],
      ["a password", () => beside(["b", "x".repeat(20), { flags: FLAGS.encrypted }]), /has a password/],
      ["LZMA", () => beside(["b", "x", { method: 14 }]), /compressed in a rare way/],
      [
        "a file larger than it says",
        () => beside(["b", Buffer.alloc(80 * MIB), { method: 8, size: 9 }]),
        /of the size/,
      ],
      ["a stored one, too", () => beside(["b", "four", { size: 1 }]), /not of the size/],
      ["a file smaller than it says", () => beside(["b", "x", { method: 8, size: 99 }]), /"b", which is/],
      ...["../b", "a/../../b", "..\\b", "/etc/b", "C:\\b", "\\\\host\\b"].flatMap((path) => [
        [`${path} in a zip`, () => beside([path, "x"]), /leaves the mod/],
        [`${path} among files`, () => Object.fromEntries([main, [path, "x"]]), /leaves the mod/],
      ]),
      ...[null, "mods/a.zip", new ArrayBuffer(9), new Response(""), Promise.resolve(), [1]].map((source) => [
        `${source} as a source`,
        () => source,
        /^source is .*, but must be a zip as a Uint8Array/,
      ]),
    ],
    limit_exceeded: [
      ["a zip over 256 MiB, unread", () => unread("a.zip", 256 * MIB + 1), /257 MiB, but the limit is 256 MiB/],
      ["a mod over 64 MiB, unread", () => [unread("pack.json", 1), unread("a.ogg", 64 * MIB)], /limit is 64 MiB/],
      ["a mod that unpacks to over 64 MiB", () => beside(["b", "", { size: 64 * MIB }]), /limit is 64 MiB/],
      [
        "a zip that unpacks to over 256",
        () => zipOf(many(5, (n) => [`${n}/pack.json`, "", { size: 60 * MIB }])),
        /256/,
      ],
      ["4,097 files in a zip", () => beside(...many(4096, (n) => [`${n}`])), /over 4,096 files/],
      ["4,097 files in a folder", () => Object.fromEntries([main, ...many(4096, (n) => [n, ""])]), /over 4,096 files/],
      [
        "files that many mods share",
        () => beside(...many(200, (n) => [n % 2 ? `${n}` : `digivolution${n}.cfg`])),
        /4,096/,
      ],
      ["257 mods", () => beside(...many(256, (n) => [`${n}/pack.json`])), /over 256 mods/],
      ["a vast path", () => beside([`${"a/".repeat(600)}b`, ""]), /over 1,024 characters/],
    ],
  };
  for (const [code, list] of Object.entries(refusals))
    for (const [name, source, message] of list) test(name, () => assert.rejects(readMods(source()), { code, message }));

  test("a zip that is cut off anywhere", async () => {
    const whole = zipOf(FILES);
    for (let length = 2; length < whole.length; length += 7)
      await assert.rejects(readMods(whole.subarray(0, length)), { message: /^The file is cut off or damaged/ });
  });

  test("a zip with any byte changed, unless its files come out whole", async () => {
    const whole = beside();
    for (const at of whole.keys()) {
      const changed = whole.map((byte, index) => (index === at ? byte ^ 0x55 : byte));
      await readMods(changed).then(
        ([{ files }]) => assert.equal(Buffer.from(files["pack.json"]).toString(), main[1]),
        (error) => assert.equal(error.name, "HitwireError", error.stack),
      );
    }
  });
});

test("without web streams, as in Jest's jsdom, folders are read and a zip gets a plain refusal", () => {
  const script = `
    for (const name of Object.getOwnPropertyNames(globalThis)) if (/Stream$|^Text/.test(name)) delete globalThis[name];
    const { readMods } = await import("hitwire/mods");
    console.log((await readMods({ "pack.json": '{"id": "a"}' }))[0].id);
    await readMods(new Uint8Array(99)).catch(({ message }) => console.log(message));`;
  const printed = execFileSync(process.execPath, ["--input-type=module"], { cwd: root, input: script });
  assert.match(String(printed), /^a\nThe file cannot be unzipped here/);
});

test("without TextDecoder, as in Jest's jsdom, text is read by its byte-order mark", () => {
  const script = `
    delete globalThis.TextDecoder;
    const { readText } = await import("hitwire/mods");
    const saved = (encoding) => Buffer.from("\\uFEFFné", encoding);
    for (const bytes of [saved("utf8"), saved("utf16le"), saved("utf16le").swap16()]) console.log(readText(bytes).text);`;
  const printed = execFileSync(process.execPath, ["--input-type=module"], { cwd: root, input: script });
  assert.equal(String(printed), "né\nné\nné\n");
});

describe("writeMod", () => {
  test("writes a zip that reads back as the same mod", async () => {
    const sources = [
      FILES,
      JSON.parse('{"pack.json": "{}", "__proto__": "x", "constructor": "y", "7": "z"}'),
      { "Digivolution/any.cfg": "ChancePercent = 1" },
    ];
    for (const source of sources) {
      const [mod] = await readMods(source);
      const [again] = await readMods(writeMod(mod));
      assert.deepEqual([again.kind, again.files, again.hash], [mod.kind, mod.files, mod.hash]);
    }
  });

  test("writes the same bytes in any time zone, from files in any order", async () => {
    const files = { "pack.json": pack("a"), "b.txt": "b" };
    const script = `
      import { readMods, writeMod } from "hitwire/mods";
      const [mod] = await readMods(${JSON.stringify(files)});
      for (const zone of ["Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu"]) {
        process.env.TZ = zone;
        console.log(new Date(2000, 0).getTimezoneOffset(), Buffer.from(writeMod(mod)).toString("hex"));
      }`;
    const printed = execFileSync(process.execPath, ["--input-type=module"], { cwd: root, input: script });
    const [mod] = await readMods(Object.fromEntries(Object.entries(files).reverse()));
    const hex = Buffer.from(writeMod(mod)).toString("hex");
    assert.equal(String(printed), [-840, 660, -345].map((offset) => `${offset} ${hex}\n`).join(""));
  });
});
