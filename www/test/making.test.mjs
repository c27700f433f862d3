// The four kinds of new mod, and what the workshop keeps and tells around them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { createWorldSync } from "hitwire";
import { readMods, readText } from "hitwire/mods";
import { hold, read, run } from "./play.mjs";
import { growing, packOf, useWorkshop } from "./workshop.mjs";

const open = useWorkshop();
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

async function make(shop, kind, words) {
  await shop.tab("Mods");
  await shop.press("New mod");
  await shop.press(kind);
  await shop.shows(words);
  await shop.page.evaluate(() => void Object.assign(playground.session, { paused: true }));
}

const drop = (page, name, bytes) =>
  page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [name, [...Buffer.from(bytes)]],
  );
const zipOf = async (shop) =>
  (await readMods(new Uint8Array((await shop.saved(() => shop.press("Download zip"))).bytes)))[0];
const hitsBy = async (page, effect) =>
  (await read(page, "hits")).filter(({ event }) => event?.effect?.endsWith(effect));

test("a new weapon fires at once, wears a dropped picture, and its zip has the value that was tested", async () => {
  const shop = await open();
  await make(shop, "Weapon", "Spark Wand");
  await run(shop.page, 90);
  assert.ok((await hitsBy(shop.page, ":spark")).length > 0);
  await drop(shop.page, "star.png", PNG);
  await shop.said("It is the sprite of spark");
  const { id } = await zipOf(shop);
  await shop.tab("Settings");
  await shop.set(`packParams.${id}.count`, "7");
  await shop.tab("Mods");
  const { schema, files } = await zipOf(shop);
  assert.equal(schema.properties.count.default, 7);
  assert.match(readText(files["pack.json"]).text, /"sprite": ".\/sprites\/star.png"/);
});

test("a new enemy and a rebalance play in Relics within seconds, and last through a reload", async () => {
  const shop = await open();
  const brutes = () =>
    shop.page.evaluate(() =>
      [...playground.session.view.entities.values()]
        .filter(({ name }) => name.startsWith("Brute"))
        .map(({ maxHealth }) => maxHealth),
    );
  await make(shop, "Enemy", "Brute");
  await run(shop.page, 125);
  assert.equal((await brutes()).at(-1), 90);
  await make(shop, "Rebalance", "everyMs");
  await run(shop.page, 125);
  assert.equal((await brutes()).at(-1), 45);
  await shop.reload();
  await run(shop.page, 1);
  assert.equal((await brutes())[0], 45);
});

test("content.json is completed and checked, for this game or for an opened game.json", async () => {
  const shop = await open();
  await make(shop, "Enemy", "Brute");
  assert.ok((await shop.offersAfter('{"add": {"foes": {"a": {"like": "', "slime")).includes("king"));
  assert.ok((await shop.offersAfter('{"patch": [{"table": "waves", "mul": {"', "everyMs")).includes("from"));
  await shop.write('{"add": {"foes": {"a": {"like": "slime", "health": 1e9}}}}');
  await shop.said("must be a number from");
  const tables = { cards: { rows: [{ id: "ace", cost: 2 }], key: "id", text: [], ranges: {}, limits: {} } };
  await drop(shop.page, "game.json", JSON.stringify({ format: 1, game: { id: "poker", tags: ["wild"] }, tables }));
  await shop.said("checks mods for poker");
  await shop.offersAfter('{"add": {"', "cards");
  await shop.write('{"add": {"cards": {"a": {"like": "ace", "cost": 3}}}}');
  await shop.said("Kept, but not loaded");
  await shop.press("pack.json");
  await shop.offersAfter(`{"effects": {"a": {"attach": "self.has('`, "wild");
  await shop.offersAfter('{"effects": {"a": {"shot": {"', "orbit");
});

test("a cut-off pack with the id of a working mod is a draft, and a link says what it lacks", async () => {
  const shop = await open();
  const text = packOf("big", growing(2));
  await shop.make(text);
  await drop(shop.page, "pack.json", text.slice(0, -20));
  await shop.said("the last good version stays");
  await shop.reload();
  await shop.grownTo(2);
  await shop.button("big (draft)").waitFor();
  await shop.press(/^Give to/);
  await shop.press("Share link");
  await shop.said(/nothing that you gave.*without your drafts/);
});

test("a link whose mod has the id of yours shows what runs, and a cut link says so", async () => {
  const [sender, shop] = [await open(), await open()];
  await sender.make(packOf("big", growing(3)));
  await sender.press("Share link");
  await sender.said("holds the scene");
  const link = await sender.page.getByLabel("Share link").inputValue();
  await shop.make(packOf("big", growing(2)));
  await shop.page.goto(link);
  await shop.said("in place of your mod");
  await shop.press("big (not running)");
  assert.match(await shop.page.locator(".desk details").textContent(), /"mul": 3/);
  await shop.page.goto(link.replace(/ght=.*/, ""));
  await shop.said("cut short");
});

