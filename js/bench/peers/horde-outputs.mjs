// The horde's rules written by hand, behind hitwire's calls and with the very same Outputs. It checks no
// input, counts time in whole frames, and cannot be saved or replayed.
import { BURN, CRIT, FLAME_COLORS, SLOW } from "../workloads/horde-design.mjs";

/** @typedef {import("hitwire").Id} Id */
/** @typedef {import("hitwire").Event} Event */
/** @typedef {import("hitwire").Directive} Directive */
/** @typedef {import("hitwire").Output} Output */
/** @typedef {{id: Id, role: "player" | "enemy", kind: string, tags?: string[], maxHealth: number, health: number, position?: {x: number, y: number}}} Spawn */

/** @type {readonly never[]} */
const NOTHING = Object.freeze([]);
const BURN_TAGS = Object.freeze(["burn"]);
const ORIGIN = { x: 0, y: 0 };

/** @type {(frames: number) => number} */
const toMs = (frames) => (frames * 1000) / 60;

class Body {
  isProtected = false;
  isDespawned = false;
  /** Who applied its burn. @type {Id | null} */
  burner = null;
  /** Its effects' places in the order of all that were ever gained, or 0 for one that it lacks. */
  burnNumber = 0;
  slowNumber = 0;
  handle = "";
  burnStarted = 0;
  burnEnds = 0;
  nextBurn = 0;
  slowEnds = 0;

  /** @param {Spawn} spawn */
  constructor({ id, role, maxHealth, health, position = ORIGIN }) {
    this.id = id;
    this.isPlayer = role === "player";
    this.maxHealth = maxHealth;
    this.health = health;
    this.x = position.x;
    this.y = position.y;
  }
}

class HordeWorld {
  /** @type {Map<Id, Body>} */
  byId = new Map();
  /** In spawn order. `tick` drops the despawned. @type {Body[]} */
  bodies = [];
  /** @type {((output: Output) => void)[]} */
  listeners = [];
  frame = 0;
  timeMs = 0;
  effectsGained = 0;

  /** @param {number} critChance */
  constructor(critChance) {
    this.critChance = critChance;
  }

  /** @param {(output: Output) => void} listener */
  subscribe(listener) {
    this.listeners.push(listener);
  }

  /** The view asks only while the world is empty. */
  sync() {
    return { timeMs: this.timeMs, events: NOTHING, directives: NOTHING, full: true };
  }

  /** @param {Spawn} spawn */
  spawn(spawn) {
    const { id: entity, role, kind, tags = NOTHING, maxHealth, health } = spawn;
    const { timeMs } = this;
    const body = new Body(spawn);
    this.byId.set(entity, body);
    this.bodies.push(body);
    const position = { x: body.x, y: body.y, z: 0 };
    /** @type {Event[]} */
    const events = [{ type: "spawned", timeMs, entity, role, kind, name: String(entity), tags, position }];
    if (body.isPlayer) {
      this.effectsGained++;
      events.push({
        type: "effectApplied",
        timeMs,
        entity,
        effect: "horde:weapon",
        stacks: 1,
        source: null,
        endsMs: null,
      });
    }
    events.push({ type: "vitals", timeMs, entity, alive: true, health, maxHealth, stamina: 0, maxStamina: 0 });
    /** @type {Directive[]} */
    const directives = [
      {
        type: "appearance",
        timeMs,
        entity,
        scale: 1,
        shape: null,
        evolution: null,
        colors: null,
        prop: null,
        height: 0,
      },
      this.control(body),
    ];
    return this.send({ timeMs, events, directives });
  }

  /**
   * The game despawns only the dead, whose auras have stopped.
   * @param {Id} entity
   */
  despawn(entity) {
    const { timeMs } = this;
    this.body(entity).isDespawned = true;
    this.byId.delete(entity);
    return this.send({ timeMs, events: [{ type: "despawned", timeMs, entity }], directives: NOTHING });
  }

  /**
   * @param {Id} id
   * @param {number} x
   * @param {number} y
   */
  move(id, x, y) {
    const body = this.body(id);
    body.x = x;
    body.y = y;
  }

