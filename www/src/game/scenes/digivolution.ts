import { goblin, hero, slime, variant, wolf } from "../bestiary.ts";
import type { Fight } from "../model.ts";
import { PLAYER, type Script } from "../model.ts";
import { ahead } from "../physics.ts";
import { STATS } from "../stats.ts";
import { catchBreath, dash } from "./actions.ts";

const CENTRE = { x: 14, y: 9.5 };
const ROOKIES = [slime, goblin, wolf, slime, goblin, wolf];

function gather(fight: Fight): void {
  for (const actor of [...fight.actors.values()]) if (actor.id !== PLAYER) fight.despawn(actor);
  ROOKIES.forEach((creature, index) => {
    const post = ahead(CENTRE, (index / ROOKIES.length) * 2 * Math.PI, 5.5);
    fight.spawn(variant(creature, { maxHealth: 70 }, { sight: 3.5, returns: "respawned" }), post);
  });
}

function woundAll(fight: Fight): void {
  for (const foe of fight.foes()) {
    const { health, maxHealth, appearance } = fight.entity(foe);
    const amount = health - maxHealth / 10;
    if (amount > 0 && !appearance.evolution) fight.hit({ target: foe.id, amount, indirect: true });
  }
}

export const digivolution: Script = {
  id: "digivolution",
  title: "Digivolution",
  hint: "Wound a foe to half health. It glows, safe from harm, then grows into one of three forms: burst, fortress or speed.",
  width: 28,
  height: 18,
  zones: [
    { kind: "forest", x: 0, y: 0, width: 5, height: 8 },
    { kind: "forest", x: 23, y: 0, width: 5, height: 6 },
    { kind: "sea", x: 22, y: 14, width: 6, height: 4 },
  ],
  actions: [
    dash,
    { id: "wound", label: "Wound them all", key: "e", run: woundAll },
    { id: "gather", label: "New rookies", key: "f", run: gather },
  ],
  config: { stats: STATS, digivolution: { chancePercent: 100, lowHealthPercent: 50, transformationSeconds: 4 } },
  start(fight) {
    fight.spawn(variant(hero, { maxHealth: 250 }), CENTRE, PLAYER);
    gather(fight);
  },
  eachFrame: catchBreath,
  status(fight) {
    const forms = fight.foes().flatMap((foe) => fight.entity(foe).appearance.evolution ?? []);
    const counts = [...new Set(forms)].map((form) => `${forms.filter((other) => other === form).length} ${form}`);
    return counts.length > 0 ? `Evolved: ${counts.join(", ")}` : "None has evolved";
  },
};
