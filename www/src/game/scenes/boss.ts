import { examplePacks } from "../../example-packs.ts";
import { paramsOf } from "../../params.ts";
import type { Danger } from "../../types.ts";
import { foe, hero, variant } from "../bestiary.ts";
import type { Fight } from "../model.ts";
import { PLAYER, type Script } from "../model.ts";
import { STATS } from "../stats.ts";
import { catchBreath, dash } from "./actions.ts";

const BOSS = "warlord";
const THREATS = [
  { effect: "boss:inferno", param: "novaRadius" },
  { effect: "boss:windUp", param: "slamRadius" },
];
const champion = variant(hero, {
  maxHealth: 220,
  effects: ["combo:fighter", "elements:frostWeapon", "classics:secondWind"],
});
const warlord = foe(
  { kind: "warlord", name: "The Warlord", maxHealth: 2400, scale: 2, tags: ["warlord"] },
  {
    speed: 2.2,
    damage: 12,
    reach: 1.2,
    windUpFrames: 36,
    restFrames: 60,
    weight: 8,
    returns: "spawnedAnew",
    deadFrames: 600,
  },
);

/** The reach of the pack's slam and fire, by its params as they are now. */
function dangers(fight: Fight): Danger[] {
  const body = fight.actors.get(BOSS);
  if (!body || body.diedFrame !== null) return [];
  const { effects } = fight.entity(body);
  const threats = THREATS.filter(({ effect }) => effect in effects);
  if (threats.length === 0) return [];
  const params = paramsOf(fight.world.config, "boss");
  return threats.flatMap(({ effect, param }) => {
    const radius = params[param]?.value;
    return radius === undefined ? [] : { x: body.x, y: body.y, radius, dueMs: effects[effect].endsMs };
  });
}

export const boss: Script = {
  id: "boss",
  title: "Boss",
  hint: "No built-in mechanic here: all three phases are JSON packs, which you can edit as you fight. Dash out of the red ring before he slams.",
  width: 28,
  height: 18,
  zones: [5, 21.5].flatMap((x) => [3.5, 13].map((y) => ({ kind: "wall" as const, x, y, width: 1.5, height: 1.5 }))),
  actions: [
    dash,
    {
      id: "phase",
      label: "Skip a phase",
      key: "e",
      run(fight) {
        fight.hit({ target: BOSS, amount: fight.world.get(BOSS).maxHealth * 0.35, indirect: true });
      },
    },
  ],
  sweep: "packParams.combo.bonus",
  config: { stats: STATS, packs: examplePacks("boss", "classics", "combo", "elements") },
  start(fight) {
    fight.spawn(champion, { x: 11, y: 10 }, PLAYER);
    fight.spawn(warlord, { x: 18, y: 9 }, BOSS);
  },
  eachFrame: catchBreath,
  dangers,
  status({ world }) {
    const { effects, health, maxHealth, alive } = world.get(BOSS);
    const phase = effects.find(({ effect }) => effect === "boss:warlord")?.vars.phase ?? 1;
    return alive ? `Phase ${phase} · ${Math.ceil((100 * health) / maxHealth)}% health` : "Defeated";
  },
};
