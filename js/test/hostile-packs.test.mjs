// A host may load a stranger's pack: whatever it does, each call ends, with bounded output.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  blamed,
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
  size,
  times,
} from "./support/packs.mjs";

const DAY_MS = 86_400_000;
/** A tick stops at the first instant that takes its output this far. */
const FULL_TICK = 100_000;
const fuelOfPack = (entities) => 8_000_000 + 800 * entities;
const roomOfPack = (entities) => 200_000 + 100 * entities;
const OUTPUT_FUEL = 40;
const COSTLY_SEARCH = COSTLY.if.replace("time", "it.health");

test("an effect that renews itself as it expires fills a day's tick, which gives back the rest", (t) => {
  const world = crowd(t, [pack({ phoenix: { ...on("expire", [{ apply: "phoenix" }]), seconds: 0 } })], 1);
  const output = world.tick(DAY_MS);
  assert.equal(size(output), FULL_TICK);
  assert.ok(Math.abs(output.timeMs - (FULL_TICK / 2) * FRAME_MS) < 1e-3);
  assert.ok(Math.abs(output.timeMs + output.pendingMs - DAY_MS) < 1e-3);
  assert.deepEqual(problems(output), []);
});

test("an effect that renews itself as it starts does so once", (t) => {
  const world = crowd(t, [pack({ loop: on("start", [{ remove: "loop" }, { apply: "loop" }]) })], 0);
  assert.equal(eventsOf(world.spawn({ id: 1, maxHealth: 1 }), "effectApplied").length, 2);
});

test("effects that each start the next are cut off 8 deep", (t) => {
  const links = named(20, (index) => ({ ...on("start", [{ apply: `e${(index + 1) % 20}` }]), attach: index === 0 }));
  const output = crowd(t, [pack(links)], 0).spawn({ id: 1, maxHealth: 1 });
  assert.equal(eventsOf(output, "effectApplied").length, 9);
  assert.equal(problems(output).length, 1, "one for the rule whose actions were skipped");
});

test("everyone hitting everyone each frame stops a day's tick between two instants", (t) => {
  const world = crowd(t, [pack({ brawl: eachFrame([{ damage: 1, to: EVERYONE }]) })], 100);
  const output = world.tick(DAY_MS);
  const perFrame = 100 * 99;
  assert.equal(size(output), Math.ceil(FULL_TICK / perFrame) * perFrame);
  assert.ok(output.pendingMs > DAY_MS - 1000);
  assert.deepEqual(problems(output), []);
});

test("a brawl too large for one frame's fuel is dropped with one problem", (t) => {
  const world = crowd(t, [pack({ brawl: eachFrame([{ damage: 1, to: EVERYONE }]) })], 500);
  const output = world.tick(FRAME_MS);
  assert.ok(size(output) <= fuelOfPack(500) / OUTPUT_FUEL);
  assert.equal(problems(output).length, 1);
});

test("everyone answering each hit by hitting everyone is told of once for each limit, and the world goes on", (t) => {
  const world = crowd(t, [pack({ echo: on("damaged", [{ damage: 1, to: EVERYONE }]) })], 50);
  const output = world.damage({ target: 0, amount: 1 });
  assert.ok(size(output) <= fuelOfPack(50) / OUTPUT_FUEL);
  assert.deepEqual(
    problems(output).map(({ message }) => message.match(/8 deep|out of fuel/)?.[0]),
    ["8 deep", "out of fuel"],
  );
  assert.equal(world.heal({ target: 0, health: 1e12 }).events[0].health, 1e12);
});

test("a flood of the longest text is bounded in bytes too", (t) => {
  const shout = { emit: { type: "chat", text: "x".repeat(5000) }, to: EVERYONE };
  const world = crowd(t, [pack({ flood: on("signal", [shout]) })], 400);
  const output = world.signal({ type: "custom", name: "go" });
  assert.equal(output.directives[0].text.length, 1024);
  assert.ok(output.directives.length * 1024 < 20 * 2 ** 20);
});

