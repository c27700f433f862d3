import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import * as vite from "vite";
import webpack from "webpack";
import { launchChromium } from "../scripts/browser.mjs";
import { app, assertMainJob, assertModsJob } from "./support/app.mjs";
import { serve } from "./support/serve.mjs";

const browser = await launchChromium();
after(() => browser.close());

/** Opens a page, and gives what `read` finds there. No script of the page may throw. */
async function visit(url, read = () => globalThis.outcome) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  const outcome = await page.evaluate(read);
  await page.close();
  assert.deepEqual(errors, []);
  return outcome;
}

async function assertPageAndWorker(url) {
  const [inPage, inWorker, shown] = await visit(url);
  for (const [main, mods] of [inPage, inWorker]) {
    assertMainJob(main);
    assertModsJob(mods, "indexedDB");
  }
  assert.deepEqual(shown, { manager: true, canvas: true });
}

const viteProject = { root: join(app, "page"), configFile: false, logLevel: "error" };

test("Vite's dev server runs it, in a page and a Web Worker", async (t) => {
  const server = await vite.createServer({ ...viteProject, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await assertPageAndWorker(server.resolvedUrls.local[0]);
});

test("Vite builds it, for a page and a Web Worker", async (t) => {
  await vite.build(viteProject);
  await assertPageAndWorker(`${await serve(t, join(app, "page/dist"))}/index.html`);
});

test("webpack builds it, for a page and a Web Worker", async (t) => {
  const stats = await promisify(webpack)({
    mode: "production",
    context: app,
    entry: "./page/page.mjs",
    output: { path: join(app, "dist") },
  });
  const { errors, warnings } = stats.compilation;
  // webpack remarks on any script over 244 KiB.
  assert.deepEqual(
    [...errors, ...warnings.filter(({ message }) => !/size limit|performance recommendations/.test(message))],
    [],
  );
  await assertPageAndWorker(`${await serve(t, app)}/webpack.html`);
});

test("hitwire/harness plays a scenario in a browser, with no bundler", async (t) => {
  const play = async () => {
    const { runScenario } = await import("./node_modules/hitwire/dist/esm/harness.js");
    const spawn = { op: "spawn", id: "ogre", maxHealth: 50 };
    const expecting = (health) =>
      runScenario({ config: {}, steps: [spawn, { op: "get", id: "ogre", expect: { health } }] });
    return [await expecting(50), await expecting(49)].map(({ passed }) => passed);
  };
  assert.deepEqual(await visit(`${await serve(t, app)}/script.html`, play), [true, false]);
});

test("a plain script runs from file://", async () => {
  assertMainJob(await visit(pathToFileURL(join(app, "script.html")).href));
});

test("a classic Web Worker runs the plain script", async (t) => {
  const askWorker = () =>
    new Promise((resolve) => {
      const worker = new Worker("classic-worker.js");
      worker.onmessage = worker.onerror = ({ data, message }) => resolve(data ?? message);
    });
  assertMainJob(await visit(`${await serve(t, app)}/script.html`, askWorker));
});

const underPolicy = async (t, policy) =>
  visit(`${await serve(t, app, { "content-security-policy": policy })}/script.html`);

test("under a strict CSP, the error says to add 'wasm-unsafe-eval'", async (t) => {
  const { code, message } = await underPolicy(t, "default-src 'none'; script-src 'self'");
  assert.equal(code, "wasm_unavailable");
  assert.match(message, /Add 'wasm-unsafe-eval' to script-src/);
});

test("'wasm-unsafe-eval' is all that a strict CSP must add", async (t) => {
  assertMainJob(await underPolicy(t, "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'"));
});

test("hitwire/mods needs no bundler, and no more of a strict CSP", async (t) => {
  const host = async () => {
    const [{ modsJob }, mods] = await Promise.all([
      import("./job.mjs"),
      import("./node_modules/hitwire/dist/esm/mods.js"),
    ]);
    return modsJob(await import("./node_modules/hitwire/dist/esm/index.js"), mods);
  };
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
  const address = await serve(t, app, { "content-security-policy": policy });
  assertModsJob(await visit(`${address}/script.html`, host), "indexedDB");
});
