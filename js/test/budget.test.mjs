// A mod runs whole, or it is stopped whole and the game is told.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  COSTLY,
  crowd,
  EVERYONE,
  eachFrame,
  eventsOf,
  FRAME_MS,
  named,
  on,
  pack,
  problems,
  suspensions,
  times,
} from "./support/packs.mjs";

const FUEL = 10_000;
const FULL = 30 * FUEL;
const FOR_A_CALL = FUEL / 40;
const USUAL_FUEL = 270_000;
const HIT = { target: 0, amount: 1 };
const RESUME = { type: "resume", pack: "hostile" };
const spender = pack({ e: on("damaged", [{ event: "begun" }, COSTLY, { event: "done" }]) });
const modest = pack({ e: on("damaged", [{ heal: 1 }]) }, "modest");

const balance = (world) => world.usage()[0].balance;
const suspended = (world) => world.usage().flatMap((row) => (row.suspended ? [row.pack] : []));
const hits = (world, count) => times(count, () => world.damage(HIT));
const count = (outputs, name) => outputs.flatMap(({ events }) => events).filter((event) => event.name === name).length;
const tight = (t, packs = [spender], entities = 1) => crowd(t, packs, entities, { budget: { fuel: FUEL } });

function spent(t) {
  const world = tight(t);
  hits(world, 400);
  assert.deepEqual(suspended(world), ["hostile"]);
  return world;
}

test("a budget starts with 30 frames' worth, and the game's own packs have none", (t) => {
  const usage = (budget) => crowd(t, [spender], 0, { budget }).usage();
  const row = { pack: "hostile", fuel: 0, ranOut: false, suspended: false, balance: FULL };
  assert.deepEqual(usage({ fuel: FUEL }), [row]);
  assert.deepEqual(
    [true, {}, false, undefined, { except: ["hostile"] }].map((budget) => usage(budget)[0].balance),
    [30 * USUAL_FUEL, 30 * USUAL_FUEL, null, null, null],
  );
});

test("a budget that is no switch and no whole number in range is refused", (t) => {
  for (const budget of [5000, { fuel: 99 }, { fuel: 10_000_001 }, { fuel: 100.5 }, { fuel: "1000" }, { except: "a" }])
    assert.throws(() => crowd(t, [], 0, { budget }), { code: "invalid_config", path: /^budget/ });
});

test("the heaviest spender is suspended between two chains, and the others go on", (t) => {
  const world = tight(t, [spender, modest]);
  const outputs = hits(world, 400);
  assert.deepEqual(outputs.flatMap(suspensions), ["hostile fuel"]);
  assert.equal(count(outputs, "done"), count(outputs, "begun"));
  assert.ok(count(outputs, "done") > FULL / 1200);
  assert.deepEqual(outputs.flatMap(problems), []);
  assert.equal(outputs.flatMap((output) => eventsOf(output, "healed")).length, 400);
  assert.deepEqual([suspended(world), world.get(0).dormant], [["hostile"], ["hostile:e"]]);
  assert.ok(balance(world) > 0.9 * FULL, "its spending is given back");
});

test("spending is given back at most once a second", (t) => {
  const world = spent(t);
  const spendAgain = () => {
    world.signal(RESUME);
    while (suspended(world).length === 0) world.damage(HIT);
    return balance(world);
  };
  assert.ok(spendAgain() < FULL / 8);
  world.tick(1000);
  assert.ok(spendAgain() > 0.9 * FULL);
});

test("world time earns the allowance, up to 30 frames' worth", (t) => {
  const world = tight(t);
  hits(world, 200);
  const before = balance(world);
  const after = (frames) => {
    world.tick(frames * FRAME_MS);
    return (balance(world) - before) / FUEL;
  };
  assert.deepEqual([0, 0.5, 0.5, 3].map(after), [0, 0, 1, 4]);
  after(100);
  assert.equal(balance(world), FULL);
});

