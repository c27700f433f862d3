import assert from "node:assert/strict";
import { test } from "node:test";
import { ability, ofType, packOf, rule, told, trio } from "./support/trio.mjs";

const tell = (on, data) => rule(on, [{ event: on, data }]);
const heard = (output) => ofType(output, "packEvent").map(({ name }) => name);
const endOf = (output) => ofType(output, "effectApplied").at(-1)?.endsMs;

test("the catalog is JSON, and names for people shift no hash", (t) => {
  const effect = { tags: ["buff"], use: { cooldown: 1 }, rules: [tell("use")] };
  const [plain, named] = [effect, { ...effect, name: "Zap", description: "Ow" }].map((zap) => trio(t, { zap }).world);
  assert.match(JSON.stringify(named.catalog), /"Zap".*"Ow"/);
  assert.deepEqual([named.configHash, named.hash()], [plain.configHash, plain.hash()]);
});

test("the oldest instance makes way, and loses stacks first", (t) => {
  const e = { vars: { n: 0 }, stack: { per: "application", instances: 2, max: 9 } };
  const { world, apply, held } = trio(t, { e });
  for (const n of [1, 2, 3]) apply("a", "e", { vars: { n }, stacks: n });
  const output = world.signal({ type: "remove", entity: "a", effect: "p:e", stacks: 3 });
  assert.deepEqual(
    held("a", "e").map(({ vars, stacks }) => [vars.n, stacks]),
    [[3, 2]],
  );
  assert.equal(ofType(output, "effectApplied").at(-1).stacks, 2);
});

test("instances per source go by its life, and those with none share one", (t) => {
  const { world, apply, held } = trio(t, { e: { stack: { per: "source", max: 9 } } });
  for (const source of [undefined, "b", undefined, "b"]) apply("a", "e", { source });
  world.kill("b");
  world.respawn("b");
  const [event] = ofType(apply("a", "e", { source: "b" }), "effectApplied");
  assert.deepEqual(
    held("a", "e").map(({ stacks }) => stacks),
    [2, 2, 1],
  );
  assert.deepEqual([event.stacks, event.source], [5, "b"]);
});

test("the longest timer stays, endless is longest, and no source keeps the old one", (t) => {
  const { apply } = trio(t, { e: { stack: { max: 9 } } });
  const ends = [5, 1, 7, undefined, 2].map((seconds) => endOf(apply("a", "e", { seconds })));
  assert.deepEqual(ends, [5000, 5000, 7000, null, null]);
  apply("b", "e", { source: "c" });
  assert.equal(ofType(apply("b", "e"), "effectApplied")[0].source, "c");
});

test("given vars are there for `start` and `reapplied`", (t) => {
  const { apply } = trio(t, {
    e: { vars: { n: 0 }, rules: [tell("start", { s: "v.n" }), tell("reapplied", { r: "v.n" })] },
  });
  assert.deepEqual(
    [4, 5].flatMap((n) => told(apply("a", "e", { vars: { n } }))),
    [{ s: 4 }, { r: 5 }],
  );
});

test("of seconds and turns, the first to run out ends it", (t) => {
  const { world, apply, held, turn } = trio(t, { e: { seconds: 1, turns: 1 } });
  for (const id of ["a", "b"]) apply(id, "e");
  turn("a");
  assert.deepEqual([held("a", "e").length, held("b", "e")[0].remainingTurns], [0, 1]);
  world.tick(1000);
  assert.deepEqual(held("b", "e"), []);
});

test("an effect that persists pauses at death, and resumes with no `end` or `start`", (t) => {
  const e = {
    attach: true,
    persists: true,
    seconds: 5,
    stack: { max: 9 },
    rules: ["start", "end", "death"].map((on) => tell(on)),
  };
  const { world, held } = trio(t, { e });
  world.tick(1000);
  assert.deepEqual(heard(world.kill("a")), ["death"]);
  world.tick(9000);
  const output = world.respawn("a");
  assert.deepEqual([heard(output), endOf(output), held("a", "e")[0].stacks], [[], 14000, 1]);
});

