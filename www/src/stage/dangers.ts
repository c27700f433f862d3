// The red rings of attacks that are on their way, at their true size.
import type { Danger } from "../types.ts";
import { FEET } from "./actor.ts";
import { oval } from "./art/pen.ts";
import type { Frame } from "./camera.ts";
import { clamp } from "./maths.ts";

/** The inner disc fills the ring over this long. */
const FILL_MS = 1000;

/** It is drawn at the level of the feet, so that one whose feet are outside is safe. */
export function drawDanger({ x, y, radius, dueMs }: Danger, { context, nowMs }: Frame): void {
  if (radius <= 0) return;
  const disc = (share: number): Path2D => oval(x, y + FEET, radius * share, radius * share);
  const color = dueMs === null ? "#ff8a1f" : "#ff1f3d";
  context.fillStyle = `${color}30`;
  context.fill(disc(1));
  if (dueMs !== null) context.fill(disc(clamp(1 - (dueMs - nowMs) / FILL_MS, 0, 1)));
  context.strokeStyle = color;
  context.lineWidth = 0.12;
  context.stroke(disc(1));
}
