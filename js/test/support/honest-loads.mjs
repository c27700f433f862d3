// Large but honest games. Each has its `mods`, and `play`s them in a world that also has the game's own pack.
import { examplePacks } from "./example-packs.mjs";
import { FRAME_MS, on, pack, times } from "./packs.mjs";

const resistances = times(10, (index) => ({
  on: "defend",
  if: `hit.has('element${index}')`,
  do: [{ modify: { mul: 0.5 } }],
}));
const armor = on("defend", [{ modify: { mul: "100 / (100 + self.stat('armor'))" } }]);
const GAME = pack({ armor, resist: { attach: true, rules: resistances } }, "game");

export const configOf = (mods, budget) => ({ seed: 1, stats: { armor: 100 }, packs: [GAME, ...mods], budget });

const examples = (...ids) => examplePacks.filter(({ id }) => ids.includes(id));
const onHit = (count, actions = [{ damage: 2, to: "other" }], effects = {}) =>
  times(count, (index) =>
    pack({ ...effects, e: { ...on("dealt", actions), attach: "self.has('player')" } }, `m${index}`),
  );
const BURN = { burn: { seconds: 2, every: 0.5, rules: [{ on: "interval", do: [{ damage: 1 }] }] } };
const SPARKS = [{ emit: { type: "particles", effect: "spark" } }, { damage: 2, to: "other" }];

/** The effects that a game would give, and not shots or those that attach or that a rule applies. */
const givenOf = (mod) =>
  Object.entries(mod.effects)
    .filter(([name, { attach, shot }]) => !attach && !shot && !JSON.stringify(mod).includes(`"apply":"${name}"`))
    .map(([name]) => `${mod.id}:${name}`);
/** Of a crowd that has every mod, only this many carry the arsenal. All would fire 12,000 weapons, at three times the budget. */
const SHOOTERS = 100;
const tagsOf = (mod) => [...JSON.stringify(mod).matchAll(/self\.has\('(\w+)'\)/g)].map((match) => match[1]);

/** 2,000 entities, all spawned at once so that their timers fall together. Each uses `each` of the mods. */
const crowd = (mods, each, seconds, frameMs = FRAME_MS) => ({
  mods,
  play(world) {
    const kits = mods.map((_, first) => times(each, (index) => mods[(first + index) % mods.length]));
    const specs = kits.map((kit) => ({ tags: [...new Set(kit.flatMap(tagsOf))], effects: kit.flatMap(givenOf) }));
    for (let id = 0; id < 2000; id++) {
      const position = { x: 4 * (id % 50), y: 4 * Math.floor(id / 50) };
      const { tags, effects: all } = specs[id % specs.length];
      const isArmed = id < SHOOTERS || each < mods.length;
      const effects = isArmed ? all : all.filter((effect) => !effect.startsWith("arsenal:"));
      world.spawn({ id, team: id % 2 ? "red" : "blue", maxHealth: 1000, position, tags, effects });
    }
    for (let hit = 0; hit < seconds * 1200; hit++) {
      const target = (hit * 37) % 2000;
      const { events } = world.damage({ source: (target + 1) % 2000, target, amount: 100 });
      for (const { type, entity } of events) if (type === "died") world.respawn(entity);
      if ((hit + 1) % Math.round(1.2 * frameMs) === 0) world.tick(frameMs);
    }
  },
});

const bearers = (count, spacing, frameMs) => ({
  mods: examples("banner"),
  play(world) {
    for (let id = 0; id < count; id++) {
      const position = { x: spacing * (id % 20), y: spacing * Math.floor(id / 20) };
      world.spawn({ id, maxHealth: 10, position, effects: ["banner:bearer"] });
    }
    while (world.timeMs < 10_000) world.tick(frameMs);
  },
});

