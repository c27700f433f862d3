// What an expression may read, by its place in a pack. The schema does not say, so a test loads each name that is offered.
import type { Path } from "../schema.ts";

const PARTY = "exists alive ally health maxHealth stamina maxStamina has('tag') stacks('effect')".split(" ");
const PARTIES = ["self", "other", "source"];
const HIT = "base amount dealt healthBefore depth isAttack has('tag')".split(" ").map((name) => `hit.${name}`);
const MATHS = "min(a,b) max(a,b) clamp(x,low,high) floor(x) ceil(x) round(x) abs(x) sqrt(x)".split(" ");
const ROLLS = ["chance(fraction)", "random(low,high)"];
const TRIGGERS_WITHOUT_A_HIT = ["start", "interval", "expire", "signal"];

const namesOf = (party: string): string[] => PARTY.map((name) => `${party}.${name}`);

/** The pack's own names and the language's, for a path that starts with `effects` and an effect's name. */
export function namesAt(
  path: Path,
  pack: { params: string[]; vars: string[]; trigger: string | undefined },
): { own: string[]; given: string[] } {
  const params = pack.params.map((name) => `p.${name}`);
  if (path[2] === "attach") return { own: params, given: [...namesOf("self"), "time", ...MATHS] };
  if (path[2] !== "rules") return { own: params, given: ["stacks", ...MATHS] };
  return {
    own: [
      ...params,
      ...pack.vars.map((name) => `v.${name}`),
      ...(path.at(-1) === "text" ? PARTIES.map((party) => `${party}.name`) : []),
    ],
    given: [
      ...PARTIES.flatMap(namesOf),
      ...(TRIGGERS_WITHOUT_A_HIT.includes(pack.trigger ?? "") ? [] : HIT),
      ...(path.includes("emit") ? [] : ROLLS),
      "stacks",
      "time",
      ...MATHS,
    ],
  };
}
