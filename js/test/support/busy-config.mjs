// Configs with every mechanic on, and with odds at which each of them often fires.
import { readFileSync } from "node:fs";

const readJson = (url) => JSON.parse(readFileSync(url, "utf8"));

export const busyPack = readJson(new URL("../fixtures/busy-pack.json", import.meta.url));

export const FORMS = {
  man: { maxHealth: 40, slots: { hand: 2, head: 1 }, changeTo: "wolf", terrain: { sea: "seal" } },
  wolf: { maxHealth: 70, scale: 1.2, slots: { head: 1 }, changeTo: "man", atHome: "man", tags: ["beast"] },
  seal: { maxHealth: 55, terrain: { sea: "seal", "*": "man" }, healsAfflictions: true },
  knight: { maxHealth: 60, slots: { hand: 2, head: 1 }, wounded: "squire", changeTo: "wolf" },
  squire: { maxHealth: 30, slots: { hand: 1 }, dying: "ghost", afterBattle: "knight" },
  priest: { maxHealth: 25, slots: { hand: 2, head: 1 }, dying: "ghost" },
  ghost: { maxHealth: 90, resetsExperience: true },
  hydra: { maxHealth: 120, scale: 2, shrink: { atOrBelow: 60, to: "snake" } },
  snake: { maxHealth: 80, grow: { atOrAbove: 70, to: "hydra" } },
};

export function busyConfig(seed, packs = [busyPack]) {
  return {
    seed,
    blackFlash: { chancePercent: 35, damageMultiplier: 1.5, streakMultiplier: 0.6 },
    digivolution: { chancePercent: 60, lowHealthPercent: 50, transformationSeconds: 1.5 },
    shapeChanger: { forms: FORMS, controlledActions: 2 },
    packs,
  };
}
