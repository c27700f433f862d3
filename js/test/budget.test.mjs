import assert from "node:assert/strict";
import { test } from "node:test";
import { playCrowd } from "./support/example-crowd.mjs";
import { examplePacks } from "./support/example-packs.mjs";
import {
  blamed,
  COSTLY,
  crowd,
  eachFrame,
  eventsOf,
  FRAME_MS,
  on,
  pack,
  problems,
  size,
  times,
} from "./support/packs.mjs";

const FUEL = 10_000;
const FULL = 15 * FUEL;
const USUAL_FUEL = 80_000;
const HIT = { target: 0, amount: 1 };
const spender = pack({ e: on("damaged", [COSTLY, { event: "done" }]) });

const balance = (world) => world.usage()[0].balance;
const hits = (world, count) => times(count, () => world.damage(HIT));
const done = (outputs) => outputs.flatMap((output) => eventsOf(output, "packEvent")).length;

/** One entity, and a pack with all of its budget. */
function rested(t, packs = [spender]) {
  const world = crowd(t, packs, 1, { budget: { fuel: FUEL } });
  world.tick(3000);
  return world;
}

test("a budget starts with 15 frames' worth, and `true` is 80,000 a frame", (t) => {
  const usage = (budget) => crowd(t, [spender], 0, { budget }).usage();
  assert.deepEqual(usage({ fuel: FUEL }), [{ pack: "hostile", fuel: 0, ranOut: false, balance: FULL }]);
  assert.deepEqual(
    [true, false, undefined].map((budget) => usage(budget)[0].balance),
    [15 * USUAL_FUEL, null, null],
  );
});

test("a budget that is no switch and no whole number in range is refused", (t) => {
  for (const budget of [5000, {}, { fuel: 99 }, { fuel: 10_000_001 }, { fuel: 100.5 }, { fuel: "1000" }])
    assert.throws(() => crowd(t, [], 0, { budget }), { code: "invalid_config", path: /^budget/ });
});

test("all calls share the allowance, and a pack that has spent it has one problem a frame", (t) => {
  const world = rested(t);
  world.damage(HIT);
  const cost = FULL - balance(world);
  for (const allowance of [FULL - cost, FUEL, FUEL]) {
    const outputs = hits(world, 200);
    assert.equal(done(outputs), Math.floor(allowance / cost));
    assert.deepEqual(outputs.flatMap(blamed), ["hostile:e"]);
    assert.ok(
      outputs.every(({ dealt }) => dealt === 1),
      "the game's hits land all the same",
    );
    assert.equal(balance(world), 0);
    world.tick(FRAME_MS);
  }
});

test("the allowance builds up with time, to 15 frames' worth", (t) => {
  const world = rested(t);
  hits(world, 200);
  const after = (frames) => {
    world.tick(frames * FRAME_MS);
    return balance(world) / FUEL;
  };
  assert.deepEqual([0, 0.5, 0.5, 3, 100].map(after), [0, 0, 1, 4, 15]);
});

test("a spawn adds a hundredth of a frame's worth", (t) => {
  const world = rested(t, [pack({ e: { ...spender.effects.e, attach: undefined } })]);
  world.signal({ type: "apply", entity: 0, effect: "hostile:e" });
  hits(world, 200);
  world.spawn({ id: 1, maxHealth: 1 });
  assert.equal(balance(world), FUEL / 100);
});

test("each pack has an allowance of its own", (t) => {
  const world = rested(t, [spender, pack({ e: on("damaged", [{ heal: 1 }]) }, "modest")]);
  assert.equal(hits(world, 200).flatMap((output) => eventsOf(output, "healed")).length, 200);
  assert.deepEqual(
    world.usage().map(({ pack, ranOut }) => [pack, ranOut]),
    [
      ["hostile", true],
      ["modest", false],
    ],
  );
});

test("the balance is in the hash, in snapshots and in checkpoints", (t) => {
  const world = rested(t, [pack({ e: on("signal", [COSTLY]) })]);
  const spend = () => world.signal({ type: "custom", name: "go" });
  const full = world.hash();
  spend();
  const [hash, left, snapshot, checkpoint] = [world.hash(), balance(world), world.snapshot(), world.checkpoint()];
  assert.ok(hash !== full && left < FULL);
  const twin = crowd(t, [], 0);
  twin.restore(snapshot);
  spend();
  world.rewind(checkpoint);
  for (const each of [world, twin]) assert.deepEqual([each.hash(), balance(each)], [hash, left]);
});

