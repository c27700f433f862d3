import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorldSync } from "hitwire";
import { createView } from "hitwire/view";

const show = [
  { type: "aura", effect: "flames", colors: ["#ff8800", "#ff0000"] },
  { type: "music", sound: "crackle" },
];
const BURN = { format: 2, id: "fire", effects: { burn: { seconds: 1, show } } };

function burning(handlers) {
  const world = createWorldSync({ packs: [BURN] });
  const view = createView();
  view.follow(world);
  const notes = [];
  view.bind(handlers((note) => void notes.push(note)));
  world.spawn({ id: 1, kind: "bat", maxHealth: 10 });
  const burn = () => world.signal({ type: "apply", entity: 1, effect: "fire:burn" });
  burn();
  return { world, view, notes, burn };
}

for (const type of ["aura", "music"]) {
  test(`a refreshed ${type} is updated, and does not start again`, () => {
    const { world, notes, burn } = burning((note) => ({
      [type](_, { durationMs }) {
        note(`start ${durationMs}`);
        return { update: (next, elapsedMs) => note(`update ${next.durationMs - elapsedMs}`), stop: () => note("stop") };
      },
    }));
    world.tick(400);
    burn();
    world.tick(2000);
    assert.deepEqual(notes, ["start 1000", "update 1000", "stop"]);
  });
}

test("an aura whose key changes starts again, and unbinding stops a playback", () => {
  const { world, view, notes } = burning(() => ({}));
  const unbind = view.bind({
    aura(_, { effect }) {
      notes.push(`start ${effect}`);
      return { update: () => notes.push("update"), stop: () => notes.push(`stop ${effect}`) };
    },
  });
  const changed = structuredClone(BURN);
  changed.effects.burn.show[0].effect = "embers";
  world.configure({ packs: [changed] });
  unbind();
  assert.deepEqual(notes, ["start flames", "stop flames", "start embers", "stop embers"]);
});

function reuse(more) {
  const { world, notes } = burning((note) => ({
    ...more,
    add({ kind }) {
      note(`add ${kind}`);
      return kind;
    },
    remove: (kind) => note(`remove ${kind}`),
    aura: (kind) => () => note(`clean up ${kind}`),
    events: { despawned: (kind) => note(`despawned ${kind}`) },
  }));
  const other = createWorldSync({ packs: [BURN] });
  other.spawn({ id: 1, kind: "wolf", maxHealth: 10 });
  world.restore(other.snapshot());
  return notes.slice(1);
}

test("an id's old holder is gone before its new one is added", () => {
  for (const more of [{}, { removeFirst: true }, { removeFirst: false }])
    assert.deepEqual(reuse(more), ["clean up bat", "despawned bat", "remove bat", "add wolf"]);
});

test("a game that keeps its sprites by id has them all after loading a save", () => {
  const [world, view, sprites] = [createWorldSync(), createView(), new Map()];
  view.follow(world);
  view.bind({ add: ({ id, kind }) => sprites.set(id, kind), remove: (_, { id }) => sprites.delete(id) });
  world.spawn({ id: 3, kind: "archer", maxHealth: 1 });
  const save = world.snapshot();
  world.despawn(3);
  world.spawn({ id: 3, kind: "slime", maxHealth: 1 });
  world.restore(save);
  assert.deepEqual([...sprites], [[3, "archer"]]);
});

test("an id that is reused twice in one Output has one holder at a time", () => {
  const world = createWorldSync();
  const outputs = ["a", "b", "c"].flatMap((kind) => [world.spawn({ id: 1, kind, maxHealth: 1 }), world.despawn(1)]);
  const [first, ...rest] = outputs.slice(0, -1);
  const view = createView();
  const notes = [];
  view.bind({
    add: ({ kind }) => void notes.push(`add ${kind}`),
    remove: (_, { kind }) => notes.push(`remove ${kind}`),
  });
  view.apply(first);
  view.apply({
    timeMs: 0,
    events: rest.flatMap(({ events }) => events),
    directives: rest.flatMap(({ directives }) => directives),
  });
  assert.deepEqual(notes, ["add a", "remove a", "add b", "remove b", "add c"]);
});
