import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { createView, cssColor, forViewer } from "hitwire/view";
import { ALWAYS_EVOLVE, ALWAYS_FLASH, duel, ofType, wound } from "./support/duel.mjs";

/** Binds handlers that note their calls. `take()` gives the notes since it was last asked. */
function record(view, more = {}) {
  const notes = [];
  const note = (name) => (sprite) => notes.push(`${name} ${sprite}`);
  const play = (name) => (sprite, _, elapsedMs) => {
    notes.push(`${name} ${sprite} at ${elapsedMs}`);
    return () => notes.push(`end ${name} ${sprite}`);
  };
  const unbind = view.bind({
    ...Object.fromEntries(
      ["remove", "vitals", "appearance", "control", "hitSplat", "hud"].map((name) => [name, note(name)]),
    ),
    add(entity) {
      const sprite = entity.kind ?? entity.id;
      note("add")(sprite);
      return sprite;
    },
    music: play("music"),
    aura: play("aura"),
    events: { died: note("died"), despawned: note("despawned") },
    ...more,
  });
  return { unbind, take: (pattern = /./) => notes.splice(0).filter((line) => pattern.test(line)) };
}

function following(world, options) {
  const view = createView(options);
  view.follow(world);
  return view;
}

function watched(config) {
  const world = duel(config);
  const view = following(world);
  const recorder = record(view);
  recorder.take();
  return { world, view, ...recorder };
}

const stateOf = ({ entities, playing }) => ({ entities, playing });

test("a view's entity has its identity, vitals, appearance and control", () => {
  const world = duel(ALWAYS_EVOLVE);
  const view = following(world);
  world.tick(5);
  const { timeMs, ...music } = ofType(wound(world), "music")[0];
  const { id, role, kind, name, tags, alive, health, maxHealth, stamina, maxStamina, appearance, control } =
    world.get("slime");
  assert.deepEqual(view.entities.get("slime"), {
    id,
    role,
    kind,
    name,
    tags,
    alive,
    health,
    maxHealth,
    stamina,
    maxStamina,
    appearance,
    control,
    effects: {},
    stats: {},
    offer: null,
  });
  assert.deepEqual([view.timeMs, view.playing.get(music.handle)], [timeMs, music]);
});

test("after every call, a follower holds what a newcomer gets from sync alone", () => {
  const pack = { format: 2, id: "p", effects: { glow: { seconds: 20, show: [{ type: "music", sound: "hum" }] } } };
  const world = duel({ ...ALWAYS_EVOLVE, packs: [pack] });
  const view = following(world);
  let snapshot;
  for (const call of [
    () => world.update("hero", { name: "Ace", tags: ["a"], maxStamina: 9, baseScale: 2 }),
    () => world.signal({ type: "apply", entity: "hero", effect: "p:glow" }),
    () => wound(world),
    () => world.heal({ target: "slime", health: 5 }),
    () => {
      snapshot = world.snapshot();
    },
    () => world.tick(10_000),
    () => world.configure({}),
    () => world.damage({ target: "slime", amount: 999 }),
    () => world.respawn("slime"),
    () => world.clear(),
    () => world.restore(snapshot),
  ]) {
    call();
    const newcomer = createView();
    newcomer.apply(world.sync());
    assert.deepEqual(stateOf(view), stateOf(newcomer), String(call));
  }
});

test("handlers run as add, directives, events and remove, on a state that is already whole", () => {
  const world = duel(ALWAYS_FLASH);
  const view = following(world);
  const sizes = [];
  const { take } = record(view, { sound: () => sizes.push(view.entities.size) });
  const other = duel(ALWAYS_FLASH);
  const outputs = [
    other.damage({ source: "hero", target: "slime", amount: 1 }),
    other.despawn("slime"),
    other.clear(),
    other.spawn({ id: "bat", maxHealth: 1 }),
  ];
  take();
  view.apply({
    timeMs: 0,
    events: outputs.flatMap(({ events }) => events),
    directives: outputs.flatMap(({ directives }) => directives),
  });
  assert.deepEqual(take(/^(add|appearance|died|remove)/), [
    "add bat",
    "appearance bat",
    "died slime",
    "remove slime",
    "remove hero",
  ]);
  assert.deepEqual(sizes, [1]);
});

