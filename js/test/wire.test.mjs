// Frequent calls cross as numbers. These hold that way equal to JSON where the input is odd.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createWorldSync } from "hitwire";
import { busyConfig } from "./support/busy-config.mjs";
import { wasmMemoryBytes } from "./support/memory.mjs";
import { call } from "./support/replay.mjs";

const echo = {
  format: 2,
  id: "echo",
  effects: {
    ear: { attach: true, rules: [{ on: "signal", do: [{ event: "heard", data: { ["__proto__"]: "data.x" } }] }] },
  },
};

function arena(config = { ...busyConfig(1), packs: [...busyConfig(1).packs, echo] }) {
  const world = createWorldSync(config);
  world.spawn({ id: "hero", role: "player", maxHealth: 1e9 });
  world.spawn({ id: 0, role: "enemy", maxHealth: 1e9 });
  return world;
}

/** Each command through a method, and through `other` on a twin. */
function assertSame(commands, other = (world, command) => JSON.parse(world.runJson(JSON.stringify(command)))) {
  const [world, twin] = [arena(), arena()];
  for (const command of commands) assert.deepEqual(call(world, command), other(twin, command));
  assert.equal(world.snapshot(), twin.snapshot());
}

/** For what `JSON.stringify` would turn into something else. */
const byRun = (world, command) => call({ run: () => world.run(command) }, { op: "run" });

const usesOfText = (text) => [
  { op: "spawn", id: text, maxHealth: 9 },
  { op: "spawn", id: 1, maxHealth: 9, name: text, kind: text, team: text, tags: [text] },
  { op: "get", id: 1 },
  { op: "despawn", id: 1 },
  { op: "has", id: text },
  { op: "move", id: text, x: 1, y: 2 },
  { op: "update", id: 0, name: text, tags: ["a", text] },
  { op: "damage", source: text, target: 0, amount: 1, tags: [text] },
  { op: "damage", target: text, amount: 1, tags: [text, text] },
  { op: "signal", type: "custom", name: text, data: { [text]: 1, x: 2 } },
  { op: "spawn", id: 2, shape: { form: "man", items: [{ id: text, slot: "hand" }] } },
  { op: "get", id: 2 },
  { op: "despawn", id: 2 },
  { op: "damage", target: 0, amount: 1, [text]: 1 },
  { op: "ids" },
  { op: "sync" },
  { op: "get", id: text },
  { op: "despawn", id: text },
];

const usesOfNumber = (number) => [
  { op: "spawn", id: number, maxHealth: 9 },
  { op: "spawn", id: "new", maxHealth: 9, stamina: number, position: { x: number, y: 0 } },
  { op: "move", id: 0, x: number, y: number, z: number },
  { op: "get", id: 0 },
  { op: "damage", source: "hero", target: 0, amount: number, reduction: number, attackId: number },
  { op: "damage", source: number, target: number, amount: 1 },
  { op: "heal", target: 0, health: number },
  { op: "update", id: 0, health: number },
  { op: "signal", type: "freeze", entity: 0, durationMs: number },
  { op: "signal", type: "custom", name: "n", data: { x: number } },
  { op: "tick", dtMs: Math.min(number, 1000) },
  { op: "despawn", id: "new" },
  { op: "despawn", id: number },
];

const names = (count, prefix = "n") => Array.from({ length: count }, (_, index) => prefix + index);

describe("a method gives what its command gives", () => {
  const texts = {
    "lone surrogates": ["\ud800", "a\udc00", "\udc00\ud800", "\ufffd"],
    "long names": [256, 257, 513].flatMap((length) => ["x".repeat(length), "🔥".repeat(length)]),
    "the names of Object's properties": ["__proto__", "constructor", "toString", "then"],
    "empty and unusual text": ["", "0", "\0", "\ufeffa", "é", '"\\\n'],
  };
  for (const [kind, list] of Object.entries(texts)) it(`for ${kind}`, () => assertSame(list.flatMap(usesOfText)));

  it("for -0, and numbers at the limits", () => {
    for (const number of [-0, -1, 0.1, 5e-324, 2 ** 31, 1e15, 1e15 + 1, 2 ** 53]) assertSame(usesOfNumber(number));
  });

  it("for values that JSON cannot hold", () => {
    assertSame([Number.NaN, -Infinity].flatMap(usesOfNumber), byRun);
    const odd = [new Array(2), Object.assign(["a"], { 2: "b" }), [undefined], new Set(["a"]), [Object("a")], [1n]];
    const uses = (tags) => [
      { op: "damage", target: 0, amount: 1, tags },
      { op: "spawn", id: 1, maxHealth: 1, effects: tags },
      { op: "signal", type: "custom", name: "n", data: tags },
    ];
    assertSame([["a"], ...odd].flatMap(uses), byRun);
  });

  it("for calls too large for the wire", () => {
    const uses = (count) => [
      { op: "damage", target: 0, amount: 1, tags: names(count) },
      { op: "signal", type: "custom", name: "n", data: Object.fromEntries(names(count).map((key) => [key, 1])) },
      { op: "spawn", id: count, tags: names(count, "t"), shape: { form: "man", afflictions: names(count) } },
      {
        op: "spawn",
        id: -count,
        shape: { form: "man", items: names(count).map((id) => ({ id, slot: "hand" })) },
        tags: ["late", `tag ${count}`],
      },
      { op: "sync" },
    ];
    assertSame([256, 257, 700, 1023, 1024, 2045, 2047, 2048, 5000].flatMap(uses));
  });

  it("for more moves than can wait", () => {
    assertSame(names(1000).map((_, x) => ({ op: "move", id: x % 3 ? 0 : "hero", x, y: -x })));
  });

  it("for class instances, and objects with no prototype", () => {
    class Arrow {
      target = 0;
      amount = 3;
      tags = class extends Array {}.of("sharp");
    }
    class Sprite {
      texture = "bat";
      y = 2;
      get x() {
        return 1;
      }
    }
    const [world, twin] = [arena(), arena()];
    const hit = { target: 0, amount: 3, tags: ["sharp"] };
    for (const odd of [new Arrow(), Object.assign(Object.create(null), hit), Object.create(hit)])
      assert.deepEqual(world.damage(odd), twin.run({ op: "damage", ...hit }));
    assert.deepEqual(world.respawn(0, new Sprite()), twin.run({ op: "respawn", id: 0, position: { x: 1, y: 2 } }));
  });
});

