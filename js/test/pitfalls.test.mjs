// Kinds of fault that games and mods have shipped. Bad numbers are in errors.test.mjs, and
// reflected damage is in subscribe.test.mjs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { createView } from "hitwire/view";
import { ALWAYS_EVOLVE, ALWAYS_FLASH, assertRefused, duel, ofType, wound } from "./support/duel.mjs";
import { wasmMemoryBytes } from "./support/memory.mjs";

const attack = (world, amount, target = "slime") => world.damage({ source: "hero", target, amount });
const timesOf = (outputs, type) => outputs.flatMap((output) => ofType(output, type)).map(({ timeMs }) => timeMs);

function repeat(count, call) {
  return Array.from({ length: count }, (_, index) => call(index));
}

// First, while memory has no slack in which a leak could hide.
test("memory is flat over 100,000 refused calls and 100,000 worlds", () => {
  const world = duel();
  const churn = (count) => {
    for (let index = 0; index < count; index++) {
      if (index % 10) assert.match(world.runJson('{"op":"kill","id":"nobody"}'), /unknown_entity/);
      else assert.throws(() => attack(world, -1), { path: "amount" });
      const passing = createWorldSync({ seed: index });
      passing.spawn({ id: "bat", maxHealth: 1 });
      passing.dispose();
    }
  };
  churn(100);
  const bytes = wasmMemoryBytes();
  churn(100_000);
  assert.equal(wasmMemoryBytes(), bytes);
  assert.equal(attack(world, 1).health, 99);
});

test("restored 4 s into a 10 s transformation, protection ends 6 s later, once", () => {
  const origin = duel(ALWAYS_EVOLVE);
  wound(origin);
  origin.tick(4000);
  const world = createWorldSync();
  world.restore(origin.snapshot());
  world.tick(5999);
  assert.equal(attack(world, 1).blocked, "protected");
  assert.deepEqual(timesOf([world.tick(1)], "digivolutionFinished"), [10_000]);
  assert.equal(attack(world, 1).blocked, null);
  assert.deepEqual(world.tick(60_000).events, []);
});

test("saving and loading does not multiply an evolution again", () => {
  const world = duel(ALWAYS_EVOLVE);
  wound(world);
  world.tick(10_000);
  repeat(50, () => world.restore(world.snapshot()));
  assert.deepEqual([world.get("slime").maxHealth, world.get("slime").appearance.scale], [210, 2]);
});

test("changing shape to and fro keeps max health, and destroys an item once", () => {
  const forms = {
    mage: { maxHealth: 11, slots: { hand: 2 }, changeTo: "dragon" },
    dragon: { maxHealth: 130, changeTo: "mage" },
  };
  const world = duel({ shapeChanger: { forms } });
  world.spawn({ id: 1, shape: { form: "mage", items: [{ id: "staff", slot: "hand" }] } });
  const outputs = repeat(100, () => world.signal({ type: "changeShape", entity: 1 }));
  assert.deepEqual([timesOf(outputs, "shapeChanged").length, timesOf(outputs, "itemDestroyed").length], [100, 1]);
  const { health, maxHealth, shape } = world.get(1);
  assert.deepEqual([health, maxHealth, shape.items], [11, 11, []]);
});

test("a second shape is alive and can be killed, once", () => {
  const world = duel({ shapeChanger: { forms: { man: { maxHealth: 10, wounded: "wolf" }, wolf: { maxHealth: 30 } } } });
  world.spawn({ id: 1, shape: { form: "man" } });
  const hits = repeat(5, () => attack(world, 20, 1));
  assert.deepEqual(
    hits.map(({ health }) => health),
    [30, 10, 0, 0, 0],
  );
  assert.deepEqual([timesOf(hits, "shapeChanged").length, timesOf(hits, "died").length], [1, 1]);
});

test("cosmetics, queries and refused calls shift no roll", () => {
  const play = (cosmetics, meddle) => {
    const world = duel({
      blackFlash: { chancePercent: 30, damageMultiplier: 1, ...cosmetics },
      digivolution: { chancePercent: 50 },
    });
    return repeat(100, () => {
      world.respawn("slime");
      meddle(world);
      return attack(world, 90).events;
    }).flat();
  };
  const plain = play({}, () => {});
  const meddled = play({ enableSound: false, redParticlePercent: 0, blackParticlePercent: 0 }, (world) => {
    world.explain({ source: "hero", target: "slime", amount: 90 });
    world.sync();
    world.get("slime");
    assertRefused(world, () => attack(world, -1), "invalid_input", "amount");
  });
  assert.deepEqual(meddled, plain);
  for (const type of ["blackFlash", "digivolutionStarted"]) assert.ok(plain.some((event) => event.type === type));
});

test("a late viewer has the same look, control and music position, and no old sound", () => {
  const world = duel({ ...ALWAYS_FLASH, ...ALWAYS_EVOLVE });
  const early = createView();
  early.follow(world);
  attack(world, 0.9);
  for (let second = 0; second < 12; second++) {
    const late = createView();
    const heard = [];
    late.bind({ sound: () => heard.push("sound"), music: (_, __, elapsedMs) => heard.push(elapsedMs) });
    late.apply(world.sync());
    assert.deepEqual([late.entities, late.playing], [early.entities, early.playing]);
    assert.deepEqual(heard, second < 10 ? [second * 1000] : []);
    world.tick(1000);
  }
});

