// The server's mods folder: zips, changes in play, and what reaches the clients.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createConnection, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { readBundle, readMods, writeMod } from "hitwire/mods";
import { createRelay } from "../dist/server/glue.js";
import { connect, launchServer, openPages, pass, path, until, urlsOf } from "./support.mjs";

const ICON = readFileSync(path("../mods/spoils/icon.png"));

/** A server with a mods folder of its own, in which one swing kills. */
async function serveFolder(t, fill = () => {}) {
  const dir = mkdtempSync(join(tmpdir(), "hitwire-mods-"));
  cpSync(path("../mods/BlackFlash"), join(dir, "BlackFlash"), { recursive: true });
  writeFileSync(join(dir, "BlackFlash/blackflash_config.json"), '{"chancePercent": 100, "damageMultiplier": 10}');
  await fill(dir);
  const server = launchServer({ MODS: dir });
  t.after(async () => {
    await server.stop();
    rmSync(dir, { recursive: true });
  });
  return { dir, server, url: (await urlsOf(server))[0] };
}

const packSpoils = (dir) =>
  execFileSync(process.execPath, [path("../../../dist/esm/cli.js"), "pack", path("../mods/spoils")], { cwd: dir });

/** Waits for a banner with this text and a picture, and gives the share of its pixels that differ from the icon's. */
async function iconErrorBeside(page, text) {
  const picture = await page.waitForFunction(
    (text) =>
      [...document.querySelectorAll(".hitwire-banner")].find((b) => b.textContent === text)?.querySelector("canvas"),
    text,
  );
  return picture.evaluate(
    async (shown, bytes) => {
      const { width, height } = shown;
      const expected = new OffscreenCanvas(width, height);
      expected
        .getContext("2d")
        .drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0, width, height);
      const [a, b] = [shown, expected].map((canvas) => canvas.getContext("2d").getImageData(0, 0, width, height).data);
      return a.filter((value, n) => Math.abs(value - b[n]) > 64).length / a.length;
    },
    [...ICON],
  );
}

test("pages show a zipped mod's icon, each in its own language, and take a new translation in play", async (t) => {
  const { dir, url } = await serveFolder(t, packSpoils);
  const { open, errors, requests } = await openPages(t, url);
  // The slime goes for whoever joins first.
  const [blau, red] = [await open("Blau", "de-AT"), await open("Red", "en-GB")];
  await blau.keyboard.down("Space");
  assert.ok((await iconErrorBeside(red, "Blau takes the spoils!")) < 0.1);
  assert.ok((await iconErrorBeside(blau, "Die Beute geht an Blau!")) < 0.1);
  // Neither mod's banner hides the other's.
  await blau.waitForFunction(() =>
    ["Schwarzer Blitz! x10", "Die Beute"].every((text) => document.body.textContent.includes(text)),
  );

  writeFileSync(join(dir, "BlackFlash/locales/de.json"), '{"Black Flash! x{multiplier}": "Wumms mal {multiplier}"}');
  await blau.getByText("Wumms mal 10").waitFor();

  const files = requests
    .map((request) => new URL(request).pathname)
    .filter((name) => !/^\/(matchmake|mods)\//.test(name));
  assert.deepEqual([...new Set(files)], ["/", "/main.js"]);
  assert.deepEqual(errors, []);
});

test("on a phone, a player swings, takes an offered ability and uses it, all by touch", async (t) => {
  const { url } = await serveFolder(t, packSpoils);
  const { open, errors } = await openPages(t, url);
  const phone = await open("Pip", "en", { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });
  const friend = await connect(t, url, "join", "arena");
  const [, pip] = friend.view.entities.keys();
  const screen = await phone.context().newCDPSession(phone);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const inside = async (selector) => {
    const { x, y } = await phone.locator(selector).boundingBox();
    return { x: x + 50, y: y + 50 };
  };

  const toss = phone.getByRole("button", { name: /Coin toss/ }).first();
  await touch("touchStart", await inside("#swing"));
  await toss.waitFor();
  await touch("touchEnd");
  assert.equal(friend.view.entities.get(pip).offer, null);
  await until(async () => {
    await toss.tap();
    await pass(friend, 300);
    return friend.directives("shot").length >= 8;
  });

  const [start, from] = [friend.places.get(pip).x, await inside("#pad")];
  await touch("touchStart", from);
  await touch("touchMove", { x: from.x + 60, y: from.y });
  await until(() => friend.places.get(pip).x > start + 20);
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 390);
  assert.deepEqual(errors, []);
});