const tactics = {
  mods: examples("tactics"),
  play(world) {
    const abilities = ["strike", "cut", "guard", "bash", "rally"].map((name) => `tactics:${name}`);
    for (let id = 0; id < 400; id++) {
      const position = { x: id % 20, y: Math.floor(id / 20) };
      const team = id % 2 ? "red" : "blue";
      world.spawn({ id, team, maxHealth: 1e6, position, tags: tagsOf(this.mods[0]), effects: abilities });
    }
    for (let turn = 0; turn < 50 * 400; turn++) {
      const entity = turn % 400;
      world.signal({ type: "turnStart", entity });
      world.use({ entity, effect: abilities[(entity + Math.floor(turn / 400)) % 5], target: entity ^ 1 });
      world.signal({ type: "turnEnd", entity });
    }
  },
};

const duel = (mods) => ({
  mods,
  play(world) {
    const spec = { role: "player", maxHealth: 1e9, tags: [...new Set(mods.flatMap(tagsOf))] };
    for (const id of [0, 1]) world.spawn({ id, team: `t${id}`, ...spec, effects: mods.flatMap(givenOf) });
    for (let hit = 0; hit < 5000; hit++) world.damage({ source: hit % 2, target: 1 - (hit % 2), amount: 40 });
  },
});

const swings = (mods, count) => ({
  mods,
  play(world) {
    const targets = times(2500, (id) => id);
    world.spawn({ id: "hero", role: "player", maxHealth: 100 });
    for (const id of targets) world.spawn({ id, maxHealth: 1e6 });
    for (let swing = 0; swing < count; swing++) {
      world.damageAll({ source: "hero", targets, amount: 10 });
      world.tick(1000);
    }
  },
});

/** A hero with all that the mods give strikes 100 of 2,000 enemies, 20 times a second. */
const horde = (mods, frameMs) => ({
  mods,
  play(world) {
    const spawn = (id) =>
      world.spawn({ id, maxHealth: 60, position: { x: 2 * (id % 50), y: 2 * Math.floor(id / 50) } });
    const tags = [...new Set(mods.flatMap(tagsOf))];
    world.spawn({ id: "hero", role: "player", maxHealth: 1e9, tags, effects: mods.flatMap(givenOf) });
    times(2000, spawn);
    for (let blast = 0; blast < 100; ) {
      for (world.tick(frameMs); blast * 50 < world.timeMs; blast++) {
        const targets = times(100, (index) => (blast * 131 + index) % 2000);
        for (const { target, killed } of world.damageAll({ source: "hero", targets, amount: 20 }).hits) {
          if (!killed) continue;
          world.despawn(target);
          spawn(target);
        }
      }
    }
  },
});

export const HONEST_LOADS = {
  "all example mods among 2,000 entities": crowd(examplePacks, 1, 5),
  "all example mods on each of 2,000 entities": crowd(examplePacks, examplePacks.length, 11),
  "the same at 5 frames a second": crowd(examplePacks, examplePacks.length, 3, 200),
  ...Object.fromEntries(examplePacks.map((mod) => [`${mod.id} on each of 2,000 entities`, crowd([mod], 1, 3)])),
  "400 banner bearers in one crowd": bearers(400, 1, FRAME_MS),
  "400 bearers in a tighter crowd, at 5 frames a second": bearers(400, 0.8, 200),
  "500 bearers at 144 frames a second": bearers(500, 1, 1000 / 144),
  "400 tactics units for 50 rounds": tactics,
  "5,000 hits with no tick": duel(examples("classics")),
  "5,000 hits with no tick, under all example mods": duel(examplePacks),
  "5,000 hits with no tick, under 30 on-hit mods": duel(onHit(30)),
  "30 on-hit mods under a swing at 2,500 targets each second": swings(onHit(30), 3),
  "30 on-hit mods that also show sparks": { ...swings(onHit(30, SPARKS), 1), isThinned: true },
  "45 on-hit mods under one swing": swings(onHit(45), 1),
  "5 mods that set 2,500 targets alight": swings(onHit(5, [{ apply: "burn", to: "other" }], BURN), 3),
  "the horde at 5 frames a second": horde(examplePacks, 200),
  "the horde at 1 frame a second, under 30 on-hit mods": horde(onHit(30), 1000),
};
