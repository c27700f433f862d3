import type { Creature, Traits } from "./model.ts";

const ORDINARY: Traits = {
  speed: 2.6,
  damage: 6,
  reach: 0.8,
  radius: 0.45,
  sight: 99,
  windUpFrames: 26,
  restFrames: 45,
  weight: 1,
};

export function foe(spec: Creature["spec"], traits: Partial<Traits> = {}): Creature {
  return { spec: { role: "enemy", ...spec }, traits: { ...ORDINARY, ...traits } };
}

export function variant(base: Creature, spec: Creature["spec"], traits: Partial<Traits> = {}): Creature {
  return { spec: { ...base.spec, ...spec }, traits: { ...base.traits, ...traits } };
}

export const hero: Creature = {
  spec: { role: "player", kind: "hero", name: "Hero", maxHealth: 150, maxStamina: 100 },
  traits: { ...ORDINARY, speed: 6.5, damage: 20, reach: 1.6, restFrames: 17, weight: 2, returns: "respawned" },
};

export const slime = foe({ kind: "slime", name: "Slime", maxHealth: 50 }, { speed: 2.2, damage: 5 });
export const goblin = foe({ kind: "goblin", name: "Goblin", maxHealth: 75 }, { speed: 3, damage: 8, reach: 1 });
export const wolf = foe({ kind: "wolf", name: "Wolf", maxHealth: 65 }, { speed: 4.4, damage: 7, windUpFrames: 20 });
export const bat = foe(
  { kind: "bat", name: "Bat", maxHealth: 30 },
  { speed: 3.8, damage: 4, radius: 0.35, weight: 0.7, flies: true },
);

export function mimic(prop: string, radius: number, height = 0): Creature {
  return foe(
    { kind: "mimic", name: `${prop} mimic`, maxHealth: 110, disguise: { prop, radius, homeRadius: 0.6, height } },
    { speed: 3.4, damage: 9, weight: 1.5, flies: height > 0, returns: "spawnedAnew" },
  );
}
