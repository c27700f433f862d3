// The scene of relics, and the stats and abilities that it shows.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { runScenario } from "hitwire/harness";
import { bodyOf, heard, hold, place, read, run, start, stateOf } from "./play.mjs";
import { openPlayground } from "./support.mjs";

const { page, errors, close } = await openPlayground({ scene: "relics" });
after(close);
afterEach(() => assert.deepEqual(errors.splice(0), []));

const hud = page.locator("hitwire-hud");
const heldBy = async (id) => (await stateOf(page, id)).effects.map(({ effect }) => effect);

/** Strikes and circles the middle, taking each first card, for some frames or until the run is over. */
function play(frames) {
  return page.evaluate((frames) => {
    const { session } = playground;
    const { readIntent } = session;
    session.readIntent = () => {
      const { x, y } = session.bodies.get("hero");
      const angle = session.frame / 70;
      return { x: 14 + 4 * Math.cos(angle) - x, y: 9 + 3 * Math.sin(angle) - y, strike: true, aim: null };
    };
    for (let frame = 0; frame < frames && !session.status.startsWith("Won"); frame++) {
      const { offer, alive } = session.view.entities.get("hero");
      if (!alive) break;
      if (offer) session.command({ op: "choose", entity: "hero", effect: offer.choices[0] });
      if (frame % 240 === 0)
        session.command({ op: "use", entity: "hero", effect: "necromancer:raise", point: { x: 14, y: 9 } });
      session.step();
    }
    session.readIntent = readIntent;
  }, frames);
}

const blowsBy = async (id) => (await heard(page, "damaged")).filter(({ source }) => source === id);
const packOf = (effects) => ({ format: 2, id: "mine", effects });

test("kills earn cards, the fight waits for a choice, and the choice is held", async () => {
  await start(page, "relics");
  await page.keyboard.down("Space");
  await page.evaluate(() => {
    const { session } = playground;
    while (!session.view.entities.get("hero").offer && session.frame < 1500) session.step();
  });
  await page.keyboard.up("Space");
  const waited = await page.evaluate(() => {
    const { session } = playground;
    const { frame } = Object.assign(session, { paused: false });
    session.elapse(60);
    return Object.assign(session, { paused: true }).frame === frame;
  });
  assert.ok(waited);
  await page.getByRole("meter", { name: "Kills toward the next card" }).getByText("Level 2").waitFor();
  await page.getByText(/^King in 9\d s$/).waitFor();
  const [{ choices }] = await heard(page, "offered");
  await hud.locator("[part~=card]").nth(1).click();
  assert.ok((await heldBy("hero")).includes(choices[1]));
  await hud.locator("[part~=tray]").getByRole("button", { name: "Whirling Blades" }).waitFor();
});

test("an elite drops a modder's effect with the tag relic, which the hero picks up and is told of", async () => {
  const ring = { name: "Ring", description: "It shines.", tags: ["relic"], persists: true };
  const might = { attach: "self.has('player')", stats: { power: { mul: 20 } } };
  await start(page, "relics", { packs: [packOf({ ring, might, mark: { offer: { elite: 1 } } })], packParams: {} });
  await hold(page, ["Space"], 1200);
  assert.deepEqual(
    (await heard(page, "chosen")).map(({ effect }) => effect),
    ["mine:mark"],
  );
  const drops = await read(page, "drops");
  if (drops.length > 0) await place(page, "hero", drops[0]);
  await run(page, 35);
  assert.ok((await heldBy("hero")).includes("mine:ring"));
  await page.getByText("Ring: It shines.").waitFor();
});

test("a run with weapons, cards and summons scrubs to the same state, and its export replays", async () => {
  await start(page, "relics");
  await play(1200);
  const now = () => page.evaluate(() => [playground.session.world.hash(), playground.session.status]);
  const played = await now();
  for (const type of ["chosen", "summonRequested"]) assert.ok((await heard(page, type)).length > 1, type);
  await page.evaluate(() => [100, playground.session.lastFrame].map((frame) => playground.session.seek(frame)));
  assert.deepEqual(await now(), played);
  const scenario = await page.evaluate(() => playground.session.exportScenario());
  assert.deepEqual(scenario.steps.at(-1), { op: "hash", expect: played[0] });
  assert.equal(runScenario(scenario).failure, null);
});

