import assert from "node:assert/strict";
import { test } from "node:test";
import { ability, ofType, rule, told, trio } from "./support/trio.mjs";

const IMP = { kind: "imp", maxHealth: 5 };
const requests = (output) => ofType(output, "summonRequested");
const bit = (condition) => `${condition} ? 1 : 0`;

test("`ignore` passes an effect's protection, but not the game's", (t) => {
  const pierce = { attach: true, rules: [rule("outgoing", [{ ignore: ["ward"] }])] };
  const { world, apply } = trio(t, { pierce, ward: { tags: ["ward"], protects: true } });
  apply("b", "ward");
  world.update("c", { protected: true });
  assert.deepEqual(
    ["b", "c"].map((target) => world.damage({ source: "a", target, amount: 1 }).blocked),
    [null, "protected"],
  );
});

test("`kill` is credited and passes all but the game's protection; `revive` is a respawn in place", (t) => {
  const effects = {
    slay: ability([{ kill: true, to: { near: 9 } }]),
    raise: ability([{ revive: 7, to: "other" }]),
    ward: { protects: true },
  };
  const { world, use, apply, health } = trio(t, effects);
  apply("b", "ward");
  world.update("c", { protected: true });
  assert.deepEqual(
    ofType(use("slay"), "died").map(({ entity, killer }) => [entity, killer]),
    [["b", "a"]],
  );
  for (const target of ["b", "c"]) use("raise", { target });
  assert.deepEqual([health("b"), health("c"), world.get("b").position.x], [7, 100, 3]);
});

test("a signal carries its data and its sender, and a queued hit inherits no data", (t) => {
  const hear = (on) => rule(on, [{ event: on, data: { n: "data('n', 0)", x: "other.x" } }]);
  const send = ability([
    { signal: "s", data: { n: 2 }, to: "other" },
    { damage: 1, to: "other" },
  ]);
  const { use } = trio(t, { send, ear: { attach: true, rules: [hear("signal"), hear("damaged")] } });
  assert.deepEqual(told(use("send", { entity: "c", target: "a", data: { n: 9 } })), [
    { n: 2, x: 6 },
    { n: 0, x: 6 },
  ]);
});

test("`shape` keeps health's fraction, and an unknown form is a warning", (t) => {
  const shapeChanger = { forms: { man: { maxHealth: 40 }, wolf: { maxHealth: 80 } } };
  const effects = { howl: ability([{ shape: "wolf" }]), odd: ability([{ shape: "newt" }]) };
  const { world, use, health } = trio(t, effects, { shapeChanger });
  world.spawn({ id: "d", shape: { form: "man" }, health: 10 });
  assert.deepEqual([ofType(use("howl", { entity: "d" }), "shapeChanged")[0].cause, health("d")], ["pack", 20]);
  assert.match(JSON.stringify(world.warnings), /newt/);
});

test("`explain` says why an action cannot apply", (t) => {
  const { world } = trio(t, { e: { attach: true, rules: [rule("damaged", [{ evolve: true }, { shape: "wolf" }])] } });
  const details = world.explain({ target: "b", amount: 1 }).steps.map(({ detail }) => detail);
  assert.match(details.join("\n"), /is off|not on/);
});

test("a disguised summons is not revealed by its owner", (t) => {
  const { world, use } = trio(t, { hide: ability([{ disguise: { prop: "crate", radius: 2 }, to: "other" }]) });
  world.spawn({ id: "trap", role: "enemy", owner: "a", maxHealth: 1, position: { x: 1, y: 0 } });
  use("hide", { target: "trap" });
  assert.deepEqual(ofType(world.tick(500), "revealed"), []);
  world.spawn({ id: "stranger", role: "player", maxHealth: 1, position: { x: 1, y: 1 } });
  assert.equal(ofType(world.tick(500), "revealed").length, 1);
});

test("a push goes away, a negative one pulls, and one from the same spot does nothing", (t) => {
  const pushes = [
    { push: 2, to: "other", seconds: 0.5 },
    { push: -1, to: "other" },
    { push: 5 },
    { push: { x: 0, y: 4 } },
  ];
  const { use } = trio(t, { e: ability(pushes) });
  const asked = ofType(use("e", { target: "b" }), "pushRequested");
  assert.deepEqual(
    asked.map(({ entity, offset, durationMs }) => `${entity} ${offset.x} ${offset.y} ${durationMs}`),
    ["b 2 0 500", "b -1 0 0", "a 0 4 0"],
  );
});

test("a summons has its owner's side, counts while it is asked for or lives, and vanishes", (t) => {
  const { world, use } = trio(t, { e: ability([{ summon: { ...IMP, max: 1, seconds: 1 } }]) });
  assert.deepEqual([requests(use("e")).length, requests(use("e")).length], [1, 0]);
  world.tick(1000);
  world.spawn({ id: "imp", ...requests(use("e"))[0].spec });
  const { owner, role, team } = world.get("imp");
  assert.deepEqual([owner, role, team], ["a", "player", world.get("a").team]);
  world.tick(1);
  assert.deepEqual(requests(use("e")), []);
  assert.equal(ofType(world.tick(1000), "vanished").length, 1);
  assert.equal(requests(use("e")).length, 1);
});

