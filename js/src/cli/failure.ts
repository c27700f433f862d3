import type { Mismatch } from "../harness/match.js";
import type { Failure } from "../harness/run.js";
import type { Seed } from "../index.js";
import { label } from "../mods/problems.js";
import { brief } from "../values.js";
import { type ScenarioFile, spotAt } from "./scenario-files.js";
import { print, seconds } from "./terminal.js";

const WIDTH = 200;
const MAX_LISTED = 20;
const REASONS = { differs: "", missing: " is not in the result", outOfOrder: " is in the result, but earlier" };

function printMismatch({ path, reason, expected, actual }: Mismatch): void {
  print(`  ${path || "the result"}${REASONS[reason]}`);
  print(["green", `    - expected ${brief(expected, WIDTH)}`]);
  if (reason === "missing" && actual === null) return;
  const items = Array.isArray(actual) && actual.length > 0 && brief(actual, WIDTH).length > 80 ? actual : [actual];
  for (const [index, item] of items.slice(0, MAX_LISTED).entries())
    print(["red", `    + ${index === 0 ? "actual  " : "        "} ${brief(item, WIDTH)}`]);
  if (items.length > MAX_LISTED) print(["red", `    +          and ${items.length - MAX_LISTED} more`]);
}

export function printFailure(
  source: ScenarioFile,
  { path, laps, timeMs, command, error, mismatches }: Failure,
  seed: Seed,
): void {
  const lap = laps.length > 0 ? `, lap ${laps.join(" > ")}` : "";
  const where = label(spotAt(source, path));
  print(["red", "FAIL "], `${where}: ${path}${lap}, at ${seconds(timeMs)}, seed ${JSON.stringify(seed)}`);
  print(["bold", `  ${brief(command, WIDTH)}`]);
  if (error) print(`  was refused (${error.code}): ${error.message}`);
  for (const mismatch of mismatches) if (!error || mismatch.expected !== null) printMismatch(mismatch);
}
