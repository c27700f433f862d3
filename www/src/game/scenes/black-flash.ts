import { foe, goblin, hero, variant } from "../bestiary.ts";
import { PLAYER, type Script } from "../model.ts";
import { STATS } from "../stats.ts";
import { catchBreath, dash } from "./actions.ts";

const dummy = foe(
  { kind: "dummy", name: "Dummy", maxHealth: 60_000 },
  { speed: 0, damage: 0, weight: 1000, returns: "respawned" },
);
const guard = variant(goblin, { maxHealth: 3000 }, { sight: 5, returns: "respawned" });

export const blackFlash: Script = {
  id: "black-flash",
  title: "Black Flash",
  hint: "Keep striking a dummy. A flash deals × 100 and heals you; each in a row deals more, until a plain hit ends the streak.",
  width: 28,
  height: 18,
  zones: [
    { kind: "forest", x: 0, y: 0, width: 6, height: 18 },
    { kind: "wall", x: 10, y: 3, width: 10, height: 1 },
    { kind: "wall", x: 10, y: 14, width: 10, height: 1 },
  ],
  actions: [
    dash,
    {
      id: "exhaust",
      label: "Drop to 10% health",
      key: "e",
      run(fight) {
        fight.call({ op: "update", id: PLAYER, health: fight.entity(fight.player).maxHealth / 10, stamina: 0 });
      },
    },
  ],
  config: { stats: STATS, blackFlash: { chancePercent: 65 } },
  start(fight) {
    fight.spawn(variant(hero, { health: 60, stamina: 30 }, { restFrames: 24 }), { x: 13, y: 9 }, PLAYER);
    fight.spawn(dummy, { x: 15, y: 9 }, "dummy");
    fight.spawn(dummy, { x: 18.5, y: 6.5 });
    fight.spawn(dummy, { x: 18.5, y: 11.5 });
    fight.spawn(guard, { x: 24, y: 6 });
    fight.spawn(guard, { x: 24, y: 12 });
  },
  eachFrame: catchBreath,
  status: ({ world }) => `Streak ${world.get(PLAYER).blackFlash.streak}`,
};
