import {
  type Command,
  createWorldSync,
  HitwireError,
  type Output,
  type Refusal,
  type Seed,
  type World,
} from "../index.js";
import { refusalOf, requireCallback, requireKnownKeys } from "../values.js";
import { configOf, type Setup } from "./config.js";
import { type Mismatch, mismatches } from "./match.js";
import { type Scenario, scenarioOf } from "./scenario.js";
import { type Call, compile, walk } from "./script.js";

export interface RunOptions extends Setup {
  /** Hears of each step as it is played, the failing one too. */
  onStep?: ((step: PlayedStep) => void) | undefined;
}

export interface PlayedStep {
  /** Where it is in the scenario, such as `"steps[2].steps[0]"`. */
  readonly path: string;
  /** The lap of each repeat that it is in, from 1, outermost first. */
  readonly laps: readonly number[];
  /** World time as it began. */
  readonly timeMs: number;
  readonly command: Command;
  /** What it returned; `null` if it was refused. */
  readonly result: unknown;
  /** The Output that a subscriber got, if any. */
  readonly output: Output | null;
  readonly error: Refusal | null;
}

/** A step that missed its expectation, or was refused without one. */
export interface Failure extends PlayedStep {
  readonly mismatches: readonly Mismatch[];
}

export interface RunResult {
  readonly passed: boolean;
  /** The step at which it stopped. */
  readonly failure: Failure | null;
  /** How many steps were played, and how many expectations were met. */
  readonly steps: number;
  readonly expectations: number;
  /** How many expected hashes were not compared, as the scenario is not of this rules version. */
  readonly uncomparedHashes: number;
  readonly seed: Seed;
  /** The world's, at the end. */
  readonly timeMs: number;
  readonly hash: string;
  readonly warnings: readonly string[];
}

export function attempt(call: Call, world: World): Pick<PlayedStep, "result" | "error"> {
  try {
    return { result: call.play(world), error: null };
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    return { result: null, error: refusalOf(error) };
  }
}

function judge({ expect, expectError }: Call, { result, error }: PlayedStep): Mismatch[] {
  if (error || expectError !== undefined) return mismatches(expectError ?? null, error?.code ?? null, "error");
  return expect === undefined ? [] : mismatches(expect, result);
}

const expectsHash = ({ command, expect }: Call): boolean =>
  expect !== undefined && (command.op === "hash" || command.op === "configHash");

function whyUncompared({ rulesVersion }: Scenario, present: number): string {
  const cause = rulesVersion === undefined ? "notes no rules version" : `is of rules version ${rulesVersion}`;
  return `The hash was not compared, as the scenario ${cause}; record it again, or write today's hash and "rulesVersion": ${present}.`;
}

/**
 * Plays a scenario, or a scenario file's text, up to its first failure.
 * A malformed scenario or config throws a `HitwireError`; a failure is in the result.
 */
export function runScenario(given: Scenario | string, options: RunOptions = {}): RunResult {
  requireKnownKeys("options", options, ["mods", "seed", "onStep"]);
  requireCallback("onStep", options.onStep);
  const scenario = scenarioOf(given);
  const { config, warnings } = configOf(scenario, options);
  const world = createWorldSync(config);
  const heard: Output[] = [];
  world.subscribe((output) => heard.push(output));
  let steps = 0;
  let expectations = 0;
  let uncomparedHashes = 0;
  const isCurrent = scenario.rulesVersion === world.rulesVersion;
  let failure: Failure | null = null;
  try {
    const passed = walk(compile(scenario.steps), (call, laps) => {
      const { timeMs } = world;
      const { result, error } = attempt(call, world);
      const output = heard.pop() ?? null;
      const step = { path: call.path, laps: [...laps], timeMs, command: call.command, result, output, error };
      const isUncompared = !isCurrent && !error && expectsHash(call);
      const found = isUncompared ? [] : judge(call, step);
      steps++;
      if (found.length > 0) failure = { ...step, mismatches: found };
      else if (isUncompared) uncomparedHashes++;
      else if (call.expect !== undefined || call.expectError !== undefined) expectations++;
      options.onStep?.(step);
      return found.length === 0;
    });
    return {
      passed,
      failure,
      steps,
      expectations,
      uncomparedHashes,
      seed: config.seed,
      timeMs: world.timeMs,
      hash: world.hash(),
      warnings: uncomparedHashes > 0 ? [...warnings, whyUncompared(scenario, world.rulesVersion)] : warnings,
    };
  } finally {
    world.dispose();
  }
}
