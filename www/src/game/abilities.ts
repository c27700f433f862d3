// Foes and summoned creatures use the abilities that packs give them.
import type { UseResult } from "hitwire";
import type { Actor, Fight } from "./model.ts";

/** One that will not have its prey, such as a heal, is turned on its user. */
function cast(fight: Fight, user: Actor, effect: string, prey: Actor): boolean {
  const refusalOf = ({ id }: Actor) =>
    (fight.call({ op: "use", entity: user.id, effect, target: id }) as UseResult | null)?.refused;
  const refusal = refusalOf(prey);
  return (refusal === "condition" ? refusalOf(user) : refusal) === null;
}

/** Uses the first of its abilities that it can, and says whether there was one. */
export function useAnyAbility(fight: Fight, user: Actor, prey: Actor): boolean {
  return Object.entries(fight.entity(user).effects).some(
    ([effect, { readyMs }]) => readyMs !== undefined && readyMs <= fight.view.timeMs && cast(fight, user, effect, prey),
  );
}
