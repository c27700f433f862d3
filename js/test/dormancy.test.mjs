// Turning a mod off loses nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { examplePacks } from "./support/example-packs.mjs";
import { crowd, eventsOf, on, pack } from "./support/packs.mjs";

const relic = {
  persists: true,
  stack: { max: 99 },
  vars: { beats: 0 },
  seconds: 10,
  every: 1,
  stats: { damage: { add: "stacks" } },
  show: [{ type: "music", sound: "hum" }],
  rules: [
    { on: "start", do: [{ event: "start" }] },
    { on: "end", do: [{ event: "end" }] },
    { on: "interval", do: [{ set: { beats: "v.beats + 1" } }, { event: "beat", data: { beats: "v.beats" } }] },
  ],
};
const MOD = pack({ relic, mark: {}, vigor: { stats: { maxHealth: { mul: 2 } } } }, "mod");
const [ON, OFF] = [{ packs: [MOD] }, { dormant: ["mod"] }];

const give = (world, name, more) => world.signal({ type: "apply", entity: 0, effect: `mod:${name}`, ...more });
const held = (world) => world.get(0).effects.map(({ effect, stacks }) => `${effect} ${stacks}`);
const types = (output) => [...output.events, ...output.directives].map(({ type, name }) => name ?? type);

function hero(t, config = ON, spec = { maxHealth: 100 }) {
  const world = createWorldSync({ seed: 1, ...config });
  t.after(() => world.dispose());
  world.spawn({ id: 0, ...spec });
  return world;
}

test("an effect sleeps while it is out of the config, and wakes as it was, with no second `start`", (t) => {
  for (const away of [{}, OFF, { packs: [pack({ mark: {} }, "mod")] }]) {
    const world = hero(t);
    give(world, "relic", { stacks: 40 });
    world.tick(2250);
    assert.deepEqual(types(world.configure(away)), ["effectRemoved", "stop"]);
    assert.deepEqual([held(world), world.get(0).dormant, world.stat(0, "damage")], [[], ["mod:relic"], 1]);
    assert.deepEqual(types(world.tick(60_000)), []);
    world.restore(world.snapshot());
    assert.deepEqual(types(world.configure(ON)), ["effectApplied", "music"]);
    assert.deepEqual([held(world), world.get(0).dormant, world.stat(0, "damage")], [["mod:relic 40"], [], 41]);
    assert.deepEqual(types(world.tick(749)), []);
    assert.deepEqual(world.tick(1).events[0].data, { beats: 3 });
    assert.equal(eventsOf(world.tick(10_000), "effectRemoved")[0].timeMs, 70_000);
  }
});

test("a death ends the dormant effects that do not persist, and a despawn all", (t) => {
  const world = hero(t);
  for (const name of ["relic", "mark"]) give(world, name);
  world.configure(OFF);
  world.kill(0);
  world.respawn(0);
  assert.deepEqual(world.get(0).dormant, ["mod:relic"]);
  world.despawn(0);
  world.spawn({ id: 0, maxHealth: 1 });
  world.configure(ON);
  assert.deepEqual(held(world), []);
});

test("health that a sleeping effect took with it returns, less what was lost meanwhile", (t) => {
  for (const lost of [0, 30]) {
    const world = hero(t);
    give(world, "vigor");
    world.update(0, { health: 180 });
    world.configure(OFF);
    assert.equal(world.damage({ target: 0, amount: lost }).health, 100 - lost);
    world.restore(world.snapshot());
    world.configure(ON);
    assert.equal(world.get(0).health, 180 - lost);
  }
});

test("an effect of a pack that is listed as dormant is given dormant, and starts when the pack comes", (t) => {
  const world = hero(t, OFF, { maxHealth: 100, effects: ["mod:mark"] });
  give(world, "relic", { stacks: 3 });
  give(world, "relic", { stacks: 2 });
  world.signal({ type: "remove", entity: 0, effect: "mod:relic", stacks: 1 });
  assert.deepEqual(world.get(0).dormant, ["mod:mark", "mod:relic"]);
  assert.throws(() => world.signal({ type: "apply", entity: 0, effect: "other:relic" }), { path: "effect" });
  assert.equal(types(world.configure(ON)).filter((type) => type === "start").length, 1);
  assert.deepEqual(held(world), ["mod:mark 1", "mod:relic 4"]);
});

