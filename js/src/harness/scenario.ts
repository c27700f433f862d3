import { type Command, type Config, type ErrorCode, HitwireError } from "../index.js";
import { parseJson, placeOf } from "../json.js";
import { childPath, isRecord, mustBe, refusal, requireKnownKeys } from "../values.js";

/** A config, and the calls to make on a world that has it. */
export interface Scenario {
  description?: string | undefined;
  /** The mods folder that it needs, relative to its file. The command line loads it; code passes it as `mods`. */
  mods?: string | undefined;
  /** Laid over the mods. With no seed, the seed is 0. */
  config?: Config | string | undefined;
  /** The `world.rulesVersion` under which its expected hashes were taken. Under any other they are not compared. */
  rulesVersion?: number | undefined;
  steps: readonly ScenarioStep[];
}

export type ScenarioStep = CommandStep | RepeatStep;

/** A command, with what should come of it. */
export type CommandStep = Command & {
  /** A part of its result. */
  expect?: unknown;
  /** The code with which it must be refused. */
  expectError?: ErrorCode | undefined;
};

export interface RepeatStep {
  repeat: number;
  steps: readonly ScenarioStep[];
}

const MAX_STEPS = 10_000_000;
const MAX_DEPTH = 16;

export function isRepeat(step: object): step is RepeatStep {
  const { repeat, steps } = step as Partial<RepeatStep>;
  return repeat !== undefined || steps !== undefined;
}

function checkCommand(step: Record<string, unknown>, path: string): void {
  const { op, expect, expectError } = step;
  if (typeof op !== "string") throw mustBe(`${path}.op`, op, 'a command\'s name, such as "spawn", "damage" or "tick"');
  if (expectError !== undefined && typeof expectError !== "string")
    throw mustBe(`${path}.expectError`, expectError, 'an error\'s code, such as "unknown_entity"');
  if (expect !== undefined && expectError !== undefined)
    throw refusal(path, 'has both "expect" and "expectError"; a refused step has no result, so remove one');
  const slip = Object.keys(step).find((key) => /^ex[pc]/i.test(key) && key !== "expect" && key !== "expectError");
  if (slip) throw refusal(childPath(path, slip), 'is not a known key; write "expect" or "expectError"');
}

/** Checks the steps' shapes, and counts the commands that they play. The world checks each command's arguments. */
function countSteps(steps: unknown, path: string, depth: number): number {
  if (!Array.isArray(steps)) throw mustBe(path, steps, 'a list of steps, such as [{"op": "tick", "dtMs": 1000}]');
  if (depth > MAX_DEPTH) throw refusal(path, `is inside over ${MAX_DEPTH} repeats; flatten them`, "limit_exceeded");
  let count = 0;
  for (const [index, step] of steps.entries()) {
    const here = childPath(path, index);
    if (!isRecord(step)) throw mustBe(here, step, 'an object with "op" or "repeat"');
    if (!isRepeat(step)) {
      checkCommand(step, here);
      count += 1;
    } else {
      if (step.op !== undefined)
        throw refusal(here, 'is both a command and a repeat; write {"repeat": 3, "steps": [{"op": …}]}');
      requireKnownKeys(here, step, ["repeat", "steps"]);
      const { repeat } = step;
      if (typeof repeat !== "number" || !Number.isInteger(repeat) || repeat < 0)
        throw mustBe(`${here}.repeat`, repeat, "a whole number, 0 or more");
      // An empty lap still takes time.
      count += repeat * Math.max(1, countSteps(step.steps, `${here}.steps`, depth + 1));
    }
    if (count > MAX_STEPS)
      throw refusal(
        here,
        `takes the scenario to ${count} steps; repeat less, for ${MAX_STEPS} at most`,
        "limit_exceeded",
      );
  }
  return count;
}

function checked(value: unknown): Scenario {
  requireKnownKeys("", value, ["description", "mods", "config", "rulesVersion", "steps"]);
  const scenario = value as Record<string, unknown>;
  for (const key of ["description", "mods"])
    if (scenario[key] !== undefined && typeof scenario[key] !== "string") throw mustBe(key, scenario[key], "text");
  const { config, rulesVersion } = scenario;
  if (rulesVersion !== undefined && !Number.isInteger(rulesVersion))
    throw mustBe("rulesVersion", rulesVersion, "a whole number, as `world.rulesVersion` gives");
  if (config !== undefined && typeof config !== "string" && !isRecord(config))
    throw mustBe("config", config, "an object, or the text of a config file");
  countSteps(scenario.steps, "steps", 0);
  return value as Scenario;
}

/** Reads a scenario file's text, which may have comments and trailing commas. Its errors have a line and a column. */
export function parseScenario(text: string): Scenario {
  if (typeof text !== "string") throw mustBe("", text, "the text of a file");
  const value = parseJson(text);
  try {
    return checked(value);
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    const { code, path, message } = error;
    throw new HitwireError({ code, path, message, ...placeOf(text, path ?? "") });
  }
}

export function scenarioOf(given: Scenario | string): Scenario {
  return typeof given === "string" ? parseScenario(given) : checked(given);
}
