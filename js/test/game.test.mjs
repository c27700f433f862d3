import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { eventsOf, on, pack } from "./support/packs.mjs";

const world = await createWorld({});
const HURT = [{ damage: 1 }];
const verdict = (game, effects, more) => world.check({ game, packs: [{ ...pack(effects, "m"), ...more }] });

test("a pack in metres plays alike in a game of pixels and in one of tiles", async (t) => {
  const reads = { x: "other.x", far: "other.distanceTo('self')", near: "self.count(3, it.alive)", aim: "point.x" };
  const actions = [
    { event: "reads", data: reads },
    { damage: 1, to: { near: 2 } },
    { push: 2, to: "other" },
    { summon: { kind: "imp", maxHealth: 1, at: { x: "self.x + 1", y: 0 } } },
  ];
  const mod = {
    ...pack({ spell: { attach: true, use: { range: 2 }, rules: [{ on: "use", do: actions }] } }, "m"),
    units: "metres",
  };
  for (const metre of [1, 32]) {
    const game = await createWorld({ game: { metre }, packs: [mod] });
    t.after(() => game.dispose());
    for (const id of [0, 2, 3, 4]) game.spawn({ id, maxHealth: 9, position: { x: id * metre, y: 0 } });
    assert.equal(game.use({ entity: 0, effect: "m:spell", target: 3 }).refused, "target");
    const output = game.use({ entity: 0, effect: "m:spell", target: 2 });
    assert.deepEqual(eventsOf(output, "packEvent")[0].data, { x: 2, far: 2, near: 2, aim: 2 });
    assert.deepEqual(
      eventsOf(output, "damaged").map(({ entity }) => entity),
      [2],
    );
    assert.equal(eventsOf(output, "pushRequested")[0].offset.x, 2 * metre);
    assert.equal(eventsOf(output, "summonRequested")[0].spec.position.x, metre);
  }
});

test("only metre and up are in the config's hash", async () => {
  const hashOf = (game) => {
    world.configure({ game });
    return world.configHash;
  };
  assert.equal(hashOf({ id: "meadow", tags: ["boss"], metre: 1, up: "z" }), hashOf(undefined));
  assert.equal(new Set([undefined, { metre: 2 }, { up: "y" }].map(hashOf)).size, 3);
  assert.throws(() => world.configure({ game: { metre: 0 } }), { path: "game.metre" });
});

const GAME = {
  kinds: ["slime"],
  tags: ["boss"],
  hitTags: ["melee"],
  signals: { levelUp: ["level"] },
  events: { reward: [] },
  pools: ["upgrade"],
};
const when = (condition) => ({ attach: true, rules: [{ on: "damaged", if: condition, do: HURT }] });
const hearing = (name, amount) => ({ attach: true, rules: [{ on: "signal", name, do: [{ heal: amount }] }] });

for (const [effect, key, words, sort] of [
  [when("self.has('bos')"), "rules[0].if", /the tag "bos".*did you mean "boss"/, "tag"],
  [when("hit.has('mele')"), "rules[0].if", /did you mean "melee"/, "hitTag"],
  [{ attach: "self.isKind('slim')" }, "attach", /the kind "slim".*did you mean "slime"/, "kind"],
  [hearing("levelup", 1), "rules[0].name", /did you mean "levelUp"/, "signal"],
  [hearing("levelUp", "data.lvel"), "rules[0].do[0].heal", /did you mean "levelUp.level"/, undefined],
  [on("kill", [{ event: "rewards" }]), "rules[0].do[0].event", /did you mean "reward"/, "event"],
  [{ offer: { upgrades: 1 } }, "offer.upgrades", /did you mean "upgrade"/, "pool"],
  [on("dealt", [{ push: 1, to: "other" }]), "rules[0].do[0].push", /"push"/, "answer"],
  [on("turnStart", HURT), "rules[0].on", /"turns"/, "answer"],
  [{ ...on("use", HURT), use: {} }, "use", /"use"/, "answer"],
  [{ attach: true, stats: { luck: { add: 1 } } }, "stats.luck", /the stat "luck", which nothing reads/, undefined],
]) {
  test(`linking tells of ${words.source} at ${key}`, () => {
    const more = { stats: { luck: 0 } };
    const { problems, idle } = verdict(GAME, { e: effect }, more);
    assert.deepEqual(
      problems.map(({ severity, origin }) => [severity, origin.key]),
      [["warning", `effects.e.${key}`]],
    );
    assert.match(problems[0].message, words);
    assert.equal(idle.m?.sort, sort);
    const open = verdict(undefined, { e: effect }, more);
    assert.deepEqual([open.problems, open.idle], [[], {}]);
  });
}

test("what the game or any pack provides is no warning", () => {
  const { problems, idle } = verdict(
    GAME,
    {
      a: when(
        "self.has('boss') && self.has('enemy') && self.has('wet') && hit.has('fire') && self.isKind('other:ogre')",
      ),
      b: { ...on("kill", [{ damage: 1, tags: ["fire"] }, { signal: "echo" }]), tags: ["wet"] },
      c: hearing("echo", "self.stat('luck')"),
      d: { offer: { upgrade: 1 }, stats: { luck: { add: 1 }, speed: { mul: 2 } } },
    },
    { stats: { luck: 0 } },
  );
  assert.deepEqual([problems, idle], [[], {}]);
});

test("a pack is idle until something hands out one of its effects", () => {
  const gem = pack({ gem: { stats: { speed: { mul: 2 } }, offer: { shop: 1 } } }, "gem");
  const idleWith = (game, effects = {}) => world.check({ game, packs: [gem, pack(effects, "m")] }).idle.gem;
  assert.deepEqual(idleWith({}), { sort: "pool", name: "shop" });
  assert.equal(idleWith({ pools: ["shop"] }), undefined);
  assert.equal(idleWith({ effects: ["gem:gem"] }), undefined);
  assert.equal(idleWith({}, { e: on("kill", [{ offer: "shop" }]) }), undefined);
  assert.equal(
    idleWith({}, { e: on("kill", [{ apply: "f" }]), f: { rules: [{ on: "start", do: [{ apply: "gem:gem" }] }] } }),
    undefined,
  );
  assert.equal(idleWith({}, { e: on("turnEnd", [{ apply: "gem:gem" }]) }).sort, "pool");
  assert.equal(verdict(undefined, { e: { holds: true } }).idle.m.sort, "effect");
});