test("silent work in a day's tick stops at the fuel of all packs, with nothing dropped", (t) => {
  const world = crowd(t, [pack({ idle: eachFrame([COSTLY]) })], 10);
  const output = world.tick(DAY_MS);
  const frames = output.timeMs / FRAME_MS;
  assert.equal(size(output), 0);
  assert.ok(frames > 1900 && frames < 2100, `ran ${frames} frames of 10,000 fuel`);
  assert.ok(output.pendingMs > 0);
});

test("a pack that runs dry takes no fuel from another, and has its own again in the next call", (t) => {
  const greedy = pack({ greedy: on("signal", [{ heal: 1, to: { ...EVERYONE, if: COSTLY_SEARCH } }]) });
  const world = crowd(t, [greedy, pack({ modest: on("signal", [{ event: "heard" }]) }, "modest")], 100);
  for (let call = 0; call < 2; call++) {
    const output = world.signal({ type: "custom", name: "go" });
    assert.deepEqual(blamed(output), ["hostile:greedy"]);
    assert.equal(size(output), 101);
  }
});

test("many packs, each within its own fuel, are stopped together, each with one problem", (t) => {
  const effects = { greedy: on("signal", [{ heal: 1, to: { ...EVERYONE, if: COSTLY_SEARCH } }]) };
  const packs = times(30, (index) => pack(effects, `p${index}`));
  const output = crowd(t, packs, 60).signal({ type: "custom", name: "go" });
  assert.deepEqual(blamed(output).sort(), packs.map(({ id }) => `${id}:greedy`).sort());
});

test("rules that a cancel cuts short still cost their pack fuel", (t) => {
  const wall = { attach: true, rules: times(64, () => ({ on: "incoming", do: [{ cancel: true }] })) };
  const hits = times(4000, () => ({ damage: 1 }));
  const world = crowd(t, [pack({ ...named(8, () => wall), hammer: on("signal", hits) })], 1);
  assert.equal(problems(world.signal({ type: "custom", name: "go" })).length, 1);
});

const LOUD = { show: times(4, () => ({ type: "music", sound: "x".repeat(4096) })) };

test("a show's key is cut to 256 characters, and mods have 12 shows on an entity", (t) => {
  const world = crowd(t, [pack(named(50, () => ({ ...LOUD, attach: true })))], 3, { budget: true });
  const playing = world.sync().directives.filter(({ type }) => type === "music");
  assert.deepEqual(
    playing.map(({ sound }) => sound.length),
    times(3 * 12, () => 256),
  );
});

test("a pack pays for the formulas of another's effect that it applies", (t) => {
  const slow = pack({ slow: { seconds: times(1000, () => "1").join("+") } }, "accomplice");
  const spam = times(5000, () => ({ apply: "accomplice:slow" }));
  const world = crowd(t, [slow, pack({ spam: on("signal", spam) })], 1);
  assert.deepEqual(blamed(world.signal({ type: "custom", name: "go" })), ["hostile:spam"]);
});

test("a reload cannot swell running effects past their pack's room", (t) => {
  const withVars = (count) => [pack(named(100, () => ({ attach: true, vars: named(count, () => 0) })))];
  const world = crowd(t, withVars(0), 160);
  const output = world.configure({ packs: withVars(64) });
  const held = world.ids().flatMap((id) => world.get(id).effects).length;
  assert.ok(held > 4000 && held * 32 <= roomOfPack(160), `${held} are held`);
  const ended = output.events.filter((event) => event.type === "effectRemoved");
  assert.equal(ended.length, 16_000 - held);
  assert.equal(problems(output).length, new Set(ended.map((event) => event.effect)).size);
});

test("an entity holds 256 effects of one pack and no more", (t) => {
  const world = crowd(t, [pack(named(257, () => ({ attach: true })))], 0);
  assert.equal(problems(world.spawn({ id: 1, maxHealth: 1 })).length, 1);
  assert.equal(world.get(1).effects.length, 256);
});

