import { createWorldSync, HitwireError, type Seed } from "../index.js";
import { mustBe, refusal, requireCallback, requireKnownKeys } from "../values.js";
import { configOf, type Setup } from "./config.js";
import { attempt } from "./run.js";
import { type Scenario, type ScenarioStep, scenarioOf } from "./scenario.js";
import { callsOf, compile, walk } from "./script.js";
import { type Outcome, summarize } from "./summary.js";
import { type Setting, type Variant, variantsOf } from "./sweep.js";
import { emptyTally, merge, RunLog, type Tally } from "./tally.js";

export interface SimulateOptions extends Setup {
  /** For each choice of settings. 1,000. */
  runs?: number | undefined;
  /** The values to try, by setting: `{"digivolution.chancePercent": [5, 10, 20]}`. Every combination is played. */
  sweep?: Readonly<Record<string, readonly Setting[]>> | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
  /** An `AbortSignal`. The simulation then rejects with its reason. */
  signal?: { throwIfAborted(): void } | undefined;
}

export interface Simulation {
  readonly runs: number;
  /** Run `n`, from 0, has the seed `"SEED:n"` under every choice of settings. */
  readonly seed: Seed;
  readonly outcomes: readonly Outcome[];
  readonly warnings: readonly string[];
}

/** All that a thread needs, as plain data. */
export interface Plan extends Omit<Simulation, "outcomes"> {
  readonly steps: readonly ScenarioStep[];
  readonly variants: readonly Variant[];
}

export interface Batch {
  readonly variant: number;
  readonly from: number;
  readonly to: number;
}

export type Player = (batch: Batch) => Promise<Tally>;

export const MAX_RUNS = 1_000_000_000;
const BATCH_RUNS = 100;
const BREATH_MS = 50;

export function planOf(given: Scenario | string, options: SimulateOptions): Plan {
  requireKnownKeys("options", options, ["mods", "seed", "runs", "sweep", "onProgress", "signal"]);
  const { runs = 1000, sweep = {}, signal } = options;
  requireCallback("onProgress", options.onProgress);
  if (signal !== undefined && typeof signal?.throwIfAborted !== "function")
    throw mustBe("signal", signal, "an AbortSignal, such as controller.signal");
  if (!Number.isInteger(runs) || runs < 1 || runs > MAX_RUNS)
    throw mustBe("runs", runs, `a whole number from 1 to ${MAX_RUNS}`);
  const scenario = scenarioOf(given);
  const { config, warnings } = configOf(scenario, options);
  const variants = variantsOf(config, sweep);
  for (const { path, command, expectError } of callsOf(compile(scenario.steps))) {
    if (expectError !== undefined) continue;
    if (command.op === "restore")
      throw refusal(path, "restores a snapshot, which would give every run the same rolls; spawn its entities instead");
    if (command.op === "configure" && Object.keys(variants[0].settings).length > 0)
      throw refusal(path, "replaces the config, which would undo the sweep; remove that step, or the sweep");
  }
  return { runs, seed: config.seed, warnings, steps: scenario.steps, variants };
}

export function playBatch(plan: Plan, { variant, from, to }: Batch): Tally {
  const script = compile(plan.steps);
  const { config, settings } = plan.variants[variant];
  const tally = emptyTally();
  for (let run = from; run < to; run++) {
    const seed = `${plan.seed}:${run}`;
    const world = createWorldSync({ ...config, seed });
    const log = new RunLog();
    const unsubscribe = world.subscribe(({ events }) => {
      for (const event of events) log.note(event);
    });
    try {
      walk(script, (call) => {
        const { error } = attempt(call, world);
        if (!error || call.expectError !== undefined) return true;
        const swept = Object.entries(settings).map(([key, value]) => ` and ${key} = ${value}`);
        const message = `${call.path} was refused with the seed ${JSON.stringify(seed)}${swept.join("")}: ${error.message}`;
        throw new HitwireError({ code: error.code, path: call.path, message });
      });
    } finally {
      unsubscribe();
      world.dispose();
    }
    log.addTo(tally);
  }
  return tally;
}

function* batchesOf({ variants, runs }: Plan): Generator<Batch> {
  for (let variant = 0; variant < variants.length; variant++)
    for (let from = 0; from < runs; from += BATCH_RUNS) yield { variant, from, to: Math.min(runs, from + BATCH_RUNS) };
}

export function countBatches({ variants, runs }: Plan): number {
  return variants.length * Math.ceil(runs / BATCH_RUNS);
}

/** Hands each player the next batch whenever it is free. */
export async function carryOut(
  plan: Plan,
  players: Player[],
  onProgress: SimulateOptions["onProgress"],
): Promise<Simulation> {
  const { runs, seed, warnings, variants } = plan;
  const tallies = variants.map(emptyTally);
  const batches = batchesOf(plan);
  let done = 0;
  const failures: (Batch & { error: unknown })[] = [];
  await Promise.all(
    players.map(async (play) => {
      // Leaving the loop closes the generator, which stops the other players too.
      for (const batch of batches) {
        try {
          merge(tallies[batch.variant], await play(batch));
        } catch (error) {
          failures.push({ ...batch, error });
          break;
        }
        done += batch.to - batch.from;
        onProgress?.(done, runs * variants.length);
      }
    }),
  );
  // The earliest run's, whichever player was quickest.
  const [first] = failures.sort((a, b) => a.variant - b.variant || a.from - b.from);
  if (first) throw first.error;
  return { runs, seed, outcomes: variants.map(({ settings }, index) => summarize(tallies[index], settings)), warnings };
}

/** Plays a scenario over many seeds on this thread, and tells how often things happen. Expectations are not checked. */
export async function simulate(scenario: Scenario | string, options: SimulateOptions = {}): Promise<Simulation> {
  const plan = planOf(scenario, options);
  let breathed = Date.now();
  const play: Player = async (batch) => {
    if (Date.now() - breathed > BREATH_MS) {
      // Lets the thread take its messages, of which one may abort.
      await new Promise((resume) => setTimeout(resume));
      breathed = Date.now();
    }
    options.signal?.throwIfAborted();
    return playBatch(plan, batch);
  };
  return carryOut(plan, [play], options.onProgress);
}
