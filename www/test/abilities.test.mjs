import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { runScenario } from "hitwire/harness";
import { bodyOf, heard, run, start } from "./play.mjs";
import { openPlayground } from "./support.mjs";
import { driverOf } from "./workshop.mjs";

const { page, errors, close } = await openPlayground();
const { newMod, offersAfter } = driverOf(page);
after(close);
afterEach(() => assert.deepEqual(errors.splice(0), []));

const ability = (name, ...actions) => ({
  name,
  attach: "self.has('player')",
  use: { cooldown: 1 },
  rules: [{ on: "use", do: actions }],
});
const PACK = {
  format: 2,
  id: "mine",
  effects: {
    call: ability("Call", { summon: { kind: "wolf", maxHealth: 40 } }),
    leap: ability(
      "Leap",
      { push: { x: 0, y: 3 }, seconds: 0.25 },
      { emit: { type: "bolt", effect: "spark", at: "point" } },
    ),
  },
};
const hash = () => page.evaluate(() => playground.session.world.hash());

test("an ability gets a button, which dims for its cooldown, and its push moves the body", async () => {
  await start(page, "arena", { packs: [PACK] });
  const leap = page.locator("hitwire-hud").getByRole("button", { name: "Leap" });
  const { y } = await bodyOf(page, "hero");
  await leap.click();
  await run(page, 15);
  assert.equal((await bodyOf(page, "hero")).y.toFixed(6), (y + 3).toFixed(6));
  await leap.and(page.locator("[part~=waiting]")).waitFor();
  await run(page, 46);
  await leap.and(page.locator(":not([part~=waiting])")).waitFor();
  await start(page, "arena");
  assert.equal(await leap.count(), 0);
});

test("a summons fights for the player, and the fight still scrubs and replays", async () => {
  await start(page, "arena", { packs: [PACK] });
  await page.keyboard.press("1");
  await run(page, 55);
  await page.keyboard.press("2");
  await run(page, 100);
  const [{ entity: wolf }] = await heard(page, "spawned");
  const bitten = (await heard(page, "damaged")).filter(({ source }) => source === wolf).map(({ entity }) => entity);
  assert.ok(bitten.length > 0 && !bitten.includes("hero"), bitten.join());
  const played = await hash();
  await page.evaluate(() => [30, 110].map((frame) => playground.session.seek(frame)));
  await run(page, 45);
  assert.equal(await hash(), played);
  assert.equal(runScenario(await page.evaluate(() => playground.session.exportScenario())).failure, null);
});

test("the editor offers the keys and values that fit each place", async () => {
  await newMod();
  for (const [typed, one, another] of [
    ['"', "seconds", "turns"],
    ['"stats": {"', "speed", "mana"],
    ['"rules": [{"on": "', "dealt", "turnEnd"],
    ['"rules": [{"do": [{"', "heal", "summon"],
    ['"attach": "self.', "self.alive", "self.held"],
  ]) {
    const head = `{"format": 2, "stats": {"mana": 1}, "effects": {"a": {${typed}`;
    assert.ok((await offersAfter(head, another)).includes(one), one);
  }
});