test("a link carries content.json, whose patch of a param counts once, and a reader's own version waits", async () => {
  const [sender, reader] = [await open(), await open()];
  const fight = ({ page }) => page.evaluate(() => [playground.session.rows, playground.session.world.config]);
  const linkOf = async (shop) => {
    await shop.press("Share link");
    await shop.said("holds the scene");
    return shop.page.getByLabel("Share link").inputValue();
  };
  await make(sender, "Enemy", "Brute");
  const brute = '"add": {"foes": {"brute": {"like": "slime", "name": "Brute", "health": 77}}}';
  await sender.write(`{${brute}, "patch": [{"table": "params", "row": "arsenal", "mul": {"damage": 2}}]}`);
  await sender.page.waitForFunction(() => playground.session.world.config.packParams.arsenal?.damage === 2);
  await drop(sender.page, "brute.png", PNG);
  await sender.said("It is the sprite of brute");
  const [link, { id }, [rows, config]] = [await linkOf(sender), await zipOf(sender), await fight(sender)];
  await reader.page.goto(link);
  await reader.said("Opened a shared fight");
  const [sharedRows, sharedConfig] = await fight(reader);
  assert.deepEqual(sharedConfig, config);
  assert.deepEqual({ ...sharedRows.foes.at(-1), sprite: `mod:${id}/sprites/brute.png` }, rows.foes.at(-1));
  assert.equal(await reader.notice("not running").count(), 0);

  await sender.write(`{${brute.replace("77", "88")}}`);
  await sender.page.waitForFunction(() => playground.session.rows.foes.at(-1).health === 88);
  await sender.page.goto(link);
  await sender.said("in place of your mod");
  await sender.button(`${id} (not running)`).waitFor();
  assert.match(await sender.page.locator(".desk details").textContent(), /"health": 77/);
  const passedOn = inflateSync(Buffer.from((await linkOf(sender)).split("#fight=")[1], "base64url"));
  assert.match(JSON.parse(passedOn).contents[id], /"health": 77/);
});

test("a setting that equals the scene's own, and Original chances, hold in other scenes", async () => {
  const shop = await open({ path: "?scene=black-flash&paused" });
  const flashes = (key, value) =>
    shop.page.waitForFunction(
      ([key, value]) => playground.session.world.config.blackFlash[key] === value,
      [key, value],
    );
  await shop.set("blackFlash.damageMultiplier", "100");
  await shop.button("Reset Black Flash").waitFor();
  await shop.scene("Arena");
  await flashes("damageMultiplier", 100);
  await shop.set("packParams.classics.blastRadius", "4");
  await shop.scene("Relics");
  assert.equal((await shop.config()).packParams.classics?.blastRadius ?? 4, 4);
  await shop.scene("Black Flash");
  await shop.page.getByRole("button", { name: "Original chances" }).click();
  await flashes("chancePercent", 0.05);
  await shop.scene("Arena");
  await shop.page.getByRole("button", { name: "Original chances", pressed: true }).waitFor();
  assert.equal((await shop.config()).digivolution.chancePercent, 10);
});

test("a new sound takes the place of one whose file was removed", async () => {
  const shop = await open();
  await shop.make(
    packOf("loud", { rules: [{ on: "start", do: [{ emit: { type: "sound", sound: "./sounds/old.wav" } }] }] }),
  );
  const wav = Buffer.from("UklGRiYAAABXQVZFZm10IBAAAAABAAEARKwAAIhYAQACABAAZGF0YQIAAAAAAA==", "base64");
  await shop.choose(() => shop.press("+ Sound"), "new.wav", wav);
  await shop.shows("./sounds/new.wav");
});

test("a dropped folder is read as a mod", async () => {
  const shop = await open();
  const path = new URL("../../examples/mods/stun", import.meta.url).pathname;
  const input = await shop.page.context().newCDPSession(shop.page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await input.send("Input.dispatchDragEvent", { type, x: 1200, y: 300, data });
  await shop.running("stun");
});

test("Balance's copy has what the hero was given, and Inspect has a step for power", async () => {
  const shop = await open({ path: "?scene=black-flash&paused" });
  const gift = { rules: [{ on: "attack", do: [{ modify: { mul: 3 } }] }] };
  const might = { attach: "self.has('player')", stats: { power: { mul: 2 } } };
  await shop.make(JSON.stringify({ format: 2, id: "gifts", effects: { gift, might } }));
  await shop.page.evaluate(() => {
    Worker.prototype.postMessage = (job) => Object.assign(window, { job });
  });
  await shop.page.getByLabel("Effect", { exact: true }).selectOption("gifts:gift");
  await shop.press(/^Give to/);
  await shop.tab("Balance");
  await shop.press("Simulate");
  const steps = await shop.page.evaluate(() => job.scenario.steps);
  assert.deepEqual(
    steps.filter(({ entity }) => entity === "hero").map(({ effect }) => effect),
    ["gifts:gift"],
  );
  await shop.page.locator("#stage").focus();
  await hold(shop.page, ["Space"], 5);
  await shop.tab("Inspect");
  await shop.page.locator("summary", { hasText: "Hero →" }).first().click();
  await shop.page.getByText("The usual 20 × 2").waitFor();
});

for (const scene of ["relics", "boss"]) {
  test(`the first sweep in ${scene} changes the duel`, async () => {
    const { page, tab, press } = await open({ path: `?scene=${scene}&paused` });
    await page.evaluate(() => {
      Worker.prototype.postMessage = (job) => Object.assign(window, { job });
    });
    await tab("Balance");
    await press("Simulate");
    const { scenario, sweep } = await page.evaluate(() => job);
    const [[path, values]] = Object.entries(sweep);
    const [, pack, param] = path.split(".");
    const deathWith = (value) => {
      const world = createWorldSync({ ...scenario.config, packParams: { [pack]: { [param]: value } } });
      for (const step of scenario.steps.slice(0, -1)) world.run(step);
      while (world.get("foe").alive && world.timeMs < 60_000)
        for (const step of scenario.steps.at(-1).steps) world.run(step);
      return world.timeMs;
    };
    assert.ok(deathWith(values[0]) > deathWith(values.at(-1)));
  });
}
