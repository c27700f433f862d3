import { resolve } from "node:path";
import { HitwireError } from "../index.js";
import { describe } from "../mods/problems.js";
import type { Problem } from "../mods.js";
import { isFolder, readTextFile } from "../node/files.js";
import { isZipFile } from "../node/mod-files.js";
import { type Flags, UsageError } from "./arguments.js";
import { checkFile, checkGathered, type Findings, gather, type Surroundings, surroundingsOf } from "./check-mods.js";
import { checkScenario } from "./check-scenario.js";
import { isScenario, MAX_SCENARIO_MIB, scenariosIn } from "./scenario-files.js";
import { complain, EXIT, plural, print, printProblems } from "./terminal.js";

async function checkPath(path: string, modsPath: string | undefined, surroundings: Surroundings): Promise<Findings[]> {
  if (!isFolder(path) && !isZipFile(path)) {
    const source = await readTextFile(path, MAX_SCENARIO_MIB);
    return [
      await (isScenario(source) ? checkScenario(source, modsPath, surroundings.game) : checkFile(source, surroundings)),
    ];
  }
  const scenarios = await scenariosIn(path);
  const { mods, warnings } = await gather(path, scenarios);
  // A folder of scenarios need hold no mod.
  const told = warnings.filter(({ file }) => file !== path || scenarios.length === 0);
  const found = [await checkGathered({ mods, warnings: told }, surroundings)];
  for (const source of scenarios) found.push(await checkScenario(source, modsPath, surroundings.game));
  return found;
}

/** File by file and line by line, each once: a file may be reached alone, in its folder and as a scenario's mod. */
function merged(found: readonly Findings[]): Findings {
  const files = [...new Set(found.flatMap(({ files }) => files.map((file) => resolve(file))))];
  const distinct = new Map<string, Problem>();
  for (const problem of found.flatMap(({ problems }) => problems)) {
    const key = describe({ ...problem, file: resolve(problem.file ?? "") });
    if (!distinct.has(key)) distinct.set(key, problem);
  }
  const rank = ({ file }: Problem) => files.indexOf(resolve(file ?? ""));
  const problems = [...distinct.values()].sort(
    (a, b) => rank(a) - rank(b) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
  );
  return { files, problems };
}

export async function check(paths: string[], flags: Flags): Promise<number> {
  if (paths.length === 0) throw new UsageError('check needs a file or a folder, as in "hitwire check mods".');
  // Read now, so that a mistyped folder is refused even if no scenario comes to use it.
  const surroundings = await surroundingsOf(flags);
  const found: Findings[] = [];
  let unreadable = 0;
  for (const path of paths) {
    try {
      found.push(...(await checkPath(path, flags.mods, surroundings)));
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      complain(["red", "error: "], error.message);
      unreadable++;
    }
  }
  const { files, problems } = merged(found);
  const errors = printProblems(problems);
  const verdict =
    problems.length > 0 ? `${plural(errors, "error")}, ${plural(problems.length - errors, "warning")}` : "no problems";
  if (unreadable < paths.length) print(`Checked ${plural(files.length, "file")}: ${verdict}.`);
  if (unreadable > 0) return EXIT.unusable;
  return errors > 0 ? EXIT.failed : EXIT.fine;
}
