// The game's own numbers. Distances are in pixels, and speeds in pixels a second.
import type { Config } from "hitwire";

export const WIDTH = 640;
export const HEIGHT = 384;

export const KINDS = {
  hero: { maxHealth: 100, armour: 3, speed: 150, damage: 20, reach: 64, cooldownMs: 300 },
  slime: { maxHealth: 60, armour: 0, speed: 36, damage: 8, reach: 22, cooldownMs: 900 },
  beetle: { maxHealth: 60, armour: 12, speed: 24, damage: 12, reach: 22, cooldownMs: 1200 },
  archer: { maxHealth: 40, armour: 0, speed: 40, damage: 10, reach: 260, cooldownMs: 2000 },
  mimic: { maxHealth: 80, armour: 5, speed: 70, damage: 15, reach: 22, cooldownMs: 800 },
};
export type Kind = keyof typeof KINDS;

export const MIMIC = { prop: "chest", radius: 90 };
export const ARROW_SPEED = 180;
export const HERO_START = { x: 320, y: 208 };
export const PILLARS = [160, 480].flatMap((x) => [96, 304].map((y) => ({ x, y })));

export interface Level {
  config: Config;
  /** Comes again whenever no enemy is left. */
  wave: { kind: Kind; x: number; y: number }[];
}

export const LEVEL: Level = {
  config: {
    blackFlash: { chancePercent: 12, damageMultiplier: 2.5, notificationMessage: "BLACK FLASH!" },
    digivolution: { chancePercent: 60, lowHealthPercent: 50, transformationSeconds: 4 },
  },
  wave: [
    { kind: "slime", x: 560, y: 180 },
    { kind: "slime", x: 590, y: 230 },
    { kind: "slime", x: 300, y: 40 },
    { kind: "beetle", x: 350, y: 350 },
    { kind: "archer", x: 40, y: 200 },
    { kind: "mimic", x: 570, y: 60 },
  ],
};
