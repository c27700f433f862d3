// createHost in Chromium: bodies, handlers, tables and saves. host-hud.test.mjs has what players see.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { findColors, near } from "./support/example-page.mjs";
import { drop, openPage } from "./support/host-page.mjs";
import { newCheckedPage, packText, rowOf, zipOf } from "./support/mods-page.mjs";

let browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser?.close());

const pack = (effects) => ({ format: 2, id: "m", effects });
const spell = (...actions) => ({ attach: "self.has('player')", use: {}, rules: [{ on: "use", do: actions }] });
const inPage = async (t, work, given) => (await openPage(t, browser)).evaluate(work, given);

test("bodies get ids, send their positions, and leave once each", async (t) => {
  const seen = await inPage(t, async () => {
    await start({ onRemove: note("removed") });
    const [hero, rat, bat] = ["hero", "rat", "bat"].map((label) => ({ label, x: 1, y: 2, radius: 7, id: "player" }));
    const entities = [hero, rat, bat].map((body) => host.add(body, { role: "player", maxHealth: 9 }));
    const isOfView = entities.every((entity) => entity === host.view.entities.get(entity.id));
    rat.x = 50;
    host.step(16);
    const moved = [host.world.get(1).position, host.world.timeMs, host.bodyOf(1) === rat, host.world.get(1).radius];
    for (const who of [rat, rat, 1, entities[2], entities[2]]) host.remove(who);
    const left = host.world.ids();
    host.restart();
    return { ids: entities.map(({ id }) => id), isOfView, moved, left, calls, after: host.world.ids() };
  });
  assert.deepEqual(seen, {
    ids: ["player", 1, 2],
    isOfView: true,
    moved: [{ x: 50, y: 2, z: 0 }, 16, true, 7],
    left: ["player"],
    calls: ["removed rat", "removed bat", "removed hero"],
    after: [],
  });
});

test("a slip gets a message that names it, and changes nothing", async (t) => {
  const [messages, state] = await inPage(t, async () => {
    const messages = [];
    const attempt = async (work) => {
      try {
        await work();
      } catch ({ message }) {
        messages.push(message);
      }
    };
    const slips = [{ onSumon: note }, { over: "#game" }, { game: { metre: 0 } }, { power: "9" }, { ui: { tray: 0 } }];
    for (const options of slips) await attempt(() => start(options));
    await start();
    add("rat", 0, 0);
    await attempt(() => host.add({ x: 1 }, { maxHealth: 1 }));
    await attempt(() => host.add(rat, { maxHealth: 1 }));
    await attempt(() => host.add({ x: 1, y: 1 }, { id: "rat", maxHealth: 1 }));
    await attempt(() => add("bat", 1, 1, { maxHelth: 1 }));
    await attempt(() => host.step());
    await attempt(() => host.load(host.save().slice(0, -9)));
    host.step(1);
    const overlays = document.querySelectorAll("hitwire-hud, .hitwire-presenter").length;
    return [messages, [host.world.ids(), host.bodyOf("rat") === rat, host.entityOf(bat), overlays]];
  });
  const wanted = "onSumon|over|game.metre|power|tray|body|added already|rat|maxHelth|dtMs|host.save".split("|");
  assert.equal(messages.length, wanted.length);
  for (const [at, word] of wanted.entries()) assert.ok(messages[at].includes(word), messages[at]);
  assert.deepEqual(state, [["rat"], true, undefined, 2]);
});

test("answers follow from the handlers, and power is declared unless the game has it", async (t) => {
  const seen = await inPage(t, async () => {
    const own = { format: 2, id: "own", stats: { power: 7 } };
    const games = [
      {},
      { onPush: note, onSummon: note, game: { answers: ["turns"] }, power: 25 },
      { ui: false, config: { stats: { power: { base: 3, min: 0 } } } },
      { packs: [JSON.stringify(own)] },
    ];
    const seen = [];
    for (const options of games) {
      await start(options);
      seen.push([host.world.config.game.answers.join(), add("rat", 0, 0).stats.power]);
      host.dispose();
    }
    return seen;
  });
  assert.deepEqual(seen, [
    ["use", 10],
    ["turns,use,push,summon", 25],
    ["", 3],
    ["use", 7],
  ]);
});