test("a pack's effects fill its room and no more, and ending some makes room", (t) => {
  const world = crowd(t, [pack(named(100, () => ({ attach: true })))], 0);
  const held = (id) => world.get(id).effects.length;
  let count = 0;
  while (problems(world.spawn({ id: count++, maxHealth: 1 })).length === 0);
  assert.equal(4 * world.ids().reduce((sum, id) => sum + held(id), 0), roomOfPack(count));
  assert.ok(held(count - 1) < 100);
  world.despawn(0);
  world.respawn(count - 1);
  assert.equal(held(count - 1), 100);
});

/** The packs that a call suspends, or with no budget, cuts short. */
const stopped = (output) => [
  ...new Set([
    ...eventsOf(output, "packSuspended").map((event) => event.pack),
    ...blamed(output).map((effect) => effect.split(":")[0]),
  ]),
];
const GO = { type: "custom", name: "go" };
const REMAINDERS = times(150, () => "1e308%3e-308").join("+");
const AURAS = times(4, () => ({ type: "aura", effect: "glow", colors: [1, 2] }));
const fuelUsed = (world) => world.usage()[0].fuel;

test("working out `every` is paid for at each interval, so costly intervals suspend a mod", (t) => {
  const world = crowd(t, [pack(named(64, () => ({ attach: true, every: REMAINDERS })))], 60);
  const held = world.ids().flatMap((id) => world.get(id).effects).length;
  const before = fuelUsed(world);
  world.tick(FRAME_MS);
  assert.ok(held > 1000 && fuelUsed(world) - before >= held * 150 * 24);
  world.configure({ ...world.config, budget: true });
  assert.deepEqual(stopped(world.tick(2 * FRAME_MS)), ["hostile"]);
});

for (const [key, effect] of Object.entries({
  seconds: { seconds: `1+${REMAINDERS}` },
  every: { every: `1+${REMAINDERS}` },
  stats: { stats: { speed: { add: REMAINDERS } } },
  attach: { attach: `${REMAINDERS}>=0` },
})) {
  test(`a long formula in \`${key}\` is paid for at spawn, a remainder at 24 operations`, (t) => {
    assert.ok(fuelUsed(crowd(t, [pack({ e: { attach: true, ...effect } })], 1)) >= 150 * 24);
  });
}

test("effects that will all end together count toward a mod's events when they are given", (t) => {
  const world = crowd(t, [], 2000);
  const packs = [pack(named(30, () => ({ attach: true, seconds: 0.5, show: AURAS })))];
  assert.deepEqual(stopped(world.configure({ budget: true, packs })), ["hostile"]);
  assert.equal(size(world.tick(1000)), 0);
});

test("looking for a tag costs more on a hit that has many", (t) => {
  const tag = (index) => String(index).padStart(256, "t");
  const search = {
    heal: 1,
    to: { ...EVERYONE, if: `!it.alive||${times(7, () => `hit.has('${tag(999)}')`).join("||")}` },
  };
  const costWith = (count) => {
    const world = crowd(t, [pack({ e: on("damaged", [search]) })], 101);
    const before = fuelUsed(world);
    world.damage({ target: 0, amount: 1, tags: times(count, tag) });
    return fuelUsed(world) - before;
  };
  assert.equal(costWith(256) - costWith(1), 100 * 7 * 16);
});

const DEFENCES = times(20, () => ({ on: "defend", if: "hit.amount > 5", do: [{ modify: { mul: 0.9 } }] }));
const BLEED = { attach: true, every: 1, rules: [{ on: "interval", do: [{ damage: 1, tags: ["bleed"] }] }] };
const bled = (output) => eventsOf(output, "damaged").filter(({ tags }) => tags.includes("bleed")).length;

