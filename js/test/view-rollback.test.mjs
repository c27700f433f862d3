import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { createView } from "hitwire/view";
import { ALWAYS_FLASH, duel } from "./support/duel.mjs";

const STEP_MS = 1000 / 60;
const LATE = 7;
const FRAMES = 200;
const ATTACKS = {
  local: Array.from({ length: 13 }, (_, at) => 10 + at * 14),
  remote: Array.from({ length: 9 }, (_, at) => 10 + at * 21),
};

/** Notes each one-shot and event of these types. */
function listen(view, ...types) {
  const heard = [];
  const handlers = Object.fromEntries(types.map((type) => [type, (_, happening) => heard.push(happening)]));
  view.bind({ ...handlers, events: handlers });
  return heard;
}

/** Plays with the remote player's input late, and gives the frames on which each player's sounds were heard. */
function playLate(options, { saves = "checkpoint", feed = "follow" } = {}) {
  const world = createWorldSync({ seed: 1, ...ALWAYS_FLASH });
  const view = createView(options);
  if (feed === "follow") view.follow(world);
  else world.subscribe(view.apply);
  const sounds = listen(view, "sound");
  for (const id of Object.keys(ATTACKS)) {
    world.spawn({ id, role: "player", maxHealth: 100 });
    world.spawn({ id: `${id} foe`, role: "enemy", maxHealth: 1e12 });
  }
  const run = (frame, players) => {
    for (const id of players)
      if (ATTACKS[id].includes(frame)) world.damage({ source: id, target: `${id} foe`, amount: 1 });
    world.tick(STEP_MS);
  };
  const [save, load] = saves === "checkpoint" ? ["checkpoint", "rewind"] : ["snapshot", "restore"];
  let confirmed = world[save]();
  for (let frame = 0; frame < FRAMES; frame++) {
    const arrived = frame - LATE;
    if (arrived >= 0) {
      world[load](confirmed);
      run(arrived, ["local", "remote"]);
      confirmed = world[save]();
      for (let guessed = arrived + 1; guessed < frame; guessed++) run(guessed, ["local"]);
    }
    run(frame, ["local"]);
  }
  const framesOf = (id) =>
    sounds.filter(({ entity }) => entity === `${id} foe`).map(({ timeMs }) => Math.round(timeMs / STEP_MS));
  return { local: framesOf("local"), remote: framesOf("remote") };
}

for (const way of [{}, { saves: "snapshot" }, { feed: "apply" }]) {
  test(`with input 7 frames late, each player's sounds play once: ${JSON.stringify(way)}`, () => {
    assert.deepEqual(playLate({ rollbackMs: LATE * STEP_MS }, way), ATTACKS);
  });
}

test("without rollbackMs, a frame's sounds play each time that it runs", () => {
  assert.equal(playLate({}).local.length, 13 * (LATE + 1));
});

function rolling(rollbackMs, ...types) {
  const world = duel(ALWAYS_FLASH);
  const view = createView({ rollbackMs });
  view.follow(world);
  const heard = listen(view, ...types);
  const [source, target] = view.entities.keys();
  return { world, view, heard, hit: (amount = 0.001) => world.damage({ source, target, amount }) };
}

test("twins in one run of a frame are all shown, and a correction adds only what is more", () => {
  const { world, heard, hit } = rolling(100, "particles");
  const before = world.checkpoint();
  hit();
  hit();
  assert.equal(heard.length, 4);
  world.rewind(before);
  for (let again = 0; again < 3; again++) hit();
  assert.equal(heard.length, 6);
});

test("a hit whose amount is corrected is not shown again, but the state follows it", () => {
  const { world, view, heard, hit } = rolling(100, "damaged", "hitSplat");
  const before = world.checkpoint();
  hit(0.001);
  world.rewind(before);
  const { health } = hit(0.002);
  assert.deepEqual(
    heard.map(({ type }) => type),
    ["hitSplat", "damaged"],
  );
  assert.equal(view.entities.get(heard[1].entity).health, health);
});

test("a rewind that changes nothing, and so sends no Output, still counts", () => {
  const effects = {
    bell: { attach: true, rules: [{ on: "signal", do: [{ emit: { type: "sound", sound: "bell" } }] }] },
  };
  const world = createWorldSync({ packs: [{ format: 2, id: "bell", effects }] });
  world.spawn({ id: 1, maxHealth: 1 });
  const view = createView({ rollbackMs: 100 });
  view.follow(world);
  const heard = listen(view, "sound");
  const [checkpoint, snapshot] = [world.checkpoint(), world.snapshot()];
  const ways = [
    () => world.rewind(checkpoint),
    () => world.restore(snapshot),
    () => world.run({ op: "restore", snapshot }),
  ];
  for (const goBack of ways) {
    world.signal({ type: "custom", name: "ring", entity: 1 });
    assert.deepEqual(goBack().events, []);
  }
  world.signal({ type: "custom", name: "ring", entity: 1 });
  assert.equal(heard.length, 1);
});

test("after loading a save from further back than the span, all is shown afresh", () => {
  const { world, heard, hit } = rolling(100, "sound");
  const save = world.snapshot();
  for (let round = 0; round < 2; round++) {
    hit();
    world.tick(1000);
    hit();
    world.restore(save);
  }
  assert.equal(heard.length, 4);
});

test("a rollbackMs that is no span of time is refused", () => {
  for (const rollbackMs of [-1, Number.NaN, Number.POSITIVE_INFINITY, "100", null]) {
    assert.throws(() => createView({ rollbackMs }), /rollbackMs is .*, but must be a number of milliseconds/);
  }
});