  /**
   * @param {Id} id
   * @param {{protected: boolean}} patch
   */
  update(id, patch) {
    this.body(id).isProtected = patch.protected;
    return { timeMs: this.timeMs, events: NOTHING, directives: NOTHING };
  }

  /** @param {{target: Id, health: number}} heal */
  heal({ target: entity, health: most }) {
    const { timeMs } = this;
    const body = this.body(entity);
    const amount = body.health > 0 ? Math.min(most, body.maxHealth - body.health) : 0;
    if (amount === 0) return { timeMs, events: NOTHING, directives: NOTHING };
    body.health += amount;
    return this.send({
      timeMs,
      events: [{ type: "healed", timeMs, entity, amount, health: body.health }],
      directives: NOTHING,
    });
  }

  /**
   * @param {{source: Id, target: Id, amount: number, tags: string[], reduction: number, minimum: number}} hit
   * @returns {import("hitwire").DamageResult}
   */
  damage({ source, target: entity, amount, tags, reduction, minimum }) {
    const { timeMs } = this;
    const body = this.body(entity);
    if (body.health === 0 || body.isProtected) {
      const { health } = body;
      const blocked = health === 0 ? "dead" : "protected";
      return {
        timeMs,
        events: NOTHING,
        directives: NOTHING,
        amount: 0,
        dealt: 0,
        health,
        killed: false,
        blocked,
        tags,
      };
    }
    const { isPlayer } = this.body(source);
    if (isPlayer && Math.random() < this.critChance) {
      amount *= CRIT.multiplier;
      tags = [...tags, "crit"];
    }
    amount = Math.max(minimum, amount - reduction);
    const dealt = Math.min(amount, body.health);
    const health = body.health - dealt;
    body.health = health;
    /** @type {Event[]} */
    const events = [
      { type: "damaged", timeMs, entity, source, amount, dealt, health, tags, indirect: false, effect: null },
    ];
    /** @type {Directive[]} */
    const directives = [];
    if (health === 0) {
      const wasBurning = body.burnNumber > 0;
      this.die(body, source, events);
      directives.push(this.control(body));
      if (wasBurning) directives.push({ type: "stop", timeMs, handle: body.handle });
    } else if (isPlayer) {
      if (tags.includes("fire")) this.burn(body, source, events, directives);
      if (tags.includes("frost")) this.slow(body, source, events, directives);
    }
    return this.send({ timeMs, events, directives, amount, dealt, health, killed: health === 0, blocked: null, tags });
  }

