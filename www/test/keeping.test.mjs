// What the user has made lasts through scenes, Back, reloads, rewinds, other tabs and refused storage.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { run } from "./play.mjs";
import { growing, packOf, useWorkshop } from "./workshop.mjs";

const open = useWorkshop();
const CHANCE = "blackFlash.chancePercent";
const linkTo = (json) => `#fight=${deflateSync(json).toString("base64url")}`;
const visit = (page, hash) => page.evaluate((to) => Object.assign(location, { hash: to }) && null, hash);

test("Back and Forward go through the scenes, with the user's mod in each", async () => {
  const shop = await open();
  await shop.make(packOf("big", growing(2)));
  await shop.scene("Boss");
  await shop.scene("Disguise");
  for (const [move, scene] of [
    ["goBack", "boss"],
    ["goBack", "arena"],
    ["goForward", "boss"],
    ["reload", "boss"],
  ]) {
    await shop.page[move]();
    await shop.inScene(scene);
    await shop.grownTo(2);
  }
  // The Boss has no Black Flash of its own.
  assert.equal((await shop.config()).blackFlash, undefined);
});

test("each scene opens from its address as it came", async () => {
  const shop = await open();
  for (const id of await shop.page.evaluate(() => playground.session.scenes.map(({ id }) => id))) {
    await shop.page.evaluate((id) => {
      history.pushState(null, "", `?scene=${id}`);
      dispatchEvent(new PopStateEvent("popstate"));
    }, id);
    await shop.inScene(id);
    const { budget, ...opened } = await shop.config();
    await shop.page.evaluate((id) => playground.session.load(id), id);
    assert.deepEqual([budget, opened], [true, await shop.config()]);
  }
});

test("the open scene's tab does nothing, and a setting lasts until it is reset", async () => {
  const shop = await open();
  await run(shop.page, 5);
  await shop.set(CHANCE, "7");
  const state = () => shop.page.evaluate(() => [playground.session.world.hash(), history.length]);
  const before = await state();
  await shop.scene("Arena");
  assert.deepEqual(await state(), before);
  await shop.scene("Black Flash");
  await shop.reload();
  assert.equal((await shop.config()).blackFlash.chancePercent, 7);
  await shop.press("Reset Black Flash");
  await shop.said("as each scene has it");
  assert.equal((await shop.config()).blackFlash.chancePercent, 65);
  await shop.press("Undo");
  await shop.said("Undone");
  assert.equal(await shop.field(CHANCE).inputValue(), "7");
});

test("Original chances outlasts an edit of another setting", async () => {
  const shop = await open();
  await shop.page.getByRole("button", { name: "Original chances" }).click();
  await shop.set("blackFlash.streakMultiplier", "3");
  const { chancePercent, streakMultiplier } = (await shop.config()).blackFlash;
  assert.deepEqual([chancePercent, streakMultiplier], [0.05, 3]);
});

test("a loaded .cfg is in force, and comes back, in another scene and after a reload", async () => {
  const shop = await open();
  const text = "[General]\r\n# Café\r\nChancePercent = 12,5\r\nEvolvedScale = 3\r\n";
  await shop.load("mine.cfg", Buffer.from(`\ufeff${text}`, "utf16le"));
  await shop.said("Loaded mine.cfg as Digivolution");
  await shop.scene("Digivolution");
  assert.equal((await shop.config()).digivolution.chancePercent, 12.5);
  assert.equal(await shop.savedText("Download the Digivolution file"), text);
  await shop.set("digivolution.chancePercent", "40");
  await shop.scene("Boss");
  await shop.reload();
  const { name, bytes } = await shop.saved(() => shop.press("Download the Digivolution file"));
  assert.deepEqual([name, String(bytes)], ["mine.cfg", text.replace("12,5", "40")]);
});

test("a loaded file's forms go over the scene's, and come back without them", async () => {
  const shop = await open({ path: "?scene=shape-changer&paused" });
  const { forms } = (await shop.config()).shapeChanger;
  const [first] = Object.keys(forms);
  const text = JSON.stringify({ forms: { [first]: { maxHealth: 777 } } });
  await shop.load("forms.json", text);
  await shop.said("Loaded forms.json");
  const now = (await shop.config()).shapeChanger.forms;
  assert.deepEqual([Object.keys(now), now[first].maxHealth], [Object.keys(forms), 777]);
  assert.equal(await shop.savedText("Download the Shape Changer file"), text);
});

test("a draft that does not parse outlasts a reload, a scene, its mod's removal and Revert", async () => {
  const shop = await open();
  await shop.make(packOf("big", growing(2)));
  await shop.write('{"id": "big", oops');
  await shop.reload();
  await shop.said("Not applied");
  await shop.scene("Boss");
  await shop.grownTo(2);
  for (const discard of ["Remove mod", "Revert"]) {
    await shop.press(discard);
    await shop.page.locator(".cm-content", { hasText: "oops" }).waitFor({ state: "detached" });
    await shop.press("Undo");
    await shop.shows("oops");
    await shop.grownTo(2);
  }
  await shop.write(packOf("big", growing(3)));
  await shop.reload();
  await shop.grownTo(3);
});

test("a rewind to before an edit keeps the text, and offers to apply it", async () => {
  const shop = await open();
  await run(shop.page, 5);
  await shop.make(packOf("big", growing(2), { description: "Mine" }));
  await shop.page.evaluate(() => playground.session.seek(2));
  await shop.grownTo(1);
  await shop.said("this fight is not running them");
  await shop.shows("Mine");
  await shop.press("Apply them");
  await shop.grownTo(2);
});