test("a player who keeps moving can win the run", async () => {
  await start(page, "relics");
  await play(12_000);
  assert.match(await read(page, "status"), /^Won /);
});

test("a feather's rise is called that and keeps the cards, and a fall begins a new run with the relics", async () => {
  await start(page, "relics");
  await run(page, 30);
  const slay = () =>
    page.evaluate(() => void playground.session.command({ op: "damage", target: "hero", amount: 9999 }));
  await page.evaluate(() => {
    for (const effect of ["relics:feather", "relics:glove"])
      playground.session.command({ op: "signal", type: "apply", entity: "hero", effect });
  });
  const stacks = async () => (await stateOf(page, "hero")).effects.map(({ effect, stacks }) => `${effect} ${stacks}`);
  await page.evaluate(() => {
    const { session } = playground;
    for (let card = 0; card < 8; card++) {
      const { choices } = session.command({ op: "offer", entity: "hero", pool: "upgrade", count: 64 });
      const wanted = ["arsenal:blades", "spells:gust", "relics:lens"][card % 3];
      session.command({ op: "choose", entity: "hero", effect: choices.includes(wanted) ? wanted : null });
    }
  });
  const before = await stacks();
  assert.ok(before.includes("arsenal:blades 4"), before.join());
  await slay();
  await page.getByText("Revived!").waitFor();
  await run(page, 1);
  assert.deepEqual((await stacks()).sort(), before.filter((one) => one !== "relics:feather 1").sort());
  assert.equal(await page.locator(".stage-defeat").count(), 0);
  await slay();
  await page.getByText("A new run begins").waitFor();
  await run(page, 75);
  const held = await heldBy("hero");
  assert.ok(
    held.includes("relics:glove") && held.includes("arsenal:blades") && !held.includes("spells:gust"),
    held.join(),
  );
  assert.match(await read(page, "status"), /^Wave 1 of 5 · 0 defeated/);
});

test("a foe that will explode shows its reach, and takes a quarter of the hero's health at most", async () => {
  await start(page, "relics");
  await page.evaluate(() => {
    const { session } = playground;
    session.command({ op: "update", id: "slime-2", baseMaxHealth: 500 });
    session.command({ op: "signal", type: "apply", entity: "slime-2", effect: "classics:volatile" });
  });
  await place(page, "slime-2", { x: 16, y: 9 });
  await run(page, 1);
  assert.deepEqual(
    (await read(page, "dangers")).map(({ radius }) => radius),
    [2.5],
  );
  await page.evaluate(() => void playground.session.command({ op: "kill", id: "slime-2" }));
  assert.equal((await stateOf(page, "hero")).health, 112.5);
});

test("the tray has a picture for each card of the run, and thins out over the hero", async () => {
  await start(page, "relics");
  await page.evaluate(() => {
    const { session } = playground;
    for (const { effect, offer } of session.world.catalog)
      if (offer?.upgrade) session.command({ op: "signal", type: "apply", entity: "hero", effect });
  });
  const tray = hud.locator("[part~=tray]");
  await tray.getByRole("button", { name: "Powder Keg" }).waitFor();
  await tray.locator("[part~=icon]:not(:has(canvas))").first().waitFor({ state: "detached" });
  await place(page, "hero", { x: 27.5, y: 6 });
  await run(page, 1);
  await page.locator(".stage-thin-tray").waitFor();
  assert.equal(await tray.evaluate((tray) => getComputedStyle(tray).filter), "opacity(0.25)");
});

test("a revived foe is not counted, and foes leave a risen player alone for a moment", async () => {
  const rise = { attach: "self.has('enemy')", rules: [{ on: "death", do: [{ revive: 5 }] }] };
  await start(page, "arena", { packs: [packOf({ rise })] });
  await page.evaluate(() => {
    const { session } = playground;
    for (let wave = 0; wave < 4; wave++) session.act("wave");
    session.command({ op: "damage", target: session.world.ids().find((id) => id.startsWith("slime")), amount: 9999 });
    while (session.world.get("hero").alive && session.frame < 3000) session.step();
  });
  await run(page, 70 + 170);
  const { health, maxHealth } = await stateOf(page, "hero");
  assert.equal(health, maxHealth);
  assert.match(await read(page, "status"), / 0 defeated/);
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
