// A pack with the keys, triggers and actions that the busy pack lacks. Its timers never summon, as requests lapse per tick.
const rule = (on, actions, more) => ({ on, do: actions, ...more });
const ability = (use, actions, more) => ({ attach: true, use, rules: [rule("use", actions)], ...more });
const tell = (on, data = {}) => rule(on, [{ event: on, data }]);
const FOES = { near: 14, if: "!it.ally", sort: "it.health + random(0, 5)", limit: "1 + stacks" };

const abilities = {
  call: ability(
    { cost: { mana: 30 }, cooldown: 0.7, range: 18 },
    [
      { damage: "self.stat('power') + data('charge', 1)", to: "other", attack: true, data: { pierce: 1 } },
      {
        apply: "shock",
        vars: { dps: "self.stat('power') / 5" },
        to: { near: 12, around: "other", if: "!it.ally", limit: 3 },
      },
      { emit: { type: "bolt", effect: "spark", color: 255, durationMs: 90 }, to: "other" },
    ],
    { name: "Call", description: "Lightning", icon: "bolt.png" },
  ),
  blast: ability({ cost: { stamina: 0, health: 5 }, cooldownTurns: 1, whileHeld: true }, [
    { push: "4 - it.distanceTo('self') / 4", from: "point", seconds: 0.2, to: { near: 9, around: "point" } },
    { push: { x: "point.x - self.x", y: 1 } },
    { apply: "stun", turns: 1, seconds: 2, to: FOES },
    { emit: { type: "bolt", effect: "ray", from: { x: 0, y: "self.y" }, at: "point" } },
  ]),
  raise: ability({ cost: { mana: "10 + self.stat('fury')" }, if: "self.count(20, it.ownedBy('self')) < 3" }, [
    {
      summon: {
        kind: "imp",
        maxHealth: "2 * self.stat('power')",
        at: { x: "self.x + 1", y: "self.y" },
        role: "enemy",
        name: "Imp",
        tags: ["minion"],
        stats: { power: 4 },
        effects: ["bond"],
        seconds: 0.5,
        max: 2,
      },
    },
  ]),
  trick: ability({ cooldown: 0.2 }, [
    {
      pick: [
        { do: [{ shape: "wolf", to: "other" }, { shape: "hydra" }] },
        { do: [{ evolve: true, to: "other" }] },
        { do: [{ evolve: "burst" }] },
        { do: [{ disguise: { prop: "Barrel", radius: 4 }, to: "other" }] },
        { do: [{ disguise: false, to: { near: 8 } }] },
        { do: [{ kill: true, source: "self", to: "other" }] },
        { do: [{ revive: 15, to: "other" }] },
        { do: [{ remove: { tag: "debuff" }, stacks: 2 }, { apply: "ward" }, { apply: "relic" }] },
        { do: [{ signal: "rally", data: { gift: 2 }, to: { limit: 3 } }] },
      ],
    },
  ]),
};