test("a zip that is added or removed changes running rooms and new ones, and a broken one is only named", async (t) => {
  const { dir, server, url } = await serveFolder(t);
  const effectsOf = (player) => Object.keys(player.view.entities.get(player.id).effects);
  const assetsOf = (player) => [...readBundle(player.bundles.at(-1)).assets.keys()];
  const players = [await connect(t, url, "create", "arena"), await connect(t, url, "create", "arena")];
  for (const { bundles } of players) await until(() => bundles.length > 0);
  // A room that has closed must not hear of the change.
  await (await connect(t, url, "create", "arena")).room.leave();
  assert.deepEqual([effectsOf(players[0]), assetsOf(players[0])], [[], []]);

  writeFileSync(join(dir, "broken.zip"), "PK, cut short");
  packSpoils(dir);
  for (const player of players) await until(() => effectsOf(player).length > 0);
  players.push(await connect(t, url, "create", "arena"));
  for (const player of players) {
    await until(() => player.bundles.length > 0 && assetsOf(player).length > 0);
    assert.deepEqual([effectsOf(player), assetsOf(player)], [["spoils:victor"], ["mod:spoils/icon.png"]]);
  }
  await until(() => /Skipped: .*broken\.zip/.test(server.log));

  rmSync(join(dir, "spoils-1.0.0.zip"));
  for (const player of players) await until(() => effectsOf(player).length + assetsOf(player).length === 0);
  assert.doesNotMatch(server.log, /keeps its mods/);
});

/** A proxy on loopback whose connections share this many bytes a second on their way to the client. */
async function throttle(t, url, bytesPerSecond) {
  let freeMs = 0;
  const proxy = createServer((client) => {
    const server = createConnection(Number(new URL(url).port), "127.0.0.1");
    client.pipe(server);
    server.on("data", (bytes) => {
      server.pause();
      freeMs = Math.max(freeMs, Date.now()) + (bytes.length / bytesPerSecond) * 1000;
      setTimeout(() => client.write(bytes, () => server.resume()), freeMs - Date.now());
    });
    for (const socket of [client, server]) socket.on("error", () => {});
    client.on("close", () => server.destroy());
    server.on("close", () => setTimeout(() => client.end(), freeMs - Date.now() + 50));
    t.after(() => client.destroy());
  }).listen(0, "127.0.0.1");
  t.after(() => proxy.close());
  await once(proxy, "listening");
  return `http://127.0.0.1:${proxy.address().port}`;
}

test("a player on 2 Mbit/s plays while 3 MB of mods arrive, and is not dropped", async (t) => {
  const large = Buffer.concat([ICON, randomBytes(3_000_000)]);
  const { url } = await serveFolder(t, async (dir) => {
    const pack = '{"format": 2, "id": "large", "icon": "./icon.png", "effects": {}}';
    const [mod] = await readMods({ "pack.json": pack, "icon.png": large });
    writeFileSync(join(dir, "large.zip"), writeMod(mod));
  });
  const player = await connect(t, await throttle(t, url, 250_000), "create", "arena");
  await pass(player, 1000);
  assert.equal(player.bundles.length, 0);

  const bundle = await until(() => player.bundles[0]);
  assert.ok(large.equals(readBundle(bundle).assets.get("mod:large/icon.png").bytes));
  await pass(player, 500);
  await player.room.leave();
  assert.equal((await fetch(`${url}/mods/unknown`)).status, 404);
});

test("clients get no bundle for a change of rules alone, nor for one that their world refuses", (t) => {
  const logged = t.mock.method(console, "error", () => {});
  const hashes = [];
  const client = { send: (_type, hash) => hashes.push(hash) };
  const edition = (chancePercent, hash) => ({ config: { blackFlash: { chancePercent } }, hash });
  const mods = { current: edition(1, 1), listeners: new Set() };
  const relay = createRelay({ roomId: "A", clients: [client] }, mods);
  t.after(relay.dispose);
  const [reload] = mods.listeners;

  reload(edition(2, 1));
  reload(edition("often", 2));
  assert.deepEqual([relay.world.config.blackFlash.chancePercent, hashes], [2, []]);
  assert.equal(logged.mock.calls[0].arguments[0], "Room A keeps its mods.");
  reload(edition(3, 3));
  assert.deepEqual(hashes, [3]);
});
