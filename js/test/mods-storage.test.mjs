// A library in Chromium's IndexedDB.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchChromium, launchOnDisk } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { PNG, pack, zipOf } from "./support/mod-files.mjs";

const ORIGIN = "https://game.test";
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
/** Players' browsers hold this form, so it may never be edited. */
const VERSION_1 = JSON.parse(readFileSync(join(root, "js/test/fixtures/mod-library-1.json"), "utf8"));

let browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser.close());

/** A browser profile of its own. Its pages may not throw, or break their policy. */
async function profile(t, { policy = POLICY, onDisk = false } = {}) {
  const context = await (onDisk ? launchOnDisk() : browser.newContext());
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await context.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    const headers = { "content-security-policy": policy, "access-control-allow-origin": "*" };
    if (pathname.startsWith("/dist/")) return route.fulfill({ path: join(root, pathname), headers });
    return route.fulfill({ contentType: "text/html", body: "<!doctype html>", headers });
  });
  return context;
}

/** Loads the page afresh, and starts a game in it. */
async function load(page, name = "game") {
  await page.goto(ORIGIN);
  await page.evaluate(async (name) => {
    const { createWorld } = await import("/dist/esm/index.js");
    const { openModLibrary } = await import("/dist/esm/mods.js");
    const mods = await openModLibrary({ name, createWorld });
    const world = await createWorld(mods.current.config);
    mods.attach(world);
    Object.assign(globalThis, { mods, world });
  }, name);
  return page;
}

const openTab = async (context) => load(await context.newPage());
const modZip = (id) => zipOf({ "pack.json": pack(id, { params: { x: 1 } }) });
const install = (page, zip) => page.evaluate((bytes) => mods.install(new Uint8Array(bytes)).then(() => {}), [...zip]);
const stateOf = (page) =>
  page.evaluate(() => ({
    installed: mods.mods.map(({ id }) => id),
    running: world.config.packs.map(({ id }) => id),
    params: world.config.packParams,
  }));

test("mods, switches and settings survive a reload and a failed install, apart from another game's", async (t) => {
  const page = await openTab(await profile(t));
  for (const id of ["__proto__", "b", "c"]) await install(page, modZip(id));
  await page.evaluate(() =>
    Promise.all([mods.setEnabled("__proto__", false), mods.setSettings("b", { x: 4 }), mods.remove("c")]),
  );
  await assert.rejects(install(page, modZip("b").subarray(0, 60)), /cut off/);
  const lying = zipOf([
    ["d/pack.json", pack("d")],
    ["e/pack.json", Buffer.alloc(2 ** 20), { size: 9 }],
  ]);
  await assert.rejects(install(page, lying), /not of the size/);
  const state = { installed: ["__proto__", "b"], running: ["b"], params: { b: { x: 4 } } };
  assert.deepEqual(await stateOf(page), state);
  assert.deepEqual(await stateOf(await load(page)), state);
  assert.deepEqual((await stateOf(await load(page, "other"))).installed, []);
});

test("a full disk refuses a whole install, and keeps what was there", async (t) => {
  // In memory, Chromium at times goes on counting an aborted write against the quota.
  const context = await profile(t, { onDisk: true });
  const page = await context.newPage();
  await page.goto(ORIGIN);
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: ORIGIN, quotaSize: 3e6 });
  await install(await load(page), modZip("a"));
  const refusal = await page.evaluate(
    ([small, large]) => {
      // Noise, as the browser compresses what it stores.
      const noise = Uint8Array.from({ length: 6e6 }, () => Math.random() * 256);
      const files = { "b/pack.json": small, "c/pack.json": large, "c/noise": noise };
      return mods.install(files).catch(({ code, message }) => `${code}: ${message}`);
    },
    [pack("b"), pack("c")],
  );
  assert.match(refusal, /^storage_failed: There is no room/);
  await install(page, modZip("d"));
  const state = { installed: ["a", "d"], running: ["a", "d"], params: {} };
  assert.deepEqual(await stateOf(page), state);
  assert.deepEqual(await stateOf(await load(page)), state);
});

test("two tabs that change it at once both end with both changes", async (t) => {
  const context = await profile(t);
  const tabs = [await openTab(context), await openTab(context)];
  await Promise.all([install(tabs[0], modZip("a")), install(tabs[1], modZip("b"))]);
  for (const tab of tabs) await tab.waitForFunction(() => mods.mods.length === 2, null, { polling: 20 });
  await Promise.all([
    tabs[0].evaluate(() => mods.setSettings("b", { x: 2 })),
    tabs[1].evaluate(() => mods.setEnabled("b", true).then(() => mods.remove("a"))),
  ]);
  for (const tab of tabs) {
    await tab.waitForFunction(() => mods.mods.length === 1 && world.config.packParams.b, null, { polling: 20 });
    assert.deepEqual(await stateOf(tab), { installed: ["b"], running: ["b"], params: { b: { x: 2 } } });
  }
});

test("where storage is refused, it works in memory and says so", async (t) => {
  const page = await openTab(await profile(t, { policy: `${POLICY} ${ORIGIN}; sandbox allow-scripts` }));
  await install(page, modZip("a"));
  assert.deepEqual((await stateOf(page)).running, ["a"]);
  assert.match(
    await page.evaluate(() => `${mods.storage}: ${mods.storageProblem}`),
    /^memory: Storage is not available/,
  );
});

