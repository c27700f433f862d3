import { examplePacks } from "../../example-packs.ts";
import { foe, hero, variant } from "../bestiary.ts";
import type { Fight } from "../model.ts";
import { PLAYER, type Script } from "../model.ts";
import { bearing, distance, push } from "../physics.ts";
import { STATS } from "../stats.ts";
import { catchBreath, dash } from "./actions.ts";

const COUNT = 2000;
const [WIDTH, HEIGHT] = [64, 42];
const CENTRE = { x: WIDTH / 2, y: HEIGHT / 2 };
const SHOCKWAVE_RADIUS = 9;

const minion = foe(
  { kind: "minion", name: "Minion", maxHealth: 30 },
  { speed: 2, damage: 1, reach: 0.4, radius: 0.3, sight: 8, restFrames: 90, returns: "respawned" },
);
const volatile = variant(minion, { name: "Volatile minion", effects: ["classics:volatile"] });
const reaper = variant(hero, { maxHealth: 900, effects: ["classics:lifesteal"] }, { reach: 3, weight: 30 });

function shockwave(fight: Fight): void {
  const { player, progress } = fight;
  if (player.diedFrame !== null) return;
  const attackId = ++progress.swings;
  for (const target of fight.foes().filter((other) => distance(other, player) < SHOCKWAVE_RADIUS)) {
    fight.hit({ source: PLAYER, target: target.id, amount: 20, tags: ["shockwave"], attackId });
    push(target, bearing(player, target), 24);
  }
}

export const crowd: Script = {
  id: "crowd",
  title: "Crowd",
  hint: "Two thousand foes, each with its own health, rolls and timers. Wade in: one in forty explodes as it dies, and a few evolve.",
  width: WIDTH,
  height: HEIGHT,
  crowded: true,
  zones: [
    { kind: "forest", x: 0, y: 0, width: 14, height: 11 },
    { kind: "sea", x: 50, y: 32, width: 14, height: 10 },
  ],
  actions: [dash, { id: "shockwave", label: "Shockwave", key: "e", run: shockwave }],
  config: {
    stats: STATS,
    blackFlash: { chancePercent: 10 },
    digivolution: { chancePercent: 2, lowHealthPercent: 50, transformationSeconds: 2 },
    packs: examplePacks("classics"),
    packParams: { classics: { blastRadius: 2.5 } },
  },
  start(fight) {
    fight.spawn(reaper, CENTRE, PLAYER);
    for (let id = 1; id <= COUNT; ) {
      const post = { x: 1 + fight.random() * (WIDTH - 2), y: 1 + fight.random() * (HEIGHT - 2) };
      if (distance(post, CENTRE) > 4) fight.spawn(id % 40 === 0 ? volatile : minion, post, id++);
    }
  },
  eachFrame: catchBreath,
  status: (fight) => `${fight.foes().length} alive · ${fight.progress.kills} defeated`,
};
