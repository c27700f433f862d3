// The AI of foes and of summoned allies. The world's `control` says whether it may run.
import type { Control } from "hitwire";
import { useAnyAbility } from "./abilities.ts";
import type { Fight } from "./model.ts";
import { type Actor, FRAME_MS, FRAMES_PER_SECOND, type Point } from "./model.ts";
import { ahead, bearing, clamp, distance, gap, isBlocked, isIn, push } from "./physics.ts";
import { blowOf, hastened, statOf } from "./stats.ts";

const STROLL = 0.4;
const WADE = 0.6;
/** Of the red wedge that the stage draws as it winds up. */
const HALF_ARC = 0.8;
const CAST_RANGE = 6;
const DASH_SPEED = 15;
const DASH_RANGE = 5;
const DASH_REST_FRAMES = 80;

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
  let nearest: Actor | undefined;
  for (const friend of fight.friends) {
    if (friend.diedFrame === null && (!nearest || distance(actor, friend) < distance(actor, nearest))) nearest = friend;
  }
  return nearest;
}

/** Whether some of a body is in the wedge that the wind-up showed. */
function isInWedge(actor: Actor, prey: Actor): boolean {
  const turn = Math.acos(Math.cos(bearing(actor, prey) - actor.aim));
  const past = Math.max(0, turn - HALF_ARC);
  const apart = distance(actor, prey);
  // In the frame of the wedge's nearer edge.
  const [along, across] = [apart * Math.cos(past), apart * Math.sin(past)];
  return Math.hypot(along - clamp(along, 0, actor.reach), across) <= prey.radius;
}

function land(fight: Fight, actor: Actor, prey: Actor | undefined): void {
  actor.strikeFrame = null;
  actor.readyFrame = fight.progress.frame + hastened(fight, actor, actor.creature.traits.restFrames);
  if (!prey || !isInWedge(actor, prey)) return;
  if (fight.hit(blowOf(fight, actor, prey))?.dealt) push(prey, bearing(actor, prey), 6 / prey.creature.traits.weight);
}

function windUp(fight: Fight, actor: Actor, prey: Actor): void {
  const frames = hastened(fight, actor, actor.creature.traits.windUpFrames);
  actor.aim = bearing(actor, prey);
  actor.strikeFrame = fight.progress.frame + frames;
  actor.swingMs = fight.world.timeMs + frames * FRAME_MS;
}

/** One whose `dash` is raised, as in the Burst form, covers the last stretch at a bound. */
function chase(fight: Fight, actor: Actor, prey: Actor, pace: number): void {
  approach(fight, actor, prey, pace);
  const { frame } = fight.progress;
  const apart = gap(actor, prey);
  if (frame < actor.dashReadyFrame || apart > DASH_RANGE || apart < actor.creature.traits.reach + 0.5) return;
  const force = statOf(fight, actor, "dash");
  if (force <= 1) return;
  actor.dashReadyFrame = frame + DASH_REST_FRAMES;
  push(actor, actor.aim, DASH_SPEED * force);
}

/** It thinks of its abilities once a second. */
function casts(fight: Fight, actor: Actor, prey: Actor): boolean {
  const isDue = (fight.progress.frame + actor.turn * 7) % FRAMES_PER_SECOND === 0;
  return isDue && gap(actor, prey) < CAST_RANGE && useAnyAbility(fight, actor, prey);
}

function fightOrIdle(fight: Fight, actor: Actor, pace: number): void {
  const { frame } = fight.progress;
  const prey = preyOf(fight, actor);
  const { sight, reach, damage } = actor.creature.traits;
  if (prey && casts(fight, actor, prey)) return;
  if (actor.strikeFrame !== null) {
    if (frame >= actor.strikeFrame) land(fight, actor, prey);
  } else if (!prey || damage === 0 || distance(actor, prey) > sight) idle(fight, actor, pace);
  else if (gap(actor, prey) > reach * 0.7) chase(fight, actor, prey, pace);
  else if (frame >= actor.readyFrame) windUp(fight, actor, prey);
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
