// The horde's numbers, its pack, and the part of the game that is the same for every contender.

export const ENEMY_COUNT = 2000;
/** Their health is such that about 200 die in a second. */
export const KINDS = [
  { kind: "bat", tags: ["flying"], maxHealth: 115, armour: 0, speed: 1.5 },
  { kind: "zombie", tags: ["undead"], maxHealth: 170, armour: 1, speed: 1 },
  { kind: "knight", tags: ["undead", "armoured"], maxHealth: 205, armour: 3, speed: 0.75 },
];
/** It starts wounded, and its heals match what it suffers, so that it never dies and every heal heals. */
export const HERO = { id: "hero", maxHealth: 200, health: 100, armour: 2, protectedFrames: 15 };
export const BITE = { everyFrames: 5, amount: 12 };
export const HEAL = { everyFrames: 3, amount: 2 };
export const BLAST = { everyFrames: 3, targets: 100, amount: 14 };
export const CRIT = { chance: 0.1, multiplier: 2 };
export const BURN = { frames: 120, everyFrames: 30, amount: 3 };
export const SLOW = { frames: 90, multiplier: 0.5 };
/** @type {[number, number]} */
export const FLAME_COLORS = [0xff8800, 0xffdd00];

/** @type {NonNullable<NonNullable<import("hitwire").Pack["effects"]>[string]["rules"]>} */
const STATUS_RULES = [
  { on: "dealt", if: "hit.has('fire')", do: [{ apply: "burn", to: "other" }] },
  { on: "dealt", if: "hit.has('frost')", do: [{ apply: "slow", to: "other" }] },
];

/** @type {import("hitwire").Pack} */
export const PACK = {
  format: 2,
  id: "horde",
  params: { critChance: CRIT.chance },
  effects: {
    weapon: {
      attach: "self.has('player')",
      rules: [
        { on: "attack", if: "chance(p.critChance)", do: [{ modify: { mul: CRIT.multiplier, tag: "crit" } }] },
        ...STATUS_RULES,
      ],
    },
    burn: {
      seconds: BURN.frames / 60,
      every: BURN.everyFrames / 60,
      show: [{ type: "aura", effect: "flames", colors: FLAME_COLORS }],
      rules: [{ on: "interval", do: [{ damage: BURN.amount, tags: ["burn"] }] }],
    },
    slow: { seconds: SLOW.frames / 60, stats: { speed: { mul: SLOW.multiplier } } },
  },
};

/**
 * The same with stats. One swing has one `reduction` for all its targets, so the weapon reads each one's armour as a
 * stat. A crit adds, as a `mul` would multiply the armour too.
 * @type {import("hitwire").Pack}
 */
export const STATS_PACK = {
  ...PACK,
  effects: {
    ...PACK.effects,
    weapon: {
      attach: "self.has('player')",
      rules: [
        {
          on: "attack",
          if: "chance(p.critChance)",
          do: [{ modify: { add: `${CRIT.multiplier - 1} * hit.amount - other.stat('armor')`, tag: "crit" } }],
          else: [{ modify: { add: "-other.stat('armor')" } }],
        },
        ...STATUS_RULES,
      ],
    },
  },
};

/**
 * A minute of blasts, fire and frost in turn, with the places in the list of enemies that each covers.
 * @returns {{element: string, slots: number[]}[]}
 */
function planBlasts() {
  let seed = 1;
  return Array.from({ length: 3600 / BLAST.everyFrames }, (_, index) => {
    const slots = new Set();
    while (slots.size < BLAST.targets) {
      seed = (seed * 48_271) % 0x7fffffff;
      slots.add(seed % ENEMY_COUNT);
    }
    return { element: index % 2 === 0 ? "fire" : "frost", slots: [...slots] };
  });
}

const BLASTS = planBlasts();

/** @type {(frame: number) => (typeof BLASTS)[number] | undefined} */
export const blastAt = (frame) =>
  frame % BLAST.everyFrames === 0 ? BLASTS[(frame / BLAST.everyFrames) % BLASTS.length] : undefined;

/**
 * The first enemies are wounded to every degree, so that they do not die in waves.
 * @type {(id: number) => number}
 */
export const startingHealth = (id) =>
  Math.ceil(KINDS[id % KINDS.length].maxHealth * Math.min(1, (id + 1) / ENEMY_COUNT));

/** An enemy as it is drawn. It starts on a ring, and walks straight at the hero in the middle. */
export class Sprite {
  bar = 1;
  isAflame = false;
  damageNumber = 0;

  /** @param {number} id */
  constructor(id) {
    this.id = id;
    this.type = KINDS[id % KINDS.length];
    this.x = 1000 * Math.cos(id);
    this.y = 1000 * Math.sin(id);
    this.stepX = (-this.x / 1000) * this.type.speed;
    this.stepY = (-this.y / 1000) * this.type.speed;
  }
}

/**
 * What is on screen after a frame.
 * @typedef {{enemies: Sprite[], hero: {bar: number, damageNumber: number}, kills: number}} Scene
 */