test("the budget is in configHash", (t) => {
  const worlds = [undefined, false, true, { fuel: FUEL }].map((budget) => crowd(t, [spender], 0, { budget }));
  const hashes = worlds.map((world) => world.configHash);
  assert.deepEqual(
    hashes.map((hash) => hashes.indexOf(hash)),
    [0, 0, 2, 3],
  );
});

test("queries and explain spend nothing", (t) => {
  const world = rested(t);
  hits(world, 5);
  const before = world.usage();
  for (const op of ["ids", "sync", "snapshot", "hash", "usage"]) world.run({ op });
  world.get(0);
  assert.equal(done([world.explain(HIT).result]), 1);
  assert.deepEqual(world.run({ op: "usage" }), before);
});

test("configure neither spends the budget nor refills it", (t) => {
  const world = rested(t);
  hits(world, 5);
  const left = balance(world);
  const newcomer = on("start", [...times(200, () => COSTLY), { event: "done" }]);
  const output = world.configure({ ...world.config, packs: [pack({ ...spender.effects, newcomer })] });
  assert.deepEqual([done([output]), balance(world)], [1, left]);
});

test("usage gives the mean fuel of a frame, with or without a budget, and forgets within 2 s", (t) => {
  for (const budget of [false, { fuel: FUEL }]) {
    const world = crowd(t, [spender], 1, { budget });
    for (let frame = 0; frame < 150; frame++) {
      hits(world, 3);
      world.tick(FRAME_MS);
    }
    const [{ fuel, ranOut }] = world.usage();
    assert.ok(fuel > 3000 && fuel < 3300 && !ranOut, `${fuel}`);
    hits(world, 200);
    assert.equal(world.usage()[0].ranOut, Boolean(budget));
    times(120, () => world.tick(FRAME_MS));
    assert.deepEqual([world.usage()[0].fuel, world.usage()[0].ranOut], [0, false]);
  }
});

test("a dry pack's intervals wait, the same however time is sliced, and go on when it has more", (t) => {
  const packs = [pack({ e: eachFrame([COSTLY, { event: "done" }]) })];
  const [whole, sliced] = times(2, () => crowd(t, packs, 50, { budget: { fuel: FUEL } }));
  const { events } = whole.tick(1000);
  assert.deepEqual(times(144, () => sliced.tick(1000 / 144).events).flat(), events);
  assert.equal(sliced.hash(), whole.hash());
  assert.ok(done([{ events }]) <= (FULL + 60 * FUEL) / 1000);
  for (let id = 0; id < 49; id++) whole.despawn(id);
  whole.tick(1000);
  assert.equal(done([whole.tick(1000)]), 60);
});

test("a modder's slip, where each hit spreads to those near, is held to a frame's allowance", (t) => {
  const world = crowd(t, [pack({ slip: on("damaged", [{ damage: 1, to: { near: 3 } }]) })], 2000, { budget: true });
  for (const id of world.ids()) world.move(id, id % 50, Math.floor(id / 50));
  hits(world, 20);
  for (let frame = 0; frame < 5; frame++) {
    const outputs = [world.tick(FRAME_MS), ...hits(world, 20)];
    assert.ok(outputs.reduce((sum, output) => sum + size(output), 0) <= USUAL_FUEL / 40);
    const limits = outputs.flatMap(problems).map(({ message }) => message.match(/8 deep|out of fuel/)?.[0]);
    assert.deepEqual(limits, ["8 deep", "out of fuel"]);
  }
});

for (const example of examplePacks) {
  test(`\`true\` is enough for the ${example.id} pack on 2,000 entities`, (t) => {
    assert.deepEqual(playCrowd(crowd(t, [example], 0, { budget: true }), example), []);
  });
}

test("`true` is little more than the example packs need", (t) => {
  const classics = examplePacks.find(({ id }) => id === "classics");
  assert.ok(playCrowd(crowd(t, [classics], 0, { budget: { fuel: 0.75 * USUAL_FUEL } }), classics).length > 0);
});
