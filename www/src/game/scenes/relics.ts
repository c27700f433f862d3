// A short survivors run. Its foes and waves are rows of tables, and its cards and elites come from packs' offers.
import type { Pack } from "hitwire";
import { examplePacks } from "../../example-packs.ts";
import { paramsOf } from "../../params.ts";
import { type FoeRow, PER_METRE } from "../../rows.ts";
import type { Danger, Goals } from "../../types.ts";
import { foe, hero, variant } from "../bestiary.ts";
import { anyRelic, collect, drop } from "../loot.ts";
import {
  type Creature,
  type Fight,
  FRAME_MS,
  FRAMES_PER_SECOND,
  NEW_RUN,
  PLAYER,
  SAFE_FRAMES,
  type Script,
} from "../model.ts";
import { ahead, clamp, distance } from "../physics.ts";
import { STATS } from "../stats.ts";
import { catchBreath, dash } from "./actions.ts";
import hoard from "./hoard.json";

const FIELD = { width: 28, height: 18 };
const KIT = ["arsenal:blades", "arsenal:crossbow", "spells:focus", "spells:fireball", "necromancer:raise"];
const KINDS = new Map(Object.entries({ imp: "goblin", king: "warlord" }));
/** The `size` of a creature at scale 1. */
const PLAIN_SIZE = 16;
const ELITE_EVERY = 25;
const MOST_FOES = 70;
/** Weapons are few among the packs' cards, and a run needs them. */
const WEAPON_WEIGHT = 6;
/** Foes come in this far from the player, where the field has room. */
const [RING, NEAREST] = [10, 6];

/** Its own blow is a last resort: the weapons do the work. */
const survivor = variant(hero, {}, { damage: 10, restFrames: 30 });

/** The kills that take a run past a level. */
const goalOf = (level: number): number => 2 * level * (level + 2);
const isBoss = ({ spec }: Creature): boolean => spec.tags?.includes("boss") === true;
const secondsOf = ({ progress }: Fight): number => (progress.frame - progress.run.startFrame) / FRAMES_PER_SECOND;

function favoured(pack: Pack): Pack {
  const effects = Object.entries(pack.effects ?? {}).map(([name, effect]) => [
    name,
    effect.offer?.upgrade ? { ...effect, offer: { ...effect.offer, upgrade: WEAPON_WEIGHT } } : effect,
  ]);
  return { ...pack, effects: Object.fromEntries(effects) };
}

function creatureOf({ id, name, health, speed, damage, size, color, tags, sprite, grants }: FoeRow): Creature {
  const scale = size / PLAIN_SIZE;
  const spec = {
    kind: KINDS.get(id) ?? id,
    name,
    maxHealth: health,
    scale,
    tags: [...tags],
    effects: grants ? [grants] : [],
  };
  const traits = { speed: speed / PER_METRE, damage, weight: scale ** 3, flies: id === "bat" };
  return { ...foe(spec, traits), look: { color, sprite } };
}

function gate(fight: Fight) {
  let angle = 2 * Math.PI * fight.random();
  for (; ; angle += 1) {
    const { x, y } = ahead(fight.player, angle, RING);
    const spot = { x: clamp(x, 1, FIELD.width - 1), y: clamp(y, 1, FIELD.height - 1) };
    if (distance(spot, fight.player) >= NEAREST) return spot;
  }
}

/** An elite is larger, has a draw from the pool, and carries a relic. */
function sendElite(fight: Fight, plain: Creature, entity: string): void {
  const { name, maxHealth = 0, scale = 1 } = plain.spec;
  const elite = variant(plain, { name: `Elite ${name}`, maxHealth: 4 * maxHealth, scale: 1.4 * scale }, { weight: 3 });
  fight.spawn({ ...elite, look: plain.look, loot: anyRelic(fight) }, gate(fight), entity);
  fight.call({ op: "offer", entity, pool: "elite", count: 1 });
  const effect = fight.view.entities.get(entity)?.offer?.choices[0];
  if (effect) fight.call({ op: "choose", entity, effect });
}

function send(fight: Fight, row: FoeRow): void {
  const [creature, foes, turn] = [creatureOf(row), fight.foes(), fight.progress.spawned + 1];
  const id = `${row.id}-${turn}`;
  if (isBoss(creature)) {
    if (![...fight.actors.values()].some((other) => isBoss(other.creature))) fight.spawn(creature, gate(fight), row.id);
  } else if (foes.length >= MOST_FOES) return;
  else if (turn % ELITE_EVERY === 0) sendElite(fight, creature, id);
  else fight.spawn(creature, gate(fight), id);
}

function sendFoes(fight: Fight): void {
  const { progress } = fight;
  const begun = progress.rows.waves.filter(({ from }) => from <= secondsOf(fight)).sort((a, b) => a.from - b.from);
  const wave = begun.at(-1);
  progress.wave = begun.length;
  if (!wave || progress.frame < progress.run.foesFrame) return;
  progress.run = { ...progress.run, foesFrame: progress.frame + Math.round(wave.everyMs / FRAME_MS) };
  for (const row of wave.foes.flatMap((id) => progress.rows.foes.find((one) => one.id === id) ?? [])) send(fight, row);
}

function levelUp(fight: Fight): void {
  const { progress } = fight;
  const { level } = progress.run;
  if (progress.kills < goalOf(level)) return;
  progress.run = { ...progress.run, level: level + 1 };
  fight.call({ op: "heal", target: PLAYER, health: 15 });
  fight.call({ op: "offer", entity: PLAYER, pool: "upgrade" });
}

