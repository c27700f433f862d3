import type { Scene, Zone } from "../types.ts";
import { type Actor, FRAMES_PER_SECOND, type Point } from "./model.ts";

const PUSH_KEPT = 0.86;
const CELL = 1;

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The space between two bodies' edges. */
export function gap(a: Actor, b: Actor): number {
  return distance(a, b) - a.radius - b.radius;
}

export function ahead(from: Point, angle: number, length: number): Point {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

function contains(zone: Zone, { x, y }: Point, margin: number): boolean {
  return (
    x > zone.x - margin && x < zone.x + zone.width + margin && y > zone.y - margin && y < zone.y + zone.height + margin
  );
}

export function isIn(scene: Scene, kind: Zone["kind"], point: Point, margin = 0): boolean {
  return scene.zones.some((zone) => zone.kind === kind && contains(zone, point, margin));
}

export function terrainAt(scene: Scene, point: Point): string {
  if (isIn(scene, "sea", point)) return "sea";
  return isIn(scene, "forest", point) ? "forest" : "plains";
}

/** The sides of the scene's walls, which stop shots. */
export function wallsOf(scene: Scene): { from: Point; to: Point }[] {
  return scene.zones
    .filter(({ kind }) => kind === "wall")
    .flatMap(({ x, y, width, height }) => {
      const corners = [
        { x, y },
        { x: x + width, y },
        { x: x + width, y: y + height },
        { x, y: y + height },
      ];
      return corners.map((from, at) => ({ from, to: corners[(at + 1) % corners.length] }));
    });
}

export function blocks(zone: Zone, actor: Actor): boolean {
  return zone.kind === "wall" || (zone.kind === "ledge" && !actor.creature.traits.flies);
}

/** Large bodies keep a person's clearance, or they would stick in the gaps between walls. */
export function clearance(actor: Actor): number {
  return Math.min(actor.radius, 0.6);
}

export function isBlocked(scene: Scene, actor: Actor, point: Point): boolean {
  return scene.zones.some((zone) => blocks(zone, actor) && contains(zone, point, clearance(actor) - 0.01));
}

export function push(actor: Actor, angle: number, speed: number): void {
  actor.pushX = Math.cos(angle) * speed;
  actor.pushY = Math.sin(angle) * speed;
}

export function travel(actor: Actor): void {
  actor.x += (actor.vx + actor.pushX) / FRAMES_PER_SECOND;
  actor.y += (actor.vy + actor.pushY) / FRAMES_PER_SECOND;
  const { slide } = actor;
  if (slide) {
    actor.x += slide.x;
    actor.y += slide.y;
    actor.slide = slide.frames > 1 ? { ...slide, frames: slide.frames - 1 } : null;
  }
  const isSpent = Math.abs(actor.pushX) + Math.abs(actor.pushY) < 0.05;
  actor.pushX = isSpent ? 0 : actor.pushX * PUSH_KEPT;
  actor.pushY = isSpent ? 0 : actor.pushY * PUSH_KEPT;
}

/** Puts a body back on open ground by the shortest way, and says whether it had met a wall. */
export function confine(scene: Scene, actor: Actor): boolean {
  const margin = clearance(actor);
  let metWall = false;
  for (const zone of scene.zones) {
    if (!blocks(zone, actor) || !contains(zone, actor, margin)) continue;
    const x = actor.x < zone.x + zone.width / 2 ? zone.x - margin : zone.x + zone.width + margin;
    const y = actor.y < zone.y + zone.height / 2 ? zone.y - margin : zone.y + zone.height + margin;
    if (Math.abs(x - actor.x) < Math.abs(y - actor.y)) actor.x = x;
    else actor.y = y;
    metWall ||= zone.kind === "wall";
  }
  actor.x = clamp(actor.x, margin, scene.width - margin);
  actor.y = clamp(actor.y, margin, scene.height - margin);
  return metWall;
}

type Weigh = (actor: Actor) => number;

function part(a: Actor, b: Actor, weigh: Weigh): void {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const touching = a.radius + b.radius;
  const squared = dx * dx + dy * dy;
  if (squared >= touching * touching) return;
  const apart = Math.sqrt(squared);
  const share = weigh(b) / (weigh(a) + weigh(b));
  const overlap = (touching - apart) / 2;
  const x = apart > 0 ? (dx / apart) * overlap : overlap;
  const y = apart > 0 ? (dy / apart) * overlap : 0;
  a.x -= x * share;
  a.y -= y * share;
  b.x += x * (1 - share);
  b.y += y * (1 - share);
}

/** Eases overlapping bodies apart. Those that fit a cell meet only their neighbours in a grid. */
export function separate(scene: Scene, actors: readonly Actor[], weigh: Weigh): void {
  const columns = Math.ceil(scene.width / CELL) + 3;
  const first = new Int32Array(columns * (Math.ceil(scene.height / CELL) + 3)).fill(-1);
  const next = new Int32Array(actors.length);
  const isLarge = (actor: Actor) => actor.radius > CELL / 2;
  actors.forEach((actor, index) => {
    if (isLarge(actor)) {
      for (let other = 0; other < actors.length; other++) {
        if (other < index || !isLarge(actors[other])) part(actor, actors[other], weigh);
      }
      return;
    }
    const row = Math.floor(clamp(actor.y, 0, scene.height) / CELL) + 1;
    const cell = row * columns + Math.floor(clamp(actor.x, 0, scene.width) / CELL) + 1;
    for (let middle = cell - columns; middle <= cell + columns; middle += columns) {
      for (let near = middle - 1; near <= middle + 1; near++) {
        for (let other = first[near]; other >= 0; other = next[other]) part(actor, actors[other], weigh);
      }
    }
    next[index] = first[cell];
    first[cell] = index;
  });
}