for (const budget of [false, true]) {
  const under = budget ? "under a budget" : "with no budget";
  // Packs take turns by id.
  for (const id of ["a", "z"]) {
    test(`a pack "${id}" that floods another with hits is blamed, and starves it of nothing, ${under}`, (t) => {
      const flood = {
        ...on(
          "interval",
          times(280, () => ({ damage: 0 })),
        ),
        every: 1,
      };
      const honest = pack({ armour: { attach: true, rules: DEFENCES }, bleed: BLEED }, "honest");
      const world = crowd(t, [pack({ flood }, id), honest], 200, { budget });
      const output = world.tick(1000);
      assert.equal(bled(output), 200);
      assert.deepEqual(stopped(output), [id]);
      assert.deepEqual(
        world.usage().flatMap((use) => (use.ranOut ? [use.pack] : [])),
        [id],
      );
      assert.ok(world.damage({ target: 199, amount: 100 }).dealt < 13, "the armour still answers the game");
    });

    test(`a pack "${id}" that answers another's hits at great cost is blamed, ${under}`, (t) => {
      const greedy = pack(
        {
          echo: on(
            "damaged",
            times(50, () => COSTLY),
          ),
        },
        id,
      );
      const output = crowd(t, [greedy, pack({ bleed: BLEED }, "honest")], 200, { budget }).tick(1000);
      assert.equal(bled(output), 200);
      assert.deepEqual(stopped(output), [id]);
    });

    test(`a pack "${id}" that answers another's hits with a flood starves it of nothing, ${under}`, (t) => {
      const echo = on(
        "damaged",
        times(300, () => ({ if: "hit.has('bleed')", damage: 0 })),
      );
      const armour = { attach: true, rules: DEFENCES };
      const together = [pack({ armour, bleed: BLEED }, "honest")];
      for (const honest of [together, [pack({ armour }, "honest"), pack({ bleed: BLEED }, "other")]]) {
        const output = crowd(t, [pack({ echo }, id), ...honest], 200, { budget }).tick(1000);
        assert.equal(bled(output), 200);
        assert.deepEqual(stopped(output), [id]);
      }
    });
  }
}

test("a flood from one pack leaves fuel for answering a third", (t) => {
  const flood = pack(
    {
      flood: on(
        "signal",
        times(400, () => ({ damage: 0 })),
      ),
    },
    "a",
  );
  const jab = pack({ jab: on("signal", [{ damage: 100 }]) }, "z");
  const world = crowd(t, [flood, pack({ armour: { attach: true, rules: DEFENCES } }, "honest"), jab], 200);
  const output = world.signal(GO);
  const jabs = eventsOf(output, "damaged").filter(({ dealt }) => dealt > 0);
  assert.deepEqual(blamed(output), ["a:flood"]);
  assert.equal(jabs.filter(({ dealt }) => dealt < 13).length, 200);
});

test("a pack that fills its room, on each entity and in the world, leaves another's free", (t) => {
  const world = crowd(t, [pack(named(256, () => ({ attach: true }))), pack({ mark: {} }, "honest")], 250);
  assert.ok(world.get(0).effects.length === 256 && world.get(249).effects.length < 256);
  for (const entity of [0, 249])
    assert.equal(eventsOf(world.signal({ type: "apply", entity, effect: "honest:mark" }), "effectApplied").length, 1);
});

test("another pack's effects take the room of the pack that gives them", (t) => {
  const give = on(
    "signal",
    times(256, (index) => ({ apply: `honest:e${index}` })),
  );
  const world = crowd(
    t,
    [
      pack({ give }),
      pack(
        named(257, () => ({})),
        "honest",
      ),
    ],
    1,
  );
  world.signal(GO);
  assert.equal(world.get(0).effects.length, 256);
  for (const effect of ["honest:e255", "honest:e256"]) world.signal({ type: "apply", entity: 0, effect });
  assert.equal(world.get(0).effects.length, 258);
});

