import type { Form } from "hitwire";
import { foe, hero } from "../bestiary.ts";
import type { Fight } from "../model.ts";
import { type Creature, FRAMES_PER_SECOND, PLAYER, type Script, type Traits } from "../model.ts";
import { isIn } from "../physics.ts";
import { STATS } from "../stats.ts";

const ITEMS = [
  { id: "staff", slot: "hand" },
  { id: "crown", slot: "head" },
  { id: "robe", slot: "body" },
  { id: "amulet", slot: "misc" },
];
const HEALTH_A_HEAD = 40;

function hydra(heads: number): [string, Form] {
  const form: Form = { name: `Hydra of ${heads}`, maxHealth: heads * HEALTH_A_HEAD, scale: 1.1 + heads / 10 };
  if (heads > 1) form.shrink = { atOrBelow: (heads - 1) * HEALTH_A_HEAD - 5, to: `hydra${heads - 1}` };
  if (heads < 5) form.grow = { atOrAbove: heads * HEALTH_A_HEAD - 3, to: `hydra${heads + 1}` };
  return [`hydra${heads}`, form];
}

const forms: Record<string, Form> = {
  mage: { name: "Mage", maxHealth: 60, slots: { hand: 2, head: 1, body: 1, misc: 2 }, changeTo: "dragon" },
  dragon: { name: "Dragon", maxHealth: 240, scale: 1.8, slots: { head: 1, misc: 2 }, changeTo: "mage" },
  jaguarWarrior: { name: "Jaguar warrior", maxHealth: 40, wounded: "werejaguar" },
  werejaguar: { name: "Werejaguar", maxHealth: 120, scale: 1.3, afterBattle: "jaguarWarrior" },
  ...Object.fromEntries([5, 4, 3, 2, 1].map(hydra)),
  merfolk: { name: "Merfolk", maxHealth: 80, tags: ["amphibious"], terrain: { sea: "merfolk", "*": "merfolkOnLand" } },
  merfolkOnLand: { name: "Merfolk on land", maxHealth: 60, tags: ["amphibious"], terrain: { sea: "merfolk" } },
  cataphract: { name: "Cataphract", maxHealth: 60, scale: 1.3, dying: "serpent" },
  serpent: { name: "Serpent", maxHealth: 100, scale: 1.2 },
};

const mage: Creature = {
  spec: {
    role: "player",
    kind: "hero",
    name: "Dragon mage",
    shape: { form: "mage", items: ITEMS, magic: { fire: 3 } },
  },
  traits: hero.traits,
};

function changer(name: string, form: string, traits: Partial<Traits> = {}): Creature {
  return foe({ name, shape: { form, commander: false } }, { sight: 3.5, damage: 10, returns: "respawned", ...traits });
}

function endBattle(fight: Fight): void {
  fight.progress.inBattle = false;
  fight.call({ op: "signal", type: "battleEnded" });
}

/** A second start would hand out fresh orders. */
function startBattle(fight: Fight): void {
  if (fight.progress.inBattle) return;
  fight.progress.inBattle = true;
  fight.call({ op: "signal", type: "battleStarted" });
}

function woundAll(fight: Fight): void {
  for (const { id } of fight.foes()) fight.hit({ target: id, amount: 30, indirect: true });
}

/** At home, a mage finds what the dragon broke. */
function restock(fight: Fight): void {
  const { shape, alive } = fight.world.get(PLAYER);
  if (!alive || shape?.form !== "mage" || shape.items.length === ITEMS.length) return;
  fight.call({ op: "update", id: PLAYER, shape: { items: ITEMS } });
}

export const shapeChanger: Script = {
  id: "shape-changer",
  title: "Shape changers",
  hint: "Become a dragon and lose what it cannot wear (home has spares). In a battle, orders run out. Fell the others to meet their second shapes, then end the battle.",
  width: 28,
  height: 18,
  zones: [
    { kind: "sea", x: 21, y: 10, width: 7, height: 8 },
    { kind: "forest", x: 0, y: 0, width: 9, height: 7 },
    { kind: "home", x: 12, y: 14, width: 4, height: 3 },
  ],
  actions: [
    {
      id: "change",
      label: "Change shape",
      key: "q",
      run: (fight) => void fight.call({ op: "signal", type: "changeShape", entity: PLAYER }),
    },
    { id: "wound", label: "Wound them all", key: "e", run: woundAll },
    { id: "start", label: "Start battle", key: "f", run: startBattle },
    { id: "end", label: "End battle", key: "g", run: endBattle },
  ],
  config: { stats: STATS, shapeChanger: { forms } },
  start(fight) {
    fight.spawn(mage, { x: 14, y: 10 }, PLAYER);
    fight.spawn(changer("Jaguar warrior", "jaguarWarrior", { speed: 3.4 }), { x: 8, y: 6 }, "jaguar");
    fight.spawn(changer("Hydra", "hydra5", { speed: 1.6, weight: 4 }), { x: 18, y: 4.8 }, "hydra");
    fight.spawn(changer("Merfolk", "merfolk", { sight: 2, patrol: { x: 18, y: 13 } }), { x: 24, y: 13 }, "merfolk");
    fight.spawn(changer("Cataphract", "cataphract", { weight: 2 }), { x: 7.5, y: 12.5 }, "cataphract");
  },
  eachFrame(fight) {
    if (fight.progress.frame % FRAMES_PER_SECOND !== 0) return;
    const regrower = fight.view.entities.get("hydra");
    if (regrower?.alive && regrower.health < regrower.maxHealth) fight.call({ op: "heal", target: "hydra", health: 6 });
    if (isIn(fight.script, "home", fight.player)) restock(fight);
  },
  status({ world, progress }) {
    const items = world.get(PLAYER).shape?.items.map(({ id }) => id) ?? [];
    return `${progress.inBattle ? "In battle" : "At peace"} · carrying ${items.join(", ") || "nothing"}`;
  },
};
