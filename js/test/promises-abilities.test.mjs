// To hunt for faults: HITWIRE_SEEDS=200 node --test js/test/promises-abilities.test.mjs
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import * as properties from "./support/properties.mjs";
import { call } from "./support/replay.mjs";
import { stormGame } from "./support/storm-game.mjs";

const seeds = Array.from({ length: Number(process.env.HITWIRE_SEEDS ?? 4) }, (_, index) => index + 1);
const games = seeds.map((seed) => stormGame(seed));
const tightGames = seeds
  .filter((seed) => seed % 3 === 1)
  .map((seed) => stormGame(-seed, { length: 60, budget: { fuel: 300 } }));
const allGames = [...games, ...tightGames];

function check(property, someGames) {
  for (const game of someGames) {
    const worlds = [];
    property(game, (config) => {
      worlds.push(createWorldSync(config));
      return worlds.at(-1);
    });
    for (const world of worlds) world.dispose();
  }
}

function refusedUseChangesNothing({ config, commands }, create) {
  const world = create(config);
  for (const command of commands) {
    const before = ["use", "offer", "choose"].includes(command.op) && world.snapshot();
    const { result } = call(world, command);
    if (!result?.refused) continue;
    assert.deepEqual([world.snapshot(), result.events, result.directives], [before, [], []], result.refused);
  }
}

const PROMISES = {
  "a view of the stream equals a view of sync()": properties.streamEqualsSync,
  "a twin that is restored before every call has the same future": properties.restoredTwinHasSameFuture,
  "rewind gives the Output and the future that restore gives": properties.rewindEqualsRestore,
  "slicing a tick changes nothing": properties.slicingChangesNothing,
  "methods give what runJson gives": properties.methodsEqualCommands,
  "a call that throws changes nothing": properties.refusalsChangeNothing,
  "a refused use, offer or choice changes nothing": refusedUseChangesNothing,
  "every handle stops exactly once": properties.everyHandleStopsOnce,
  "explain gives what the damage after it gives, and changes nothing": properties.explainForetellsDamage,
};

for (const [rule, property] of Object.entries(PROMISES)) {
  test(`with stats and abilities, ${rule}`, () => check(property, allGames));
}

test("the random games reach stats, abilities, shots, offers, summons and every trigger", () => {
  const reached = new Set();
  const note = ({ config, commands }, create) => {
    const world = create(config);
    for (const command of commands) {
      const { ok, result } = call(world, command);
      reached.add(ok && `${command.op}()`).add(result?.refused);
      for (const { type, name } of [...(result?.events ?? []), ...(result?.directives ?? [])]) {
        reached.add(type === "packEvent" ? `on:${name}` : type);
      }
    }
  };
  check(note, games);
  const expected = `
    stats used pushRequested summonRequested bolt vanished use() damageAll() configure() restore() respawn() despawn()
    missing held cooldown target cost on:end on:turnEnd on:battleEnded on:blackFlash on:streakEnded on:shapeChanged
    on:digivolutionStarted on:digivolutionFinished on:revealed shot on:touch on:expire offered chosen setWalls()`;
  const missed = expected.match(/\S+/g).filter((name) => !reached.has(name));
  assert.deepEqual(missed, []);
});
