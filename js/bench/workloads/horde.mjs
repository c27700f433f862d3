// A frame of a survivors-like game, which draws through a bound view.
import { sink } from "../measure.mjs";
import { FRAME_MS } from "./cast.mjs";
import {
  BITE,
  BLAST,
  blastAt,
  CRIT,
  ENEMY_COUNT,
  HEAL,
  HERO,
  PACK,
  Sprite,
  STATS_PACK,
  startingHealth,
} from "./horde-design.mjs";

/** @type {import("../contenders.mjs").Workload} */
export const horde = (library, critChance = CRIT.chance) => play(library, critChance, false);

/** @type {import("../contenders.mjs").Workload} */
export const hordeWithStats = (library, critChance = CRIT.chance) => play(library, critChance, true);

/**
 * @param {import("../contenders.mjs").Library} library
 * @param {number} critChance
 * @param {boolean} hasStats Whether enemies' armour is a stat and a blast is one `damageAll`.
 * @returns {import("../contenders.mjs").Step}
 */
function play({ createWorldSync, createView }, critChance, hasStats) {
  const mods = hasStats ? { stats: { armor: 0 }, packs: [STATS_PACK] } : { packs: [PACK] };
  const world = createWorldSync({ seed: 1, ...mods, packParams: { horde: { critChance } } });
  const view = createView();
  const hero = { bar: 1, isAflame: false, damageNumber: 0 };
  /** @type {Sprite[]} */
  const enemies = [];
  const scene = { enemies, hero, kills: 0 };
  /** @type {Map<import("hitwire").Id, typeof hero>} */
  const stage = new Map([[HERO.id, hero]]);
  let nextId = 0;
  let protectedUntil = -1;

  view.follow(world);
  view.bind({
    add: ({ id }) => /** @type {typeof hero} */ (stage.get(id)),
    remove: (_, { id }) => stage.delete(id),
    vitals(sprite, { health, maxHealth }) {
      sprite.bar = health / maxHealth;
    },
    aura(sprite) {
      sprite.isAflame = true;
      return () => {
        sprite.isAflame = false;
      };
    },
    events: {
      damaged(sprite, { amount }) {
        if (sprite) sprite.damageNumber = amount;
      },
      died() {
        scene.kills++;
      },
    },
  });

  /** @returns {Sprite} */
  function spawnEnemy() {
    const id = nextId++;
    const sprite = new Sprite(id);
    const { kind, tags, maxHealth, armour } = sprite.type;
    const health = startingHealth(id);
    stage.set(id, sprite);
    if (hasStats)
      world.spawn({ id, role: "enemy", kind, tags, maxHealth, health, position: sprite, stats: { armor: armour } });
    else world.spawn({ id, role: "enemy", kind, tags, maxHealth, health, position: sprite });
    return sprite;
  }

  /** @returns {void} */
  function moveEnemies() {
    for (let slot = 0; slot < enemies.length; slot++) {
      const sprite = enemies[slot];
      const { alive, control } = /** @type {import("hitwire/view").ViewEntity} */ (view.entities.get(sprite.id));
      if (alive) {
        sprite.x += sprite.stepX * control.speedMultiplier;
        sprite.y += sprite.stepY * control.speedMultiplier;
        world.move(sprite.id, sprite.x, sprite.y);
      } else {
        world.despawn(sprite.id);
        enemies[slot] = spawnEnemy();
      }
    }
  }

  /** @type {(frame: number) => void} */
  function tendHero(frame) {
    if (frame === protectedUntil) world.update(HERO.id, { protected: false });
    if (frame % HEAL.everyFrames === 0) world.heal({ target: HERO.id, health: HEAL.amount });
    if (frame % BITE.everyFrames !== 0) return;
    const source = enemies[frame % ENEMY_COUNT].id;
    const bite = world.damage({
      source,
      target: HERO.id,
      amount: BITE.amount,
      tags: ["melee"],
      reduction: HERO.armour,
      minimum: 1,
    });
    if (bite.blocked) return;
    world.update(HERO.id, { protected: true });
    protectedUntil = frame + HERO.protectedFrames;
  }

  /** @type {(blast: {element: string, slots: number[]}) => void} */
  function strike({ element, slots }) {
    const tags = ["area", element];
    for (const slot of slots) {
      const { id, type } = enemies[slot];
      sink[slot & 63] = world.damage({
        source: HERO.id,
        target: id,
        amount: BLAST.amount,
        tags,
        reduction: type.armour,
        minimum: 1,
      });
    }
  }

  /** @type {typeof strike} */
  function strikeAll({ element, slots }) {
    const targets = slots.map((slot) => enemies[slot].id);
    sink[0] = world.damageAll({ source: HERO.id, targets, amount: BLAST.amount, tags: ["area", element] });
  }

  world.spawn({ id: HERO.id, role: "player", kind: "hero", maxHealth: HERO.maxHealth, health: HERO.health });
  while (enemies.length < ENEMY_COUNT) enemies.push(spawnEnemy());

  return (frame) => {
    world.tick(FRAME_MS);
    moveEnemies();
    tendHero(frame);
    const blast = blastAt(frame);
    if (blast) (hasStats ? strikeAll : strike)(blast);
    return scene;
  };
}