const states = {
  adept: {
    attach: "chance(0.8)",
    every: "0.6 / self.stat('attackSpeed')",
    vars: { kills: 0 },
    stats: {
      power: { add: "v.kills + self.stat('fury')", mul: 1.1, max: 40 },
      damage: { mul: 1.5, if: "self.health < self.maxHealth / 2" },
      speed: { min: 1.2, if: "self.evolved || self.held || self.disguised || self.inShape('wolf')" },
      flashPercent: { add: "5 * self.streak" },
      flashMultiplier: { mul: 1.1 },
      evolvePercent: { add: "self.stacks('shock')" },
      maxStamina: { add: "self.base('fury')" },
      maxHealth: { add: "self.stat('fury')" },
    },
    rules: [
      rule("interval", [{ change: { mana: 4, stamina: -0.5 } }]),
      rule("kill", [{ set: { kills: "v.kills + 1" } }, { heal: 6, tags: ["drain"], source: "self" }]),
      rule("damaged", [{ change: { fury: 1, maxMana: -2 } }]),
      rule("outgoing", [{ ignore: ["barrier"] }], { if: "data('pierce', 0) > 0" }),
      rule("signal", [{ change: { power: "data('gift', 1)" } }, { heal: 1, to: "other" }], { name: "rally" }),
      rule("outgoingHeal", [{ modify: { mul: "pow(1.1, 1 + v.kills / 3)" } }]),
      rule("healed", [{ damage: "heal.gained / 4", to: FOES }], { if: "heal.has('drain')" }),
      rule("turnStart", [{ apply: "rot", turns: "1 + self.life % 2" }], { if: "chance(0.4)" }),
      rule("battleStarted", [{ apply: "ward" }, { apply: "relic" }]),
      ...["turnEnd", "battleEnded", "blackFlash", "streakEnded", "shapeChanged"].map((on) => tell(on)),
      ...["digivolutionStarted", "digivolutionFinished", "revealed", "disguised"].map((on) => tell(on)),
    ],
  },
  shock: {
    tags: ["debuff"],
    seconds: "1 + source.stat('power') / 10",
    every: 0.5,
    vars: { dps: 1 },
    stack: { per: "source", max: "2 + self.stat('fury') / 4", instances: 2, timer: "longest" },
    stats: { speed: { mul: 0.7 }, maxMana: { add: "-10 * stacks" } },
    show: [{ type: "aura", effect: "sparks", colors: [1, 2] }],
    rules: [
      rule("interval", [{ damage: "v.dps * stacks", source: "source" }]),
      rule("reapplied", [{ set: { remaining: "remaining + 0.25" } }]),
      tell("end", { stacks: "stacks" }),
    ],
  },
  rot: {
    tags: ["debuff"],
    turns: 2,
    seconds: 4,
    stack: { per: "application", instances: 3 },
    stats: { healing: { mul: 0.9 }, scale: { mul: 0.9 } },
    rules: [
      rule("incomingHeal", [{ cancel: true }], { if: "heal.amount < 3", else: [{ modify: { add: -1 } }] }),
      rule("turnEnd", [{ damage: "1 + remainingTurns" }]),
      rule("damaged", [{ set: { remainingTurns: "remainingTurns + 1" } }], { once: true }),
      rule("expire", [{ apply: "shock", to: { near: 6, limit: 1 } }]),
    ],
  },
  stun: { tags: ["debuff"], holds: true, turns: 1, seconds: 1, stack: { timer: "extend" } },
  ward: {
    tags: ["barrier"],
    seconds: 3,
    rules: [
      rule("incoming", [{ cancel: true }, { remove: true }]),
      rule("gaining", [{ cancel: true }], { if: "gain.has('debuff') && gain.stacks < 2 && !other.is('self')" }),
    ],
  },
  relic: {
    persists: true,
    seconds: 6,
    every: 0.9,
    stack: { max: 3 },
    vars: { deaths: 0 },
    use: { cooldown: 2, cooldownTurns: 2 },
    stats: { maxHealth: { add: "5 * v.deaths" } },
    show: [{ type: "music", sound: "hum", volume: 0.5 }],
    rules: [
      rule("death", [{ set: { deaths: "v.deaths + 1" } }, { if: "chance(0.4)", revive: 9 }]),
      rule("interval", [{ heal: 2 }]),
      rule("use", [{ remove: true, stacks: 1 }]),
    ],
  },
  bond: { rules: [rule("damaged", [{ if: "self.allyOf('owner')", heal: "hit.dealt", to: "owner" }])] },
};

const shot = (settings, rules, more) => ({ seconds: 0.6, shot: { radius: 0.8, ...settings }, rules, ...more });
const sting = (amount) => rule("touch", [{ damage: amount, to: "other", attack: true }]);

