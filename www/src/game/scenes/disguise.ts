import { hero, mimic } from "../bestiary.ts";
import { PLAYER, type Script } from "../model.ts";
import { STATS } from "../stats.ts";
import { catchBreath, dash, stun } from "./actions.ts";

export const disguise: Script = {
  id: "disguise",
  title: "Disguise",
  hint: "Step into a ring to wake its prop. Lure it off and outrun it: it looks about, walks home and hides. Try leaving it behind a wall or the ledge.",
  width: 28,
  height: 18,
  zones: [
    { kind: "forest", x: 18, y: 0, width: 10, height: 8 },
    { kind: "wall", x: 11, y: 2.5, width: 1, height: 4 },
    { kind: "ledge", x: 15.5, y: 12, width: 1.5, height: 4 },
  ],
  actions: [
    dash,
    stun("freeze", "Freeze", "e"),
    stun("dizzy", "Make dizzy", "f"),
    {
      id: "reset",
      label: "Reset",
      key: "g",
      run: (fight) => void fight.call({ op: "signal", type: "resetDisguise" }),
    },
  ],
  config: { stats: STATS },
  start(fight) {
    fight.spawn(hero, { x: 14, y: 9 }, PLAYER);
    fight.spawn(mimic("Cactus", 3.5), { x: 7, y: 5 }, "cactus");
    fight.spawn(mimic("Mushroom", 3), { x: 20.5, y: 5 }, "mushroom");
    fight.spawn(mimic("CursedSkull", 4, 1), { x: 7, y: 13.2 }, "skull");
    fight.spawn(mimic("Plumpling", 3.5), { x: 21, y: 13 }, "plumpling");
  },
  eachFrame: catchBreath,
  status(fight) {
    const awake = fight.foes().filter((foe) => !fight.entity(foe).appearance.prop);
    return `${awake.length} of 4 awake`;
  },
};