test("a record that cannot be read costs only its mod, which can be installed again or removed", async (t) => {
  const page = await openTab(await profile(t));
  for (const id of "abcd") await install(page, zipOf({ "pack.json": pack(id, { name: `Mod ${id}` }) }));
  await page.evaluate(async () => {
    await mods.setSettings("d", {});
    const request = indexedDB.open("hitwire-mods:game");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const transaction = request.result.transaction("files", "readwrite");
    transaction.objectStore("files").put({ files: 7 }, "b");
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  });
  await page.addInitScript(() => {
    const { get } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = function (key) {
      if (!["files a", "choices d"].includes(`${this.name} ${key}`)) return get.call(this, key);
      throw new DOMException("Failed to read large IndexedDB value", "NotReadableError");
    };
  });
  await load(page);
  const rows = await page.evaluate(() => mods.entries.map(({ mod, skipped }) => `${mod.name}: ${skipped?.message}`));
  const lost = "The browser cannot read its stored files; install it again.";
  assert.deepEqual(rows, [`Mod a: ${lost}`, `Mod b: ${lost}`, "Mod c: undefined", "Mod d: Mod d is off."]);
  assert.deepEqual(await page.evaluate(() => world.config.dormant), ["a", "b", "d"]);
  await install(page, modZip("b"));
  await page.evaluate(() => Promise.all([mods.remove("a"), mods.setEnabled("d", true)]));
  assert.deepEqual(await stateOf(page), { installed: ["b", "c", "d"], running: ["b", "c", "d"], params: {} });
});

test("a mod with a picture waits out a visit on which the code for pictures does not load", async (t) => {
  const page = await openTab(await profile(t));
  await install(page, modZip("plain"));
  await install(page, zipOf({ "pack.json": pack("drawn"), "icon.png": PNG }));
  await page.route("**/file-types.js", (route) => route.fulfill({ contentType: "text/javascript", body: "throw 0" }));
  assert.deepEqual((await stateOf(await load(page))).running, ["plain"]);
  assert.match(await page.evaluate(() => mods.current.skipped[0].message), /check your connection/);
  await page.unrouteAll();
  assert.deepEqual((await stateOf(await load(page))).running, ["drawn", "plain"]);
  assert.equal(await page.evaluate(() => mods.current.assets.size), 1);
});

test("a connection that is lost is opened again", async (t) => {
  const page = await (await profile(t)).newPage();
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (names, mode = "readonly") {
      if (globalThis.losses?.delete(mode)) this.close();
      return transaction.call(this, names, mode);
    };
  });
  await install(await load(page), modZip("a"));
  await page.evaluate(() => Object.assign(globalThis, { losses: new Set(["readonly", "readwrite"]) }) && null);
  await install(page, modZip("b"));
  assert.equal(await page.evaluate(() => losses.size), 0);
  assert.deepEqual((await stateOf(await load(page))).running, ["a", "b"]);
});

/** Runs in the page. It writes a database with no help from hitwire. */
function plant(json) {
  const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const { version, stores } = JSON.parse(json, (_, value) => (value?.base64 ? bytesOf(value.base64) : value));
  const request = indexedDB.open("hitwire-mods:game", version);
  request.onupgradeneeded = () => {
    for (const [name, { keyPath, records }] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const [key, record] of Object.entries(records)) store.put(record, keyPath ? undefined : key);
    }
  };
  return new Promise((resolve) => request.addEventListener("success", () => resolve(request.result.close())));
}

test("the stored form of version 1 opens", async (t) => {
  const page = await (await profile(t)).newPage();
  await page.goto(ORIGIN);
  await page.evaluate(plant, JSON.stringify(VERSION_1));
  const state = { installed: [":digivolution", "venom"], running: ["venom"], params: { venom: { bonus: 4 } } };
  assert.deepEqual(await stateOf(await load(page)), state);
  const found = await page.evaluate(async () => {
    const { assets, translate, skipped } = mods.current;
    await mods.setEnabled(":digivolution", true);
    const { chancePercent } = world.config.digivolution;
    return [assets.get("mod:venom/icon.png").type, translate("Venom", "de"), skipped[0].reason, chancePercent];
  });
  assert.deepEqual(found, ["image/png", "Gift", "disabled", 25]);
});

test("a stored pack.json of over 1 MiB opens", async (t) => {
  const page = await (await profile(t)).newPage();
  await page.goto(ORIGIN);
  const stored = structuredClone(VERSION_1);
  const { files, file } = stored.stores.files.records.venom;
  files[file].base64 = btoa(atob(files[file].base64).padEnd(2 ** 21));
  await page.evaluate(plant, JSON.stringify(stored));
  assert.deepEqual((await stateOf(await load(page))).running, ["venom"]);
});

test("a later release can upgrade it beside an open tab, and this one then leaves it alone", async (t) => {
  const page = await openTab(await profile(t));
  await page.evaluate(plant, JSON.stringify({ version: 99, stores: {} }));
  await assert.rejects(install(page, modZip("a")), /nothing has changed; reload the page/);
  await load(page);
  assert.match(await page.evaluate(() => mods.storageProblem), /saved by a newer version/);
});
