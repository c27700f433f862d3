import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { createWorld } from "hitwire";
import { openModLibrary } from "hitwire/mods";
import { openSite, packOf } from "./support/index-site.mjs";

const config = { game: { id: "meadow", version: "1.2.0" } };
const effects = { glow: { attach: true, rules: [{ on: "dealt", do: [{ heal: 1 }] }] } };
const params = { bite: { default: 1, min: 0, max: 9 } };
const titles = (mods) => mods.map(({ id, version }) => `${id} ${version}`).sort();

async function open(t, options) {
  const mods = await openModLibrary({ name: "game", createWorld, config, ...options });
  t.after(mods.dispose);
  return mods;
}

const SOURCES = {
  "lib1/pack.json": packOf("lib", "1.0.0"),
  "lib2/pack.json": packOf("lib", "2.0.0"),
  "venom/pack.json": packOf("venom", "1.0.0", { name: "Venom", requires: { lib: "^1" }, effects }),
  "venom/locales/de.json": '{"Venom": "Gift"}',
};

test("the command lists every version, the same each time, and leaves out what fails or is idle", async (t) => {
  const site = await openSite(t);
  writeFileSync(join(site.folder, "game.json"), JSON.stringify((await open(t)).describe()));
  const bad = {
    "broken/pack.json": "{",
    "user/pack.json": packOf("user", "1.0.0", { requires: { absent: "*" }, effects }),
    "idle/pack.json": packOf("idle", "1.0.0", { effects: { glow: { seconds: 1 } } }),
    "cut.zip": "PK",
  };
  const { status, output, text, mods } = site.publish({ ...SOURCES, ...bad });
  assert.equal(status, 1);
  for (const told of [/left out broken/, /left out user/, /cut\.zip/]) assert.match(output, told);
  assert.deepEqual(titles(mods), ["idle 1.0.0", "lib 1.0.0", "lib 2.0.0", "venom 1.0.0"]);
  const { url, size, hash, locales } = mods.at(-1);
  const zip = readFileSync(join(site.folder, "mods", url));
  assert.deepEqual([size, hash], [zip.length, createHash("sha256").update(zip).digest("hex")]);
  assert.deepEqual(locales, { de: { Venom: "Gift" } });
  assert.equal(site.publish({}).text, text);
  const inGame = titles(site.publish({}, "--game", "game.json").mods);
  assert.deepEqual(
    inGame.filter((title) => title !== "lib 2.0.0"),
    ["lib 1.0.0", "venom 1.0.0"],
  );
});