test("the config's text marks each error, and keeps its comments through other changes", async () => {
  const shop = await open();
  await shop.tab("Mods");
  await shop.write('{"blackFlash": {"chancePercent": 7}} // first');
  await shop.page.waitForFunction(() => playground.session.world.config.blackFlash.chancePercent === 7);
  await shop.reload();
  await shop.shows("// first");
  await shop.write('{"blackFlash": {"chancePercent": 7, "soundVolume": 90,\n"damageMultiplier": -1}} // mine');
  await shop.said("Not applied");
  assert.deepEqual(await shop.page.locator(".cm-lintRange-error").allTextContents(), ["90", "-1"]);
  await shop.tab("Settings");
  await shop.set(CHANCE, "8");
  await shop.tab("Mods");
  await shop.shows(/"chancePercent": 8, "soundVolume": 90.*mine/);
  await shop.press("Revert");
  await shop.shows(/"chancePercent": 8}.*first/);
});

test("two tabs share mods, drafts and settings, and neither undoes the other's", async () => {
  const one = await open();
  const two = await open({ context: one.page.context() });
  await one.make(packOf("big", growing(2)));
  await two.grownTo(2);
  await two.set(CHANCE, "7");
  await one.page.waitForFunction(() => playground.session.world.config.blackFlash.chancePercent === 7);
  await two.tab("Mods");
  await one.write("{ half typed");
  await two.shows("half typed");
  await two.write(packOf("huge", growing(3)));
  await one.grownTo(3);
  await one.shows("huge");
  await one.reload();
  await one.grownTo(3);
  assert.equal((await one.config()).blackFlash.chancePercent, 7);
});

test("without storage the workshop works, says so, and asks before the page closes", async () => {
  const shop = await open({
    prepare: () => {
      for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("Denied", "SecurityError");
          },
        });
      }
    },
  });
  await shop.said("not keeping your work");
  await shop.make(packOf("big", growing(2)));
  await shop.scene("Boss");
  await shop.grownTo(2);
  const [dialog] = await Promise.all([shop.page.waitForEvent("dialog"), shop.page.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.accept();
});

test("with a full disk, an edit stays in the editor and the page says why", async () => {
  const shop = await open();
  await shop.make(packOf("big", growing(2)));
  await shop.page.evaluate(() => {
    const refuse = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
    IDBObjectStore.prototype.put = refuse;
    Storage.prototype.setItem = refuse;
  });
  await shop.write(packOf("big", growing(3), { description: "Later" }));
  await shop.said("There is no room");
  await shop.said("not keeping your work");
  await shop.shows("Later");
  await shop.grownTo(2);
});

test("notes that are damaged, or of another version, do no harm", async () => {
  const shop = await open({
    prepare: () => {
      localStorage.setItem('hitwire-playground:1:["setting","blackFlash","chancePercent"]', "7");
      localStorage.setItem('hitwire-playground:1:["setting","blackFlash","soundVolume"]', "90");
      localStorage.setItem('hitwire-playground:1:["draft","bounty","pack.json"]', "{");
      localStorage.setItem("hitwire-playground:1:[", "1");
      localStorage.setItem('hitwire-playground:2:["switch","bounty"]', "false");
    },
  });
  const { blackFlash, packs } = await shop.config();
  assert.deepEqual([blackFlash.chancePercent, blackFlash.soundVolume, packs[0].id], [7, 0.75, "bounty"]);
});

test("a link opens as it was sent, and leaves the reader's own work alone", async () => {
  const sender = await open();
  await sender.set(CHANCE, "3");
  await sender.make(packOf("big", growing(2)));
  await sender.press("Share link");
  await sender.said("holds the scene");
  const { hash } = new URL(await sender.page.getByRole("textbox", { name: "Share link" }).inputValue());
  const reader = await open({ path: "?scene=boss&paused" });
  await reader.make(packOf("big", growing(3)));
  for (const arrive of [() => visit(reader.page, hash), reader.reload]) {
    await arrive();
    await reader.said("Opened a shared fight");
    assert.deepEqual(await reader.config(), await sender.config());
  }
  await reader.page.goBack();
  await reader.inScene("boss");
  await reader.grownTo(3);
});

test("a bad link gives a message and the default scene", async () => {
  const shop = await open();
  for (const [hash, message] of [
    ["#fight=abc", "damaged"],
    [linkTo(" ".repeat(5_000_000)), "over 1 MB"],
    [linkTo('{"scene": "<b>x</b>", "seed": 1, "config": {}}'), "<b>x</b>"],
    [linkTo('{"scene": "boss", "seed": 1, "config": {"blackFlash": {"soundVolume": 9}}}'), "soundVolume"],
    [linkTo('{"scene": "boss", "seed": 1, "config": {"packs": [7]}}'), "packs[0]"],
    [linkTo('{"scene": "boss", "seed": 1, "config": {}, "contents": {"a": 7}}'), "damaged"],
    [
      linkTo(
        JSON.stringify({ scene: "boss", seed: 1, config: { packs: [packOf("a")] }, contents: { a: '{"ad": 1}' } }),
      ),
      "not a known key",
    ],
  ]) {
    await shop.scene("Boss");
    await visit(shop.page, hash);
    await shop.said(message);
    await shop.inScene("arena");
  }
});