const shots = {
  dart: shot(
    { speed: "10 + self.stat('power')", hits: 2, walls: "bounce" },
    [
      sting("v.sting"),
      rule("touch", [{ set: { sting: "v.sting / 2" } }, { if: "chance(0.3)", launch: "seeker" }]),
      rule("end", [{ emit: { type: "particles", effect: "pop" } }, { if: "chance(0.2)", launch: "pool" }]),
    ],
    { vars: { sting: 3 }, colors: [1, 2] },
  ),
  seeker: shot({ speed: 14, seek: 500, if: "it.health > 1" }, [sting(1), tell("touch")]),
  pool: shot(
    { radius: 4, hits: 0, rehit: 0.25 },
    [rule("touch", [{ apply: "shock", to: "other" }]), rule("interval", [{ heal: 1, to: { near: 3 } }])],
    { every: 0.22 },
  ),
  blade: shot({ orbit: 3, turn: 400, hits: 0, rehit: 0.3 }, [sting(1), tell("expire")], { sprite: "blade" }),
  ray: shot({ length: 12, turn: -200, hits: 3 }, [sting(2), rule("touch", [{ if: "chance(0.2)", remove: true }])]),
  slash: shot({ radius: 6, arc: 100, orbit: 0, hits: 0 }, [sting("2 + cos(atan2(other.y, other.x))")], {
    seconds: 0.1,
  }),
};

const weapons = {
  volley: ability({ cooldown: 0.5 }, [
    { launch: "dart", count: 3, spread: 50, angle: "random(-9, 9)" },
    { pick: ["seeker", "pool", "blade", "ray", "slash"].map((launch) => ({ do: [{ launch }] })) },
  ]),
  wand: {
    tags: ["spell"],
    seconds: 2,
    offer: { upgrade: 2 },
    stack: { max: 2 },
    use: { auto: true, cooldown: 0.7, range: 15 },
    rules: [rule("use", [{ launch: "seeker", count: "stacks", spread: 360, toward: "other" }])],
  },
  echo: {
    seconds: 3,
    offer: { upgrade: "1 + self.stat('fury')" },
    rules: [
      rule("used", [{ cast: "volley", to: "other" }, { refresh: { tag: "spell" } }], { cooldown: 0.5 }),
      rule("dealt", [{ each: { ...FOES, limit: 1 }, times: 2, do: [{ damage: 1, to: "it" }] }], { if: "hit.isFirst" }),
    ],
  },
  phoenix: { offer: { upgrade: 1 }, rules: [rule("death", [{ revive: 12, after: 0.4 }])] },
  rite: ability({ cooldown: 0.3 }, [
    { offer: "upgrade", count: 2 },
    { revive: 8, after: "random(0, 1)", to: { dead: true, limit: 1 } },
    { pick: [{ do: [{ vanish: true, to: { dead: true, sort: "-it.life", limit: 1 } }] }, { do: [{ vanish: true }] }] },
  ]),
};

export const GAME_STATS = { power: 10, attackSpeed: { base: 1, min: 0.1 } };

export const stormPack = {
  format: 2,
  id: "storm",
  name: "Storm",
  version: "1.0.0",
  stats: {
    power: 10,
    attackSpeed: { base: 1, min: 0.1 },
    maxMana: { base: 60, min: 0 },
    mana: { base: 50, min: 0, max: "maxMana" },
    fury: { base: 0, max: 12, reset: true },
  },
  effects: { ...abilities, ...states, ...shots, ...weapons },
};

/** The pack as its author might edit it while the game runs. */
export function editedStormPack({ someOf, pick }) {
  const { shock, rot, relic, adept } = states;
  const effects = {
    shock: { ...shock, stack: pick([{ max: 1 }, { per: "application", instances: 1 }]) },
    rot: { ...rot, turns: undefined, stack: { per: pick(["holder", "source"]), max: 2 } },
    relic: {
      ...relic,
      ...pick([{ persists: false }, { use: undefined, rules: [] }, { every: 0.3, vars: { deaths: 1 } }]),
    },
    adept: pick([undefined, { ...adept, stats: {} }]),
    blast: undefined,
    dart: { ...shots.dart, ...pick([{ colors: [3, 4] }, { vars: { spare: 1, sting: 5 } }]) },
    pool: { ...shots.pool, every: 0.1 },
    phoenix: undefined,
  };
  const stats = { mana: { base: 5, min: 0, max: 20 }, maxMana: 15, fury: { base: 2, min: 1 }, spare: 3 };
  return {
    ...stormPack,
    stats: { ...stormPack.stats, ...someOf(stats, 0.3) },
    effects: { ...stormPack.effects, ...someOf(effects, 0.3) },
  };
}
