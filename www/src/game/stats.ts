// The game's own stats, by their conventional names. Every scene declares them, so that mods and evolutions can change them.
import type { Actor, Fight } from "./model.ts";
import { clamp } from "./physics.ts";

export const STATS = {
  power: { base: 10, min: 0, max: 10_000 },
  armor: { base: 0, min: 0, max: 10_000 },
  attackSpeed: { base: 1, min: 0.1, max: 8 },
  // A harder dash would cross a wall between two frames.
  dash: { base: 1, min: 0, max: 2 },
};

/** An edited config may have dropped the declaration, or its bounds. */
export function statOf(fight: Fight, actor: Actor, name: keyof typeof STATS): number {
  const { base, min, max } = STATS[name];
  return clamp(fight.entity(actor).stats[name] ?? base, min, max);
}

/** The frames that a part of a swing takes, at its attack speed. */
export function hastened(fight: Fight, actor: Actor, frames: number): number {
  return Math.max(1, Math.round(frames / statOf(fight, actor, "attackSpeed")));
}

/** A blow grows with the striker's power, and the target's armour is taken off it. */
export function blowOf(fight: Fight, striker: Actor, target: Actor) {
  const amount = (striker.creature.traits.damage * statOf(fight, striker, "power")) / STATS.power.base;
  const armor = statOf(fight, target, "armor");
  return { source: striker.id, target: target.id, amount, tags: ["melee"], ...(armor > 0 && { reduction: armor }) };
}
