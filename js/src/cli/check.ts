import { resolve } from "node:path";
import { standIns } from "../harness/config.js";
import { HitwireError } from "../index.js";
import { describe, label, type Problem } from "../mods/problems.js";
import { isFolder, namesIn, readText } from "../node/files.js";
import { entriesOfFolder, entriesOfMods } from "../node/layout.js";
import type { GameStats } from "../node/sources.js";
import { type Flags, UsageError } from "./arguments.js";
import { checkFile, checkMods, type Findings } from "./check-mods.js";
import { checkScenario } from "./check-scenario.js";
import { isScenario, MAX_SCENARIO_MIB, scenariosIn } from "./scenario-files.js";
import { complain, EXIT, plural, print } from "./terminal.js";

async function checkPath(path: string, modsDir: string | undefined, stats: GameStats): Promise<Findings[]> {
  if (!isFolder(path)) {
    const text = await readText(path, MAX_SCENARIO_MIB);
    return [
      isScenario({ file: path, text })
        ? await checkScenario({ file: path, text }, modsDir)
        : checkFile(path, text, stats),
    ];
  }
  const scenarios = await scenariosIn(path);
  const inSubfolders = entriesOfMods(path);
  const entries = inSubfolders.length > 0 ? inSubfolders : entriesOfFolder(path);
  const ofMods = await checkMods(path, stats, entries);
  // A folder of scenarios need hold no mod.
  const isMoot = ({ file }: Problem) => file === path && entries.length === 0 && scenarios.length > 0;
  const found: Findings[] = [{ ...ofMods, problems: ofMods.problems.filter((problem) => !isMoot(problem)) }];
  for (const source of scenarios) found.push(await checkScenario(source, modsDir));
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

export async function check(paths: string[], { mods, stats: names }: Flags): Promise<number> {
  if (paths.length === 0) throw new UsageError('check needs a file or a folder, as in "hitwire check mods".');
  // Read now, so that a mistyped folder is refused even if no scenario comes to use it.
  if (mods !== undefined) namesIn(mods);
  const stats = names === undefined ? undefined : standIns(names.split(",").map((name) => name.trim()));
  const found: Findings[] = [];
  let unreadable = 0;
  for (const path of paths) {
    try {
      found.push(...(await checkPath(path, mods, stats)));
    } catch (error) {
      if (!(error instanceof HitwireError)) throw error;
      complain(["red", "error: "], error.message);
      unreadable++;
    }
  }
  const { files, problems } = merged(found);
  for (const { severity, message, ...spot } of problems)
    print(["bold", `${label(spot)}: `], [severity === "error" ? "red" : "yellow", `${severity}: `], message);
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const verdict =
    problems.length > 0 ? `${plural(errors, "error")}, ${plural(problems.length - errors, "warning")}` : "no problems";
  if (unreadable < paths.length) print(`Checked ${plural(files.length, "file")}: ${verdict}.`);
  if (unreadable > 0) return EXIT.unusable;
  return errors > 0 ? EXIT.failed : EXIT.fine;
}
