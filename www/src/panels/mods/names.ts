// What an expression may read, by its place in a pack. The build writes the lists from the compiler's own.
import vocabulary from "../../../../js/src/generated/vocabulary.json" with { type: "json" };
import type { Path } from "../schema.ts";

const byTrigger: Record<string, string[] | undefined> = vocabulary.rules;

/** The pack's own names and the language's, for a path that starts with `effects` and an effect's name. */
export function namesAt(
  path: Path,
  pack: { params: string[]; vars: string[]; trigger: string | undefined },
): { own: string[]; given: string[] } {
  const { attach, functions, parties, rolls, rules, stats } = vocabulary;
  const params = pack.params.map((name) => `p.${name}`);
  if (path[2] !== "rules") return { own: params, given: [...(path[2] === "attach" ? attach : stats), ...functions] };
  const texts = path.at(-1) === "text" ? parties.map((party) => `${party}.name`) : [];
  const known = Object.hasOwn(rules, pack.trigger ?? "") ? byTrigger[pack.trigger ?? ""] : undefined;
  return {
    own: [...params, ...pack.vars.map((name) => `v.${name}`), ...texts],
    given: [...(known ?? rules.damaged), ...(path.includes("emit") ? [] : rolls), ...functions],
  };
}
