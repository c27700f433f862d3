// The combat code that a game would write for itself: Black Flash, Digivolution's start, mimics and
// poison, with the same results as hitwire. It checks no input, and cannot be saved or replayed.

/** @typedef {import("hitwire").Event} Event */
/** @typedef {import("hitwire").Directive} Directive */
/** @typedef {import("hitwire").DamageResult} DamageResult */

/** @type {readonly never[]} */
const NOTHING = Object.freeze([]);
const FLASH_TAGS = Object.freeze(["blackFlash"]);
const ZERO = { x: 0, y: 0, z: 0 };
const PROP = { name: "Rock", scale: { x: 1, y: 1, z: 1 }, offset: ZERO, rotation: ZERO };

class Fighter {
  streak = 0;
  transformingFrames = 0;
  poisonFrames = 0;
  /** 0 unless it is a mimic. */
  radius = 0;
  countdown = -1;
  /** @type {"free" | "hold"} */
  mode = "hold";

  /**
   * @param {string} id
   * @param {boolean} isPlayer
   * @param {number} maxHealth
   * @param {{x: number, y: number}} at
   */
  constructor(id, isPlayer, maxHealth, { x, y }) {
    this.id = id;
    this.isPlayer = isPlayer;
    this.maxHealth = maxHealth;
    this.health = maxHealth;
    this.x = x;
    this.y = y;
    this.homeX = x;
    this.homeY = y;
  }
}

class HandWritten {
  /** @type {Map<unknown, Fighter>} */
  byId = new Map();
  /** @type {Fighter[]} */
  players = [];
  /** @type {Fighter[]} */
  enemies = [];
  frame = 0;
  timeMs = 0;

  /**
   * @param {number} flashChance
   * @param {number} evolveChance
   */
  constructor(flashChance, evolveChance) {
    this.flashChance = flashChance;
    this.evolveChance = evolveChance;
  }

  /**
   * @param {{id: string, role: string, maxHealth: number, position: {x: number, y: number}, disguise?: {radius: number}}} spawn
   * @returns {void}
   */
  spawn({ id, role, maxHealth, position, disguise }) {
    const fighter = new Fighter(id, role === "player", maxHealth, position);
    fighter.radius = disguise?.radius ?? 0;
    this.byId.set(id, fighter);
    (fighter.isPlayer ? this.players : this.enemies).push(fighter);
  }

  /**
   * The one signal of the benchmark applies poison.
   * @param {{entity: string}} signal
   * @returns {void}
   */
  signal({ entity }) {
    /** @type {Fighter} */ (this.byId.get(entity)).poisonFrames = 60;
  }

  /**
   * @param {string} id
   * @param {number} x
   * @param {number} y
   * @returns {void}
   */
  move(id, x, y) {
    const fighter = /** @type {Fighter} */ (this.byId.get(id));
    fighter.x = x;
    fighter.y = y;
  }

  /**
   * @param {{source: string, target: string, amount: number}} hit
   * @returns {DamageResult}
   */
  damage({ source, target, amount }) {
    const attacker = /** @type {Fighter} */ (this.byId.get(source));
    const victim = /** @type {Fighter} */ (this.byId.get(target));
    const { timeMs } = this;
    const before = victim.health;
    if (before === 0 || victim.transformingFrames > 0) {
      const blocked = before === 0 ? "dead" : "protected";
      return {
        timeMs,
        events: NOTHING,
        directives: NOTHING,
        amount: 0,
        dealt: 0,
        health: before,
        killed: false,
        blocked,
        tags: NOTHING,
      };
    }
    /** @type {Event | undefined} */
    let streakEvent;
    /** @type {readonly Directive[]} */
    let directives = NOTHING;
    /** @type {readonly string[]} */
    let tags = NOTHING;
    if (attacker.isPlayer && Math.random() < this.flashChance) {
      const base = amount;
      amount *= 100 * ++attacker.streak;
      streakEvent = { type: "blackFlash", timeMs, source, target, streak: attacker.streak, base, amount };
      directives = fanfare(timeMs, attacker, target, amount);
      tags = FLASH_TAGS;
      attacker.health = Math.min(attacker.maxHealth, attacker.health + attacker.maxHealth / 4);
    } else if (attacker.streak > 0) {
      streakEvent = { type: "streakEnded", timeMs, entity: source, streak: attacker.streak };
      attacker.streak = 0;
    }
    const dealt = Math.min(amount, before);
    const health = before - dealt;
    victim.health = health;
    /** @type {Event[]} */
    const events = [
      { type: "damaged", timeMs, entity: target, source, amount, dealt, health, tags, indirect: false, effect: null },
    ];
    if (streakEvent) events.unshift(streakEvent);
    const line = victim.maxHealth * 0.2;
    if (health === 0) {
      events.push({ type: "died", timeMs, entity: target, killer: source });
    } else if (!victim.isPlayer && before > line && health <= line && Math.random() < this.evolveChance) {
      victim.transformingFrames = 600;
      events.push({ type: "digivolutionStarted", timeMs, entity: target, form: "burst", durationMs: 10_000 });
    }
    return { timeMs, events, directives, amount, dealt, health, killed: health === 0, blocked: null, tags };
  }

