// To hunt for faults: HITWIRE_SEEDS=500 node --test js/test/promises.test.mjs
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { busyPack } from "./support/busy-config.mjs";
import { examplePacks } from "./support/example-packs.mjs";
import { on, pack, times } from "./support/packs.mjs";
import * as properties from "./support/properties.mjs";
import { randomGame } from "./support/random-calls.mjs";
import { call } from "./support/replay.mjs";

const seeds = Array.from({ length: Number(process.env.HITWIRE_SEEDS ?? 6) }, (_, index) => index + 1);
const allPacks = [busyPack, ...examplePacks];
const games = seeds.map((seed) => randomGame(seed, { packs: seed % 3 === 0 ? allPacks : [busyPack] }));
const steadyGames = seeds.map((seed) => randomGame(-seed, { travels: 0, length: 200 }));

/** So little that mods are often suspended. */
const TIGHT = { fuel: 100 };
const meddler = pack(
  {
    flood: { ...on("interval", [{ damage: 0.01, to: { near: 9 } }]), every: 0.05 },
    pest: on(
      "damaged",
      times(4, () => ({ if: "hit.depth == 0", damage: 0.01 })),
    ),
    giver: on("damaged", [{ if: "hit.depth == 0", apply: "busy:poison", to: { near: 9, limit: 2 } }]),
  },
  "meddler",
);
const tightGames = seeds.map((seed) =>
  randomGame(100 + seed, {
    packs: [...allPacks, meddler],
    budget: { ...TIGHT, except: seed % 2 ? [] : ["busy"] },
    length: 200,
    switches: 4,
  }),
);

/** Checks a property, with the methods that `plant` returns in place of each world's own. */
function check(property, someGames, plant = () => ({})) {
  for (const game of someGames) {
    const worlds = [];
    const create = (config) => {
      const world = createWorldSync(config);
      worlds.push(world);
      const planted = plant(world, config);
      const get = (_, key) => planted[key] ?? (typeof world[key] === "function" ? world[key].bind(world) : world[key]);
      return new Proxy({}, { get });
    };
    property(game, create);
    for (const world of worlds) world.dispose();
  }
}

const lacking = (type, output) => ({
  ...output,
  events: output.events.filter((event) => event.type !== type),
  directives: output.directives.filter((directive) => directive.type !== type),
});

/** A hit too small to see, which spends rolls. */
const graze = (world, hit) => call(world, { op: "damage", ...hit, amount: 1e-300 });

const PROMISES = [
  {
    rule: "a view of the stream equals a view of sync(), across restore and configure too",
    property: properties.streamEqualsSync,
    fault: "a restore that does not tell vitals",
    plant: (world) => ({ restore: (...saved) => lacking("vitals", world.restore(...saved)) }),
  },
  {
    rule: "a twin that is restored before every call has the same future",
    property: properties.restoredTwinHasSameFuture,
    fault: "a restore that ends stuns",
    plant: (world) => ({
      restore(...saved) {
        const output = world.restore(...saved);
        for (const entity of world.ids()) world.signal({ type: "freeze", entity, durationMs: 0 });
        return output;
      },
    }),
  },
  {
    rule: "rewind gives the Output and the future that restore gives",
    property: properties.rewindEqualsRestore,
    fault: "a reused checkpoint that keeps its old state",
    plant: (world) => ({ checkpoint: (old) => old ?? world.checkpoint() }),
  },
  {
    rule: "however a tick is sliced, the same things happen at the same times",
    property: properties.slicingChangesNothing,
    fault: "a tick that drops what is under a microsecond",
    plant: (world) => ({ tick: (dtMs) => world.tick(Math.floor(dtMs * 1000) / 1000) }),
  },
  {
    rule: "methods give what runJson gives",
    property: properties.methodsEqualCommands,
    fault: "a move that loses z",
    plant: (world) => ({ move: (id, x, y) => world.move(id, x, y) }),
  },
  {
    rule: "a refused call changes nothing, tells nobody and spends no roll",
    property: properties.refusalsChangeNothing,
    fault: "a patch that is applied key by key",
    plant: (world) => ({
      update(id, patch) {
        world.update(id, { name: patch.name });
        return world.update(id, patch);
      },
    }),
  },
  {
    rule: "every handle stops exactly once",
    property: properties.everyHandleStopsOnce,
    fault: "a despawn that leaves music playing",
    plant: (world) => ({ despawn: (id) => lacking("stop", world.despawn(id)) }),
  },
  {
    rule: "explain gives what the damage after it gives, and changes nothing",
    property: properties.explainForetellsDamage,
    fault: "an explain that spends a roll",
    plant: (world) => ({
      explain(hit) {
        const explanation = world.explain(hit);
        graze(world, hit);
        return explanation;
      },
    }),
  },
  {
    rule: "volumes, texts, colours and particles shift no roll and no hash",
    property: properties.looksShiftNothing,
    on: steadyGames,
    fault: "a hash that covers a volume",
    plant: (world) => ({ hash: () => world.hash() + world.config.blackFlash.soundVolume }),
  },
  {
    rule: "adding a mod shifts no other mod's rolls",
    property: properties.addedModShiftsNoRoll,
    on: steadyGames,
    fault: "a second pack that draws from the others' streams",
    plant: (world, config) => ({
      damage(hit) {
        if (config.packs.length > 1) graze(world, hit);
        return world.damage(hit);
      },
    }),
  },
];