test("the game's own calls earn it too", (t) => {
  const idle = { attach: false, use: {} };
  const world = tight(t, [pack({ e: { ...spender.effects.e, attach: false }, idle })], 3);
  world.signal({ type: "apply", entity: 0, effect: "hostile:e" });
  world.signal({ type: "apply", entity: 1, effect: "hostile:idle" });
  hits(world, 200);
  const earnings = [
    () => world.damage({ target: 1, amount: 1 }),
    () => world.damageAll({ targets: [1, 2], amount: 1 }),
    () => world.heal({ target: 1, health: 1 }),
    () => world.spawn({ id: 3, maxHealth: 1 }),
    () => world.signal({ type: "turnStart", entity: 1 }),
    () => world.use({ entity: 1, effect: "hostile:idle" }),
    () => world.move(1, 2, 3),
  ].map((call) => {
    const before = balance(world);
    call();
    return Math.round((balance(world) - before) / FOR_A_CALL);
  });
  assert.deepEqual(earnings, [1, 2, 1, 2, 2, 8, 0]);
});

test("255 mods have no more than one has", (t) => {
  const e = { ...eachFrame([{ damage: 1, to: { ...EVERYONE, limit: 100 } }]), attach: "self.has('player')" };
  const packs = times(255, (index) => pack({ e }, `m${index}`));
  const world = crowd(t, packs, 200, { budget: true });
  world.spawn({ id: "hero", role: "player", maxHealth: 1 });
  const output = world.tick(1000);
  assert.equal(output.pendingMs, 0);
  assert.ok(eventsOf(output, "damaged").length < ((2 * 30 + 60) * USUAL_FUEL) / 40);
  assert.ok(suspended(world).length > 200);
});

test("a suspension ends with `resume`, a change to that mod, or `clear`, and with nothing else", (t) => {
  const changed = { ...spender, effects: { ...spender.effects, other: {} } };
  const ways = [
    [true, (world) => world.signal(RESUME)],
    [true, (world) => world.configure({ ...world.config, packs: [changed] })],
    [true, (world) => world.clear()],
    [false, (world) => world.configure({ ...world.config, packs: [spender, modest] })],
    [false, (world) => world.restore(world.snapshot())],
    [false, (world) => world.respawn(0)],
    [false, (world) => world.tick(60_000)],
  ];
  for (const [resumes, way] of ways) {
    const world = spent(t);
    assert.equal(eventsOf(way(world), "packResumed").length, Number(resumes), `${way}`);
    assert.deepEqual(suspended(world), resumes ? [] : ["hostile"]);
    if (world.has(0)) assert.equal(count(hits(world, 1), "done"), Number(resumes));
  }
  assert.throws(() => spent(t).signal({ type: "resume", pack: "hostle" }), { path: "pack", message: /hostile/ });
});

test("the balance and a suspension are in the hash, in snapshots, in checkpoints and in sync", (t) => {
  for (const [calls, told] of [
    [5, []],
    [400, ["hostile fuel"]],
  ]) {
    const [world, twin] = [tight(t), crowd(t, [], 0)];
    hits(world, calls);
    const state = (each) => [each.hash(), balance(each), suspensions(each.sync())];
    const [before, checkpoint] = [state(world), world.checkpoint()];
    assert.deepEqual(suspensions(twin.restore(world.snapshot())), told);
    world.signal(RESUME);
    hits(world, 5);
    assert.notEqual(world.hash(), before[0]);
    assert.deepEqual(suspensions(world.rewind(checkpoint)), told);
    assert.deepEqual([state(world), state(twin), before[2]], [before, before, told]);
  }
});

test("the budget is in configHash", (t) => {
  const budgets = [undefined, false, true, { fuel: FUEL }, { except: ["hostile"] }];
  const hashes = budgets.map((budget) => crowd(t, [spender], 0, { budget }).configHash);
  assert.deepEqual(
    hashes.map((hash) => hashes.indexOf(hash)),
    [0, 0, 2, 3, 4],
  );
});

