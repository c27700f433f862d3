// What an expression may read, by its place in a pack. The build writes the lists from the compiler's own.
import vocabulary from "hitwire/schema/vocabulary.json" with { type: "json" };
import type { Path } from "../schema.ts";

export interface Surroundings {
  readonly params: string[];
  readonly vars: string[];
  readonly trigger: string | undefined;
  /** Whether it is in a search, or in an action that is aimed by one. */
  readonly hasCandidates: boolean;
}

const TIMERS: readonly unknown[] = ["seconds", "turns", "every", "stack"];

/** The pack's own names and the language's, for a path that starts with `effects` and an effect's name. */
export function namesAt(path: Path, pack: Surroundings): { own: string[]; given: string[] } {
  const { attach, functions, it, parties, rolls, rules, show, stats, timers } = vocabulary;
  const byTrigger: Record<string, string[] | undefined> = rules;
  const params = pack.params.map((name) => `p.${name}`);
  const withVars = [...params, ...pack.vars.map((name) => `v.${name}`)];
  const site = path[2];
  if (site === "attach") return { own: params, given: [...attach, ...rolls, ...functions] };
  if (site === "stats" || TIMERS.includes(site))
    return { own: withVars, given: [...(site === "stats" ? stats : timers), ...functions] };
  if (site === "shot" || site === "offer")
    return { own: withVars, given: [...(path[3] === "if" ? it : []), ...timers, ...functions] };
  if (site === "use") return { own: withVars, given: [...(byTrigger.use ?? []), ...functions] };
  if (site !== "rules") return { own: params, given: [...show, ...functions] };
  const named = path.at(-1) === "text" ? parties.filter((party) => party !== "it" || pack.hasCandidates) : [];
  const known = Object.hasOwn(rules, pack.trigger ?? "") ? byTrigger[pack.trigger ?? ""] : undefined;
  return {
    own: [...withVars, ...named.map((party) => `${party}.name`)],
    given: [
      ...(pack.hasCandidates ? it : []),
      ...(known ?? rules.damaged),
      ...(path.includes("emit") ? [] : rolls),
      ...functions,
    ],
  };
}
