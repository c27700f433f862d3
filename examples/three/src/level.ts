// The rules and the cast, as data.
import type { Config, EntitySpec, Pack } from "hitwire";

export const HERO = "hero";

const stomp: Pack = {
  format: 2,
  id: "stomp",
  params: { radius: 4 },
  effects: {
    boots: {
      name: "Stomp",
      description: "Deals 15 damage to all foes near you.",
      attach: "self.has('player')",
      use: { cooldown: 3 },
      rules: [
        {
          on: "use",
          do: [
            { damage: 15, to: { near: "p.radius", if: "!it.ally" } },
            { emit: { type: "cue", cue: "shockwave", data: { radius: "p.radius" } } },
            { emit: { type: "sound", sound: "slam" } },
            { emit: { type: "notification", text: "{self.name} stomps!", audience: "self" } },
          ],
        },
      ],
    },
  },
};

/** With `isLucky`, every roll succeeds. */
export function createConfig(isLucky: boolean): Config {
  return {
    blackFlash: { chancePercent: isLucky ? 100 : 20, damageMultiplier: 2.5 },
    digivolution: { chancePercent: isLucky ? 100 : 40, lowHealthPercent: 40, transformationSeconds: 4 },
    shapeChanger: {
      forms: {
        golem: { maxHealth: 120, scale: 1.4, shrink: { atOrBelow: 60, to: "core" } },
        core: { maxHealth: 60 },
      },
    },
    packs: [stomp],
  };
}

const enemy = (id: string, kind: string, x: number, z: number) =>
  ({ id, kind, role: "enemy", position: { x, y: 0, z } }) as const;

const mimic = (prop: string, x: number, z: number): EntitySpec => ({
  ...enemy(prop, "imp", x, z),
  maxHealth: 50,
  disguise: { prop, radius: 3, homeRadius: 0.3, height: 1.2, revealOnDamage: true },
});

export const cast: EntitySpec[] = [
  { id: HERO, name: "Hero", kind: "hero", role: "player", maxHealth: 150, position: { x: 0, y: 0, z: 3 } },
  mimic("Cactus", -7, -1),
  mimic("Mushroom", -2.5, -3),
  mimic("CursedSkull", 2.5, -3),
  mimic("Plumpling", 7, -1),
  { ...enemy("west", "slime", -6, -7), maxHealth: 60 },
  { ...enemy("east", "slime", 6, -7), maxHealth: 60 },
  { ...enemy("golem", "golem", 0, -8), shape: { form: "golem" } },
];