test("a tighter bound limits what is read, and the base is back when it goes", (t) => {
  const world = hero(t, { stats: { mana: 80 } });
  world.update(0, { baseStats: { mana: 90 } });
  const manaUnder = (stats) => {
    world.configure({ stats });
    world.restore(world.snapshot());
    return world.get(0).stats.mana;
  };
  assert.deepEqual([{ mana: { base: 5, max: 10 } }, {}, { mana: 80 }].map(manaUnder), [10, undefined, 90]);
});

test("an entity whose form is gone keeps its numbers, and its save opens without the form", (t) => {
  const man = { maxHealth: 100 };
  const forms = { man, frog: { maxHealth: 5, scale: 0.5 } };
  const hex = pack({ e: on("signal", [{ shape: "frog" }]) }, "hex");
  const save = hero(t, { shapeChanger: { forms }, packs: [hex] }, { shape: { form: "man" } });
  save.signal({ type: "custom", name: "go" });
  for (const config of [{}, { shapeChanger: { forms: { man } } }]) {
    const world = crowd(t, [], 0);
    assert.deepEqual(world.restore(save.snapshot(), config).missing, ["hex"]);
    world.restore(world.snapshot());
    const { maxHealth, appearance, shape } = world.get(0);
    assert.deepEqual([maxHealth, appearance.scale, shape.form], [5, 0.5, "frog"]);
  }
});

test("a pinned config stays in force through restore and rewind", (t) => {
  const world = hero(t, { ...ON, pinned: true });
  give(world, "relic", { stacks: 40 });
  const [save, checkpoint] = [world.snapshot(), world.checkpoint()];
  world.configure({ ...OFF, pinned: true });
  assert.deepEqual(world.restore(save).missing, ["mod"]);
  assert.deepEqual(world.get(0).dormant, ["mod:relic"]);
  world.rewind(checkpoint);
  assert.deepEqual(world.get(0).dormant, ["mod:relic"]);
  world.configure(ON);
  assert.deepEqual(held(world), ["mod:relic 40"]);
});

test("a snapshot without packs needs a config, and then has the same future", (t) => {
  const [world, twin] = [hero(t), crowd(t, [], 0)];
  for (const name of ["relic", "vigor"]) give(world, name);
  world.update(0, { health: 180 });
  world.tick(2250);
  const bare = world.snapshot({ packs: false });
  assert.ok(!bare.includes("hum") && world.snapshot().includes("hum"));
  assert.throws(() => twin.restore(bare), { code: "invalid_input", path: "config" });
  assert.deepEqual(twin.restore(bare, OFF).missing, ["mod"]);
  assert.deepEqual(twin.restore(bare, ON).missing, []);
  assert.deepEqual(twin.get(0), world.get(0));
  assert.deepEqual(twin.tick(10_000).events, world.tick(10_000).events);
  assert.equal(twin.hash(), world.hash());
});

test("a param that `attach` reads takes effect at once, both ways, and the effect keeps its vars", (t) => {
  const count = on("damaged", [{ set: { hits: "v.hits + 1" } }]);
  const e = { ...count, attach: "p.on", vars: { hits: 0 }, stats: { damage: { mul: 2 } } };
  const packs = [{ ...pack({ e }, "mod"), params: { on: false } }];
  const world = hero(t, { packs });
  const damageWhen = (isOn) => {
    world.configure({ packs, packParams: { mod: { on: isOn } } });
    world.damage({ target: 0, amount: 1 });
    return world.stat(0, "damage");
  };
  assert.deepEqual([true, false, true].map(damageWhen), [2, 1, 2]);
  assert.deepEqual(world.get(0).effects[0].vars, { hits: 2 });
});

test("configure with the config in force changes nothing, for the dead either", (t) => {
  const world = hero(t, { packs: examplePacks, budget: true }, { maxHealth: 100, effects: ["relics:mask"] });
  for (const call of [() => world.damage({ target: 0, amount: 60 }), () => world.kill(0), () => world.respawn(0)]) {
    call();
    const before = world.snapshot();
    assert.deepEqual(types(world.configure(world.config)), []);
    assert.equal(world.snapshot(), before);
  }
});