test("a download brings the version that a mod requires, and a bad one changes nothing", async (t) => {
  const [site, other] = [await openSite(t), await openSite(t)];
  const { mods: entries } = site.publish(SOURCES);
  const mods = await open(t, { index: site.index });
  assert.equal(site.requests.length, 0);
  const lib = entries.find(({ id, version }) => id === "lib" && version === "1.0.0");
  const [INDEX, ZIP] = ["/mods/index.json", `/mods/${lib.url}`];
  const zip = readFileSync(join(site.folder, ZIP));
  const send = (body) => (response) => response.end(body);
  const indexOf = (listed) => send(JSON.stringify({ format: 1, mods: listed }));
  const withLib = (fields) => indexOf(entries.map((one) => (one === lib ? { ...one, ...fields } : one)));
  const redirect = (response) => response.writeHead(302, { location: other.index }).end();
  const faults = [
    [INDEX, (response) => response.writeHead(404).end(), "missing"],
    [INDEX, (response) => response.destroy(), "unreachable"],
    [INDEX, send("<!doctype html>"), "malformed"],
    [INDEX, send("null"), "malformed"],
    [INDEX, withLib({ requires: { a: 1 } }), "malformed"],
    [INDEX, send(Buffer.alloc(17 << 20, " ")), "large"],
    [INDEX, send('{"format": 2}'), "later"],
    [INDEX, redirect, "elsewhere"],
    [INDEX, withLib({ url: `${other.origin}/lib.zip` }), "elsewhere"],
    [INDEX, withLib({ version: "1.5.0" }), "changed"],
    [INDEX, withLib({ requires: { meadow: "^2" } }), "unfit"],
    [ZIP, redirect, "elsewhere"],
    [ZIP, send(zip.subarray(1)), "short"],
    [ZIP, (response) => response.write(zip.subarray(9), () => response.destroy()), "short"],
    [ZIP, (response) => response.write(Buffer.concat([zip, zip])), "long"],
    [ZIP, send(Buffer.alloc(zip.length)), "changed"],
  ];
  for (const [path, answer, reason] of faults) {
    site.answers.set(path, answer);
    await assert.rejects(mods.download("venom"), { reason, message: /^(The list of mods|The download of lib|Venom) / });
    site.answers.clear();
  }

  const stop = new AbortController();
  site.answers.set(ZIP, () => stop.abort());
  await assert.rejects(mods.download("venom", { signal: stop.signal }), { name: "AbortError" });
  site.answers.clear();
  assert.deepEqual([mods.mods, other.requests], [[], []]);

  const [progress, changes] = [[], []];
  mods.subscribe((current) => changes.push(titles(current.loaded)));
  const plan = await mods.download("venom", { onProgress: (received, total) => progress.push(received / total) });
  assert.deepEqual([titles(plan.installs), changes.length], [["lib 1.0.0", "venom 1.0.0"], 1]);
  assert.deepEqual([progress[0], progress.at(-1)], [0, 1]);
  const states = async () =>
    (await mods.browse()).map(({ id, version, installed, update }) => [id, version, installed, update]);
  const venom = ["venom", "1.0.0", "1.0.0", false];
  assert.deepEqual(await states(), [["lib", "2.0.0", "1.0.0", true], venom]);
  assert.deepEqual(titles((await mods.plan({ download: "lib" })).stops.map(({ mod }) => mod)), ["venom 1.0.0"]);

  await mods.setEnabled("lib", false);
  await mods.download("venom");
  assert.deepEqual(titles(mods.current.loaded), ["lib 1.0.0", "venom 1.0.0"]);

  site.answers.set(INDEX, indexOf([lib, { ...lib, version: "3.0.0", requires: { meadow: "^2" } }]));
  assert.deepEqual(await states(), [["lib", "1.0.0", "1.0.0", false]]);
});

test("a server that falls silent is given up on", async (t) => {
  const site = await openSite(t);
  const mods = await open(t, { index: site.index });
  const wait = globalThis.setTimeout;
  t.mock.method(globalThis, "setTimeout", (work, ms, ...rest) => wait(work, ms === 15_000 ? 50 : ms, ...rest));
  for (const answer of [() => {}, (response) => response.write("{")]) {
    site.answers.set("/mods/index.json", answer);
    await assert.rejects(mods.browse(), { reason: "slow" });
  }
});

test("a profile merges mods, switches and settings into another library, with a plan", async (t) => {
  const [mine, theirs] = [await open(t), await open(t)];
  const files = (id, version) => ({ [`${id}/pack.json`]: packOf(id, version, { params, effects }) });
  await mine.install({ ...files("a", "2.0.0"), ...files("b", "1.0.0"), "Digivolution/my.cfg": "chancePercent = 7" });
  await mine.setEnabled("a", false);
  await mine.setSettings("b", { bite: 5 });
  await theirs.install({ ...files("a", "1.0.0"), ...files("b", "1.0.0"), ...files("c", "1.0.0") });
  await theirs.setSettings("b", { bite: 2 });
  const plan = await theirs.plan({ install: await mine.export() });
  assert.deepEqual(
    plan.retunes.map(({ old, settings }) => [old, settings]),
    [[{ bite: 2 }, { bite: 5 }]],
  );
  assert.deepEqual([plan.kept, plan.stops.map(({ mod }) => mod.id)], [[], ["a"]]);
  await theirs.apply(plan);
  const setUp = ({ entries }) => entries.map(({ mod, enabled, settings }) => [mod.id, mod.hash, enabled, settings]);
  assert.deepEqual(setUp(theirs).slice(0, -1), setUp(mine));
  assert.equal(theirs.entries.at(-1).mod.id, "c");

  const before = theirs.entries;
  for (const [text, message] of [
    ['{"format": 2}', /newer version/],
    ['{"format": 1, "choices": {"a": 1, "b": null}}', /damaged/],
  ])
    await assert.rejects(theirs.install(zipSync({ "hitwire-profile.json": strToU8(text) })), { message });
  assert.equal(theirs.entries, before);
  assert.deepEqual(await theirs.install(await (await open(t)).export()), []);
});
