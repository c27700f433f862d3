import type { Control } from "hitwire";
import { walk } from "./foe.ts";
import type { Actor, Fight, Intent } from "./model.ts";
import { bearing, gap, push } from "./physics.ts";
import { blowOf, hastened } from "./stats.ts";

const HALF_ARC = 1.35;
const KNOCKBACK = 9;
/** A strike turns to a foe that is this far out of reach. */
const AIM_ASSIST = 1.5;

function foesWithin(fight: Fight, reach: number): Actor[] {
  const { player } = fight;
  return fight
    .foes()
    .filter((foe) => gap(player, foe) <= reach)
    .sort((a, b) => gap(player, a) - gap(player, b));
}

function strike(fight: Fight, aim: number | null): void {
  const { player, progress } = fight;
  const { reach, restFrames } = player.creature.traits;
  const near = foesWithin(fight, reach + AIM_ASSIST);
  player.aim = aim ?? (near.length > 0 ? bearing(player, near[0]) : player.aim);
  player.swingMs = fight.world.timeMs;
  player.readyFrame = progress.frame + hastened(fight, player, restFrames);
  const attackId = ++progress.swings;
  for (const foe of near) {
    // What an earlier blow of this swing set off may have killed it.
    if (foe.diedFrame !== null) continue;
    const angle = bearing(player, foe);
    if (gap(player, foe) > reach || Math.cos(angle - player.aim) < Math.cos(HALF_ARC)) continue;
    const result = fight.hit({ ...blowOf(fight, player, foe), attackId });
    if (!result || result.blocked) continue;
    const force = result.tags.includes("blackFlash") ? 2.2 : 1;
    push(foe, angle, (KNOCKBACK * force) / foe.creature.traits.weight);
  }
  if (progress.inBattle) fight.call({ op: "signal", type: "acted", entity: player.id });
}

export function steerPlayer(fight: Fight, intent: Intent, { mode, speedMultiplier }: Control): void {
  if (mode !== "free") return;
  const { player, progress } = fight;
  const { aim } = player;
  if (intent.x !== 0 || intent.y !== 0) walk(fight, player, Math.atan2(intent.y, intent.x), speedMultiplier);
  // It faces its swing until the swing is over, whichever way it runs.
  if (progress.frame < player.readyFrame) player.aim = aim;
  else if (intent.strike) strike(fight, intent.aim);
}
