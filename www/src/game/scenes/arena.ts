import { examplePacks } from "../../example-packs.ts";
import { bat, goblin, hero, mimic, slime, variant, wolf } from "../bestiary.ts";
import type { Fight } from "../model.ts";
import { PLAYER, type Script } from "../model.ts";
import { STATS } from "../stats.ts";
import { catchBreath, dash, stun } from "./actions.ts";
import { isWaveDue, sendWave } from "./waves.ts";

const venomousWolf = variant(wolf, { name: "Venomous wolf", effects: ["classics:venom"] }, { damage: 4 });
const shieldedGoblin = variant(goblin, { name: "Shielded goblin", effects: ["classics:shield"] });
const RANKS = [slime, goblin, wolf, bat, slime, shieldedGoblin, bat, venomousWolf];

const callWave = (fight: Fight): void => sendWave(fight, RANKS);

export const arena: Script = {
  id: "arena",
  title: "Arena",
  hint: "Hold Space, or hold on a foe, to fight. Any hit may be a Black Flash, the wounded may evolve, and that cactus is watching you.",
  width: 28,
  height: 18,
  zones: [
    { kind: "forest", x: 0, y: 0, width: 8, height: 6 },
    { kind: "sea", x: 20, y: 12, width: 8, height: 6 },
    { kind: "wall", x: 19, y: 3, width: 1, height: 4 },
    { kind: "wall", x: 7, y: 8, width: 1, height: 3 },
    { kind: "ledge", x: 3, y: 13.5, width: 6, height: 2 },
  ],
  actions: [dash, stun("freeze", "Freeze", "e"), { id: "wave", label: "Call a wave", key: "f", run: callWave }],
  config: {
    stats: STATS,
    blackFlash: { chancePercent: 25, damageMultiplier: 2.5 },
    digivolution: { chancePercent: 40, lowHealthPercent: 50, transformationSeconds: 2.5 },
    packs: examplePacks("bounty", "classics"),
  },
  start(fight) {
    fight.spawn(variant(hero, { effects: ["bounty:hunter"] }), { x: 14, y: 9 }, PLAYER);
    fight.spawn(mimic("Cactus", 3), { x: 23.5, y: 4 });
    fight.spawn(mimic("Mushroom", 3), { x: 3.5, y: 3.5 });
    fight.progress.wave = 1;
    fight.spawn(slime, { x: 17, y: 9.5 });
    fight.spawn(slime, { x: 17.5, y: 7.5 });
    fight.spawn(goblin, { x: 9.5, y: 5.5 });
    fight.spawn(slime, { x: 11, y: 13 });
    fight.spawn(bat, { x: 2, y: 16.5 });
  },
  eachFrame(fight) {
    catchBreath(fight);
    if (isWaveDue(fight)) callWave(fight);
  },
  status: ({ progress }) => `Wave ${progress.wave} · ${progress.kills} defeated`,
};