test("a killing flash is drawn before a handler's despawn releases the sprite", () => {
  const world = duel(ALWAYS_FLASH);
  const { take } = record(following(world), { events: { died: (_, { entity }) => world.despawn(entity) } });
  world.damage({ source: "hero", target: "slime", amount: 1 });
  assert.deepEqual(take(/hitSplat|remove/), ["hitSplat slime", "remove slime"]);
});

test("add gets the position, and a one-shot with no entity gets null", () => {
  const world = duel(ALWAYS_FLASH);
  const positions = [];
  world.move("slime", 3, 4);
  const { take } = record(following(world), { add: (_, position) => positions.push(position) });
  world.damage({ source: "hero", target: "slime", amount: 1 });
  assert.deepEqual(positions, [
    { x: 0, y: 0, z: 0 },
    { x: 3, y: 4, z: 0 },
  ]);
  assert.deepEqual(take(/hud/), ["hud null"]);
});

test("a clean-up runs before a resent handle starts again, and on stop", () => {
  const { world, take } = watched(ALWAYS_EVOLVE);
  wound(world);
  world.tick(4000);
  world.configure({ digivolution: { digivolutionMusicVolume: 0.1 } });
  assert.deepEqual(take(/music/), ["music slime at 0", "end music slime", "music slime at 4000"]);
  world.despawn("slime");
  assert.deepEqual(take(), ["end music slime", "end aura slime", "despawned slime", "remove slime"]);
});

test("bind replays the present, and unbinding runs every clean-up and remove, once", () => {
  const world = duel(ALWAYS_EVOLVE);
  wound(world);
  world.tick(4000);
  const { take, unbind } = record(following(world));
  assert.deepEqual(take(/slime/), [
    "add slime",
    "appearance slime",
    "control slime",
    "music slime at 4000",
    "aura slime at 4000",
    "vitals slime",
  ]);
  unbind();
  unbind();
  world.clear();
  assert.deepEqual(take(), ["end music slime", "end aura slime", "remove hero", "remove slime"]);
});

test("a handler may unbind, and what it has just started is still cleaned up", () => {
  const world = duel(ALWAYS_EVOLVE);
  let cleanUps = 0;
  const { take, unbind } = record(following(world), {
    music() {
      unbind();
      return () => cleanUps++;
    },
  });
  wound(world);
  assert.deepEqual([cleanUps, take(/aura|remove/)], [1, ["remove hero", "remove slime"]]);
});

test("a full Output ends what it lacks, and leaves alone what went on", () => {
  const world = duel(ALWAYS_EVOLVE);
  world.spawn({ id: "bat", role: "enemy", maxHealth: 100 });
  wound(world);
  wound(world, "bat");
  const view = createView();
  view.apply(world.sync());
  const { take } = record(view);
  take();
  world.despawn("bat");
  world.despawn("hero");
  world.spawn({ id: "hero", kind: "knight", maxHealth: 1 });
  view.apply(world.sync());
  assert.deepEqual(take(/add|remove|music/), ["remove hero", "end music bat", "add knight", "remove bat"]);
  assert.deepEqual(stateOf(view), stateOf(following(world)));
});

test("a viewer gets what is addressed to it or to everyone, and 0 is a viewer", () => {
  const world = duel(ALWAYS_FLASH);
  world.spawn({ id: 0, role: "player", maxHealth: 1 });
  const recorders = [0, "0", undefined].map((viewer) => record(following(world, { viewer })));
  const output = world.damage({ source: 0, target: "slime", amount: 0.1 });
  assert.deepEqual(
    recorders.map(({ take }) => take(/hud|hitSplat/).length),
    [2, 1, 2],
  );
  assert.deepEqual(forViewer(output, "hero"), {
    ...output,
    directives: output.directives.filter(({ type }) => type !== "hud"),
  });
  assert.equal(ofType(forViewer(output, 0), "hud").length, 1);
});

test("following can stop", () => {
  const [world, view] = [duel(), createView()];
  view.follow(world)();
  world.clear();
  assert.equal(view.entities.size, 2);
});

test("a handler that throws robs no other", () => {
  const world = duel();
  const cause = new Error("no such texture");
  const { take } = record(following(world), { control: (_, { alive }) => assert.ok(alive, cause) });
  assert.throws(() => world.kill("slime"), { code: "listener_failed", cause });
  assert.deepEqual(take(/died/), ["died slime"]);
});

