// Reads results straight from wasm memory. crates/hitwire-wasm/src/tape.rs writes them.
import type { Engine } from "./generated/bindings.js";
import type { DamageResult, Directive, Event, Id, Prop, TickResult } from "./types.js";

const ASIDE = 0;
const DAMAGED = 1;
const HEALED = 2;
const DIED = 3;
const VITALS = 4;
const REVEALED = 5;
const DISGUISED = 6;
const EFFECT_REMOVED = 7;
const APPEARANCE = 8;
const CONTROL = 9;
const SPIN = 10;
const FLIP = 11;

const HIT_HEADER = 9;
const TICK_HEADER = 4;
const SHARED = 64;
const BLOCKED = [null, "dead", "protected", "cancelled"] as const;
const MODES = ["free", "hold", "walk"] as const;

/** Results are read-only, so they all share one empty list. */
const NOTHING: readonly never[] = /* @__PURE__ */ Object.freeze([]);

function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

export class TapeReader {
  /** Each entity's slot, and each slot's entity. */
  readonly slots = new Map<Id, number>();
  readonly #ids: Id[] = [];
  timeMs = 0;

  readonly #engine: Engine;
  readonly #memory: WebAssembly.Memory;
  #numbers: Float64Array = new Float64Array(0);
  #at = 0;
  readonly #shared: unknown[] = [];
  /** The rest of this tape's values that came as JSON, last first. */
  #asides: unknown[] = [];

  constructor(engine: Engine, memory: WebAssembly.Memory) {
    this.#engine = engine;
    this.#memory = memory;
  }

  /** Growing the memory empties the old view. */
  #view(): Float64Array {
    if (this.#numbers[0] === undefined) this.#numbers = new Float64Array(this.#memory.buffer);
    return this.#numbers;
  }

  /** Follows a command that went as JSON, and says whether it had any event or directive. */
  readSummary(): boolean {
    const start = this.#engine.summary() >>> 3;
    const hasOutput = this.#view()[start + 1] !== 0;
    this.timeMs = this.#view()[start];
    for (let change = 0, changes = this.#view()[start + 2]; change < changes; change++) {
      const slot = this.#view()[start + 3 + 2 * change] | 0;
      if (this.#view()[start + 4 + 2 * change] === 0) {
        this.slots.delete(this.#id(slot));
      } else {
        this.#ids[slot] = this.#engine.idIn(slot);
        this.slots.set(this.#id(slot), slot);
      }
    }
    return hasOutput;
  }

  readHit(address: number): DamageResult {
    const n = this.#view();
    const at = address >>> 3;
    // All are read first, as fetching the asides may grow the memory.
    const timeMs = n[at];
    const eventCount = n[at + 1];
    const directiveCount = n[at + 2];
    const amount = n[at + 3];
    const dealt = n[at + 4];
    const health = n[at + 5];
    const killed = n[at + 6] !== 0;
    const blocked = BLOCKED[n[at + 7] | 0];
    const tags = this.#tags(n[at + 8]);
    this.#at = at + HIT_HEADER;
    const events = this.#events(eventCount);
    const directives = this.#directives(directiveCount);
    return { timeMs, events, directives, amount, dealt, health, killed, blocked, tags };
  }

  readTick(address: number): TickResult {
    const n = this.#view();
    const at = address >>> 3;
    const directiveCount = n[at + 2];
    const pendingMs = n[at + 3];
    this.timeMs = n[at];
    this.#at = at + TICK_HEADER;
    const events = this.#events(n[at + 1]);
    return { timeMs: this.timeMs, events, directives: this.#directives(directiveCount), pendingMs };
  }

  #events(count: number): readonly Event[] {
    if (count === 1) return [this.#event()];
    if (count === 0) return NOTHING;
    const events: Event[] = [];
    while (events.length < count) events.push(this.#event());
    return events;
  }

  #directives(count: number): readonly Directive[] {
    if (count === 0) return NOTHING;
    const directives: Directive[] = [];
    while (directives.length < count) directives.push(this.#other() as Directive);
    return directives;
  }

  #event(): Event {
    const n = this.#view();
    const at = this.#at;
    if (n[at] !== DAMAGED) return this.#other() as Event;
    this.#at = at + 10;
    const indirect = n[at + 8] !== 0;
    const effect = n[at + 9];
    return {
      type: "damaged",
      timeMs: n[at + 1],
      entity: this.#id(n[at + 2]),
      source: this.#idOrNull(n[at + 3]),
      amount: n[at + 4],
      dealt: n[at + 5],
      health: n[at + 6],
      tags: this.#tags(n[at + 7]),
      indirect,
      effect: this.#share<string>(effect),
    };
  }

  #next(): number {
    return this.#view()[this.#at++];
  }

  /** Each field takes the next number, so they stand in the order in which they were written. */
  #other(): Event | Directive | undefined {
    const kind = this.#next();
    if (kind === ASIDE) return this.#aside() as Event | Directive;
    const timeMs = this.#next();
    const entity = this.#id(this.#next());
    switch (kind) {
      case HEALED:
        return { type: "healed", timeMs, entity, amount: this.#next(), health: this.#next() };
      case DIED:
        return { type: "died", timeMs, entity, killer: this.#idOrNull(this.#next()) };
      case VITALS: {
        const alive = this.#next() !== 0;
        const health = this.#next();
        const maxHealth = this.#next();
        return {
          type: "vitals",
          timeMs,
          entity,
          alive,
          health,
          maxHealth,
          stamina: this.#next(),
          maxStamina: this.#next(),
        };
      }
      case REVEALED:
        return { type: "revealed", timeMs, entity };
      case DISGUISED:
        return { type: "disguised", timeMs, entity };
      case EFFECT_REMOVED:
        return { type: "effectRemoved", timeMs, entity, effect: this.#share(this.#next()) as string };
      case APPEARANCE: {
        const scale = this.#next();
        const shape = this.#share<string>(this.#next());
        const evolution = this.#share<string>(this.#next());
        const pair = [this.#next(), this.#next()] as const;
        const colors = pair[0] < 0 ? null : pair;
        const prop = this.#share<Prop>(this.#next());
        return { type: "appearance", timeMs, entity, scale, shape, evolution, colors, prop, height: this.#next() };
      }
      case CONTROL: {
        const mode = MODES[this.#next()];
        const hasTarget = this.#next() !== 0;
        const point = { x: this.#next(), y: this.#next(), z: this.#next() };
        return {
          type: "control",
          timeMs,
          entity,
          mode,
          target: hasTarget ? point : null,
          speedMultiplier: this.#next(),
        };
      }
      case SPIN:
        return { type: "spin", timeMs, entity, degreesPerSecond: this.#next(), durationMs: this.#next() };
      case FLIP:
        return { type: "flip", timeMs, entity };
      default:
        return undefined;
    }
  }

  #id(slot: number): Id {
    return this.#ids[slot | 0];
  }

  #idOrNull(slot: number): Id | null {
    return slot < 0 ? null : this.#id(slot);
  }

  #tags(place: number): readonly string[] {
    return place < 0 ? NOTHING : (this.#share(place) as string[]);
  }

  #share<Value>(place: number): Value | null {
    if (place < 0) return null;
    if (place >= SHARED) this.#shared[place - SHARED] = deepFreeze(this.#aside());
    return this.#shared[place & (SHARED - 1)] as Value;
  }

  #aside(): unknown {
    if (this.#asides.length === 0) this.#asides = JSON.parse(this.#engine.asides()).reverse();
    return this.#asides.pop();
  }
}
