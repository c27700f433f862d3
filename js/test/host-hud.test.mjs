// The players' interface in Chromium, by keyboard, mouse and touch.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchChromium } from "../scripts/browser.mjs";
import { near } from "./support/example-page.mjs";
import { cardsOf, drop, openPage } from "./support/host-page.mjs";
import { packText, part, rowOf, zipOf } from "./support/mods-page.mjs";

let browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser?.close());

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
const MARKUP = "<img src=x onerror=alert(1)>";
const tell = [{ event: "cast", data: { x: "point.x", y: "point.y", z: "point.z" } }];
const ability = (name, use) => ({ name, use, rules: [{ on: "use", do: tell }] });
const item = (name, more) => ({ name, description: `About ${name}`, offer: { upgrade: 1 }, ...more });
const MOD = {
  name: "Magic",
  stats: { mana: { base: 50, min: 0, max: "maxMana" }, maxMana: 50 },
  effects: {
    bolt: ability("Bolt", { cost: { mana: 30 }, cooldown: 2, range: 100 }),
    mend: ability("Mend", { target: "ally", range: 100 }),
    frost_nova: ability(undefined, { target: "point", range: 200 }),
    orb: ability("Orb", { auto: true, cooldown: 1, range: 1 }),
    fang: item("Fang", { stack: { max: 3 } }),
    cape: item("Cape"),
    trap: item(MARKUP),
    ledger: { attach: true },
  },
};
const FILES = { "pack.json": packText("m", MOD), "locales/de.json": '{"Fang": "Zahn", "About Fang": "Vom Zahn"}' };

/** A game with MOD, whose player holds `effects`. Each cast is noted in `casts`, with its target or its point. */
async function play(t, effects = [], { options = {}, ...device } = {}) {
  const page = await openPage(t, browser, device);
  await page.evaluate(
    async ([files, effects, options]) => {
      await start({ bundled: await readMods(files), onPause: note("paused"), ...options });
      add("player", 100, 100, { role: "player" });
      const casts = [];
      const give = (name, type = "apply") => host.world.signal({ type, entity: "player", effect: `m:${name}` });
      const offer = () => void host.world.offer({ entity: "player", pool: "upgrade" });
      const used = (_, { effect, target }) => casts.push([effect, target]);
      host.view.bind({ events: { used, packEvent: (_, { data }) => casts.at(-1).push(data) } });
      Object.assign(globalThis, { casts, give, offer });
      for (const name of effects) give(name);
      host.draw(0);
    },
    [FILES, effects, options],
  );
  return page;
}

const named = (page, name) => page.getByRole("button", { name, exact: true });
const labelsOf = (page, name) => part(page, name).evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
const stacksOf = (page, name) => page.evaluate((it) => host.entityOf(player).effects[`m:${it}`]?.stacks, name);
const timeAfterStep = (page) => page.evaluate(() => host.step(10) ?? host.world.timeMs);

test("the dialog pauses the game, keeps its keys, and gives them back however it is closed", async (t) => {
  const page = await play(t);
  const ways = [() => named(page, "Close").click(), () => page.keyboard.press("Escape"), () => page.mouse.click(3, 3)];
  for (const [round, close] of ways.entries()) {
    await (round === 1 ? named(page, "Mods").press("Enter") : named(page, "Mods").click());
    await rowOf(page, "Magic").waitFor();
    await page.keyboard.press("KeyA");
    assert.equal(await timeAfterStep(page), 10 * round);
    await close();
    await page.waitForFunction((count) => calls.length === count, 2 * round + 2);
    await page.keyboard.press("Space");
    assert.deepEqual(
      [await timeAfterStep(page), await page.evaluate(() => keys.splice(0))],
      [10 * round + 10, ["Space"]],
    );
  }
  assert.deepEqual(await page.evaluate(() => calls.slice(0, 2)), ["paused true", "paused false"]);
});