test("a bind or a follow that throws is undone, as its caller has no way to", () => {
  const world = duel();
  const cause = new Error("no such texture");
  const removed = [];
  const handlers = { control: () => assert.fail(cause), remove: (_, { id }) => removed.push(id) };
  assert.throws(() => following(world).bind(handlers), cause);
  assert.deepEqual(removed, ["hero", "slime"]);
  const view = createView();
  view.bind(handlers);
  assert.throws(() => view.follow(world), cause);
  world.kill("slime");
  assert.equal(view.entities.get("slime").alive, true);
});

test("types that a view does not know are ignored", () => {
  const view = createView();
  view.apply(duel().sync());
  const { take } = record(view);
  take();
  const unknown = [{ type: "fromALaterRelease", timeMs: 9, entity: "slime" }];
  view.apply({ timeMs: 9, events: unknown, directives: unknown });
  assert.deepEqual([view.timeMs, take()], [9, []]);
});

test("effects are replaced when they change, whatever their names", () => {
  const view = following(duel());
  const slime = view.entities.get("slime");
  const held = { stacks: 1, source: null, endsMs: null };
  const seen = [
    ["effectApplied", "__proto__"],
    ["effectApplied", "p:a"],
    ["effectRemoved", "__proto__"],
  ].map(([type, effect]) => {
    view.apply({ timeMs: 0, events: [{ type, timeMs: 0, entity: "slime", effect, ...held }], directives: [] });
    return slime.effects;
  });
  assert.deepEqual(seen, [{ ["__proto__"]: held }, { ["__proto__"]: held, "p:a": held }, { "p:a": held }]);
});

test("vitals runs once for an Output, even where add returned nothing", () => {
  const world = duel();
  const healths = [];
  following(world).bind({ vitals: (_, { health }) => healths.push(health) });
  healths.length = 0;
  world.damage({ target: "slime", amount: 999 });
  assert.deepEqual(healths, [0]);
});

test("cssColor keeps leading zeros", () => {
  assert.deepEqual([0, 0x00ffff, 0xff8c00].map(cssColor), ["#000000", "#00ffff", "#ff8c00"]);
});

test("what a client takes from hitwire/view is under 4.2 kB gzipped, and all of it under 8, with no wasm in it", () => {
  for (const [names, limit] of Object.entries({ "{ createView, forViewer, cssColor }": 4200, "*": 8000 })) {
    const resolveDir = fileURLToPath(new URL(".", import.meta.url));
    const stdin = { contents: `export ${names} from "hitwire/view"`, resolveDir };
    const [{ text }] = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles;
    assert.match(text, /createView/);
    assert.doesNotMatch(text, /WebAssembly|wasm/i);
    assert.ok(gzipSync(text).length < limit, `${names}: ${gzipSync(text).length} bytes`);
  }
});

test("a view that follows a world keeps its time through empty ticks, so a late bind starts music at the right point", () => {
  const world = duel(ALWAYS_EVOLVE);
  const view = createView();
  const unfollow = view.follow(world);
  wound(world);
  world.tick(4000);
  const starts = [];
  view.bind({ music: (_, __, elapsedMs) => void starts.push(elapsedMs) });
  unfollow();
  world.tick(1000);
  assert.deepEqual([starts, view.timeMs], [[4000], 4000]);
});

test("an Output that changes many of an entity's effects gives it one new record, and leaves the old one as it was", () => {
  const view = createView();
  const about = { timeMs: 0, entity: "a" };
  const applied = (effect) => ({ type: "effectApplied", ...about, effect, stacks: 1, source: null, endsMs: null });
  const removed = (effect) => ({ type: "effectRemoved", ...about, effect });
  const apply = (...events) => view.apply({ timeMs: 0, events, directives: [] });
  apply({ type: "spawned", ...about, role: "enemy", kind: null, name: "a", tags: [] }, applied("p:1"), applied("p:2"));
  const old = view.entities.get("a").effects;
  apply(applied("p:3"), removed("p:1"), applied("p:4"), removed("p:3"));
  assert.deepEqual([old, view.entities.get("a").effects].map(Object.keys), [
    ["p:1", "p:2"],
    ["p:2", "p:4"],
  ]);
});