test("queries and explain spend nothing", (t) => {
  const world = tight(t);
  hits(world, 5);
  const before = world.usage();
  for (const op of ["ids", "sync", "snapshot", "hash", "usage"]) world.run({ op });
  world.get(0);
  assert.equal(count([world.explain(HIT).result], "done"), 1);
  assert.deepEqual(world.run({ op: "usage" }), before);
});

test("configure refills nothing, and a newcomer pays for its `attach` and `start`", (t) => {
  const world = tight(t);
  hits(world, 5);
  const left = balance(world);
  world.configure(world.config);
  assert.equal(balance(world), left);
  const newcomer = pack({ e: on("start", Array(300).fill(COSTLY)) }, "new");
  assert.deepEqual(suspensions(world.configure({ ...world.config, packs: [spender, newcomer] })), ["new fuel"]);
});

test("usage gives the mean fuel of a frame, with or without a budget, and forgets within 2 s", (t) => {
  for (const budget of [false, { fuel: FUEL }]) {
    const world = crowd(t, [spender], 1, { budget });
    for (let frame = 0; frame < 150; frame++) {
      hits(world, 3);
      world.tick(FRAME_MS);
    }
    const [{ fuel, ranOut }] = world.usage();
    assert.ok(fuel > 3000 && fuel < 3400 && !ranOut, `${fuel}`);
    times(120, () => world.tick(FRAME_MS));
    assert.equal(world.usage()[0].fuel, 0);
  }
});

test("a mod is suspended at the same moment however time is sliced", (t) => {
  const [whole, sliced] = times(2, () => tight(t, [pack({ e: eachFrame([COSTLY, { event: "done" }]) })], 20));
  const output = whole.tick(1000);
  assert.deepEqual(suspensions(output), ["hostile fuel"]);
  assert.deepEqual(times(144, () => sliced.tick(1000 / 144).events).flat(), output.events);
  assert.equal(sliced.hash(), whole.hash());
});

test("a modder's slip, where each hit spreads to those near, is stopped within its first chain", (t) => {
  const world = crowd(t, [pack({ slip: on("damaged", [{ damage: 1, to: { near: 3 } }]) })], 2000, { budget: true });
  for (const id of world.ids()) world.move(id, id % 50, Math.floor(id / 50));
  const output = world.damage(HIT);
  assert.equal(suspensions(output).length, 1);
  assert.ok(eventsOf(output, "damaged").length < 50_000);
  assert.equal(world.damage(HIT).events.length, 1);
});

test("an ability either does all that it is paid for, or is refused", (t) => {
  const nova = { use: { cost: { mana: 1 } }, rules: [{ on: "use", do: [{ damage: 1, to: EVERYONE }] }] };
  const world = crowd(t, [pack({ nova })], 100, { budget: { fuel: FUEL }, stats: { mana: 1000 } });
  world.spawn({ id: "hero", maxHealth: 1, effects: ["hostile:nova"] });
  const casts = times(400, () => world.use({ entity: "hero", effect: "hostile:nova" }));
  const paid = casts.filter(({ refused }) => refused === null);
  assert.ok(paid.length > 10 && paid.length < 400);
  assert.ok(paid.every((cast) => eventsOf(cast, "damaged").length === 100));
  assert.equal(world.stat("hero", "mana"), 1000 - paid.length);
});

test("a mod is suspended for its events, and for the room that it takes", (t) => {
  const chatter = crowd(t, [pack({ e: eachFrame(Array(100).fill({ event: "e" })) })], 1, { budget: true });
  assert.deepEqual(suspensions(chatter.tick(1000)), ["hostile events"]);
  const hoard = named(200, () => ({ vars: named(64, () => 0) }));
  const world = crowd(t, [pack(hoard), modest], 10, { budget: true });
  const give = (entity) =>
    Object.keys(hoard).map((name) => world.signal({ type: "apply", entity, effect: `hostile:${name}` }));
  assert.deepEqual(world.ids().flatMap(give).flatMap(suspensions), ["hostile room"]);
  assert.ok(
    world.ids().every((id) => world.get(id).dormant.length === 200),
    "what the game gave is kept",
  );
});