test("summons, pushes, teleports and events reach the game's bodies", async (t) => {
  const wolf = { summon: { kind: "wolf", maxHealth: 5, seconds: 1, at: { x: 7, y: 8 } } };
  const howl = spell(wolf, { push: 3, to: "other", seconds: 0.5 }, { event: "loud", data: { n: 2 } });
  const seen = await inPage(
    t,
    async (packs) => {
      await start({
        packs,
        onSummon: ({ kind, position }, owner) => ({ label: `${owner.label}'s ${kind}`, ...position }),
        onPush: (body, { x }, ms) => calls.push(`pushed ${body.label} ${x} ${ms}`),
        onEvent: (body, name, { n }) => calls.push(`${name} ${body.label} ${n}`),
        onRemove: note("removed"),
      });
      add("player", 0, 0, { role: "player" });
      add("rat", 2, 0);
      host.world.use({ entity: "player", effect: "m:howl", target: "rat" });
      const summoned = [host.bodyOf(1).x, host.world.get(1).owner];
      host.world.respawn("rat", { x: 30, y: 40 });
      host.step(1000);
      return { calls, summoned, rat, ids: host.world.ids() };
    },
    [pack({ howl })],
  );
  assert.deepEqual(seen, {
    calls: ["pushed rat 3 500", "loud player 2", "removed player's wolf"],
    summoned: [7, "player"],
    rat: { label: "rat", x: 30, y: 40 },
    ids: ["player", "rat"],
  });
});

test("a handler may start a new run, and is not told of a death that a mod undoes", async (t) => {
  const feather = { rules: [{ on: "death", do: [{ revive: 1 }] }] };
  const seen = await inPage(
    t,
    async (packs) => {
      let [hero, atOnce] = [];
      const begin = () => {
        host.restart();
        hero = add("player", 0, 0, { role: "player" });
        atOnce = [hero.id, hero.health];
      };
      await start({ packs, onDeath: (body) => note("died")(body) ?? begin() });
      begin();
      add("phoenix", 0, 0, { effects: ["m:feather"] });
      host.world.damage({ target: "phoenix", amount: 100 });
      add("rat", 0, 0);
      host.world.damageAll({ targets: ["rat", "player"], amount: 100 });
      host.world.damage({ target: "player", amount: 30 });
      return [calls, atOnce, hero.health, host.world.ids(), host.bodyOf("player") === player];
    },
    [pack({ feather })],
  );
  assert.deepEqual(seen, [["died rat"], ["player", 100], 70, ["player"], true]);
});

test("a handler that throws, and a body at NaN, are reported while play goes on", async (t) => {
  const seen = await inPage(t, async () => {
    const errors = [];
    globalThis.reportError = ({ message }) => errors.push(message);
    await start({ onDeath: ({ label }) => JSON.parse(label), onDamage: note("hurt") });
    for (const label of ["rat", "bat"]) add(label, 0, 0);
    host.world.damageAll({ targets: ["rat", "bat"], amount: 100 });
    [rat.x, bat.x] = [Number.NaN, 5];
    for (const dtMs of [10, 10]) host.step(dtMs);
    return [errors.length, errors[2], calls, host.world.timeMs, host.world.get("bat").position.x];
  });
  assert.deepEqual(seen, [
    3,
    "body of rat is at NaN, 0, 0; keep its coordinates finite.",
    ["hurt rat", "hurt bat"],
    20,
    5,
  ]);
});

/** Runs in the page: a game with one table, and a mod that adds a red and blue ogre to it. */
async function startWithOgres() {
  const strip = new OffscreenCanvas(32, 16);
  for (const [at, fillStyle] of ["#f00", "#00f"].entries())
    Object.assign(strip.getContext("2d"), { fillStyle }).fillRect(16 * at, 0, 16, 16);
  const effects = { huge: { stats: { maxHealth: { mul: 3 } } }, flash: { sprite: { file: "./a.png", frames: 2 } } };
  const ogre = { like: "wolf", name: "Ogre", sprite: "./a.png", grants: "@huge" };
  globalThis.FOES = [{ id: "wolf", name: "Wolf" }];
  await start({ game: { metre: 40 }, tables: { foes: { rows: FOES } }, onRemove: note("removed") });
  await host.mods.install({
    "pack.json": JSON.stringify({ format: 2, id: "m", effects }),
    "content.json": JSON.stringify({ add: { foes: { ogre } } }),
    "a.png": new Uint8Array(await (await strip.convertToBlob()).arrayBuffer()),
  });
}

