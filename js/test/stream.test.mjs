import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "hitwire";
import { createView, openStream } from "hitwire/view";

const kit = {
  format: 2,
  id: "kit",
  effects: {
    burn: {
      seconds: 2,
      offer: { upgrade: 1 },
      show: [{ type: "aura", effect: "flames", colors: ["#ff6d00", "#ffd54f"] }],
    },
    dart: { seconds: 1, shot: { speed: 4 }, rules: [{ on: "touch", do: [{ damage: 1, to: "other" }] }] },
    moon: { seconds: 2, shot: { orbit: 1, turn: 90, hits: 0 } },
    arms: {
      use: { cooldown: 0.1 },
      rules: [
        { on: "use", do: [{ launch: "dart" }, { launch: "moon" }] },
        {
          on: "damaged",
          do: [{ apply: "burn", to: "other" }, { emit: { type: "chat", text: "{self.name} is hurt" } }],
        },
      ],
    },
  },
};
const config = { seed: 1, packs: [kit], blackFlash: { chancePercent: 30 }, digivolution: { chancePercent: 50 } };

function watch(world, options) {
  const client = { view: createView(), wire: [] };
  const send = (output) => client.view.apply(JSON.parse(client.wire[client.wire.push(JSON.stringify(output)) - 1]));
  return Object.assign(client, openStream(world, { ...options, send }));
}
const stateOf = ({ entities, playing, shots }) => ({ entities, playing, shots });

test("a view that has had a stream from the start equals one that has had only a new stream's first message", async () => {
  const types = new Set();
  for (let seed = 1; seed <= 8; seed++) {
    let bits = seed;
    const roll = (count) => {
      bits = (Math.imul(bits, 1664525) + 1013904223) >>> 0;
      return (bits >>> 8) % count;
    };
    const pick = (list) => list[roll(list.length)];
    const ids = ["red", "blue", "a", "b", 7, 8];
    const world = await createWorld({ ...config, seed });
    const dark = new Set();
    const viewers = [
      { viewer: "red", sees: ({ id }) => !dark.has(id) },
      { viewer: "blue" },
      { viewer: "ghost", seesThrough: () => true },
    ];
    const clients = viewers.map((options) => watch(world, options));
    const saves = [world.snapshot()];
    const moves = [
      (id) => world.despawn(id),
      (id, other) => world.damage({ target: id, source: other, amount: roll(45) }),
      (id, other) => world.damage({ target: id, source: other, amount: 1 }),
      (id) => world.move(id, roll(12), 0),
      (id) => world.update(id, { team: pick(["x", "y"]) }),
      (id) => world.use({ entity: id, effect: "kit:arms" }),
      (id) => world.offer({ entity: id, pool: "upgrade" }),
      (id) => world.choose({ entity: id, effect: "kit:burn" }),
      (id) => dark.delete(id) || dark.add(id),
      () => world.tick(pick([20, 300, 2500])),
      () => world.tick(50),
      () => world.signal({ type: "resetDisguise" }),
      () => (roll(2) ? world.restore(pick(saves)) : saves.push(world.snapshot())),
    ];
    for (let step = 0; step < 150; step++) {
      const id = pick(ids);
      if (world.has(id)) pick(moves)(id, pick(world.ids()));
      else {
        const role = id === "red" || id === "blue" ? "player" : "enemy";
        const disguise = roll(2) ? { prop: pick(["Cactus", "Crate"]), radius: 2 } : undefined;
        const position = { x: roll(12), y: 0 };
        world.spawn({
          id,
          role,
          kind: pick(["imp", "orc"]),
          maxHealth: 100,
          position,
          disguise,
          effects: ["kit:arms"],
        });
      }
      for (const client of clients) client.refresh();
      for (const [n, { view }] of clients.entries()) {
        const late = watch(world, viewers[n]);
        late.close();
        assert.deepEqual(stateOf(view), stateOf(late.view), `seed ${seed}, step ${step}, viewer ${n}`);
        for (const { id, offer, effects } of view.entities.values()) {
          assert.ok(offer === null || id === viewers[n].viewer);
          for (const { source } of Object.values(effects)) assert.ok(source === null || view.entities.has(source));
        }
      }
      const healths = world.ids().map((id) => [id, world.get(id).health]);
      assert.deepEqual(
        new Map([...clients[2].view.entities].map(([id, { health }]) => [id, health])),
        new Map(healths),
      );
    }
    for (const [, type] of clients[0].wire.join().matchAll(/"type":"(\w+)"/g)) types.add(type);
    world.dispose();
  }
  for (const type of ["shot", "aura", "offered", "revealed", "despawned", "stop"]) assert.ok(types.has(type), type);
});

