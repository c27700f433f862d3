// Holds this build to games that release 0.1.0 played.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { GAME_KINDS } from "./support/game-kinds.mjs";
import { CHECKS, savedGames } from "./support/recorded-games.mjs";

const games = savedGames();
const gameOf = (kind) => games.find(({ name }) => name.startsWith(kind));
const resultsOf = ({ steps }) => steps.map(({ reply }) => JSON.parse(reply).result);

for (const game of games) {
  for (const [way, check] of Object.entries(CHECKS)) {
    test(`${game.name} gives the recorded replies ${way}`, () => check(game, createWorldSync));
  }
}

test("the games hold every kind, a crowd, and a pack that runs out of fuel", () => {
  for (const kind of Object.keys(GAME_KINDS)) assert.ok(gameOf(kind), kind);
  assert.ok(resultsOf(gameOf("crowd")).some((result) => Array.isArray(result) && result.length >= 60));
  const results = resultsOf(gameOf("out-of-fuel"));
  const events = results.flatMap((result) => result?.events ?? []);
  assert.ok(events.some(({ type, effect }) => type === "packProblem" && effect.startsWith("greedy:")));
  assert.ok(results.some((result) => result?.pendingMs > 0));
});

test("every snapshot of the release keeps its hash", () => {
  const world = createWorldSync();
  const checkups = games.flatMap(({ steps }) =>
    steps.flatMap(({ command }, index) => (command.op === "snapshot" ? [steps.slice(index, index + 2)] : [])),
  );
  assert.ok(checkups.length > 50);
  for (const steps of checkups) {
    const [snapshot, hash] = resultsOf({ steps });
    world.restore(snapshot);
    assert.equal(world.hash(), hash);
  }
});

/** Makes worlds in which `method` is wrapped by `fault`. */
const planted = (method, fault) => (config) => {
  const world = createWorldSync(config);
  const sound = world[method].bind(world);
  return Object.assign(world, { [method]: (...values) => fault(sound, ...values) });
};

test("a wrong reply is shown with its game, its index, its call and a diff", () => {
  const game = gameOf("busy");
  const index = game.steps.findIndex(({ reply }) => reply.includes('"type":"died"'));
  const create = planted("runJson", (runJson, text) => runJson(text).replace('"type":"died"', '"type":"slept"'));
  assert.throws(
    () => CHECKS["through runJson"](game, create),
    ({ message }) => {
      assert.equal(message.split("\n")[0], `Game busy-1, call ${index}, ${JSON.stringify(game.steps[index].command)}`);
      assert.match(message, /^- +"type": "died",$.*^\+ +"type": "slept",$/ms);
      return true;
    },
  );
});

const reversed = (object) => Object.fromEntries(Object.entries(object).reverse());
const FAULTS = [
  [
    "a hit that is a hair too hard",
    "through the methods",
    "damage",
    (damage, hit) => damage({ ...hit, amount: hit.amount * (1 + 1e-15) }),
  ],
  ["keys in another order", "through the methods", "tick", (tick, dtMs) => reversed(tick(dtMs))],
  [
    "a key that holds undefined",
    "through the methods",
    "spawn",
    (spawn, spec) => ({ ...spawn(spec), full: undefined }),
  ],
  ["a lost move", "through the methods", "move", (move, id, x, y) => (typeof y === "string" ? move(id, x, y) : null)],
  ["a number written another way", "through runJson", "runJson", (run, text) => run(text).replace(":0,", ":0.0,")],
  [
    "a refusal with another code",
    "through runJson",
    "runJson",
    (run, text) => run(text).replace("unknown_entity", "invalid_input"),
  ],
  ["a restore that drops the config", "from each snapshot", "restore", (restore, snapshot) => restore(snapshot, {})],
];

for (const [name, way, method, fault] of FAULTS) {
  test(`${name} is caught`, () => {
    assert.throws(() => CHECKS[way](gameOf("busy"), planted(method, fault)), /Game busy-1, call \d+, \{"op"/);
  });
}