test("a zip that is dropped anywhere is installed, and a bad one gets its message", async (t) => {
  const page = await play(t);
  await drop(page, zipOf("new.zip", { "pack.json": packText("new", { name: "Newcomer" }) }));
  await rowOf(page, "Newcomer").waitFor();
  await drop(page, { name: "notes.zip", buffer: Buffer.from("notes") }, "dialog header");
  await part(page, "error").filter({ hasText: "notes.zip is not a zip" }).waitFor();
});

test("cards pause the game, and are taken by mouse, digit or arrows, or skipped", async (t) => {
  const page = await play(t);
  const placeOf = async (name) => (await part(await cardsOf(page), "name").allTextContents()).indexOf(name);
  await page.evaluate(() => offer() ?? offer() ?? offer() ?? offer());
  await (await cardsOf(page)).filter({ hasText: "Fang" }).click();
  assert.equal(await timeAfterStep(page), 0);
  await page.keyboard.press(`${(await placeOf("Fang")) + 1}`);
  const place = await placeOf("Fang");
  assert.equal(await part(part(page, "card").nth(place), "level").textContent(), "Level 3 of 3");
  // The key that strikes takes no card until one has the focus.
  await page.keyboard.press("Space");
  for (let step = 0; step <= place; step++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  assert.equal(await placeOf("Fang"), -1);
  await named(page, "Skip").click();
  assert.deepEqual([await stacksOf(page, "fang"), await stacksOf(page, "cape")], [3, undefined]);
  assert.deepEqual([await timeAfterStep(page), await part(page, "card").count()], [10, 0]);
});

test("a key that was meant for the hotbar takes no card, and the dead are offered none", async (t) => {
  const page = await play(t, ["mend"]);
  const seen = await page.evaluate(async () => {
    await offer();
    dispatchEvent(new KeyboardEvent("keydown", { code: "Digit1" }));
    const early = [host.paused, casts.length];
    host.world.kill("player");
    return [early, host.paused];
  });
  assert.deepEqual([seen, await part(page, "card").count()], [[[true, 0], false], 0]);
});

test("abilities keep their keys when others come and go, and through a save", async (t) => {
  const page = await play(t, ["mend", "frost_nova", "orb"]);
  const slotsAfter = (work) => page.evaluate(work).then(() => labelsOf(page, "slot"));
  const [first, second] = await labelsOf(page, "slot");
  assert.deepEqual([first, second, await labelsOf(page, "item")], ["Mend", "Frost nova", ["Orb"]]);
  assert.deepEqual(await slotsAfter(() => void give("mend", "remove")), [null, "Frost nova"]);
  for (const key of ["1", "2"]) await page.keyboard.press(key);
  assert.deepEqual(await page.evaluate(() => [keys, casts.map(([effect]) => effect)]), [["Digit1"], ["m:frost_nova"]]);
  const all = ["Mend", "Frost nova", "Bolt"];
  assert.deepEqual(await slotsAfter(() => void [give("mend"), give("bolt")]), all);
  const reload = () => {
    const save = host.save();
    host.restart();
    host.load(save, () => ({ x: 0, y: 0 }));
  };
  assert.deepEqual(await slotsAfter(reload), all);
});

test("the hotbar shows costs, cooldowns and resources, and says why it refuses", async (t) => {
  const page = await play(t, ["bolt"]);
  const textOf = (name) => part(page, name).first().textContent();
  const refusalAfter = async (work) => {
    await page.evaluate(work);
    await page.keyboard.press("1");
    await page.evaluate(() => host.draw(0));
    return textOf("refusal");
  };
  assert.equal(await refusalAfter(() => void add("rat", 201, 100)), "No target in range");
  assert.equal(await refusalAfter(() => void rat.x--), "");
  assert.deepEqual(await Promise.all(["cost", "wait", "resource"].map(textOf)), ["30", "2", "Mana20 / 50"]);
  assert.equal(await refusalAfter(() => host.step(1500)), "Bolt is not ready yet");
  assert.equal(await textOf("wait"), "0.5");
  assert.equal(await refusalAfter(() => host.step(500)), "Not enough mana");
  assert.equal(await part(page, "lacking").count(), 1);
});

test("an ability is aimed at the nearest foe in sight, the most hurt ally, or the cursor within range", async (t) => {
  const page = await play(t, ["bolt", "mend", "frost_nova"]);
  await page.evaluate(() => {
    add("barrel", 101, 100, { role: "neutral" });
    add("turncoat", 102, 100, { team: "player", health: 80 });
    add("mimic", 130, 100, { disguise: { prop: "chest", radius: 1 } });
    add("far", 190, 100);
    add("rat", 150, 100);
    add("friend", 100, 150, { role: "player", health: 10 });
  });
  for (const key of ["1", "2"]) await page.keyboard.press(key);
  await named(page, "Frost nova").click();
  for (const y of [220, 500]) await page.mouse.move(100, y).then(() => page.keyboard.press("3"));
  const casts = await page.evaluate(() => casts.map(([, target, { x, y }]) => target ?? [x, Math.round(y)]));
  assert.deepEqual(casts, ["rat", "friend", [150, 100], [100, 220], [100, 300]]);
});

test("in 3D, the cursor is found on the ground through the game's camera", async (t) => {
  const page = await openPage(t, browser);
  await page.evaluate(async (files) => {
    const project = ({ x, y, z }) => ({
      x: 400 + (500 * x) / (10 - z),
      y: (500 * (6 - y)) / (10 - z),
      scale: 500 / (10 - z),
    });
    const onEvent = (_, __, point) => calls.push(point);
    await start({ bundled: await readMods(files), game: { up: "y" }, project, onEvent, ui: { keys: ["KeyQ"] } });
    host.add({ x: 0, y: 1, z: 0 }, { role: "player", maxHealth: 1, effects: ["m:frost_nova"] });
  }, FILES);
  await page.mouse.move(700, 500);
  await page.keyboard.press("q");
  const [{ x, y, z }] = await page.evaluate(() => calls);
  for (const [at, actual] of [x, y, z].entries()) near(actual, [3, 1, 5][at], 0.05);
});

test("the tray tells of items on hover and focus, in the player's language, and a mod's text stays text", async (t) => {
  const page = await play(t, ["fang", "fang", "trap"], { locale: "de-DE" });
  assert.deepEqual(await labelsOf(page, "item"), ["Zahn", MARKUP]);
  await named(page, "Zahn").hover();
  assert.equal(await part(page, "tip").textContent(), "ZahnVom ZahnMagic");
  assert.equal(await part(named(page, "Zahn"), "stacks").textContent(), "×2");
  await named(page, MARKUP).focus();
  assert.equal(await part(part(page, "tip"), "name").textContent(), MARKUP);
  await page.evaluate(() => offer());
  await page.getByRole("dialog", { name: "Wähle eine Verbesserung" }).waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

test("at 390 px all of it fits and works by touch, with a second finger too", async (t) => {
  const page = await play(t, ["mend", "bolt", "frost_nova", "fang"], PHONE);
  async function requireFit(name) {
    await page.evaluate(() => Promise.all(host.hud.element.shadowRoot.getAnimations().map((it) => it.finished)));
    for (const one of await part(page, name).all()) {
      const { x, y, width, height } = await one.boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 700 && height >= 40, name);
    }
  }
  await named(page, "Fang").tap();
  assert.match(await part(page, "tip").innerText(), /About Fang/);
  for (const name of ["tip", "slot", "item", "open"]) await requireFit(name);

  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const { x, y } = await named(page, "Mend").boundingBox();
  const steering = { id: 1, x: 60, y: 400 };
  await touch("touchStart", steering);
  await touch("touchStart", steering, { id: 2, x: x + 20, y: y + 20 });
  await touch("touchEnd");
  await named(page, "Mend").tap();
  assert.deepEqual([await page.evaluate(() => casts.length), await part(page, "tip").isVisible()], [2, false]);

  await page.evaluate(() => offer());
  await requireFit("card");
  await (await cardsOf(page)).filter({ hasText: "Cape" }).tap();
  assert.equal(await stacksOf(page, "cape"), 1);
  await named(page, "Mods").tap();
  await rowOf(page, "Magic").waitFor();
  await requireFit("dialog");
  await named(page, "Close").tap();
  assert.equal(await page.evaluate(() => host.paused), false);
});

test("it stays over a game that is in the middle of a page that scrolls", async (t) => {
  const page = await play(t);
  await page.evaluate(() => {
    canvas.style.cssText = "display: block; width: 500px; height: 300px; margin: 900px 0 900px 70px";
    scrollTo(0, 850);
  });
  await page.waitForFunction(() => {
    const [game, own] = [canvas, host.hud.element].map((it) => JSON.stringify(it.getBoundingClientRect()));
    return game === own;
  });
});

test("each part can be switched off, and an offer that nothing shows does not stop the game", async (t) => {
  const ui = { button: false, offers: false, tray: false };
  const page = await play(t, ["mend", "fang"], { options: { ui } });
  await page.evaluate(() => offer());
  assert.deepEqual([await labelsOf(page, "tile"), await page.getByRole("button").count()], [["Mend"], 1]);
  assert.equal(await timeAfterStep(page), 10);
  await page.evaluate(() => host.openManager());
  await rowOf(page, "Magic").waitFor();
});

test("a thin client opens a bundle that has rows, without the game's tables", async (t) => {
  const page = await openPage(t, browser);
  const content = JSON.stringify({ add: { foes: { ogre: { like: "rat", hp: 9 } } } });
  const opened = await page.evaluate(async (content) => {
    const bundled = await readMods({ "pack.json": '{"format": 2, "id": "ogres"}', "content.json": content });
    const { view, mods } = await start({ bundled, tables: { foes: { rows: [{ id: "rat", hp: 5 }] } }, ui: false });
    const hud = createHud(view, { over: canvas, viewer: "player", mods: mods.current.bundle(), send() {} });
    return hud.mods.content.length;
  }, content);
  assert.equal(opened, 1);
});

test("a thin client needs only a view, a bundle and send", async (t) => {
  const page = await openPage(t, browser);
  await page.evaluate(async (files) => {
    const { createView } = await import("/dist/esm/view.js");
    const { world, mods } = await start({ bundled: await readMods(files), ui: false });
    add("player", 0, 0, { role: "player", effects: ["m:bolt"] });
    add("rat", 9, 0);
    const view = createView({ viewer: "player" });
    view.apply(world.sync());
    world.subscribe(view.apply);
    const send = (command) => {
      calls.push(command);
      world.run(command);
    };
    const locate = (id) => host.bodyOf(id);
    globalThis.hud = createHud(view, { over: canvas, viewer: "player", mods: mods.current.bundle(), send, locate });
  }, FILES);
  for (const key of ["1", "1"]) await page.keyboard.press(key);
  assert.equal(await part(page, "refusal").last().textContent(), "Bolt is not ready yet");
  await page.evaluate(() => hud.draw(1200));
  assert.equal(await part(page, "wait").textContent(), "0.8");
  await page.evaluate(() => void host.world.offer({ entity: "player", pool: "upgrade" }));
  await (await cardsOf(page)).filter({ hasText: "Cape" }).click();
  assert.deepEqual(await page.evaluate(() => calls.slice(1)), [
    { op: "use", entity: "player", effect: "m:bolt", target: "rat" },
    { op: "choose", entity: "player", effect: "m:cape" },
  ]);
  assert.equal(await named(page, "Mods").count(), 0);
});
