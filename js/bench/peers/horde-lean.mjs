// The horde as a game would write it with no library: state on the sprites, one loop, no ids and no Outputs.
import {
  BITE,
  BLAST,
  BURN,
  blastAt,
  CRIT,
  ENEMY_COUNT,
  HEAL,
  HERO,
  SLOW,
  Sprite,
  startingHealth,
} from "../workloads/horde-design.mjs";

class Enemy extends Sprite {
  burnEnds = 0;
  nextBurn = 0;
  slowEnds = 0;

  /** @param {number} id */
  constructor(id) {
    super(id);
    this.health = startingHealth(id);
    this.bar = this.health / this.type.maxHealth;
  }
}

/** @type {import("../contenders.mjs").Workload} */
export function leanHorde(_, critChance = CRIT.chance) {
  let nextId = 0;
  const enemies = Array.from({ length: ENEMY_COUNT }, () => new Enemy(nextId++));
  const hero = { health: HERO.health, protectedUntil: 0, bar: 1, damageNumber: 0 };
  const scene = { enemies, hero, kills: 0 };

  /** @type {(enemy: Enemy, amount: number) => void} */
  function hurt(enemy, amount) {
    enemy.health = Math.max(0, enemy.health - amount);
    enemy.bar = enemy.health / enemy.type.maxHealth;
    enemy.damageNumber = amount;
    if (enemy.health > 0) return;
    enemy.isAflame = false;
    scene.kills++;
  }

  /** @type {(frame: number) => void} */
  function moveEnemies(frame) {
    for (let slot = 0; slot < enemies.length; slot++) {
      const enemy = enemies[slot];
      if (enemy.isAflame) {
        if (frame === enemy.nextBurn) {
          enemy.nextBurn += BURN.everyFrames;
          hurt(enemy, BURN.amount);
        }
        if (frame === enemy.burnEnds) enemy.isAflame = false;
      }
      if (enemy.health > 0) {
        const speed = frame < enemy.slowEnds ? SLOW.multiplier : 1;
        enemy.x += enemy.stepX * speed;
        enemy.y += enemy.stepY * speed;
      } else {
        enemies[slot] = new Enemy(nextId++);
      }
    }
  }

  /** @type {(frame: number) => void} */
  function tendHero(frame) {
    if (frame % HEAL.everyFrames === 0) hero.health = Math.min(HERO.maxHealth, hero.health + HEAL.amount);
    if (frame % BITE.everyFrames === 0 && frame >= hero.protectedUntil) {
      hero.damageNumber = Math.max(1, BITE.amount - HERO.armour);
      hero.health -= hero.damageNumber;
      hero.protectedUntil = frame + HERO.protectedFrames;
    }
    hero.bar = hero.health / HERO.maxHealth;
  }

  /** @type {(blast: {element: string, slots: number[]}, frame: number) => void} */
  function strike({ element, slots }, frame) {
    for (const slot of slots) {
      const enemy = enemies[slot];
      const amount = Math.random() < critChance ? BLAST.amount * CRIT.multiplier : BLAST.amount;
      hurt(enemy, Math.max(1, amount - enemy.type.armour));
      if (enemy.health === 0) continue;
      if (element === "frost") {
        enemy.slowEnds = frame + SLOW.frames;
      } else {
        if (!enemy.isAflame) enemy.nextBurn = frame + BURN.everyFrames;
        enemy.isAflame = true;
        enemy.burnEnds = frame + BURN.frames;
      }
    }
  }

  return (frame) => {
    moveEnemies(frame);
    tendHero(frame);
    const blast = blastAt(frame);
    if (blast) strike(blast, frame);
    return scene;
  };
}
