// The game's own numbers and rules. Distances are in pixels, and speeds in pixels a second.
import type { Config } from "hitwire";

export const WIDTH = 640;
export const HEIGHT = 384;

/** `stats` go to the world, where mods can change them. */
export const KINDS = {
  hero: { maxHealth: 100, reach: 64, cooldownMs: 300, stats: { power: 20, armor: 3, moveSpeed: 150 } },
  slime: { maxHealth: 60, reach: 22, cooldownMs: 900, stats: { power: 8, armor: 0, moveSpeed: 36 } },
  beetle: { maxHealth: 60, reach: 22, cooldownMs: 1200, stats: { power: 12, armor: 12, moveSpeed: 24 } },
  archer: { maxHealth: 40, reach: 260, cooldownMs: 2000, stats: { power: 10, armor: 0, moveSpeed: 40 } },
  mimic: { maxHealth: 80, reach: 22, cooldownMs: 800, stats: { power: 15, armor: 5, moveSpeed: 70 } },
  spirit: { maxHealth: 30, reach: 22, cooldownMs: 600, stats: { power: 6, armor: 0, moveSpeed: 110 } },
};
export type Kind = keyof typeof KINDS;

/** A mod may summon a kind that the game has never heard of. It is then a spirit. */
export const kindOf = (name?: string | null): Kind => (name && Object.hasOwn(KINDS, name) ? (name as Kind) : "spirit");

export const MIMIC = { prop: "chest", radius: 90 };
export const DASH = { distance: 60, ms: 200, cooldownMs: 1500 };
export const GUST_RADIUS = 90;
/** Summons are ignored past this. */
export const MOST_ACTORS = 64;
export const ARROW_SPEED = 180;
export const HERO = 0;
/** The fallen lie this long, as a mod may raise them. */
export const CORPSE_MS = 3000;
export const HERO_START = { x: 320, y: 208 };
export const PILLARS = [160, 480].flatMap((x) => [96, 304].map((y) => ({ x, y })));

/** The pillars as crosses, which stop mods' shots. */
export const WALLS = PILLARS.flatMap(({ x, y }) =>
  [16, -16].map((dy) => ({ from: { x: x - 16, y: y - dy }, to: { x: x + 16, y: y + dy } })),
);

export type Wave = { kind: Kind; x: number; y: number }[];

/** Comes again whenever no enemy is left. */
export const WAVE: Wave = [
  { kind: "slime", x: 560, y: 180 },
  { kind: "slime", x: 590, y: 230 },
  { kind: "slime", x: 300, y: 40 },
  { kind: "beetle", x: 350, y: 350 },
  { kind: "archer", x: 40, y: 200 },
  { kind: "mimic", x: 570, y: 60 },
];

/** The host adds the player's mods to this. */
export const CONFIG: Config = {
  blackFlash: { chancePercent: 12, damageMultiplier: 2.5, notificationMessage: "BLACK FLASH!" },
  digivolution: { chancePercent: 60, lowHealthPercent: 50, transformationSeconds: 4 },
  // The conventional names, so that strangers' mods fit. The bounds keep their numbers usable.
  stats: {
    power: { base: 10, min: 0 },
    armor: { base: 0, min: 0 },
    moveSpeed: { base: 60, min: 0, max: 600 },
    attackSpeed: { base: 1, min: 0.1, max: 10 },
    dash: { base: 1, min: 0, max: 4 },
  },
  packs: [
    {
      format: 2,
      id: "arena",
      effects: {
        gust: {
          name: "Gust",
          description: "Blows the foes near you away.",
          attach: "self.has('player')",
          use: { cooldown: 3 },
          rules: [
            {
              on: "use",
              do: [
                { push: 80, seconds: 0.25, to: { near: GUST_RADIUS, if: "!it.ally" } },
                { emit: { type: "particles", effect: "gust", color: "#bfefff", count: 28 } },
                { emit: { type: "sound", sound: "whoosh" } },
              ],
            },
          ],
        },
        spirit: {
          name: "Call a spirit",
          description: "A spirit fights for you for 12 seconds.",
          attach: "self.has('player')",
          use: { cooldown: 8 },
          rules: [
            {
              on: "use",
              do: [
                {
                  summon: {
                    kind: "spirit",
                    role: "neutral",
                    at: "self",
                    maxHealth: KINDS.spirit.maxHealth,
                    seconds: 12,
                  },
                },
              ],
            },
          ],
        },
      },
    },
  ],
};