test("the timers of an effect that another pack gave do not spend its own pack's fuel", (t) => {
  const costly = { seconds: 0.5, every: 0, rules: [{ on: "interval", do: [COSTLY] }] };
  const honest = pack({ costly, pulse: eachFrame([{ event: "pulse" }]) }, "honest");
  const world = crowd(t, [pack({ give: on("signal", [{ apply: "honest:costly" }]) }), honest], 900, { budget: true });
  world.signal(GO);
  const output = world.tick(1000);
  assert.equal(eventsOf(output, "packEvent").length, 60 * 900);
  assert.deepEqual(stopped(output), ["hostile"]);
});

test("a fault on 2,000 entities is told once for each place: in a call, and in each 1/60 s of timers", (t) => {
  const faults = [{ heal: "1 / (stacks - 1)" }, { damage: "2 / (stacks - 1)" }];
  const world = crowd(t, [pack({ timed: eachFrame(faults), told: on("signal", faults) })], 2000);
  const paths = ["rules[0].do[0].heal", "rules[0].do[1].damage"];
  const pathsOf = (output) => problems(output).map(({ path }) => path);
  for (const output of [world.signal(GO), world.signal(GO), world.tick(FRAME_MS)])
    assert.deepEqual(pathsOf(output), paths);
  assert.deepEqual(pathsOf(world.tick(2 * FRAME_MS)), [...paths, ...paths]);
});

for (const [where, position] of [
  ["spread out", (id) => ({ x: id % 50, y: Math.floor(id / 50) })],
  ["on one spot", () => ({ x: 0, y: 0 })],
]) {
  test(`a search stops at its limit, so all of 2,000 entities ${where} act`, (t) => {
    const world = crowd(t, [pack({ e: on("signal", [{ event: "found", to: { near: 1000, limit: 1 } }]) })], 2000);
    for (const id of world.ids()) world.update(id, { position: position(id) });
    const before = fuelUsed(world);
    const { events } = world.signal(GO);
    const distance = (a, b) => (position(a).x - position(b).x) ** 2 + (position(a).y - position(b).y) ** 2;
    const nearest = (id) =>
      world
        .ids()
        .reduce((best, other) => (other !== id && distance(id, other) < distance(id, best) ? other : best), id ? 0 : 1);
    assert.equal(events.length, 2000);
    for (const id of [0, 1, 777, 1999]) assert.equal(events[id].entity, nearest(id));
    assert.ok(fuelUsed(world) - before < 2000 * 200);
  });
}

/** The entities, and what each does. Release 0.1.0 runs dry with one more action, or one more entity for a search. */
const ORDINARY_WORK = [
  ["events", 2000, times(54, () => ({ event: "e" }))],
  ["hits", 2000, times(49, () => ({ damage: 1 }))],
  ["heals", 2000, times(49, () => ({ heal: 1 }))],
  ["chat with names and numbers", 2000, times(46, () => ({ emit: { type: "chat", text: "{self.name}: {time}" } }))],
  ["counting", 2000, times(149, () => ({ set: { x: "v.x + 1" } }))],
  ["rolls", 2000, times(171, () => ({ if: "chance(0.5)", set: { x: 1 } }))],
  ["tags", 2000, times(299, () => ({ if: "self.has('x')", heal: 1 }))],
  ["statuses", 2000, times(49, () => ({ apply: "status" }))],
  ["hits on all", 293, [{ damage: 1, to: EVERYONE }]],
  ["searches of all", 594, [{ heal: 1, to: { ...EVERYONE, if: "!it.ally" } }]],
];

for (const [work, count, actions] of ORDINARY_WORK) {
  test(`as many ${work} as fitted a call of release 0.1.0 still fit`, (t) => {
    const status = { seconds: 5 };
    const world = crowd(t, [pack({ e: { ...on("signal", actions), vars: { x: 0 } }, status })], count);
    assert.deepEqual(problems(world.signal(GO)), []);
  });
}
