import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { runInFirefox } from "./support/firefox.mjs";
import { openSite, packOf } from "./support/index-site.mjs";
import { newCheckedPage, POLICY, part, pick, rowOf, settled } from "./support/mods-page.mjs";
import { watchTaps } from "./support/taps.mjs";

const browser = await launchChromium();
after(() => browser.close());

/** Runs in the page. `strike()` gives what the hero's hit of 10 deals. */
async function startGame() {
  const { createHost } = await import("/dist/esm/host.js");
  const over = document.body.appendChild(document.createElement("canvas"));
  over.style.cssText = "width: 95vw; height: 95vh";
  const host = await createHost({ over, game: { id: "meadow" }, index: "mods/index.json" });
  host.add({ x: 10, y: 10 }, { id: "hero", role: "player", maxHealth: 100 });
  host.add({ x: 50, y: 50 }, { id: "foe", role: "enemy", maxHealth: 1000 });
  function strike() {
    const before = host.world.get("foe").health;
    host.world.damage({ source: "hero", target: "foe", amount: 10 });
    host.draw(16);
    return before - host.world.get("foe").health;
  }
  Object.assign(globalThis, { host, strike });
}

const venom = (version, bite) =>
  packOf("venom", version, {
    name: "Venom",
    homepage: "https://example.com/venom",
    requires: { lib: "^1" },
    params: { bite, spare: 0 },
    effects: {
      fang: {
        attach: "self.has('player')",
        rules: [{ on: "dealt", do: [{ damage: "p.bite", to: "other" }], if: "hit.amount == 10" }],
      },
    },
  });
const SOURCES = { "lib/pack.json": packOf("lib", "1.0.0", { name: "Poisons" }), "venom/pack.json": venom("1.0.0", 3) };

async function visit(t, site, options) {
  const page = await newCheckedPage(t, browser, options);
  const headers = {
    "content-type": "text/html",
    "set-cookie": "player=1",
    "content-security-policy": `${POLICY}; connect-src 'self' data:; img-src data:`,
  };
  const html =
    '<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><body>';
  site.answers.set("/", (response) => response.writeHead(200, headers).end(html));
  await page.goto(site.origin);
  await page.evaluate(startGame);
  await press(page, "Mods");
  return page;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("a player installs a mod with its dependency, updates it, and takes it to another browser", async (t) => {
  const site = await openSite(t);
  assert.equal(site.publish(SOURCES).status, 0);
  const page = await visit(t, site);
  await part(page, "tabs").waitFor();
  assert.deepEqual(
    site.requests.map(({ url }) => url).filter((url) => /^\/mods|sharing/.test(url)),
    [],
  );
  await press(page, "Browse");
  await press(page, "Install: Venom");
  await page.getByText("Installed Venom 1.0.0 and Poisons 1.0.0.").waitFor();
  assert.equal(await page.evaluate(() => strike()), 13);
  const link = page.getByRole("link", { name: "Homepage: example.com" });
  assert.match(await link.getAttribute("rel"), /noopener noreferrer/);

  site.publish({ "venom2/pack.json": venom("1.1.0", 5) });
  await press(page, "Browse");
  await page.getByText("You have 1.0.0").waitFor();
  assert.equal(await page.evaluate(() => strike()), 13);
  await press(page, "Your mods");
  await press(page, "Update to 1.1.0");
  await page.getByText("Updated Venom to 1.1.0.").waitFor();
  assert.equal(await page.evaluate(() => strike()), 15);
  const asked = site.requests.filter(({ url }) => url.startsWith("/mods/"));
  assert.deepEqual(
    asked.flatMap(({ headers }) => headers.cookie ?? headers.referer ?? []),
    [],
  );

  await page.evaluate(() => host.mods.setSettings("venom", { bite: 7 }));
  await press(page, "Your mods");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Export my mods")]);
  const clean = await visit(t, site);
  assert.equal(await clean.evaluate(() => strike()), 10);
  await pick(clean, {
    name: file.suggestedFilename(),
    mimeType: "application/zip",
    buffer: readFileSync(await file.path()),
  });
  await rowOf(clean, "Venom").waitFor();
  assert.equal(await clean.evaluate(() => strike()), 17);
});

test("Browse searches 2,000 mods in German, keeps their text as text, cancels, and tells of failures", async (t) => {
  const site = await openSite(t);
  site.answers.set("/mods/index.json", (response) => response.end("{"));
  const page = await visit(t, site, { locale: "de-DE" });
  await press(page, "Entdecken");
  await page.getByText("Die Datei auf dem Server ist beschädigt.").waitFor();

  const name = '<img src="x"> Frost';
  const usual = { url: "slow.zip", size: 1000, hash: "0".repeat(64), homepage: "javascript:void 0" };
  const mods = Array.from({ length: 2000 }, (_, at) => ({ ...usual, id: `mod${at}`, name: `Mod ${at}` }));
  mods.push({ ...usual, id: "frost", name: "Ice", locales: { de: { Ice: name } } });
  site.answers.set("/mods/index.json", (response) => response.end(JSON.stringify({ format: 1, mods })));
  await press(page, "Noch einmal versuchen");
  await press(page, "Mehr anzeigen");
  assert.equal(await part(page, "listing").count(), 60);
  await part(page, "browse-search").fill("frost");
  assert.deepEqual(await part(part(page, "listing"), "name").allTextContents(), [name]);
  assert.equal(await part(page, "listing").locator("img, a[href]").count(), 0);

  site.answers.set("/mods/slow.zip", (response) => response.write(Buffer.alloc(400)));
  await press(page, `Installieren: ${name}`);
  await page.locator('progress[value="400"][max="1000"]').waitFor();
  await press(page, `Abbrechen: ${name}`);
  await page.getByText("Es wurde nichts installiert.", { exact: true }).waitFor();
  site.answers.set("/mods/slow.zip", (response) => response.writeHead(302, { location: "/" }).end());
  await press(page, `Installieren: ${name}`);
  await page.getByText("Die Datei ist umgezogen").waitFor();
});

test("a tap on the centre of each button of the Mods dialog presses it once, at 390 px", async (t) => {
  const site = await openSite(t);
  site.publish(SOURCES);
  const page = await visit(t, site, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  await page.evaluate(async () => {
    const { createHost } = await import("/dist/esm/host.js");
    host.dispose();
    const game = { over: document.querySelector("canvas"), index: "mods/index.json", onNewRun() {} };
    const tables = { foes: { rows: [{ id: "wolf", health: 9 }] } };
    window.host = await createHost({ ...game, tables, config: { digivolution: { forms: [{ name: "titan" }] } } });
    host.restart();
  });
  const isIdle = () =>
    page.waitForFunction(
      () =>
        !document.querySelector("hitwire-mods")?.shadowRoot.querySelector("[aria-busy=true], progress:not([hidden])"),
    );
  const { tapAll, missed } = await watchTaps(page, { settle: isIdle, byPart: true });
  await tapAll("[part~=open]");
  await settled(page);
  site.answers.set("/mods/index.json", (response) => response.end("{"));
  await tapAll("[part~=browse-tab]");
  await part(page, "retry").waitFor();
  site.answers.clear();
  await tapAll("[part~=retry]");
  await part(page, "listing").first().waitFor();
  await tapAll("[part~=listings]");
  await page.getByRole("button", { name: "Installed: Venom" }).waitFor();

  const { mods } = site.publish({ "venom2/pack.json": venom("1.1.0", 5) });
  const others = Array.from({ length: 30 }, (_, at) => ({ ...mods[0], id: `mod${at}` }));
  site.answers.set("/mods/index.json", (response) =>
    response.end(JSON.stringify({ format: 1, mods: [...mods, ...others] })),
  );
  await press(page, "Browse");
  await part(page, "more").waitFor();
  await tapAll("[part~=more]");
  await tapAll("[part~=tabs]");
  await tapAll("[part~=update]");
  await press(page, "Your mods");
  await tapAll("[part~=open-settings]");
  await page.evaluate(() => host.mods.setSettings("venom", { bite: 7 }));
  await tapAll("[part~=settings]", async () => {
    await page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.toggleAttribute("open", true)));
  });
  await tapAll("[part~=remove]");
  await tapAll("[part~=keep]");
  await press(page, "Remove Venom");
  await tapAll("[part~=confirm]");
  const content = '{"patch": [{"table": "foes", "row": "wolf", "mul": {"health": 2}}]}';
  await page.evaluate((files) => host.mods.install(files).then(() => {}), {
    "pack.json": packOf("wolves"),
    "content.json": content,
  });
  await tapAll("[part~=add], [part~=add-folder], [part~=export], [part~=save-game]");
  await tapAll("[part~=new-run]");
  await press(page, "Mods");
  await tapAll("[part~=close]");
  assert.deepEqual(await missed(), []);
});

