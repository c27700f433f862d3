// Where a shot is, from the course that it was last told to have.
import type { Position } from "../types.js";
import type { Shot, ShotPlace } from "./types.js";

const RADIANS = Math.PI / 180;

export function placeOf(shot: Shot, timeMs: number, centre: Position = shot.position): ShotPlace {
  const seconds = Math.max(0, Math.min(timeMs, shot.startedMs + shot.durationMs) - shot.sinceMs) / 1000;
  const angle = shot.angle + shot.turn * seconds;
  const half = (angle - shot.angle) * (RADIANS / 2);
  // One that turns as it flies goes along the chord of its arc.
  const distance = shot.orbit ?? shot.speed * seconds * (half === 0 ? 1 : Math.sin(half) / half);
  const direction = shot.orbit === null ? shot.angle * RADIANS + half : angle * RADIANS;
  const { x, y, z = 0 } = shot.orbit === null ? shot.position : centre;
  const [along, across] = [distance * Math.cos(direction), distance * Math.sin(direction)];
  return shot.up === "y" ? { x: x + along, y, z: z + across, angle } : { x: x + along, y: y + across, z, angle };
}
