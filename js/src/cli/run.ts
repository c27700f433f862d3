import type { Mismatch } from "../harness/match.js";
import { type Failure, type PlayedStep, type RunResult, runScenario } from "../harness/run.js";
import { brief } from "../harness/values.js";
import { HitwireError } from "../index.js";
import { type Flags, seedOf, UsageError } from "./arguments.js";
import {
  isFolder,
  label,
  load,
  locating,
  readScenario,
  type ScenarioFile,
  scenariosIn,
  spotOf,
} from "./scenario-files.js";
import { complain, EXIT, plural, print, printJson, printWarnings, seconds } from "./terminal.js";
import { Timeline } from "./timeline.js";

const WIDTH = 200;
const MAX_LISTED = 20;
const REASONS = { differs: "", missing: " is not in the result", outOfOrder: " is in the result, but earlier" };

type Report = { file: string } & ((RunResult & { timeline: PlayedStep[] }) | { passed: false; error: string });

function printMismatch({ path, reason, expected, actual }: Mismatch): void {
  print(`  ${path || "the result"}${REASONS[reason]}`);
  print(["green", `    - expected ${brief(expected, WIDTH)}`]);
  if (reason === "missing" && actual === null) return;
  const items = Array.isArray(actual) && actual.length > 0 && brief(actual, WIDTH).length > 80 ? actual : [actual];
  for (const [index, item] of items.slice(0, MAX_LISTED).entries())
    print(["red", `    + ${index === 0 ? "actual  " : "        "} ${brief(item, WIDTH)}`]);
  if (items.length > MAX_LISTED) print(["red", `    +          and ${items.length - MAX_LISTED} more`]);
}

function printFailure(
  source: ScenarioFile,
  { path, laps, timeMs, command, error, mismatches }: Failure,
  seed: unknown,
): void {
  const lap = laps.length > 0 ? `, lap ${laps.join(" > ")}` : "";
  const where = label(spotOf(source, { path }) ?? source);
  print(["red", "FAIL "], `${where}: ${path}${lap}, at ${seconds(timeMs)}, seed ${JSON.stringify(seed)}`);
  print(["bold", `  ${brief(command, WIDTH)}`]);
  if (error) print(`  was refused (${error.code}): ${error.message}`);
  for (const mismatch of mismatches) if (!error || mismatch.expected !== null) printMismatch(mismatch);
}

async function play(source: ScenarioFile, flags: Flags): Promise<Report> {
  const { scenario, mods } = await load(source, flags.mods);
  const setup = { mods, seed: seedOf(flags.seed) };
  const steps: PlayedStep[] = [];
  if (flags.json) {
    const result = runScenario(scenario, { ...setup, onStep: (step) => flags.quiet || steps.push(step) });
    return { file: source.file, ...result, timeline: steps };
  }
  const timeline = flags.quiet ? null : new Timeline(flags.verbose ?? false);
  if (timeline) print(["bold", source.file], scenario.description ? `: ${scenario.description}` : "");
  const result = runScenario(scenario, { ...setup, onStep: (step) => timeline?.add(step) });
  timeline?.flush();
  printWarnings(result.warnings);
  if (result.failure) printFailure(source, result.failure, result.seed);
  else {
    const counts = `${plural(result.steps, "step")}, ${plural(result.expectations, "expectation")} met`;
    print(["green", "PASS "], `${source.file}: ${counts}, seed ${JSON.stringify(result.seed)}`);
  }
  return { file: source.file, ...result, timeline: steps };
}

/** One file's error does not stop the others. */
async function reportsOf(file: string, work: () => Promise<Report[]>): Promise<Report[]> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof HitwireError || error instanceof UsageError)) throw error;
    complain(["red", "error: "], error.message);
    return [{ file, passed: false, error: error.message }];
  }
}

async function playPath(path: string, flags: Flags): Promise<Report[]> {
  const sources = isFolder(path) ? await scenariosIn(path) : [await readScenario(path)];
  if (sources.length === 0) throw new UsageError(`${path} holds no scenario; "hitwire init" writes one.`);
  const reports: Report[] = [];
  for (const source of sources)
    reports.push(...(await reportsOf(source.file, () => locating(source, async () => [await play(source, flags)]))));
  return reports;
}

export async function run(paths: string[], flags: Flags): Promise<number> {
  if (paths.length === 0) throw new UsageError('run needs a scenario file; "hitwire init" writes one.');
  const reports: Report[] = [];
  for (const path of paths) reports.push(...(await reportsOf(path, () => playPath(path, flags))));
  const passed = reports.filter((report) => report.passed).length;
  if (flags.json) printJson({ passed: passed === reports.length, scenarios: reports });
  else if (reports.length > 1) print(`${passed} of ${plural(reports.length, "scenario")} passed.`);
  if (reports.some((report) => "error" in report)) return EXIT.unusable;
  return passed === reports.length ? EXIT.fine : EXIT.failed;
}