function clearField(fight: Fight): void {
  for (const actor of fight.foes()) fight.despawn(actor);
}

/** Of the frame before, as a foe may still die in this one's tick. */
function plunder(fight: Fight): void {
  const { progress } = fight;
  for (const actor of [...fight.actors.values()].filter(({ diedFrame }) => diedFrame === progress.frame - 1)) {
    drop(fight, actor.creature.loot, actor);
    if (!isBoss(actor.creature)) continue;
    progress.run = { ...progress.run, isWon: true };
    clearField(fight);
  }
}

/** Gives the kit, and the cards that do not outlast a death by themselves. */
function equip(fight: Fight): void {
  const { progress, world } = fight;
  const held = Object.keys(fight.entity(fight.player).effects);
  const lapsing = world.config.packs.flatMap(({ id, effects = {} }) =>
    Object.entries(effects).flatMap(([name, { persists }]) => (persists ? [] : `${id}:${name}`)),
  );
  for (const effect of [...KIT.filter((one) => !held.includes(one)), ...progress.run.cards])
    if (lapsing.includes(effect)) fight.call({ op: "signal", type: "apply", entity: PLAYER, effect });
}

function beginRun(fight: Fight): void {
  const { progress } = fight;
  progress.run = { ...NEW_RUN, startFrame: progress.frame };
  progress.kills = 0;
  clearField(fight);
  equip(fight);
  sendFoes(fight);
}

/** After a rule has revived the player. */
function resumeRun(fight: Fight): void {
  const { progress } = fight;
  progress.run = { ...progress.run, isStripped: false };
  progress.safeFrame = progress.frame + SAFE_FRAMES;
  equip(fight);
}

function goals(fight: Fight): Goals {
  const { kills, rows, run } = fight.progress;
  const [start, goal, seconds] = [goalOf(run.level - 1), goalOf(run.level), secondsOf(fight)];
  const level = { text: `Level ${run.level}`, value: kills - start, most: goal - start };
  const comings = rows.foes
    .filter(({ tags }) => tags.includes("boss"))
    .flatMap(({ id, name }) => rows.waves.filter(({ foes }) => foes.includes(id)).map(({ from }) => ({ name, from })));
  const [first] = comings.sort((a, b) => a.from - b.from);
  if (!first || first.from <= seconds) return { level };
  const text = `${first.name} in ${Math.ceil(first.from - seconds)} s`;
  return { level, boss: { text, value: seconds, most: first.from } };
}

/** The blasts of the foes that explode as they die. */
function dangers(fight: Fight): Danger[] {
  const bombs = fight.foes().filter((actor) => "classics:volatile" in fight.entity(actor).effects);
  const radius = bombs.length > 0 && paramsOf(fight.world.config, "classics").blastRadius?.value;
  return radius ? bombs.map(({ x, y }) => ({ x, y, radius, dueMs: null })) : [];
}

export const relics: Script = {
  id: "relics",
  title: "Relics",
  hint: "Keep moving until the King comes, and beat him. Weapons fire by themselves, kills earn cards, and foes with a gold ring drop relics.",
  ...FIELD,
  zones: [
    { kind: "forest", x: 21, y: 0, width: 7, height: 5 },
    { kind: "sea", x: 0, y: 13, width: 6, height: 5 },
    { kind: "wall", x: 7, y: 4, width: 3, height: 1 },
    { kind: "wall", x: 19, y: 13, width: 3, height: 1 },
  ],
  actions: [dash],
  hasTables: true,
  sweep: "packParams.arsenal.damage",
  endings: { defeat: "A new run begins, with your relics.", victory: "The run is won. Restart for another." },
  config: {
    game: {
      id: "playground",
      kinds: ["hero", "slime", "goblin", "bat", "wolf", "warlord"],
      tags: ["boss", "relic"],
      hitTags: ["melee"],
      pools: ["upgrade", "elite"],
      answers: ["use", "push", "summon"],
    },
    stats: STATS,
    packs: [
      ...examplePacks("arsenal").map(favoured),
      ...examplePacks("classics"),
      hoard as unknown as Pack,
      ...examplePacks("necromancer", "relics", "spells"),
    ],
    packParams: { classics: { blastRadius: 2.5 } },
  },
  start(fight) {
    fight.spawn(survivor, { x: FIELD.width / 2, y: FIELD.height / 2 }, PLAYER);
    beginRun(fight);
  },
  eachFrame(fight) {
    const { progress, player } = fight;
    catchBreath(fight);
    plunder(fight);
    collect(fight);
    // It has just risen at the start.
    if (progress.safeFrame === progress.frame + SAFE_FRAMES) beginRun(fight);
    if (player.diedFrame !== null || progress.run.isWon) return;
    if (progress.run.isStripped) resumeRun(fight);
    sendFoes(fight);
    levelUp(fight);
  },
  hear({ progress }, event) {
    const { run } = progress;
    if (event.type === "died" && event.entity === PLAYER) progress.run = { ...run, isStripped: true };
    if (event.type === "chosen" && event.entity === PLAYER && event.effect)
      progress.run = { ...run, cards: [...run.cards, event.effect] };
  },
  goals,
  dangers,
  status(fight) {
    const { wave, kills, rows, run } = fight.progress;
    if (run.isWon) return `Won at level ${run.level} · ${kills} defeated`;
    return `Wave ${wave} of ${rows.waves.length} · ${kills} defeated · next card in ${Math.max(0, goalOf(run.level) - kills)}`;
  },
};
