// fixtures/snapshot-format-1.json stands for players' saves: never write it anew. It was taken at 1,500 ms.
// At 500 ms "hero" flashed "ogre" into a transformation, walked out of the range of "mimic", took two stacks of
// poison and rang its bell; 7 was frozen for 2 s and its ward of 25 took 10; and in a battle, "lycan" spent its one
// action and "priest" became a ghost.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { seededDice } from "./support/random-calls.mjs";

const saved = readFileSync(new URL("fixtures/snapshot-format-1.json", import.meta.url), "utf8");

function opened(text = saved) {
  const world = createWorldSync({});
  world.restore(text);
  return world;
}

/** The error with which a running world refuses a snapshot, having changed nothing and told nobody. */
function refusal(text) {
  const world = createWorldSync({ seed: 3, blackFlash: {} });
  world.spawn({ id: "hero", maxHealth: 9 });
  world.tick(5);
  world.subscribe(() => assert.fail("an Output was delivered"));
  const before = world.snapshot();
  const { error } = JSON.parse(world.runJson(JSON.stringify({ op: "restore", snapshot: text })));
  assert.throws(() => world.restore(text), { name: "HitwireError", code: "bad_snapshot", message: error?.message });
  assert.deepEqual([world.snapshot(), world.timeMs, world.has("ogre")], [before, 5, false]);
  return error;
}

/** The fixture with one value replaced; `undefined` removes it. */
function edited(path, value) {
  const snapshot = JSON.parse(saved);
  const keys = path.split(".");
  keys.slice(0, -1).reduce((parent, key) => parent[key], snapshot)[keys.at(-1)] = value;
  return JSON.stringify(snapshot);
}

