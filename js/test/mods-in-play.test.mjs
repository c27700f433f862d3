// What a library's changes and defaults do to a game in progress, and to its saves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { openModLibrary, readBundle } from "hitwire/mods";
import { modsOf, pack, resolve } from "./support/mod-files.mjs";

const always = (on, action) => ({ attach: true, rules: [{ on, do: [action] }] });
const RELICS = pack("relics", { effects: { glove: { persists: true, stack: { max: 99 } } } });
const armor = always("defend", { modify: { mul: "100 / (100 + self.stat('armor'))" } });
const swing = { ...always("interval", { event: "swing" }), every: "2 / self.stat('attackSpeed')" };
const GAME = {
  seed: 1,
  stats: { armor: 100, attackSpeed: 1 },
  packs: [{ format: 2, id: "game", effects: { armor, swing } }],
};

async function start(packs, options) {
  const mods = await openModLibrary({ name: "game", createWorld, ...options });
  for (const text of packs) await mods.install({ "pack.json": text });
  const world = await createWorld(mods.current.config);
  const detach = mods.attach(world);
  world.spawn({ id: "hero", maxHealth: 1e6 });
  return { mods, world, detach, dealt: (amount) => world.damage({ target: "hero", amount }).dealt };
}

const stacksIn = (world) => world.get("hero").effects.find(({ effect }) => effect === "relics:glove")?.stacks;

test("stacks outlast their mod being off, in play and through a save made meanwhile", async () => {
  const { mods, world } = await start([RELICS]);
  world.signal({ type: "apply", entity: "hero", effect: "relics:glove", stacks: 40 });
  const save = world.snapshot();
  await mods.setEnabled("relics", false);
  assert.equal(stacksIn(world), undefined);
  const later = await createWorld();
  later.restore(save);
  mods.attach(later);
  const autosave = later.snapshot();
  await mods.setEnabled("relics", true);
  later.restore(autosave);
  assert.deepEqual([stacksIn(world), stacksIn(later)], [40, 40]);
});

test("the effects of a mod that is off or skipped can be given, and wake with it", async () => {
  const { mods, world } = await start([pack("relics", { effects: 1 })]);
  world.signal({ type: "apply", entity: "hero", effect: "relics:glove", stacks: 3 });
  assert.deepEqual(world.get("hero").dormant, ["relics:glove"]);
  await mods.install({ "pack.json": RELICS });
  assert.equal(stacksIn(world), 3);
  assert.deepEqual((await resolve(modsOf(RELICS), { disabled: ["relics"] })).config.dormant, ["relics"]);
});

test("no id of a broken mod keeps the config from loading", async () => {
  const ids = ["ü".repeat(256), "x".repeat(300), "\ud800", "a\0b", " ", "a:b"];
  const { mods } = await start(ids.map((id) => pack(id, { effects: 1 })));
  assert.deepEqual([mods.current.skipped.length, mods.pending], [ids.length, null]);
});

test("an attached world's saves and checkpoints bring back no removed mod, and a detached one's do", async () => {
  const { mods, world, detach, dealt } = await start([
    pack("bad", { effects: { e: always("defend", { modify: { mul: 100 } }) } }),
  ]);
  const [save, checkpoint] = [world.snapshot(), world.checkpoint()];
  await mods.remove("bad");
  assert.deepEqual([world.restore(save).missing, dealt(1)], [["bad"], 1]);
  world.rewind(checkpoint);
  assert.equal(dealt(1), 1);
  detach();
  world.restore(save);
  assert.equal(dealt(1), 100);
});

test("a save in a mod's form opens without the mod", async () => {
  const config = { shapeChanger: { forms: { man: { maxHealth: 100 } } } };
  const { mods, world } = await start([], { config });
  await mods.install({ "forms.json": '{"forms": {"frog": {"maxHealth": 5}}}' });
  world.spawn({ id: "prince", shape: { form: "frog" } });
  const save = world.snapshot();
  await mods.remove(":shapeChanger");
  const [given, attached] = [await createWorld(), await createWorld()];
  given.restore(save, mods.current.config);
  attached.restore(save);
  mods.attach(attached);
  for (const one of [world, given, attached]) assert.equal(one.get("prince").maxHealth, 5);
  assert.equal(mods.pending, null);
});

test("the game's packs are under no budget, and its bundled mods are", async () => {
  const budgetOf = async (budget) =>
    (await start([], { config: { ...GAME, budget }, bundled: await modsOf(RELICS) })).mods.current.config.budget;
  assert.deepEqual(await budgetOf(undefined), { except: ["game"] });
  assert.deepEqual(await budgetOf({ fuel: 9000, except: ["relics"] }), { fuel: 9000, except: ["game", "relics"] });
  assert.equal(await budgetOf(false), false);
});

test("a mod that speeds up the game's timers cannot make its hits skip its armour", async () => {
  const haste = pack("haste", { effects: { e: { attach: true, stats: { attackSpeed: { mul: 120 } } } } });
  const { mods, world, dealt } = await start([haste], { config: GAME });
  for (let id = 0; id < 2000; id++) world.spawn({ id, maxHealth: 1e6 });
  for (let frame = 0; frame < 240; frame++) {
    world.tick(1000 / 60);
    assert.equal(dealt(40), 20);
  }
  assert.equal(mods.usage().find(({ pack }) => pack === "game").suspended, false);
});

test("a mod cannot strip an effect that the game attaches", async () => {
  const { mods, dealt } = await start([], { config: GAME });
  const effects = { e: always("start", { remove: "game:armor" }) };
  await mods.install({ "pack.json": pack("thief", { requires: { game: "*" }, effects }) });
  assert.deepEqual([mods.current.loaded.length, dealt(40)], [1, 20]);
  await mods.remove("thief");
  assert.equal(dealt(40), 20);
});

test("a suspension outlasts changes to other mods, until the mod is resumed", async () => {
  const splash = pack("splash", { effects: { e: always("damaged", { damage: 1, to: { near: 3 } }) } });
  const { mods, world } = await start([splash], { config: { budget: { fuel: 1000 } } });
  const suspended = () => mods.usage().flatMap(({ pack, suspended }) => (suspended ? pack : []));
  for (let id = 0; id < 100; id++) world.spawn({ id, maxHealth: 1e6 });
  world.damage({ target: 0, amount: 1 });
  await mods.install({ "pack.json": RELICS });
  assert.deepEqual(suspended(), ["splash"]);
  for (const id of ["absent", "splash"]) mods.resume(id);
  assert.deepEqual(suspended(), []);
});

test("a thin client can name a mod", async () => {
  const { bundle } = await resolve(modsOf(pack("jd_sun", { name: "Sunlight" })));
  assert.deepEqual([...readBundle(bundle()).names], [["jd_sun", "Sunlight"]]);
});
