import { resolve } from "node:path";
import { HitwireError } from "../index.js";
import { describe, type Problem } from "../mods/problems.js";
import { isFolder, readText } from "../node/files.js";
import { isZipFile } from "../node/mod-files.js";
import { type Flags, UsageError } from "./arguments.js";
import { checkFile, checkMods, type Findings, type Surroundings, surroundingsOf } from "./check-mods.js";
import { checkScenario } from "./check-scenario.js";
import { gather } from "./gather.js";
import { isScenario, MAX_SCENARIO_MIB, scenariosIn } from "./scenario-files.js";
import { complain, EXIT, plural, print, printProblems } from "./terminal.js";

async function checkPath(path: string, modsPath: string | undefined, surroundings: Surroundings): Promise<Findings[]> {
  if (!isFolder(path) && !isZipFile(path)) {
    const text = await readText(path, MAX_SCENARIO_MIB);
    return [
      isScenario({ file: path, text })
        ? await checkScenario({ file: path, text }, modsPath)
        : await checkFile(path, text, surroundings),
    ];
  }
  const scenarios = await scenariosIn(path);
  const { members, unloaded } = await gather(path);
  // A folder of scenarios need hold no mod, and a scenario may be named after one.
  const isMoot = ({ file }: Problem) =>
    file === path ? members.length === 0 && scenarios.length > 0 : scenarios.some((source) => source.file === file);
  const found = [checkMods({ members, unloaded: unloaded.filter((problem) => !isMoot(problem)) }, path, surroundings)];
  for (const source of scenarios) found.push(await checkScenario(source, modsPath));
  return found;
}

/** File by file and line by line, each once: a file may be reached alone, in its folder and as a scenario's mod. */
function merged(found: readonly Findings[]): Findings {
  const files = [...new Set(found.flatMap(({ files }) => files.map((file) => resolve(file))))];
  const distinct = new Map<string, Problem>();
  for (const problem of found.flatMap(({ problems }) => problems)) {
    const key = describe({ ...problem, file: resolve(problem.file) });
    if (!distinct.has(key)) distinct.set(key, problem);
  }
  const rank = ({ file }: Problem) => files.indexOf(resolve(file));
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
