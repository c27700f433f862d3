import { resolve } from "node:path";
import { configOf } from "../harness/config.js";
import { attempt } from "../harness/run.js";
import { compile, walk } from "../harness/script.js";
import { childPath } from "../harness/values.js";
import { createWorldSync, HitwireError } from "../index.js";
import { checkPaths } from "../node/check.js";
import { type Flags, UsageError } from "./arguments.js";
import {
  isFolder,
  isScenario,
  label,
  load,
  readScenario,
  type ScenarioFile,
  type Spot,
  scenariosIn,
  spotOf,
} from "./scenario-files.js";
import { complain, EXIT, plural, print } from "./terminal.js";

interface Problem extends Spot {
  readonly severity: "error" | "warning";
  readonly message: string;
}

/** Only a world can tell whether it takes a command, so this plays them all and notes each that is refused. */
async function refusedSteps(source: ScenarioFile, modsDir: string | undefined): Promise<Problem[]> {
  const { scenario, mods } = await load(source, modsDir);
  const world = createWorldSync(configOf(scenario, { mods }).config);
  const problems = new Map<string, Problem>();
  const unspawned = new Set<unknown>();
  walk(compile(scenario.steps), (call) => {
    const { error } = attempt(call, world);
    if (!error || call.expectError !== undefined || problems.has(call.path)) return true;
    if (call.command.op === "spawn") unspawned.add(call.command.id);
    // The steps that name an entity whose spawn was refused are not at fault.
    if (error.code === "unknown_entity" && Object.values(call.command).some((id) => unspawned.has(id))) return true;
    const spot = spotOf(source, { path: error.path ? childPath(call.path, error.path) : call.path });
    problems.set(call.path, { file: source.file, ...spot, severity: "error", message: error.message });
    return true;
  });
  world.dispose();
  return [...problems.values()];
}

async function checkScenario(source: ScenarioFile, modsDir: string | undefined): Promise<Problem[]> {
  try {
    return await refusedSteps(source, modsDir);
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    const spot = spotOf(source, error);
    if (!spot) return [{ file: source.file, severity: "error", message: `Its mods do not load. ${error.message}` }];
    const others = error.others ?? [];
    return [
      { ...spot, severity: "error", message: error.message },
      ...others.map(({ path, message }): Problem => {
        return { ...spot, ...spotOf(source, { path }), severity: "error", message };
      }),
    ];
  }
}

async function checkPath(path: string, modsDir: string | undefined): Promise<{ files: string[]; problems: Problem[] }> {
  const folder = isFolder(path);
  const scenarios = folder
    ? await scenariosIn(path)
    : [await readScenario(path)].filter(({ text }) => isScenario(text));
  const found = folder || scenarios.length === 0 ? await checkPaths([path]) : { files: [], problems: [] };
  const theirs = new Set(scenarios.map(({ file }) => resolve(file)));
  const files = found.files.filter((file) => !theirs.has(resolve(file)));
  const hasOnlyScenarios = files.length === 0 && scenarios.length > 0;
  const problems: Problem[] = hasOnlyScenarios ? [] : found.problems.filter(({ file }) => !theirs.has(resolve(file)));
  const areModsBroken = problems.some(({ severity }) => severity === "error");
  for (const source of scenarios) {
    const own = await checkScenario(source, modsDir);
    // One with no line repeats a fault of the mods.
    problems.push(...own.filter(({ line }) => line !== undefined || !areModsBroken));
  }
  return { files: [...files, ...scenarios.map(({ file }) => file)], problems };
}

export async function check(paths: string[], { mods }: Flags): Promise<number> {
  if (paths.length === 0) throw new UsageError('check needs a file or a folder, as in "hitwire check mods".');
  const files = new Set<string>();
  const problems = new Map<string, Problem>();
  let unreadable = 0;
  for (const path of paths) {
    try {
      const found = await checkPath(path, mods);
      for (const file of found.files) files.add(resolve(file));
      for (const problem of found.problems) problems.set(`${label(problem)} ${problem.message}`, problem);
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      complain(["red", "error: "], error.message);
      unreadable++;
    }
  }
  let errors = 0;
  for (const problem of problems.values()) {
    const isError = problem.severity === "error";
    if (isError) errors++;
    print(["bold", `${label(problem)}: `], [isError ? "red" : "yellow", `${problem.severity}: `], problem.message);
  }
  const verdict =
    problems.size > 0 ? `${plural(errors, "error")}, ${plural(problems.size - errors, "warning")}` : "no problems";
  if (unreadable < paths.length) print(`Checked ${plural(files.size, "file")}: ${verdict}.`);
  if (unreadable > 0) return EXIT.unusable;
  return errors > 0 ? EXIT.failed : EXIT.fine;
}
