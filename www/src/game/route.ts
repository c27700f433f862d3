// The shortest way to a place, around walls and ledges.
import type { Scene, Zone } from "../types.ts";
import type { Actor, Point } from "./model.ts";
import { blocks, clearance, confine, distance, gap } from "./physics.ts";

const ARRIVED = 0.25;
/** A corner is rounded with this much to spare, which is more than a frame's step. */
const BERTH = 0.2;
/** A body that slides along a wall is not in it. */
const GRAZE = 0.02;

function cornersOf({ x, y, width, height }: Zone, margin: number): Point[] {
  return [x - margin, x + width + margin].flatMap((x) => [y - margin, y + height + margin].map((y) => ({ x, y })));
}

/** Whether the line between two points passes through a zone that is grown by a margin. */
function crosses(zone: Zone, margin: number, from: Point, to: Point): boolean {
  let [enters, leaves] = [0, 1];
  for (const [axis, size] of [
    ["x", zone.width],
    ["y", zone.height],
  ] as const) {
    const edges = [zone[axis] - margin, zone[axis] + size + margin];
    const shares = edges.map((edge) => (edge - from[axis]) / (to[axis] - from[axis]));
    enters = Math.max(enters, Math.min(...shares));
    leaves = Math.min(leaves, Math.max(...shares));
  }
  return enters < leaves;
}

/**
 * The point to head for next on the way to `wanted`, or to the open ground that is nearest to it.
 * It is `null` once the walker can get no nearer.
 */
export function nextStop(scene: Scene, walker: Actor, wanted: Point, others: readonly Actor[]): Point | null {
  const goal = { ...walker, x: wanted.x, y: wanted.y };
  confine(scene, goal);
  const isTaken = others.some((other) => other.diedFrame === null && gap(goal, other) < 0 && gap(walker, other) < 0.05);
  if (isTaken || distance(walker, goal) < ARRIVED) return null;

  const margin = clearance(walker);
  const obstacles = scene.zones.filter((zone) => blocks(zone, walker));
  const isClear = (from: Point, to: Point) => !obstacles.some((zone) => crosses(zone, margin - GRAZE, from, to));
  // Dijkstra's search, from the goal back to the walker.
  const stops = [goal, walker, ...obstacles.flatMap((zone) => cornersOf(zone, margin + BERTH))];
  const open = new Set(stops.map((at) => ({ at, left: at === goal ? 0 : Infinity, next: null as Point | null })));
  for (;;) {
    const nearest = [...open].reduce((a, b) => (b.left < a.left ? b : a));
    if (nearest.at === walker) return nearest.next;
    open.delete(nearest);
    for (const stop of open) {
      const left = nearest.left + distance(stop.at, nearest.at);
      if (left < stop.left && isClear(stop.at, nearest.at)) Object.assign(stop, { left, next: nearest.at });
    }
  }
}
