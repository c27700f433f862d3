import type { Id } from "../index.js";
import type { Setting } from "./sweep.js";
import type { DeathCount, Sums, Tally } from "./tally.js";

/** A figure with its 95% confidence interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export interface EventRate {
  readonly type: string;
  /** For `blackFlash`, the attacker. */
  readonly entity: Id | null;
  /** The form, effect or pack event that this row is limited to; `null` counts all of the type. */
  readonly detail: string | null;
  /** The runs in which it happened, and their share of all runs, from 0 to 1. */
  readonly runs: number;
  readonly share: Estimate;
  /** The times that it happened in all, and their mean for a run. */
  readonly count: number;
  readonly perRun: Estimate;
}

/** The world time of an entity's first death or vanishing, over the runs in which it had one. */
export interface DeathTimes {
  readonly entity: Id;
  readonly runs: number;
  readonly share: Estimate;
  readonly meanMs: Estimate;
  readonly minMs: number;
  readonly medianMs: number;
  readonly p90Ms: number;
  readonly maxMs: number;
  /** Bins of one width, each with its start and without its end. */
  readonly histogram: readonly { readonly fromMs: number; readonly toMs: number; readonly runs: number }[];
}

/** The figures for one choice of the swept settings. */
export interface Outcome {
  readonly settings: Readonly<Record<string, Setting>>;
  readonly events: readonly EventRate[];
  readonly deaths: readonly DeathTimes[];
}

const Z_95 = 1.959963984540054;
const MAX_BINS = 16;

/** Wilson's interval, which stays honest for rare events. */
export function shareOf(hits: number, runs: number): Estimate {
  const total = runs + Z_95 * Z_95;
  const centre = (hits + (Z_95 * Z_95) / 2) / total;
  const reach = (Z_95 * Math.sqrt((hits * (runs - hits)) / runs + (Z_95 * Z_95) / 4)) / total;
  return { value: hits / runs, low: hits === 0 ? 0 : centre - reach, high: hits === runs ? 1 : centre + reach };
}

function meanOf({ sum, squares }: Sums, count: number, unit: number): Estimate {
  const value = Number(sum) / count / unit;
  const variance = count > 1 ? Number(BigInt(count) * squares - sum * sum) / count / (count - 1) : 0;
  const reach = (Z_95 * Math.sqrt(variance / count)) / unit;
  return { value, low: Math.max(0, value - reach), high: value + reach };
}

/** The least of 1, 2, 5, 10… ms that covers the times in `MAX_BINS`, in microseconds. */
function binWidth({ min, max }: DeathCount): number {
  for (let decade = 1000; ; decade *= 10) {
    for (const width of [decade, 2 * decade, 5 * decade])
      if (Math.floor(max / width) - Math.floor(min / width) < MAX_BINS) return width;
  }
}

function deathTimes(entity: Id, deaths: DeathCount, runs: number): DeathTimes {
  const times = [...deaths.buckets]
    .sort(([a], [b]) => a - b)
    // A bucket stands for its last instant, so that a death on a round time stays in the bin that starts there.
    .map(([bucket, count]) => ({ time: Math.min(deaths.max, (bucket + 1) * deaths.width - 1), count }));
  const quantileMs = (fraction: number) => {
    let seen = 0;
    for (const { time, count } of times) {
      seen += count;
      if (seen >= fraction * deaths.runs) return time / 1000;
    }
    return deaths.max / 1000;
  };
  const width = binWidth(deaths);
  const first = Math.floor(deaths.min / width);
  const histogram = Array.from({ length: Math.floor(deaths.max / width) - first + 1 }, (_, bin) => ({
    fromMs: ((first + bin) * width) / 1000,
    toMs: ((first + bin + 1) * width) / 1000,
    runs: 0,
  }));
  for (const { time, count } of times) histogram[Math.floor(time / width) - first].runs += count;
  return {
    entity,
    runs: deaths.runs,
    share: shareOf(deaths.runs, runs),
    meanMs: meanOf(deaths, deaths.runs, 1000),
    minMs: deaths.min / 1000,
    medianMs: quantileMs(0.5),
    p90Ms: quantileMs(0.9),
    maxMs: deaths.max / 1000,
    histogram,
  };
}

function byKey<Key, Value>(map: Map<Key, Value>): [Key, Value][] {
  return [...map].sort(([a], [b]) => (`${typeof a} ${a}` < `${typeof b} ${b}` ? -1 : 1));
}

export function summarize(tally: Tally, settings: Outcome["settings"]): Outcome {
  const events = byKey(tally.events).map(([, count]) => ({
    type: count.type,
    entity: count.entity,
    detail: count.detail,
    runs: count.runs,
    share: shareOf(count.runs, tally.runs),
    count: Number(count.sum),
    perRun: meanOf(count, tally.runs, 1),
  }));
  const deaths = byKey(tally.deaths).map(([entity, count]) => deathTimes(entity, count, tally.runs));
  return { settings, events, deaths };
}
