// From mods that have been read and upgraded to a config: resolve dependencies, patch, declare, compile.
import type { Config, Verdict } from "../types.js";
import { type Compiled, compile } from "./compile.js";
import { declare, overGame, packsAmong } from "./declare.js";
import { resolveDependencies, type Skip } from "./dependencies.js";
import type { Game } from "./game.js";
import { withRows } from "./idle.js";
import { outlineOf } from "./outline.js";
import { isError } from "./problems.js";
import { applySettings } from "./settings.js";
import { contentFileOf } from "./tables/content.js";
import { type Patched, patch } from "./tables/stage.js";
import type { Mod, Problem, Settings } from "./types.js";

export interface Loaded {
  readonly mods: readonly Mod[];
  readonly config: Config;
  readonly verdict: Verdict;
  readonly patched: Patched;
  readonly skips: ReadonlyMap<Mod, Skip>;
  /** Of every mod, whether or not it loads. */
  readonly problems: ReadonlyMap<Mod, readonly Problem[]>;
}

/** What a mod puts into a config. A mechanic's file is read by itself, so that it can go over the game's settings. */
function valueFor(game: Game, mod: Mod): { value: string | Settings; problems: readonly Problem[] } {
  const { text } = outlineOf(mod);
  if (mod.kind === "pack") return { value: text, problems: [] };
  const { verdict, problems } = compile(game, { [mod.kind]: text }, [mod], 0);
  return { value: overGame(game, mod.kind, text, verdict.config?.[mod.kind] ?? {}), problems: problems.get(mod) ?? [] };
}

/** The failed mods to give up on now. One that only lacks another's effect waits, while that other may yet change. */
function givenUp({ failed, problems }: Compiled, mods: readonly Mod[]): Mod[] {
  const errorsOf = (mod: Mod) => problems.get(mod)?.filter(isError) ?? [];
  const broken = failed.filter((mod) => errorsOf(mod).some(({ code }) => code !== "missing_pack"));
  if (broken.length > 0) return broken;
  const waitsFor = (mod: Mod, other = "") =>
    failed.some(({ id }) => id === other) &&
    (Object.hasOwn(mod.requires, other) || mods.filter(({ id }) => id === other).length > 1);
  const lacking = failed.filter((mod) => errorsOf(mod).some(({ other }) => !waitsFor(mod, other)));
  return lacking.length > 0 ? lacking : [...failed];
}

function isOutcomeOf({ verdict, problems, failed }: Compiled, mods: readonly Mod[]): boolean {
  const isSame = mods.length === problems.size - failed.length && mods.every((mod) => problems.has(mod));
  return verdict.config !== null && isSame && !failed.some((mod) => mods.includes(mod));
}

/** Lays the defaults that mods have patched over a config that loads. */
function withParams(game: Game, mods: readonly Mod[], start: Pick<Loaded, "config" | "verdict">, { params }: Patched) {
  const packs = [...game.resolved.packs, ...packsAmong(mods)].map(({ id }) => id);
  return applySettings(game, start, params, packs, new Set(Object.keys(params)));
}

export function load(game: Game, mods: readonly Mod[], disabled: readonly string[]): Loaded {
  const known = new Map<Mod, Skip>();
  const values = new Map<Mod, string | Settings>();
  const ofFiles = new Map(mods.map((mod) => [mod, [...mod.problems, ...contentFileOf(mod).problems]]));
  for (const [mod, problems] of ofFiles) {
    if (disabled.includes(mod.id)) {
      known.set(mod, { reason: "disabled", problems: [] });
      continue;
    }
    if (!problems.some(isError)) {
      const read = valueFor(game, mod);
      values.set(mod, read.value);
      problems.push(...read.problems);
    }
    if (problems.some(isError)) known.set(mod, { reason: "invalid", problems: [] });
  }
  function giveUp(faults: Iterable<readonly [Mod, readonly Problem[]]>): boolean {
    const before = known.size;
    for (const [mod, problems] of faults) known.set(mod, { reason: "invalid", problems });
    return known.size > before;
  }
  // A mod that fails takes out those that need it, and can bring in its older version or a mod that it was in conflict
  // with. Only such a change to the rest is compiled again.
  for (let compiled: Compiled | undefined; ; ) {
    const { standing, skips } = resolveDependencies(mods, game.provided, known);
    const patched = patch(game, standing, (mod) => values.get(mod));
    if (giveUp(patched.broken)) continue;
    const config = { ...declare(game, standing, values), ...withRows(game, patched) };
    if (!compiled || !isOutcomeOf(compiled, standing))
      compiled = compile(game, config, standing, game.resolved.packs.length);
    const { verdict, failed, problems: found } = compiled;
    if (failed.some((mod) => standing.includes(mod))) {
      giveUp(givenUp(compiled, mods).map((mod) => [mod, found.get(mod) ?? []]));
      continue;
    }
    const { misfits, ...tuned } = withParams(game, standing, { config, verdict }, patched);
    if (giveUp(misfits.flatMap(patched.blame)) || giveUp(patched.clashing)) continue;
    const ofStages = (mod: Mod) => [...(found.get(mod) ?? []), ...(patched.warnings.get(mod) ?? [])];
    const problems = new Map(
      [...ofFiles].map(([mod, own]) => [mod, [...own, ...(skips.get(mod)?.problems ?? ofStages(mod))]]),
    );
    return { mods: standing, ...tuned, patched, skips, problems };
  }
}