const drawUntilDecoded = (page) =>
  page.waitForFunction(() => host.presenter.drawSprite(canvas.getContext("2d"), "mod:m/a.png", -99, -99, 1));

test("rows arrive with a new run, and give a body its name, grants and sprite", async (t) => {
  const page = await openPage(t, browser);
  await page.evaluate(startWithOgres);
  const seen = await page.evaluate(() => {
    const before = FOES.length;
    host.restart();
    const { kind, name, health } = add("ogre", 100, 200, { row: FOES[1] });
    const wolf = add("wolf", 0, 0, { row: FOES[0] });
    host.grant(wolf, FOES[1]);
    return [before, kind, name, health, wolf.maxHealth, host.spriteOf(ogre), host.spriteOf(globalThis.wolf)];
  });
  assert.deepEqual(seen, [1, "m:ogre", "Ogre", 300, 300, "mod:m/a.png", undefined]);
  await drawUntilDecoded(page);
  await page.evaluate(() => host.draw(0));
  const [red, blue] = await findColors(page, [0xff0000, 0x0000ff]);
  assert.deepEqual([red.x, blue.x, red.y, red.width], [90, 110, 200, 20]);

  const afterRemoval = await page.evaluate(async () => {
    await host.mods.remove("m");
    return [add("late", 0, 0, { row: FOES[1] }).health, host.spriteOf(late)];
  });
  assert.deepEqual(afterRemoval, [100, undefined]);
});

test("an effect's strip plays over its body, and the game can draw one itself", async (t) => {
  const page = await openPage(t, browser);
  await page.evaluate(startWithOgres);
  await drawUntilDecoded(page);
  await page.evaluate(() => void add("rat", 100, 100, { effects: ["m:flash"] }));
  const widthsAfter = async (work) => {
    await page.evaluate(work);
    return (await findColors(page, [0xff0000, 0x0000ff])).map((box) => box?.width);
  };
  assert.deepEqual(await widthsAfter(() => host.draw(0)), [40, undefined]);
  assert.deepEqual(await widthsAfter(() => host.draw(100)), [undefined, 40]);
  await page.evaluate(() => {
    host.presenter.show.sprites = false;
    host.draw(0);
    Object.assign(canvas, { width: innerWidth, height: innerHeight });
    host.presenter.drawSprite(canvas.getContext("2d"), "mod:m/a.png", 300, 300, 50, Math.PI / 2);
  });
  const [red, blue] = await findColors(page, [0xff0000, 0x0000ff]);
  for (const [actual, expected] of [red.x, red.y, blue.y].map((it, at) => [it, [300, 275, 325][at]]))
    near(actual, expected, 1);
});

test("a save opens after a reload, with new bodies and their sprites, or in play with the old ones", async (t) => {
  const page = await openPage(t, browser);
  await page.evaluate(startWithOgres);
  const seen = await page.evaluate(async () => {
    host.restart();
    host.add({ x: 5, y: 6 }, { row: FOES[1], maxHealth: 10 });
    add("rat", 1, 1);
    rat.x = 2;
    const [save, hash] = [host.save(), host.world.hash()];
    rat.x = 99;
    add("bat", 0, 0);
    host.load(save);
    const inPlay = [rat.x, [...calls], host.world.hash() === hash];

    host.dispose();
    await start({ game: { metre: 40 }, tables: { foes: { rows: FOES } } });
    host.load(save, ({ kind }) => kind && { label: kind, x: 0, y: 0 });
    const anew = [host.bodyOf(1), host.spriteOf(host.bodyOf(1)), host.world.ids()];
    const nextId = host.add({ x: 0, y: 0 }, { maxHealth: 1 }).id;
    const fromSnapshot = host.load(host.world.snapshot());
    await host.mods.remove("m");
    return { inPlay, anew, nextId, fromSnapshot, missing: host.load(save), hasRules: save.includes("mul") };
  });
  assert.deepEqual(seen, {
    inPlay: [2, ["removed bat"], true],
    anew: [{ label: "m:ogre", x: 5, y: 6 }, "mod:m/a.png", [1]],
    nextId: 2,
    fromSnapshot: [],
    missing: ["m"],
    hasRules: false,
  });
});