test("an unanswered summon request counts for a second at any frame rate, or until a turn signal", (t) => {
  for (const frames of [1, 5, 144]) {
    const { world, use } = trio(t, { e: ability([{ summon: { ...IMP, max: 1 } }]) });
    const asks = () => requests(use("e")).length;
    assert.equal(asks(), 1);
    for (let frame = 0; frame < frames; frame++) {
      world.tick(990 / frames);
      assert.equal(asks(), 0);
    }
    world.tick(11);
    assert.deepEqual([asks(), asks()], [1, 0]);
    world.signal({ type: "turnStart", entity: "b" });
    assert.equal(asks(), 1);
  }
});

test("a revived summoner keeps its summons, which still count toward its `max`", (t) => {
  const phoenix = { attach: true, rules: [rule("death", [{ revive: 50 }])] };
  const { world, use } = trio(t, { e: ability([{ summon: { ...IMP, max: 1 } }]), phoenix });
  world.spawn({ id: "imp", ...requests(use("e"))[0].spec });
  world.damage({ target: "a", amount: 500 });
  world.tick(2000);
  assert.deepEqual([world.get("a").health, world.get("imp").owner, requests(use("e"))], [50, "a", []]);
});

test("summons that summon stop at 256 for their root owner", (t) => {
  const summons = [..."vwxyz"].map((kind) => ({ summon: { ...IMP, kind, max: 64, effects: ["brood"] } }));
  const { world, apply } = trio(t, { brood: { rules: [rule("start", summons)] } });
  const asked = requests(apply("a", "brood"));
  for (let id = 0; id < asked.length && id < 300; id++) asked.push(...requests(world.spawn({ id, ...asked[id].spec })));
  assert.equal(asked.length, 256);
});

test("an owner is bound to one life", (t) => {
  const { world, use } = trio(t, { e: ability([{ event: "e", data: { owned: bit("self.ownedBy('other')") } }]) });
  world.spawn({ id: "pet", owner: "a", maxHealth: 1 });
  const ask = () => told(use("e", { entity: "pet", target: "a" }))[0].owned;
  const before = ask();
  world.kill("a");
  world.respawn("a");
  assert.deepEqual([before, ask()], [1, 0]);
});

test("a search leaves out the holder and the centre, and sorts lowest first", (t) => {
  const find = (to) => ability([{ event: "e", to }]);
  const { world, use } = trio(t, {
    around: find({ around: "other" }),
    sorted: find({ sort: "-it.x", limit: "1 + 1" }),
  });
  world.spawn({ id: "d", maxHealth: 1, position: { x: 1e6, y: 0 } });
  const found = (name) => ofType(use(name, { target: "c" }), "packEvent").map(({ entity }) => entity);
  assert.deepEqual(
    [found("around"), found("sorted")],
    [
      ["b", "d"],
      ["d", "c"],
    ],
  );
});

test("an absent party is nobody's ally, and far away", (t) => {
  const data = {
    any: bit("self.is('other') || other.is('owner') || self.allyOf('other') || self.ownedBy('owner')"),
    far: "self.distanceTo('other')",
    near: "self.count(5, it.alive)",
    power: "pow(2, 10)",
  };
  assert.deepEqual(told(trio(t, { e: ability([{ event: "e", data }]) }).use("e")), [
    { any: 0, far: 1e15, near: 1, power: 1024 },
  ]);
});

test("a bolt tells both of its ends", (t) => {
  const { use } = trio(t, { e: ability([{ emit: { type: "bolt", effect: "ray" }, to: "other" }]) });
  const [{ from, entity, fromPosition, position }] = ofType(use("e", { target: "c" }), "bolt");
  assert.deepEqual([from, entity, fromPosition.x, position.x], ["a", "c", 0, 6]);
});

test("an action that cannot work on its target gets a warning, and explain does not say that it ran", (t) => {
  for (const [trigger, action, verb] of [
    ["damaged", { revive: 5, to: { near: 9 } }, "revive"],
    ["death", { apply: "mark" }, "apply"],
    ["death", { heal: 5 }, "heal"],
    ["damaged", { remove: true, to: "other" }, "remove"],
  ]) {
    const { world, apply } = trio(t, { e: { rules: [rule(trigger, [action])] }, mark: {} });
    assert.equal(world.warnings.filter((warning) => warning.includes("rules[0].do[0]")).length, 1, verb);
    apply("b", "e");
    const { steps } = world.explain({ source: "a", target: "b", amount: trigger === "death" ? 500 : 1 });
    assert.equal(steps.find((step) => step.on === trigger).detail, `skipped ${verb}`);
  }
});

test("explain tells what a `modify` did, in round numbers", (t) => {
  const rules = [rule("attack", [{ modify: { add: 0.2 } }]), rule("defend", [{ modify: { mul: 0.5 } }])];
  const { world } = trio(t, { e: { attach: true, rules } });
  const { steps } = world.explain({ source: "a", target: "b", amount: 0.1 });
  const shown = steps.filter(({ by }) => by === "p:e" || by === "world").map(({ detail }) => detail);
  assert.deepEqual(shown, ["+ 0.2", "× 0.5", "dealt 0.15, leaving 99.85 health"]);
});
