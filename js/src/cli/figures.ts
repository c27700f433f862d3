import type { Simulation } from "../harness/simulate.js";
import { type DeathTimes, type Estimate, type EventRate, type Outcome, shareOf } from "../harness/summary.js";
import { figure, plural, print, printTable, seconds } from "./terminal.js";

const BAR_WIDTH = 40;
/** These keep a view up to date, and tell a designer nothing. */
const BOOKKEEPING = new Set(["spawned", "updated", "vitals", "effectRemoved"]);

/** Enough decimals that a rare event does not read as 0, nor a nearly certain one as 100. */
function decimalsFor(gap: number, usual: number): number {
  return gap > 0 && gap < 1 ? Math.min(12, Math.ceil(-Math.log10(gap)) + 1) : usual;
}

function share({ value, low, high }: Estimate): string {
  const [middle, from, to] = [value, low, high]
    .map((fraction) => 100 * fraction)
    .map((percent) => figure(percent, decimalsFor(Math.min(percent, 100 - percent), 1)));
  return `${middle}% (${from} to ${to})`;
}

function mean({ value, high }: Estimate, unit = 1): string {
  const [middle, reach] = [value / unit, (high - value) / unit];
  const decimals = Math.max(decimalsFor(middle, 2), decimalsFor(reach, 2));
  return figure(middle, decimals) + (reach > 0 ? ` ± ${figure(reach, decimals)}` : "");
}

function nameOf({ type, entity, detail }: EventRate): string {
  return `${entity === null ? "" : `${entity} `}${type}${detail === null ? "" : `: ${detail}`}`;
}

/** A type's total is left out when the one row after it says the same, and more. */
function isWorthARow({ type, entity, detail, count }: EventRate, index: number, all: readonly EventRate[]): boolean {
  const next = all[index + 1];
  const isRepeated = detail === null && next?.type === type && next.entity === entity && next.count === count;
  return !BOOKKEEPING.has(type) && !isRepeated;
}

function titleOf({ settings }: Outcome): string {
  return Object.entries(settings)
    .map(([key, value]) => `${key} = ${value}`)
    .join(", ");
}

function printDeaths(deaths: DeathTimes): void {
  const { entity, meanMs, medianMs, p90Ms, minMs, maxMs, histogram } = deaths;
  print();
  print(["bold", `  ${entity}`], ` dies in ${share(deaths.share)} of runs, on average at ${mean(meanMs, 1000)} s`);
  print(
    `  earliest ${seconds(minMs)}, median ${seconds(medianMs)}, 90% by ${seconds(p90Ms)}, latest ${seconds(maxMs)}`,
  );
  if (histogram.length === 1) return;
  const tallest = Math.max(...histogram.map(({ runs }) => runs));
  for (const { fromMs, toMs, runs } of histogram) {
    const bar = "█".repeat(Math.round((BAR_WIDTH * runs) / tallest)) || (runs > 0 ? "▏" : "");
    print(`${figure(fromMs / 1000, 3)} to ${seconds(toMs)}`.padStart(18), `${runs}`.padStart(8), [
      "cyan",
      bar && ` ${bar}`,
    ]);
  }
}

/** One column for each choice of settings. */
function printComparison({ outcomes, runs }: Simulation): void {
  const rows = new Map<string, string[]>();
  const fill = (name: string, column: number, cell: string, absent: string) => {
    const row = rows.get(name) ?? outcomes.map(() => absent);
    row[column] = cell;
    rows.set(name, row);
  };
  for (const [column, { events, deaths }] of outcomes.entries()) {
    for (const event of events)
      if (!BOOKKEEPING.has(event.type) && (event.detail === null || event.type === "packEvent"))
        fill(nameOf(event), column, share(event.share), share(shareOf(0, runs)));
    for (const { entity, meanMs } of deaths)
      fill(`${entity} mean time of death`, column, `${mean(meanMs, 1000)} s`, "never");
  }
  print();
  print(["bold", "Side by side"]);
  printTable([
    [
      Object.keys(outcomes[0].settings).join(", "),
      ...outcomes.map(({ settings }) => Object.values(settings).join(", ")),
    ],
    ...[...rows].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, cells]) => [name, ...cells]),
  ]);
}

export function printFigures(file: string, simulation: Simulation): void {
  const { runs, seed, outcomes } = simulation;
  const each = outcomes.length > 1 ? " for each choice of settings" : "";
  print(
    ["bold", file],
    `: ${plural(runs, "run")}${each}, seed ${JSON.stringify(seed)}. Ranges are 95% confidence intervals.`,
  );
  for (const outcome of outcomes) {
    print();
    if (titleOf(outcome)) print(["bold", titleOf(outcome)]);
    const events = outcome.events.filter(isWorthARow);
    const rows = events.map((event) => [nameOf(event), share(event.share), mean(event.perRun)]);
    if (rows.length > 0) printTable([["event", "share of runs", "times a run"], ...rows]);
    for (const deaths of outcome.deaths) printDeaths(deaths);
    if (outcome.deaths.length === 0) print("  Nobody dies.");
  }
  if (outcomes.length > 1) printComparison(simulation);
}
