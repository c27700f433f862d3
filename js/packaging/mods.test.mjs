// Follows docs/hosting-mods.md as it is shipped: its game, built by Vite, and a mod from `hitwire init` and `hitwire pack`.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as vite from "vite";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { blocksOf } from "../test/support/markdown.mjs";
import { newCheckedPage, POLICY, part, pick, rowOf, settled, zipOf } from "../test/support/mods-page.mjs";
import { app, binOf, cli, installed, node } from "./support/app.mjs";
import { serve } from "./support/serve.mjs";

const MOST_SCRIPT_KB = 124;
const HEADERS = { "content-security-policy": `${POLICY}; connect-src 'self'` };
const cwd = join(app, "modded");
const guide = blocksOf(readFileSync(join(installed, "docs/hosting-mods.md"), "utf8"));
const block = (wanted) => guide.find(({ language }) => language === wanted).code;

mkdirSync(cwd);
writeFileSync(join(cwd, "index.html"), block("html"));
writeFileSync(join(cwd, "game.ts"), `${block("ts")}Object.assign(globalThis, { host, world: host.world });\n`);
await vite.build({ root: cwd, base: "./", configFile: false, logLevel: "error" });

await cli(cwd, "init");
const pack = readFileSync(join(cwd, "mods/sample/pack.json"), "utf8");
writeFileSync(join(cwd, "mods/sample/content.json"), block("json"));
await cli(cwd, "pack", "mods/sample");
const sample = join(cwd, "sample-1.0.0.zip");

const misspelt = pack.replace('"dealt"', '"delt"');
const broken = zipOf("frost.zip", { "pack.json": misspelt.replace('"sample"', '"frost"').replace("Venom", "Frost") });
const brokenLine = misspelt.split("\n").findIndex((line) => line.includes('"delt"')) + 1;

const browser = await launchChromium();
after(() => browser.close());

async function openGame(t, options, handsOn) {
  // The server first: a page's failed check skips the clean-ups after it, and an open server would hang the run.
  const address = await serve(t, join(cwd, "dist"), HEADERS);
  const page = await newCheckedPage(t, browser, options);
  await page.goto(`${address}/index.html`);
  await openManager(page, handsOn?.(page).press);
  return page;
}

async function openManager(page, press = (control) => control.click()) {
  await press(page.getByRole("button", { name: "Mods", exact: true }));
  await part(page, "list").waitFor();
}

/** How many of 200 hits by the game's hero poison their target. */
function poisoned(page) {
  return page.evaluate(() => {
    let count = 0;
    for (let id = 1000; id < 1200; id++) {
      world.spawn({ id, maxHealth: 1e9 });
      world.damage({ source: "player", target: id, amount: 1 });
      count += world.get(id).effects.length;
      world.despawn(id);
    }
    return count;
  });
}

const byPointer = (how) => (page) => ({
  press: (control) => control[how](),
  async fill(box, text) {
    await box[how]();
    await box.fill(text);
    await part(page, "title")[how]();
  },
});

function byKeyboard(page) {
  async function tabTo(control) {
    for (let tabs = 0; !(await control.evaluate((element) => element.matches(":focus"))); tabs++) {
      assert.ok(tabs < 40, `Tab should reach ${control}`);
      await page.keyboard.press("Tab");
    }
  }
  return {
    press: (control) => tabTo(control).then(() => page.keyboard.press("Enter")),
    fill: (box, text) => tabTo(box).then(() => page.keyboard.type(`${text}\n`)),
  };
}

const phone = { viewport: { width: 390, height: 700 } };
const PLAYERS = [
  ["with a mouse", byPointer("click"), {}],
  ["by keyboard alone", byKeyboard, {}],
  ["by touch at 390 px", byPointer("tap"), { ...phone, hasTouch: true, isMobile: true }],
  ["by keyboard alone at 390 px", byKeyboard, phone],
];

for (const [way, handsOn, options] of PLAYERS) {
  test(`a player installs a mod, sets it, reloads, and sees why a broken one is skipped, ${way}`, async (t) => {
    const page = await openGame(t, options, handsOn);
    const { press, fill } = handsOn(page);
    const install = (zip) => pick(page, zip, "Add mods…", press);
    assert.equal(await poisoned(page), 0);

    await install(sample);
    await rowOf(page, "Venom").locator("canvas").waitFor();
    const atFirst = await poisoned(page);
    assert.ok(atFirst > 0 && atFirst < 100, `about a fifth should be poisoned, but ${atFirst} are`);

    await press(page.getByRole("button", { name: "Settings of Venom" }));
    await fill(page.getByRole("textbox", { name: "Poison chance" }), "1");
    await settled(page);
    assert.equal(await poisoned(page), 200);

    await page.reload();
    await openManager(page, press);
    assert.equal(await poisoned(page), 200);

    await install(broken);
    const why = await part(rowOf(page, "Frost"), "skipped").innerText();
    assert.match(why, new RegExp(`frost\\.zip/pack\\.json:${brokenLine}:.*"delt".*did you mean "dealt"`));
    assert.equal(await poisoned(page), 200);

    await press(page.getByRole("button", { name: "Settings of Venom" }));
    assert.equal(await page.getByRole("textbox", { name: "Poison chance" }).inputValue(), "1");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
  });
}

