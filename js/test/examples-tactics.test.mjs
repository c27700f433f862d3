import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { arenaOf, closeArenas, holding, tagged } from "./support/example-arena.mjs";
import { examplePacks } from "./support/example-packs.mjs";

const arena = arenaOf(examplePacks);
afterEach(closeArenas);

/** Two units with every ability, in the first turn of `a`. `pass` ends a turn and starts the other's. */
function battle() {
  const abilities = ["strike", "guard", "bash", "cut", "rally"].map((name) => `tactics:${name}`);
  const unit = { ...tagged("unit"), ...holding(...abilities) };
  const it = arena(unit, unit);
  const order = ["a", "b"];
  it.world.signal({ type: "turnStart", entity: "a" });
  return {
    ...it,
    act: (name) => it.use(`tactics:${name}`, { entity: order[0], target: order[1] }),
    pass(turns = 1) {
      for (let turn = 0; turn < turns; turn++) {
        it.world.signal({ type: "turnEnd", entity: order[0] });
        it.world.signal({ type: "turnStart", entity: order.reverse()[0] });
      }
    },
  };
}

test("a turn has 3 energy, and what is left does not carry over", () => {
  const { act, pass, health } = battle();
  act("strike");
  pass(2);
  assert.deepEqual(Array(4).fill("strike").map(act), [null, null, null, "cost"]);
  assert.deepEqual(health("b"), [76]);
});

test("block soaks several hits, and is gone at its holder's next turn", () => {
  const { world, act, pass, seen } = battle();
  ["guard", "guard"].forEach(act);
  pass();
  ["strike", "strike", "guard"].forEach(act);
  assert.deepEqual(seen("damaged", "dealt"), [0, 2]);
  pass();
  assert.equal(world.stat("b", "block"), 5);
  pass();
  assert.equal(world.stat("b", "block"), 0);
});

test("a bash costs the foe one turn, and rests for two", () => {
  const { act, pass } = battle();
  const turns = ["bash", "strike", "bash", "strike", "bash", "strike", "bash"].map((name) => {
    const refused = act(name);
    pass();
    return refused;
  });
  assert.deepEqual(turns, [null, "held", "cooldown", null, "cooldown", null, null]);
});

test("a cut bleeds for 3, 2 and 1, through block", () => {
  const { act, pass, seen } = battle();
  act("cut");
  pass();
  act("guard");
  pass(8);
  assert.deepEqual(seen("damaged", "dealt"), [3, 2, 1]);
});

test("a rally strengthens this turn and the next", () => {
  const { act, pass, seen } = battle();
  act("rally");
  for (let round = 0; round < 3; round++) {
    act("strike");
    pass(2);
  }
  assert.deepEqual(seen("damaged", "dealt"), [9, 9, 6]);
});

test("the end of a battle clears buffs and debuffs, and leaves abilities", () => {
  const { world, act, effects } = battle();
  const before = [effects("a"), effects("b")];
  assert.deepEqual(["rally", "cut"].map(act), [null, null]);
  world.signal({ type: "battleEnded" });
  assert.deepEqual([effects("a"), effects("b")], before);
});
