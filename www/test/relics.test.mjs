// The scene of relics, and the stats and abilities that it shows.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { runScenario } from "hitwire/harness";
import { bodyOf, heard, hold, place, read, run, start, stateOf } from "./play.mjs";
import { openPlayground } from "./support.mjs";

const { page, errors, close } = await openPlayground({ scene: "relics" });
after(close);
afterEach(() => assert.deepEqual(errors.splice(0), []));

const tray = () =>
  page
    .getByRole("list", { name: "Relics held" })
    .getByRole("listitem")
    .evaluateAll((items) => items.map(({ ariaLabel }) => ariaLabel));
const blowsBy = async (id) => (await heard(page, "damaged")).filter(({ source }) => source === id);
const packOf = (effects) => ({ format: 2, id: "mine", effects });

test("relics are picked up, stack, show in the tray, and go back to the ground on the timeline", async () => {
  await start(page, "relics");
  await hold(page, ["s"], 23);
  await run(page, 10);
  await hold(page, ["a"], 20);
  await hold(page, ["d"], 42);
  assert.deepEqual(await tray(), ["Storm Bell × 1", "Quick Glove × 2"]);
  assert.match(await page.locator(".stage-found").textContent(), /Quick Glove × 2.*You attack 15% faster/);
  assert.equal((await stateOf(page, "hero")).stats.attackSpeed, 1.3);
  assert.deepEqual((await read(page, "loot")).drops, []);
  await page.evaluate(() => playground.session.seek(5));
  assert.deepEqual([await tray(), (await read(page, "loot")).drops.length], [[], 3]);
});

test("a modder's effect with the tag drops too, from a champion who holds it", async () => {
  const ring = { name: "<b>Ring</b>", tags: ["relic"], stack: { max: 9 } };
  const might = { attach: "self.has('player')", stats: { power: { mul: 20 } } };
  await start(page, "relics", { packs: [packOf({ ring, might })] });
  const champion = await page.evaluate(() =>
    [...playground.session.view.entities.values()].find(({ name }) => name.includes("champion")),
  );
  assert.deepEqual(Object.keys(champion.effects), ["mine:ring"]);
  await hold(page, ["Space"], 360);
  const { drops } = await read(page, "loot");
  if (drops.length > 0) await place(page, "hero", drops[0]);
  await run(page, 35);
  assert.match((await tray()).join(), /^<b>Ring<\/b> × [1-9]$/);
});

test("a long fight with spells, summons and relics scrubs to the same state, and its export replays", async () => {
  await start(page, "relics");
  for (const keys of ["e1f", "ee2", "ee1"]) {
    for (const key of keys) await page.keyboard.press(key);
    for (const way of "wdssaawwds") await hold(page, [way, "Space"], 25);
  }
  const now = () => page.evaluate(() => [playground.session.world.hash(), playground.session.loot]);
  const played = await now();
  assert.ok((await tray()).length >= 5);
  assert.ok((await heard(page, "summonRequested")).length > 0);
  await page.evaluate(() => [100, playground.session.lastFrame].map((frame) => playground.session.seek(frame)));
  assert.deepEqual(await now(), played);
  const scenario = await page.evaluate(() => playground.session.exportScenario());
  assert.deepEqual(scenario.steps.at(-1), { op: "hash", expect: played[0] });
  assert.equal(runScenario(scenario).failure, null);
});

test("a fall clears the field and costs three waves, and the relics stay", async () => {
  await start(page, "relics");
  await place(page, "hero", { x: 11.5, y: 11.5 });
  await run(page, 35);
  await page.evaluate(() => {
    const { session } = playground;
    for (let wave = 2; wave <= 5; wave++) session.act("wave");
    while (session.world.get("hero").alive && session.frame < 2000) session.step();
  });
  await run(page, 120);
  assert.match(await read(page, "status"), /^Wave 3 /);
  assert.deepEqual(await tray(), ["Quick Glove × 1"]);
});

test("power, armour, attack speed and dash act on the hero's fight", async () => {
  const outcomes = [];
  for (const mul of [1, 2]) {
    const effects = {
      gear: { attach: "self.has('player')", stats: { power: { mul }, attackSpeed: { mul }, dash: { mul } } },
      hide: { attach: "self.has('enemy')", stats: { armor: { add: 3 } } },
    };
    await start(page, "black-flash", { blackFlash: undefined, packs: [packOf(effects)] });
    await hold(page, ["Space"], 48);
    await place(page, "hero", { x: 2, y: 9 });
    await page.keyboard.press("q");
    await run(page, 60);
    outcomes.push([
      (await blowsBy("hero")).map(({ amount }) => amount),
      Math.round((await bodyOf(page, "hero")).x - 2),
    ]);
  }
  assert.deepEqual(outcomes, [
    [[17, 17], 3],
    [[37, 37, 37, 37], 6],
  ]);
});

test("foes use their abilities: a push moves the hero, a summons attacks it, and a heal goes to its user", async () => {
  const ability = (use, action) => ({
    attach: "self.has('enemy') && self.maxHealth == 3000",
    use: { cooldown: 60, ...use },
    rules: [{ on: "use", do: [action] }],
  });
  const effects = {
    shove: ability({}, { push: { x: 0, y: -1 }, to: "other" }),
    call: ability({}, { summon: { kind: "skeleton", maxHealth: 9 } }),
    mend: ability({ if: "other.ally" }, { heal: 1, to: "other" }),
  };
  await start(page, "black-flash", { packs: [packOf(effects)] });
  await place(page, "hero", { x: 24, y: 1.5 });
  await run(page, 330);
  const used = (await heard(page, "used")).filter(({ entity }) => entity === "goblin-5");
  assert.deepEqual(Object.fromEntries(used.map(({ effect, target }) => [effect, target])), {
    "mine:call": "hero",
    "mine:mend": "goblin-5",
    "mine:shove": "hero",
  });
  assert.ok((await bodyOf(page, "hero")).y < 0.6);
  assert.ok((await blowsBy((await heard(page, "spawned"))[0].entity)).length > 0);
});