test("the bundled mod offers upgrades and makes elites of other mods' effects, and can be tuned or turned off", async (t) => {
  const effects = { gem: { offer: { upgrade: 1 }, stack: { max: 99 } }, big: { offer: { elite: 1 } } };
  const seen = await inPage(
    t,
    async (text) => {
      function play() {
        host.restart();
        const [hero, offers] = [add("player", 0, 0, { role: "player" }), []];
        let elites = 0;
        for (let kills = 1; kills <= 200; kills++) {
          elites += Number("m:big" in add("rat", 0, 0).effects);
          host.world.damage({ source: "player", target: "rat", amount: 100 });
          host.remove("rat");
          if (hero.offer) offers.push(kills) && host.world.choose({ entity: "player", effect: "m:gem" });
        }
        return { offers: offers.slice(0, 3), elites };
      }
      await start();
      const [alone, problems] = [play(), host.mods.current.problems];
      await host.mods.install({ "pack.json": text });
      const usual = play();
      await host.mods.setSettings("hitwire-rewards", { kills: 1, more: 0, elitePercent: 100 });
      const tuned = play();
      await host.mods.setEnabled("hitwire-rewards", false);
      const off = play();
      host.dispose();
      await start({ name: "other", game: { pools: ["upgrade"] } });
      return { alone, problems, usual, tuned, off, withOwnPool: host.mods.mods };
    },
    packText("m", { effects }),
  );
  const { usual, ...rest } = seen;
  assert.deepEqual(usual.offers, [4, 9, 15]);
  near(usual.elites, 24, 12);
  const nothing = { offers: [], elites: 0 };
  const tuned = { offers: [1, 2, 3], elites: 200 };
  assert.deepEqual(rest, { alone: nothing, problems: [], tuned, off: nothing, withOwnPool: [] });
});

test("with no mod, it fetches the wasm as a file, and neither the manager nor the zip reader", async (t) => {
  const page = await openPage(t, browser);
  await page.evaluate(async () => (await start()).draw(16));
  const lazy = () => page.requested.flatMap((path) => /wasm|index|element|zip-reader|file-types/.exec(path) ?? []);
  assert.deepEqual(lazy(), ["wasm"]);
  await drop(page, zipOf("m.zip", { "pack.json": packText("m") }));
  assert.deepEqual(lazy(), ["wasm", "element", "zip-reader"]);
});

test("where a bundler has left the wasm's file behind, it takes the embedded copy", async (t) => {
  const page = await openPage(t, browser);
  await page.route("**/*.wasm", (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html>" }));
  assert.equal(await page.evaluate(async () => (await start()) && add("rat", 0, 0).health), 100);
});

test("the one-file build needs no other file", async (t) => {
  const page = await newCheckedPage(t, browser);
  const script = readFileSync(join(root, "dist/hitwire-host.global.js"));
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/one.js") return route.fulfill({ contentType: "text/javascript", body: script });
    const body = '<!doctype html><meta charset="utf-8"><canvas></canvas><script src="one.js"></script>';
    return pathname === "/" ? route.fulfill({ contentType: "text/html", body }) : route.abort();
  });
  await page.goto("https://game.test/");
  await page.evaluate(async () => void (await hitwire.createHost({ over: document.querySelector("canvas") })));
  await drop(page, zipOf("m.zip", { "pack.json": packText("m", { name: "Mine" }) }));
  await rowOf(page, "Mine").waitFor();
});

test("dispose leaves the page as it was, and is safe to repeat", async (t) => {
  const page = await openPage(t, browser);
  const seen = await page.evaluate(
    async (packs) => {
      const before = document.body.outerHTML;
      await start({ packs, onRemove: note("removed") });
      add("player", 0, 0, { role: "player" });
      host.draw(16);
      await host.openManager();
      host.dispose();
      host.dispose();
      host.draw(16);
      return [document.body.outerHTML === before, calls];
    },
    [pack({ zap: spell({ heal: 1 }) })],
  );
  await page.keyboard.press("1");
  assert.deepEqual([seen, await page.evaluate(() => keys)], [[true, []], ["Digit1"]]);
});
