// The abilities that packs give. The player's are actions, and everyone else uses theirs unasked.
import type { Id, UseResult } from "hitwire";
import type { Fight } from "./fight.ts";
import type { Actor, Point } from "./model.ts";
import { ahead } from "./physics.ts";

const PREFIX = "use ";
/** With no foe in range, the player's ability is aimed this far ahead. */
const THROW = 2;

export const actionFor = (effect: string): string => PREFIX + effect;

/** Aims at a foe, or else at `spot`. One that will have neither, such as a heal, is turned on its user. */
function cast(fight: Fight, user: Actor, effect: string, foe: Actor | undefined, spot?: Point): boolean {
  const refusalOf = (aim: { target: Id } | { point: Point }) =>
    (fight.call({ op: "use", entity: user.id, effect, ...aim }) as UseResult | null)?.refused;
  let refusal = foe ? refusalOf({ target: foe.id }) : "target";
  if (refusal === "target" && spot) refusal = refusalOf({ point: spot });
  if (refusal === "condition") refusal = refusalOf({ target: user.id });
  return refusal === null;
}

/** An action that is no ability's does nothing. */
export function useAbility(fight: Fight, action: string): void {
  if (!action.startsWith(PREFIX)) return;
  const { player } = fight;
  cast(fight, player, action.slice(PREFIX.length), fight.nearestFoe(player), ahead(player, player.aim, THROW));
}

/** Uses the first of its abilities that it can, and says whether there was one. */
export function useAnyAbility(fight: Fight, user: Actor, prey: Actor): boolean {
  return Object.entries(fight.entity(user).effects).some(
    ([effect, { readyMs }]) => readyMs !== undefined && readyMs <= fight.view.timeMs && cast(fight, user, effect, prey),
  );
}
