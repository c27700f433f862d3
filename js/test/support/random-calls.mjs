// Seeded games: a config, and commands of every kind, some of which must be refused.
import { createWorldSync } from "hitwire";
import { busyConfig, busyPack, FORMS } from "./busy-config.mjs";

const IDS = [0, 1, 7, "7", "hero", "slime", "__proto__", "龍🐉", -3, 2 ** 53 - 1];

/** Mulberry32. */
export function seededDice(seed) {
  let state = seed;
  const fraction = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const chance = (odds) => fraction() < odds;
  return {
    fraction,
    chance,
    pick: (list) => list[Math.floor(fraction() * list.length)],
    /** In hundredths, most of which a float cannot hold exactly. */
    between: (low, high) => Math.round((low + fraction() * (high - low)) * 100) / 100,
    some: (list, odds) => list.filter(() => chance(odds)),
    someOf: (object, odds) => Object.fromEntries(Object.entries(object).filter(() => chance(odds))),
  };
}

/** The effects, tags and signals that these packs know. */
function vocabulary(packs) {
  const text = JSON.stringify(packs);
  const found = (pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))];
  const rules = packs.flatMap((pack) => Object.values(pack.effects).flatMap((effect) => effect.rules ?? []));
  return {
    effects: packs.flatMap(({ id, effects }) =>
      Object.keys(effects).flatMap((name) => (effects[name].shot ? [] : `${id}:${name}`)),
    ),
    entityTags: found(/(?:self|other|source)\.has\('([^']+)'\)/g),
    hitTags: found(/hit\.has\('([^']+)'\)/g),
    signals: rules.filter((rule) => rule.on === "signal").map((rule) => rule.name ?? "any"),
    dataKeys: found(/data\.(\w+)/g),
  };
}

/** The busy pack as its author might edit it while the game runs. */
function editedPack({ pick, someOf, between }) {
  const { fighter, poison, rage, shield, bomb, beacon, thorns, ...others } = busyPack.effects;
  const edits = {
    fighter: { ...fighter, vars: { ...fighter.vars, spare: 1 }, rules: fighter.rules.toReversed(), every: 2 },
    poison: { ...poison, stack: { max: 1 }, every: undefined, rules: [], show: [] },
    rage: { ...rage, seconds: undefined, show: rage.show.toReversed(), stats: { maxHealth: { mul: 0.5 } } },
    shield: { ...shield, protects: true, rules: [], show: poison.show },
    bomb: pick([undefined, { ...bomb, keepOnDeath: false }]),
    beacon: pick([undefined, { ...beacon, every: 0.1 }]),
    thorns: undefined,
    newcomer: { attach: "self.health > 30", seconds: 1, show: bomb.show },
  };
  const effects = { fighter, poison, rage, shield, bomb, beacon, thorns, ...others, ...someOf(edits, 0.4) };
  return { ...busyPack, params: { venom: between(0, 5), crit: 0.5 }, effects };
}

function randomConfig(dice, packs) {
  const { pick, chance, between, someOf } = dice;
  const forms = { ...FORMS, ...someOf({ man: { maxHealth: 20 }, hydra: { ...FORMS.hydra, maxHealth: 65 } }, 0.3) };
  const mods = {
    blackFlash: { chancePercent: between(20, 80), damageMultiplier: 1.2, useCustomHud: chance(0.5) },
    digivolution: {
      chancePercent: 70,
      lowHealthPercent: 50,
      transformationSeconds: pick([0, 0.5, 3]),
      digivolutionMusicVolume: between(0, 1),
      rollOn: pick(["crossing", "everyHit"]),
      rollOnLethal: chance(0.5),
    },
    shapeChanger: { forms, overkillCarries: chance(0.5), controlledActions: 1 },
    packs: packs.map((pack) => (pack === busyPack ? editedPack(dice) : pack)),
  };
  return someOf(mods, 0.9);
}