for (const { rule, property, on = games, fault, plant } of PROMISES) {
  test(rule, () => check(property, on));
  // The other two need a game that keeps its config.
  if (on === games) test(`${rule}, as mods are switched and suspended`, () => check(property, tightGames));
  test(`its check catches ${fault}`, () => assert.throws(() => check(property, on, plant), assert.AssertionError));
}

test("under a tight budget too, looks shift no roll and no hash", () => {
  const options = { packs: [...allPacks, meddler], budget: TIGHT, travels: 0, length: 200 };
  check(
    properties.looksShiftNothing,
    seeds.map((seed) => randomGame(seed, options)),
  );
});

test("the random games reach every event, directive, block and refusal", () => {
  const reached = new Set();
  for (const { config, commands } of games) {
    const world = createWorldSync(config);
    for (const command of commands) {
      const { ok, result, error } = call(world, command);
      reached.add(ok ? `${command.op}()` : error.code).add(result?.blocked);
      for (const { type } of [...(result?.events ?? []), ...(result?.directives ?? [])]) reached.add(type);
    }
    world.dispose();
  }
  const expected = `
    spawned updated despawned damaged healed died vitals blackFlash streakEnded digivolutionStarted
    digivolutionFinished revealed disguised disguiseDropped wanderStarted shapeChanged shapeChangeRefused
    itemDestroyed vanished effectApplied effectRemoved packEvent packProblem
    appearance control music aura stop sound particles hitSplat hud notification chat spin flip teleport cue
    dead protected cancelled restore() configure()
    invalid_input invalid_config unknown_entity duplicate_entity limit_exceeded bad_snapshot`;
  const missed = expected.match(/\S+/g).filter((name) => !reached.has(name));
  assert.deepEqual(missed, []);
  assert.ok(allPacks.length > 1, "no example mod was found");
});

test("the games under a tight budget suspend and resume mods, and put effects to sleep and wake them", () => {
  const reached = new Set();
  for (const { config, commands } of tightGames) {
    const world = createWorldSync(config);
    const dormant = () => world.ids().flatMap((id) => world.get(id).dormant).length;
    for (const command of commands) {
      const [before, op] = [dormant(), command.type ?? command.op];
      for (const { type } of call(world, command).result?.events ?? []) reached.add(`${op}:${type}`);
      if (dormant() !== before) reached.add(`${op}:${dormant() > before ? "sleep" : "wake"}`);
    }
    world.dispose();
  }
  const expected = `tick:packSuspended damage:packSuspended resume:packResumed restore:packResumed
    configure:sleep configure:wake resume:wake apply:sleep spawn:sleep`;
  const missed = expected.match(/\S+/g).filter((name) => !reached.has(name));
  assert.deepEqual(missed, []);
});
