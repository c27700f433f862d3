import type { Bodies, Place } from "../bodies.js";
import type { Spot } from "../maths.js";
import type { Media } from "../media.js";
import type { Moment, Painter } from "../types.js";

export type Context = CanvasRenderingContext2D;

/** What every painter needs to draw one moment. The context is in CSS pixels. */
export interface Frame {
  readonly context: Context;
  readonly bodies: Bodies;
  readonly media: Media;
  readonly width: number;
  readonly height: number;
  readonly nowMs: number;
  /** Whether the viewer asks for reduced motion. */
  readonly calm: boolean;
  /** Whether the game's bodies are already drawn, so that a glow must not hide them. */
  readonly coversBodies: boolean;
}

/** Draws with the origin at a spot and `unit` pixels to a unit, and leaves the context as it was. */
export function drawAt(context: Context, { x, y }: Spot, unit: number, draw: () => void): void {
  context.save();
  try {
    context.translate(x, y);
    context.scale(unit, unit);
    draw();
  } finally {
    context.restore();
  }
}

export function drawOwn<Drawn>(
  { context, calm }: Frame,
  painter: Painter<Drawn>,
  place: Place,
  moment: Pick<Moment<Drawn>, "directive" | "ageMs" | "progress">,
): void {
  const { radius, scale } = place;
  drawAt(context, place, 1, () => painter(context, { ...moment, radius, scale, reducedMotion: calm }));
}

/** Strokes the present path in turn, as wide for a glow and then narrow for its core. */
export function strokeEach(context: Context, ...strokes: [color: string, width: number][]): void {
  for (const [color, width] of strokes) {
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
  }
}
