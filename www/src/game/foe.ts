// The AI of foes and of summoned allies. The world's `control` says whether it may run.
import type { Control } from "hitwire";
import type { Fight } from "./fight.ts";
import { type Actor, FRAME_MS, type Point } from "./model.ts";
import { ahead, bearing, distance, gap, isBlocked, isIn, push } from "./physics.ts";

const STROLL = 0.4;
const WADE = 0.6;

export function walk(fight: Fight, actor: Actor, angle: number, pace: number): void {
  const { traits } = actor.creature;
  const wades = !traits.flies && !traits.patrol && isIn(fight.script, "sea", actor);
  const speed = traits.speed * pace * (wades ? WADE : 1);
  actor.vx = Math.cos(angle) * speed;
  actor.vy = Math.sin(angle) * speed;
  actor.aim = angle;
}

/** Heads for a point, and keeps to one side of whatever is in the way. */
function approach(fight: Fight, actor: Actor, target: Point, pace: number): void {
  const straight = bearing(actor, target);
  const isOpen = (angle: number) => !isBlocked(fight.script, actor, ahead(actor, angle, 0.7));
  if (isOpen(straight)) {
    actor.detour = 0;
    walk(fight, actor, straight, pace);
    return;
  }
  for (let turn = 0.4; turn < Math.PI; turn += 0.4) {
    const side = (actor.detour ? [actor.detour] : [1, -1]).find((way) => isOpen(straight + way * turn));
    if (side === undefined) continue;
    actor.detour = side;
    walk(fight, actor, straight + side * turn, pace);
    return;
  }
}

function idle(fight: Fight, actor: Actor, pace: number): void {
  const { patrol } = actor.creature.traits;
  if (distance(actor, actor.goal) > 0.4) approach(fight, actor, actor.goal, pace * (patrol ? 0.8 : STROLL));
  else if (patrol) actor.goal = distance(actor, patrol) < 1 ? actor.post : patrol;
  if (!patrol && (fight.progress.frame + actor.turn * 37) % 200 === 0) {
    actor.goal = ahead(actor.post, fight.random() * 2 * Math.PI, 1.5);
  }
}

function preyOf(fight: Fight, actor: Actor): Actor | undefined {
  if (actor.creature.isAlly) return fight.nearestFoe(actor);
  return fight.player.diedFrame === null ? fight.player : undefined;
}

function land(fight: Fight, actor: Actor, prey: Actor | undefined): void {
  const { damage, restFrames } = actor.creature.traits;
  actor.strikeFrame = null;
  actor.readyFrame = fight.progress.frame + restFrames;
  if (!prey || gap(actor, prey) > actor.creature.traits.reach + 0.25) return;
  const result = fight.hit({ source: actor.id, target: prey.id, amount: damage, tags: ["melee"] });
  if (result?.dealt) push(prey, bearing(actor, prey), 6 / prey.creature.traits.weight);
}

function fightOrIdle(fight: Fight, actor: Actor, pace: number): void {
  const { progress } = fight;
  const prey = preyOf(fight, actor);
  const { sight, reach, windUpFrames, damage } = actor.creature.traits;
  if (actor.strikeFrame !== null) {
    if (progress.frame >= actor.strikeFrame) land(fight, actor, prey);
  } else if (!prey || damage === 0 || distance(actor, prey) > sight) {
    idle(fight, actor, pace);
  } else if (gap(actor, prey) > reach * 0.7) {
    approach(fight, actor, prey, pace);
  } else if (progress.frame >= actor.readyFrame) {
    actor.aim = bearing(actor, prey);
    actor.strikeFrame = progress.frame + windUpFrames;
    actor.swingMs = fight.world.timeMs + windUpFrames * FRAME_MS;
  }
}

/** A mimic's way home is straight, so that it meets walls and ledges. */
function lookForGround(fight: Fight, actor: Actor, home: Point): void {
  const step = ahead(actor, bearing(actor, home), actor.radius + 0.3);
  const groundAhead = actor.creature.traits.flies === true || !isIn(fight.script, "ledge", step);
  if (groundAhead === actor.told.groundAhead) return;
  actor.told.groundAhead = groundAhead;
  fight.call({ op: "update", id: actor.id, disguise: { groundAhead } });
}

export function interrupt(actor: Actor): void {
  if (actor.strikeFrame === null) return;
  actor.strikeFrame = null;
  actor.swingMs = null;
}

export function steerFoe(fight: Fight, actor: Actor, { mode, target, speedMultiplier }: Control): void {
  if (actor.lair) lookForGround(fight, actor, actor.lair);
  if (mode === "free") {
    fightOrIdle(fight, actor, speedMultiplier);
    return;
  }
  interrupt(actor);
  if (mode === "walk" && target) walk(fight, actor, bearing(actor, target), speedMultiplier);
}
