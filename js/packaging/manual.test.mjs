// Runs the `ts` examples of the manual as it is shipped. The names that they leave to the game come from app/manual.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { buildSync, transformSync } from "esbuild";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { blocksOf } from "../test/support/markdown.mjs";
import { newCheckedPage, pick, rowOf, zipOf } from "../test/support/mods-page.mjs";
import { app, cli, installed, node, tools } from "./support/app.mjs";
import { serve } from "./support/serve.mjs";

const HTML = `<!doctype html><link rel="icon" href="data:,">
  <canvas width="640" height="400" style="width: 480px; height: 300px"></canvas>`;
const pages = ["README.md", ...readdirSync(join(installed, "docs")).map((name) => `docs/${name}`)];
const examples = pages
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) => blocksOf(readFileSync(join(installed, page), "utf8")).map((block) => ({ page, ...block })))
  .filter(({ language }) => language === "ts");

function example(page, words) {
  const found = examples.find((block) => block.page === page && block.code.includes(words));
  assert.ok(found, `${page} should have an example with ${words}`);
  found.wasRun = true;
  return found.code;
}

const browser = await launchChromium(["--enable-unsafe-swiftshader"]);
after(() => browser.close());

/** A page in which `code` has run, with the exports of `games` as globals. The names in `kept` become globals too. */
async function run(t, code, games = [], kept = "") {
  const folder = mkdtempSync(join(app, "manual-"));
  const given = [join(root, "js/test/support/ink.mjs"), ...games.map((name) => join(app, `manual/${name}.mjs`))];
  const steps = given.map((path) => `Object.assign(globalThis, await import(${JSON.stringify(path)}));`);
  writeFileSync(join(folder, "example.ts"), `${code}\nObject.assign(globalThis, { ${kept} });\nexport {};`);
  writeFileSync(join(folder, "index.html"), HTML);
  cpSync(join(installed, "dist/hitwire.wasm"), join(folder, "hitwire.wasm"));
  const stdin = { contents: `${steps.join("\n")}\nawait import("./example.ts");`, resolveDir: folder };
  buildSync({ stdin, bundle: true, format: "esm", nodePaths: [tools], outfile: join(folder, "main.js") });
  // The server first: a page's failed check skips the clean-ups after it, and an open server would hang the run.
  const address = await serve(t, folder);
  const page = await newCheckedPage(t, browser);
  await page.goto(`${address}/index.html`);
  await page.evaluate(() => import("/main.js").then(() => {}));
  return page;
}

test("the README's first example takes a player's mod, and shows what it asks for", async (t) => {
  const page = await run(t, example("README.md", "createHost"), ["canvas"], "host, hero, foe");
  await page.getByRole("button", { name: "Mods" }).click();
  const rules = [{ on: "dealt", do: [{ emit: { type: "hud", text: "Well struck" } }] }];
  const pack = { format: 2, id: "cheer", name: "Cheer", effects: { cheer: { attach: true, rules } } };
  await pick(page, zipOf("cheer.zip", { "pack.json": JSON.stringify(pack) }));
  await rowOf(page, "Cheer").waitFor();
  await page.getByRole("button", { name: "Close" }).click();
  await page.evaluate(() => {
    host.world.damage({ source: hero.id, target: foe.id, amount: 0.01 });
    host.draw(400);
  });
  await page.locator(".hitwire-banner", { hasText: "Well struck" }).waitFor();
});

test("the presenter's first example draws a Black Flash", async (t) => {
  const code = example("docs/presenter.md", "drawMyGame");
  const page = await run(t, `const drawMyGame = drawSprites;\n${code}`, ["canvas"], "world, frame");
  const [before, during] = await page.evaluate(() => {
    world.spawn({ id: "hero", role: "player", maxHealth: 100 });
    world.spawn({ id: "ogre", role: "enemy", maxHealth: 1e9 });
    const inkAfterFrame = () => frame(100) ?? inkOf(canvas.nextSibling.querySelector("canvas")).count;
    const before = inkAfterFrame();
    world.configure({ blackFlash: { chancePercent: 100 } });
    world.damage({ source: "hero", target: "ogre", amount: 1 });
    return [before, inkAfterFrame()];
  });
  assert.ok(before === 0 && during > 0);
});

