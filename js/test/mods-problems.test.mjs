// Problems as data, and text that does not decode.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { openModLibrary, readMods, readText } from "hitwire/mods";
import { idsOf, modsOf, pack, resolve } from "./support/mod-files.mjs";

const applying = (effect) => ({ effects: { e: { rules: [{ on: "start", do: [{ apply: effect }] }] } } });
const narrow = (text) => Buffer.from(text, "latin1");

test("each problem has its place, and the ids, ranges and values of its message", async () => {
  const { problems, skipped, warnings } = await resolve(
    modsOf(
      pack("a", { version: "1.0.0", params: { x: { default: 1, max: 2 } }, icon: "./gone.png" }),
      pack("b", { requires: { a: "^2" } }),
      pack("c", applying("x:e")),
      pack("d", { version: "soon" }),
      pack("off", { version: "soon" }),
    ),
    { settings: { a: { x: 3 } }, disabled: ["off"] },
  );
  const [error, warning] = ["error", "warning"].map((severity) => (code, mod, file, line, column, path, more) => ({
    ...{ code, severity, mod, file, line, column, path },
    ...more,
  }));
  assert.deepEqual(
    problems.map(({ message, ...data }) => data),
    [
      warning("asset", "a", "0/pack.json", 14, 11, null, { value: "./gone.png" }),
      error("needs_version", "b", "1/pack.json", 8, 10, "requires.a", { other: "a", range: "^2", version: "1.0.0" }),
      error("missing_pack", "c", "2/pack.json", 11, 24, "effects.e.rules[0].do[0].apply", { other: "x" }),
      error("invalid", "d", "3/pack.json", 7, 14, "version", { value: "soon" }),
      warning("setting", "a", null, null, null, null, { param: "x", value: 3 }),
    ],
  );
  const printed = problems.map(
    ({ file, line, column, message }) => (file ? `${file}:${line}:${column}: ` : "") + message,
  );
  assert.deepEqual([warnings[0], ...skipped.slice(0, 3).map(({ message }) => message), warnings[1]], printed);
});

test("a switch asks the core once, however many mods are broken, in one world that goes with the library", async () => {
  const worlds = [];
  let checks = 0;
  async function counting(config) {
    const world = await createWorld(config);
    const check = (...args) => ++checks && world.check(...args);
    worlds.push(world);
    return { config: world.config, check, dispose: () => world.dispose() };
  }
  const packs = Array.from({ length: 30 }, (_, index) => pack(`m${index}`, index < 10 ? applying("nope") : {}));
  const mods = await openModLibrary({ name: "game", createWorld: counting, bundled: await modsOf(...packs) });
  checks = 0;
  await mods.setEnabled("m29", false);
  assert.deepEqual([checks, worlds.length, mods.current.loaded.length], [1, 1, 19]);
  assert.equal(mods.entries[0].problems[0].code, "unknown_effect");
  mods.dispose();
  await new Promise(setImmediate);
  assert.throws(() => worlds[0].hash(), { code: "disposed" });
});

test("a mod that names another's effect loads with that mod's older version, if the newer is broken", async () => {
  for (const fault of [applying("nope"), applying("absent:e")]) {
    const { loaded } = await resolve(
      modsOf(pack("a", applying("b:e")), pack("b", { version: "1.0.0" }), pack("b", { version: "2.0.0", ...fault })),
    );
    assert.deepEqual([idsOf(loaded), loaded[1].version], [["a", "b"], "1.0.0"]);
  }
});

test("of mods that are too large together, the largest is skipped", async () => {
  const padded = (index) => pack(`m${index}`).padEnd(index === 3 ? 2 ** 20 : 1e6);
  const { loaded, skipped } = await resolve(modsOf(...Array.from({ length: 17 }, (_, index) => padded(index))));
  assert.deepEqual([loaded.length, idsOf(skipped)], [16, ["m3"]]);
});

test("bytes that do not decode are told by line, but not in a comment", () => {
  const linesOf = (text) => readText(narrow(text)).problems.map(({ line }) => line);
  assert.deepEqual(linesOf('// é\n{ /* é\né */ "a": "http://é", "b": "é",\n"é": 1}'), [3, 4]);
  assert.deepEqual(linesOf("## é\r\n ; é\r\n// é\r\nName = é"), [4]);
  const [{ severity, message }] = readText(Buffer.from("{}", "utf16le")).problems;
  assert.deepEqual([severity, /save it as UTF-8/.test(message)], ["error", true]);
});

test("a translation that does not decode is left out, and the rest of its file counts", async () => {
  const russian = narrow('// \xdf\n{"Hit": "Udar",\n"Venom": "\xdf\xe4"}');
  const { translate, warnings } = await resolve(
    readMods({ "pack.json": pack("a", { name: "Hit" }), "locales/ru.json": russian }),
  );
  assert.deepEqual([translate("Hit", "ru"), translate("Venom", "ru"), warnings.length], ["Udar", "Venom", 1]);
  assert.match(warnings[0], /^locales\/ru\.json:3:11: .*save it as UTF-8/);
});

test("a mod that such bytes break is told to save as UTF-8 first", async () => {
  const { skipped } = await resolve(readMods({ "pack.json": narrow('{"format": 2,\n\xa0"id": "a"}') }));
  assert.match(skipped[0].message, /^pack\.json:2:1: .*save it as UTF-8/);
});
