import type { AreaHit, Command, Hit, Use, World } from "../index.js";
import { childPath } from "../values.js";
import { isRepeat, type ScenarioStep } from "./scenario.js";

/** A command step, taken apart once so that it is cheap to play often. */
export interface Call {
  readonly path: string;
  readonly command: Command;
  readonly expect: unknown;
  readonly expectError: string | undefined;
  readonly play: (world: World) => unknown;
}

export type Script = readonly (Call | { readonly repeat: number; readonly script: Script })[];

/** The hooks' methods give the same results as their commands, without JSON. */
function playerOf(command: Command): Call["play"] {
  const { op, ...fields } = command;
  if (op === "damage") return (world) => world.damage(fields as Hit);
  if (op === "damageAll") return (world) => world.damageAll(fields as AreaHit);
  if (op === "use") return (world) => world.use(fields as Use);
  if (command.op === "tick" && Object.keys(fields).join() === "dtMs") return (world) => world.tick(command.dtMs);
  return (world) => world.run(command);
}

export function compile(steps: readonly ScenarioStep[], parent = "steps"): Script {
  return steps.map((step, index) => {
    const path = childPath(parent, index);
    if (isRepeat(step)) return { repeat: step.repeat, script: compile(step.steps, `${path}.steps`) };
    const { expect, expectError, ...command } = step;
    return { path, command, expect, expectError, play: playerOf(command) };
  });
}

/** Visits the calls in order until `visit` returns false. `laps` is reused, so copy it to keep it. */
export function walk(script: Script, visit: (call: Call, laps: number[]) => boolean, laps: number[] = []): boolean {
  for (const item of script) {
    if ("play" in item) {
      if (!visit(item, laps)) return false;
      continue;
    }
    for (let lap = 1; lap <= item.repeat; lap++) {
      laps.push(lap);
      if (!walk(item.script, visit, laps)) return false;
      laps.pop();
    }
  }
  return true;
}

export function callsOf(script: Script): Call[] {
  return script.flatMap((item) => ("play" in item ? item : callsOf(item.script)));
}