test("what is in an emit or a show changes neither the hash nor the fight", (t) => {
  const peer = (text, show) => {
    const e = { ...on("damaged", [{ emit: { type: "chat", text } }, COSTLY, { heal: 1 }]), show };
    return tight(t, [pack({ e })]);
  };
  const [plain, loud] = [peer("Ouch"), peer("{self.name} {time}".repeat(50), [{ type: "music", sound: "drums" }])];
  assert.equal(loud.configHash, plain.configHash);
  for (let hit = 0; hit < 400; hit++) {
    assert.deepEqual(loud.damage(HIT).events, plain.damage(HIT).events);
    assert.equal(loud.hash(), plain.hash());
  }
  assert.deepEqual(suspended(loud), ["hostile"]);
});

test("a flood of cosmetics is thinned, and leaves a quiet mod all of its own", (t) => {
  const chat = (text) => ({ emit: { type: "chat", text } });
  const flood = pack({ e: eachFrame(Array(100).fill(chat("x".repeat(1024)))) });
  const world = crowd(t, [flood, pack({ e: eachFrame([chat("hello")]) }, "quiet")], 1, { budget: true });
  const output = world.tick(1000);
  assert.ok(JSON.stringify(output).length < 1e6);
  assert.equal(output.directives.filter(({ text }) => text === "hello").length, 60);
  assert.deepEqual(suspended(world), []);
});

test("of the mods that a config brings, only those that cannot afford to attach are suspended, before any is given", (t) => {
  const world = crowd(t, [], 1000, { budget: true });
  const attaching = (id, count) =>
    pack(
      named(count, () => ({ attach: true })),
      id,
    );
  const packs = [
    attaching("a", 5),
    attaching("big", 100),
    attaching("c", 5),
    attaching("large", 100),
    attaching("z", 5),
  ];
  const output = world.configure({ budget: true, packs });
  assert.deepEqual(suspended(world), ["big", "large"]);
  const given = eventsOf(output, "effectApplied").map(({ effect }) => effect.split(":")[0]);
  assert.deepEqual([given.length, [...new Set(given)]], [15_000, ["a", "c", "z"]]);
  assert.deepEqual([eventsOf(output, "effectRemoved"), world.get(0).dormant], [[], []]);

  // It starts over, and is given to all once it fits.
  for (let id = 10; id < 1000; id++) world.despawn(id);
  world.tick(60_000);
  world.signal({ type: "resume", pack: "big" });
  assert.deepEqual([suspended(world), world.get(9).effects.length], [["large"], 115]);
});

test("a resumed mod attaches to all who came while it was suspended, even if the world was empty then", (t) => {
  const rules = [{ on: "interval", do: times(20, () => COSTLY) }];
  const zone = { seconds: 100, every: 0, shot: { radius: 1, hits: 0 }, rules };
  const caster = pack({ e: on("damaged", [{ launch: "zone" }]), zone });
  for (const isEmpty of [false, true]) {
    for (const packs of [[caster], [caster, pack({}, "other")]]) {
      const world = tight(t, [caster]);
      world.damage(HIT);
      if (isEmpty) world.despawn(0);
      world.tick(10_000);
      assert.deepEqual(suspended(world), ["hostile"]);
      const ids = [1, 2, 3];
      for (const id of ids) world.spawn({ id, maxHealth: 10 });
      world.configure({ ...world.config, packs });
      world.tick(5000);
      world.signal(RESUME);
      assert.deepEqual(
        ids.map((id) => world.get(id).effects.map(({ effect }) => effect)),
        times(3, () => ["hostile:e"]),
      );
    }
  }
});

test("a small mod is not refused at its install for what a heavy one has just spent", (t) => {
  const world = tight(t, [spender], 50);
  while (balance(world) > 5000) world.damage(HIT);
  assert.deepEqual(suspended(world), []);
  world.configure({ ...world.config, packs: [spender, pack({ e: { attach: true } }, "small")] });
  assert.deepEqual(suspended(world), ["hostile"]);
  assert.deepEqual(
    world.get(49).effects.map(({ effect }) => effect),
    ["small:e"],
  );
});
