import { type PlayedStep, type RunResult, runScenario } from "../harness/run.js";
import { HitwireError, type Refusal } from "../index.js";
import type { DescribedGame } from "../mods.js";
import { refusal, refusalOf } from "../values.js";
import { type Flags, seedOf, UsageError } from "./arguments.js";
import { printFailure } from "./failure.js";
import { gameAt } from "./game-file.js";
import { load, locating, type ScenarioFile, scenariosAt } from "./scenario-files.js";
import { complain, EXIT, plural, print, printJson, printWarnings } from "./terminal.js";
import { Timeline } from "./timeline.js";

/** The JSON is one string, and an engine's longest is about 500 MB. */
const MAX_JSON_STEPS = 100_000;

type Report = { file: string } & ((RunResult & { timeline?: PlayedStep[] }) | { passed: false; error: Refusal });

async function play(source: ScenarioFile, flags: Flags, game: DescribedGame | undefined): Promise<Report> {
  const { file } = source;
  const { scenario, mods } = await load(source, flags.mods, game);
  const playWith = (onStep?: (step: PlayedStep) => void) =>
    runScenario(scenario, { mods, seed: seedOf(flags.seed), onStep });
  if (flags.json) {
    if (flags.quiet) return { file, ...playWith() };
    const timeline: PlayedStep[] = [];
    const result = playWith((step) => {
      if (timeline.push(step) > MAX_JSON_STEPS)
        throw refusal(
          "steps",
          `are too many for a timeline in JSON, which holds ${MAX_JSON_STEPS}; add --quiet`,
          "limit_exceeded",
        );
    });
    return { file, ...result, timeline };
  }
  const timeline = flags.quiet ? null : new Timeline(flags.verbose ?? false);
  if (timeline) print(["bold", file], scenario.description ? `: ${scenario.description}` : "");
  const result = playWith((step) => timeline?.add(step));
  timeline?.flush();
  printWarnings(result.warnings);
  if (result.failure) printFailure(source, result.failure, result.seed);
  else {
    const counts = `${plural(result.steps, "step")}, ${plural(result.expectations, "expectation")} met`;
    print(["green", "PASS "], `${file}: ${counts}, seed ${JSON.stringify(result.seed)}`);
  }
  return { file, ...result };
}

/** One file's error does not stop the others. */
async function reportsOf(file: string, work: () => Promise<Report[]>): Promise<Report[]> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    complain(["red", "error: "], error.message);
    return [{ file, passed: false, error: refusalOf(error) }];
  }
}

async function playPath(path: string, flags: Flags, game: DescribedGame | undefined): Promise<Report[]> {
  const reports: Report[] = [];
  for (const source of await scenariosAt(path))
    reports.push(
      ...(await reportsOf(source.file, () => locating(source, async () => [await play(source, flags, game)]))),
    );
  return reports;
}

export async function run(paths: string[], flags: Flags): Promise<number> {
  if (paths.length === 0) throw new UsageError('run needs a scenario file; "hitwire init" writes one.');
  if (flags.verbose && (flags.quiet || flags.json))
    throw new UsageError(`--verbose does not go with --${flags.quiet ? "quiet" : "json"}; remove one.`);
  const game = await gameAt(flags.game);
  const reports: Report[] = [];
  for (const path of paths) reports.push(...(await reportsOf(path, () => playPath(path, flags, game))));
  const passed = reports.filter((report) => report.passed).length;
  if (flags.json) printJson({ passed: passed === reports.length, scenarios: reports });
  else if (reports.length > 1) print(`${passed} of ${plural(reports.length, "scenario")} passed.`);
  if (reports.some((report) => "error" in report)) return EXIT.unusable;
  return passed === reports.length ? EXIT.fine : EXIT.failed;
}
