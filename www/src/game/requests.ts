// What packs ask of the game, which keeps the bodies and the ids.
import type { EventOf } from "hitwire/view";
import { foe } from "./bestiary.ts";
import type { Fight } from "./model.ts";
import { FRAME_MS, PLAYER } from "./model.ts";

/** A push that comes during another adds to what is left of that one. */
export function answerPush(fight: Fight, { entity, offset, durationMs }: EventOf<"pushRequested">): void {
  const actor = fight.actors.get(entity);
  if (!actor) return;
  const old = actor.slide ?? { x: 0, y: 0, frames: 0 };
  const frames = Math.max(1, Math.round(durationMs / FRAME_MS));
  actor.slide = { x: (offset.x + old.x * old.frames) / frames, y: (offset.y + old.y * old.frames) / frames, frames };
}

export function answerSummons(fight: Fight, { spec }: EventOf<"summonRequested">): void {
  const isAlly = spec.team === fight.world.get(PLAYER).team;
  const creature = { ...foe(spec, { speed: 4, radius: 0.35 }), isAlly };
  fight.spawn(creature, spec.position, `summons-${fight.progress.spawned + 1}`);
}