/** Each way to make a command, with its weight. */
function commandMakers(dice, world, { packs, travels, ids, spread, budget, switches }) {
  const { pick, chance, between, some, someOf } = dice;
  const words = vocabulary(packs);
  const snapshots = [];
  const anyId = () => pick(ids);
  const idWhere = (test) => (chance(0.97) ? pick(world.ids().filter((id) => test(world.get(id)))) : null) ?? anyId();
  const id = () => idWhere(() => true);
  const living = () => idWhere((entity) => entity.alive);
  const shaped = () => idWhere((entity) => entity.shape);
  const hidden = () => idWhere((entity) => entity.disguise);
  const coordinate = () => between(-spread, spread);
  const position = () => ({ x: coordinate(), y: coordinate(), ...someOf({ z: between(0, 3) }, 0.2) });
  const items = () => some(["hand", "hand", "head"], 0.7).map((slot, index) => ({ id: `item${index}`, slot }));
  const terrain = () => pick(["sea", "plain"]);
  const shape = () => ({
    ...pick([{ form: pick(["man", "knight", "priest"]), items: items() }, { form: pick(Object.keys(FORMS)) }]),
    ...someOf({ commander: false, terrain: terrain(), healthMultiplier: 1.3, afflictions: ["limp"] }, 0.2),
  });
  const disguise = () => ({
    prop: pick(["Cactus", { name: "crate", offset: { x: 0, y: 1, z: 0 } }]),
    radius: between(3, 12),
    ...someOf({ home: position(), height: 2, once: true, revealOnDamage: true, homeRadius: 1 }, 0.3),
  });
  const spawn = () => {
    const role = pick(["player", "player", "enemy", "enemy", "enemy", "neutral"]);
    return {
      op: "spawn",
      id: pick(ids.filter((id) => !world.has(id))) ?? anyId(),
      role,
      position: position(),
      tags: some(words.entityTags, 0.2),
      effects: some(words.effects, 1.2 / words.effects.length),
      ...(chance(0.4) ? { shape: shape() } : { maxHealth: between(30, 200) }),
      ...someOf({ disguise: disguise() }, role === "player" ? 0.1 : 0.5),
      ...someOf({ kind: pick(["imp", "orc"]), team: "red", name: '{streak} "<b>"', maxStamina: 20, scale: 0.7 }, 0.3),
    };
  };
  const hit = () => ({
    ...someOf({ source: chance(0.6) ? idWhere((entity) => entity.alive && entity.role === "player") : anyId() }, 0.9),
    target: chance(0.9) ? living() : id(),
    amount: pick([0, 1e15, between(50, 300), ...Array(17).fill(between(1, 35))]),
    ...someOf({ tags: some(words.hitTags, 0.4) }, 0.4),
    ...someOf({ indirect: true, reduction: between(0, 9), minimum: 1, attackId: pick([1, 2]), sourceLife: 2 }, 0.1),
  });
  const patch = () => ({
    ...someOf({ name: pick(["Ann", "Bo"]), team: pick(["red", "blue"]), tags: some(words.entityTags, 0.3) }, 0.2),
    ...someOf({ health: between(1, 150), stamina: between(0, 30), maxStamina: between(0, 30) }, 0.2),
    ...someOf({ position: position(), baseScale: between(0.5, 2), protected: chance(0.3) }, 0.2),
    ...someOf({ baseMaxHealth: between(10, 200) }, 0.1),
  });
  const disguisePatch = () =>
    someOf(
      { inRange: pick([true, false, null]), groundAhead: chance(0.6), active: chance(0.7), home: position() },
      0.4,
    );
  const shapePatch = () => someOf({ terrain: terrain(), items: items(), healthMultiplier: 0.8, experience: 5 }, 0.35);
  const signal = (type, entity, more) => ({ op: "signal", type, entity, ...more });
  const oneOrAll = (entity) => (chance(0.5) ? entity : undefined);
  const data = () => someOf(Object.fromEntries(words.dataKeys.map((key) => [key, between(0, 15)])), 0.9);
  const mistake = () =>
    pick([
      { op: "damage", ...hit(), amount: -1 },
      { op: "damage", ...hit(), target: "nobody" },
      { op: "damage", ...hit(), tags: ["fire", 3] },
      { op: "damage", ...hit(), reduction: 1e16 },
      { op: "damage", ...hit(), critical: true },
      { ...spawn(), id: id() },
      { ...spawn(), effects: [pick(words.effects), "busy:missing"] },
      { ...spawn(), maxHealth: undefined, shape: { form: "ghost", items: [{ id: "axe", slot: "hand" }] } },
      { op: "update", id: id(), name: "half done", health: 1, shape: { items: [{ id: "ring", slot: "tail" }] } },
      { op: "heal", target: id(), health: 5, stamina: -5 },
      { op: "move", id: id(), x: 1, y: "2" },
      { op: "tick", dtMs: "16" },
      { op: "configure", config: { blackFlash: { chancePercent: 101 } } },
      { op: "restore", snapshot: '{"format":1' },
      signal("freeze", id(), { durationMs: -1 }),
    ]);
  const saveOrRestore = () => {
    if (snapshots.length > 0 && chance(0.6)) {
      return {
        op: "restore",
        snapshot: pick(snapshots),
        ...someOf({ config: { ...randomConfig(dice, packs), budget } }, 0.25),
      };
    }
    snapshots.push(world.snapshot());
    return { op: "hash" };
  };
  const switchMods = () => {
    const off = some(packs, 0.3);
    const loaded = packs.filter((pack) => !off.includes(pack));
    return { op: "configure", config: { ...world.config, budget, packs: loaded, dormant: off.map(({ id }) => id) } };
  };
  const resume = () => ({
    op: "signal",
    type: "resume",
    pack: pick(world.usage().filter(({ suspended }) => suspended))?.pack ?? pick(packs).id,
  });
  return [
    [9, spawn],
    [30, () => ({ op: "damage", ...hit() })],
    [18, () => ({ op: "tick", dtMs: pick([1000 / 60, 1000 / 144, 0, -2, 250, between(0, 900), between(0, 2500)]) })],
    [6, () => ({ op: "move", id: id(), ...position() })],
    [3, () => ({ op: "update", id: id(), ...patch() })],
    [2, () => ({ op: "update", id: hidden(), disguise: disguisePatch() })],
    [2, () => ({ op: "update", id: shaped(), shape: shapePatch() })],
    [3, () => ({ op: "heal", target: id(), health: between(0, 60), ...someOf({ stamina: 4 }, 0.3) })],
    [1, () => ({ op: "kill", id: id() })],
    [4, () => ({ op: "respawn", id: idWhere((at) => !at.alive || chance(0.1)), position: oneOrAll(position()) })],
    [4, () => ({ op: "despawn", id: id() })],
    [0.1, () => ({ op: "clear" })],
    [2, () => signal(pick(["freeze", "dizzy"]), id(), { durationMs: pick([0, 500, between(0, 2000)]) })],
    [2, () => (chance(0.7) ? signal("hitWall", hidden()) : signal("resetDisguise", oneOrAll(hidden())))],
    [3, () => signal(pick(["changeShape", "changeShape", "acted", "reachedHome"]), shaped())],
    [2, () => signal(pick(["battleStarted", "battleEnded", "battleEnded"]), oneOrAll(shaped()))],
    [4, () => signal("apply", id(), { effect: pick(words.effects), source: oneOrAll(anyId()) })],
    [1, () => signal("remove", id(), { effect: pick(words.effects) })],
    [2, () => signal("custom", oneOrAll(id()), { name: pick(words.signals), data: data() })],
    [2, () => pick([{ op: "get", id: id() }, { op: "has", id: anyId() }, { op: "ids" }])],
    [5, mistake],
    [travels, () => ({ op: "configure", config: { ...randomConfig(dice, packs), budget } })],
    [2 * travels, saveOrRestore],
    [switches, switchMods],
    [2 * switches, resume],
  ];
}

