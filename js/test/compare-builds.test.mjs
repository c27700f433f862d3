// The checks with which support/compare-builds.mjs holds one build to another.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { CHECKS, recordGame } from "./support/compared-games.mjs";

const game = recordGame(createWorldSync, "busy", 1);

for (const [way, check] of Object.entries(CHECKS)) {
  test(`a build agrees with itself ${way}`, () => check(game, createWorldSync));
}

/** Makes worlds in which `method` is wrapped by `fault`. */
const planted = (method, fault) => (config) => {
  const world = createWorldSync(config);
  const sound = world[method].bind(world);
  return Object.assign(world, { [method]: (...values) => fault(sound, ...values) });
};

test("a wrong reply is shown with its game, its index, its call and a diff", () => {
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
    assert.throws(() => CHECKS[way](game, planted(method, fault)), /Game busy-1, call \d+, \{"op"/);
  });
}