describe("an argument's getter", () => {
  /** A hit whose amount runs `act` when it is first read. */
  function hitThat(act, rest = {}) {
    let hasActed = false;
    return {
      target: 0,
      get amount() {
        if (!hasActed) {
          hasActed = true;
          act();
        }
        return 7;
      },
      ...rest,
    };
  }

  const acts = {
    "deal a hit": (world) => world.damage({ target: "hero", amount: 1, tags: ["inner"] }),
    "run a command": (world) => world.run({ op: "heal", target: "hero", health: 1 }),
    "move an entity": (world) => world.move(0, 1, 2),
    "make a checkpoint": (world) => world.checkpoint(),
    "give the target's slot to another": (world) => {
      world.despawn(0);
      world.spawn({ id: "heir", maxHealth: 50 });
      world.spawn({ id: 0, maxHealth: 60 });
    },
  };
  for (const [name, act] of Object.entries(acts)) {
    it(`may ${name}`, () => {
      const [world, twin] = [arena(), arena()];
      const rest = { source: "hero", tags: ["outer"] };
      act(twin);
      assert.deepEqual(world.damage(hitThat(() => act(world), rest)), twin.damage(hitThat(() => {}, rest)));
      assert.equal(world.snapshot(), twin.snapshot());
    });
  }

  it("may dispose of the world, and harms no other", () => {
    const world = arena();
    let heir;
    const replace = () => {
      world.dispose();
      heir = arena();
    };
    assert.throws(() => world.damage(hitThat(replace, { source: "new", tags: ["new"] })), { code: "disposed" });
    assert.deepEqual(heir.damage({ target: 0, amount: 1 }), arena().damage({ target: 0, amount: 1 }));
  });

  it("may grow wasm memory through another world", () => {
    const [world, other] = [arena({}), createWorldSync()];
    world.damage({ target: 0, amount: 100 });
    const grow = () => {
      for (let id = 0, bytes = wasmMemoryBytes(); wasmMemoryBytes() === bytes; id++) other.spawn({ id, maxHealth: 1 });
    };
    const { dealt } = world.damage(hitThat(grow));
    other.dispose();
    assert.equal(dealt, 7);
  });
});

describe("the wire", () => {
  it("keeps results right while wasm memory grows under its calls", () => {
    const [world, idle] = [arena({}), arena({})];
    const sizes = new Set();
    for (let x = 0; sizes.size < 4; x++) {
      const [id, tags] = [`${x}`.padEnd(250, "i"), [`${x}`.padEnd(250, "t"), "same"]];
      idle.move(0, x, 0);
      const [spawned] = world.spawn({ id, maxHealth: 9, tags, position: { x, y: 1 } }).events;
      assert.deepEqual([spawned.entity, spawned.tags, spawned.position.x], [id, tags, x]);
      assert.equal(idle.get(0).position.x, x);
      sizes.add(wasmMemoryBytes());
    }
    world.dispose();
  });

  it("writes and parses no JSON in a frequent call", (context) => {
    const world = arena();
    world.subscribe(() => {});
    const spies = [context.mock.method(JSON, "parse"), context.mock.method(JSON, "stringify")];
    const checkpoint = world.checkpoint();
    world.spawn({ id: "mimic", role: "enemy", maxHealth: 50, tags: ["spiky"], disguise: { prop: "Rock", radius: 5 } });
    world.spawn({ id: 1, shape: { form: "priest", items: [{ id: "axe", slot: "hand" }] } });
    for (let turn = 0; turn < 30; turn++) {
      for (const id of ["mimic", 1]) {
        world.move(id, turn, 0);
        world.update(id, { protected: turn % 5 === 0, name: `name ${turn}` });
        world.damage({ source: turn % 4 ? "hero" : "gone", target: id, amount: 9, tags: ["fire"], reduction: 1 });
        world.heal({ target: id, health: 1 });
        world.signal({ type: "custom", name: "ping", entity: id, data: { x: turn } });
        world.signal({ type: "freeze", entity: id, durationMs: 10 });
        if (!world.get(id).alive) world.respawn(id, { x: 0, y: 0 });
      }
      world.tick(200);
    }
    world.kill(1);
    world.despawn(1);
    world.despawn(1);
    world.has(1);
    world.rewind(checkpoint);
    const counts = () => spies.map((spy) => spy.mock.callCount());
    assert.deepEqual(counts(), [0, 0]);
    world.hash();
    assert.ok(counts().every(Boolean), "the spies missed a call that goes as JSON");
  });
});
