import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, createWorldSync } from "hitwire";
import { ALWAYS_EVOLVE, ALWAYS_FLASH, duel, ofType, wound } from "./support/duel.mjs";

test("get gives every field, with null for what an entity lacks", () => {
  const stats = { damage: 1, evolvePercent: 0, flashMultiplier: 0, flashPercent: 0, healing: 1, speed: 1 };
  assert.deepEqual(duel().get("slime"), {
    id: "slime",
    life: 2,
    role: "enemy",
    kind: null,
    team: "enemy",
    name: "slime",
    position: { x: 0, y: 0, z: 0 },
    tags: [],
    allTags: ["enemy"],
    alive: true,
    health: 100,
    maxHealth: 100,
    stamina: 0,
    maxStamina: 0,
    baseMaxHealth: 100,
    baseScale: 1,
    stats,
    baseStats: stats,
    damageMultiplier: 1,
    protected: false,
    stunned: null,
    appearance: { scale: 1, shape: null, evolution: null, colors: null, prop: null, height: 0 },
    control: { mode: "free", target: null, speedMultiplier: 1 },
    blackFlash: { streak: 0 },
    digivolution: null,
    disguise: null,
    shape: null,
    effects: [],
    dormant: [],
    offer: null,
    radius: 0.5,
  });
});

test("a hit's result is plain data that later calls leave alone", async () => {
  const world = await createWorld();
  world.spawn({ id: "slime", maxHealth: 200 });
  const first = world.damage({ target: "slime", amount: 20, tags: ["fire"] });
  world.damage({ target: "slime", amount: 500, tags: ["fire"] });
  const shared = { timeMs: 0, amount: 20, dealt: 20, health: 180, tags: ["fire"] };
  assert.deepEqual(first, {
    ...shared,
    killed: false,
    blocked: null,
    directives: [],
    events: [{ ...shared, type: "damaged", entity: "slime", source: null, indirect: false, effect: null }],
  });
});

test("ids come back as given, and a number differs from its text", () => {
  const ids = [0, "", 7, "7", -1, Number.MAX_SAFE_INTEGER, "__proto__", "\ufeffbom", "龍🐉", 'a"\\\n\0'];
  const world = createWorldSync();
  for (const id of ids) world.spawn({ id, maxHealth: 10 });
  assert.deepEqual(world.ids(), ids);
  for (const id of ids) {
    const [{ entity, source, health }] = world.damage({ source: id, target: id, amount: 1 }).events;
    assert.deepEqual([entity, source, health, world.get(id).name], [id, id, 9, String(id)]);
  }
  world.despawn(7);
  assert.deepEqual([world.has(7), world.has("7")], [false, true]);
});

test("a sprite works as a position, and z defaults to 0", () => {
  class Sprite {
    scene = { sprite: this, draw() {} };
    get x() {
      return 3;
    }
    get y() {
      return 4;
    }
  }
  const world = duel();
  world.spawn({ id: "bat", maxHealth: 1, position: new Sprite() });
  world.update("hero", { position: new Sprite() });
  world.respawn("slime", new Sprite());
  for (const id of world.ids()) assert.deepEqual(world.get(id).position, { x: 3, y: 4, z: 0 });
  world.move("bat", 1, 2, 3);
  assert.deepEqual(world.get("bat").position, { x: 1, y: 2, z: 3 });
  assert.equal(world.move("bat", 5, 6), undefined);
  assert.deepEqual(world.get("bat").position, { x: 5, y: 6, z: 0 });
});

test("a key whose value is undefined is absent", () => {
  const world = duel({ blackFlash: undefined });
  world.spawn({ id: "bat", maxHealth: 5, health: undefined, stranger: undefined });
  assert.equal(world.damage({ source: undefined, target: "bat", amount: 1, tags: undefined, x: undefined }).health, 4);
  assert.equal("blackFlash" in world.config, false);
});

test("config is resolved, and makes the same world again", () => {
  const world = createWorldSync({ blackFlash: '{"chancePercent": "5%", "laterAddition": 1}' });
  assert.deepEqual([world.config.blackFlash.chancePercent, world.config.blackFlash.damageMultiplier], [5, 100]);
  assert.equal(createWorldSync(world.config).hash(), world.hash());
  assert.notEqual(createWorldSync().config.seed, world.config.seed);
  assert.match(world.warnings.join(), /laterAddition/);
  world.configure({});
  assert.deepEqual(world.warnings, []);
});

test("hashes follow gameplay and not cosmetics, and configHash leaves out the seed", () => {
  const hashes = (config) => {
    const world = duel(config);
    return [world.hash(), world.configHash];
  };
  const [hash, configHash] = hashes({ blackFlash: {} });
  assert.deepEqual(hashes({ blackFlash: { soundVolume: 0.1, notificationMessage: "!" } }), [hash, configHash]);
  const same = (config) => hashes(config).map((other, index) => other === [hash, configHash][index]);
  assert.deepEqual(same({ seed: 2, blackFlash: {} }), [false, true]);
  assert.deepEqual(same(ALWAYS_FLASH), [false, false]);
});

test("clear keeps time, and worlds share nothing", () => {
  const [one, other] = [duel(), duel()];
  one.tick(250);
  one.clear();
  assert.deepEqual([one.timeMs, one.ids(), other.timeMs, other.ids()], [250, [], 0, ["hero", "slime"]]);
});

test("restore returns just the difference, and the restored ids work at once", () => {
  const world = duel();
  const snapshot = world.snapshot();
  assert.deepEqual(world.restore(snapshot), { timeMs: 0, events: [], directives: [] });
  world.tick(5);
  world.despawn("slime");
  world.spawn({ id: "slime", role: "enemy", kind: "blue", maxHealth: 1 });
  const { events } = world.restore(snapshot);
  assert.deepEqual(
    events.map(({ type, entity }) => `${type} ${entity}`),
    ["despawned slime", "spawned slime", "vitals slime"],
  );
  assert.deepEqual([world.timeMs, world.damage({ target: "slime", amount: 1 }).health], [0, 99]);
});

test("restore with a config is restore and then configure", () => {
  const origin = duel(ALWAYS_EVOLVE);
  wound(origin);
  const [atOnce, inSteps] = [createWorldSync(), createWorldSync()];
  const config = { digivolution: { digivolutionMusicVolume: 0.5 } };
  assert.deepEqual(
    ofType(atOnce.restore(origin.snapshot(), config), "music").map(({ volume }) => volume),
    [0.5],
  );
  inSteps.restore(origin.snapshot());
  inSteps.configure(config);
  assert.equal(atOnce.snapshot(), inSteps.snapshot());
});

test("every move is seen, however many come between calls and even if the memory grows among them", () => {
  const [world, neighbour] = [createWorldSync(), createWorldSync()];
  const ids = Array.from({ length: 300 }, (_, id) => id);
  for (const id of ids) world.spawn({ id, maxHealth: 1 });
  for (const id of ids) {
    world.move(id, -1, -1, -1);
    world.move(id, id + 0.5, 2);
    if (id === 150) assert.throws(() => neighbour.restore(" ".repeat(64 << 20)), { code: "bad_snapshot" });
  }
  assert.deepEqual(
    ids.map((id) => world.get(id).position),
    ids.map((id) => ({ x: id + 0.5, y: 2, z: 0 })),
  );
  world.move(7, 9, 9);
  world.despawn(7);
  world.spawn({ id: "next in its slot", maxHealth: 1 });
  assert.deepEqual(world.get("next in its slot").position, { x: 0, y: 0, z: 0 });
});
