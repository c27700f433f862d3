// Asks the core for its verdict on a config, and lays each finding to its mod.
import { type Finding, HitwireError } from "../error.js";
import type { Config, Verdict } from "../types.js";
import { packsAmong } from "./declare.js";
import type { Game } from "./game.js";
import { isError, problem, wordsOf } from "./problems.js";
import type { Mod, Problem } from "./types.js";

export interface Compiled {
  readonly verdict: Verdict;
  /** Of each mod that went in. */
  readonly problems: ReadonlyMap<Mod, readonly Problem[]>;
  readonly failed: readonly Mod[];
}

function problemOf({ code, severity, origin, line, column, other }: Finding, mod: Mod): Problem {
  const place = { mod: mod.id, file: mod.folder + mod.file, line, column, path: origin.key || null };
  return problem(code, wordsOf(origin), { severity, ...place, ...(other !== undefined && { other }) });
}

/** The first `ownPacks` packs of `config` are the game's, and the rest are those of `mods`. */
export function compile({ world }: Game, config: Config, mods: readonly Mod[], ownPacks: number): Compiled {
  const verdict = world.check(config, ownPacks);
  const packs = packsAmong(mods);
  const problems = new Map(mods.map((mod) => [mod, [] as Problem[]]));
  for (const finding of verdict.problems) {
    const { pack, origin } = finding;
    const mod = pack === null ? mods.find(({ kind }) => kind === origin.file) : packs[pack - ownPacks];
    if (mod) problems.get(mod)?.push(problemOf(finding, mod));
  }
  const failed = mods.filter((mod) => problems.get(mod)?.some(isError));
  if (failed.length === 0) requireAccepted(verdict);
  return { verdict, problems, failed };
}

/** Throws an error that no mod can be blamed for. */
export function requireAccepted({ problems }: Verdict): void {
  const error = problems.find(({ severity }) => severity === "error");
  if (error) throw new HitwireError({ code: "invalid_config", path: error.path, message: error.message });
}