/** Runs in the page. */
async function playThrough() {
  const roots = (node) => [
    node,
    ...[...node.querySelectorAll("*")].flatMap(({ shadowRoot }) => (shadowRoot ? roots(shadowRoot) : [])),
  ];
  async function find(selector, text) {
    for (let tries = 0; tries < 600; tries++) {
      const all = roots(document).flatMap((one) => [...one.querySelectorAll(selector)]);
      const found = all.find((one) => (one.ariaLabel ?? one.textContent).startsWith(text));
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    throw new Error(`Nothing says ${text}.`);
  }
  for (const label of ["Mods", "Browse", "Install: Venom"]) (await find("button", label)).click();
  const told = (await find("[part~=outcome]", "Installed")).textContent;
  const dealt = strike();
  const canvases = roots(document).flatMap((one) => [...one.querySelectorAll("canvas")]);
  const isDrawn = canvases.some((one) =>
    one.getContext("2d").getImageData(0, 0, one.width, one.height).data.some(Boolean),
  );
  return { told, dealt, isDrawn, storage: host.mods.storage };
}

test("the host, its manager and its presenter work in Firefox", async (t) => {
  const site = await openSite(t);
  site.publish(SOURCES);
  const filesIn = (base, folder) =>
    readdirSync(join(base, folder))
      .filter((name) => /\.(js|json|zip)$/.test(name))
      .map((name) => [`/${folder}/${name}`, readFileSync(join(base, folder, name))]);
  const start = String(startGame).replace("{ over,", "{ over, show: { damageNumbers: true, healthBars: true },");
  const main = `await (${start})(); export default await (${playThrough})();`;
  const files = Object.fromEntries([...filesIn(root, "dist/esm"), ...filesIn(site.folder, "mods")]);
  assert.deepEqual(await runInFirefox({ ...files, "/main.js": main }), {
    told: "Installed Venom 1.0.0 and Poisons 1.0.0.",
    dealt: 13,
    isDrawn: true,
    storage: "indexedDB",
  });
});
