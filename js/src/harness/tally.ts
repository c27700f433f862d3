// Counts over many runs. All are integers, so that tallies merge to the same figures in any order.
import type { Event, Id } from "../index.js";

export interface Sums {
  /** The runs that gave a value. */
  runs: number;
  sum: bigint;
  squares: bigint;
}

export interface EventCount extends Sums {
  type: string;
  entity: Id | null;
  detail: string | null;
}

/** Times are in microseconds. */
export interface DeathCount extends Sums {
  min: number;
  max: number;
  /** The least power of two at which the times fit in `MAX_BUCKETS`, which does not depend on their order. */
  width: number;
  buckets: Map<number, number>;
}

export interface Tally {
  runs: number;
  events: Map<string, EventCount>;
  deaths: Map<Id, DeathCount>;
}

const MAX_BUCKETS = 1024;

export function emptyTally(): Tally {
  return { runs: 0, events: new Map(), deaths: new Map() };
}

function addSums(into: Sums, from: Sums): void {
  into.runs += from.runs;
  into.sum += from.sum;
  into.squares += from.squares;
}

function sumsOf(value: number): Sums {
  return { runs: 1, sum: BigInt(value), squares: BigInt(value) ** 2n };
}

function pour(into: Map<number, number>, from: Map<number, number>, ratio: number): Map<number, number> {
  for (const [bucket, count] of from) {
    const wider = Math.floor(bucket / ratio);
    into.set(wider, (into.get(wider) ?? 0) + count);
  }
  return into;
}

function widen(deaths: DeathCount): void {
  deaths.buckets = pour(new Map(), deaths.buckets, 2);
  deaths.width *= 2;
}

function addDeaths(tally: Tally, entity: Id, from: DeathCount): void {
  const into = tally.deaths.get(entity) ?? { ...from, runs: 0, sum: 0n, squares: 0n, buckets: new Map() };
  tally.deaths.set(entity, into);
  addSums(into, from);
  into.min = Math.min(into.min, from.min);
  into.max = Math.max(into.max, from.max);
  while (into.width < from.width) widen(into);
  pour(into.buckets, from.buckets, into.width / from.width);
  while (into.buckets.size > MAX_BUCKETS) widen(into);
}

function addEvents(tally: Tally, key: string, from: EventCount): void {
  const into = tally.events.get(key);
  if (into) addSums(into, from);
  else tally.events.set(key, { ...from });
}

export function merge(into: Tally, from: Tally): void {
  into.runs += from.runs;
  for (const [key, count] of from.events) addEvents(into, key, count);
  for (const [entity, deaths] of from.deaths) addDeaths(into, entity, deaths);
}

/** What tells one event of a type from another, to a designer. */
function detailOf(event: Event): string | null {
  if (event.type === "packEvent") return event.name;
  if (event.type === "shapeChanged") return event.to;
  if (event.type === "summonRequested") return event.spec.kind;
  if ("form" in event) return event.form;
  return "effect" in event ? event.effect : null;
}

function entityOf(event: Event): Id | null {
  if (event.type === "blackFlash") return event.source;
  return "entity" in event ? event.entity : null;
}

/** What happens in one run. */
export class RunLog {
  readonly #counts = new Map<string, Omit<EventCount, keyof Sums> & { count: number }>();
  readonly #deaths = new Map<Id, number>();

  note(event: Event): void {
    const entity = entityOf(event);
    const detail = detailOf(event);
    this.#count(event.type, entity, null);
    if (detail !== null) this.#count(event.type, entity, detail);
    if ((event.type === "died" || event.type === "vanished") && !this.#deaths.has(event.entity))
      this.#deaths.set(event.entity, Math.round(event.timeMs * 1000));
  }

  addTo(tally: Tally): void {
    tally.runs++;
    for (const [key, { count, ...names }] of this.#counts) addEvents(tally, key, { ...names, ...sumsOf(count) });
    for (const [entity, time] of this.#deaths)
      addDeaths(tally, entity, { ...sumsOf(time), min: time, max: time, width: 1, buckets: new Map([[time, 1]]) });
  }

  #count(type: string, entity: Id | null, detail: string | null): void {
    const key = `${JSON.stringify(entity)} ${type}${detail === null ? "" : ` ${detail}`}`;
    const known = this.#counts.get(key);
    if (known) known.count++;
    else this.#counts.set(key, { type, entity, detail, count: 1 });
  }
}
