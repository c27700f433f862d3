// Turns a hit into numbers. Whatever is unusual about one sends it the JSON way, where the core
// words the refusal.
import type { Engine } from "./generated/bindings.js";
import { NOTHING, type TapeReader } from "./tape.js";
import type { DamageResult, Hit, Id } from "./types.js";

const MAX_NUMBER = 1e15;
const NONE = Number.NaN;
const MOST_TAGS = 8;
const MOST_TAG_NODES = 4096;

export function isNumber(value: unknown): value is number {
  return typeof value === "number" && value <= MAX_NUMBER && value >= -MAX_NUMBER;
}

function isAmount(value: unknown): value is number {
  return typeof value === "number" && value <= MAX_NUMBER && value >= 0;
}

/** The result of a hit that the engine found did nothing but take its amount off the target's health. */
function plainResult(timeMs: number, source: Id | null, entity: Id, amount: number, health: number): DamageResult {
  return {
    timeMs,
    events: [
      {
        type: "damaged",
        timeMs,
        entity,
        source,
        amount,
        dealt: amount,
        health,
        tags: NOTHING,
        indirect: false,
        effect: null,
      },
    ],
    directives: NOTHING,
    amount,
    dealt: amount,
    health,
    killed: false,
    blocked: null,
    tags: NOTHING,
  };
}

/**
 * Made first, with no numbers in it, so that V8 lets these shapes' fields hold any value. Otherwise it
 * retires a shape when a field's first fraction follows whole numbers, and a literal that was made with
 * the old shape then stays several times slower for good.
 */
const firstResults: unknown[] = [];

/** One list of tags, and the longer lists that start with it. */
interface TagNode {
  kept: number;
  readonly next: Map<unknown, TagNode>;
}

export class FastHits {
  readonly #engine: Engine;
  readonly #tape: TapeReader;
  readonly #slots: ReadonlyMap<Id, number>;
  readonly #tagRoot: TagNode = { kept: 0, next: new Map() };
  #tagNodes = 0;

  constructor(engine: Engine, tape: TapeReader) {
    this.#engine = engine;
    firstResults[0] ??= plainResult(null as never, null, "", null as never, null as never);
    this.#tape = tape;
    this.#slots = tape.slots;
  }

  /** Deals a hit; or does nothing, and returns nothing. */
  deal(hit: Hit): DamageResult | undefined {
    if (typeof hit !== "object") return undefined;
    let source: Id | null = null;
    let target: Id | undefined;
    let asked: unknown;
    let hasMore = false;
    for (const key in hit) {
      if (key === "source") source = hit.source ?? null;
      else if (key === "target") target = hit.target;
      else if (key === "amount") asked = hit.amount;
      else hasMore = true;
    }
    const targetSlot = this.#slots.get(target as Id);
    const sourceSlot = source === null ? -1 : this.#slots.get(source);
    if (targetSlot === undefined || sourceSlot === undefined || !isAmount(asked)) return undefined;
    // Adding 0 turns -0 into 0, as JSON does.
    const amount = asked + 0;
    if (hasMore) return this.#dealWithMore(hit, sourceSlot, targetSlot, amount);
    const health = this.#engine.damageBare(sourceSlot, targetSlot, amount);
    if (health < 0) return this.#tape.readHit(-health);
    return plainResult(this.#tape.timeMs, source === 0 ? 0 : source, target === 0 ? 0 : (target as Id), amount, health);
  }

  #dealWithMore(hit: Hit, source: number, target: number, amount: number): DamageResult | undefined {
    let indirect = 0;
    let tags = 0;
    let reduction = 0;
    let minimum = 0;
    let attackId = NONE;
    let sourceLife = NONE;
    for (const key in hit) {
      const value: unknown = hit[key as keyof Hit];
      if (value === undefined || key === "source" || key === "target" || key === "amount") continue;
      if (key === "indirect" && typeof value === "boolean") indirect = Number(value);
      else if (key === "tags" && Array.isArray(value)) tags = this.#keptTags(value);
      else if (key === "reduction" && isAmount(value)) reduction = value;
      else if (key === "minimum" && isAmount(value)) minimum = value;
      else if (key === "attackId" && isNumber(value)) attackId = value;
      else if (key === "sourceLife" && isNumber(value)) sourceLife = value;
      else return undefined;
    }
    if (tags < 0) return undefined;
    return this.#tape.readHit(
      this.#engine.damage(source, target, amount, indirect, tags, reduction, minimum, attackId, sourceLife),
    );
  }

  /** The engine's number for a list of tags, or -1 if it has none. */
  #keptTags(tags: readonly unknown[]): number {
    if (tags.length === 0) return 0;
    if (tags.length > MOST_TAGS) return -1;
    let node = this.#tagRoot;
    for (const tag of tags) {
      let next = node.next.get(tag);
      if (!next) {
        if (typeof tag !== "string" || tag.length > 256 || this.#tagNodes >= MOST_TAG_NODES) return -1;
        next = { kept: 0, next: new Map() };
        node.next.set(tag, next);
        this.#tagNodes++;
      }
      node = next;
    }
    node.kept ||= this.#engine.keepTags(JSON.stringify(tags)) || -1;
    return node.kept;
  }
}
