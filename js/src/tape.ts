// Reads results straight from wasm memory. crates/hitwire-wasm/src/tape.rs writes them.
import type { Engine } from "./generated/bindings.js";
import type { DamageResult, Directive, Event, Id, Prop, TickResult } from "./types.js";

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
const SPAWNED = 12;

const ROW = 10;
const SHARED = 64;
const BLOCKED = [null, "dead", "protected", "cancelled"] as const;
const MODES = ["free", "hold", "walk"] as const;

/** Results are read-only, so they all share one empty list. */
export const NOTHING: readonly never[] = /* @__PURE__ */ Object.freeze([]);

function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** In each method `n` is all of wasm memory as numbers, and `at` is where a row starts. */
export class TapeReader {
  /** Each entity's slot, and each slot's entity. */
  readonly slots = new Map<Id, number>();
  readonly #ids: Id[] = [];
  timeMs = 0;

  readonly #engine: Engine;
  readonly #memory: WebAssembly.Memory;
  #numbers: Float64Array;
  readonly #shared: unknown[] = [];
  /** The rest of this tape's values that came as JSON, last first. */
  #asides: unknown[] = [];

  constructor(engine: Engine, memory: WebAssembly.Memory) {
    this.#engine = engine;
    this.#memory = memory;
    this.#numbers = new Float64Array(memory.buffer);
  }

  /**
   * Follows a command that went as JSON, and says whether it had any event or directive.
   * @param givenId The id in the command. A Map finds the host's own string faster than an equal copy.
   */
  readSummary(givenId?: unknown): boolean {
    const at = this.#engine.summary() >>> 3;
    const n = this.#open(at);
    const hasOutput = n[at + 1] + n[at + 2] > 0;
    this.timeMs = n[at];
    for (let row = at + ROW, last = at + n[at + 4] * ROW; row <= last; row += ROW) {
      const slot = this.#open(at)[row + 2] | 0;
      if (this.#numbers[row] === SPAWNED) {
        const id: Id = this.#engine.idIn(slot);
        this.#ids[slot] = typeof givenId === "string" && givenId === id ? givenId : id;
        this.slots.set(this.#ids[slot], slot);
      } else {
        this.slots.delete(this.#ids[slot]);
      }
    }
    return hasOutput;
  }

  readHit(address: number): DamageResult {
    const at = address >>> 3;
    const n = this.#open(at);
    return {
      timeMs: n[at],
      events: n[at + 1] === 1 && n[at + ROW] === DAMAGED ? [this.#damaged(n, at + ROW)] : this.#events(n, at),
      directives: n[at + 2] === 0 ? NOTHING : this.#directives(n, at),
      amount: n[at + 4],
      dealt: n[at + 5],
      health: n[at + 6],
      killed: n[at + 7] !== 0,
      blocked: BLOCKED[n[at + 8] | 0],
      tags: n[at + 9] < 0 ? NOTHING : this.#share(n[at + 9]),
    };
  }

  readTick(address: number): TickResult {
    const at = address >>> 3;
    const n = this.#open(at);
    this.timeMs = n[at];
    return { timeMs: n[at], events: this.#events(n, at), directives: this.#directives(n, at), pendingMs: n[at + 4] };
  }

  /** The header's count of asides reads as `undefined` once growing the memory has emptied the view. */
  #open(at: number): Float64Array {
    return this.#numbers[at + 3] === 0 ? this.#numbers : this.#reopen(at);
  }

  #reopen(at: number): Float64Array {
    if (this.#view()[at + 3] > 0) this.#asides = JSON.parse(this.#engine.asides()).reverse();
    return this.#view();
  }

  #view(): Float64Array {
    if (this.#numbers.length === 0) this.#numbers = new Float64Array(this.#memory.buffer);
    return this.#numbers;
  }

  #events(n: Float64Array, header: number): readonly Event[] {
    return this.#list(n, header + ROW, n[header + 1] | 0) as Event[];
  }

  #directives(n: Float64Array, header: number): readonly Directive[] {
    return this.#list(n, header + ROW + ROW * (n[header + 1] | 0), n[header + 2] | 0) as Directive[];
  }

  #list(n: Float64Array, at: number, count: number): readonly unknown[] {
    if (count === 0) return NOTHING;
    const list = new Array(count);
    for (let index = 0; index < count; index++) list[index] = this.#row(n, at + index * ROW);
    return list;
  }

  #damaged(n: Float64Array, at: number): Event {
    return {
      type: "damaged",
      timeMs: n[at + 1],
      entity: this.#ids[n[at + 2] | 0],
      source: n[at + 3] < 0 ? null : this.#ids[n[at + 3] | 0],
      amount: n[at + 4],
      dealt: n[at + 5],
      health: n[at + 6],
      tags: n[at + 7] < 0 ? NOTHING : this.#share(n[at + 7]),
      indirect: n[at + 8] !== 0,
      effect: n[at + 9] < 0 ? null : this.#share<string>(n[at + 9]),
    };
  }

  #row(n: Float64Array, at: number): Event | Directive {
    if (n[at] === DAMAGED) return this.#damaged(n, at);
    const timeMs = n[at + 1];
    const entity = this.#ids[n[at + 2] | 0];
    const a = n[at + 3];
    const b = n[at + 4];
    const c = n[at + 5];
    const d = n[at + 6];
    const e = n[at + 7];
    switch (n[at] | 0) {
      case HEALED:
        return { type: "healed", timeMs, entity, amount: a, health: b };
      case DIED:
        return { type: "died", timeMs, entity, killer: a < 0 ? null : this.#ids[a] };
      case VITALS:
        return { type: "vitals", timeMs, entity, alive: a !== 0, health: b, maxHealth: c, stamina: d, maxStamina: e };
      case REVEALED:
        return { type: "revealed", timeMs, entity };
      case DISGUISED:
        return { type: "disguised", timeMs, entity };
      case EFFECT_REMOVED:
        return { type: "effectRemoved", timeMs, entity, effect: this.#share(a) };
      case APPEARANCE: {
        const shape = b < 0 ? null : this.#share<string>(b);
        const evolution = c < 0 ? null : this.#share<string>(c);
        const colors = d < 0 ? null : ([d, e] as const);
        const prop = n[at + 8] < 0 ? null : this.#share<Prop>(n[at + 8]);
        return { type: "appearance", timeMs, entity, scale: a, shape, evolution, colors, prop, height: n[at + 9] };
      }
      case CONTROL: {
        const target = b === 0 ? null : { x: c, y: d, z: e };
        return { type: "control", timeMs, entity, mode: MODES[a], target, speedMultiplier: n[at + 8] };
      }
      case SPIN:
        return { type: "spin", timeMs, entity, degreesPerSecond: a, durationMs: b };
      case FLIP:
        return { type: "flip", timeMs, entity };
      default:
        return this.#asides.pop() as Event | Directive;
    }
  }

  /** A new value takes the next aside, so shared values are read in the order in which they were written. */
  #share<Value>(place: number): Value {
    if (place >= SHARED) this.#shared[place - SHARED] = deepFreeze(this.#asides.pop());
    return this.#shared[place & (SHARED - 1)] as Value;
  }
}
