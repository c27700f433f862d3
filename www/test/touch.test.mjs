// The page's buttons under a finger, at 390 px.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { watchTaps } from "../../js/test/support/taps.mjs";
import { read, start } from "./play.mjs";
import { openPlayground } from "./support.mjs";
import { driverOf, growing, packOf } from "./workshop.mjs";

const { page, errors, close } = await openPlayground({ width: 390 });
after(close);
afterEach(() => assert.deepEqual(errors.splice(0), []));

test("a tap on the centre of each button of the page, its panels and the players' interface presses it once", async () => {
  const shop = driverOf(page);
  const inPage = (work, ...given) => page.evaluate(work, ...given).then(() => {});
  await inPage(() => {
    const { session } = playground;
    const command = session.command.bind(session);
    Object.assign(session, { speed: 0, command: (given) => sent.push(given.op) && command(given) });
    window.sent = [];
    // A simulation never ends, so that it can be cancelled.
    Worker.prototype.postMessage = () => {};
  });
  const { tapAll, missed } = await watchTaps(page, {
    settle: () => inPage(() => playground.workshop.idle()),
    // These act on the way down, and not by a click.
    async check(part, name) {
      const sent = await page.evaluate(() => window.sent.splice(0));
      if (/slot|card|skip/.test(part)) assert.deepEqual(sent, [part.includes("slot") ? "use" : "choose"], name);
      if (part.includes("item")) assert.ok(await page.getByRole("tooltip").getByText(name).first().isVisible(), name);
    },
  });
  const visit = (id) => inPage((id) => playground.session.keeper.visit(id), id);
  const show = async (tab) => {
    const button = page.getByRole("tab", { name: tab });
    if ((await button.getAttribute("aria-selected")) !== "true") await button.click();
  };

  for (const id of await page.evaluate(() => playground.session.scenes.map(({ id }) => id).reverse()))
    await tapAll("#play", () => visit(id));
  await tapAll("#masthead, [role=tablist]");
  await visit("relics");
  await tapAll("#play", () =>
    inPage(() => {
      const { session } = playground;
      const { seed, world } = session;
      // The same seed deals the same cards.
      session.load("relics", { seed, config: world.config });
      session.world.offer({ entity: "hero", pool: "upgrade" });
    }),
  );
  await tapAll("#play", () => start(page, "relics"));

  await visit("shape-changer");
  await tapAll(".panels", async () => {
    await show("Settings");
    await inPage(async () => {
      const { workshop } = playground;
      for (const id of [":blackFlash", ":digivolution"]) await workshop.change(() => workshop.noteSwitch(id, true));
      await workshop.set(["shapeChanger", "controlledActions"], 4);
    });
  });
  await tapAll(".panels", () => show("Inspect"));
  await tapAll(".panels", () => show("Balance"));
  await visit("relics");
  await show("Mods");
  await tapAll(".starts, [aria-label='Kind of mod']", async () => {
    // The first press may only close the list of examples.
    while ((await shop.button("New mod").getAttribute("aria-expanded")) !== "true") await shop.press("New mod");
  });
  await tapAll("#play", () => page.locator("#stage").scrollIntoViewIfNeeded());
  await tapAll("[aria-label=Mods]");
  await tapAll(".desk");
  await shop.press("spells");
  await shop.write(packOf("spells"));
  await shop.button("Restore the scene's").waitFor();
  await tapAll(".desk");
  await shop.press("Download zip");
  await shop.said("Saved");
  await tapAll(".news");

  await page.locator(".chips [data-state=own]").first().click();
  await shop.press("pack.json");
  await shop.write(packOf("big", growing(2)));
  await shop.running("big");
  await shop.write(packOf("big", { ...growing(2), seconds: 5 }));
  await shop.said("misses those");
  await tapAll(".news");
  await start(page, "relics");
  await tapAll(".news");
  await shop.write("{");
  await shop.said("Not applied");
  await tapAll(".verdict");
  await inPage(() => {
    playground.workshop.notebook.set(["draft", "big", "pack.json"], '{"format": 2, "id": "big"}');
    playground.workshop.notify();
  });
  await shop.said("not applied yet");
  await tapAll(".verdict");
  await shop.choose(() => shop.press("Open…"), "game.json", '{"format": 1, "tables": {}}');
  await shop.said("checks mods for");
  await tapAll(".panels");
  assert.deepEqual(await missed(), []);
});

test("a scroll that starts on an action's button scrolls, and does not fire it", async () => {
  await start(page, "arena");
  await page.evaluate(() => scrollTo(0, 0));
  const { x, y } = await page.getByRole("button", { name: "Call a wave" }).boundingBox();
  const touch = await page.context().newCDPSession(page);
  for (let step = 0; step < 8; step++) {
    const touchPoints = [{ x: x + 20, y: y + 20 - 20 * step }];
    await touch.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForFunction(() => scrollY > 0);
  assert.match(await read(page, "status"), /^Wave 1 /);
});

test("a sign lies clear of the hotbar", async () => {
  await start(page, "relics");
  await page.evaluate(() => {
    scrollTo(0, 0);
    playground.session.step();
    playground.session.seek(0);
  });
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  const [sign, bar] = await Promise.all(["#signs", "[part~=hotbar]"].map((one) => page.locator(one).boundingBox()));
  assert.ok(sign.height > 0 && sign.y + sign.height <= bar.y);
});

test("the controls stay where they are when the hero falls", async () => {
  await start(page, "relics");
  const restart = page.getByRole("button", { name: "Restart", exact: true });
  const top = () => restart.evaluate((button) => button.getBoundingClientRect().top + scrollY);
  const before = await top();
  await page.evaluate(() => void playground.session.command({ op: "damage", target: "hero", amount: 9999 }));
  await page.locator(".stage-fallen").waitFor();
  assert.equal(await top(), before);
});
