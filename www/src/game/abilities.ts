// The abilities that packs give the player, as actions.
import type { UseResult } from "hitwire";
import type { Fight } from "./fight.ts";
import { ahead } from "./physics.ts";

const PREFIX = "use ";
/** With no foe in range, an ability is aimed this far ahead. */
const THROW = 2;

export const actionFor = (effect: string): string => PREFIX + effect;

/** Aims at the nearest foe. An action that is no ability's does nothing. */
export function useAbility(fight: Fight, action: string): void {
  if (!action.startsWith(PREFIX)) return;
  const { player } = fight;
  const command = { op: "use", entity: player.id, effect: action.slice(PREFIX.length) } as const;
  const foe = fight.nearestFoe(player);
  if (foe && (fight.call({ ...command, target: foe.id }) as UseResult | null)?.refused !== "target") return;
  fight.call({ ...command, point: ahead(player, player.aim, THROW) });
}