/**
 * `travels` is how many calls in a hundred reconfigure the world; twice as many save or restore it.
 * `crowd` is how many more entities it keeps, and `spread` how far from the origin they stand.
 * A `budget` goes into each config. `switches` is how many calls in a hundred turn mods off and on; twice as many resume one.
 */
export function randomGame(seed, options = {}) {
  const { length = 300, packs = [busyPack], travels = 1.5, crowd = 0, spread = 12, create = createWorldSync } = options;
  const ids = [...IDS, ...Array.from({ length: crowd }, (_, index) => (index % 2 ? 100 + index : `mob${index}`))];
  const dice = seededDice(seed);
  const { budget, switches = 0 } = options;
  const config = { ...busyConfig(seed, packs), ...(budget && { budget }) };
  const world = create(config);
  const makers = commandMakers(dice, world, { packs, travels, ids, spread, budget, switches });
  const total = makers.reduce((sum, [weight]) => sum + weight, 0);
  const commands = [];
  while (commands.length < length) {
    let left = world.ids().length < 4 + crowd ? 0 : dice.fraction() * total;
    const [, make] = makers.find(([weight]) => {
      left -= weight;
      return left < 0;
    });
    const text = JSON.stringify(make());
    world.runJson(text);
    commands.push(JSON.parse(text));
  }
  world.dispose();
  return { seed, config, commands };
}