function leavesOf(value, path = []) {
  if (typeof value !== "object") return [[path.join("."), value]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

test("a format-1 snapshot's timers run on from where they were", () => {
  const world = opened();
  assert.equal(world.timeMs, 1500);
  assert.deepEqual(world.ids(), ["hero", "ogre", "mimic", 7, "priest", "lycan", "corpse"]);
  const playing = world.sync().directives.filter(({ handle }) => handle);
  assert.deepEqual(
    playing.map(({ type, entity, startedMs, durationMs }) => [type, entity, startedMs, durationMs]),
    [
      ["music", "ogre", 500, 10_000],
      ["aura", "ogre", 500, 10_000],
      ["aura", "hero", 500, 3000],
    ],
  );
  const { events, directives } = world.tick(9000);
  const brief = (items) =>
    items.map(({ timeMs, type, entity, handle }) => [Math.round(timeMs), type, entity ?? handle]);
  assert.deepEqual(brief(events), [
    [2500, "damaged", "hero"],
    [2500, "disguised", "mimic"],
    [3500, "damaged", "hero"],
    [3500, "effectRemoved", "hero"],
    [10_500, "digivolutionFinished", "ogre"],
    [10_500, "vitals", "ogre"],
  ]);
  assert.deepEqual(brief(directives.filter(({ type }) => ["flip", "spin", "control", "stop"].includes(type))), [
    [1833, "flip", "mimic"],
    [2500, "control", 7],
    [2517, "spin", "mimic"],
    [3500, "stop", playing[2].handle],
    [10_500, "control", "ogre"],
    [10_500, "stop", playing[0].handle],
    [10_500, "stop", playing[1].handle],
  ]);
  assert.deepEqual([events[0].source, events[0].amount, world.get("hero").health], ["mimic", 4, 88]);
  assert.equal(world.get("ogre").maxHealth, 100 * 2 * 1.5);
});

test("a format-1 snapshot keeps its swing, streak, vars, battle, corpse and count of lives", () => {
  const world = opened();
  const swing = (attackId, target) => world.damage({ source: "hero", target, amount: 10, attackId }).dealt;
  assert.equal(swing(1, 7), 10 * 2 - 15);
  assert.equal(swing(2, "mimic"), 10 * 2 * 2);
  assert.equal(world.signal({ type: "changeShape", entity: "lycan" }).events[0].reason, "uncontrolled");
  assert.deepEqual(world.get("lycan").shape.items, [{ id: "axe", slot: "hand" }]);
  assert.equal(world.signal({ type: "battleEnded" }).events[0].type, "vanished");
  assert.equal(world.get("priest").alive, false);
  assert.deepEqual(world.get("corpse").appearance.colors, [0x111111, 0x222222]);
  world.respawn("priest");
  assert.deepEqual([world.get("priest").shape.form, world.get("priest").life], ["priest", 9]);
});

test("a format-1 snapshot keeps its spent rules, cooldowns and rolls", () => {
  const world = opened();
  const ring = () => world.signal({ type: "custom", name: "ring" }).events.map(({ name, data }) => data.roll ?? name);
  // The roll that the saved world itself made next.
  assert.deepEqual(ring(), [0.2509342348938802]);
  world.tick(3999);
  assert.ok(!ring().includes("slow"));
  world.tick(1);
  assert.deepEqual(ring().slice(0, -1), ["slow"]);
});

test("a snapshot that a formatter or a database respelled still opens", () => {
  const backwards = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const respellings = [
    `${saved}\r\n`,
    JSON.stringify(JSON.parse(saved), null, "\t"),
    JSON.stringify(JSON.parse(saved), backwards),
    saved.replaceAll("hero", "h\\u0065ro").replace('"health":96', '"health":9.60e1'),
  ];
  for (const text of respellings) assert.equal(opened(text).snapshot(), opened().snapshot());
});

test("a truncated snapshot, and text that is none, are refused", () => {
  const { fraction } = seededDice(1);
  const lengths = [0, 1, saved.length - 1, ...Array.from({ length: 100 }, () => fraction() * saved.length)];
  for (const length of lengths) refusal(saved.slice(0, length));
  for (const text of ["null", "[]", "{}", '"save"', '{"format":1}', saved + saved, "[".repeat(1e5)]) refusal(text);
});

test("a snapshot with any one value edited or removed is refused", () => {
  const other = { number: (value) => value + 1, string: (value) => `${value}1`, boolean: (value) => !value };
  for (const [path, value] of leavesOf(JSON.parse(saved))) {
    refusal(edited(path, other[typeof value](value)));
    // To leave out a default, 0 or false, is only to respell it.
    if (value) refusal(edited(path, undefined));
  }
  refusal(edited("entities.0.gold", 1));
  assert.equal(refusal(edited("entities.0.health", 97)).path, "checksum");
  assert.equal(refusal(saved.replace("titan", "Titan")).path, "checksum");
});

test("a snapshot that contradicts itself is refused for that, whatever its checksum", () => {
  const contradictions = [
    ["entities.0.health", 101, "entities[0]"],
    ["entities.0.stamina", 21, "entities[0]"],
    ["entities.0.effects.instances.1.effect", "old:missing", "entities[0]"],
    ["entities.0.effects.instances.1.stacks", 0, "entities[0]"],
    ["entities.0.effects.instances.1.nextInterval", "1", "entities[0]"],
    ["entities.0.effects.instances.1.serial", 1, "world.serials"],
    ["entities.1.id", "hero", "entities[1]"],
    ["entities.1.order", 1, "entities[1]"],
    ["entities.1.health", 0, "entities[1]"],
    ["entities.1.mechanics.evolution.ends", "1", "entities[1]"],
    ["entities.2.mechanics.disguise.pose.countdown", 121, "entities[2]"],
    ["entities.3.mechanics.stun.until", "1", "entities[3]"],
    ["entities.3.effects.instances.0.vars", {}, "entities[3]"],
    ["entities.5.mechanics.shape.state.items.0.slot", "tail", "entities[5]"],
    ["entities.5.baseMaxHealth", 41, "entities[5]"],
    ["entities.6.mechanics.blackFlash.streak", 1, "entities[6]"],
    ["world.lives", 6, "world.lives"],
    ["world.carry", 2, "world.time"],
    ["config", '{"blackFlash":{"chancePercent":101}}', "config"],
  ];
  for (const [path, value, blamed] of contradictions) assert.equal(refusal(edited(path, value)).path, blamed, path);
});

test("a snapshot of a newer format is refused with advice to update", () => {
  for (const text of [edited("format", 4), '{"format":4,"regions":[]}', '{"areas":[],"format":4}']) {
    const { path, message } = refusal(text);
    assert.equal(path, "format");
    assert.match(message, /is 4.*update hitwire/);
  }
});

test("restoring with a config is restoring and then configuring, or nothing", () => {
  const config = {
    ...opened().config,
    digivolution: { digivolutionMusicVolume: 0.2 },
    packParams: { old: { bite: 5 } },
  };
  const [atOnce, inTurn] = [createWorldSync({}), opened()];
  assert.throws(() => atOnce.restore(saved, { blackFlash: 5 }), { code: "invalid_config" });
  assert.deepEqual([atOnce.ids(), atOnce.timeMs], [[], 0]);
  atOnce.restore(saved, config);
  inTurn.configure(config);
  assert.equal(atOnce.snapshot(), inTurn.snapshot());
  assert.equal(atOnce.tick(1000).events[0].amount, 5 * 2);
});
