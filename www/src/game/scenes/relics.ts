import type { Pack } from "hitwire";
import { examplePacks } from "../../example-packs.ts";
import { bat, foe, goblin, hero, slime, variant, wolf } from "../bestiary.ts";
import type { Fight } from "../fight.ts";
import { anyRelic, collect, drop } from "../loot.ts";
import { type Creature, PLAYER, type Script } from "../model.ts";
import { ahead, confine } from "../physics.ts";
import { STATS } from "../stats.ts";
import { catchBreath, dash } from "./actions.ts";
import hoard from "./hoard.json";
import { isWaveDue, sendWave } from "./waves.ts";

const CENTRE = { x: 14, y: 9 };
const DROP_CHANCE = 0.25;
/** Each wave multiplies its foes' health, power and weight by these, so that no hoard keeps up for ever. */
const GROWTH = { health: 1.18, power: 1.16, weight: 1.25, lastWave: 60 };
const WAVES_LOST = 3;
const SHOWER = 5;

const seeker = variant(hero, { effects: ["spells:focus", "spells:fireball", "spells:gust"] });
const caster = (name: string, effects: string[]): Creature =>
  foe({ kind: "mage", name, maxHealth: 45, effects: ["spells:focus", ...effects] }, { speed: 1.4, damage: 4 });
const windcaller = caster("Windcaller", ["spells:gust"]);
const necromancer = caster("Necromancer", ["hoard:pall", "necromancer:master", "necromancer:raise"]);
const RANKS = [slime, goblin, wolf, windcaller, bat, necromancer, goblin, wolf];

/** The first of each wave is a champion, who uses a relic until it drops it. */
function arm(fight: Fight, creature: Creature, index: number): Creature {
  const steps = Math.min(fight.progress.wave, GROWTH.lastWave) - 1;
  const { name, maxHealth: first = 0, effects = [] } = creature.spec;
  const maxHealth = Math.round(first * GROWTH.health ** steps);
  const power = Math.round(STATS.power.base * GROWTH.power ** steps);
  const weight = creature.traits.weight * GROWTH.weight ** steps;
  const grown = variant(creature, { maxHealth, stats: { power } }, { weight });
  const loot = index === 0 ? anyRelic(fight) : undefined;
  if (!loot) return grown;
  const spec = { name: `${name} champion`, maxHealth: 2 * maxHealth, scale: 1.5 };
  return { ...variant(grown, { ...spec, effects: [...effects, loot] }, { weight: 2 * weight }), loot };
}

function callWave(fight: Fight): void {
  sendWave(fight, RANKS, (creature, index) => arm(fight, creature, index));
}

function shower(fight: Fight): void {
  const turn = fight.random();
  for (let index = 0; index < SHOWER; index++) {
    const spot = { ...fight.player, ...ahead(fight.player, 2 * Math.PI * (turn + index / SHOWER), 3) };
    confine(fight.script, spot);
    drop(fight, anyRelic(fight), spot);
  }
}

/** Of the frame before, as a foe may still die in this one's tick. Summons carry nothing, or they could be farmed. */
function plunder(fight: Fight): void {
  for (const actor of fight.actors.values()) {
    if (actor.id === PLAYER || actor.diedFrame !== fight.progress.frame - 1 || actor.creature.spec.owner) continue;
    drop(fight, actor.creature.loot ?? (fight.random() < DROP_CHANCE ? anyRelic(fight) : undefined), actor);
  }
}

/** A fall clears the field and costs some waves. The relics stay, so the next try goes further. */
function setBack(fight: Fight): void {
  for (const actor of fight.foes()) fight.despawn(actor);
  fight.progress.wave = Math.max(0, fight.progress.wave - WAVES_LOST);
  fight.progress.lull = 0;
}

export const relics: Script = {
  id: "relics",
  title: "Relics",
  hint: "Foes drop relics, and every copy stacks. Walk over them to keep up with the waves. Tag an effect of your own as a relic, and it drops too.",
  width: 28,
  height: 18,
  zones: [
    { kind: "forest", x: 21, y: 0, width: 7, height: 5 },
    { kind: "sea", x: 0, y: 13, width: 6, height: 5 },
    { kind: "wall", x: 7, y: 4, width: 3, height: 1 },
    { kind: "wall", x: 19, y: 13, width: 3, height: 1 },
  ],
  actions: [
    dash,
    { id: "shower", label: "Drop five relics", key: "e", run: shower },
    { id: "wave", label: "Call a wave", key: "f", run: callWave },
  ],
  config: { stats: STATS, packs: [hoard as unknown as Pack, ...examplePacks("necromancer", "relics", "spells")] },
  start(fight) {
    fight.spawn(seeker, CENTRE, PLAYER);
    for (const [index, effect] of ["relics:glove", "relics:bell", "relics:glove"].entries()) {
      drop(fight, effect, { x: CENTRE.x + 2.5 * (index - 1), y: CENTRE.y + 2.5 });
    }
    callWave(fight);
  },
  eachFrame(fight) {
    catchBreath(fight);
    plunder(fight);
    collect(fight);
    const { diedFrame } = fight.player;
    if (diedFrame === fight.progress.frame - 1) setBack(fight);
    if (diedFrame === null && isWaveDue(fight)) callWave(fight);
  },
  status(fight) {
    const { mana } = fight.entity(fight.player).stats;
    const { wave, kills } = fight.progress;
    return `Wave ${wave} · ${kills} defeated${mana === undefined ? "" : ` · ${Math.floor(mana)} mana`}`;
  },
};