const CAMERAS = { canvas: "camera.left", phaser: "Phaser.Core", pixi: "app.ticker", three: "renderer.domElement" };

for (const [engine, words] of Object.entries(CAMERAS)) {
  test(`the recipe for ${engine} puts a ring round what the engine draws`, async (t) => {
    const page = await run(t, example("docs/presenter.md", words), ["fight", engine]);
    const { body, ring } = await page.evaluate(() => {
      render(presenter);
      presenter.play({ type: "cue", cue: "ring", entity: "ogre", data: {} });
      for (let frame = 0; frame < 10; frame++) render(presenter);
      const seen = new OffscreenCanvas(canvas.clientWidth, canvas.clientHeight);
      seen.getContext("2d").drawImage(canvas, 0, 0, seen.width, seen.height);
      return { body: inkOf(seen, isGreen), ring: inkOf(canvas.nextSibling.querySelector("canvas")) };
    });
    const isCentred = Math.hypot(body.x - ring.x, body.y - ring.y) <= 2;
    assert.ok(body.count > 0 && ring.width > body.width && isCentred, JSON.stringify({ body, ring }));
  });
}

test("a game paints the layer under its sprites", async (t) => {
  const setUp = `present(view, { over: canvas, locate: (id) => sprites.get(id) });
    presenter.play({ type: "cue", cue: "ring", entity: "ogre", data: {} });
    presenter.draw(100);`;
  const page = await run(t, setUp + example("docs/presenter.md", "presenter.paint"), ["fight", "canvas"]);
  const [all, body] = await page.evaluate(() => [inkOf(canvas).count, inkOf(canvas, isGreen).count]);
  assert.ok(body > 0 && all > body);
});

test("a game's own painter and banner replace the defaults", async (t) => {
  const page = await run(t, example("docs/presenter.md", "const styles"), ["fight", "canvas"], "styles");
  const ripple = await page.evaluate(() => {
    const presenter = present(view, { over: canvas, styles, locate: (id) => sprites.get(id) });
    presenter.play({ type: "particles", effect: "ripple", entity: "ogre", count: 1, color: 0x00ff00 });
    presenter.play({ type: "hud", text: "Mine", layout: "black_flash_notification.ui" });
    presenter.draw(100);
    return inkOf(canvas.nextSibling.querySelector("canvas"), isGreen);
  });
  assert.ok(ripple.count > 0 && ripple.x === 300 && ripple.y === 150, JSON.stringify(ripple));
  assert.equal(await page.locator("h2").textContent(), "Mine");
});

test("a frame obeys the view's control", async (t) => {
  const game = "const acts = [], think = () => acts.push('think'), standStill = () => acts.push('stand');\n";
  const page = await run(t, game + example("docs/view.md", "standStill"), ["fight", "canvas"], "acts, frame");
  const acts = await page.evaluate(() => {
    frame(16);
    world.configure({ packs: [{ format: 2, id: "p", effects: { stun: { seconds: 1, holds: true } } }] });
    world.signal({ type: "apply", effect: "p:stun", entity: "ogre" });
    frame(16);
    return acts;
  });
  assert.deepEqual(acts, ["think", "stand"]);
});

test("hitwire/slim runs on a wasm that is streamed", async (t) => {
  const page = await run(t, example("docs/environments.md", "compileStreaming"), [], "world");
  assert.equal(await page.evaluate(() => world.config.blackFlash.damageMultiplier), 100);
});

const FOLDERS = [
  ["watchMods", "stop(); console.log(world.config.packs[0].id);"],
  ["openMods", "stop(); console.log(world.config.packs[0].id);"],
];

for (const [words, ending] of FOLDERS) {
  test(`the example of ${words} loads a mods folder`, async () => {
    const cwd = mkdtempSync(join(app, "manual-"));
    await cli(cwd, "init");
    const { code } = transformSync(example("docs/config-files.md", words) + ending, { loader: "ts" });
    assert.equal(await node(["--input-type=module", "--eval", code], { cwd }), "sample\n");
  });
}

test("no example is left out", () => {
  const isDeclaration = ({ code }) => transformSync(code, { loader: "ts" }).code === "";
  // mods.test.mjs follows that guide.
  const left = examples.filter((block) => !block.wasRun && block.page !== "docs/hosting-mods.md");
  assert.deepEqual(
    left.filter((block) => !isDeclaration(block)),
    [],
  );
});