test("the mod's enemy joins a new run, with its picture", async (t) => {
  const page = await openGame(t);
  await pick(page, sample);
  await page.getByRole("button", { name: "Start a new run" }).click();
  const blob = await page.waitForFunction(() => {
    const foe = [...host.view.entities.values()].find(({ name }) => name === "Blob");
    return foe && [foe.maxHealth, host.spriteOf(host.bodyOf(foe.id))];
  });
  assert.deepEqual(await blob.jsonValue(), [120, "mod:sample/icon.png"]);
});

test("before its first frame, the game loads the wasm as a file, and little else", async (t) => {
  const address = await serve(t, join(cwd, "dist"), HEADERS);
  const page = await newCheckedPage(t, browser);
  const paths = [];
  page.on("request", (request) => paths.push(new URL(request.url()).pathname));
  await page.goto(`${address}/index.html`);
  await page.waitForFunction(() => globalThis.host?.world.timeMs > 0);
  const kB = (ending) =>
    paths
      .filter((path) => path.endsWith(ending))
      .reduce((sum, path) => sum + gzipSync(readFileSync(join(cwd, "dist", path)), { level: 9 }).length / 1000, 0);
  t.diagnostic(`gzipped: ${kB(".wasm").toFixed(1)} kB of wasm, and ${kB(".js").toFixed(1)} kB of scripts`);
  assert.ok(kB(".wasm") > 0 && kB(".js") < MOST_SCRIPT_KB, paths.join());
});

/** A zip of one file, whose headers both say that it unpacks to ten bytes. */
function understated({ buffer, ...file }) {
  buffer.writeUInt32LE(10, 22);
  buffer.writeUInt32LE(10, buffer.lastIndexOf("PK\x01\x02") + 24);
  return { buffer, ...file };
}

test("a bad zip gets a clear message, and what was installed stays", async (t) => {
  const page = await openGame(t);
  await pick(page, sample);
  const withBytes = (name, buffer) => ({ ...broken, name, buffer });
  const refusals = [
    [withBytes("cut.zip", readFileSync(sample).subarray(0, 600)), /cut\.zip is cut off/],
    [withBytes("page.zip", Buffer.from("<html>Not found</html>")), /page\.zip is not a zip/],
    [zipOf("notes.zip", { "notes.txt": "Hello" }), /notes\.zip holds no mod/],
    [zipOf("out.zip", { "pack.json": pack, "../out.png": "" }), /out\.zip.*\.\.\/out\.png/],
    [zipOf("big.zip", { "pack.json": pack, "a.wav": new Uint8Array(65 << 20) }), /big\.zip.*limit is 64 MiB/],
    [understated(zipOf("lie.zip", { "pack.json": pack })), /lie\.zip.*pack\.json.*size/],
    [zipOf("update.zip", { "pack.json": misspelt }), /cannot load, so you keep Venom.*"delt"/s],
  ];
  for (const [zip, message] of refusals) {
    await pick(page, zip);
    assert.match(await part(page, "error").innerText(), message);
  }
  await page.reload();
  await openManager(page);
  await rowOf(page, "Venom").locator("canvas").waitFor();
  assert.deepEqual(await part(page, "name").allTextContents(), ["Upgrades and elites", "Venom"]);
  assert.ok((await poisoned(page)) > 0);
});

test("a German player reads the mod in German", async (t) => {
  const page = await openGame(t, { locale: "de-DE" });
  await pick(page, sample, "Mods hinzufügen…");
  await part(rowOf(page, "Gift"), "open-settings").click();
  assert.equal(await page.getByRole("textbox", { name: "Giftchance" }).inputValue(), "0,2");
});

test("the game compiles as strict TypeScript", async () => {
  const compilerOptions = { strict: true, noEmit: true, module: "preserve", target: "es2022", types: [] };
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["game.ts"] }));
  await node([binOf("typescript", "tsc", join(root, "node_modules"))], { cwd });
});