  /** @returns {import("hitwire").TickResult} */
  tick() {
    const frame = ++this.frame;
    const timeMs = toMs(frame);
    this.timeMs = timeMs;
    /** @type {Event[]} */
    const events = [];
    /** @type {Directive[]} */
    const directives = [];
    /** @type {{number: number, handle: string}[]} */
    const stopped = [];
    /** @type {{body: Body, burnNumber: number, slowNumber: number}[]} */
    const due = [];
    const { bodies } = this;
    let kept = 0;
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index];
      if (body.isDespawned) continue;
      if (kept < index) bodies[kept] = body;
      kept++;
      if (body.nextBurn !== frame && body.burnEnds !== frame && body.slowEnds !== frame) continue;
      if (body.health === 0) continue;
      due.push({ body, burnNumber: body.burnNumber, slowNumber: body.slowNumber });
      if (body.burnNumber > 0 && body.nextBurn === frame) this.scorch(body, events);
    }
    bodies.length = kept;
    // Expiries come after all the intervals of an instant.
    for (const { body, burnNumber, slowNumber } of due) {
      this.endEffects(body, body.burnEnds === frame, body.slowEnds === frame, events);
      if (body.health === 0 || body.slowNumber !== slowNumber) directives.push(this.control(body));
      if (body.burnNumber !== burnNumber) stopped.push({ number: burnNumber, handle: body.handle });
    }
    for (const { handle } of stopped.sort((a, b) => a.number - b.number))
      directives.push({ type: "stop", timeMs, handle });
    return this.send({ timeMs, events, directives, pendingMs: 0 });
  }

  /** @param {Id} id */
  body(id) {
    return /** @type {Body} */ (this.byId.get(id));
  }

  /**
   * @template {Output} Result
   * @param {Result} output
   * @returns {Result}
   */
  send(output) {
    if (output.events.length > 0) for (const listener of this.listeners) listener(output);
    return output;
  }

  /**
   * @param {Body} body
   * @returns {Directive}
   */
  control({ id: entity, health, slowNumber }) {
    const mode = health > 0 ? "free" : "hold";
    const speedMultiplier = slowNumber > 0 ? SLOW.multiplier : 1;
    return { type: "control", timeMs: this.timeMs, entity, mode, target: null, speedMultiplier };
  }

  /** @type {(body: Body, source: Id, events: Event[], directives: Directive[]) => void} */
  burn(body, source, events, directives) {
    const { frame, timeMs } = this;
    if (body.burnNumber === 0) {
      body.burnNumber = ++this.effectsGained;
      body.handle = `${body.burnNumber}.0`;
      body.burnStarted = frame;
      body.nextBurn = frame + BURN.everyFrames;
    }
    body.burner = source;
    body.burnEnds = frame + BURN.frames;
    const { id: entity, handle, burnStarted, burnEnds } = body;
    events.push({
      type: "effectApplied",
      timeMs,
      entity,
      effect: "horde:burn",
      stacks: 1,
      source,
      endsMs: toMs(burnEnds),
    });
    const startedMs = toMs(burnStarted);
    const durationMs = toMs(burnEnds - burnStarted);
    directives.push({
      type: "aura",
      timeMs,
      handle,
      entity,
      effect: "flames",
      colors: FLAME_COLORS,
      startedMs,
      durationMs,
    });
  }

  /** @type {(body: Body, source: Id, events: Event[], directives: Directive[]) => void} */
  slow(body, source, events, directives) {
    const { frame, timeMs } = this;
    if (body.slowNumber === 0) {
      body.slowNumber = ++this.effectsGained;
      directives.push(this.control(body));
    }
    body.slowEnds = frame + SLOW.frames;
    const endsMs = toMs(body.slowEnds);
    events.push({ type: "effectApplied", timeMs, entity: body.id, effect: "horde:slow", stacks: 1, source, endsMs });
  }

  /** @type {(body: Body, events: Event[]) => void} */
  scorch(body, events) {
    const { timeMs } = this;
    const { id: entity, burner: source } = body;
    const { amount } = BURN;
    const dealt = Math.min(amount, body.health);
    const health = body.health - dealt;
    body.health = health;
    body.nextBurn += BURN.everyFrames;
    events.push({
      type: "damaged",
      timeMs,
      entity,
      source,
      amount,
      dealt,
      health,
      tags: BURN_TAGS,
      indirect: true,
      effect: "horde:burn",
    });
    if (health === 0) this.die(body, source, events);
  }

  /** @type {(body: Body, killer: Id | null, events: Event[]) => void} */
  die(body, killer, events) {
    events.push({ type: "died", timeMs: this.timeMs, entity: body.id, killer });
    this.endEffects(body, true, true, events);
  }

  /**
   * Two that end together do so in the order in which they were gained.
   * @type {(body: Body, endsBurn: boolean, endsSlow: boolean, events: Event[]) => void}
   */
  endEffects(body, endsBurn, endsSlow, events) {
    const { timeMs } = this;
    const entity = body.id;
    const burn = endsBurn ? body.burnNumber : 0;
    const slow = endsSlow ? body.slowNumber : 0;
    if (slow > 0 && slow < burn) events.push({ type: "effectRemoved", timeMs, entity, effect: "horde:slow" });
    if (burn > 0) events.push({ type: "effectRemoved", timeMs, entity, effect: "horde:burn" });
    if (slow > burn) events.push({ type: "effectRemoved", timeMs, entity, effect: "horde:slow" });
    if (endsBurn) body.burnNumber = 0;
    if (endsSlow) body.slowNumber = 0;
  }
}

/** @type {(config: {packParams: {horde: {critChance: number}}}) => HordeWorld} */
export const createWorldSync = (config) => new HordeWorld(config.packParams.horde.critChance);