  /**
   * One frame of the usual loop, in which each enemy updates itself.
   * @returns {import("hitwire").TickResult}
   */
  tick() {
    const timeMs = (++this.frame * 1000) / 60;
    this.timeMs = timeMs;
    /** @type {Event[]} */
    const events = [];
    /** @type {Directive[]} */
    const directives = [];
    for (const enemy of this.enemies) {
      if (enemy.health === 0) continue;
      if (enemy.transformingFrames > 0) enemy.transformingFrames--;
      if (enemy.radius > 0) this.stepMimic(enemy, events, directives);
      if (enemy.poisonFrames > 0 && --enemy.poisonFrames === 0) {
        enemy.poisonFrames = 60;
        enemy.health -= 2;
        const { id: entity, health } = enemy;
        events.push({
          type: "damaged",
          timeMs,
          entity,
          source: null,
          amount: 2,
          dealt: 2,
          health,
          tags: NOTHING,
          indirect: true,
          effect: "bench:poison",
        });
      }
    }
    return { timeMs, events, directives, pendingMs: 0 };
  }

  /**
   * Mimics stay at home in the benchmark, so this has no walk back.
   * @param {Fighter} mimic
   * @param {Event[]} events
   * @param {Directive[]} directives
   * @returns {void}
   */
  stepMimic(mimic, events, directives) {
    let inRange = false;
    for (const player of this.players) {
      const dx = player.x - mimic.x;
      const dy = player.y - mimic.y;
      if (dx * dx + dy * dy < mimic.radius * mimic.radius && player.health > 0) {
        inRange = true;
        break;
      }
    }
    const before = mimic.countdown;
    if (!inRange && before < 0) return;
    const { timeMs } = this;
    const entity = mimic.id;
    const countdown = inRange ? 120 : before - 1;
    mimic.countdown = countdown;
    if (inRange ? before < 120 : before === 0)
      directives.push({ type: "spin", timeMs, entity, degreesPerSecond: 1200, durationMs: 200 });
    if (countdown === 80 || countdown === 40) directives.push({ type: "flip", timeMs, entity });
    if (before > 0 !== countdown > 0) {
      events.push({ type: inRange ? "revealed" : "disguised", timeMs, entity });
      const prop = inRange ? null : PROP;
      directives.push({
        type: "appearance",
        timeMs,
        entity,
        scale: 1,
        shape: null,
        evolution: null,
        colors: null,
        prop,
        height: 0,
      });
    }
    const mode = inRange ? "free" : "hold";
    if (mode !== mimic.mode)
      directives.push({ type: "control", timeMs, entity, mode, target: null, speedMultiplier: 1 });
    mimic.mode = mode;
  }
}

/**
 * @param {number} timeMs
 * @param {Fighter} attacker
 * @param {string} entity
 * @param {number} amount
 * @returns {Directive[]}
 */
function fanfare(timeMs, { id: to, streak }, entity, amount) {
  const [icon, layout] = ["icons/black_flash_icon.png", "black_flash_notification.ui"];
  /** @type {Directive[]} */
  const directives = [
    { type: "hitSplat", timeMs, entity, amount, text: String(amount), style: "blackFlash", durationMs: 500 },
    { type: "particles", timeMs, entity, effect: "blood", color: 0xff0000, count: 30 },
    { type: "particles", timeMs, entity, effect: "blood", color: 0, count: 30 },
    { type: "sound", timeMs, entity, sound: "black_flash", volume: 0.75, to: null },
    { type: "hud", timeMs, to, text: "Black Flash! x100", icon, layout, durationMs: 3000 },
  ];
  if (streak > 1)
    directives.push({
      type: "chat",
      timeMs,
      to,
      text: `${to} is on a Black Flash streak of: ${streak}x`,
      color: 0xff3030,
    });
  return directives;
}

/** @type {(config: {blackFlash: {chancePercent: number}}) => HandWritten} */
export const createWorldSync = (config) => new HandWritten(config.blackFlash.chancePercent / 100, 0.1);