const MIMIC = { role: "enemy", kind: "gnasher", name: "Old Toothy", tags: ["lurker"], maxHealth: 73191, scale: 3 };

async function meet(spec) {
  const world = await createWorld({ ...config, blackFlash: undefined });
  world.spawn({ id: "red", role: "player", maxHealth: 100, position: { x: 50, y: 0 } });
  const early = watch(world, { viewer: "red" });
  world.spawn({ id: "p1", ...spec });
  world.damage({ source: "red", target: "p1", amount: 5 });
  world.tick(500);
  return { world, early, late: watch(world, { viewer: "red" }) };
}

test("no byte tells of a hidden mimic until it is revealed, and it is taken back when it hides", async () => {
  const { world, early, late } = await meet({
    ...MIMIC,
    effects: ["kit:arms"],
    disguise: { prop: "Crate", radius: 5 },
  });
  const secrets = /gnasher|Toothy|lurker|7319|7318|enemy|kit:arms/;
  assert.doesNotMatch([...early.wire, ...late.wire].join(), secrets);
  const prop = structuredClone(early.view.entities.get("p1"));

  world.move("red", 1, 0);
  world.tick(50);
  const { kind, name, health } = early.view.entities.get("p1");
  assert.deepEqual([kind, name, health], ["gnasher", "Old Toothy", 73186]);
  world.damage({ target: "p1", amount: 1 });
  assert.match(early.wire.at(-1), /Old Toothy is hurt/);

  world.move("red", 50, 0);
  world.tick(3000);
  assert.deepEqual(early.view.entities.get("p1"), prop);
});

test("a mimic and a decoy are the same on the wire", async () => {
  const mimic = await meet({ ...MIMIC, disguise: { prop: "Crate", radius: 5, height: 2 } });
  const decoy = await meet({ role: "neutral", maxHealth: 1e9, disguise: { prop: "Crate", radius: 0 } });
  assert.deepEqual([mimic.early.wire, mimic.late.wire], [decoy.early.wire, decoy.late.wire]);
  decoy.world.move("red", 0, 0);
  decoy.world.tick(500);
  assert.equal(decoy.early.view.entities.get("p1").appearance.prop.name, "Crate");
});

test("a hit from out of sight names nobody, an unknown type is not sent, and a closed stream is silent", async () => {
  const world = await createWorld();
  for (const id of ["red", "sniper"]) world.spawn({ id, role: "player", maxHealth: 100 });
  const red = watch(world, { viewer: "red", sees: () => false });
  world.damage({ source: "sniper", target: "red", amount: 5 });
  assert.equal(red.view.entities.get("red").health, 95);
  assert.doesNotMatch(red.wire.join(), /sniper/);
  red.close();
  world.kill("red");
  assert.equal(red.wire.length, 2);

  const listeners = [];
  const empty = { timeMs: 0, events: [], directives: [] };
  const later = { timeMs: 0, sync: () => empty, subscribe: (listener) => listeners.push(listener) };
  const clients = [watch(later, { viewer: 1 }), watch(later, { viewer: 2 })];
  listeners[0]({ ...empty, events: [{ type: "whisper" }], directives: [{ type: "glint" }] });
  assert.deepEqual([listeners.length, clients[0].wire.length], [1, 1]);
  assert.throws(() => watch(world, { viewer: "red", see: () => false }), /"see", but must be viewer, send, sees/);
});