test("`end` follows `expire` and `death`, and is silent at a despawn or a reload", (t) => {
  const { world, apply } = trio(t, { e: { seconds: 1, rules: ["end", "expire", "death"].map((on) => tell(on)) } });
  const ways = [
    () => world.tick(1000),
    () => world.signal({ type: "remove", entity: "a", effect: "p:e" }),
    () => world.kill("a"),
    () => world.despawn("b"),
    () => world.configure({}),
  ];
  const ends = [..."aaabc"].map((id, index) => apply(id, "e") && heard(ways[index]()));
  assert.deepEqual(ends, [["expire", "end"], ["end"], ["death", "end"], [], []]);
});

test("an aura that is renewed as it expires does not flicker", (t) => {
  const aura = { every: 1, rules: [rule("interval", [{ apply: "glow", to: { near: 9 } }])] };
  const { world, apply, held } = trio(t, { aura, glow: { seconds: 1 } });
  apply("c", "aura");
  assert.deepEqual(ofType(world.tick(5500), "effectRemoved"), []);
  assert.equal(held("a", "glow").length, 1);
});

test("`set` may write what remains", (t) => {
  const longer = rule("damaged", [{ set: { remaining: "remaining * 2", remainingTurns: "remainingTurns + 3" } }]);
  const { world, apply } = trio(t, { e: { seconds: 3, turns: 1, rules: [longer] } });
  apply("a", "e");
  world.tick(1000);
  const { endsMs, remainingTurns } = ofType(world.damage({ target: "a", amount: 1 }), "effectApplied").at(-1);
  assert.deepEqual([endsMs, remainingTurns], [5000, 4]);
});

test("what a hit sets off runs before the next hit of the same rule", (t) => {
  const mend = packOf({ e: { attach: true, rules: [rule("damaged", [{ heal: 1 }])] } }, { id: "q" });
  const { use } = trio(t, {}, { packs: [mend, packOf({ twice: ability([{ damage: 5 }, { damage: 5 }]) })] });
  const order = use("twice").events.flatMap(({ type }) => type.match(/damaged|healed/) ?? []);
  assert.deepEqual(order, ["damaged", "healed", "damaged", "healed"]);
});

test("a rule does not hear the heals or applications that it set off", (t) => {
  const echo = { attach: true, rules: [rule("healed", [{ heal: 1 }]), rule("gaining", [{ apply: "mark" }])] };
  const { world, apply, held, health } = trio(t, { echo, mark: { stack: { max: 99 } }, other: {} });
  world.update("a", { health: 10 });
  world.heal({ target: "a", health: 5 });
  const before = held("a", "mark")[0]?.stacks ?? 0;
  apply("a", "other");
  assert.deepEqual([health("a"), held("a", "mark")[0].stacks - before], [16, 1]);
});

test("heal rules come before the healing stat, and `healed` tells what was gained", (t) => {
  const rules = [
    rule("outgoingHeal", [{ modify: { mul: 2 } }], { if: "heal.has('holy')" }),
    rule("incomingHeal", [{ modify: { add: 1 } }]),
    tell("healed", { gained: "heal.gained", x: "other.x" }),
  ];
  const { world } = trio(t, { e: { attach: true, stats: { healing: { mul: 3 } }, rules } });
  world.update("a", { health: 1 });
  const heal = () => told(world.heal({ source: "b", target: "a", health: 10, tags: ["holy"] }));
  assert.deepEqual(
    [...heal(), ...heal()],
    [
      { gained: 63, x: 3 },
      { gained: 36, x: 3 },
    ],
  );
});

test("a flash is heard by the attacker, with the event's numbers", (t) => {
  const e = { attach: true, rules: [tell("blackFlash", { streak: "data.streak", x: "other.x" })] };
  const { world } = trio(t, { e }, { blackFlash: { chancePercent: 100 } });
  assert.deepEqual(told(world.damage({ source: "a", target: "c", amount: 1 })), [{ streak: 1, x: 6 }]);
});

test("a change of haste scales what is left of a pending interval", (t) => {
  const beat = { every: "10 / self.stat('speed')", rules: [rule("interval", [{ event: "beat" }])] };
  const { world, apply } = trio(t, { beat, haste: { seconds: 1, stats: { speed: { mul: 4 } } } });
  apply("a", "beat");
  world.tick(2000);
  apply("a", "haste");
  // A fifth has passed, two fifths pass in the second of haste, and the rest take 4 s.
  const beats = ofType(world.tick(16_000), "packEvent").map(({ timeMs }) => timeMs);
  assert.deepEqual(beats, [7000, 17_000]);
});
