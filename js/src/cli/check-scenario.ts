import { ask, configOf, statsOf } from "../harness/config.js";
import { attempt } from "../harness/run.js";
import { parseScenario, type Scenario } from "../harness/scenario.js";
import { compile, walk } from "../harness/script.js";
import { type Config, createWorldSync, type Event, HitwireError } from "../index.js";
import { isWarning, problem } from "../mods/problems.js";
import type { DescribedGame, Problem } from "../mods.js";
import { strictConfig } from "../node/strict.js";
import { childPath } from "../values.js";
import { checkGathered, type Findings, gather, NO_MODS } from "./check-mods.js";
import { modsPathOf, type ScenarioFile, spotAt, spotOf } from "./scenario-files.js";

/** Only a world can tell whether it takes a command, so this plays them all. */
function play(source: ScenarioFile, scenario: Scenario, mods: Config | undefined): Problem[] {
  const problems = new Map<string, Problem>();
  const note = (key: string, path: string, severity: Problem["severity"], message: string) => {
    if (!problems.has(key)) problems.set(key, problem("invalid", message, { ...spotAt(source, path), path, severity }));
  };
  const { config, details } = configOf(scenario, { mods });
  for (const { path, message } of details) note(message, `config.${path}`, "warning", message);
  const world = createWorldSync(config);
  const heard: Event[] = [];
  const unsubscribe = world.subscribe(({ events }) => {
    for (const event of events) heard.push(event);
  });
  const unspawned = new Set<unknown>();
  walk(compile(scenario.steps), (call) => {
    const { error } = attempt(call, world);
    for (const event of heard.splice(0)) {
      if (event.type !== "packProblem") continue;
      const what = `${event.effect} has a problem at ${event.path}`;
      note(what, call.path, "warning", `${what}: ${event.message}`);
    }
    if (!error || call.expectError !== undefined) return true;
    if (call.command.op === "spawn") unspawned.add(call.command.id);
    // The steps that name an entity whose spawn was refused are not at fault.
    if (error.code === "unknown_entity" && Object.values(call.command).some((id) => unspawned.has(id))) return true;
    note(call.path, error.path ? childPath(call.path, error.path) : call.path, "error", error.message);
    return true;
  });
  unsubscribe();
  world.dispose();
  return [...problems.values()];
}

/** Checks a scenario, and the mods that it is played with. */
export async function checkScenario(
  source: ScenarioFile,
  modsPath: string | undefined,
  game: DescribedGame | undefined,
): Promise<Findings> {
  let ofMods: Findings = { files: [], problems: [] };
  let own: Problem[] = [];
  try {
    const scenario = parseScenario(source.text);
    const dir = modsPath ?? modsPathOf(source, scenario);
    if (dir === undefined && !game) own = play(source, scenario, undefined);
    else {
      const stats = statsOf(scenario);
      const gathered = dir === undefined ? NO_MODS : await gather(dir, [source]);
      ofMods = await checkGathered(gathered, { stats, others: [], game });
      if (ofMods.problems.every(isWarning)) {
        // As the core gives it back, so that the mods' warnings are not told again as the scenario's.
        const mods = await strictConfig(gathered, stats, () => {}, game);
        const { config } = ask({ ...mods, stats: { ...stats, ...mods.stats } });
        own = play(source, scenario, { ...config, stats: mods.stats });
      }
    }
  } catch (error) {
    if (!(error instanceof HitwireError)) throw error;
    own = [error, ...(error.others ?? [])].map((fault) => {
      const spot = spotOf(source, fault);
      if (!spot) throw error;
      return problem("invalid", fault.message, { ...spot, path: fault.path });
    });
  }
  return { files: [...ofMods.files, source.file], problems: [...ofMods.problems, ...source.problems, ...own] };
}