for (const ending of ["despawn", "kill", "respawn", "clear"]) {
  test(`${ending} stops a transformation's music once, and no other's`, () => {
    const world = duel(ALWAYS_EVOLVE);
    world.spawn({ id: "bat", role: "enemy", maxHealth: 100 });
    const handles = ["slime", "bat"].map((id) => ofType(wound(world, id), "music")[0].handle);
    const stops = [world.tick(1000), world[ending]("slime"), world.tick(60_000)].flatMap((output) =>
      ofType(output, "stop"),
    );
    const times = handles.map((handle) => stops.filter((stop) => stop.handle === handle).map(({ timeMs }) => timeMs));
    assert.deepEqual(times, [[1000], [ending === "clear" ? 1000 : 10_000]]);
  });
}

test("the largest hit saturates under a flash on a streak", () => {
  const world = duel(ALWAYS_FLASH);
  for (const streak of [1, 2, 3]) {
    const hit = attack(world, 1e15);
    const [flash] = ofType(hit, "blackFlash");
    assert.deepEqual([hit.amount, hit.dealt, flash.amount, flash.streak], [1e15, 100, 1e15, streak]);
    world.respawn("slime");
  }
});

test("a mimic flips twice and hides after 2 s at any frame rate", () => {
  for (const rate of [30, 60, 85, 144, 0.2]) {
    const world = duel();
    world.spawn({ id: "mimic", maxHealth: 1, disguise: { prop: "Cactus", radius: 5 } });
    world.tick(1000);
    world.move("hero", 100, 0);
    const outputs = repeat(5 * rate, () => world.tick(1000 / rate));
    const frames = (type) => timesOf(outputs, type).map((timeMs) => Math.round((timeMs - 1000) * 60) / 1000);
    assert.deepEqual([frames("flip"), frames("disguised")], [[40, 80], [120]], `at ${rate} Hz`);
  }
});

test("a first frame of -3 ms is no time, and a tick of 8 hours ends each timer once, in order", () => {
  const world = duel(ALWAYS_EVOLVE);
  assert.deepEqual(world.tick(-3), { timeMs: 0, events: [], directives: [], pendingMs: 0 });
  wound(world);
  world.signal({ type: "freeze", entity: "hero", durationMs: 3_600_000 });
  const output = world.tick(8 * 3_600_000);
  assert.deepEqual([timesOf([output], "control"), output.pendingMs], [[10_000, 3_600_000], 0]);
});

test("a chance of 0 is never, 100 is always, 101 is refused, and 0.05 is about 500 in a million", () => {
  const flashes = (chancePercent, hits) => {
    const world = duel({ blackFlash: { chancePercent, damageMultiplier: 1, streakMultiplier: 0 } });
    let count = 0;
    for (let index = 0; index < hits; index++) count += attack(world, 1e-6).tags.length;
    return count;
  };
  assert.deepEqual([flashes(0, 10_000), flashes(100, 1000)], [0, 1000]);
  assert.throws(() => flashes(101, 1), { code: "invalid_config", path: "blackFlash.chancePercent" });
  // Four standard deviations.
  assert.ok(Math.abs(flashes(0.05, 1_000_000) - 500) < 90);
});

test("an edit with one good change and one bad gives the place, and leaves the old config whole", () => {
  const world = duel(ALWAYS_FLASH);
  const blackFlash = '{\n"chancePercent": 5,\n"soundVolume": 90\n}';
  assertRefused(world, () => world.configure({ blackFlash }), "invalid_config", "blackFlash.soundVolume", /line 3/);
  assert.equal(world.config.blackFlash.chancePercent, 100);
});

test("a player's name is shown as typed", () => {
  const message = "{player} x{streak}";
  for (const name of ["{streak}", "$&", "%s", "<b>x</b>"]) {
    const world = duel({
      blackFlash: { chancePercent: 100, notificationMessage: message, streakChatMessage: message },
    });
    world.update("hero", { name });
    const [, second] = repeat(2, () => attack(world, 0.01));
    assert.deepEqual(
      ["hud", "chat"].map((type) => ofType(second, type)[0].text),
      [`${name} x2`, `${name} x2`],
    );
  }
});

test("a pooled id starts afresh, and rolls afresh", () => {
  const world = duel({ digivolution: { chancePercent: 100 } });
  const spawn = () => world.spawn({ id: 7, role: "enemy", maxHealth: 100 });
  spawn();
  const fresh = world.get(7);
  const forms = repeat(1000, (index) => {
    const [{ form }] = ofType(wound(world, 7), "digivolutionStarted");
    world.tick(index % 2 ? 10_000 : 4000);
    world.despawn(7);
    spawn();
    assert.deepEqual(world.tick(20_000).events, []);
    assert.deepEqual(world.get(7), { ...fresh, life: fresh.life + index + 1 });
    return form;
  });
  assert.deepEqual(new Set(forms), new Set(["burst", "fortress", "speed"]));
});
