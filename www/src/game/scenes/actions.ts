// What several scenes let the player do.
import type { Fight } from "../model.ts";
import { type Action, FRAMES_PER_SECOND } from "../model.ts";
import { distance, push } from "../physics.ts";
import { statOf } from "../stats.ts";

const DASH_SPEED = 26;
const DASH_STAMINA = 25;
const STUN_RADIUS = 7;

export const dash: Action = {
  id: "dash",
  label: "Dash",
  key: "q",
  run(fight) {
    const { player, progress } = fight;
    const { stamina, control } = fight.entity(player);
    if (control.mode !== "free" || stamina < DASH_STAMINA || progress.frame < player.dashReadyFrame) return;
    player.dashReadyFrame = progress.frame + 20;
    const heading = player.vx || player.vy ? Math.atan2(player.vy, player.vx) : player.aim;
    push(player, heading, DASH_SPEED * statOf(fight, player, "dash"));
    fight.call({ op: "update", id: player.id, stamina: stamina - DASH_STAMINA });
  },
};

export function stun(type: "freeze" | "dizzy", label: string, key: string): Action {
  return {
    id: type,
    label,
    key,
    run(fight) {
      for (const { id } of fight.foes().filter((foe) => distance(foe, fight.player) < STUN_RADIUS)) {
        fight.call({ op: "signal", type, entity: id, durationMs: 2500 });
      }
    },
  };
}

/** Once a second, the player gets some stamina back. */
export function catchBreath(fight: Fight): void {
  const { stamina, maxStamina, alive } = fight.entity(fight.player);
  if (fight.progress.frame % FRAMES_PER_SECOND !== 0 || !alive || stamina === maxStamina) return;
  fight.call({ op: "heal", target: fight.player.id, stamina: 15 });
}
